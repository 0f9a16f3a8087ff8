// Package md writes Markdown in which a repository's text stays text.
package md

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// oneLine folds white space, and replaces what could move a cursor or reorder a line.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(text), " "))
}

// Text is a text on one line that renders as it is written, in a paragraph, a heading or a cell.
func Text(text string) string {
	var escaped strings.Builder
	runes := []rune(oneLine(text))
	isWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	digits := len(runes) - len([]rune(strings.TrimLeft(string(runes), "0123456789")))
	for i, r := range runes {
		startsBlock := i == 0 && strings.ContainsRune("-+=#", r) && (r == '#' || !isWord(1)) ||
			i == digits && i > 0 && (r == '.' || r == ')') && (i+1 == len(runes) || runes[i+1] == ' ')
		isEntity := r == '&' && (isWord(i+1) || i+1 < len(runes) && runes[i+1] == '#')
		if strings.ContainsRune("\\`*[]<>|~$", r) || r == '_' && (!isWord(i-1) || !isWord(i+1)) || startsBlock || isEntity || r == '#' && i == len(runes)-1 {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// Code is a text as a code span that may stand in a cell, or "" for "".
func Code(text string) string {
	if text = oneLine(text); text == "" {
		return ""
	}
	// Renderers disagree on a backslash before a pipe in a code span.
	if strings.Contains(text, `\|`) {
		return Text(text)
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + strings.ReplaceAll(text, "|", `\|`) + fence
}

// Table writes a blank line and a table of cells that are already Markdown. It writes nothing for no rows.
func Table(w io.Writer, head []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(w, "\n| %s |\n|%s\n", strings.Join(head, " | "), strings.Repeat(" --- |", len(head)))
	for _, row := range rows {
		fmt.Fprintf(w, "| %s |\n", strings.Join(row, " | "))
	}
}
