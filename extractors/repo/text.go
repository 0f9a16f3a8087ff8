package repo

import (
	"slices"
	"strings"
	"sync"

	"erkb/model"
)

// Text is a file's content. It is safe for concurrent use.
type Text struct {
	Path    string
	Content string

	once     sync.Once
	newlines []int32
}

// Line is the number, from 1, of the line that holds a byte offset.
func (t *Text) Line(offset int) int {
	t.once.Do(func() {
		t.newlines = make([]int32, strings.Count(t.Content, "\n"))
		at := -1
		for i := range t.newlines {
			at += 1 + strings.IndexByte(t.Content[at+1:], '\n')
			t.newlines[i] = int32(at)
		}
	})
	before, _ := slices.BinarySearch(t.newlines, int32(offset))
	return before + 1
}

// At is the location of the bytes from start up to end. EndLine is set only when they span lines.
func (t *Text) At(start, end int) model.Location {
	at := model.Location{File: t.Path, Line: t.Line(start)}
	if last := t.Line(end - 1); last > at.Line {
		at.EndLine = last
	}
	return at
}
