package sqlquery

import (
	"bytes"

	"erkb/model"
	"erkb/model/statement"
)

// piece is one or more whole statements, which can be parsed without their neighbours.
type piece struct {
	statement.Span
	// endsBatch is set on an empty piece that marks the end of a batch or a routine.
	endsBatch bool
	// inDefinition is set within a view or a routine.
	inDefinition bool
	// isDDL is set where the readers of schemas report what does not parse.
	isDDL bool
	// nesting is the greatest depth of parentheses.
	nesting int
}

// rewriter copies a text to one of the same length in the spelling that the grammars read (see
// grammars/query/words.js), and cuts it into pieces. What it passes over stays blank.
type rewriter struct {
	lexer
	source          string
	out             []byte
	prev, tok, peek token
	script          *statement.Script

	pieces []piece
	// current is the piece being written; it is empty until its first token.
	current piece
	// gaps holds the offsets after which a run-time fragment adds clauses of its own.
	gaps         []int
	depth, cases int
	inDefinition bool
	// verb is the word that decides what OUTPUT, VALUES and DO mean.
	verb string
	// beforeGroup is the word before the last outermost parenthesis.
	beforeGroup string
	// inValues is set within the rows of a VALUES list, which starts at valuesDepth.
	inValues    bool
	valuesDepth int
	// lastRow is placed within the last row that was written, and rows counts those of its list.
	lastRow lexer
	rows    int
	notes
}

func rewrite(source string, dialect model.Dialect) *rewriter {
	r := &rewriter{
		lexer:  lexer{text: upperASCII(source), dialect: dialect},
		source: source,
		out:    bytes.Repeat([]byte{' '}, len(source)),
		script: &statement.Script{Dialect: dialect},
	}
	r.restart()
	if dialect == model.SQLServer {
		r.tsqlScript()
	} else {
		r.openScript()
	}
	return r
}

// restart fills the look-ahead from the lexer's position.
func (r *rewriter) restart() {
	r.afterValue = false
	r.prev, r.tok = token{}, r.next()
	r.peek = r.next()
}

// skip passes over the token and leaves it blank.
func (r *rewriter) skip() {
	r.note()
	r.prev, r.tok, r.peek = r.tok, r.peek, r.next()
}

// drop passes over tokens as if they were not there.
func (r *rewriter) drop(count int) {
	prev := r.prev
	for range count {
		r.skip()
	}
	r.prev = prev
}

// third is the token after peek.
func (r *rewriter) third() token {
	ahead := r.lexer
	return ahead.next()
}

// skipGroup goes from an opening parenthesis to the one that closes it, and stops there.
func (r *rewriter) skipGroup() {
	for depth := 0; r.tok.kind > endOfBatch; r.skip() {
		switch r.tok.word {
		case "(":
			depth++
		case ")":
			if depth--; depth == 0 {
				return
			}
		}
	}
}

// cut ends the current piece.
func (r *rewriter) cut() {
	if r.current.End > r.current.Start {
		r.current.inDefinition = r.inDefinition
		r.pieces = append(r.pieces, r.current)
	}
	r.readsCatalogue = false
	r.current, r.depth, r.cases, r.verb, r.inValues = piece{}, 0, 0, "", false
}

func (r *rewriter) endBatch() {
	r.cut()
	r.inDefinition = false
	r.pieces = append(r.pieces, piece{endsBatch: true})
}

func (r *rewriter) atStart() bool { return r.current.End == 0 }

// take adds the token to the piece and returns its bytes, for the caller to fill.
func (r *rewriter) take() []byte {
	if r.atStart() {
		r.current.Start = r.tok.start
	}
	r.current.End = r.tok.end
	out := r.out[r.tok.start:r.tok.end]
	r.skip()
	return out
}

func fill(out []byte, with byte) []byte {
	for i := range out {
		out[i] = with
	}
	return out
}

// writeReserved writes the token as a reserved word.
func (r *rewriter) writeReserved() {
	word := r.tok.word
	out := r.take()
	copy(out, word)
	out[len(out)-1] |= 'a' - 'A'
}

// writeName writes the token as a name, or as a keyword that is not reserved.
func (r *rewriter) writeName() {
	word, start := r.tok.word, r.tok.start
	out := fill(r.take(), '_')
	if start > 0 && isLetter(r.out[start-1]) {
		out[0] = '"' // or it would run on from the name before it
		return
	}
	for i := range len(word) {
		if c := word[i]; c-'A' < 26 {
			out[i] = c + ('a' - 'A')
		}
	}
}

// write copies the token, or the phrase that it starts.
func (r *rewriter) write() {
	switch r.tok.kind {
	case word:
		r.writeWord()
	case name:
		r.writeName()
	case hole:
		r.writeHole()
	case symbol:
		r.writeSymbol()
	case variable:
		fill(r.take(), '_')[0] = '@'
	case number:
		fill(r.take(), '0')
	case text:
		if r.prev.kind == text && r.dialect != model.SQLServer {
			r.drop(1) // it continues the string before it
			return
		}
		out := fill(r.take(), '_')
		out[0], out[len(out)-1] = '\'', '\''
	case member:
		isStar := r.text[r.tok.end-1] == '*'
		out := fill(r.take(), '_')
		if out[0] = '.'; isStar {
			out[1] = '*'
		}
	default:
		r.take()[0] = '?'
	}
}

// writeHole takes a run-time fragment for a name where the statement needs one, and else for whole clauses.
func (r *rewriter) writeHole() {
	switch {
	case r.prev.word == "TOP":
		fill(r.take(), '0')
	case r.atStart() || r.prev.word == "BEGIN":
		r.script.StartsUnknown = true
		r.drop(1)
	case endsValue(r.prev) || r.prev.word == "*" && r.peek.word != ")":
		r.gaps = append(r.gaps, r.current.End)
		r.drop(1)
	default:
		r.writeName()
	}
}

// isSpacedComparison finds T-SQL's "< =", "> =", "< >" and "! =".
func (r *rewriter) isSpacedComparison() bool {
	first, second := r.tok.word, r.peek.word
	return (second == "=" && (first == "<" || first == ">" || first == "!") || second == ">" && first == "<") && r.dialect == model.SQLServer
}

func (r *rewriter) writeSymbol() {
	symbol := r.tok.word
	if r.isSpacedComparison() {
		r.take()[0] = '<'
		r.drop(1)
		return
	}
	switch symbol {
	case "(":
		if r.dialect == model.SQLServer && r.prev.isName() && r.prev.word != "WITH" && isTableHint(r.peek.word) {
			r.skipGroup()
			r.skip()
			return
		}
		if r.depth++; r.depth == 1 {
			r.beforeGroup = r.prev.word
		}
		r.current.nesting = max(r.current.nesting, r.depth)
	case ")":
		if r.depth = max(r.depth-1, 0); r.inValues && r.depth == r.valuesDepth {
			r.take()[0] = ')'
			r.dropRepeatedRows()
			r.inValues = r.tok.word == ","
			return
		}
	case "==":
		if r.dialect == model.SQLite {
			symbol = "="
		}
	case ":=":
		if symbol = "|"; r.dialect == model.Postgres {
			symbol = "=>" // the old way to name an argument
		}
	case "::":
		if r.dialect == model.SQLServer {
			r.drop(1) // the old way to call a system function
			return
		}
	case ",", ";", "=", "*", "-", "<", ">", "<=", ">=", "<>", "!=", "!<", "!>", "[", "]", ":", "=>":
	default:
		if symbol[0] != '.' && symbol[0] != '\\' && symbol[0] != '`' && symbol[0] != '{' && symbol[0] != '}' {
			fill(r.take(), '|')
			return
		}
	}
	copy(r.take(), symbol)
}
