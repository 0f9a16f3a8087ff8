package diagram

import (
	"slices"
	"strings"
	"unicode"

	"erkb/model"
	"erkb/model/sqltype"
)

// Field is a column as one row of a box states it.
type Field struct {
	model.Column
	IsUnique    bool
	isGenerated bool
}

// HasKey reports whether the row carries a key's marker, which sets a table apart from other boxes.
func (f *Field) HasKey() bool { return f.IsPrimaryKey || f.IsForeignKey }

// Parse reads a row of free text: "name : type", "name type" or "type name", with markers before or after
// it, bare or in any kind of brackets. It leaves Name empty if the row names nothing.
func (f *Field) Parse(row string) {
	words := f.takeLeadingKeys(f.takeGroups(f.takeComment(splitWords(strings.ReplaceAll(row, "：", ":")))))
	if len(words) == 0 || strings.HasPrefix(words[0].text, "...") || strings.HasPrefix(words[0].text, "…") {
		return
	}
	name, rest := splitNameAndType(words)
	f.Name = Unquote(strings.TrimRight(join(name), ",;"))
	f.readType(rest)
	f.IsIdentity = f.IsIdentity || f.isGenerated && portable(f.Type) == model.TypeInteger
}

func (f *Field) takeComment(words []word) []word {
	for i, w := range words {
		if i > 0 && w.spaced && (w.text == "--" || w.text == "#" || w.text == "-" || strings.HasPrefix(w.text, "//")) {
			f.Description = strings.TrimSpace(strings.TrimLeft(join(words[i:]), w.text[:1]))
			return words[:i]
		}
	}
	return words
}

// takeGroups applies the markers that stand in brackets, and drops other stereotypes.
func (f *Field) takeGroups(words []word) []word {
	return slices.DeleteFunc(words, func(w word) bool {
		return w.isGroup() && (f.MarkAll(w.inner()) || w.text[0] != '(' && w.text[0] != '[')
	})
}

func (f *Field) takeLeadingKeys(words []word) []word {
	for len(words) > 1 && IsKeyList(words[0].text) {
		rest := words[1:]
		if rest[0].text == ":" || rest[0].text == "|" || rest[0].text == "/" {
			if rest = rest[1:]; len(rest) == 0 || isType(rest[0].text) {
				break
			}
		}
		f.MarkAll(words[0].text)
		words = rest
	}
	return words
}

func splitNameAndType(words []word) (name, rest []word) {
	end := 1
	for end < len(words) && !startsSettings(words[end:]) {
		end++
	}
	// The colon of "Is Default : bit" ends the name, and that of "at time DEFAULT 10:00" does not.
	colon := slices.IndexFunc(words, func(w word) bool { return w.text == ":" })
	if colon > 0 && (colon < end || !slices.ContainsFunc(words[1:end], func(w word) bool { return isType(w.text) })) {
		return words[:colon], words[colon+1:]
	}
	if at := nameAfterType(words[:end]); at > 0 {
		return words[at : at+1], slices.Concat(words[:at], words[at+1:])
	}
	for at := 1; at < end; at++ {
		if words[at].spaced && startsType(words[at-1], words[at]) {
			return words[:at], words[at:]
		}
	}
	return words[:end], words[end:]
}

// nameAfterType returns the place of the name in "varchar(20) title", or 0 if the name comes first.
func nameAfterType(words []word) int {
	last := len(words) - 1
	if last == 0 || !isType(words[0].text) || words[last].isGroup() || slices.ContainsFunc(words[1:last], func(w word) bool { return !w.isGroup() }) {
		return 0
	}
	first, second := words[0].text, words[last].text
	if isEveryday(first) && isTitle(first) && isTitle(second) || isType(second) && (isEveryday(first) || !isEveryday(second)) {
		return 0
	}
	return last
}

// startsType tells a type from the next word of a name such as "Start Date".
func startsType(previous, next word) bool {
	if previous.isQuoted() || previous.text[0] == '[' || next.isQuoted() {
		return true
	}
	if isType(next.inner()) {
		return !isEveryday(next.text) || !isTitle(next.text) || !isTitle(previous.text)
	}
	looksLikeCode := strings.Contains(previous.text, "_") || !strings.ContainsFunc(previous.text[:1], unicode.IsUpper)
	return looksLikeCode && !next.isGroup() && (strings.Contains(next.text, "_") || strings.ContainsFunc(next.text, unicode.IsUpper))
}

// startsSettings reports whether the words go on with a constraint or a default.
func startsSettings(words []word) bool {
	switch first := strings.ToLower(strings.Trim(words[0].text, ",;")); first {
	case "null", "nullable", "unique", "default", "=", "references", "identity", "auto_increment", "autoincrement",
		"check", "comment", "collate", "generated", "pk", "fk", "->", "→":
		return true
	default:
		return len(words) > 1 && isPhrase(first, words[1].text) || !words[0].isGroup() && IsKeyList(words[0].text)
	}
}

func (f *Field) readType(words []word) {
	end := 0
	for end < len(words) && !startsSettings(words[end:]) && (end == 0 || continuesType(words[end-1], words[end])) {
		end++
	}
	f.Type = strings.TrimRight(join(words[:end]), ",;")
	if end == 1 && strings.HasPrefix(f.Type, "(") && strings.HasSuffix(f.Type, ")") {
		f.Type = f.Type[1 : len(f.Type)-1]
	}
	if bare, optional := strings.CutSuffix(f.Type, "?"); optional {
		f.Type, f.Nullable = bare, new(true)
	}
	f.Type = Unquote(f.Type)
	f.readSettings(words[end:])
}

func continuesType(previous, next word) bool {
	if !next.spaced {
		return next.text != ":"
	}
	if next.isGroup() {
		return !previous.isGroup() && next.text[0] == '(' && strings.ContainsAny(next.text, "0123456789'") || strings.EqualFold(next.inner(), "max")
	}
	switch strings.ToLower(strings.TrimRight(next.text, ",;")) {
	case "precision", "varying", "with", "without", "local", "time", "zone", "unsigned", "signed", "zerofill", "array":
		return true
	}
	return strings.EqualFold(previous.text, "unsigned")
}

// readSettings applies the constraints that follow the type. Other text is the column's description.
func (f *Field) readSettings(words []word) {
	for len(words) > 0 {
		if text := words[0].text; text == ":" || text == "," || text == ";" || text == "|" {
			words = words[1:]
			continue
		}
		if !startsSettings(words) {
			if f.Description == "" {
				f.Description = strings.Trim(Unquote(join(words)), "'")
			}
			return
		}
		words = f.readSetting(words)
	}
}

func (f *Field) readSetting(words []word) (rest []word) {
	if len(words) > 1 && isPhrase(words[0].text, words[1].text) {
		f.Mark(words[0].text + words[1].text)
		return words[2:]
	}
	switch keyword := strings.ToLower(words[0].text); keyword {
	case "default", "=":
		value, rest := cutOperand(words[1:])
		if f.Default = strings.TrimRight(join(value), ",;"); strings.EqualFold(f.Default, "null") {
			f.Default = ""
		}
		return rest
	case "references", "->", "→", "check", "collate":
		f.IsForeignKey = f.IsForeignKey || keyword != "check" && keyword != "collate"
		_, rest = cutOperand(words[1:])
		return rest
	case "comment":
		return words[1:]
	}
	f.MarkAll(words[0].text)
	if len(words) > 1 && words[1].isGroup() {
		return words[2:]
	}
	return words[1:]
}

// cutOperand takes the words up to the next space.
func cutOperand(words []word) (operand, rest []word) {
	if len(words) > 0 && words[0].text == ":" {
		words = words[1:]
	}
	end := min(1, len(words))
	for end < len(words) && !words[end].spaced {
		end++
	}
	return words[:end], words[end:]
}

// NamesComeFirst reports whether the fields of a box were written "name type" where the language wants
// "type name". Less evidence is needed if that was so in the box before.
func NamesComeFirst(fields []Field, before bool) bool {
	votes := 0
	for _, field := range fields {
		switch asWritten, swapped := isType(field.Type), isType(field.Name); {
		case asWritten && !swapped:
			return false
		case swapped && !asWritten && (!isEveryday(field.Name) || before):
			votes++
		}
	}
	return votes > 0 && (before || 2*votes > len(fields) && len(fields) > 1)
}

func portable(name string) model.PortableType { return sqltype.Parse(name, "").Portable() }

func isType(text string) bool {
	return !strings.EqualFold(text, "name") && portable(strings.TrimRight(text, "?,;")) != ""
}

// isEveryday reports whether a type's name is also a usual word in the name of a column.
func isEveryday(text string) bool {
	return model.ContainsName([]string{"date", "time", "year", "number", "text", "image", "money", "point", "line", "path", "set", "id"}, text)
}

func isTitle(text string) bool {
	return strings.LastIndexFunc(text, func(r rune) bool { return !unicode.IsLower(r) }) == 0 && unicode.IsUpper(rune(text[0]))
}
