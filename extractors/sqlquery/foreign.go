package sqlquery

import "erkb/model"

// findForeign looks, in a statement that did not parse, for a habit from another dialect, and says what to write.
func (r *rewriter) findForeign(tokens []token) (token, string) {
	for i, t := range tokens {
		advise := r.foreignToOpen
		if r.dialect == model.SQLServer {
			advise = r.foreignToTSQL
		}
		if advice := advise(window{tokens, i}); advice != "" {
			return t, advice
		}
	}
	return token{}, ""
}

func (r *rewriter) foreignToTSQL(w window) string {
	before, word, after := w.at(-1), w.at(0).word, w.at(1)
	switch {
	case word == "LIMIT" && endsValue(before) && (after.kind == number || after.kind == variable):
		return "T-SQL has no LIMIT; write TOP, or OFFSET and FETCH"
	case word == "ILIKE" && endsValue(before) && (after.kind == text || after.kind == variable):
		return "T-SQL has no ILIKE; write LIKE"
	case word == "RETURNING" && endsValue(before) && (after.word == "*" || after.isName()) && (w.clause() == "VALUES" || w.clause() == "WHERE" || w.clause() == "SET"):
		return "T-SQL has no RETURNING; write OUTPUT"
	case before.word == "ON" && (word == "CONFLICT" && (after.word == "(" || after.word == "DO") || word == "DUPLICATE" && after.word == "KEY"):
		return "T-SQL has no ON " + word + "; write MERGE"
	case word == "USING" && after.word == "(" && w.clause() == "JOIN":
		return "T-SQL has no USING in a join; write ON"
	case word == "`":
		return "T-SQL quotes a name with brackets, not backticks"
	case word == "UPDATE" && after.isName() && r.aliasThen(w, 2, "SET"):
		return "T-SQL takes no alias after the table of UPDATE; write UPDATE alias SET … FROM table alias"
	case word == "DELETE" && after.word == "FROM" && w.at(2).isName() && r.aliasThen(w, 3, "WHERE"):
		return "T-SQL takes no alias after the table of DELETE; write DELETE alias FROM table alias"
	}
	return ""
}

func (r *rewriter) aliasThen(w window, offset int, keyword string) bool {
	offset += count(w.at(offset).word == "AS")
	return r.isPlain(w.at(offset)) && w.at(offset+1).word == keyword
}

func (r *rewriter) foreignToOpen(w window) string {
	before, word, after := w.at(-1), w.at(0).word, w.at(1)
	switch {
	case word == "TOP" && (before.word == "SELECT" || before.word == "DISTINCT") && (after.kind == number || after.word == "(" && w.at(2).kind == number):
		return "only T-SQL has TOP; write LIMIT"
	case word == "WITH" && after.word == "(" && isTableHint(w.at(2).word):
		return "only T-SQL has table hints"
	case word == "APPLY" && (before.word == "CROSS" || before.word == "OUTER"):
		return "only T-SQL has APPLY"
	case word == "ILIKE" && r.dialect != model.Postgres && endsValue(before) && (after.kind == text || after.kind == variable):
		return "only PostgreSQL has ILIKE; write LIKE"
	case word == "`" && r.dialect == model.Postgres:
		return "PostgreSQL quotes a name with double quotes, not backticks"
	case word == "[" && (before.word == "FROM" || before.word == "JOIN" || before.word == "INTO" || before.word == "UPDATE"):
		return "only T-SQL and SQLite quote a name with brackets"
	case word == "==" && r.dialect != model.SQLite:
		return `only SQLite has "=="; write "="`
	case word == "DUPLICATE" && after.word == "KEY" && r.dialect != model.MySQL:
		return "only MySQL has ON DUPLICATE KEY; write ON CONFLICT"
	case word == "IGNORE" && before.word == "INSERT" && r.dialect != model.MySQL:
		return "only MySQL has INSERT IGNORE; write ON CONFLICT DO NOTHING"
	}
	return ""
}
