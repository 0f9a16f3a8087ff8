package rows

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/eval"
	"erkb/model/seed"
	"erkb/model/sqltext"
	"erkb/model/sqltype"
)

// rowsPerStatement is the most that SQL Server takes in one VALUES list.
const rowsPerStatement = 1000

type script struct {
	*bufio.Writer
	*sqltext.Target
}

// WriteSQL writes INSERT statements in one transaction, so a script that an error cut short loads nothing.
func WriteSQL(w io.Writer, target *sqltext.Target, groups []seed.Group) error {
	s := script{bufio.NewWriter(w), target}
	fmt.Fprintf(s, "-- %s: test rows for %s.\n", model.ExportMark, s.Dialect)
	switch s.Dialect {
	case model.SQLServer:
		s.WriteString("SET XACT_ABORT ON;\nSET QUOTED_IDENTIFIER ON;\nBEGIN TRANSACTION;\n\n")
	case model.MySQL:
		s.WriteString("SET SESSION sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO');\nBEGIN;\n\n")
	default:
		s.WriteString("BEGIN;\n\n")
	}
	for _, group := range groups {
		if err := s.group(group); err != nil {
			return err
		}
		for _, table := range group {
			s.advanceSequences(table)
		}
	}
	s.WriteString("COMMIT;\n")
	return s.Flush()
}

func (s script) group(tables seed.Group) error {
	if len(tables) > 1 && s.Dialect == model.Postgres {
		return s.oneStatement(tables)
	}
	if len(tables) > 1 {
		s.checkKeys(tables, false)
		defer s.checkKeys(tables, true)
	}
	for _, table := range tables {
		if err := s.table(table); err != nil {
			return err
		}
	}
	return nil
}

// checkKeys puts off the foreign keys of tables that require each other, or takes them up again.
func (s script) checkKeys(tables seed.Group, isOn bool) {
	clause := "NOCHECK"
	if isOn {
		clause = "WITH CHECK CHECK"
	}
	switch {
	case s.Dialect == model.SQLServer:
		for _, table := range tables {
			fmt.Fprintf(s, "ALTER TABLE %s %s CONSTRAINT ALL;\n", s.Name(&table.Object), clause)
		}
	case s.Dialect == model.MySQL:
		fmt.Fprintf(s, "SET FOREIGN_KEY_CHECKS = %d;\n", eval.OfBool(isOn).Int)
	case !isOn:
		s.WriteString("PRAGMA defer_foreign_keys = ON;\n")
	}
}

// oneStatement relies on PostgreSQL checking foreign keys only when a statement ends.
func (s script) oneStatement(tables seed.Group) error {
	s.WriteString("WITH start AS (SELECT 1)")
	for i, table := range tables {
		if table.Count == 0 {
			continue
		}
		fmt.Fprintf(s, ", part%d AS (\n", i+1)
		if err := s.insert(table, table.Count, "\n)"); err != nil {
			return err
		}
	}
	s.WriteString("\nSELECT 1 WHERE false;\n\n")
	return nil
}

func (s script) table(table *seed.Table) error {
	name := s.Name(&table.Object)
	if len(table.Columns) == 0 {
		empty := "DEFAULT VALUES"
		if s.Dialect == model.MySQL {
			empty = "() VALUES ()"
		}
		return table.Rows(func([]eval.Value) error { _, err := fmt.Fprintf(s, "INSERT INTO %s %s;\n", name, empty); return err })
	}
	if s.Dialect == model.SQLServer && s.hasIdentity(table) {
		fmt.Fprintf(s, "SET IDENTITY_INSERT %s ON;\n", name)
		defer fmt.Fprintf(s, "SET IDENTITY_INSERT %s OFF;\n\n", name)
	}
	return s.insert(table, rowsPerStatement, ";\n")
}

func (s script) hasIdentity(table *seed.Table) bool {
	return slices.ContainsFunc(table.Columns, func(column *seed.Column) bool { return s.IsIdentity(table.Entity, column.Column) })
}

func (s script) insert(table *seed.Table, batch int, closer string) error {
	opener := fmt.Sprintf("INSERT INTO %s (%s) ", s.Name(&table.Object), sqltext.QuoteAll(s.Dialect, columnNames(table)))
	if s.Dialect == model.Postgres && s.hasIdentity(table) {
		opener += "OVERRIDING SYSTEM VALUE "
	}
	written := 0
	return table.Rows(func(values []eval.Value) error {
		if written%batch == 0 {
			s.WriteString(opener + "VALUES")
		}
		s.WriteString("\n  (")
		for i, value := range values {
			if i > 0 {
				s.WriteString(", ")
			}
			s.WriteString(s.literal(table.Columns[i], value))
		}
		ending := "),"
		if written++; written%batch == 0 || written == table.Count {
			ending = ")" + closer
		}
		_, err := s.WriteString(ending)
		return err
	})
}

// advanceSequences moves PostgreSQL's counters past the rows, so that the application's next insert works.
func (s script) advanceSequences(table *seed.Table) {
	if s.Dialect != model.Postgres || table.Count == 0 {
		return
	}
	name := s.Name(&table.Object)
	for _, column := range table.Columns {
		counter := ""
		if sequence := s.Sequence(table.Entity, column.Column); sequence != nil {
			counter = sqltext.String(s.Dialect, s.Name(&sequence.Object))
		} else if s.IsIdentity(table.Entity, column.Column) {
			counter = fmt.Sprintf("pg_get_serial_sequence(%s)", s.Strings([]string{name, column.Name}))
		}
		if counter != "" && column.ValueType.Family == sqltype.Integer {
			fmt.Fprintf(s, "SELECT setval(%s, greatest(max(%s), nextval(%[1]s))) FROM %[3]s;\n\n", counter, s.Quote(column.Name), name)
		}
	}
}

func (s script) literal(column *seed.Column, value eval.Value) string {
	switch family := column.ValueType.Family; {
	case value.Kind == eval.Null:
		return "NULL"
	case value.Kind == eval.Bool && s.Dialect == model.Postgres && column.ValueType.Name == "bit" && column.ValueType.Dialect == model.Postgres:
		return "B'" + value.String() + "'"
	case value.Kind == eval.Bool && s.Dialect == model.Postgres:
		return Text(column.ValueType, value)
	case value.Kind <= eval.Float:
		return value.String()
	case value.Kind == eval.Time:
		return "'" + sqltext.TimeText(s.Dialect, family, value) + "'"
	case value.Kind == eval.Bytes:
		return sqltext.Bytes(s.Dialect, value.Text)
	case column.ValueType.Array > 0 && s.Dialect == model.Postgres:
		return sqltext.String(s.Dialect, postgresArray(value.Text))
	case s.Dialect == model.MySQL && column.ValueType.Dialect == model.MySQL && family == sqltype.Spatial:
		return "ST_GeomFromText(" + sqltext.String(s.Dialect, value.Text) + ")"
	case s.Dialect == model.MySQL && column.ValueType.Dialect == model.MySQL && family == sqltype.Bits:
		return "b'" + value.Text + "'"
	default:
		return sqltext.String(s.Dialect, value.String())
	}
}

func postgresArray(list string) string {
	var items []string
	_ = json.Unmarshal([]byte(list), &items)
	for i, item := range items {
		items[i] = `"` + strings.ReplaceAll(strings.ReplaceAll(item, `\`, `\\`), `"`, `\"`) + `"`
	}
	return "{" + strings.Join(items, ",") + "}"
}
