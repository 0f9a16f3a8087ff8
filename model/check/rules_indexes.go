package check

import (
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/expr"
)

func indexRules() []Rule {
	return []Rule{
		{Name: "lint/unindexed-foreign-key", Severity: model.Warning, run: unindexedForeignKeys,
			Summary: "No index starts with a foreign key's columns.",
			Doc:     "Joins from the parent, and each delete of a parent row, then scan the table. MySQL adds such an index by itself and is not reported."},
		{Name: "lint/duplicate-index", Severity: model.Warning, run: duplicateIndexes,
			Summary: "Two indexes or keys have the same columns in the same order.",
			Doc:     "The second costs writes and space and serves no query. Indexes that differ in filter, direction, method or included columns are not duplicates."},
		{Name: "lint/redundant-index", Severity: model.Note, run: redundantIndexes,
			Summary: "An index is the start of a wider one.",
			Doc:     "The wider index serves the same look-ups. Unique and clustered indexes are not reported."},
		{Name: "lint/nullable-unique", Severity: model.Note, run: nullableUniqueColumns,
			Summary: "A unique column may be NULL, and SQL Server allows that in one row only.",
			Doc:     "To let many rows leave it empty, use a unique index with the filter `WHERE column IS NOT NULL`."},
	}
}

// access is a way into a table by its columns: an index, a unique constraint or the primary key.
type access struct {
	model.Index
	isKey bool
}

func accessesOf(table *model.Entity) []access {
	all := make([]access, 0, 1+len(table.Constraints)+len(table.Indexes))
	if key := table.PrimaryKey; key != nil {
		all = append(all, access{model.Index{Name: key.Name, Columns: key.Columns, IsUnique: true}, true})
	}
	for _, constraint := range table.Constraints {
		if constraint.Type == model.Unique {
			all = append(all, access{Index: model.Index{Name: constraint.Name, Columns: constraint.Columns, IsUnique: true, Location: constraint.Location}})
		}
	}
	for _, index := range table.Indexes {
		all = append(all, access{Index: *index})
	}
	return all
}

func (a access) String() string {
	switch {
	case a.isKey:
		return "the primary key"
	case a.Name != "":
		return a.Name
	case a.IsUnique:
		return "the unique key (" + strings.Join(a.Columns, ", ") + ")"
	}
	return "the index (" + strings.Join(a.Columns, ", ") + ")"
}

func unindexedForeignKeys(p *pass) {
	for _, key := range p.keys {
		if p.dialectOf(key.child) == model.MySQL || key.child.Incomplete || key.child.Kind != model.KindTable {
			continue
		}
		serves := func(a access) bool {
			leading := a.Columns[:min(len(a.Columns), len(key.columns))]
			// A unique key on some of the columns finds the one row by itself.
			return (len(leading) == len(key.columns) || a.IsUnique) && len(leading) > 0 && (a.Method == "" || a.Method == "hash") &&
				!slices.ContainsFunc(leading, func(name string) bool { return !model.ContainsName(key.columns, name) })
		}
		if !slices.ContainsFunc(accessesOf(key.child), serves) {
			p.reportKey(key, fmt.Sprintf("%s references %s but has no index", key.from(), nameOf(key.parent)))
		}
	}
}

// covers reports whether the index serves every look-up that the other serves.
func (a access) covers(other access, dialect model.Dialect) bool {
	if len(other.Columns) == 0 || len(a.Columns) < len(other.Columns) || !strings.EqualFold(a.Method, other.Method) {
		return false
	}
	for i, name := range other.Columns {
		if !strings.EqualFold(a.Columns[i], name) || model.ContainsName(a.Descending, name) != model.ContainsName(other.Descending, name) {
			return false
		}
	}
	// The model does not hold operator classes, and PostgreSQL's for LIKE go by this suffix.
	isForPatterns := func(i access) bool { return dialect == model.Postgres && strings.HasSuffix(i.Name, "_like") }
	return isForPatterns(a) == isForPatterns(other) && expr.Canonical(a.Filter, dialect) == expr.Canonical(other.Filter, dialect) &&
		!slices.ContainsFunc(other.Includes, func(name string) bool {
			return !model.ContainsName(a.Includes, name) && !model.ContainsName(a.Columns, name)
		})
}

// eachPair visits the pairs of a table's B-tree indexes that start with the same column, the earlier first.
func (p *pass) eachPair(visit func(table *model.Entity, earlier, later access) (isReported bool)) {
	const compared = 256
	for _, table := range p.built {
		if len(table.Indexes)+len(table.Constraints) == 0 {
			continue
		}
		all := slices.DeleteFunc(accessesOf(table), func(a access) bool { return len(a.Columns) == 0 || a.Method == "xml" || a.Method == "spatial" })
		for i, later := range all {
			for _, earlier := range all[max(0, i-compared):i] {
				if strings.EqualFold(earlier.Columns[0], later.Columns[0]) && visit(table, earlier, later) {
					break
				}
			}
		}
	}
}

func (p *pass) reportIndex(table *model.Entity, idle, other access, verb string) {
	finding := p.report(table, idle.Columns[0], idle.Location, fmt.Sprintf("%s: %s %s %s", nameOf(table), idle, verb, other))
	finding.Actual = "(" + strings.Join(idle.Columns, ", ") + ")"
	if other.File != "" {
		finding.Related = &other.Location
	}
}

func duplicateIndexes(p *pass) {
	p.eachPair(func(table *model.Entity, earlier, later access) bool {
		if dialect := p.dialectOf(table); !earlier.covers(later, dialect) || !later.covers(earlier, dialect) || later.IsClustered {
			return false
		}
		if later.IsUnique && !earlier.IsUnique {
			earlier, later = later, earlier
		}
		p.reportIndex(table, later, earlier, "duplicates")
		return true
	})
}

func redundantIndexes(p *pass) {
	p.eachPair(func(table *model.Entity, wide, narrow access) bool {
		if len(wide.Columns) < len(narrow.Columns) {
			wide, narrow = narrow, wide
		}
		isRedundant := len(wide.Columns) > len(narrow.Columns) && !narrow.IsUnique && !narrow.IsClustered && narrow.Method == "" &&
			wide.covers(narrow, p.dialectOf(table))
		if isRedundant {
			p.reportIndex(table, narrow, wide, "is only the start of")
		}
		return isRedundant
	})
}

func nullableUniqueColumns(p *pass) {
	for _, table := range p.built {
		if p.dialectOf(table) != model.SQLServer || len(table.Indexes)+len(table.Constraints) == 0 {
			continue
		}
		for _, a := range accessesOf(table) {
			if !a.IsUnique || a.isKey || a.Filter != "" || len(a.Columns) != 1 {
				continue
			}
			if column := table.Column(a.Columns[0]); column != nil && column.Nullable != nil && *column.Nullable && column.Computed == "" {
				p.report(table, column.Name, a.Location, dotted(nameOf(table), column.Name)+" is unique and may be NULL, so only one row can leave it empty")
			}
		}
	}
}
