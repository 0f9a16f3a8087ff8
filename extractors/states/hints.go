package states

import (
	"strings"

	"erkb/extractors/code"
)

// setsStatus reports whether a text assigns to a status, or may list transitions. The name must follow a dot
// unless it may be bare.
func setsStatus(body string, mayBeBare bool) bool {
	for at := 0; at < len(body); at++ {
		if body[at]|0x20 != 's' && body[at]|0x20 != 'p' {
			continue
		}
		start, end := code.WordAround(body, at)
		rest := strings.TrimLeft(body[end:], " ")
		if at = end; start == 0 || !code.IsStateName(body[start:end]) {
			continue
		}
		isAssigned := isAssignment(rest)
		if body[start-1] == '.' && (isAssigned || code.IsStateSetter(body[start:end])) || isAssigned && mayBeBare || body[start-1] == '<' {
			return true
		}
	}
	return listsTransitions(body) || strings.Contains(body, "SetProperty")
}

// isAssignment reports whether the text after a name assigns to it, alone or as one of several.
func isAssignment(rest string) bool {
	for strings.HasPrefix(rest, ", ") {
		end := strings.IndexAny(rest[2:], ", \n()=")
		if end <= 0 || !strings.Contains(rest[2:2+end], ".") {
			return false
		}
		rest = strings.TrimLeft(rest[2+end:], " ")
	}
	return strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==")
}

// namesStatus reports whether a text reads or writes a member that is named like a status.
func namesStatus(text string) bool {
	for _, rest, found := strings.Cut(text, "."); found; _, rest, found = strings.Cut(rest, ".") {
		if _, end := code.WordAround(rest, 0); code.IsStateName(rest[:end]) {
			return true
		}
	}
	return false
}

// updatesStatus reports whether a status is among the arguments of a call such as update(…).
func updatesStatus(text string) bool {
	for _, stem := range [...]string{"pdate", ".set(", "assign_attributes", "Object.assign"} {
		for _, rest, found := strings.Cut(text, stem); found; _, rest, found = strings.Cut(rest, stem) {
			if stem == "pdate" {
				_, end := code.WordAround(rest, 0)
				if rest = rest[end:]; rest == "" || !strings.Contains("(! ", rest[:1]) {
					continue
				}
			}
			for word := range code.Words(arguments(rest)) {
				if code.IsStateName(word) {
					return true
				}
			}
		}
	}
	return false
}

// arguments cuts a text where its brackets close, or at the end of a line that has none open.
func arguments(text string) string {
	const longest = 2000
	depth := 0
	for i := range min(len(text), longest) {
		switch text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		case '\n':
			if depth <= 0 && (i == 0 || text[i-1] != ',') {
				return text[:i]
			}
		}
	}
	return text[:min(len(text), longest)]
}

func listsTransitions(text string) bool {
	return strings.Contains(text, "ransition") || strings.Contains(text, "RANSITION") || strings.Contains(text, ".Permit") || strings.Contains(text, "fsm.Events")
}
