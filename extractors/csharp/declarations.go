package csharp

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerType(l *code.Lowerer, n syntax.Node) *code.TypeRef {
	t := &code.TypeRef{Span: l.Span(n)}
	switch n.Type() {
	case "implicit_type":
		return nil
	case "identifier", "predefined_type":
		t.Name = code.PlainName(n.Text())
	case "generic_name":
		t.Name, t.Args = code.PlainName(n.FirstNamed().Text()), l.Types(n.Child("type_argument_list"))
	case "qualified_name", "alias_qualified_name":
		if inner := l.Type(n.Field("name")); inner != nil {
			t.Name, t.Args, t.Qualifier = inner.Name, inner.Args, l.Type(n.Field("qualifier")).FullName()
		}
	case "nullable_type":
		if inner := l.Type(n.Field("type")); inner != nil {
			inner.Span, inner.Nullable = t.Span, true
			return inner
		}
	case "array_type":
		t.Shape, t.Args = code.ArrayOf, []*code.TypeRef{l.Type(n.Field("type"))}
	case "tuple_type":
		t.Shape, t.Args = code.TupleOf, l.Types(n)
	case "tuple_element", "ref_type", "scoped_type", "primary_constructor_base_type", "explicit_interface_specifier":
		return l.Type(n.FirstNamed())
	default:
		t.Shape = code.Opaque
	}
	return t
}

func lowerParameters(l *code.Lowerer, n syntax.Node) []*code.Parameter {
	if n.Type() == "implicit_parameter" || n.Type() == "identifier" {
		return []*code.Parameter{{Span: l.Span(n), Name: code.PlainName(n.Text())}}
	}
	var parameters []*code.Parameter
	for node := range n.NamedChildren() {
		p := &code.Parameter{Span: l.Span(node), Name: code.PlainName(node.Field("name").Text()), Type: l.Type(node.Field("type"))}
		for child := range node.Children() {
			switch child.Type() {
			case "attribute_list":
				p.Attributes = append(p.Attributes, lowerAttributes(l, child)...)
			case "modifier":
				p.Modifiers = append(p.Modifiers, child.Text())
			}
		}
		if p.Type != nil && strings.HasSuffix(strings.TrimRight(l.File.Content[:p.Type.Start], " \t\n"), "params") {
			p.Modifiers = append(p.Modifiers, "params")
		}
		p.Default = l.Expr(after(node, "="))
		parameters = append(parameters, p)
	}
	return parameters
}

func lowerUsing(l *code.Lowerer, n syntax.Node) []*code.Import {
	target := l.Type(code.LastNamed(n))
	using := &code.Import{
		Span: l.Span(n), Module: target.FullName(), Name: "*", Type: target,
		IsGlobal: n.Child("global").Exists(), IsStatic: n.Child("static").Exists(),
	}
	if n.Child("=").Exists() {
		using.Name, using.Alias = "", code.PlainName(n.Field("name").Text())
	}
	return []*code.Import{using}
}

func lowerAttributes(l *code.Lowerer, list syntax.Node) []*code.Expr {
	var attributes []*code.Expr
	target := strings.TrimRight(list.Child("attribute_target_specifier").Text(), " :")
	for n := range list.NamedChildren() {
		if n.Type() != "attribute" {
			continue
		}
		e := l.Call(n, n.Field("name"), l.Each(n.Child("attribute_argument_list")))
		if e.Label = target; e.Name != "Attribute" {
			e.Name = strings.TrimSuffix(e.Name, "Attribute")
		}
		attributes = append(attributes, e)
	}
	return attributes
}

func lowerBases(l *code.Lowerer, list syntax.Node, declared *code.Type) {
	for n := range list.NamedChildren() {
		if n.Type() == "argument_list" {
			declared.BaseArguments = l.Each(n)
			continue
		}
		if arguments := n.Child("argument_list"); arguments.Exists() {
			declared.BaseArguments = l.Each(arguments)
		}
		if base := l.Type(n); base != nil {
			declared.Bases = append(declared.Bases, base)
		}
	}
}

func lowerGenerics(l *code.Lowerer, n syntax.Node, d *code.Declaration) {
	if n.Type() == "type_parameter_list" {
		for parameter := range n.NamedChildren() {
			d.TypeParameters = append(d.TypeParameters, &code.TypeParameter{Name: parameter.Field("name").Text()})
		}
		return
	}
	for _, parameter := range d.TypeParameters {
		if parameter.Name != n.FirstNamed().Text() {
			continue
		}
		for constraint := range n.NamedChildren() {
			if written := l.Type(constraint.Field("type")); written != nil {
				parameter.Constraints = append(parameter.Constraints, written)
			} else if constraint.Type() == "type_parameter_constraint" {
				parameter.Constraints = append(parameter.Constraints, code.NamedType(l.Span(constraint), code.PlainName(constraint.Text())))
			}
		}
	}
}

// after returns the child that follows a token. It may be "this" or "base", which the grammar leaves unnamed.
func after(n syntax.Node, mark string) syntax.Node {
	passed := false
	for child := range n.Children() {
		if passed && !child.IsExtra() {
			return child
		}
		passed = passed || child.Type() == mark
	}
	return syntax.Node{}
}

// operand returns the first child that is an expression.
func operand(n syntax.Node) syntax.Node {
	for child := range n.Children() {
		if isOperand(child) {
			return child
		}
	}
	return syntax.Node{}
}

func isOperand(n syntax.Node) bool {
	return n.IsNamed() && !n.IsExtra() || n.Type() == "this" || n.Type() == "base"
}

// operands lowers every child that is an expression.
func operands(l *code.Lowerer, n syntax.Node) []*code.Expr {
	var list []*code.Expr
	for child := range n.Children() {
		if isOperand(child) || child.IsError() {
			list = l.Append(list, child)
		}
	}
	return list
}
