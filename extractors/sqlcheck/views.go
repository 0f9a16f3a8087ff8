package sqlcheck

import (
	"slices"
	"strings"

	"erkb/extractors/source"
	"erkb/model"
	"erkb/model/bind"
)

// FillViews gives the views of each source their columns. It parses no routine.
func FillViews(job *source.Job, sources []*model.Source) {
	var definitions []*model.Script
	var withViews []*model.Source
	for _, each := range sources {
		before := len(definitions)
		for _, entity := range each.Entities {
			if entity.Definition != nil {
				definitions = append(definitions, entity.Definition)
			}
		}
		if len(definitions) > before {
			withViews = append(withViews, each)
		}
	}
	parse := definitionParser(job)
	slices.SortStableFunc(definitions, func(a, b *model.Script) int { return len(b.Text) - len(a.Text) })
	source.Map(definitions, parse)
	source.Map(withViews, func(each *model.Source) bool {
		bind.FillViews(&each.Schema, bind.Options{Parse: parse, Dialects: map[string]model.Dialect{"": each.Dialect}})
		for _, entity := range each.Entities {
			// A star stood for the columns that its tables had then, which a later migration may have renamed.
			if each.IsHistory && entity.Definition != nil && hasStar(entity.Definition.Text) {
				entity.Incomplete = true
			}
		}
		return true
	})
}

func hasStar(query string) bool {
	words := strings.Fields(strings.ToLower(query))
	for i, word := range words[min(1, len(words)):] {
		if strings.Contains(word, ".*") || words[i] == "select" && strings.HasPrefix(word, "*") {
			return true
		}
	}
	return false
}
