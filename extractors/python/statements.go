package python

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerStatement(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "module", "block":
		e = l.Group(code.Block, n)
	case "import_statement", "import_from_statement", "future_import_statement", "pass_statement", "global_statement", "nonlocal_statement":
	case "expression_statement":
		e = l.Several(n, l.Each(n))
	case "decorated_definition":
		e = l.Expr(n.Field("definition"))
	case "class_definition":
		e = l.Named(code.LocalType, n, n.Field("name").Text(), syntax.Node{})
	case "function_definition":
		e = l.Function(code.Function, n)
		e.Type = l.Type(n.Field("return_type"))
	case "type_alias_statement":
		e = l.Named(code.Assign, n, "=", n.FirstNamed())
		e.Right = l.Expr(code.LastNamed(n))
	case "return_statement":
		e = l.Named(code.Return, n, "", n.FirstNamed())
	case "yield":
		e = l.Named(code.Return, n, "yield", n.FirstNamed())
	case "raise_statement":
		e = l.Named(code.Throw, n, "", n.FirstNamed())
	case "assert_statement":
		e = l.Make(code.If, n)
		e.Target, e.Body = code.Not(l.Expr(n.FirstNamed())), l.Named(code.Throw, n, "assert", syntax.Node{})
		if n.Child(",").Exists() {
			e.Body.Target = l.Expr(code.LastNamed(n))
		}
	case "break_statement", "continue_statement":
		e = l.Named(code.Jump, n, strings.TrimSuffix(kind, "_statement"), syntax.Node{})
	default:
		return nil, false
	}
	return e, true
}

func lowerCompound(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "if_statement", "elif_clause":
		e = l.Named(code.If, n, "", n.Field("condition"))
		e.Body = l.Expr(n.Field("consequence"))
		last := e
		for alternative := range code.Fields(n, "alternative") {
			if last.Else = l.Expr(alternative); last.Else != nil {
				last = last.Else
			}
		}
	case "for_statement":
		e = l.Named(code.ForEach, n, "", n.Field("right"))
		e.Params = []*code.Parameter{l.Variable(n.Field("left"))}
		e.Body, e.Else = l.Expr(n.Field("body")), l.Expr(n.Field("alternative"))
	case "while_statement":
		e = l.Loop(n, "while")
		e.Else = l.Expr(n.Field("alternative"))
	case "with_statement":
		e = l.Make(code.Using, n)
		e.Name, e.Args, e.Body = "with", l.Each(n.Child("with_clause")), l.Expr(n.Field("body"))
	case "with_item":
		e = l.Expr(n.Field("value"))
	case "as_pattern":
		e = l.Make(code.Declare, n)
		variable := l.Variable(code.LastNamed(n))
		e.Name, e.Target, e.Right = variable.Name, variable.Pattern, l.Expr(n.FirstNamed())
	case "try_statement":
		e = try(l, n)
	default:
		return nil, false
	}
	return e, true
}

// try puts the statements of an "else" at the end of the body.
func try(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Make(code.Try, n)
	e.Body, e.Else = l.Group(code.Block, n.Field("body")), l.Expr(n.Child("finally_clause"))
	e.Body.Args = append(e.Body.Args, l.Expr(n.Child("else_clause")).Items()...)
	for clause := range n.NamedChildren() {
		if !strings.HasPrefix(clause.Type(), "except") {
			continue
		}
		handler := l.Make(code.Catch, clause)
		if handler.Body = l.Expr(clause.Child("block")); clause.FirstNamed().Type() != "block" {
			caught := l.Expr(clause.FirstNamed())
			if caught.Is(code.Declare) {
				handler.Name, caught = caught.Name, caught.Right
			}
			handler.Type = code.TypeFrom(caught)
		}
		e.Args = append(e.Args, handler)
	}
	return e
}

func lowerPattern(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "match_statement":
		e = l.Named(code.Switch, n, "", n.Field("subject"))
		if subjects := slices.Collect(code.Fields(n, "subject")); len(subjects) > 1 {
			e.Target = l.Make(code.List, n)
			for _, subject := range subjects {
				e.Target.Args = l.Append(e.Target.Args, subject)
			}
		}
		e.Args = l.Each(n.Field("body"))
	case "case_clause":
		e = caseClause(l, n)
	case "case_pattern":
		if e = l.Expr(n.FirstNamed()); e == nil {
			e = l.Name(n)
		}
	case "union_pattern":
		for _, alternative := range l.Each(n) {
			if e != nil {
				alternative = &code.Expr{Span: l.Span(n), Kind: code.Binary, Name: "||", Target: e, Right: alternative}
			}
			e = alternative
		}
	case "dotted_name":
		for part := range n.NamedChildren() {
			if e == nil {
				e = l.Expr(part)
			} else {
				e = &code.Expr{Span: l.File.Span(e.Start, l.Span(part).End), Kind: code.Select, Name: part.Text(), Target: e}
			}
		}
	default:
		return nil, false
	}
	return e, true
}

func caseClause(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Named(code.Case, n, "", n.Field("guard"))
	e.Body = l.Expr(n.Field("consequence"))
	for pattern := range n.NamedChildren() {
		if pattern.Type() == "case_pattern" {
			e.Args = l.Append(e.Args, pattern)
		}
	}
	if len(e.Args) > 1 {
		e.Args = []*code.Expr{{Span: e.Span, Kind: code.List, Name: "()", Args: e.Args}}
	} else if e.Arg(0).Is(code.Name) {
		e.Args = nil // a bare name takes anything
	}
	return e
}
