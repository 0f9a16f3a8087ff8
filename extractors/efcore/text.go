package efcore

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func hasSuffixFold(text, suffix string) bool {
	return strings.EqualFold(text[max(len(text)-len(suffix), 0):], suffix)
}

func isNotInName(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }

// uses reports whether a text has a whole name outside the lines that are comments.
func uses(text, name string) bool { return after(text, name) != "" }

// after is what follows the first use of a name, or "".
func after(text, name string) string {
	for at := 0; ; {
		found := strings.Index(text[at:], name)
		if found < 0 {
			return ""
		}
		start := at + found
		at = start + len(name)
		line := text[strings.LastIndexByte(text[:start], '\n')+1 : start]
		isWhole := (line == "" || isNotInName(rune(line[len(line)-1]))) && at < len(text) && isNotInName(rune(text[at]))
		if isWhole && !strings.HasPrefix(strings.TrimSpace(line), "//") {
			return text[at:]
		}
	}
}

func folderOf(file string) string { return path.Dir(file) }
