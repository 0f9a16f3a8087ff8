// Package tokens splits C# and Visual Basic into words, texts and marks, a hundred times faster than a parse.
// In a List, comments and directives leave no token, so code under any #if is seen.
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

// after is the offset just past the next occurrence of a closer, or the end of the text.
func after(text string, from int, closer string) int {
	_, rest, _ := strings.Cut(text[min(from, len(text)):], closer)
	return len(text) - len(rest)
}

func lineEnd(text string, from int) int {
	if length := strings.IndexByte(text[from:], '\n'); length >= 0 {
		return from + length
	}
	return len(text)
}

func wordEnd(text string, at int) int {
	for at < len(text) && isWordByte(text[at]) && !isHardSpace(text, at) {
		at++
	}
	return at
}

// hardSpace comes with code that is pasted from a web page. Both languages take it for a space.
const hardSpace = "\u00A0"

func isHardSpace(text string, at int) bool {
	return text[at] == hardSpace[0] && at+1 < len(text) && text[at+1] == hardSpace[1]
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' || c >= 0x80 }

func isDigit(c byte) bool { return c-'0' < 10 }

func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) }
