package prisma

import (
	"encoding/json"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/model"
)

// maxNesting bounds the lists and calls that an argument may nest.
const maxNesting = 64

// block is a model, view, enum, type, datasource or generator.
type block struct {
	keyword, name, description string
	fields                     []*field
	attributes                 attributes
	settings                   map[string]value
	// isDamaged is set when a line could not be read.
	isDamaged bool
	at        model.Location
}

// field is a field of a model, or a value of an enum.
type field struct {
	name, description  string
	typ                value
	isOptional, isList bool
	attributes         attributes
	at                 model.Location
}

// value is a string, a word, a list or a call. An attribute is a call, with or without its parentheses.
type value struct {
	// label is the name under which the value is passed.
	label                  string
	text                   string
	isText, isList, isCall bool
	items                  []value
	at                     model.Location
}

// argument finds the argument with a label.
func (v value) argument(label string) value {
	if i := slices.IndexFunc(v.items, func(item value) bool { return item.label == label }); i >= 0 {
		return v.items[i]
	}
	return value{}
}

// main finds the one argument whose label may be left out.
func (v value) main(label string) value {
	if labelled := v.argument(label); labelled.label != "" {
		return labelled
	}
	return v.argument("")
}

// list returns the items of a list; one value stands for a list of one.
func (v value) list() []value {
	if v.isList || v.text == "" {
		return v.items
	}
	return []value{v}
}

type attributes []value

func (all attributes) find(name string) (value, bool) {
	if i := slices.IndexFunc(all, func(attribute value) bool { return attribute.text == name }); i >= 0 {
		return all[i], true
	}
	return value{}, false
}

// text is the main argument of an attribute such as @map, or "".
func (all attributes) text(name string) string {
	attribute, _ := all.find(name)
	return attribute.main("name").text
}

type parser struct {
	scanner
	file        *repo.Text
	token       token
	diagnostics []model.Diagnostic
	// failed is set from a fault to the end of its line.
	failed bool
}

func parse(file *repo.Text) ([]*block, []model.Diagnostic) {
	p := &parser{scanner: scanner{content: file.Content}, file: file}
	var blocks []*block
	for p.advance(); ; {
		description := p.leadingDocumentation()
		if p.token.kind == endOfFile {
			return blocks, p.diagnostics
		}
		if read := p.block(); read != nil {
			read.description = description
			blocks = append(blocks, read)
		}
	}
}

func (p *parser) advance() token {
	current := p.token
	p.token = p.next()
	return current
}

func (p *parser) is(mark string) bool { return p.token.kind == symbol && p.token.text == mark }

func (p *parser) accept(mark string) bool {
	found := p.is(mark)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) here() model.Location { return p.file.At(p.token.start, p.token.start) }

// fail never quotes the text, which may be a connection string.
func (p *parser) fail(rule, message string) {
	if !p.failed {
		p.diagnostics = append(p.diagnostics, model.Warn(rule, p.here(), "%s", message))
	}
	p.failed = true
}

func (p *parser) word(what string) string {
	if p.token.kind != word {
		p.fail(model.ReadSyntax, "expected "+what)
		return ""
	}
	return p.advance().text
}

func (p *parser) leadingDocumentation() string {
	var lines []string
	for p.token.kind == endOfLine || p.token.kind == documentation {
		if read := p.advance(); read.kind == documentation {
			lines = append(lines, strings.TrimSpace(read.text[len("///"):]))
		}
	}
	return strings.Join(lines, "\n")
}

// atBlock reports whether the next tokens are a keyword, a name and a brace.
func (p *parser) atBlock() bool {
	switch p.token.text {
	case "model", "view", "enum", "type", "datasource", "generator":
		ahead := p.scanner
		if ahead.next().kind != word {
			return false
		}
		brace := ahead.next()
		for brace.kind == endOfLine {
			brace = ahead.next()
		}
		return brace.text == "{"
	}
	return false
}

func (p *parser) block() *block {
	if p.failed = false; !p.atBlock() {
		p.fail(model.ReadSyntax, "expected a model, view, enum, type, datasource or generator block")
		for p.token.kind != endOfFile && !p.atBlock() {
			p.advance()
		}
		return nil
	}
	start := p.token.start
	b := &block{keyword: p.advance().text, name: p.advance().text}
	p.leadingDocumentation()
	for p.advance(); ; {
		description := p.leadingDocumentation()
		if p.failed = false; p.token.kind == endOfFile || p.atBlock() {
			p.fail(model.ReadSyntax, "the "+b.keyword+" "+b.name+" has no closing brace")
		}
		if p.failed || p.is("}") {
			b.at = p.file.At(start, p.token.start+1)
			p.accept("}")
			return b
		}
		p.line(b, description)
	}
}

func (p *parser) line(b *block, description string) {
	switch {
	case p.accept("@@"):
		if attribute := p.value(0); !p.failed {
			b.attributes = append(b.attributes, attribute)
		}
	case b.keyword == "datasource" || b.keyword == "generator":
		p.setting(b)
	default:
		if read := p.field(b.keyword != "enum", description); !p.failed {
			b.fields = append(b.fields, read)
		}
	}
	isOver := func() bool { return p.token.kind == endOfLine || p.token.kind == endOfFile || p.is("}") }
	if !isOver() && p.token.kind != documentation && (b.keyword != "enum" || p.token.kind != word) {
		p.fail(model.ReadSyntax, "expected the end of the line")
	}
	for b.isDamaged = b.isDamaged || p.failed; p.failed && !isOver(); {
		p.advance()
	}
}

func (p *parser) setting(b *block) {
	name := p.word("the name of a setting")
	if !p.accept("=") {
		p.fail(model.ReadSyntax, `expected "="`)
		return
	}
	if b.settings == nil {
		b.settings = map[string]value{}
	}
	b.settings[name] = p.value(0)
}

func (p *parser) field(hasType bool, description string) *field {
	f := &field{at: p.here(), description: description}
	f.name = p.word("a field's name")
	if hasType && !p.failed {
		f.typ = p.value(0)
		if f.isList = p.accept("["); f.isList && !p.accept("]") {
			p.fail(model.ReadSyntax, `expected "]"`)
		}
		f.isOptional = p.accept("?")
	}
	for !p.failed && p.accept("@") {
		f.attributes = append(f.attributes, p.value(0))
	}
	if p.token.kind == documentation {
		f.description = strings.TrimSpace(f.description + "\n" + strings.TrimSpace(p.advance().text[len("///"):]))
	}
	return f
}

func (p *parser) value(depth int) value {
	v := value{at: p.here()}
	switch {
	case depth > maxNesting:
		p.fail(model.ReadLimit, "the arguments are nested more than 64 deep")
	case p.token.kind == brokenText:
		p.fail(model.ReadSyntax, "the string has no closing quote")
	case p.token.kind == text:
		v.text, v.isText = unquote(p.advance().text), true
	case p.accept("["):
		v.items, v.isList = p.items("]", depth), true
	default:
		if v.text = p.word("a name or a value"); !p.failed && p.accept("(") {
			v.items, v.isCall = p.items(")", depth), true
		}
	}
	return v
}

func (p *parser) items(closer string, depth int) []value {
	var items []value
	for p.leadingDocumentation(); !p.accept(closer); p.leadingDocumentation() {
		item := p.value(depth + 1)
		if label := item.text; !p.failed && p.accept(":") {
			item = p.value(depth + 1)
			item.label = label
		}
		if p.failed {
			break
		}
		items = append(items, item)
		if p.accept(",") || p.is(closer) {
			continue
		}
		// The closer may stand on a later line, but a field there means that it was forgotten.
		before := *p
		if p.leadingDocumentation(); !p.is(closer) {
			*p = before
			p.fail(model.ReadSyntax, `expected "," or "`+closer+`"`)
			break
		}
	}
	return items
}

// unquote reads a string, whose escapes are JSON's.
func unquote(quoted string) string {
	plain := quoted[1 : len(quoted)-1]
	if strings.Contains(plain, `\`) {
		_ = json.Unmarshal([]byte(quoted), &plain) // a bad escape leaves the text as it is written
	}
	return plain
}
