package tokens

import "strings"

// Lexer yields the lexemes of C# one at a time: words, single marks, literals and directives.
// It passes over comments, and yields those in a hole of an interpolated string after the piece before it.
type Lexer struct {
	Text string
	At   int
	// strings holds the interpolated strings whose holes are open, the innermost last.
	strings []Quoting
	// Piece is the text of the string, or of the piece of one, that was last passed.
	Piece Piece
}

// Piece is the text of a string between its quotes and holes.
type Piece struct {
	Quoting
	Start, End      int
	IsFirst, IsLast bool
}

// Quoting is how a string is written.
type Quoting struct {
	// Quotes is the number that close the string. Dollars is the number of braces that open a hole, or 0 for none.
	Quotes, Dollars int
	IsVerbatim      bool
	// depth counts the brackets that are open in the current hole.
	depth int
}

// Lexeme is a slice of the text. The last one is empty.
type Lexeme struct {
	Text  string
	Start int
}

// End is the offset just past it.
func (t Lexeme) End() int { return t.Start + len(t.Text) }

// IsWord reports whether it is a name, a keyword or a number.
func (t Lexeme) IsWord() bool { return t.Text != "" && isWordByte(t.Text[0]) }

// Next takes the next lexeme.
func (l *Lexer) Next() Lexeme {
	l.skipSpace()
	start := l.At
	if start >= len(l.Text) {
		return Lexeme{Start: len(l.Text)}
	}
	switch c := l.Text[start]; {
	case isWordByte(c):
		l.At = wordEnd(l.Text, l.At)
	case c == '"' || c == '$' || c == '@':
		l.skipPrefixed()
	case c == '\'':
		l.skipCharacter()
	case c == '#':
		l.At = lineEnd(l.Text, start)
	case len(l.strings) > 0:
		l.skipMarkInHole(c)
	default:
		l.At++
	}
	l.At = min(l.At, len(l.Text))
	return Lexeme{l.Text[start:l.At], start}
}

// IsPiece reports whether a lexeme that was just yielded is a string, or a piece of one.
func (l *Lexer) IsPiece(t Lexeme) bool { return l.Piece.Start > t.Start }

// OpenHoles counts the holes of interpolated strings that the lexer is in.
func (l *Lexer) OpenHoles() int { return len(l.strings) }

func (l *Lexer) skipSpace() {
	text, at := l.Text, l.At
	for at < len(text) {
		switch c := text[at]; {
		case c <= ' ':
			at++
		case c == '/' && strings.HasPrefix(text[at:], "//"):
			at = lineEnd(text, at)
		case c == '/' && strings.HasPrefix(text[at:], "/*"):
			at = after(text, at+len("/*"), "*/")
		case isHardSpace(text, at):
			at += len(hardSpace)
		default:
			l.At = at
			return
		}
	}
	l.At = at
}

// skipCharacter passes over only the quote where it opens no character, as in the prose of a page or under #if false.
func (l *Lexer) skipCharacter() {
	const longest = len(`'\U00000000'`)
	l.At++
	for end := l.At; end < min(l.At+longest-1, len(l.Text)); end++ {
		switch l.Text[end] {
		case '\\':
			end++
		case '\'':
			l.At = end + 1
			return
		}
	}
}

func (l *Lexer) run(c byte) int {
	end := l.At
	for end < len(l.Text) && l.Text[end] == c {
		end++
	}
	return end - l.At
}

// skipPrefixed passes a string of any kind, up to its first hole, or an @name.
func (l *Lexer) skipPrefixed() {
	open := Quoting{Quotes: 1}
	for ; l.At < len(l.Text) && (l.Text[l.At] == '$' || l.Text[l.At] == '@'); l.At++ {
		if l.Text[l.At] == '$' {
			open.Dollars++
		} else {
			open.IsVerbatim = true
		}
	}
	quotes := l.run('"')
	if quotes == 0 {
		l.At = wordEnd(l.Text, l.At)
		return
	}
	if quotes >= 3 && !open.IsVerbatim {
		open.Quotes = quotes
	}
	l.At += open.Quotes
	l.skipContent(open)
	l.Piece.IsFirst = true
}

// skipContent goes to the end of a string, or into its next hole.
func (l *Lexer) skipContent(open Quoting) {
	isRaw := open.Quotes > 1
	l.Piece = Piece{Quoting: open, Start: l.At, End: len(l.Text), IsLast: true}
	for l.At < len(l.Text) {
		switch c := l.Text[l.At]; {
		case c == '"':
			quotes := l.run('"')
			if !isRaw && !open.IsVerbatim {
				quotes = 1
			}
			if l.At += quotes; isRaw && quotes >= open.Quotes || !isRaw && quotes%2 == 1 {
				l.Piece.End = l.At - open.Quotes
				return
			}
		case c == '{' && open.Dollars > 0:
			braces := l.run('{')
			if l.At += braces; isRaw && braces >= open.Dollars || !isRaw && braces%2 == 1 {
				l.strings = append(l.strings, open)
				l.Piece.End, l.Piece.IsLast = max(l.At-open.Dollars, l.Piece.Start), false
				return
			}
		case isRaw || open.IsVerbatim || c != '\\' && c != '\n':
			l.At++
		case c == '\n':
			l.Piece.End = l.At
			return
		default:
			l.At += 2
		}
	}
}

func (l *Lexer) skipMarkInHole(c byte) {
	open := &l.strings[len(l.strings)-1]
	switch l.At++; {
	case c == '(' || c == '[' || c == '{':
		open.depth++
	case open.depth > 0 && (c == ')' || c == ']' || c == '}'):
		open.depth--
	case open.depth == 0 && (c == '}' || c == ':'):
		resumed := *open
		l.strings = l.strings[:len(l.strings)-1]
		for l.At--; l.At < len(l.Text) && l.Text[l.At] != '}' && l.Text[l.At] != '"'; {
			l.At++ // a format
		}
		l.At += min(l.run('}'), resumed.Dollars)
		l.skipContent(resumed)
	}
}
