// Package dbml reads *.dbml files: the Database Markup Language, and LINQ to SQL's XML, which has the same extension.
package dbml

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of this package's sources.
const Kind model.SourceKind = "dbml"

// Extractor finds and reads DBML files.
var Extractor = source.Extractor{Kinds: []model.SourceKind{Kind}, LooksFor: "*.dbml", Find: find}

// find leaves out a file that another imports, since it is read as a part of that one.
func find(job *source.Job) []source.Candidate {
	candidates := diagram.Format{
		Kind:       Kind,
		Files:      func(r *repo.Repo) []string { return r.WithExt(".dbml") },
		Recognises: recognises,
		Read:       read,
	}.Find(job)
	if len(candidates) < 2 {
		return candidates
	}
	var importers []*document
	imported := map[string]bool{}
	for _, candidate := range candidates {
		if candidate.Unused == "" && !repo.InTestFolder(candidate.Path) && mayImport(job, candidate.Path) {
			importers = append(importers, load(job, candidate.Path))
			for _, statement := range importers[len(importers)-1].imports {
				file, _ := locate(job, statement)
				imported[file] = true
			}
		}
	}
	covered := map[string]bool{}
	// Files that import each other in a ring have no root, so the second round lets the first of them be one.
	for _, rootsOnly := range []bool{true, false} {
		for _, root := range importers {
			if !covered[root.path] && imported[root.path] != rootsOnly {
				documents, _ := withImports(job, root)
				for _, part := range documents[1:] {
					covered[part.path] = true
				}
			}
		}
	}
	return slices.DeleteFunc(candidates, func(candidate source.Candidate) bool { return covered[candidate.Path] })
}

func mayImport(job *source.Job, file string) (may bool) {
	_ = job.Repo.Scan(file, func(content string) {
		for line := range strings.Lines(content) {
			line = strings.TrimSpace(line)
			if keyword := line[:wordLength(line)]; strings.EqualFold(keyword, "use") || strings.EqualFold(keyword, "reuse") {
				may = true
				return
			}
		}
	})
	return may
}

func recognises(content string) bool {
	if isXML(content) {
		return strings.Contains(content, "linqtosql/dbml")
	}
	words := lexer{rest: content}
	first := words.next()
	if first.kind != word || !model.ContainsName([]string{"table", "tablepartial", "project", "enum", "ref", "use", "reuse", "note"}, first.value) {
		return false
	}
	document := parse("", content)
	return len(document.tables)+len(document.imports) > 0
}

func isXML(content string) bool { return strings.HasPrefix(strings.TrimSpace(content), "<") }

func read(job *source.Job, text *repo.Text) []*model.Source {
	if isXML(text.Content) {
		return readLINQ(text)
	}
	// Only imports are kept for the whole job, since other files may share them.
	documents, faults := withImports(job, parse(text.Path, text.Content))
	result := resolve(documents, func(statement fileImport) *document {
		switch file, err := locate(job, statement); {
		case err != nil:
			return nil
		case file == text.Path:
			return documents[0]
		default:
			return load(job, file)
		}
	})
	result.Diagnostics = append(result.Diagnostics, faults...)
	return []*model.Source{result}
}

type documentKey string

func load(job *source.Job, file string) *document {
	return source.Shared(job, documentKey(file), func() *document {
		text, err := job.Repo.Text(file)
		if err != nil {
			return &document{path: file, diagnostics: []model.Diagnostic{repo.Failure(file, err)}}
		}
		return parse(file, text.Content)
	})
}

func locate(job *source.Job, statement fileImport) (string, error) {
	reference := statement.path
	if repo.Ext(reference) != ".dbml" {
		reference += ".dbml"
	}
	return job.Repo.Resolve(path.Dir(statement.File), reference)
}

// withImports returns the root and then each file that it leads to, once.
func withImports(job *source.Job, root *document) (documents []*document, faults []model.Diagnostic) {
	documents = []*document{root}
	seen := map[string]bool{root.path: true}
	for i := 0; i < len(documents); i++ {
		for _, statement := range documents[i].imports {
			if file, err := locate(job, statement); err != nil {
				faults = append(faults, model.Warn(model.ReadIO, statement.Location, "cannot import %s: %v", statement.path, err))
			} else if !seen[file] {
				seen[file] = true
				documents = append(documents, load(job, file))
			}
		}
	}
	return documents, faults
}
