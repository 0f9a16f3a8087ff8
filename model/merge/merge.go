// Package merge joins sources into one knowledge base. It alone knows precedence, the identity of names
// across sources, and drift.
package merge

import "erkb/model"

// Options are the user's word on how sources group.
type Options struct {
	// Databases maps a database's name to globs over the paths of its sources.
	Databases map[string][]string
	// Only keeps the database of that name alone.
	Only string
}

// Merge takes sources in discovery order and may reuse their parts. It fills in the schema, the
// diagnostics (those of the sources included) and Metadata.Databases.
func Merge(sources []*model.Source, _ Options) (*model.KnowledgeBase, error) {
	kb := &model.KnowledgeBase{}
	for _, source := range sources {
		kb.Entities = append(kb.Entities, source.Entities...)
		kb.Relationships = append(kb.Relationships, source.Relationships...)
		kb.Enums = append(kb.Enums, source.Enums...)
		kb.Routines = append(kb.Routines, source.Routines...)
		kb.Sequences = append(kb.Sequences, source.Sequences...)
		kb.Synonyms = append(kb.Synonyms, source.Synonyms...)
		kb.UserTypes = append(kb.UserTypes, source.UserTypes...)
		kb.ValidationRules = append(kb.ValidationRules, source.ValidationRules...)
		kb.Diagnostics = append(kb.Diagnostics, source.Diagnostics...)
	}
	kb.Complete()
	return kb, nil
}
