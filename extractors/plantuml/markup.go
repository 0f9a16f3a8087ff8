package plantuml

import (
	"html"
	"slices"
	"strconv"
	"strings"
)

// plain takes Creole and HTML markup out of a text, and leaves stereotypes and character codes in it.
func plain(text string) string {
	var result strings.Builder
	for {
		start := strings.IndexByte(text, '<')
		if start < 0 {
			break
		}
		result.WriteString(text[:start])
		length := tagLength(text[start:])
		if length == 0 {
			length = len(text[start:]) - len(strings.TrimLeft(text[start:], "<"))
			result.WriteString(text[start : start+length])
		}
		text = text[start+length:]
	}
	text = result.String() + text
	for _, mark := range []string{"**", `""`, "//", "__", "~~"} {
		text = withoutPairs(text, mark)
	}
	return strings.TrimSpace(strings.ReplaceAll(text, `\t`, " "))
}

// tagLength is that of the tag or icon that the text starts with, or 0.
func tagLength(text string) int {
	const longest = 200
	end := strings.IndexByte(text[:min(len(text), longest)], '>')
	if end < 2 {
		return 0
	}
	name, _ := cutKeyword(strings.TrimPrefix(text[1:end], "/"))
	tags := []string{"b", "i", "u", "s", "w", "color", "size", "font", "back", "sub", "sup", "del", "strike", "plain", "img", "em", "strong"}
	if strings.IndexByte("&$:#", text[1]) >= 0 || slices.Contains(tags, name) && !strings.HasPrefix(text, "<U+") {
		return end + 1
	}
	return 0
}

// withoutPairs drops marks that enclose words, and keeps those inside a name such as "a__b__c".
func withoutPairs(text, mark string) string {
	var result strings.Builder
	for {
		before, after, opened := strings.Cut(text, mark)
		inner, rest, closed := strings.Cut(after, mark)
		if !opened || !closed {
			return result.String() + text
		}
		if mark == "__" && (before != "" && isNameByte(before[len(before)-1]) || rest != "" && isNameByte(rest[0])) {
			result.WriteString(before + mark)
			text = after
			continue
		}
		result.WriteString(before + inner)
		text = rest
	}
}

// decode resolves character codes: "<U+0022>" and "&#34;".
func decode(text string) string {
	if strings.Contains(text, "&#") {
		text = html.UnescapeString(text)
	}
	parts := strings.Split(text, "<U+")
	for i := 1; i < len(parts); i++ {
		digits, rest, closed := strings.Cut(parts[i], ">")
		if code, err := strconv.ParseInt(digits, 16, 32); closed && err == nil {
			parts[i] = string(rune(code)) + rest
		} else {
			parts[i] = "<U+" + parts[i]
		}
	}
	return strings.Join(parts, "")
}
