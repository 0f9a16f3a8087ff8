package sniff

import (
	"strings"
	"unicode"
)

// verb takes the first keyword of a text, after any comments, semicolons and parentheses.
func (s *scanner) verb() word {
	for s.accept(";", "(", "{", "go") {
	}
	return s.word()
}

// Opens reports whether a text starts with a word that can start a statement.
func Opens(text string) bool {
	s := scanner{text: text}
	const longestVerb = len("truncate")
	verb := s.verb()
	return verb.kind == bare && len(verb.text) <= longestVerb && ruleFor(verb) != nil
}

// IsBlank reports whether a text has nothing but white space, comments and marks that may come before a verb.
func IsBlank(text string) bool { return (&scanner{text: text}).verb().kind == end }

// IsStatement tells SQL from prose that starts with the same word, such as "Select a row from the list".
func IsStatement(text string) bool {
	s := scanner{text: text}
	verb := s.verb()
	rule := ruleFor(verb)
	if rule == nil || !rule(&s, verb) {
		return false
	}
	trimmed := strings.TrimSpace(text)
	isSentence := strings.ContainsAny(trimmed[len(trimmed)-1:], ".!:?") && !strings.Contains(trimmed, "--")
	if body := strings.TrimSpace(strings.TrimSuffix(trimmed, "?")); len(body) < len(trimmed) && trimmed[len(body)] == ' ' || strings.ContainsAny(body[len(body)-1:], "=<>,(") {
		return true // the ? is a parameter
	}
	return !isSentence || isUpper(verb) && strings.HasSuffix(trimmed, ".")
}

// CanContinue reports whether a text that Opens and is no statement could become one when more is joined to it.
// It also names the keyword that the rest must hold, if any.
func CanContinue(text string) (keyword string, can bool) {
	s := scanner{text: text}
	switch verb, second := s.verb(), s.word(); {
	case second.is(articles...):
		return "", false
	case verb.is("select") && !isUpper(verb):
		return "from", true
	case verb.is("update"):
		return "set", true
	case verb.is("with"):
		return "select", true
	case second.kind == end:
		return "", len(verb.text) < len(text) && (isUpper(verb) || verb.is("exec", "insert", "delete")) || isUpper(verb) && verb.is("select")
	default:
		return "", isUpper(verb) || second.is("into", "from") || second.is(objects...) && s.word().kind == end
	}
}

// HasKeyword reports whether a text holds a word, in any case.
func HasKeyword(text, keyword string) bool {
	for field := range strings.FieldsFuncSeq(strings.ReplaceAll(text, `\n`, " "), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if strings.EqualFold(field, keyword) {
			return true
		}
	}
	return false
}

var (
	articles = []string{"the", "an", "your", "this", "that", "these", "those", "my", "our", "its", "their", "one", "which", "another", "here", "below", "above"}
	objects  = []string{
		"table", "view", "index", "proc", "procedure", "function", "trigger", "schema", "database", "login", "user", "role", "type",
		"sequence", "synonym", "statistics", "extension", "credential", "certificate", "key", "catalog", "queue", "service", "session",
	}
	objectTraits = []string{
		"or", "alter", "replace", "unique", "clustered", "nonclustered", "columnstore", "fulltext", "spatial", "temp", "temporary",
		"materialized", "virtual", "master", "symmetric", "scoped", "event", "external",
	}
	afterTable = []string{
		"where", "join", "inner", "left", "right", "full", "cross", "outer", "order", "group", "having", "union", "except", "intersect",
		"with", "as", "for", "limit", "offset", "option", "output", "returning", "using", "select", "from", "pivot", "unpivot", ",", ";", ")", "(",
	}
)

// A rule is given the scanner just after the verb.
type rule func(s *scanner, verb word) bool

func ruleFor(verb word) rule {
	switch strings.ToLower(verb.text) {
	case "select":
		return isSelect
	case "insert", "merge", "replace":
		return isInsert
	case "update":
		return isUpdate
	case "delete":
		return isDelete
	case "exec", "execute", "call":
		return isCall
	case "with":
		return isCommonTable
	case "create", "alter", "drop", "truncate":
		return isDefinition
	case "declare", "set", "if", "begin", "use", "backup", "restore", "grant", "revoke", "deny", "dbcc", "bulk", "pragma", "waitfor":
		return isBatch
	}
	return nil
}

func isUpper(w word) bool { return w.kind == bare && w.text == strings.ToUpper(w.text) }

// isStyled holds where two keywords share a style of capitals that a sentence would not give them.
func isStyled(verb, keyword word) bool {
	return isUpper(keyword) || isUpper(verb) || verb.text[0] >= 'a' == (keyword.text[0] >= 'a')
}

func isSelect(s *scanner, verb word) bool {
	first, isCode, run := s.peek(), false, 0
	for w := s.word(); w.kind != end; w = s.word() {
		if w.is("from") {
			return (w.start != first.start || isUpper(verb)) && s.isTable(isCode || isStyled(verb, w))
		}
		isCode = isCode || w.kind == name && w.text != "{?}" && w.text[0] != '{' || w.is("*", "(", "=")
		// An item has at most an alias after it; more plain words in a row are a sentence.
		const longestRun = 2
		if run++; w.kind != bare || w.is("distinct", "top", "as", "all", "percent") || w.text[0] <= '9' {
			run = 0
		} else if !isCode && !isUpper(verb) && (run > longestRun || w.is(articles...)) {
			return false
		}
	}
	// With no FROM: SELECT 1, SELECT @@VERSION, SELECT SCOPE_IDENTITY().
	after := s.text[first.start+len(first.text):]
	switch {
	case first.isName() && strings.HasPrefix(after, "("):
		return !strings.HasPrefix(after, "(s)")
	case first.kind == quoted || first.kind == bare && first.text[0] <= '9':
		return isUpper(verb) || after == "" || after[0] == ',' || s.text[first.start] != '\'' && (&scanner{text: after}).accept("as")
	default:
		return strings.HasPrefix(first.text, "@") || first.is("null") || isUpper(verb) && first.kind != end && (first.kind != bare || first.is("next", "case", "top"))
	}
}

// isTable reads a table's name and alias, and checks what follows. Without isCode, they must show that it is SQL.
func (s *scanner) isTable(isCode bool) bool {
	table := s.word()
	if !table.isName() || table.is(articles...) {
		return isCode && (table.is("(") || table.kind == end)
	}
	if s.accept("where", "join", "inner", "order") {
		return true
	}
	isCode = isCode || table.kind == name && table.text[0] != '{'
	if following := s.peek(); following.kind == end || following.kind == name || following.is(afterTable...) {
		return isCode
	}
	alias, following := s.word(), s.word()
	const shortAlias = 3
	return following.is("where", "join", "inner", "left", "order") || isCode && alias.kind == bare &&
		(following.is(afterTable...) || following.kind == name || following.kind == end && (len(alias.text) <= shortAlias || table.kind == name))
}

func isInsert(s *scanner, verb word) bool {
	_ = s.accept("or") && s.accept("replace", "ignore") || s.accept("ignore")
	into := s.peek()
	hasInto := s.accept("into")
	table, following := s.word(), s.word()
	switch {
	case !table.isName() || table.is(articles...) || verb.is("replace") && !hasInto:
		return hasInto && table.kind == end && isUpper(verb)
	case verb.is("merge"):
		return HasKeyword(s.text, "using") && HasKeyword(s.text, "matched") || hasInto && isUpper(verb) && isUpper(into)
	case following.is("("):
		return hasInto || HasKeyword(s.text, "values") || HasKeyword(s.text, "select")
	default:
		return following.is("values", "select", "exec", "output") || hasInto && (following.is("default", "with", "set") ||
			(following.kind == end || following.kind == name) && (table.kind == name || isUpper(verb)))
	}
}

func isUpdate(s *scanner, verb word) bool {
	if s.accept("statistics") {
		return isUpper(verb) || s.word().kind == name
	}
	const farthestSet = 12 // UPDATE TOP (1) t WITH (a, b) SET
	for i := range farthestSet {
		if w := s.word(); w.is("set") && i > 0 {
			column, equals := s.word(), s.word()
			return column.kind == end || column.kind == name || column.isName() && equals.is("=", "+", "-")
		}
	}
	return false
}

func isDelete(s *scanner, verb word) bool {
	if s.accept("top") {
		return s.accept("(")
	}
	s.accept("*")
	first := s.peek()
	if s.accept("from") {
		return s.isTable(isStyled(verb, first))
	}
	s.word()
	second := s.word()
	return first.isName() && !first.is(articles...) &&
		(second.is("from") && s.isTable(isUpper(verb)) && isStyled(verb, second) || second.is("where") && strings.ContainsAny(s.text, "=<>(") ||
			second.kind == end && isUpper(verb) && first.kind == name && first.text[0] != '{')
}

func isCall(s *scanner, verb word) bool {
	procedure, following := s.word(), s.word()
	switch {
	case verb.is("call"):
		return procedure.isName() && following.is("(") && (isUpper(verb) || strings.HasPrefix(s.text, "{"))
	case !procedure.isName():
		return procedure.is("(") && (following.kind == quoted || following.is("n") || strings.HasPrefix(following.text, "@"))
	case strings.HasPrefix(following.text, "@") || following.is("=") && procedure.text[0] == '@':
		return true
	case following.kind == bare && following.text[0] > '9' && !following.is("n", "null", "default"):
		return false
	default:
		return isUpper(verb) || procedure.kind == name && procedure.text[0] != '{' || verb.is("exec") && !following.is("-")
	}
}

func isCommonTable(s *scanner, _ word) bool {
	s.accept("recursive")
	return s.word().isName() && (s.accept("as") && s.accept("(", "materialized") || s.accept("(")) && HasKeyword(s.text, "select")
}

func isDefinition(s *scanner, verb word) bool {
	for s.accept(objectTraits...) {
	}
	object := s.word()
	if !object.is(objects...) {
		return verb.is("truncate") && isUpper(verb) && object.isName()
	}
	target, following := s.word(), s.word()
	if isUpper(verb) && isUpper(object) {
		return target.kind != end || len(s.text) > object.start+len(object.text)
	}
	isPlain := following.kind == end || following.is(";")
	return target.is("if") && following.is("exists", "not") || target.isName() && !target.is(articles...) && isStyled(verb, object) &&
		(following.is("(", "as", "on", "add", "drop", "alter", "set") || strings.HasPrefix(following.text, "@") ||
			following.is("with", "for") && target.kind == name ||
			isPlain && object.is("table", "database", "view", "proc", "procedure", "index") && (target.kind == name || !verb.is("create")))
}

// isBatch judges the verbs that start T-SQL batches and commands.
func isBatch(s *scanner, verb word) bool {
	second, third := s.word(), s.word()
	switch strings.ToLower(verb.text) {
	case "declare":
		return strings.HasPrefix(second.text, "@") || third.is("cursor")
	case "set":
		return strings.HasPrefix(second.text, "@") && third.is("=") || second.is("transaction") && third.is("isolation") ||
			second.is("nocount", "xact_abort", "identity_insert", "arithabort", "deadlock_priority", "lock_timeout", "ansi_nulls",
				"quoted_identifier", "context_info", "dateformat", "rowcount", "search_path", "foreign_key_checks")
	case "if":
		for second.is("not", "(") {
			second, third = third, s.word()
		}
		return third.is("(") && (second.is("object_id", "db_id", "col_length", "schema_id") || second.is("exists", "select") && HasKeyword(s.text, "select")) ||
			strings.HasPrefix(second.text, "@") && (HasKeyword(s.text, "select") || HasKeyword(s.text, "begin") || HasKeyword(s.text, "set"))
	case "begin":
		return second.is("tran", "try") || isUpper(verb) && (second.is("transaction") || ruleFor(second) != nil)
	case "use":
		return isUpper(verb) && second.isName() && (third.kind == end || third.is(";") || ruleFor(third) != nil)
	case "backup", "restore":
		return second.is("database", "log", "headeronly", "filelistonly", "verifyonly") && (isUpper(verb) || HasKeyword(s.text, "disk") && strings.Contains(s.text, "="))
	case "grant", "revoke", "deny":
		return isUpper(verb) && second.is("select", "insert", "update", "delete", "execute", "exec", "all", "alter", "control", "view", "connect", "usage", "create")
	case "bulk":
		return second.is("insert") && isUpper(verb)
	case "waitfor":
		return second.is("delay", "time", "(")
	default: // DBCC and PRAGMA
		return second.isName() && (isUpper(verb) || third.is("(", "="))
	}
}
