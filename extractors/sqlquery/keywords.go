package sqlquery

import "erkb/model"

// isReserved reports whether a word is never a name. The grammars know some further words as reserved,
// which the rewriter tells by their neighbours.
func isReserved(word string, dialect model.Dialect) bool {
	switch word {
	case "ALL", "AND", "AS", "BETWEEN", "BY", "CASE", "COLLATE", "CROSS", "DEFAULT", "DELETE", "DISTINCT", "ELSE",
		"END", "EXCEPT", "FETCH", "FOR", "FROM", "FULL", "GROUP", "HAVING", "IN", "INNER", "INSERT", "INTERSECT", "INTO",
		"IS", "JOIN", "LEFT", "LIKE", "NOT", "NULL", "ON", "OR", "ORDER", "OUTER", "RIGHT", "SELECT", "SET", "TABLE",
		"TABLESAMPLE", "THEN", "UNION", "UPDATE", "VALUES", "WHEN", "WHERE", "WITH":
		return true
	case "ALTER", "BEGIN", "BREAK", "CLOSE", "COMMIT", "CONTINUE", "CREATE", "CURSOR", "DEALLOCATE", "DECLARE", "EXEC",
		"EXECUTE", "FUNCTION", "GOTO", "IF", "MERGE", "OPEN", "OPTION", "PIVOT", "PRINT", "PROC", "PROCEDURE", "RAISERROR",
		"RETURN", "ROLLBACK", "SAVE", "TOP", "TRAN", "TRANSACTION", "TRIGGER", "TRUNCATE", "UNPIVOT", "VIEW", "WHILE":
		return dialect == model.SQLServer
	case "LATERAL", "LIMIT", "NATURAL", "RETURNING", "USING":
		return dialect != model.SQLServer
	case "USE":
		return dialect == model.SQLServer || dialect == model.MySQL
	case "STRAIGHT_JOIN":
		return dialect == model.MySQL
	}
	return false
}

// endsValue reports whether an operator could follow the token.
func endsValue(t token) bool {
	switch t.kind {
	case symbol:
		return t.word == ")" || t.word == "]"
	case word:
		switch t.word {
		case "AND", "APPLY", "AS", "BETWEEN", "BY", "CALL", "CASE", "DISTINCT", "ELSE", "ESCAPE", "EXEC", "EXECUTE", "FROM",
			"GLOB", "HAVING", "IF", "ILIKE", "IN", "INTERVAL", "INTO", "IS", "JOIN", "LIKE", "LIMIT", "MATCH", "NOT",
			"OFFSET", "ON", "OR", "PRINT", "REGEXP", "RETURN", "RETURNING", "RLIKE", "SELECT", "SET", "TABLE", "THEN",
			"TOP", "UPDATE", "USE", "USING", "VALUES", "WHEN", "WHERE", "WHILE", "ZONE":
			return false
		}
		return true
	}
	return t.kind > endOfBatch
}

// isWordOperator lists the operators that are spelled as words and that no grammar needs to tell apart.
func isWordOperator(word string, dialect model.Dialect) bool {
	switch word {
	case "ILIKE", "OVERLAPS", "SIMILAR":
		return dialect == model.Postgres
	case "GLOB", "MATCH":
		return dialect == model.SQLite
	case "DIV", "MOD", "RLIKE", "XOR", "MEMBER":
		return dialect == model.MySQL
	case "REGEXP":
		return dialect == model.MySQL || dialect == model.SQLite
	}
	return false
}

// hasOwnSyntax lists the functions whose arguments are not expressions.
func hasOwnSyntax(function string, dialect model.Dialect) bool {
	switch function {
	case "MATCH":
		return dialect == model.SQLServer // a pattern over the tables of a graph
	case "OPENROWSET", "OPENQUERY", "OPENDATASOURCE", "CHANGETABLE", "CONTAINSTABLE", "FREETEXTTABLE", "PREDICT",
		"SEMANTICKEYPHRASETABLE", "SEMANTICSIMILARITYTABLE", "SEMANTICSIMILARITYDETAILSTABLE", "VECTOR_SEARCH",
		"AI_GENERATE_EMBEDDINGS", "AI_GENERATE_CHUNKS", "JSON_TABLE", "XMLTABLE", "XMLELEMENT", "XMLEXISTS", "XMLPARSE",
		"XMLPI", "XMLROOT", "XMLSERIALIZE", "RAISE":
		return true
	}
	return false
}

// isTableHint lists the hints that T-SQL takes in parentheses with no WITH.
func isTableHint(word string) bool {
	switch word {
	case "NOLOCK", "READUNCOMMITTED", "UPDLOCK", "REPEATABLEREAD", "SERIALIZABLE", "READCOMMITTED", "TABLOCK", "TABLOCKX",
		"PAGLOCK", "ROWLOCK", "NOWAIT", "READPAST", "XLOCK", "NOEXPAND", "HOLDLOCK":
		return true
	}
	return false
}

func isTimeUnit(word string) bool {
	return word == "YEAR" || word == "MONTH" || word == "DAY" || word == "HOUR" || word == "MINUTE" || word == "SECOND"
}

// isNoise lists the modifiers that change no name's meaning, given the word before them.
func isNoise(before, word string, dialect model.Dialect) bool {
	switch word {
	case "LEADING", "TRAILING", "BOTH":
		return before == "("
	case "SETS":
		return before == "GROUPING"
	case "ONLY":
		return dialect == model.Postgres && (before == "FROM" || before == "UPDATE" || before == "JOIN" || before == "TABLE" || before == "TRUNCATE")
	case "VARIADIC", "SYMMETRIC":
		return dialect == model.Postgres
	case "SQL_CALC_FOUND_ROWS", "SQL_NO_CACHE", "SQL_CACHE", "SQL_BIG_RESULT", "SQL_SMALL_RESULT", "SQL_BUFFER_RESULT",
		"HIGH_PRIORITY", "LOW_PRIORITY", "DELAYED", "DISTINCTROW":
		return dialect == model.MySQL
	case "STRAIGHT_JOIN":
		return before == "SELECT" || before == "DISTINCT"
	case "APPROX", "APPROXIMATE":
		return before == "FETCH"
	case "BIG":
		return before == "UNSIGNED"
	case "QUICK":
		return before == "DELETE"
	case "OF":
		return before == "MEMBER"
	}
	return false
}

// optionalEnding is the length of a phrase that starts with WITH or WITHOUT and changes no name's meaning, or 0.
func optionalEnding(second, third string) (words int) {
	switch second {
	case "TIES", "ROLLUP", "CUBE", "DATA", "APPROX", "APPROXIMATE":
		if third != "AS" && third != "(" {
			return 2
		}
	case "TIME", "CHECK", "NO", "ARRAY":
		if third == "ZONE" || third == "OPTION" || third == "DATA" || third == "WRAPPER" {
			return 3
		}
	case "LOCAL", "CASCADED":
		if third == "CHECK" {
			return 4
		}
	}
	return 0
}
