// Package typescript reads TypeScript and JavaScript into code facts.
package typescript

import (
	"slices"
	"strings"

	"github.com/smacker/go-tree-sitter/typescript/tsx"
	grammar "github.com/smacker/go-tree-sitter/typescript/typescript"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
)

// Language reads JavaScript too, so that a repository with both compiles one query.
var Language = &syntax.Language{
	Name: "typescript", Extensions: []string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"},
	Grammar: grammar.GetLanguage, Folders: []string{"typescript"}, Captures: slices.Concat(code.Captures, code.RuleCaptures, ormCaptures),
	Rewrite: rewrite,
}

// TSX is Language with JSX elements.
var TSX = &syntax.Language{
	Name: "tsx", Extensions: []string{".tsx", ".jsx"},
	Grammar: tsx.GetLanguage, Folders: Language.Folders, Captures: Language.Captures, Rewrite: rewrite,
}

// rewrite renames a parameter that is named like a type, as in "(unknown) => T", which the grammar refuses.
func rewrite(text string) string {
	if !strings.Contains(text, ") =>") {
		return text
	}
	for _, word := range [...]string{"unknown", "any", "string", "number", "boolean", "object"} {
		text = strings.ReplaceAll(text, "("+word+") =>", "(_"+word[1:]+") =>")
	}
	return text
}

var plainReader, markupReader = newReader(Language), newReader(TSX)

func newReader(language *syntax.Language) *code.Reader {
	return &code.Reader{
		Language: code.TypeScript, Syntax: language,
		Expr: code.Families(lowerPrimary, lowerLiteral, lowerStatement, lowerOperation, lowerCompound),
		Type: lowerType, Parameters: lowerParameters, Imports: lowerImports, Bases: lowerBases, Generics: lowerGenerics, Finish: finish,
	}
}

func readerFor(path string) *code.Reader {
	if slices.Contains(TSX.Extensions, repo.Ext(path)) {
		return markupReader
	}
	return plainReader
}

// Parse reads a file of the repository, once per job. What fails is in the file's Diagnostics.
func Parse(job *source.Job, path string) *code.File {
	file := readerFor(path).Parse(job, path)
	if len(file.Faults) > 0 && repo.Ext(path) == ".js" {
		if withMarkup := markupReader.Parse(job, path); len(withMarkup.Faults) == 0 {
			return withMarkup
		}
	}
	return file
}

// Read makes the facts of a text, and keeps nothing.
func Read(queries *syntax.Library, text *repo.Text) *code.File {
	return readerFor(text.Path).Read(queries, text)
}

// finish tells constructors from methods, and gives an alias of an object type that type's members.
func finish(file *code.File) {
	for _, declared := range file.Types {
		if constructor := declared.Member("constructor"); constructor != nil {
			constructor.Kind = code.Constructor
		}
		if declared.Kind == code.Alias && len(declared.Bases) == 1 {
			for _, member := range declared.Bases[0].Members {
				member.Owner = declared
			}
			declared.Members = declared.Bases[0].Members
		}
	}
}
