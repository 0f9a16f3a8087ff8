package typescript

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerStatement(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "program", "statement_block":
		e = l.Group(code.Block, n)
	case "import_statement", "empty_statement", "hash_bang_line", "function_signature", "class_body", "interface_body", "enum_body":
	case "export_statement":
		e = export(l, n)
	case "lexical_declaration", "variable_declaration", "sequence_expression", "ambient_declaration":
		e = l.Several(n, l.Each(n))
	case "variable_declarator":
		e = l.Make(code.Declare, n)
		variable := l.Variable(n.Field("name"))
		if e.Target, e.Type, e.Right = variable.Pattern, l.Type(n.Field("type")), l.Expr(n.Field("value")); e.Target == nil {
			e.Name = variable.Name
		}
	case "function_declaration", "generator_function_declaration":
		e = l.Function(code.Function, n)
		e.Type = l.Type(n.Field("return_type"))
	case "class", "class_declaration", "abstract_class_declaration", "interface_declaration", "enum_declaration", "type_alias_declaration":
		e = l.Named(code.LocalType, n, n.Field("name").Text(), syntax.Node{})
	case "labeled_statement", "internal_module", "module":
		e = l.Expr(n.Field("body"))
	case "if_statement":
		e = l.Conditional(n, "")
	case "return_statement":
		e = l.Named(code.Return, n, "", n.FirstNamed())
	case "throw_statement":
		e = l.Named(code.Throw, n, "", n.FirstNamed())
	case "break_statement", "continue_statement":
		e = l.Named(code.Jump, n, strings.TrimSuffix(kind, "_statement"), syntax.Node{})
	default:
		return nil, false
	}
	return e, true
}

// export gives "export default x" and "export = x" as an assignment to "default".
func export(l *code.Lowerer, n syntax.Node) *code.Expr {
	value := n.Field("value")
	if n.Child("=").Exists() {
		value = n.FirstNamed()
	}
	if !value.Exists() {
		return l.Expr(n.Field("declaration"))
	}
	target := &code.Expr{Span: l.Span(n.Child("export")), Kind: code.Name, Name: "default"}
	return &code.Expr{Span: l.Span(n), Kind: code.Assign, Name: "=", Target: target, Right: l.Expr(value)}
}

func lowerCompound(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "for_in_statement":
		e = l.Named(code.ForEach, n, n.Field("operator").Text(), n.Field("right"))
		e.Params, e.Body = []*code.Parameter{l.Variable(n.Field("left"))}, l.Expr(n.Field("body"))
	case "for_statement", "while_statement", "do_statement":
		e = l.Loop(n, strings.TrimSuffix(kind, "_statement"))
		e.Args = l.Append(l.Append(nil, n.Field("initializer")), n.Field("increment"))
	case "try_statement":
		e = l.Make(code.Try, n)
		e.Body, e.Args, e.Else = l.Expr(n.Field("body")), l.Append(nil, n.Field("handler")), l.Expr(n.Field("finalizer"))
	case "catch_clause":
		e = l.Make(code.Catch, n)
		e.Name, e.Body = n.Field("parameter").Text(), l.Expr(n.Field("body"))
	case "switch_statement":
		e = l.Named(code.Switch, n, "", n.Field("value"))
		e.Args = code.JoinCases(l.Each(n.Field("body")))
	case "switch_case", "switch_default":
		e = l.Make(code.Case, n)
		e.Args, e.Body = l.Append(nil, n.Field("value")), l.Make(code.Block, n)
		for statement := range code.Fields(n, "body") {
			e.Body.Args = l.Append(e.Body.Args, statement)
		}
	default:
		return nil, false
	}
	return e, true
}
