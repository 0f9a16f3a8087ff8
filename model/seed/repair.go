package seed

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"erkb/model/eval"
	"erkb/model/expr"
)

// repair changes the row towards giving a condition the wanted truth. It is a guess: the caller evaluates again.
func (t *Table) repair(n *expr.Node, want bool) {
	if value, err := t.row.Eval(n); err == nil && value.Is(want) {
		return
	}
	switch n.Kind {
	case expr.And, expr.Or:
		parts := n.Args
		if (n.Kind == expr.Or) == want && len(parts) > 0 {
			parts = []*expr.Node{parts[t.random.IntN(len(parts))]}
		}
		for _, part := range parts {
			t.repair(part, want)
		}
	case expr.Not:
		t.repair(n.Args[0], !want)
	case expr.In, expr.Between:
		t.repair(eval.Comparisons(n), want)
	case expr.IsNull:
		for _, column := range t.columnsOf(n) {
			t.setNull(column, want != n.Negated)
		}
	case expr.Like:
		t.matchPattern(n, want != n.Negated)
	case expr.Case:
		t.repair(t.pickArm(n), want)
	case expr.Binary:
		switch relation, isComparison := relationOf(n.Text); {
		case !isComparison:
			t.shake(n)
		case want:
			t.compare(n.Args[0], relation.same, n.Args[1])
		default:
			t.compare(n.Args[0], relation.opposite, n.Args[1])
		}
	default:
		t.assign(n, eval.OfBool(want))
	}
}

// relation is a comparison, its negation, and what it becomes when its sides swap.
type relation struct{ same, opposite, mirrored string }

func relationOf(operator string) (relation, bool) {
	switch operator {
	case "=", "IS NOT DISTINCT FROM":
		return relation{"=", "<>", "="}, true
	case "<>", "IS DISTINCT FROM":
		return relation{"<>", "=", "<>"}, true
	case "<":
		return relation{"<", ">=", ">"}, true
	case "<=":
		return relation{"<=", ">", ">="}, true
	case ">":
		return relation{">", "<=", "<"}, true
	case ">=":
		return relation{">=", "<", "<="}, true
	}
	return relation{}, false
}

// pickArm steers a CASE into one of its arms, and returns that arm's result.
func (t *Table) pickArm(n *expr.Node) *expr.Node {
	chosen := 2 * t.random.IntN(len(n.Args)/2+1)
	for i := 0; i < len(n.Args)-1 && i <= chosen; i += 2 {
		t.repair(n.Args[i], i == chosen)
	}
	return n.Args[min(chosen+1, len(n.Args)-1)]
}

func (t *Table) setNull(column *Column, isNull bool) {
	switch {
	case column.isPromised || isNull == (column.value.Kind == eval.Null):
	case column.link != nil && isNull && column.canBeNull:
		t.unlink(column.link)
		t.relinkAfter(column.link)
	case isNull && column.canBeNull:
		column.value = eval.Value{}
	case !isNull:
		t.renew(column)
	}
}

// renew gives a column another value that is not NULL.
func (t *Table) renew(column *Column) {
	if l := column.link; l != nil {
		if !t.pickParent(l) && !t.unlink(l) {
			t.brokenLink = l
		}
		t.relinkAfter(l)
	} else if value, isKnown := column.draw(t); isKnown && column.isFree() {
		column.value = value
	}
}

// relinkAfter picks again the parents that had to agree with a link which has changed.
func (t *Table) relinkAfter(changed *link) {
	for _, l := range t.links[slices.Index(t.links, changed)+1:] {
		if len(l.shared) > 0 && !t.pickParent(l) && !t.unlink(l) {
			t.brokenLink = l
		}
	}
}

// shake is the repair of last resort: it draws one of the expression's columns again.
func (t *Table) shake(n *expr.Node) {
	const nullOneIn = 4
	columns := t.columnsOf(n)
	if len(columns) == 0 {
		return
	}
	if column := columns[t.random.IntN(len(columns))]; column.canBeNull && t.random.IntN(nullOneIn) == 0 {
		t.setNull(column, true)
	} else {
		t.renew(column)
	}
}

func (t *Table) matchPattern(n *expr.Node, matches bool) {
	text, err := t.row.Eval(n.Args[1])
	if err != nil {
		t.shake(n)
		return
	}
	escape := ""
	if len(n.Args) > 2 {
		escape = n.Args[2].Text
	}
	pattern, err := t.row.Pattern(n.Text, text.Text, escape)
	if _, class, isNegatedClass := strings.Cut(text.Text, "[^"); !matches && isNegatedClass {
		// NOT LIKE '%[^0-9]%' is how SQL Server and SQLite say "only digits".
		class, _, _ = strings.Cut(class, "]")
		current, _ := t.row.Eval(n.Args[0])
		pattern, err = t.row.Pattern("REGEXP", fmt.Sprintf("[%s]{%d}", class, min(max(len(current.String()), 1), 1000)), "")
		matches = true
	}
	if err != nil || !matches {
		t.shake(n)
		return
	}
	t.assign(n.Args[0], eval.OfText(pattern.Sample(t.random)))
}

// compare moves one side of a comparison, and prefers a side that no key depends on.
func (t *Table) compare(left *expr.Node, operator string, right *expr.Node) {
	ease := func(side *expr.Node) int {
		columns := t.columnsOf(side)
		if slices.ContainsFunc(columns, func(c *Column) bool { return c.isFree() && !c.isUnique }) {
			return 2
		}
		return min(len(columns), 1)
	}
	relation, _ := relationOf(operator)
	if difference := ease(right) - ease(left); difference > 0 || difference == 0 && (left.Kind != expr.Column || operator != "=") && t.random.IntN(2) == 0 {
		left, right, operator = right, left, relation.mirrored
	}
	current, _ := t.row.Eval(left)
	goal, err := t.row.Eval(right)
	if err == nil && current.Kind >= eval.Time {
		goal, err = goal.As(current.Kind)
	}
	switch {
	case err != nil || goal.Kind == eval.Null || operator == "<>" && goal.Kind >= eval.Text:
		t.shake(&expr.Node{Kind: expr.Row, Args: []*expr.Node{left, right}})
	case operator == "=":
		t.assign(left, goal)
	default:
		t.assign(left, t.beyond(goal, current, operator[0] == '>' || operator == "<>"))
	}
}

// beyond is a value past a limit, by a distance of any order of size, so that narrow ranges are hit too.
func (t *Table) beyond(limit, current eval.Value, isAbove bool) eval.Value {
	direction := -1.0
	if isAbove {
		direction = 1
	}
	if limit.Kind == eval.Text {
		if moment, err := limit.As(eval.Time); err == nil {
			return eval.OfText(t.beyond(moment, moment, isAbove).String())
		}
		if isAbove {
			return eval.OfText(limit.Text + "x")
		}
		return eval.OfText(strings.ToValidUTF8(limit.Text[:len(limit.Text)/2], ""))
	}
	if limit.Kind >= eval.Time {
		seconds := math.Pow(10, 2+5.5*t.random.Float64())
		return eval.Value{Kind: limit.Kind, Int: int64(limit.Number() + direction*seconds)}
	}
	distance := math.Pow(10, 4*t.random.Float64()-2)
	if current.Kind != eval.Float {
		return eval.OfInt(int64(limit.Number() + direction*math.Round(distance)))
	}
	return eval.OfFloat(limit.Number() + direction*distance)
}
