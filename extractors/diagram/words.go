package diagram

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a piece of a row: a run of characters, a colon, a quoted text or a bracketed group.
type word struct {
	text string
	// spaced is set when white space comes before it.
	spaced bool
}

func (w word) isGroup() bool  { return closerOf(w.text) != "" }
func (w word) isQuoted() bool { return w.text[0] == '"' || w.text[0] == '`' }

// inner is the text without the brackets of a group.
func (w word) inner() string {
	closer := closerOf(w.text)
	return strings.TrimSuffix(w.text[len(closer):], closer)
}

func closerOf(text string) string {
	switch {
	case strings.HasPrefix(text, "<<"):
		return ">>"
	case strings.HasPrefix(text, "«"):
		return "»"
	case text[0] == '(':
		return ")"
	case text[0] == '[':
		return "]"
	case text[0] == '{':
		return "}"
	}
	return ""
}

func splitWords(text string) []word {
	words := make([]word, 0, 8)
	for {
		rest := strings.TrimLeftFunc(text, unicode.IsSpace)
		if rest == "" {
			return words
		}
		length := wordLength(rest)
		words = append(words, word{rest[:length], len(rest) < len(text)})
		text = rest[length:]
	}
}

func wordLength(text string) int {
	if closer := closerOf(text); closer != "" {
		return groupLength(text, closer)
	}
	switch text[0] {
	case ':':
		return 1
	case '\'':
		return groupLength(text, "'")
	case '"', '`':
		if _, rest, closed := cutQuoted(text); closed {
			return len(text) - len(rest)
		}
		return len(text)
	}
	for at, r := range text {
		if at > 0 && (unicode.IsSpace(r) || r == ':' || closerOf(text[at:]) != "") {
			return at
		}
	}
	return len(text)
}

// groupLength counts nested parentheses. A group that is not closed takes the rest of the text.
func groupLength(text, closer string) int {
	_, at := utf8.DecodeRuneInString(text)
	for depth := 0; at < len(text); at++ {
		switch {
		case depth == 0 && strings.HasPrefix(text[at:], closer):
			return at + len(closer)
		case closer == ")" && text[at] == '(':
			depth++
		case closer == ")" && text[at] == ')':
			depth--
		}
	}
	return len(text)
}

func join(words []word) string {
	if len(words) == 1 {
		return words[0].text
	}
	var text strings.Builder
	for i, w := range words {
		if i > 0 && w.spaced {
			text.WriteByte(' ')
		}
		text.WriteString(w.text)
	}
	return text.String()
}
