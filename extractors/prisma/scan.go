package prisma

import (
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	endOfLine
	word // a name, which may hold dots, or a number
	text
	brokenText
	symbol
	documentation
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

// scanner splits a schema into tokens. Line ends are tokens, since they end a field.
type scanner struct {
	content string
	at      int
}

func (s *scanner) next() token {
	s.skipBlanks()
	start, rest := s.at, s.content[s.at:]
	kind, length := symbol, 1
	switch {
	case rest == "":
		kind, length = endOfFile, 0
	case rest[0] == '\n':
		kind = endOfLine
	case strings.HasPrefix(rest, "///"):
		kind, length = documentation, lineLength(rest)
	case strings.HasPrefix(rest, "@@"):
		length = 2
	case rest[0] == '"':
		kind, length = scanText(rest)
	case isWordByte(rest[0]):
		for kind = word; length < len(rest) && isWordByte(rest[length]); {
			length++
		}
	}
	s.at += length
	return token{kind, rest[:length], start, s.at}
}

func (s *scanner) skipBlanks() {
	for s.at < len(s.content) {
		rest := s.content[s.at:]
		switch {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\f':
			s.at++
		case strings.HasPrefix(rest, "\u00a0"):
			s.at += len("\u00a0")
		case strings.HasPrefix(rest, "//") && !strings.HasPrefix(rest, "///"):
			s.at += lineLength(rest)
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			s.at = len(s.content) - len(after)
		default:
			return
		}
	}
}

func scanText(rest string) (tokenKind, int) {
	at := 1
	for ; at < len(rest) && rest[at] != '\n'; at++ {
		if rest[at] == '"' {
			return text, at + 1
		}
		if rest[at] == '\\' && at+1 < len(rest) && rest[at+1] != '\n' {
			at++
		}
	}
	return brokenText, at
}

func lineLength(rest string) int {
	line, _, _ := strings.Cut(rest, "\n")
	return len(line)
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_' || b == '.' || b == '-' || b >= utf8.RuneSelf
}
