package sqlquery

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"erkb/model"
	"erkb/model/statement"
)

var templateParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[@\w -]+,[\w ()]*,`) })

// explain says why a piece did not parse. It is called malformed only for a flaw that no dialect allows,
// since anything else may be a gap in the grammar. Messages quote no string, which could hold a secret.
func (r *rewriter) explain(p piece, stoppedAt int) statement.Fault {
	tokens := r.tokensOf(p)
	near := tokens[len(tokens)-1]
	for _, t := range tokens {
		if t.end > stoppedAt {
			near = t
			break
		}
	}
	for _, t := range tokens {
		if t.kind != text && t.kind != unclosed && isDynamic(r.text[t.start:t.end]) {
			return fault(t, model.ReadUnresolved, "this statement was not checked, since some of it is known only at run time")
		}
	}
	if r.dialect == model.SQLServer && templateParameter().MatchString(r.text[p.Start:p.End]) {
		return fault(near, model.ReadUnresolved, "this statement was not checked, since it is a template with <name, type, value> parameters")
	}
	// What the rewriter left blank has rules of its own.
	tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind != endOfText && t.start > p.Start && r.out[t.start] == ' ' })
	if at, flaw := r.findFlaw(tokens); flaw != "" {
		return fault(at, statement.Malformed, flaw)
	}
	return fault(near, model.ReadUnsupported, fmt.Sprintf(
		"this statement was not checked: at %s it is malformed, or uses syntax that erkb does not know", r.describe(near)))
}

func fault(at token, rule, message string) statement.Fault {
	return statement.Fault{Span: statement.Span{Start: at.start, End: at.end}, Rule: rule, Message: message}
}

func (r *rewriter) tokensOf(p piece) []token {
	l := lexer{text: r.text[:p.End], at: p.Start, dialect: r.dialect}
	var tokens []token
	for t := l.next(); t.kind != endOfText || tokens == nil; t = l.next() {
		tokens = append(tokens, t)
	}
	return tokens
}

func (r *rewriter) describe(t token) string {
	const longest = 40
	switch {
	case t.endsStatement():
		return "the end of the statement"
	case t.kind == text || t.kind == unclosed:
		return "a string"
	case t.kind == number:
		return "a number"
	case t.end-t.start > longest:
		return "a name"
	}
	return fmt.Sprintf("%q", r.source[t.start:t.end])
}

func (r *rewriter) findFlaw(tokens []token) (token, string) {
	if last := tokens[len(tokens)-1]; last.kind == unclosed {
		last.end = last.start + 1
		return last, "this string, name or comment is never closed"
	}
	var before token
	for i, t := range tokens {
		var after token
		if i+1 < len(tokens) {
			after = tokens[i+1]
		}
		if flaw := r.flawAt(before, t, after); flaw != "" && before.word != "AS" {
			return t, flaw
		}
		before = t
	}
	if at, flaw := unbalanced(tokens, "(", ")"); flaw != "" {
		return at, flaw
	}
	if at, flaw := unbalanced(tokens, "CASE", "END"); at.word == "CASE" {
		return at, flaw
	}
	if at, isMissing := r.missingComma(tokens); isMissing {
		return at, "a comma is missing before " + r.describe(at)
	}
	return r.missingClause(tokens)
}

// missingComma finds a name after an alias, as in "SELECT a b c, d" or "SELECT a AS b c FROM t".
func (r *rewriter) missingComma(tokens []token) (token, bool) {
	isPlain := func(t token) bool {
		return t.isName() && r.out[t.start]-'A' >= 26 && r.out[t.start] != '|' && t.word != "PERCENT" && t.word != "TIME" && t.word != "ZONE"
	}
	depth := 0
	for i := 1; i+3 < len(tokens) && tokens[0].word == "SELECT" && r.dialect == model.SQLServer; i++ {
		if depth += count(tokens[i].word == "(") - count(tokens[i].word == ")"); depth == 0 && tokens[i].word == "FROM" {
			break
		}
		isAliased := (isPlain(tokens[i]) || tokens[i].word == "AS") && isPlain(tokens[i+1])
		if after := tokens[i+3].word; depth == 0 && isAliased && isPlain(tokens[i+2]) && (after == "," || after == "FROM") {
			return tokens[i+2], true
		}
	}
	return token{}, false
}

func (r *rewriter) flawAt(before, t, after token) string {
	switch t.word {
	case "SELECT":
		if r.dialect == model.Postgres {
			return "" // its select list may be empty
		}
		fallthrough
	case ",", "=", "<", ">", "<=", ">=", "<>", "!=", "+", "AND", "OR", "WHERE", "HAVING", "FROM", "JOIN", "SET", "BY", "WHEN", "THEN", "LIKE", "INTO":
		if cannotStartValue(after) {
			return fmt.Sprintf("something is missing between %s and %s", r.describe(t), r.describe(after))
		}
	case "ORDER", "GROUP":
		if after.word != "BY" && after.word != "(" {
			return t.word + " is a reserved word, and BY must follow it"
		}
	case "*":
		if before.word == "SELECT" && after.isName() && !isReserved(after.word, r.dialect) && r.misspelt(after) == "" {
			return fmt.Sprintf("FROM or a comma is missing between \"*\" and %s", r.describe(after))
		}
	default:
		standsBetween := before.endsStatement() || before.word == "*" || endsValue(before)
		if standsBetween && (after.word == "*" || after.word == "INTO" || after.word == "FROM" && before.endsStatement() || r.startsValue(after)) {
			if meant := r.misspelt(t); meant != "" {
				return fmt.Sprintf("%s is not a keyword; did you mean %s?", r.describe(t), meant)
			}
		}
	}
	return ""
}

func cannotStartValue(t token) bool {
	switch t.word {
	case ",", ")", "=", "FROM", "WHERE", "GROUP", "ORDER", "HAVING", "AND", "OR", "JOIN", "THEN", "UNION":
		return true
	}
	return t.endsStatement()
}

// misspelt gives the keyword that a word is one slip from, or "".
func (r *rewriter) misspelt(t token) string {
	const shortest = 3
	if t.kind != word || len(t.word) < shortest || isReserved(t.word, r.dialect) {
		return ""
	}
	for _, keyword := range []string{"SELECT", "INSERT", "UPDATE", "DELETE", "FROM", "WHERE", "VALUES", "HAVING"} {
		if isOneSlip(t.word, keyword) && t.word != "VALUE" && !strings.HasSuffix(t.word, "ED") {
			return keyword
		}
	}
	return ""
}

// isOneSlip reports whether two words differ by a letter, or by a swap of two.
func isOneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

func unbalanced(tokens []token, opener, closer string) (token, string) {
	var open []token
	for _, t := range tokens {
		switch {
		case t.word == opener:
			open = append(open, t)
		case t.word == closer && len(open) > 0:
			open = open[:len(open)-1]
		case t.word == ")" && closer == ")":
			return t, `this ")" closes nothing`
		}
	}
	if len(open) > 0 {
		return open[len(open)-1], fmt.Sprintf("this %q has no %q", opener, closer)
	}
	return token{}, ""
}

// missingClause finds an UPDATE with no SET, an INSERT with no rows, and a DELETE with a star.
func (r *rewriter) missingClause(tokens []token) (token, string) {
	has := map[string]bool{}
	for _, t := range tokens[1:] {
		has[t.word] = true
	}
	switch first := tokens[0]; {
	case first.word == "UPDATE" && !has["SET"]:
		return first, "this UPDATE has no SET"
	case first.word == "INSERT" && !has["VALUES"] && !has["VALUE"] && !has["SELECT"] && !has["EXEC"] && !has["EXECUTE"] && !has["SET"] && !has["TABLE"]:
		return first, "this INSERT has no VALUES or SELECT"
	case first.word == "DELETE" && len(tokens) > 1 && tokens[1].word == "*":
		return tokens[1], `DELETE takes no "*"`
	}
	return token{}, ""
}
