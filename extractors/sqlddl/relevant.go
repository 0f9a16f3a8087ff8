package sqlddl

import (
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// isDefinition reports whether a statement is DDL on a kind of object that the model holds.
func isDefinition(head sqlscript.Head, text string, dialect model.Dialect) bool {
	is := func(dialects ...model.Dialect) bool {
		return dialect == dialects[0] || dialect == dialects[len(dialects)-1]
	}
	switch head.Object {
	case "table", "view", "tables":
		lexer := sqlscript.NewLexer(text, dialect)
		return !lexer.Accept("alter") || !lexer.Accept("table") || !lexer.Accept("all") // ALL IN TABLESPACE
	case "index":
		return is(model.Postgres) || head.Verb != "alter" // SQL Server's ALTER INDEX only rebuilds
	case "trigger", "procedure", "function":
		return head.Verb != "alter" || is(model.SQLServer, model.Postgres)
	case "routine":
		return head.Verb == "drop" && is(model.Postgres)
	case "sequence":
		return head.Verb != "alter" || is(model.SQLServer, model.Postgres)
	case "schema":
		return is(model.SQLServer, model.Postgres) && !secondWord(text, dialect).Is("xml")
	case "type", "domain", "synonym":
		return is(model.SQLServer, model.Postgres)
	}
	lexer := sqlscript.NewLexer(text, dialect)
	switch head.Verb {
	case "comment":
		return is(model.Postgres) && lexer.Accept("comment") && lexer.Accept("on") &&
			lexer.Accept("table", "column", "view", "materialized", "type", "domain", "function", "procedure", "sequence", "constraint", "trigger")
	case "rename":
		return is(model.MySQL) && lexer.Accept("rename") && lexer.Accept("table", "tables")
	}
	return false
}

func secondWord(text string, dialect model.Dialect) sqlscript.Token {
	lexer := sqlscript.NewLexer(text, dialect)
	lexer.Next()
	return lexer.Next()
}

// isMisspelt reports whether a statement that is passed over has the shape of a table's definition.
func isMisspelt(head sqlscript.Head, text string, dialect model.Dialect) bool {
	if head.Verb == "create" {
		return len(head.Object) >= 4 && len(head.Object) <= 6 && head.Object[0] == 't' && strings.Contains(head.Object, "b") &&
			strings.Contains(text, "(")
	}
	return len(head.Verb) > 3 && (head.Verb[0] == 'c' && head.Verb != "check" && head.Verb != "checksum" || head.Verb[:2] == "al") &&
		secondWord(text, dialect).Is("table")
}

// calledProcedure is the last part of the name that a T-SQL statement calls, in lower case, or "".
// The first statement of a batch needs no EXEC.
func calledProcedure(head sqlscript.Head, text string, dialect model.Dialect) string {
	name, _ := callee(head, text, dialect)
	return name
}

func callee(head sqlscript.Head, text string, dialect model.Dialect) (name string, arguments int) {
	isBare := strings.HasPrefix(head.Verb, "sp_") || head.Verb == "sys" || head.Verb == "dbo" || head.Verb == ""
	if dialect != model.SQLServer || head.Verb != "exec" && head.Verb != "execute" && !isBare {
		return "", 0
	}
	lexer := sqlscript.NewLexer(text, dialect)
	lexer.Accept("exec", "execute")
	token := lexer.Next()
	if token.Kind == sqlscript.Variable && lexer.Accept("=") {
		token = lexer.Next()
	}
	for token.Text == "." || lexer.Accept(".") {
		token = lexer.Next()
	}
	if !token.IsName() || token.Is("as") {
		return "", 0
	}
	return strings.ToLower(sqlscript.Unquote(token.Text, dialect)), token.End()
}

// headerEnd is where the part of a statement that is parsed ends: bodies and queries are left out.
func headerEnd(head sqlscript.Head, text string, dialect model.Dialect) int {
	if head.Verb == "exec" || head.Verb == "execute" {
		return callEnd(text)
	}
	isCreateTable := head.Verb == "create" && head.Object == "table"
	mayHoldQuery := isCreateTable && (dialect == model.Postgres || sqlscript.ContainsFold(text, "select"))
	if head.Verb == "drop" || !mayHoldQuery && head.Object != "view" && !head.IsRoutine() || head.Verb == "alter" && dialect == model.Postgres {
		return len(text)
	}
	lexer := sqlscript.NewLexer(text, dialect)
	token := lexer.Next()
	for token.Kind != sqlscript.End && !token.Is(head.Object, "proc") {
		token = lexer.Next()
	}
	switch {
	case isCreateTable:
		return queryStart(&lexer)
	case head.Object == "trigger":
		endBefore(&lexer, func(token, _ sqlscript.Token) bool { return token.Is("on") })
		for lexer.Next(); lexer.Accept("."); {
			lexer.Next()
		}
		return lexer.Offset
	case head.Object == "view":
		return endBefore(&lexer, func(token, _ sqlscript.Token) bool { return token.Is("as", "with", "using", "tablespace") })
	case dialect == model.SQLServer:
		return endBefore(&lexer, func(token, previous sqlscript.Token) bool {
			followsName := previous.Kind == sqlscript.Variable && !strings.HasPrefix(previous.Text, "@@")
			return token.Is("as") && !followsName || token.Is("with", "for", "begin", "return", "order")
		})
	}
	endBefore(&lexer, func(token, _ sqlscript.Token) bool { return token.Text == "(" })
	if lexer.SkipGroup(); !lexer.Accept("returns") {
		return lexer.Offset
	}
	lexer.Accept("setof")
	lexer.Next()
	return endBefore(&lexer, func(token, previous sqlscript.Token) bool {
		return token.Kind == sqlscript.Word && !previous.Is(".", "%") && !token.Is("precision", "varying", "with", "without", "time", "zone", "unsigned")
	})
}

// callEnd leaves out WITH RECOMPILE and WITH RESULT SETS, which follow every string of a call.
func callEnd(text string) int {
	if tail := text[strings.LastIndexByte(text, '\'')+1:]; !sqlscript.ContainsFold(tail, "with") {
		return len(text)
	}
	lexer := sqlscript.NewLexer(text, model.SQLServer)
	return endBefore(&lexer, func(token, _ sqlscript.Token) bool { return token.Is("with") })
}

// endBefore moves past the first token outside parentheses that stops it, and returns the end of the one before.
func endBefore(lexer *sqlscript.Lexer, stops func(token, previous sqlscript.Token) bool) int {
	var previous sqlscript.Token
	for {
		end := lexer.Offset
		token := lexer.Next()
		if token.Kind == sqlscript.End || stops(token, previous) {
			return end
		}
		if previous = token; token.Text == "(" {
			lexer.SkipGroup()
		}
	}
}

// queryStart takes in the first word of the query in CREATE TABLE … AS SELECT.
func queryStart(lexer *sqlscript.Lexer) int {
	endBefore(lexer, func(token, previous sqlscript.Token) bool {
		return token.Is("select") || previous.Is("as") && token.Is("with", "values", "table", "execute")
	})
	return lexer.Offset
}
