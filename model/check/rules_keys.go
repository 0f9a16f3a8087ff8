package check

import (
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
)

func keyRules() []Rule {
	return []Rule{
		{Name: "lint/no-primary-key", Severity: model.Warning, run: missingPrimaryKeys,
			Summary: "A table has no primary key.",
			Doc: "Its rows cannot be told apart, referenced or replicated. It is a note where a unique key of required columns does the same. " +
				"Views, history, external and edge tables, and tables that " +
				"only a diagram shows, are not reported."},
		{Name: "lint/foreign-key-type", Severity: model.Warning, run: foreignKeyTypes,
			Summary: "A foreign key column has another type than the column that it references.",
			Doc: "SQL Server refuses such a key. Other engines convert on each join, and the narrower side runs out first; " +
				"in those, texts of different lengths are not reported."},
		{Name: "lint/foreign-key-target", Severity: model.Warning, run: foreignKeyTargets,
			Summary: "A foreign key references columns that are not unique.",
			Doc:     "The referenced columns must be the primary key or have a unique constraint or index."},
		{Name: "lint/duplicate-foreign-key", Severity: model.Warning, run: duplicateForeignKeys,
			Summary: "Two foreign keys join the same columns.",
			Doc:     "Each write checks both, and their actions may contradict each other. Drop one."},
		{Name: "lint/self-referencing-column", Severity: model.Warning, run: selfReferencingColumns,
			Summary: "A foreign key points from a column to that same column.",
			Doc:     "Every row satisfies it, so it protects nothing. It is usually a designer's default that was meant to point elsewhere."},
		{Name: "lint/set-null-on-required", Severity: model.Warning, run: setNullOnRequired,
			Summary: "A foreign key would set a NOT NULL column to NULL.",
			Doc:     "SQL Server and MySQL refuse the key; PostgreSQL and SQLite fail when a referenced row is deleted or changed."},
	}
}

func (k foreignKey) from() string { return dotted(nameOf(k.child), k.columns...) }

func (k foreignKey) to() string { return dotted(nameOf(k.parent), k.targets...) }

func missingPrimaryKeys(p *pass) {
	for _, table := range p.built {
		if len(table.KeyColumns()) > 0 || slices.Contains(table.Traits, model.TraitGraphEdge) {
			continue
		}
		finding := p.report(table, "", model.Location{}, nameOf(table)+" has no primary key")
		for _, key := range table.UniqueKeys() {
			if len(required(table, key)) == len(key) {
				finding.Severity = model.Note
			}
		}
	}
}

func foreignKeyTypes(p *pass) {
	for _, key := range p.keys {
		for i := range min(len(key.columns), len(key.targets)) {
			column, target := key.child.Column(key.columns[i]), key.parent.Column(key.targets[i])
			if column == nil || target == nil || p.isSketch(key.parent.Origin()) || canReference(p.typeOf(key.child, column), p.typeOf(key.parent, target)) {
				continue
			}
			finding := p.report(key.child, column.Name, column.Location, fmt.Sprintf("%s is %s but references %s, which is %s",
				dotted(nameOf(key.child), column.Name), column.Type, dotted(nameOf(key.parent), target.Name), target.Type))
			if target.File != "" {
				finding.Related = &target.Location
			}
			p.reject(finding, key.Origin(), refusersOf(p.typeOf(key.child, column), p.typeOf(key.parent, target))...)
		}
	}
}

func canReference(column, target sqltype.Type) bool {
	switch {
	case column.Family == sqltype.Unknown || target.Family == sqltype.Unknown || sqltype.Equal(column, target):
		return true
	case column.Dialect == model.SQLite:
		return sqltype.Fits(column, target) || column.Family == target.Family
	}
	return column.Dialect != model.SQLServer && column.Family == sqltype.String && target.Family == sqltype.String
}

// refusersOf lists the engines that allow no foreign key between two unequal types.
func refusersOf(column, target sqltype.Type) []model.Dialect {
	switch {
	case (column.Family == sqltype.String) != (target.Family == sqltype.String) && (column.IsNumeric() || target.IsNumeric()):
		return []model.Dialect{model.SQLServer, model.Postgres, model.MySQL}
	case column.Family == sqltype.Integer && target.Family == sqltype.Integer:
		return []model.Dialect{model.SQLServer, model.MySQL}
	}
	return []model.Dialect{model.SQLServer}
}

func foreignKeyTargets(p *pass) {
	for _, key := range p.keys {
		isKnown := len(key.targets) > 0 && !key.parent.Incomplete && key.parent.Kind == model.KindTable && !p.isSketch(key.parent.Origin()) &&
			!slices.ContainsFunc(key.targets, func(name string) bool { return key.parent.Column(name) == nil })
		if isKnown && !model.SameColumns(key.parent.KeyColumns(), key.targets) && key.parent.ForeignKeyCardinality(key.targets) != model.OneToOne {
			finding := p.reportKey(key, fmt.Sprintf("%s references %s, which is not a primary or unique key", key.from(), key.to()))
			p.reject(finding, key.Origin(), model.SQLServer, model.Postgres)
		}
	}
}

func duplicateForeignKeys(p *pass) {
	type join struct {
		child, parent    *model.Entity
		columns, targets string
	}
	seen := make(map[join]*model.Relationship, len(p.keys))
	for _, key := range p.keys {
		this := join{key.child, key.parent, strings.Join(key.columns, ","), strings.Join(key.targets, ",")}
		if first := seen[this]; first != nil {
			related := first.Origin().Location
			p.reportKey(key, fmt.Sprintf("%s has more than one foreign key to %s", key.from(), key.to())).Related = &related
		} else {
			seen[this] = key.Relationship
		}
	}
}

func selfReferencingColumns(p *pass) {
	for _, key := range p.keys {
		if key.child == key.parent && slices.EqualFunc(key.columns, key.targets, strings.EqualFold) {
			p.reportKey(key, key.from()+" references itself, so the foreign key checks nothing")
		}
	}
}

// required returns those of the names that are NOT NULL columns.
func required(table *model.Entity, names []string) (columns []string) {
	for _, name := range names {
		if column := table.Column(name); column != nil && column.IsRequired() {
			columns = append(columns, name)
		}
	}
	return columns
}

func setNullOnRequired(p *pass) {
	for _, key := range p.keys {
		if key.OnDelete != model.SetNull && key.OnUpdate != model.SetNull {
			continue
		}
		// PostgreSQL can be told which columns of a key to set.
		if required := required(key.child, key.columns); len(required) == len(key.columns) || len(required) > 0 && p.dialectOf(key.child) != model.Postgres {
			message := fmt.Sprintf("%s is NOT NULL but its foreign key to %s says SET NULL", dotted(nameOf(key.child), required...), nameOf(key.parent))
			p.reject(p.reportKey(key, message), key.Origin(), model.SQLServer, model.MySQL)
		}
	}
}
