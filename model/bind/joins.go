package bind

import (
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// link is an equality between the columns of two tables.
type link struct {
	left, right value
	at          statement.Span
}

// crossesComma reports whether an equality of a WHERE clause joins a table that a comma brought in.
func (l link) crossesComma() bool {
	isListed := func(v value) bool { return v.from.source != nil && v.from.source.AfterComma }
	return isListed(l.left) || isListed(l.right)
}

// joinCondition binds the parts of a condition, and warns when no equality that joins two tables follows a key.
func (b *binder) joinCondition(parts []*statement.Expr, s *scope, joins func(link) bool) {
	var links []link
	for _, e := range parts {
		if e.Kind != statement.Equality {
			b.expression(e, s)
			continue
		}
		left, right := b.comparison(e, s)
		if left.isStored() && right.isStored() && left.from != right.from {
			links = append(links, link{left, right, e.Name.Span})
		}
	}
	const mostLinks = 32
	if b.isSilent || len(links) > mostLinks {
		return
	}
	for _, each := range links {
		isAlongside := func(other link) bool {
			isSamePair := other.left.from == each.left.from && other.right.from == each.right.from ||
				other.left.from == each.right.from && other.right.from == each.left.from
			return isSamePair && b.agree(other.left, other.right)
		}
		if !joins(each) || slices.ContainsFunc(links, isAlongside) {
			continue
		}
		if reason := b.offKey(each); reason != "" {
			b.report(JoinOffForeignKey, model.Warning, each.at, "%s is joined to %s, but %s", each.left.path(), each.right.path(), reason).
				about(each.left.owner, each.left.name)
			return
		}
	}
}

// isStored reports whether the value is a column that is read straight from its table.
func (v value) isStored() bool {
	if v.column == nil || v.from == nil || v.base == nil {
		return false
	}
	owner := v.from.owner
	return owner != nil && owner.entity != nil && owner.entity.Kind == model.KindTable
}

func (v value) path() string { return v.owner.Name + "." + v.name }

// place is a column of a table.
type place struct {
	table  *object
	column string
}

// reach lists the column itself, and then each that its foreign keys lead to.
func (b *binder) reach(v value) []place {
	const farthest = 64
	db := b.catalog.database(v.owner.Database)
	places := []place{{v.owner, strings.ToLower(v.name)}}
	for i := 0; i < len(places) && i < farthest; i++ {
		for _, key := range b.foreignKeys(places[i].table) {
			child, parent := key.Ends()
			at := slices.IndexFunc(child.Columns, func(name string) bool { return strings.EqualFold(name, places[i].column) })
			if at < 0 || at >= len(parent.Columns) {
				continue
			}
			for _, table := range db.find(parent.Schema, parent.Entity, "", b.dialect) {
				if next := (place{table, strings.ToLower(parent.Columns[at])}); !slices.Contains(places, next) {
					places = append(places, next)
				}
			}
		}
	}
	return places
}

func (b *binder) foreignKeys(table *object) []*model.Relationship {
	keys := b.catalog.database(table.Database).relationships[strings.ToLower(table.Name)]
	return slices.DeleteFunc(slices.Clone(keys), func(key *model.Relationship) bool {
		child, _ := key.Ends()
		return !strings.EqualFold(child.Schema, table.Schema)
	})
}

// agree reports whether two columns lead to the same key.
func (b *binder) agree(x, y value) bool {
	fromY := b.reach(y)
	return slices.ContainsFunc(b.reach(x), func(p place) bool { return slices.Contains(fromY, p) })
}

// offKey says why two columns that do not agree are an unlikely pair, or is "" where they may be meant.
func (b *binder) offKey(l link) string {
	for _, pair := range [][2]value{{l.left, l.right}, {l.right, l.left}} {
		own, other := pair[0], pair[1]
		if leads := b.reach(own); len(leads) > 1 && !own.isKey() && (other.isKey() || len(b.reach(other)) > 1 && !strings.EqualFold(own.name, other.name)) {
			return own.path() + " refers to " + leads[1].table.QualifiedName() + b.keyBetween(l, "; the foreign key between them is ")
		}
	}
	// Columns of one name, other than two keys, are most often a copy that no constraint declares.
	isCopy := strings.EqualFold(l.left.name, l.right.name) && (!l.left.isKey() || !l.right.isKey())
	if isCopy || mayRefer(l.left, l.right) || mayRefer(l.right, l.left) || l.left.owner == l.right.owner {
		return ""
	}
	return b.keyBetween(l, "the foreign key between them is ")
}

// mayRefer reports whether a column looks like a further reference to a key, which no constraint declares.
func mayRefer(v, key value) bool {
	if !key.isKey() || v.isKey() {
		return false
	}
	name := strings.ToLower(v.name)
	isNumbered := strings.TrimRight(name, "0123456789") != name
	return isNumbered || slices.ContainsFunc([]string{"id", "key", "by", "code", "no", "number"}, func(ending string) bool {
		return strings.HasSuffix(name, ending)
	})
}

func (v value) isKey() bool {
	return v.base.IsPrimaryKey && len(v.owner.entity.KeyColumns()) == 1
}

// keyBetween describes a foreign key between the two tables after a prefix, or is "" where there is none.
func (b *binder) keyBetween(l link, prefix string) string {
	left, right := l.left.owner, l.right.owner
	for _, pair := range [][2]*object{{left, right}, {right, left}} {
		for _, key := range b.foreignKeys(pair[0]) {
			child, parent := key.Ends()
			if strings.EqualFold(parent.Entity, pair[1].Name) && strings.EqualFold(parent.Schema, pair[1].Schema) && len(child.Columns) > 0 {
				return prefix + pair[0].Name + " (" + strings.Join(child.Columns, ", ") + ")"
			}
		}
	}
	return ""
}
