package merge

import (
	"cmp"
	"slices"

	"erkb/model"
)

func (l *link) String() string {
	child, parent := l.Ends()
	describe := func(end *model.End) string {
		name := model.Label(end.Schema, end.Entity)
		if len(end.Columns) == 0 {
			return name
		}
		return name + list(end.Columns)
	}
	if l.Type == model.ManyToMany {
		return describe(child) + " <-> " + describe(parent)
	}
	return describe(child) + " -> " + describe(parent)
}

// reportLink reports a drift of a link whose child is known.
func (db *database) reportLink(l *link, d drift, winner, loser *input) {
	d.rule, d.object, d.winner, d.loser = Relationship, &l.child.winner().Object, winner, loser
	d.related = within(d.related, l.child.winner())
	if d.at.File == "" {
		d.at = loser.location()
	}
	db.report(withColumn(d, l.childColumns()))
}

func (db *database) compareLinks(won, lost *link) {
	if won.child == nil || won.IsLogical || lost.IsLogical || lost.from.Role == model.RoleTypes {
		return
	}
	differ := func(expected, actual string) {
		db.reportLink(won, drift{
			subject: "relationship " + won.String(), expected: expected, actual: actual,
			related: won.Origin().Location, at: lost.Origin().Location,
		}, won.from, lost.from)
	}
	// Other sources derive a cardinality from their unique keys, whose drift is reported by itself.
	isStated := won.Confidence != model.Low && lost.Confidence != model.Low
	if lost.from.isSketch() && isStated && !sameCardinality(won, lost) && !db.isThroughJoinTable(lost) {
		differ(cardinalityFrom(won.child, won), cardinalityFrom(won.child, lost))
	}
	if won.child != lost.child {
		return
	}
	if a, b := won.parentColumns(), lost.parentColumns(); len(a) > 0 && len(b) > 0 && !model.SameColumns(a, b) && lost.Type != model.OneToOne {
		differ("to "+list(a), "to "+list(b))
	} else if model.SameColumns(a, b) && isCrossed(won, lost) {
		differ(won.String(), lost.String())
	}
	compareActions := func(event string, action func(*link) model.Action) {
		expected, actual := action(won), action(lost)
		if effect(expected) != effect(actual) && won.contradicts(event, expected, actual) && lost.contradicts(event, actual, expected) {
			differ(event+string(cmp.Or(expected, model.NoAction)), event+string(cmp.Or(actual, model.NoAction)))
		}
	}
	compareActions(onDelete, func(l *link) model.Action { return l.OnDelete })
	compareActions(onUpdate, func(l *link) model.Action { return l.OnUpdate })
}

// isCrossed reports whether two keys over the same columns pair them differently.
func isCrossed(a, b *link) bool {
	pairs := func(l *link) (pairs []string) {
		for i, parent := range l.parentColumns()[:min(len(l.parentColumns()), len(l.childColumns()))] {
			pairs = append(pairs, l.childColumns()[i]+"="+parent)
		}
		return pairs
	}
	return len(a.parentColumns()) > 1 && model.SameColumns(a.childColumns(), b.childColumns()) && !model.SameColumns(pairs(a), pairs(b))
}

const onDelete, onUpdate = "ON DELETE ", "ON UPDATE "

// contradicts is false where the link has no action only because its source need not, or cannot, state the other.
func (l *link) contradicts(event string, own, other model.Action) bool {
	switch {
	case l.from.isSketch():
		return own != ""
	case effect(own) != model.NoAction:
		return true
	case l.from.showsPart():
		return event == onDelete && other == model.Cascade
	}
	// Entity Framework has no word for what an update does.
	return event == onDelete || !slices.Contains([]model.SourceKind{"efcore", "efmigrations", "ef6"}, l.from.Kind)
}

// cardinalityFrom reads a link from one of its tables to the other.
func cardinalityFrom(start *table, l *link) string {
	switch {
	case l.Type == model.OneToOne || l.Type == model.ManyToMany:
		return string(l.Type)
	case l.child == start:
		return string(model.ManyToOne)
	}
	return string(model.OneToMany)
}

// effect is the same for the actions that refuse the change.
func effect(action model.Action) model.Action {
	if action == "" || action == model.Restrict {
		return model.NoAction
	}
	return action
}

// reportMissingLinks reports each foreign key that a source lacks although it has the columns and both tables.
func (db *database) reportMissingLinks() {
	if len(db.sources) == 1 {
		return
	}
	defined := map[*input]map[*table]bool{}
	for _, in := range db.sources {
		defined[in] = make(map[*table]bool, len(in.tables))
		for _, t := range in.tables {
			defined[in][t] = true
		}
	}
	for _, l := range db.links {
		if l.child == nil || l.IsLogical || l.from.isSketch() || l.child.winner().from != l.from {
			continue
		}
		for _, loser := range l.child.definitions[1:] {
			lacksColumns := slices.ContainsFunc(l.childColumns(), func(name string) bool { return columnOf(loser.Entity, loser.from, name) == nil })
			if l.statedBy[loser.from] || loser.from.Role == model.RoleTypes || loser.Incomplete || loser.Kind != model.KindTable ||
				lacksColumns && !loser.from.isSketch() || !loser.from.isSQL() && !defined[loser.from][l.parent] {
				continue
			}
			db.reportLink(l, drift{
				subject: "relationship " + l.String(), expected: l.String(), related: l.Origin().Location,
				at: heading(loser.Origin()), isOmission: loser.from.isSketch(),
			}, l.from, loser.from)
		}
	}
}
