package golang

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerType(l *code.Lowerer, n syntax.Node) *code.TypeRef {
	t := &code.TypeRef{Span: l.Span(n)}
	switch n.Type() {
	case "type_identifier", "qualified_type", "identifier":
		return code.NamedType(t.Span, code.PlainName(n.Text()))
	case "parenthesized_type", "type_elem", "type_constraint":
		return l.Type(n.FirstNamed())
	case "parameter_declaration":
		return l.Type(n.Field("type"))
	case "pointer_type":
		if inner := l.Type(n.FirstNamed()); inner != nil {
			inner.Span, inner.Nullable = t.Span, true
			return inner
		}
	case "generic_type":
		t = code.NamedType(t.Span, code.PlainName(n.Field("type").Text()))
		t.Args = l.Types(n.Field("type_arguments"))
	case "slice_type", "array_type", "implicit_length_array_type":
		t.Shape, t.Args, t.Value = code.ArrayOf, []*code.TypeRef{l.Type(n.Field("element"))}, l.Expr(n.Field("length"))
	case "map_type":
		t.Name, t.Args = "map", l.Types(n)
	case "interface_type":
		t.Name = "any"
	case "parameter_list":
		t.Shape, t.Args = code.TupleOf, l.Types(n)
	case "struct_type":
		t.Shape, t.Members = code.Inline, inlineMembers(l, n.FirstNamed())
	default:
		t.Shape = code.Opaque
	}
	return t
}

func inlineMembers(l *code.Lowerer, list syntax.Node) []*code.Member {
	var members []*code.Member
	for field := range list.NamedChildren() {
		add := func(name syntax.Node, modifiers ...string) {
			member := &code.Member{Kind: code.Field, Type: l.Type(field.Field("type"))}
			member.Span, member.NameSpan, member.Name = l.Span(field), l.Span(name), name.Text()
			member.Modifiers, member.Attributes = modifiers, lowerTags(l, field.Field("tag"))
			members = append(members, nameEmbedded(member))
		}
		for name := range code.Fields(field, "name") {
			add(name)
		}
		if !field.Field("name").Exists() {
			add(field.Field("type"), "embedded")
		}
	}
	return members
}

func nameEmbedded(member *code.Member) *code.Member {
	if member.Is("embedded") && member.Type != nil {
		member.Name, member.Type.Nullable = member.Type.Name, strings.HasPrefix(member.Text(), "*")
	}
	return member
}

func lowerParameters(l *code.Lowerer, n syntax.Node) []*code.Parameter {
	var parameters []*code.Parameter
	for node := range n.NamedChildren() {
		add := func(name string) {
			p := &code.Parameter{Span: l.Span(node), Name: name, Type: l.Type(node.Field("type"))}
			if node.Type() == "variadic_parameter_declaration" {
				p.Modifiers = []string{"params"}
			}
			parameters = append(parameters, p)
		}
		for name := range code.Fields(node, "name") {
			add(name.Text())
		}
		if !node.Field("name").Exists() {
			add("")
		}
	}
	return parameters
}

func lowerBases(l *code.Lowerer, n syntax.Node, declared *code.Type) {
	declared.Bases = []*code.TypeRef{l.Type(n)}
}

func lowerGenerics(l *code.Lowerer, n syntax.Node, d *code.Declaration) {
	for _, p := range lowerParameters(l, n) {
		d.TypeParameters = append(d.TypeParameters, &code.TypeParameter{Name: p.Name, Constraints: []*code.TypeRef{p.Type}})
	}
}

// lowerImport takes a package's name from its path: "gopkg.in/yaml.v3" is yaml, and "x/go-redis/v9" is redis.
func lowerImport(l *code.Lowerer, n syntax.Node) []*code.Import {
	imported := &code.Import{Span: l.Span(n), Module: strings.Trim(n.Field("path").Text(), "\"`"), Alias: n.Field("name").Text()}
	name := path.Base(imported.Module)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil {
		name = path.Base(path.Dir(imported.Module))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	if imported.Alias = cmp.Or(imported.Alias, name); imported.Alias == "." {
		imported.Name, imported.Alias = "*", ""
	}
	return []*code.Import{imported}
}

// lowerTags reads a struct tag as package reflect does, which stops at the first fault.
func lowerTags(l *code.Lowerer, n syntax.Node) []*code.Expr {
	var tags []*code.Expr
	for rest := l.Expr(n).Str(); ; {
		name, after, _ := strings.Cut(strings.TrimLeft(rest, " "), ":")
		quoted, err := strconv.QuotedPrefix(after)
		if err != nil || quoted[0] != '"' || strings.ContainsAny(name, " \t\n\"") {
			return tags
		}
		value, _ := strconv.Unquote(quoted)
		tags = append(tags, &code.Expr{Span: l.Span(n), Kind: code.Call, Name: name, Args: []*code.Expr{l.Literal(code.String, n, value)}})
		rest = after[len(quoted):]
	}
}

func finish(file *code.File) {
	for _, declared := range file.Types {
		for _, member := range declared.Members {
			nameEmbedded(member)
		}
	}
	spreadValues(file.Members)
	repeatConstants(file)
}

// spreadValues gives each name of "a, b = 1, 2" its own value.
func spreadValues(members []*code.Member) {
	position := 0
	for i, member := range members {
		if position++; i == 0 || members[i-1].Span != member.Span {
			position = 0
		}
		if values, at := member.Value, position; values != nil {
			member.Value = func() *code.Expr {
				if values.Get().Is(code.List, "()") {
					return values.Get().Arg(at)
				}
				return values.Get()
			}
		}
	}
}

// repeatConstants gives a constant with no value the type and value of the one above it, and counts iota.
func repeatConstants(file *code.File) {
	var written code.Member
	count, previousEnd := 0, 0
	for _, member := range file.Members {
		if !member.Is("const") {
			continue
		}
		if member.Start >= previousEnd {
			if count++; startsGroup(file.Content[previousEnd:member.Start]) {
				count = 0
			}
		}
		if previousEnd = member.End; member.Value != nil {
			written.Type, written.Value = member.Type, member.Value
		}
		value, iota := written.Value, count
		member.Type, member.Value = written.Type, code.Defer(func() *code.Expr { return withIota(value.Get(), iota) })
	}
}

func startsGroup(between string) bool {
	for line := range strings.Lines(between) {
		if strings.HasPrefix(strings.TrimSpace(line), "const") {
			return true
		}
	}
	return false
}

func withIota(e *code.Expr, count int) *code.Expr {
	switch {
	case e.Is(code.Name, "iota"):
		return &code.Expr{Span: e.Span, Kind: code.Number, Value: strconv.Itoa(count)}
	case e.Is(code.Binary):
		return &code.Expr{Span: e.Span, Kind: code.Binary, Name: e.Name, Target: withIota(e.Target, count), Right: withIota(e.Right, count)}
	}
	return e
}
