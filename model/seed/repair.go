package seed

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"erkb/model/eval"
	"erkb/model/expr"
	"erkb/model/sqltype"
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
		operator := strings.NewReplacer("IS DISTINCT FROM", "<>", "IS NOT DISTINCT FROM", "=").Replace(n.Text)
		if !eval.IsComparison(operator) {
			t.shake(n)
			return
		}
		if !want {
			operator = map[string]string{"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}[operator]
		}
		t.compare(n.Args[0], operator, n.Args[1])
	default:
		t.assign(n, eval.OfBool(want))
	}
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
	if difference := ease(right) - ease(left); difference > 0 || difference == 0 && (left.Kind != expr.Column || operator != "=") && t.random.IntN(2) == 0 {
		left, right, operator = right, left, strings.NewReplacer("<>", "<>", "<", ">", ">", "<").Replace(operator)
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
	direction := map[bool]float64{false: -1, true: 1}[isAbove]
	if limit.Kind == eval.Text {
		moment, err := limit.As(eval.Time)
		if err != nil {
			return eval.OfText(map[bool]string{false: limit.Text[:len(limit.Text)/2], true: limit.Text + "x"}[isAbove])
		}
		return eval.OfText(t.beyond(moment, moment, isAbove).String())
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

// assign works back through an expression to a column, so that the expression takes the value.
func (t *Table) assign(n *expr.Node, value eval.Value) {
	switch n.Kind {
	case expr.Column:
		t.assignColumn(n, value)
	case expr.Cast, expr.Collate:
		t.assign(n.Args[0], value)
	case expr.Case:
		t.assign(t.pickArm(n), value)
	case expr.Binary:
		t.assignOperand(n, value)
	case expr.Call:
		t.assignArgument(n, value)
	default:
		t.shake(n)
	}
}

func (t *Table) assignColumn(n *expr.Node, value eval.Value) {
	column := t.columnAt(n)
	if column == nil || column.expand(func() { t.assign(column.formula, value) }) {
		return
	}
	isPlain := column.kind != eval.Text || column.ValueType.Array == 0 &&
		slices.Contains([]sqltype.Family{sqltype.Unknown, sqltype.String, sqltype.Enum, sqltype.JSON}, column.ValueType.Family)
	if fitted, fits := column.fit(value); fits && isPlain && column.isFree() {
		column.value = fitted
	} else {
		t.shake(n)
	}
}

func (t *Table) assignOperand(n *expr.Node, value eval.Value) {
	side := t.random.IntN(2)
	if len(t.columnsOf(n.Args[side])) == 0 {
		side = 1 - side
	}
	own, ownErr := t.row.Eval(n.Args[side])
	other, otherErr := t.row.Eval(n.Args[1-side])
	inverse := map[string]string{"+": "-", "-": "+", "*": "/", "/": "*"}[n.Text]
	var goal eval.Value
	var err error
	switch {
	case ownErr != nil || otherErr != nil || other.Kind == eval.Null:
		t.shake(n)
		return
	case (n.Text == "%" || n.Text == "MOD") && side == 0 && other.Number() != 0:
		goal = eval.OfFloat(own.Number() - math.Mod(own.Number(), other.Number()) + value.Number())
	case side == 1 && (n.Text == "-" || n.Text == "/"):
		goal, err = eval.Arithmetic(n.Text, other, value)
	default:
		goal, err = eval.Arithmetic(inverse, value, other)
	}
	if err != nil {
		t.shake(n)
		return
	}
	t.assign(n.Args[side], goal)
}

func (t *Table) assignArgument(call *expr.Node, value eval.Value) {
	at := slices.IndexFunc(call.Args, func(arg *expr.Node) bool { return len(t.columnsOf(arg)) > 0 })
	if at < 0 {
		return
	}
	subject := call.Args[at]
	current, _ := t.row.Eval(subject)
	text, isLast := current.String(), at == len(call.Args)-1
	switch name := call.Text; {
	case slices.Contains([]string{"UPPER", "LOWER", "TRIM", "BTRIM", "LTRIM", "RTRIM", "COALESCE", "ISNULL", "IFNULL", "ABS", "ROUND", "FLOOR", "DATE", "DATETIME"}, name):
		t.assign(subject, value)
	case eval.IsLength(name):
		const longest = 1 << 16
		length := min(max(int(value.Number()), 0), longest)
		t.assign(subject, eval.OfText((strings.ReplaceAll(text, " ", "") + t.letters(length))[:length]))
	case name == "LEFT" || name == "SUBSTRING" || name == "SUBSTR" || name == "RIGHT":
		start := 0
		if name == "RIGHT" {
			start = len(text) - len(value.String())
		} else if position, err := t.row.Eval(call.Args[min(1, len(call.Args)-1)]); err == nil && name != "LEFT" {
			start = int(position.Int) - 1
		}
		start = min(max(start, 0), len(text))
		t.assign(subject, eval.OfText(text[:start]+value.String()+text[min(len(text), start+len(value.String())):]))
	case name == "REGEXP_LIKE" && len(call.Args) > 1:
		t.matchPattern(&expr.Node{Kind: expr.Like, Text: "REGEXP", Args: call.Args[:2]}, value.Is(true))
	case name == "ISNUMERIC":
		t.assign(subject, eval.OfInt(t.random.Int64N(1000)))
	case strings.Contains(name, "JSON"):
		t.assign(subject, eval.OfText(fmt.Sprintf(map[bool]string{false: `{"item": %d}`, true: "[%d]"}[value.Text == "array" || strings.Contains(name, "ARRAY")], t.made)))
	case name == "DATEDIFF" && len(call.Args) == 3:
		span, _ := eval.SpanOf(int64(value.Number()), call.Args[0].Text)
		t.assignOperand(&expr.Node{Kind: expr.Binary, Text: "-", Args: []*expr.Node{call.Args[2], call.Args[1]}}, span)
	case isLast && current.Kind == eval.Time:
		t.moveDatePart(call, current, value)
	default:
		t.shake(call)
	}
}

// moveDatePart makes YEAR(date) or DATEPART(part, date) take a value.
func (t *Table) moveDatePart(call *expr.Node, current, value eval.Value) {
	part := call.Text
	if len(call.Args) == 2 {
		part = call.Args[0].Text
	}
	now, _ := t.row.Eval(call)
	span, err := eval.SpanOf(int64(value.Number()-now.Number()), part)
	if moved, failure := eval.Arithmetic("+", current, span); err == nil && failure == nil {
		t.assign(call.Args[len(call.Args)-1], moved)
	} else {
		t.shake(call)
	}
}

func (t *Table) letters(count int) string {
	letters := make([]byte, count)
	for i := range letters {
		letters[i] = byte('a' + t.random.IntN(26))
	}
	return string(letters)
}
