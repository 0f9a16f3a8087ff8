package typeorm

import (
	"cmp"
	"slices"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

func (r *resolver) addConstraints(e *entity) {
	if key := orm.ColumnNames(orm.KeyColumns(e.Entity)); len(key) > 0 {
		e.PrimaryKey = cmp.Or(e.PrimaryKey, &model.PrimaryKey{Name: r.naming.constraint("primaryKeyName", e.Name, key)})
		e.PrimaryKey.Columns = key
	}
	for _, p := range e.parts[:min(len(e.parts), maxEmbedded)] {
		for _, m := range p.indices {
			r.addIndex(e, p, m)
		}
		for _, m := range p.uniques {
			if columns := r.keyOf(e, p, m, "columns"); columns != nil {
				names := orm.ColumnNames(columns)
				orm.AddUnique(e.Entity, cmp.Or(m.options.Get("name").Str(), r.naming.constraint("uniqueConstraintName", e.Name, names)), names, m.at)
			}
		}
		for _, m := range p.checks {
			r.addExpression(e, m, model.Check, "checkConstraintName")
		}
		for _, m := range p.exclusions {
			r.addExpression(e, m, model.Exclude, "exclusionConstraintName")
		}
		for _, m := range p.foreignKeys {
			r.addDeclaredKey(e, p, m)
		}
	}
	if column := e.root.inheritance.Get("column"); column.IsGiven() && !e.losesDiscriminatorIndex() {
		names := orm.ColumnNames(e.columns[cmp.Or(column.Str(), column.Get("name").Str(), "type")])
		if len(names) > 0 && !slices.ContainsFunc(e.Indexes, func(index *model.Index) bool { return slices.Equal(index.Columns, names) }) {
			orm.AddIndex(e.Entity, r.naming.constraint("indexName", e.Name, names), names, e.Origin().Location)
		}
	}
}

// losesDiscriminatorIndex mirrors TypeORM, which gathers the indexes anew for a generated column, and so
// forgets that one if the entity embeds anything.
func (e *entity) losesDiscriminatorIndex() bool {
	return slices.ContainsFunc(e.parts, func(p part) bool { return p.path != "" }) && slices.ContainsFunc(e.parts, func(p part) bool {
		return slices.ContainsFunc(p.columns, func(m member) bool { return generation(m.options) != "" })
	})
}

func (r *resolver) addIndex(e *entity, p part, m member) {
	if m.property == "" && m.options.Get("columns") == nil {
		return // @Index(name, {synchronize: false}) only protects one that a migration makes
	}
	columns := r.keyOf(e, p, m, "columns")
	if columns == nil {
		return
	}
	index := indexOf(m.options, orm.ColumnNames(columns), e.Name, r.naming)
	index.Location = m.at
	if !slices.ContainsFunc(e.Indexes, func(other *model.Index) bool { return other.Name == index.Name }) {
		e.Indexes = append(e.Indexes, &index)
	}
}

// indexOf reads the options of an entity's index or a migration's.
func indexOf(options *eval.Value, columns []string, table string, n *naming) model.Index {
	index := model.Index{
		Name: options.Get("name").Str(), Columns: columns, IsUnique: options.Get("unique", "isUnique").IsTrue(),
		Filter: options.Get("where").Str(), Method: orm.IndexMethod(options.Get("type").Str()),
	}
	if index.Name == "" {
		index.Name = n.constraint("indexName", table, columns, index.Filter)
	}
	if options.Get("fulltext", "isFulltext").IsTrue() {
		index.Method = "fulltext"
	} else if options.Get("spatial", "isSpatial").IsTrue() {
		index.Method = "spatial"
	}
	return index
}

func (r *resolver) addExpression(e *entity, m member, kind model.ConstraintType, method string) {
	if expression := r.Required(m.options.Get("expression"), m.at, "the constraint's expression"); expression != "" {
		name := cmp.Or(m.options.Get("name").Str(), r.naming.of(method, e.Name, expression))
		e.Constraints = append(e.Constraints, &model.Constraint{Name: name, Type: kind, Expression: expression, Location: m.at})
	}
}

// addDeclaredKey adds a @ForeignKey, which needs no relation.
func (r *resolver) addDeclaredKey(e *entity, p part, m member) {
	target, from := r.target(m), r.keyOf(e, p, m, "columnNames")
	if target == nil || from == nil {
		return
	}
	to := orm.KeyColumns(target.Entity)
	if given := m.options.Get("referencedColumnNames", "inverseSide"); given.IsGiven() {
		to = r.columnsAt(target, "", given, m.at)
	}
	if to != nil {
		r.addForeignKey(e.Entity, from, target, to, m, m.options.Get("name").Str())
	}
}

// keyOf gives the columns of the property that a decorator stands on, or else of those that it lists.
func (r *resolver) keyOf(e *entity, p part, m member, option string) []*model.Column {
	if m.property != "" {
		return r.columnsAt(e, p.path, eval.Text(m.property), m.at)
	}
	return r.columnsAt(e, p.path, m.options.Get(option), m.at)
}

// columnsAt finds the columns of properties, given as names or by a function. It is nil if one is unknown.
func (r *resolver) columnsAt(e *entity, prefix string, given *eval.Value, at model.Location) []*model.Column {
	given = r.Machine.Resolved(given)
	properties := given.List()
	if given.Is(eval.Dict) {
		properties = nil
		for _, entry := range given.All() {
			properties = append(properties, eval.Text(entry.Key))
		}
	}
	var columns []*model.Column
	for _, property := range properties {
		path := r.propertyPath(property)
		found := e.columns[prefix+path]
		if named := e.Column(path); found == nil && named != nil {
			found = []*model.Column{named}
		}
		if found == nil {
			if !e.Incomplete {
				r.Warn(model.ReadUnresolved, at, "%s has no column for the property %q, so this key or index is left out", e.Name, path)
			}
			return nil
		}
		columns = append(columns, found...)
	}
	return columns
}

// propertyPath reads "a.b", or the same from entity => entity.a.b.
func (r *resolver) propertyPath(given *eval.Value) string {
	given = r.Machine.Resolved(given)
	path := given.Str()
	for ; given.Is(eval.Symbol) && given.Of != nil; given = given.Of {
		if path != "" {
			path = "." + path
		}
		path = given.Text + path
	}
	return path
}
