package catalog

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

// CreateSchema makes a schema. Objects can be created in one without it.
type CreateSchema struct{ Name string }

func (op CreateSchema) apply(c *Catalog, _ model.Location) error {
	c.schemas[c.fold(op.Name)] = true
	return nil
}

// HasSchema reports whether a schema has been created or used.
func (c *Catalog) HasSchema(name string) bool {
	return c.schemas[c.fold(name)] || c.same(name, c.Dialect.DefaultSchema())
}

// DropSchema drops a schema with all that is in it.
type DropSchema struct{ Name string }

func (op DropSchema) apply(c *Catalog, at model.Location) error {
	c.eachIn(op.Name, func(kind ObjectKind, name Name) { _ = Drop{kind, name}.apply(c, at) })
	delete(c.schemas, c.fold(op.Name))
	return nil
}

// RenameSchema moves all that is in a schema to another.
type RenameSchema struct{ Name, To string }

func (op RenameSchema) apply(c *Catalog, at model.Location) error {
	c.eachIn(op.Name, func(kind ObjectKind, name Name) { _ = Rename{kind, name, Name{Schema: op.To}}.apply(c, at) })
	delete(c.schemas, c.fold(op.Name))
	return CreateSchema{op.To}.apply(c, at)
}

func (c *Catalog) eachIn(schema string, visit func(ObjectKind, Name)) {
	for _, kind := range []ObjectKind{TableObject, TypeObject, RoutineObject, SequenceObject, SynonymObject} {
		for _, name := range c.Names(kind) {
			if c.same(name.Schema, schema) {
				visit(kind, name)
			}
		}
	}
}

// Names lists the objects of a kind, in the order of their creation.
func (c *Catalog) Names(kind ObjectKind) []Name {
	switch kind {
	case TableObject:
		return namesIn(&c.tables, func(t *table) *model.Object { return &t.Object })
	case TypeObject:
		return append(namesIn(&c.enums, func(e *model.Enum) *model.Object { return &e.Object }),
			namesIn(&c.types, func(t *model.UserType) *model.Object { return &t.Object })...)
	case RoutineObject:
		return namesIn(&c.routines, func(r *model.Routine) *model.Object { return &r.Object })
	case SequenceObject:
		return namesIn(&c.sequences, func(s *model.Sequence) *model.Object { return &s.Object })
	case SynonymObject:
		return namesIn(&c.synonyms, func(s *model.Synonym) *model.Object { return &s.Object })
	}
	return slices.Concat(c.Names(TableObject), c.Names(RoutineObject), c.Names(SequenceObject), c.Names(SynonymObject))
}

func namesIn[T comparable](n *namespace[T], object func(T) *model.Object) []Name {
	var names []Name
	for _, item := range n.all() {
		names = append(names, nameOf(object(item)))
	}
	return names
}

// Schema ends the replay and returns what it led to, in the order of creation.
func (c *Catalog) Schema() model.Schema {
	schema := model.Schema{
		Enums: c.enums.all(), Routines: c.routines.all(), Sequences: c.sequences.all(),
		Synonyms: c.synonyms.all(), UserTypes: c.types.all(),
	}
	for _, t := range c.tables.all() {
		if t.isPartition {
			continue
		}
		schema.Entities = append(schema.Entities, t.Entity)
		if t.Kind == model.KindTable {
			c.settleTable(t)
		}
		for _, key := range t.foreignKeys {
			schema.Relationships = append(schema.Relationships, c.relationship(key))
		}
	}
	for _, userType := range schema.UserTypes {
		for _, column := range userType.Columns {
			c.settleColumn(column)
		}
	}
	return schema
}

func (c *Catalog) settleTable(t *table) {
	for _, column := range t.Columns {
		c.settleColumn(column)
	}
	if t.Temporal != nil && t.Temporal.HistoryTable != "" {
		history := c.tables.find(c, Name{t.Temporal.HistorySchema, t.Temporal.HistoryTable})
		if history != nil && !slices.Contains(history.Traits, model.TraitHistory) {
			history.Traits = append(history.Traits, model.TraitHistory)
		}
	}
}

// settleColumn resolves a column's type, which may be defined after it, and its default nullability.
func (c *Catalog) settleColumn(column *model.Column) {
	nullable := !column.IsIdentity
	if len(c.enums.byName)+len(c.types.byName) > 0 {
		name := typeName(column.Type)
		if enum := c.enums.find(c, name); enum != nil {
			column.Enum = enum.Name
		} else if alias := c.types.find(c, name); alias != nil && alias.BaseType != "" {
			column.BaseType = alias.BaseType
			nullable = nullable && (alias.Nullable == nil || *alias.Nullable)
		}
	}
	if column.Nullable != nil || column.Type == "" && c.Dialect != model.SQLite {
		return
	}
	if c.Dialect == model.SQLServer {
		isPeriodOrStart := strings.HasPrefix(column.Generated, "ROW ") || strings.HasSuffix(column.Generated, " START")
		nullable = nullable && !isPeriodOrStart && !model.ContainsName([]string{"sysname", "rowversion", "timestamp"}, column.Type)
	}
	column.Nullable = &nullable
}

// typeName is the name in a type, without its arguments or array marks.
func typeName(written string) Name {
	if end := strings.IndexAny(written, "(["); end >= 0 {
		written = written[:end]
	}
	if schema, name, found := strings.Cut(written, "."); found {
		return Name{schema, name}
	}
	return Name{Name: written}
}

func (c *Catalog) relationship(key *foreignKey) *model.Relationship {
	to := model.End{Schema: key.References.Schema, Entity: key.References.Name, Columns: key.ReferencedColumns}
	if target := c.tables.find(c, key.References); target != nil {
		for target.isPartition && target.parent != nil {
			target = target.parent
		}
		if len(to.Columns) == 0 {
			to.Columns = target.KeyColumns()
		}
		to = model.End{Schema: target.Schema, Entity: target.Name, Columns: c.spell(target, to.Columns)}
	}
	return &model.Relationship{
		Name: key.Name, Type: key.owner.ForeignKeyCardinality(key.Columns), Description: key.Description,
		From: model.End{Schema: key.owner.Schema, Entity: key.owner.Name, Columns: key.Columns}, To: to,
		OnDelete: cmp.Or(key.OnDelete, model.NoAction), OnUpdate: cmp.Or(key.OnUpdate, model.NoAction),
		Sources: []model.Origin{{Kind: c.kind, Location: key.Location}},
	}
}
