package sqlquery

import (
	"erkb/model"
	"erkb/model/statement"
)

// openScript writes each query of a PostgreSQL, MySQL or SQLite script as a piece of its own.
func (r *rewriter) openScript() {
	for r.tok.kind != endOfText {
		switch first := r.tok.word; {
		case r.tok.endsStatement():
			r.skip()
		case r.tok.kind == hole:
			r.write()
		case first == "CREATE":
			r.openCreate()
		case first == "DO" && r.dialect == model.Postgres:
			r.postgresRoutine()
		case first == "EXPLAIN" || first == "PREPARE" || first == "DECLARE":
			for !r.tok.endsStatement() && !startsQuery(r.tok.word) || r.tok.word == "WITH" && r.peek.word == "HOLD" {
				r.skip()
			}
		case isOpenCommand(first) && r.peek.word != "ATOMIC":
			r.skipOpenCommand(&command{verb: first})
		default:
			r.writeStatement(false)
		}
	}
}

func startsQuery(word string) bool {
	switch word {
	case "SELECT", "WITH", "INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE", "VALUES", "TABLE", "TRUNCATE", "CALL", "PERFORM":
		return true
	}
	return false
}

// isOpenCommand lists the statements that name no column of a query.
func isOpenCommand(word string) bool {
	switch word {
	case "ABORT", "ALTER", "ANALYZE", "ANALYSE", "ATTACH", "BEGIN", "CHANGE", "CHECK", "CHECKPOINT", "CHECKSUM", "CLOSE", "CLUSTER",
		"COMMENT", "COMMIT", "COPY", "DEALLOCATE", "DESC", "DESCRIBE", "DETACH", "DISCARD", "DO", "DROP", "END", "EXECUTE", "FETCH", "FLUSH",
		"GRANT", "HANDLER", "IMPORT", "INSTALL", "KILL", "LISTEN", "LOAD", "LOCK", "MOVE", "NOTIFY", "OPTIMIZE", "PRAGMA", "PURGE",
		"REASSIGN", "REFRESH", "REINDEX", "RELEASE", "RENAME", "REPAIR", "RESET", "REVOKE", "ROLLBACK", "SAVEPOINT", "SECURITY", "SET",
		"SHOW", "SIGNAL", "SOURCE", "START", "STOP", "UNINSTALL", "UNLISTEN", "UNLOCK", "VACUUM", "XA":
		return true
	}
	return false
}

// writeStatement writes a piece that ends at a semicolon or, in a routine, where a loop's body starts.
func (r *rewriter) writeStatement(inRoutine bool) {
	for !r.tok.endsStatement() && (!inRoutine || r.depth > 0 || r.tok.word != "LOOP") {
		if r.tok.word == "INTO" && r.prev.word == "SELECT" {
			r.dropEarlyInto()
		} else {
			r.write()
		}
	}
	r.cut()
}

// dropEarlyInto passes over the variables of PL/pgSQL's "SELECT INTO a, b x, y".
func (r *rewriter) dropEarlyInto() {
	r.drop(1 + count(r.peek.word == "STRICT"))
	for r.peek.word == "," {
		r.drop(2)
	}
	r.drop(count(!r.tok.endsStatement()))
}

func (r *rewriter) skipOpenCommand(c *command) {
	hasData := false
	for !r.tok.endsStatement() {
		if r.tok.word == "(" && r.peek.word == "SELECT" && (c.verb == "SET" || c.verb == "COPY") {
			r.writeGroup()
			r.cut()
			continue
		}
		hasData = hasData || c.verb == "COPY" && r.tok.word == "STDIN"
		r.skipCommandToken(c)
	}
	if hasData {
		if r.at = r.past(r.tok.end, "\n\\."); r.at < 0 {
			r.at = len(r.text)
		}
		r.restart()
	}
}

// openCreate writes the outline of a table, view or routine: its kind, its name and its queries.
func (r *rewriter) openCreate() {
	kind := r.createdKind()
	if kind == "" {
		r.skipOpenCommand(&command{verb: "CREATE"})
		return
	}
	r.current.isDDL = true
	for r.writeReserved(); r.tok.word != kind; {
		r.skip()
	}
	if r.writeReserved(); r.tok.word == "IF" {
		r.drop(len([]string{"IF", "NOT", "EXISTS"}))
	}
	if kind == "TABLE" {
		r.openCreateTable()
		return
	}
	wasInDefinition := r.inDefinition
	r.inDefinition = true
	if r.tok.isName() {
		r.script.Created.Add(r.lastPart(r.tok))
		r.script.Variables.Add(r.lastPart(r.tok)) // it can qualify a parameter
		r.writeName()
	}
	switch {
	case kind == "VIEW":
		r.openView()
	case r.dialect == model.Postgres:
		r.writeTriggerTable(kind)
		r.postgresRoutine()
	default:
		r.writeTriggerTable(kind)
		r.routineBody(true)
	}
	if !wasInDefinition {
		r.endBatch()
	}
}

// createdKind looks past the modifiers of CREATE. It is "" for objects that hold no query.
func (r *rewriter) createdKind() string {
	const mostModifiers = 20
	ahead, t := r.lexer, r.peek
	for range mostModifiers {
		switch t.word {
		case "TABLE", "VIEW", "FUNCTION", "PROCEDURE", "TRIGGER":
			return t.word
		case "AS", "ON", "FOR", "WITH", "VIRTUAL", "FOREIGN", "EVENT", "INDEX", "OPERATOR", "CAST", "TYPE", "SCHEMA":
			return ""
		}
		if t.endsStatement() {
			break
		}
		t = ahead.next()
	}
	return ""
}

func (r *rewriter) openCreateTable() {
	table := r.tok
	r.writeTableDefinition()
	for !r.tok.endsStatement() && r.tok.word != "AS" && r.tok.word != "SELECT" {
		if r.tok.word == "INHERITS" && table.isName() {
			r.script.Altered.Add(r.lastPart(table))
		}
		r.skip()
	}
	r.current.isDDL = r.tok.endsStatement()
	r.writeStatement(false)
}

func (r *rewriter) openView() {
	if r.tok.word == "(" {
		r.writeGroup()
	}
	for !r.tok.endsStatement() && r.tok.word != "AS" {
		r.skip()
	}
	if r.tok.word == "AS" {
		r.writeReserved()
	}
	r.cut()
	r.prev = token{}
	r.writeStatement(false)
}

// writeTriggerTable ends a routine's header, with the table if it is a trigger's, and notes its parameters.
func (r *rewriter) writeTriggerTable(kind string) {
	for kind == "TRIGGER" && !r.tok.endsStatement() && r.tok.word != "ON" {
		r.skip()
	}
	if r.tok.word == "ON" && r.peek.isName() {
		r.writeReserved()
		r.writeName()
	}
	if r.cut(); r.tok.word == "(" {
		r.skipParameters()
	}
}

func (r *rewriter) skipParameters() {
	for depth := 0; !r.tok.endsStatement(); {
		switch before := r.prev.word; {
		case r.tok.word == "(":
			depth++
		case r.tok.word == ")":
			depth--
		case depth == 1 && r.tok.isName() && (before == "(" || before == "," || before == "IN" || before == "OUT" || before == "INOUT" || before == "VARIADIC"):
			r.script.Variables.Add(r.lastPart(r.tok))
		}
		if r.skip(); depth == 0 {
			return
		}
	}
}

// postgresRoutine reads the rest of a function, a trigger or a DO block, whose body may be a string.
func (r *rewriter) postgresRoutine() {
	var body token
	language := "SQL"
	for !r.tok.endsStatement() {
		switch {
		case r.tok.word == "(" && r.prev.word == "TABLE":
			r.skipParameters()
			continue
		case r.tok.word == "BEGIN" || r.tok.word == "RETURN" || r.tok.word == "WHEN":
			r.routineBody(true)
			continue
		case r.prev.word == "LANGUAGE":
			language = unquote(r.text[r.tok.start:r.tok.end])
		case r.tok.kind == text && body.kind != text && (r.prev.word == "AS" || r.prev.word == "DO" || r.text[r.tok.start] == '$'):
			body, r.tok.kind = r.tok, name
			r.prev, r.tok, r.peek = r.tok, r.peek, r.next() // it is not dynamic SQL, so it is not noted
			continue
		}
		r.skip()
	}
	if body.kind == text && (language == "SQL" || language == "PLPGSQL") {
		r.quotedBody(body)
	}
}

func (r *rewriter) quotedBody(body token) {
	quote := max(len(r.dollarTag(body.start)), 1)
	if quote == 1 && len(unquote(r.text[body.start:body.end])) != body.end-body.start-len("''") {
		r.script.Faults = append(r.script.Faults, statement.Fault{
			Span: statement.Span{Start: body.start, End: body.start + 1}, Rule: model.ReadUnsupported,
			Message: "this body was not checked, since it has escaped quotes; write it between $$ and $$",
		})
		return
	}
	outer, prev, tok, peek := r.lexer, r.prev, r.tok, r.peek
	r.lexer = lexer{text: r.text[:body.end-quote], at: body.start + quote, dialect: r.dialect}
	r.restart()
	r.routineBody(false)
	r.lexer, r.prev, r.tok, r.peek = outer, prev, tok, peek
}

// isOpenKeyword knows the words that the grammar reserves only beside certain others.
func (r *rewriter) isOpenKeyword() bool {
	switch r.tok.word {
	case "REPLACE", "TRUNCATE", "CALL", "PERFORM", "USE":
		return r.atStart()
	case "MERGE":
		return r.peek.word == "INTO"
	case "CONFLICT", "DUPLICATE":
		return r.verb == "ON"
	case "DO":
		return r.peek.word == "NOTHING" || r.peek.word == "UPDATE"
	case "VALUE":
		return r.dialect == model.MySQL && r.verb == "INSERT" && r.depth == 0 && r.peek.word == "("
	case "FILTER":
		return r.prev.word == ")" && r.peek.word == "("
	case "ISNULL", "NOTNULL":
		return endsValue(r.prev) && r.peek.word != "("
	case "ARRAY":
		return r.peek.word == "["
	case "INTERVAL":
		if r.dialect == model.MySQL {
			return true
		}
		return r.prev.word != "::" && (r.peek.kind == text || r.peek.kind == variable)
	}
	return false
}
