// Package sqlscript scans SQL as bytes: it finds tokens, statements and batches, expands SQLCMD, and tells
// dialects apart. It decides what is worth parsing and keeps one bad statement from spoiling its neighbours.
package sqlscript

import (
	"strings"

	"erkb/model"
)

// TokenKind is the class of a token.
type TokenKind uint8

// The classes of token.
const (
	End      TokenKind = iota // the end of the text
	Word                      // a keyword or a bare name
	Quoted                    // a name in brackets, backticks or double quotes
	String                    // with its prefix and quotes
	Number                    // without a sign
	Variable                  // @name or @@name
	Symbol                    // one byte of punctuation
)

// Token is a piece of SQL other than white space or a comment.
type Token struct {
	Text  string
	Start int
	Kind  TokenKind
}

// End is the offset just past the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Is reports whether the token is one of the keywords or symbols, in any case.
func (t Token) Is(words ...string) bool {
	for _, word := range words {
		if len(word) == len(t.Text) && strings.EqualFold(word, t.Text) {
			return true
		}
	}
	return false
}

// IsName reports whether the token could name an object.
func (t Token) IsName() bool { return t.Kind == Word || t.Kind == Quoted }

// Lexer yields the tokens of a text. Copy it to look ahead.
type Lexer struct {
	Text string
	// Offset is where the next token is looked for.
	Offset int
	// Unclosed is set once a string, quoted name or comment has run to the end of the text.
	Unclosed bool

	tsql, postgres, mysql bool
}

// NewLexer starts at the top of a text. An empty dialect is T-SQL.
func NewLexer(text string, dialect model.Dialect) Lexer {
	return Lexer{
		Text: text, tsql: dialect == model.SQLServer || dialect == "",
		postgres: dialect == model.Postgres, mysql: dialect == model.MySQL,
	}
}

// Peek returns the next token and does not move.
func (l *Lexer) Peek() Token {
	ahead := *l
	return ahead.Next()
}

// Accept moves past the next token if it is one of the words.
func (l *Lexer) Accept(words ...string) bool {
	ahead := *l
	if !ahead.Next().Is(words...) {
		return false
	}
	*l = ahead
	return true
}

// Next returns the next token.
func (l *Lexer) Next() Token {
	l.skipSpace()
	start := l.Offset
	if start >= len(l.Text) {
		return Token{Start: len(l.Text)}
	}
	kind, end := l.scan(start)
	l.Offset = end
	return Token{l.Text[start:end], start, kind}
}

func (l *Lexer) scan(at int) (TokenKind, int) {
	first := l.Text[at]
	if isLetter(first) && l.byteAt(at+1) != '\'' {
		return Word, l.wordEnd(at)
	}
	if end := l.quoteEnd(at); end > at {
		if first == '\'' || first == '$' {
			return String, end
		}
		return Quoted, end
	}
	switch {
	case isDigit(first) || first == '.' && isDigit(l.byteAt(at+1)) && (at == 0 || !isWordByte(l.Text[at-1])):
		end := l.wordEnd(at + 1)
		if l.byteAt(end) == '.' {
			end = l.wordEnd(end + 1)
		}
		return Number, end
	case first == '@':
		return Variable, l.wordEnd(at + 1)
	case !isWordByte(first) || first == '#' && !l.tsql:
		return Symbol, at + 1
	case l.byteAt(at+1) == '\'' && strings.IndexByte("NnEeXxBb", first) >= 0:
		return String, l.quoteEnd(at + 1)
	}
	return Word, l.wordEnd(at)
}

// wordEnd takes in placeholders, so that $(Schema) and ${prefix}users are single words.
func (l *Lexer) wordEnd(at int) int {
	for at < len(l.Text) {
		switch c := l.Text[at]; {
		case isLetter(c):
			at++
		case !isWordByte(c):
			return at
		case c == '$':
			at += max(1, placeholderLength(l.Text[at:]))
		case (c == '#' || c == '@') && !l.tsql, c >= 0xC2 && wideSpace(l.Text[at:]) > 0:
			return at
		default:
			at++
		}
	}
	return at
}

func (l *Lexer) byteAt(at int) byte {
	if at < 0 || at >= len(l.Text) {
		return 0
	}
	return l.Text[at]
}

func (l *Lexer) skipSpace() {
	at := l.Offset
	for at < len(l.Text) {
		c, next := l.Text[at], at
		switch {
		case c <= ' ':
			next++
		case c == '-' || c == '/' || c == '#' || c == '*':
			next = l.commentEnd(at)
		case c >= 0xC2:
			next += wideSpace(l.Text[at:])
		}
		if next == at {
			break
		}
		at = next
	}
	l.Offset = at
}

// wideSpace is the length of a space that comes with text pasted from a page, or of the byte order mark
// that joining files leaves behind.
func wideSpace(text string) int {
	for _, space := range [...]string{"\u00A0", "\uFEFF", "\u200B", "\u3000"} {
		if strings.HasPrefix(text, space) {
			return len(space)
		}
	}
	return 0
}

// commentEnd returns the end of the comment that starts at an offset, or the offset if none does.
// MySQL runs what is inside /*! … */, so there only the markers are comments.
func (l *Lexer) commentEnd(at int) int {
	first, second := l.Text[at], l.byteAt(at+1)
	switch {
	case first == '-' && second == '-', first == '#' && l.mysql:
		return lineEnd(l.Text, at)
	case first == '*' && second == '/' && l.mysql:
		return at + 2
	case first != '/' || second != '*':
		return at
	case l.mysql && l.byteAt(at+2) == '!':
		for at += 3; isDigit(l.byteAt(at)); {
			at++
		}
		return at
	}
	depth := 1
	for i := at + 2; ; i++ {
		star := strings.IndexByte(l.Text[min(i, len(l.Text)):], '*')
		if star < 0 {
			l.Unclosed = true
			return len(l.Text)
		}
		if i += star; star > 0 && l.Text[i-1] == '/' && (l.tsql || l.postgres) {
			depth++
		} else if l.byteAt(i+1) == '/' {
			if i, depth = i+1, depth-1; depth == 0 {
				return i + 1
			}
		}
	}
}

// quoteEnd returns the end of the string or quoted name that starts at an offset, or the offset if none does.
func (l *Lexer) quoteEnd(at int) int {
	switch c := l.Text[at]; {
	case c == '\'':
		isEscapeString := l.postgres && l.byteAt(at-1)|0x20 == 'e' && !isWordByte(l.byteAt(at-2))
		return l.closing(at, c, l.mysql || isEscapeString)
	case c == '"':
		return l.closing(at, c, l.mysql)
	case c == '`' && !l.tsql && !l.postgres:
		return l.closing(at, c, false)
	case c == '[' && !l.mysql && !l.postgres:
		return l.closing(at, ']', false)
	case c == '$' && l.postgres && !isWordByte(l.byteAt(at-1)):
		return l.dollarQuoteEnd(at)
	}
	return at
}

func (l *Lexer) closing(at int, quote byte, backslashEscapes bool) int {
	for i := at + 1; ; {
		found := strings.IndexByte(l.Text[i:], quote)
		if found < 0 {
			l.Unclosed = true
			return len(l.Text)
		}
		i += found + 1
		backslashes := 0
		for backslashEscapes && l.Text[i-2-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 1 {
			continue
		}
		if l.byteAt(i) != quote {
			return i
		}
		i++
	}
}

func (l *Lexer) dollarQuoteEnd(at int) int {
	end := at + 1
	for isWordByte(l.byteAt(end)) && l.Text[end] != '$' {
		end++
	}
	if l.byteAt(end) != '$' || isDigit(l.byteAt(at+1)) || l.byteAt(end+1) == '.' {
		return at // a parameter such as $1, or DbUp's $schema$.name
	}
	tag := l.Text[at : end+1]
	found := strings.Index(l.Text[end+1:], tag)
	if found < 0 {
		l.Unclosed = true
		return len(l.Text)
	}
	return end + 1 + found + len(tag)
}

func lineEnd(text string, at int) int {
	if found := strings.IndexByte(text[at:], '\n'); found >= 0 {
		return at + found
	}
	return len(text)
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func isDigit(c byte) bool { return c-'0' < 10 }

func isWordByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c >= 0x80 || c == '$' || c == '#' || c == '@'
}

// hasWordPrefix reports whether a text starts with the whole word, in any case.
func hasWordPrefix(text, word string) bool {
	return len(text) >= len(word) && text[0]|0x20 == word[0]|0x20 && strings.EqualFold(text[:len(word)], word) &&
		(len(text) == len(word) || !isWordByte(text[len(word)]))
}
