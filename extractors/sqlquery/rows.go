package sqlquery

// checkedRows is how many rows of a VALUES list are kept whatever they hold.
const checkedRows = 10

// dropRepeatedRows passes over each ", (…)" of a VALUES list that differs from the row before it only in its
// constants. Such rows are most of a data script, and a program wrote them.
func (r *rewriter) dropRepeatedRows() {
	if r.rows++; r.rows < checkedRows {
		r.lastRow = r.lexer
		return
	}
	for r.tok.word == "," && r.peek.word == "(" {
		length := sameRow(r.lastRow, r.lexer)
		if length == 0 {
			r.lastRow = r.lexer
			return
		}
		r.drop(len(",(") + length)
	}
}

// sameRow reads two rows on from their opening parentheses. It counts the tokens of the second, or gives 0
// where they differ or compare something.
func sameRow(first, second lexer) (length int) {
	isPlain := func(t token) bool { return isConstant(t) || t.kind == variable || t.word == "NULL" }
	for depth := 1; depth > 0; length++ {
		a, b := first.next(), second.next()
		switch {
		case isPlain(a) && isPlain(b):
		case b.endsStatement() || b.word == "SELECT" || b.word == "WHEN" || first.text[a.start:a.end] != second.text[b.start:b.end]:
			return 0
		default:
			depth += count(b.word == "(") - count(b.word == ")")
		}
	}
	return length
}
