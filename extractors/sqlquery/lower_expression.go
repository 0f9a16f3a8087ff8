package sqlquery

import (
	"strings"

	"erkb/model"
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
	case choice:
		return l.choice(i)
	case ignored, typeName:
		return l.newExpr(statement.Compound, i)
	}
	if only := i + 1; only < int(l.outline[i].after) && l.outline[only].end == l.outline[i].end && l.outline[only].role == literal &&
		l.between(l.span(i).Start, l.span(only).Start) == "-" {
		return l.literal(only) // the sign changes no type
	}
	if only := i + 1; l.outline[i].role == compound && l.isParenthesised(i, only) {
		return l.expression(only)
	}
	e := l.compound(i)
	if function := l.child(i, functionName); function != 0 {
		e.Kind, e.Name, e.Arity = statement.Function, l.name(function), l.arity(i)
	}
	if declared := l.child(i, typeName); declared != 0 {
		e.Kind, e.Text = statement.Cast, l.text(declared)
	}
	return e
}

func (l *lowering) arity(call int) (arguments int32) {
	if span := l.span(call); l.hasGap(span.Start, span.End-1) {
		return -1
	}
	for i, role := range l.children(call) {
		if role == column && l.name(i).IsDynamic {
			return -1
		}
		arguments += int32(count(role != functionName))
	}
	return arguments
}

// choice makes a comparison of the operand of "CASE x" and what follows each WHEN.
func (l *lowering) choice(i int) *statement.Expr {
	e, end := l.newExpr(statement.Compound, i), l.span(i).Start
	var compared *statement.Expr
	for child := range l.children(i) {
		switch keyword := l.between(end, l.span(child).Start); {
		case keyword == "CASe":
			compared = l.newExpr(statement.Comparison, i)
			e.Args = append(e.Args, compared)
			fallthrough
		case keyword == "WHEn" && compared != nil:
			compared.Args = append(compared.Args, l.expression(child))
		default:
			e.Args = l.gather(e.Args, child)
		}
		end = l.span(child).End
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
	case strings.EqualFold(written, "NULL") || strings.EqualFold(written, "DEFAULT"):
		e.Kind = statement.Null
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
			if span := l.span(child); int(l.outline[child].after) == child+1 && l.script.Dialect != model.SQLite && l.between(span.Start+1, span.End) == ")" {
				l.foreign(span, "the list of IN cannot be empty")
			}
			for listed := range l.children(child) {
				e.Args = append(e.Args, l.expression(listed))
			}
		} else {
			e.Args = append(e.Args, l.expression(child))
		}
	}
	// In "a = b LIKE c" PostgreSQL does not compare a with b.
	if len(e.Args) < 2 || l.script.Dialect == model.Postgres && l.isFollowedBy(i, "LIKe", "NOt", "BETWEEn", "In") {
		e.Kind = statement.Compound
	} else if lower := int(l.outline[i+1].after); strings.HasSuffix(l.between(l.span(i+1).End, l.span(lower).Start), "BETWEEn") {
		l.takeUpperBound(e, i)
	}
	return e
}

// takeUpperBound moves into a BETWEEN what the grammar read as the other side of a conjunction.
func (l *lowering) takeUpperBound(e *statement.Expr, i int) {
	upper := int(l.outline[i].after)
	if upper < len(l.outline) && l.between(l.span(i).End, l.span(upper).Start) == "ANd" {
		e.Args = append(e.Args, l.expression(upper))
		l.outline[upper].role = ignored
	} else if !l.isFollowedBy(i, "ANd", "Is") && !e.Args[1].Name.IsDynamic {
		l.malformed(l.span(i), "this BETWEEN has no AND")
	}
}
