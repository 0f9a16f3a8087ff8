// Package conventions completes a model as EF's conventions would, one convention to a file. Apply starts
// afresh each time, so code that loops over the model in the middle of OnModelCreating sees it as it is then.
package conventions

import (
	"fmt"

	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// run is one pass over a model.
type run struct {
	*metadata.Model
	// found holds the live entities and complex types in the order in which they were reached.
	found []*metadata.Entity
	// navigations holds each entity's members that lead to other entities.
	navigations map[*metadata.Entity][]*navigation
	foreignKeys []*metadata.ForeignKey
	// routes counts the foreign keys from each dependent to each principal.
	routes map[route]int
	links  []*metadata.ManyToMany
	// started holds the entities and foreign keys whose keys are being, or have been, worked out.
	started map[any]bool
}

// Apply works out the Outcome of every entity, and Model.Entities.
func Apply(m *metadata.Model) {
	r := &run{Model: m, navigations: map[*metadata.Entity][]*navigation{}, started: map[any]bool{}, routes: map[route]int{}}
	m.Faults = nil
	for _, convention := range []func(){
		r.discoverEntities,
		r.discoverBaseTypes,
		r.discoverProperties,
		r.discoverRelationships,
		r.addJoinEntities,
		r.discoverKeys,
		r.discoverForeignKeys,
		r.chooseMappingStrategies,
		r.chooseDeleteBehaviors,
		r.addDiscriminators,
		r.addPeriods,
		r.addIndexes,
	} {
		convention()
	}
	m.IsStale = false
}

func (r *run) fault(e *metadata.Entity, at model.Location, hidesColumns bool, format string, args ...any) {
	if at.File == "" {
		at = e.At
	}
	r.Faults = append(r.Faults, metadata.Fault{Entity: e, At: at, Message: fmt.Sprintf(format, args...), HidesColumns: hidesColumns})
}

// applies reports whether a convention is in force, given its name in EF Core and in EF6.
func (r *run) applies(names ...string) bool {
	for _, name := range names {
		if r.Removed[name] {
			return false
		}
	}
	return !r.IsSnapshot
}
