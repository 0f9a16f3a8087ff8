package document

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"erkb/model"
)

const byteOrderMark = "\uFEFF"

// heading is one of level 1 or 2, which ends the section before it.
type heading struct {
	// start is the offset of its first line.
	start, level  int
	number, title string
}

func (h heading) isOurs() bool { return h.level == 2 && strings.EqualFold(h.title, title) }

// Embed returns a document with its Data Model section replaced, or added, and every other byte as it was.
// With no section given, one that is already there keeps its number.
func Embed(document []byte, kb *model.KnowledgeBase, section string) ([]byte, error) {
	number, err := sectionNumber(section)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(document, 0) >= 0 {
		return nil, errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	body := bytes.TrimPrefix(document, []byte(byteOrderMark))
	start, end, number, err := place(body, number)
	if err != nil {
		return nil, err
	}
	newline := cmp.Or(string(regexp.MustCompile(`\r\n|\r|\n`).Find(body)), "\n")
	written := strings.ReplaceAll(render(kb, number), "\n", newline)
	if start == end { // a new section keeps a blank line from its neighbours
		for before := string(body[:start]); start > 0 && !strings.HasSuffix(before, newline+newline); before += newline {
			written = newline + written
		}
	}
	if end < len(body) {
		written += newline
	}
	embedded := slices.Concat(body[:start], []byte(written), body[end:])
	if !slices.ContainsFunc(headingsOf(embedded), heading.isOurs) {
		return nil, errors.New("it ends inside a code block or a comment; close that first")
	}
	return slices.Concat(document[:len(document)-len(body)], embedded), nil
}

// place finds the bytes that the section replaces, and its number.
func place(body []byte, wanted string) (start, end int, number string, err error) {
	headings := append(headingsOf(body), heading{start: len(body)})
	var ours []int
	for i, h := range headings {
		if h.isOurs() {
			ours = append(ours, i)
		}
	}
	if len(ours) > 1 {
		ours = slices.DeleteFunc(ours, func(i int) bool { return headings[i].number != cmp.Or(wanted, defaultSection) })
		if len(ours) != 1 {
			return 0, 0, "", errors.New("it has several " + title + " sections; name one with --section")
		}
	}
	if len(ours) == 1 {
		return headings[ours[0]].start, headings[ours[0]+1].start, cmp.Or(wanted, headings[ours[0]].number, defaultSection), nil
	}
	number, start = cmp.Or(wanted, defaultSection), len(body)
	for _, h := range slices.Backward(headings) {
		if h.level == 2 && h.number == number {
			return 0, 0, "", fmt.Errorf("its section %s is %q; rename that to %q to have it replaced, or choose another number with --section", number, h.title, title)
		}
		if h.level == 2 && slices.Compare(numbers(h.number), numbers(number)) > 0 && numbers(number) != nil {
			start = h.start
		}
	}
	return start, start, number, nil
}

func numbers(number string) []int {
	var parts []int
	for part := range strings.SplitSeq(number, ".") {
		value, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		parts = append(parts, value)
	}
	return parts
}

// headingsOf parses the document, since a line that starts with # may be in a code block or a comment.
func headingsOf(body []byte) []heading {
	// The parser knows no lone carriage return, and no front matter; neither change moves an offset.
	source := regexp.MustCompile(`\r\n|\r`).ReplaceAllFunc(body, func(end []byte) []byte { return append(end[:len(end)-1:len(end)-1], '\n') })
	source = regexp.MustCompile(`(?s)\A---\r?\n.*?\n---\r?\n`).ReplaceAllFunc(source, func(matter []byte) []byte { return bytes.Repeat([]byte("\n"), len(matter)) })
	numbered := regexp.MustCompile(`^(?:((?:\d+|[A-Z]\b)(?:\.\d+)*)[.):]?\s+)?(.*?)(?:\s*\{#.*\})?$`)
	var headings []heading
	for node := goldmark.DefaultParser().Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		if h, isHeading := node.(*ast.Heading); isHeading && h.Level <= 2 && h.Lines().Len() > 0 {
			first := h.Lines().At(0)
			parts := numbered.FindStringSubmatch(strings.TrimSpace(string(first.Value(source))))
			headings = append(headings, heading{bytes.LastIndexByte(source[:first.Start], '\n') + 1, h.Level, parts[1], parts[2]})
		}
	}
	return headings
}
