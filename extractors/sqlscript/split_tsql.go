package sqlscript

// tsqlStatement is what is known of the T-SQL statement being scanned.
type tsqlStatement struct {
	Head
	previous Token
	// cases counts the CASE expressions that are open.
	cases int
	// awaiting is set while a statement lacks the clause that a statement's own keyword starts:
	// the rows of an INSERT, the SET of an UPDATE, the action of an ALTER, the TO of a GRANT.
	awaiting bool
}

// tsqlEnd finds the end of a T-SQL statement: its semicolon, a GO, or the reserved word that starts the next.
func (s *splitter) tsqlEnd() int {
	current := tsqlStatement{Head: s.head(), awaiting: true}
	if current.IsRoutine() && current.Object != "event" {
		return s.batchEnd(s.Offset)
	}
	current.previous = s.Next()
	if s.endsAfterKeyword(current.Verb) {
		return s.Offset
	}
	if current.previous.Text == "(" {
		s.SkipGroup()
	}
	for {
		end := s.Offset
		token := s.Next()
		switch {
		case token.Text == ";":
			return token.Start
		case token.Kind == End, token.Text == ":" && s.startsLine(token.Start):
			return end
		case token.Text == "(":
			s.SkipGroup()
		case token.Kind == Word && current.previous.Text != "." && s.startsStatement(token, &current):
			return end
		}
		current.previous = token
	}
}

func (s *splitter) endsAfterKeyword(verb string) bool {
	switch verb {
	case "else":
		return true
	case "begin", "end":
		return s.Accept("try", "catch") || !s.Peek().Is("tran", "transaction", "distributed", "dialog", "conversation")
	}
	if s.isLabelEnd() {
		s.Offset++
		return true
	}
	return false
}

func (s *splitter) isLabelEnd() bool { return s.byteAt(s.Offset) == ':' && s.byteAt(s.Offset+1) != ':' }

func (s *splitter) startsStatement(token Token, current *tsqlStatement) bool {
	const longestKeyword = len("reconfigure")
	if s.isLabelEnd() {
		return true
	}
	if len(token.Text) > longestKeyword {
		return false
	}
	var lower [longestKeyword]byte
	for i := range len(token.Text) {
		lower[i] = token.Text[i] | 0x20
	}
	switch string(lower[:len(token.Text)]) {
	case "go":
		return s.isGoAt(token.Start) || current.Verb == "drop" && current.previous.Kind == Quoted
	case "case":
		current.cases++
	case "end":
		if current.Object == "table" && current.previous.Is("row", "transaction_id", "sequence_number", "suser_sid", "suser_sname") {
			return false
		}
		current.cases--
		return current.cases < 0
	case "else":
		return current.cases == 0
	case "values", "add", "to", "check", "nocheck", "switch", "rebuild":
		current.awaiting = false
	case "from":
		current.awaiting = current.awaiting && current.Verb != "revoke"
	case "if":
		ahead := s.Lexer
		ahead.Accept("not")
		return !ahead.Accept("exists") || ahead.Peek().Text == "("
	case "throw":
		return s.startsLine(token.Start) && current.previous.Text != ","
	case "enable", "disable":
		defer func() { current.awaiting = false }()
		return s.Peek().Is("trigger") && (current.Verb != "alter" || !current.awaiting)
	case "fetch":
		return !current.previous.Is("row", "rows")
	case "declare", "begin", "while", "print", "raiserror", "return", "goto", "use", "truncate", "commit", "save", "open", "close",
		"deallocate", "dbcc", "bulk", "restore", "waitfor", "break", "continue", "reconfigure", "kill", "revert", "deny", "revoke":
		return !current.isListingPermissions()
	case "create", "alter", "drop", "set", "select", "insert", "update", "delete", "merge", "exec", "execute",
		"grant", "rollback", "backup", "checkpoint":
		return !current.isListingPermissions() && !s.continues(token, current)
	}
	return false
}

func (t *tsqlStatement) isListingPermissions() bool {
	return t.awaiting && (t.Verb == "grant" || t.Verb == "deny" || t.Verb == "revoke")
}

// continues reports whether a word that can start a statement is here a clause of the current one.
func (s *splitter) continues(word Token, current *tsqlStatement) bool {
	if current.previous.Is("or", "with", "union", "except", "intersect", "for", "as", "then", ",") ||
		current.previous.Is("all") && word.Is("select") || current.previous.Is("bulk") && word.Is("insert") ||
		word.Is("merge") && s.Peek().Is("join", "range") {
		return true
	}
	awaiting := current.awaiting
	switch current.Verb {
	case "insert":
		current.awaiting = false
		return awaiting && word.Is("select", "exec", "execute")
	case "update", "merge":
		current.awaiting = false
		return word.Is("set") && (awaiting && !s.Peek().Is("nocount") || current.previous.Is("update"))
	case "with":
		current.Verb = keyword(word)
		return true
	case "create", "alter":
		current.awaiting = false
		return s.continuesDefinition(word, current, awaiting && current.Verb == "alter")
	}
	return false
}

func (s *splitter) continuesDefinition(word Token, current *tsqlStatement, lacksAction bool) bool {
	switch {
	case current.Object == "view":
		return word.Is("select")
	case word.Is("update", "delete"):
		return current.previous.Is("on", "after", "before")
	case word.Is("set"):
		return current.previous.Is("update", "delete") || s.Peek().Text == "(" || lacksAction && current.Object == "database"
	case word.Is("alter", "drop"):
		next := s.Peek()
		return lacksAction && current.Object == "table" && !next.Is("table") ||
			next.Is("column", "constraint", "period", "masked", "persisted", "sparse", "hidden", "rowguidcol", "not", "member") && current.Verb == "alter"
	}
	return false
}
