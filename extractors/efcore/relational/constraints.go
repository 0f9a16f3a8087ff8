package relational

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// names lists the columns of properties, or is nil unless the table has them all.
func (t *table) names(properties []*metadata.Property) []string {
	names := make([]string, len(properties))
	for i, p := range properties {
		if t.columns[p] == nil {
			return nil
		}
		names[i] = t.columns[p].Name
	}
	return names
}

func (r *mapper) addKeys(t *table) {
	for _, e := range t.entities {
		for _, key := range e.Root().Keys {
			columns := t.names(key.Properties)
			isSame := func(other *model.Constraint) bool { return slices.Equal(other.Columns, columns) }
			switch {
			case columns == nil:
			case key != e.Root().Key:
				if !slices.ContainsFunc(t.Constraints, isSame) {
					name := KeyName(e, key, t.Table, columns)
					t.Constraints = append(t.Constraints, &model.Constraint{Name: name, Type: model.Unique, Columns: columns, Location: key.At})
				}
			case t.PrimaryKey == nil:
				if TableOf(e.Root()) != t.Table {
					key = &metadata.Key{IsClustered: key.IsClustered}
				}
				t.PrimaryKey = &model.PrimaryKey{Columns: columns}
				t.PrimaryKey.Name = cmp.Or(key.Name.Value, conventional(r.Model, "PK_"+constraintTable(r.Model, t.Table)))
				if key.IsClustered.IsSet() {
					t.PrimaryKey.IsClustered = new(key.IsClustered.Value)
				}
			}
		}
	}
}

func (r *mapper) addIndexes(t *table) {
	for _, e := range t.entities {
		for _, holder := range contributors(e, t.Table) {
			for _, index := range holder.AllIndexes {
				if columns := t.names(index.Properties); columns != nil {
					r.addIndex(t, holder, index, columns)
				}
			}
		}
	}
}

func (r *mapper) addIndex(t *table, e *metadata.Entity, index *metadata.Index, columns []string) {
	out := &model.Index{
		Name: IndexName(r.Model, index, t.Table, columns), Columns: columns, Filter: index.Filter.Value, Method: index.Method,
		IsUnique: index.IsUnique.Value, IsClustered: index.IsClustered.Value, Location: cmp.Or(index.At, e.At),
	}
	isSame := func(other *model.Index) bool {
		return other.Name == out.Name && other.IsUnique == out.IsUnique && slices.Equal(other.Columns, columns)
	}
	if slices.ContainsFunc(t.Indexes, isSame) {
		return
	}
	if index.Name.Value+index.ModelName == "" {
		out.Name = unique(r.Model, out.Name, func(name string) bool {
			return slices.ContainsFunc(t.Indexes, func(other *model.Index) bool { return other.Name == name }) ||
				r.Dialect != model.SQLServer && r.indexNames[Table{t.Entity.Schema, name}]
		})
	}
	r.indexNames[Table{t.Entity.Schema, out.Name}] = true
	for i, name := range columns {
		if order := index.Descending.Value; index.Descending.IsSet() && (len(order) == 0 || i < len(order) && order[i]) {
			out.Descending = append(out.Descending, name)
		}
	}
	for _, name := range index.Includes {
		if c := t.columns[e.Find(name)]; c != nil {
			out.Includes = append(out.Includes, c.Name)
		}
	}
	if out.IsUnique && !out.IsClustered && !index.Filter.IsSet() && r.Dialect == model.SQLServer && !r.IsSnapshot && !r.IsClassic {
		out.Filter = notNullFilter(t, e, columns)
	}
	t.Indexes = append(t.Indexes, out)
}

// notNullFilter lets a unique index of SQL Server's hold more than one NULL. EF writes it as the index
// is configured, when a derived type still counts as part of its base's table, and an owned type that a
// later call makes required is still optional.
func notNullFilter(t *table, e *metadata.Entity, columns []string) string {
	var terms []string
	wasOptional := e.Base != nil || e.Ownership != nil && !e.SharesClass && e.Ownership.RequiresDependent.Source == metadata.Explicit && isMappedTo(e.Owner, t.Table)
	for _, name := range columns {
		if c := t.byName[name]; !c.IsRequired() || wasOptional && !c.property.InPrimaryKey {
			terms = append(terms, "["+strings.ReplaceAll(name, "]", "]]")+"] IS NOT NULL")
		}
	}
	return strings.Join(terms, " AND ")
}

func (r *mapper) addChecks(t *table) {
	for _, e := range t.entities {
		if fragmentOf(e, t.Table) != nil {
			continue
		}
		for _, holder := range contributors(e, t.Table) {
			for _, check := range holder.Checks {
				name := cmp.Or(check.StoreName, check.Name)
				if !slices.ContainsFunc(t.Constraints, func(other *model.Constraint) bool { return other.Name == name }) {
					t.Constraints = append(t.Constraints, &model.Constraint{Name: name, Type: model.Check, Expression: check.SQL, Location: check.At})
				}
			}
		}
	}
}

func (r *mapper) addForeignKeys(t *table) {
	first := len(r.out.Relationships)
	add := func(relationship *model.Relationship, isNamed bool) {
		own := r.out.Relationships[first:]
		isSame := func(other *model.Relationship) bool {
			return other.To.Entity == relationship.To.Entity && other.To.Schema == relationship.To.Schema &&
				slices.Equal(other.From.Columns, relationship.From.Columns) && slices.Equal(other.To.Columns, relationship.To.Columns)
		}
		if slices.ContainsFunc(own, isSame) {
			return
		}
		if !isNamed {
			relationship.Name = unique(r.Model, relationship.Name, func(name string) bool {
				return slices.ContainsFunc(own, func(other *model.Relationship) bool { return other.Name == name })
			})
		}
		r.out.Relationships = append(r.out.Relationships, relationship)
	}
	for _, e := range t.entities {
		for _, holder := range contributors(e, t.Table) {
			for _, fk := range holder.ForeignKeys {
				if relationship := r.constraintOf(t, e, fk); relationship != nil {
					add(relationship, fk.Name.Value != "")
				}
			}
		}
		if link := r.linkToMainTable(t, e); link != nil {
			add(link, false)
		}
	}
}

// constraintOf is nil for a foreign key that the database cannot or need not enforce.
func (r *mapper) constraintOf(t *table, e *metadata.Entity, fk *metadata.ForeignKey) *model.Relationship {
	principal := r.table(TableOf(fk.Principal))
	if principal == nil || principal.isView || fk.Principal.Root().Mapping == metadata.PerConcreteType && len(fk.Principal.Derived) > 0 {
		return nil
	}
	from, to := t.names(fk.Properties), principal.names(fk.PrincipalKey.Properties)
	isKeyOfFragment := fragmentOf(e, t.Table) != nil && fk.Principal != e && !slices.ContainsFunc(fk.Properties, func(p *metadata.Property) bool { return !p.InPrimaryKey })
	if from == nil || to == nil || isKeyOfFragment || principal == t && slices.Equal(from, to) {
		return nil
	}
	return r.relationship(t, principal, from, to, ForeignKeyName(fk, t.Table, from), fk.Behavior(), cmp.Or(fk.At, e.At))
}

// linkToMainTable ties the table of a derived type or of a fragment to the one that holds the rest of its row.
func (r *mapper) linkToMainTable(t *table, e *metadata.Entity) *model.Relationship {
	main, behavior := e, metadata.Cascade
	if fragmentOf(e, t.Table) == nil {
		if main = e.Base; main == nil || e.Root().Mapping != metadata.PerType {
			return nil
		}
		if r.Version < 7 {
			behavior = metadata.ClientCascade
		}
	}
	principal, key := r.table(TableOf(main)), e.PrimaryKey()
	if principal == nil || principal == t || key == nil {
		return nil
	}
	if r.IsClassic {
		behavior = metadata.NoAction
	}
	from, to := t.names(key.Properties), principal.names(key.Properties)
	if r.IsClassic {
		r.addIndex(t, e, &metadata.Index{}, from)
	}
	return r.relationship(t, principal, from, to, defaultForeignKeyName(r.Model, t.Table, principal.Table, from), behavior, e.At)
}

func (r *mapper) relationship(t, principal *table, from, to []string, name string, behavior metadata.DeleteBehavior, at model.Location) *model.Relationship {
	return &model.Relationship{
		Name: name, Type: t.ForeignKeyCardinality(from), Sources: r.origin(at),
		From:     model.End{Schema: t.Entity.Schema, Entity: t.Entity.Name, Columns: from},
		To:       model.End{Schema: principal.Entity.Schema, Entity: principal.Entity.Name, Columns: to},
		OnDelete: Action(string(behavior), r.Dialect), OnUpdate: model.NoAction,
	}
}

// Action translates a member of DeleteBehavior or ReferentialAction.
func Action(behavior string, dialect model.Dialect) model.Action {
	switch {
	case behavior == "Cascade":
		return model.Cascade
	case behavior == "SetNull":
		return model.SetNull
	case behavior == "SetDefault":
		return model.SetDefault
	case behavior == "Restrict" && dialect != model.SQLServer:
		return model.Restrict
	}
	return model.NoAction
}
