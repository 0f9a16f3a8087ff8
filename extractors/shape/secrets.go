package shape

import (
	"regexp"
	"strings"
	"sync"

	"erkb/extractors/inventory/sniff"
)

// quotedText captures the bracket before a key such as data["password"], which stays.
var quotedText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(\\[|get\\()?(\"(?:[^\"\\\\]|\\\\.)*\"?|'(?:[^'\\\\]|\\\\.)*'?|`[^`]*`?)")
})

// Conceal takes the strings out of a piece of code that speaks of a secret, since one of them may be it.
func Conceal(code string) string {
	if !strings.ContainsAny(code, "\"'`") || !sniff.NamesSecret(code) {
		return code
	}
	return quotedText().ReplaceAllStringFunc(code, func(quoted string) string {
		if quoted[0] == '[' || quoted[0] == 'g' || len(quoted) <= 2 {
			return quoted
		}
		return `"…"`
	})
}
