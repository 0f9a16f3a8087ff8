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
	tables  int
}

func (f *finder) findSnapshots() {
	for _, declared := range f.index.Deriving("ModelSnapshot") {
		if !f.isCompiled(declared.File) {
			continue
		}
		text := f.content(declared.File)
		f.snapshots = append(f.snapshots, &snapshot{
			Declared: declared, project: f.workspace.Owner(declared.File), dialect: dialectIn(text), tables: strings.Count(text, ".ToTable("),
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
	// A model may hold another provider's annotations, so those count for least.
	for _, sign := range []struct {
		dialect model.Dialect
		words   []string
	}{
		{fluent.OtherProvider, []string{"OracleModelBuilderExtensions", `"NVARCHAR2(`, `"Oracle:`, `"Fb:`}},
		{model.SQLServer, []string{`MaxIdentifierLength", 128`, "SqlServerModelBuilderExtensions"}},
		{model.Postgres, []string{`MaxIdentifierLength", 63`, "NpgsqlModelBuilderExtensions"}},
		{model.MySQL, []string{`MaxIdentifierLength", 64`, "MySqlModelBuilderExtensions", `"datetime(6)"`}},
		{model.SQLite, []string{`Type("INTEGER")`, `type: "INTEGER"`, `"Sqlite:`}},
		{model.SQLServer, []string{`"SqlServer:ValueGeneration`, `"SqlServer:Identity`, `"nvarchar(`}},
		{model.Postgres, []string{`"Npgsql:`, "using Npgsql.", `"uuid"`, `"character varying`, `"timestamp with`}},
		{model.MySQL, []string{`"MySql:`, `"MySQL:`, `"longtext"`}},
		{model.SQLite, []string{`"TEXT"`}},
	} {
		if containsAny(text, sign.words...) {
			return sign.dialect
		}
	}
	// Before version 3, SQLite's was the one provider that left no trace in a snapshot.
	if strings.Contains(text, `"ProductVersion", "`) {
		return model.SQLite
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
		best := slices.MinFunc(append([]*snapshot{s}, f.rivalsOf(s)...), func(a, b *snapshot) int { return f.snapshotRank(a) - f.snapshotRank(b) })
		if best != s {
			candidate.Unused = "it records the same model as " + best.File + ", for another provider"
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

// rivalsOf lists the snapshots of the same model.
func (f *finder) rivalsOf(s *snapshot) []*snapshot {
	family := f.family(s)
	return slices.DeleteFunc(slices.Clone(f.snapshots), func(other *snapshot) bool {
		return other == s || f.family(other) != family || !f.shareContext(s, other)
	})
}

// isAbandoned reports whether a snapshot lacks more than a quarter of the tables that another provider's has.
// One that is a migration or two behind is still read, so that this shows as drift.
func (f *finder) isAbandoned(s *snapshot) bool {
	return slices.ContainsFunc(f.rivalsOf(s), func(other *snapshot) bool { return other.dialect != s.dialect && 4*s.tables < 3*other.tables })
}

// snapshotRank is lowest for the snapshot that stands for its family. One whose context has since become
// abstract is out of date.
func (f *finder) snapshotRank(s *snapshot) int {
	rank := rankOf(s.dialect)
	if f.isAbandoned(s) || slices.ContainsFunc(f.contexts, func(c *context) bool { return c.Name == s.context && c.isBaseOnly }) {
		rank += len(model.Dialects) + 1
	}
	return rank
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
	session := fluent.New(table, metadata.Options{Dialect: mappedAs(s.dialect), Version: metadata.Latest, IsSnapshot: true}, classes[0].At)
	read := build(session, Migrations, func() { session.BuildSnapshot(classes[0]) })
	read.Role, read.Name = model.RoleRecord, s.context
	if s.dialect == fluent.OtherProvider {
		read.Dialect = ""
	}
	return []*model.Source{read}
}
