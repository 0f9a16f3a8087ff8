// Package sqlcheck checks the SQL of a repository against its knowledge base. It decides which texts are
// checked, in which dialect and against which database; sqlquery parses them and bind resolves them.
package sqlcheck

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/sqlquery"
	"erkb/extractors/sqlscript"
	"erkb/model"
	"erkb/model/bind"
	"erkb/model/statement"
)

// Checker is safe for concurrent use.
type Checker struct {
	job     *source.Job
	kb      *model.KnowledgeBase
	sources []*model.Source
	catalog *bind.Catalog
}

// New indexes a knowledge base that was merged from the sources.
func New(job *source.Job, kb *model.KnowledgeBase, sources []*model.Source) *Checker {
	options := bind.Options{
		Dialects: map[string]model.Dialect{}, Roles: map[model.SourceKind]model.Role{}, IsPartial: map[string]bool{}, Parse: definitionParser(job),
	}
	isPartial := map[string]bool{}
	for _, each := range sources {
		options.Roles[each.Kind] = cmp.Or(options.Roles[each.Kind], each.Role)
		isPartial[each.Path] = each.IsPartial
	}
	for _, database := range kb.Metadata.Databases {
		options.Dialects[database.Name] = database.Dialect
		options.IsPartial[database.Name] = slices.ContainsFunc(database.Sources, func(path string) bool { return isPartial[path] })
	}
	return &Checker{job: job, kb: kb, sources: sources, catalog: bind.New(&kb.Schema, options)}
}

// definitionParser parses each view and function once per job, as both their users and their own check need them.
func definitionParser(job *source.Job) func(*model.Script) *statement.Script {
	type key struct{ *model.Script }
	return func(definition *model.Script) *statement.Script {
		return source.Shared(job, key{definition}, func() *statement.Script {
			return sqlquery.Parse(job.Queries, definition.Text, definition.Dialect)
		})
	}
}

// Script checks a text that is not part of the repository. An empty database or dialect is worked out.
func (c *Checker) Script(script model.Script, database string) []model.Diagnostic {
	parsed, database := c.parse(script, database, sqlquery.Parse)
	report := c.catalog.Check(parsed, bind.Context{Database: database, File: script.File})
	return model.SortDiagnostics(place(&script).diagnostics(report.Findings))
}

// Analyze is Script with usages, and with offsets in place of lines.
func (c *Checker) Analyze(text string, dialect model.Dialect, database string) bind.Report {
	parsed, database := c.parse(model.Script{Text: text, Dialect: dialect}, database, sqlquery.Parse)
	return c.catalog.Check(parsed, bind.Context{Database: database, WithUses: true, MayBeForeign: true})
}

// parse reads a script in the dialect of the database that has most of what it names, and gives that database.
func (c *Checker) parse(script model.Script, database string, parse sqlquery.Parser) (*statement.Script, string) {
	candidates := []string{database}
	if database == "" && len(c.catalog.Databases()) > 0 {
		candidates = c.speaking(script.Dialect, c.nearestFirst(script.File))
	}
	var best *statement.Script
	var detected *model.Dialect
	parsed, bestScore := map[model.Dialect]*statement.Script{}, -1
	for _, candidate := range candidates {
		dialect := cmp.Or(script.Dialect, c.job.Dialect, c.dialectOf(candidate))
		if dialect == "" {
			if detected == nil {
				detected = new(sqlscript.Detect(script.File, script.Text))
			}
			dialect = cmp.Or(*detected, model.SQLServer)
		}
		if parsed[dialect] == nil {
			parsed[dialect] = parse(c.job.Queries, script.Text, dialect)
		}
		if len(candidates) == 1 {
			return parsed[dialect], candidate
		}
		if score := c.fit(parsed[dialect], candidate); score > bestScore {
			best, database, bestScore = parsed[dialect], candidate, score
		}
	}
	return best, database
}

// speaking keeps the databases of a dialect, if there are any.
func (c *Checker) speaking(dialect model.Dialect, databases []string) []string {
	kept := slices.DeleteFunc(slices.Clone(databases), func(name string) bool { return cmp.Or(c.dialectOf(name), dialect) != dialect })
	if dialect == "" || len(kept) == 0 {
		return databases
	}
	return kept
}

// checkWhereItFits checks a script against its own database or, where that lacks its tables, one that has more
// of them: a script that makes a helper table counts as a database, but is run in another.
func (c *Checker) checkWhereItFits(script *statement.Script, context bind.Context) bind.Report {
	best := c.catalog.Check(script, context)
	if !slices.ContainsFunc(best.Findings, func(f bind.Finding) bool { return f.Rule == bind.UnknownTable }) {
		return best
	}
	for _, database := range c.speaking(script.Dialect, c.nearestFirst(context.File)) {
		if context.Database = database; c.catalog.Knows(database, script) > 0 {
			if report := c.catalog.Check(script, context); report.KnownTables > best.KnownTables {
				best = report
			}
		}
	}
	return best
}

func (c *Checker) dialectOf(database string) model.Dialect {
	for _, candidate := range c.kb.Metadata.Databases {
		if strings.EqualFold(candidate.Name, database) {
			return candidate.Dialect
		}
	}
	return ""
}

// fit ranks a database by how many of a script's objects it has, and then by how few findings it gives.
func (c *Checker) fit(script *statement.Script, database string) int {
	const mostFindings = 1 << 10
	known, findings := c.catalog.Knows(database, script), len(script.Faults)
	if known > 0 {
		findings = len(c.catalog.Check(script, bind.Context{Database: database}).Findings)
	}
	return (known+1)*mostFindings - min(findings, mostFindings-1)
}

// nearestFirst orders the databases by how much of the file's path one of their sources shares.
func (c *Checker) nearestFirst(file string) []string {
	names := c.catalog.Databases()
	if len(names) < 2 {
		return names
	}
	shared := map[string]int{}
	for _, database := range c.kb.Metadata.Databases {
		for _, path := range database.Sources {
			shared[database.Name] = max(shared[database.Name], sharedFolders(path, file))
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return shared[b] - shared[a] })
	return names
}

func sharedFolders(a, b string) int {
	a += "/"
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return strings.Count(a[:length], "/")
}

// placer turns the offsets of a script into places in its file.
type placer struct {
	text      *repo.Text
	linesOver int
}

func place(script *model.Script) placer {
	return placer{&repo.Text{Path: script.File, Content: script.Text}, max(script.Line, 1) - 1}
}

func (p placer) at(span statement.Span) model.Location {
	at := p.text.At(span.Start, span.End)
	if at.Line += p.linesOver; at.EndLine > 0 {
		at.EndLine += p.linesOver
	}
	return at
}

func (p placer) diagnostics(findings []bind.Finding) []model.Diagnostic {
	// No caret helps on a longer line, and counting along one for each finding would be quadratic.
	const longestLine = 1 << 12
	var diagnostics []model.Diagnostic
	for _, finding := range findings {
		finding.Location = p.at(finding.Span)
		before := p.text.Content[max(finding.Start-longestLine, 0):finding.Start]
		if lineStart := strings.LastIndexByte(before, '\n') + 1; lineStart > 0 || len(before) == finding.Start {
			finding.Offset = utf8.RuneCountInString(before[lineStart:]) + 1
		}
		diagnostics = append(diagnostics, finding.Diagnostic)
	}
	return diagnostics
}

// usages keeps one of each kind on a line.
func (p placer) usages(uses []bind.Use, by, byKind string) []model.Usage {
	slices.SortStableFunc(uses, func(a, b bind.Use) int { return a.Start - b.Start })
	usages := make([]model.Usage, 0, len(uses))
	onLine, line := map[model.Usage]bool{}, 0
	for _, use := range uses {
		use.By, use.ByKind = cmp.Or(by, use.By), cmp.Or(byKind, use.ByKind, "query")
		use.Location = p.at(statement.Span{Start: use.Start, End: use.Start + 1})
		if use.Line != line {
			clear(onLine)
			line = use.Line
		}
		if !onLine[use.Usage] {
			onLine[use.Usage] = true
			usages = append(usages, use.Usage)
		}
	}
	return usages
}
