package rules

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
	"erkb/model"
)

// readRails reads validates, validates_*_of and validate, also inside with_options.
func (f *finder) readRails(statements []*code.Expr, when string) {
	for _, call := range statements {
		if !call.Is(code.Call) {
			continue
		}
		when := constraint.And(when, railsCondition(call))
		switch helper, isHelper := strings.CutPrefix(strings.TrimSuffix(call.Name, "_of"), "validates_"); {
		case call.Name == "with_options" && call.Body != nil:
			f.readRails(call.Body.Body.Statements(), when)
		case call.Name == "validate":
			f.readValidate(call, when)
		case helper == "each" && call.Body != nil && len(call.Body.Params) == 3:
			for _, field := range call.Args {
				if c := f.newChecker(mapped.Receiver{Path: call.Body.Params[0].Name, Language: code.Ruby}); f.Table.Field(field.Str()) != nil {
					c.field, c.when = field.Str(), when
					c.bind(call.Body.Params[2:], false)
					c.read(call.Body.Body, call.Span, "validates_each")
				}
			}
		case helper == "with":
			f.add("", constraint.One(model.RuleCustom, constraint.Text(call.Arg(0)), call.Span).When(when))
		case call.Name == "validates" || call.Name == "validates!" || isHelper:
			for _, field := range call.Args {
				if field.Label != "" || field.Str() == "" {
					continue
				}
				if isHelper {
					f.add(field.Value, f.railsCheck(field.Value, helper, call, call.Span).When(when))
				} else {
					f.add(field.Value, f.railsChecks(field.Value, call).When(when))
				}
			}
		}
	}
}

func railsCondition(options *code.Expr) string {
	var conditions []string
	if test := options.Get("if"); test != nil {
		conditions = append(conditions, constraint.Text(test))
	}
	if test := options.Get("unless"); test != nil {
		conditions = append(conditions, constraint.Not(constraint.Text(test)))
	}
	if context := options.Get("on"); context != nil {
		conditions = append(conditions, "on "+constraint.Text(context))
	}
	return constraint.And(conditions...)
}

func (f *finder) railsChecks(field string, call *code.Expr) constraint.Rules {
	var rules constraint.Rules
	for _, check := range call.Args {
		if check.Label == "" || check.IsFalse() || slices.Contains([]string{"if", "unless", "on", "allow_nil", "allow_blank", "strict", "message"}, check.Label) {
			continue
		}
		options := check
		if !check.Is(code.Object) {
			// "length: 1..5", "inclusion: %w[a b]" and "format: /a/" are short for the main option.
			main := *check
			main.Label = "in"
			options = &code.Expr{Args: []*code.Expr{&main}}
		}
		rules = append(rules, f.railsCheck(field, check.Label, options, check.Span).When(railsCondition(options))...)
	}
	return rules
}

func (f *finder) railsCheck(field, name string, options *code.Expr, at code.Span) constraint.Rules {
	reader := constraint.Reader{Program: f.Program, Field: field, IsSized: name == "length" || name == "size"}
	main := options.Get("in", "within", "with")
	var rules constraint.Rules
	switch evaluated := f.Program.Eval(main); {
	case name == "presence":
		rules = constraint.One(model.RuleRequired, "", at)
	case name == "uniqueness":
		rules = constraint.One(model.RuleUnique, "", at)
		if scope := options.Get("scope"); scope != nil {
			rules.When("within " + constraint.Text(scope))
		}
	case name == "exclusion":
		rules = constraint.One(model.RuleCustom, "not in "+constraint.Text(main), at)
	case evaluated.Is(code.Binary, "..", "..."):
		if rules = rangeRules(reader, evaluated, at); options.Get("only_integer").IsTrue() {
			rules = append(rules, constraint.One(model.RuleCustom, "only_integer", at)...)
		}
	case name == "inclusion":
		rules = reader.Keyword("in", cmp.Or(main, options))
	case name == "format" && main != nil && strings.Contains(main.Text(), "EMAIL_REGEXP"):
		rules = constraint.One(model.RuleEmail, "", at)
	case name == "format" && main != nil:
		rules = reader.Keyword("pattern", main)
	case name == "confirmation":
		rules = constraint.One(model.RuleCrossField, field+" == "+field+"_confirmation", at)
	case reader.IsSized || name == "numericality" || name == "comparison":
		rules = boundRules(reader, options, at)
	default:
		if rules = reader.Check(name, nil, at); rules == nil {
			rules = constraint.One(model.RuleCustom, name, at)
		}
	}
	return rules.Saying(options.Get("message").Str())
}

func rangeRules(reader constraint.Reader, within *code.Expr, at code.Span) constraint.Rules {
	bound := func(name string, limit *code.Expr) constraint.Rules {
		return reader.Check(name, &code.Expr{Args: slices.DeleteFunc([]*code.Expr{limit}, func(e *code.Expr) bool { return e == nil })}, at)
	}
	upper := bound("max", within.Right)
	for i := range upper {
		upper[i].Exclusive = within.Name == "..."
	}
	return append(bound("min", within.Target), upper...)
}

func boundRules(reader constraint.Reader, options *code.Expr, at code.Span) constraint.Rules {
	var rules constraint.Rules
	for _, option := range options.Items() {
		switch option.Label {
		case "is":
			rules = append(rules, reader.Keyword("length", option)...)
		case "minimum", "maximum", "greater_than", "greater_than_or_equal_to", "less_than", "less_than_or_equal_to", "equal_to", "other_than":
			rules = append(rules, reader.Keyword(option.Label, option)...)
		case "only_integer", "odd", "even":
			rules = append(rules, constraint.One(model.RuleCustom, option.Label, at)...)
		}
	}
	if rules == nil && !reader.IsSized {
		return constraint.One(model.RuleCustom, "numericality", at)
	}
	return rules
}

// readValidate reads the methods that "validate :a, :b" names, or its block.
func (f *finder) readValidate(call *code.Expr, when string) {
	read := func(body *code.Expr, name string, at code.Span) {
		c := f.newChecker(mapped.Receiver{Path: "this", Language: code.Ruby})
		c.when = when
		if c.read(body, at, name); !c.found && name != "" {
			f.add("", constraint.One(model.RuleCustom, name, at).When(when))
		}
	}
	if call.Body != nil {
		read(call.Body.Body, "", call.Span)
	}
	for _, name := range call.Args {
		if method := f.Find(name.Str()); name.Label == "" && method != nil && !isValidator(method) {
			read(method.Body.Get(), method.Name, method.NameSpan)
		}
	}
}
