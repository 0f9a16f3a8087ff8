package vb

import (
	"html"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/tokens"
)

func (p *parser) interpolation() *code.Expr {
	first, joined := p.at, &code.Expr{Kind: code.Interpolation}
	unescape := strings.NewReplacer(`""`, `"`, "{{", "{", "}}", "}")
	for p.at++; p.Kind(p.at) == tokens.Text; {
		piece := p.file.Span(int(p.Tokens[p.at].Start), int(p.Tokens[p.at].End))
		joined.Args = append(joined.Args, &code.Expr{Span: piece, Kind: code.String, Value: unescape.Replace(piece.Text())})
		if p.at++; p.IsMark(p.at, '{') {
			if hole := p.list('{', '}'); len(hole) > 0 {
				joined.Args = append(joined.Args, hole[0])
			}
		}
	}
	if p.Kind(p.at) == tokens.Close {
		p.at++
	}
	return p.finish(first, joined)
}

// xmlLiteral gives the text inside the tags, as an Interpolation in which each <%= … %> is a hole of kind Other.
func (p *parser) xmlLiteral() *code.Expr {
	first, joined := p.at, &code.Expr{Kind: code.Interpolation}
	at, end := p.offset(p.at), int(p.Tokens[p.at].End)
	// take passes over an opener, the text up to a closer, and the closer.
	take := func(opener, closer string) code.Span {
		inside, _, _ := strings.Cut(p.Content[at+len(opener):end], closer)
		span := p.file.Span(at+len(opener), at+len(opener)+len(inside))
		at = span.End + len(closer)
		return span
	}
	for at < end {
		switch rest := p.Content[at:end]; {
		case strings.HasPrefix(rest, "<![CDATA["):
			span := take("<![CDATA[", "]]>")
			joined.Args = append(joined.Args, &code.Expr{Span: span, Kind: code.String, Value: span.Text()})
		case strings.HasPrefix(rest, "<%="):
			joined.Args = append(joined.Args, &code.Expr{Span: take("<%=", "%>"), Name: "embedded_expression"})
		case rest[0] == '<':
			take("<", ">")
		default:
			span := take("", "<")
			at = span.End
			joined.Args = append(joined.Args, &code.Expr{Span: span, Kind: code.String, Value: html.UnescapeString(span.Text())})
		}
	}
	if p.at++; p.IsMark(p.at, '.') && p.IsWord(p.at+1, "Value") {
		p.at += 2
	}
	return p.finish(first, joined)
}
