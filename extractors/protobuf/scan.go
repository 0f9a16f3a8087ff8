package protobuf

import (
	"strings"

	"erkb/extractors/code"
)

// token is a dotted name, a number, a string with its quotes, or one mark. The last one is empty.
type token struct {
	text  string
	start int
	// above is the comment right above the token, and behind the one that ends its line.
	above, behind string
}

func scan(text string) []token {
	var tokens []token
	comment, newlines := "", 1
	for at := 0; at < len(text); {
		end, c := at+1, text[at]
		switch rest := text[at:]; {
		case c == '\n':
			if newlines++; newlines > 1 {
				comment = ""
			}
		case c <= ' ':
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
			var body string
			body, end = scanComment(text, at)
			if newlines == 0 && comment == "" && len(tokens) > 0 {
				tokens[len(tokens)-1].behind = body
			} else {
				comment = strings.TrimSpace(comment + " " + body)
			}
			newlines = 0
		default:
			end = tokenEnd(text, at)
			tokens, comment, newlines = append(tokens, token{text: text[at:end], start: at, above: comment}), "", 0
		}
		at = end
	}
	return append(tokens, token{start: len(text)})
}

func scanComment(text string, at int) (body string, end int) {
	if text[at+1] == '/' {
		body, _, _ = strings.Cut(text[at:], "\n")
		return strings.TrimSpace(strings.TrimLeft(body, "/")), at + len(body)
	}
	body, rest, _ := strings.Cut(text[at+2:], "*/")
	var words []string
	for line := range strings.Lines(body) {
		words = append(words, strings.Fields(strings.TrimLeft(line, " \t*"))...)
	}
	return strings.Join(words, " "), len(text) - len(rest)
}

func tokenEnd(text string, at int) int {
	c, end := text[at], at+1
	switch {
	case c == '"' || c == '\'':
		for ; end < len(text) && text[end] != c && text[end] != '\n'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		return min(end+1, len(text))
	case code.IsWordByte(c) || c == '.' || c == '-':
		for end < len(text) && (code.IsWordByte(text[end]) || text[end] == '.') {
			end++
		}
	}
	return end
}

func (t token) isName() bool { return t.text != "" && (code.IsWordByte(t.text[0]) || t.text[0] == '.') }

func (t token) isString() bool { return len(t.text) > 1 && (t.text[0] == '"' || t.text[0] == '\'') }

// value is a token's text, without a string's quotes and escapes.
func (t token) value() string {
	if t.isString() {
		return code.Unescape(t.text[1:len(t.text)-1], true)
	}
	return t.text
}
