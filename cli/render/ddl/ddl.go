// Package ddl writes a schema as an SQL script: schemas and types, then tables, indexes and last the foreign
// keys, so that it runs from top to bottom whatever cycles the keys make.
package ddl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltext"
	"erkb/model/sqltype"
)

type script struct {
	*sqltext.Target
	text strings.Builder
	warn func(format string, args ...any)
	// cascades joins the tables between which a change cascades.
	cascades map[*model.Entity]*model.Entity
}

// Script returns the statements that create the tables. Whatever the dialect cannot express goes to warn, and
// into a comment in its place.
func Script(kb *model.KnowledgeBase, dialect model.Dialect, warn func(format string, args ...any)) string {
	s := &script{Target: sqltext.NewTarget(kb, dialect), warn: warn, cascades: map[*model.Entity]*model.Entity{}}
	fmt.Fprintf(&s.text, "-- %s for %s. Do not edit.\n\n", model.ExportMark, dialect)
	tables := slices.DeleteFunc(s.Tables(), func(table *model.Entity) bool {
		if len(table.Columns) == 0 {
			s.leftOut(table, "the table", "no source gives its columns")
		}
		return len(table.Columns) == 0
	})
	if views, routines := len(kb.Entities)-len(s.Tables()), len(kb.Routines); views+routines > 0 {
		s.note("the script creates tables only; views left out: %d, routines left out: %d", views, routines)
	}
	s.prerequisites(kb, tables)
	for _, table := range tables {
		s.table(table)
	}
	for _, table := range tables {
		s.versioning(table)
		if dialect == model.SQLite {
			continue
		}
		for _, key := range s.foreignKeys(table) {
			s.statement("ALTER TABLE %s ADD %s", s.Name(&table.Object), key)
		}
	}
	return s.text.String()
}

func (s *script) statement(format string, args ...any) {
	fmt.Fprintf(&s.text, format+";\n", args...)
	if s.Dialect == model.SQLServer {
		s.text.WriteString("GO\n")
	}
	s.text.WriteString("\n")
}

func (s *script) note(format string, args ...any) {
	s.warn(format, args...)
	s.text.WriteString(sqltext.Comment(fmt.Sprintf(format, args...)) + "\n")
}

func (s *script) leftOut(table *model.Entity, what, why string) {
	s.note("%s: %s is left out, since %s", table.QualifiedName(), what, why)
}

func (s *script) cannotExpress(table *model.Entity, what string) {
	s.leftOut(table, what, "erkb cannot write it for "+string(s.Dialect))
}

func (s *script) isNative(table *model.Entity) bool {
	return s.SourceDialect(&table.Object) == s.Dialect
}

func (s *script) prerequisites(kb *model.KnowledgeBase, tables []*model.Entity) {
	if s.Dialect.DefaultSchema() == "" {
		return
	}
	var schemas, extensions []string
	enums := map[*model.Enum]bool{}
	for _, table := range tables {
		schemas = append(schemas, s.Qualified(&table.Object).Schema)
		for _, column := range table.Columns {
			value := s.ValueType(table, column)
			if enum := s.Enum(table, column); enum != nil && value.Family == sqltype.Enum && s.Dialect == model.Postgres {
				enums[enum], schemas = true, append(schemas, s.Qualified(&enum.Object).Schema)
			}
			if extension := extensionOf(value.Name); extension != "" && value.Dialect == model.Postgres && s.isNative(table) {
				extensions = append(extensions, extension)
			}
		}
	}
	for _, sequence := range kb.Sequences {
		schemas = append(schemas, s.Qualified(&sequence.Object).Schema)
	}
	for _, schema := range slices.Compact(slices.Sorted(slices.Values(schemas))) {
		if schema != s.Dialect.DefaultSchema() {
			s.statement("CREATE SCHEMA %s", s.Quote(schema))
		}
	}
	for _, extension := range slices.Compact(slices.Sorted(slices.Values(extensions))) {
		s.statement("CREATE EXTENSION IF NOT EXISTS %s", extension)
	}
	for _, enum := range kb.Enums {
		if enums[enum] {
			s.statement("CREATE TYPE %s AS ENUM (%s)", s.Name(&enum.Object), s.Strings(enum.Values))
		}
	}
	for _, sequence := range kb.Sequences {
		s.statement("CREATE SEQUENCE %s", join(s.Name(&sequence.Object), numbered("START WITH", sequence.Start),
			numbered("INCREMENT BY", sequence.Increment), numbered("MINVALUE", sequence.Min), numbered("MAXVALUE", sequence.Max), when(sequence.Cycles, "CYCLE")))
	}
}

func extensionOf(typeName string) string {
	switch typeName {
	case "citext", "hstore", "ltree", "vector":
		return typeName
	case "geometry", "geography":
		return "postgis"
	}
	return ""
}

func (s *script) table(table *model.Entity) {
	name := s.Qualified(&table.Object)
	if name.Name != table.Name {
		s.note("%s is created as %s, since its own name is taken or too long", table.QualifiedName(), name.Name)
	}
	for _, trait := range table.Traits {
		if trait != model.TraitHistory {
			s.cannotExpress(table, "its "+string(trait)+" storage")
		}
	}
	var parts []string
	for _, column := range table.Columns {
		parts = append(parts, s.column(table, column))
	}
	parts = append(parts, s.constraints(table)...)
	if s.Dialect == model.SQLite {
		parts = append(parts, s.foreignKeys(table)...)
	}
	if s.isVersioned(table) {
		parts = append(parts, fmt.Sprintf("PERIOD FOR SYSTEM_TIME (%s, %s)", s.Quote(table.Temporal.PeriodStart), s.Quote(table.Temporal.PeriodEnd)))
	}
	comment := when(s.Dialect == model.MySQL && table.Description != "", " COMMENT = "+sqltext.String(s.Dialect, table.Description))
	s.statement("CREATE TABLE %s (\n    %s\n)%s", s.Name(&table.Object), strings.Join(parts, ",\n    "), comment)
	for _, index := range table.Indexes {
		s.index(table, index)
	}
	s.describe(table, "", table.Description)
	for _, column := range table.Columns {
		s.describe(table, column.Name, column.Description)
	}
}

func (s *script) isVersioned(table *model.Entity) bool {
	return s.Dialect == model.SQLServer && table.Temporal != nil && table.Column(table.Temporal.PeriodStart) != nil && table.Column(table.Temporal.PeriodEnd) != nil
}

func (s *script) versioning(table *model.Entity) {
	if !s.isVersioned(table) {
		if table.Temporal != nil {
			s.cannotExpress(table, "its system versioning")
		}
		return
	}
	history := s.Quote(cmp.Or(table.Temporal.HistorySchema, table.Schema, "dbo")) + "." + s.Quote(table.Temporal.HistoryTable)
	s.statement("ALTER TABLE %s SET (SYSTEM_VERSIONING = ON%s)", s.Name(&table.Object), when(table.Temporal.HistoryTable != "", " (HISTORY_TABLE = "+history+")"))
}

// describe comments on a table, or on its column if one is named. MySQL's comments are part of the definition.
func (s *script) describe(table *model.Entity, column, description string) {
	if description == "" {
		return
	}
	text := func(text string) string { return sqltext.String(s.Dialect, text) }
	switch name := s.Qualified(&table.Object); s.Dialect {
	case model.Postgres:
		s.statement("COMMENT ON %s %s%s IS %s", cmp.Or(when(column != "", "COLUMN"), "TABLE"), s.Name(&table.Object), when(column != "", "."+s.Quote(column)), text(description))
	case model.SQLServer:
		// A procedure's argument cannot be an expression.
		plain := func(value string) string { return text(strings.NewReplacer("\n", " ", "$(", "$ (").Replace(value)) }
		s.statement("EXEC sys.sp_addextendedproperty N'MS_Description', %s, N'SCHEMA', %s, N'TABLE', %s%s",
			plain(description), plain(name.Schema), plain(name.Name), when(column != "", ", N'COLUMN', "+plain(column)))
	case model.SQLite:
		s.text.WriteString(sqltext.Comment(name.Name+when(column != "", "."+column)+": "+description) + "\n")
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func isNumber(text string) bool {
	return text != "" && strings.Trim(strings.TrimPrefix(text, "-"), "0123456789") == ""
}

func numbered(keyword, number string) string { return when(isNumber(number), keyword+" "+number) }
