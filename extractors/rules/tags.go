package rules

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/shape"
	"erkb/model"
)

// readTags reads the tags of go-playground/validator, which Gin calls "binding".
func (f *finder) readTags() {
	members := slices.Clone(f.All)
	for _, member := range f.All {
		// A request may wrap the fields in a struct that is named after the entity.
		if member.Type != nil && member.Kind == code.Field && f.Table.IsCalled(member.Name) {
			members = append(members, member.Type.Members...)
		}
	}
	for _, member := range members {
		name := member.Name
		if f.Table.Field(name) == nil || f.Table.Kind == model.KindType {
			if written, _, _ := strings.Cut(member.Attributes.Find("json").Arg(0).Str(), ","); f.Table.Field(written) != nil {
				name = written
			}
		}
		for _, tag := range member.Attributes {
			if tag.Name == "validate" || tag.Name == "binding" {
				reader := f.reader(name)
				reader.IsSized = f.isSized(member.Type)
				f.add(name, tagRules(reader, tag))
			}
		}
	}
}

func (f *finder) isSized(t *code.TypeRef) bool {
	if named := f.Program.ResolveType(t); named != nil && len(named.Bases) > 0 {
		t = named.Bases[0]
	}
	return t.Is("string", "map", "NullString") || t != nil && t.Shape == code.ArrayOf
}

func tagRules(reader constraint.Reader, tag *code.Expr) constraint.Rules {
	var rules constraint.Rules
	for item := range strings.SplitSeq(tag.Arg(0).Str(), ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(item), "=")
		operator, isComparison := fieldOperator(name)
		switch {
		case name == "dive":
			return rules // the rest is about the elements
		case slices.Contains([]string{"", "-", "omitempty", "omitnil", "omitzero", "structonly"}, name):
		case strings.Contains(item, "|"):
			rules = append(rules, constraint.One(model.RuleCustom, item, tag.Span)...)
		case isComparison:
			rules = append(rules, constraint.One(model.RuleCrossField, reader.Field+" "+operator+" "+value, tag.Span)...)
		case strings.HasPrefix(name, "required_"):
			rules = append(rules, constraint.One(model.RuleRequired, "", tag.Span).When(requiredWhen(name, tagValues(value)))...)
		case name == "oneof":
			rules = append(rules, constraint.One(model.RuleOneOf, shape.List(tagValues(value)), tag.Span)...)
		default:
			rules = append(rules, plainTag(reader, name, value, tag.Span)...)
		}
	}
	return rules
}

// requiredWhen spells the condition of required_if=A 1, required_without=A B and their like.
func requiredWhen(tag string, args []string) string {
	var tests []string
	if tag == "required_if" || tag == "required_unless" {
		for pair := range slices.Chunk(args, 2) {
			tests = append(tests, strings.Join(pair, " == "))
		}
		if tag == "required_unless" {
			return constraint.Not(constraint.And(tests...))
		}
		return constraint.And(tests...)
	}
	test := " is present"
	if strings.HasPrefix(tag, "required_without") {
		test = " is absent"
	}
	for _, field := range args {
		tests = append(tests, field+test)
	}
	if strings.HasSuffix(tag, "_all") {
		return constraint.And(tests...)
	}
	return strings.Join(tests, " or ")
}

func plainTag(reader constraint.Reader, name, value string, at code.Span) constraint.Rules {
	args := &code.Expr{}
	if value != "" {
		args.Args = []*code.Expr{{Span: at, Kind: code.String, Value: value}}
	}
	if name == "len" && !reader.IsSized {
		name = "eq"
	}
	rules := reader.Check(name, args, at)
	if rules == nil || name == "unique" {
		return constraint.One(model.RuleCustom, strings.TrimSuffix(name+"="+value, "="), at)
	}
	// On a text, "gt" and "lt" bound the length too.
	if first := &rules[0]; reader.IsSized && first.Exclusive {
		if first.Kind = model.RuleMaxLength; name == "gt" {
			first.Kind = model.RuleMinLength
		}
	}
	return rules
}

func fieldOperator(name string) (operator string, isComparison bool) {
	stem, isField := strings.CutSuffix(name, "field")
	if at := slices.Index([]string{"eq", "ne", "gt", "gte", "lt", "lte"}, strings.TrimSuffix(stem, "cs")); isField && at >= 0 {
		return []string{"==", "!=", ">", ">=", "<", "<="}[at], true
	}
	return "", false
}

// tagValues splits "a 'b c'".
func tagValues(list string) []string {
	var values []string
	for i, part := range strings.Split(list, "'") {
		if i%2 == 1 {
			values = append(values, part)
		} else {
			values = append(values, strings.Fields(part)...)
		}
	}
	return values
}

// readOzzo reads ozzo-validation's Field(&a.Name, Required, Length(1, 5)).
func (c *checker) readOzzo(statement *code.Expr) {
	for e := range statement.All() {
		if !e.Is(code.Call, "Field") || !e.Arg(0).Is(code.Unary, "&") || e.Arg(0).Target == nil {
			continue
		}
		name := e.Arg(0).Target.Name
		reader := constraint.Reader{Program: c.Program, Field: name}
		for _, check := range e.Args[1:] {
			for check.Is(code.Call, "Error") {
				check = check.Target
			}
			if check.Is(code.Call, "Match") {
				c.add(name, reader.Check("matches", check, check.Span))
			} else if check != nil {
				c.add(name, reader.Call(check))
			}
		}
	}
}
