package eval

import (
	"cmp"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
)

// and, or and not follow three-valued logic.
func and(a, b Value) Value { return not(or(not(a), not(b))) }

func or(a, b Value) Value {
	switch {
	case a == true || b == true:
		return true
	case a == false && b == false:
		return false
	}
	return Unknown{}
}

func not(a Value) Value {
	if holds, isKnown := a.(bool); isKnown {
		return !holds
	}
	return Unknown{}
}

func (m *Machine) unary(in *env, e *code.Expr) Value {
	value := m.eval(in, e.Target)
	switch e.Name {
	case "!":
		return not(value)
	case "-":
		return m.arithmetic("-", int64(0), value)
	case "~":
		return m.arithmetic("^", value, int64(-1))
	case "++", "--":
		next := m.arithmetic(e.Name[:1], value, int64(1))
		if m.assign(in, e.Target, next); strings.HasPrefix(e.Text(), e.Name) {
			return next
		}
	}
	return value
}

func (m *Machine) binary(in *env, e *code.Expr) Value {
	left := m.eval(in, e.Target)
	switch e.Name {
	case "&&":
		if left == false {
			return false
		}
		return and(left, m.eval(in, e.Right))
	case "||":
		if left == true {
			return true
		}
		return or(left, m.eval(in, e.Right))
	case "??":
		// A setting that is read at run time is taken to have the default which the code gives it.
		if left == nil || IsUnknown(left) && !e.Right.Is(code.Throw) && (!m.isProbing || m.TypeOf(left) == nil) {
			return m.eval(in, e.Right)
		}
		return left
	}
	return m.operate(e.Name, left, m.eval(in, e.Right))
}

func (m *Machine) operate(operator string, left, right Value) Value {
	switch operator {
	case "==":
		return m.compare(left, right)
	case "!=":
		return not(m.compare(left, right))
	case "<", "<=", ">", ">=":
		a, isNumber := asNumber(left)
		b, isAlsoNumber := asNumber(right)
		x, isText := left.(string)
		y, isAlsoText := right.(string)
		order := cmp.Or(cmp.Compare(a, b), cmp.Compare(x, y))
		if isNumber && isAlsoNumber || isText && isAlsoText {
			return order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>' || order == 0 && len(operator) == 2
		}
		if left == nil || right == nil {
			return false
		}
		return Unknown{}
	}
	if text := m.Symbols.Library("string"); operator == "+" && (m.TypeOf(left) == text || m.TypeOf(right) == text) {
		a, isKnown := m.toText(left)
		b, isAlsoKnown := m.toText(right)
		if isKnown && isAlsoKnown {
			return m.text(a + b)
		}
		return Unknown{text}
	}
	return m.arithmetic(operator, left, right)
}

// compare is equal, except that a setting which is compared with a provider's name is taken to choose the provider.
func (m *Machine) compare(a, b Value) Value {
	if IsUnknown(b) {
		a, b = b, a
	}
	if word, isWord := Text(b); IsUnknown(a) && isWord {
		if is, isKnown := m.Environment.IsProvider(word); isKnown {
			return is
		}
	}
	return equal(a, b)
}

func equal(a, b Value) Value {
	if IsUnknown(a) || IsUnknown(b) {
		return Unknown{}
	}
	if x, isEnum := a.(clr.EnumValue); isEnum {
		if y, isAlsoEnum := b.(clr.EnumValue); isAlsoEnum && x.Type.Kind == clr.External {
			return x.Name == y.Name
		}
	}
	x, isNumber := asNumber(a)
	y, isAlsoNumber := asNumber(b)
	if isNumber && isAlsoNumber {
		return x == y
	}
	return a == b
}

func asNumber(v Value) (float64, bool) {
	switch v := v.(type) {
	case int64:
		return float64(v), true
	case clr.Real:
		return float64(v), true
	case clr.EnumValue:
		return float64(v.Number), true
	}
	return 0, false
}

func (m *Machine) arithmetic(operator string, left, right Value) Value {
	if flags, isEnum := left.(clr.EnumValue); isEnum {
		if other, isAlsoEnum := right.(clr.EnumValue); isAlsoEnum {
			right = other.Number
		}
		if number, isKnown := m.arithmetic(operator, flags.Number, right).(int64); isKnown {
			return clr.EnumValue{Type: flags.Type, Number: number}
		}
	}
	if _, isBool := left.(bool); isBool && operator == "|" {
		return or(left, right)
	} else if isBool && operator == "&" {
		return and(left, right)
	}
	a, isWhole := left.(int64)
	b, isAlsoWhole := right.(int64)
	if isWhole && isAlsoWhole {
		return wholeArithmetic(operator, a, b)
	}
	x, isNumber := asNumber(left)
	y, isAlsoNumber := asNumber(right)
	switch {
	case !isNumber || !isAlsoNumber:
	case operator == "+":
		return clr.Real(x + y)
	case operator == "-":
		return clr.Real(x - y)
	case operator == "*":
		return clr.Real(x * y)
	case operator == "/" && y != 0:
		return clr.Real(x / y)
	}
	return Unknown{m.TypeOf(left)}
}

func wholeArithmetic(operator string, a, b int64) Value {
	switch {
	case operator == "+":
		return a + b
	case operator == "-":
		return a - b
	case operator == "*":
		return a * b
	case operator == "/" && b != 0:
		return a / b
	case operator == "%" && b != 0:
		return a % b
	case operator == "|":
		return a | b
	case operator == "&":
		return a & b
	case operator == "^":
		return a ^ b
	case operator == "<<":
		return a << (b & 63)
	case operator == ">>":
		return a >> (b & 63)
	}
	return Unknown{}
}

// matches tests a value against a pattern, and declares the pattern's variables.
func (m *Machine) matches(in *env, value Value, pattern *code.Expr) Value {
	switch {
	case pattern == nil:
		return Unknown{}
	case pattern.Is(code.Name, "_"):
		return true
	case pattern.Is(code.Unary, "!", "not"):
		return not(m.matches(in, value, pattern.Target))
	case pattern.Is(code.Unary, "<", "<=", ">", ">="):
		return m.operate(pattern.Name, value, m.eval(in, pattern.Target))
	case pattern.Is(code.Binary, "||"):
		return or(m.matches(in, value, pattern.Target), m.matches(in, value, pattern.Right))
	case pattern.Is(code.Binary, "&&"):
		return and(m.matches(in, value, pattern.Target), m.matches(in, value, pattern.Right))
	case pattern.Is(code.Declare):
		m.destructure(in, pattern, value)
		if pattern.Type == nil || pattern.Type.Is("var") {
			return true
		}
		return m.hasType(value, m.Symbols.Resolve(in.Scope, pattern.Type))
	case pattern.Is(code.Object):
		return m.matchesProperties(in, value, pattern)
	case pattern.Is(code.TypeOf) && !strings.HasPrefix(pattern.Text(), "typeof"):
		return m.hasType(value, m.Symbols.Resolve(in.Scope, pattern.Type))
	}
	switch wanted := m.evalTarget(in, pattern).(type) {
	case static:
		return m.hasType(value, wanted.Type)
	case foreign:
		return m.hasType(value, m.Symbols.Library(lastName(wanted)))
	default:
		return m.compare(value, wanted)
	}
}

func (m *Machine) matchesProperties(in *env, value Value, pattern *code.Expr) Value {
	if pattern.Name != "" {
		in.declare(pattern.Name, value)
	}
	holds := not(equal(value, nil))
	if pattern.Type != nil {
		holds = m.hasType(value, m.Symbols.Resolve(in.Scope, pattern.Type))
	}
	for _, part := range pattern.Args {
		if holds == false {
			break
		}
		member := value
		for name := range strings.SplitSeq(part.Label, ".") {
			member = m.member(member, &Call{Machine: m, Name: name, Form: Get, env: in})
		}
		holds = and(holds, m.matches(in, member, part))
	}
	return holds
}

func (m *Machine) hasType(value Value, t *clr.Type) Value {
	switch value := value.(type) {
	case nil:
		return false
	case Unknown:
		return Unknown{}
	case attribute:
		return value.Name+"Attribute" == t.Name
	case Host:
		return true
	}
	if actual := m.TypeOf(value); actual != nil {
		return actual.Is(t)
	}
	return Unknown{}
}
