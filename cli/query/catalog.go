package query

import (
	"database/sql/driver"
	"strings"

	"erkb/model"
)

type emit = func(values ...any)

// catalog is the knowledge base as tables.
type catalog struct {
	*model.KnowledgeBase
	usages func() []model.Usage
}

// catalogTables gives each table's columns, with a leading "#" on those that hold numbers.
var catalogTables = []struct {
	name, columns string
	rows          func(catalog, emit)
}{
	{"entities", "database schema name kind description confidence #column_count source file #line", catalog.entities},
	{"columns", "database schema entity name #position type portable_type #nullable #is_primary_key #is_identity #is_foreign_key " +
		"default_value computed description file #line", catalog.columns},
	{"relationships", "database name type from_schema from_entity from_columns to_schema to_entity to_columns on_delete on_update " +
		"confidence file #line", catalog.relationships},
	{"indexes", "database schema entity name columns #is_unique #is_clustered includes filter method file #line", catalog.indexes},
	{"constraints", "database schema entity name type columns expression file #line", catalog.constraints},
	{"enums", "database schema name value #position", catalog.enums},
	{"routines", "database schema name kind parameters returns file #line", catalog.routines},
	{"diagnostics", "rule severity message database schema entity column file #line", catalog.diagnostics},
	{"usages", "database schema entity column access used_by used_by_kind file #line", catalog.usageRows},
}

// CatalogGuide lists the catalog's tables with their columns, one to a line.
func CatalogGuide() string {
	var lines []string
	for _, table := range catalogTables {
		lines = append(lines, table.name+"("+strings.ReplaceAll(strings.ReplaceAll(table.columns, "#", ""), " ", ", ")+")")
	}
	return strings.Join(lines, "\n")
}

// Catalog returns tables that describe a knowledge base. Text in them compares without case, and is NULL where
// it would be empty.
func Catalog(kb *model.KnowledgeBase, usages func() []model.Usage) (tables []Table) {
	for _, table := range catalogTables {
		var contents Contents
		for column := range strings.FieldsSeq(table.columns) {
			definition := Column{column, "TEXT COLLATE NOCASE"}
			if name, isNumber := strings.CutPrefix(column, "#"); isNumber {
				definition = Column{name, "INTEGER"}
			}
			contents.Columns = append(contents.Columns, definition)
		}
		contents.Fill = func(add func(...driver.Value) error) (err error) {
			row := make([]driver.Value, len(contents.Columns))
			table.rows(catalog{kb, usages}, func(values ...any) {
				for i := 0; i < len(values) && err == nil; i++ {
					row[i], err = stored(values[i])
				}
				if err == nil {
					err = add(row...)
				}
			})
			return err
		}
		tables = append(tables, Table{Name: table.name, Load: func() (Contents, error) { return contents, nil }})
	}
	return tables
}

func stored(value any) (driver.Value, error) {
	if list, isList := value.([]string); isList {
		value = strings.Join(list, ", ")
	}
	converted, err := driver.DefaultParameterConverter.ConvertValue(value)
	if converted == "" {
		converted = nil
	}
	return converted, err
}

func (c catalog) entities(row emit) {
	for _, e := range c.Entities {
		row(e.Database, e.Schema, e.Name, e.Kind, e.Description, e.Confidence, len(e.Columns), e.Origin().Kind, e.Origin().File, e.Origin().Line)
	}
}

func (c catalog) columns(row emit) {
	for _, e := range c.Entities {
		for i, column := range e.Columns {
			row(e.Database, e.Schema, e.Name, column.Name, i+1, column.Type, column.PortableType, column.Nullable, column.IsPrimaryKey,
				column.IsIdentity, column.IsForeignKey, column.Default, column.Computed, column.Description, column.File, column.Line)
		}
	}
}

func (c catalog) relationships(row emit) {
	for _, r := range c.Relationships {
		row(r.Database, r.Name, r.Type, r.From.Schema, r.From.Entity, r.From.Columns, r.To.Schema, r.To.Entity, r.To.Columns,
			r.OnDelete, r.OnUpdate, r.Confidence, r.Origin().File, r.Origin().Line)
	}
}

func (c catalog) indexes(row emit) {
	for _, e := range c.Entities {
		for _, i := range e.Indexes {
			row(e.Database, e.Schema, e.Name, i.Name, i.Columns, i.IsUnique, i.IsClustered, i.Includes, i.Filter, i.Method, i.File, i.Line)
		}
	}
}

func (c catalog) constraints(row emit) {
	for _, e := range c.Entities {
		if key := e.PrimaryKey; key != nil {
			row(e.Database, e.Schema, e.Name, key.Name, "PRIMARY KEY", key.Columns, "", e.Origin().File, e.Origin().Line)
		}
		for _, k := range e.Constraints {
			row(e.Database, e.Schema, e.Name, k.Name, k.Type, k.Columns, k.Expression, k.File, k.Line)
		}
	}
}

func (c catalog) enums(row emit) {
	for _, enum := range c.Enums {
		for i, value := range enum.Values {
			row(enum.Database, enum.Schema, enum.Name, value, i+1)
		}
	}
}

func (c catalog) routines(row emit) {
	for _, r := range c.Routines {
		var parameters []string
		for _, parameter := range r.Parameters {
			parameters = append(parameters, strings.TrimSpace(parameter.Name+" "+parameter.Type))
		}
		row(r.Database, r.Schema, r.Name, r.Kind, parameters, r.Returns, r.Origin().File, r.Origin().Line)
	}
}

func (c catalog) diagnostics(row emit) {
	for _, d := range c.Diagnostics {
		row(d.Rule, d.Severity, d.Message, d.Database, d.Schema, d.Entity, d.Column, d.File, d.Line)
	}
}

func (c catalog) usageRows(row emit) {
	for _, u := range c.usages() {
		row(u.Database, u.Schema, u.Entity, u.Column, u.Access, u.By, u.ByKind, u.File, u.Line)
	}
}
