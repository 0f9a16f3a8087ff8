package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/suggest"
)

// Rule is one kind of finding.
type Rule struct {
	Name     string         `json:"name"`
	Severity model.Severity `json:"severity"`
	// IsOptional is set for matters of taste, which are off until the user names them.
	IsOptional bool   `json:"optional,omitempty"`
	Summary    string `json:"summary"`
	// Doc is Markdown that says when the rule applies and what to do.
	Doc string `json:"doc"`
	// run is nil for a rule that a reader, the merge or the resolver of SQL reports.
	run func(*pass)
}

// Rules lists every rule.
func Rules() []Rule {
	return slices.Concat(readRules(), modelRules(), driftRules(), projectRules(), keyRules(), indexRules(), columnRules(), cycleRules(), tasteRules(), sqlRules())
}

// Family is the part of a rule's name before the slash.
func Family(rule string) string {
	family, _, _ := strings.Cut(rule, "/")
	return family
}

// Matches reports whether a user's glob takes in a rule: by its whole name, its family or its last part.
func Matches(glob, rule string) bool {
	family, last, _ := strings.Cut(rule, "/")
	return slices.ContainsFunc([]string{rule, family, last}, func(name string) bool {
		matched, _ := path.Match(strings.ToLower(glob), name)
		return matched
	})
}

// IsNamedBy reports whether the text is the rule's own name, rather than a glob or a family.
func (r Rule) IsNamedBy(text string) bool {
	return strings.EqualFold(text, r.Name) || strings.EqualFold(Family(r.Name)+"/"+text, r.Name)
}

// Select returns the rules that a glob takes in. It is an error that there are none.
func Select(rules []Rule, glob string) ([]Rule, error) {
	selected := slices.DeleteFunc(slices.Clone(rules), func(rule Rule) bool { return !Matches(glob, rule.Name) })
	if len(selected) > 0 {
		return selected, nil
	}
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	if near := suggest.Nearest(glob, names, 1); len(near) > 0 {
		return nil, fmt.Errorf("no rule matches %q; did you mean %s?", glob, near[0])
	}
	return nil, fmt.Errorf("no rule matches %q; see erkb check --list-rules", glob)
}

func nameOf(entity *model.Entity) string { return model.Label(entity.Schema, entity.Name) }

// dotted is "Orders", "Orders.Id" or "Orders.(Year, Number)".
func dotted(entity string, columns ...string) string {
	switch len(columns) {
	case 0:
		return entity
	case 1:
		return entity + "." + columns[0]
	}
	return entity + ".(" + strings.Join(columns, ", ") + ")"
}
