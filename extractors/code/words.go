package code

import (
	"iter"
	"strings"
)

// IsWordByte reports whether a byte can be part of an identifier.
func IsWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c >= 0x80
}

// Words yields the identifiers and numbers of a text, those in strings and comments included.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(text); start++ {
			end := start
			for end < len(text) && IsWordByte(text[end]) {
				end++
			}
			if end > start && !yield(text[start:end]) {
				return
			}
			start = end
		}
	}
}

// WordAround returns the bounds of the identifier that holds an offset.
func WordAround(text string, offset int) (start, end int) {
	for start = offset; start > 0 && IsWordByte(text[start-1]); {
		start--
	}
	for end = offset; end < len(text) && IsWordByte(text[end]); {
		end++
	}
	return start, end
}

// IsStateName reports whether the last word of a name is status, state, phase or stage. An "id" or "code" may follow it.
func IsStateName(name string) bool {
	for _, ending := range [...]string{"Id", "ID", "_id", "Code", "_code"} {
		name = strings.TrimSuffix(name, ending)
	}
	for _, word := range [...]string{"status", "state", "phase", "stage"} {
		start := len(name) - len(word)
		if start >= 0 && strings.EqualFold(name[start:], word) {
			return start == 0 || name[start-1] == '_' || name[start] < 'a' || word == "status"
		}
	}
	return false
}

// IsStateSetter reports whether a name is such as SetStatus or change_state.
func IsStateSetter(name string) bool {
	for _, verb := range [...]string{"set", "change", "update", "move"} {
		if len(name) > len(verb) && strings.EqualFold(name[:len(verb)], verb) {
			return IsStateName(name)
		}
	}
	return false
}

// Blank replaces all but the line breaks of a text with spaces.
func Blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
