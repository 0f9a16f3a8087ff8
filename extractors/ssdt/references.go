package ssdt

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/msbuild"
	"erkb/model"
)

// isSameDatabase reports whether a reference adds to the project's own database, and so names no other.
func isSameDatabase(reference msbuild.Item) bool {
	return reference.Metadata("DatabaseSqlCmdVariable")+reference.Metadata("DatabaseVariableLiteralValue") == ""
}

// compiledParts reports the parts of a project's database that it has only as a .dacpac, in a file or a package.
func compiledParts(project *msbuild.Project) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	for _, reference := range slices.Concat(project.Items("ArtifactReference"), project.Items("PackageReference")) {
		name := path.Base(strings.ReplaceAll(reference.Include, `\`, "/"))
		if isSameDatabase(reference) && !definesNoTables(strings.ToLower(name), reference) {
			diagnostics = append(diagnostics, model.Warn(model.ReadUnsupported, reference.At,
				"%s is a compiled part of this database, so its objects are left out; a reference to its project would be read", name))
		}
	}
	return diagnostics
}

// definesNoTables knows the system databases, and the packages that only help a build.
func definesNoTables(name string, reference msbuild.Item) bool {
	return name == "master.dacpac" || name == "msdb.dacpac" || strings.HasPrefix(name, "microsoft.") ||
		strings.Contains(name, "rules") || strings.Contains(name, "smell") || strings.Contains(name, "analy") ||
		strings.EqualFold(reference.Metadata("PrivateAssets"), "all")
}
