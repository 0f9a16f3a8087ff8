package shape

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// IsSecret reports whether a name, or a text, speaks of a password or the like.
func IsSecret(text string) bool {
	folded := Fold(text)
	return slices.ContainsFunc([]string{"password", "passwd", "pwd", "secret", "token", "apikey", "accesskey", "privatekey", "connectionstring"},
		func(word string) bool { return strings.Contains(folded, word) })
}

// quotedText captures the bracket before a key such as data["password"], which stays.
var quotedText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(\\[|get\\()?(\"(?:[^\"\\\\]|\\\\.)*\"?|'(?:[^'\\\\]|\\\\.)*'?|`[^`]*`?)")
})

// Conceal takes the strings out of a piece of code that speaks of a secret, since one of them may be it.
func Conceal(code string) string {
	if !strings.ContainsAny(code, "\"'`") || !IsSecret(code) {
		return code
	}
	return quotedText().ReplaceAllStringFunc(code, func(quoted string) string {
		if quoted[0] == '[' || quoted[0] == 'g' || len(quoted) <= 2 {
			return quoted
		}
		return `"…"`
	})
}
