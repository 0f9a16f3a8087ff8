package sqlddl

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/sqleval"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// selectInto makes the table of SELECT … INTO, where that copies a table of the schema. A report that
// stores its result defines no schema.
func (r *run) selectInto(s *step) {
	query := sqleval.SplitSelect(s.text, r.program.Dialect)
	if len(query.From) == 0 || r.current.Entity(sourceOf(query, r.program.Dialect)) == nil {
		return
	}
	table, databaseName := splitName(sqlscript.NameParts(query.Into, r.program.Dialect), r.program.Dialect)
	if database := r.database(databaseName); database.Entity(table) == nil {
		create := withSelected(r.current.Catalog, catalog.CreateTable{Table: table}, s.text, r.program.Dialect)
		r.apply(database, change{r.at(s), create}, true)
	}
}

func sourceOf(query sqleval.Select, dialect model.Dialect) catalog.Name {
	name, _ := splitName(query.From[0].Name, dialect)
	return name
}

// withSelected gives a new table the columns that a query selects, as far as they can be told without types of
// expressions. Names that the statement lists stand for the query's.
func withSelected(c *catalog.Catalog, create catalog.CreateTable, text string, dialect model.Dialect) catalog.CreateTable {
	query := sqleval.SplitSelect(text, dialect)
	var from *model.Entity
	if len(query.From) == 1 {
		from = c.Entity(sourceOf(query, dialect))
	}
	var selected []*model.Column
	create.Incomplete = len(query.Items) == 0
	for _, item := range query.Items {
		value, alias := sqleval.SplitAlias(item, dialect)
		parts := sqlscript.NameParts(value, dialect)
		last := parts[len(parts)-1]
		switch {
		case last == "*" && from != nil && !from.Incomplete:
			for _, column := range from.Columns {
				selected = append(selected, copyOf(column, column.Name, dialect))
			}
		case from != nil && from.Column(last) != nil:
			selected = append(selected, copyOf(from.Column(last), cmp.Or(alias, last), dialect))
		case alias != "" || !strings.ContainsAny(last, "*( '"):
			selected = append(selected, &model.Column{Name: cmp.Or(alias, last)})
		default:
			create.Incomplete = true
		}
	}
	listed := create.Columns
	create.Columns = slices.Clone(listed)
	for i, column := range selected {
		if i < len(listed) && dialect != model.MySQL {
			column.Name = listed[i].Name
			create.Columns[i] = column
		} else if !slices.ContainsFunc(listed, func(other *model.Column) bool { return strings.EqualFold(other.Name, column.Name) }) {
			create.Columns = append(create.Columns, column)
		}
	}
	return create
}

// copyOf keeps what the dialect copies: SQL Server and MySQL keep NOT NULL, SQL Server the identity, and MySQL
// the default and the comment.
func copyOf(column *model.Column, name string, dialect model.Dialect) *model.Column {
	copied := &model.Column{Name: name, Type: cmp.Or(serialStorage(column.Type), column.Type)}
	if dialect == model.SQLServer || dialect == model.MySQL {
		copied.Nullable = column.Nullable
	}
	if dialect == model.MySQL {
		copied.Default, copied.Description = column.Default, column.Description
	}
	if dialect == model.SQLServer {
		copied.IsIdentity, copied.Identity = column.IsIdentity, column.Identity
	}
	return copied
}
