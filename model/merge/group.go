package merge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"erkb/model"
)

// group is the sources of one database.
type group struct {
	name         string
	isConfigured bool
	// isNameDerived is set where neither the user nor the winning source gave the name.
	isNameDerived bool
	dialect       model.Dialect
	sources       []*input
	catalog       catalog
}

// has looks at the first sources only: they are the ones that make the database, and diagrams may be thousands.
func (g *group) has(test func(*input) bool) bool {
	const examined = 64
	return slices.ContainsFunc(g.sources[:min(len(g.sources), examined)], test)
}

// isSketched reports whether diagrams or types are all that describe the database.
func (g *group) isSketched() bool { return !g.has(func(in *input) bool { return !in.isSketch() }) }

type grouper struct {
	groups []*group
	// withStem lists the groups that have a table of that stem, but for the sources in unlisted.
	withStem map[string][]*group
	unlisted []membership
}

type membership struct {
	*input
	group *group
}

// groupSources returns the databases, the largest first, each with its sources in order of precedence.
func groupSources(inputs []*input, options Options) []*group {
	g := &grouper{withStem: map[string][]*group{}}
	inputs = g.placeConfigured(inputs, options)
	// A source is measured against larger ones, so that scripts with a few tables each find the whole schema.
	slices.SortStableFunc(inputs, func(a, b *input) int { return cmp.Or(a.stage()-b.stage(), len(b.Entities)-len(a.Entities)) })
	firstSketch := len(inputs)
	if at := slices.IndexFunc(inputs, (*input).isSketch); at >= 0 {
		firstSketch = at
	}
	for _, in := range inputs[:firstSketch] {
		g.place(in)
	}
	g.joinByForeignKeys()
	for _, in := range inputs[firstSketch:] {
		g.place(in)
	}
	for _, found := range g.groups {
		found.demoteSteps()
		slices.SortFunc(found.sources, byPrecedence)
	}
	slices.SortStableFunc(g.groups, func(a, b *group) int {
		return cmp.Or(compareFlags(a.isSketched(), b.isSketched()), len(b.catalog.tables)-len(a.catalog.tables), byPrecedence(a.sources[0], b.sources[0]))
	})
	return g.groups
}

// demoteSteps ranks with the migrations a script set that changes tables which only an ORM's record defines.
func (g *group) demoteSteps() {
	records := slices.DeleteFunc(slices.Clone(g.sources), func(in *input) bool { return in.Role != model.RoleRecord })
	for _, in := range g.sources {
		changesRecord := func(d model.Diagnostic) bool {
			table := &model.End{Schema: d.Schema, Entity: d.Entity}
			return d.Rule == model.DanglingReference && in.entityAt(table) == nil &&
				slices.ContainsFunc(records, func(record *input) bool { return record.entityAt(table) != nil })
		}
		if in.Role == model.RoleScript && slices.ContainsFunc(in.Diagnostics, changesRecord) {
			demoted := *in.Source
			demoted.Role = model.RoleMigrations
			in.Source, in.isSteps = &demoted, true
			for _, entity := range in.Entities {
				entity.Incomplete = true // the other steps may add columns
			}
		}
	}
}

func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// stage orders sources for grouping: those that make a database come before those that describe one.
func (in *input) stage() int {
	return slices.Index([]bool{
		in.Role == model.RoleProject,
		in.hasTables() && (in.Role == model.RoleScript || in.Role == model.RoleRecord),
		in.hasTables() && in.Role == model.RoleMigrations,
		in.hasTables() && !in.isSketch(),
		!in.isSketch(),
		in.Role == model.RoleDiagram,
		true,
	}, true)
}

func (in *input) hasTables() bool {
	return slices.ContainsFunc(in.Entities, func(entity *model.Entity) bool { return entity.Kind != model.KindView })
}

// placeConfigured returns the sources that the settings do not place.
func (g *grouper) placeConfigured(inputs []*input, options Options) []*input {
	for _, name := range slices.Sorted(maps.Keys(options.Databases)) {
		configured := &group{name: name, isConfigured: true}
		inputs = slices.DeleteFunc(inputs, func(in *input) bool {
			takesIn := func(glob string) bool {
				matches := func(file string) bool { return glob == file || options.Match != nil && options.Match(glob, file) }
				return matches(in.Path) || len(in.Files) > 0 && !slices.ContainsFunc(in.Files, func(file string) bool { return !matches(file) })
			}
			if !slices.ContainsFunc(options.Databases[name], takesIn) {
				return false
			}
			g.join(configured, in)
			return true
		})
	}
	return inputs
}

func (g *grouper) join(to *group, in *input) {
	if len(to.sources) == 0 {
		g.groups = append(g.groups, to)
	}
	if !in.isSketch() || to.isSketched() {
		to.dialect = cmp.Or(to.dialect, in.Dialect)
	}
	to.sources = append(to.sources, in)
	to.catalog.add(in)
	g.unlisted = append(g.unlisted, membership{in, to})
}

func (g *grouper) groupsWith(name string) []*group {
	for _, member := range g.unlisted {
		for _, entity := range member.Entities {
			root := stem(entity.Name)
			if known := g.withStem[root]; len(known) == 0 || known[len(known)-1] != member.group {
				g.withStem[root] = append(known, member.group)
			}
		}
	}
	g.unlisted = nil
	// A name that hundreds of databases have tells them apart no better than one that a few have.
	const mostCandidates = 200
	known := g.withStem[stem(name)]
	return known[:min(len(known), mostCandidates)]
}

func (g *grouper) place(in *input) {
	if len(g.groups) == 0 {
		g.join(&group{}, in)
		return
	}
	best := g.bestFit(in, fit.isSameDatabase)
	if best == nil && in.Role == model.RoleProject {
		g.join(&group{}, in)
		return
	}
	if best == nil {
		g.join(cmp.Or(g.fallback(in), g.homeOfLoneTable(in), &group{}), in)
		return
	}
	if in.isSketch() || in.Role == model.RoleModel {
		in = g.shareOut(in, best)
	}
	g.join(best.group, in)
}

// shareOut gives other databases their tables of a diagram or a model that spans several, and returns the rest.
func (g *grouper) shareOut(in *input, main *fit) *input {
	used := map[*group]bool{main.group: true}
	for {
		unmatched := in.part(func(entity *model.Entity) bool { return main.tables[entity] == nil })
		other := g.bestFit(unmatched, func(f fit) bool { return !used[f.group] && f.isSpannedDatabase() })
		if other == nil {
			return in
		}
		used[other.group] = true
		share := in.part(func(entity *model.Entity) bool { return other.tables[entity] != nil })
		share.Schema = model.Schema{Entities: share.Entities, Relationships: share.Relationships}
		share.Diagnostics = nil
		g.join(other.group, share)
		in = in.part(func(entity *model.Entity) bool { return other.tables[entity] == nil })
	}
}

// part is a copy of the source with some of its entities, and the relationships among them.
func (in *input) part(keeps func(*model.Entity) bool) *input {
	source := *in.Source
	source.Entities = slices.DeleteFunc(slices.Clone(in.Entities), func(entity *model.Entity) bool { return !keeps(entity) })
	source.Relationships = slices.DeleteFunc(slices.Clone(in.Relationships), func(r *model.Relationship) bool {
		from, to := in.entityAt(&r.From), in.entityAt(&r.To)
		return from != nil && !keeps(from) || to != nil && !keeps(to)
	})
	return &input{Source: &source, order: in.order}
}

// fallback finds a database for a source whose tables coincide with none: diagrams that do not contradict
// each other are one picture, and views and routines belong to the nearest tables.
func (g *grouper) fallback(in *input) *group {
	var nearest *group
	for _, candidate := range g.groups {
		if !speaks(in.Dialect, candidate.dialect) || candidate.isSiblingOf(in) {
			continue
		}
		isPicture := in.isSketch() && !candidate.isConfigured && candidate.sources[0].Role == in.Role &&
			(in.Name == "" || candidate.sources[0].Name == "" || in.Role == model.RoleTypes)
		if in.hasTables() && (!isPicture || in.Role == model.RoleDiagram && measure(in, candidate).clashes > 0) {
			continue
		}
		if nearest == nil || candidate.closeness(in) > nearest.closeness(in) {
			nearest = candidate
		}
	}
	return nearest
}

// homeOfLoneTable gives a script with one table, which is no database by itself, to the only set of scripts.
// So a table stays in its database when it moves to another folder.
func (g *grouper) homeOfLoneTable(in *input) (home *group) {
	isLoose := func(script *input) bool { return script.Role == model.RoleScript && !script.IsHistory }
	if !isLoose(in) || in.Name != "" || len(in.Entities) != 1 {
		return nil
	}
	for _, candidate := range g.groups {
		if isLoose(candidate.sources[0]) && !candidate.isConfigured && speaks(in.Dialect, candidate.dialect) {
			if home != nil || len(candidate.catalog.match(in)) > 0 {
				return nil
			}
			home = candidate
		}
	}
	in.isStray = home != nil
	return home
}

func speaks(a, b model.Dialect) bool { return a == b || a == "" || b == "" }

// closeness counts the folders that the source's path shares with that of the group's nearest source.
func (g *group) closeness(in *input) (most int) {
	const compared = 8
	for _, member := range g.sources[:min(len(g.sources), compared)] {
		a, b := member.Path+"/", in.Path+"/"
		same := 0
		for same < min(len(a), len(b)) && a[same] == b[same] {
			same++
		}
		most = max(most, strings.Count(a[:same], "/"))
	}
	return most
}

// joinByForeignKeys makes one database of two with no table in common, where a foreign key leads from one
// to the other.
func (g *grouper) joinByForeignKeys() {
	if len(g.groups) < 2 {
		return
	}
	for _, from := range g.groups {
		for i := 0; i < len(from.sources); i++ {
			in := from.sources[i]
			for _, r := range in.Relationships {
				if to := g.soleOwner(from, in, r); to != nil && !to.isSiblingOf(in) && from.canAbsorb(to) {
					for _, member := range to.sources {
						g.join(from, member)
					}
					from.name, from.isConfigured = cmp.Or(from.name, to.name), from.isConfigured || to.isConfigured
					*to = group{}
				}
			}
		}
	}
	g.groups = slices.DeleteFunc(g.groups, func(emptied *group) bool { return len(emptied.sources) == 0 })
}

// soleOwner returns the one other group that has the table which a relationship cannot find in its own.
func (g *grouper) soleOwner(from *group, in *input, r *model.Relationship) (owner *group) {
	_, parent := r.Ends()
	if in.entityAt(parent) != nil || from.catalog.resolve(in, parent) != nil {
		return nil
	}
	for _, candidate := range g.groupsWith(parent.Entity) {
		if candidate != owner && speaks(from.dialect, candidate.dialect) && candidate.catalog.resolve(in, parent) != nil {
			if owner != nil {
				return nil
			}
			owner = candidate
		}
	}
	return owner
}

func (g *group) canAbsorb(other *group) bool {
	if g.isConfigured && other.isConfigured {
		return false
	}
	if len(g.catalog.tables) < len(other.catalog.tables) {
		g, other = other, g
	}
	g.catalog.index()
	return !slices.ContainsFunc(other.catalog.tables, func(t *table) bool {
		return len(g.catalog.byKey[keyOf(t.winner().Schema, t.winner().Name)]) > 0 && !isBookkeeping(t.winner().Name)
	})
}
