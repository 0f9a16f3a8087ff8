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
	case "tuple_expression":
		if text := n.Text(); text != "" && (text[0] == '$' || text[0] == '@') {
			return lowerString(l, n), true
		}
	}
	return nil, false
}

// lowerString takes the text from the source and the holes from the node, which the rewrite may have made a tuple.
func lowerString(l *code.Lowerer, n syntax.Node) *code.Expr {
	texts := stringPieces(l.Span(n))
	if len(texts) == 0 {
		return l.Literal(code.String, n, code.Unescape(strings.TrimSuffix(strings.TrimPrefix(n.Text(), "'"), "'"), true))
	}
	indent, isIndented := trimRaw(l.File.Content, texts)
	var pieces []*code.Expr
	addText := func(p piece) {
		value := p.decode(l.File.Content[p.start:p.end], indent)
		if isIndented && p.isFirst {
			value, p.start = strings.TrimPrefix(value, "\n"), min(p.start+1, p.end)
		}
		if value != "" {
			pieces = append(pieces, &code.Expr{Span: l.File.Span(p.start, p.end), Kind: code.String, Value: value})
		}
	}
	addText(texts[0])
	for hole := range n.NamedChildren() {
		if hole.Type() == "interpolation" {
			hole = after(hole, "interpolation_brace")
		}
		if len(texts) > 1 && hole.Start() >= texts[0].end && hole.End() <= texts[1].start {
			pieces, texts = l.Append(pieces, hole), texts[1:]
			addText(texts[0])
		}
	}
	return l.Join(n, pieces)
}

// stringPieces returns the texts of the string at a span, without those of the strings in its holes.
func stringPieces(at code.Span) []piece {
	var texts []piece
	tokens := lexer{text: at.File.Content[:at.End], at: at.Start}
	for t := tokens.next(); t.text != ""; t = tokens.next() {
		if p := tokens.content; tokens.isPiece(t) && (len(tokens.strings) == 0 || len(tokens.strings) == 1 && !p.isLast) {
			p.start, p.end = min(p.start, at.End), min(max(p.start, p.end), at.End)
			texts = append(texts, p)
		}
	}
	return texts
}

// trimRaw cuts a raw string of several lines down to its first and last line breaks, and returns the white
// space that each line loses.
func trimRaw(content string, texts []piece) (indent string, isIndented bool) {
	first, last := &texts[0], &texts[len(texts)-1]
	opening, closing := strings.IndexByte(content[first.start:first.end], '\n'), strings.LastIndexByte(content[last.start:last.end], '\n')
	if first.quotes == 1 || opening < 0 || closing < 0 {
		return "", false
	}
	indent, last.end = content[last.start+closing+1:last.end], last.start+closing
	first.start += opening
	return indent, true
}

func (p piece) decode(text, indent string) string {
	if p.quotes > 1 {
		return strings.ReplaceAll(text, "\n"+indent, "\n")
	}
	if p.dollars > 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
	}
	if p.isVerbatim {
		return strings.ReplaceAll(text, `""`, `"`)
	}
	return code.Unescape(text, true)
}
