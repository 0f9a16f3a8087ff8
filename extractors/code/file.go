// Package code holds what erkb knows of program text, in one shape for every language: declarations with
// their positions, and bodies as small trees. Facts are plain data. They are shared between goroutines, so
// nothing may change them once their file has been read.
package code

import (
	"strings"
	"sync"

	"erkb/extractors/repo"
	"erkb/extractors/syntax"
	"erkb/model"
)

// Language names the language of a file.
type Language string

// The languages. JavaScript counts as TypeScript.
const (
	CSharp      Language = "csharp"
	VisualBasic Language = "vb"
	TypeScript  Language = "typescript"
	Python      Language = "python"
	Ruby        Language = "ruby"
	Go          Language = "go"
)

// Span is the bytes from Start up to End of a file. The zero Span has no text and no location.
type Span struct {
	File       *File
	Start, End int
}

// Text is the span as it is written.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Content[s.Start:s.End]
}

// OneLine is Text with each run of white space made one space.
func (s Span) OneLine() string { return strings.Join(strings.Fields(s.Text()), " ") }

// Location is the file and the lines of the span.
func (s Span) Location() model.Location {
	if s.File == nil {
		return model.Location{}
	}
	return s.File.At(s.Start, s.End)
}

// Contains reports whether another span of the same file lies within this one.
func (s Span) Contains(other Span) bool {
	return s.Start <= other.Start && other.End <= s.End
}

// File is the facts of one source file.
type File struct {
	*repo.Text
	Language Language
	Imports  []*Import
	// Types holds every type in order of position, nested and local ones included.
	Types []*Type
	// Members are the functions and variables that belong to no type, and Go's methods.
	Members []*Member
	// Attributes are those of the assembly.
	Attributes Attributes
	// Body is a Block of the top-level statements.
	Body Lazy
	// NullableRegions holds C#'s #nullable directives in order.
	NullableRegions []NullableRegion
	// Diagnostics tells what could not be read. A client reports those of the files that it relies on.
	Diagnostics []model.Diagnostic
	// Faults are the spans that did not parse, for a client that cares about one member only.
	Faults []Span

	tuning  []syntax.Match
	lowerAt func(syntax.Capture) *Expr
	index   fileIndex
}

// Span returns a part of the file.
func (f *File) Span(start, end int) Span { return Span{f, start, end} }

// Matches returns, in order of position, the matches of the patterns that have a capture whose name starts
// with the prefix. It is how a client reads its own .scm files.
func (f *File) Matches(prefix string) []syntax.Match {
	var matches []syntax.Match
	for _, match := range f.tuning {
		for _, capture := range match.Captures {
			if strings.HasPrefix(capture.Name, prefix) {
				matches = append(matches, match)
				break
			}
		}
	}
	return matches
}

// Lower makes a new tree of a node that one of Matches captured. Its span equals that of the same
// expression in the member's body.
func (f *File) Lower(capture syntax.Capture) *Expr { return f.lowerAt(capture) }

// NullableRegion starts at a #nullable directive that bears on annotations.
type NullableRegion struct {
	Start int
	// Setting is "enable", "disable" or "restore".
	Setting string
}

// NullableAt reports whether nullable reference types are on at an offset, given the project's setting.
func (f *File) NullableAt(offset int, inProject bool) bool {
	enabled := inProject
	for _, region := range f.NullableRegions {
		if region.Start <= offset {
			enabled = region.Setting == "enable" || region.Setting == "restore" && inProject
		}
	}
	return enabled
}

// Import brings in one name, or all the names of a module.
//
//	using A.B;            Module "A.B", Name "*"
//	using static A.B;     Module "A.B", Name "*", IsStatic
//	using X = A.B<C>;     Module "A.B", Alias "X", Type
//	import {a as b} ...   Name "a", Alias "b"; a default import has Name "default"
//	import * as m, require("m"), Python's and Go's import m: Name "", Alias "m"
//	from .m import *      Module ".m", Name "*"
type Import struct {
	Span
	Module, Name string
	// Alias is the name by which the file knows it. It is empty only where Name is "*" or nothing is bound.
	Alias string
	Type  *TypeRef
	// Namespace is that of the block in which a using stands.
	Namespace          string
	IsStatic, IsGlobal bool
	// IsExport is set for "export ... from", and for "export {a as b}", which has no Module.
	IsExport bool
}

// Lazy gives a tree that is lowered when it is first asked for. The nil Lazy has none.
type Lazy func() *Expr

// Get returns the tree, the same one each time, or nil.
func (l Lazy) Get() *Expr {
	if l == nil {
		return nil
	}
	return l()
}

// Defer puts off lowering until it is needed.
func Defer(lower func() *Expr) Lazy { return sync.OnceValue(lower) }

// Ready wraps a tree that is already made.
func Ready(e *Expr) Lazy {
	if e == nil {
		return nil
	}
	return func() *Expr { return e }
}
