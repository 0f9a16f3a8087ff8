package vb

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/tokens"
)

// declarations reads what is in a file, a namespace or a type, up to its End.
func (p *parser) declarations(namespace string, owner *code.Type) {
	defer func(depth int) { p.depth = depth }(p.depth)
	for p.descend(); p.nextStatement() && !p.atEnd(); {
		first := p.at
		p.declaration(namespace, owner)
		p.skipLine()
		p.at = max(p.at, first+1)
	}
}

// header is the start of a declaration: the positions of its first attribute and of its first modifier.
type header struct {
	code.Declaration
	first, signature int
}

func (p *parser) header() header {
	h := header{first: p.at}
	h.Attributes = p.attributes()
	for h.signature = p.at; isModifier(p.word()) && p.IsName(p.at+1); p.at++ {
		h.Modifiers = append(h.Modifiers, p.word())
	}
	return h
}

func isModifier(word string) bool {
	switch word {
	case "public", "private", "protected", "friend", "shared", "shadows", "overloads", "overrides", "overridable",
		"notoverridable", "mustoverride", "mustinherit", "notinheritable", "partial", "readonly", "writeonly", "default",
		"withevents", "widening", "narrowing", "async", "iterator", "custom", "const", "dim", "static",
		"byval", "byref", "optional", "paramarray":
		return true
	}
	return false
}

func (p *parser) declaration(namespace string, owner *code.Type) {
	h := p.header()
	clear(p.locals)
	switch keyword := p.word(); {
	case keyword == "imports":
		p.imports()
	case keyword == "namespace":
		p.at++
		closeBlock := p.open("Namespace", h.first)
		p.declarations(strings.Trim(namespace+"."+p.typeRef().FullName(), "."), nil)
		closeBlock()
	case slices.Contains([]string{"class", "module", "structure", "interface", "enum"}, keyword):
		p.typeDeclaration(h, namespace, owner)
	case owner == nil:
	case keyword == "inherits" || keyword == "implements":
		for p.at++; p.IsName(p.at); p.acceptOpening(',') {
			owner.Bases = append(owner.Bases, p.typeRef())
		}
	case keyword == "sub" || keyword == "function" || keyword == "operator":
		owner.Members = append(owner.Members, p.method(h, owner))
	case keyword == "property" || keyword == "event":
		owner.Members = append(owner.Members, p.property(h, owner))
	case keyword != "delegate" && keyword != "declare" && (len(h.Modifiers) > 0 || owner.Kind == code.Enum):
		p.fields(h, owner)
	}
}

func (p *parser) imports() {
	for p.at++; p.IsName(p.at); p.acceptOpening(',') {
		first, imported := p.at, &code.Import{Name: "*"}
		if p.IsMark(p.at+1, '=') {
			imported.Name, imported.Alias = "", p.Text(p.at)
			p.at += 2
		}
		named := p.typeRef()
		if imported.Module, imported.Span = named.FullName(), p.since(first); imported.Alias != "" {
			imported.Type = named
		}
		p.file.Imports = append(p.file.Imports, imported)
	}
}

func (p *parser) attributes() code.Attributes {
	var attributes code.Attributes
	for p.acceptOpening('<') {
		for p.IsName(p.at) {
			first := p.at
			if p.IsMark(p.at+1, ':') { // Assembly: or Module:
				p.at += 2
			}
			name, _ := p.name()
			for p.acceptMark('.') {
				name, _ = p.name()
			}
			attribute := &code.Expr{Kind: code.Call, Name: strings.TrimSuffix(name, "Attribute"), Args: p.arguments()}
			attributes = append(attributes, p.finish(first, attribute))
			p.acceptOpening(',')
		}
		p.acceptClosing('>')
		p.skipNewline()
	}
	return attributes
}

func (p *parser) typeDeclaration(h header, namespace string, outer *code.Type) {
	keyword, kind := p.Text(p.at), code.TypeKind(p.word())
	if kind == "structure" {
		kind = code.Struct
	}
	p.at++
	declared := &code.Type{Declaration: h.Declaration, Kind: kind, Namespace: namespace, Outer: outer}
	declared.Name, declared.NameSpan = p.name()
	declared.TypeParameters = p.typeParameters()
	if p.accept("As") && p.IsName(p.at) {
		declared.Bases = append(declared.Bases, p.typeRef())
	}
	declared.Signature = p.since(h.signature)
	if p.file.Types = append(p.file.Types, declared); outer != nil {
		outer.Nested = append(outer.Nested, declared)
	}
	closeBlock := p.open(keyword, h.signature)
	p.declarations(namespace, declared)
	closeBlock()
	declared.Span = p.since(h.first)
}

func (p *parser) typeParameters() []*code.TypeParameter {
	if !p.atTypeArguments() {
		return nil
	}
	var parameters []*code.TypeParameter
	for p.at += 2; p.IsName(p.at); p.acceptOpening(',') {
		p.accept("In", "Out")
		parameter := &code.TypeParameter{}
		if parameter.Name, _ = p.name(); p.accept("As") {
			for isList := p.acceptMark('{'); p.IsName(p.at); {
				parameter.Constraints = append(parameter.Constraints, p.typeRef())
				if !isList || !p.acceptOpening(',') {
					p.acceptMark('}')
					break
				}
			}
		}
		parameters = append(parameters, parameter)
	}
	p.acceptClosing(')')
	return parameters
}

func (p *parser) parameters() []*code.Parameter {
	var parameters []*code.Parameter
	for more := p.acceptOpening('('); more && !p.acceptClosing(')'); {
		h := p.header()
		parameter := &code.Parameter{Modifiers: h.Modifiers, Attributes: h.Attributes}
		if declared := p.variable(); declared != nil {
			parameter.Name, parameter.Type, parameter.Default = declared.Name, declared.Type, declared.Right
		}
		parameter.Span = p.since(h.first)
		parameters = append(parameters, parameter)
		if more = p.acceptOpening(','); !more {
			p.acceptClosing(')')
		}
	}
	return parameters
}

// memberHead reads from the keyword to the end of the parameters.
func (p *parser) memberHead(h header, kind code.MemberKind, owner *code.Type) *code.Member {
	member := &code.Member{Declaration: h.Declaration, Kind: kind, Owner: owner}
	p.at++
	first := p.at
	for !p.atStatementEnd() && !p.IsMark(p.at, '(') && (p.at == first || p.Kind(p.at) == tokens.Mark && !p.IsName(first)) {
		p.at++ // a name, or an operator of one or two marks
	}
	member.NameSpan = p.since(first)
	member.Name = strings.TrimSuffix(member.NameSpan.Text(), "]")
	member.TypeParameters = p.typeParameters()
	member.Parameters = p.parameters()
	return member
}

func (p *parser) method(h header, owner *code.Type) *code.Member {
	keyword := p.Text(p.at)
	member := p.memberHead(h, code.Method, owner)
	if strings.EqualFold(member.Name, "New") {
		member.Kind = code.Constructor
	}
	if member.Attributes.Find("Extension") != nil && len(member.Parameters) > 0 {
		member.Parameters[0].Modifiers = append(member.Parameters[0].Modifiers, "this")
	}
	if p.accept("As") {
		p.attributes()
		member.Type = p.typeRef()
	}
	p.skipClauses()
	member.Signature = p.since(h.signature)
	if owner.Kind != code.Interface && !member.Is("mustoverride") {
		member.Body = code.Ready(p.closedBlock(keyword, h.signature))
	}
	member.Span = p.since(h.first)
	return member
}

// skipClauses passes over Handles and Implements, whose lists may break after a comma.
func (p *parser) skipClauses() {
	for !p.atStatementEnd() {
		if !p.acceptOpening(',') {
			p.at++
		}
	}
}

// property also reads an event, which is a Field as in C#.
func (p *parser) property(h header, owner *code.Type) *code.Member {
	keyword, kind := p.Text(p.at), code.Property
	if p.word() == "event" {
		kind = code.Field
	}
	member := p.memberHead(h, kind, owner)
	declared := &code.Expr{}
	member.Signature = p.typeAndValue(declared, h.signature)
	member.Type, member.Value = declared.Type, code.Ready(declared.Right)
	p.skipClauses()
	if p.atAccessor() {
		closeBlock := p.open(keyword, h.signature)
		for p.atAccessor() && p.nextStatement() {
			member.Accessors = append(member.Accessors, p.accessor(owner))
		}
		p.nextStatement()
		closeBlock()
	}
	member.Span = p.since(h.first)
	return member
}

func (p *parser) atAccessor() bool {
	defer func(at int) { p.at = at }(p.at)
	p.nextStatement()
	p.attributes()
	for isModifier(p.word()) {
		p.at++
	}
	return p.IsWord(p.at, "Get", "Set", "AddHandler", "RemoveHandler", "RaiseEvent")
}

func (p *parser) accessor(owner *code.Type) *code.Member {
	h := p.header()
	accessor := &code.Member{Declaration: h.Declaration, Kind: code.Accessor, Owner: owner}
	keyword := p.Text(p.at)
	accessor.Name = p.word()
	p.at++
	accessor.Parameters = p.parameters()
	accessor.Body = code.Ready(p.closedBlock(keyword, h.signature))
	accessor.Span = p.since(h.first)
	return accessor
}

func (p *parser) fields(h header, owner *code.Type) {
	kind := code.Field
	if owner.Kind == code.Enum {
		kind = code.EnumValue
	}
	for _, declared := range p.variables() {
		member := &code.Member{Declaration: h.Declaration, Kind: kind, Owner: owner, Type: declared.Type, Value: code.Ready(declared.Right)}
		member.Name, member.Span = declared.Name, p.since(h.first)
		member.NameSpan = p.file.Span(declared.Start, declared.Start+len(declared.Name))
		member.Signature = p.file.Span(p.offset(h.signature), member.NameSpan.End)
		if declared.Type != nil {
			member.Signature.End = max(declared.Type.End, member.NameSpan.End)
		}
		owner.Members = append(owner.Members, member)
	}
}

// variables reads "a, b As T, c As New U", as Declare nodes.
func (p *parser) variables() []*code.Expr {
	var all []*code.Expr
	for declared := p.variable(); declared != nil; declared = p.variable() {
		if all = append(all, declared); !p.acceptOpening(',') {
			break
		}
	}
	for i := len(all) - 2; i >= 0; i-- {
		if all[i].Type == nil && all[i].Right == nil {
			all[i].Type = all[i+1].Type
		}
	}
	return all
}

func (p *parser) variable() *code.Expr {
	first := p.at
	name, _ := p.name()
	if name == "" {
		return nil
	}
	p.locals[strings.ToLower(name)] = true
	declared := &code.Expr{Kind: code.Declare, Name: name}
	p.acceptMark('?')
	isArray := p.IsMark(p.at, '(')
	p.arguments()
	p.typeAndValue(declared, first)
	if isArray && declared.Type != nil {
		declared.Type = &code.TypeRef{Span: declared.Type.Span, Shape: code.ArrayOf, Args: []*code.TypeRef{declared.Type}}
	}
	return p.finish(first, declared)
}

// typeAndValue reads "As T = value" or "As New T(…)". It returns the span from a token to the end of the type.
func (p *parser) typeAndValue(declared *code.Expr, first int) code.Span {
	if p.accept("As") {
		if p.attributes(); p.IsWord(p.at, "New") {
			declared.Right = p.creation()
			if declared.Type = declared.Right.Type; declared.Type != nil {
				return p.file.Span(p.offset(first), declared.Type.End)
			}
		} else {
			declared.Type = p.typeRef()
		}
	}
	signature := p.since(first)
	if p.acceptOpening('=') {
		declared.Right = p.expression()
	}
	return signature
}
