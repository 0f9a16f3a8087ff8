package merge

import (
	"path"
	"slices"
	"strings"

	"erkb/model"
)

// doubt is a part of a model that its reader could not work out: a column, a table or, if both are empty, any of it.
type doubt struct{ table, column string }

// leavesDoubt reports whether the finding says that the source's model may be other than it was read.
func (in *input) leavesDoubt(d model.Diagnostic) bool {
	return in.Role == model.RoleModel && d.Rule == model.ReadUnresolved
}

// guessedNames holds the tables whose name or schema may be a guess; "" stands for all.
func (in *input) guessedNames() map[string]bool {
	names := map[string]bool{}
	for _, d := range in.Diagnostics {
		if in.leavesDoubt(d) && d.Column == "" {
			names[d.Entity] = true
		}
	}
	return names
}

// gatherDoubts notes each source's doubts under the names that won.
func (db *database) gatherDoubts() {
	for _, in := range db.sources {
		in.doubts = map[doubt]bool{}
		for _, d := range in.Diagnostics {
			if !in.leavesDoubt(d) {
				continue
			}
			name := d.Entity
			if t := in.tables[in.entityAt(&model.End{Schema: d.Schema, Entity: d.Entity})]; t != nil {
				name = t.winner().Name
			}
			in.doubts[doubt{name, strings.ToLower(d.Column)}] = true
		}
	}
}

// doubter returns the side whose reading may be the cause of the drift, or nil. What erkb could not evaluate
// may configure a table in any way, but seldom adds or removes a column.
func (d drift) doubter() *input {
	for _, side := range []*input{d.loser, d.winner} {
		isInDoubt := side.doubts[doubt{}] || side.doubts[doubt{table: d.object.Name}] || side.doubts[doubt{d.object.Name, strings.ToLower(d.column)}]
		if isInDoubt && d.rule != MissingColumn && d.rule != ExtraColumn {
			return side
		}
	}
	return d.unsure
}

// unsureOf returns the source of the first definition that is of low confidence, or nil.
func unsureOf(definitions ...definition) *input {
	if at := slices.IndexFunc(definitions, func(d definition) bool { return d.Confidence == model.Low }); at >= 0 {
		return definitions[at].from
	}
	return nil
}

func isGap(d model.Diagnostic) bool {
	return strings.HasPrefix(d.Rule, "read/") && d.Severity.AtLeast(model.Warning) && d.Column == ""
}

// mayHideTables reports whether some of the source could not be read, so that it may have more tables.
func (in *input) mayHideTables() bool {
	return in.IsPartial || slices.ContainsFunc(in.Diagnostics, isGap)
}

// failedOn reports whether the source has a definition or a file of that name that could not be read.
func (in *input) failedOn(name string) bool {
	if in.unread == nil {
		in.unread = map[string]bool{}
		for _, d := range in.Diagnostics {
			if file := strings.TrimSuffix(path.Base(d.File), path.Ext(d.File)); isGap(d) {
				in.unread[strings.ToLower(d.Entity)], in.unread[unqualified(file)] = true, true
			}
		}
	}
	return in.unread[strings.ToLower(name)]
}

// pointToUnconfirmed makes the first gap of a source say that it keeps differences from being reported.
func pointToUnconfirmed(diagnostics []model.Diagnostic) {
	if at := slices.IndexFunc(diagnostics, func(d model.Diagnostic) bool { return strings.HasPrefix(d.Rule, "read/") }); at >= 0 {
		diagnostics[at].Message += " (erkb check --rule " + Unconfirmed + " lists the drift that this leaves in doubt)"
	}
}
