package inventory

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"erkb/extractors/inventory/evidence"
	"erkb/extractors/msbuild"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/inventory"
)

// scanned is one file with all that was found in it.
type scanned struct {
	inventory.File
	findings    []*evidence.Finding
	diagnostics []model.Diagnostic
	// isReadInPart is set for code, where a fault spoils one member and the rest is still read.
	isReadInPart bool
}

// files joins what the readers of code and of assets found in each file, in order of path.
func (s *scan) files() []*scanned {
	byPath := map[string]*scanned{}
	for _, file := range s.index.Files {
		result := s.code[file]
		f := &scanned{findings: result.Findings, diagnostics: result.Diagnostics, isReadInPart: file.Err == nil}
		f.Path, f.Reason = file.Path, "no database type, call or SQL text"
		if f.Code = (&inventory.Code{IsPartial: file.IsPartial, DataAccessMembers: result.DataAccessMembers}); len(f.findings) > 0 && result.Members > 0 {
			f.Members, f.DataAccessShare = result.Members, math.Round(100*float64(result.DataAccessMembers)/float64(result.Members))/100
		}
		if file.Err != nil {
			f.diagnostics = []model.Diagnostic{repo.Failure(file.Path, file.Err)}
		}
		if file.ModelLine > 0 {
			generated := evidence.New(inventory.OrmSurface, model.Location{File: file.Path, Line: file.ModelLine}, "generated model")
			generated.Library, f.DataAccessShare, f.Members, f.DataAccessMembers = "Entity Framework", 1, 1, 1
			f.findings = []*evidence.Finding{generated}
		}
		byPath[file.Path] = f
	}
	for _, a := range s.assets {
		if byPath[a.path] == nil {
			byPath[a.path] = &scanned{File: inventory.File{Path: a.path}}
		}
		f := byPath[a.path]
		f.Reason, f.findings, f.diagnostics = a.format.Nothing, append(f.findings, a.Findings...), append(f.diagnostics, a.Diagnostics...)
	}
	files := slices.SortedFunc(maps.Values(byPath), func(a, b *scanned) int { return cmp.Compare(a.Path, b.Path) })
	for _, f := range files {
		if s.scope == everything || len(f.findings) > 0 {
			f.place(msbuild.Of(s.job))
		}
	}
	return files
}

// place finds the file's project, and marks what is a test's.
func (f *scanned) place(workspace *msbuild.Workspace) {
	f.InTest = repo.InTestFolder(f.Path)
	if project := workspace.Owner(f.Path); project != nil {
		f.Project, f.InTest = project.Path, f.InTest || project.IsTest()
	}
	slices.SortStableFunc(f.findings, func(a, b *evidence.Finding) int { return cmp.Compare(a.Line, b.Line) })
	for _, finding := range f.findings {
		finding.InTest = f.InTest
	}
}

func (f *scanned) classify() {
	f.Findings = len(f.findings)
	switch {
	case len(f.diagnostics) > 0 && (!f.isReadInPart || f.Findings == 0):
		f.Classification, f.Reason = inventory.Unreadable, f.diagnostics[0].Message
	case len(f.diagnostics) > 0:
		f.Classification, f.Reason = inventory.Affected, "a part could not be read; see errors"
	case f.Findings > 0:
		f.Classification, f.Reason = inventory.Affected, ""
	case f.Classification == "":
		f.Classification = inventory.Unaffected
	}
}
