package code

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/syntax"
)

// Captures is the vocabulary of every language's declarations. A pattern with @type or @member declares
// one, of the kind that it gives with (#set! kind "..."). Any other capture is a part: of the declaration
// in its own pattern, or else of the innermost one around it, unless it lies inside another of its parts.
// A part that ends in ".next" belongs to the declaration that follows it.
var Captures = []string{
	"import", "namespace", "namespace.name", "file.attribute",
	"type", "type.name", "type.bases", "type.body",
	"member", "member.name", "member.type", "member.value", "member.body", "member.interface", "member.receiver",
	"parameters", "generics", "modifier", "modifier.next", "attribute", "attribute.next", "docstring",
}

// item is a declaration with the parts from its own pattern, or one loose part.
type item struct {
	syntax.Capture
	match syntax.Match
	// nameStart tells apart the declarations that share a node, as in "int a, b;".
	nameStart int
}

// scope is an open declaration.
type scope struct {
	declaration *Declaration
	node        syntax.Node
	asType      *Type
	asMember    *Member
	// covered is the end of the last part, and headEnd the start of the body or value.
	covered, headEnd int
}

type builder struct {
	*Lowerer
	tree       *syntax.Tree
	open       []*scope
	namespaces []namespace
	// waiting holds the ".next" parts.
	waiting        []syntax.Capture
	plainAccessors []*Member
}

type namespace struct {
	name string
	end  int
}

func build(l *Lowerer, tree *syntax.Tree, matches []syntax.Match) {
	b := &builder{Lowerer: l, tree: tree}
	for _, next := range b.sortItems(matches) {
		b.closeBefore(next.Start)
		switch next.Name {
		case "import":
			b.addImports(next.Capture)
		case "namespace":
			b.openNamespace(next)
		case "file.attribute":
			b.File.Attributes = append(b.File.Attributes, b.Attributes(tree.Node(next.Capture))...)
		case "type", "member":
			b.declare(next)
		case "attribute.next", "modifier.next":
			b.waiting = append(b.waiting, next.Capture)
		default:
			b.addLoosePart(next.Capture)
		}
	}
	b.closeBefore(len(tree.Text) + 1)
}

// sortItems puts an outer node before those inside it, and sets aside the matches of other vocabularies.
func (b *builder) sortItems(matches []syntax.Match) []item {
	items := make([]item, 0, len(matches))
	for _, match := range matches {
		if slices.ContainsFunc(match.Captures, isForeign) {
			match.Captures = slices.Clone(match.Captures) // or it would keep every capture of the file alive
			b.File.tuning = append(b.File.tuning, match)
			continue
		}
		head := slices.IndexFunc(match.Captures, func(c syntax.Capture) bool {
			return c.Name == "type" || c.Name == "member" || c.Name == "namespace"
		})
		if head >= 0 {
			name, _ := match.Capture(match.Captures[head].Name + ".name")
			items = append(items, item{match.Captures[head], match, max(name.Start, match.Captures[head].Start)})
			continue
		}
		for _, capture := range match.Captures {
			items = append(items, item{Capture: capture, nameStart: len(b.tree.Text)})
		}
	}
	sortMatches(b.File.tuning)
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Or(a.Start-b.Start, b.End-a.End, a.nameStart-b.nameStart) })
	return items
}

func isForeign(c syntax.Capture) bool { return c.Name[0] != '_' && !slices.Contains(Captures, c.Name) }

func sortMatches(matches []syntax.Match) {
	slices.SortStableFunc(matches, func(a, b syntax.Match) int { return a.Captures[0].Start - b.Captures[0].Start })
}

func (b *builder) innermost() *scope {
	if len(b.open) == 0 {
		return nil
	}
	return b.open[len(b.open)-1]
}

func (b *builder) closeBefore(offset int) {
	for top := b.innermost(); top != nil && top.node.End() <= offset; top = b.innermost() {
		top.sign()
		if b.open = b.open[:len(b.open)-1]; top.asMember != nil && top.asMember.Kind == Accessor {
			b.sharePlain(top.asMember)
		}
	}
	for len(b.namespaces) > 0 && b.namespaces[len(b.namespaces)-1].end <= offset {
		b.namespaces = b.namespaces[:len(b.namespaces)-1]
	}
}

// sharePlain lets one Member stand for each "get;" of a file, and so on. They are most of an entity class's facts.
func (b *builder) sharePlain(accessor *Member) {
	property := b.innermost()
	if property == nil || property.asMember == nil || accessor.Body != nil || accessor.Attributes != nil || accessor.Modifiers != nil {
		return
	}
	at := slices.IndexFunc(b.plainAccessors, func(known *Member) bool { return known.Name == accessor.Name })
	if at < 0 {
		b.plainAccessors = append(b.plainAccessors, accessor)
	} else {
		property.asMember.Accessors[len(property.asMember.Accessors)-1] = b.plainAccessors[at]
	}
}

func (b *builder) namespace() string {
	if len(b.namespaces) == 0 {
		return ""
	}
	return b.namespaces[len(b.namespaces)-1].name
}

func (b *builder) openNamespace(next item) {
	if next.match.Property("scope") == "file" {
		next.End = len(b.tree.Text)
	}
	b.namespaces = append(b.namespaces, namespace{joinNames(b.namespace(), PlainName(next.match.Text("namespace.name"))), next.End})
}

func (b *builder) addImports(capture syntax.Capture) {
	for _, imported := range b.reader.Imports(b.Lowerer, b.tree.Node(capture)) {
		imported.Namespace = b.namespace()
		b.File.Imports = append(b.File.Imports, imported)
	}
}

func (b *builder) declare(next item) {
	node, top := b.tree.Node(next.Capture), b.innermost()
	// Several patterns may each give some parts of one declaration.
	if top == nil || top.node != node || top.declaration.NameSpan.Start != next.nameStart {
		if top = b.openScope(next, node); top == nil {
			return
		}
	}
	if modifier := next.match.Property("modifier"); modifier != "" && !top.declaration.Is(modifier) {
		top.declaration.Modifiers = append(top.declaration.Modifiers, modifier)
	}
	for _, part := range next.match.Captures {
		b.addPart(top, part)
	}
}

// openScope returns nil for a member inside another member, which is part of that one's body.
func (b *builder) openScope(next item, node syntax.Node) *scope {
	var outer *scope
	for _, candidate := range slices.Backward(b.open) {
		if outer = candidate; outer.node != node {
			break
		}
		outer = nil
	}
	waiting, kind := b.waiting, next.match.Property("kind")
	b.waiting = nil
	opened := &scope{node: node, headEnd: node.End()}
	if next.Name == "type" {
		opened.asType = b.newType(outer, TypeKind(cmp.Or(kind, string(Class))))
		opened.declaration = &opened.asType.Declaration
	} else {
		if opened.asMember = b.newMember(outer, MemberKind(cmp.Or(kind, string(Field))), node); opened.asMember == nil {
			return nil
		}
		opened.declaration = &opened.asMember.Declaration
	}
	name, isNamed := next.match.Capture(next.Name + ".name")
	if !isNamed {
		name.Start, name.End = node.Start(), node.Start()
	}
	d := opened.declaration
	d.Span, d.Name = b.Span(node), PlainName(name.Text)
	d.NameSpan = b.File.Span(min(name.Start, d.End), min(name.End, d.End))
	for _, part := range waiting {
		if holder := b.tree.Node(part).Parent(); holder.Start() <= node.Start() && node.End() <= holder.End() {
			part.Name = strings.TrimSuffix(part.Name, ".next")
			b.addPart(opened, part)
			d.Start = min(d.Start, part.Start)
		}
	}
	b.open = append(b.open, opened)
	return opened
}

func (b *builder) newType(outer *scope, kind TypeKind) *Type {
	declared := &Type{Kind: kind, Namespace: b.namespace()}
	if outer != nil && outer.asType != nil {
		declared.Outer = outer.asType
		outer.asType.Nested = append(outer.asType.Nested, declared)
	}
	b.File.Types = append(b.File.Types, declared)
	return declared
}

func (b *builder) newMember(outer *scope, kind MemberKind, node syntax.Node) *Member {
	member := &Member{Kind: kind}
	switch {
	case outer == nil:
		b.File.Members = append(b.File.Members, member)
	case outer.asType != nil:
		member.Owner = outer.asType
		outer.asType.Members = append(outer.asType.Members, member)
	case kind == Accessor:
		member.Owner = outer.asMember.Owner
		outer.asMember.Accessors = append(outer.asMember.Accessors, member)
		outer.headEnd = min(outer.headEnd, node.Start())
	default:
		return nil
	}
	return member
}

func (b *builder) addLoosePart(part syntax.Capture) {
	top := b.innermost()
	if top == nil || part.Start < top.covered {
		return
	}
	first := len(b.open) - 1
	for first > 0 && b.open[first-1].node == top.node {
		first--
	}
	// In "int a = f(static x => x), b;" the modifier is not b's.
	if first < len(b.open)-1 && part.Start > b.open[first].headEnd {
		return
	}
	for _, sharing := range b.open[first:] {
		b.addPart(sharing, part)
	}
	if part.Name != "type.body" {
		top.covered = part.End
	}
}

func (b *builder) addPart(to *scope, part syntax.Capture) {
	d := to.declaration
	switch part.Name {
	case "type", "member", "type.name", "member.name":
		return
	case "modifier":
		// Only TypeScript's "?" comes after the name.
		if part.End <= d.NameSpan.Start || part.Text == "?" && b.tree.Node(part).Parent() == to.node {
			d.Modifiers = append(d.Modifiers, part.Text)
		}
		return
	}
	node := b.tree.Node(part)
	switch {
	case node.IsExtra():
	case part.Name == "docstring":
		if to.asType != nil {
			d.Docstring = b.Expr(node).Str()
		}
	case part.Name == "attribute" && (part.End <= d.NameSpan.Start || node.Parent() == to.node):
		d.Attributes = append(d.Attributes, b.Attributes(node)...)
	case part.Name == "parameters" && part.Start < to.headEnd:
		d.Parameters = b.Parameters(node)
	case part.Name == "generics" && node.Parent() == to.node && b.reader.Generics != nil:
		b.reader.Generics(b.Lowerer, node, d)
	case to.asType != nil:
		b.addTypePart(to, part.Name, node)
	default:
		b.addMemberPart(to, part.Name, node)
	}
}

func (b *builder) addTypePart(to *scope, part string, node syntax.Node) {
	switch part {
	case "type.bases":
		b.reader.Bases(b.Lowerer, node, to.asType)
	case "type.body":
		to.asType.Body = b.Defer(node)
		to.headEnd = min(to.headEnd, node.Start())
	}
}

func (b *builder) addMemberPart(to *scope, part string, node syntax.Node) {
	member := to.asMember
	switch part {
	case "member.type":
		member.Type = b.Type(node)
	case "member.interface":
		member.Interface = b.Type(node)
	case "member.receiver":
		if receivers := b.Parameters(node); len(receivers) > 0 {
			member.Receiver = receivers[0]
		}
	case "member.value":
		member.Value = b.Defer(node)
		to.headEnd = min(to.headEnd, node.Start())
	case "member.body":
		member.Body = b.Defer(node)
		to.headEnd = min(to.headEnd, node.Start())
	}
}

// sign sets the signature, once every part is known.
func (s *scope) sign() {
	d, start := s.declaration, s.node.Start()
	if count := len(d.Attributes); count > 0 && d.Attributes[count-1].End <= d.NameSpan.Start {
		for child := range s.node.Children() {
			if start = child.Start(); start >= d.Attributes[count-1].End && !child.IsExtra() {
				break
			}
		}
	}
	end := min(s.headEnd, d.End)
	start = min(start, end)
	d.Signature = d.File.Span(start, start+len(strings.TrimRight(d.File.Content[start:end], " \t\n={;:")))
}

// PlainName takes the quotes, the white space and C#'s "@" out of a name.
func PlainName(text string) string {
	if len(text) > 1 && (text[0] == '"' || text[0] == '\'') {
		return text[1 : len(text)-1]
	}
	if !strings.ContainsAny(text, "@ \t\n") {
		return text
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "@", "")
}

// RuleCaptures let a user's pattern declare a validation rule, in any language.
var RuleCaptures = []string{"rule", "rule.field", "rule.value"}
