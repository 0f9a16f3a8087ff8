package sqlquery

import "erkb/model"

func (r *rewriter) writeWord() {
	word := r.tok.word
	if dropped := r.phraseToDrop(); dropped > 0 {
		r.drop(dropped)
		return
	}
	isRowsFrom := word == "ROWS" && r.peek.word == "FROM" && (r.prev.word == "FROM" || r.prev.word == "JOIN" || r.prev.word == "LATERAL") && r.third().word == "("
	switch {
	case r.peek.word == "(" && hasOwnSyntax(word, r.dialect) || isRowsFrom:
		r.drop(count(isRowsFrom))
		r.writeName()
		r.out[r.tok.start] = '('
		if r.skipGroup(); r.tok.word == ")" {
			r.take()[0] = ')'
		}
		if word == "PREDICT" || word == "VECTOR_SEARCH" {
			r.gaps = append(r.gaps, r.current.End) // their arguments bring a source into scope
		}
	case word == "OPERATOR" && r.peek.word == "(" && r.dialect == model.Postgres:
		fill(r.take(), '|')
		r.skipGroup()
		r.skip()
	case r.dialect != model.SQLServer && r.isOperatorWord():
		r.tok.kind = symbol
		fill(r.take(), '|')
	case r.isKeyword():
		r.track(word)
		r.writeReserved()
	default:
		r.writeName()
	}
}

func (r *rewriter) isOperatorWord() bool {
	if r.tok.word == "BINARY" && r.dialect == model.MySQL {
		return r.prev.word != "AS" && r.prev.word != "USING" && r.peek.word != ")" && r.peek.word != "(" && !r.current.isDDL
	}
	return isWordOperator(r.tok.word, r.dialect) && endsValue(r.prev) && (r.tok.word != "MEMBER" || r.peek.word == "OF")
}

// phraseToDrop counts the words, from this one on, that no check depends on.
func (r *rewriter) phraseToDrop() int {
	switch word, second := r.tok.word, r.peek.word; word {
	case "WITH", "WITHOUT":
		if r.peek.kind == symbol {
			return 0
		}
		return optionalEnding(second, r.third().word)
	case "IGNORE", "RESPECT":
		if second == "NULLS" {
			return 2
		}
		return count(word == "IGNORE" && r.dialect == model.MySQL && (r.prev.word == "INSERT" || r.prev.word == "UPDATE" || r.prev.word == "DELETE"))
	case "SOUNDS":
		return count(second == "LIKE" && r.dialect == model.MySQL && endsValue(r.prev))
	case "NATIONAL", "DOUBLE":
		return count(second == "CHARACTER" || second == "CHAR" || second == "PRECISION" && r.third().kind == text)
	case "TO":
		if isTimeUnit(r.prev.word) && isTimeUnit(second) {
			return 2
		}
		return count(r.prev.word == "SIMILAR")
	case "NOT":
		return count(isWordOperator(second, r.dialect) && endsValue(r.prev))
	case "FOR":
		if second == "PATH" && r.dialect == model.SQLServer {
			return 2
		}
		return count(second == "SYSTEM_TIME" && r.prev.word != "PERIOD" && r.dialect == model.SQLServer)
	case "LANGUAGE":
		if r.prev.word == "," && r.depth > 0 && (r.peek.kind == number || r.peek.kind == variable) {
			return 1 // of a full-text search
		}
	case "ON":
		if r.dialect != model.SQLServer && !r.current.isDDL && (second == "CONFLICT" || second == "DUPLICATE") {
			r.verb = "ON"
			return 1
		}
	default:
		return count(isNoise(r.prev.word, word, r.dialect))
	}
	return 0
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

// isKeyword reports whether the grammar must see this use of a word as reserved.
func (r *rewriter) isKeyword() bool {
	word, isCalled := r.tok.word, r.peek.word == "("
	if r.prev.word == "AS" && r.dialect == model.Postgres && !startsQuery(word) && word != "NOT" {
		return false // any word can be a label
	}
	switch word {
	case "LIKE", "IS":
		return !isCalled || endsValue(r.prev) || r.prev.word == "NOT"
	case "LEFT", "RIGHT", "DEFAULT":
		return !isCalled || word == "DEFAULT" && r.dialect != model.MySQL
	case "UPDATE":
		return !isCalled || r.dialect != model.SQLServer
	case "INSERT", "VALUES":
		if r.dialect == model.Postgres && word == "VALUES" {
			return isCalled || r.prev.word == "DEFAULT" || r.peek.kind == hole || r.peek.kind == variable
		}
		return !isCalled || r.dialect != model.MySQL || word == "VALUES" && r.verb != "DUPLICATE"
	case "ALL":
		return !isCalled || r.prev.kind != symbol && r.prev.word != "LIKE" && r.prev.word != "FROM"
	case "END":
		return r.cases > 0 || r.dialect == model.SQLServer
	case "ASC", "DESC", "ESCAPE", "OVER":
		return endsValue(r.prev)
	case "OFFSET":
		return (endsValue(r.prev) || r.prev.word == "ALL") && r.startsValue(r.peek)
	case "CURRENT":
		return r.peek.word == "OF"
	case "AT":
		return r.peek.word == "TIME" && endsValue(r.prev)
	case "WINDOW":
		return endsValue(r.prev) && r.peek.isName() && r.third().word == "AS"
	}
	if isReserved(word, r.dialect) {
		return true
	}
	if r.dialect == model.SQLServer {
		return r.isTSQLKeyword()
	}
	return r.isOpenKeyword()
}

func (r *rewriter) startsValue(t token) bool {
	if t.kind == symbol {
		return t.word == "(" || t.word == "-"
	}
	return t.kind > endOfBatch && (t.word == "CASE" || !isReserved(t.word, r.dialect))
}

// track follows the words that change what later ones mean.
func (r *rewriter) track(keyword string) {
	switch keyword {
	case "VALUES":
		r.inValues, r.valuesDepth, r.lastRow, r.rows = r.peek.word == "(", r.depth, r.lexer, 0
	case "CASE":
		r.cases++
	case "END":
		r.cases = max(r.cases-1, 0)
	case "INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE":
		if r.verb != "MERGE" && r.verb != "DUPLICATE" && r.verb != "CONFLICT" {
			r.verb = keyword
		}
	case "CONFLICT", "DUPLICATE", "EXEC", "EXECUTE":
		r.verb = keyword
	case "SELECT":
		if r.depth == 0 {
			r.verb = keyword
		}
	}
}
