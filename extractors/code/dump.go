package code

import (
	"strconv"
	"strings"
)

const kindNames = "Other Name This Base String Number Bool Null Regexp Interpolation Select Index Call New List Object Lambda " +
	"Unary Binary Assign Cast TypeOf Is Block Declare Function LocalType If Switch Case ForEach Loop Return Throw Jump Using Try Catch Query"

func (k Kind) String() string { return strings.Fields(kindNames)[k] }

// String spells a tree as an S-expression, in one way for all languages: (Call f a x:1).
func (e *Expr) String() string {
	if e == nil {
		return "nil"
	}
	label := ""
	if e.Label != "" {
		label = e.Label + ":"
	} else if e.Key != nil {
		label = "[" + e.Key.String() + "]:"
	}
	switch {
	case e.Is(String):
		return label + strconv.Quote(e.Value)
	case e.Is(Number), e.Is(Bool):
		return label + e.Value
	case e.Path() != "" && e.TypeArgs == nil:
		return label + e.Path()
	}
	parts := []string{e.Kind.String(), e.Name, e.Value, e.Type.String()}
	for _, argument := range e.TypeArgs {
		parts = append(parts, "<"+argument.String()+">")
	}
	for _, parameter := range e.Params {
		parts = append(parts, "|"+parameter.Name+"|")
	}
	for child := range e.Children() {
		if child != e.Key {
			parts = append(parts, child.String())
		}
	}
	var out strings.Builder
	for _, part := range parts {
		if part != "" {
			out.WriteString(" " + part)
		}
	}
	return label + "(" + out.String()[1:] + ")"
}

// Outline spells the declarations of a file, one to a line.
func (f *File) Outline() string {
	var out strings.Builder
	line := func(indent string, parts ...string) {
		out.WriteString(indent + strings.Join(strings.Fields(strings.Join(parts, " ")), " ") + "\n")
	}
	members := func(indent string, list []*Member) {
		for _, m := range list {
			line(indent, string(m.Kind), m.outline(m.Name), m.Type.String(), lazyOutline("=", m.Value), lazyOutline("", m.Body))
			for _, accessor := range m.Accessors {
				line(indent+"  ", accessor.outline(accessor.Name), lazyOutline("", accessor.Body))
			}
		}
	}
	for _, imported := range f.Imports {
		line("", "import", imported.Module, imported.Name, imported.Alias)
	}
	members("", f.Members)
	for _, t := range f.Types {
		line("", string(t.Kind), t.outline(t.FullName()), spell(": ", t.Bases, ""), spell("(", t.BaseArguments, ")"))
		members("  ", t.Members)
	}
	return out.String()
}

func (d *Declaration) outline(name string) string {
	for _, parameter := range d.TypeParameters {
		name += "<" + parameter.Name + spell(":", parameter.Constraints, "") + ">"
	}
	return spell("[", d.Attributes, "] ") + strings.Join(d.Modifiers, " ") + " " + name + spell("(", d.Parameters, ")")
}

func (p *Parameter) String() string {
	text := spell("[", p.Attributes, "] ") + strings.Join(p.Modifiers, " ") + " " + p.Name + " " + p.Type.String()
	if p.Default != nil {
		text += " = " + p.Default.String()
	}
	return strings.TrimSpace(text)
}

func lazyOutline(mark string, tree Lazy) string {
	if tree.Get() == nil {
		return ""
	}
	return mark + " " + tree.Get().String()
}

func spell[T interface{ String() string }](open string, items []T, end string) string {
	if len(items) == 0 {
		return ""
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return open + strings.Join(texts, ", ") + end
}
