// Package python reads Python into code facts.
package python

import (
	"path"
	"slices"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/python"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
)

// Language is the Python grammar with its queries.
var Language = &syntax.Language{
	Name: "python", Extensions: []string{".py"},
	Grammar: grammar.GetLanguage, Folders: []string{"python"}, Captures: slices.Concat(code.Captures, code.RuleCaptures, ormCaptures),
}

var reader = &code.Reader{
	Language: code.Python, Syntax: Language,
	Expr: code.Families(lowerPrimary, lowerLiteral, lowerStatement, lowerOperation, lowerCompound, lowerPattern),
	Type: lowerType, Parameters: lowerParameters, Imports: lowerImports, Bases: lowerBases,
}

// Parse reads a file of the repository, once per job. What fails is in the file's Diagnostics.
func Parse(job *source.Job, path string) *code.File { return reader.Parse(job, path) }

// Read makes the facts of a text, and keeps nothing.
func Read(queries *syntax.Library, text *repo.Text) *code.File { return reader.Read(queries, text) }

// Program follows imports. An absolute one is looked for under each folder above the file that is not itself
// a package, and then under any other such folder.
func Program(job *source.Job) *code.Program {
	return &code.Program{
		File:    func(path string) *code.File { return Parse(job, path) },
		Resolve: modules{job}.resolve,
		Submodule: func(module, name string) string {
			if strings.HasSuffix(module, ".") {
				return module + name
			}
			return module + "." + name
		},
	}
}

type modules struct{ *source.Job }

func (m modules) resolve(from, module string) []string {
	dotted := strings.TrimLeft(module, ".")
	inner, folder := strings.ReplaceAll(dotted, ".", "/"), path.Dir(from)
	if dots := len(module) - len(dotted); dots > 0 {
		return m.filesAt(path.Join(folder, strings.Repeat("../", dots-1), inner))
	}
	for ; ; folder = path.Dir(folder) {
		if files := m.filesAt(path.Join(folder, inner)); files != nil && !m.isPackage(folder) {
			return files
		}
		if folder == "." {
			break
		}
	}
	for _, base := range m.byLastName()[path.Base(inner)] {
		if root, isBelow := strings.CutSuffix(base, "/"+inner); isBelow && m.isSourceRoot(root, inner) {
			return m.filesAt(base)
		}
	}
	// The repository may be a package itself, and be imported by a name that only its folder has.
	if _, rest, isNested := strings.Cut(inner, "/"); isNested && m.isPackage(".") && strings.HasPrefix(inner, path.Base(m.Repo.Dir)+"/") {
		return m.filesAt(rest)
	}
	return nil
}

func (m modules) filesAt(base string) []string {
	for _, file := range []string{path.Join(base, "__init__.py"), base + ".py"} {
		if m.Repo.Has(file) {
			return []string{file}
		}
	}
	return nil
}

func (m modules) isPackage(folder string) bool { return m.Repo.Has(path.Join(folder, "__init__.py")) }

// isSourceRoot keeps a stray "scripts/sqlalchemy.py" from standing for the library.
func (m modules) isSourceRoot(root, inner string) bool {
	top, _, isNested := strings.Cut(inner, "/")
	return (isNested || m.isPackage(path.Join(root, top))) && (!m.isPackage(root) || slices.Contains([]string{"src", "apps", "lib"}, path.Base(root)))
}

type modulesKey struct{}

// byLastName lists the path of each module, without its ending, by the last part of its name.
func (m modules) byLastName() map[string][]string {
	return source.Shared(m.Job, modulesKey{}, func() map[string][]string {
		bases := map[string][]string{}
		for _, file := range m.Repo.WithExt(".py") {
			base := strings.TrimSuffix(strings.TrimSuffix(file, ".py"), "/__init__")
			bases[path.Base(base)] = append(bases[path.Base(base)], base)
		}
		return bases
	})
}

// Skim is Read without the top-level functions that do not pass a test, which saves most of the parsing.
func Skim(queries *syntax.Library, text *repo.Text, keeps func(function string) bool) *code.File {
	parsed, start, at, isFunction, isDecorated := []byte(text.Content), 0, 0, false, false
	for line := range strings.Lines(text.Content + "\nend") {
		if line[0] == '@' || code.IsWordByte(line[0]) {
			if end := min(at, len(parsed)); isFunction && !keeps(text.Content[start:end]) {
				code.Blank(parsed[start:end])
			}
			if !isDecorated {
				start = at
			}
			isFunction, isDecorated = strings.HasPrefix(strings.TrimPrefix(line, "async "), "def "), line[0] == '@'
		}
		at += len(line)
	}
	if file := reader.ReadAs(queries, text, string(parsed)); len(file.Faults) == 0 {
		return file
	}
	return Read(queries, text) // a string had text in its first column
}
