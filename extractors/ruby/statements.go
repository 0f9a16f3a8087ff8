package ruby

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerStatement(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "program", "block_body", "then", "else", "do", "ensure":
		e = l.Group(code.Block, n)
	case "body_statement", "begin":
		e = protectedBody(l, n)
	case "empty_statement", "uninterpreted":
	case "class", "module":
		e = l.Named(code.LocalType, n, code.LastNamed(n.Field("name")).Text(), syntax.Node{})
		if e.Name == "" {
			e.Name = n.Field("name").Text()
		}
	case "method", "singleton_method":
		e = l.Function(code.Function, n)
	case "singleton_class":
		e = l.Expr(n.Field("body"))
	case "return", "yield":
		e = l.Named(code.Return, n, strings.TrimPrefix(kind, "return"), syntax.Node{})
		if e.Target = l.Expr(n.FirstNamed().FirstNamed()); n.FirstNamed().Child(",").Exists() {
			e.Target = l.Group(code.List, n.FirstNamed())
		}
	case "break":
		e = l.Named(code.Jump, n, "break", n.FirstNamed().FirstNamed())
	case "next":
		e = l.Named(code.Jump, n, "continue", n.FirstNamed().FirstNamed())
	default:
		return nil, false
	}
	return e, true
}

// protectedBody is a Block, with a Try inside it if it has "rescue" or "ensure".
func protectedBody(l *code.Lowerer, n syntax.Node) *code.Expr {
	body, try := l.Make(code.Block, n), l.Make(code.Try, n)
	for child := range code.Operands(n) {
		switch child.Type() {
		case "rescue":
			handler := l.Make(code.Catch, child)
			handler.Name, handler.Body = child.Field("variable").FirstNamed().Text(), l.Expr(child.Field("body"))
			handler.Type = code.TypeFrom(l.Expr(child.Field("exceptions").FirstNamed()))
			try.Args = append(try.Args, handler)
		case "ensure":
			try.Else = l.Expr(child)
		default:
			body.Args = l.Append(body.Args, child)
		}
	}
	if try.Args == nil && try.Else == nil {
		return body
	}
	try.Body = body
	return &code.Expr{Span: body.Span, Kind: code.Block, Args: []*code.Expr{try}}
}

func lowerCompound(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "if", "elsif", "unless":
		e = l.Conditional(n, "")
	case "if_modifier", "unless_modifier":
		e = l.Named(code.If, n, "", n.Field("condition"))
		e.Body = l.Expr(n.Field("body"))
	case "while", "until", "while_modifier", "until_modifier":
		e = l.Loop(n, "while")
	case "for":
		e = l.Named(code.ForEach, n, "", n.Field("value"))
		e.Params, e.Body = []*code.Parameter{l.Variable(n.Field("pattern"))}, l.Expr(n.Field("body"))
	case "rescue_modifier":
		handler := l.Make(code.Catch, n.Field("handler"))
		handler.Body = l.Expr(n.Field("handler"))
		e = &code.Expr{Span: l.Span(n), Kind: code.Try, Body: l.Expr(n.Field("body")), Args: []*code.Expr{handler}}
	case "case", "case_match":
		e = l.Named(code.Switch, n, "", n.Field("value"))
		for clause := range n.NamedChildren() {
			if clause.FieldName() != "value" {
				e.Args = append(e.Args, caseClause(l, clause))
			}
		}
	case "alternative_pattern":
		e = l.Several(n, l.Each(n))
	default:
		return nil, false
	}
	if strings.HasPrefix(n.Type(), "un") {
		e.Target = code.Not(e.Target)
	}
	return e, true
}

func caseClause(l *code.Lowerer, n syntax.Node) *code.Expr {
	e := l.Named(code.Case, n, "", n.Field("guard"))
	if e.Body = l.Expr(n.Field("body")); n.Type() == "else" {
		e.Body = l.Expr(n)
	}
	for pattern := range code.Fields(n, "pattern") {
		e.Args = l.Append(e.Args, pattern)
	}
	return e
}
