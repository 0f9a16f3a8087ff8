package erd

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"erkb/model"
)

// output gathers a format's text, so that only one write can fail.
type output struct{ strings.Builder }

func (o *output) line(format string, args ...any) {
	fmt.Fprintf(o, format, args...)
	o.WriteByte('\n')
}

func (o *output) flush(w io.Writer) error {
	_, err := io.WriteString(w, o.String())
	return err
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// isIdentifier holds for letters, digits and underscores that do not start with a digit.
func isIdentifier(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !isWordRune(r) }) && strings.IndexFunc(text, unicode.IsDigit) != 0
}

// isPlainType holds for an identifier that may have a size, such as "decimal(18,2)" or "nvarchar(max)".
func isPlainType(text string) bool {
	base, size, sized := strings.Cut(text, "(")
	numbers, closed := strings.CutSuffix(size, ")")
	wellFormed := !slices.ContainsFunc(strings.Split(numbers, ","), func(number string) bool { return !isDigits(number) })
	return isIdentifier(base) && (!sized || closed && (wellFormed || strings.EqualFold(numbers, "max")))
}

// isRowKeyword holds for a word that would read as a marker or a constraint in a row of free text.
func isRowKeyword(text string) bool {
	firstWord := text[:strings.IndexFunc(text+" ", func(r rune) bool { return r != '_' && !unicode.IsLetter(r) })]
	return model.ContainsName([]string{
		"pk", "fk", "uk", "uq", "pfk", "nn", "ix", "null", "nullable", "unique", "default", "references", "identity", "check",
		"auto_increment", "autoincrement", "comment", "collate", "generated",
	}, firstWord)
}

// visible replaces what cannot stand in one line of text or of XML.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

// typeOf is for the formats in which every column must have a type.
func typeOf(column *model.Column) string {
	if column.Type == "" {
		return "unknown"
	}
	return column.Type
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func withoutEmpty(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}
