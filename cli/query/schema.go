package query

import (
	"database/sql/driver"
	"fmt"
	"slices"

	"erkb/cli/rows"
	"erkb/model"
	"erkb/model/eval"
	"erkb/model/seed"
	"erkb/model/sqltext"
	"erkb/model/sqltype"
)

// ownTables offers each of the schema's tables, with the columns and rows that load gives it.
func ownTables(kb *model.KnowledgeBase, load func(*sqltext.Target, *model.Entity) (Contents, error)) (tables []Table) {
	target := sqltext.NewTarget(kb, model.SQLite)
	for _, entity := range target.Tables() {
		tables = append(tables, Table{Schema: entity.Schema, Name: entity.Name, Load: func() (Contents, error) {
			if slices.ContainsFunc(target.Named(entity.Name), func(other *model.Entity) bool { return other.Database != entity.Database }) {
				return Contents{}, fmt.Errorf("several databases have a table %s; choose one with --database", entity.Name)
			}
			contents, err := load(target, entity)
			if err == nil && len(contents.Columns) == 0 {
				err = fmt.Errorf("%s has no column to fill", entity.QualifiedName())
			}
			contents.Derived = derivedColumns(target, entity, contents.Columns)
			return contents, err
		}})
	}
	return tables
}

// derivedColumns are those that get no values. A computed column that SQLite cannot compute is left out, so
// that a query on it fails and does not see NULL.
func derivedColumns(target *sqltext.Target, entity *model.Entity, filled []Column) (derived []Column) {
	for _, column := range entity.Columns {
		if slices.ContainsFunc(filled, func(other Column) bool { return other.Name == column.Name }) {
			continue
		}
		if column.Computed == "" {
			derived = append(derived, Column{column.Name, "AS (NULL)"})
		} else if sql, _, ok := target.Expression(entity, column, column.Computed, sqltext.AsStored); ok {
			derived = append(derived, Column{column.Name, "AS (" + sql + ")"})
		}
	}
	return derived
}

// ownColumn makes text compare as it does in the schema's own database.
func ownColumn(target *sqltext.Target, entity *model.Entity, column *model.Column) Column {
	definition := "TEXT"
	switch source := target.SourceDialect(&entity.Object); eval.KindOf(target.ValueType(entity, column)) {
	case eval.Bool, eval.Int:
		definition = "INTEGER"
	case eval.Float:
		definition = "REAL"
	default:
		if source == model.SQLServer || source == model.MySQL {
			definition += " COLLATE NOCASE"
		}
	}
	return Column{column.Name, definition}
}

// Generated returns the schema's tables with the rows that `erkb seed` would make.
func Generated(kb *model.KnowledgeBase, options seed.Options) []Table {
	return ownTables(kb, func(target *sqltext.Target, entity *model.Entity) (contents Contents, err error) {
		options.Tables = []*model.Entity{entity}
		groups, err := seed.Plan(target, options)
		if err != nil {
			return contents, err
		}
		tables := slices.Concat(groups...)
		at := slices.IndexFunc(tables, func(table *seed.Table) bool { return table.Entity == entity })
		for _, column := range tables[at].Columns {
			contents.Columns = append(contents.Columns, ownColumn(target, entity, column.Column))
		}
		contents.Fill = func(add func(...driver.Value) error) error {
			for _, parent := range tables[:at] {
				if err := parent.Rows(func([]eval.Value) error { return nil }); err != nil {
					return err
				}
			}
			row := make([]driver.Value, len(contents.Columns))
			return tables[at].Rows(func(values []eval.Value) error {
				for i, value := range values {
					row[i] = sqliteValue(tables[at].Columns[i].ValueType, value)
				}
				return add(row...)
			})
		}
		return contents, nil
	})
}

func sqliteValue(valueType sqltype.Type, value eval.Value) driver.Value {
	switch value.Kind {
	case eval.Null:
		return nil
	case eval.Bool, eval.Int:
		return value.Int
	case eval.Float:
		return value.Float
	default:
		return rows.Text(valueType, value)
	}
}
