package diagram

import (
	"strconv"
	"strings"
)

// Name is a name within a schema, which may be empty.
type Name struct{ Schema, Name string }

// SplitName reads "table", "schema.table" or "database.schema.table", whose parts may be quoted or in
// brackets. A dot with a space beside it, as in "Dept. Heads", is part of the name.
func SplitName(text string) Name {
	var name Name
	for rest := text; ; {
		part, after := cutPart(rest)
		if part == "" || after == "." || after != "" && (after[1] == ' ' || rest[len(rest)-len(after)-1] == ' ') {
			return Name{Name: text}
		}
		name.Schema, name.Name = name.Name, part
		if after == "" {
			return name
		}
		rest = after[1:]
	}
}

// cutPart returns the first part of a dotted name without its quotes, and the rest from the dot on.
func cutPart(text string) (part, rest string) {
	if part, rest, quoted := cutQuoted(text); quoted && (rest == "" || rest[0] == '.') {
		return part, rest
	}
	if dot := strings.IndexByte(text, '.'); dot >= 0 {
		return text[:dot], text[dot:]
	}
	return text, ""
}

func cutQuoted(text string) (inner, rest string, found bool) {
	if text == "" {
		return "", "", false
	}
	switch text[0] {
	case '"':
		if quoted, err := strconv.QuotedPrefix(text); err == nil {
			inner, _ = strconv.Unquote(quoted)
			return inner, text[len(quoted):], true
		}
		return strings.Cut(text[1:], `"`)
	case '`':
		return strings.Cut(text[1:], "`")
	case '[':
		return strings.Cut(text[1:], "]")
	}
	return "", "", false
}

// Unquote takes the quotes or brackets off a text that lies wholly within them.
func Unquote(text string) string {
	if inner, rest, quoted := cutQuoted(text); quoted && rest == "" {
		return inner
	}
	return text
}
