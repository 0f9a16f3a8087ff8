package seed

import (
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/eval"
)

// link is a foreign key.
type link struct {
	name            string
	parent          *Table
	own, referenced []*Column
	// isOptional is set when NULL can switch the key off, and isDistinct when no two rows may share a parent.
	isOptional, isDistinct bool
	// isInStep ties row n to the parent's row n, because a cycle has already relied on that.
	isInStep bool
	// isToOwnRow is set while the current row refers to itself.
	isToOwnRow bool
	// shared are the places of columns that an earlier link fills; byShared finds the parent's rows by them.
	shared   []int
	byShared map[uint64][]int32
	indexed  int
}

func (p *planner) link(t *Table) error {
	for _, relationship := range p.Outgoing(t.Entity) {
		from, to := relationship.Ends()
		l := &link{name: fmt.Sprintf("%s (%s) to %s", strings.TrimSpace("the foreign key "+relationship.Name), strings.Join(from.Columns, ", "), to.QualifiedName())}
		l.own = t.named(from.Columns)
		if relationship.Type == model.ManyToMany || len(l.own) == 0 || slices.ContainsFunc(l.own, func(c *Column) bool { return !c.isWritten }) {
			continue
		}
		if _, parent := p.Ends(relationship); p.tables[parent] != nil {
			l.parent = p.tables[parent]
			l.referenced = l.parent.named(relationship.ReferencedColumns(parent))
		}
		l.isOptional = slices.ContainsFunc(l.own, func(c *Column) bool { return c.canBeNull })
		if len(l.referenced) != len(l.own) {
			if relationship.IsLogical {
				continue
			}
			if l.parent = nil; !l.isOptional {
				return fmt.Errorf("cannot fill %s: %s refers to rows that erkb cannot make", t.QualifiedName(), l.name)
			}
		}
		for _, key := range t.uniques {
			if !slices.ContainsFunc(t.keyColumns(key), func(c *Column) bool { return !slices.Contains(l.own, c) }) {
				// Where NULLs are equal, only one row could do without a parent.
				l.isDistinct, l.isOptional = true, l.isOptional && (!key.nullsAreEqual || key.filter != nil || l.parent == nil || l.parent == t)
			}
		}
		t.links = append(t.links, l)
	}
	slices.SortStableFunc(t.links, func(a, b *link) int { return a.urgency(t) - b.urgency(t) })
	for _, l := range t.links {
		for i, column := range l.own {
			if column.link != nil || l.parent == t && l.referenced[i] == column {
				l.shared = append(l.shared, i)
			} else {
				column.link = l
			}
		}
		for _, column := range l.referenced {
			column.isReferenced = true
		}
	}
	return nil
}

// urgency puts the links that are hardest to satisfy first, and those that read the row's own key last.
func (l *link) urgency(t *Table) int {
	urgency := -len(l.own)
	for weight, isEasy := range []bool{!l.isDistinct, l.isOptional, l.parent == t} {
		if isEasy {
			urgency += 100 << weight
		}
	}
	return urgency
}

// named is nil unless every name is a column.
func (t *Table) named(names []string) (columns []*Column) {
	for _, name := range names {
		if t.column(name) == nil {
			return nil
		}
		columns = append(columns, t.column(name))
	}
	return columns
}

func (t *Table) pickParents() {
	const nullOneIn = 8
	t.brokenLink = nil
	for _, l := range t.links {
		if l.isOptional && !l.isInStep && t.random.IntN(nullOneIn) == 0 && t.unlink(l) {
			continue
		}
		if !t.pickParent(l) && !t.unlink(l) {
			t.brokenLink = l
		}
	}
}

// unlink sets the link's columns to NULL as far as they allow it, and reports whether that switches it off.
func (t *Table) unlink(l *link) (isOff bool) {
	l.isToOwnRow = false
	for _, column := range l.own {
		if column.link == l && column.canBeNull {
			column.value = eval.Value{}
		} else if column.link == l && column.value.Kind == eval.Null {
			column.value, _ = column.draw(t)
		}
		isOff = isOff || column.value.Kind == eval.Null
	}
	return isOff
}

func (t *Table) pickParent(l *link) bool {
	if l.parent == nil {
		return false
	}
	if l.parent != t && !l.isOptional && l.parent.made == 0 {
		for _, column := range l.referenced {
			l.parent.promise(column)
		}
	}
	row, found := t.chooseRow(l)
	if l.isToOwnRow = l.parent == t && !l.isOptional && (!found || l.isDistinct); l.isToOwnRow {
		return t.followOwnKey()
	}
	for i, column := range l.own {
		if found && column.link == l {
			column.value, found = column.fit(l.referenced[i].kept.at(row))
		}
	}
	return found
}

func (t *Table) chooseRow(l *link) (row int, found bool) {
	const attemptsInStep = 20
	available := l.parent.Count
	for _, column := range l.referenced {
		available = min(available, column.kept.count())
	}
	switch {
	case available == 0:
		return 0, false
	case len(l.shared) > 0:
		rows := l.rowsMatching(available)
		if len(rows) == 0 {
			return 0, false
		}
		return int(rows[t.random.IntN(len(rows))]), true
	case l.isDistinct && l.parent == t:
		return available - 1, true
	case l.isInStep || l.isDistinct && t.attempt < attemptsInStep:
		return t.made % available, true
	default:
		return t.random.IntN(available), true
	}
}

// rowsMatching finds the parent's rows that agree with the columns which are already filled.
func (l *link) rowsMatching(available int) []int32 {
	if l.byShared == nil {
		l.byShared = map[uint64][]int32{}
	}
	values := make([]eval.Value, len(l.shared))
	for ; l.indexed < available; l.indexed++ {
		for i, at := range l.shared {
			values[i] = l.referenced[at].kept.at(l.indexed)
		}
		l.byShared[hash(values)] = append(l.byShared[hash(values)], int32(l.indexed))
	}
	for i, at := range l.shared {
		values[i] = l.own[at].value
	}
	return l.byShared[hash(values)]
}

// followOwnKey keeps a row that refers to itself doing so after its key has changed.
func (t *Table) followOwnKey() (agrees bool) {
	agrees = true
	for _, l := range t.links {
		for i, column := range l.own {
			if l.isToOwnRow && column.link == l {
				column.value = l.referenced[i].value
			}
			agrees = agrees && (!l.isToOwnRow || column.value == l.referenced[i].value)
		}
	}
	return agrees
}

// promise settles all the values of a key column before its table is made, for a child that a cycle puts first.
func (t *Table) promise(column *Column) {
	if column.isPromised {
		return
	}
	column.isPromised = true
	if l := column.link; l != nil && l.parent != nil {
		source := l.referenced[slices.Index(l.own, column)]
		if l.isInStep = true; l.parent.made == 0 {
			l.parent.promise(source)
		}
		for row := 0; row < t.Count && source.kept.count() > 0; row++ {
			column.kept.add(source.kept.at(row % source.kept.count()))
		}
		return
	}
	column.isUnique, t.attempt = true, 1
	for ; t.made < t.Count; t.made++ {
		value, _ := column.draw(t)
		column.kept.add(value)
	}
	t.made = 0
}

// store holds a column's values, in eight bytes each while they are whole numbers.
type store struct {
	numbers []int64
	others  []eval.Value
}

func (s *store) count() int { return len(s.numbers) + len(s.others) }

func (s *store) add(value eval.Value) {
	if value.Kind == eval.Int && s.others == nil {
		s.numbers = append(s.numbers, value.Int)
	} else {
		s.others = append(s.others, value)
	}
}

func (s *store) at(row int) eval.Value {
	if row < len(s.numbers) {
		return eval.OfInt(s.numbers[row])
	}
	return s.others[row-len(s.numbers)]
}
