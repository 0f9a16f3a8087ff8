package diagram

import (
	"cmp"
	"slices"

	"erkb/model"
)

// maxDiagnostics keeps a file that is broken throughout from burying every other finding.
const maxDiagnostics = 200

// Builder collects one source. What is drawn twice counts once.
type Builder struct {
	source   model.Source
	entities map[Name]*model.Entity
	// columns holds those of each entity past its first few, which are quicker to search than to index.
	columns map[columnKey]*model.Column
	unique  map[columnKey]bool
	enums   map[Name]*model.Enum
	links   []Link
}

type columnKey struct {
	entity *model.Entity
	name   string
}

// NewBuilder starts a source of the given kind.
func NewBuilder(kind model.SourceKind) *Builder {
	return &Builder{
		source:   model.Source{Kind: kind, Role: model.RoleDiagram},
		entities: map[Name]*model.Entity{},
		columns:  map[columnKey]*model.Column{},
		unique:   map[columnKey]bool{},
		enums:    map[Name]*model.Enum{},
	}
}

// Warn reports something that could not be read.
func (b *Builder) Warn(rule string, at model.Location, format string, args ...any) {
	b.source.Diagnostics = Report(b.source.Diagnostics, model.Warn(rule, at, format, args...))
}

// Report appends a diagnostic to those of one file, up to a limit.
func Report(diagnostics []model.Diagnostic, next model.Diagnostic) []model.Diagnostic {
	switch {
	case len(diagnostics) < maxDiagnostics:
		return append(diagnostics, next)
	case len(diagnostics) == maxDiagnostics:
		return append(diagnostics, model.Warn(model.ReadLimit, next.Location, "faults past the first %d are not listed", maxDiagnostics))
	}
	return diagnostics
}

func (b *Builder) object(name Name, at model.Location) model.Object {
	return model.Object{Name: name.Name, Schema: name.Schema, Sources: []model.Origin{{Kind: b.source.Kind, Location: at}}}
}

// Entity finds or adds an entity. Its place is the one that first gives it columns, or else its first mention.
func (b *Builder) Entity(name Name, at model.Location) *model.Entity {
	entity := b.entities[name]
	if entity == nil {
		entity = &model.Entity{Object: b.object(name, at)}
		b.entities[name] = entity
		b.source.Entities = append(b.source.Entities, entity)
	}
	return entity
}

// Define gives an entity the fields of one box.
func (b *Builder) Define(entity *model.Entity, at model.Location, fields []Field) {
	if len(entity.Columns) == 0 && len(fields) > 0 {
		entity.Sources[0].Location = at
	}
	columns := make([]model.Column, len(fields))
	entity.Columns = slices.Grow(entity.Columns, len(fields))
	for i := range fields {
		field := &fields[i]
		if column := b.column(entity, field.Name); column != nil {
			fillIn(column, &field.Column)
		} else {
			columns[i] = field.Column
			if len(entity.Columns) >= fewColumns {
				b.columns[columnKey{entity, field.Name}] = &columns[i]
			}
			entity.Columns = append(entity.Columns, &columns[i])
		}
		if key := (columnKey{entity, field.Name}); field.IsUnique && !b.unique[key] {
			b.unique[key] = true
			entity.Constraints = append(entity.Constraints, &model.Constraint{Type: model.Unique, Columns: []string{field.Name}, Location: field.Location})
		}
	}
}

const fewColumns = 32

func (b *Builder) column(entity *model.Entity, name string) *model.Column {
	for _, column := range entity.Columns[:min(len(entity.Columns), fewColumns)] {
		if column.Name == name {
			return column
		}
	}
	return b.columns[columnKey{entity, name}]
}

// fillIn adds what a second drawing of a column says and the first did not.
func fillIn(column, again *model.Column) {
	column.Type = cmp.Or(column.Type, again.Type)
	column.Nullable = cmp.Or(column.Nullable, again.Nullable)
	column.Default = cmp.Or(column.Default, again.Default)
	column.Description = cmp.Or(column.Description, again.Description)
	column.IsPrimaryKey = column.IsPrimaryKey || again.IsPrimaryKey
	column.IsForeignKey = column.IsForeignKey || again.IsForeignKey
	column.IsIdentity = column.IsIdentity || again.IsIdentity
}

// Enum adds an enum, unless there is one of that name.
func (b *Builder) Enum(name Name, at model.Location, values []string) {
	if b.enums[name] == nil && len(values) > 0 {
		b.enums[name] = &model.Enum{Object: b.object(name, at), Values: values}
		b.source.Enums = append(b.source.Enums, b.enums[name])
	}
}

func (b *Builder) markEnums(entity *model.Entity) {
	for _, column := range entity.Columns {
		if enum := cmp.Or(b.enums[SplitName(column.Type)], b.enums[Name{entity.Schema, column.Type}]); enum != nil {
			column.Enum, column.PortableType = enum.Name, model.TypeEnum
		}
	}
}

// Link adds a line. Its meaning is settled at the end, when the columns of both sides are known.
func (b *Builder) Link(link Link) { b.links = append(b.links, link) }

// Sources returns the finished source, or none if there was nothing to read or to report.
func (b *Builder) Sources() []*model.Source {
	b.source.Relationships = relationships(b.links, b.source.Kind)
	for _, entity := range b.source.Entities {
		entity.Incomplete = entity.Incomplete || len(entity.Columns) == 0
		if len(b.enums) > 0 {
			b.markEnums(entity)
		}
	}
	if b.source.IsEmpty() && len(b.source.Diagnostics) == 0 {
		return nil
	}
	return []*model.Source{&b.source}
}
