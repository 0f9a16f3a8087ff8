// Package tokens splits C# and Visual Basic into words, texts and marks, a hundred times faster than a parse.
// Comments and directives leave no token, so code under any #if is seen.
package tokens

import "strings"

// Kind is the class of a token.
type Kind uint8

// The kinds of token. An interpolated string is Open, then Text pieces and holes, then Close. A hole is the
// marks { and } with its tokens between them.
const (
	End     Kind = iota // past the last token
	Word                // a name or a keyword
	Escaped             // a name that is never a keyword, without its @ or brackets
	Number              // also VB's date
	Text                // the inside of a string, with its escapes as they are written
	XML                 // VB's XML literal
	Mark                // one character of punctuation
	Open
	Close
	Newline // only in VB
)

// Token is a span of bytes.
type Token struct {
	Start, End int32
	Kind       Kind
}

// List is the tokens of one text.
type List struct {
	Content string
	Tokens  []Token
	// IgnoresCase is set for Visual Basic.
	IgnoresCase bool
}

// maxNesting bounds interpolated strings inside interpolated strings. Deeper ones are read as plain strings.
const maxNesting = 32

// Kind is that of the token at a position, which may lie outside the list.
func (l *List) Kind(i int) Kind {
	if i < 0 || i >= len(l.Tokens) {
		return End
	}
	return l.Tokens[i].Kind
}

// Text is that of the token at a position, or "" outside the list.
func (l *List) Text(i int) string {
	if i < 0 || i >= len(l.Tokens) {
		return ""
	}
	return l.Content[l.Tokens[i].Start:l.Tokens[i].End]
}

// IsName reports whether a token is a Word or Escaped.
func (l *List) IsName(i int) bool { return l.Kind(i) == Word || l.Kind(i) == Escaped }

// IsMark reports whether a token is a Mark of that character.
func (l *List) IsMark(i int, mark byte) bool {
	return l.Kind(i) == Mark && l.Content[l.Tokens[i].Start] == mark
}

// IsWord reports whether a token is one of the words, by the language's rule for case.
func (l *List) IsWord(i int, words ...string) bool {
	if l.Kind(i) != Word {
		return false
	}
	text := l.Text(i)
	for _, word := range words {
		if len(word) == len(text) && (word == text || l.IgnoresCase && strings.EqualFold(word, text)) {
			return true
		}
	}
	return false
}

func (l *List) add(kind Kind, start, end int) {
	l.Tokens = append(l.Tokens, Token{int32(start), int32(min(end, len(l.Content))), kind})
}

func (l *List) byteAt(at int) byte {
	if at < len(l.Content) {
		return l.Content[at]
	}
	return 0
}

// after is the offset just past the next occurrence of a closer, or the end of the text.
func (l *List) after(from int, closer string) int {
	if from < len(l.Content) {
		if found := strings.Index(l.Content[from:], closer); found >= 0 {
			return from + found + len(closer)
		}
	}
	return len(l.Content)
}

func (l *List) lineEnd(from int) int {
	if found := strings.IndexByte(l.Content[from:], '\n'); found >= 0 {
		return from + found
	}
	return len(l.Content)
}

func (l *List) wordEnd(at int) int {
	for content := l.Content; at < len(content) && (isLetter(content[at]) || isDigit(content[at])) && !l.isHardSpace(at); {
		at++
	}
	return at
}

// hardSpace comes with code that is pasted from a web page. Both languages take it for a space.
const hardSpace = "\u00A0"

func (l *List) isHardSpace(at int) bool {
	return l.Content[at] == hardSpace[0] && l.byteAt(at+1) == hardSpace[1]
}

func (l *List) numberEnd(at int) int {
	for at = l.wordEnd(at); l.byteAt(at) == '.' && isDigit(l.byteAt(at+1)); {
		at = l.wordEnd(at + 1)
	}
	return at
}

func (l *List) run(at int, of byte) int {
	count := 0
	for l.byteAt(at+count) == of {
		count++
	}
	return count
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' || c >= 0x80 }

func isDigit(c byte) bool { return c-'0' < 10 }

// quoting describes how a string ends and how its holes start.
type quoting struct {
	// quotes is the number that close the string. braces is the number that open a hole, or 0 for none.
	quotes, braces int
	// isVerbatim strings double a quote to escape it; the others that have one quote use a backslash.
	isVerbatim bool
}

// scanString reads from just after the opening quotes, and returns the offset after the closing ones.
// scanHole reads code up to the hole's end, and returns that offset.
func (l *List) scanString(start, at int, q quoting, scanHole func(at int) int) int {
	if q.braces > 0 {
		l.add(Open, start, at)
	}
	piece, closer := at, 0
	for at < len(l.Content) && closer == 0 {
		c := l.Content[at]
		switch isRaw := q.quotes > 1; {
		case c != '"' && c != '{' && c != '\\' && c != '\n':
			at++
		case c == '"' && q.isVerbatim && l.byteAt(at+1) == '"', c == '\\' && !isRaw && !q.isVerbatim:
			at += 2
		case c == '"' && (!isRaw || l.run(at, '"') >= q.quotes), c == '\n' && !isRaw && !q.isVerbatim:
			closer = q.quotes
		case c == '{' && q.braces > 0:
			count := l.run(at, '{')
			if at += count; isRaw && count < q.braces || !isRaw && count%2 == 0 {
				continue
			}
			l.add(Text, piece, at-q.braces)
			l.add(Mark, at-1, at)
			// What follows a colon is a format, not code.
			code := scanHole(at)
			if at = l.after(code, "}"); at > code && l.Content[at-1] == '}' {
				l.add(Mark, at-1, at)
			}
			at = min(at+q.braces-1, len(l.Content))
			piece = at
		default:
			at++
		}
	}
	at = min(at, len(l.Content))
	l.add(Text, piece, at)
	if q.braces > 0 {
		l.add(Close, at, at+closer)
	}
	return min(at+closer, len(l.Content))
}

// endsHole tracks the depth of brackets in a hole, and reports whether the mark at an offset ends its code.
func (l *List) endsHole(at int, depth *int) bool {
	switch c := l.Content[at]; {
	case c == '(' || c == '[' || c == '{':
		*depth++
	case *depth == 0:
		return c == '}' || c == ':' && l.byteAt(at+1) != ':' && l.Content[at-1] != ':'
	case c == ')' || c == ']' || c == '}':
		*depth--
	}
	return false
}
