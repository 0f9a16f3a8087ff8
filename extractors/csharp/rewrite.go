package csharp

import (
	"strings"

	"erkb/extractors/tokens"
)

// rewrite turns the forms that are newer than the grammar into ones that it accepts, of the same length.
// Lowering looks at the original text to tell them apart.
func rewrite(text string) string {
	const bytesPerToken = 4
	r := &rewriter{text: text, tokens: make([]tokens.Lexeme, 0, len(text)/bytesPerToken)}
	lexer := tokens.Lexer{Text: text}
	for t := lexer.Next(); t.Text != ""; t = lexer.Next() {
		if r.tokens = append(r.tokens, t); lexer.IsPiece(t) {
			r.interpolation(t, lexer.Piece)
		}
	}
	for i, t := range r.tokens {
		if t.IsWord() {
			r.word(i)
		} else {
			r.mark(i)
		}
	}
	if r.out == nil {
		return text
	}
	return string(r.out)
}

type rewriter struct {
	text   string
	tokens []tokens.Lexeme
	out    []byte
	// inHead is set from the keyword of a type's declaration to its body, and open counts its parentheses.
	inHead bool
	open   int
	// listPatterns tells, for each open "[", whether it starts a pattern.
	listPatterns []bool
}

func (r *rewriter) token(i int) tokens.Lexeme {
	if i < 0 || i >= len(r.tokens) {
		return tokens.Lexeme{}
	}
	return r.tokens[i]
}

func (r *rewriter) is(i int, texts ...string) bool {
	for _, text := range texts {
		if r.token(i).Text == text {
			return true
		}
	}
	return false
}

// touches reports whether nothing stands between a token and the one before it.
func (r *rewriter) touches(i int) bool { return r.token(i-1).End() == r.token(i).Start }

func (r *rewriter) write(at int, text string) {
	if r.out == nil {
		r.out = []byte(r.text)
	}
	copy(r.out[at:], text)
}

func (r *rewriter) erase(first, last int) {
	start := r.token(first).Start
	r.write(start, strings.Repeat(" ", r.token(last).End()-start))
}

// interpolation makes a tuple of the holes of a raw or verbatim string, or a plain string of one that has none.
// The grammar's scanner loses its way in them after a doubled quote or a string inside a hole.
func (r *rewriter) interpolation(t tokens.Lexeme, p tokens.Piece) {
	if p.Dollars == 0 || p.Quotes == 1 && !p.IsVerbatim || len(t.Text) < 2 {
		return
	}
	r.write(t.Start, strings.Repeat(" ", len(t.Text)))
	switch {
	case p.IsFirst && p.IsLast:
		r.write(t.Start, `"`)
		r.write(t.End()-1, `"`)
	case p.IsFirst:
		r.write(t.Start, "(0,")
	case p.IsLast:
		r.write(t.End()-1, ")")
	default:
		r.write(t.Start, ",")
	}
}

func (r *rewriter) mark(i int) {
	switch t := r.tokens[i]; t.Text {
	case "[":
		if r.is(i+1, "]") && r.startsOperand(i) {
			r.write(t.Start, " ")
			r.write(r.token(i+1).Start, "E")
		}
		r.listPatterns = append(r.listPatterns, r.is(i-1, "is", "case", "not", "or", "and") || r.is(i-1, ":") && r.is(i-3, "{", ","))
	case "]":
		r.closeBracket(i)
	case ".":
		// A slice that has a pattern of its own, or that stands alone.
		if r.is(i+1, ".") && r.is(i-1, "[", ",") && (r.is(i+2, "var", "{") || r.is(i-1, "[") && r.is(i+2, "]")) {
			if r.erase(i, i+1); r.is(i+2, "]") {
				r.write(t.Start, "_")
			}
		}
	case ",":
		if r.is(i+1, "}", "]") && !r.is(i-1, "[", ",") {
			r.erase(i, i)
		}
	case "(":
		r.open++
	case ")":
		r.open--
	case "?":
		// The grammar lacks "a?.b = c", and binds "?." more loosely than "==".
		isAccess := r.is(i+1, ".") && !r.is(i+2, ".") && !startsWithDigit(r.token(i+2).Text)
		isIndex := r.is(i+1, "[") && r.touches(i) && r.touches(i+1) && !r.is(i+2, "]", ",") && !r.is(i-1, "?")
		if isAccess || isIndex {
			r.erase(i, i)
		}
	case "{":
		r.inHead = r.inHead && r.open > 0
	case ";":
		if r.open > 0 {
			return
		}
		if r.inHead && t.End() < len(r.text) && r.text[t.End()] <= ' ' {
			r.write(t.Start, "{}")
		}
		r.inHead = false
	}
}

// closeBracket drops the name that a list pattern binds.
func (r *rewriter) closeBracket(i int) {
	last := len(r.listPatterns) - 1
	if last < 0 {
		return
	}
	if r.listPatterns[last] && r.token(i+1).IsWord() && !r.is(i+1, "and", "or", "when", "is", "as", "switch", "with") {
		r.erase(i+1, i+1)
	}
	r.listPatterns = r.listPatterns[:last]
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

// startsOperand reports whether the "[]" at i is an empty collection, and not part of a type.
func (r *rewriter) startsOperand(i int) bool {
	switch before := r.token(i - 1).Text; before {
	case "=", "(", ",", ":", "{", "[", ".", "return", "in":
		return true
	case "?":
		return r.is(i-2, "?") || !r.touches(i-1) || r.is(i+2, ":")
	case ">":
		return r.is(i-2, "=")
	case ")":
		return r.is(i-2, "]", ">") && r.is(i+2, ";", ",", ")", ":")
	default:
		return strings.HasSuffix(before, "{")
	}
}

func (r *rewriter) word(i int) {
	switch t := r.tokens[i]; t.Text {
	case "class", "struct", "interface", "enum":
		if r.token(i+1).IsWord() && !r.is(i-1, ":", ",", "record", "ref") && !r.is(i+1, "where") {
			r.inHead, r.open = true, 0
		}
	case "async", "and", "or":
		if next := r.token(i + 1); next.Text != "" && strings.Contains(",;):=?.&|", next.Text) {
			r.write(t.Start, "A")
		}
	case "type", "property", "field", "event", "method", "param", "module", "assembly":
		// The grammar takes these for the target of an attribute.
		if r.is(i-1, "[") && !r.is(i+1, ":") {
			r.write(t.Start, "_")
		}
	case "params":
		r.erase(i, i)
	case "allows":
		if r.is(i+1, "ref") {
			r.erase(i, i+1)
		}
	case "ref":
		if r.is(i+1, "partial") {
			r.erase(i, i)
		}
	case "extension":
		r.extensionBlock(i)
	}
}

// extensionBlock makes "extension(T receiver) {" a class with a primary constructor.
func (r *rewriter) extensionBlock(i int) {
	if !r.is(i-1, "{", "}", ";") || !r.is(i+1, "(", "<") {
		return
	}
	const longestHead = 200
	open, end := 0, i+1
	for ; end < i+longestHead && !r.is(end, "{", "where", ";", "="); end++ {
		if open == 0 && r.is(end, "(") {
			open = end
		}
	}
	if open == 0 || !r.is(end, "{", "where") || !r.is(end-1, ")") {
		return
	}
	r.write(r.token(i).Start, "class Ext")
	if hasName := r.token(end-2).IsWord() && !r.is(end-3, "(", "."); !hasName {
		r.erase(open, end-1)
	}
}
