package code

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Doc is the documentation of a declaration as one line of plain text: the <summary> in .NET, the first
// paragraph of a docstring, and otherwise the comment above it, up to its first @tag.
func (d *Declaration) Doc() string {
	if d.File == nil {
		return ""
	}
	before := d.File.Content[:d.Start]
	var text string
	switch d.File.Language {
	case CSharp:
		text = summary(lineComments(before, "///"))
	case VisualBasic:
		text = summary(lineComments(before, "'''"))
	case Python:
		text, _, _ = strings.Cut(strings.TrimSpace(d.Docstring), "\n\n")
	case Ruby:
		text = lineComments(before, "#")
	case Go:
		text = lineComments(strings.TrimSuffix(before, "type "), "//")
	case TypeScript:
		text = blockComment(before)
	}
	return strings.Join(strings.Fields(text), " ")
}

// lineComments returns the lines with a marker that end a text, without the marker.
func lineComments(before, marker string) string {
	var lines []string
	before = strings.TrimRight(before, " \t")
	for strings.HasSuffix(before, "\n") {
		start := strings.LastIndexByte(before[:len(before)-1], '\n') + 1
		line, isComment := strings.CutPrefix(strings.TrimSpace(before[start:]), marker)
		if !isComment {
			break
		}
		lines, before = append(lines, line), before[:start]
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// blockComment returns the /** comment */ that ends a text.
func blockComment(before string) string {
	before = strings.TrimRight(before, " \t\n")
	for _, keyword := range []string{"const", "let", "declare", "default", "export"} {
		before = strings.TrimRight(strings.TrimSuffix(before, keyword), " \t\n")
	}
	before, isComment := strings.CutSuffix(before, "*/")
	if !isComment {
		return ""
	}
	comment, isDoc := strings.CutPrefix(before[max(strings.LastIndex(before, "/*"), 0):], "/**")
	if !isDoc {
		return ""
	}
	var lines []string
	for line := range strings.SplitSeq(comment, "\n") {
		if line = strings.TrimLeft(line, " \t*"); strings.HasPrefix(line, "@") {
			break
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// xmlTag matches a tag, and captures the name that an empty reference stands for.
var xmlTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<\w+\s+(?:cref|name|langword)="(?:\w:)?([^"]*)"\s*/>|</?\w[^<>]*>`)
})

func summary(comment string) string {
	_, rest, found := strings.Cut(comment, "<summary>")
	if !found {
		return ""
	}
	rest, _, _ = strings.Cut(rest, "</summary>")
	if strings.Contains(rest, "<") {
		rest = xmlTag().ReplaceAllString(rest, "$1")
	}
	return html.UnescapeString(rest)
}
