// Package inventory finds every place where a .NET repository touches its database.
//
// Package detect reads which names matter, survey finds them in tokens, flow follows values through the few members
// that have them, and assets reads what is not code. Template and sniff rebuild and judge text.
package inventory

import (
	"cmp"
	"slices"
	"sync"

	"erkb/extractors/inventory/assets"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/msbuild"
	"erkb/extractors/source"
	"erkb/extractors/sqlquery"
	"erkb/model"
	"erkb/model/inventory"
)

// Take makes the inventory of a repository.
func Take(job *source.Job) (*inventory.Inventory, error) { return take(job, false) }

func take(job *source.Job, isExhaustive bool) (*inventory.Inventory, error) {
	s := &scan{job: job, scope: everything, isExhaustive: isExhaustive}
	var background sync.WaitGroup
	defer background.Wait()
	background.Go(func() { msbuild.Of(job).All() })
	if err := s.run(); err != nil {
		return nil, err
	}
	var callees []*survey.Callee
	for _, file := range s.index.Files {
		callees = append(callees, s.code[file].Callees...)
	}
	background.Go(func() { s.index.FindCallSites(callees) })

	taken := &inventory.Inventory{
		Metadata:  inventory.Metadata{FormatVersion: inventory.FormatVersion, Generator: "erkb", LookedAt: s.groups()},
		Solutions: []inventory.Solution{}, Projects: []inventory.Project{}, Files: []inventory.File{}, Findings: []*inventory.Finding{},
		Errors: append([]model.Diagnostic{}, job.Repo.Diagnostics...),
	}
	files := s.files()
	files = slices.Concat(files, s.addSolutions(taken), s.addProjects(taken, files))
	slices.SortFunc(files, func(a, b *scanned) int { return cmp.Compare(a.Path, b.Path) })
	var findings []*evidence.Finding
	for _, file := range files {
		file.classify()
		taken.Files, taken.Errors, findings = append(taken.Files, file.File), append(taken.Errors, file.diagnostics...), append(findings, file.findings...)
	}
	taken.Statements, taken.Errors = statementsOf(job, findings), model.SortDiagnostics(taken.Errors)
	for _, finding := range findings {
		taken.Findings = append(taken.Findings, &finding.Finding)
	}
	return taken, nil
}

func (s *scan) groups() []inventory.Group {
	groups := []inventory.Group{
		{Name: "solutions", Patterns: []string{"*.sln", "*.slnx"}},
		{Name: "projects", Patterns: []string{"*.csproj", "*.vbproj", "*.fsproj", "*.sqlproj"}},
		{Name: "C#", Patterns: []string{"*.cs"}},
		{Name: "Visual Basic", Patterns: []string{"*.vb"}},
		{Name: "Razor", Patterns: assets.Patterns(survey.RazorExtensions)},
	}
	for _, format := range assets.Formats {
		groups = append(groups, inventory.Group{Name: format.Name, Patterns: format.Patterns})
	}
	for i := range groups {
		groups[i].Files = len(assets.Files(s.job.Repo, groups[i].Patterns))
	}
	return groups
}

// statementsOf lists each distinct statement, and gives it and its findings their tables.
func statementsOf(job *source.Job, findings []*evidence.Finding) []inventory.Statement {
	var groups [][]*evidence.Finding
	positions := map[string]int{}
	for _, finding := range findings {
		if finding.Template == "" || finding.Template == inventory.Hole || finding.SQL == nil {
			continue
		}
		position, isKnown := positions[finding.Fingerprint]
		if !isKnown {
			position, positions[finding.Fingerprint], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[position] = append(groups[position], finding)
	}
	return source.Map(groups, func(same []*evidence.Finding) inventory.Statement {
		first := same[0]
		dialect, _ := model.ParseDialect(first.SQL.Dialect) // one that erkb lacks is read as T-SQL
		statement := inventory.Statement{Fingerprint: first.Fingerprint, Template: first.Template}
		statement.Tables = sqlquery.Parse(job.Queries, first.SQL.Checkable(), cmp.Or(dialect, job.Dialect)).Tables()
		for _, finding := range same {
			if finding.Tables = statement.Tables; !finding.IsDefinition {
				statement.Occurrences++
			}
		}
		statement.Occurrences = cmp.Or(statement.Occurrences, len(same))
		return statement
	})
}
