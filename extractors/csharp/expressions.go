package csharp

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerPrimary(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "identifier", "predefined_type", "discard", "implicit_type":
		if e = l.Name(n); e.Name == "]" {
			return emptyCollection(e.Span), true
		}
		e.Name = code.PlainName(e.Name)
	case "generic_name":
		e = l.Make(code.Name, n)
		e.Name, e.TypeArgs = code.PlainName(n.FirstNamed().Text()), l.Types(n.Child("type_argument_list"))
	case "this":
		e = l.Make(code.This, n)
	case "base":
		e = l.Make(code.Base, n)
	case "member_access_expression":
		e = selection(l, n, n.Field("expression"), n.Field("name"))
	case "qualified_name":
		e = selection(l, n, n.Field("qualifier"), n.Field("name"))
	case "alias_qualified_name":
		e = l.Expr(n.Field("name"))
	case "invocation_expression":
		e = l.Call(n, n.Field("function"), l.Each(n.Field("arguments")))
	case "constructor_initializer":
		e = l.Call(n, after(n, ":"), l.Each(n.Child("argument_list")))
	case "element_access_expression":
		e = index(l, n, n.Field("expression"), n.Field("subscript"))
	case "conditional_access_expression":
		e = index(l, n, n.Field("condition"), code.LastNamed(n))
	case "argument", "attribute_argument":
		e = argument(l, n)
	case "parenthesized_expression", "await_expression", "checked_expression", "arrow_expression_clause",
		"expression_statement", "global_statement", "ref_expression", "when_clause", "catch_filter_clause":
		e = l.Expr(operand(n))
	case "lambda_expression", "anonymous_method_expression":
		e = l.Make(code.Lambda, n)
		e.Params, e.Body = l.Parameters(n.Field("parameters")), l.Expr(n.Field("body"))
		if e.Body == nil {
			e.Body = l.Expr(n.Child("block"))
		}
	default:
		return nil, false
	}
	return e, true
}

// emptyCollection is given the "]" that the rewrite turned into a name.
func emptyCollection(at code.Span) *code.Expr {
	at.Start = max(strings.LastIndexByte(at.File.Content[:at.Start], '['), 0)
	return &code.Expr{Span: at, Kind: code.List}
}

func selection(l *code.Lowerer, n, target, name syntax.Node) *code.Expr {
	e := l.Expr(name)
	if e == nil {
		return l.Other(n)
	}
	e.Span, e.Kind, e.Target, e.NameStart = l.Span(n), code.Select, l.Expr(target), name.Start()
	e.NullSafe = isNullSafe(l, target, name)
	return e
}

func isNullSafe(l *code.Lowerer, target, next syntax.Node) bool {
	between := l.File.Span(min(target.End(), l.Span(next).Start), l.Span(next).Start).Text()
	return strings.HasSuffix(strings.TrimRight(between, ". \t\n"), "?")
}

func index(l *code.Lowerer, n, target, subscript syntax.Node) *code.Expr {
	e := l.Named(code.Index, n, "", target)
	e.Args, e.NullSafe = l.Each(subscript), isNullSafe(l, target, subscript)
	return e
}

func argument(l *code.Lowerer, n syntax.Node) *code.Expr {
	var value syntax.Node
	var label, direction string
	for child := range n.Children() {
		switch kind := child.Type(); {
		case kind == ":" || kind == "=":
			label = value.Text()
		case kind == "ref" || kind == "out":
			direction = kind
		case isOperand(child):
			value = child
		}
	}
	e := l.Expr(value)
	if n.Type() == "attribute_argument" && e.Is(code.Assign, "=") && e.Right != nil {
		label, e = e.Target.Path(), e.Right
	}
	if direction != "" || e == nil {
		e = &code.Expr{Span: l.Span(n), Kind: code.Unary, Name: direction, Target: e}
	}
	e.Label = code.PlainName(label)
	return e
}

func lowerOperation(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "binary_expression":
		e = regroup(l, n)
	case "assignment_expression":
		e = l.Operation(code.Assign, n)
	case "prefix_unary_expression":
		operator := n.Text()[:1]
		if strings.HasPrefix(n.Text(), "++") || strings.HasPrefix(n.Text(), "--") {
			operator += operator
		}
		e = l.Prefix(n, operator, operand(n))
	case "postfix_unary_expression":
		if e = l.Expr(operand(n)); !n.Child("!").Exists() {
			e = &code.Expr{Span: l.Span(n), Kind: code.Unary, Name: n.Text()[max(len(n.Text())-2, 0):], Target: e}
		}
	case "range_expression":
		e = l.Named(code.Binary, n, "..", syntax.Node{})
		if first := operand(n); first.Start() == n.Start() {
			e.Target = l.Expr(first)
		}
		e.Right = l.Expr(after(n, ".."))
	case "conditional_expression":
		e = l.Conditional(n, "?")
	case "cast_expression":
		e = l.Named(code.Cast, n, "", n.Field("value"))
		e.Type = l.Type(n.Field("type"))
	case "as_expression":
		e = l.Named(code.Cast, n, "as", n.Field("left"))
		e.Type = l.Type(n.Field("right"))
	case "typeof_expression", "default_expression", "sizeof_expression":
		e = l.Make(code.TypeOf, n)
		if e.Type = l.Type(n.Field("type")); n.Type() != "typeof_expression" {
			e.Name = strings.TrimSuffix(n.Type(), "_expression")
		}
	case "array_type", "nullable_type", "tuple_type":
		e = l.Make(code.TypeOf, n)
		e.Type = l.Type(n)
	case "query_expression":
		e = query(l, n)
	default:
		return nil, false
	}
	return e, true
}

func query(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Make(code.Query, n)
	for clause := range code.Operands(n) {
		e.Args = append(e.Args, operands(l, clause)...)
	}
	return e
}

func lowerCreation(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "object_creation_expression", "implicit_object_creation_expression":
		e = l.Make(code.New, n)
		e.Type, e.Args, e.Body = l.Type(n.Field("type")), l.Each(n.Child("argument_list")), l.Expr(n.Child("initializer_expression"))
	case "array_creation_expression", "implicit_array_creation_expression", "stackalloc_expression", "implicit_stackalloc_expression":
		e = l.Make(code.List, n)
		e.Type, e.Args = l.Type(n.Field("type")), operands(l, n.Child("initializer_expression"))
		if sizes := l.Each(n.Field("type").Field("rank")); len(sizes) > 0 {
			e.Target = sizes[0]
		}
	case "tuple_expression", "tuple_pattern", "parenthesized_variable_designation":
		e = l.Group(code.List, n)
		e.Name = "()"
	case "element_binding_expression":
		e = collection(l, n)
	case "initializer_expression":
		e = initializer(l, n)
	case "anonymous_object_creation_expression":
		e = anonymousObject(l, n)
	case "with_expression":
		e = l.Named(code.Object, n, "with", operand(n))
		for child := range n.NamedChildren() {
			if child.Type() == "with_initializer" {
				e.Args = append(e.Args, code.Entry(key(l.Expr(child.FirstNamed())), l.Expr(after(child, "="))))
			}
		}
	default:
		return nil, false
	}
	return e, true
}

// collection reads "[a, ..b]", which the grammar takes for an index and a range.
func collection(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Group(code.List, n)
	for _, element := range e.Args {
		if element.Is(code.Binary, "..") && element.Target == nil {
			element.Kind, element.Name, element.Target, element.Right = code.Unary, "...", element.Right, nil
		}
	}
	return e
}

func initializer(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := &code.Expr{Span: l.Span(n), Kind: code.List, Args: operands(l, n)}
	for i, element := range e.Args {
		if !element.Is(code.Assign, "=") || element.Target == nil {
			continue
		}
		entryKey := element.Target
		if entryKey.Is(code.List) && len(entryKey.Args) == 1 {
			entryKey = entryKey.Args[0]
		} else {
			entryKey = key(entryKey)
		}
		e.Kind, e.Args[i] = code.Object, code.Entry(entryKey, element.Right)
	}
	return e
}

// key makes the String that a member's name is as a key.
func key(name *code.Expr) *code.Expr {
	if name == nil {
		return nil
	}
	return &code.Expr{Span: name.Span, Kind: code.String, Value: name.Name}
}

// anonymousObject names a member that has no name of its own after the last name in its value.
func anonymousObject(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Make(code.Object, n)
	var name, value *code.Expr
	for child := range n.Children() {
		switch kind := child.Type(); {
		case kind == "=":
			name = value
		case isOperand(child):
			value = l.Expr(child)
		case (kind == "," || kind == "}") && value != nil:
			if name == nil && value.Is(code.Assign, "=") {
				name, value = value.Target, value.Right
			} else if name == nil {
				name = value
			}
			e.Args, name, value = append(e.Args, code.Entry(key(name), value)), nil, nil
		}
	}
	return e
}
