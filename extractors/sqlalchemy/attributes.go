package sqlalchemy

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm/eval"
)

// attribute is a name in a class body, with a value, an annotation, or both.
type attribute struct {
	name  string
	value *eval.Value
	typ   *code.TypeRef
	at    code.Span
}

func attributesOf(class *eval.Value) []attribute {
	var all []attribute
	positions := map[string]int{}
	for _, member := range class.Members.All() {
		positions[member.Key], all = len(all), append(all, attribute{name: member.Key, value: member.Value, at: member.At})
	}
	for _, annotation := range class.Class.Annotations {
		if i, found := positions[annotation.Name]; found {
			all[i].typ = annotation.Type
		} else {
			all = append(all, attribute{name: annotation.Name, typ: annotation.Type, at: annotation.At})
		}
	}
	slices.SortStableFunc(all, func(a, b attribute) int { return cmp.Compare(a.at.Start, b.at.Start) })
	return all
}

// columnsOf lists a class's own columns and then those of its mixins. SQLModel puts its bases' first.
func (m *mapper) columnsOf(class *eval.Value, kind style, classes []*eval.Value) []*column {
	var groups [][]*column
	seen := map[string]bool{}
	for _, owner := range classes {
		if !owner.Is(eval.Class) {
			continue
		}
		var columns []*column
		for _, a := range attributesOf(owner) {
			if seen[a.name] || strings.HasPrefix(a.name, "__") {
				continue
			}
			seen[a.name] = true
			columns = append(columns, m.columnsFor(a, class, owner, kind)...)
		}
		groups = append(groups, columns)
	}
	if kind == sqlModel {
		slices.Reverse(groups)
	}
	return slices.Concat(groups...)
}

func (m *mapper) columnsFor(a attribute, class, owner *eval.Value, kind style) []*column {
	if a.value.IsDecorated("declared_attr") {
		a.typ, a.value = a.value.Declaration().Type, m.Machine.Invoke(a.value, class)
	}
	if a.value.Is(eval.Call, "deferred", "column_property") && isColumn(a.value.Arg(0)) {
		a.value = a.value.Arg(0)
	}
	var c *column
	switch {
	case a.value.Is(eval.Call, "composite"):
		return m.compositeColumns(a, class, owner)
	case isColumn(a.value):
		c = newColumn(a.value, a.name, a.at.Location())
		if m.columns[a.value] = c; a.value.Named("mapped_column") {
			m.annotate(c, m.Machine.TypeOf(a.typ, owner), class)
		}
	case a.typ == nil:
	case kind == sqlModel:
		c = m.fieldColumn(a, owner)
	case a.value == nil:
		if annotation := m.Machine.TypeOf(a.typ, owner); annotation.Is(eval.Generic, "Mapped") {
			c = newColumn(eval.Merge(), a.name, a.at.Location())
			m.annotate(c, annotation, class)
		}
	}
	if c == nil {
		return nil
	}
	return []*column{c}
}

// compositeColumns gives those that composite(…) itself declares. A dataclass's fields annotate them in order.
func (m *mapper) compositeColumns(a attribute, class, owner *eval.Value) (columns []*column) {
	holder, parts := m.Machine.TypeOf(a.typ, owner).Arg(0), a.value.Items
	if a.value.Arg(0).Is(eval.Class) {
		holder, parts = parts[0], parts[1:]
	}
	for i, part := range parts {
		if !isColumn(part) || m.columns[part] != nil {
			continue
		}
		c := newColumn(part, "", part.Location())
		if holder.Is(eval.Class) && i < len(holder.Class.Annotations) && part.Named("mapped_column") {
			field := holder.Class.Annotations[i]
			c.name, c.key = cmp.Or(c.name, field.Name), cmp.Or(c.key, field.Name)
			m.annotate(c, &eval.Value{Kind: eval.Generic, Text: "Mapped", Items: []*eval.Value{m.Machine.TypeOf(field.Type, holder)}}, class)
		}
		if c.name != "" {
			columns = append(columns, c)
		}
	}
	return columns
}

// unwrap takes Optional and Annotated off a type, and gathers what each Annotated adds, the outermost last.
func unwrap(annotation *eval.Value) (python *eval.Value, isOptional bool, extras []*eval.Value) {
	python = annotation
	for range maxWrapping {
		inner, isNullable := python.Unwrap()
		python, isOptional = inner, isOptional || isNullable
		if !python.Is(eval.Generic, "Annotated") || len(python.Items) == 0 {
			break
		}
		python, extras = python.Items[0], append(slices.Clone(python.Items[1:]), extras...)
	}
	return python, isOptional, extras
}

// annotate applies Mapped[…]: the type and nullability, and a mapped_column inside Annotated.
func (m *mapper) annotate(c *column, annotation, class *eval.Value) {
	if !annotation.Is(eval.Generic, "Mapped") {
		return
	}
	python, isOptional, extras := unwrap(annotation.Arg(0))
	for _, extra := range slices.Backward(extras) {
		if isColumn(extra) {
			template := newColumn(extra, "", c.at)
			c.call, c.typ, c.items = eval.Merge(template.call, c.call), cmp.Or(c.typ, template.typ), append(c.items, template.items...)
		}
	}
	c.isOptional = &isOptional
	if c.typ == nil && c.item("ForeignKey") == nil {
		mapping := cmp.Or(class.Inherited("type_annotation_map"), class.Inherited("registry").Get("type_annotation_map"))
		alias, _ := annotation.Arg(0).Unwrap()
		c.typ = cmp.Or(mapping.Get(alias.TypeKey(), python.TypeKey(), python.Name()), typeFor(python))
		if template := mapping.Get(python.Base("StrEnum", "IntEnum").Name(), "Enum"); template != nil && c.typ.Arg(0) == python && python != nil {
			c.typ.Entries = eval.Merge(template).Entries // what the base says of every enum
		}
	}
}

// fieldColumn reads a field of SQLModel, or returns nil for what is no column.
func (m *mapper) fieldColumn(a attribute, owner *eval.Value) *column {
	if strings.HasPrefix(a.name, "_") || a.name == "model_config" || a.value.Is(eval.Call, "Relationship", "PrivateAttr") {
		return nil
	}
	python, isOptional, extras := unwrap(m.Machine.TypeOf(a.typ, owner))
	if python.Named("ClassVar") {
		return nil
	}
	options := eval.Merge()
	for _, field := range append(extras, a.value) {
		if field.Is(eval.Call, "Field") {
			options = eval.Merge(options, field)
		}
	}
	if given := options.Get("sa_column"); isColumn(given) {
		m.columns[given] = newColumn(given, a.name, a.at.Location())
		return m.columns[given]
	}
	if a.value != nil && !a.value.Is(eval.Call, "Field") {
		options.Entries.Set("default", a.value)
	}
	call := eval.Merge(options, options.Get("sa_column_kwargs"))
	call.Items = options.Get("sa_column_args").List()
	c := newColumn(call, a.name, a.at.Location())
	c.isOptional, c.typ = &isOptional, cmp.Or(options.Get("sa_type"), typeFor(python))
	if options.Get("sa_type") == nil && c.typ != nil {
		sizeType(c.typ, options)
	}
	if target := options.Get("foreign_key"); target.IsGiven() {
		key := &eval.Value{Kind: eval.Call, Text: "ForeignKey", Items: []*eval.Value{target}}
		key.Entries.Set("ondelete", eval.Text(options.Get("ondelete").Str()))
		c.items = append(c.items, key)
	}
	return c
}

func sizeType(typ, options *eval.Value) {
	for _, pair := range [][2]string{{"max_length", "length"}, {"max_digits", "precision"}, {"decimal_places", "scale"}} {
		if size := options.Get(pair[0]); size != nil && typ.Named("String", "Numeric") {
			typ.Entries.Set(pair[1], size)
		}
	}
}
