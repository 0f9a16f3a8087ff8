package vb

import (
	"strings"

	"erkb/extractors/code"
)

// typeRef reads a type with its array marks, or gives nil.
func (p *parser) typeRef() *code.TypeRef {
	first := p.at
	named := p.typeName()
	for named != nil && p.IsMark(p.at, '(') && (p.IsMark(p.at+1, ')') || p.IsMark(p.at+1, ',')) {
		p.arguments()
		named = &code.TypeRef{Span: p.since(first), Shape: code.ArrayOf, Args: []*code.TypeRef{named}}
	}
	return named
}

// typeName reads a type up to any parenthesis that does not hold type arguments.
func (p *parser) typeName() *code.TypeRef {
	first := p.at
	defer func(depth int) { p.depth = depth }(p.depth)
	if !p.descend() {
		return nil
	}
	if p.IsMark(p.at, '(') {
		p.arguments()
		return &code.TypeRef{Span: p.since(first), Shape: code.Opaque}
	}
	var parts []string
	var arguments []*code.TypeRef
	for more := true; more && p.IsName(p.at); more = p.acceptMark('.') {
		if !p.accept("Global") {
			name, _ := p.name()
			parts, arguments = append(parts, name), p.typeArguments()
		}
	}
	if len(parts) == 0 {
		return nil
	}
	nullable := p.acceptMark('?')
	named := code.NamedType(p.since(first), strings.Join(parts, "."))
	named.Args, named.Nullable = arguments, nullable
	return named
}

func (p *parser) atTypeArguments() bool { return p.IsMark(p.at, '(') && p.IsWord(p.at+1, "Of") }

func (p *parser) typeArguments() []*code.TypeRef {
	if !p.atTypeArguments() {
		return nil
	}
	p.at += 2
	var arguments []*code.TypeRef
	for more := true; more; more = p.acceptOpening(',') {
		if argument := p.typeRef(); argument != nil {
			arguments = append(arguments, argument)
		}
	}
	p.acceptClosing(')')
	return arguments
}

// convertedType is the type to which a keyword such as CInt converts, or "".
func convertedType(keyword string) string {
	switch keyword {
	case "cbool":
		return "Boolean"
	case "cbyte", "csbyte":
		return "Byte"
	case "cchar":
		return "Char"
	case "cdate":
		return "Date"
	case "cdbl":
		return "Double"
	case "cdec":
		return "Decimal"
	case "cint", "cuint":
		return "Integer"
	case "clng", "culng":
		return "Long"
	case "cobj":
		return "Object"
	case "cshort", "cushort":
		return "Short"
	case "csng":
		return "Single"
	case "cstr":
		return "String"
	}
	return ""
}
