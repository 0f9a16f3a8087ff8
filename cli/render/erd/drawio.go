package erd

import (
	"fmt"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"erkb/model"
)

// The sizes of a table shape.
const (
	titleHeight = 30
	rowHeight   = 24
	keyWidth    = 50
)

// Labels have no "html=1", so draw.io shows them as plain text.
const (
	tableStyle = "shape=table;startSize=30;container=1;collapsible=1;childLayout=tableLayout;fixedRows=1;rowLines=0;columnLines=0;" +
		"fontStyle=1;align=center;resizeLast=1;fillColor=#dae8fc;strokeColor=#6c8ebf;swimlaneFillColor=default;"
	rowStyle = "shape=tableRow;horizontal=0;startSize=0;swimlaneHead=0;swimlaneBody=0;fillColor=none;collapsible=0;dropTarget=0;" +
		"points=[[0,0.5],[1,0.5]];portConstraint=eastwest;top=0;left=0;right=0;bottom=0;"
	cellStyle = "shape=partialRectangle;connectable=0;fillColor=none;top=0;left=0;bottom=0;right=0;align=left;spacingLeft=4;overflow=hidden;"
)

// DrawIO writes a page of draw.io's own table shapes, laid out, with connectors attached to their rows.
func DrawIO(w io.Writer, kb *model.KnowledgeBase, _ Warn) error {
	s := newSheet(kb, true)
	shapes, frames := make([]shape, len(s.tables)), make([]frame, len(s.tables))
	for i, t := range s.tables {
		shapes[i] = newShape(t)
		frames[i] = frame{width: shapes[i].width, height: titleHeight + rowHeight*len(t.Columns)}
	}
	laid := arrange(s, frames)
	var out output
	out.line("<mxfile host=\"erkb\">\n  <!-- %s -->\n  <diagram id=\"schema\" name=\"Schema\">\n    <mxGraphModel grid=\"1\" page=\"0\">\n      <root>", mark)
	out.line("<mxCell id=\"0\"/>\n<mxCell id=\"1\" parent=\"0\"/>")
	for i, l := range s.links {
		fromY, toY := anchorHeight(l.parent, l.to, frames), anchorHeight(l.child, l.from, frames)
		connector(&out, i, l, laid.route(l.parent.number, l.child.number, fromY, toY, laid.trackOf[l.parent.number]))
	}
	for i := range shapes {
		shapes[i].write(&out, frames[i])
	}
	out.line("      </root>\n    </mxGraphModel>\n  </diagram>\n</mxfile>")
	return out.flush(w)
}

func connector(out *output, number int, l *link, corners []point) {
	arrows := []string{"ERmandOne", "ERzeroToOne", "ERzeroToMany"}
	child, parent := l.counts()
	var points strings.Builder
	for _, corner := range corners {
		fmt.Fprintf(&points, `<mxPoint x="%d" y="%d"/>`, corner.x, corner.y)
	}
	out.line(`<mxCell id="l%d" value="%s" style="edgeStyle=orthogonalEdgeStyle;rounded=1;startArrow=%s;endArrow=%s;startFill=0;endFill=0;%s" `+
		`parent="1" edge="1" source="%s" target="%s"><mxGeometry relative="1" as="geometry"><Array as="points">%s</Array></mxGeometry></mxCell>`,
		number, attribute(when(len(l.from) != 1, visible(l.label()))), arrows[parent], arrows[child], when(l.IsLogical, "dashed=1;"),
		anchor(l.parent, l.to), anchor(l.child, l.from), points.String())
}

// anchorHeight is that of the middle of the anchor.
func anchorHeight(t *table, columns []*model.Column, frames []frame) int {
	f := frames[t.number]
	if len(columns) == 1 {
		return f.y + titleHeight + slices.Index(t.Columns, columns[0])*rowHeight + rowHeight/2
	}
	return f.y + f.height/2
}

// anchor is the row of a key that has one column, and otherwise the table.
func anchor(t *table, columns []*model.Column) string {
	if len(columns) == 1 {
		return fmt.Sprintf("t%d-%d", t.number, slices.Index(t.Columns, columns[0]))
	}
	return "t" + strconv.Itoa(t.number)
}

type shape struct {
	*table
	title string
	// rows holds the keys, name and type of each column.
	rows             [][3]string
	width, nameWidth int
}

func newShape(t *table) shape {
	s := shape{table: t, title: when(t.Kind == model.KindView, "«view» ") + t.join(func(part string) string { return quoteUnless(isIdentifier(part), part) })}
	typeWidth := 0
	for _, column := range t.Columns {
		kind := when(column.Type != "", quoteUnless(isPlainType(column.Type) && !isRowKeyword(column.Type) && !strings.HasSuffix(strings.ToLower(column.Type), "type"), column.Type))
		nullability := when(column.IsRequired(), "NOT ") + when(column.Nullable != nil && !column.NullableImplied, "NULL")
		row := [3]string{
			strings.Join(t.keys(column), ","),
			quoteUnless(isIdentifier(column.Name) && !isRowKeyword(column.Name), column.Name),
			strings.Join(withoutEmpty(kind, nullability, when(column.IsIdentity, "IDENTITY")), " "),
		}
		s.rows, s.nameWidth, typeWidth = append(s.rows, row), max(s.nameWidth, textWidth(row[1])), max(typeWidth, textWidth(row[2]))
	}
	s.width = max(keyWidth+s.nameWidth+typeWidth, textWidth(s.title)+2*keyWidth)
	return s
}

func textWidth(text string) int {
	wide := (len(text) - utf8.RuneCountInString(text)) / 2
	return (utf8.RuneCountInString(text)+wide)*7 + 20
}

// quoteUnless keeps a name from reading as a marker, a type or a second row.
func quoteUnless(isPlain bool, text string) string {
	if isPlain {
		return text
	}
	return strings.ReplaceAll(strconv.Quote(text), "：", `\uff1a`)
}

func (s *shape) write(out *output, f frame) {
	id := anchor(s.table, nil)
	vertex(out, id, "1", s.title, s.Description, tableStyle+when(s.Kind == model.KindView, "dashed=1;fillColor=#e1d5e7;strokeColor=#9673a6;"), f)
	for i, row := range s.rows {
		rowID := id + "-" + strconv.Itoa(i)
		vertex(out, rowID, id, "", "", rowStyle, frame{0, titleHeight + i*rowHeight, f.width, rowHeight})
		vertex(out, rowID+"k", rowID, row[0], "", cellStyle+"fontStyle=1;fontSize=9;", frame{0, 0, keyWidth, rowHeight})
		vertex(out, rowID+"n", rowID, row[1], s.Columns[i].Description, cellStyle+when(s.Columns[i].IsPrimaryKey, "fontStyle=1;"), frame{keyWidth, 0, s.nameWidth, rowHeight})
		vertex(out, rowID+"t", rowID, row[2], "", cellStyle+"fontColor=#666666;", frame{keyWidth + s.nameWidth, 0, f.width - keyWidth - s.nameWidth, rowHeight})
	}
}

// vertex escapes a tooltip twice, since draw.io shows it as HTML.
func vertex(out *output, id, parent, label, tooltip, style string, f frame) {
	rest := fmt.Sprintf(`style="%s" parent="%s" vertex="1"><mxGeometry x="%d" y="%d" width="%d" height="%d" as="geometry"/></mxCell>`, style, parent, f.x, f.y, f.width, f.height)
	if tooltip == "" {
		out.line(`<mxCell id="%s" value="%s" %s`, id, attribute(label), rest)
	} else {
		out.line(`<UserObject id="%s" label="%s" tooltip="%s"><mxCell %s</UserObject>`, id, attribute(label), attribute(html.EscapeString(tooltip)), rest)
	}
}

func attribute(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = html.EscapeString(visible(line))
	}
	return strings.Join(lines, "&#10;")
}
