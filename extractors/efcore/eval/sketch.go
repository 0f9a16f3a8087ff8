package eval

import (
	"slices"

	"erkb/extractors/csharp"
	"erkb/extractors/efcore/clr"
)

// sketch is a type of an assembly whose file has not been parsed. It answers what the index can rule out and
// leaves the rest unknown, so that a filter over all of an assembly's types parses only those that may pass.
type sketch struct{ *csharp.Declared }

func (sketch) Class() (string, []*clr.Type) { return "Type", nil }

func (s sketch) Invoke(c *Call) (Value, bool) {
	switch c.Name {
	case "AsType", "GetTypeInfo":
		return s, true
	case "IsSubclassOf", "IsAssignableTo":
		if other, isType := c.Arg(0).(*clr.Type); isType && !c.Symbols.MayDerive(s.Declared, other.Name) {
			return false, true
		}
	case "GetInterfaces", "ImplementedInterfaces":
		if len(s.Bases) == 0 {
			return &List{}, true
		}
	}
	return Unknown{}, true
}

func isSketch(v Value) bool {
	_, is := v.(sketch)
	return is
}

// narrow drops the sketches that a predicate rules out.
func (m *Machine) narrow(all []Value, predicate Value) []Value {
	return slices.DeleteFunc(slices.Clone(all), func(item Value) bool { return isSketch(item) && m.tryOn(predicate, item) == false })
}

// tryOn applies a lambda to a sketch without reporting what it cannot tell.
func (m *Machine) tryOn(f, item Value) Value {
	wasProbing := m.isProbing
	m.isProbing = true
	result := m.Apply(f, item)
	m.isProbing = wasProbing
	return result
}

// realise replaces sketches with their types.
func (m *Machine) realise(all []Value) []Value {
	var sketched []*csharp.Declared
	var others []Value
	for _, item := range all {
		if s, is := item.(sketch); is {
			sketched = append(sketched, s.Declared)
		} else {
			others = append(others, item)
		}
	}
	if sketched == nil {
		return all
	}
	return append(others, ListOf(m.sorted(m.Symbols.Definitions(sketched))).Items...)
}

// prepare gives a method of LINQ the items that it should work on, which stay sketches for as long as they can.
func (m *Machine) prepare(all []Value, c *Call) []Value {
	if !slices.ContainsFunc(all, isSketch) {
		return all
	}
	switch c.Name {
	case "ToList", "ToArray", "AsEnumerable", "Concat", "Union", "Distinct":
		return all
	case "Select":
		if m.tryOn(c.Arg(0), all[0]) == all[0] {
			return all
		}
	case "Where":
		all = m.narrow(all, c.Arg(0))
	}
	return m.realise(all)
}
