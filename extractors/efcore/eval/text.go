package eval

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jinzhu/inflection"

	"erkb/extractors/efcore/clr"
)

func (m *Machine) stringMember(s string, c *Call) (Value, bool) {
	if slices.ContainsFunc(c.Args, IsUnknown) {
		return nil, false
	}
	m.Spend(len(s) / 64)
	switch c.Name {
	case "Length":
		return int64(utf8.RuneCountInString(s)), true
	case "ToLower", "ToLowerInvariant":
		return strings.ToLower(s), true
	case "ToUpper", "ToUpperInvariant":
		return strings.ToUpper(s), true
	case "Trim", "TrimStart", "TrimEnd":
		return trim(s, c), true
	case "Replace":
		old, _ := c.Arg(0).(string)
		replacement, _ := c.Arg(1).(string)
		m.Spend(strings.Count(s, old) * len(replacement))
		if ignoresCase(c) {
			m.Spend(len(s) * len(replacement) / 8)
			return m.text(regexp.MustCompile("(?i)"+regexp.QuoteMeta(strings.ToValidUTF8(old, ""))).ReplaceAllLiteralString(s, replacement)), old != ""
		}
		return m.text(strings.ReplaceAll(s, old, replacement)), old != ""
	case "Split":
		return split(s, c), true
	case "Substring", "Remove", "AsSpan":
		return slice(s, c)
	case "Pluralize":
		return inflection.Plural(s), !m.hasExtension(c)
	case "Singularize":
		return inflection.Singular(s), !m.hasExtension(c)
	case "Underscore":
		return underscore(s), !m.hasExtension(c)
	}
	return search(s, c)
}

// hasExtension reports whether the repository has its own method of a name that Humanizer also uses.
func (m *Machine) hasExtension(c *Call) bool {
	return c.env != nil && len(m.Symbols.Extensions(c.env.Scope, c.Name)) > 0
}

// underscore is Humanizer's.
func underscore(s string) string {
	s = regexp.MustCompile(`(\p{Lu}+)(\p{Lu}\p{Ll})`).ReplaceAllString(s, "${1}_$2")
	return strings.ToLower(regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`).ReplaceAllString(s, "${1}_$2"))
}

func trim(s string, c *Call) string {
	cut := strings.Join(c.texts(&List{Items: c.Args}), "")
	if cut == "" {
		cut = " \t\n"
	}
	if c.Name != "TrimEnd" {
		s = strings.TrimLeft(s, cut)
	}
	if c.Name != "TrimStart" {
		s = strings.TrimRight(s, cut)
	}
	return s
}

func split(s string, c *Call) *List {
	separators := c.Texts(0)
	if len(separators) == 0 {
		separators = []string{" "}
	}
	for _, other := range separators[1:] {
		s = strings.ReplaceAll(s, other, separators[0])
	}
	parts := strings.Split(s, separators[0])
	if option, _ := First[clr.EnumValue](c); option.Name == "RemoveEmptyEntries" {
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	}
	return ListOf(parts)
}

func slice(s string, c *Call) (Value, bool) {
	letters := []rune(s)
	start, _ := c.Int(0)
	count, hasCount := c.Int(1)
	if !hasCount {
		count = len(letters) - start
	}
	if start < 0 || count < 0 || start > len(letters) || count > len(letters)-start {
		return nil, false
	}
	if c.Name == "Remove" {
		return string(letters[:start]) + string(letters[start+count:]), true
	}
	return string(letters[start : start+count]), true
}

func ignoresCase(c *Call) bool {
	comparison, _ := First[clr.EnumValue](c)
	return strings.HasSuffix(comparison.Name, "IgnoreCase")
}

func search(s string, c *Call) (Value, bool) {
	wanted, isText := c.Arg(0).(string)
	if ignoresCase(c) {
		s, wanted = strings.ToLower(s), strings.ToLower(wanted)
	}
	position := func(offset int) Value {
		if offset < 0 {
			return int64(-1)
		}
		return int64(utf8.RuneCountInString(s[:offset]))
	}
	switch c.Name {
	case "StartsWith":
		return strings.HasPrefix(s, wanted), isText
	case "EndsWith":
		return strings.HasSuffix(s, wanted), isText
	case "Contains":
		return strings.Contains(s, wanted), isText
	case "Equals":
		return s == wanted, isText
	case "IndexOf":
		return position(strings.Index(s, wanted)), isText
	case "LastIndexOf":
		return position(strings.LastIndex(s, wanted)), isText
	}
	return nil, false
}

func (m *Machine) textStatic(typeName string, c *Call) (Value, bool) {
	first, isText := c.Arg(0).(string)
	switch {
	case typeName == "string":
		return m.stringStatic(c)
	case typeName == "char" && isText && first != "":
		return charStatic([]rune(first)[0], c)
	case typeName == "Regex" && isText && len(c.Args) > 1:
		pattern, isKnown := c.Arg(1).(string)
		if result, isFound := regex(pattern).Invoke(c.With(c.Name, slices.Delete(slices.Clone(c.Args), 1, 2)...)); isFound && isKnown {
			return result, true
		}
	case typeName == "Environment" && c.Name == "NewLine":
		return "\n", true
	}
	return nil, false
}

func (m *Machine) stringStatic(c *Call) (Value, bool) {
	switch c.Name {
	case "Empty":
		return "", true
	case "IsNullOrEmpty", "IsNullOrWhiteSpace":
		if text, isKnown := Text(c.Arg(0)); isKnown {
			return text == "" || c.Name == "IsNullOrWhiteSpace" && strings.TrimSpace(text) == "", true
		}
		return Unknown{}, true
	case "Equals":
		if text, isText := c.Arg(0).(string); isText && len(c.Args) > 1 && !IsUnknown(c.Arg(1)) {
			result, isFound := search(text, c.Shifted())
			return isFound && result == true, true
		}
		return equal(c.Arg(0), c.Arg(1)), true
	case "Concat", "Join", "Format":
		return m.joined(c), true
	}
	return nil, false
}

func (m *Machine) joined(c *Call) Value {
	var parts []string
	for i, argument := range c.Args {
		if c.Name == "Format" && i == 0 && IsUnknown(argument) {
			continue // It is a culture.
		}
		all := []Value{argument}
		if list, isList := argument.(*List); isList {
			all = list.Items
		}
		for _, item := range all {
			text, isKnown := m.toText(item)
			if !isKnown {
				return m.unknown("string")
			}
			m.Spend(1 + len(text)/8)
			parts = append(parts, text)
		}
	}
	switch {
	case len(parts) == 0:
		return ""
	case c.Name == "Join":
		m.Spend(len(parts) * len(parts[0]) / 8)
		return m.text(strings.Join(parts[1:], parts[0]))
	case c.Name == "Format":
		pairs := []string{"{{", "{", "}}", "}"}
		for i, part := range parts[1:] {
			m.Spend(strings.Count(parts[0], "{") * len(part) / 8)
			pairs = append(pairs, "{"+strconv.Itoa(i)+"}", part)
		}
		return m.text(strings.NewReplacer(pairs...).Replace(parts[0]))
	}
	return m.text(strings.Join(parts, ""))
}

func charStatic(letter rune, c *Call) (Value, bool) {
	switch strings.TrimSuffix(c.Name, "Invariant") {
	case "IsUpper":
		return unicode.IsUpper(letter), true
	case "IsLower":
		return unicode.IsLower(letter), true
	case "IsDigit":
		return unicode.IsDigit(letter), true
	case "IsLetter":
		return unicode.IsLetter(letter), true
	case "IsLetterOrDigit":
		return unicode.IsLetter(letter) || unicode.IsDigit(letter), true
	case "IsWhiteSpace":
		return unicode.IsSpace(letter), true
	case "ToLower":
		return string(unicode.ToLower(letter)), true
	case "ToUpper":
		return string(unicode.ToUpper(letter)), true
	}
	return nil, false
}

// textBuilder is a StringBuilder. It is spoiled once something unknown is appended.
type textBuilder struct {
	text      string
	isSpoiled bool
}

func (b *textBuilder) Class() (string, []*clr.Type) { return "StringBuilder", nil }

func (b *textBuilder) Invoke(c *Call) (Value, bool) {
	switch c.Name {
	case "Append", "AppendLine":
		text, isKnown := c.toText(c.Arg(0))
		if c.Name == "AppendLine" {
			text += "\n"
		}
		b.text, b.isSpoiled = b.text+text, b.isSpoiled || !isKnown || c.doubt != nil
		c.text(b.text)
		return b, true
	case "Length":
		return int64(len(b.text)), !b.isSpoiled
	case "ToString":
	default:
		b.isSpoiled = true
	}
	return nil, false
}

// regex is a Regex. One whose pattern Go cannot compile knows no member.
type regex string

func (r regex) Class() (string, []*clr.Type) { return "Regex", nil }

func (r regex) Invoke(c *Call) (Value, bool) {
	input, isText := c.Arg(0).(string)
	c.Spend(20 + len(r) + len(input))
	pattern, err := regexp.Compile(string(r))
	if err != nil || !isText {
		return nil, false
	}
	switch c.Name {
	case "IsMatch":
		return pattern.MatchString(input), true
	case "Match":
		return pattern.FindString(input), true
	case "Replace":
		replacement, isKnown := c.Arg(1).(string)
		c.Spend(len(input) * len(replacement) / 8)
		// Go would read "$1_" as the name of a group.
		for digit := '0'; digit <= '9'; digit++ {
			replacement = strings.ReplaceAll(replacement, "$"+string(digit), "${"+string(digit)+"}")
		}
		return c.text(pattern.ReplaceAllString(input, replacement)), isKnown
	}
	return nil, false
}
