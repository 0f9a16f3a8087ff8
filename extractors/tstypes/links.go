package tstypes

import (
	"cmp"
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/shape"
	"erkb/model"
)

// changeObject reads the calls that make one object of another.
func (s *schemas) changeObject(v *value, call *code.Expr) bool {
	if v.object == nil && v.Target == nil || v.IsList || !call.Is(code.Call, "extend", "safeExtend", "shape", "keys", "append", "merge", "concat",
		"and", "pick", "omit", "partial", "deepPartial", "refine", "superRefine", "test", "with", "without", "xor", "or", "nand", "oxor") {
		return false
	}
	changed := &shape.Shape{Fields: fieldsOf(v), Rules: slices.Clone(cmp.Or(v.object, v.Target).Rules)}
	v.object, v.Target = changed, nil
	isNamed := func(field *shape.Field) bool {
		return slices.ContainsFunc(call.Arg(0).Items(), func(item *code.Expr) bool { return cmp.Or(item.Label, item.Value) == field.Name })
	}
	switch call.Name {
	case "extend", "safeExtend", "shape", "keys", "append":
		if call.Arg(0).Is(code.Select, "shape") {
			changed.Put(fieldsOf(s.build(call.Arg(0).Target, ""))...)
		} else {
			s.addFields(changed, call.Arg(0))
		}
	case "pick", "omit":
		changed.Fields = slices.DeleteFunc(changed.Fields, func(field *shape.Field) bool { return isNamed(field) == (call.Name == "omit") })
	case "partial", "deepPartial":
		for _, field := range changed.Fields {
			if call.Args == nil || isNamed(field) {
				field.SetOptional(true)
			}
		}
	default:
		if other := fieldsOf(s.build(call.Arg(0), "")); other != nil {
			changed.Put(other...)
		} else {
			changed.Rules = append(changed.Rules, objectRule(changed, call))
		}
	}
	return true
}

// objectRule reads a check on the whole object. It is about the field in its "path", or the first that it names.
func objectRule(object *shape.Shape, call *code.Expr) model.ValidationRule {
	text := call.FromName().OneLine()
	if at := slices.IndexFunc(call.Args, func(arg *code.Expr) bool { return arg.Is(code.Lambda) }); at >= 0 {
		text = constraint.Text(call.Args[at])
	}
	var named []string
	for _, arg := range call.Args {
		for e := range arg.All() {
			name := cmp.Or(e.Name, e.Value)
			if slices.ContainsFunc(object.Fields, func(field *shape.Field) bool { return field.Name == name }) && !slices.Contains(named, name) {
				named = append(named, name)
			}
		}
	}
	kind, options := model.RuleCustom, call.Arg(1)
	if len(named) > 1 {
		kind = model.RuleCrossField
	}
	rule := constraint.One(kind, text, call.FromName())[0]
	if rule.Field = cmp.Or(options.Get("path").Arg(0).Str(), append(named, "")[0]); call.Name == "refine" {
		rule.Message = cmp.Or(options.Str(), options.Get("message", "error").Str())
	}
	return rule
}

func (s *schemas) changePresence(v *value, call *code.Expr) bool {
	switch call.Name {
	case "optional", "notRequired":
		v.isRequired = false
	case "nullable":
		v.allowsNull = true
	case "nullish":
		v.isRequired, v.allowsNull = false, true
	case "required", "exist", "defined":
		v.isRequired, v.allowsNull = true, v.allowsNull && s.Kind != "yup"
	case "allow":
		v.allowsNull = v.allowsNull || slices.ContainsFunc(call.Args, func(arg *code.Expr) bool { return arg.Is(code.Null) })
	case "default", "catch":
		v.Default, v.isRequired = s.Literal(call.Arg(0)), false
	case "describe", "description":
		v.Description = s.Eval(call.Arg(0)).Str()
	case "array":
		s.setItems(v, v.clone())
	case "items", "of":
		s.setItems(v, s.build(call.Arg(0), ""))
	default:
		return false
	}
	return true
}

// check reads a call that narrows the type or adds a rule.
func (s *schemas) check(v *value, call *code.Expr, field string) {
	reader := constraint.Reader{Program: s.Program, Field: field, IsSized: v.IsList || v.Portable == model.TypeString}
	var rules constraint.Rules
	switch call.Name {
	case "int", "integer":
		v.Portable = model.TypeInteger
	case "uuid", "guid", "datetime", "date", "time":
		v.Portable = shape.Portable(call.Name)
	case "isoDate":
		v.Portable = model.TypeDateTime
	case "refine", "superRefine", "test", "custom", "check":
		rules = constraint.One(model.RuleCustom, constraint.Text(cmp.Or(call.Arg(2), call.Arg(0))), call.FromName())
	case "when":
		rules = s.conditionalRules(v, call, field)
	case "nonempty":
		rules = constraint.One(model.RuleMinLength, "1", call.FromName())
	default:
		if rules = reader.Call(call); call.Name != "valid" {
			rules.Saying(call.Arg(1).Str())
		}
	}
	if v.Rules = append(v.Rules, rules...); len(rules) == 1 && rules[0].Kind == model.RuleOneOf && !call.Is(code.Call, "equal", "equals") {
		found := cmp.Or(s.EnumOf(call.Arg(0)), s.EnumOf(&code.Expr{Span: call.Span, Kind: code.List, Args: call.Args}))
		if call.Arg(0).Is(code.Unary, "...") {
			found = s.EnumOf(call.Arg(0).Target)
		}
		v.Enum = s.Enum(found)
	}
}

// conditionalRules reads when("other", {is: …, then: …, otherwise: …}).
func (s *schemas) conditionalRules(v *value, call *code.Expr, field string) constraint.Rules {
	options := call.Arg(1)
	condition := constraint.Text(call.Arg(0)) + " is " + constraint.Text(options.Get("is"))
	var rules constraint.Rules
	for _, branch := range []string{"then", "otherwise"} {
		schema := options.Get(branch)
		if schema.Is(code.Lambda) {
			schema = schema.Body
		}
		narrowed := &value{Field: shape.Field{Portable: v.Portable, IsList: v.IsList}}
		_, calls := schema.Chain()
		for _, link := range calls {
			if !s.changePresence(narrowed, link) {
				s.check(narrowed, link, field)
			}
		}
		if narrowed.isRequired {
			narrowed.Demand(model.RuleRequired, "", schema.Location())
		}
		rules, condition = append(rules, constraint.Rules(narrowed.Rules).When(condition)...), constraint.Not(condition)
	}
	return rules
}
