package sqlquery

import (
	"fmt"
	"slices"
	"strings"

	"erkb/model"
)

// window is a place among tokens.
type window struct {
	tokens []token
	index  int
}

// at is the token so many from here. Past either end it is the end of the text.
func (w window) at(offset int) token {
	if i := w.index + offset; i >= 0 && i < len(w.tokens) {
		return w.tokens[i]
	}
	return token{}
}

// clause is the nearest keyword before here that starts a clause, within a bounded look back.
func (w window) clause() string {
	const farthest = 200
	for back := 1; back <= min(w.index, farthest); back++ {
		switch word := w.at(-back).word; word {
		case "SELECT", "FROM", "JOIN", "ON", "WHERE", "SET", "VALUES", "INSERT", "UPDATE", "DELETE", "MERGE", "WITH", "BY", "EXEC", "EXECUTE":
			return word
		}
	}
	return ""
}

func (r *rewriter) findFlaw(tokens []token) (token, string) {
	if last := tokens[len(tokens)-1]; last.kind == unclosed {
		last.end = last.start + 1
		return last, "this string, name or comment is never closed"
	}
	for i, t := range tokens {
		if flaw := r.flawAt(window{tokens, i}); flaw != "" && (i == 0 || tokens[i-1].word != "AS") {
			return t, flaw
		}
	}
	if at, flaw := unbalanced(tokens, "(", ")"); flaw != "" {
		return at, flaw
	}
	if at, flaw := unbalanced(tokens, "CASE", "END"); at.word == "CASE" {
		return at, flaw
	}
	if at, _ := unbalanced(tokens, "WHEN", "THEN"); at.word == "WHEN" {
		return at, `this "WHEN" has no "THEN"`
	}
	if at, isMissing := r.missingComma(tokens); isMissing {
		return at, "a comma is missing before " + r.describe(at)
	}
	return r.missingClause(tokens)
}

// isPlain reports whether the grammar saw the token as a name.
func (r *rewriter) isPlain(t token) bool {
	return t.isName() && r.out[t.start]-'A' >= 26 && r.out[t.start] != '|'
}

// missingComma finds a name after an alias, as in "SELECT a b c, d" or "SELECT a AS b c FROM t".
func (r *rewriter) missingComma(tokens []token) (token, bool) {
	isPlain := func(t token) bool { return r.isPlain(t) && t.word != "PERCENT" && t.word != "TIME" && t.word != "ZONE" }
	depth := 0
	for i := 1; i+3 < len(tokens) && tokens[0].word == "SELECT"; i++ {
		if depth += count(tokens[i].word == "(") - count(tokens[i].word == ")"); depth == 0 && tokens[i].word == "FROM" {
			break
		}
		startsItem := r.dialect == model.SQLServer || i == 1 || tokens[i-1].word == ","
		isAliased := (isPlain(tokens[i]) && startsItem || tokens[i].word == "AS") && isPlain(tokens[i+1])
		if after := tokens[i+3].word; depth == 0 && isAliased && isPlain(tokens[i+2]) && (after == "," || after == "FROM") {
			return tokens[i+2], true
		}
	}
	return token{}, false
}

func (r *rewriter) flawAt(w window) string {
	before, t, after := w.at(-1), w.at(0), w.at(1)
	switch {
	case r.lacksOperand(w):
		return fmt.Sprintf("something is missing between %s and %s", r.describe(t), r.describe(after))
	case (t.word == "ORDER" || t.word == "GROUP") && after.word != "BY" && after.word != "(":
		return t.word + " is a reserved word, and BY must follow it"
	case t.word == "*" && before.word == "SELECT" && after.isName() && !isReserved(after.word, r.dialect) && r.misspelt(window{w.tokens, w.index + 1}) == "":
		return fmt.Sprintf("FROM or a comma is missing between \"*\" and %s", r.describe(after))
	case (t.word == "INNER" || t.word == "LEFT" || t.word == "RIGHT") && after.kind == name:
		return "JOIN is missing after " + t.word
	case t.word == "VALUES" && isConstant(after):
		return "the values of a row go in parentheses"
	}
	if meant := r.misspelt(w); meant != "" {
		return fmt.Sprintf("%s is not a keyword; did you mean %s?", r.describe(t), meant)
	}
	if separator := r.missingSeparator(w); separator != "" {
		return separator + " is missing before " + r.describe(t)
	}
	return ""
}

func isConstant(t token) bool { return t.kind == text || t.kind == number }

func isComparator(word string) bool {
	return word == "=" || word == "<" || word == ">" || word == "<=" || word == ">=" || word == "<>" || word == "!="
}

func (r *rewriter) lacksOperand(w window) bool {
	after := w.at(1)
	switch word := w.at(0).word; word {
	case "SELECT":
		return r.dialect != model.Postgres && cannotStartValue(after) // there the select list may be empty
	case ",":
		return cannotStartValue(after) || after.word == "SELECT"
	case "+", "-", "AND", "OR", "NOT", "WHERE", "HAVING", "FROM", "JOIN", "SET", "BY", "WHEN", "THEN", "LIKE", "INTO", "IN", "IS", "BETWEEN", "UNION":
		return cannotStartValue(after)
	case "TOP", "LIMIT":
		return isReserved(word, r.dialect) && cannotStartValue(after)
	case "ON":
		return w.clause() == "JOIN" && cannotStartValue(after)
	case "AS":
		return after.word == "," || after.word == ")" || after.word == "FROM" && r.dialect != model.Postgres
	case "ELSE":
		return after.word == "END"
	case "(":
		return after.word == ","
	default:
		return isComparator(word) && cannotStartValue(after)
	}
}

// missingSeparator names what must stand between the token and the one before it, or is "".
func (r *rewriter) missingSeparator(w window) string {
	before, t, after := w.at(-1), w.at(0), w.at(1)
	isOperand := isConstant(before) || before.kind == variable || r.isPlain(before)
	switch {
	case isOperand && isComparator(w.at(-2).word) && r.isPlain(t) && isComparator(after.word):
		if w.clause() == "SET" {
			return "a comma"
		}
		return "AND or OR"
	case before.word == ")" && r.isPlain(t) && after.word == "AS" && w.at(2).word == "(" && w.at(3).word == "SELECT" && w.tokens[0].word == "WITH",
		isConstant(before) && isConstant(t) && w.clause() == "VALUES",
		r.isPlain(before) && r.isPlain(t) && (w.at(-2).word == "(" || w.at(-2).word == ",") && (after.word == "," || after.word == ")") && w.clause() == "INSERT":
		return "a comma"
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

// misspelt gives the keyword that a word is one slip from, where that keyword would fit, or "".
func (r *rewriter) misspelt(w window) string {
	const shortest = 3
	before, t, after := w.at(-1), w.at(0), w.at(1)
	if t.kind != word || len(t.word) < shortest || isReserved(t.word, r.dialect) || t.word == "VALUE" || strings.HasSuffix(t.word, "ED") {
		return ""
	}
	var fitting []string
	switch {
	case after.word == "BY":
		fitting = []string{"ORDER", "GROUP"}
	case before.word == "INNER" || before.word == "LEFT" || before.word == "RIGHT" || before.word == "OUTER" || before.word == "CROSS":
		fitting = []string{"JOIN", "OUTER", "APPLY"}
	case !before.endsStatement() && before.word != "*" && !endsValue(before):
	case after.word == "*" || after.word == "INTO" || after.word == "FROM" && before.endsStatement() || r.startsValue(after):
		fitting = []string{"SELECT", "INSERT", "UPDATE", "DELETE", "FROM", "WHERE", "VALUES", "HAVING", "JOIN"}
	}
	if at := slices.IndexFunc(fitting, func(keyword string) bool { return t.word != keyword && isOneSlip(t.word, keyword) }); at >= 0 {
		return fitting[at]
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
