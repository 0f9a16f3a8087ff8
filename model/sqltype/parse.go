package sqltype

import (
	"cmp"
	"strconv"
	"strings"

	"erkb/model"
)

// Parse reads a type of the dialect or, given no dialect, a diagram's loose word for one. It never fails:
// what it does not know has the family Unknown.
func Parse(text string, dialect model.Dialect) Type {
	t := Type{Dialect: dialect}
	name, arguments := t.split(text)
	if name == "" {
		return t
	}
	t.Name = preferredName(name, dialect)
	t.describe()
	t.Unsigned = t.Unsigned || name == "serial" && dialect == model.MySQL
	if name == "sysname" && dialect == model.SQLServer {
		arguments = "128"
	}
	if dialect == model.MySQL && t.Name == "tinyint" && (arguments == "1" || strings.HasPrefix(name, "bool")) {
		t.Family, t.Bytes, t.Unsigned = Boolean, 0, false
		return t
	}
	t.readArguments(arguments)
	t.applyDefaults()
	return t
}

// split takes the modifiers off a type's text, and returns its name and what stands in its parentheses.
func (t *Type) split(text string) (name, arguments string) {
	if open := strings.IndexByte(text, '('); open >= 0 {
		if end := strings.LastIndexByte(text, ')'); end > open {
			text, arguments = text[:open]+" "+text[end+1:], strings.TrimSpace(text[open+1:end])
		}
	}
	text = strings.ToLower(strings.TrimSpace(text))
	if isOneWord(text) {
		return text, arguments
	}
	text = strings.TrimSuffix(text, "?")
	for strings.HasSuffix(text, "]") {
		open := strings.LastIndexByte(text, '[')
		if open <= 0 || strings.Trim(text[open+1:len(text)-1], "0123456789 ") != "" {
			break
		}
		text = strings.TrimSpace(text[:open])
		t.Array++
	}
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune("[]\"`", r) {
			return -1
		}
		return r
	}, text)
	for _, schema := range [...]string{"sys.", "pg_catalog.", "dbo.", "public."} {
		text = strings.TrimPrefix(text, schema)
	}
	return t.dropModifiers(strings.Fields(text)), arguments
}

func isOneWord(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_' {
			return false
		}
	}
	return true
}

func (t *Type) dropModifiers(words []string) string {
	var kept []string
	for i, word := range words {
		switch {
		case i == 0:
			kept = append(kept, word)
		case word == "unsigned" || word == "zerofill":
			t.Unsigned = true
		case word == "array":
			t.Array = max(t.Array, 1)
		case word == "collate" || word == "charset" || word == "character" && i+1 < len(words) && words[i+1] == "set":
			return strings.Join(kept, " ")
		case word != "signed" && word != "binary":
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}

func (t *Type) readArguments(arguments string) {
	if arguments == "" {
		return
	}
	if t.Family == Enum || t.Family == Set {
		t.Values = splitValues(arguments)
		return
	}
	head, tail, hasTail := strings.Cut(arguments, ",")
	first, err := strconv.Atoi(strings.TrimSpace(head))
	second, _ := strconv.Atoi(strings.TrimSpace(tail))
	isSized := t.Family == String || t.Family == Binary || t.Family == Bits
	switch {
	case isSized && strings.EqualFold(arguments, "max"):
		t.Max = true
	case err != nil || first < 0:
		t.Arguments = strings.ToLower(strings.Join(strings.Fields(arguments), ""))
	case isSized:
		t.Length = first
	case t.Family == Decimal:
		t.Precision, t.Scale, t.HasPrecision = first, second, true
	case t.Family == Time || t.Family == DateTime || t.Family == Interval:
		t.Precision, t.HasPrecision = first, true
	case t.Family == Float && !hasTail && t.Dialect != "" && t.Dialect != model.SQLite:
		const singleMantissa = 24
		t.Name = preferredName("double precision", t.Dialect)
		if first <= singleMantissa {
			t.Name = preferredName("float4", t.Dialect)
		}
		t.describe()
	case t.Family != Integer: // an integer's argument is only a display width
		t.Arguments = strings.Join(strings.Fields(arguments), "")
	}
}

// splitValues reads the values of an enum, which a diagram may leave unquoted.
func splitValues(list string) []string {
	values := []string{}
	for rest := list; rest != ""; {
		var value string
		if quote := rest[0]; quote == '\'' || quote == '"' {
			value, rest = cutQuoted(rest[1:], quote)
			_, rest, _ = strings.Cut(rest, ",")
		} else {
			value, rest, _ = strings.Cut(rest, ",")
			value = strings.TrimSpace(value)
		}
		values, rest = append(values, value), strings.TrimSpace(rest)
	}
	return values
}

func cutQuoted(text string, quote byte) (value, rest string) {
	var unquoted strings.Builder
	for i := 0; i < len(text); i++ {
		isEscape := i+1 < len(text) && text[i+1] == quote && (text[i] == quote || text[i] == '\\' && !endsValue(text[i+2:]))
		if isEscape {
			i++
		} else if text[i] == quote {
			return unquoted.String(), text[i+1:]
		}
		unquoted.WriteByte(text[i])
	}
	return unquoted.String(), ""
}

func endsValue(rest string) bool { return rest == "" || rest[0] == ',' }

func (t *Type) applyDefaults() {
	if t.Dialect == "" || t.Dialect == model.SQLite {
		return
	}
	switch t.Family {
	case String, Binary:
		if t.Fixed || t.Dialect == model.SQLServer && !t.Max && strings.Contains(t.Name, "var") {
			t.Length = cmp.Or(t.Length, 1)
		}
	case Bits:
		if t.Name == "bit" && t.Length <= 1 {
			t.Family, t.Length = Boolean, 0
		}
	case Decimal:
		if !t.HasPrecision && t.Dialect == model.SQLServer {
			t.Precision, t.HasPrecision = 18, true
		} else if !t.HasPrecision && t.Dialect == model.MySQL {
			t.Precision, t.HasPrecision = 10, true
		}
	case Time, DateTime, Interval:
		if !t.HasPrecision {
			t.Precision, t.HasPrecision = defaultFraction(t.Dialect), true
		}
	}
}
