package erd

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"erkb/model"
)

// The most that Mermaid draws unless its host allows more.
const (
	mermaidMaxText  = 50_000
	mermaidMaxEdges = 500
)

// Mermaid writes an erDiagram, which has no views and no enums.
func Mermaid(w io.Writer, kb *model.KnowledgeBase, warn Warn) error {
	s := newSheet(kb, false)
	var out output
	out.line("%%%% %s\nerDiagram", mark)
	for _, t := range s.tables {
		out.line("    %s%s", mermaidEntity(t), when(len(t.Columns) > 0, " {"))
		for _, column := range t.Columns {
			out.line("        %s", strings.Join(withoutEmpty(
				mermaidWord(typeOf(column)), mermaidWord(column.Name), strings.Join(t.keys(column), ", "),
				when(column.Description != "", `"`+mermaidText(column.Description, "")+`"`)), " "))
		}
		out.WriteString(when(len(t.Columns) > 0, "    }\n"))
	}
	for _, l := range s.links {
		out.line(`    %s %s %s : "%s"`, mermaidEntity(l.parent), l.crowsFeet(), mermaidEntity(l.child), mermaidText(l.label(), ""))
	}
	const advice = "; cut it down with --focus or --schema"
	if length := len(utf16.Encode([]rune(out.String()))); length > mermaidMaxText {
		warn("the diagram has %d characters, and Mermaid draws none of more than 50,000"+advice, length)
	} else if len(s.links) > mermaidMaxEdges {
		warn("the diagram has %d relationships, and Mermaid draws none with more than %d"+advice, len(s.links), mermaidMaxEdges)
	}
	return out.flush(w)
}

func mermaidEntity(t *table) string {
	return `"` + t.join(func(part string) string {
		if part != strings.TrimSpace(part) {
			return mermaidText(part, ".[] ")
		}
		return mermaidText(part, ".[]")
	}) + `"`
}

// mermaidWord writes a type or a name bare if it can, since older versions of Mermaid have no backticks.
func mermaidWord(text string) string {
	if compact := strings.ReplaceAll(text, ", ", ","); isPlainType(compact) {
		text = compact
	}
	bare := strings.TrimSuffix(text, "[]")
	isKey := model.ContainsName([]string{"pk", "fk", "uk"}, strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return -1
		}
		return r
	}, strings.Split(bare, "(")[0]))
	if isPlainType(bare) && !isKey && !strings.HasSuffix(bare, "_") && !strings.ContainsAny(bare, "ªº") {
		return text
	}
	return "`" + mermaidText(text, "") + "`"
}

// mermaidText writes as character codes whatever Mermaid would take for syntax, Markdown or HTML.
func mermaidText(text, alsoEscaped string) string {
	var escaped strings.Builder
	for at, r := range text {
		after := text[min(at+1, len(text)):]
		isSyntax := strings.ContainsRune("\"%\\#<>&`*~$", r) || strings.ContainsRune(alsoEscaped, r) || !unicode.IsPrint(r) ||
			r == '_' && strings.IndexFunc(after, isWordRune) != 0 ||
			r == ':' && !strings.HasPrefix(after, " ") ||
			r == ' ' && strings.EqualFold(text[max(0, at-len("direction")):at], "direction")
		if isSyntax {
			escaped.WriteString("#" + strconv.Itoa(int(r)) + ";")
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// The lines between which a document holds its diagram.
const (
	startMarker = "<!-- erkb:mermaid:start -->"
	endMarker   = "<!-- erkb:mermaid:end -->"
)

// EmbedMermaid replaces what lies between the markers of a Markdown document, or adds both at its end.
func EmbedMermaid(document []byte, kb *model.KnowledgeBase, warn Warn) ([]byte, error) {
	if bytes.IndexByte(document, 0) >= 0 {
		return nil, errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	var diagram strings.Builder
	if err := Mermaid(&diagram, kb, warn); err != nil {
		return nil, err
	}
	newline := "\n"
	if first, _, _ := bytes.Cut(document, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		newline = "\r\n"
	}
	block := strings.ReplaceAll(startMarker+"\n```mermaid\n"+diagram.String()+"```\n"+endMarker, "\n", newline)
	starts, ends := markerOffsets(document, startMarker), markerOffsets(document, endMarker)
	switch {
	case len(starts) == 0 && len(ends) == 0:
		gap := when(len(document) > 0 && !bytes.HasSuffix(document, []byte("\n")), newline) + when(len(document) > 0, newline)
		if document = slices.Concat(document, []byte(gap+block+newline)); markerOffsets(document, startMarker) == nil {
			return nil, errors.New("it ends inside a code block; close that first")
		}
		return document, nil
	case len(starts) != 1 || len(ends) != 1 || ends[0] < starts[0]:
		return nil, errors.New("it must have one line " + startMarker + " and, after that, one line " + endMarker)
	}
	return slices.Concat(document[:starts[0]], []byte(block), document[ends[0]+len(endMarker):]), nil
}

// markerOffsets finds the lines that hold only the marker, but for those in a code block, which are examples.
func markerOffsets(document []byte, marker string) (offsets []int) {
	offset, fence := 0, ""
	for line := range strings.Lines(string(document)) {
		text := strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
		switch {
		case fence != "":
			if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(text, "~~~") || strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`"):
			fence = text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
		case text == marker:
			offsets = append(offsets, offset+strings.Index(line, marker))
		}
		offset += len(line)
	}
	return offsets
}
