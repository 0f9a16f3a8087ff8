package merge

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

func (c *comparison) comparePrimaryKeys() {
	won := c.winner.KeyColumns()
	lost, _ := c.inWinner(c.loser.KeyColumns())
	switch {
	case slices.EqualFunc(won, lost, strings.EqualFold):
		return
	case len(lost) == 0 && (c.loser.from.isSketch() || c.loser.Incomplete):
		return
	case len(won) == 0 && (c.winner.from.isSketch() || c.winner.Incomplete):
		return
	case c.loser.from.isSketch():
		// A diagram gives a key no order, and need not show all of its columns.
		if shown := slices.DeleteFunc(slices.Clone(won), func(name string) bool { return !c.loserHas([]string{name}) }); model.SameColumns(shown, lost) {
			return
		}
	case (!c.isExact || c.winner.from.Role == model.RoleModel) && model.SameColumns(won, lost):
		return
	}
	describe := func(columns []string) string {
		if len(columns) == 0 {
			return "none"
		}
		return list(columns)
	}
	d := drift{rule: PrimaryKey, subject: "the primary key of " + c.name(), expected: describe(won), actual: describe(lost)}
	if len(lost) > 0 && c.loser.Column(c.loser.KeyColumns()[0]) != nil {
		d.at = c.loser.Column(c.loser.KeyColumns()[0]).Location
	}
	c.differ(d)
}

// index is an index or a unique constraint, which are one fact, with the winner's spelling of its columns.
type index struct {
	model.Index
	// columns and meaning are texts that are equal for indexes on the same columns, and for equal indexes.
	columns, meaning string
}

func (c *comparison) indexesOf(side definition) []index {
	stated := make([]model.Index, 0, len(side.Indexes)+len(side.Constraints))
	for _, i := range side.Indexes {
		stated = append(stated, *i)
	}
	for _, constraint := range side.Constraints {
		if constraint.Type == model.Unique {
			stated = append(stated, model.Index{Name: constraint.Name, Columns: constraint.Columns, IsUnique: true, Location: constraint.Location})
		}
	}
	var indexes []index
	for _, i := range stated {
		isPlain := i.Method == "" && !slices.ContainsFunc(i.Columns, func(name string) bool { return side.Column(name) == nil })
		hasColumns := c.loserHas(i.Columns)
		if side == c.loser {
			i.Columns, hasColumns = c.inWinner(i.Columns)
		}
		// An index on a column that one side lacks is part of a drift that is already reported.
		if hasColumns && (isPlain || c.isExact) {
			indexes = append(indexes, c.identify(i))
		}
	}
	return indexes
}

func (c *comparison) identify(i model.Index) index {
	meanings := func(keys []string) []string {
		texts := make([]string, len(keys))
		for at, key := range keys {
			if texts[at] = strings.ToLower(key); c.winner.Column(key) == nil {
				texts[at] = c.meaning(key)
			}
		}
		return texts
	}
	parts := meanings(i.Columns)
	if i.IsUnique && c.loser.from.isSketch() {
		slices.Sort(parts)
	}
	columns := strings.Join(parts, ",")
	meaning := columns
	if i.IsUnique {
		meaning += "|unique"
	}
	if c.isExact {
		meaning += "|" + foldedSet(i.Includes) + "|" + foldedSet(meanings(i.Descending)) + "|" + strings.TrimPrefix(strings.ToLower(i.Method), "btree")
		if !i.CoversAllValues() {
			meaning += "|" + c.meaning(i.Filter)
		}
	}
	return index{i, columns, meaning}
}

func foldedSet(names []string) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(strings.ToLower(strings.Join(names, ",")), ",")), ",")
}

func (i index) String() string {
	columns := slices.Clone(i.Columns)
	for at, name := range columns {
		if model.ContainsName(i.Descending, name) {
			columns[at] += " DESC"
		}
	}
	text := list(columns)
	if i.Method != "" {
		text = i.Method + " " + text
	}
	if i.IsUnique {
		text = "UNIQUE " + text
	}
	if len(i.Includes) > 0 {
		text += " INCLUDE " + list(i.Includes)
	}
	if i.Filter != "" {
		text += " WHERE " + i.Filter
	}
	return text
}

// unmatched returns the items whose meaning the others lack.
func unmatched[T any](items, others []T, meaning func(T) string) []T {
	known := make(map[string]bool, len(others))
	for _, other := range others {
		known[meaning(other)] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return known[meaning(item)] })
}

func (c *comparison) compareIndexes() {
	won, lost := c.indexesOf(c.winner), c.indexesOf(c.loser)
	meaning := func(i index) string { return i.meaning }
	missing, extra := slices.DeleteFunc(unmatched(won, lost, meaning), c.isImplied), slices.DeleteFunc(unmatched(lost, won, meaning), c.isImplied)
	for _, i := range extra {
		d := drift{rule: Index, actual: i.String(), at: i.Location, subject: c.describeIndex(i)}
		at := slices.IndexFunc(missing, func(other index) bool {
			return other.columns == i.columns || i.Name != "" && strings.EqualFold(other.Name, i.Name)
		})
		if at >= 0 {
			d.subject, d.expected, d.related = c.nameIndex(missing[at]), missing[at].String(), missing[at].Location
			missing = slices.Delete(missing, at, at+1)
		} else if c.winner.from.showsPart() || c.winner.Incomplete {
			continue
		}
		c.differ(withColumn(d, i.Columns))
	}
	if c.loser.from.showsPart() || c.loser.Incomplete {
		return
	}
	for _, i := range missing {
		c.differ(withColumn(drift{rule: Index, expected: i.String(), related: i.Location, subject: c.describeIndex(i)}, i.Columns))
	}
}

func withColumn(d drift, columns []string) drift {
	if len(columns) > 0 {
		d.column = columns[0]
	}
	return d
}

func (c *comparison) describeIndex(i index) string { return c.nameIndex(i) + " " + i.String() }

func (c *comparison) nameIndex(i index) string {
	if i.Name == "" {
		return "the index on " + c.name()
	}
	return "index " + i.Name + " on " + c.name()
}

// isImplied reports whether the index exists whether or not a source writes it: that of the primary key,
// MySQL's on a foreign key, an ORM's twin for LIKE in PostgreSQL, or one that a diagram marks column by column for a wider unique key.
func (c *comparison) isImplied(i index) bool {
	isKeyOf := func(side definition) bool { return slices.EqualFunc(i.Columns, side.KeyColumns(), strings.EqualFold) }
	if i.Filter == "" && i.Method == "" && (isKeyOf(c.winner) || isKeyOf(c.loser)) {
		return true
	}
	if i.IsUnique {
		return c.loser.from.isSketch() && len(i.Columns) == 1 && c.marksWiderKey(i.Columns[0])
	}
	if c.dialect == model.Postgres && strings.HasSuffix(i.Name, "_like") {
		return c.loser.from.isORM()
	}
	return c.dialect == model.MySQL && slices.ContainsFunc(c.linksFrom[c.table], func(l *link) bool {
		child, _ := l.Ends()
		return model.SameColumns(child.Columns, i.Columns)
	})
}

func (c *comparison) marksWiderKey(column string) bool {
	var marked []string
	for _, key := range c.loser.UniqueKeys() {
		spelled, _ := c.inWinner(key)
		marked = append(marked, spelled...)
	}
	return slices.ContainsFunc(c.winner.UniqueKeys(), func(key []string) bool {
		return len(key) > 1 && model.ContainsName(key, column) &&
			!slices.ContainsFunc(key, func(name string) bool { return !model.ContainsName(marked, name) })
	})
}

func (c *comparison) compareChecks() {
	if !c.isExact || c.winner.from.showsPart() {
		return
	}
	checks := func(side definition) []*model.Constraint {
		return slices.DeleteFunc(slices.Clone(side.Constraints), func(k *model.Constraint) bool { return k.Type != model.Check })
	}
	meaning := func(k *model.Constraint) string { return c.meaning(k.Expression) }
	subject := func(k *model.Constraint) string {
		return "check " + cmp.Or(k.Name, "("+meaning(k)+")") + " on " + c.name()
	}
	won, lost := checks(c.winner), checks(c.loser)
	if slices.EqualFunc(won, lost, func(a, b *model.Constraint) bool { return a.Expression == b.Expression }) {
		return
	}
	missing := unmatched(won, lost, meaning)
	for _, k := range unmatched(lost, won, meaning) {
		d := drift{rule: Check, subject: subject(k), actual: k.Expression, at: k.Location}
		if at := slices.IndexFunc(missing, func(other *model.Constraint) bool { return k.Name != "" && strings.EqualFold(other.Name, k.Name) }); at >= 0 {
			d.expected, d.related = missing[at].Expression, missing[at].Location
			missing = slices.Delete(missing, at, at+1)
		}
		c.differ(d)
	}
	for _, k := range missing {
		if c.isFull && !c.loser.Incomplete {
			c.differ(drift{rule: Check, subject: subject(k), expected: k.Expression, related: k.Location})
		}
	}
}
