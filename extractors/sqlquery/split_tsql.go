package sqlquery

import "strings"

// tsqlScript writes every statement but the commands that administer a database, and cuts wherever a
// statement is sure to start.
func (r *rewriter) tsqlScript() {
	inView := false
	for r.tok.kind != endOfText {
		switch {
		case r.tok.kind == endOfBatch:
			inView = false
			r.endBatch()
			r.skip()
		case r.tok.word == ";" && r.peek.kind == number && r.prev.isName():
			r.script.Altered.Add(r.lastPart(r.prev)) // each number of a procedure has its own parameters
			r.drop(2)
		case r.tok.word == ";":
			r.write()
			if r.cut(); inView {
				r.endBatch()
			}
			inView = false
		case r.depth > 0 || r.tok.kind != word:
			r.write()
		case r.peek.word == ":":
			r.drop(2) // a label
		case r.startsDefinition():
			r.cut()
			r.inDefinition = true
			for r.tok.word == "CREATE" || r.tok.word == "OR" || r.tok.word == "ALTER" {
				r.write()
			}
			inView = r.tok.word == "VIEW"
		case r.tok.word == "CREATE" && r.peek.word == "TABLE":
			r.tsqlCreateTable()
		case r.startsTSQLCommand():
			r.cut()
			r.skipTSQLCommand()
		default:
			if r.surelyStartsStatement() {
				r.cut()
			}
			r.write()
		}
	}
	r.cut()
}

func (r *rewriter) startsDefinition() bool {
	if r.tok.word != "CREATE" && r.tok.word != "ALTER" {
		return false
	}
	switch r.peek.word {
	case "OR", "PROC", "PROCEDURE", "FUNCTION", "TRIGGER", "VIEW":
		return true
	}
	return false
}

func (r *rewriter) tsqlCreateTable() {
	r.cut()
	r.current.isDDL = true
	r.write()
	r.write()
	r.writeTableDefinition()
	r.cut()
	r.skipToTSQLStatement(&command{})
}

// writeTableDefinition writes a new table's name and, if they follow, its columns.
func (r *rewriter) writeTableDefinition() {
	if !r.tok.isName() {
		return
	}
	r.script.Created.Add(r.lastPart(r.tok))
	if r.writeName(); r.tok.word == "(" {
		r.writeGroup()
	}
}

func (r *rewriter) writeGroup() {
	outside := r.depth
	for r.write(); r.depth > outside && !r.tok.endsStatement(); {
		r.write()
	}
}

func (r *rewriter) startsTSQLCommand() bool {
	switch second := r.peek.word; r.tok.word {
	case "ADD", "ALTER", "BACKUP", "BULK", "CHECKPOINT", "CREATE", "DBCC", "DENY", "DROP", "EXTERNAL", "GRANT", "KILL", "READTEXT",
		"RECONFIGURE", "RESTORE", "REVERT", "REVOKE", "SETUSER", "SHUTDOWN", "UPDATETEXT", "WAITFOR", "WRITETEXT":
		return true
	case "UPDATE":
		return second == "STATISTICS"
	case "INSERT":
		return second == "BULK"
	case "COPY", "RENAME", "DUMP":
		return r.atStart() && r.peek.kind == word
	case "EXEC", "EXECUTE":
		return second == "AS" && r.prev.word != "WITH" && r.prev.word != ","
	case "BEGIN", "END", "GET", "MOVE":
		return second == "DIALOG" || second == "CONVERSATION"
	case "ENABLE", "DISABLE":
		return second == "TRIGGER"
	case "SEND":
		return second == "ON" && r.third().word == "CONVERSATION"
	case "RECEIVE":
		return r.atStart() || r.prev.word == "BEGIN" || second == "TOP"
	case "OPEN", "CLOSE":
		return second == "SYMMETRIC" || second == "MASTER" || second == "ALL"
	}
	return false
}

// surelyStartsStatement may miss a start, which only makes a piece longer.
func (r *rewriter) surelyStartsStatement() bool {
	switch r.tok.word {
	case "BEGIN", "BREAK", "CLOSE", "COMMIT", "CONTINUE", "DEALLOCATE", "DECLARE", "GOTO", "IF", "OPEN", "PRINT", "RAISERROR",
		"RETURN", "ROLLBACK", "SAVE", "TRUNCATE", "WHILE":
		return true
	case "END", "ELSE":
		return r.cases == 0
	case "INSERT", "UPDATE", "DELETE":
		switch r.prev.word {
		case "FOR", "AFTER", "OF", ",", "THEN":
			return false
		}
		return r.peek.word != "(" && !r.endsWithCommonTable()
	}
	return false
}

// endsWithCommonTable reports whether the last thing written can be the end of a WITH clause.
func (r *rewriter) endsWithCommonTable() bool {
	return r.prev.word == ")" && (r.beforeGroup == "AS" || r.beforeGroup == "XMLNAMESPACES" || r.beforeGroup == "CHANGE_TRACKING_CONTEXT")
}

func (r *rewriter) skipTSQLCommand() {
	c := command{verb: r.tok.word}
	r.out[r.tok.start] = ';' // keeps the statements on either side apart
	if r.skip(); c.verb == "GRANT" || c.verb == "DENY" || c.verb == "REVOKE" {
		for !r.tok.endsStatement() && r.tok.word != "TO" && r.tok.word != "FROM" {
			r.skip()
		}
	}
	r.skipToTSQLStatement(&c)
}

func (r *rewriter) skipToTSQLStatement(c *command) {
	for cases := 0; !r.tok.endsStatement(); {
		switch upper := r.tok.word; {
		case upper == "(":
			r.skipGroup()
		case upper == "CASE":
			cases++
		case upper == "END" && cases > 0:
			cases--
		case r.tok.kind == word && cases == 0 && !r.continuesCommand(c) && r.mayStartStatement():
			return
		}
		if r.tok.kind > endOfBatch {
			r.skipCommandToken(c)
		}
	}
}

// continuesCommand finds the words that could start a statement but are part of the command.
func (r *rewriter) continuesCommand(c *command) bool {
	before, second := r.prev.word, r.peek.word
	switch before {
	case "WITH", ",", "AFTER", "BEFORE", "FOR", "BULK":
		return true
	}
	switch r.tok.word {
	case "DELETE", "UPDATE":
		return before == "ON" && (second == "CASCADE" || second == "NO" || second == "SET") || second == "POPULATION"
	case "END":
		return before == "ROW" || strings.HasPrefix(before, "SUSER_") || before == "TRANSACTION_ID" || before == "SEQUENCE_NUMBER"
	case "SET":
		return c.verb == "ALTER" && r.peek.kind != variable || second == "("
	case "IF":
		return second == "EXISTS" && r.third().word != "("
	case "ADD":
		return true
	case "ALTER", "DROP":
		return c.verb == "ALTER" && (r.peek.kind != word || second == "COLUMN" || second == "CONSTRAINT")
	case "MERGE":
		return second == "RANGE" || c.kind == "FUNCTION"
	case "ROLLBACK", "EXECUTE":
		return second == "IMMEDIATE" || second == "AFTER" || second == "AS"
	case "EXTERNAL", "BACKUP":
		return c.verb != ""
	}
	return false
}

func (r *rewriter) mayStartStatement() bool {
	switch r.tok.word {
	case "SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "SET", "EXEC", "EXECUTE", "FETCH", "USE", "THROW", "END", "ELSE":
		return true
	case "WITH":
		third := r.third().word
		return r.peek.isName() && third == "AS" && r.peek.word != "EXECUTE"
	}
	return r.peek.word == ":" || r.surelyStartsStatement() || r.startsTSQLCommand()
}

// isTSQLKeyword knows the words that T-SQL does not reserve but its grammar here does.
func (r *rewriter) isTSQLKeyword() bool {
	switch r.tok.word {
	case "OUTPUT":
		isChange := r.verb == "INSERT" || r.verb == "UPDATE" || r.verb == "DELETE" || r.verb == "MERGE"
		return isChange && (endsValue(r.prev) || r.prev.word == "VALUES" || r.prev.word == "*")
	case "USING":
		return endsValue(r.prev) && r.startsValue(r.peek)
	case "RETURNS":
		return r.depth == 0 && r.inDefinition && r.verb != "SELECT" && r.peek.kind != symbol
	case "THROW":
		return r.depth == 0 && (r.atStart() || endsValue(r.prev) || r.prev.word == "ELSE" || r.prev.word == "ON" || r.verb == "")
	case "SYSTEM_TIME":
		return endsValue(r.prev) && r.prev.word != "FOR"
	case "NEXT":
		return r.peek.word == "VALUE" && r.third().word == "FOR"
	}
	return false
}
