package drawio

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// box is a shape that may be a table: a table shape, a stacked list, or a rectangle.
type box struct {
	*cell
	title  string
	isView bool
	fields []diagram.Field
	// rows gives the column of each row that has just one.
	rows map[*cell]string
	// isList is set for a table shape or a stacked list.
	isList bool
	// hasOtherRows is set by rows that no table has: methods, or many cells of free text.
	hasOtherRows bool
	// isProven is set by a key marker, cells for keys, an SQL type or an ER connector.
	isProven bool
	entity   *model.Entity
}

// readBox returns nil for a shape that cannot be a table.
func readBox(c *cell) *box {
	shape := c.style.shape()
	b := &box{cell: c, rows: map[*cell]string{}}
	b.isList = shape == "table" || shape == "swimlane" && (c.style.get("childLayout") == "stackLayout" || holdsRows(c))
	if !b.isList && !slices.Contains([]string{"", "rect", "rectangle", "ext", "swimlane", "mxgraph.er.entity", "mxgraph.er.entityExt"}, shape) {
		return nil
	}
	lines := b.takeTitle(c.lines())
	if b.isList {
		for _, row := range c.children {
			b.readRow(row)
		}
	} else {
		for _, line := range lines {
			b.addField(diagram.Field{Column: model.Column{Location: c.at}}, line)
		}
	}
	if b.title == "" {
		return nil
	}
	b.isProven = shape == "table" && len(b.fields) > 0 && !b.hasOtherRows && !slices.ContainsFunc(c.children, lacksKeyCell) || slices.ContainsFunc(b.fields, func(field diagram.Field) bool {
		return field.HasKey() || b.isList && strings.Contains(strings.ToLower(field.Type), "varchar")
	})
	return b
}

// lacksKeyCell tells a row of a plain table from one of the ER palette, which starts with a narrow cell for keys.
func lacksKeyCell(row *cell) bool {
	const narrow = 60
	if len(row.children) < 2 {
		return !row.isEdge
	}
	first := row.children[0]
	return first.size.x > narrow || first.text() != "" && !diagram.IsKeyList(first.text())
}

func holdsRows(c *cell) bool {
	return len(c.children) > 0 && !slices.ContainsFunc(c.children, func(child *cell) bool {
		return !child.isEdge && !slices.Contains([]string{"text", "line", "partialRectangle"}, child.style.shape())
	})
}

// takeTitle returns the lines that follow the title.
func (b *box) takeTitle(lines []string) []string {
	for i, line := range lines {
		if strings.HasPrefix(line, "«") || strings.HasPrefix(line, "<<") {
			stereotype, rest, _ := strings.Cut(strings.Replace(line, "»", ">>", 1), ">>")
			stereotype = strings.ToLower(strings.Trim(stereotype, "«< "))
			b.isView = stereotype == "view"
			if strings.HasPrefix(stereotype, "enum") || stereotype == "interface" {
				return nil
			}
			line = strings.TrimSpace(rest)
		}
		if line != "" {
			b.title = line
			return lines[i+1:]
		}
	}
	return nil
}

// readRow takes the row's own label, and those of its cells: keys in one, and the rest in order.
func (b *box) readRow(row *cell) {
	if row.isEdge {
		return
	}
	field := diagram.Field{Column: model.Column{Location: row.at, Description: row.tooltip}}
	lines := row.lines()
	var texts []string
	cells := slices.Clone(row.children)
	slices.SortStableFunc(cells, func(a, b *cell) int { return cmp.Compare(a.corner.x, b.corner.x) })
	for i, c := range cells {
		field.Description = cmp.Or(field.Description, c.tooltip)
		text := c.text()
		// A narrow first cell is there for keys, even if it holds a sign that erkb does not know.
		isKeyCell := diagram.IsKeyList(strings.ToUpper(text)) || i == 0 && len(cells)+len(lines) > 1 && isSign(text)
		if isKeyCell {
			field.MarkAll(strings.ReplaceAll(text, "🔑", "PK"))
		} else if text != "" && !c.isEdge {
			texts = append(texts, text)
		}
	}
	count := len(b.fields)
	switch texts = append(lines, texts...); {
	case len(cells) == 0:
		for _, line := range lines {
			b.addField(field, line)
		}
	case isHeading(texts) && count == 0:
	case len(texts) > 1:
		b.hasOtherRows = b.hasOtherRows || len(texts) > 4
		b.addField(field, texts[0]+" : "+strings.Join(texts[1:], " "))
	case len(texts) == 1:
		b.addField(field, texts[0])
	}
	if len(b.fields) == count+1 {
		b.rows[row] = b.fields[count].Name
	}
}

func isSign(text string) bool {
	return len(text) <= len("🔑") && strings.Trim(text, "0123456789*#+-NUIFKP,🔑") == ""
}

func isHeading(texts []string) bool {
	return len(texts) > 1 && slices.ContainsFunc(texts[1:], func(text string) bool { return model.ContainsName([]string{"type", "data type", "datatype"}, text) })
}

func (b *box) addField(field diagram.Field, text string) {
	if text = strings.TrimLeft(text, "+-#~*•= "); strings.Trim(text, "_") == "" {
		return
	}
	if name, _, isCall := strings.Cut(text, "("); isCall && !strings.ContainsAny(name, `: "`) && (strings.Contains(text, "()") || strings.Contains(text, "):")) {
		b.hasOtherRows = true
		return
	}
	if field.Parse(text); field.Name != "" {
		b.fields = append(b.fields, field)
	}
}
