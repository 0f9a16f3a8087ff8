package orm

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Inflections are an ORM's rules for English plurals, as lists with spaces between their items.
//
// A rule is "ending:replacement", or an ending alone for a word that stays as it is; the first that fits
// applies. The ending may start with "^" for a whole word, or with the letters that must stand before it,
// "[lr]", or must not, "[^aeiouy]".
type Inflections struct {
	Plurals, Singulars, Uncountable string
}

// RailsInflections are those of ActiveSupport, which GORM shares.
var RailsInflections = Inflections{
	Plurals: "zombie:zombies move:moves sex:sexes children child:children men man:men people person:people " +
		"quiz:quizzes ^oxen ^ox:oxen ^mice ^lice ^mouse:mice ^louse:lice matrix:matrices matrex:matrices vertex:vertices " +
		"index:indices x:xes ch:ches ss:sses sh:shes [^aeiouy]y:ies quy:quies hive:hives [^f]fe:ves [lr]f:ves sis:ses " +
		"[ti]a [ti]um:a buffalo:buffaloes tomato:tomatoes bus:buses alias:aliases status:statuses octopi viri " +
		"octopus:octopi virus:viri ^axis:axes ^testis:testes s :s",
	Singulars: "zombies:zombie moves:move sexes:sex children:child men:man people:person databases:database " +
		"quizzes:quiz matrices:matrix vertices:vertex indices:index ^oxen:ox alias aliases:alias status statuses:status " +
		"octopus octopi:octopus virus viri:virus ^axis ^axes:axis crisis crises:crisis testis testes:testis shoes:shoe oes:o " +
		"bus buses:bus ^mice:mouse ^lice:louse xes:x ches:ch sses:ss shes:sh movies:movie series [^aeiouy]ies:y quies:quy " +
		"[lr]ves:f tives:tive hives:hive [^f]ves:fe analysis analyses:analysis basis bases:basis diagnosis diagnoses:diagnosis " +
		"prognosis prognoses:prognosis synopsis synopses:synopsis thesis theses:thesis [ti]a:um news ss s:",
	Uncountable: "equipment information rice money species series fish sheep jeans police",
}

// Plural gives a word's plural, keeping its case.
func (i Inflections) Plural(word string) string { return i.inflect(word, i.Plurals) }

// Singular gives a word's singular, keeping its case.
func (i Inflections) Singular(word string) string { return i.inflect(word, i.Singulars) }

func (i Inflections) inflect(word, rules string) string {
	lower := strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return unicode.ToLower(r)
		}
		return r
	}, word)
	if len(lower) != len(word) || word == "" || strings.Contains(" "+i.Uncountable+" ", " "+lower+" ") {
		return word
	}
	for rule := range strings.SplitSeq(rules, " ") {
		pattern, replacement, changes := strings.Cut(rule, ":")
		ending, fits := endsAs(lower, pattern)
		if !fits {
			continue
		}
		if !changes {
			return word
		}
		kept := 0
		for kept < min(len(ending), len(replacement)) && ending[kept] == replacement[kept] {
			kept++
		}
		return word[:len(word)-len(ending)+kept] + replacement[kept:]
	}
	return word
}

func endsAs(word, pattern string) (ending string, fits bool) {
	if whole, isWhole := strings.CutPrefix(pattern, "^"); isWhole {
		return whole, word == whole
	}
	letters, ending, hasLetters := strings.Cut(strings.TrimPrefix(pattern, "["), "]")
	if !hasLetters {
		return pattern, strings.HasSuffix(word, pattern)
	}
	stem, fits := strings.CutSuffix(word, ending)
	return ending, fits && stem != "" && strings.Contains(letters, stem[len(stem)-1:]) != strings.HasPrefix(letters, "^")
}

// SnakeCase parts a name before a capital that follows a small letter or a digit, and before the last capital
// of a run that starts a word: "APIKey2Go" becomes "api_key2_go".
func SnakeCase(name string) string {
	letters := []rune(name)
	var parted strings.Builder
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) {
			before := letters[i-1]
			startsWord := unicode.IsUpper(before) && i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsLower(before) || unicode.IsDigit(before) || startsWord {
				parted.WriteByte('_')
			}
		}
		parted.WriteRune(unicode.ToLower(letter))
	}
	return parted.String()
}

// CamelCase drops "_", "-" and spaces, and makes the letter after each a capital.
func CamelCase(name string) string {
	var joined strings.Builder
	isParted := false
	for _, letter := range name {
		wasParted := isParted
		if isParted = slices.Contains([]rune{'_', '-', ' '}, letter); isParted {
			continue
		}
		if wasParted {
			letter = unicode.ToUpper(letter)
		}
		joined.WriteRune(letter)
	}
	return joined.String()
}

// PascalCase is CamelCase that starts with a capital.
func PascalCase(name string) string { return CamelCase("_" + name) }
