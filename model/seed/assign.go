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
	case strings.Contains(name, "JSON") && (value.Text == "array" || strings.Contains(name, "ARRAY")):
		t.assign(subject, eval.OfText(fmt.Sprintf("[%d]", t.made)))
	case strings.Contains(name, "JSON"):
		t.assign(subject, eval.OfText(fmt.Sprintf(`{"item": %d}`, t.made)))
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
