// Package seed makes test rows that satisfy a schema's keys and checks. Rows stream: only the values of
// referenced columns, and a hash of each unique key, are kept.
package seed

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"erkb/model"
	"erkb/model/sqltext"
)

// Options say which rows to make.
type Options struct {
	// Tables are filled together with the tables that they refer to. Nil stands for all.
	Tables []*model.Entity
	// Rows gives the number of rows of a table.
	Rows func(*model.Entity) int
	// Seed decides every value, with the schema and the numbers of rows.
	Seed uint64
	// Words makes text that suits a column's name. It draws only from the source that it is given.
	Words func(source rand.Source, table, column string) func() string
}

// Group is one table, or several that require each other and so can only be loaded together.
type Group []*Table

type planner struct {
	*sqltext.Target
	Options
	tables map[*model.Entity]*Table
}

// Plan returns tables in an order in which they can be loaded; their rows must be made in that order. It leaves
// out those that the database fills itself.
func Plan(target *sqltext.Target, options Options) ([]Group, error) {
	p := &planner{Target: target, Options: options, tables: map[*model.Entity]*Table{}}
	wanted := slices.Clone(options.Tables)
	if wanted == nil {
		wanted = slices.DeleteFunc(target.Tables(), func(entity *model.Entity) bool { return !IsWritable(entity) })
	}
	// A partition can have foreign keys that its parent, and so the model, lacks.
	lateness := func(entity *model.Entity) int { return slices.Index(entity.Traits, model.TraitPartitioned) }
	slices.SortStableFunc(wanted, func(a, b *model.Entity) int { return lateness(a) - lateness(b) })
	var tables []*Table
	for i := 0; i < len(wanted); i++ {
		if p.tables[wanted[i]] != nil {
			continue
		}
		table := p.newTable(wanted[i])
		p.tables[wanted[i]], tables = table, append(tables, table)
		for _, relationship := range p.Outgoing(wanted[i]) {
			if _, parent := p.Ends(relationship); parent != nil && IsWritable(parent) {
				wanted = append(wanted, parent)
			}
		}
	}
	for _, table := range tables {
		if err := p.link(table); err != nil {
			return nil, err
		}
	}
	// A cycle is broken at its optional keys where it has any.
	var groups []Group
	for _, cycle := range components(tables, func(*link) bool { return true }) {
		groups = append(groups, components(cycle, func(l *link) bool { return !l.isOptional })...)
	}
	return groups, nil
}

// IsWritable reports whether plain INSERT statements can fill an entity.
func IsWritable(entity *model.Entity) bool {
	isManaged := func(trait model.Trait) bool {
		return slices.Contains([]model.Trait{model.TraitHistory, model.TraitExternal, model.TraitGraphEdge, model.TraitVirtual}, trait)
	}
	return entity.Kind != model.KindView && len(entity.Columns) > 0 && entity.PartitionBounds != "false" && !slices.ContainsFunc(entity.Traits, isManaged)
}

// sourceFor gives each table numbers of its own, so that its rows do not depend on which others are filled.
func (p *planner) sourceFor(entity *model.Entity) rand.Source {
	name := fnv.New64a()
	name.Write([]byte(entity.QualifiedName()))
	return rand.NewPCG(p.Seed, name.Sum64())
}

// components is Tarjan's algorithm over the links that count. Parents come before their children.
func components(tables []*Table, counts func(*link) bool) (groups []Group) {
	const done = -1
	lowest := make(map[*Table]int, len(tables))
	for _, table := range tables {
		lowest[table] = 0
	}
	var stack []*Table
	var visit func(*Table)
	visit = func(table *Table) {
		stack = append(stack, table)
		depth := len(stack)
		lowest[table] = depth
		for _, l := range table.links {
			if low, isMember := lowest[l.parent]; !isMember || !counts(l) {
				continue
			} else if low == 0 {
				visit(l.parent)
			}
			if lowest[l.parent] != done {
				lowest[table] = min(lowest[table], lowest[l.parent])
			}
		}
		if lowest[table] == depth {
			group := slices.Clone(stack[depth-1:])
			for _, member := range group {
				lowest[member] = done
			}
			stack, groups = stack[:depth-1], append(groups, group)
		}
	}
	for _, table := range tables {
		if lowest[table] == 0 {
			visit(table)
		}
	}
	return groups
}
