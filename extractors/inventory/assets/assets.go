// Package assets finds the database in a .NET repository's files that are not code: scripts, configuration,
// resources, mappings and markup.
package assets

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/repo"
	"erkb/extractors/sqlscript"
	"erkb/model"
	"erkb/model/inventory"
)

// Result is what one file gives.
type Result struct {
	Findings    []*evidence.Finding
	Diagnostics []model.Diagnostic
	// Leads are the resources that hold SQL, and Contexts the classes that a tool generates from the file.
	Leads    []*survey.Lead
	Contexts []survey.Context
}

func (r *Result) add(finding *evidence.Finding) *evidence.Finding {
	r.Findings = append(r.Findings, finding)
	return finding
}

// Format is one kind of file.
type Format struct {
	Name string
	// Patterns are in lower case, and match a file's name.
	Patterns []string
	// Nothing is the reason why a file with no finding is unaffected.
	Nothing string
	// HoldsSQL is set where a file can have SQL or a mapping that a schema change would touch.
	HoldsSQL bool
	Read     func(*repo.Text) Result
}

// Formats lists every format. A file is of the first that matches.
var Formats = []Format{
	{"SQL scripts", []string{"*.sql"}, "no statement", false, readScript},
	{"mappings", []string{"*.edmx", "*.ssdl", "*.dbml", "*.hbm.xml", "*.xsd"}, "no mapping to a database", true, readMapping},
	{"configuration", []string{"*.config", "*.settings", "*.cfg.xml"}, "no connection string, provider or SQL text", true, readConfiguration},
	{"JSON settings", []string{"appsettings*.json", "*.settings.json", "launchsettings.json", "secrets.json", "connectionstrings*.json"},
		"no connection string or SQL text", true, readSettings},
	{"resources", []string{"*.resx"}, "no SQL text", true, readResources},
	{"reports", []string{"*.rdl", "*.rdlc", "*.rds", "*.rsd"}, "no connection string or SQL text", true, readConfiguration},
	{"Web Forms", Patterns(survey.PageExtensions), "no data source, database type, call or SQL text", true, readMarkup},
}

// Patterns makes a pattern of each extension.
func Patterns(extensions []string) []string {
	patterns := make([]string, len(extensions))
	for i, extension := range extensions {
		patterns[i] = "*" + extension
	}
	return patterns
}

// Files lists the files whose names match one of the patterns, in order of path.
func Files(r *repo.Repo, patterns []string) []string {
	var files []string
	for _, pattern := range patterns {
		for _, file := range r.WithExt(path.Ext(pattern)) {
			if matches, _ := path.Match(pattern, strings.ToLower(path.Base(file))); matches {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// readScript gives a finding for each batch, and none of its text, which may hold a password.
func readScript(text *repo.Text) (result Result) {
	for _, batch := range sqlscript.Batches(text.Content) {
		content := text.Content[batch.Start:batch.End]
		head := sqlscript.HeadOf(content, model.SQLServer)
		finding := result.add(evidence.New(inventory.SQLBatch, text.At(batch.Start, batch.End), ""))
		if isKnownVerb(head.Verb) {
			finding.Symbol = strings.ToUpper(strings.TrimSpace(head.Verb + " " + head.Object))
		}
		finding.EndLine = max(finding.EndLine, finding.Line)
	}
	return result
}

func isKnownVerb(verb string) bool {
	return slices.Contains([]string{
		"create", "alter", "drop", "truncate", "select", "insert", "update", "delete", "merge", "with", "exec", "execute",
		"declare", "set", "if", "begin", "use", "print", "grant", "revoke", "deny",
	}, verb)
}
