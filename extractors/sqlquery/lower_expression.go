package sqlquery

import (
	"strings"

	"erkb/model/statement"
)

func (l *lowering) newExpr(kind statement.ExprKind, i int) *statement.Expr {
	const block = 32
	if len(l.spareExprs) == 0 {
		l.spareExprs = make([]statement.Expr, block)
	}
	e := &l.spareExprs[0]
	l.spareExprs = l.spareExprs[1:]
	e.Kind, e.Name.Span = kind, l.span(i)
	return e
}

// gather appends the parts of an expression or a clause that name or compare something.
func (l *lowering) gather(list []*statement.Expr, i int) []*statement.Expr {
	switch role := l.outline[i].role; {
	case role == literal || role == variableName || role == ignored || role == typeName:
		return list
	case role.isExpression() && (role != compound || l.child(i, typeName) != 0):
		return append(list, l.expression(i))
	}
	for child := range l.children(i) {
		list = l.gather(list, child)
	}
	return list
}

// compound stands for everything within a capture.
func (l *lowering) compound(i int) *statement.Expr {
	e := l.newExpr(statement.Compound, i)
	for child := range l.children(i) {
		e.Args = l.gather(e.Args, child)
	}
	return e
}

func (l *lowering) expression(i int) *statement.Expr {
	switch l.outline[i].role {
	case column:
		return l.named(statement.Column, i)
	case variableName:
		return l.named(statement.Variable, i)
	case star:
		e, span := l.newExpr(statement.Star, i), l.span(i)
		if qualifier := strings.TrimRight(strings.TrimSuffix(l.text(i), "*"), ". \t\n"); qualifier != "" {
			e.Name = l.nameAt(statement.Span{Start: span.Start, End: span.Start + len(qualifier)})
		}
		return e
	case literal:
		return l.literal(i)
	case subquery:
		e := l.newExpr(statement.Subquery, i)
		e.Query = l.subquery(i)
		return e
	case equality, comparison, membership:
		return l.comparison(i)
	case ignored, typeName:
		return l.newExpr(statement.Compound, i)
	}
	if only := i + 1; l.outline[i].role == compound && l.isParenthesised(i, only) {
		return l.expression(only)
	}
	e := l.compound(i)
	if function := l.child(i, functionName); function != 0 {
		e.Kind, e.Name = statement.Function, l.name(function)
	}
	if declared := l.child(i, typeName); declared != 0 {
		e.Kind, e.Text = statement.Cast, l.text(declared)
	}
	return e
}

// isParenthesised reports whether outer is no more than inner in parentheses.
func (l *lowering) isParenthesised(outer, inner int) bool {
	if int(l.outline[outer].after) <= inner || l.outline[inner].after != l.outline[outer].after || !l.outline[inner].role.isExpression() {
		return false
	}
	around, within := l.span(outer), l.span(inner)
	return strings.TrimSpace(l.source[around.Start:within.Start]) == "(" && strings.TrimSpace(l.source[within.End:around.End]) == ")"
}

func (l *lowering) named(kind statement.ExprKind, i int) *statement.Expr {
	e := l.newExpr(kind, i)
	e.Name = l.name(i)
	return e
}

func (l *lowering) literal(i int) *statement.Expr {
	e, written := l.newExpr(statement.Compound, i), l.text(i)
	switch first, last := written[0], written[len(written)-1]; {
	case isDigit(first) && !strings.ContainsAny(written, "xXbB"):
		e.Kind, e.Text = statement.Number, written
	case last == '\'' && (first == '\'' || first == 'N' || first == 'n') && !isDynamic(written):
		e.Kind, e.Text = statement.Text, unquote(written)
	}
	return e
}

// comparison keeps both operands whole, since their types matter. Those of IN are the items of its list.
func (l *lowering) comparison(i int) *statement.Expr {
	e := l.newExpr(statement.Comparison, i)
	if l.outline[i].role == equality {
		e.Kind = statement.Equality
	}
	e.Args = make([]*statement.Expr, 0, 2)
	for child, role := range l.children(i) {
		if role == compound && l.outline[i].role == membership && len(e.Args) == 1 {
			for listed := range l.children(child) {
				e.Args = append(e.Args, l.expression(listed))
			}
		} else {
			e.Args = append(e.Args, l.expression(child))
		}
	}
	if len(e.Args) < 2 {
		e.Kind = statement.Compound
	}
	return e
}
