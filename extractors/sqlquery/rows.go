package sqlquery

// dropRepeatedRows passes over each ", (…)" of a VALUES list that differs from the row before it only in its
// constants. Such rows are most of a data script, and no check can tell them apart.
func (r *rewriter) dropRepeatedRows() {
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
	isConstant := func(t token) bool {
		return t.kind == text || t.kind == number || t.kind == variable || t.word == "NULL"
	}
	for depth := 1; depth > 0; length++ {
		a, b := first.next(), second.next()
		switch {
		case isConstant(a) && isConstant(b):
		case b.endsStatement() || b.word == "SELECT" || b.word == "WHEN" || first.text[a.start:a.end] != second.text[b.start:b.end]:
			return 0
		default:
			depth += count(b.word == "(") - count(b.word == ")")
		}
	}
	return length
}
