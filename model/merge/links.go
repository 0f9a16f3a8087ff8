package merge

import (
	"cmp"
	"slices"

	"erkb/model"
)

// link is a relationship whose ends have been given the winners' names. A table is nil where an end dangles.
type link struct {
	*model.Relationship
	from          *input
	child, parent *table
	// statedBy holds the other sources that have it.
	statedBy map[*input]bool
}

func (l *link) childColumns() []string {
	child, _ := l.Ends()
	return child.Columns
}

func (l *link) parentColumns() []string {
	_, parent := l.Ends()
	return parent.Columns
}

// linkTables merges relationships. A foreign key is part of the structure of the table that holds it, so
// that table's winner states it, and the other sources agree or drift.
func (db *database) linkTables() {
	db.linksByEnds, db.linksFrom = map[[2]*table][]*link{}, map[*table][]*link{}
	var others []*link
	for _, in := range db.sources {
		for _, r := range in.Relationships {
			l := db.resolveLink(in, r)
			switch {
			case l.child != nil && db.isOnlyAClass(l.child) || l.parent != nil && db.isOnlyAClass(l.parent):
			case len(db.sources) == 1 || l.child != nil && l.child.winner().from == in && !in.isSketch():
				db.keep(l)
			default:
				others = append(others, l)
			}
		}
	}
	for _, l := range others {
		if known := db.counterpart(l); known != nil {
			db.compareLinks(known, l)
			known.absorb(l)
		} else {
			db.placeUnmatched(l)
		}
	}
	db.reportMissingLinks()
}

func (db *database) resolveLink(in *input, stated *model.Relationship) *link {
	r := *stated
	l := &link{Relationship: &r, from: in}
	resolve := func(end *model.End) *table {
		t := db.tableAt(in, end)
		if t != nil {
			end.Schema, end.Entity, end.Columns = t.winner().Schema, t.winner().Name, spelledAs(t, in, end.Columns)
		}
		return t
	}
	child, parent := r.Ends()
	l.child, l.parent = resolve(child), resolve(parent)
	if len(parent.Columns) == 0 && l.parent != nil && in.isSQL() && len(l.parent.winner().KeyColumns()) == len(child.Columns) {
		parent.Columns = l.parent.winner().KeyColumns()
	}
	return l
}

func (db *database) keep(l *link) {
	db.links = append(db.links, l)
	if len(db.sources) > 1 {
		ends := [2]*table{l.child, l.parent}
		db.linksByEnds[ends] = append(db.linksByEnds[ends], l)
		db.linksFrom[l.child] = append(db.linksFrom[l.child], l)
	}
}

// counterpart finds the link of another source that this one restates.
func (db *database) counterpart(l *link) *link {
	var best *link
	bestScore := 0
	consider := func(known *link, isReversed bool) {
		columns := l.childColumns()
		if isReversed {
			columns = l.parentColumns()
		}
		isSame := len(columns) > 0 && model.SameColumns(columns, known.childColumns())
		isOpen := len(columns) == 0 || len(known.childColumns()) == 0 || l.from.isSketch() && l.hasGuessedColumns()
		if known.from == l.from || !isSame && !isOpen || l.parent == nil && !isSame {
			return
		}
		score := 1
		for _, merit := range []bool{isSame, !isReversed, !known.statedBy[l.from], sameCardinality(known, l)} {
			if score *= 2; merit {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = known, score
		}
	}
	for _, known := range db.linksByEnds[[2]*table{l.child, l.parent}] {
		consider(known, false)
	}
	if l.from.isSketch() || l.IsLogical || l.Type == model.ManyToMany {
		for _, known := range db.linksByEnds[[2]*table{l.parent, l.child}] {
			consider(known, true)
		}
	}
	return best
}

// hasGuessedColumns reports whether a diagram's line ends on a name that is no column of the table.
func (l *link) hasGuessedColumns() bool {
	return l.child != nil && !hasColumns(l.child.winner().Entity, l.childColumns())
}

func hasColumns(entity *model.Entity, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return entity.Column(name) == nil })
}

func sameCardinality(a, b *link) bool {
	toOne := func(l *link) bool { return l.Type == model.ManyToOne || l.Type == model.OneToMany }
	return a.Type == b.Type && !toOne(a) || toOne(a) && toOne(b) && a.child == b.child
}

func (l *link) absorb(other *link) {
	if l.statedBy == nil {
		l.statedBy = map[*input]bool{}
	}
	if !l.statedBy[other.from] {
		l.Sources = withOrigins(slices.Clip(l.Sources), other.Sources)
	}
	l.statedBy[other.from] = true
	l.Description = cmp.Or(l.Description, other.Description)
	if len(l.childColumns()) == 0 && l.child == other.child && sameCardinality(l, other) && !other.hasGuessedColumns() {
		child, parent := l.Ends()
		child.Columns, parent.Columns = other.childColumns(), other.parentColumns()
	}
}

// placeUnmatched keeps a link that no winner could have stated, and reports one that a winner contradicts.
func (db *database) placeUnmatched(l *link) {
	isUnstated := func(t *table) bool {
		return t == nil || t.winner().from == l.from || t.winner().from.isSketch() || !t.winner().statesStructure()
	}
	switch {
	case isUnstated(l.child) || isUnstated(l.parent) && len(l.childColumns()) == 0:
		db.keep(l)
	case l.IsLogical:
		isTaken := slices.ContainsFunc(db.linksFrom[l.child], func(known *link) bool { return model.SameColumns(known.childColumns(), l.childColumns()) })
		if l.parent != nil && !isTaken && hasColumns(l.child.winner().Entity, l.childColumns()) && !db.isThroughJoinTable(l) {
			db.keep(l)
		}
	case l.from.Role == model.RoleTypes || db.isThroughJoinTable(l) || l.hasGuessedColumns():
	case l.child.winner().Kind == model.KindView || l.parent != nil && l.parent.winner().Kind == model.KindView:
	case !l.child.winner().Incomplete:
		db.reportLink(l, drift{actual: l.String(), at: l.Origin().Location, subject: "relationship " + l.String()}, l.child.winner().from, l.from)
	}
}

// isThroughJoinTable reports whether a many-to-many line stands for a table with a foreign key to each end.
func (db *database) isThroughJoinTable(l *link) bool {
	if l.Type != model.ManyToMany {
		return false
	}
	if db.linksTo == nil {
		db.linksTo = map[*table][]*link{}
		for _, known := range db.links {
			db.linksTo[known.parent] = append(db.linksTo[known.parent], known)
		}
	}
	near, far := l.child, l.parent
	if len(db.linksTo[far]) < len(db.linksTo[near]) {
		near, far = far, near
	}
	return slices.ContainsFunc(db.linksTo[near], func(first *link) bool {
		return slices.ContainsFunc(db.linksByEnds[[2]*table{first.child, far}], func(second *link) bool { return second != first })
	})
}
