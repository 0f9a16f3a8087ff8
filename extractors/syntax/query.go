package syntax

// #include "bridge.h"
import "C"

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// maxOpenMatches bounds the partial matches held at once, each of which is revisited at every node.
const maxOpenMatches = 4096

// QueryFile is the text of one .scm file.
type QueryFile struct {
	// Path is the name that errors give.
	Path string
	Text string
}

// Query is compiled patterns. It is safe for concurrent use.
type Query struct {
	raw      *C.TSQuery
	names    []string
	patterns []pattern
}

// Match is one match of one pattern.
type Match struct {
	Captures []Capture
	pattern  *pattern
}

// Capture is a node that a pattern named. Tree.Node gives the node itself.
type Capture struct {
	// Name has no "@".
	Name       string
	Text       string
	Start, End int
	symbol     uint16
}

// Capture returns the first capture of that name.
func (m Match) Capture(name string) (Capture, bool) {
	for _, capture := range m.Captures {
		if capture.Name == name {
			return capture, true
		}
	}
	return Capture{}, false
}

// Text is the text of the first capture of that name, or "".
func (m Match) Text(name string) string {
	capture, _ := m.Capture(name)
	return capture.Text
}

// Property is the value that the pattern gives a key with (#set! key "value"), or "".
func (m Match) Property(key string) string { return m.pattern.properties[key] }

var queryFaults = map[C.int]string{
	1: "invalid syntax", 2: "unknown node type", 3: "unknown field", 4: "unknown capture",
	5: "this pattern can never match", 6: "the grammar cannot be loaded",
}

var queryWord = regexp.MustCompile(`^[\w.-]+`)

// Compile joins files into one query. A nil vocabulary allows any capture name. An error starts with
// "file.scm:LINE:COLUMN".
func (l *Language) Compile(files []QueryFile, vocabulary []string) (*Query, error) {
	l.load()
	text := joinedFiles(files).text()
	var offset C.uint32_t
	var fault C.int
	raw := C.ts_query_new(l.raw, cString(text), C.uint32_t(len(text)), &offset, &fault)
	if raw == nil {
		at := min(int(offset), len(text))
		return nil, joinedFiles(files).errorAt(at, strings.TrimSpace(queryFaults[fault]+" "+queryWord.FindString(text[at:])))
	}
	q := &Query{raw: raw}
	runtime.AddCleanup(q, func(raw *C.TSQuery) { C.ts_query_delete(raw) }, raw)

	for id := range C.ts_query_capture_count(raw) {
		var length C.uint32_t
		chars := C.ts_query_capture_name_for_id(raw, id, &length)
		name := C.GoStringN(chars, C.int(length))
		if vocabulary != nil && !strings.HasPrefix(name, "_") && !slices.Contains(vocabulary, name) {
			return nil, joinedFiles(files).errorAt(findToken(text, 0, "@"+name), fmt.Sprintf(
				"unknown capture @%s; `erkb queries captures %s` lists them, and a name that starts with _ is free", name, l.Name))
		}
		q.names = append(q.names, name)
	}
	q.patterns = make([]pattern, C.ts_query_pattern_count(raw))
	for i := range q.patterns {
		for _, call := range q.predicateCalls(i) {
			if err := q.patterns[i].add(call); err != nil {
				start := int(C.ts_query_start_byte_for_pattern(raw, C.uint32_t(i)))
				return nil, joinedFiles(files).errorAt(findToken(text, start, "#"+call[0].text), err.Error())
			}
		}
	}
	return q, nil
}

// predicateCalls returns each predicate of a pattern as its name and then its arguments.
func (q *Query) predicateCalls(patternIndex int) [][]argument {
	const stepCapture, stepString = 1, 2
	var count C.uint32_t
	steps := C.ts_query_predicates_for_pattern(q.raw, C.uint32_t(patternIndex), &count)
	var calls [][]argument
	var call []argument
	for _, step := range unsafe.Slice(steps, count) {
		switch step._type {
		case stepCapture:
			call = append(call, argument{text: q.names[step.value_id], isCapture: true})
		case stepString:
			var length C.uint32_t
			chars := C.ts_query_string_value_for_id(q.raw, step.value_id, &length)
			call = append(call, argument{text: C.GoStringN(chars, C.int(length))})
		default:
			calls, call = append(calls, call), nil
		}
	}
	return calls
}

// Matches runs a query over an open tree. Matches come in the order in which they finish, which for
// nested patterns is not that of their starts. With ErrLimit, those found are still returned.
func (t *Tree) Matches(q *Query) ([]Match, error) {
	result := C.erkb_captures(t.raw, q.raw, maxOpenMatches)
	runtime.KeepAlive(q)
	defer C.free(unsafe.Pointer(result.items))
	found := unsafe.Slice(result.items, result.count)

	captures := make([]Capture, 0, len(found))
	matches := make([]Match, 0, len(found)/2+1)
	for i := 0; i < len(found); {
		start, pattern := len(captures), &q.patterns[found[i].pattern]
		for first := i; i < len(found) && (i == first || found[i].opens_match == 0); i++ {
			c := &found[i]
			captures = append(captures, Capture{q.names[c.id], t.Text[c.start:c.end], int(c.start), int(c.end), uint16(c.symbol)})
		}
		if match := (Match{slices.Clip(captures[start:]), pattern}); pattern.accepts(match) {
			matches = append(matches, match)
		} else {
			captures = captures[:start]
		}
	}
	if result.overflowed {
		return matches, fmt.Errorf("%w: more than %d query matches open at once", ErrLimit, maxOpenMatches)
	}
	return matches, nil
}

// joinedFiles maps offsets in the text of several query files back to each file.
type joinedFiles []QueryFile

func (files joinedFiles) text() string {
	var all strings.Builder
	for _, file := range files {
		all.WriteString(file.Text + "\n")
	}
	return all.String()
}

func (files joinedFiles) errorAt(offset int, message string) error {
	for len(files) > 1 && offset > len(files[0].Text) {
		offset -= len(files[0].Text) + 1
		files = files[1:]
	}
	if len(files) == 0 {
		return fmt.Errorf("query: %s", message)
	}
	before := files[0].Text[:min(offset, len(files[0].Text))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("%s:%d:%d: %s", files[0].Path, strings.Count(before, "\n")+1, column, message)
}

var queryToken = regexp.MustCompile(`;.*|"(?:[^"\\]|\\.)*"|[@#][\w.?!-]+`)

// findToken locates a capture or predicate name at or after an offset, passing over comments and strings.
func findToken(text string, from int, token string) int {
	for _, span := range queryToken.FindAllStringIndex(text[from:], -1) {
		if text[from+span[0]:from+span[1]] == token {
			return from + span[0]
		}
	}
	return from
}
