package csharp

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerStatement(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "block":
		e = l.Group(code.Block, n)
	case "compilation_unit":
		e = l.Make(code.Block, n)
		for child := range code.Operands(n) {
			if child.Type() == "global_statement" || child.IsError() {
				e.Args = l.Append(e.Args, child)
			}
		}
	case "empty_statement", "declaration_list", "enum_member_declaration_list":
	case "checked_statement", "unsafe_statement", "labeled_statement", "finally_clause":
		e = l.Expr(code.LastNamed(n))
	case "variable_declarator":
		e = l.Expr(after(n, "="))
	case "local_declaration_statement":
		e = localDeclaration(l, n)
	case "variable_declaration":
		e = l.Several(n, declarations(l, n))
	case "local_function_statement":
		e = l.Make(code.Function, n)
		e.Name, e.Type = code.PlainName(n.Field("name").Text()), l.Type(n.Field("type"))
		e.Params, e.Body = l.Parameters(n.Field("parameters")), l.Expr(n.Field("body"))
		for parameter := range n.Child("type_parameter_list").NamedChildren() {
			e.TypeArgs = append(e.TypeArgs, l.Type(parameter.Field("name")))
		}
	case "if_statement":
		e = l.Conditional(n, "")
	case "return_statement":
		e = l.Named(code.Return, n, "", operand(n))
	case "yield_statement":
		if e = l.Named(code.Return, n, "yield", operand(n)); e.Target == nil {
			e.Name = ""
		}
	case "throw_statement", "throw_expression":
		e = l.Named(code.Throw, n, "", operand(n))
	case "break_statement", "continue_statement", "goto_statement":
		e = l.Named(code.Jump, n, strings.TrimSuffix(kind, "_statement"), operand(n))
	default:
		return lowerCompound(l, n)
	}
	return e, true
}

func lowerCompound(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "foreach_statement":
		e = l.Named(code.ForEach, n, "", n.Field("right"))
		variable := l.Variable(n.Field("left"))
		variable.Name, variable.Type = strings.TrimPrefix(variable.Name, "@"), l.Type(n.Field("type"))
		e.Params, e.Body = []*code.Parameter{variable}, l.Expr(n.Field("body"))
	case "for_statement", "while_statement", "do_statement":
		e = l.Loop(n, strings.TrimSuffix(kind, "_statement"))
		for part := range n.NamedChildren() {
			if field := part.FieldName(); field == "initializer" || field == "update" {
				e.Args = l.Append(e.Args, part)
			}
		}
	case "using_statement", "lock_statement", "fixed_statement":
		e = l.Make(code.Using, n)
		e.Name, e.Args, e.Body = strings.TrimSuffix(kind, "_statement"), l.Append(nil, operand(n)), l.Expr(code.LastNamed(n))
	case "try_statement":
		e = try(l, n)
	case "switch_statement":
		e = l.Named(code.Switch, n, "", n.Field("value"))
		e.Args = code.JoinCases(l.Each(n.Field("body")))
	case "switch_section":
		e = switchSection(l, n)
	case "switch_expression":
		e = l.Named(code.Switch, n, "=>", operand(n))
		for arm := range n.NamedChildren() {
			if arm.Type() == "switch_expression_arm" {
				e.Args = append(e.Args, switchArm(l, arm))
			}
		}
	default:
		return nil, false
	}
	return e, true
}

func localDeclaration(l *code.Lowerer, n syntax.Node) *code.Expr {
	declared := declarations(l, n.Child("variable_declaration"))
	for _, e := range declared {
		if n.Child("using").Exists() {
			e.Label = "using"
		} else if n.Child("modifier").Text() == "const" {
			e.Label = "const"
		}
	}
	return l.Several(n, declared)
}

func declarations(l *code.Lowerer, n syntax.Node) []*code.Expr {
	var declared []*code.Expr
	for declarator := range n.NamedChildren() {
		if declarator.Type() != "variable_declarator" {
			continue
		}
		e := l.Named(code.Declare, declarator, code.PlainName(declarator.Field("name").Text()), declarator.Child("tuple_pattern"))
		if e.Type, e.Right = l.Type(n.Field("type")), l.Expr(declarator); declared == nil {
			e.Start = n.Start()
		}
		declared = append(declared, e)
	}
	return declared
}

func try(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Make(code.Try, n)
	e.Body, e.Else = l.Expr(n.Field("body")), l.Expr(n.Child("finally_clause"))
	for clause := range n.NamedChildren() {
		if clause.Type() == "catch_clause" {
			declaration := clause.Child("catch_declaration")
			handler := l.Named(code.Catch, clause, declaration.Field("name").Text(), clause.Child("catch_filter_clause"))
			handler.Type, handler.Body = l.Type(declaration.Field("type")), l.Expr(clause.Field("body"))
			e.Args = append(e.Args, handler)
		}
	}
	return e
}

func switchSection(l *code.Lowerer, n syntax.Node) *code.Expr {
	arm, colon := l.Make(code.Case, n), n.Child(":").Start()
	arm.Body = l.Make(code.Block, n)
	for child := range code.Operands(n) {
		switch {
		case child.Start() > colon:
			arm.Body.Args = l.Append(arm.Body.Args, child)
		case child.Type() == "when_clause":
			arm.Target = l.Expr(child)
		default:
			arm.Args = l.Append(arm.Args, child)
		}
	}
	return arm
}

func switchArm(l *code.Lowerer, n syntax.Node) *code.Expr {
	arm := l.Named(code.Case, n, "", n.Child("when_clause"))
	if arm.Body = l.Expr(after(n, "=>")); n.FirstNamed().Text() != "_" {
		arm.Args = l.Append(nil, n.FirstNamed())
	}
	return arm
}
