package plantuml

import (
	"strings"

	"erkb/extractors/repo"
	"erkb/model"
)

// line is a trimmed line that is not blank, with its true place.
type line struct {
	text string
	at   model.Location
	// marks holds the names of the macros that were expanded in it, such as "primary_key".
	marks []string
}

// splitLines drops comments and joins a line that ends with a backslash to the next.
func splitLines(text *repo.Text) []line {
	var lines []line
	var pending strings.Builder
	number, inComment := 0, false
	for raw := range strings.Lines(text.Content) {
		number++
		raw, inComment = stripComments(strings.TrimSpace(raw), inComment)
		if start, continues := strings.CutSuffix(raw, `\`); continues && !strings.HasSuffix(start, `\`) {
			pending.WriteString(start)
			continue
		}
		if pending.Len() > 0 {
			raw = pending.String() + raw
			pending.Reset()
		}
		if raw != "" {
			lines = append(lines, line{text: raw, at: model.Location{File: text.Path, Line: number}})
		}
	}
	return lines
}

// stripComments knows that a block comment spans lines only if it starts one.
func stripComments(text string, inComment bool) (rest string, stillInComment bool) {
	for inComment || strings.HasPrefix(text, "/'") {
		if !inComment {
			text = text[2:]
		}
		_, after, closed := strings.Cut(text, "'/")
		if !closed {
			return "", true
		}
		text, inComment = strings.TrimSpace(after), false
	}
	if strings.HasPrefix(text, "'") {
		return "", false
	}
	if start := strings.LastIndex(text, "/'"); start > 0 && strings.HasSuffix(text[start+2:], "'/") {
		text = strings.TrimSpace(text[:start])
	}
	return text, false
}

// section is the lines between a pair such as @startuml and @enduml; header follows the opener.
type section struct {
	header string
	lines  []line
}

// sections returns all the lines as one section if there is no opener.
func sections(lines []line, opener, closer string) []section {
	var found []section
	start := -1
	for i, l := range lines {
		opens := hasPrefixFold(l.text, opener)
		if start >= 0 && (opens || hasPrefixFold(l.text, closer)) {
			found[len(found)-1].lines, start = lines[start:i], -1
		}
		if opens {
			start = i + 1
			found = append(found, section{strings.ToLower(strings.TrimSpace(l.text[len(opener):])), lines[start:]})
		}
	}
	if found == nil {
		return []section{{lines: lines}}
	}
	return found
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func isNameByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

// cutName splits a text after the name that it starts with, which may be empty.
func cutName(text string) (name, rest string) {
	end := 0
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

// cutKeyword is cutName with the name in lower case and the rest trimmed.
func cutKeyword(text string) (keyword, rest string) {
	keyword, rest = cutName(text)
	return strings.ToLower(keyword), strings.TrimSpace(rest)
}
