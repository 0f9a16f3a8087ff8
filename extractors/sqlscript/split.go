package sqlscript

import (
	"iter"
	"strings"

	"erkb/model"
)

// Span is a range of bytes.
type Span struct{ Start, End int }

// StatementKind tells SQL from what only a client understands.
type StatementKind uint8

// The kinds of statement.
const (
	SQL       StatementKind = iota
	Separator               // a GO line
	Directive               // a line for the client: :setvar, \connect, .read, DELIMITER
	Rows                    // the data that follows COPY … FROM stdin
)

// Statement spans one statement from its first token, without its terminator.
type Statement struct {
	Span
	Kind StatementKind
	// Terminated is set when a semicolon or delimiter ends the statement.
	Terminated bool
	// Unclosed is set when a string, quoted name or comment in or after it is never closed.
	Unclosed bool
}

// Statements splits a text. T-SQL needs no semicolons: there a routine runs to the end of its batch, and
// "IF condition", "WHILE condition", "ELSE", "BEGIN [TRY]" and "END [TRY]" are statements of their own.
func Statements(text string, dialect model.Dialect) iter.Seq[Statement] {
	return func(yield func(Statement) bool) {
		s := splitter{Lexer: NewLexer(text, dialect), delimiter: ";"}
		for recoveries := 0; ; {
			statement, more := s.next()
			if statement.Unclosed && statement.Kind == SQL && recoveries < maxRecoveries {
				recoveries++
				s.Offset = s.resumeAfter(statement.Start)
				statement.End = trimEnd(text, statement.Start, s.Offset)
			}
			if !more || !yield(statement) {
				return
			}
		}
	}
}

// maxRecoveries bounds the scans to the end of a text for a closing quote that is not there.
const maxRecoveries = 20

// resumeAfter finds the next line that clearly starts a statement, paying no heed to quotes.
func (l *Lexer) resumeAfter(at int) int {
	for at = lineEnd(l.Text, at); at < len(l.Text); at = lineEnd(l.Text, at+1) {
		if line := l.Text[at+1:]; l.isGoAt(at+1) || hasWordPrefix(line, "create") || hasWordPrefix(line, "alter") {
			break
		}
	}
	return at
}

// Batches splits T-SQL at its GO lines. A batch runs from its first token to its last byte that is not
// white space; one that holds only comments is left out.
func Batches(text string) []Span {
	var batches []Span
	for lexer := NewLexer(text, model.SQLServer); lexer.Peek().Kind != End; {
		lexer.skipSpace()
		start, end := lexer.Offset, lexer.Offset
		if !lexer.isGoAt(start) {
			end = lexer.batchEnd(start)
			batches = append(batches, Span{start, trimEnd(text, start, end)})
		}
		lexer.Offset = lexer.goEnd(end)
	}
	return batches
}

type splitter struct {
	Lexer
	delimiter string
	// inRows is set between COPY … FROM stdin and the line "\.".
	inRows bool
}

func (s *splitter) next() (Statement, bool) {
	if s.inRows && s.Offset < len(s.Text) {
		return s.rows(), true
	}
	start := s.Offset
	for s.skipSpace(); strings.HasPrefix(s.Text[s.Offset:], s.delimiter); s.skipSpace() {
		s.Offset += len(s.delimiter)
	}
	if s.Offset >= len(s.Text) {
		unclosed := s.Unclosed
		s.Unclosed = false
		return Statement{Span: Span{len(s.Text) - len(strings.TrimSpace(s.Text[start:])), len(s.Text)}, Kind: Directive, Unclosed: true}, unclosed
	}
	start = s.Offset
	statement := Statement{Span: Span{Start: start}}
	switch {
	case s.isGoAt(start):
		statement.Kind, s.Offset = Separator, s.goEnd(start)
	case s.isDirective(start):
		statement.Kind, s.Offset = Directive, lineEnd(s.Text, start)
		if words := strings.Fields(s.Text[start:s.Offset]); len(words) > 1 && strings.EqualFold(words[0], "delimiter") {
			s.delimiter = words[1]
		}
	case s.tsql:
		s.Offset = s.tsqlEnd()
	default:
		s.Offset = s.delimitedEnd()
	}
	statement.End = trimEnd(s.Text, start, s.Offset)
	if statement.Kind == SQL && strings.HasPrefix(s.Text[s.Offset:], s.delimiter) {
		statement.Terminated = true
		s.Offset += len(s.delimiter)
		text := s.Text[start:statement.End]
		s.inRows = s.postgres && hasWordPrefix(text, "copy") && ContainsFold(text, "stdin")
	}
	statement.Unclosed, s.Unclosed = s.Unclosed, false
	return statement, true
}

func (s *splitter) rows() Statement {
	start := s.Offset
	for s.Offset < len(s.Text) && s.inRows {
		found := strings.Index(s.Text[s.Offset:], `\.`)
		if found < 0 {
			s.Offset = len(s.Text)
			break
		}
		s.Offset += found + 2
		s.inRows = s.byteAt(s.Offset-3) != '\n'
	}
	return Statement{Span: Span{start, s.Offset}, Kind: Rows}
}

func (s *splitter) isDirective(at int) bool {
	switch first := s.Text[at]; {
	case s.tsql:
		return first == ':' && s.startsLine(at) || strings.HasPrefix(s.Text[at:], "!!")
	case s.mysql:
		return first == '\\' || hasWordPrefix(s.Text[at:], "delimiter") || hasWordPrefix(s.Text[at:], "source")
	default:
		return first == '\\' || first == '.'
	}
}

func (l *Lexer) startsLine(at int) bool {
	for at > 0 && l.Text[at-1] <= ' ' && l.Text[at-1] != '\n' {
		at--
	}
	return at == 0 || l.Text[at-1] == '\n' || l.Text[at-1] == '\r' || strings.HasSuffix(l.Text[:at], "\uFEFF")
}

// isGoAt reports whether GO stands at an offset, alone on its line but for a count and comments.
func (l *Lexer) isGoAt(at int) bool {
	if at >= len(l.Text) || !hasWordPrefix(l.Text[at:], "go") || !l.startsLine(at) {
		return false
	}
	rest := strings.TrimLeftFunc(l.Text[at+2:lineEnd(l.Text, at)], func(r rune) bool { return r <= ' ' || r == ';' || r >= '0' && r <= '9' })
	return rest == "" || strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "$(")
}

func (l *Lexer) goEnd(at int) int {
	end := lineEnd(l.Text, at)
	if comment := strings.Index(l.Text[at:end], "/*"); comment >= 0 && !strings.Contains(l.Text[at:at+comment], "--") {
		return at + comment
	}
	return end
}

// significant marks the bytes at which a scan that ignores words has to look.
var significant = [256]bool{
	'\'': true, '"': true, '`': true, '[': true, '$': true, '-': true, '/': true, '#': true,
	'(': true, ')': true, ';': true, '\n': true,
}

// nextMark returns the offset of the next parenthesis, semicolon or line end outside quotes and comments.
func (l *Lexer) nextMark(at int) int {
	text := l.Text
	for ; at < len(text); at++ {
		for at < len(text)-1 && !significant[text[at]] {
			at++
		}
		switch text[at] {
		case '(', ')', ';', '\n':
			return at
		case '-', '/', '#':
			at = max(at, l.commentEnd(at)-1)
		case '\'', '"', '`', '[', '$':
			at = max(at, l.quoteEnd(at)-1)
		}
	}
	return len(text)
}

func (l *Lexer) indentEnd(at int) int {
	for at < len(l.Text) && (l.Text[at] == ' ' || l.Text[at] == '\t') {
		at++
	}
	return at
}

// batchEnd returns the offset of the next GO, or the end of the text.
func (l *Lexer) batchEnd(at int) int {
	for at = l.nextMark(at); at < len(l.Text); at = l.nextMark(at) {
		if at++; l.Text[at-1] == '\n' {
			if at = l.indentEnd(at); l.isGoAt(at) {
				break
			}
		}
	}
	return at
}

// groupEnd returns the end of the group whose "(" lies just before an offset. One that is never closed ends
// where the next statement clearly starts.
func (l *Lexer) groupEnd(at int) int {
	for depth := 1; depth > 0; at++ {
		if at = l.nextMark(at); at >= len(l.Text) || l.Text[at] == ';' {
			return at
		}
		switch l.Text[at] {
		case '(':
			depth++
		case ')':
			depth--
		default:
			next := l.indentEnd(at + 1)
			if l.isGoAt(next) || hasWordPrefix(l.Text[next:], "create") || hasWordPrefix(l.Text[next:], "alter") {
				return at
			}
		}
	}
	return at
}

// SkipGroup moves past the ")" that matches the "(" which Next has just returned.
func (l *Lexer) SkipGroup() { l.Offset = l.groupEnd(l.Offset) }

func trimEnd(text string, start, end int) int {
	for end > start && text[end-1] <= ' ' {
		end--
	}
	return end
}
