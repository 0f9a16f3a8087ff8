package ruby

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerPrimary(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "identifier", "constant", "instance_variable", "class_variable", "global_variable", "operator":
		if e = l.Name(n); e.Name == "raise" {
			e = l.Make(code.Throw, n)
		}
	case "self":
		e = l.Make(code.This, n)
	case "super":
		e = l.Make(code.Base, n)
	case "scope_resolution":
		if e = l.Select(n, n.Field("scope"), n.Field("name")); e.Target == nil {
			e.Kind = code.Name
		}
	case "call":
		e = call(l, n)
	case "element_reference":
		e = l.Group(code.Index, n)
		if len(e.Args) > 0 {
			e.Target, e.Args = e.Args[0], e.Args[1:]
		}
	case "block", "do_block":
		e = l.Function(code.Lambda, n)
	case "lambda":
		e = l.Make(code.Lambda, n)
		e.Params, e.Body = l.Parameters(n.Field("parameters")), l.Expr(n.Field("body").Field("body"))
	case "parenthesized_statements", "interpolation", "pattern", "in", "parenthesized_pattern", "if_guard":
		if e = l.Group(code.Block, n); len(e.Args) == 1 {
			e = e.Args[0]
		}
	default:
		return nil, false
	}
	return e, true
}

func call(l *code.Lowerer, n syntax.Node) *code.Expr {
	method := n.Field("method")
	e := l.Named(code.Call, n, method.Text(), n.Field("receiver"))
	e.Args, e.Body = l.Each(n.Field("arguments")), l.Expr(n.Field("block"))
	e.NameStart, e.NullSafe = method.Start(), n.Field("operator").Text() == "&."
	if e.Target == nil && (e.Name == "raise" || e.Name == "fail") {
		e.Kind, e.Name = code.Throw, ""
		if len(e.Args) > 0 {
			e.Target, e.Args = e.Args[0], e.Args[1:]
		}
	}
	return e
}

func lowerLiteral(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch kind := n.Type(); kind {
	case "string", "delimited_symbol", "bare_string", "bare_symbol", "chained_string":
		if e = l.Join(n, stringPieces(l, n)); strings.HasSuffix(kind, "symbol") {
			e.Name = ":"
		}
	case "simple_symbol", "hash_key_symbol":
		e = l.Literal(code.String, n, strings.TrimPrefix(n.Text(), ":"))
		e.Name = ":"
	case "heredoc_beginning":
		e = heredoc(l, n)
	case "regex":
		start, end := delimited(n)
		if e = l.Join(n, l.Pieces(n, start, end, "interpolation", func(text string) string { return text })); e.Is(code.String) {
			e.Kind, e.Name = code.Regexp, strings.TrimLeft(l.File.Content[min(end, e.End):e.End], "/})]|!>")
		}
	case "integer", "float":
		e = l.Number(n)
	case "true", "false":
		e = l.Literal(code.Bool, n, kind)
	case "nil":
		e = l.Make(code.Null, n)
	case "array", "string_array", "symbol_array", "left_assignment_list", "right_assignment_list",
		"destructured_left_assignment", "destructured_parameter", "array_pattern":
		e = l.Group(code.List, n)
	case "hash":
		e = l.Group(code.Object, n)
	case "pair":
		value := l.Expr(n.Field("value"))
		if value == nil {
			value = l.Name(n.Field("key"))
		}
		e = code.Entry(l.Expr(n.Field("key")), value)
	case "splat_argument", "rest_assignment":
		e = l.Named(code.Unary, n, "...", n.FirstNamed())
	case "hash_splat_argument":
		e = l.Named(code.Unary, n, "**", n.FirstNamed())
	case "block_argument":
		e = l.Named(code.Unary, n, "&", n.FirstNamed())
	default:
		return nil, false
	}
	return e, true
}

// delimited is the part of a literal between its first and its last token.
func delimited(n syntax.Node) (start, end int) {
	start, end = n.Start(), n.End()
	if strings.HasPrefix(n.Type(), "bare_") {
		return start, end
	}
	for child := range n.Children() {
		if child.Start() == n.Start() {
			start = child.End()
		}
		end = child.Start()
	}
	return start, end
}

func stringPieces(l *code.Lowerer, n syntax.Node) []*code.Expr {
	if n.Type() == "chained_string" {
		var pieces []*code.Expr
		for part := range n.NamedChildren() {
			pieces = append(pieces, stringPieces(l, part)...)
		}
		return pieces
	}
	start, end := delimited(n)
	opening := strings.TrimPrefix(n.Text(), ":")
	return l.Pieces(n, start, end, "interpolation", func(text string) string {
		if strings.HasPrefix(opening, "'") || strings.HasPrefix(opening, "%q") {
			return strings.ReplaceAll(strings.ReplaceAll(text, `\'`, `'`), `\\`, `\`)
		}
		return code.Unescape(text, false)
	})
}

// heredoc finds the body, which the grammar puts wherever the next line happens to fall.
func heredoc(l *code.Lowerer, n syntax.Node) *code.Expr {
	tag := strings.Trim(n.Text(), "<~-'\"`")
	var body syntax.Node
	for passed := n; passed.Exists() && !body.Exists(); passed = passed.Parent() {
		body = findHeredoc(passed.Parent(), passed.End(), tag)
	}
	start, end := body.Start(), body.Child("heredoc_end").Start()
	if start >= end {
		return l.Literal(code.String, n, "")
	}
	text := l.File.Content[start:end]
	start, end = start+strings.IndexByte(text, '\n')+1, start+strings.LastIndexByte(text, '\n')+1
	indent := ""
	if strings.HasPrefix(n.Text(), "<<~") {
		indent = leastIndent(l.File.Content[start:end])
		start = end - len(strings.TrimPrefix(l.File.Content[start:end], indent))
	}
	return l.Join(n, l.Pieces(body, start, end, "interpolation", func(text string) string {
		if text = strings.ReplaceAll(text, "\n"+indent, "\n"); strings.HasSuffix(n.Text(), "'") {
			return text
		}
		return code.Unescape(text, false)
	}))
}

func findHeredoc(n syntax.Node, from int, tag string) syntax.Node {
	for child := range n.Children() {
		if child.Start() < from {
			continue
		}
		if child.Type() == "heredoc_body" && strings.TrimSpace(child.Child("heredoc_end").Text()) == tag {
			return child
		}
		if found := findHeredoc(child, from, tag); found.Exists() {
			return found
		}
	}
	return syntax.Node{}
}

func leastIndent(text string) string {
	least, isFirst := "", true
	for line := range strings.Lines(text) {
		if indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]; strings.TrimSpace(line) != "" && (isFirst || len(indent) < len(least)) {
			least, isFirst = indent, false
		}
	}
	return least
}

func lowerOperation(l *code.Lowerer, n syntax.Node) (*code.Expr, bool) {
	var e *code.Expr
	switch n.Type() {
	case "binary":
		e = l.Operation(code.Binary, n)
	case "assignment", "operator_assignment":
		if e = l.Operation(code.Assign, n); e.Target.Is(code.Call) {
			e.Target.Kind = code.Select
		}
	case "unary":
		e = l.Prefix(n, n.Field("operator").Text(), n.Field("operand"))
	case "range":
		e = l.Named(code.Binary, n, n.Field("operator").Text(), n.Field("begin"))
		e.Right = l.Expr(n.Field("end"))
	case "conditional":
		e = l.Conditional(n, "?")
	default:
		return nil, false
	}
	return e, true
}
