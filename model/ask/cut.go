package ask

import (
	"fmt"
	"slices"
	"strings"

	"erkb/model"
)

// Selection chooses part of a knowledge base. An entity must meet each condition that is set.
type Selection struct {
	// Focus names tables to keep with their neighbours, up to Depth relationships away.
	Focus []string
	Depth int
	// Schemas names schemas to keep.
	Schemas []string
	// InModule, if set, accepts the files of the entities to keep.
	InModule func(file string) bool
}

// Cut returns the selected part of a knowledge base, which shares its objects with the whole.
func Cut(kb *model.KnowledgeBase, selection Selection) (*model.KnowledgeBase, error) {
	if len(selection.Focus)+len(selection.Schemas) == 0 && selection.InModule == nil {
		return kb, nil
	}
	x := NewIndex(kb)
	for _, schema := range selection.Schemas {
		if !x.isQualifier(schema) {
			return nil, fmt.Errorf("no schema is called %s%s", schema, didYouMean(schema, x.schemas()))
		}
	}
	near, err := x.neighbours(selection.Focus, selection.Depth)
	if err != nil {
		return nil, err
	}
	part := *kb
	kept, enums := map[*model.Entity]bool{}, map[string]bool{}
	part.Entities = keep(kb.Entities, func(entity *model.Entity) bool {
		kept[entity] = (near[entity] || len(near) == 0) && selection.holds(&entity.Object, entity.Classes)
		for _, column := range entity.Columns {
			enums[column.Enum] = enums[column.Enum] || kept[entity]
		}
		return kept[entity]
	})
	isKept := func(database, schema, name string) bool {
		return slices.ContainsFunc(x.Named(name), func(entity *model.Entity) bool {
			return kept[entity] && entity.Database == database && (schema == "" || strings.EqualFold(entity.Schema, schema))
		})
	}
	standsAlone := func(object *model.Object) bool { return len(near) == 0 && selection.holds(object, nil) }

	part.Relationships = keep(kb.Relationships, func(r *model.Relationship) bool {
		child, parent := x.Ends(r)
		return kept[child] && kept[parent]
	})
	part.Enums = keep(kb.Enums, func(e *model.Enum) bool { return enums[e.Name] || enums[e.QualifiedName()] || standsAlone(&e.Object) })
	part.Routines = keep(kb.Routines, func(r *model.Routine) bool { return standsAlone(&r.Object) })
	part.Synonyms = keep(kb.Synonyms, func(s *model.Synonym) bool { return standsAlone(&s.Object) })
	part.ValidationRules = keep(kb.ValidationRules, func(r *model.ValidationRule) bool { return isKept(r.Database, r.Schema, r.Entity) })
	part.StateMachines = keep(kb.StateMachines, func(m *model.StateMachine) bool { return isKept(m.Database, m.Schema, m.Entity) })
	part.Diagnostics = keep(kb.Diagnostics, func(d model.Diagnostic) bool { return d.Entity == "" || isKept(d.Database, d.Schema, d.Entity) })
	part.Metadata.EntityCount, part.Metadata.RelationshipCount = len(part.Entities), len(part.Relationships)
	return &part, nil
}

func (s Selection) holds(object *model.Object, classes []model.Class) bool {
	if len(s.Schemas) > 0 && !model.ContainsName(s.Schemas, object.Schema) {
		return false
	}
	return s.InModule == nil ||
		slices.ContainsFunc(object.Sources, func(origin model.Origin) bool { return s.InModule(origin.File) }) ||
		slices.ContainsFunc(classes, func(class model.Class) bool { return s.InModule(class.File) })
}

func (x *Index) schemas() (names []string) {
	for _, subject := range x.subjects {
		names = append(names, subject.Schema)
	}
	return slices.Compact(names)
}

func (x *Index) neighbours(names []string, depth int) (map[*model.Entity]bool, error) {
	near := map[*model.Entity]bool{}
	var frontier []*model.Entity
	for _, name := range names {
		entity, err := x.FindEntity(name)
		if err != nil {
			return nil, err
		}
		near[entity], frontier = true, append(frontier, entity)
	}
	for ; depth > 0 && len(frontier) > 0; depth-- {
		var next []*model.Entity
		for _, entity := range frontier {
			for _, step := range x.steps(entity) {
				if !near[step.to] {
					near[step.to], next = true, append(next, step.to)
				}
			}
		}
		frontier = next
	}
	return near, nil
}

// step is a relationship, walked in either direction.
type step struct {
	from, to     *model.Entity
	relationship *model.Relationship
	// isToParent is set when from holds the foreign key.
	isToParent bool
}

func (x *Index) steps(from *model.Entity) (steps []step) {
	for _, relationship := range x.Outgoing(from) {
		if _, parent := x.Ends(relationship); parent != nil {
			steps = append(steps, step{from, parent, relationship, true})
		}
	}
	for _, relationship := range x.Incoming(from) {
		if child, _ := x.Ends(relationship); child != nil {
			steps = append(steps, step{from, child, relationship, false})
		}
	}
	return steps
}

func keep[T any](items []T, wanted func(T) bool) []T {
	kept := []T{}
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
