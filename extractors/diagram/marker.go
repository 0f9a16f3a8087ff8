package diagram

import (
	"strings"
	"unicode"
)

// Mark applies a marker such as "PK", "FK1", "not null" or "auto_increment", in any case and spacing,
// and reports whether it was one.
func (f *Field) Mark(marker string) bool {
	switch lettersOf(marker) {
	case "pk", "primarykey", "pkey":
		f.IsPrimaryKey = true
	case "fk", "foreignkey", "fkey":
		f.IsForeignKey = true
	case "pfk", "pkfk", "fkpk":
		f.IsPrimaryKey, f.IsForeignKey = true, true
	case "uk", "uq", "unique", "uniquekey":
		f.IsUnique = true
	case "nn", "notnull", "required", "mandatory":
		f.Nullable = new(false)
	case "null", "nullable", "optional":
		f.Nullable = new(true)
	case "identity", "autoincrement", "increment", "autoinc", "ai":
		f.IsIdentity = true
	case "generated", "auto":
		f.isGenerated = true
	case "ix", "idx", "index", "indexed":
	default:
		return false
	}
	return true
}

// MarkAll applies a list of markers, such as "PK, FK" or "PK not null". It applies none, and reports false,
// unless the list starts with one; what follows may be free text, as in "FK to users".
func (f *Field) MarkAll(list string) bool {
	words := strings.FieldsFunc(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",/;|+&:()[]<>", r) })
	for i := 0; i < len(words); i++ {
		switch {
		case i+1 < len(words) && isPhrase(words[i], words[i+1]):
			f.Mark(words[i] + words[i+1])
			i++
		case !f.Mark(words[i]) && i == 0:
			return false
		}
	}
	return len(words) > 0
}

// IsKeyList reports whether a text holds only short key markers in capitals, such as "PK" or "PK,FK1".
func IsKeyList(text string) bool {
	keys := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	for _, key := range keys {
		switch key {
		case "PK", "FK", "UK", "UQ", "PFK", "NN", "IX", "IDX":
		default:
			return false
		}
	}
	return len(keys) > 0 && strings.IndexByte("PFUNI([<", text[0]) >= 0
}

func isPhrase(first, second string) bool {
	switch lettersOf(first) + " " + lettersOf(second) {
	case "not null", "primary key", "foreign key", "unique key", "auto increment":
		return true
	}
	return false
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
