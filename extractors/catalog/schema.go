package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"erkb/model"
)

// CreateSchema makes a schema. Objects can be created in one without it.
type CreateSchema struct{ Name string }

func (op CreateSchema) apply(c *Catalog, _ model.Location) error {
	c.noteSchema(op.Name)
	return nil
}

// noteSchema returns a schema's name as it was first written.
func (c *Catalog) noteSchema(name string) string {
	key := c.fold(name)
	if first, known := c.schemas[key]; known {
		return first
	}
	c.schemas[key] = name
	return name
}

// Schemas lists the schemas that have been created or used, in order of name.
func (c *Catalog) Schemas() []string { return slices.Sorted(maps.Values(c.schemas)) }

// HasSchema reports whether a schema has been created or used.
func (c *Catalog) HasSchema(name string) bool {
	_, known := c.schemas[c.fold(name)]
	return known
}

// DropSchema drops a schema with all that is in it.
type DropSchema struct{ Name string }

func (op DropSchema) apply(c *Catalog, at model.Location) error {
	c.eachIn(op.Name, func(kind ObjectKind, name Name) { _ = Drop{Kind: kind, Name: name}.apply(c, at) })
	delete(c.schemas, c.fold(op.Name))
	return nil
}

// RenameSchema moves all that is in a schema to another.
type RenameSchema struct{ Name, To string }

func (op RenameSchema) apply(c *Catalog, at model.Location) error {
	c.eachIn(op.Name, func(kind ObjectKind, name Name) {
		_ = Rename{Kind: kind, Name: name, To: Name{Schema: op.To}}.apply(c, at)
	})
	delete(c.schemas, c.fold(op.Name))
	return CreateSchema{op.To}.apply(c, at)
}

func (c *Catalog) eachIn(schema string, visit func(ObjectKind, Name)) {
	schema = cmp.Or(c.schemas[c.fold(schema)], schema)
	names := c.contents[schema]
	delete(c.contents, schema)
	for _, kind := range []ObjectKind{TableObject, TypeObject, RoutineObject, SequenceObject, SynonymObject} {
		for _, name := range names {
			if c.Object(kind, Name{schema, name}) != nil {
				visit(kind, Name{schema, name})
			}
		}
	}
}

// Names lists the objects of a kind, in the order of their creation.
func (c *Catalog) Names(kind ObjectKind) []Name {
	switch kind {
	case TableObject:
		return namesIn(c.tables.all(), func(t *table) *model.Object { return &t.Object })
	case TypeObject:
		return append(namesIn(c.enums.all(), func(e *model.Enum) *model.Object { return &e.Object }),
			namesIn(c.types.all(), func(t *model.UserType) *model.Object { return &t.Object })...)
	case RoutineObject:
		return namesIn(c.allRoutines(), func(r *model.Routine) *model.Object { return &r.Object })
	case SequenceObject:
		return namesIn(c.sequences.all(), func(s *model.Sequence) *model.Object { return &s.Object })
	case SynonymObject:
		return namesIn(c.synonyms.all(), func(s *model.Synonym) *model.Object { return &s.Object })
	}
	return slices.Concat(c.Names(TableObject), c.Names(RoutineObject), c.Names(SequenceObject), c.Names(SynonymObject))
}

func namesIn[T any](items []T, object func(T) *model.Object) []Name {
	var names []Name
	for _, item := range items {
		names = append(names, nameOf(object(item)))
	}
	return names
}

// Schema ends the replay and returns what it led to, in the order of creation.
func (c *Catalog) Schema() model.Schema {
	c.typesByName = nil
	schema := model.Schema{
		Enums: c.enums.all(), Routines: c.allRoutines(), Sequences: c.sequences.all(),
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
	t.PartitionBounds = t.partitionBounds()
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
		name := c.userTypeName(column.Type)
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

// userTypeName finds the user's type that a column's type stands for. A column keeps neither the quotes nor,
// in SQL Server, the schema, and the search path that held for it is gone.
func (c *Catalog) userTypeName(written string) Name {
	name := typeName(written)
	if c.typesByName == nil {
		c.typesByName = map[string][]Name{}
		for _, defined := range c.Names(TypeObject) {
			key := strings.ToLower(defined.Name)
			c.typesByName[key] = append(c.typesByName[key], defined)
		}
	}
	namesakes := c.typesByName[strings.ToLower(name.Name)]
	if len(namesakes) == 1 && (name.Schema == "" || strings.EqualFold(name.Schema, namesakes[0].Schema)) {
		return namesakes[0]
	}
	return name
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
