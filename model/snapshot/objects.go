package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
)

func (r *reducer) entity(e *model.Entity) *model.Entity {
	reduced := &model.Entity{Object: r.object(&e.Object), Kind: e.Kind, Incomplete: e.Incomplete, IsExtra: e.IsExtra}
	reduced.Columns = r.columns(e.Columns)
	reduced.PartitionBounds, reduced.Definition = r.expression(e.PartitionBounds), r.digest(e.Definition)
	if len(e.Traits) > 0 {
		reduced.Traits = slices.Sorted(slices.Values(e.Traits))
	}
	if key := e.PrimaryKey; key != nil {
		reduced.PrimaryKey = &model.PrimaryKey{Name: key.Name, Columns: r.names(e, key.Columns)}
		// A key is clustered unless something says otherwise.
		hasClusteredIndex := slices.ContainsFunc(e.Indexes, func(index *model.Index) bool { return index.IsClustered })
		if key.IsClustered != nil && !*key.IsClustered && !hasClusteredIndex {
			reduced.PrimaryKey.IsClustered = key.IsClustered
		}
	}
	if t := e.Temporal; t != nil {
		period := r.names(e, []string{t.PeriodStart, t.PeriodEnd})
		reduced.Temporal = &model.Temporal{HistorySchema: r.schema(t.HistorySchema), HistoryTable: t.HistoryTable, PeriodStart: period[0], PeriodEnd: period[1]}
	}
	reduced.Indexes = sorted(e.Indexes, func(index *model.Index) *model.Index { return r.index(e, index) }, compareIndexes)
	reduced.Constraints = sorted(e.Constraints, func(k *model.Constraint) *model.Constraint { return r.constraint(e, k) }, func(a, b *model.Constraint) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Name, b.Name), slices.Compare(a.Columns, b.Columns), cmp.Compare(a.Expression, b.Expression))
	})
	return reduced
}

func (r *reducer) columns(columns []*model.Column) []*model.Column {
	copies, pointers := make([]model.Column, len(columns)), make([]*model.Column, len(columns))
	for i, c := range columns {
		declared, reduced := r.typeOf(c.Type), &copies[i]
		stored := declared
		*reduced = model.Column{
			Name: c.Name, Type: declared.text, Enum: c.Enum, Nullable: c.Nullable, IsIdentity: c.IsIdentity,
			DefaultName: c.DefaultName, Computed: r.expression(c.Computed), IsPersisted: c.IsPersisted, Generated: strings.ToUpper(prose(c.Generated)),
			ClientDefault: prose(c.ClientDefault), Collation: strings.ToLower(c.Collation), IsHidden: c.IsHidden, Description: prose(c.Description),
		}
		if c.BaseType != "" {
			stored = r.typeOf(c.BaseType)
			reduced.BaseType = stored.text
		}
		if reduced.Default = r.value(c.Default, stored.Type); c.Type == "" {
			reduced.PortableType = c.PortableType
		}
		if c.Identity != nil && (cmp.Or(c.Identity.Seed, "1") != "1" || cmp.Or(c.Identity.Increment, "1") != "1") {
			reduced.Identity = c.Identity
		}
		pointers[i] = reduced
	}
	return pointers
}

// names spells columns as their table does. What is no column is an expression.
func (r *reducer) names(e *model.Entity, names []string) []string {
	return converted(names, func(name string) string {
		if e == nil {
			return name
		}
		if column := e.Column(name); column != nil {
			return column.Name
		}
		if strings.ContainsAny(name, "( ") {
			return r.expression(name)
		}
		return name
	})
}

func (r *reducer) index(e *model.Entity, i *model.Index) *model.Index {
	reduced := &model.Index{
		Name: i.Name, Columns: r.names(e, i.Columns), IsUnique: i.IsUnique, IsClustered: i.IsClustered, Descending: r.names(e, i.Descending),
		Includes: r.names(e, i.Includes), Filter: r.expression(i.Filter), Method: strings.TrimPrefix(strings.ToLower(i.Method), "btree"),
	}
	slices.Sort(reduced.Includes)
	slices.Sort(reduced.Descending)
	if reduced.Columns == nil {
		reduced.Columns = []string{}
	}
	return reduced
}

func compareIndexes(a, b *model.Index) int {
	if byName := cmp.Or(cmp.Compare(a.Name, b.Name), slices.Compare(a.Columns, b.Columns)); byName != 0 {
		return byName
	}
	return cmp.Compare(fmt.Sprint(*a), fmt.Sprint(*b))
}

func (r *reducer) constraint(e *model.Entity, k *model.Constraint) *model.Constraint {
	reduced := &model.Constraint{Name: k.Name, Type: k.Type, Expression: r.expression(k.Expression)}
	// A check is the same whether it is written on its column or on the table.
	if k.Type != model.Check {
		reduced.Columns = r.names(e, k.Columns)
	}
	return reduced
}

// relationship always has the foreign key at From.
func (r *reducer) relationship(old *model.Relationship) *model.Relationship {
	r.dialect = r.dialects[old.Database]
	child, parent := r.lookup.Ends(old)
	from, to := old.Ends()
	stated := func(action model.Action) model.Action {
		if action == model.NoAction {
			return ""
		}
		return action
	}
	reduced := &model.Relationship{
		Name: old.Name, Database: r.databaseName(old.Database), Type: old.Type, From: r.end(from, child), To: r.end(to, parent),
		OnDelete: stated(old.OnDelete), OnUpdate: stated(old.OnUpdate), IsLogical: old.IsLogical, Description: prose(old.Description),
	}
	if old.Type == model.OneToMany {
		reduced.Type = model.ManyToOne
	}
	isSymmetric := old.Type == model.ManyToMany || old.Type == model.OneToOne && len(from.Columns)+len(to.Columns) == 0
	if isSymmetric && compareEnds(&reduced.From, &reduced.To) > 0 {
		reduced.From, reduced.To = reduced.To, reduced.From
	}
	return reduced
}

func (r *reducer) end(end *model.End, entity *model.Entity) model.End {
	if entity == nil {
		return model.End{Schema: r.schema(end.Schema), Entity: end.Entity, Columns: r.names(nil, end.Columns)}
	}
	return model.End{Schema: r.schema(entity.Schema), Entity: entity.Name, Columns: r.names(entity, end.Columns)}
}

func (r *reducer) enum(e *model.Enum) *model.Enum {
	return &model.Enum{Object: r.object(&e.Object), Values: append([]string{}, e.Values...), Numbers: e.Numbers}
}

func (r *reducer) routine(old *model.Routine) *model.Routine {
	reduced := &model.Routine{Object: r.object(&old.Object), Kind: old.Kind}
	reduced.Returns, reduced.Columns, reduced.Definition = r.typeOf(old.Returns).text, r.columns(old.Columns), r.digest(old.Definition)
	reduced.Parameters = converted(old.Parameters, func(p *model.Parameter) *model.Parameter {
		return &model.Parameter{Name: p.Name, Type: r.typeOf(p.Type).text, Default: r.expression(p.Default), IsOutput: p.IsOutput, IsReadOnly: p.IsReadOnly}
	})
	if on := old.Table; on != nil {
		end := r.end(&model.End{Schema: on.Schema, Entity: on.Entity}, r.lookup.Entity(old.Database, on.Schema, on.Entity))
		reduced.Table = &model.Reference{Schema: end.Schema, Entity: end.Entity}
	}
	return reduced
}

func (r *reducer) sequence(s *model.Sequence) *model.Sequence {
	reduced := &model.Sequence{Object: r.object(&s.Object), Start: s.Start, Min: s.Min, Max: s.Max, Cycles: s.Cycles}
	if stated := r.typeOf(s.Type).text; stated != "bigint" {
		reduced.Type = stated
	}
	if s.Increment != "1" {
		reduced.Increment = s.Increment
	}
	return reduced
}

func (r *reducer) synonym(s *model.Synonym) *model.Synonym {
	return &model.Synonym{Object: r.object(&s.Object), Target: s.Target}
}

func (r *reducer) userType(t *model.UserType) *model.UserType {
	reduced := &model.UserType{Object: r.object(&t.Object), Nullable: t.Nullable}
	reduced.BaseType, reduced.Columns, reduced.Checks = r.typeOf(t.BaseType).text, r.columns(t.Columns), sorted(t.Checks, r.expression, strings.Compare)
	return reduced
}
