// Package efcore works out the schema that Entity Framework would create, from source alone.
//
// Its layers, from the bottom: clr describes types; symbols resolves names to them and parses only what is
// reached; eval interprets C#; fluent is EF's API for that interpreter, and fills a metadata model; conventions
// completes the model; relational maps it to tables. This package finds what to read.
package efcore

import (
	"slices"

	"erkb/extractors/csharp"
	"erkb/extractors/efcore/symbols"
	"erkb/extractors/msbuild"
	"erkb/extractors/source"
	"erkb/model"
)

// The kinds of source.
const (
	Core       model.SourceKind = "efcore"
	Migrations model.SourceKind = "efmigrations"
	Classic    model.SourceKind = "ef6"
)

const classicNamespace = "System.Data.Entity"

// Extractor reads contexts, model snapshots and migrations.
var Extractor = source.Extractor{
	Kinds:    []model.SourceKind{Core, Migrations, Classic},
	LooksFor: "a DbContext, IEntityTypeConfiguration, ModelSnapshot or Migration in *.cs",
	Find:     find,
}

// finder goes by the index and by byte scans; it parses nothing.
type finder struct {
	job       *source.Job
	index     *csharp.Index
	workspace *msbuild.Workspace
	snapshots []*snapshot
	contexts  []*context
}

func find(job *source.Job) []source.Candidate {
	if len(job.Repo.WithExt(".cs")) == 0 {
		return nil
	}
	if looksLikeEF(job) {
		csharp.Warm(job)
	}
	f := &finder{job: job, index: csharp.IndexOf(job), workspace: msbuild.Of(job)}
	f.findSnapshots()
	f.findContexts()
	return slices.Concat(f.contextCandidates(), f.configurationCandidates(), f.snapshotCandidates(), f.migrationCandidates(), f.unreadable())
}

// unreadable reports the C# files that could not be scanned, any of which may hold a part of a model.
func (f *finder) unreadable() []source.Candidate {
	var candidates []source.Candidate
	for _, diagnostic := range f.index.Diagnostics {
		candidates = append(candidates, source.Candidate{Kind: Core, Path: diagnostic.File, Read: func() []*model.Source {
			return []*model.Source{{Role: model.RoleModel, Diagnostics: []model.Diagnostic{diagnostic}}}
		}})
	}
	return candidates
}

// looksLikeEF guesses from file names, before the scan, whether the C# query will be needed.
func looksLikeEF(job *source.Job) bool {
	return slices.ContainsFunc(job.Repo.WithExt(".cs"), func(file string) bool {
		return hasSuffixFold(file, "Context.cs") || symbols.IsMigration(file)
	})
}

// content is a file's text, or "" if it cannot be read, which is reported once it is parsed.
func (f *finder) content(file string) string {
	type contentKey string
	return source.Shared(f.job, contentKey(file), func() string {
		text, err := f.job.Repo.Text(file)
		if err != nil {
			return ""
		}
		return text.Content
	})
}

func (f *finder) isCompiled(file string) bool { return symbols.Compiles(f.workspace.Owner(file), file) }
