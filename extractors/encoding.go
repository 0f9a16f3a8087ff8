package extractors

import (
	"strings"
	"unicode/utf8"

	"erkb/extractors/repo"
	"erkb/model"
)

// undecodedNames reports names and descriptions that were saved in a code page which the settings do not name.
func undecodedNames(kb *model.KnowledgeBase) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	check := func(at model.Location, what, text string) {
		if !utf8.ValidString(text) {
			diagnostics = append(diagnostics, model.Warn(model.ReadSyntax, at,
				`the %s "%s" holds bytes that are not UTF-8; name the file's code page with the encoding setting in %s, as in {"erkb": {"encoding": "windows-1252"}}`,
				what, strings.ToValidUTF8(text, "\uFFFD"), repo.SettingsFile))
		}
	}
	checkObject := func(object *model.Object) {
		check(object.Origin().Location, "name", object.QualifiedName())
		check(object.Origin().Location, "description", object.Description)
	}
	for _, entity := range kb.Entities {
		checkObject(&entity.Object)
		for _, column := range entity.Columns {
			check(column.Location, "name", column.Name)
			check(column.Location, "description", column.Description)
			check(column.Location, "default", column.Default)
		}
		for _, index := range entity.Indexes {
			check(index.Location, "name", index.Name)
		}
		for _, constraint := range entity.Constraints {
			check(constraint.Location, "name", constraint.Name)
			check(constraint.Location, "check", constraint.Expression)
		}
	}
	for _, relationship := range kb.Relationships {
		check(relationship.Origin().Location, "name", relationship.Name)
	}
	for _, enum := range kb.Enums {
		checkObject(&enum.Object)
		check(enum.Origin().Location, "list of values", strings.Join(enum.Values, ", "))
	}
	for _, routine := range kb.Routines {
		checkObject(&routine.Object)
	}
	return diagnostics
}
