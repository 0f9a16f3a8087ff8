package check

import (
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltext"
	"erkb/model/sqltype"
)

const mostColumns = 50

func tasteRules() []Rule {
	rule := func(name string, run func(*pass), summary, doc string) Rule {
		return Rule{Name: name, Severity: model.Note, IsOptional: true, run: run, Summary: summary, Doc: doc}
	}
	return []Rule{
		rule("lint/table-description", undescribedTables, "A table has no description.",
			"A description may come from any source: an extended property, a comment in the database or a diagram's note."),
		rule("lint/column-description", undescribedColumns, "A column has no description.", "Columns of keys need none."),
		rule("lint/unrelated-table", unrelatedTables, "A table has no relationship.", "It may lack a foreign key, or be left over."),
		rule("lint/too-many-columns", wideTables, fmt.Sprintf("A table has more than %d columns.", mostColumns), "It may hold several things at once."),
		rule("lint/all-nullable", allNullableTables, "All columns of a table but its key may be NULL.", "A row can then say nothing at all."),
		rule("lint/numbered-columns", numberedColumns, "Three or more columns differ only in a final number.",
			"`Phone1`, `Phone2` and `Phone3` may be rows of another table."),
		rule("lint/inconsistent-type", inconsistentTypes, "Columns of one name hold different kinds of value.",
			"The kind that most tables of the database use is taken for the right one."),
		rule("lint/quoted-name", quotedNames, "A table or column name must be quoted.",
			"It is a reserved word or holds a space or a sign, or, in PostgreSQL, a capital letter."),
	}
}

func undescribedTables(p *pass) {
	for _, table := range p.tables {
		if table.Description == "" {
			p.report(table, "", model.Location{}, nameOf(table)+" has no description")
		}
	}
}

func undescribedColumns(p *pass) {
	eachColumn(p.tables, func(table *model.Entity, column *model.Column) {
		if column.Description == "" && !column.IsPrimaryKey && !column.IsForeignKey {
			p.reportColumn(table, column, "has no description")
		}
	})
}

func unrelatedTables(p *pass) {
	for _, table := range p.tables {
		if len(p.Incoming(table))+len(p.Outgoing(table)) == 0 {
			p.report(table, "", model.Location{}, nameOf(table)+" has no relationship with any table")
		}
	}
}

func wideTables(p *pass) {
	for _, table := range p.tables {
		if len(table.Columns) > mostColumns {
			p.report(table, "", model.Location{}, fmt.Sprintf("%s has %d columns", nameOf(table), len(table.Columns)))
		}
	}
}

func allNullableTables(p *pass) {
	for _, table := range p.built {
		demands := func(column *model.Column) bool { return !column.IsPrimaryKey && column.IsRequired() }
		if len(table.Columns) > len(table.KeyColumns()) && !slices.ContainsFunc(table.Columns, demands) {
			p.report(table, "", model.Location{}, "every column of "+nameOf(table)+" outside its key may be NULL")
		}
	}
}

func numberedColumns(p *pass) {
	for _, table := range p.tables {
		counts := map[string]int{}
		for _, column := range table.Columns {
			if root := strings.TrimRight(column.Name, "0123456789"); root != column.Name {
				if counts[root]++; counts[root] == 3 {
					p.reportColumn(table, column, "is the third numbered "+root+" column")
				}
			}
		}
	}
}

func inconsistentTypes(p *pass) {
	type name struct{ database, column string }
	type use struct {
		name
		family sqltype.Family
	}
	counts, usual := map[use]int{}, map[name]use{}
	examples := map[use]string{}
	useOf := func(table *model.Entity, column *model.Column) use {
		return use{name{table.Database, strings.ToLower(column.Name)}, p.typeOf(table, column).Family}
	}
	eachColumn(p.built, func(table *model.Entity, column *model.Column) {
		this := useOf(table, column)
		if counts[this]++; this.family != sqltype.Unknown && counts[this] > counts[usual[this.name]] {
			usual[this.name], examples[this] = this, column.Type+" in "+nameOf(table)
		}
	})
	eachColumn(p.built, func(table *model.Entity, column *model.Column) {
		if this := useOf(table, column); this.family != sqltype.Unknown && usual[this.name] != this {
			p.reportColumn(table, column, fmt.Sprintf("is %s, but %s", column.Type, examples[usual[this.name]]))
		}
	})
}

func quotedNames(p *pass) {
	for _, table := range p.built {
		if sqltext.Name(p.dialectOf(table), table.Name) != table.Name {
			p.report(table, "", model.Location{}, nameOf(table)+" must be quoted in SQL")
		}
	}
	eachColumn(p.built, func(table *model.Entity, column *model.Column) {
		if sqltext.Name(p.dialectOf(table), column.Name) != column.Name {
			p.reportColumn(table, column, "must be quoted in SQL")
		}
	})
}
