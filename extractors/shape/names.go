package shape

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/jinzhu/inflection"
)

// Words splits a name in any style into its words, in lower case.
func Words(name string) []string {
	var words []string
	letters, start := []rune(name), 0
	for i := 0; i <= len(letters); i++ {
		isBreak := i == len(letters) || !isInWord(letters[i])
		startsWord := !isBreak && i > start && unicode.IsUpper(letters[i]) &&
			(!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if (isBreak || startsWord) && i > start {
			words = append(words, strings.ToLower(string(letters[start:i])))
		}
		if isBreak {
			start = i + 1
		} else if startsWord {
			start = i
		}
	}
	return words
}

func isInWord(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) }

// Fold is a name without case or separators.
func Fold(name string) string {
	return strings.Map(func(c rune) rune {
		if isInWord(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
}

// Pascal joins the words of a name with capitals.
func Pascal(name string) string {
	var out strings.Builder
	for _, word := range Words(name) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		out.WriteString(string(letters))
	}
	return out.String()
}

// Stems returns the folded names that a type could be about, the longest first: CreateOrderRequest is about
// createorderrequest, createorder, orderrequest or order.
func Stems(name string) []string {
	words := Words(name)
	first, last := 0, len(words)
	for first < last-1 && isVerb(words[first]) {
		first++
	}
	for last > first+1 && isRole(words[last-1]) {
		last--
	}
	var stems []string
	for start := 0; start <= first; start++ {
		for end := len(words); end >= last; end-- {
			stems = append(stems, strings.Join(words[start:end], ""))
		}
	}
	slices.SortStableFunc(stems, func(a, b string) int { return len(b) - len(a) })
	return stems
}

func isVerb(word string) bool {
	switch word {
	case "create", "update", "new", "add", "edit", "insert", "upsert", "patch", "save", "or", "base", "validate", "i":
		return true
	}
	return false
}

func isRole(word string) bool {
	switch word {
	case "dto", "request", "req", "input", "in", "command", "model", "view", "vm", "schema", "form", "serializer", "validator", "validators",
		"validation", "rules", "payload", "body", "data", "entity", "type", "create", "update", "insert", "patch", "edit", "write", "base":
		return true
	}
	return false
}

// OfRoute names the resource of a route: "/api/order-items/:id" is about OrderItem. It is "" where there is none.
func OfRoute(route string) string {
	for _, part := range slices.Backward(strings.Split(route, "/")) {
		words := Words(part)
		if len(words) == 0 || strings.ContainsAny(part, ":{<[*(.") || isVerb(part) || part == "api" {
			continue
		}
		if version := strings.TrimRight(part, "0123456789"); version == "v" || version == "" {
			continue
		}
		return Pascal(inflection.Singular(strings.Join(words, "_")))
	}
	return ""
}

// Wanted tells a reader which types to read, by name. The nil Wanted takes all.
type Wanted func(name string) bool

// Takes reports whether a type is to be read.
func (w Wanted) Takes(name string) bool { return w == nil || w(name) }

// Stem is the name of what a variable, a function or a file is about: createUserRules is about User. It is ""
// for a name with no such word.
func Stem(name string) string {
	words := slices.DeleteFunc(Words(name), func(word string) bool {
		return isVerb(word) || isRole(word) || slices.Contains([]string{
			"get", "list", "show", "index", "detail", "check", "checks", "route", "routes", "router", "controller", "handler", "handlers",
			"views", "app", "main", "server", "api", "src", "middleware",
		}, word)
	})
	return Pascal(inflection.Singular(strings.Join(words, "_")))
}

// OfFile is the Stem of a file's name.
func OfFile(file string) string { return Stem(strings.TrimSuffix(path.Base(file), path.Ext(file))) }
