package symbols

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
)

// attributes evaluates those that have the target, and turns tuned ones into the EF attributes that they stand for.
func (t *Table) attributes(s Scope, written code.Attributes, target string) []clr.Attribute {
	var attributes []clr.Attribute
	for _, e := range written {
		if e.Label != target {
			continue
		}
		t.Use(s.File)
		if t.isAnnotation(e) {
			attributes = append(attributes, t.attribute(s, e))
		}
		if tuning := t.Tuning(e); tuning != nil {
			attributes = append(attributes, t.tunedAttributes(s, e, tuning)...)
		}
	}
	return attributes
}

func (t *Table) attribute(s Scope, e *code.Expr) clr.Attribute {
	a := clr.Attribute{Name: e.Name, At: locate(e.Span)}
	a.Class = func() *clr.Type {
		for _, name := range []string{e.Name + "Attribute", e.Name} {
			if d := t.Lookup(s, e.Target.Path(), name, 0); d != nil {
				return t.Instance(d)
			}
		}
		return t.Library(e.Name + "Attribute")
	}
	for _, argument := range e.TypeArgs {
		a.TypeArgs = append(a.TypeArgs, t.Resolve(s, argument))
	}
	if isIrrelevant(e.Name) {
		return a
	}
	for _, argument := range e.Args {
		if strings.HasPrefix(argument.Label, "ErrorMessage") {
			continue
		}
		value, isKnown := t.Constant(s, argument)
		a.IsUnresolved = a.IsUnresolved || !isKnown
		if argument.Label != "" {
			if a.Named == nil {
				a.Named = map[string]any{}
			}
			a.Named[strings.ToLower(argument.Label)] = value
		} else if items, isArray := value.([]any); isArray {
			a.Args = append(a.Args, items...)
		} else {
			a.Args = append(a.Args, value)
		}
	}
	return a
}

// isIrrelevant knows common attributes whose arguments would lead to files that the model does not need.
func isIrrelevant(name string) bool {
	switch name {
	case "Display", "JsonConverter", "TypeConverter", "SuppressMessage", "RegularExpression", "JsonDerivedType", "KnownType":
		return true
	}
	return false
}

func (t *Table) tunedAttributes(s Scope, e *code.Expr, tuning Tuning) []clr.Attribute {
	var attributes []clr.Attribute
	add := func(name string, parameters ...[2]string) {
		a := clr.Attribute{Name: name, Named: map[string]any{}, At: locate(e.Span)}
		for _, parameter := range parameters {
			if written := tuning[parameter[0]]; written != nil {
				value, isKnown := t.Constant(s, written)
				a.Named[parameter[1]], a.IsUnresolved = value, a.IsUnresolved || !isKnown
			}
		}
		if len(a.Named) > 0 {
			attributes = append(attributes, a)
		}
	}
	add("Table", [2]string{TunedTable, "name"}, [2]string{TunedSchema, "schema"})
	add("Column", [2]string{TunedColumn, "name"}, [2]string{TunedType, "typename"})
	add("MaxLength", [2]string{TunedLength, "length"})
	add("Precision", [2]string{TunedPrecision, "precision"}, [2]string{TunedScale, "scale"})
	for _, flag := range [][2]string{{TunedRequired, "Required"}, {TunedKey, "Key"}, {TunedIgnored, "NotMapped"}} {
		if tuning[flag[0]] != nil {
			attributes = append(attributes, clr.Attribute{Name: flag[1], At: locate(e.Span)})
		}
	}
	return attributes
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
