package artefact

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// scope hands out names that differ from one another, and from the reserved ones.
type scope map[string]int

func newScope(reserved string) scope {
	s := scope{}
	for name := range strings.FieldsSeq(reserved) {
		s[name] = 1
	}
	return s
}

func (s scope) claim(wanted string) string {
	name := wanted
	for s[name] > 0 {
		s[wanted]++
		name = wanted + "_" + strconv.Itoa(s[wanted])
	}
	s[name] = 1
	return name
}

// isNameLetter holds for the letters that every compiler has long allowed in a name.
func isNameLetter(r rune) bool {
	const lastAlphabetic, firstKana, lastHan = 0x0E7F, 0x3041, 0x9FA5
	isOld := r <= 0x024F || r <= lastAlphabetic && unicode.In(r, unicode.Greek, unicode.Cyrillic, unicode.Hebrew, unicode.Arabic, unicode.Thai) ||
		r >= firstKana && r <= lastHan || unicode.Is(unicode.Hangul, r) && r >= 0xAC00 && r <= 0xD7A3
	return isOld && (unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lo) || r == 'ー')
}

// words splits a name at marks and at changes of case. Python compares names in NFKC, so all do.
func words(name string) []string {
	var found []string
	isBreak := func(r rune) bool { return !isNameLetter(r) && (r < '0' || r > '9') }
	for field := range strings.FieldsFuncSeq(norm.NFKC.String(name), isBreak) {
		runes, start := []rune(field), 0
		for i := 1; i < len(runes); i++ {
			endsCapitals := i+1 < len(runes) && unicode.IsLower(runes[i+1]) && string(runes[i+1:]) != "s"
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || endsCapitals) {
				found, start = append(found, string(runes[start:i])), i
			}
		}
		found = append(found, string(runes[start:]))
	}
	return found
}

// pascal is a name that starts with a capital.
func pascal(name string) string {
	var joined strings.Builder
	for _, word := range words(name) {
		runes := []rune(strings.ToLower(word))
		runes[0] = unicode.ToUpper(runes[0])
		joined.WriteString(strings.Map(nameRune, string(runes)))
	}
	if runes := []rune(joined.String()); len(runes) == 0 || !unicode.IsUpper(runes[0]) {
		return "X" + joined.String()
	}
	return joined.String()
}

// snake is a name of words joined by "_", in the case that convert gives.
func snake(name string, convert func(string) string) string {
	joined := strings.Map(nameRune, convert(strings.Join(words(name), "_")))
	if joined == "" || joined[0] <= '9' || joined[0] == '_' {
		return convert("x") + joined
	}
	return joined
}

// nameRune drops what a change of case has taken out of the allowed letters.
func nameRune(r rune) rune {
	if r < unicode.MaxASCII || isNameLetter(r) {
		return r
	}
	return -1
}
