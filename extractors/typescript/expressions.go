package typescript

import (
	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerPrimary(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "identifier", "property_identifier", "private_property_identifier", "type_identifier", "import":
		e = l.Name(n)
	case "this":
		e = l.Make(code.This, n)
	case "super":
		e = l.Make(code.Base, n)
	case "member_expression":
		e = l.Select(n, n.Field("object"), n.Field("property"))
		e.NullSafe = n.Child("optional_chain").Exists()
	case "subscript_expression":
		e = l.Named(code.Index, n, "", n.Field("object"))
		e.Args = l.Append(nil, n.Field("index"))
	case "call_expression":
		e = call(l, n)
	case "new_expression":
		e = l.Make(code.New, n)
		if e.Type, e.Args = code.TypeFrom(l.Expr(n.Field("constructor"))), l.Each(n.Field("arguments")); e.Type != nil {
			e.Type.Args = l.Types(n.Field("type_arguments"))
		}
	case "parenthesized_expression", "await_expression", "non_null_expression", "expression_statement",
		"computed_property_name", "template_substitution", "else_clause", "finally_clause", "instantiation_expression":
		e = l.Expr(n.FirstNamed())
	case "arrow_function", "function_expression", "function", "generator_function":
		e = l.Function(code.Lambda, n)
		if e.Type = l.Type(n.Field("return_type")); n.Field("parameter").Exists() {
			e.Params = l.Parameters(n.Field("parameter"))
		}
	default:
		return nil, false
	}
	return e, true
}

func call(l *code.Lowerer, n syntax.Node) *code.Expr {
	arguments := n.Field("arguments")
	if arguments.Type() == "template_string" {
		e := l.Named(code.Interpolation, n, "", n.Field("function"))
		e.Args = templatePieces(l, arguments)
		return e
	}
	e := l.Call(n, n.Field("function"), l.Each(arguments))
	e.TypeArgs = l.Types(n.Field("type_arguments"))
	return e
}

func templatePieces(l *code.Lowerer, n syntax.Node) []*code.Expr {
	return l.Pieces(n, n.Start()+1, n.End()-1, "template_substitution", func(text string) string { return code.Unescape(text, false) })
}

func lowerLiteral(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "string", "template_string":
		e = l.Join(n, templatePieces(l, n))
	case "number":
		e = l.Number(n)
	case "true", "false":
		e = l.Literal(code.Bool, n, n.Type())
	case "null", "undefined":
		e = l.Make(code.Null, n)
	case "regex":
		e = l.Literal(code.Regexp, n, n.Field("pattern").Text())
		e.Name = n.Field("flags").Text()
	case "array", "array_pattern":
		e = l.Group(code.List, n)
	case "object", "object_pattern":
		e = l.Group(code.Object, n)
	case "pair", "pair_pattern":
		e = code.Entry(key(l, n.Field("key")), l.Expr(n.Field("value")))
	case "shorthand_property_identifier", "shorthand_property_identifier_pattern":
		e = code.Entry(l.Literal(code.String, n, n.Text()), l.Name(n))
	case "method_definition":
		e = code.Entry(key(l, n.Field("name")), l.Function(code.Lambda, n))
	case "assignment_pattern", "object_assignment_pattern":
		if e = l.Operation(code.Assign, n); e.Target != nil {
			e.Key, e.Label, e.Target.Key, e.Target.Label = e.Target.Key, e.Target.Label, nil, ""
		}
	case "spread_element", "rest_pattern":
		e = l.Named(code.Unary, n, "...", n.FirstNamed())
	default:
		return nil, false
	}
	return e, true
}

func key(l *code.Lowerer, n syntax.Node) *code.Expr {
	if n.Type() == "property_identifier" {
		return l.Literal(code.String, n, n.Text())
	}
	return l.Expr(n)
}

func lowerOperation(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "binary_expression":
		e = l.Operation(code.Binary, n)
	case "assignment_expression", "augmented_assignment_expression":
		e = l.Operation(code.Assign, n)
	case "unary_expression", "update_expression":
		e = l.Prefix(n, n.Field("operator").Text(), n.Field("argument"))
	case "ternary_expression":
		e = l.Conditional(n, "?")
	case "as_expression", "satisfies_expression":
		if e = l.Expr(n.FirstNamed()); !n.Child("const").Exists() {
			e = &code.Expr{Span: l.Span(n), Kind: code.Cast, Name: "as", Target: e, Type: l.Type(code.LastNamed(n))}
		}
	case "type_assertion":
		e = l.Named(code.Cast, n, "", code.LastNamed(n))
		e.Type = l.Type(n.FirstNamed().FirstNamed())
	case "yield_expression":
		e = l.Named(code.Return, n, "yield", n.FirstNamed())
	default:
		return nil, false
	}
	return e, true
}
