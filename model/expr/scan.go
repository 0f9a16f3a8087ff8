package expr

import (
	"strings"

	"erkb/model"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenWord
	tokenName // a quoted name
	tokenNumber
	tokenString
	tokenBytes
	tokenBits
	tokenSymbol
	tokenBroken // an unclosed quote
)

type token struct {
	kind tokenKind
	text string
	// key is the upper-case text of a word or a symbol, and empty for anything else.
	key        string
	start, end int
}

type scanner struct {
	text    string
	at      int
	dialect model.Dialect
	tokens  []token
	// readsBodies takes what stands between dollar quotes for more SQL.
	readsBodies bool
}

// scan always ends its tokens with a tokenEnd.
func scan(text string, dialect model.Dialect) []token {
	s := scanner{text: text, dialect: dialect, tokens: make([]token, 0, 8)}
	for s.skipSpace(); s.at < len(text); s.skipSpace() {
		next := token{start: s.at}
		next.kind, next.text = s.next()
		if next.end = s.at; next.kind == tokenWord || next.kind == tokenSymbol {
			next.key = strings.ToUpper(next.text)
		}
		s.tokens = withPlainOperator(append(s.tokens, next))
	}
	return append(s.tokens, token{start: len(text), end: len(text)})
}

// withPlainOperator turns a final "OPERATOR(public.~)", as PostgreSQL dumps an extension's operator, into "~".
func withPlainOperator(tokens []token) []token {
	start := len(tokens) - 6
	if start >= 0 && tokens[start].key == "OPERATOR" && tokens[start+3].key == "." && tokens[start+5].key == ")" {
		return append(tokens[:start], tokens[start+4])
	}
	return tokens
}

func (s *scanner) skipSpace() {
	for s.at < len(s.text) {
		switch rest := s.text[s.at:]; {
		case rest[0] <= ' ':
			s.at++
		case strings.HasPrefix(rest, "--"):
			s.skipPast("\n")
		case strings.HasPrefix(rest, "/*"):
			s.at += 2
			s.skipPast("*/")
		default:
			return
		}
	}
}

func (s *scanner) skipPast(end string) {
	_, rest, _ := strings.Cut(s.text[s.at:], end)
	s.at = len(s.text) - len(rest)
}

func (s *scanner) next() (tokenKind, string) {
	rest := s.text[s.at:]
	switch c := rest[0]; {
	case c == '\'' || c == '"' && s.dialect == model.MySQL:
		return s.quoted(tokenString, c, s.dialect == model.MySQL)
	case c == '"' || c == '`':
		return s.quoted(tokenName, c, false)
	case c == '[' && s.bracketsQuote():
		return s.quoted(tokenName, ']', false)
	case strings.HasPrefix(rest, "0x") || strings.HasPrefix(rest, "0X"):
		s.at += 2
		return tokenBytes, s.take(isWordByte)
	case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		return tokenNumber, s.number()
	case c == '$' && s.dialect != model.SQLServer:
		return s.dollarQuoted()
	case isWordByte(c) || c == '@' && s.dialect == model.SQLServer:
		return s.word()
	case c == '(' || c == ')' || c == ',' || c == '.':
		s.at++
		return tokenSymbol, rest[:1]
	}
	for _, symbol := range [...]string{
		"!~~*", "!~~", "~~*", "!~*", "->>", "#>>", "<=>", "::", "<=", ">=", "<>", "!=", "!<", "!>", "==", "||", "&&", "~~", "~*", "!~",
		"->", "#>", "@>", "<@", "<<", ">>", "?|", "?&", "@@",
	} {
		if strings.HasPrefix(rest, symbol) {
			s.at += len(symbol)
			return tokenSymbol, symbol
		}
	}
	s.at++
	return tokenSymbol, rest[:1]
}

// bracketsQuote reports whether "[" opens a name here, rather than an array or a subscript.
func (s *scanner) bracketsQuote() bool {
	afterArray := len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].key == "ARRAY"
	return s.dialect != model.Postgres && !afterArray && !strings.HasPrefix(s.text[s.at:], "[]")
}

func (s *scanner) take(accepts func(byte) bool) string {
	start := s.at
	for s.at < len(s.text) && accepts(s.text[s.at]) {
		s.at++
	}
	return s.text[start:s.at]
}

func (s *scanner) number() string {
	start := s.at
	s.take(func(c byte) bool { return isDigit(c) || c == '.' })
	if rest := s.text[s.at:]; len(rest) > 1 && rest[0]|0x20 == 'e' {
		if digits := strings.TrimLeft(rest[1:min(3, len(rest))], "+-"); digits != "" && isDigit(digits[0]) {
			s.at += 2
			s.take(isDigit)
		}
	}
	return s.text[start:s.at]
}

// word also reads the strings that a word introduces: N'…', E'…', X'…', B'…' and _utf8mb4'…'.
func (s *scanner) word() (tokenKind, string) {
	start := s.at
	s.take(func(c byte) bool { return c == '@' })
	s.take(isWordByte)
	word := s.text[start:s.at]
	if !strings.HasPrefix(s.text[s.at:], "'") {
		return tokenWord, word
	}
	switch prefix := strings.ToUpper(word); {
	case prefix == "X":
		return s.quoted(tokenBytes, '\'', false)
	case prefix == "B":
		return s.quoted(tokenBits, '\'', false)
	case prefix == "N" || prefix == "E" || prefix[0] == '_':
		return s.quoted(tokenString, '\'', prefix == "E" || s.dialect == model.MySQL)
	}
	return tokenWord, word
}

func (s *scanner) quoted(kind tokenKind, closer byte, backslashes bool) (tokenKind, string) {
	if plain, rest, closed := strings.Cut(s.text[s.at+1:], string(rune(closer))); closed && !backslashes && (rest == "" || rest[0] != closer) {
		s.at = len(s.text) - len(rest)
		return kind, plain
	}
	var value strings.Builder
	for s.at++; s.at < len(s.text); s.at++ {
		c, hasNext := s.text[s.at], s.at+1 < len(s.text)
		switch {
		case c == '\\' && backslashes && hasNext:
			s.at++
			value.WriteString(unescape(s.text[s.at : s.at+1]))
			continue
		case c == closer && hasNext && s.text[s.at+1] == closer:
			s.at++
		case c == closer:
			s.at++
			return kind, value.String()
		}
		value.WriteByte(c)
	}
	return tokenBroken, value.String()
}

func unescape(escaped string) string {
	switch escaped {
	case "n":
		return "\n"
	case "r":
		return "\r"
	case "t":
		return "\t"
	case "%", "_":
		return `\` + escaped // kept for LIKE
	}
	return escaped
}

func (s *scanner) dollarQuoted() (tokenKind, string) {
	start := s.at
	s.at++
	s.take(func(c byte) bool { return c != '$' && isWordByte(c) })
	if !strings.HasPrefix(s.text[s.at:], "$") {
		return tokenWord, s.text[start:s.at]
	}
	if s.at++; s.readsBodies {
		return tokenSymbol, ""
	}
	value, rest, closed := strings.Cut(s.text[s.at:], s.text[start:s.at])
	if s.at = len(s.text) - len(rest); !closed {
		return tokenBroken, value
	}
	return tokenString, value
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}
