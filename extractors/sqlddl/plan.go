package sqlddl

import (
	"strings"

	"erkb/extractors/sqleval"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// maxNesting bounds the depth of control flow. SQL Server's own limit is near 128.
const maxNesting = 500

// planner turns a script's statements into steps, without parsing any.
type planner struct {
	*Program
	// readsCalls is set when a user's queries may give meaning to any procedure.
	readsCalls bool
	// definitions are the steps that are to be parsed.
	definitions []*step

	// pending holds what is left of the batch or block that is being planned.
	pending []sqlscript.Statement
	depth   int
	labels  map[string]bool
	// schema is that of the CREATE SCHEMA whose list of objects is being planned.
	schema string
	// mayUndo is set once a statement may take others back, and hasBinding once a bound default or rule is reported.
	mayUndo, hasBinding bool
}

func (p *planner) plan() {
	for statement := range sqlscript.Statements(p.script.Text, p.Dialect) {
		switch {
		case statement.Unclosed:
			p.reportUnclosed(statement)
		case p.Dialect != model.SQLServer:
			p.steps = append(p.steps, p.planDelimited(statement)...)
		case statement.Kind == sqlscript.SQL:
			p.pending = append(p.pending, statement)
		case statement.Kind == sqlscript.Separator:
			p.planBatch()
		}
	}
	p.planBatch()
}

func (p *planner) reportUnclosed(statement sqlscript.Statement) {
	if text := p.script.Text; sqlscript.ContainsFold(text, "create ") || sqlscript.ContainsFold(text, "alter ") {
		p.warn(model.ReadSyntax, statement.Span, "a string, quoted name or comment that starts here is never closed, so these lines are left out")
	}
}

func (p *planner) warn(rule string, span sqlscript.Span, message string) {
	p.Diagnostics = append(p.Diagnostics, model.Warn(rule, p.script.At(span.Start, span.End), "%s", message))
}

func (p *planner) textOf(span sqlscript.Span) string { return p.script.Text[span.Start:span.End] }

// lexer starts in a statement, after its first word.
func (p *planner) lexer(span sqlscript.Span) sqlscript.Lexer {
	lexer := sqlscript.NewLexer(p.script.Text[:span.End], p.Dialect)
	lexer.Offset = span.Start
	lexer.Next()
	return lexer
}

func rest(lexer *sqlscript.Lexer) string { return lexer.Text[lexer.Peek().Start:] }

func one(kind stepKind, span sqlscript.Span, text string) []*step {
	return []*step{{Span: span, kind: kind, text: text}}
}

func (p *planner) define(span sqlscript.Span, head sqlscript.Head) []*step {
	s := &step{Span: span, kind: define, head: head, schema: p.schema}
	p.definitions = append(p.definitions, s)
	return []*step{s}
}

// planCommon plans what every dialect has.
func (p *planner) planCommon(span sqlscript.Span, head sqlscript.Head) []*step {
	text := p.textOf(span)
	switch {
	case head.Verb == "insert":
	case head.Verb == "drop" && (head.Object == "database" || head.Object == "schema" && p.Dialect == model.MySQL):
		return p.planDropDatabase(span)
	case head.Verb == "create" && head.Object == "schema" && p.Dialect == model.Postgres:
		return p.planSchema(span, head)
	case isDefinition(head, text, p.Dialect):
		return p.define(span, head)
	case head.Verb == "use":
		lexer := p.lexer(span)
		return one(use, span, sqlscript.Unquote(lexer.Next().Text, p.Dialect))
	case isMisspelt(head, text, p.Dialect):
		p.warn(model.ReadSyntax, span, "this looks like a misspelt CREATE TABLE or ALTER TABLE; it is left out")
	}
	return p.planTransaction(span, head.Verb)
}

// planSchema plans PostgreSQL's CREATE SCHEMA with the objects that it lists, which no semicolon parts.
func (p *planner) planSchema(span sqlscript.Span, head sqlscript.Head) []*step {
	lexer, next := p.lexer(span), span.Start
	nextPart := func() sqlscript.Span {
		start := next
		return sqlscript.Span{Start: start, End: endBefore(&lexer, func(token, previous sqlscript.Token) bool {
			next = token.Start
			return token.Is("create", "grant") && !previous.Is("grant", ",", "with")
		})}
	}
	header := nextPart()
	steps, name := p.define(header, head), p.lexer(header)
	for name.Accept("schema", "if", "not", "exists", "authorization") {
	}
	p.schema = sqlscript.Unquote(name.Next().Text, p.Dialect)
	for lexer.Peek().Kind != sqlscript.End {
		part := nextPart()
		if head := sqlscript.HeadOf(p.textOf(part), p.Dialect); isDefinition(head, p.textOf(part), p.Dialect) {
			steps = append(steps, p.define(part, head)...)
		}
	}
	p.schema = ""
	return steps
}

// planDelimited plans a statement of PostgreSQL, MySQL or SQLite.
func (p *planner) planDelimited(statement sqlscript.Statement) []*step {
	span, text := statement.Span, p.textOf(statement.Span)
	if statement.Kind != sqlscript.SQL {
		if words := strings.Fields(text[:min(len(text), 200)]); len(words) == 2 && (words[0] == `\connect` || words[0] == `\c`) {
			return one(use, span, sqlscript.Unquote(strings.TrimSuffix(words[1], ";"), p.Dialect))
		}
		return nil
	}
	head, lexer := sqlscript.HeadOf(text, p.Dialect), p.lexer(span)
	switch isPostgres := p.Dialect == model.Postgres; {
	case head.Verb == "do" && isPostgres:
		return p.planDo(span)
	case head.Verb == "set" && isPostgres:
		if lexer.Accept("session", "local"); lexer.Accept("search_path", "schema") {
			lexer.Accept("to", "=")
			return one(searchPath, span, rest(&lexer))
		}
	case head.Verb == "select" && isPostgres && setsSearchPath(&lexer):
		return one(searchPath, span, lexer.Next().Text)
	case head.Verb == "select" && isPostgres && p.depth == 0 && hasInto(lexer):
		return one(selectInto, span, text)
	case (head.Verb == "set" || head.Verb == "select") && p.Dialect == model.MySQL && strings.Contains(text, "@"):
		return one(assign, span, text)
	case head.Verb == "pragma" && lexer.Accept("legacy_alter_table") && lexer.Accept("=", "("):
		return one(legacyRename, span, lexer.Next().Text)
	case head.Verb == "prepare" && p.Dialect == model.MySQL:
		if lexer.Next(); lexer.Accept("from") {
			return one(dynamic, span, rest(&lexer))
		}
	}
	return p.planCommon(span, head)
}

// setsSearchPath moves to the value in set_config('search_path', …), if that follows.
func setsSearchPath(lexer *sqlscript.Lexer) bool {
	ahead := *lexer
	if ahead.Accept("pg_catalog") {
		ahead.Accept(".")
	}
	if !ahead.Accept("set_config") || !ahead.Accept("(") || !ahead.Accept("'search_path'") || !ahead.Accept(",") || ahead.Peek().Kind != sqlscript.String {
		return false
	}
	*lexer = ahead
	return true
}

// hasInto reports whether a SELECT makes a table that is not temporary.
func hasInto(lexer sqlscript.Lexer) bool {
	endBefore(&lexer, func(token, _ sqlscript.Token) bool { return token.Is("into") })
	target := lexer.Next()
	return target.IsName() && !target.Is("temp", "temporary") && !strings.HasPrefix(strings.TrimPrefix(target.Text, "["), "#")
}

// enter reports whether one more level of control flow is within the limit.
func (p *planner) enter(span sqlscript.Span) bool {
	if p.depth >= maxNesting {
		p.warn(model.ReadLimit, span, "control flow nests deeper than the limit of 500; the rest of the block is left out")
		p.pending = nil
		return false
	}
	p.depth++
	return true
}

func (p *planner) branchOf(span sqlscript.Span, condition string, then, otherwise []*step) []*step {
	if then == nil && otherwise == nil {
		return nil
	}
	return []*step{{Span: span, kind: branch, condition: sqleval.ParseCondition(condition, p.Dialect), then: then, otherwise: otherwise}}
}
