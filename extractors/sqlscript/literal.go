package sqlscript

import (
	"strings"

	"erkb/model"
)

// Unquote gives the name that an identifier stands for. PostgreSQL folds a bare one to lower case, and
// cuts a long one short.
func Unquote(identifier string, dialect model.Dialect) string {
	name := unquote(identifier, dialect)
	const longestInPostgres = 63
	if dialect == model.Postgres && len(name) > longestInPostgres {
		return strings.ToValidUTF8(name[:longestInPostgres], "")
	}
	return name
}

func unquote(identifier string, dialect model.Dialect) string {
	if len(identifier) >= 2 {
		inner := identifier[1 : len(identifier)-1]
		switch identifier[0] {
		case '[':
			return strings.ReplaceAll(inner, "]]", "]")
		case '"':
			return strings.ReplaceAll(inner, `""`, `"`)
		case '`':
			return strings.ReplaceAll(inner, "``", "`")
		case '\'':
			return strings.ReplaceAll(inner, "''", "'")
		}
	}
	if dialect != model.Postgres {
		return identifier
	}
	folded := []byte(identifier)
	for i, c := range folded {
		if c-'A' < 26 {
			folded[i] = c | 0x20
		}
	}
	return string(folded)
}

// NameParts splits a dotted name into its unquoted parts. A part that is left out, as in db..table, is empty.
func NameParts(name string, dialect model.Dialect) []string {
	parts := make([]string, 1, 2)
	lexer := NewLexer(name, dialect)
	for token, start := lexer.Next(), -1; token.Kind != End; token = lexer.Next() {
		if token.Text == "." {
			parts, start = append(parts, ""), -1
			continue
		}
		if start < 0 {
			start = token.Start
		}
		parts[len(parts)-1] = Unquote(name[start:token.End()], dialect)
	}
	return parts
}

// StringValue gives the text that a string literal stands for.
func StringValue(literal string, dialect model.Dialect) string {
	open := strings.IndexAny(literal, `'"$`)
	if open < 0 || len(literal) < open+2 {
		return literal
	}
	if literal[open] == '$' {
		tag := strings.IndexByte(literal[1:], '$') + 2
		return literal[tag:max(tag, len(literal)-tag)]
	}
	quote, inner := literal[open], literal[open+1:len(literal)-1]
	escapes := dialect == model.MySQL || literal[0]|0x20 == 'e'
	if strings.IndexByte(inner, quote) < 0 && !escapes {
		return inner
	}
	var value strings.Builder
	for i := 0; i < len(inner); i++ {
		c := inner[i]
		if (c == quote || c == '\\' && escapes) && i+1 < len(inner) {
			i++
			c = inner[i]
			if control := strings.IndexByte("nrt", c); control >= 0 {
				c = "\n\r\t"[control]
			}
		}
		value.WriteByte(c)
	}
	return value.String()
}

// Compact drops an expression's comments and joins its lines.
func Compact(expression string, dialect model.Dialect) string {
	if !strings.ContainsAny(expression, "\n\t-/#") {
		return expression
	}
	var compact strings.Builder
	lexer := NewLexer(expression, dialect)
	for token, end := lexer.Next(), 0; token.Kind != End; token = lexer.Next() {
		if token.Start > end && end > 0 {
			compact.WriteByte(' ')
		}
		compact.WriteString(token.Text)
		end = token.End()
	}
	return compact.String()
}

// Unwrap takes off the parentheses that enclose a whole expression.
func Unwrap(expression string, dialect model.Dialect) string {
	const deepest = 8
	for range deepest {
		lexer := NewLexer(expression, dialect)
		if !strings.HasPrefix(expression, "(") || !strings.HasSuffix(expression, ")") || lexer.groupEnd(1) != len(expression) {
			break
		}
		expression = strings.TrimSpace(expression[1 : len(expression)-1])
	}
	return expression
}

// ContainsFold reports whether a text holds an ASCII word, in any case.
func ContainsFold(text, word string) bool {
	for _, first := range [...]byte{word[0] | 0x20, word[0] &^ 0x20} {
		for rest := text; ; rest = rest[1:] {
			at := strings.IndexByte(rest, first)
			if at < 0 || len(rest)-at < len(word) {
				break
			}
			rest = rest[at:]
			if rest[len(word)-1]|0x20 == word[len(word)-1]|0x20 && strings.EqualFold(rest[:len(word)], word) {
				return true
			}
		}
	}
	return false
}

// SplitList cuts a text at its commas outside parentheses.
func SplitList(list string, dialect model.Dialect) []string {
	var items []string
	lexer := NewLexer(list, dialect)
	for start := 0; start < len(list); {
		switch token := lexer.Next(); {
		case token.Text == "(":
			lexer.SkipGroup()
		case token.Text == "," || token.Kind == End:
			items, start = append(items, strings.TrimSpace(list[start:token.Start])), token.End()
		}
	}
	return items
}
