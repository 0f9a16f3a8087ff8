package dbml

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// resolver joins a file and its imports into one source.
type resolver struct {
	source *model.Source
	// all holds the names of every file, for what a file does not define itself.
	all      *scope
	scopes   map[*document]*scope
	entities map[*table]*model.Entity
	named    map[diagram.Name]*model.Entity
	inline   []inlineRef
	related  map[string]bool
	// injected counts the parts that partials have added to tables.
	injected int
}

// maxInjected keeps a small file from growing without bound, since each table may take in every partial.
const maxInjected = 500_000

type scope struct {
	tables   map[diagram.Name]*table
	partials map[diagram.Name]*table
	enums    map[diagram.Name]*model.Enum
	// renamed holds the aliases that imports gave.
	renamed map[*table]string
}

type inlineRef struct {
	*ref
	scope  *scope
	owner  *model.Entity
	column string
}

func newScope(documents ...*document) *scope {
	s := &scope{map[diagram.Name]*table{}, map[diagram.Name]*table{}, map[diagram.Name]*model.Enum{}, map[*table]string{}}
	for _, d := range documents {
		for _, t := range d.tables {
			keepFirst(s.tables, key(t.name), t)
		}
		for _, t := range d.tables {
			if t.alias != "" {
				keepFirst(s.tables, diagram.Name{Name: t.alias}, t)
			}
		}
		for _, t := range d.partials {
			keepFirst(s.partials, key(t.name), t)
		}
		for _, enum := range d.enums {
			keepFirst(s.enums, key(diagram.Name{Schema: enum.Schema, Name: enum.Name}), enum)
		}
	}
	return s
}

func keepFirst[T any](names map[diagram.Name]*T, name diagram.Name, value *T) {
	if value != nil && names[name] == nil {
		names[name] = value
	}
}

// resolve takes a file and then what it imports; imported returns the file that an import names, or nil.
func resolve(documents []*document, imported func(fileImport) *document) *model.Source {
	r := &resolver{
		source: &model.Source{Role: model.RoleDiagram}, scopes: map[*document]*scope{},
		entities: map[*table]*model.Entity{}, named: map[diagram.Name]*model.Entity{}, related: map[string]bool{},
	}
	for _, d := range documents {
		r.scopes[d] = newScope(d)
		r.source.Files = append(r.source.Files, d.path)
		r.source.Dialect = cmp.Or(r.source.Dialect, d.dialect)
		r.source.Diagnostics = append(r.source.Diagnostics, d.diagnostics...)
	}
	if r.all = r.scopes[documents[0]]; len(documents) > 1 {
		r.all = newScope(documents...)
	}
	for _, d := range documents {
		for _, statement := range d.imports {
			r.addAliases(r.scopes[d], statement, r.scopes[imported(statement)])
		}
	}
	for _, d := range documents {
		r.addEnums(d)
		for _, t := range d.tables {
			r.addTable(t, r.scopes[d], d != documents[0])
		}
	}
	r.addRefs(documents)
	return r.source
}

func (r *resolver) addAliases(into *scope, statement fileImport, from *scope) {
	from = cmp.Or(from, r.all)
	for alias, name := range statement.aliases {
		as, name := diagram.Name{Name: alias}, key(name)
		t := cmp.Or(from.tables[name], r.all.tables[name])
		if known := r.all.renamed[t]; known == "" || alias < known {
			r.all.renamed[t] = alias
		}
		for _, s := range []*scope{into, r.all} {
			keepFirst(s.tables, as, t)
			keepFirst(s.partials, as, cmp.Or(from.partials[name], r.all.partials[name]))
			keepFirst(s.enums, as, cmp.Or(from.enums[name], r.all.enums[name]))
		}
	}
}

func (r *resolver) warn(rule string, at model.Location, format string, args ...any) {
	r.source.Diagnostics = diagram.Report(r.source.Diagnostics, model.Warn(rule, at, format, args...))
}

func (r *resolver) addEnums(d *document) {
	for _, enum := range d.enums {
		if r.all.enums[key(diagram.Name{Schema: enum.Schema, Name: enum.Name})] != enum {
			r.warn(model.DuplicateDefinition, enum.Origin().Location, "enum %s is defined twice; the first is used", enum.QualifiedName())
			continue
		}
		own := *enum
		own.Sources = slices.Clone(enum.Sources)
		r.source.Enums = append(r.source.Enums, &own)
	}
}

// addTable takes over the table's columns, unless other sources may import it too.
func (r *resolver) addTable(t *table, s *scope, isShared bool) {
	name := t.name
	if alias := r.all.renamed[t]; alias != "" && r.named[key(name)] != nil {
		name = diagram.Name{Name: alias}
	}
	if first := r.named[key(name)]; first != nil {
		r.entities[t] = first
		duplicate := model.Warn(model.DuplicateDefinition, t.Location, "table %s is defined twice; the first is used", first.QualifiedName())
		duplicate.Schema, duplicate.Entity, duplicate.Related = first.Schema, first.Name, new(first.Origin().Location)
		r.source.Diagnostics = diagram.Report(r.source.Diagnostics, duplicate)
		return
	}
	entity := &model.Entity{Object: model.Object{
		Name: name.Name, Schema: name.Schema, Sources: []model.Origin{{Kind: Kind, Location: t.Location}},
	}}
	r.entities[t], r.named[key(name)] = entity, entity
	r.source.Entities = append(r.source.Entities, entity)
	whole := *r.inject(t, s)
	if isShared {
		whole.columns = slices.Clone(whole.columns)
	}
	r.fill(entity, &whole, s)
}

// inject returns the table with its partials in place. Its own parts win, and then those of the last partial.
func (r *resolver) inject(t *table, s *scope) *table {
	if !slices.ContainsFunc(t.columns, func(c column) bool { return c.partial != "" }) {
		return t
	}
	whole := &table{note: t.note, damaged: t.damaged, indexes: slices.Clone(t.indexes), checks: slices.Clone(t.checks)}
	taken, injected := map[string]bool{}, map[*table]bool{}
	for _, c := range t.columns {
		taken[c.Name] = true
	}
	for _, c := range slices.Backward(t.columns) {
		if c.partial == "" {
			whole.columns = append(whole.columns, c)
			continue
		}
		name := diagram.Name{Name: c.partial}
		if partial := cmp.Or(s.partials[name], r.all.partials[name]); partial == nil {
			whole.damaged = true
			r.warn(model.ReadUnresolved, c.Location, "there is no TablePartial called %s", c.partial)
		} else if r.injected > maxInjected {
			whole.damaged = true
			r.warn(model.ReadLimit, c.Location, "partials add more than %d columns, indexes and checks; %s is left out", maxInjected, c.partial)
		} else if !injected[partial] {
			injected[partial] = true
			r.injected += len(partial.columns) + len(partial.indexes) + len(partial.checks)
			whole.absorb(partial, taken)
		}
	}
	slices.Reverse(whole.columns)
	return whole
}

// absorb adds what a partial has and the table lacks. Columns are added last first.
func (t *table) absorb(partial *table, taken map[string]bool) {
	t.note, t.damaged = cmp.Or(t.note, partial.note), t.damaged || partial.damaged
	t.checks = append(t.checks, partial.checks...)
	for _, c := range slices.Backward(partial.columns) {
		if !taken[c.Name] {
			taken[c.Name] = true
			t.columns = append(t.columns, c)
		}
	}
	known := t.indexes
	for _, i := range partial.indexes {
		if !slices.ContainsFunc(known, func(other index) bool { return other.Name == i.Name && slices.Equal(other.Columns, i.Columns) }) {
			t.indexes = append(t.indexes, i)
		}
	}
}

func (r *resolver) fill(entity *model.Entity, t *table, s *scope) {
	entity.Description, entity.Incomplete = t.note, t.damaged
	inKey := map[string]bool{}
	for _, i := range t.indexes {
		if i.Columns = slices.Clone(i.Columns); i.isPrimaryKey {
			entity.PrimaryKey = &model.PrimaryKey{Name: i.Name, Columns: append(entity.KeyColumns(), i.Columns...)}
			for _, name := range i.Columns {
				inKey[name] = true
			}
		} else {
			entity.Indexes = append(entity.Indexes, &i.Index)
		}
	}
	seen := make(map[string]bool, len(t.columns))
	entity.Columns = make([]*model.Column, 0, len(t.columns))
	for i := range t.columns {
		c := &t.columns[i]
		if seen[c.Name] {
			r.warn(model.DuplicateDefinition, c.Location, "column %s.%s is defined twice; the first is used", entity.Name, c.Name)
			continue
		}
		seen[c.Name] = true
		if c.IsPrimaryKey || inKey[c.Name] {
			c.Nullable = new(false)
		}
		r.addColumn(entity, c, s)
	}
	for _, check := range t.checks {
		entity.Constraints = append(entity.Constraints, &check)
	}
}

func (r *resolver) addColumn(entity *model.Entity, c *column, s *scope) {
	entity.Columns = append(entity.Columns, &c.Column)
	if c.Nullable == nil {
		c.Nullable, c.NullableImplied = new(true), true
	}
	if len(r.all.enums) > 0 {
		dotted, whole := key(nameOf(strings.Split(c.Type, "."))), diagram.Name{Name: c.Type}
		if enum := cmp.Or(s.enums[dotted], r.all.enums[dotted], r.all.enums[whole]); enum != nil {
			c.Enum, c.PortableType = enum.Name, model.TypeEnum
		}
	}
	if c.isUnique {
		entity.Constraints = append(entity.Constraints, &model.Constraint{Type: model.Unique, Columns: []string{c.Name}, Location: c.Location})
	}
	for _, check := range c.checks {
		entity.Constraints = append(entity.Constraints, &model.Constraint{Type: model.Check, Expression: check, Location: c.Location})
	}
	for _, inline := range c.refs {
		r.inline = append(r.inline, inlineRef{inline, s, entity, c.Name})
	}
}

// addRefs takes standalone refs first: where one repeats an inline ref, it has the name and the actions.
func (r *resolver) addRefs(documents []*document) {
	for _, d := range documents {
		for _, standalone := range d.refs {
			from, to := r.end(standalone.left, r.scopes[d]), r.end(standalone.right, r.scopes[d])
			if standalone.cardinality == model.OneToOne {
				from, to = to, from
			}
			r.relate(standalone, from, to)
		}
	}
	for _, inline := range r.inline {
		from := model.End{Schema: inline.owner.Schema, Entity: inline.owner.Name, Columns: []string{inline.column}}
		to := r.end(inline.right, inline.scope)
		if to.Entity == "" {
			to.Schema, to.Entity = from.Schema, from.Entity
		}
		r.relate(inline.ref, from, to)
	}
}

func (r *resolver) end(e endpoint, s *scope) model.End {
	end := model.End{Schema: e.table.Schema, Entity: e.table.Name, Columns: slices.Clone(e.columns)}
	if entity := r.entities[cmp.Or(s.tables[key(e.table)], r.all.tables[key(e.table)])]; entity != nil {
		end.Schema, end.Entity = entity.Schema, entity.Name
	}
	return end
}

func (r *resolver) relate(written *ref, from, to model.End) {
	cardinality := written.cardinality
	if cardinality == model.OneToMany {
		from, to, cardinality = to, from, model.ManyToOne
	}
	if len(from.Columns) != len(to.Columns) {
		r.warn(model.ReadSyntax, written.Location, "the ends of the reference have different numbers of columns")
		return
	}
	identity := strings.Join(slices.Concat([]string{from.Schema, from.Entity, to.Schema, to.Entity}, from.Columns, to.Columns), "\x00")
	if r.related[identity] {
		return
	}
	r.related[identity] = true
	r.source.Relationships = append(r.source.Relationships, &model.Relationship{
		Name: written.name, Description: written.note, Type: cardinality, From: from, To: to,
		OnDelete: written.onDelete, OnUpdate: written.onUpdate, Sources: []model.Origin{{Kind: Kind, Location: written.Location}},
	})
}
