// Package merge joins sources into one knowledge base. It alone knows precedence, the identity of names
// across sources, and drift.
package merge

import (
	"cmp"
	"slices"

	"erkb/model"
)

// Options are the user's word on how sources group.
type Options struct {
	// Databases maps a database's name to globs over the paths of its sources.
	Databases map[string][]string
	// Match reports whether a glob takes in a path. Without it a glob is a plain path.
	Match func(glob, path string) bool
	// Only keeps the database of that name alone.
	Only string
}

// Merge takes sources in discovery order and may reuse their parts. It fills in the schema, the
// diagnostics (those of the sources included) and Metadata.Databases.
func Merge(sources []*model.Source, options Options) (*model.KnowledgeBase, error) {
	inputs := make([]*input, len(sources))
	for i, source := range sources {
		inputs[i] = &input{Source: source, order: i}
	}
	groups := groupSources(inputs, options)
	nameGroups(groups)
	if options.Only != "" {
		only, err := findGroup(groups, options.Only)
		if err != nil {
			return nil, err
		}
		groups = []*group{only}
	}
	kb := &model.KnowledgeBase{}
	for _, members := range groups {
		newDatabase(members).addTo(kb)
	}
	kb.Complete()
	return kb, nil
}

// input is a source, or the part of it that belongs to one database.
type input struct {
	*model.Source
	// order is the source's place in the discovery order.
	order int
	// isSteps is set for scripts that are only some steps of an ORM's migrations, and so describe no one state.
	isSteps bool
	// isStale is set for a record that has lost to SQL and fallen far behind its own model.
	isStale bool
	// isStray is set for a script that joined for want of a better place, and whose table no other source need have.
	isStray bool
	// tables gives each entity's table, once the database is assembled.
	tables map[*model.Entity]*table
	lookup *model.Lookup
	doubts map[doubt]bool
	// unread holds, in lower case, the names of the tables and files that could not be read.
	unread map[string]bool
	// hidesDrift is set once a drift is unconfirmed on account of this source.
	hidesDrift bool
}

// isSketch reports whether the source may show only part of a schema, with loose names and types.
func (in *input) isSketch() bool { return in.Role == model.RoleDiagram || in.Role == model.RoleTypes }

// showsPart reports whether the source need not have every table, and may have no way to state an index.
// A designer's model of Entity Framework is exact in what it holds, but holds only what was dragged onto it.
func (in *input) showsPart() bool { return in.isSketch() || in.Kind == "edmx" }

// isSQL reports whether the source is the text that makes the database.
func (in *input) isSQL() bool { return in.Role == model.RoleProject || in.Role == model.RoleScript }

func (in *input) isORM() bool { return !in.isSketch() && !in.isSQL() }

func (in *input) rank() int {
	return slices.Index([]model.Role{
		model.RoleProject, model.RoleScript, model.RoleRecord, model.RoleModel, model.RoleMigrations, model.RoleDiagram, model.RoleTypes,
	}, in.Role)
}

func byPrecedence(a, b *input) int { return cmp.Or(a.rank()-b.rank(), a.order-b.order) }

// entityAt finds the source's own entity at one end of its relationship.
func (in *input) entityAt(end *model.End) *model.Entity {
	if in.lookup == nil {
		in.lookup = model.NewLookup(&model.Schema{Entities: in.Entities})
	}
	var folded *model.Entity
	for _, entity := range in.lookup.Named(end.Entity) {
		if keyOf(entity.Schema, "") != keyOf(end.Schema, "") {
			continue
		}
		if entity.Name == end.Entity {
			return entity
		}
		folded = cmp.Or(folded, entity)
	}
	return folded
}
