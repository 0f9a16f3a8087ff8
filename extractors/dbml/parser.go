package dbml

import (
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// parser reads the elements of a file. A line that it cannot read is reported and passed over.
type parser struct {
	lexer
	token token
	// lastLine is that of the token before the current one.
	lastLine int
	document *document
	// columns is reused by each table as it grows.
	columns []column
}

func parse(path, content string) *document {
	p := &parser{lexer: lexer{rest: content, line: 1}, document: &document{path: path}}
	for p.advance(); p.token.kind != endOfFile; {
		p.element()
	}
	return p.document
}

func (p *parser) advance() token {
	taken := p.token
	p.lastLine = p.line
	p.token = p.next()
	return taken
}

func (p *parser) peek() token {
	ahead := p.lexer
	return ahead.next()
}

func (p *parser) take(symbol string) bool {
	found := p.token.is(symbol)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) takeWord(keyword string) bool {
	found := p.token.isWord(keyword)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) here() model.Location {
	return model.Location{File: p.document.path, Line: p.token.line}
}

// since extends a location to the last token that was taken.
func (p *parser) since(at model.Location) model.Location {
	if p.lastLine > at.Line {
		at.EndLine = p.lastLine
	}
	return at
}

func (p *parser) warn(rule string, at model.Location, format string, args ...any) {
	p.document.diagnostics = diagram.Report(p.document.diagnostics, model.Warn(rule, at, format, args...))
}

func (p *parser) atLineEnd() bool { return p.token.startsLine || p.token.is("}") }

// fail reports the statement that starts at the location, and passes over its line and any block that opens there.
func (p *parser) fail(at model.Location, expected string) {
	if p.token.kind == unclosed {
		p.warn(model.ReadSyntax, p.here(), "a quote or comment is not closed")
	} else {
		p.warn(model.ReadSyntax, at, "expected %s", expected)
	}
	for !p.token.is("}") && p.token.kind != endOfFile && (!p.token.startsLine || p.token.line == at.Line) {
		if p.token.is("{") {
			p.skipBlock()
		} else {
			p.advance()
		}
	}
}

func (p *parser) skipBlock() {
	at := p.here()
	for depth := 0; ; {
		switch {
		case p.token.kind == endOfFile || p.startsElement():
			p.warn(model.ReadSyntax, at, "the block has no closing }")
			return
		case p.token.is("{"):
			depth++
		case p.token.is("}"):
			depth--
		}
		if p.advance(); depth == 0 {
			return
		}
	}
}

// startsElement spots the header of a table or enum, at which a block that lacks its end stops.
func (p *parser) startsElement() bool {
	if !p.token.startsLine || !p.token.isWord("table") && !p.token.isWord("enum") && !p.token.isWord("tablepartial") {
		return false
	}
	ahead := p.lexer
	for next := ahead.next(); !next.startsLine && !next.is("}"); next = ahead.next() {
		if next.is("{") {
			return true
		}
	}
	return false
}

// block calls member for each statement between braces. A member must take at least one token.
func (p *parser) block(at model.Location, member func()) bool {
	if !p.take("{") {
		p.fail(at, "{ after the header")
		return false
	}
	for !p.take("}") {
		if p.token.kind == endOfFile || p.startsElement() {
			p.warn(model.ReadSyntax, at, "the block has no closing }")
			break
		}
		p.token.startsLine = false
		member()
	}
	return true
}

func (p *parser) element() {
	at, keyword := p.here(), p.token
	if keyword.kind != word {
		p.fail(at, "an element such as Table, Enum or Ref")
		p.take("}")
		return
	}
	p.advance()
	switch strings.ToLower(keyword.value) {
	case "table":
		p.table(at, &p.document.tables)
	case "tablepartial":
		p.table(at, &p.document.partials)
	case "enum":
		p.enum(at)
	case "ref":
		p.refElement(at)
	case "use", "reuse":
		p.fileImport(at)
	case "project":
		p.project(at)
	case "tablegroup", "note", "records", "diagramview", "dep", "metadata":
		p.skipElement()
	default:
		p.fail(at, "an element such as Table, Enum or Ref")
	}
}

// skipElement passes over what is left of a statement that defines no schema.
func (p *parser) skipElement() {
	for !p.token.is("{") && !p.atLineEnd() {
		switch {
		case p.token.is("["):
			p.settings(func(string) {})
		case p.take("("):
			for p.token.isName() || p.token.is(",") {
				p.advance()
			}
		case p.take(":") && p.token.isString():
			p.advance()
		case !p.atLineEnd() && !p.token.is("{"):
			p.advance()
		}
	}
	if p.token.is("{") {
		p.skipBlock()
	}
}

func (p *parser) project(at model.Location) {
	if p.token.isName() {
		p.advance()
	}
	p.block(at, func() {
		if p.takeWord("database_type") && p.take(":") && p.token.isString() {
			p.document.dialect, _ = model.ParseDialect(strings.ReplaceAll(p.token.value, " ", ""))
		}
		p.skipElement()
	})
}

// path reads names that are joined by dots. It stops at the parenthesis of "table.(a, b)".
func (p *parser) path() []string {
	var parts []string
	for p.token.isName() {
		if parts = append(parts, p.advance().value); !p.take(".") {
			break
		}
	}
	return parts
}

func nameOf(parts []string) diagram.Name {
	if len(parts) == 0 {
		return diagram.Name{}
	}
	last := len(parts) - 1
	return diagram.Name{Schema: strings.Join(parts[:last], "."), Name: parts[last]}
}

func (p *parser) enum(at model.Location) {
	name := nameOf(p.path())
	if name.Name == "" {
		p.fail(at, "the enum's name")
		return
	}
	enum := &model.Enum{Object: model.Object{Name: name.Name, Schema: name.Schema}, Values: []string{}}
	read := p.block(at, func() {
		valueAt := p.here()
		if !p.token.isName() && p.token.kind != text {
			p.fail(valueAt, "a value of the enum")
			return
		}
		value := p.advance().value
		if p.settings(func(string) {}) && (p.atLineEnd() || p.take(",")) {
			enum.Values = append(enum.Values, value)
		} else {
			p.fail(valueAt, "one value of the enum on the line")
		}
	})
	if read {
		enum.Sources = []model.Origin{{Kind: Kind, Location: p.since(at)}}
		p.document.enums = append(p.document.enums, enum)
	}
}

func (p *parser) fileImport(at model.Location) {
	imported := fileImport{Location: at, aliases: map[string]diagram.Name{}}
	member := func() {
		memberAt := p.here()
		if p.token.kind != word {
			p.fail(memberAt, "the kind and name of what is imported")
			return
		}
		p.advance()
		if name := nameOf(p.path()); p.takeWord("as") && p.token.isName() {
			imported.aliases[p.advance().value] = name
		}
		p.take(",")
	}
	if !p.take("*") && !p.block(at, member) {
		return
	}
	if !p.takeWord("from") || !p.token.isString() {
		p.fail(at, "from and a quoted path")
		return
	}
	imported.path = p.advance().value
	p.document.imports = append(p.document.imports, imported)
}

// settings reads a list in square brackets, if one follows. It gives apply each name in lower case, with the
// value as the current token, and passes over what apply leaves of that.
func (p *parser) settings(apply func(name string)) bool {
	if !p.take("[") {
		return true
	}
	for !p.take("]") {
		if p.token.kind != word {
			return false
		}
		name := strings.ToLower(p.words())
		p.take(":")
		apply(name)
		for !p.take(",") && !p.token.is("]") {
			if p.atLineEnd() || p.token.kind == unclosed {
				return false
			}
			p.advance()
		}
	}
	return true
}

// words reads a phrase such as "not null".
func (p *parser) words() string {
	phrase := p.advance().value
	if p.token.kind == word && !p.token.startsLine {
		phrase += " " + p.advance().value
	}
	return phrase
}

// stringValue takes the current token if it is quoted.
func (p *parser) stringValue() string {
	if !p.token.isString() {
		return ""
	}
	return p.advance().value
}
