package expr

import (
	"crypto/sha256"
	"encoding/hex"

	"erkb/model"
	"erkb/model/sqltype"
)

// Digest stands for the text of a view or routine, whatever its layout, comments, case, quoting, semicolons
// and spelling of types, and whether it opens with CREATE, ALTER or CREATE OR REPLACE.
func Digest(text string, dialect model.Dialect) string {
	s := scanner{text: text, dialect: dialect, readsBodies: true}
	words := make([]byte, 0, len(text))
	isOpening := true
	for s.skipSpace(); s.at < len(text); s.skipSpace() {
		kind, word := s.next()
		if kind == tokenString {
			words = append(append(append(words, '\''), word...), 0)
			continue
		}
		start := len(words)
		for i := range len(word) {
			words = append(words, lower(word[i]))
		}
		switch string(words[start:]) {
		case "create", "or", "alter", "replace":
			if isOpening {
				words = words[:start]
				continue
			}
		case ";", "":
			words = words[:start]
			continue
		case "integer", "int4", "int2", "int8", "numeric", "dec", "bool":
			words = append(words[:start], sqltype.Parse(word, "").Name...)
		case "procedure", "execute":
			words = words[:start+len("proc")]
		}
		words, isOpening = append(words, 0), false
	}
	sum := sha256.Sum256(words)
	return hex.EncodeToString(sum[:8])
}

func lower(c byte) byte {
	if c >= 'A' && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
