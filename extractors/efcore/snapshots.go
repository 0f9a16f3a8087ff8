package efcore

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/csharp"
	"erkb/extractors/efcore/fluent"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/symbols"
	"erkb/extractors/msbuild"
	"erkb/extractors/source"
	"erkb/model"
)

// snapshot is a ModelSnapshot class.
type snapshot struct {
	*csharp.Declared
	project *msbuild.Project
	context string
	dialect model.Dialect
}

func (f *finder) findSnapshots() {
	for _, declared := range f.index.Deriving("ModelSnapshot") {
		text := f.content(declared.File)
		f.snapshots = append(f.snapshots, &snapshot{
			Declared: declared, project: f.workspace.Owner(declared.File), dialect: dialectIn(text),
			context: cmp.Or(contextNamedIn(text), strings.TrimSuffix(declared.Name, "ModelSnapshot")),
		})
	}
}

// contextNamedIn reads the simple name in [DbContext(typeof(…))].
func contextNamedIn(text string) string {
	_, rest, _ := strings.Cut(text, "DbContext(typeof(")
	name := rest[:max(strings.IndexAny(rest, ")<"), 0)]
	return strings.TrimSpace(name[strings.LastIndexByte(name, '.')+1:])
}

// dialectIn tells which provider generated a snapshot or a migration.
func dialectIn(text string) model.Dialect {
	switch {
	case containsAny(text, "SqlServerModelBuilderExtensions", `"SqlServer:`):
		return model.SQLServer
	case containsAny(text, "NpgsqlModelBuilderExtensions", `"Npgsql:`, "using Npgsql."):
		return model.Postgres
	case containsAny(text, "MySqlModelBuilderExtensions", `"MySql:`, `"MySQL:`, `"longtext"`, `"datetime(6)"`):
		return model.MySQL
	case containsAny(text, `"Sqlite:`, `"TEXT"`, `"INTEGER"`) && !strings.Contains(text, `"nvarchar(`) || strings.Contains(text, `Type("INTEGER")`):
		return model.SQLite
	case containsAny(text, `"uuid"`, `"character varying`, `"timestamp with`):
		return model.Postgres
	}
	return model.SQLServer
}

func (f *finder) hasSnapshot(context string) bool {
	return slices.ContainsFunc(f.snapshots, func(s *snapshot) bool { return s.context == context })
}

// family names the model that a snapshot records, which the contexts for several providers share.
func (f *finder) family(s *snapshot) string {
	for _, c := range f.contexts {
		if c.Name == s.context && c.base != nil && providerTag(c.Name, c.File) != "" {
			return c.base.Name
		}
	}
	return s.context
}

func (f *finder) snapshotCandidates() []source.Candidate {
	var candidates []source.Candidate
	for _, s := range f.snapshots {
		candidate := source.Candidate{Kind: Migrations, Path: s.File, Read: func() []*model.Source { return f.readSnapshot(s) }}
		for _, other := range f.snapshots {
			if rankOf(other.dialect) < rankOf(s.dialect) && f.family(other) == f.family(s) && f.shareContext(s, other) {
				candidate.Unused = "it records the same model as " + other.File + ", for another provider"
				break
			}
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

// shareContext keeps two applications whose contexts merely have the same name apart.
func (f *finder) shareContext(a, b *snapshot) bool {
	if isTest(b.File, b.project) && !isTest(a.File, a.project) {
		return false
	}
	return areRelated(a.project, b.project) || slices.ContainsFunc(f.contexts, func(c *context) bool {
		return c.Name == f.family(a) && sees(a.project, c.project) && sees(b.project, c.project)
	})
}

func (f *finder) readSnapshot(s *snapshot) []*model.Source {
	table := symbols.New(f.job)
	classes := classesIn(table, s.File, s.Name)
	if len(classes) == 0 {
		return []*model.Source{{Role: model.RoleRecord, Diagnostics: table.File(s.File).Diagnostics}}
	}
	session := fluent.New(table, metadata.Options{Dialect: s.dialect, Version: metadata.Latest, IsSnapshot: true}, classes[0].At)
	read := build(session, Migrations, func() { session.BuildSnapshot(classes[0]) })
	read.Role, read.Name = model.RoleRecord, s.context
	return []*model.Source{read}
}
