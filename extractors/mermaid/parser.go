package mermaid

import (
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// parser reads one erDiagram. A statement that it cannot read costs the rest of its line.
type parser struct {
	scanner
	builder *diagram.Builder
	file    string
	// groups holds the names of subgraphs, which a line may end at as if they were entities.
	groups map[string]bool
	fields []diagram.Field
	// namesFirst is set while the author writes "id int", which Mermaid draws just as well.
	namesFirst bool
	isExport   bool
}

func parse(builder *diagram.Builder, file string, b block) {
	start, _ := bodyStart(b.text)
	p := &parser{builder: builder, file: file, groups: subgraphs(b.text), isExport: strings.Contains(b.text[:start], model.ExportMark)}
	p.scanner = scanner{rest: b.text[start:], line: b.line + strings.Count(b.text[:start], "\n")}
	for p.skipLines(); p.rest != ""; p.skipLines() {
		if !p.take(";") && !p.skipPresentation() {
			p.statement()
		}
	}
}

func subgraphs(text string) map[string]bool {
	groups := map[string]bool{}
	for _, after := range strings.Split(text, "subgraph ")[1:] {
		line, _, _ := strings.Cut(after, "\n")
		header := scanner{rest: line}
		if name, found := header.name(); found && (header.atLineEnd() || header.take("[")) {
			groups[name] = true
		}
	}
	return groups
}

func (p *parser) here() model.Location { return model.Location{File: p.file, Line: p.line} }

func (p *parser) fail(message string) {
	p.builder.Warn(model.ReadSyntax, p.here(), "%s", message)
	p.restOfLine()
}

// skipPresentation passes over a statement that only says how to draw. Its keyword may also name an entity.
func (p *parser) skipPresentation() bool {
	before := p.scanner
	skipped := false
	switch strings.ToLower(p.run("-*.")) {
	case "end":
		skipped = p.atLineEnd()
	case "accdescr", "acctitle":
		if p.take("{") && p.skipPast("}") {
			return true
		}
		skipped = p.take(":")
	case "direction", "style", "classdef", "class", "subgraph", "title":
		skipped = !p.atLineEnd() && p.rest[0] != '{' && p.rest[0] != '[' && (p.cardinality() == diagram.Unstated || !p.connector())
	}
	if skipped {
		p.restOfLine()
	} else {
		p.scanner = before
	}
	return skipped
}

func (p *parser) statement() {
	at := p.here()
	name, found := p.entityName()
	switch {
	case !found:
		p.fail("expected the name of an entity")
	case p.take("{"):
		p.attributes(p.entity(name, at), at)
	case p.atLineEnd() || p.take(";"):
		if !p.groups[name] {
			p.entity(name, at)
		}
	default:
		p.relationship(name, at)
	}
}

// entityName passes over an alias, which is only shown, and over style classes.
func (p *parser) entityName() (string, bool) {
	name, found := p.name()
	if found && p.take("[") {
		if _, isQuoted := p.quoted('"'); !isQuoted {
			p.run("-*. ")
		}
		found = p.take("]")
	}
	if found && p.take(":::") {
		for p.run("-*."); p.take(","); {
			p.run("-*.")
		}
	}
	return name, found
}

func (p *parser) entity(written string, at model.Location) *model.Entity {
	name := diagram.SplitName(written)
	return p.builder.Entity(diagram.Name{Schema: decode(name.Schema), Name: decode(name.Name)}, at)
}

func (p *parser) relationship(left string, at model.Location) {
	link := diagram.Link{Location: at}
	if link.Left.Count = p.cardinality(); link.Left.Count != diagram.Unstated && p.connector() {
		link.Right.Count = p.cardinality()
	}
	if link.Right.Count == diagram.Unstated {
		p.fail("expected { or a relationship such as ||--o{ after the entity's name")
		return
	}
	right, found := p.entityName()
	if !found || !p.take(":") && !p.atLineEnd() {
		p.fail("expected an entity's name and a label after the relationship")
		return
	}
	if link.Label, found = p.prose(); !found {
		link.Label = p.bareLabel()
	}
	if !p.groups[left] && !p.groups[right] {
		link.Left.Entity, link.Right.Entity = p.entity(left, at), p.entity(right, at)
		p.builder.Link(link)
	}
}

// bareLabel takes one word, or more where the author forgot the quotes and no statement follows.
func (p *parser) bareLabel() string {
	label := p.run("-*.")
	for {
		before := p.scanner
		word := p.run("-*./'()")
		if word == "" || p.take("{") || p.cardinality() != diagram.Unstated && p.connector() {
			p.scanner = before
			return label
		}
		p.scanner = before
		if len(label) < maxSpan {
			label += " " + word
		}
		p.run("-*./'()")
	}
}

func (p *parser) attributes(entity *model.Entity, at model.Location) {
	p.fields = p.fields[:0]
	for p.skipLines(); !p.take("}"); p.skipLines() {
		before := p.scanner
		if p.attribute() {
			continue
		}
		p.scanner = before
		entity.Incomplete = true
		if p.rest == "" || p.startsStatement() {
			p.builder.Warn(model.ReadSyntax, at, "the attributes of %s have no closing }", entity.Name)
			break
		}
		p.builder.Warn(model.ReadSyntax, p.here(), "expected an attribute of %s: a type, a name, and perhaps keys and a quoted comment", entity.Name)
		if strings.HasSuffix(strings.TrimSpace(p.restOfLine()), "}") {
			break
		}
	}
	if p.line > at.Line {
		at.EndLine = p.line
	}
	if p.namesFirst = !p.isExport && diagram.NamesComeFirst(p.fields, p.namesFirst); p.namesFirst {
		entity.Confidence = model.Medium
		for i := range p.fields {
			p.fields[i].Name, p.fields[i].Type = p.fields[i].Type, p.fields[i].Name
		}
	}
	p.builder.Define(entity, at, p.fields)
}

func (p *parser) startsStatement() bool {
	before := p.scanner
	defer func() { p.scanner = before }()
	_, found := p.entityName()
	return found && (p.take("{") || p.cardinality() != diagram.Unstated && p.connector())
}

func (p *parser) attribute() bool {
	var field diagram.Field
	field.Location = p.here()
	field.Type = p.attributeWord()
	if p.take("?") {
		field.Nullable = new(true)
	}
	if field.Name = p.attributeWord(); field.Type == "" || field.Name == "" {
		return false
	}
	if name, starred := strings.CutPrefix(field.Name, "*"); starred && name != "" && !strings.Contains(name, "*") {
		field.Name, field.IsPrimaryKey = name, true
	}
	for p.key(&field) {
		p.take(",")
	}
	field.Description, _ = p.prose()
	// Another attribute may follow on the line, but half of one shows that this one was misread.
	if !p.atLineEnd() && p.rest[0] != '}' && !p.attributeFollows() {
		return false
	}
	field.Type, field.Name = decode(field.Type), decode(field.Name)
	p.fields = append(p.fields, field)
	return true
}

func (p *parser) attributeFollows() bool {
	before := p.scanner
	defer func() { p.scanner = before }()
	kind := p.attributeWord()
	p.take("?")
	return kind != "" && !strings.EqualFold(kind, "not") && p.attributeWord() != ""
}

func (p *parser) key(field *diagram.Field) bool {
	for _, key := range []string{"PK", "FK", "UK"} {
		if p.takeWord(key) {
			return field.Mark(key)
		}
	}
	return false
}

func (p *parser) attributeWord() string {
	if text, found := p.quoted('`'); found {
		return text
	}
	const marks = "-[]().,*~"
	start := p.rest
	word := p.run(marks)
	// "decimal(18, 2)" and "Map~string, int~" go on after the space.
	for strings.HasSuffix(word, ",") && len(word) < maxSpan && (strings.Count(word, "(") > strings.Count(word, ")") || strings.Count(word, "~") == 1) && p.run(marks) != "" {
		word = start[:len(start)-len(p.rest)]
	}
	return word
}
