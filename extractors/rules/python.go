package rules

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
	"erkb/extractors/pytypes"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// readPython reads the fields of Django, its forms and REST framework, marshmallow, Pydantic and SQLModel, and
// the methods that a decorator makes validators.
func (f *finder) readPython() {
	isPydantic := slices.ContainsFunc(f.Parts, func(part *code.Type) bool { return pytypes.IsModel(f.Program, part) })
	for _, member := range f.All {
		switch {
		case member.Kind == code.Method:
			f.readDecorated(member)
		case f.Table.Field(member.Name) == nil:
		case isPydantic && member.Type != nil:
			f.add(member.Name, f.pydanticRules(member))
		case member.Value.Get().Is(code.Call):
			f.add(member.Name, f.fieldRules(member.Name, member.Value.Get()))
		}
	}
}

func (f *finder) pydanticRules(member *code.Member) constraint.Rules {
	reader, field := constraint.Reader{Program: f.Program, Field: member.Name}, pytypes.FieldOf(f.Program, member)
	var rules constraint.Rules
	if field.IsRequired {
		rules = constraint.One(model.RuleRequired, "", member.NameSpan)
	}
	if field.Type.Is("Literal") {
		rules = append(rules, constraint.One(model.RuleOneOf, shape.List(f.Program.EnumOfType(field.Type).Values()), member.NameSpan)...)
	} else if field.Type != nil && field.Type.Shape == code.Named && !strings.HasPrefix(field.Type.Name, "UUID") && f.Program.ResolveType(field.Type) == nil {
		rules = append(rules, reader.Check(field.Type.Name, nil, member.NameSpan)...)
	}
	for _, call := range field.Options {
		if strings.HasSuffix(call.Name, "Validator") {
			rules = append(rules, constraint.One(model.RuleCustom, constraint.Text(call.Arg(0)), call.Span)...)
		}
		rules = slices.Concat(rules, keywordRules(reader, call))
		if call.Name != "Field" {
			rules = append(rules, reader.Call(call)...)
		}
	}
	return rules
}

func keywordRules(reader constraint.Reader, call *code.Expr) constraint.Rules {
	var rules constraint.Rules
	for _, arg := range call.Args {
		switch arg.Label {
		case "min_length", "max_length", "min_items", "max_items", "min_value", "max_value", "gt", "ge", "lt", "le",
			"pattern", "regex", "choices", "unique", "multiple_of":
			rules = append(rules, reader.Keyword(arg.Label, arg)...)
		}
	}
	return rules
}

// fieldRules reads a field that is made by a call, such as models.CharField(…).
func (f *finder) fieldRules(name string, call *code.Expr) constraint.Rules {
	library := f.Program.SymbolOf(call).External
	if strings.Contains(library, "sqlalchemy") || call.Is(code.Call, "Column", "mapped_column", "relationship", "ManyToManyField") {
		return nil
	}
	reader := constraint.Reader{Program: f.Program, Field: name}
	var rules constraint.Rules
	if isRequiredField(call, library) {
		rules = constraint.One(model.RuleRequired, "", call.Span)
	}
	if call.Get("choices") == nil && call.Name != "UUID" {
		rules = append(rules, reader.Check(call.Name, call, call.Span)...)
	}
	rules = append(rules, keywordRules(reader, call)...)
	validators := f.Program.Eval(call.Get("validators", "validate"))
	listed := validators.Items()
	if validators != nil && !validators.Is(code.List) {
		listed = []*code.Expr{call.Get("validators", "validate")}
	}
	for _, validator := range listed {
		known := reader.Call(f.Program.Eval(validator))
		if known == nil {
			known = constraint.One(model.RuleCustom, constraint.Text(validator), validator.Span)
		}
		rules = append(rules, known...)
	}
	return rules
}

// isRequiredField follows each library's default. Django asks for every field that is not blank and that it
// does not fill in itself.
func isRequiredField(call *code.Expr, library string) bool {
	if required := call.Get("required"); required != nil || !strings.HasPrefix(library, "django") && !strings.HasPrefix(library, "rest_framework") {
		return required.IsTrue()
	}
	isSet := func(label string) bool { return call.Get(label).IsTrue() }
	return !slices.ContainsFunc([]string{"blank", "read_only", "auto_now", "auto_now_add"}, isSet) &&
		call.Get("default", "db_default") == nil && !call.Get("editable").IsFalse() &&
		!slices.ContainsFunc([]string{"AutoField", "BooleanField", "MethodField", "ReadOnlyField", "GeneratedField"}, func(ending string) bool { return strings.HasSuffix(call.Name, ending) })
}

func (f *finder) readDecorated(method *code.Member) {
	self := mapped.ReceiverOf(method)
	if method.Attributes.Find("model_validator", "root_validator", "validates_schema") != nil {
		c := f.newChecker(self)
		c.bind(method.Parameters, true)
		c.read(method.Body.Get(), method.NameSpan, method.Name)
	}
	for _, name := range method.Attributes.Find("field_validator", "validator", "validates").Items() {
		if name.Label != "" || f.Table.Field(name.Str()) == nil {
			continue
		}
		c := f.newChecker(self)
		c.field = name.Str()
		c.bind(method.Parameters, false)
		c.read(method.Body.Get(), method.NameSpan, method.Name)
	}
}

// modelForms returns the forms and serializers whose Meta names a model, under any name of their own.
func modelForms(m *mapped.Model) []*mapped.Class {
	program := mapped.Program(m.Job, code.Python)
	files := shape.Filter(m.Job, codescan.Of(m.Job, code.Python).Marked(codescan.Serializer, nil), func(_, text string) bool {
		return strings.Contains(text, "class Meta") && strings.Contains(text, " model = ")
	})
	var classes []*mapped.Class
	for _, file := range source.Map(files, program.File) {
		for _, meta := range file.Types {
			if meta.Name != "Meta" || meta.Outer == nil || meta.Member("model") == nil || meta.Member("model").Value.Get() == nil {
				continue
			}
			for _, table := range m.Named(meta.Member("model").Value.Get().Name) {
				classes = append(classes, table.Tie(meta.Outer, model.Medium))
			}
		}
	}
	return classes
}
