package protobuf

import (
	"cmp"
	"strconv"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/shape"
	"erkb/model"
)

const maxNesting = 100

// parser reads one file. A statement that it cannot read is reported and passed over.
type parser struct {
	*pool
	text   *repo.Text
	tokens []token
	// packageName is also the scope of the top level.
	packageName string
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.tokens[0]
	if t.text != "" {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(text string) bool {
	if p.peek().text != text {
		return false
	}
	p.next()
	return true
}

func (p *parser) at(t token) model.Location { return p.text.At(t.start, t.start+1) }

// skip passes the rest of a statement, or its block.
func (p *parser) skip() {
	for depth := 0; p.peek().text != "" && (depth > 0 || p.peek().text != "}"); {
		switch p.next().text {
		case "{":
			depth++
		case "}":
			if depth--; depth == 0 {
				return
			}
		case ";":
			if depth == 0 {
				return
			}
		}
	}
}

func (p *parser) fail(t token, expected string) {
	p.Warn(model.ReadSyntax, p.at(t), "expected %s; the statement was left out", expected)
	p.skip()
}

func (p *parser) file() {
	for t := p.peek(); t.text != ""; t = p.peek() {
		switch t.text {
		case "package":
			p.next()
			p.packageName = p.next().text
		case "message", "enum":
			p.declaration(p.packageName, 0)
		case "syntax", "edition", "import", "option", "service", "extend", ";":
			p.skip()
		case "export", "local":
			p.next()
		default:
			p.fail(p.next(), "a message, an enum or a service")
		}
	}
}

// block calls statement for each statement between braces, and returns the line of the closing one.
func (p *parser) block(statement func()) int {
	opening := p.peek()
	if !p.accept("{") {
		p.fail(opening, `"{"`)
		return 0
	}
	for p.peek().text != "}" && p.peek().text != "" {
		switch p.peek().text {
		case "option", "reserved", "extensions", "extend", ";":
			p.skip()
		default:
			statement()
		}
	}
	closing := p.next()
	if closing.text == "" {
		p.Warn(model.ReadSyntax, p.at(opening), `this "{" is never closed`)
	}
	return p.text.Line(closing.start)
}

func (p *parser) declaration(scope string, depth int) {
	keyword, name := p.next(), p.next()
	if !name.isName() {
		p.fail(name, "a name")
		return
	}
	full := strings.TrimPrefix(scope+"."+name.text, ".")
	if keyword.text == "message" {
		p.message(keyword, full, depth)
		return
	}
	enum := &shape.Enum{Name: p.localName(full), Description: keyword.above, Location: p.at(keyword)}
	p.enums[full], p.Enums = enum, append(p.Enums, enum)
	enum.EndLine = p.block(func() {
		value, isAssigned := p.next(), p.accept("=")
		number, err := strconv.ParseInt(p.peek().text, 0, 64)
		if !value.isName() || !isAssigned || err != nil {
			p.fail(value, `"NAME = number"`)
			return
		}
		enum.Values, enum.Numbers = append(enum.Values, value.text), append(enum.Numbers, number)
		p.skip()
	})
}

// localName is a type's name without its package: "Order.Item".
func (p *parser) localName(full string) string { return strings.TrimPrefix(full, p.packageName+".") }

func (p *parser) message(first token, full string, depth int) {
	if depth > maxNesting {
		p.Warn(model.ReadLimit, p.at(first), "messages are nested deeper than the limit of %d", maxNesting)
		p.skip()
		return
	}
	message := p.Add(&shape.Shape{Name: p.localName(full), Namespace: p.packageName, Description: first.above, Location: p.at(first)})
	p.messages[full] = message
	message.EndLine = p.block(func() {
		switch t := p.peek(); {
		case (t.text == "message" || t.text == "enum") && len(p.tokens) > 2 && p.tokens[2].text == "{":
			p.declaration(full, depth+1)
		case t.text == "oneof":
			p.next()
			p.next()
			p.block(func() { p.field(message, full, true, depth) })
		default:
			p.field(message, full, false, depth)
		}
	})
}

func (p *parser) field(message *shape.Shape, scope string, isOptional bool, depth int) {
	first := p.peek()
	field := &shape.Field{Location: p.at(first), IsList: p.accept("repeated")}
	isRequired := p.accept("required")
	isOptional = p.accept("optional") || isOptional
	field.Type = p.next().text
	if field.Type == "map" && p.accept("<") {
		key, _, value, _ := p.next(), p.accept(","), p.next(), p.accept(">")
		field.Type, field.IsList = "map<"+key.text+", "+value.text+">", true
	}
	name := p.peek()
	if !name.isName() || p.next() != name || !p.accept("=") || !p.next().isName() {
		p.fail(first, `a field: "type name = number;"`)
		return
	}
	field.Name = name.text
	if isRequired {
		field.Demand(model.RuleRequired, "", field.Location)
	}
	if p.accept("[") {
		p.options(field)
	}
	field.Description = cmp.Or(first.above, p.peek().behind)
	if field.Type == "group" {
		field.Name, field.Type = strings.ToLower(name.text), name.text
		p.message(first, scope+"."+name.text, depth+1)
	} else if !p.accept(";") {
		p.Warn(model.ReadSyntax, field.Location, `expected ";" after the field %s`, field.Name)
	}
	message.Fields = append(message.Fields, field)
	p.uses = append(p.uses, use{field, scope, isOptional})
}

// options reads up to the "]". It needs only each value and the last part of the name before it.
func (p *parser) options(field *shape.Field) {
	var name token
	var list []string
	for depth := 1; depth > 0 && p.peek().text != "" && p.peek().text != ";"; {
		switch t := p.next(); {
		case t.text == "[":
			depth++
		case t.text == "]":
			if depth--; len(list) > 0 {
				applyOption(field, name.text, token{text: shape.List(list)}, p.at(name))
			}
			list = nil
		case depth > 1 && t.text != ",":
			list = append(list, t.value())
		case t.text == "=" || t.text == ":":
			if value := p.peek(); value.text != "{" && value.text != "[" {
				applyOption(field, name.text, p.next(), p.at(name))
			}
		case t.isName():
			name = t
		}
	}
}

// applyOption knows proto2's default, Google's field behaviour, and protovalidate with its forerunner.
func applyOption(field *shape.Field, name string, value token, at model.Location) {
	demand := func(kind model.ValidationKind) { field.Demand(kind, value.value(), at) }
	switch name = name[strings.LastIndexByte(name, '.')+1:]; name {
	case "default":
		if field.Default = value.text; value.isString() {
			field.Default = shape.Quote(value.value())
		}
	case "required", "field_behavior":
		if value.text == "true" || value.text == "REQUIRED" {
			field.Demand(model.RuleRequired, "", at)
		}
	case "email", "uri":
		if value.text == "true" {
			field.Demand(shape.FormatRule(name), "", at)
		}
	case "len":
		demand(model.RuleMinLength)
		demand(model.RuleMaxLength)
	case "min_len", "min_items":
		demand(model.RuleMinLength)
	case "max_len", "max_items":
		demand(model.RuleMaxLength)
	case "gte":
		demand(model.RuleMin)
	case "gt":
		demand(shape.Above)
	case "lte":
		demand(model.RuleMax)
	case "lt":
		demand(shape.Below)
	case "pattern":
		demand(model.RulePattern)
	case "in":
		demand(model.RuleOneOf)
	case "expression":
		demand(model.RuleCustom)
	}
}
