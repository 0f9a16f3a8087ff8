package sqlscript

import "strings"

// delimitedEnd finds the end of a statement in the dialects that end each with a delimiter.
func (s *splitter) delimitedEnd() int {
	if s.delimiter != ";" {
		return s.customDelimiterEnd()
	}
	head := s.head()
	if head.Verb == "create" && head.IsRoutine() {
		return s.routineEnd()
	}
	mayHoldCreate := head.Verb == "grant" || head.Verb == "revoke" || head.Verb == "do" || head.Object == "schema" || head.Object == "default"
	at := s.nextMark(s.Offset)
	for ; at < len(s.Text) && s.Text[at] != ';'; at = s.nextMark(at + 1) {
		// A forgotten semicolon should not cost the next statement.
		if s.Text[at] == '\n' && (!mayHoldCreate && hasWordPrefix(s.Text[at+1:], "create") || s.isGoAt(at+1)) {
			break
		}
	}
	return at
}

func (s *splitter) customDelimiterEnd() int {
	for at := s.Offset; at < len(s.Text); at++ {
		if strings.HasPrefix(s.Text[at:], s.delimiter) {
			return at
		}
		at = max(at, s.quoteEnd(at)-1, s.commentEnd(at)-1)
	}
	return len(s.Text)
}

// routineEnd passes the semicolons inside a body of BEGIN … END.
func (s *splitter) routineEnd() int {
	depth := 0
	var previous Token
	for {
		token := s.Next()
		switch {
		case token.Kind == End, token.Text == ";" && depth <= 0:
			return token.Start
		case token.Text == "(":
			s.SkipGroup()
		case token.Kind != Word || previous.Text == ".":
		case token.Is("begin") && (!s.postgres || s.Peek().Is("atomic")), token.Is("case") && !previous.Is("end"):
			depth++
		case token.Is("end") && !s.Peek().Is("if", "loop", "while", "repeat"):
			depth--
		}
		previous = token
	}
}
