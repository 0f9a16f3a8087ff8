package typescript

import (
	"cmp"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerType(l *code.Lowerer, n syntax.Node) *code.TypeRef {
	t := &code.TypeRef{Span: l.Span(n)}
	switch n.Type() {
	case "type_annotation", "parenthesized_type", "readonly_type", "constraint", "optional_type":
		return l.Type(n.FirstNamed())
	case "type_identifier", "predefined_type", "nested_type_identifier", "identifier", "this_type":
		return code.NamedType(t.Span, code.PlainName(n.Text()))
	case "generic_type":
		t = code.NamedType(t.Span, code.PlainName(n.Field("name").Text()))
		t.Args = l.Types(n.Field("type_arguments"))
	case "array_type":
		t.Shape, t.Args = code.ArrayOf, l.Types(n)
	case "tuple_type":
		t.Shape, t.Args = code.TupleOf, l.Types(n)
	case "union_type":
		return code.Union(t.Span, l.Types(n))
	case "intersection_type":
		t.Shape, t.Args = code.Intersection, l.Types(n)
	case "literal_type":
		if t.Value = l.Expr(n.FirstNamed()); t.Value.Is(code.Null) {
			return code.NamedType(t.Span, n.Text())
		}
		t.Shape = code.Computed
	case "type_query":
		t.Shape, t.Value = code.Computed, l.Named(code.Unary, n, "typeof", n.FirstNamed())
	case "lookup_type":
		t.Name, t.Args = "[]", l.Types(n)
	case "index_type_query":
		t.Name, t.Args = "keyof", l.Types(n)
	case "object_type":
		t.Shape, t.Members = code.Inline, inlineMembers(l, n)
	default:
		t.Shape = code.Opaque
	}
	return t
}

func inlineMembers(l *code.Lowerer, n syntax.Node) []*code.Member {
	var members []*code.Member
	for child := range n.NamedChildren() {
		if child.Type() != "property_signature" {
			continue
		}
		member := &code.Member{Kind: code.Field, Type: l.Type(child.Field("type"))}
		member.Span, member.NameSpan, member.Name = l.Span(child), l.Span(child.Field("name")), code.PlainName(child.Field("name").Text())
		if child.Child("?").Exists() {
			member.Modifiers = []string{"?"}
		}
		members = append(members, member)
	}
	return members
}

func lowerParameters(l *code.Lowerer, n syntax.Node) []*code.Parameter {
	if n.Type() != "formal_parameters" {
		return []*code.Parameter{l.Variable(n)}
	}
	var parameters []*code.Parameter
	for node := range n.NamedChildren() {
		pattern := node.Field("pattern")
		var modifiers []string
		if pattern.Type() == "rest_pattern" {
			pattern, modifiers = pattern.FirstNamed(), []string{"params"}
		}
		p := l.Variable(pattern)
		p.Span, p.Modifiers, p.Type, p.Default = l.Span(node), modifiers, l.Type(node.Field("type")), l.Expr(node.Field("value"))
		for child := range node.Children() {
			switch child.Type() {
			case "decorator":
				p.Attributes = append(p.Attributes, l.Attributes(child)...)
			case "accessibility_modifier", "readonly", "?":
				p.Modifiers = append(p.Modifiers, child.Text())
			}
		}
		parameters = append(parameters, p)
	}
	return parameters
}

func lowerBases(l *code.Lowerer, n syntax.Node, declared *code.Type) {
	switch n.Type() {
	case "class_heritage":
		if extends := n.Child("extends_clause"); extends.Field("value").Exists() {
			base := code.TypeFrom(l.Expr(extends.Field("value")))
			base.Args = l.Types(extends.Field("type_arguments"))
			declared.Bases = append(declared.Bases, base)
		}
		declared.Bases = append(declared.Bases, l.Types(n.Child("implements_clause"))...)
	case "extends_type_clause":
		declared.Bases = l.Types(n)
	default:
		declared.Bases = []*code.TypeRef{l.Type(n)}
	}
}

func lowerGenerics(l *code.Lowerer, n syntax.Node, d *code.Declaration) {
	for node := range n.NamedChildren() {
		d.TypeParameters = append(d.TypeParameters, &code.TypeParameter{Name: node.Field("name").Text(), Constraints: l.Types(node.Field("constraint"))})
	}
}

// importList gathers the imports of one statement.
type importList struct {
	code.Import
	list []*code.Import
}

func (i *importList) add(name, alias string) {
	imported := i.Import
	imported.Name, imported.Alias = name, alias
	i.list = append(i.list, &imported)
}

func lowerImports(l *code.Lowerer, n syntax.Node) []*code.Import {
	imports := &importList{Import: code.Import{Span: l.Span(n), Module: code.PlainName(n.Field("source").Text())}}
	switch n.Type() {
	case "variable_declarator":
		imports.addRequire(l.Expr(n.Field("name")), l.Expr(n.Field("value")))
	case "export_statement":
		imports.IsExport = true
		if value := n.Field("value"); value.Type() == "identifier" {
			imports.add(value.Text(), "default")
		} else if n.Child("*").Exists() {
			imports.add("*", "")
		}
		imports.addClause(n)
	default:
		imports.addClause(n)
	}
	return imports.list
}

func (i *importList) addClause(n syntax.Node) {
	for child := range n.NamedChildren() {
		switch child.Type() {
		case "import_clause", "named_imports", "export_clause":
			i.addClause(child)
		case "import_specifier", "export_specifier":
			name := code.PlainName(child.Field("name").Text())
			i.add(name, cmp.Or(child.Field("alias").Text(), name))
		case "namespace_import", "namespace_export":
			i.add("", child.FirstNamed().Text())
		case "import_require_clause":
			i.Module = code.PlainName(child.Field("source").Text())
			i.add("", child.FirstNamed().Text())
		case "identifier":
			if n.Type() == "import_clause" {
				i.add("default", child.Text())
			}
		}
	}
}

// addRequire reads `a = require("m")`, `a = require("m").b` and `{a, b: c} = require("m")`.
func (i *importList) addRequire(target, value *code.Expr) {
	name := ""
	if value.Is(code.Select) {
		name, value = value.Name, value.Target
	}
	if i.Module = value.Arg(0).Str(); !value.Is(code.Call, "require") || i.Module == "" {
		return
	}
	if target.Is(code.Name) {
		i.add(name, target.Name)
	}
	for _, entry := range target.Items() {
		if entry.Is(code.Name) && entry.Label != "" && name == "" {
			i.add(entry.Label, entry.Name)
		}
	}
}
