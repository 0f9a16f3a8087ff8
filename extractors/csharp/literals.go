package csharp

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
	"erkb/extractors/tokens"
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
	addText := func(p tokens.Piece) {
		value := decode(p, l.File.Content[p.Start:p.End], indent)
		if isIndented && p.IsFirst {
			value, p.Start = strings.TrimPrefix(value, "\n"), min(p.Start+1, p.End)
		}
		if value != "" {
			pieces = append(pieces, &code.Expr{Span: l.File.Span(p.Start, p.End), Kind: code.String, Value: value})
		}
	}
	addText(texts[0])
	for hole := range n.NamedChildren() {
		if hole.Type() == "interpolation" {
			hole = after(hole, "interpolation_brace")
		}
		if len(texts) > 1 && hole.Start() >= texts[0].End && hole.End() <= texts[1].Start {
			pieces, texts = l.Append(pieces, hole), texts[1:]
			addText(texts[0])
		}
	}
	return l.Join(n, pieces)
}

// stringPieces returns the texts of the string at a span, without those of the strings in its holes.
func stringPieces(at code.Span) []tokens.Piece {
	var texts []tokens.Piece
	lexer := tokens.Lexer{Text: at.File.Content[:at.End], At: at.Start}
	for t := lexer.Next(); t.Text != ""; t = lexer.Next() {
		if p := lexer.Piece; lexer.IsPiece(t) && (lexer.OpenHoles() == 0 || lexer.OpenHoles() == 1 && !p.IsLast) {
			p.Start, p.End = min(p.Start, at.End), min(max(p.Start, p.End), at.End)
			texts = append(texts, p)
		}
	}
	return texts
}

// trimRaw cuts a raw string of several lines down to its first and last line breaks, and returns the white
// space that each line loses.
func trimRaw(content string, texts []tokens.Piece) (indent string, isIndented bool) {
	first, last := &texts[0], &texts[len(texts)-1]
	opening, closing := strings.IndexByte(content[first.Start:first.End], '\n'), strings.LastIndexByte(content[last.Start:last.End], '\n')
	if first.Quotes == 1 || opening < 0 || closing < 0 {
		return "", false
	}
	indent, last.End = content[last.Start+closing+1:last.End], last.Start+closing
	first.Start += opening
	return indent, true
}

func decode(p tokens.Piece, text, indent string) string {
	if p.Quotes > 1 {
		return strings.ReplaceAll(text, "\n"+indent, "\n")
	}
	if p.Dollars > 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
	}
	if p.IsVerbatim {
		return strings.ReplaceAll(text, `""`, `"`)
	}
	return code.Unescape(text, true)
}
