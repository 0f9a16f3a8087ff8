package python

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerPrimary(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "identifier", "ellipsis":
		if e = l.Name(n); e.Name == "self" {
			e = l.Make(code.This, n)
		}
	case "attribute":
		e = l.Select(n, n.Field("object"), n.Field("attribute"))
	case "member_type":
		e = l.Select(n, n.FirstNamed(), code.LastNamed(n))
	case "subscript":
		e = l.Named(code.Index, n, "", n.Field("value"))
		for subscript := range code.Fields(n, "subscript") {
			e.Args = l.Append(e.Args, subscript)
		}
	case "generic_type":
		e = l.Named(code.Index, n, "", n.FirstNamed())
		e.Args = l.Each(n.Child("type_parameter"))
	case "call":
		e = call(l, n)
	case "keyword_argument":
		if e = l.Expr(n.Field("value")); e != nil {
			e.Label = n.Field("name").Text()
		}
	case "parenthesized_expression", "await", "type", "interpolation", "as_pattern_target", "if_clause", "else_clause", "finally_clause":
		e = l.Expr(n.FirstNamed())
	case "lambda":
		e = l.Function(code.Lambda, n)
	default:
		return nil, false
	}
	return e, true
}

func call(l *code.Lowerer, n syntax.Node) *code.Expr {
	if n.Field("function").Text() == "super" {
		return l.Make(code.Base, n)
	}
	arguments := n.Field("arguments")
	if arguments.Type() == "generator_expression" {
		return l.Call(n, n.Field("function"), l.Append(nil, arguments))
	}
	return l.Call(n, n.Field("function"), l.Each(arguments))
}

func lowerLiteral(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "string":
		e = l.Join(n, stringPieces(l, n))
	case "concatenated_string":
		var pieces []*code.Expr
		for part := range n.NamedChildren() {
			pieces = append(pieces, stringPieces(l, part)...)
		}
		e = l.Join(n, pieces)
	case "integer", "float":
		e = l.Number(n)
	case "true", "false":
		e = l.Literal(code.Bool, n, n.Type())
	case "none":
		e = l.Make(code.Null, n)
	case "list", "set", "list_pattern":
		e = l.Group(code.List, n)
	case "tuple", "expression_list", "pattern_list", "tuple_pattern":
		e = l.Group(code.List, n)
		e.Name = "()"
	case "dictionary":
		e = l.Group(code.Object, n)
	case "pair":
		e = code.Entry(l.Expr(n.Field("key")), l.Expr(n.Field("value")))
	case "list_splat", "list_splat_pattern":
		e = l.Named(code.Unary, n, "...", n.FirstNamed())
	case "dictionary_splat":
		e = l.Named(code.Unary, n, "**", n.FirstNamed())
	case "list_comprehension", "set_comprehension", "generator_expression":
		e = comprehension(l, n, "list")
	case "dictionary_comprehension":
		e = comprehension(l, n, "dict")
	default:
		return nil, false
	}
	return e, true
}

func stringPieces(l *code.Lowerer, n syntax.Node) []*code.Expr {
	opening := n.Child("string_start")
	prefix := strings.ToLower(opening.Text())
	return l.Pieces(n, max(opening.End(), n.Start()), n.Child("string_end").Start(), "interpolation", func(text string) string {
		if strings.Contains(prefix, "f") {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
		}
		if strings.Contains(prefix, "r") {
			return text
		}
		return code.Unescape(text, true)
	})
}

// comprehension nests a ForEach for each "for" and an If for each filter around the element.
func comprehension(l *code.Lowerer, n syntax.Node, name string) *code.Expr {
	e := l.Expr(n.Field("body"))
	for _, clause := range slices.Backward(slices.Collect(n.NamedChildren())) {
		switch inner := e; clause.Type() {
		case "if_clause":
			e = l.Named(code.If, n, "", clause)
			e.Body = inner
		case "for_in_clause":
			e = l.Named(code.ForEach, n, name, clause.Field("right"))
			e.Params, e.Body = []*code.Parameter{l.Variable(clause.Field("left"))}, inner
		}
	}
	return e
}

func lowerOperation(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "binary_operator", "boolean_operator":
		e = l.Operation(code.Binary, n)
	case "union_type":
		e = l.Named(code.Binary, n, "|", n.FirstNamed())
		e.Right = l.Expr(code.LastNamed(n))
	case "comparison_operator":
		e = comparison(l, n)
	case "not_operator":
		e = l.Prefix(n, "not", n.Field("argument"))
	case "unary_operator":
		e = l.Prefix(n, n.Field("operator").Text(), n.Field("argument"))
	case "augmented_assignment":
		e = l.Operation(code.Assign, n)
	case "assignment":
		if e = l.Operation(code.Assign, n); n.Field("type").Exists() && e.Target.Is(code.Name) {
			e.Kind, e.Name, e.Target, e.Type = code.Declare, e.Target.Name, nil, l.Type(n.Field("type"))
		}
	case "named_expression":
		e = l.Named(code.Assign, n, "=", n.Field("name"))
		e.Right = l.Expr(n.Field("value"))
	case "conditional_expression":
		parts := l.Group(code.If, n)
		e = &code.Expr{Span: parts.Span, Kind: code.If, Name: "?", Body: parts.Arg(0), Target: parts.Arg(1), Else: parts.Arg(2)}
	case "slice":
		e = slice(l, n)
	default:
		return nil, false
	}
	return e, true
}

// comparison reads "a < b < c" as "a < b && b < c".
func comparison(l *code.Lowerer, n syntax.Node) *code.Expr {
	var all, left *code.Expr
	var operator []string
	for child := range n.Children() {
		if child.IsExtra() {
			continue
		}
		if !child.IsNamed() {
			operator = append(operator, strings.Fields(child.Text())...)
			continue
		}
		right := l.Expr(child)
		if len(operator) > 0 {
			test := &code.Expr{Span: l.Span(n), Kind: code.Binary, Name: code.Operator(strings.Join(operator, " ")), Target: left, Right: right}
			if all != nil {
				// The middle operand is in the tree once, so that a walk stays linear.
				test.Target = shallow(left)
				test = &code.Expr{Span: l.Span(n), Kind: code.Binary, Name: "&&", Target: all, Right: test}
			}
			all = test
		}
		left, operator = right, nil
	}
	return all
}

func shallow(e *code.Expr) *code.Expr {
	if e == nil || e.Path() != "" || e.Is(code.Call, "len") && e.Arg(0).Path() != "" {
		return e
	}
	return &code.Expr{Span: e.Span, Kind: code.Other, Name: "repeated"}
}

// slice reads "a:b:c" as (a:b):c.
func slice(l *code.Lowerer, n syntax.Node) *code.Expr {
	var e *code.Expr
	for child := range n.Children() {
		switch {
		case child.Type() == ":":
			e = &code.Expr{Span: l.Span(n), Kind: code.Binary, Name: ":", Target: e}
		case child.IsExtra():
		case e == nil:
			e = l.Expr(child)
		default:
			e.Right = l.Expr(child)
		}
	}
	return e
}
