package csharp

import (
	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

// regroup lowers a run of operators by C#'s own precedence. The grammar lets a pattern swallow what follows
// it: it reads "x is not null && y" as "x is not (null && y)", and "not A and B" as "not (A and B)".
func regroup(l *code.Lowerer, n syntax.Node) *code.Expr {
	r := &run{Lowerer: l}
	r.flatten(n)
	e, _ := r.parse(0)
	if len(r.terms) > 0 {
		return l.Other(n)
	}
	return e
}

type run struct {
	*code.Lowerer
	terms []term
}

// term is an operand, which has no operator, or an operator. The operator "?" holds its whole conditional.
type term struct {
	node     syntax.Node
	operator string
}

func (r *run) flatten(n syntax.Node) {
	switch n.Type() {
	case "binary_expression", "is_expression", "is_pattern_expression", "constant_pattern",
		"negated_pattern", "and_pattern", "or_pattern", "relational_pattern":
		for child := range n.Children() {
			if isOperand(child) {
				r.flatten(child)
			} else if !child.IsExtra() {
				r.terms = append(r.terms, term{child, child.Type()})
			}
		}
	case "conditional_expression":
		r.flatten(n.Field("condition"))
		r.terms = append(r.terms, term{n, "?"})
	default:
		r.terms = append(r.terms, term{node: n})
	}
}

// The levels that are not those of a plain binary operator. A pattern binds between "is" and a shift.
const (
	conditionalLevel = 1
	notLevel         = 12
)

func level(operator string) int {
	for i, operators := range [...][]string{
		{"?"}, {"??"}, {"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"is", "<", ">", "<=", ">="},
		{"or"}, {"and"}, {"not"}, {"<<", ">>", ">>>"}, {"+", "-"}, {"*", "/", "%"},
	} {
		for _, candidate := range operators {
			if candidate == operator {
				return conditionalLevel + i
			}
		}
	}
	return 0
}

// parse takes the terms that bind more tightly than a level. The span takes in parentheses.
func (r *run) parse(above int) (*code.Expr, code.Span) {
	if len(r.terms) == 0 {
		return nil, r.File.Span(0, 0)
	}
	first := r.terms[0]
	r.terms = r.terms[1:]
	at := r.Span(first.node)
	var e *code.Expr
	if first.operator == "" {
		e = r.Expr(first.node)
	} else {
		target, targetAt := r.parse(notLevel)
		at.End = max(at.End, targetAt.End)
		e = &code.Expr{Span: at, Kind: code.Unary, Name: code.Operator(first.operator), Target: target}
	}
	for len(r.terms) > 0 && level(r.terms[0].operator) > above {
		next := r.terms[0]
		r.terms = r.terms[1:]
		e = &code.Expr{Kind: code.Binary, Name: code.Operator(next.operator), Target: e}
		if next.operator == "?" {
			e.Kind, at.End = code.If, r.Span(next.node).End
			e.Body, e.Else = r.Expr(next.node.Field("consequence")), r.Expr(next.node.Field("alternative"))
		} else {
			var rightAt code.Span
			e.Right, rightAt = r.parse(level(next.operator))
			at.End = max(at.End, rightAt.End)
		}
		if e.Span = at; next.operator == "is" {
			e.Kind, e.Name = code.Is, ""
		}
	}
	return e, at
}
