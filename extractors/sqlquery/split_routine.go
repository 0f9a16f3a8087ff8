package sqlquery

import (
	"strings"

	"erkb/model"
)

// routineBody finds the queries in procedural code. Outside them a name can only be a variable or a column
// of a trigger's row, so the rest needs no grammar. With untilClosed it stops at the semicolon after the
// outermost block.
func (r *rewriter) routineBody(untilClosed bool) {
	blocks, declaring := 0, false
	for r.tok.kind != endOfText {
		if untilClosed && (r.tok.kind == endOfBatch || r.tok.word == ";" && blocks <= 0 && r.delimiter == "") {
			return
		}
		if r.embeddedStatement() {
			continue
		}
		switch r.tok.word {
		case "BEGIN":
			blocks, declaring = blocks+1, false
		case "CASE":
			blocks += count(r.prev.word != "END")
		case "END":
			blocks -= count(!closesControl(r.peek.word))
		case "DECLARE":
			declaring = true
		case ";":
			declaring = declaring && r.dialect == model.Postgres
		default:
			r.noteVariable(declaring)
		}
		r.skip()
	}
}

func closesControl(word string) bool {
	return word == "IF" || word == "LOOP" || word == "WHILE" || word == "REPEAT" || word == "FOR"
}

func (r *rewriter) noteVariable(declaring bool) {
	if !r.tok.isName() {
		return
	}
	switch r.prev.word {
	case "DECLARE", ";", ",", "(":
		if !declaring {
			return
		}
	case "FOR", "FOREACH", "<<":
	default:
		return
	}
	r.script.Variables.Add(r.lastPart(r.tok))
}

// embeddedStatement writes or passes over what starts at the token, if that is more than procedural code.
func (r *rewriter) embeddedStatement() bool {
	first, upper := r.tok.word, r.text[r.tok.start:r.tok.end]
	switch {
	case first == "(" && (r.peek.word == "SELECT" || r.peek.word == "WITH"):
		r.writeGroup()
		r.cut()
	case r.tok.kind == name && (strings.HasPrefix(upper, "NEW.") || strings.HasPrefix(upper, "OLD.")):
		r.writeName()
		r.cut()
	case !r.mayStartEmbedded():
		return false
	case startsQuery(first) && (r.peek.word != "(" || first == "SELECT" || first == "PERFORM"):
		r.prev = token{}
		r.writeStatement(true)
	case first == "CREATE" && r.createdKind() == "TABLE":
		r.openCreate()
	case first == "CREATE" || first == "ALTER" || first == "DROP" || first == "GRANT" || first == "REVOKE":
		r.skipOpenCommand(&command{verb: first})
	default:
		return false
	}
	return true
}

func (r *rewriter) mayStartEmbedded() bool {
	switch r.prev.word {
	case ";", "BEGIN", "ATOMIC", "THEN", "ELSE", "LOOP", "DO", "REPEAT", "QUERY", "IN", "FOR", "IS", "ROW",
		"DATA", "DETERMINISTIC", "SQLEXCEPTION", "FOUND", "INVOKER", "DEFINER":
		return true
	case ")":
		return r.dialect == model.MySQL // a procedure of one statement
	}
	return r.prev.kind == endOfText || r.prev.kind == text && r.dialect == model.MySQL
}
