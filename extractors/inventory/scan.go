package inventory

import (
	"slices"

	"erkb/extractors/csharp"
	"erkb/extractors/inventory/assets"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/flow"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// maxRounds bounds the chain of helpers that call helpers.
const maxRounds = 12

// scope is how much of the repository a scan covers.
type scope uint8

const (
	onlySQL    scope = iota // SQL in code and resources, and mappings
	withOrm                 // also an ORM's queries
	everything              // also scripts and call sites
)

// scan is one pass over a repository's code and assets.
type scan struct {
	job       *source.Job
	scope     scope
	detectors *detect.Set
	// isExhaustive turns the pre-filter off.
	isExhaustive bool

	index  *survey.Index
	code   map[*survey.File]flow.Result
	assets []asset
}

type asset struct {
	path   string
	format *assets.Format
	assets.Result
}

func codePaths(r *repo.Repo) []string {
	return r.WithExt(slices.Concat([]string{".cs", ".vb"}, survey.PageExtensions, survey.RazorExtensions)...)
}

func (s *scan) run() error {
	paths := codePaths(s.job.Repo)
	if s.scope == everything && len(s.job.Repo.WithExt(".cs")) > 0 {
		csharp.Warm(s.job)
	}
	var names []string
	if detect.NeedsAllNames(s.job.Queries) {
		names = survey.AllNames(s.job.Repo, paths)
	}
	var err error
	if s.detectors, err = detect.Load(s.job.Queries, names); err != nil {
		return err
	}
	s.readAssets()
	var contexts []survey.Context
	var leads []*survey.Lead
	for _, read := range s.assets {
		contexts, leads = append(contexts, read.Contexts...), append(leads, read.Leads...)
	}
	s.index = survey.NewIndex(s.job, paths, s.detectors, contexts, s.scope == onlySQL)
	s.index.Learn(leads)
	s.readCode()
	return nil
}

func (s *scan) readAssets() {
	for i := range assets.Formats {
		if format := &assets.Formats[i]; format.HoldsSQL || s.scope == everything {
			for _, path := range assets.Files(s.job.Repo, format.Patterns) {
				s.assets = append(s.assets, asset{path: path, format: format})
			}
		}
	}
	s.assets = source.Map(s.assets, func(a asset) asset {
		text, err := s.job.Repo.Text(a.path)
		if err != nil {
			a.Diagnostics = []model.Diagnostic{repo.Failure(a.path, err)}
			return a
		}
		a.Result = a.format.Read(text)
		return a
	})
}

// readCode analyses the files that may matter. Those that look like helpers go first, so that few others have to be
// read a second time.
func (s *scan) readCode() {
	s.code = map[*survey.File]flow.Result{}
	for _, isEarly := range []bool{true, false} {
		isDue := func(file *survey.File) bool {
			return file.Err == nil && file.ModelLine == 0 && (file.MayLead || !isEarly)
		}
		queue := s.index.Select(func(file *survey.File) bool {
			return isDue(file) && file.MayLead == isEarly && (s.isExhaustive || s.index.MayMatter(file))
		})
		for round := 0; len(queue) > 0; round++ {
			leads := s.analyse(queue, round == maxRounds)
			queue = slices.DeleteFunc(s.index.Using(s.index.Learn(leads)), func(file *survey.File) bool { return !isDue(file) })
		}
	}
}

// analyse reads files, and returns the helpers and constants that it finds in them.
func (s *scan) analyse(files []*survey.File, isLastRound bool) []*survey.Lead {
	program := &flow.Program{Index: s.index, IsExhaustive: s.isExhaustive}
	results := source.Map(files, func(file *survey.File) (result flow.Result) {
		if err := s.index.Open(file, func(view *survey.View) { result = program.Analyse(view) }); err != nil {
			result.Diagnostics = []model.Diagnostic{repo.Failure(file.Path, err)}
		}
		return result
	})
	var leads []*survey.Lead
	for i, result := range results {
		if !isLastRound {
			leads = append(leads, result.NewLeads...)
		} else if len(result.NewLeads) > len(s.code[files[i]].NewLeads) {
			result.Diagnostics = append(result.Diagnostics, model.Warn(model.ReadLimit, model.Location{File: files[i].Path, Line: 1},
				"SQL passes through more than the limit of %d helpers; further callers are not followed", maxRounds))
		}
		s.code[files[i]] = result
	}
	return leads
}

// Findings lists what a repository's code, resources and mappings hold that a schema bears on: SQL with a map to
// its source, mapped tables and columns, and with withQueries an ORM's queries.
func Findings(job *source.Job, withQueries bool) ([]*evidence.Finding, error) {
	if len(codePaths(job.Repo))+len(job.Repo.WithExt(".resx", ".edmx", ".xsd", ".config", ".csproj", ".vbproj")) == 0 {
		return nil, nil
	}
	s := &scan{job: job}
	if withQueries {
		s.scope = withOrm
	}
	if err := s.run(); err != nil {
		return nil, err
	}
	var findings []*evidence.Finding
	for _, file := range s.files() {
		findings = append(findings, file.findings...)
	}
	return findings, nil
}
