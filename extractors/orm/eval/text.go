package eval

import (
	"cmp"
	"regexp"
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

// replace substitutes for a string or a pattern. It returns nil where the result is not known.
func (m *Machine) replace(v, pattern, with *Value, isGlobal bool) *Value {
	if v.Kind != String || with.Kind != String && with.Kind != Function || !m.spend(len(v.Text)*(1+len(with.Text))/8) {
		return nil
	}
	matches, isKnown := findAll(pattern.expression(), v.Text)
	if !isKnown {
		return nil
	}
	if !isGlobal {
		matches = matches[:min(1, len(matches))]
	}
	var parts []*Value
	end := 0
	for _, match := range matches {
		groups := make([]*Value, len(match)/2)
		for i := range groups {
			groups[i] = Text(v.Text[max(match[2*i], 0):max(match[2*i+1], 0)])
		}
		parts, end = append(parts, Text(v.Text[end:match[0]])), match[1]
		if with.Kind == Function {
			parts = append(parts, m.invoke(with, &Value{Kind: Call, Items: groups, IsOpen: true}))
		} else {
			parts = append(parts, expand(with.Text, groups)...)
		}
	}
	return m.concatenate(append(parts, Text(v.Text[end:])), v.At)
}

// expand fills in \1, $1 and $& in a replacement.
func expand(template string, groups []*Value) []*Value {
	var parts []*Value
	start := 0
	for i := 0; i+1 < len(template); i++ {
		group := int(template[i+1] - '0')
		if template[i:i+2] == "$&" {
			group = 0
		}
		if (template[i] == '\\' || template[i] == '$') && group < min(len(groups), 10) {
			parts, start = append(parts, Text(template[start:i]), groups[group]), i+2
			i++
		}
	}
	return append(parts, Text(template[start:]))
}

// findAll matches a pattern that Go can compile, or one of nothing but look-arounds, which is how class names
// are most often split into words.
func findAll(expression, text string) (matches [][]int, isKnown bool) {
	if compiled, err := regexp.Compile(expression); err == nil {
		return compiled.FindAllStringSubmatchIndex(text, -1), true
	}
	const longestName = 256
	var alternatives [][]lookAround
	for alternative := range strings.SplitSeq(expression, "|") {
		tests, isKnown := parseLookArounds(alternative)
		if !isKnown || len(text) > longestName {
			return nil, false
		}
		alternatives = append(alternatives, tests)
	}
	for at := range len(text) + 1 {
		for _, tests := range alternatives {
			if allHold(tests, text, at) {
				matches = append(matches, []int{at, at})
				break
			}
		}
	}
	return matches, true
}

type lookAround struct {
	pattern              *regexp.Regexp
	isBehind, isNegative bool
}

func parseLookArounds(expression string) (tests []lookAround, isKnown bool) {
	for expression != "" {
		group, rest, isClosed := strings.Cut(expression, ")")
		group, isOpened := strings.CutPrefix(group, "(?")
		group, isBehind := strings.CutPrefix(group, "<")
		if !isClosed || !isOpened || group == "" || group[0] != '=' && group[0] != '!' {
			return nil, false
		}
		anchored := "^(?:" + group[1:] + ")"
		if isBehind {
			anchored = "(?:" + group[1:] + ")$"
		}
		pattern, err := regexp.Compile(anchored)
		if err != nil {
			return nil, false
		}
		tests, expression = append(tests, lookAround{pattern, isBehind, group[0] == '!'}), rest
	}
	return tests, true
}

func allHold(tests []lookAround, text string, at int) bool {
	for _, test := range tests {
		side := text[at:]
		if test.isBehind {
			side = text[:at]
		}
		if test.pattern.MatchString(side) == test.isNegative {
			return false
		}
	}
	return true
}

// matches tests a string against a pattern, whichever comes first.
func matches(text, pattern *Value) (holds, isKnown bool) {
	if text.Kind == Regexp {
		text, pattern = pattern, text
	}
	if text.Kind != String || pattern.Kind != Regexp {
		return false, false
	}
	found, isKnown := findAll(pattern.expression(), text.Text)
	return len(found) > 0, isKnown
}

// expression is a Regexp, or a String that stands for itself, as Go writes it.
func (v *Value) expression() string {
	switch {
	case v.Kind == String:
		return regexp.QuoteMeta(v.Text)
	case strings.Contains(v.Of.Str(), "i"):
		return "(?i)" + v.Text
	}
	return v.Text
}
