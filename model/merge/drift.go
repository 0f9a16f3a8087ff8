package merge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"erkb/model"
)

// The rules of drift. "Missing" means that the winner has it and the loser does not; "extra" is the reverse.
const (
	MissingEntity = "drift/missing-entity"
	ExtraEntity   = "drift/extra-entity"
	MissingColumn = "drift/missing-column"
	ExtraColumn   = "drift/extra-column"
	ColumnType    = "drift/column-type"
	Nullability   = "drift/nullability"
	Default       = "drift/default"
	Identity      = "drift/identity"
	Computed      = "drift/computed"
	PrimaryKey    = "drift/primary-key"
	Relationship  = "drift/relationship"
	Index         = "drift/index"
	Check         = "drift/check"
	Enum          = "drift/enum"
)

// drift is one disagreement. An empty actual or expected value says that its side lacks the subject.
type drift struct {
	rule    string
	object  *model.Object
	column  string
	subject string
	// actual and at are the loser's, expected and related the winner's.
	actual, expected string
	at, related      model.Location
	// isNote is set for what a diagram merely leaves out, and for what rests on a guess.
	isNote        bool
	winner, loser *input
}

// hint says what may lie behind a drift, and whether it may be none. What erkb could not evaluate in a model
// may configure a table in any way, but seldom adds or removes a column.
func (d drift) hint() (text string, isUnsure bool) {
	isGuessed := func(in *input) bool { return in.unresolved[""] || in.unresolved[d.object.Name] }
	switch {
	case d.rule != MissingColumn && d.rule != ExtraColumn && (isGuessed(d.winner) || isGuessed(d.loser)):
		return " (but part of the model is known only at run time)", true
	case d.winner.isRecordOf(d.loser) || d.loser.isRecordOf(d.winner):
		return " (is a migration missing?)", false
	}
	return "", false
}

func (db *database) report(d drift) {
	if d.loser.isSteps {
		return
	}
	hint, isUnsure := d.hint()
	var message string
	switch {
	case d.rule == MissingEntity:
		message = fmt.Sprintf("%s is in %s but not in %s", d.subject, place(d.related), d.loser.title())
	case d.rule == ExtraEntity:
		message = fmt.Sprintf("%s is in %s but not in %s", d.subject, place(d.at), d.winner.title())
	case d.actual == "":
		message = fmt.Sprintf("%s is in %s but not in %s", d.subject, place(d.related), place(d.at))
	case d.expected == "":
		message = fmt.Sprintf("%s is in %s but not in %s", d.subject, place(d.at), place(d.related))
	default:
		message = fmt.Sprintf("%s is %s in %s but %s in %s", d.subject, d.actual, place(d.at), d.expected, place(d.related))
	}
	diagnostic := model.Diagnostic{
		Rule: d.rule, Severity: model.Warning, Message: message + hint, Location: d.at, Related: &d.related,
		Schema: d.object.Schema, Entity: d.object.Name, Column: d.column, Expected: d.expected, Actual: d.actual,
	}
	if d.isNote || isUnsure {
		diagnostic.Severity = model.Note
	}
	db.diagnostics = append(db.diagnostics, diagnostic)
}

func place(at model.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}

// label leaves out the default schema.
func label(object *model.Object) string {
	if keyOf(object.Schema, "").schema == "" {
		return object.Name
	}
	return object.QualifiedName()
}

func list(names []string) string { return "(" + strings.Join(names, ", ") + ")" }

// heading is the first line of a definition.
func heading(origin model.Origin) model.Location {
	return model.Location{File: origin.File, Line: origin.Line}
}

// location stands for a whole source: its own file, or else the first file of its folder.
func (in *input) location() model.Location {
	if len(in.Files) == 0 || path.Ext(in.Path) == path.Ext(in.Files[0]) || in.Role == model.RoleProject {
		return model.Location{File: in.Path, Line: 1}
	}
	return model.Location{File: in.Files[0], Line: 1}
}

// title names a whole source in a message.
func (in *input) title() string {
	switch {
	case len(in.Files) == 1 && in.Role != model.RoleProject:
		return in.Files[0]
	case in.Path == ".":
		return "the " + string(in.Kind) + " files"
	}
	return in.Path
}

// isRecordOf reports whether the source is what an ORM wrote down of that model, so that both state the same facts.
func (in *input) isRecordOf(other *input) bool {
	if in.Role != model.RoleRecord && in.Role != model.RoleMigrations || other.Role != model.RoleModel {
		return false
	}
	return in.Kind == other.Kind || in.Name != "" && in.Name == other.Name
}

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
	if len(db.sources) == 1 || authority.isSketch() {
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
		db.reportMissingTables(authority, team, expected)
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
			db.report(drift{
				rule: ExtraEntity, object: &t.winner().Object, subject: string(entity.Kind) + " " + label(&entity.Object),
				actual: string(entity.Kind), at: at, related: authority.location(),
				isNote: entity.Confidence == model.Low, winner: authority, loser: in,
			})
			if authority.Role == model.RoleProject && entity == t.winner().Entity && !isView {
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

func (db *database) reportMissingTables(authority *input, team []*input, expected []*table) {
	covered := map[*table]bool{}
	isUnsure := false
	for _, in := range team {
		for _, t := range in.tables {
			covered[t] = true
		}
		isUnsure = isUnsure || slices.ContainsFunc(in.Diagnostics, func(d model.Diagnostic) bool { return strings.HasPrefix(d.Rule, "read/") })
	}
	missing := slices.DeleteFunc(slices.Clone(expected), func(t *table) bool { return covered[t] })
	largest := slices.MaxFunc(team, func(a, b *input) int { return cmp.Compare(len(a.Entities), len(b.Entities)) })
	at, has := largest.location(), len(expected)-len(missing)
	if isFragment(has, len(expected)) {
		where := largest.title()
		if len(team) > 1 {
			where += fmt.Sprintf(" and %d more of its kind", len(team)-1)
		}
		db.diagnostics = append(db.diagnostics, model.Diagnostic{
			Rule: MissingEntity, Severity: model.Note, Location: at, Related: new(authority.location()),
			Message: fmt.Sprintf("only %d of the %d tables in %s are in %s", has, len(expected), authority.title(), where),
		})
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
		nearest := cmp.Or(inSchema[winner.Schema], largest)
		db.report(drift{
			rule: MissingEntity, object: &winner.Object, subject: "table " + label(&winner.Object),
			expected: "table", at: nearest.location(), related: heading(winner.Origin()),
			isNote: largest.isSketch() || isUnsure, winner: authority, loser: nearest,
		})
	}
}
