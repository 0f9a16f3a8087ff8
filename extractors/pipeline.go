// Package extractors turns a repository into a knowledge base: it finds sources, reads them and merges them.
package extractors

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
	"erkb/model/check"
	"erkb/model/merge"
)

// Options narrow and tune a run.
type Options struct {
	// Kinds keeps only sources of these kinds.
	Kinds   []string
	Exclude []string
	// Queries is a folder of .scm files that are laid over the repository's own.
	Queries       string
	SourceDialect string
	// Database keeps only the database of that name.
	Database string
	// StructureOnly leaves out validation rules and state machines, for commands that show neither.
	StructureOnly bool
	// SkipLint leaves out the lint/ rules, for commands that show no findings.
	SkipLint bool
	// Rules switches on the optional rules that it names.
	Rules []string
	// Progress, if set, is told of each source as it is read, from several goroutines.
	Progress func(step string)
}

// Result is a knowledge base with what it was made from, for commands that go on to read more.
type Result struct {
	*model.KnowledgeBase
	// Sources are those that were used, in discovery order.
	Sources []*model.Source
	Job     *source.Job
}

// Close releases the repository. The knowledge base stays valid.
func (r *Result) Close() { r.Job.Repo.Close() }

// Run extracts a folder or a file. An error means that the run could not start; what could not be read
// is in the diagnostics. The caller must Close the result.
func Run(target string, options Options) (*Result, error) {
	repository, err := repo.Open(target, options.Exclude)
	if err != nil {
		return nil, err
	}
	result, err := RunOn(repository, options)
	if err != nil {
		repository.Close()
	}
	return result, err
}

// NewJob prepares a run: it checks the dialect and the user's queries.
func NewJob(repository *repo.Repo, options Options) (*source.Job, error) {
	dialect, err := model.ParseDialect(cmp.Or(options.SourceDialect, repository.Settings.SourceDialect))
	if err != nil {
		return nil, err
	}
	library, err := LoadQueries(repository, options.Queries)
	if err != nil {
		return nil, err
	}
	return &source.Job{Repo: repository, Queries: library, Dialect: dialect}, nil
}

// RunOn is Run for a repository that is already open.
func RunOn(repository *repo.Repo, options Options) (*Result, error) {
	for _, kind := range options.Kinds {
		if !model.ContainsName(Kinds(), kind) {
			return nil, fmt.Errorf("unknown source kind %q; the kinds are %s", kind, strings.Join(Kinds(), ", "))
		}
	}
	job, err := NewJob(repository, options)
	if err != nil {
		return nil, err
	}
	found := discover(job, options)
	if err := found.refusal(); err != nil {
		return nil, err
	}
	for _, step := range sourceSteps {
		found.guard("views and defaults", func() { step(job, found.sources) })
	}
	grouping := merge.Options{Only: options.Database, Match: repo.Match, Databases: map[string][]string{}}
	for name, globs := range repository.Settings.Databases {
		grouping.Databases[name] = globs
	}
	kb, err := merge.Merge(found.sources, grouping)
	if err != nil {
		return nil, err
	}
	if !options.StructureOnly {
		for _, step := range modelSteps {
			found.guard("validation rules and state machines", func() { step(job, kb) })
		}
	}
	kb.Diagnostics = slices.Concat(kb.Diagnostics, found.diagnostics, repository.Diagnostics, undecodedNames(kb))
	rules := check.Config{Settings: repository.Settings.Rules, Named: options.Rules, Match: repo.Match, Scan: repository.Scan, SkipLint: options.SkipLint}
	if err := check.Run(kb, found.sources, rules); err != nil {
		return nil, fmt.Errorf("%s: %w", repo.SettingsFile, err)
	}
	if options.Database != "" {
		found.keepOnly(kb.Metadata.Databases[0].Sources)
	}
	describe(kb, found)
	return &Result{KnowledgeBase: kb, Sources: found.sources, Job: job}, nil
}

// describe fills in the metadata, and makes the lists that are always present in JSON.
func describe(kb *model.KnowledgeBase, found *discovery) {
	files := []string{}
	for _, used := range found.sources {
		files = append(files, used.Files...)
	}
	slices.Sort(files)
	kb.Metadata.FormatVersion = model.FormatVersion
	kb.Metadata.Generator = "erkb"
	kb.Metadata.Sources = slices.Compact(files)
	kb.Metadata.Discovered = found.report
	kb.Metadata.EntityCount = len(kb.Entities)
	kb.Metadata.RelationshipCount = len(kb.Relationships)
	kb.Diagnostics = orEmpty(model.SortDiagnostics(kb.Diagnostics))
	kb.Entities = orEmpty(kb.Entities)
	kb.Relationships = orEmpty(kb.Relationships)
	kb.Enums = orEmpty(kb.Enums)
	kb.ValidationRules = orEmpty(kb.ValidationRules)
	kb.StateMachines = orEmpty(kb.StateMachines)
}

func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// Kinds lists every kind of source.
func Kinds() []string {
	var kinds []string
	for _, extractor := range All {
		for _, kind := range extractor.Kinds {
			if !slices.Contains(kinds, string(kind)) {
				kinds = append(kinds, string(kind))
			}
		}
	}
	return kinds
}
