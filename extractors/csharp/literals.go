package csharp

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerLiteral(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	switch n.Type() {
	case "null_literal":
		return l.Make(code.Null, n), true
	case "boolean_literal":
		return l.Literal(code.Bool, n, n.Text()), true
	case "integer_literal", "real_literal":
		return l.Number(n), true
	case "string_literal", "character_literal", "verbatim_string_literal", "raw_string_literal", "interpolated_string_expression":
		return lowerString(l, n), true
	}
	return nil, false
}

// quoting is how the text of one string is written.
type quoting struct {
	isVerbatim, isRaw, hasHoles bool
	// indent is the white space that each line of a raw string loses.
	indent string
}

func lowerString(l *code.Lowerer, n syntax.Node) *code.Expr {
	at := l.Span(n)
	text := strings.TrimSuffix(strings.TrimSuffix(at.Text(), "u8"), "U8")
	quoted := strings.TrimLeft(text, "$@")
	prefix := text[:len(text)-len(quoted)]
	q := quoting{isVerbatim: strings.Contains(prefix, "@"), hasHoles: strings.Contains(prefix, "$")}
	quotes := 1
	if q.isRaw = !q.isVerbatim && strings.HasPrefix(quoted, `"""`); q.isRaw {
		quotes = len(quoted) - len(strings.TrimLeft(quoted, `"`))
	}
	start := min(at.Start+len(prefix)+quotes, at.End)
	end := max(start, at.Start+len(text)-quotes)
	content := l.File.Content[start:end]
	if first, last := strings.IndexByte(content, '\n'), strings.LastIndexByte(content, '\n'); q.isRaw && first >= 0 {
		// The first line break is kept until the indent after it is gone.
		q.indent, start, end = content[last+1:], start+first, start+last
	}
	isMultiline := q.isRaw && strings.Contains(content, "\n")

	var pieces []*code.Expr
	addText := func(upTo int) {
		if start < upTo {
			piece := &code.Expr{Span: l.File.Span(start, upTo), Kind: code.String, Value: q.decode(l.File.Content[start:upTo])}
			if isMultiline && len(pieces) == 0 {
				piece.Value, piece.Start = strings.TrimPrefix(piece.Value, "\n"), start+1
			}
			pieces = append(pieces, piece)
		}
	}
	for hole := range n.NamedChildren() {
		if hole.Type() == "interpolation" {
			addText(min(hole.Start(), end))
			if value := l.Expr(after(hole, "interpolation_brace")); value != nil {
				pieces = append(pieces, value)
			}
			start = hole.End()
		}
	}
	addText(end)
	return l.Join(n, pieces)
}

func (q quoting) decode(text string) string {
	if q.isRaw {
		return strings.ReplaceAll(text, "\n"+q.indent, "\n")
	}
	if q.hasHoles {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
	}
	if q.isVerbatim {
		return strings.ReplaceAll(text, `""`, `"`)
	}
	return code.Unescape(text, true)
}
