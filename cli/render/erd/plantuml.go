package erd

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"erkb/model"
)

// PlantUML writes an entity diagram in Information Engineering notation.
func PlantUML(w io.Writer, kb *model.KnowledgeBase, _ Warn) error {
	s := newSheet(kb, true)
	var out output
	out.line("@startuml\n' %s\nhide circle\nhide empty members\nleft to right direction", mark)
	aliases := map[*table]string{}
	taken := namer{taken: map[name]bool{}}
	for _, t := range s.tables {
		aliases[t] = taken.of(&model.Object{Name: "t_" + plantAlias(t.String())}).name
		out.line("\nentity \"%s\" as %s%s {", t.join(plantTitle), aliases[t], when(t.Kind == model.KindView, " <<view>>"))
		plantColumns(&out, t)
		out.line("}")
	}
	for _, e := range s.enums {
		out.line("\nenum \"%s\" as %s {", e.join(plantTitle), taken.of(&model.Object{Name: "e_" + plantAlias(e.String())}).name)
		for _, value := range withoutEmpty(slices.Clone(e.Values)...) {
			out.line("  %s", plantTitle(value))
		}
		out.line("}")
	}
	out.line("")
	for _, l := range s.links {
		parent, child, label := aliases[l.parent], aliases[l.child], l.label()
		if len(l.from) == 1 && plantAlias(l.from[0].Name) == plantName(l.from[0].Name) && plantAlias(l.to[0].Name) == plantName(l.to[0].Name) {
			parent, child, label = parent+"::"+l.to[0].Name, child+"::"+l.from[0].Name, ""
		}
		out.line("%s %s %s%s", parent, l.crowsFeet(), child, when(label != "", " : "+plantText(label, " ,")))
	}
	out.line("@enduml")
	return out.flush(w)
}

// plantColumns draws a line under the key if the key comes first. Without a line, PlantUML takes
// a member that has parentheses for a method.
func plantColumns(out *output, t *table) {
	keyLength := len(t.KeyColumns())
	hasLine := keyLength > 0 && keyLength <= len(t.Columns) &&
		!slices.ContainsFunc(t.Columns[:keyLength], func(column *model.Column) bool { return !column.IsPrimaryKey })
	for i, column := range t.Columns {
		kind := column.Type
		if !isPlainType(kind) || isRowKeyword(kind) || strings.Contains(kind, "__") {
			kind = plantName(kind)
		}
		row := when(column.IsRequired(), "* ") + plantName(column.Name) + when(kind != "", " : "+kind)
		for _, stereotype := range withoutEmpty(append(t.keys(column), when(column.IsIdentity, "identity"))...) {
			row += " <<" + stereotype + ">>"
		}
		out.line("  %s%s", when(!hasLine && strings.Contains(kind, "("), "{field} "), row)
		out.WriteString(when(hasLine && i == keyLength-1, "  --\n"))
	}
}

func plantAlias(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !isWordRune(r) {
			return '_'
		}
		return r
	}, text)
}

func plantName(text string) string {
	if isRowKeyword(text) {
		return fmt.Sprintf("<U+%04X>", text[0]) + plantText(text[1:], "")
	}
	return plantText(text, "")
}

func plantTitle(text string) string {
	return plantText(text, when(text == strings.TrimSpace(text), " "))
}

// plantText writes all but letters, digits and the kept characters as codes: nearly every sign means
// something to PlantUML's preprocessor or to its markup.
func plantText(text, kept string) string {
	var escaped strings.Builder
	for at, r := range text {
		isPlain := isWordRune(r) || strings.ContainsRune(kept, r) || r > 0xFFFF
		if isPlain && (r != '_' || !strings.HasPrefix(text[at:], "__")) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "<U+%04X>", r)
		}
	}
	return escaped.String()
}
