package plantuml

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// build adds the drawing to the source if it is about tables, and reports whether it is.
func (d *drawing) build(builder *diagram.Builder) bool {
	footed := map[*box]bool{}
	for _, l := range d.links {
		if l.hasCrowsFoot {
			footed[d.boxOf(l.left, l.at)], footed[d.boxOf(l.right, l.at)] = true, true
		} else if other, found := d.undeclaredEnd(l); found {
			d.boxOf(other, l.at).keyword = "entity"
		}
	}
	fields := map[*box][]diagram.Field{}
	isER := false
	for _, b := range d.boxes {
		b.takeComment()
		read, aboveLine := b.fields()
		if marked := b.isMarkedTable(read) || footed[b] && b.mayBeTable(); marked || b.keyword == "entity" {
			fields[b] = withKey(read, aboveLine)
			isER = isER || marked || len(read) > 0
		}
	}
	if !isER && (d.isOtherKind || len(fields) == 0 || !slices.ContainsFunc(d.links, func(l link) bool { return l.hasMultiplicity() })) {
		return false
	}
	entities := map[*box]*model.Entity{}
	for _, b := range d.boxes {
		if read, isTable := fields[b]; isTable {
			entities[b] = b.define(builder, read)
		} else if b.keyword == "enum" || strings.Contains(b.stereotypes, "<<enum") {
			name, _ := b.name()
			builder.Enum(name, b.at, b.values())
		}
	}
	for _, l := range d.links {
		left, right := entities[d.byID[l.left.id]], entities[d.byID[l.right.id]]
		if left != nil && right != nil && !l.isHidden && !l.isInheritance() {
			leftCount, rightCount := diagram.ParseRatio(l.label)
			builder.Link(diagram.Link{
				Left: l.left.side(left, l.leftHead, leftCount), Right: l.right.side(right, l.rightHead, rightCount),
				Label: l.label, Location: l.at,
			})
		}
	}
	return true
}

// undeclaredEnd finds a name that only a counted link from an entity mentions.
func (d *drawing) undeclaredEnd(l link) (other end, found bool) {
	known, other := d.byID[l.left.id], l.right
	if known == nil {
		known, other = d.byID[l.right.id], l.left
	}
	return other, known != nil && known.keyword == "entity" && d.byID[other.id] == nil && l.hasMultiplicity()
}

// boxOf declares what a link names, if nothing else does.
func (d *drawing) boxOf(e end, at model.Location) *box {
	if d.byID[e.id] == nil {
		d.byID[e.id] = &box{title: e.id, at: at}
		d.boxes = append(d.boxes, d.byID[e.id])
	}
	return d.byID[e.id]
}

func (b *box) mayBeTable() bool {
	return slices.Contains([]string{"", "entity", "class", "object", "struct"}, b.keyword) && !strings.Contains(b.stereotypes, "<<enum")
}

// isMarkedTable tells a table that is drawn as a class from a class of a program.
func (b *box) isMarkedTable(fields []diagram.Field) bool {
	stereotypes := strings.ReplaceAll(b.stereotypes, " ", "")
	// An empty class with a T in its spot is how some generators draw a type alias.
	hasSpot := len(fields) > 0 && (strings.Contains(stereotypes, "<<(t,") || strings.Contains(stereotypes, "<<(t)"))
	return b.mayBeTable() && (hasSpot || strings.Contains(stereotypes, "table>>") ||
		slices.ContainsFunc(fields, func(field diagram.Field) bool { return field.HasKey() }))
}

// name is the first line of the title; the other lines describe the box.
func (b *box) name() (name diagram.Name, description string) {
	first, rest, _ := strings.Cut(strings.TrimPrefix(plain(b.title), `\n`), `\n`)
	name = diagram.SplitName(strings.TrimSpace(first))
	description = strings.TrimSpace(strings.ReplaceAll(rest, `\n`, " "))
	if strings.HasPrefix(description, "(") && strings.Index(description, ")") == len(description)-1 {
		description = description[1 : len(description)-1]
	}
	return diagram.Name{Schema: decode(cmp.Or(name.Schema, b.namespace)), Name: decode(cmp.Or(name.Name, b.title))}, decode(description)
}

func (b *box) define(builder *diagram.Builder, fields []diagram.Field) *model.Entity {
	name, description := b.name()
	entity := builder.Entity(name, b.at)
	entity.Description = cmp.Or(entity.Description, description, b.comment)
	if stereotypes := strings.ReplaceAll(b.stereotypes, " ", ""); strings.Contains(stereotypes, "<<view>>") || strings.Contains(stereotypes, "<<(v,") {
		entity.Kind = model.KindView
	}
	builder.Define(entity, b.at, fields)
	return entity
}

func (b *box) values() (values []string) {
	for _, member := range b.members {
		if isSeparator(member.text) {
			continue
		}
		for value := range strings.SplitSeq(plain(member.text), ",") {
			if end := strings.IndexAny(value, "=:(;"); end >= 0 {
				value = value[:end]
			}
			if value = strings.TrimSpace(strings.TrimLeft(value, "*+-#~ ")); value != "" {
				values = append(values, decode(value))
			}
		}
	}
	return values
}

func isSeparator(text string) bool {
	return len(text) >= 2 && text[0] == text[1] && strings.IndexByte("-.=_", text[0]) >= 0 && strings.HasSuffix(text, text[:2]) &&
		(text[0] != '_' || !strings.Contains(text, ":"))
}

// takeComment takes the prose that generators such as planter put above a dotted line, before the key.
func (b *box) takeComment() {
	if len(b.members) < 3 || b.members[1].text != ".." {
		return
	}
	if first := readField(b.members[0]); !first.HasKey() && first.Nullable == nil && !strings.Contains(b.members[0].text, ":") && readField(b.members[2]).IsPrimaryKey {
		b.comment, b.members = decode(plain(b.members[0].text)), b.members[2:]
	}
}

// fields reads the members, and counts those above the first "--", if there is one.
func (b *box) fields() (fields []diagram.Field, aboveLine int) {
	aboveLine, inColumns := -1, true
	for _, member := range b.members {
		if isSeparator(member.text) {
			if aboveLine < 0 && strings.Trim(member.text, "-") == "" {
				aboveLine = len(fields)
			}
			heading := strings.ToLower(member.text)
			inColumns = !slices.ContainsFunc([]string{"index", "indices", "constraint", "trigger", "method"}, func(word string) bool { return strings.Contains(heading, word) })
		} else if field := readField(member); inColumns && field.Name != "" {
			fields = append(fields, field)
		}
	}
	return fields, aboveLine
}

// withKey makes the fields above the line the primary key, unless a marker says what that is.
func withKey(fields []diagram.Field, aboveLine int) []diagram.Field {
	if !slices.ContainsFunc(fields, func(field diagram.Field) bool { return field.IsPrimaryKey }) {
		for i := range aboveLine {
			fields[i].IsPrimaryKey = true
		}
	}
	return fields
}

// readField returns a field without a name for a method, or for a constraint such as "UNIQUE (a, b)".
func readField(member line) (field diagram.Field) {
	field.Location = member.at
	text := strings.TrimSpace(strings.TrimPrefix(plain(member.text), "{field}"))
	for text != "" && strings.IndexByte("*+-#~", text[0]) >= 0 {
		if text[0] == '*' {
			field.Nullable = new(false)
		}
		text = strings.TrimSpace(text[1:])
	}
	if name, rest := cutKeyword(text); strings.HasPrefix(text, "{method}") || isCall(name, rest, text) {
		return field
	}
	for _, mark := range member.marks {
		field.Mark(mark)
	}
	field.Parse(text)
	field.IsPrimaryKey = field.IsPrimaryKey || !field.IsForeignKey && strings.Contains(member.text, "<&key>")
	field.Name, field.Type, field.Default, field.Description = decode(field.Name), decode(field.Type), decode(field.Default), decode(field.Description)
	return field
}

func isCall(name, rest, text string) bool {
	if (name == "primary" || name == "foreign") && hasPrefixFold(rest, "key") {
		return strings.Contains(rest, "(")
	}
	arguments, after, found := cutArguments(rest)
	if !found || new(diagram.Field).MarkAll(strings.Join(arguments, ",")) {
		return false
	}
	// "varchar(20) title" is a column, and so is "title (text)".
	touches := len(name)+len(rest) == len(text)
	after = strings.TrimSpace(after)
	return slices.Contains([]string{"unique", "index", "check", "pk", "key"}, name) || touches && (after == "" || after[0] == ':' || after[0] == ';')
}
