// Package orm holds what the readers of ORMs share: building a source, store types, manifests, and finding the
// files that may use an ORM. Package eval works out the values in their code.
package orm

import (
	"cmp"
	"slices"

	"erkb/model"
)

// Builder collects one source.
type Builder struct {
	*model.Source
	*Log
	enums  map[[2]string]*model.Enum
	tables map[[2]string]*model.Entity
}

// NewBuilder starts a source.
func NewBuilder(kind model.SourceKind, role model.Role, dialect model.Dialect) *Builder {
	return &Builder{
		Source: &model.Source{Kind: kind, Role: role, Dialect: dialect},
		Log:    &Log{}, enums: map[[2]string]*model.Enum{}, tables: map[[2]string]*model.Entity{},
	}
}

func (b *Builder) origin(at model.Location) []model.Origin {
	b.Use(at.File)
	return []model.Origin{{Kind: b.Kind, Location: at}}
}

// Table finds a table that has been added, or returns nil.
func (b *Builder) Table(schema, name string) *model.Entity {
	return b.tables[[2]string{b.Qualify(schema), name}]
}

// Qualify gives the engine's default schema in place of none.
func (b *Builder) Qualify(schema string) string { return cmp.Or(schema, b.Dialect.DefaultSchema()) }

// AddTable adds a table. A second one of the same name is reported, and returned without being added.
func (b *Builder) AddTable(schema, name string, at model.Location) *model.Entity {
	schema = b.Qualify(schema)
	table := &model.Entity{Object: model.Object{Name: name, Schema: schema, Sources: b.origin(at)}, Kind: model.KindTable}
	if first := b.Table(schema, name); first != nil {
		fault := model.Warn(model.DuplicateDefinition, at, "table %s is defined again; the first definition is used", table.QualifiedName())
		fault.Schema, fault.Entity, fault.Related = schema, name, &first.Sources[0].Location
		b.Add(fault)
		return table
	}
	b.tables[[2]string{schema, name}] = table
	b.Entities = append(b.Entities, table)
	return table
}

// Has reports whether the table is part of the source, which a repeated definition is not.
func (b *Builder) Has(table *model.Entity) bool { return b.Table(table.Schema, table.Name) == table }

// AddEnum adds an enum and returns it, or returns nil if there is one of that name.
func (b *Builder) AddEnum(schema, name string, values []string, at model.Location) *model.Enum {
	if schema = b.Qualify(schema); b.enums[[2]string{schema, name}] != nil {
		return nil
	}
	enum := &model.Enum{Object: model.Object{Name: name, Schema: schema, Sources: b.origin(at)}, Values: append([]string{}, values...)}
	b.Enums, b.enums[[2]string{schema, name}] = append(b.Enums, enum), enum
	return enum
}

// End names columns of a table as one side of a relationship.
func End(table *model.Entity, columns ...string) model.End {
	return model.End{Schema: table.Schema, Entity: table.Name, Columns: slices.Clone(columns)}
}

// AddForeignKey adds a relationship with no actions. Finish works out its cardinality.
func (b *Builder) AddForeignKey(child *model.Entity, columns []string, parent model.End, at model.Location) *model.Relationship {
	parent.Schema = b.Qualify(parent.Schema)
	key := &model.Relationship{
		From: End(child, columns...), To: parent, OnDelete: model.NoAction, OnUpdate: model.NoAction, Sources: b.origin(at),
	}
	if b.Has(child) {
		b.Relationships = append(b.Relationships, key)
	}
	return key
}

// Finish returns the source.
func (b *Builder) Finish() *model.Source {
	for _, table := range b.Entities {
		for _, column := range table.Columns {
			b.Use(column.File)
			if column.Property == column.Name {
				column.Property = ""
			}
		}
	}
	b.Complete()
	for _, key := range b.Relationships {
		if key.Type == "" {
			key.Type = b.Table(key.From.Schema, key.From.Entity).ForeignKeyCardinality(key.From.Columns)
		}
	}
	b.close(b.Source)
	return b.Source
}

// AddUnique adds a unique constraint to a table.
func AddUnique(table *model.Entity, name string, columns []string, at model.Location) {
	table.Constraints = append(table.Constraints, &model.Constraint{Name: name, Type: model.Unique, Columns: columns, Location: at})
}

// AddCheck adds a check constraint to a table.
func AddCheck(table *model.Entity, name, expression string, at model.Location) {
	table.Constraints = append(table.Constraints, &model.Constraint{Name: name, Type: model.Check, Expression: expression, Location: at})
}

// AddIndex adds a plain index to a table and returns it.
func AddIndex(table *model.Entity, name string, columns []string, at model.Location) *model.Index {
	index := &model.Index{Name: name, Columns: columns, Location: at}
	table.Indexes = append(table.Indexes, index)
	return index
}

// ColumnNames lists the names of columns.
func ColumnNames(columns []*model.Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// KeyColumns lists the columns that are marked as the primary key.
func KeyColumns(table *model.Entity) []*model.Column {
	return slices.DeleteFunc(slices.Clone(table.Columns), func(column *model.Column) bool { return !column.IsPrimaryKey })
}
