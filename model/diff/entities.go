package diff

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
	"erkb/model/suggest"
)

func (c *comparer) aboutEntity(old, new *model.Entity) subject {
	entity := cmp.Or(new, old)
	s := c.about(Object(cmp.Or(entity.Kind, model.KindTable)), &entity.Object)
	s.change.Before, s.change.After = old, new
	return s
}

func columnNames(columns []*model.Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

func (c *comparer) compareEntities() {
	c.renames, c.flipped = map[*model.Entity]map[string]string{}, map[*model.Entity]bool{}
	c.entities = newPairing(c.old.Entities, c.new.Entities).
		by(func(e *model.Entity) string { return exactKey(&e.Object) }).
		by(func(e *model.Entity) string { return foldedKey(&e.Object) }).
		bySole(func(e *model.Entity) string { return suggest.Fold(e.Name) }).
		bySole(func(e *model.Entity) string {
			return when(len(e.Columns) > 1, string(e.Kind)+strings.Join(signatures(e), ","))
		}).
		byLikeness(sharedColumns)
	removed := func(old *model.Entity) {
		c.aboutEntity(old, nil).removed(describeEntity(old), cmp.Or(when(old.Kind == model.KindTable, losesData), breaksUsers))
	}
	added := func(new *model.Entity) { c.aboutEntity(nil, new).added(describeEntity(new), "") }
	c.entities.each(removed, added, func(old, new *model.Entity) {
		// A table that leaves the winning source is dropped, though a stale diagram or model may still have it.
		switch {
		case old.IsExtra != new.IsExtra:
			delete(c.entities.oldOf, new)
			delete(c.entities.newOf, old)
			if c.flipped[old], c.flipped[new] = true, true; new.IsExtra {
				removed(old)
			} else {
				added(new)
			}
		case old != new && !isUntouched(old, new):
			c.aboutEntity(old, new).compareEntity(old, new)
		}
	})
}

func describeEntity(e *model.Entity) string {
	return sentence(list(columnNames(e.Columns)), when(e.IsExtra, "outside the winning source"))
}

// isUntouched spares the many tables that did not change the search for what did.
func isUntouched(old, new *model.Entity) bool {
	sameColumn := func(a, b *model.Column) bool {
		x, y := *a, *b
		x.Nullable, y.Nullable = nil, nil
		return x == y && (a.Nullable == nil) == (b.Nullable == nil) && a.IsRequired() == b.IsRequired()
	}
	x, y := *old, *new
	x.Columns, y.Columns = nil, nil
	return slices.EqualFunc(old.Columns, new.Columns, sameColumn) && reflect.DeepEqual(&x, &y)
}

func signatures(e *model.Entity) []string {
	texts := make([]string, len(e.Columns))
	for i, column := range e.Columns {
		texts[i] = strings.ToLower(column.Name) + " " + column.Type
	}
	return texts
}

// sharedColumns is the likeness of two tables: 0 unless they share three columns, and two thirds of the wider's,
// of which one is not of the sort that every table has.
func sharedColumns(old, new *model.Entity) int {
	const fewest = 3
	wider := max(len(old.Columns), len(new.Columns))
	if old.Kind != new.Kind || 3*min(len(old.Columns), len(new.Columns)) < 2*wider {
		return 0
	}
	pairs := newPairing(old.Columns, new.Columns).by(func(column *model.Column) string { return column.Name + " " + column.Type }).newOf
	isTelling := func(column *model.Column) bool { return pairs[column] != nil && !isBoilerplate(column.Name) }
	if len(pairs) < fewest || 3*len(pairs) < 2*wider || !slices.ContainsFunc(old.Columns, isTelling) {
		return 0
	}
	return 100 * len(pairs) / wider
}

func isBoilerplate(column string) bool {
	name := suggest.Fold(column)
	return name == "id" || slices.ContainsFunc([]string{"created", "updated", "modified", "deleted", "rowversion", "tenant"}, func(word string) bool {
		return strings.Contains(name, word)
	})
}

func (s subject) compareEntity(old, new *model.Entity) {
	s.renamedIfSo(&old.Object, &new.Object)
	s.field("kind", string(old.Kind), string(new.Kind), when(old.Kind == model.KindTable, losesData))
	s.field("description", old.Description, new.Description, "")
	s.renames[old] = s.compareColumns(old.Columns, new.Columns, new.Kind == model.KindTable)
	s.comparePrimaryKeys(old, new)
	s.compareIndexes(old, new)
	s.compareConstraints(old, new)
	s.field("temporal", describeTemporal(old.Temporal), describeTemporal(new.Temporal), when(old.Temporal != nil, "queries of its history may fail"))
	s.field("traits", describeTraits(old.Traits), describeTraits(new.Traits), "")
	s.expression("partitionBounds", old.PartitionBounds, new.PartitionBounds, "")
	s.flag("incomplete", "known only in part", old.Incomplete, new.Incomplete, "")
	s.definition(old.Definition, new.Definition)
}

func describeTemporal(t *model.Temporal) string {
	if t == nil {
		return ""
	}
	return sentence("versioned", when(t.HistoryTable != "", "in "+model.Label(t.HistorySchema, t.HistoryTable)),
		when(t.PeriodStart+t.PeriodEnd != "", "by "+list([]string{t.PeriodStart, t.PeriodEnd})))
}

func describeTraits(traits []model.Trait) string { return strings.Trim(fmt.Sprint(traits), "[]") }

// compareColumns returns the new name of each renamed column.
func (s subject) compareColumns(old, new []*model.Column, holdsRows bool) map[string]string {
	columns := newPairing(old, new).
		by(func(column *model.Column) string { return column.Name }).
		bySole(func(column *model.Column) string { return suggest.Fold(column.Name) })
	columns.byLikeness(likelyRename(columns))
	renames := map[string]string{}
	columns.each(func(old *model.Column) {
		s.part(Column, old.Name).removed(describeColumn(old), cmp.Or(when(holdsRows && old.Computed == "", losesData), breaksUsers))
	}, func(new *model.Column) {
		s.part(Column, new.Name).added(describeColumn(new), when(holdsRows && needsValue(new), "existing rows and inserts have no value for it"))
	}, func(old, new *model.Column) {
		if old.Name != new.Name {
			renames[old.Name] = new.Name
			s.part(Column, new.Name).likelyRenamed(s.part(Column, old.Name).label, old.Name, new.Name, holdsRows)
		}
	})
	for _, column := range new {
		if before := columns.oldOf[column]; before != nil {
			s.part(Column, column.Name).compareColumn(before, column, renames, holdsRows)
		}
	}
	if columns.isReordered() {
		s.field("columnOrder", list(columnNames(old)), list(columnNames(new)), "")
	}
	return renames
}

// likelyRename scores two columns by whether they stand in the same place, and have like names. Where both
// hold, the type may have changed in size too.
func likelyRename(columns *pairing[*model.Column]) func(old, new *model.Column) int {
	type place struct {
		after *model.Column
		steps int
	}
	places := map[*model.Column]place{}
	for _, side := range [][]*model.Column{columns.old, columns.new} {
		var at place
		for _, column := range side {
			if kept := cmp.Or(columns.oldOf[column], columns.oldOf[columns.newOf[column]]); kept != nil {
				at = place{after: kept}
			} else {
				at.steps++
				places[column] = at
			}
		}
	}
	return func(old, new *model.Column) (score int) {
		from, to := suggest.Fold(old.Name), suggest.Fold(new.Name)
		if strings.Contains(from, to) || strings.Contains(to, from) || len(suggest.Nearest(old.Name, []string{new.Name}, 1)) > 0 {
			score += 2
		}
		if places[old] == places[new] && old.IsRequired() == new.IsRequired() && old.Default == new.Default {
			score++
		}
		const bothSigns = 3
		isResized := score == bothSigns && sqltype.Parse(old.Type, "").Family == sqltype.Parse(new.Type, "").Family
		if old.Type != new.Type && !isResized || old.IsIdentity != new.IsIdentity {
			return 0
		}
		return score
	}
}

func needsValue(column *model.Column) bool {
	return column.IsRequired() && !column.IsIdentity && column.Default+column.Computed+column.Generated == "" && column.Type != "rowversion"
}

func describeColumn(column *model.Column) string {
	return sentence(cmp.Or(column.Type, string(column.PortableType)), when(column.Computed != "", "AS "+column.Computed), when(column.IsIdentity, "IDENTITY"),
		when(column.IsRequired(), "NOT NULL"), when(column.Nullable != nil && *column.Nullable, "NULL"), when(column.Default != "", "DEFAULT "+column.Default))
}

func describeIdentity(identity *model.Identity) string {
	identity = cmp.Or(identity, &model.Identity{})
	return list([]string{cmp.Or(identity.Seed, "1"), cmp.Or(identity.Increment, "1")})
}

func (s subject) compareColumn(old, new *model.Column, renames map[string]string, holdsRows bool) {
	if old.BaseType != new.BaseType && old.StoreType() != new.StoreType() {
		s.sqlType(cmp.Or(when(old.Type == new.Type, "baseType"), "type"), old.StoreType(), new.StoreType())
	} else if old.BaseType+new.BaseType != "" {
		s.field("type", old.Type, new.Type, "")
	} else {
		s.sqlType("type", old.Type, new.Type)
	}
	if old.Type == "" && new.Type == "" {
		s.field("portableType", string(old.PortableType), string(new.PortableType), when(old.PortableType != "", "existing values may not convert"))
	}
	s.field("enum", old.Enum, new.Enum, "")
	s.nullable(old.Nullable, new.Nullable, when(holdsRows, "existing rows may hold NULL"))
	s.flag("isIdentity", "an identity", old.IsIdentity, new.IsIdentity, breaksWrites)
	if old.IsIdentity == new.IsIdentity {
		s.field("identity", describeIdentity(old.Identity), describeIdentity(new.Identity), "")
	}
	s.expression("default", old.Default, new.Default, when(needsValue(new), "inserts that leave it out fail"))
	s.field("defaultName", old.DefaultName, new.DefaultName, "")
	s.expression("computed", s.renameIn(old.Computed, renames), new.Computed, when(old.Computed == "" || new.Computed == "", breaksWrites))
	s.flag("isPersisted", "persisted", old.IsPersisted, new.IsPersisted, "")
	s.field("generated", old.Generated, new.Generated, breaksWrites)
	s.field("clientDefault", old.ClientDefault, new.ClientDefault, "")
	s.field("collation", old.Collation, new.Collation, "values compare and sort differently")
	s.flag("isHidden", "hidden", old.IsHidden, new.IsHidden, when(new.IsHidden, "SELECT * no longer returns it"))
	s.field("description", old.Description, new.Description, "")
}
