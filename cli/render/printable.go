package render

import (
	"strings"
	"unicode"
)

// Printable makes a repository's text safe for one line of a terminal or a CI log: it cannot move the
// cursor or start a line of its own.
func Printable(text string) string {
	// CI agents obey these marks anywhere in a line.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "##[", "## ["), "##vso[", "## vso[")
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r' || r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// SpreadsheetText keeps a spreadsheet from running a CSV field as a formula.
func SpreadsheetText(text string) string {
	if trimmed := strings.TrimLeft(text, " "); trimmed != "" && strings.ContainsRune("=+-@\t\r", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}
