package eval

import (
	"slices"
	"strings"

	"erkb/extractors/code"
)

// TypeOf evaluates a type that is written in a class. A union is an Operation "|", which holds a Null if the
// type is nullable, and an array is a Generic "Array".
func (m *Machine) TypeOf(written *code.TypeRef, class *Value) *Value {
	if written == nil {
		return nil
	}
	return m.task(written.Span, func() *Value { return m.typeValue(written, class.scope(), true) })
}

// Unwrap takes Optional, and a union with null, off a type.
func (v *Value) Unwrap() (inner *Value, isNullable bool) {
	if v.IsVast() {
		return unknown(v.At), false
	}
	return v.unwrap()
}

func (v *Value) unwrap() (inner *Value, isNullable bool) {
	switch {
	case v.Is(Generic, "Optional") && len(v.Items) == 1:
		inner, _ = v.Items[0].unwrap()
		return inner, true
	case v.Is(String) && strings.ContainsAny(v.Text, "|["): // a forward reference
		return unwrapText(v)
	case !v.Is(Operation, "|") && !v.Is(Generic, "Union"):
		return v, false
	}
	for _, item := range v.Items {
		option, isOptional := item.unwrap()
		if isNullable = isNullable || isOptional || item.Kind == Null; inner == nil && option.IsGiven() {
			inner = option
		}
	}
	return inner, isNullable
}

func unwrapText(v *Value) (inner *Value, isNullable bool) {
	text, isOptional := strings.CutPrefix(v.Text, "Optional[")
	name, _, _ := strings.Cut(strings.TrimPrefix(text, "None | "), "|")
	name, _, _ = strings.Cut(name, "[")
	return &Value{Kind: String, Text: strings.Trim(name, " ]"), At: v.At}, isOptional || strings.Contains(text, "None")
}

func (m *Machine) typeValue(written *code.TypeRef, s *scope, withArguments bool) *Value {
	if written == nil || !m.spend(1) {
		return &Value{}
	}
	v := &Value{Kind: Operation, Text: "|", At: written.Span}
	switch written.Shape {
	case code.Named:
		if v = m.namedType(written, s, withArguments); !withArguments || len(written.Args) == 0 || !v.Is(Symbol) {
			break
		}
		v = &Value{Kind: Generic, Text: v.Text, Package: v.Package, Of: v.Of, At: written.Span}
		fallthrough
	case code.UnionOf, code.ArrayOf:
		for _, argument := range written.Args {
			v.Items = append(v.Items, m.typeValue(argument, s, true))
		}
		if written.Shape == code.ArrayOf {
			v.Kind, v.Text = Generic, "Array"
		}
	case code.Computed:
		v = m.eval(written.Value, s)
	default:
		v = unknown(written.Span)
	}
	if written.Nullable {
		return &Value{Kind: Operation, Text: "|", Items: []*Value{v, Nothing()}, At: written.Span}
	}
	return v
}

func (m *Machine) namedType(written *code.TypeRef, s *scope, followsAliases bool) *Value {
	if means := s.module.meanings[written.Start+len(written.FullName())]; means != "" {
		return External(means)
	}
	names := strings.Split(written.FullName(), ".")
	v := m.variable(names[0], s)
	if names[0] == "this" && s.self != nil {
		v = s.self
	}
	if aliases := s.module.types[names[0]]; v == nil && followsAliases && len(aliases) > 0 && m.calls < maxCallDepth {
		if alias := aliases[0]; alias.Kind == code.Alias && len(alias.Bases) > 0 {
			m.calls++
			v = m.typeValue(alias.Bases[0], s, true)
			m.calls--
		}
	}
	if v == nil {
		v = &Value{Text: names[0], At: written.Span}
	}
	for _, name := range names[1:] {
		v = m.selectMember(v, name, written.Span)
	}
	return v
}

// Decorators evaluates the decorators of a TypeScript class or member into calls of those from packages, in
// the order in which they are written. It looks through the repository's own decorators.
func (m *Machine) Decorators(written code.Attributes, class *Value) []*Value {
	var found []*Value
	for _, decorator := range written {
		m.task(decorator.Span, func() *Value {
			e := decorator
			if !strings.HasSuffix(decorator.Text(), ")") {
				e = &code.Expr{Span: decorator.Span, Kind: code.Select, Name: decorator.Name, Target: decorator.Target}
				if decorator.Target == nil {
					e.Kind = code.Name
				}
			}
			first := len(found)
			found = m.expandDecorator(m.eval(e, class.scope()), found)
			for i, each := range found[first:] {
				placed := *each
				placed.At, found[first+i] = decorator.Span, &placed
			}
			return nil
		})
	}
	return found
}

func (m *Machine) expandDecorator(v *Value, found []*Value) []*Value {
	switch {
	case !m.spend(1):
	case v.Is(Call, "applyDecorators"):
		for _, item := range v.Items {
			found = m.expandDecorator(item, found)
		}
	case v.Kind == Function:
		target, outer := &Value{Text: "target"}, m.OnCall
		m.OnCall = func(call *Value) *Value {
			if slices.Contains(call.Items, target) && call.Text == "" && call.Of.IsSymbolic() {
				found = append(found, call.Of)
			} else if slices.Contains(call.Items, target) {
				found = append(found, &Value{Text: call.Text, Package: call.Package, Of: call.Of})
			}
			return nil
		}
		m.invoke(v, &Value{Kind: Call, Items: []*Value{target}, IsOpen: true, At: v.At})
		m.OnCall = outer
	case v.IsSymbolic():
		found = append(found, v)
	}
	return found
}

// Resolved calls a function that only puts off naming a class, as in () => User. Other values are unchanged.
func (m *Machine) Resolved(v *Value) *Value {
	if v.Is(Function) {
		return m.Invoke(v)
	}
	return v
}

// TypeKey is the key of a Python type in a Dict, in which list[str] and list[int] differ.
func (v *Value) TypeKey() string {
	if v.Is(Generic) && v.At.File != nil {
		return strings.Join(strings.Fields(v.At.Text()), "")
	}
	return v.Name()
}
