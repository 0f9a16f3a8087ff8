// Package csharp reads C# into code facts, and finds the few files of a repository that are worth reading.
package csharp

import (
	"slices"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/csharp"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
)

// Language is the C# grammar with its queries.
var Language = &syntax.Language{
	Name:       "csharp",
	Extensions: []string{".cs"},
	Grammar:    grammar.GetLanguage,
	Folders:    []string{"csharp"},
	Captures:   slices.Concat(code.Captures, code.RuleCaptures, efcoreCaptures),
	Rewrite:    rewrite,
}

var reader = &code.Reader{
	Language: code.CSharp, Syntax: Language,
	Expr: code.Families(lowerPrimary, lowerLiteral, lowerStatement, lowerOperation, lowerCreation, lowerPattern),
	Type: lowerType, Parameters: lowerParameters, Imports: lowerUsing, Attributes: lowerAttributes,
	Bases: lowerBases, Generics: lowerGenerics, Finish: finish,
}

// Warm starts to compile the query, so that a scan or the reading of projects hides the time that takes.
func Warm(job *source.Job) { go job.Queries.Query(Language) }

type (
	textKey struct{ path string }
	fileKey struct {
		path    string
		symbols Symbols
	}
)

type loaded struct {
	text       *repo.Text
	directives []directive
	err        error
}

// Parse reads a file of the repository, once per job for each set of symbols that changes it. What fails
// is in the file's Diagnostics.
func Parse(job *source.Job, path string, symbols Symbols) *code.File {
	file := source.Shared(job, textKey{path}, func() loaded {
		text, err := job.Repo.Text(path)
		if err != nil {
			return loaded{err: err}
		}
		return loaded{text: text, directives: findDirectives(text.Content)}
	})
	if file.err != nil {
		return code.Unreadable(code.CSharp, path, file.err)
	}
	symbols = symbols.usedBy(file.directives)
	return source.Shared(job, fileKey{path, symbols}, func() *code.File {
		return read(job.Queries, file.text, file.directives, symbols)
	})
}

// Read makes the facts of a text, and keeps nothing.
func Read(queries *syntax.Library, text *repo.Text, symbols Symbols) *code.File {
	return read(queries, text, findDirectives(text.Content), symbols)
}

func read(queries *syntax.Library, text *repo.Text, directives []directive, symbols Symbols) *code.File {
	readWith := func(keep []bool) *code.File {
		parsed := blank(text.Content, directives, keep)
		if strings.HasSuffix(parsed, ";") {
			parsed += "\n" // room for the braces that "class A;" is given
		}
		file := reader.ReadAs(queries, text, parsed)
		file.NullableRegions = nullableRegions(directives, keep)
		return file
	}
	if symbols != AllBranches {
		return readWith(symbols.evaluate(directives))
	}
	file := readWith(nil)
	if len(file.Faults) == 0 || !slices.ContainsFunc(directives, directive.isConditional) {
		return file
	}
	// The branches do not parse side by side, as when each holds another head of one method.
	choices := coveringChoices(directives)
	file = readWith(choices[0])
	for _, keep := range choices[1:] {
		other := readWith(keep)
		file.Diagnostics = append(file.Diagnostics, other.Diagnostics...)
		file.Faults = append(file.Faults, other.Faults...)
		file.Absorb(other, func(at code.Span) bool {
			return slices.ContainsFunc(directives, func(d directive) bool { return d.isConditional() && at.Start < d.start && d.end < at.End })
		})
	}
	return file
}

// finish tells record structs from record classes, and makes extension methods of an extension block's members.
func finish(file *code.File) {
	file.Types = slices.DeleteFunc(file.Types, func(declared *code.Type) bool {
		if declared.Is("record") && slices.Contains(strings.Fields(file.Content[declared.Signature.Start:declared.NameSpan.Start]), "struct") {
			declared.Kind = code.Struct
		}
		isBlock := declared.Outer != nil && strings.HasPrefix(declared.Signature.Text(), "extension")
		if isBlock {
			dissolveExtension(declared)
		}
		return isBlock
	})
}

func dissolveExtension(block *code.Type) {
	outer := block.Outer
	outer.Nested = slices.DeleteFunc(outer.Nested, func(nested *code.Type) bool { return nested == block })
	for _, receiver := range block.Parameters {
		receiver.Modifiers = append(receiver.Modifiers, "this")
	}
	for _, member := range block.Members {
		member.Owner = outer
		member.TypeParameters = slices.Concat(block.TypeParameters, member.TypeParameters)
		if !member.Is("static") {
			member.Modifiers = append(member.Modifiers, "static")
			member.Parameters = slices.Concat(block.Parameters, member.Parameters)
		}
	}
	outer.Members = append(outer.Members, block.Members...)
	outer.SortMembers()
}
