package mermaid

import (
	"html"
	"strings"

	"erkb/extractors/diagram"
)

// blanks holds the no-break space too, which text that is pasted from a web page is full of.
const blanks = " \t\u00a0\u3000"

// scanner reads words from the front of a text and counts its lines.
type scanner struct {
	rest string
	line int
}

func (s *scanner) advance(length int) string {
	taken := s.rest[:length]
	s.rest = s.rest[length:]
	return taken
}

// skipBlanks stays on the line.
func (s *scanner) skipBlanks() {
	for s.rest != "" {
		switch {
		case s.rest[0] == ' ' || s.rest[0] == '\t':
			s.advance(1)
		case wideBlank(s.rest) > 0:
			s.advance(wideBlank(s.rest))
		case strings.HasPrefix(s.rest, "%%{") && s.skipPast("}%%"):
		case strings.HasPrefix(s.rest, "%%"):
			s.restOfLine()
		default:
			return
		}
	}
}

func wideBlank(text string) int {
	switch {
	case strings.HasPrefix(text, "\u00a0"):
		return len("\u00a0")
	case strings.HasPrefix(text, "\u3000"):
		return len("\u3000")
	}
	return 0
}

func (s *scanner) skipLines() {
	for s.skipBlanks(); strings.HasPrefix(s.rest, "\n"); s.skipBlanks() {
		s.advance(1)
		s.line++
	}
}

// maxSpan bounds the search for the end of something that may span lines.
const maxSpan = 8 << 10

func (s *scanner) skipPast(closer string) bool {
	end := strings.Index(s.rest[:min(len(s.rest), maxSpan)], closer)
	if end >= 0 {
		s.line += strings.Count(s.advance(end+len(closer)), "\n")
	}
	return end >= 0
}

func (s *scanner) peekLine() string {
	line, _, _ := strings.Cut(s.rest, "\n")
	return line
}

func (s *scanner) restOfLine() string { return s.advance(len(s.peekLine())) }

func (s *scanner) atLineEnd() bool {
	s.skipBlanks()
	return s.rest == "" || s.rest[0] == '\n'
}

func (s *scanner) take(symbol string) bool {
	s.skipBlanks()
	var found bool
	s.rest, found = strings.CutPrefix(s.rest, symbol)
	return found
}

// takeWord takes a keyword in any case, unless it only starts a longer name.
func (s *scanner) takeWord(word string) bool {
	s.skipBlanks()
	if len(s.rest) < len(word) || s.rest[0]|0x20 != word[0]|0x20 || !strings.EqualFold(s.rest[:len(word)], word) {
		return false
	}
	if len(s.rest) > len(word) && isWordByte(word[len(word)-1]) && isWordByte(s.rest[len(word)]) && wideBlank(s.rest[len(word):]) == 0 {
		return false
	}
	s.advance(len(word))
	return true
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c >= 0x80
}

// run takes letters, digits and the given marks.
func (s *scanner) run(marks string) string {
	s.skipBlanks()
	end := 0
	for end < len(s.rest) && (isWordByte(s.rest[end]) || strings.IndexByte(marks, s.rest[end]) >= 0) {
		if s.rest[end] >= 0x80 && wideBlank(s.rest[end:]) > 0 {
			break
		}
		end++
	}
	return s.advance(end)
}

// quoted takes a text between two quotes on one line.
func (s *scanner) quoted(quote byte) (text string, found bool) {
	if s.skipBlanks(); s.rest == "" || s.rest[0] != quote {
		return "", false
	}
	for end := 1; end < len(s.rest) && s.rest[end] != '\n'; end++ {
		if s.rest[end] == quote {
			return s.advance(end + 1)[1:end], true
		}
	}
	return "", false
}

// prose takes a quoted comment or label. It may go on over lines if its closing quote ends one.
func (s *scanner) prose() (text string, found bool) {
	if text, found = s.quoted('"'); found || !strings.HasPrefix(s.rest, `"`) {
		return decode(text), found
	}
	before := *s
	if s.advance(1); s.skipPast(`"`) {
		if text = before.rest[1 : len(before.rest)-len(s.rest)-1]; s.atLineEnd() {
			return decode(strings.Join(strings.Fields(text), " ")), true
		}
	}
	*s = before
	return "", false
}

func (s *scanner) name() (string, bool) {
	if text, found := s.quoted('"'); found {
		return text, text != ""
	}
	text := s.run("-*.")
	return text, text != ""
}

func (s *scanner) cardinality() diagram.Count {
	for _, form := range cardinalities {
		if s.takeWord(form.text) {
			return form.count
		}
	}
	return diagram.Unstated
}

// cardinalities lists each form before the shorter ones that start it.
var cardinalities = []struct {
	text  string
	count diagram.Count
}{
	{"||", diagram.One}, {"o{", diagram.Many}, {"|{", diagram.Many}, {"o|", diagram.AtMostOne},
	{"}|", diagram.Many}, {"}o", diagram.Many}, {"|o", diagram.AtMostOne},
	{"one or zero", diagram.AtMostOne}, {"zero or one", diagram.AtMostOne},
	{"one or more", diagram.Many}, {"one or many", diagram.Many}, {"zero or more", diagram.Many}, {"zero or many", diagram.Many},
	{"many(0)", diagram.Many}, {"many(1)", diagram.Many}, {"many", diagram.Many}, {"1+", diagram.Many}, {"0+", diagram.Many},
	{"only one", diagram.One}, {"one", diagram.One}, {"1", diagram.One}, {"u", diagram.One},
}

func (s *scanner) connector() bool {
	return s.take("--") || s.take("..") || s.take(".-") || s.take("-.") || s.takeWord("to") || s.takeWord("optionally to")
}

// decode resolves Mermaid's character codes, such as "#quot;" and "#35;".
func decode(text string) string {
	if !strings.Contains(text, "#") {
		return text
	}
	parts := strings.Split(text, "#")
	for i := 1; i < len(parts); i++ {
		code, rest, closed := strings.Cut(parts[i], ";")
		reference := "&" + code + ";"
		if strings.Trim(code, "0123456789") == "" {
			reference = "&#" + code + ";"
		}
		if character := html.UnescapeString(reference); closed && (character == ";" || !strings.HasSuffix(character, ";")) {
			parts[i] = character + rest
		} else {
			parts[i] = "#" + parts[i]
		}
	}
	return strings.Join(parts, "")
}
