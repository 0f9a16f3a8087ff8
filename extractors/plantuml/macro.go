package plantuml

import (
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// macro is a !define, a !definelong, a !procedure or a !function.
type macro struct {
	// kind is the keyword that defined it.
	kind                 string
	parameters, defaults []string
	// isConstant is set for a !define that has no parentheses.
	isConstant bool
	text       string
	body       []line
	running    bool
}

func (p *preprocessor) header(kind, text string) (m *macro, rest string) {
	name, rest := cutName(text)
	m = &macro{kind: kind}
	parameters, rest, isCall := cutArguments(rest)
	m.isConstant = !isCall
	for _, parameter := range parameters {
		parameter, fallback, _ := strings.Cut(parameter, "=")
		m.parameters = append(m.parameters, strings.TrimSpace(parameter))
		m.defaults = append(m.defaults, strings.TrimSpace(fallback))
	}
	others := slices.DeleteFunc(p.macros[name], func(other *macro) bool { return len(other.parameters) == len(m.parameters) })
	p.macros[name] = append(others, m)
	return m, strings.TrimSpace(rest)
}

func (p *preprocessor) define(text string) {
	m, body := p.header("define", text)
	m.text = body
}

func (p *preprocessor) defineLong(kind, text string, following []line) (taken int) {
	m, rest := p.header(kind, text)
	if strings.HasPrefix(strings.TrimPrefix(rest, "!"), "return") {
		m.body = []line{{text: "!" + strings.TrimPrefix(rest, "!"), at: p.current.at}}
		return 0
	}
	if m.body = until(following, "end"+kind); len(m.body) == len(following) {
		p.warn(model.ReadSyntax, "!%s has no !end%s", kind, kind)
	}
	return len(m.body)
}

// maxCall bounds the search for the parenthesis that closes a call.
const maxCall = 4 << 10

// cutArguments reads "(a, "b, c", d(e))" from the front of a text.
func cutArguments(text string) (arguments []string, rest string, found bool) {
	if !strings.HasPrefix(text, "(") {
		return nil, text, false
	}
	depth, start, quoted := 0, 1, false
	for at := range min(len(text), maxCall) {
		switch c := text[at]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')' && depth > 1:
			depth--
		case c == ')' || c == ',' && depth == 1:
			if argument := strings.TrimSpace(text[start:at]); argument != "" || c == ',' || arguments != nil {
				arguments = append(arguments, argument)
			}
			if start = at + 1; c == ')' {
				return arguments, text[start:], true
			}
		}
	}
	return nil, text, false
}

// replaceNames gives replace each name with the text after it, and goes on from the rest that it returns.
func replaceNames(text string, replace func(name, after string) (value, rest string)) string {
	var result strings.Builder
	for text != "" {
		name, after := cutName(text)
		if name == "" {
			name, text = text[:1], text[1:]
		} else {
			name, text = replace(name, after)
		}
		result.WriteString(name)
	}
	return result.String()
}

func (p *preprocessor) expand(text string) string {
	if len(p.macros)+len(p.variables) == 0 && !strings.Contains(text, "(") {
		return text
	}
	p.nesting++
	defer func() { p.nesting-- }()
	return replaceNames(text, func(name, after string) (string, string) {
		value, rest, found := p.lookUp(name, after)
		if !found || !p.spend(len(value)) {
			return name, after
		}
		return value, rest
	})
}

// lookUp returns the value of a variable, or of a macro that takes its arguments from the text after it.
func (p *preprocessor) lookUp(name, after string) (value, rest string, found bool) {
	if value, found = p.locals[name]; found {
		return value, after, true
	}
	if value, found = p.variables[name]; found {
		return value, after, true
	}
	arguments, rest, isCall := cutArguments(after)
	m := p.overload(name, len(arguments), isCall)
	if m == nil || !p.spend(0) {
		return "", after, false
	}
	if m.isConstant {
		arguments, rest = nil, after
	}
	if new(diagram.Field).Mark(name) {
		p.current.marks = append(p.current.marks, name)
	}
	return p.invoke(m, arguments), rest, true
}

func (p *preprocessor) overload(name string, count int, isCall bool) (best *macro) {
	for _, m := range p.macros[name] {
		fits := m.isConstant || isCall && count <= len(m.parameters)
		if fits && !m.running && (best == nil || isCall && len(m.parameters) == count) {
			best = m
		}
	}
	if isCall && p.macros[name] == nil && strings.HasPrefix(p.current.text, name) {
		return customary(name, count)
	}
	return best
}

// customary stands in for the usual macros where their definitions lie in an include that cannot be read.
func customary(name string, count int) *macro {
	m := &macro{kind: "define", parameters: []string{"x", "y"}, defaults: []string{"", ""}}
	switch strings.ToLower(strings.TrimPrefix(name, "$")) {
	case "table":
		if m.text = `entity "x"`; count == 2 {
			m.text = `entity "y" as x`
		}
	case "primary_key", "foreign_key", "not_null", "column", "pk", "fk":
		m.text = "x y"
	default:
		return nil
	}
	return m
}

func (p *preprocessor) invoke(m *macro, arguments []string) string {
	values := p.bind(m, arguments)
	substitute := func(text string) string {
		text = replaceNames(text, func(name, after string) (string, string) {
			if value, isParameter := values[name]; isParameter && p.spend(len(value)) {
				return value, after
			}
			return name, after
		})
		return strings.ReplaceAll(text, "##", "")
	}
	if m.kind == "define" {
		m.running = true
		defer func() { m.running = false }()
		return p.expand(substitute(m.text))
	}
	body := m.body
	if m.kind == "definelong" {
		body = slices.Clone(body)
		for i := range body {
			body[i].text = substitute(body[i].text) + " "
		}
	}
	return p.runBody(m, body, values)
}

func (p *preprocessor) bind(m *macro, arguments []string) map[string]string {
	values := make(map[string]string, len(m.parameters))
	for i, parameter := range m.parameters {
		values[parameter] = p.argument(m.defaults[i])
	}
	for i, argument := range arguments[:min(len(arguments), len(m.parameters))] {
		parameter := m.parameters[i]
		if name, value, named := strings.Cut(argument, "="); named && slices.Contains(m.parameters, strings.TrimSpace(name)) {
			parameter, argument = strings.TrimSpace(name), strings.TrimSpace(value)
		}
		values[parameter] = p.argument(argument)
	}
	return values
}

func (p *preprocessor) argument(text string) string {
	if text != "" && strings.IndexByte(`"'$`, text[0]) >= 0 {
		return p.evaluate(text)
	}
	return p.expand(text)
}

// runBody returns a function's result, or the last line of a procedure, so that the line of the call can
// go on with it. The lines before that are written out.
func (p *preprocessor) runBody(m *macro, body []line, values map[string]string) (value string) {
	caller, locals, call, written := p.current, p.locals, p.call, len(p.output)
	if p.locals = values; call == nil {
		p.call = &caller.at
	}
	p.run(body)
	if p.result != nil {
		value = *p.result
	} else if last := len(p.output) - 1; last >= written && m.kind != "function" {
		value, caller.marks = p.output[last].text, append(caller.marks, p.output[last].marks...)
		p.output = p.output[:last]
	}
	p.current, p.locals, p.call, p.result = caller, locals, call, nil
	return value
}
