package eval

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
)

// truth tells how a value counts as a condition, if that is known.
func truth(v *Value, s *scope) (holds, isKnown bool) {
	switch {
	case v.Is(Symbol, "TYPE_CHECKING"):
		return false, true
	case v.IsSymbolic():
		isObject := v.Data != nil || v.Class != nil
		return isObject, isObject
	case v.Kind == Null || v.Kind == Bool:
		return v.IsTrue(), true
	case s.is(code.Ruby):
		return true, true
	case v.Kind == String || v.Kind == Number:
		return v.IsTrue(), true
	case s.is(code.Python) && (v.Kind == List || v.Kind == Dict):
		holds = len(v.Items)+len(v.All()) > 0
		return holds, holds || !v.IsOpen
	}
	return true, true
}

func equal(a, b *Value) (same, isKnown bool) {
	switch {
	case a == b:
		return true, true
	case a.IsSymbolic() || b.IsSymbolic():
		// What a package's constructor or constant gives is not null.
		return false, a.Kind == Null && b.Package != "" && b.Kind == Call || b.Kind == Null && a.Package != "" && a.Kind == Call
	}
	return a.Kind == b.Kind && a.Kind <= Regexp && a.Text == b.Text, true
}

func (m *Machine) unary(e *code.Expr, s *scope) *Value {
	v := m.eval(e.Target, s)
	switch holds, isKnown := truth(v, s); {
	case e.Name == "!" && isKnown:
		return &Value{Kind: Bool, Text: strconv.FormatBool(!holds), IsGuess: v.IsGuess, At: e.Span}
	case e.Name == "++" && v.Kind == Number:
		m.bind(e.Target, Integer(v.Int()+1), s, false)
		return v
	case e.Name == "-" && v.Kind == Number:
		return m.arithmetic("-", Integer(0), v, e.Span)
	}
	return &Value{Kind: Operation, Text: e.Name, Items: []*Value{v}, At: e.Span}
}

func (m *Machine) binary(e *code.Expr, s *scope) *Value {
	left := m.eval(e.Target, s)
	if e.Name == "&&" || e.Name == "||" || e.Name == "??" {
		return m.logical(e, left, s)
	}
	right := m.eval(e.Right, s)
	if holds, isKnown := compare(e.Name, left, right); isKnown {
		return &Value{Kind: Bool, Text: strconv.FormatBool(holds), IsGuess: left.IsGuess || right.IsGuess, At: e.Span}
	}
	switch {
	case e.Name == "+" && (left.Kind == String || right.Kind == String):
		return m.concatenate([]*Value{left, right}, e.Span)
	case e.Name == "%" && left.Kind == String:
		return m.percentFormat(left, right, e.Span)
	case e.Name == "+" && (left.Kind == List || right.Kind == List):
		joined := &Value{Kind: List, At: e.Span}
		m.spreadItems(joined, left)
		m.spreadItems(joined, right)
		return joined
	case e.Name == "<<" && left.Kind == List:
		left.Items = append(left.Items, right)
		return left
	case e.Name == "|" && left.Kind == Dict && m.spend(len(left.All())+len(right.All())):
		return Merge(left, right)
	}
	return m.arithmetic(e.Name, left, right, e.Span)
}

// logical takes the fallback in "setting || fallback" where the setting is known only at run time.
func (m *Machine) logical(e *code.Expr, left *Value, s *scope) *Value {
	holds, isKnown := truth(left, s)
	if e.Name == "??" {
		holds = left.IsGiven()
	}
	if isKnown && holds != (e.Name == "&&") {
		return left
	}
	right := m.eval(e.Right, s)
	switch {
	case isKnown:
		return right
	case e.Name != "&&" && left.Package != "" && left.Kind == Call:
		return left
	case e.Name != "&&" && right.Kind != Bool:
		return guessed(right)
	case e.Name == "&&" && (right.IsFalse() || right.Kind == Dict) || e.Name == "||" && right.IsTrue():
		return right
	}
	return &Value{Kind: Operation, Text: e.Name, Items: []*Value{left, right}, At: e.Span}
}

func compare(operator string, left, right *Value) (holds, isKnown bool) {
	switch operator {
	case "==", "!=":
		same, isKnown := equal(left, right)
		return same == (operator == "=="), isKnown
	case "in", "not in":
		holds, isKnown = contains(right, left)
		return holds == (operator == "in"), isKnown
	case "=~":
		return matches(left, right)
	case "<", "<=", ">", ">=":
		order := cmp.Compare(left.Int(), right.Int())
		holds = order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>' || order == 0 && len(operator) == 2
		return holds, left.Kind == Number && right.Kind == Number
	}
	return false, false
}

func contains(whole, part *Value) (holds, isKnown bool) {
	switch {
	case part.IsSymbolic():
		return false, false
	case whole.Kind == String:
		return strings.Contains(whole.Text, part.Text), true
	case whole.Kind == Dict:
		holds = whole.Get(part.Text) != nil
	case whole.Kind == List:
		holds = slices.ContainsFunc(whole.Items, func(item *Value) bool { same, _ := equal(item, part); return same })
	default:
		return false, false
	}
	return holds, holds || !whole.IsOpen
}

func (m *Machine) arithmetic(operator string, left, right *Value, at code.Span) *Value {
	a, errA := strconv.Atoi(left.Text)
	b, errB := strconv.Atoi(right.Text)
	if left.Kind == Number && right.Kind == Number && errA == nil && errB == nil {
		switch operator {
		case "+":
			return Integer(a + b)
		case "-":
			return Integer(a - b)
		case "*":
			return Integer(a * b)
		case "/", "//":
			if b != 0 && (a%b == 0 || operator == "//" && a >= 0 && b > 0) {
				return Integer(a / b)
			}
		case "<<":
			if 0 <= b && b < 32 {
				return Integer(a << b)
			}
		case "**":
			if power := math.Pow(float64(a), float64(b)); b >= 0 && math.Abs(power) <= 1<<53 {
				return Integer(int(power))
			}
		case "..":
			return m.numbers(a, b+1)
		case "...":
			return m.numbers(a, b)
		}
	}
	return &Value{Kind: Operation, Text: operator, Items: []*Value{left, right}, At: at}
}

// numbers is a range. A long one is for data and not for a schema, and so is left unknown.
func (m *Machine) numbers(from, before int) *Value {
	const longest = 20_000
	if count := max(before-from, 0); count > longest || before > from && count == 0 || !m.spend(count) {
		return &Value{}
	}
	list := ListOf()
	for i := from; i < before; i++ {
		list.Items = append(list.Items, Integer(i))
	}
	return list
}
