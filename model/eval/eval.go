package eval

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"erkb/model"
	"erkb/model/expr"
	"erkb/model/sqltype"
)

// Row is what expressions are evaluated against. It is not safe for concurrent use.
type Row struct {
	Dialect model.Dialect
	// Column gives the value of a node of kind expr.Column.
	Column func(*expr.Node) (Value, error)
	// Now is what the clock functions return.
	Now Value
	// UsedNow is set once an expression has read the clock.
	UsedNow bool
	// IsBinary computes in binary fractions, as SQLite does, where 0.1 + 0.2 is not 0.3. DidRound is set once
	// that would have made a difference.
	IsBinary, DidRound bool

	patterns map[[3]string]*Pattern
}

// Eval fails where the expression needs a function or an operator that erkb does not have, or where the
// database would fail too.
func (r *Row) Eval(n *expr.Node) (Value, error) {
	switch n.Kind {
	case expr.Null:
		return Value{}, nil
	case expr.Bool:
		return OfBool(n.Text == "TRUE"), nil
	case expr.Number:
		if strings.ContainsAny(n.Text, ".eE") {
			return parse(n.Text, Float)
		}
		return parse(n.Text, Int)
	case expr.String, expr.Word:
		return OfText(n.Text), nil
	case expr.Bytes:
		bytes, err := hex.DecodeString(n.Text)
		return Value{Kind: Bytes, Text: string(bytes)}, err
	case expr.Column:
		return r.Column(n)
	case expr.And, expr.Or:
		return r.connect(n.Args, n.Kind == expr.Or)
	case expr.Case:
		return r.choose(n.Args)
	case expr.In, expr.Between:
		return r.Eval(Comparisons(n))
	}
	var room [3]Value
	args := room[:0]
	for _, arg := range n.Args {
		value, err := r.Eval(arg)
		if err != nil {
			return value, err
		}
		args = append(args, value)
	}
	return r.apply(n, args)
}

// Comparisons spells IN and BETWEEN with the comparisons that they stand for.
func Comparisons(n *expr.Node) *expr.Node {
	compare := func(operator string, right *expr.Node) *expr.Node {
		return &expr.Node{Kind: expr.Binary, Text: operator, Args: []*expr.Node{n.Args[0], right}}
	}
	spelled := &expr.Node{Kind: expr.Or}
	if n.Kind == expr.Between {
		spelled = &expr.Node{Kind: expr.And, Args: []*expr.Node{compare(">=", n.Args[1]), compare("<=", n.Args[2])}}
	} else {
		for _, item := range n.Args[1:] {
			spelled.Args = append(spelled.Args, compare("=", item))
		}
	}
	if n.Negated {
		return &expr.Node{Kind: expr.Not, Args: []*expr.Node{spelled}}
	}
	return spelled
}

// connect is AND or OR: one operand with the deciding truth settles it, even beside one that fails.
func (r *Row) connect(operands []*expr.Node, deciding bool) (Value, error) {
	result, failure := OfBool(!deciding), error(nil)
	for _, operand := range operands {
		switch value, err := r.Eval(operand); {
		case err != nil:
			failure = err
		case value.Is(deciding):
			return OfBool(deciding), nil
		case value.Kind == Null:
			result = value
		}
	}
	return result, failure
}

func (r *Row) choose(arms []*expr.Node) (Value, error) {
	for ; len(arms) > 1; arms = arms[2:] {
		if condition, err := r.Eval(arms[0]); err != nil {
			return condition, err
		} else if condition.Is(true) {
			return r.Eval(arms[1])
		}
	}
	return r.Eval(arms[0])
}

func (r *Row) apply(n *expr.Node, args []Value) (Value, error) {
	hasNull := false
	for _, arg := range args {
		hasNull = hasNull || arg.Kind == Null
	}
	switch {
	case n.Kind == expr.Call:
		return r.call(n.Text, args, hasNull)
	case n.Kind == expr.Array || n.Kind == expr.Row:
		return Value{}, errors.New("arrays and rows cannot be evaluated")
	case n.Kind == expr.IsNull:
		return OfBool(hasNull != n.Negated), nil
	case n.Kind == expr.Binary && strings.HasSuffix(n.Text, "DISTINCT FROM"):
		isDistinct := args[0].Kind != args[1].Kind
		if !hasNull {
			order, err := Compare(args[0], args[1], r.foldsCase())
			isDistinct = order != 0 || err != nil
		}
		return OfBool(isDistinct == (n.Text == "IS DISTINCT FROM")), nil
	case hasNull:
		return Value{}, nil
	}
	switch n.Kind {
	case expr.Not:
		return OfBool(args[0].Is(false)), nil
	case expr.Unary:
		if n.Text == "~" {
			return OfInt(^args[0].Int), nil
		}
		return Arithmetic("*", args[0], OfInt(-1))
	case expr.Like:
		return r.like(n, args)
	case expr.Cast:
		return cast(args[0], sqltype.Parse(n.Text, r.Dialect))
	case expr.Interval:
		return OfText(args[0].String() + " " + n.Text).As(Span)
	case expr.Binary:
		return r.binary(n.Text, args[0], args[1])
	default:
		return args[0], nil
	}
}

func (r *Row) foldsCase() bool { return r.Dialect == model.SQLServer || r.Dialect == model.MySQL }

// IsComparison reports whether an operator is one of the six that compare.
func IsComparison(operator string) bool {
	return strings.Trim(operator, "<=>") == "" && operator != "<<" && operator != ">>"
}

func (r *Row) binary(operator string, a, b Value) (Value, error) {
	switch {
	case IsComparison(operator):
		order, err := Compare(a, b, r.foldsCase())
		holds := order < 0 && operator[0] == '<' || order > 0 && strings.Contains(operator, ">") || order == 0 && strings.Contains(operator, "=")
		return OfBool(holds), err
	case operator == "||" || operator == "+" && a.Kind == Text && b.Kind == Text:
		return OfText(a.String() + b.String()), nil
	case operator == "XOR":
		return OfBool(a.Is(true) != b.Is(true)), nil
	case operator == "AT TIME ZONE" && strings.EqualFold(b.Text, "utc"):
		return a, nil
	case operator == "/" && r.Dialect == model.MySQL:
		a = OfFloat(a.Number())
	}
	result, err := Arithmetic(operator, a, b)
	const places = 1e9
	if exact := math.Round(result.Float*places) / places; result.Kind == Float && exact != result.Float && !r.IsBinary {
		result.Float, r.DidRound = exact, true
	}
	return result, err
}

// Arithmetic applies an operator to numbers, or adds to and subtracts from moments.
func Arithmetic(operator string, a, b Value) (Value, error) {
	if a.Kind >= Time || b.Kind >= Time {
		return shift(operator, a, b)
	}
	if a.Kind > Float || b.Kind > Float {
		return Value{}, fmt.Errorf("the operator %s cannot be evaluated on text", operator)
	}
	x, y, isWhole := a.Number(), b.Number(), a.Kind != Float && b.Kind != Float
	var result float64
	switch operator {
	case "+":
		result = x + y
	case "-":
		result = x - y
	case "*":
		result = x * y
	case "/", "DIV":
		result, isWhole = x/y, isWhole || operator == "DIV"
	case "%", "MOD":
		result = math.Mod(x, y)
	case "&":
		return OfInt(a.Int & b.Int), nil
	case "|":
		return OfInt(a.Int | b.Int), nil
	default:
		return Value{}, fmt.Errorf("the operator %s cannot be evaluated", operator)
	}
	if math.IsNaN(result) || math.IsInf(result, 0) {
		return Value{}, errors.New("it divides by zero")
	}
	if isWhole {
		return OfInt(int64(result)), nil
	}
	return OfFloat(result), nil
}

func shift(operator string, a, b Value) (Value, error) {
	if operator == "+" && b.Kind == Time {
		a, b = b, a
	}
	if operator == "-" && a.Kind == Time && b.Kind == Time {
		return Value{Kind: Span, Int: a.Int - b.Int}, nil
	}
	span, err := b.As(Span)
	if err != nil || operator != "+" && operator != "-" || a.Kind < Time {
		return Value{}, fmt.Errorf("the operator %s cannot be evaluated on these times", operator)
	}
	if operator == "-" {
		span.Int, span.Float = -span.Int, -span.Float
	}
	if a.Kind == Span {
		return Value{Kind: Span, Int: a.Int + span.Int, Float: a.Float + span.Float}, nil
	}
	// Where the new month is shorter, databases stop at its last day and Go runs on into the next.
	moved := a.Moment().AddDate(0, int(span.Float), 0)
	if moved.Day() != a.Moment().Day() {
		moved = moved.AddDate(0, 0, -moved.Day())
	}
	return OfTime(moved.Add(time.Duration(span.Int) * time.Second)), nil
}

// KindOf is the kind of value that a type holds.
func KindOf(t sqltype.Type) Kind {
	if t.Array > 0 {
		return Text
	}
	switch t.Family {
	case sqltype.Boolean:
		return Bool
	case sqltype.Integer:
		return Int
	case sqltype.Decimal, sqltype.Float:
		return Float
	case sqltype.Date, sqltype.Time, sqltype.DateTime:
		return Time
	case sqltype.Interval:
		return Span
	case sqltype.Binary:
		return Bytes
	default:
		return Text
	}
}

func cast(value Value, to sqltype.Type) (Value, error) {
	converted, err := value.As(KindOf(to))
	if to.Family == sqltype.Date {
		converted = OfTime(converted.Moment().Truncate(Day * time.Second))
	}
	return converted, err
}
