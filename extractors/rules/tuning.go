package rules

import (
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
	"erkb/model"
)

var kinds = []model.ValidationKind{
	model.RuleRequired, model.RuleMinLength, model.RuleMaxLength, model.RuleMin, model.RuleMax, model.RulePattern,
	model.RuleEmail, model.RuleURL, model.RuleOneOf, model.RuleUnique, model.RuleCrossField, model.RuleCustom,
}

// readTuning reads the @rule matches inside a class. Without a @rule.field, a rule is about the member around it.
func (f *finder) readTuning() {
	if !f.Table.Job().Queries.IsCustomised(mapped.Syntax(f.File.Language)) {
		return
	}
	for _, part := range f.Parts {
		for _, match := range part.File.Matches("rule") {
			place, isRule := match.Capture("rule")
			owner, member := part.File.Enclosing(place.Start)
			if !isRule || owner != part {
				continue
			}
			text := func(capture string) string {
				node, isCaptured := match.Capture(capture)
				if !isCaptured {
					return ""
				}
				if value, isLiteral := f.Program.Eval(part.File.Lower(node)).Literal(); isLiteral {
					return value
				}
				return code.PlainName(node.Text)
			}
			field, kind := text("rule.field"), model.ValidationKind(match.Property("kind"))
			if field == "" && member != nil {
				field = member.Name
			}
			if !slices.Contains(kinds, kind) {
				kind = model.RuleCustom
			}
			f.add(field, constraint.One(kind, text("rule.value"), part.File.Span(place.Start, place.Start+1)))
		}
	}
}
