// Package ruby reads Ruby into code facts. A bare word is a Name, whether it is a variable or a call, and
// "a.b" is a Call, as it is to Ruby, unless it is assigned to.
package ruby

import (
	"path"
	"slices"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/ruby"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
)

// Language is the Ruby grammar with its queries.
var Language = &syntax.Language{
	Name: "ruby", Extensions: []string{".rb"},
	Grammar: grammar.GetLanguage, Folders: []string{"ruby"}, Captures: slices.Concat(code.Captures, code.RuleCaptures, ormCaptures),
	Rewrite: defuseHeredocs,
}

var reader = &code.Reader{
	Language: code.Ruby, Syntax: Language,
	Expr:       code.Families(lowerPrimary, lowerLiteral, lowerStatement, lowerOperation, lowerCompound),
	Parameters: lowerParameters, Bases: lowerBases, Finish: finish, MayDeclare: mayDeclare,
	Imports: func(*code.Lowerer, syntax.Node) []*code.Import { return nil },
}

// Parse reads a file of the repository, once per job. What fails is in the file's Diagnostics.
func Parse(job *source.Job, path string) *code.File { return reader.Parse(job, path) }

// Read makes the facts of a text, and keeps nothing.
func Read(queries *syntax.Library, text *repo.Text) *code.File { return reader.Read(queries, text) }

// defuseHeredocs makes a syntax error of a heredoc where the tags of one line pass what the grammar's scanner
// can store, since it would abort the process.
func defuseHeredocs(text string) string {
	const room, perTag = 250, 4
	var out []byte
	used, at := 0, 0
	for {
		distance := strings.Index(text[at:], "<<")
		if distance < 0 {
			break
		}
		if strings.Contains(text[at:at+distance], "\n") {
			used = 0
		}
		at += distance + 2
		tag := strings.TrimLeft(text[at:min(at+2*room, len(text))], "~-")
		_, length := code.WordAround(tag, 0)
		if tag != "" && strings.Contains("'\"`", tag[:1]) {
			quoted, _, _ := strings.Cut(tag[1:], tag[:1])
			length = len(quoted)
		}
		if used += length + perTag; length > 0 && used > room {
			if out == nil {
				out = []byte(text)
			}
			copy(out[at-2:], "))")
		}
	}
	if out == nil {
		return text
	}
	return string(out)
}

// mayDeclare is false for a schema.rb.
func mayDeclare(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimLeft(line, " \t"); strings.HasPrefix(line, "#") {
			continue
		}
		for word := range code.Words(line) {
			if word == "class" || word == "module" || word == "def" || word[0] >= 'A' && word[0] <= 'Z' && strings.Contains(line, "=") {
				return true
			}
		}
	}
	return false
}

// finish gives "class A::B" the name B in the namespace A.
func finish(file *code.File) {
	for _, declared := range file.Types {
		name := code.NamedType(declared.NameSpan, strings.ReplaceAll(strings.TrimPrefix(declared.Name, "::"), "::", "."))
		declared.Name, declared.Namespace = name.Name, name.Qualifier
	}
}

func lowerBases(l *code.Lowerer, n syntax.Node, declared *code.Type) {
	if base := code.TypeFrom(l.Expr(n.FirstNamed())); base != nil {
		declared.Bases = append(declared.Bases, base)
	}
}

func lowerParameters(l *code.Lowerer, n syntax.Node) []*code.Parameter {
	var parameters []*code.Parameter
	for node := range n.NamedChildren() {
		p := &code.Parameter{Span: l.Span(node), Name: node.Field("name").Text(), Default: l.Expr(node.Field("value"))}
		switch node.Type() {
		case "identifier", "destructured_parameter":
			p = l.Variable(node)
		case "splat_parameter":
			p.Modifiers = []string{"params"}
		case "hash_splat_parameter":
			p.Modifiers = []string{"**"}
		case "block_parameter":
			p.Modifiers = []string{"&"}
		}
		parameters = append(parameters, p)
	}
	return parameters
}

type filesKey struct{}

// Program finds a constant as Rails's autoloader does: OrderItem is in a file named order_item.rb.
func Program(job *source.Job) *code.Program {
	return &code.Program{
		File:    func(path string) *code.File { return Parse(job, path) },
		Resolve: func(string, string) []string { return nil },
		Near: func(_, name string) []string {
			byName := source.Shared(job, filesKey{}, func() map[string][]string {
				files := map[string][]string{}
				for _, file := range job.Repo.WithExt(".rb") {
					key := strings.ReplaceAll(strings.TrimSuffix(path.Base(file), ".rb"), "_", "")
					files[key] = append(files[key], file)
				}
				return files
			})
			return byName[strings.ToLower(name)]
		},
	}
}
