package python

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

func lowerType(l *code.Lowerer, n syntax.Node) *code.TypeRef { return TypeOf(l.Expr(n)) }

// TypeOf reads an expression as an annotation. Optional and Union are dissolved, a name in quotes is read,
// and the arguments of Literal, and all but the first of Annotated, are Computed.
func TypeOf(e *code.Expr) *code.TypeRef {
	switch {
	case e.Is(code.Null):
		return code.NamedType(e.Span, "None")
	case e.Is(code.String):
		return (&quotedType{at: e.Span, rest: e.Value}).union(0)
	case e.Is(code.Binary, "|"):
		return code.Union(e.Span, []*code.TypeRef{TypeOf(e.Target), TypeOf(e.Right)})
	case !e.Is(code.Index) || e.Target.Path() == "":
		return code.TypeFrom(e)
	}
	t := code.NamedType(e.Span, e.Target.Path())
	for i, argument := range e.Args {
		if t.Is("Literal") || t.Is("Annotated") && i > 0 {
			t.Args = append(t.Args, &code.TypeRef{Span: argument.Span, Shape: code.Computed, Value: argument})
		} else {
			t.Args = append(t.Args, TypeOf(argument))
		}
	}
	return dissolve(t)
}

func dissolve(t *code.TypeRef) *code.TypeRef {
	switch {
	case t.Is("Optional") && len(t.Args) == 1:
		return code.Union(t.Span, append(t.Args, code.NamedType(t.Span, "None")))
	case t.Is("Union") && len(t.Args) > 0:
		return code.Union(t.Span, t.Args)
	}
	return t
}

// quotedType reads a forward reference such as "list[Order] | None".
type quotedType struct {
	at   code.Span
	rest string
}

func (q *quotedType) accept(mark string) (found bool) {
	const ignored = " \n'\""
	q.rest, found = strings.CutPrefix(strings.TrimLeft(q.rest, ignored), mark)
	q.rest = strings.TrimLeft(q.rest, ignored)
	return found
}

func (q *quotedType) union(depth int) *code.TypeRef {
	var alternatives []*code.TypeRef
	for more := q.accept(""); more; more = q.accept("|") {
		end := strings.IndexAny(q.rest, " \n[],|'\"")
		if end < 0 {
			end = len(q.rest)
		}
		t := code.NamedType(q.at, q.rest[:end])
		q.rest = q.rest[end:]
		for inside := depth < code.MaxDepth && q.accept("["); inside; inside = !q.accept("]") && q.accept(",") {
			t.Args = append(t.Args, q.union(depth+1))
		}
		alternatives = append(alternatives, dissolve(t))
	}
	return code.Union(q.at, alternatives)
}

func lowerParameters(l *code.Lowerer, n syntax.Node) []*code.Parameter {
	var parameters []*code.Parameter
	for node := range n.NamedChildren() {
		if strings.HasSuffix(node.Type(), "_separator") {
			continue
		}
		name := node
		if strings.HasSuffix(node.Type(), "_parameter") {
			name = node.FirstNamed()
		}
		p := &code.Parameter{Span: l.Span(node), Name: strings.TrimLeft(name.Text(), "* ")}
		p.Type, p.Default = l.Type(node.Field("type")), l.Expr(node.Field("value"))
		switch name.Type() {
		case "list_splat_pattern":
			p.Modifiers = []string{"params"}
		case "dictionary_splat_pattern":
			p.Modifiers = []string{"**"}
		}
		parameters = append(parameters, p)
	}
	return parameters
}

func lowerBases(l *code.Lowerer, n syntax.Node, declared *code.Type) {
	for _, argument := range l.Each(n) {
		if argument.Label != "" {
			declared.BaseArguments = append(declared.BaseArguments, argument)
		} else {
			declared.Bases = append(declared.Bases, TypeOf(argument))
		}
	}
}

// lowerImports gives "import a.b" as the two modules that it makes reachable: "a" under that name, and "a.b".
func lowerImports(l *code.Lowerer, n syntax.Node) []*code.Import {
	at, module := l.Span(n), code.PlainName(n.Field("module_name").Text())
	if n.Child("wildcard_import").Exists() {
		return []*code.Import{{Span: at, Module: module, Name: "*"}}
	}
	var imports []*code.Import
	for node := range code.Fields(n, "name") {
		name, alias := node.Text(), node.Text()
		if node.Type() == "aliased_import" {
			name, alias = node.Field("name").Text(), node.Field("alias").Text()
		}
		switch top, _, isDotted := strings.Cut(alias, "."); {
		case module != "":
			imports = append(imports, &code.Import{Span: at, Module: module, Name: name, Alias: alias})
		case isDotted:
			imports = append(imports, &code.Import{Span: at, Module: top, Alias: top}, &code.Import{Span: at, Module: name})
		default:
			imports = append(imports, &code.Import{Span: at, Module: name, Alias: alias})
		}
	}
	return imports
}
