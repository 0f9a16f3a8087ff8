package rules

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/csharp"
	"erkb/extractors/mapped"
	"erkb/extractors/repo"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// hasAnnotations tells from its bytes whether a C# file may hold rules.
func hasAnnotations(text string) bool {
	return slices.ContainsFunc([]string{"[Required", "Length(", "[Range(", "[EmailAddress", "[Url", "[RegularExpression(", "IValidatableObject", " Validate() {", " Validate()\n", " IsValid()\n", " IsValid() "},
		func(needle string) bool { return strings.Contains(text, needle) })
}

// readAnnotations reads data annotations, also those of a record's parameters and of a [MetadataType].
func (f *finder) readAnnotations() {
	members := slices.Clone(f.All)
	for _, part := range f.Parts {
		if buddy := part.Attributes.Find("MetadataType", "ModelMetadataType").Arg(0); buddy != nil {
			if declared := f.Program.ResolveType(buddy.Type); declared != nil {
				members = append(members, declared.Members...)
			}
		}
		for _, parameter := range part.Parameters {
			f.readAttributes(parameter.Name, parameter.Attributes)
		}
		f.readAttributes("", part.Attributes)
	}
	for _, member := range members {
		if member.Kind == code.Property || member.Kind == code.Field {
			f.readAttributes(member.Name, member.Attributes)
		}
	}
}

func (f *finder) readAttributes(name string, attributes code.Attributes) {
	for _, attribute := range attributes {
		var rules constraint.Rules
		switch {
		case attribute.Name == "CustomValidation" || f.isValidationAttribute(attribute.Name):
			rules = constraint.One(model.RuleCustom, constraint.Text(attribute), attribute.Span)
		case attribute.Name == "DataType" || name == "":
		case attribute.Name == "Compare":
			rules = f.reader(name).Check("compare", attribute, attribute.Span)
		default:
			rules = f.reader(name).Call(attribute)
		}
		f.add(name, rules)
	}
}

func (f *finder) isValidationAttribute(name string) bool {
	index := csharp.IndexOf(f.Table.Job())
	return slices.ContainsFunc(slices.Concat(index.Declared(name), index.Declared(name+"Attribute")), func(declared *csharp.Declared) bool {
		return slices.ContainsFunc(declared.Bases, func(base string) bool {
			return slices.Contains([]string{"ValidationAttribute", "RequiredAttribute", "RegularExpressionAttribute", "RangeAttribute"}, base)
		})
	})
}

// ofValidators reads FluentValidation's validators of the types that are about a table.
func ofValidators(m *mapped.Model) []*model.ValidationRule {
	if !m.Has(code.CSharp) {
		return nil
	}
	index, program := csharp.IndexOf(m.Job), csharp.Program(m.Job)
	var files []string
	bases := []string{"AbstractValidator"}
	for i := 0; i < len(bases); i++ {
		for _, declared := range index.Deriving(bases[i]) {
			if !slices.Contains(bases, declared.Name) && len(index.Deriving(declared.Name)) > 0 {
				bases = append(bases, declared.Name)
			}
			if slices.ContainsFunc(declared.Arguments, func(name string) bool { return len(m.Named(name)) > 0 }) && !repo.InTestFolder(declared.File) {
				files = append(files, declared.File)
			}
		}
	}
	slices.Sort(files)
	return slices.Concat(source.Map(slices.Compact(files), func(file string) (rules []*model.ValidationRule) {
		for _, validator := range program.File(file).Types {
			if len(validator.Bases) > 0 && validator.Bases[0].Is(bases...) && validator.Bases[0].Arg(0) != nil {
				rules = append(rules, ofValidator(m, program, validator)...)
			}
		}
		return rules
	})...)
}

func ofValidator(m *mapped.Model, program *code.Program, validator *code.Type) []*model.ValidationRule {
	var rules []*model.ValidationRule
	name := validator.Bases[0].Arg(0).Name
	for _, table := range m.Named(name) {
		f := newFinder(&mapped.Class{Type: validator, Table: table, Program: program, Confidence: model.Medium})
		if slices.ContainsFunc(table.Entity.Classes, func(class model.Class) bool { return class.Name == name }) {
			f.confidence = model.High
		}
		for _, member := range validator.Members {
			f.readFluent(member.Body.Get(), "")
		}
		rules = append(rules, f.rules...)
	}
	return rules
}

// readFluent finds each RuleFor, and the When, Unless, Otherwise and RuleSet around it.
func (f *finder) readFluent(body *code.Expr, when string) {
	body.Walk(func(e *code.Expr) bool {
		_, calls := e.Chain()
		switch {
		case len(calls) == 0:
			return true
		case calls[0].Is(code.Call, "RuleFor"):
			f.readRuleFor(calls, when)
		case calls[0].Is(code.Call, "When", "WhenAsync", "Unless", "UnlessAsync"):
			holds := strings.HasPrefix(calls[0].Name, "When")
			f.readFluent(calls[0].Arg(1), constraint.And(when, fluentCondition(calls[0], holds)))
			if last := calls[len(calls)-1]; last.Name == "Otherwise" {
				f.readFluent(last.Arg(0), constraint.And(when, fluentCondition(calls[0], !holds)))
			}
		case calls[0].Is(code.Call, "RuleSet"):
			f.readFluent(calls[0].Arg(1), constraint.And(when, "rule set "+constraint.Text(calls[0].Arg(0))))
		default:
			return true
		}
		return false
	})
}

func fluentCondition(call *code.Expr, holds bool) string {
	if holds {
		return constraint.Text(call.Arg(0))
	}
	return constraint.Not(constraint.Text(call.Arg(0)))
}

func (f *finder) readRuleFor(calls []*code.Expr, when string) {
	selector, field := calls[0].Arg(0), ""
	if !selector.Is(code.Lambda) {
		return
	}
	if _, path, isMember := strings.Cut(selector.Body.Path(), "."); isMember {
		field = strings.TrimSuffix(path, ".Value")
	} else if selector.Body.Path() == "" {
		return
	}
	var rules constraint.Rules
	latest := 0
	for _, call := range calls[1:] {
		switch call.Name {
		case "WithMessage":
			rules[latest:].Saying(f.Program.Eval(call.Arg(0)).Str())
		case "When", "WhenAsync", "Unless", "UnlessAsync":
			first := 0
			if call.Arg(1).Is(code.Select, "CurrentValidator") {
				first = latest
			}
			rules[first:].When(fluentCondition(call, strings.HasPrefix(call.Name, "When")))
		case "DependentRules":
			f.readFluent(call.Arg(0), when)
		case "WithName", "WithErrorCode", "WithSeverity", "WithState", "OverridePropertyName", "Cascade", "Configure", "SetValidator", "ChildRules", "ForEach":
		default:
			latest, rules = len(rules), append(rules, f.fluentCheck(field, call)...)
		}
	}
	f.add(field, rules.When(when))
}

// fluentCheck keeps a check that it does not know, such as a house extension, as a custom rule.
func (f *finder) fluentCheck(field string, call *code.Expr) constraint.Rules {
	predicate := call.Arg(0)
	if call.Name == "IsInEnum" {
		return constraint.One(model.RuleOneOf, shape.List(f.enumValues(field)), call.FromName())
	}
	if !strings.HasPrefix(call.Name, "Must") && !strings.HasPrefix(call.Name, "Custom") {
		if rules := f.reader(field).Call(call); rules != nil {
			return rules
		}
		return constraint.One(model.RuleCustom, call.Name, call.FromName())
	}
	kind := model.RuleCustom
	if predicate.Is(code.Lambda) && len(predicate.Params) > 0 {
		// The first parameter is the whole object if the rule is for it, or if the value comes second.
		others := f.newChecker(mapped.Receiver{Path: predicate.Params[0].Name}).columns(predicate.Body)
		if field == "" && len(others) > 1 || field != "" && len(predicate.Params) > 1 && len(others) > 0 {
			kind = model.RuleCrossField
		}
	}
	return constraint.One(kind, constraint.Text(predicate), call.FromName())
}

// enumValues lists the enum that is the type of a field, in the class that the finder's validator is for.
func (f *finder) enumValues(field string) []string {
	if validated := f.Program.ResolveType(f.Bases[0].Arg(0)); validated != nil {
		if member := f.Table.Tie(validated, f.confidence).Find(field); member != nil {
			return f.Program.EnumOfType(member.Type).Values()
		}
	}
	return nil
}
