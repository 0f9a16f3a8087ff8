package relational

import (
	"cmp"
	"slices"

	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// table is a table or view that is being built.
type table struct {
	Table
	*model.Entity
	entities []*metadata.Entity
	// columns gives each property that is stored here its column.
	columns map[*metadata.Property]*column
	byName  map[string]*column
	ordered []*column
	isView  bool
}

// mapper builds the schema of one model.
type mapper struct {
	*metadata.Model
	kind   model.SourceKind
	out    model.Schema
	tables map[Table]*table
	order  []*table
	enums  map[string]*model.Enum
	faults []metadata.Fault
	// indexNames holds the names that must be unique across tables.
	indexNames map[Table]bool
}

// Map returns the schema of a model to which the conventions have been applied. The faults, with those that
// mapping adds, become diagnostics and lower the confidence of their entities' tables.
func Map(m *metadata.Model, kind model.SourceKind, faults []metadata.Fault) (model.Schema, []model.Diagnostic) {
	r := &mapper{
		Model: m, kind: kind, tables: map[Table]*table{}, enums: map[string]*model.Enum{},
		faults: slices.Concat(faults, m.Faults), indexNames: map[Table]bool{},
	}
	r.assignTables()
	for _, t := range r.order {
		r.addColumns(t)
	}
	for _, t := range r.order {
		r.describe(t)
		if !t.isView {
			r.addKeys(t)
			r.addIndexes(t)
			r.addChecks(t)
		}
		r.out.Entities = append(r.out.Entities, t.Entity)
	}
	for _, t := range r.order {
		if !t.isView {
			r.addForeignKeys(t)
		}
	}
	r.addSequences()
	r.addNativeEnums()
	return r.out, r.report()
}

func (r *mapper) assignTables() {
	for _, e := range r.Entities {
		if IsInJSON(e) {
			continue
		}
		own := TableOf(e)
		r.assign(e, own, false)
		if view := ViewOf(e); view != own {
			r.assign(e, view, true)
		}
		for _, fragment := range e.Fragments {
			r.assign(e, fragmentTable(e, fragment), false)
		}
	}
	slices.SortStableFunc(r.order, func(a, b *table) int {
		return cmp.Or(cmp.Compare(a.Entity.Schema, b.Entity.Schema), cmp.Compare(a.Entity.Name, b.Entity.Name))
	})
	for _, t := range r.order {
		if len(t.entities) > 1 {
			t.entities = inClaimingOrder(t.entities)
			// The entity whose row it is comes before those that share it.
			slices.SortStableFunc(t.entities, func(a, b *metadata.Entity) int {
				return cmp.Or(cmp.Compare(sharingDepth(a, t.Table), sharingDepth(b, t.Table)), cmp.Compare(memberRank(a), memberRank(b)))
			})
		}
	}
}

// inClaimingOrder is the order in which EF lets the entities of a table claim the names of columns. It takes
// them by name, and puts one that comes before all its bases in front of the others.
func inClaimingOrder(byName []*metadata.Entity) []*metadata.Entity {
	var front, back, ordered []*metadata.Entity
	isWaiting := map[*metadata.Entity]bool{}
	for _, e := range byName {
		if e.Model.IsClassic || e.Owner != nil || slices.ContainsFunc(e.Lineage(), func(base *metadata.Entity) bool { return isWaiting[base] }) {
			back = append(back, e)
		} else {
			front = append(front, e)
		}
		isWaiting[e] = true
	}
	slices.Reverse(front)
	for _, e := range slices.Concat(front, back) {
		for _, base := range e.Lineage() {
			if isWaiting[base] {
				isWaiting[base], ordered = false, append(ordered, base)
			}
		}
	}
	return ordered
}

func sharingDepth(e *metadata.Entity, t Table) int {
	depth := 0
	for keys := sharingKeys(e, t); len(keys) > 0 && depth < maxSharing; keys = sharingKeys(keys[0].Principal, t) {
		depth++
	}
	return depth
}

// memberRank orders owned types as their owner's class declares them.
func memberRank(e *metadata.Entity) int {
	if e.Owner == nil || e.Owner.Type == nil {
		return 0
	}
	return slices.Index(e.Owner.Type.Members(), e.Owner.Type.Member(e.Navigation))
}

// qualified fills in the schema that the database would use.
func (r *mapper) qualified(name Table) Table {
	if r.Dialect == model.SQLite {
		return Table{Name: name.Name}
	}
	return Table{cmp.Or(name.Schema, r.Dialect.DefaultSchema()), name.Name}
}

func (r *mapper) table(name Table) *table { return r.tables[r.qualified(name)] }

func (r *mapper) assign(e *metadata.Entity, name Table, isView bool) {
	if name.Name == "" || name.Name[0] == '#' && r.Dialect == model.SQLServer {
		return // A temporary table is no part of the schema.
	}
	t := r.table(name)
	if t == nil {
		full := r.qualified(name)
		t = &table{Table: name, Entity: &model.Entity{}, isView: isView, columns: map[*metadata.Property]*column{}, byName: map[string]*column{}}
		t.Entity.Schema, t.Entity.Name = full.Schema, full.Name
		r.tables[full] = t
		r.order = append(r.order, t)
	}
	t.isView = t.isView && isView
	t.entities = append(t.entities, e)
}

func (r *mapper) origin(at model.Location) []model.Origin {
	return []model.Origin{{Kind: r.kind, Location: at}}
}

func (r *mapper) describe(t *table) {
	t.Kind, t.Confidence = model.KindTable, model.High
	if t.isView {
		t.Kind = model.KindView
	}
	t.Sources = r.origin(t.entities[0].At)
	for _, e := range t.entities {
		t.Description = cmp.Or(t.Description, e.Comment.Value)
		if e.Type != nil && e.Type.At.File != "" {
			if class := (model.Class{Name: e.Type.Name, Location: e.Type.At}); !slices.Contains(t.Classes, class) {
				t.Classes = append(t.Classes, class)
			}
		}
		if e.IsInMemory && t.Traits == nil {
			t.Traits = []model.Trait{model.TraitMemoryOptimized}
		}
		if e.Temporal != nil && t.Temporal == nil {
			r.describeTemporal(t, e)
		}
	}
}

func (r *mapper) describeTemporal(t *table, e *metadata.Entity) {
	period := func(name, generated string) string {
		c := t.columns[e.Find(name)]
		if c == nil {
			return ""
		}
		c.Generated, c.IsHidden = generated, true
		return c.Name
	}
	t.Temporal = &model.Temporal{
		HistorySchema: cmp.Or(e.Temporal.HistorySchema, t.Entity.Schema),
		HistoryTable:  cmp.Or(e.Temporal.HistoryTable, t.Entity.Name+"History"),
		PeriodStart:   period(cmp.Or(e.Temporal.Start, "PeriodStart"), "ROW START"),
		PeriodEnd:     period(cmp.Or(e.Temporal.End, "PeriodEnd"), "ROW END"),
	}
}
