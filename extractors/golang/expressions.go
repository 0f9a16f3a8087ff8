package golang

import (
	"strconv"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerPrimary(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "identifier", "field_identifier", "type_identifier", "package_identifier", "iota", "blank_identifier":
		e = l.Name(n)
	case "selector_expression":
		e = l.Select(n, n.Field("operand"), n.Field("field"))
	case "qualified_type":
		e = l.Select(n, n.Field("package"), n.Field("name"))
	case "index_expression", "slice_expression":
		if e = l.Group(code.Index, n); len(e.Args) > 0 {
			e.Target, e.Args = e.Args[0], e.Args[1:]
		}
	case "call_expression":
		e = l.Call(n, n.Field("function"), l.Each(n.Field("arguments")))
		if e.TypeArgs = l.Types(n.Field("type_arguments")); e.Name == "panic" && e.Target == nil {
			e = &code.Expr{Span: e.Span, Kind: code.Throw, Target: e.Arg(0)}
		}
	case "parenthesized_expression", "expression_statement", "literal_element":
		e = l.Expr(n.FirstNamed())
	case "expression_list":
		if e = l.Group(code.List, n); len(e.Args) == 1 {
			return e.Args[0], true
		}
		e.Name = "()"
	case "func_literal":
		e = l.Function(code.Lambda, n)
	case "binary_expression":
		e = l.Operation(code.Binary, n)
	case "unary_expression":
		e = l.Prefix(n, n.Field("operator").Text(), n.Field("operand"))
	case "variadic_argument":
		e = l.Named(code.Unary, n, "...", n.FirstNamed())
	case "type_assertion_expression", "type_conversion_expression":
		e = l.Named(code.Cast, n, "", n.Field("operand"))
		e.Type = l.Type(n.Field("type"))
	case "slice_type", "map_type", "pointer_type", "generic_type", "channel_type", "array_type":
		e = l.Make(code.TypeOf, n)
		e.Type = l.Type(n)
	default:
		return nil, false
	}
	return e, true
}

func lowerLiteral(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "interpreted_string_literal", "raw_string_literal", "rune_literal":
		value, _ := strconv.Unquote(n.Text())
		e = l.Literal(code.String, n, value)
	case "int_literal", "float_literal":
		e = l.Number(n)
	case "true", "false":
		e = l.Literal(code.Bool, n, n.Type())
	case "nil":
		e = l.Make(code.Null, n)
	case "composite_literal":
		e = composite(l, n.Field("body"), l.Type(n.Field("type")))
		e.Span = l.Span(n)
	case "literal_value":
		e = composite(l, n, nil)
	default:
		return nil, false
	}
	return e, true
}

// composite is an Object, unless its type is a slice or its elements have no keys. A bare name as a key is
// a field's unless the type is written as a map or an array.
func composite(l *code.Lowerer, n syntax.Node, t *code.TypeRef) *code.Expr {
	e := &code.Expr{Span: l.Span(n), Kind: code.Object, Type: t}
	isArray := t != nil && t.Shape == code.ArrayOf
	if isArray {
		e.Kind = code.List
	}
	for element := range code.Operands(n) {
		if element.Type() != "keyed_element" {
			e.Kind, e.Args = code.List, l.Append(e.Args, element)
			continue
		}
		key := l.Expr(element.FirstNamed())
		if key.Is(code.Name) && !t.Is("map") && !isArray {
			key = &code.Expr{Span: key.Span, Kind: code.String, Value: key.Name}
		}
		if entry := code.Entry(key, l.Expr(code.LastNamed(element))); entry != nil {
			e.Args = append(e.Args, entry)
		}
	}
	return e
}
