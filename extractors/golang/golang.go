// Package golang reads Go into code facts.
package golang

import (
	"path"
	"slices"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/golang"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
)

// Language is the Go grammar with its queries.
var Language = &syntax.Language{
	Name: "go", Extensions: []string{".go"},
	Grammar: grammar.GetLanguage, Folders: []string{"go"}, Captures: slices.Concat(code.Captures, code.RuleCaptures, ormCaptures),
}

var reader = &code.Reader{
	Language: code.Go, Syntax: Language,
	Expr: code.Families(lowerPrimary, lowerLiteral, lowerStatement, lowerCompound),
	Type: lowerType, Parameters: lowerParameters, Imports: lowerImport, Attributes: lowerTags,
	Bases: lowerBases, Generics: lowerGenerics, Finish: finish,
}

// Parse reads a file of the repository, once per job. What fails is in the file's Diagnostics.
func Parse(job *source.Job, path string) *code.File { return reader.Parse(job, path) }

// Read makes the facts of a text, and keeps nothing.
func Read(queries *syntax.Library, text *repo.Text) *code.File { return reader.Read(queries, text) }

// Program follows names through a package's files, and imports through the repository's go.mod files.
func Program(job *source.Job) *code.Program {
	p := packages{job}
	return &code.Program{
		File:     func(path string) *code.File { return Parse(job, path) },
		Resolve:  p.resolve,
		Near:     func(from, _ string) []string { return p.files(path.Dir(from)) },
		Declares: p.mentions,
	}
}

// Methods returns the methods of a type, from all the files of its package.
func Methods(job *source.Job, t *code.Type) []*code.Member {
	p := packages{job}
	var methods []*code.Member
	for _, file := range p.files(path.Dir(t.File.Path)) {
		if p.mentions(file, t.Name) {
			methods = append(methods, p.methodsByType(file)[t.Name]...)
		}
	}
	return methods
}

func (p packages) methodsByType(file string) map[string][]*code.Member {
	return source.Shared(p.Job, methodsKey{file}, func() map[string][]*code.Member {
		byType := map[string][]*code.Member{}
		for _, member := range Parse(p.Job, file).Members {
			if member.Receiver != nil {
				byType[member.Receiver.Type.FullName()] = append(byType[member.Receiver.Type.FullName()], member)
			}
		}
		return byType
	})
}

type packages struct{ *source.Job }

type (
	foldersKey struct{}
	modulesKey struct{}
	textKey    struct{ path string }
	methodsKey struct{ path string }
)

func (p packages) files(folder string) []string {
	return source.Shared(p.Job, foldersKey{}, func() map[string][]string {
		byFolder := map[string][]string{}
		for _, file := range p.Repo.WithExt(".go") {
			if !strings.HasSuffix(file, "_test.go") {
				byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], file)
			}
		}
		return byFolder
	})[folder]
}

func (p packages) mentions(file, name string) bool {
	return source.Shared(p.Job, textKey{file}, func() map[string]bool {
		words := map[string]bool{}
		if text, err := p.Repo.Text(file); err == nil {
			for word := range code.Words(text.Content) {
				words[word] = true
			}
		}
		return words
	})[name]
}

func (p packages) resolve(_, module string) []string {
	folders := source.Shared(p.Job, modulesKey{}, p.moduleFolders)
	for prefix := module; prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
		if folder, isOwn := folders[prefix]; isOwn {
			return p.files(path.Join(folder, strings.TrimPrefix(module, prefix)))
		}
	}
	// With no go.mod in sight, the end of an import path may still be a folder.
	for _, rest, more := strings.Cut(module, "/"); more && len(folders) == 0; _, rest, more = strings.Cut(rest, "/") {
		if files := p.files(rest); files != nil {
			return files
		}
	}
	return nil
}

func (p packages) moduleFolders() map[string]string {
	folders := map[string]string{}
	for _, file := range p.Repo.WithExt(".mod") {
		text, err := p.Repo.Text(file)
		if err != nil || path.Base(file) != "go.mod" {
			continue
		}
		for line := range strings.Lines(text.Content) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
				folders[strings.Trim(words[1], `"`)] = path.Dir(file)
			}
		}
	}
	return folders
}
