package eval

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"erkb/extractors/code"
)

// stringMethod answers a call on a string, under the name that any of the languages has for it.
func (m *Machine) stringMethod(v, call *Value) *Value {
	if !m.spend(len(v.Text)/8) || ListOf(call.Items...).holdsSymbol() && call.Text != "format" {
		return nil
	}
	result := plainMethod(v.Text, call)
	switch call.Text {
	case "replace", "sub", "gsub", "replaceAll":
		if len(call.Items) == 2 {
			isScript := call.At.File != nil && call.At.File.Language == code.TypeScript
			isGlobal := strings.Contains(call.Items[0].Of.Str(), "g")
			result = m.replace(v, call.Items[0], call.Items[1], isGlobal || call.Text != "sub" && (call.Text != "replace" || !isScript))
		}
	case "match?":
		if holds, isKnown := matches(v, cmp.Or(call.Arg(0), Nothing())); isKnown {
			result = Truth(holds)
		}
	case "join":
		if call.Arg(0).Is(List) {
			result = m.join(call.Items[0], v, call.At)
		}
	case "format":
		result = m.braceFormat(v, call)
	case "slice", "substring":
		result = slice(v, call.Arg(0), call.Arg(1))
	case "charAt":
		result = m.item(v, cmp.Or(call.Arg(0), Integer(0)), call.At)
	}
	if result != nil {
		result.At, result.IsGuess = call.At, result.IsGuess || v.IsGuess
	}
	return result
}

func (v *Value) holdsSymbol() bool {
	for _, item := range v.Items {
		if item.IsSymbolic() {
			return true
		}
	}
	return false
}

func plainMethod(text string, call *Value) *Value {
	argument := call.Arg(0).Str()
	cutset := cmp.Or(argument, " \t\n")
	switch call.Text {
	case "to_s", "toString", "strip_heredoc":
		return Text(text)
	case "lower", "toLowerCase", "downcase":
		return Text(strings.ToLower(text))
	case "upper", "toUpperCase", "upcase":
		return Text(strings.ToUpper(text))
	case "capitalize":
		_, size := utf8.DecodeRuneInString(text)
		return Text(strings.ToUpper(text[:size]) + strings.ToLower(text[size:]))
	case "isupper":
		return Truth(text != strings.ToLower(text) && text == strings.ToUpper(text))
	case "strip", "trim", "chomp":
		return Text(strings.Trim(text, cutset))
	case "lstrip":
		return Text(strings.TrimLeft(text, cutset))
	case "rstrip":
		return Text(strings.TrimRight(text, cutset))
	case "squish":
		return Text(strings.Join(strings.Fields(text), " "))
	case "removeprefix", "delete_prefix":
		return Text(strings.TrimPrefix(text, argument))
	case "removesuffix", "delete_suffix":
		return Text(strings.TrimSuffix(text, argument))
	case "startswith", "startsWith", "start_with?":
		return Truth(strings.HasPrefix(text, argument))
	case "endswith", "endsWith", "end_with?":
		return Truth(strings.HasSuffix(text, argument))
	case "split":
		parts, list := strings.Fields(text), ListOf()
		if len(call.Items) > 0 {
			parts = strings.Split(text, argument)
		}
		for _, part := range parts {
			list.Items = append(list.Items, Text(part))
		}
		return list
	}
	return nil
}

func (m *Machine) join(list, separator *Value, at code.Span) *Value {
	var parts []*Value
	for i, item := range m.iterate(list) {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	if list.IsOpen {
		parts = append(parts, unknown(at))
	}
	return m.concatenate(parts, at)
}

// percentFormat is Python's "%s" % value.
func (m *Machine) percentFormat(format, values *Value, at code.Span) *Value {
	var parts []*Value
	rest, next := format.Text, 0
	for {
		before, after, found := strings.Cut(rest, "%")
		if parts = append(parts, Text(before)); !found || after == "" {
			return m.concatenate(parts, at)
		}
		var hole *Value
		switch after[0] {
		case '%':
			hole = Text("%")
		case '(':
			var name string
			name, after, _ = strings.Cut(after[1:], ")")
			hole = values.Get(name)
		case 's', 'd':
			hole = ListOf(values.List()...).Arg(next)
			next++
		}
		parts, rest = append(parts, cmp.Or(hole, unknown(at))), after[min(1, len(after)):]
	}
}

// braceFormat is Python's "{}".format(value).
func (m *Machine) braceFormat(format, call *Value) *Value {
	var parts []*Value
	rest, next := format.Text, 0
	for {
		before, after, found := strings.Cut(rest, "{")
		if parts = append(parts, Text(strings.ReplaceAll(before, "}}", "}"))); !found {
			return m.concatenate(parts, call.At)
		}
		if strings.HasPrefix(after, "{") {
			parts, rest = append(parts, Text("{")), after[1:]
			continue
		}
		var name string
		name, rest, _ = strings.Cut(after, "}")
		hole := call.Get(name)
		if position, err := strconv.Atoi(name); err == nil && position >= 0 {
			hole = call.Arg(position)
		} else if name == "" {
			hole = call.Arg(next)
			next++
		}
		parts = append(parts, cmp.Or(hole, unknown(call.At)))
	}
}
