package merge

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

// fit is how well a source's tables coincide with a group's.
type fit struct {
	in     *input
	group  *group
	tables map[*model.Entity]*table
	// alike counts the tables that have the same name and mostly the same columns; clashes, the same name only.
	alike, clashes int
	// sameFile counts the tables that both take from one file, as two contexts over the same classes do.
	sameFile int
	// size and groupSize count the tables of each side.
	size, groupSize int
}

func measure(in *input, to *group) fit {
	f := fit{in: in, group: to, tables: to.catalog.match(in)}
	for _, entity := range in.Entities {
		switch known := f.tables[entity]; {
		case isBookkeeping(entity.Name) || entity.Kind == model.KindView && known == nil:
			continue
		case known == nil:
		case areAlike(known.winner().Entity, definition{entity, in}):
			if f.alike++; slices.ContainsFunc(known.definitions, func(d definition) bool { return d.Origin().File == entity.Origin().File }) {
				f.sameFile++
			}
		default:
			f.clashes++
		}
		f.size++
	}
	// Only the smaller side matters, so a large group need not be counted to its end.
	for _, known := range to.catalog.tables {
		if entity := known.winner(); entity.Kind != model.KindView && !isBookkeeping(entity.Name) {
			if f.groupSize++; f.groupSize > 4*f.size {
				break
			}
		}
	}
	return f
}

// areAlike reports whether most columns of the narrower table are in the other.
func areAlike(known *model.Entity, next definition) bool {
	narrower := min(len(known.Columns), len(next.Columns))
	return narrower == 0 || 2*len(pairColumns(known, next).winnerOf) > narrower
}

// share is the part of the smaller side that the other has too. A name alone counts for less.
func (f fit) share() float64 {
	const nameAlone = 0.6
	return (float64(f.alike) + nameAlone*float64(f.clashes)) / float64(max(1, min(f.size, f.groupSize)))
}

// hasKin reports whether the group holds the source's own counterpart, such as a context's snapshot.
func (f fit) hasKin() bool {
	return f.in.isORM() && f.group.has(func(other *input) bool {
		return other.isORM() && other.Role != f.in.Role && other.Name == f.in.Name && (other.Name != "" || other.Kind == f.in.Kind)
	})
}

// hasRival reports whether the group's tables come from another source of the same sort, such as another
// service's context.
func (f fit) hasRival() bool {
	return f.in.isORM() && !f.group.has((*input).isSQL) && f.group.has(func(other *input) bool {
		return other.Kind == f.in.Kind && other.Role == f.in.Role
	})
}

// isSiblingOf reports whether the sources themselves say that they are two databases: scripts by the database
// that they use, and a stored knowledge base by its names.
func (g *group) isSiblingOf(in *input) bool {
	if in.Name == "" || len(g.sources) == 0 {
		return false
	}
	if in.Role == model.RoleScript {
		first := g.sources[0]
		return first.Role == model.RoleScript && first.Name != "" && !strings.EqualFold(first.Name, in.Name)
	}
	return in.Role == model.RoleDiagram && g.has(func(other *input) bool { return other.Path == in.Path && other.Name != in.Name })
}

func (f fit) isSameDatabase() bool {
	switch {
	case f.alike+f.clashes == 0 || f.group.isSiblingOf(f.in):
		return false
	case f.in.Role == model.RoleProject:
		return 2*f.sameFile > f.size
	case f.in.isSketch():
		return f.share() >= 0.5 || f.alike > 0 && (f.clashes == 0 && f.share() >= 0.25 || f.group.isSketched() && f.alike > f.clashes)
	case !speaks(f.in.Dialect, f.group.dialect):
		// One model may serve several engines.
		return f.in.Role == model.RoleModel && f.share() > 0.5 && !f.hasRival()
	case f.hasRival():
		isCopy := f.alike > 2 && 10*f.alike >= 9*max(f.size, f.groupSize)
		return f.in.Role == model.RoleModel && (isCopy || f.share() >= 0.9 && 2*f.sameFile > f.size)
	case f.hasKin():
		return true
	case f.in.isSQL() && !f.group.has(func(other *input) bool { return other.Role != f.in.Role }):
		return f.alike > 0 && f.share() > 0.5 || f.clashes == max(f.size, f.groupSize) && f.clashes > 1
	}
	return f.share() >= 0.5 && (f.alike > 0 || max(f.size, f.groupSize) <= 2*f.clashes)
}

// isSpannedDatabase is the test for the tables that are left over once a source has found its main database.
func (f fit) isSpannedDatabase() bool {
	if f.in.isSketch() {
		return f.alike > 0 && !f.group.isSketched()
	}
	return 2*f.alike > f.groupSize && speaks(f.in.Dialect, f.group.dialect) && !f.group.has((*input).isORM)
}

// bestFit measures the groups that share most names with the source, and returns the best that passes.
func (g *grouper) bestFit(in *input, passes func(fit) bool) *fit {
	votes := map[*group]int{}
	var candidates []*group
	for _, entity := range in.Entities {
		for _, candidate := range g.groupsWith(entity.Name) {
			if votes[candidate]++; votes[candidate] == 1 && len(candidate.sources) > 0 {
				candidates = append(candidates, candidate)
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b *group) int {
		return cmp.Or(votes[b]-votes[a], b.closeness(in)-a.closeness(in))
	})
	const measured = 12
	var best *fit
	for _, candidate := range candidates[:min(len(candidates), measured)] {
		if f := measure(in, candidate); passes(f) && (best == nil || f.beats(*best)) {
			best = &f
		}
	}
	return best
}

func (f fit) beats(other fit) bool {
	return cmp.Or(
		compareFlags(f.hasKin(), other.hasKin()),
		compareFlags(!f.hasRival(), !other.hasRival()),
		compareFlags(speaks(f.in.Dialect, f.group.dialect), speaks(f.in.Dialect, other.group.dialect)),
		compareFlags(!f.group.isSketched(), !other.group.isSketched()),
		2*(f.alike-other.alike)+f.clashes-other.clashes,
		f.group.closeness(f.in)-other.group.closeness(f.in),
	) > 0
}
