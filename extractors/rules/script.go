package rules

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
	"erkb/model"
)

// readDecorators reads class-validator, and the decorators of sequelize-typescript that are named alike.
func (f *finder) readDecorators() {
	for _, member := range f.All {
		var rules constraint.Rules
		for _, decorator := range member.Attributes {
			rules = append(rules, f.decoratorRules(member.Name, decorator)...)
		}
		if member.Attributes.Find("IsOptional") != nil {
			rules = slices.DeleteFunc(rules, func(rule model.ValidationRule) bool { return rule.Kind == model.RuleRequired })
		}
		f.add(member.Name, rules.When(constraint.Text(member.Attributes.Find("ValidateIf").Arg(0))))
	}
}

func (f *finder) decoratorRules(field string, decorator *code.Expr) constraint.Rules {
	reader := constraint.Reader{Program: f.Program, Field: field}
	name, origin := decorator.Name, f.Program.SymbolOf(decorator).External
	if imported, isKnown := strings.CutPrefix(origin, "class-validator."); isKnown {
		name = imported
	}
	switch options := decorator.Arg(len(decorator.Args) - 1); {
	case name == "Column":
		return f.readSequelizeOptions(field, options)
	case options.Get("each").IsTrue(), strings.HasPrefix(origin, "typeorm"):
		return nil
	case name == "Validate":
		return constraint.One(model.RuleCustom, constraint.Text(decorator.Arg(0)), decorator.Span)
	case name == "Length" && !decorator.Arg(0).Is(code.Object) && (decorator.Arg(1) == nil || decorator.Arg(1).Is(code.Object)):
		return reader.Bound(model.RuleMinLength, decorator.Arg(0), decorator.Span)
	}
	renamed := *decorator
	renamed.Name = name
	return reader.Call(&renamed)
}

// readSequelizeOptions reads the "validate" of an attribute.
func (f *finder) readSequelizeOptions(field string, options *code.Expr) constraint.Rules {
	var rules constraint.Rules
	reader := constraint.Reader{Program: f.Program, Field: field}
	for _, entry := range f.Program.Eval(options.Get("validate")).Items() {
		if entry.Is(code.Lambda) {
			rules = append(rules, constraint.One(model.RuleCustom, entry.Label, entry.Span)...)
		} else {
			rules = append(rules, reader.Keyword(entry.Label, entry)...)
		}
	}
	return rules
}

// ofSequelize reads the validators in the define() or init() that made a table.
func ofSequelize(table *mapped.Table) []*model.ValidationRule {
	var rules []*model.ValidationRule
	for _, origin := range table.Sources {
		if origin.Kind != "sequelize" || mapped.LanguageOf(origin.File) != code.TypeScript {
			continue
		}
		f := newFinder(&mapped.Class{Table: table, Program: mapped.Program(table.Job(), code.TypeScript), Confidence: model.High})
		file := f.Program.File(origin.File)
		if !strings.Contains(file.Content, "validate") {
			continue
		}
		for e := range file.Body.Get().All() {
			first, name := 0, e.Target.Path()
			if e.Is(code.Call, "define") {
				first, name = 1, e.Arg(0).Str()
			}
			if owner, _ := file.Enclosing(e.Start); owner != nil && (name == "this" || name == "base") {
				name = owner.Name
			}
			if e.Is(code.Call, "define", "init") && table.IsCalled(name) {
				f.readDefinition(f.Program.Eval(e.Arg(first)), f.Program.Eval(e.Arg(first+1)))
			}
		}
		rules = append(rules, f.rules...)
	}
	return rules
}

func (f *finder) readDefinition(attributes, options *code.Expr) {
	for _, attribute := range attributes.Items() {
		if attribute.Label != "" {
			f.add(attribute.Label, f.readSequelizeOptions(attribute.Label, f.Program.Eval(attribute)))
		}
	}
	for _, validator := range options.Get("validate").Items() {
		f.newChecker(mapped.Receiver{Path: "this"}).read(validator.Body, validator.Span, validator.Label)
	}
}
