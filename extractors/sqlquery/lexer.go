package sqlquery

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	endOfBatch
	word     // one bare word
	name     // quoted, dotted, or partly a hole
	hole     // a run-time fragment by itself
	member   // ".name" or ".*" after something that is not a name
	variable // or a parameter, in any driver's spelling
	text
	number
	symbol
	unclosed // a string, name or comment that runs to the end
)

type token struct {
	kind tokenKind
	// word is a bare word in upper case, or a symbol.
	word       string
	start, end int
}

func (t token) isName() bool { return t.kind == word || t.kind == name || t.kind == hole }

func (t token) endsStatement() bool { return t.kind <= endOfBatch || t.word == ";" }

// lexer is a value, so a copy of it can look ahead. It leaves quoting to sqlscript's, and adds what only queries
// have: dotted names as one token, operators, drivers' parameters and run-time fragments.
type lexer struct {
	// text has its ASCII letters in upper case.
	text    string
	at      int
	dialect model.Dialect
	// delimiter is what MySQL's DELIMITER command has put in place of the semicolon.
	delimiter string
	// afterValue tells an operator from the sign of a parameter.
	afterValue bool
	// inVersioned is set within MySQL's /*!50001 … */, which holds code.
	inVersioned bool
}

// upperASCII also blanks the Unicode spaces and byte order marks that pasted text brings.
func upperASCII(text string) string {
	upper := []byte(text)
	for i, c := range upper {
		if c-'a' < 26 {
			upper[i] = c - ('a' - 'A')
		} else if c >= 0xC2 {
			if char, size := utf8.DecodeRuneInString(text[i:]); unicode.IsSpace(char) || char == '\uFEFF' || char == '\u200B' {
				fill(upper[i:i+size], ' ')
			}
		}
	}
	return asString(upper)
}

func (l *lexer) byteAt(at int) byte {
	if at < len(l.text) {
		return l.text[at]
	}
	return 0
}

func (l *lexer) has(at int, prefix string) bool { return strings.HasPrefix(l.text[at:], prefix) }

// past returns the offset after the next closer, or -1.
func (l *lexer) past(at int, closer string) int {
	if found := strings.Index(l.text[min(at, len(l.text)):], closer); found >= 0 {
		return at + found + len(closer)
	}
	return -1
}

func (l *lexer) lineEnd(at int) int {
	if end := l.past(at, "\n"); end >= 0 {
		return end
	}
	return len(l.text)
}

func (l *lexer) next() token {
	for {
		for l.at < len(l.text) && l.text[l.at] <= ' ' {
			l.at++
		}
		start := l.at
		if start >= len(l.text) {
			return token{start: start, end: start}
		}
		kind, end, isTrivia := l.trivia(start)
		if !isTrivia {
			kind, end = l.scan(start)
		}
		if end < 0 {
			kind, end = unclosed, len(l.text)
		}
		if l.at = end; kind == endOfText {
			continue
		}
		found := token{kind: kind, start: start, end: end}
		if kind == word || kind == symbol {
			found.word = l.text[start:end]
		}
		l.afterValue = endsValue(found)
		return found
	}
}

// trivia finds comments and the commands of client programs. Their kind is endOfText or endOfBatch.
func (l *lexer) trivia(at int) (kind tokenKind, end int, found bool) {
	if l.delimiter != "" && l.has(at, l.delimiter) {
		return endOfBatch, at + len(l.delimiter), true
	}
	switch c, second := l.text[at], l.byteAt(at+1); {
	case c == '-' && second == '-':
		if l.dialect != model.SQLServer && (l.has(at, "-- NAME:") || l.has(at, "-- :NAME ")) {
			kind = endOfBatch // named queries need no semicolon
		}
		return kind, l.lineEnd(at), true
	case c == '/' && second == '*':
		return kind, l.blockCommentEnd(at), true
	case c == '*' && second == '/' && l.inVersioned:
		l.inVersioned = false
		return kind, at + 2, true
	case c == '#' && l.dialect == model.MySQL && second != '{':
		return kind, l.lineEnd(at), true
	case c == '\\' && l.dialect != model.SQLServer:
		return endOfBatch, l.lineEnd(at), true
	case c == 'G' && second == 'O', c == ':', c == '.', c == '!', c == 'D' && second == 'E':
		return l.clientCommand(at)
	}
	return kind, 0, false
}

func (l *lexer) blockCommentEnd(at int) int {
	if l.dialect == model.MySQL && l.byteAt(at+2) == '!' {
		l.inVersioned = true
		return l.span(at+3, isDigit)
	}
	if l.dialect == model.MySQL || l.dialect == model.SQLite {
		return l.past(at+2, "*/")
	}
	for depth := 0; at+1 < len(l.text); at++ {
		switch l.text[at : at+2] {
		case "/*":
			depth, at = depth+1, at+1
		case "*/":
			if depth, at = depth-1, at+1; depth == 0 {
				return at + 1
			}
		}
	}
	return -1
}

// clientCommand finds a line that sqlcmd, mysql or sqlite3 acts on and does not send.
func (l *lexer) clientCommand(at int) (kind tokenKind, end int, found bool) {
	wordEnd := l.span(at+1, isWordByte)
	switch command := l.text[at:wordEnd]; l.dialect {
	case model.SQLServer:
		switch command {
		case "GO":
			rest := l.span(wordEnd, func(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == ';' || isDigit(c) })
			isAlone := rest == len(l.text) || l.text[rest] == '\n' || l.has(rest, "--") || l.has(rest, "/*")
			return endOfBatch, rest, isAlone && l.startsLine(at)
		case ":R", ":SETVAR", ":CONNECT", ":ON", ":OUT", ":ERROR", ":EXIT", ":QUIT", ":RESET", ":LISTVAR", ":XML":
			found = true
		default:
			found = l.has(at, "!!")
		}
	case model.MySQL:
		if command == "DELIMITER" && l.startsLine(at) {
			l.delimiter = strings.TrimSpace(l.text[wordEnd:l.lineEnd(at)])
			if l.delimiter == ";" {
				l.delimiter = ""
			}
			return endOfBatch, l.lineEnd(at), true
		}
	case model.SQLite:
		found = command[0] == '.' && isLetter(l.byteAt(at+1)) && !l.afterValue
	}
	if !found || !l.startsLine(at) {
		return kind, 0, false
	}
	return kind, l.lineEnd(at), true
}

func (l *lexer) startsLine(at int) bool {
	for at > 0 && (l.text[at-1] == ' ' || l.text[at-1] == '\t') {
		at--
	}
	return at == 0 || l.text[at-1] == '\n'
}

func (l *lexer) span(at int, accept func(byte) bool) int {
	for at < len(l.text) && accept(l.text[at]) {
		at++
	}
	return at
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return c-'A' < 26 || c-'a' < 26 || c == '_' || c >= 0x80 }

func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) }

// scan reads the token at an offset. Its end is -1 where it is never closed.
func (l *lexer) scan(at int) (tokenKind, int) {
	c, second := l.text[at], l.byteAt(at+1)
	switch {
	case isLetter(c):
		return l.wordOrName(at)
	case c == '(' || c == ')' || c == ',' || c == ';':
		return symbol, at + 1
	case c == '\'' || c == '"' && l.dialect == model.MySQL:
		return text, l.quotedEnd(at)
	case isDigit(c) || c == '.' && isDigit(second) || c == '$' && l.dialect == model.SQLServer && isDigit(second):
		return l.numberAt(at)
	case c == '.' && second == '*':
		return member, at + 2
	case c == '.' && l.partEnd(at+1) > at+1:
		return member, l.partEnd(at + 1)
	}
	if end := l.fencedHoleEnd(at); end > at {
		if l.byteAt(end) == '.' {
			return name, l.nameEnd(end)
		}
		return hole, end
	}
	if l.dollarTag(at) != "" {
		return text, l.quotedEnd(at)
	}
	if end := l.variableEnd(at); end > at {
		if (l.dialect == model.SQLServer || c == ':' || c == '%') && l.byteAt(end) == '.' {
			return name, l.nameEnd(end)
		}
		return variable, end
	}
	if end := l.partEnd(at); end != at {
		if end = l.nameEnd(end); end >= 0 && end == l.holeEnd(at) {
			return hole, end
		}
		return name, end
	}
	return symbol, at + l.operatorLength(at)
}

func (l *lexer) wordOrName(at int) (tokenKind, int) {
	plainEnd := l.span(at, isWordByte)
	bare := l.text[at:plainEnd]
	switch l.byteAt(plainEnd) {
	case '\'':
		if bare == "N" || l.dialect != model.SQLServer && (bare == "E" || bare == "X" || bare == "B" || bare[0] == '_') {
			return text, l.quotedEnd(plainEnd)
		}
	case '&':
		if bare == "U" && l.dialect == model.Postgres && l.byteAt(plainEnd+1) == '\'' {
			return text, l.quotedEnd(plainEnd + 1)
		}
	case '{':
		if isReserved(bare, l.dialect) {
			return word, plainEnd
		}
	}
	partEnd := l.bareEnd(plainEnd)
	end := l.nameEnd(partEnd)
	if end == plainEnd || end > partEnd && l.text[partEnd] <= ' ' && isReserved(bare, l.dialect) {
		return word, plainEnd
	}
	return name, end
}

func (l *lexer) numberAt(at int) (tokenKind, int) {
	end := at + 1
	if l.has(at, "0X") || l.has(at, "0B") {
		return number, l.span(end, isWordByte)
	}
	end = l.span(end, func(c byte) bool { return isDigit(c) || c == '.' })
	if sign := l.byteAt(end + 1); l.byteAt(end) == 'E' && (isDigit(sign) || sign == '+' || sign == '-') {
		end = l.span(end+2, isDigit)
	}
	if l.dialect == model.MySQL && isLetter(l.byteAt(end)) {
		return name, l.nameEnd(l.bareEnd(end)) // a name may start with a digit
	}
	return number, end
}

// quotedEnd finds the end of the string or quoted name whose quote is at an offset, or gives -1.
func (l *lexer) quotedEnd(at int) int {
	scanner := sqlscript.NewLexer(l.text, l.dialect)
	scanner.Offset = at
	if quoted := scanner.Next(); !scanner.Unclosed {
		return quoted.End()
	}
	return -1
}

// dollarTag is the "$tag$" that opens a PostgreSQL string at an offset, or "".
func (l *lexer) dollarTag(at int) string {
	if l.dialect != model.Postgres || l.text[at] != '$' || isDigit(l.byteAt(at+1)) {
		return ""
	}
	if end := l.span(at+1, isWordByte); l.byteAt(end) == '$' {
		return l.text[at : end+1]
	}
	return ""
}

// variableEnd is at itself where no variable starts there.
func (l *lexer) variableEnd(at int) int {
	switch c, second := l.text[at], l.byteAt(at+1); {
	case c == '@' && l.dialect == model.MySQL:
		start := l.span(at, func(c byte) bool { return c == '@' })
		if l.byteAt(start) == '\'' {
			return max(l.quotedEnd(start), start)
		}
		return max(l.nameEnd(l.partEnd(start)), start)
	case c == '@' && (l.dialect == model.SQLServer || isWordByte(second)):
		return l.bareEnd(at + 1)
	case c == '?' && (!l.afterValue || l.dialect != model.Postgres):
		return l.span(at+1, isWordByte)
	case c == '$' && l.dialect != model.SQLServer && isWordByte(second), c == ':' && !l.afterValue && isWordByte(second):
		return l.span(at+1, isWordByte)
	case c == '%' && !l.afterValue && second == '(':
		return min(l.span(at+2, isWordByte)+len(")s"), len(l.text))
	case c == '%' && !l.afterValue && isLetter(second) && !isWordByte(l.byteAt(at+2)):
		return at + 2
	case c == ':' && !l.afterValue && (second == '\'' || second == '"'):
		return max(l.quotedEnd(at+1), at)
	}
	return at
}

func (l *lexer) operatorLength(at int) int {
	rest := l.text[at:]
	if l.dialect != model.SQLServer && len(rest) >= 3 {
		switch rest[:3] {
		case "->>", "#>>", "<=>", "!~*", "~~*", "!~~", "<->", "<#>", ">>=", "<<=", "-|-":
			return 3
		}
	}
	if len(rest) < 2 {
		return 1
	}
	switch rest[:2] {
	case "<>", "!=", "<=", ">=", "||", "::", "<<", ">>", "!<", "!>":
		return 2
	case "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
		if l.dialect == model.SQLServer {
			return 2
		}
	case "<@", "@@", "^@":
		if l.dialect == model.Postgres && !isWordByte(l.byteAt(at+2)) {
			return 2
		}
	case "==", "->", "#>", "@>", "@?", "?|", "?&", "&&", "~*", "!~", "~~", "#-", "=>", ":=", "&<", "&>":
		if l.dialect != model.SQLServer {
			return 2
		}
	}
	return 1
}
