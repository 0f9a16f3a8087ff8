package relational

import (
	"strings"
	"unicode"
)

// Rewriters lists the methods that turn on a convention of the EFCore.NamingConventions plugin.
var Rewriters = [...]string{
	"UseSnakeCaseNamingConvention", "UseUpperSnakeCaseNamingConvention", "UseLowerCaseNamingConvention",
	"UseUpperCaseNamingConvention", "UseCamelCaseNamingConvention",
}

// Rewriter is the change of names that one of Rewriters turns on, or nil.
func Rewriter(method string) func(string) string {
	switch method {
	case "UseSnakeCaseNamingConvention":
		return SnakeCase
	case "UseUpperSnakeCaseNamingConvention":
		return func(name string) string { return strings.ToUpper(SnakeCase(name)) }
	case "UseLowerCaseNamingConvention":
		return strings.ToLower
	case "UseUpperCaseNamingConvention":
		return strings.ToUpper
	case "UseCamelCaseNamingConvention":
		return func(name string) string {
			letters := []rune(name)
			if len(letters) > 0 {
				letters[0] = unicode.ToLower(letters[0])
			}
			return string(letters)
		}
	}
	return nil
}

// SnakeCase starts a word at each capital that follows a small letter, or that follows a capital and
// precedes a small letter. A digit starts none.
func SnakeCase(name string) string {
	var out strings.Builder
	letters := []rune(name)
	previous := '_'
	for i, letter := range letters {
		if letter != '_' && !unicode.IsLetter(letter) && !unicode.IsDigit(letter) {
			if previous != '_' {
				previous = ' '
			}
			continue
		}
		endsAcronym := unicode.IsUpper(previous) && i+1 < len(letters) && unicode.IsLower(letters[i+1])
		if letter != '_' && previous == ' ' || unicode.IsUpper(letter) && (unicode.IsLower(previous) || endsAcronym) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(letter))
		previous = letter
	}
	return out.String()
}
