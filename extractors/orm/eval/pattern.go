package eval

import (
	"regexp"
	"strings"
)

// patternFunction answers sub, split or findall of Python's re, or returns nil.
func (m *Machine) patternFunction(name, pattern string, arguments []*Value) *Value {
	if name == "sub" && len(arguments) >= 2 {
		return m.replace(arguments[1], &Value{Kind: Regexp, Text: pattern}, arguments[0], true)
	}
	if name != "split" && name != "findall" || len(arguments) != 1 || !arguments[0].Is(String) || !m.spend(len(arguments[0].Text)) {
		return nil
	}
	text := arguments[0].Text
	found, isKnown := findAll(pattern, text)
	if !isKnown || len(found) > 0 && len(found[0]) > 2 {
		return nil // a group changes what either gives
	}
	matched, between, end := ListOf(), ListOf(), 0
	for _, match := range found {
		matched.Items = append(matched.Items, Text(text[match[0]:match[1]]))
		between.Items, end = append(between.Items, Text(text[end:match[0]])), match[1]
	}
	if name == "findall" {
		return matched
	}
	between.Items = append(between.Items, Text(text[end:]))
	return between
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
