package sqlscript

import (
	"sort"
	"strings"

	"erkb/extractors/repo"
	"erkb/model"
)

// Script is SQL text with a map back to the files and lines that it came from.
type Script struct {
	// Text has includes and variables expanded.
	Text string
	// Included lists the files that were read into Text, besides the first.
	Included    []string
	Diagnostics []model.Diagnostic

	lines  *repo.Text
	pieces []piece
}

// piece says where the text from an offset onwards came from.
type piece struct {
	offset int
	file   string
	line   int
}

// NewScript makes a script of text that starts at a location, and expands nothing.
func NewScript(text string, at model.Location) *Script {
	return &Script{Text: text, lines: &repo.Text{Content: text}, pieces: []piece{{0, at.File, max(at.Line, 1)}}}
}

// NewPinnedScript makes a script of text that was put together at run time, so that all of it lies at one location.
func NewPinnedScript(text string, at model.Location) *Script {
	return &Script{Text: text, lines: &repo.Text{}, pieces: []piece{{0, at.File, at.Line}}}
}

// At is the true location of the bytes of Text from start up to end.
func (s *Script) At(start, end int) model.Location {
	at := s.locate(start)
	if last := s.locate(max(start, end-1)); last.File == at.File && last.Line > at.Line {
		at.EndLine = last.Line
	}
	return at
}

// Replace returns the script with other text in the place of some. Neither may hold a line end.
func (s *Script) Replace(replacer *strings.Replacer) *Script {
	b := builder{Script: Script{Included: s.Included, Diagnostics: s.Diagnostics}}
	for i, from := range s.pieces {
		end := len(s.Text)
		if i+1 < len(s.pieces) {
			end = s.pieces[i+1].offset
		}
		b.moveTo(from.file, from.line)
		b.text.WriteString(replacer.Replace(s.Text[from.offset:end]))
	}
	return b.finish()
}

// File is the one that the script starts in.
func (s *Script) File() string { return s.pieces[0].file }

func (s *Script) pieceAt(offset int) int {
	return max(sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].offset > offset })-1, 0)
}

func (s *Script) locate(offset int) model.Location {
	from := s.pieces[s.pieceAt(offset)]
	line := from.line + s.lines.Line(offset) - 1
	if from.offset > 0 {
		line -= s.lines.Line(from.offset) - 1
	}
	return model.Location{File: from.file, Line: line}
}

// builder joins pieces of files into a script.
type builder struct {
	Script
	text strings.Builder
}

// moveTo says that what is written next comes from the line of a file.
func (b *builder) moveTo(file string, line int) {
	b.pieces = append(b.pieces, piece{b.text.Len(), file, line})
}

func (b *builder) finish() *Script {
	script := b.Script
	script.Text = b.text.String()
	script.lines = &repo.Text{Content: script.Text}
	return &script
}
