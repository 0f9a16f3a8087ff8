package golang

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerStatement(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "source_file", "block":
		e = l.Group(code.Block, n)
	case "package_clause", "import_declaration", "empty_statement", "struct_type", "interface_type", "label_name":
	case "var_declaration", "const_declaration", "type_declaration", "var_spec_list", "labeled_statement":
		e = l.Several(n, l.Each(n))
	case "type_spec", "type_alias":
		e = l.Named(code.LocalType, n, n.Field("name").Text(), syntax.Node{})
	case "function_declaration", "method_declaration":
		e = l.Function(code.Function, n)
	case "var_spec", "const_spec":
		var names []*code.Expr
		for name := range code.Fields(n, "name") {
			if name.IsNamed() {
				names = append(names, l.Name(name))
			}
		}
		e = declare(l, n, names, n.Field("value"))
	case "short_var_declaration":
		e = declare(l, n, l.Each(n.Field("left")), n.Field("right"))
	case "assignment_statement":
		e = l.Operation(code.Assign, n)
	case "inc_statement":
		e = l.Named(code.Unary, n, "++", n.FirstNamed())
	case "dec_statement":
		e = l.Named(code.Unary, n, "--", n.FirstNamed())
	case "go_statement", "defer_statement":
		e = l.Named(code.Unary, n, strings.TrimSuffix(kind, "_statement"), n.FirstNamed())
	case "return_statement":
		e = l.Named(code.Return, n, "", n.FirstNamed())
	case "break_statement", "continue_statement", "goto_statement", "fallthrough_statement":
		e = l.Named(code.Jump, n, strings.TrimSuffix(kind, "_statement"), syntax.Node{})
	default:
		return nil, false
	}
	return e, true
}

func declare(l *code.Lowerer, n syntax.Node, names []*code.Expr, value syntax.Node) *code.Expr {
	e := l.Make(code.Declare, n)
	if e.Type, e.Right = l.Type(n.Field("type")), l.Expr(value); len(names) == 1 {
		e.Name = names[0].Name
	} else {
		e.Target = &code.Expr{Span: e.Span, Kind: code.List, Name: "()", Args: names}
	}
	return e
}

func lowerCompound(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "if_statement":
		e = l.Conditional(n, "")
		e.Args = l.Append(nil, n.Field("initializer"))
	case "for_statement":
		e = loop(l, n)
	case "expression_switch_statement", "type_switch_statement", "select_statement":
		e = l.Named(code.Switch, n, "", n.Field("value"))
		for clause := range code.Operands(n) {
			if clause.FieldName() == "" {
				e.Args = append(e.Args, caseClause(l, clause))
			}
		}
		e = l.Several(n, append(l.Append(nil, n.Field("initializer")), e))
	default:
		return nil, false
	}
	return e, true
}

func loop(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Make(code.Loop, n)
	e.Name, e.Body = "for", l.Expr(n.Field("body"))
	switch head := n.FirstNamed(); head.Type() {
	case "range_clause":
		e.Kind, e.Name, e.Target = code.ForEach, "", l.Expr(head.Field("right"))
		for variable := range head.Field("left").NamedChildren() {
			e.Params = append(e.Params, l.Variable(variable))
		}
	case "for_clause":
		e.Target, e.Args = l.Expr(head.Field("condition")), l.Append(l.Append(nil, head.Field("initializer")), head.Field("update"))
	case "block":
	default:
		e.Target = l.Expr(head)
	}
	return e
}

func caseClause(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Make(code.Case, n)
	e.Body = l.Make(code.Block, n)
	for child := range code.Operands(n) {
		switch child.FieldName() {
		case "":
			e.Body.Args = l.Append(e.Body.Args, child)
		case "value":
			e.Args = l.Each(child)
		default:
			e.Args = l.Append(e.Args, child)
		}
	}
	return e
}
