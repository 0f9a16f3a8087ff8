package fluent

import (
	"cmp"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// conversion reads the overloads of HasConversion for a property of a type, which may be nil.
func (s *Session) conversion(t *clr.Type, c *eval.Call) *metadata.Conversion {
	given := typeGiven(c)
	if there, isFunc := c.Arg(0, "convertToProviderExpression").(*eval.Func); isFunc {
		if given == nil {
			given = c.ResultType(there, t)
		}
		back, isFunc := c.Arg(1, "convertFromProviderExpression").(*eval.Func)
		if isFunc && (given == nil || !given.IsScalar()) {
			given = cmp.Or(c.ParameterType(back, t), wrappedType(t), given)
		}
		return &metadata.Conversion{Provider: cmp.Or(given, wrappedType(t)), IsCustom: !isPlainEnumText(t, given, there), Convert: s.converting(there)}
	}
	if given != nil && given.IsScalar() {
		return &metadata.Conversion{Provider: given}
	}
	converter, _ := c.Arg(0, "converter").(*eval.Object)
	if given == nil {
		if c.Arg(0, "converter") == nil {
			return nil
		}
		given = c.TypeOf(c.Arg(0, "converter"))
	}
	conversion := s.converterOf(given)
	if conversion.Provider == nil {
		conversion.Provider = wrappedType(t)
	}
	if converter == nil && given != nil && given.Kind == clr.Class {
		converter = c.Instantiate(given)
	}
	if converter != nil {
		s.inspect(conversion, converter)
	}
	return conversion
}

// isPlainEnumText recognises "v => v.ToString()", which stores an enum by the names of its members.
func isPlainEnumText(t, provider *clr.Type, there *eval.Func) bool {
	return t != nil && t.Unwrapped().Kind == clr.Enum && provider != nil && provider.Name == "string" && there.IsOnly("ToString")
}

// converterOf goes by the arguments of ValueConverter<,> or by the name of one of EF's own converters.
func (s *Session) converterOf(class *clr.Type) *metadata.Conversion {
	if class == nil {
		return &metadata.Conversion{IsCustom: true}
	}
	lineage := class.Lineage()
	base := lineage[len(lineage)-1]
	library := s.Machine.Symbols.Library
	switch name := strings.TrimSuffix(base.Name, "Converter"); {
	case strings.HasSuffix(name, "ToString"):
		return &metadata.Conversion{Provider: library("string")}
	case strings.HasSuffix(name, "ToBytes"):
		return &metadata.Conversion{Provider: library(clr.ArrayName, library("byte"))}
	case strings.HasSuffix(name, "ToTicks") || strings.HasSuffix(name, "ToBinary"):
		return &metadata.Conversion{Provider: library("long")}
	case len(base.Args) > 0 && (name == "Value" || base.Args[len(base.Args)-1].IsScalar()):
		return &metadata.Conversion{Provider: base.Args[len(base.Args)-1], IsCustom: name == "Value"}
	case strings.HasPrefix(name, "StringTo") && library(name[len("StringTo"):]).IsScalar():
		return &metadata.Conversion{Provider: library(name[len("StringTo"):])}
	case strings.Contains(name, "Json"):
		return &metadata.Conversion{Provider: library("string"), IsCustom: true}
	}
	return &metadata.Conversion{IsCustom: true}
}

// wrappedType is what a strongly typed value wraps, for a converter that a source generator writes.
func wrappedType(t *clr.Type) *clr.Type {
	if t = t.Unwrapped(); t == nil || t.IsScalar() {
		return nil
	}
	if attribute := t.Attribute("ValueObject"); attribute != nil && len(attribute.TypeArgs) == 1 {
		return attribute.TypeArgs[0]
	}
	if value := t.Member("Value"); value != nil && value.Type().IsScalar() {
		return value.Type()
	}
	return nil
}

func (s *Session) converting(there *eval.Func) func(any) any {
	return func(value any) any { return s.Machine.Apply(there, value) }
}

// inspect reads what a converter was constructed with: a lambda, the two values for a bool, and hints.
func (s *Session) inspect(conversion *metadata.Conversion, converter *eval.Object) {
	if there, isFunc := converter.BaseArg(0, "convertToProviderExpression").(*eval.Func); isFunc {
		conversion.Convert = s.converting(there)
	}
	if no, yes := converter.BaseArg(0, "falseValue"), converter.BaseArg(1, "trueValue"); converter.Type != nil && strings.HasPrefix(converter.Type.Name, "BoolTo") && yes != nil {
		conversion.Convert = func(value any) any { return map[bool]any{false: no, true: yes}[value == true] }
		for _, value := range []eval.Value{no, yes} {
			text, _ := value.(string)
			conversion.Length = max(conversion.Length, len(text))
		}
	}
	for _, argument := range converter.BaseArgs {
		if hints, isObject := argument.(*eval.Object); isObject && hints.Type != nil && strings.HasSuffix(hints.Type.Name, "MappingHints") {
			size, _ := hints.BaseArg(0, "size").(int64)
			conversion.Length, conversion.IsANSI = int(size), hints.BaseArg(3, "unicode") == false
		}
	}
}
