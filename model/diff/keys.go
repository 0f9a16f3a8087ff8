package diff

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/expr"
)

// renameIn gives an old expression the new names of its columns, so that a rename is one change.
func (c *comparer) renameIn(text string, renames map[string]string) string {
	if text == "" || len(renames) == 0 {
		return text
	}
	tree, err := expr.Parse(text, c.dialect)
	if err != nil {
		return text
	}
	folded, isChanged := make(map[string]string, len(renames)), false
	for old, new := range renames {
		folded[strings.ToLower(old)] = strings.ToLower(new)
	}
	tree.Walk(func(n *expr.Node) {
		if name, found := folded[n.Text]; found && n.Kind == expr.Column {
			n.Text, isChanged = name, true
		}
	})
	if !isChanged {
		return text
	}
	return expr.Canonical(tree.String(), c.dialect)
}

// current gives an old entity's columns their new names.
func (c *comparer) current(old *model.Entity, names []string) []string {
	renames := c.renames[old]
	if len(renames) == 0 {
		return names
	}
	names = slices.Clone(names)
	for i, name := range names {
		if names[i] = cmp.Or(renames[name], name); old.Column(name) == nil {
			names[i] = c.renameIn(name, renames)
		}
	}
	return names
}

// uniqueBreaks is empty where the old table already kept the columns unique.
func (c *comparer) uniqueBreaks(old *model.Entity, columns []string) string {
	isImplied := slices.ContainsFunc(old.UniqueKeys(), func(key []string) bool {
		return !slices.ContainsFunc(c.current(old, key), func(name string) bool { return !model.ContainsName(columns, name) })
	})
	return when(!isImplied, "existing rows may hold duplicates")
}

func (s subject) comparePrimaryKeys(old, new *model.Entity) {
	before, after := old.PrimaryKey, new.PrimaryKey
	switch {
	case before == nil && after == nil:
	case before == nil:
		s.part(PrimaryKey, after.Name).added(list(after.Columns), s.uniqueBreaks(old, after.Columns))
	case after == nil:
		s.part(PrimaryKey, before.Name).removed(list(before.Columns), "foreign keys and code that rely on it fail")
	default:
		key := s.part(PrimaryKey, after.Name)
		key.field("columns", list(s.current(old, before.Columns)), list(after.Columns), "existing rows, foreign keys and code rely on the old key")
		key.name(before.Name, after.Name)
		key.flag("isClustered", "clustered", before.IsClustered == nil, after.IsClustered == nil, "")
	}
}

// name records another name of a key, index or constraint, which statements do not use.
func (s subject) name(old, new string) {
	if old != "" && new != "" && old != new {
		s.renamed(s.part(s.change.Object, old).label, old, new, "")
	} else {
		s.field("name", old, new, "")
	}
}

func describeIndex(i *model.Index) string {
	return sentence(when(i.IsUnique, "UNIQUE"), when(i.IsClustered, "CLUSTERED"), i.Method, list(i.Columns),
		when(len(i.Descending) > 0, "DESC "+list(i.Descending)), when(len(i.Includes) > 0, "INCLUDE "+list(i.Includes)), when(i.Filter != "", "WHERE "+i.Filter))
}

func (s subject) compareIndexes(old, new *model.Entity) {
	var before []*model.Index
	for _, index := range old.Indexes {
		i := *index
		i.Columns, i.Filter = s.current(old, i.Columns), s.renameIn(i.Filter, s.renames[old])
		i.Includes, i.Descending = slices.Sorted(slices.Values(s.current(old, i.Includes))), slices.Sorted(slices.Values(s.current(old, i.Descending)))
		before = append(before, &i)
	}
	breaks := func(i *model.Index) string { return when(i.IsUnique, s.uniqueBreaks(old, i.Columns)) }
	newPairing(before, new.Indexes).
		by(func(i *model.Index) string { return i.Name + " " + describeIndex(i) }).
		by(func(i *model.Index) string { return i.Name }).
		by(describeIndex).
		bySole(func(i *model.Index) string { return list(i.Columns) }).
		each(func(i *model.Index) {
			s.part(Index, i.Name).removed(describeIndex(i), "")
		}, func(i *model.Index) {
			s.part(Index, i.Name).added(describeIndex(i), breaks(i))
		}, func(a, b *model.Index) {
			index := s.part(Index, b.Name)
			index.name(a.Name, b.Name)
			index.field("columns", list(a.Columns), list(b.Columns), breaks(b))
			index.flag("isUnique", "unique", a.IsUnique, b.IsUnique, breaks(b))
			index.flag("isClustered", "clustered", a.IsClustered, b.IsClustered, "")
			index.field("descending", list(a.Descending), list(b.Descending), "")
			index.field("includes", list(a.Includes), list(b.Includes), "")
			index.expression("filter", a.Filter, b.Filter, when(a.Filter != "", breaks(b)))
			index.field("method", a.Method, b.Method, "")
		})
}

func describeConstraint(k *model.Constraint) string {
	return sentence(string(k.Type), list(k.Columns), when(k.Expression != "", "("+k.Expression+")"))
}

func (s subject) compareConstraints(old, new *model.Entity) {
	var before []*model.Constraint
	for _, k := range old.Constraints {
		before = append(before, &model.Constraint{Name: k.Name, Type: k.Type, Columns: s.current(old, k.Columns), Expression: s.renameIn(k.Expression, s.renames[old])})
	}
	breaks := func(k *model.Constraint) string {
		if k.Type == model.Unique {
			return s.uniqueBreaks(old, k.Columns)
		}
		return breaksRows
	}
	newPairing(before, new.Constraints).
		by(func(k *model.Constraint) string { return k.Name + " " + describeConstraint(k) }).
		by(func(k *model.Constraint) string { return when(k.Name != "", k.Name+" "+string(k.Type)) }).
		by(func(k *model.Constraint) string {
			return string(k.Type) + list(k.Columns) + expr.Canonical(k.Expression, s.dialect)
		}).
		each(func(k *model.Constraint) {
			s.part(Constraint, k.Name).removed(describeConstraint(k), "")
		}, func(k *model.Constraint) {
			s.part(Constraint, k.Name).added(describeConstraint(k), breaks(k))
		}, func(a, b *model.Constraint) {
			constraint := s.part(Constraint, b.Name)
			constraint.name(a.Name, b.Name)
			constraint.field("columns", list(a.Columns), list(b.Columns), breaks(b))
			constraint.expression("expression", a.Expression, b.Expression, breaksRows)
		})
}

func describeEnd(end *model.End) string {
	return model.Label(end.Schema, end.Entity) + list(end.Columns)
}

func (c *comparer) compareRelationships() {
	before, after := byName(c.old.Entities), byName(c.new.Entities)
	// oldEnd describes an old end by the new names of its table and columns.
	oldEnd := func(end *model.End) string {
		old := before[model.Label(end.Schema, end.Entity)]
		if new := c.entities.newOf[old]; new != nil {
			return exactKey(&new.Object) + list(c.current(old, end.Columns))
		}
		return describeEnd(end)
	}
	oldEnds := func(r *model.Relationship) string { return oldEnd(&r.From) + " -> " + oldEnd(&r.To) }
	newEnds := func(r *model.Relationship) string { return describeEnd(&r.From) + " -> " + describeEnd(&r.To) }
	about := func(r *model.Relationship, old, new *model.Entity) subject {
		s := c.about(Relationship, &model.Object{Schema: r.From.Schema, Name: r.From.Entity})
		if old != nil || new != nil {
			s = c.aboutEntity(old, new)
		}
		s = s.part(Relationship, r.Name)
		s.change.Link = r
		return s
	}
	aboutNew := func(r *model.Relationship) subject {
		child := after[model.Label(r.From.Schema, r.From.Entity)]
		return about(r, c.entities.oldOf[child], child)
	}
	withName := func(ends func(*model.Relationship) string) func(*model.Relationship) string {
		return func(r *model.Relationship) string { return ends(r) + " " + r.Name + " " + r.Description }
	}
	newPairing(c.withoutFlipped(c.old.Relationships, before), c.withoutFlipped(c.new.Relationships, after)).byKeys(withName(oldEnds), withName(newEnds)).byKeys(oldEnds, newEnds).each(func(r *model.Relationship) {
		child := before[model.Label(r.From.Schema, r.From.Entity)]
		if kept := c.entities.newOf[child]; kept != nil || child == nil {
			about(r, child, kept).removed(newEnds(r), "")
		}
	}, func(r *model.Relationship) {
		s := aboutNew(r)
		s.added(sentence(newEnds(r), when(r.OnDelete != "", "ON DELETE "+string(r.OnDelete))), when(s.bindsExistingRows(r), "existing rows may have no parent"))
	}, func(old, new *model.Relationship) {
		if old.Name != new.Name || old.Type != new.Type || old.OnDelete != new.OnDelete || old.OnUpdate != new.OnUpdate ||
			old.IsLogical != new.IsLogical || old.Description != new.Description {
			s := aboutNew(new)
			s.label = cmp.Or(when(new.Name == "", "relationship "+newEnds(new)), s.label)
			s.compareRelationship(old, new)
		}
	})
}

// withoutFlipped leaves out what lower sources say of a table that entered or left the winning source: its
// foreign keys, and the lines without columns that end on it.
func (c *comparer) withoutFlipped(relationships []*model.Relationship, entities map[string]*model.Entity) []*model.Relationship {
	if len(c.flipped) == 0 {
		return relationships
	}
	isFlipped := func(end *model.End) bool {
		entity := entities[model.Label(end.Schema, end.Entity)]
		return c.flipped[entity] && entity.IsExtra
	}
	return slices.DeleteFunc(slices.Clone(relationships), func(r *model.Relationship) bool {
		return isFlipped(&r.From) || len(r.From.Columns) == 0 && isFlipped(&r.To)
	})
}

func byName(entities []*model.Entity) map[string]*model.Entity {
	named := make(map[string]*model.Entity, len(entities))
	for _, entity := range entities {
		named[exactKey(&entity.Object)] = entity
	}
	return named
}

// bindsExistingRows is false for a foreign key of a new table, or on a new column that starts as NULL.
func (s subject) bindsExistingRows(r *model.Relationship) bool {
	old, new := s.change.Before, s.change.After
	if old == nil || new == nil || r.IsLogical || r.Type == model.ManyToMany || len(r.From.Columns) == 0 {
		return false
	}
	existing := s.current(old, columnNames(old.Columns))
	return !slices.ContainsFunc(r.From.Columns, func(name string) bool {
		column := new.Column(name)
		return column != nil && !slices.Contains(existing, name) && !column.IsRequired() && column.Default == ""
	})
}

func (s subject) compareRelationship(old, new *model.Relationship) {
	action := func(a model.Action) string { return string(cmp.Or(a, model.NoAction)) }
	refuses := func(a model.Action) bool { return a == "" || a == model.Restrict }
	s.name(old.Name, new.Name)
	s.field("type", string(old.Type), string(new.Type), "")
	s.field("onDelete", action(old.OnDelete), action(new.OnDelete), when(!refuses(old.OnDelete) || !refuses(new.OnDelete), "deleting a parent row has another effect"))
	s.field("onUpdate", action(old.OnUpdate), action(new.OnUpdate), when(!refuses(old.OnUpdate) || !refuses(new.OnUpdate), "changing a parent's key has another effect"))
	s.flag("isLogical", "known to the ORM only", old.IsLogical, new.IsLogical, when(old.IsLogical, "existing rows may have no parent"))
	s.field("description", old.Description, new.Description, "")
}
