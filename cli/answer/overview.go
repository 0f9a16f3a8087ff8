package answer

import (
	"fmt"
	"slices"
	"strings"

	"erkb/cli/render"
	"erkb/model"
)

// Overview names every table once, by schema, and nothing of their columns: it is the map that an agent
// reads first.
func (s *Source) Overview() Answer {
	kb, a := s.Index.KnowledgeBase, Answer{}
	var drift, unread int
	for _, diagnostic := range kb.Diagnostics {
		if isDrift(diagnostic) && diagnostic.Severity != model.Note {
			drift++
		} else if strings.HasPrefix(diagnostic.Rule, "read/") {
			unread++
		}
	}
	a.add("entities: %d, relationships: %d, enums: %d, routines: %d, drift warnings: %d, parts not read: %d",
		len(kb.Entities), len(kb.Relationships), len(kb.Enums), len(kb.Routines), drift, unread)
	for _, database := range kb.Metadata.Databases {
		more := when(len(database.Sources) > 1, "and "+render.Counted(len(database.Sources)-1, "other source"))
		a.add("%s", words("database", database.Name, when(database.Dialect != "", "("+string(database.Dialect)+")"),
			labelled("from", strings.Join(database.Sources[:min(1, len(database.Sources))], "")), more))
	}
	if hubs := s.mostReferenced(); len(hubs) > 0 {
		a.add("most referenced: %s", strings.Join(hubs, ", "))
	}

	var titles []string
	groups := map[string][]string{}
	for _, entity := range kb.Entities {
		place := s.Index.FullName(&model.Object{Database: entity.Database, Schema: entity.Schema})
		title := words(string(entity.Kind)+"s", labelled("in", strings.TrimRight(place, ".")))
		if groups[title] == nil {
			titles = append(titles, title)
		}
		groups[title] = append(groups[title], entity.Name)
	}
	for _, title := range titles {
		const namesPerLine = 50
		for names := range slices.Chunk(groups[title], namesPerLine) {
			a.add("%s: %s", title, strings.Join(names, ", "))
		}
	}
	return a
}

func (s *Source) mostReferenced() (hubs []string) {
	const shown = 8
	references := func(entity *model.Entity) int { return len(s.Index.Incoming(entity)) }
	entities := slices.DeleteFunc(slices.Clone(s.Index.Entities), func(entity *model.Entity) bool { return references(entity) < 2 })
	slices.SortStableFunc(entities, func(a, b *model.Entity) int { return references(b) - references(a) })
	for _, entity := range entities[:min(shown, len(entities))] {
		hubs = append(hubs, fmt.Sprintf("%s (%d)", entity.Name, references(entity)))
	}
	return hubs
}
