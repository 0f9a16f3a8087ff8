package merge

import (
	"fmt"
	"path"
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
	// Unconfirmed replaces any of the others where the difference may be erkb's own.
	Unconfirmed = "drift/unconfirmed"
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
	// message replaces the one that the other fields make.
	message string
	// isOmission is set for what a diagram merely leaves out.
	isOmission    bool
	winner, loser *input
	// unsure is a source, if any, whose reader was not sure of the subject.
	unsure *input
}

func (db *database) report(d drift) { db.drifts = append(db.drifts, d) }

// isMoot is true of steps, which describe no one state, and of the details of a stale record.
func (d drift) isMoot() bool {
	return d.loser.isSteps || d.loser.isStale && d.rule != ExtraEntity && d.message == ""
}

// driftDiagnostics leaves to a model what its record only repeats, since the model is what people edit.
func (db *database) driftDiagnostics() (diagnostics []model.Diagnostic) {
	claimOf := func(d drift) drift {
		return drift{rule: d.rule, object: d.object, subject: d.subject, actual: d.actual, expected: d.expected}
	}
	madeBy := map[drift]*input{}
	for _, d := range db.drifts {
		if d.loser.Role == model.RoleModel && d.message == "" && d.doubter() == nil {
			madeBy[claimOf(d)] = d.loser
		}
	}
	for _, d := range db.drifts {
		if maker := madeBy[claimOf(d)]; d.isMoot() || maker != nil && d.loser.isRecordOf(maker) {
			continue
		}
		diagnostic := model.Diagnostic{
			Rule: d.rule, Severity: model.Warning, Message: d.String(), Location: d.at, Related: &d.related,
			Schema: d.object.Schema, Entity: d.object.Name, Column: d.column, Expected: d.expected, Actual: d.actual,
		}
		switch doubter := d.doubter(); {
		case doubter != nil:
			diagnostic.Rule, diagnostic.Severity, doubter.hidesDrift = Unconfirmed, model.Note, true
		case d.isOmission:
			diagnostic.Severity = model.Note
		case d.winner.isRecordOf(d.loser) || d.loser.isRecordOf(d.winner):
			diagnostic.Message += " (is a migration missing?)"
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}

func (d drift) String() string {
	has, lacks := place(d.related), place(d.at)
	switch {
	case d.message != "":
		return d.message
	case d.rule == MissingEntity:
		lacks = d.loser.title()
	case d.rule == ExtraEntity && d.expected == "":
		has, lacks = place(d.at), d.winner.title()
	case d.expected == "":
		has, lacks = lacks, has
	case d.actual != "":
		return fmt.Sprintf("%s is %s in %s but %s in %s", d.subject, d.actual, place(d.at), d.expected, place(d.related))
	}
	return fmt.Sprintf("%s is in %s but not in %s", d.subject, has, lacks)
}

func place(at model.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}

func label(object *model.Object) string { return model.Label(object.Schema, object.Name) }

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
