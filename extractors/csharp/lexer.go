package csharp

import (
	"strings"

	"erkb/extractors/code"
)

// lexer yields the tokens of C# well enough to rewrite them: words, single marks, literals and directives.
// It passes over comments, and yields the tokens in the holes of an interpolated string after a "{".
type lexer struct {
	text string
	at   int
	// strings holds the interpolated strings whose holes are open, the innermost last.
	strings []openString
	// content is the text of the string, or of the piece of one, that was last passed.
	content piece
}

// piece is the text of a string between its quotes and holes.
type piece struct {
	openString
	start, end      int
	isFirst, isLast bool
}

type openString struct {
	quotes, dollars int
	isVerbatim      bool
	// depth counts the brackets that are open in the current hole.
	depth int
}

// token is a slice of the text. The last one is empty.
type token struct {
	text  string
	start int
}

func (t token) end() int { return t.start + len(t.text) }

func (t token) isWord() bool { return t.text != "" && code.IsWordByte(t.text[0]) }

func (l *lexer) next() token {
	l.skipSpace()
	start := l.at
	if start >= len(l.text) {
		return token{start: len(l.text)}
	}
	switch c := l.text[start]; {
	case code.IsWordByte(c):
		l.skipWord()
	case c == '"' || c == '$' || c == '@':
		l.skipPrefixed()
	case c == '\'':
		l.at++
		l.skipQuoted('\'')
	case c == '#':
		l.at = lineEnd(l.text, start)
	case len(l.strings) > 0:
		l.skipMarkInHole(c)
	default:
		l.at++
	}
	l.at = min(l.at, len(l.text))
	return token{l.text[start:l.at], start}
}

// isPiece reports whether a token that was just yielded is a string, or a piece of one.
func (l *lexer) isPiece(t token) bool { return l.content.start > t.start }

func (l *lexer) skipSpace() {
	for l.at < len(l.text) {
		switch rest := l.text[l.at:]; {
		case rest[0] <= ' ':
			l.at++
		case rest[0] != '/':
			return
		case strings.HasPrefix(rest, "//"):
			l.at = lineEnd(l.text, l.at)
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			l.at = len(l.text) - len(after)
		default:
			return
		}
	}
}

func lineEnd(text string, from int) int {
	if length := strings.IndexByte(text[from:], '\n'); length >= 0 {
		return from + length
	}
	return len(text)
}

func (l *lexer) skipWord() {
	for l.at < len(l.text) && code.IsWordByte(l.text[l.at]) {
		l.at++
	}
}

func (l *lexer) skipQuoted(quote byte) {
	for ; l.at < len(l.text) && l.text[l.at] != quote && l.text[l.at] != '\n'; l.at++ {
		if l.text[l.at] == '\\' {
			l.at++
		}
	}
	l.at++
}

func (l *lexer) run(c byte) int {
	end := l.at
	for end < len(l.text) && l.text[end] == c {
		end++
	}
	return end - l.at
}

// skipPrefixed passes a string of any kind, up to its first hole, or an @name.
func (l *lexer) skipPrefixed() {
	open := openString{quotes: 1}
	for ; l.at < len(l.text) && (l.text[l.at] == '$' || l.text[l.at] == '@'); l.at++ {
		if l.text[l.at] == '$' {
			open.dollars++
		} else {
			open.isVerbatim = true
		}
	}
	quotes := l.run('"')
	if quotes == 0 {
		l.skipWord()
		return
	}
	if quotes >= 3 && !open.isVerbatim {
		open.quotes = quotes
	}
	l.at += open.quotes
	l.skipContent(open)
	l.content.isFirst = true
}

// skipContent goes to the end of a string, or into its next hole.
func (l *lexer) skipContent(open openString) {
	isRaw := open.quotes > 1
	l.content = piece{openString: open, start: l.at, end: len(l.text), isLast: true}
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case c == '"':
			quotes := l.run('"')
			if !isRaw && !open.isVerbatim {
				quotes = 1
			}
			if l.at += quotes; isRaw && quotes >= open.quotes || !isRaw && quotes%2 == 1 {
				l.content.end = l.at - open.quotes
				return
			}
		case c == '{' && open.dollars > 0:
			braces := l.run('{')
			if l.at += braces; isRaw && braces >= open.dollars || !isRaw && braces%2 == 1 {
				l.strings = append(l.strings, open)
				l.content.end, l.content.isLast = max(l.at-open.dollars, l.content.start), false
				return
			}
		case isRaw || open.isVerbatim || c != '\\' && c != '\n':
			l.at++
		case c == '\n':
			l.content.end = l.at
			return
		default:
			l.at += 2
		}
	}
}

func (l *lexer) skipMarkInHole(c byte) {
	open := &l.strings[len(l.strings)-1]
	switch l.at++; {
	case c == '(' || c == '[' || c == '{':
		open.depth++
	case open.depth > 0 && (c == ')' || c == ']' || c == '}'):
		open.depth--
	case open.depth == 0 && (c == '}' || c == ':'):
		resumed := *open
		l.strings = l.strings[:len(l.strings)-1]
		for l.at--; l.at < len(l.text) && l.text[l.at] != '}' && l.text[l.at] != '"'; {
			l.at++ // a format
		}
		l.at += min(l.run('}'), resumed.dollars)
		l.skipContent(resumed)
	}
}
