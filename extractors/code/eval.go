package code

import (
	"strconv"
	"strings"
)

// Evaluator folds constant expressions. Use one from one goroutine.
type Evaluator struct {
	// Definition returns the value with which a Name or a Select was declared, or nil.
	Definition func(name *Expr) *Expr
	steps      int
}

// Eval returns the literal, List or Object that e comes to, or else the furthest that it got.
func (v *Evaluator) Eval(e *Expr) *Expr {
	v.steps = 0
	return v.eval(e, 0)
}

func (v *Evaluator) eval(e *Expr, hops int) *Expr {
	const maxSteps = 10_000
	if v.steps++; e == nil || hops > maxHops || v.steps > maxSteps {
		return e
	}
	switch e.Kind {
	case Name, Select:
		if value := v.Definition(e); value != nil {
			return v.eval(value, hops+1)
		}
		if entry := v.eval(e.Target, hops+1); entry.Is(Object) && entry.Get(e.Name) != nil {
			return v.eval(entry.Get(e.Name), hops+1)
		}
	case Cast:
		return v.eval(e.Target, hops)
	case Call:
		if e.Name == "freeze" && len(e.Args) <= 1 {
			return v.eval(firstOf(e.Arg(0), e.Target), hops+1)
		}
	case Unary:
		if e.Name == "-" {
			return fold(e, &Expr{Kind: Number, Value: "0"}, v.eval(e.Target, hops))
		}
	case Binary:
		return fold(e, v.eval(e.Target, hops), v.eval(e.Right, hops))
	case Interpolation:
		return v.interpolate(e, hops)
	}
	return e
}

func firstOf(a, b *Expr) *Expr {
	if a != nil {
		return a
	}
	return b
}

func (v *Evaluator) interpolate(e *Expr, hops int) *Expr {
	var text strings.Builder
	for _, piece := range e.Args {
		value, isLiteral := v.eval(piece, hops).Literal()
		if !isLiteral {
			return e
		}
		text.WriteString(value)
	}
	return &Expr{Span: e.Span, Kind: String, Value: text.String()}
}

func fold(e, left, right *Expr) *Expr {
	if e.Name == "+" && left.Is(String) && right.Is(String) {
		return &Expr{Span: e.Span, Kind: String, Value: left.Value + right.Value}
	}
	a, isWhole := left.Int()
	b, isAlsoWhole := right.Int()
	const largest = 1 << 31
	if !isWhole || !isAlsoWhole || max(a, b, -a, -b) > largest {
		return e
	}
	switch e.Name {
	case "+":
		a += b
	case "-":
		a -= b
	case "*":
		a *= b
	default:
		return e
	}
	return &Expr{Span: e.Span, Kind: Number, Value: strconv.FormatInt(a, 10)}
}
