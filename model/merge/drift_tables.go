package merge

import (
	"cmp"
	"fmt"
	"slices"

	"erkb/model"
)

// fewTables is how many tables a source may lack before it is taken for a fragment rather than for out of date.
const fewTables = 10

func isFragment(has, of int) bool { return 2*has < of && of-has > fewTables }

// countsAsTable leaves out what sources need not agree on: views, and tables that a tool or the server adds.
func countsAsTable(entity *model.Entity) bool {
	return entity.Kind == model.KindTable && !isBookkeeping(entity.Name) && !slices.Contains(entity.Traits, model.TraitHistory)
}

func (in *input) statesColumns() bool {
	return slices.ContainsFunc(in.Entities, func(entity *model.Entity) bool { return len(entity.Columns) > 0 && entity.Kind != model.KindView })
}

// findAuthority returns the project, or else the first source that has the largest one's tables and is no fragment.
func (db *database) findAuthority() *input {
	whole := slices.DeleteFunc(slices.Clone(db.sources), func(in *input) bool { return in.isSketch() || !in.statesColumns() })
	if len(whole) == 0 || db.sources[0].Role == model.RoleProject {
		return db.sources[0]
	}
	largest := slices.MaxFunc(whole, func(a, b *input) int { return len(a.Entities) - len(b.Entities) })
	inLargest := make(map[*table]bool, len(largest.tables))
	for _, t := range largest.tables {
		inLargest[t] = true
	}
	return whole[slices.IndexFunc(whole, func(in *input) bool {
		return in.defines(inLargest) && !isFragment(len(in.Entities), len(largest.Entities))
	})]
}

// defines reports whether the source has any of the tables.
func (in *input) defines(tables map[*table]bool) bool {
	return slices.ContainsFunc(in.Entities, func(entity *model.Entity) bool { return tables[in.tables[entity]] })
}

// compareTableLists reports the tables that a source has and the authority lacks, and the reverse.
func (db *database) compareTableLists() {
	authority := db.authority
	if len(db.sources) == 1 || authority.showsPart() {
		return
	}
	official := map[*table]bool{}
	var expected []*table
	var judged []*input
	for _, in := range db.sources {
		// A source that repeats no table is another part of the same whole, unless a project is the whole.
		isPeer := (in.Role == authority.Role || authority.Role != model.RoleProject && !in.isSketch()) && !in.defines(official)
		if byPrecedence(in, authority) > 0 && !isPeer {
			judged = append(judged, in)
			continue
		}
		for _, entity := range in.Entities {
			t := in.tables[entity]
			if official[t] = true; in.Role == authority.Role && !in.isStray && countsAsTable(entity) {
				expected = append(expected, t)
			}
		}
	}
	db.reportExtraTables(authority, judged, official)
	for _, team := range teams(judged) {
		db.reportMissingTables(team, expected)
	}
}

func (db *database) reportExtraTables(authority *input, judged []*input, official map[*table]bool) {
	synonyms := map[key]bool{}
	for _, synonym := range authority.Synonyms {
		synonyms[keyOf(synonym.Schema, synonym.Name)] = true
	}
	for _, in := range judged {
		for _, entity := range in.Entities {
			t := in.tables[entity]
			isView := entity.Kind == model.KindView && authority.Role == model.RoleProject
			if official[t] || !countsAsTable(entity) && !isView || db.isOnlyAClass(t) || synonyms[keyOf(entity.Schema, entity.Name)] {
				continue
			}
			t.winner().IsExtra = true
			at := heading(entity.Origin())
			extra := drift{
				rule: ExtraEntity, object: &t.winner().Object, subject: string(entity.Kind) + " " + label(&entity.Object),
				actual: string(entity.Kind), at: at, related: authority.location(),
				unsure: unsureOf(definition{entity, in}), winner: authority, loser: in,
			}
			if authority.IsPartial || authority.failedOn(entity.Name) {
				extra.unsure = authority
			}
			if db.report(extra); authority.Role == model.RoleProject && entity == t.winner().Entity && !isView && extra.doubter() == nil {
				missing := model.Warn(model.MissingTableFile, at, "%s has no table file in the project %s", label(&entity.Object), authority.Path)
				missing.Schema, missing.Entity, missing.Related = entity.Schema, entity.Name, new(authority.location())
				db.diagnostics = append(db.diagnostics, missing)
			}
		}
	}
}

// teams gathers the sources that cover a database between them, such as the contexts of its modules.
// A source that states no columns, or only types, is not expected to cover anything.
func teams(sources []*input) (teams [][]*input) {
	type sort struct {
		kind model.SourceKind
		role model.Role
	}
	places := map[sort]int{}
	for _, in := range sources {
		if in.Role == model.RoleTypes || in.isSteps || !in.hasTables() || in.isORM() && !in.statesColumns() {
			continue
		}
		if at, found := places[sort{in.Kind, in.Role}]; found {
			teams[at] = append(teams[at], in)
		} else {
			places[sort{in.Kind, in.Role}], teams = len(teams), append(teams, []*input{in})
		}
	}
	return teams
}

func (db *database) reportMissingTables(team []*input, expected []*table) {
	covered := map[*table]bool{}
	for _, in := range team {
		for _, t := range in.tables {
			covered[t] = true
		}
	}
	missing := slices.DeleteFunc(slices.Clone(expected), func(t *table) bool { return covered[t] })
	largest := slices.MaxFunc(team, func(a, b *input) int { return cmp.Compare(len(a.Entities), len(b.Entities)) })
	lack := drift{rule: MissingEntity, winner: db.authority, loser: largest, isOmission: largest.showsPart()}
	if at := slices.IndexFunc(team, (*input).mayHideTables); at >= 0 && !lack.isOmission {
		lack.unsure = team[at]
	}
	others := ""
	if len(team) > 1 {
		others = fmt.Sprintf(" or the other %s sources", largest.Kind)
	}
	if has := len(expected) - len(missing); isFragment(has, len(expected)) {
		// A script with a few tables is a patch, and does not claim to hold the schema.
		if largest.isSQL() && has <= fewTables {
			return
		}
		largest.isStale = slices.ContainsFunc(db.sources, func(in *input) bool { return largest.isRecordOf(in) && len(in.Entities) > has+fewTables })
		lack.object, lack.at, lack.related = &model.Object{}, largest.location(), db.authority.location()
		lack.message = fmt.Sprintf("only %d of the %d tables in %s are in %s%s", has, len(expected), db.authority.title(), largest.title(), others)
		db.report(lack)
		return
	}
	inSchema := map[string]*input{}
	for _, in := range slices.Backward(append([]*input{largest}, team...)) {
		for _, t := range in.tables {
			inSchema[t.winner().Schema] = in
		}
	}
	for _, t := range missing {
		winner := t.winner()
		lack.loser = cmp.Or(inSchema[winner.Schema], largest)
		lack.object, lack.subject, lack.expected = &winner.Object, "table "+label(&winner.Object), "table"
		lack.at, lack.related = lack.loser.location(), heading(winner.Origin())
		db.report(lack)
	}
}
