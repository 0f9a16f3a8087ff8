package code

import (
	"fmt"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/model"
)

// MaxDepth bounds the nesting of a syntax tree, and so that of every walk over facts.
const MaxDepth = 10_000

// Reader turns the files of one language into facts. Its queries say which nodes are declarations and
// name their parts; its functions say what such a node means. A function for a part that the language
// lacks may be nil.
type Reader struct {
	Language Language
	Syntax   *syntax.Language

	Expr       func(*Lowerer, syntax.Node) *Expr
	Type       func(*Lowerer, syntax.Node) *TypeRef
	Parameters func(*Lowerer, syntax.Node) []*Parameter
	Imports    func(*Lowerer, syntax.Node) []*Import
	Attributes func(*Lowerer, syntax.Node) []*Expr
	// Bases reads a list of bases into a type.
	Bases func(*Lowerer, syntax.Node, *Type)
	// Generics reads a list of type parameters, or constraints on them, into a declaration.
	Generics func(*Lowerer, syntax.Node, *Declaration)
	// MayDeclare, if set, tells from its bytes that a text has nothing for the built-in queries, which then
	// need not be compiled.
	MayDeclare func(text string) bool
	// Finish, if set, completes a file before it is shared.
	Finish func(*File)
}

type fileKey struct {
	reader *Reader
	path   string
}

// Parse reads a file of the repository, once per job. What fails is in the file's Diagnostics.
func (r *Reader) Parse(job *source.Job, path string) *File {
	return source.Shared(job, fileKey{r, path}, func() *File {
		text, err := job.Repo.Text(path)
		if err != nil {
			return Unreadable(r.Language, path, err)
		}
		return r.Read(job.Queries, text)
	})
}

// Unreadable is the facts of a file that could not be opened.
func Unreadable(language Language, path string, err error) *File {
	return &File{Text: &repo.Text{Path: path}, Language: language, Diagnostics: []model.Diagnostic{repo.Failure(path, err)}}
}

// Read makes the facts of a text.
func (r *Reader) Read(queries *syntax.Library, text *repo.Text) *File {
	if r.Language == Go && !strings.HasSuffix(text.Content, "\n") {
		return r.ReadAs(queries, text, text.Content+"\n") // the grammar wants the last declaration ended
	}
	return r.ReadAs(queries, text, text.Content)
}

// ReadAs is Read for a text that was preprocessed into another with the same offsets.
func (r *Reader) ReadAs(queries *syntax.Library, text *repo.Text, parsed string) *File {
	file := &File{Text: text, Language: r.Language}
	if err := r.read(queries, file, parsed); err != nil {
		file.Diagnostics = append(file.Diagnostics, model.Warn(model.ReadLimit, text.At(0, 1), "%v", err))
	}
	return file
}

func (r *Reader) read(queries *syntax.Library, file *File, parsed string) error {
	if err := checkSize(parsed); err != nil {
		return err
	}
	tree, err := r.Syntax.Parse(parsed)
	if err != nil {
		return err
	}
	defer tree.Close()
	root := tree.Root()
	if len(parsed) > MaxDepth && isDeeper(root, MaxDepth) {
		return fmt.Errorf("the code is nested deeper than the limit of %d levels", MaxDepth)
	}
	lowerer := &Lowerer{File: file, reader: r}
	file.Body = lowerer.Defer(root)
	file.lowerAt = func(capture syntax.Capture) *Expr { return lowerer.Expr(tree.Node(capture)) }
	var matches []syntax.Match
	if r.MayDeclare == nil || queries.IsCustomised(r.Syntax) || r.MayDeclare(parsed) {
		matches, err = tree.Matches(queries.Query(r.Syntax))
	}
	build(lowerer, tree, matches)
	reportFaults(lowerer, tree)
	if r.Finish != nil {
		r.Finish(file)
	}
	if r.Language == CSharp {
		releaseTree(lowerer, parsed)
	}
	return err
}

func isDeeper(n syntax.Node, levels int) bool {
	if levels == 0 {
		return true
	}
	// A level takes a byte or more, give or take a few wrappers.
	for child := range n.Children() {
		if (child.End()-child.Start()+1)*4 >= levels && isDeeper(child, levels-1) {
			return true
		}
	}
	return false
}

// reportFaults quotes nothing, since the line may hold a secret.
func reportFaults(l *Lowerer, tree *syntax.Tree) {
	const mostReported = 5
	for i, fault := range tree.Errors() {
		at := l.Span(fault)
		l.File.Faults = append(l.File.Faults, at)
		if i < mostReported {
			l.File.Diagnostics = append(l.File.Diagnostics, model.Warn(model.ReadSyntax, at.Location(),
				"this is not %s that erkb can parse; the rest of the file was read", l.File.Language.title()))
		}
	}
}

func (l Language) title() string {
	switch l {
	case CSharp:
		return "C#"
	case TypeScript:
		return "TypeScript or JavaScript"
	case Python:
		return "Python"
	case Ruby:
		return "Ruby"
	case Go:
		return "Go"
	}
	return string(l)
}

// Absorb adds what another reading of the same text found and this one lacks. Where differs holds for the
// span of a member, both readings of it are kept. Neither file may have been shared yet.
func (f *File) Absorb(other *File, differs func(Span) bool) {
	known := map[int]*Type{}
	for _, declared := range f.Types {
		known[declared.NameSpan.Start] = declared
	}
	for _, declared := range other.Types {
		if own := known[declared.NameSpan.Start]; own != nil {
			own.absorb(declared, differs)
		} else {
			f.Types = append(f.Types, declared)
		}
	}
	slices.SortStableFunc(f.Types, func(a, b *Type) int { return a.Start - b.Start })
	for _, imported := range other.Imports {
		if !slices.ContainsFunc(f.Imports, func(own *Import) bool { return own.Start == imported.Start }) {
			f.Imports = append(f.Imports, imported)
		}
	}
	f.absorbMatches(other)
	first, second := f.Body, other.Body
	f.Body = Defer(func() *Expr {
		return &Expr{Span: f.Span(0, len(f.Content)), Kind: Block, Args: slices.Concat(first.Get().Items(), second.Get().Items())}
	})
}

func (t *Type) absorb(other *Type, differs func(Span) bool) {
	known := map[int]bool{}
	for _, member := range t.Members {
		known[member.NameSpan.Start] = true
	}
	for _, member := range other.Members {
		if !known[member.NameSpan.Start] || differs(member.Span) {
			member.Owner = t
			t.Members = append(t.Members, member)
		}
	}
	t.SortMembers()
}

func (f *File) absorbMatches(other *File) {
	known := map[syntax.Capture]bool{}
	for _, match := range f.tuning {
		known[match.Captures[0]] = true
	}
	for _, match := range other.tuning {
		if !known[match.Captures[0]] {
			f.tuning = append(f.tuning, match)
		}
	}
	sortMatches(f.tuning)
	first := f.lowerAt
	f.lowerAt = func(capture syntax.Capture) *Expr {
		if e := first(capture); e != nil || other.lowerAt == nil {
			return e
		}
		return other.lowerAt(capture)
	}
}
