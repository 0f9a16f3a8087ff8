package efcore

import (
	"slices"
	"strings"

	"erkb/extractors/csharp"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/migrations"
	"erkb/extractors/efcore/symbols"
	"erkb/extractors/source"
	"erkb/model"
)

// migrationCandidates are the folders of migrations in projects that have no snapshot.
func (f *finder) migrationCandidates() []source.Candidate {
	var folders []string
	inFolder := map[string][]*csharp.Declared{}
	for _, declared := range symbols.DerivingNames(f.index, "Migration", "DbMigration") {
		folder, project := folderOf(declared.File), f.workspace.Owner(declared.File)
		isRecorded := func(s *snapshot) bool { return s.project == project && (project != nil || folderOf(s.File) == folder) }
		if slices.ContainsFunc(f.snapshots, isRecorded) || !containsAny(f.content(declared.File), "MigrationBuilder", classicNamespace) || !f.isCompiled(declared.File) {
			continue
		}
		if inFolder[folder] == nil {
			folders = append(folders, folder)
		}
		inFolder[folder] = append(inFolder[folder], declared)
	}
	candidates := make([]source.Candidate, len(folders))
	for i, folder := range folders {
		candidates[i] = source.Candidate{Kind: Migrations, Path: folder, Read: func() []*model.Source { return f.readMigrations(inFolder[folder]) }}
	}
	return candidates
}

func (f *finder) readMigrations(declared []*csharp.Declared) []*model.Source {
	table := symbols.New(f.job)
	files := make([]string, len(declared))
	for i, migration := range declared {
		files[i] = migration.File
	}
	table.Prefetch(files)
	var classes []*clr.Type
	for _, migration := range declared {
		table.Use(table.File(migration.File))
		classes = append(classes, classesIn(table, migration.File, migration.Name)...)
	}
	first := slices.Min(files)
	// The generated half of a migration names its context and its provider. It is scanned, never parsed.
	evidence := f.content(first) + f.content(strings.TrimSuffix(first, ".cs")+".Designer.cs")
	options, role := metadata.Options{Dialect: mappedAs(dialectIn(evidence)), Version: metadata.Latest}, model.RoleRecord
	if strings.Contains(evidence, classicNamespace) {
		// EF6 can also migrate automatically, so its migrations may not be the whole record.
		options, role = metadata.Options{Dialect: model.SQLServer, IsClassic: true}, model.RoleMigrations
	}
	read := migrations.Replay(f.job, table, classes, Migrations, options)
	read.Role, read.IsHistory, read.Name = role, true, contextNamedIn(evidence)
	for _, configuration := range f.index.Deriving("DbMigrationsConfiguration") {
		if folderOf(configuration.File) == folderOf(first) && len(configuration.Arguments) > 0 {
			read.Name = configuration.Arguments[len(configuration.Arguments)-1]
		}
	}
	return []*model.Source{read}
}
