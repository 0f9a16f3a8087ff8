package dbml

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endOfFile  tokenKind = iota
	word                 // a name, keyword or number
	quotedName           // "…"
	text                 // '…' or '''…'''
	expression           // `…`
	symbol               // any other character
	unclosed             // a quote or comment that has no end
)

type token struct {
	kind tokenKind
	// startsLine is set for the first token of a line, and spaced for one that does not touch the one before.
	startsLine, spaced bool
	line               int
	// value has no quotes or escapes.
	value string
}

func (t token) is(s string) bool       { return t.kind == symbol && t.value == s }
func (t token) isWord(key string) bool { return t.kind == word && strings.EqualFold(t.value, key) }
func (t token) isName() bool           { return t.kind == word || t.kind == quotedName }
func (t token) isString() bool         { return t.kind == text || t.kind == quotedName }

type lexer struct {
	rest string
	line int
}

func (l *lexer) next() token {
	lineBefore, lengthBefore := l.line, len(l.rest)
	closed := l.skipTrivia()
	t := token{line: l.line, startsLine: l.line > lineBefore, spaced: len(l.rest) < lengthBefore}
	switch {
	case !closed:
		t.kind, l.rest = unclosed, ""
	case l.rest == "":
		t.startsLine = true
	case strings.HasPrefix(l.rest, "'''"):
		t.kind, t.value = l.delimited(text, "'''")
	case l.rest[0] == '\'':
		t.kind, t.value = l.delimited(text, "'")
	case l.rest[0] == '"':
		t.kind, t.value = l.delimited(quotedName, `"`)
	case l.rest[0] == '`':
		t.kind, t.value = l.delimited(expression, "`")
	default:
		t.kind = word
		length := wordLength(l.rest)
		if length == 0 {
			t.kind = symbol
			_, length = utf8.DecodeRuneInString(l.rest)
		}
		t.value, l.rest = l.rest[:length], l.rest[length:]
	}
	return t
}

// skipTrivia reports false at a comment that has no end.
func (l *lexer) skipTrivia() bool {
	for l.rest != "" {
		length := 1
		switch c := l.rest[0]; {
		case c == ' ' || c == '\t':
		case c == '\n':
			l.line++
		case c == '/' && strings.HasPrefix(l.rest, "//"):
			if length = strings.IndexByte(l.rest, '\n'); length < 0 {
				length = len(l.rest)
			}
		case c == '/' && strings.HasPrefix(l.rest, "/*"):
			comment, _, closed := strings.Cut(l.rest[2:], "*/")
			if !closed {
				return false
			}
			l.line += strings.Count(comment, "\n")
			length = len(comment) + len("/**/")
		default:
			var r rune
			if r, length = utf8.DecodeRuneInString(l.rest); !unicode.IsSpace(r) {
				return true
			}
		}
		l.rest = l.rest[length:]
	}
	return true
}

func wordLength(s string) int {
	for at, r := range s {
		isASCIIWord := r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' || r == '_'
		if !isASCIIWord && (r < utf8.RuneSelf || unicode.IsSpace(r)) {
			return at
		}
	}
	return len(s)
}

// delimited reads up to the closing quote. Without one it gives up only the rest of the line.
func (l *lexer) delimited(kind tokenKind, quote string) (tokenKind, string) {
	body := l.rest[len(quote):]
	spansLines, hasEscapes := kind == expression || len(quote) > 1, false
	for at := 0; at < len(body) && (spansLines || body[at] != '\n'); at++ {
		if body[at] == '\\' && kind != expression {
			hasEscapes = true
			at++
		} else if body[at] == quote[0] && strings.HasPrefix(body[at:], quote) {
			body, l.rest = body[:at], body[at+len(quote):]
			l.line += strings.Count(body, "\n")
			if hasEscapes {
				body = unescape(body)
			}
			return kind, body
		}
	}
	line, _, _ := strings.Cut(l.rest, "\n")
	l.rest = l.rest[len(line):]
	return unclosed, ""
}

func unescape(s string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(s, `\`)
		plain.WriteString(before)
		if !found || after == "" {
			return plain.String()
		}
		s = after[1:]
		switch c := after[0]; c {
		case '\n':
		case ' ':
			plain.WriteString(`\ `)
		case 't', 'n', 'r', '0', 'b', 'v', 'f':
			plain.WriteByte("\t\n\r\x00\b\v\f"[strings.IndexByte("tnr0bvf", c)])
		case 'u':
			if code, err := strconv.ParseUint(s[:min(4, len(s))], 16, 16); err == nil && len(s) >= 4 {
				plain.WriteRune(rune(code))
				s = s[4:]
			} else {
				plain.WriteString(`\u`)
			}
		default:
			plain.WriteByte(c)
		}
	}
}

// dedent takes off the indentation that the lines of a note share, and the blank lines around it.
func dedent(note string) string {
	if !strings.Contains(note, "\n") {
		return strings.TrimSpace(note)
	}
	lines := strings.Split(note, "\n")
	shared := len(note)
	for _, line := range lines {
		if words := strings.TrimLeft(line, " \t"); words != "" {
			shared = min(shared, len(line)-len(words))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
