package csharp

import (
	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerPattern(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "is_expression", "is_pattern_expression", "negated_pattern", "and_pattern", "or_pattern", "relational_pattern":
		e = regroup(l, n)
	case "constant_pattern", "parenthesized_pattern", "type_pattern":
		e = l.Expr(operand(n))
	case "declaration_pattern", "var_pattern", "declaration_expression":
		e = l.Named(code.Declare, n, code.PlainName(n.Field("name").Text()), n.Child("parenthesized_variable_designation"))
		e.Type = l.Type(n.Field("type"))
	case "list_pattern", "positional_pattern_clause":
		e = l.Group(code.List, n)
	case "recursive_pattern":
		e = l.Named(code.Object, n, code.PlainName(n.Field("name").Text()), n.Child("positional_pattern_clause"))
		e.Type, e.Args = l.Type(n.Field("type")), l.Each(n.Child("property_pattern_clause"))
	case "subpattern":
		if e = l.Expr(code.LastNamed(n)); n.Child(":").Exists() {
			member := l.Expr(n.FirstNamed())
			e = code.Entry(l.Literal(code.String, n.FirstNamed(), member.Path()), e)
		}
	default:
		return nil, false
	}
	return e, true
}
