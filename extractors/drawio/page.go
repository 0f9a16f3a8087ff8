package drawio

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// page is one drawing. Ids are unique only within it.
type page struct {
	byID  map[string]*cell
	boxes map[*cell]*box
	// near lists the boxes that reach into each square of a grid; it is built when a loose end needs it.
	near map[[2]int][]*box
	list []*box
}

// connector is an edge with the boxes and rows at its ends.
type connector struct {
	*cell
	boxes   [2]*box
	columns [2]string
}

func readPage(builder *diagram.Builder, cells []*cell) {
	p := newPage(cells)
	var connectors []connector
	for _, c := range cells {
		if c.isEdge {
			connectors = append(connectors, p.connect(c))
		}
	}
	if !slices.ContainsFunc(p.list, func(b *box) bool { return b.isProven }) {
		return
	}
	for _, b := range p.list {
		if b.isProven || b.isList && !b.hasOtherRows && (len(b.fields) > 0 || b.style.shape() == "table" && len(b.children) == 0) {
			b.entity = builder.Entity(diagram.SplitName(b.title), b.at)
			b.entity.Description = cmp.Or(b.entity.Description, b.tooltip)
			if b.isView {
				b.entity.Kind = model.KindView
			}
			builder.Define(b.entity, b.at, b.fields)
		}
	}
	for _, c := range connectors {
		c.addTo(builder)
	}
}

func newPage(cells []*cell) *page {
	p := &page{byID: make(map[string]*cell, len(cells)), boxes: map[*cell]*box{}}
	for _, c := range cells {
		p.byID[c.id] = c
	}
	delete(p.byID, "")
	for _, c := range cells {
		if c.parent = p.byID[c.parentID]; c.parent != nil {
			c.parent.children = append(c.parent.children, c)
		}
	}
	for _, c := range cells {
		if c.isEdge || c.value == "" || c.parent != nil && c.parent.isEdge || p.inList(c) {
			continue
		}
		if b := readBox(c); b != nil {
			p.boxes[c], p.list = b, append(p.list, b)
		}
	}
	return p
}

func (p *page) inList(c *cell) bool {
	owner, _ := p.owner(c.parent)
	return owner != nil && owner.isList
}

// owner finds the box that a cell is, or that it is a row or a row's cell of.
func (p *page) owner(c *cell) (b *box, column string) {
	var row *cell
	for depth := 0; c != nil && depth < 3; depth++ {
		if b = p.boxes[c]; b != nil && (depth == 0 || b.isList) {
			return b, b.rows[row]
		}
		row, c = c, c.parent
	}
	return nil, ""
}

func (p *page) connect(edge *cell) connector {
	c := connector{cell: edge}
	for i, end := range edge.ends {
		if end.id != "" {
			c.boxes[i], c.columns[i] = p.owner(p.byID[end.id])
		} else if end.loose != nil && c.hasERMark() {
			c.boxes[i], c.columns[i] = p.touching(edge.absolute(*end.loose))
		}
	}
	if left, right := c.boxes[0], c.boxes[1]; left != nil && right != nil && c.hasERMark() {
		left.isProven, right.isProven = true, true
	}
	return c
}

const (
	gridSquare = 256
	// reach is how far from a table a loose end may lie and still look attached.
	reach = 8
	// maxSquares keeps a shape of absurd size out of the grid.
	maxSquares = 64
)

func square(coordinate float64) int { return int(math.Floor(coordinate / gridSquare)) }

// touching finds the table, and the row, that a connector was drawn up to but not attached to.
func (p *page) touching(at point) (b *box, column string) {
	if p.near == nil {
		p.fillGrid()
	}
	for _, b := range p.near[[2]int{square(at.x), square(at.y)}] {
		corner := b.absolute(b.corner)
		x, y := at.x-corner.x, at.y-corner.y
		if x < -reach || x > b.size.x+reach || y < -reach || y > b.size.y+reach {
			continue
		}
		for _, row := range b.children {
			if (x < reach || x > b.size.x-reach) && y >= row.corner.y && y < row.corner.y+row.size.y {
				return b, b.rows[row]
			}
		}
		return b, ""
	}
	return nil, ""
}

func (p *page) fillGrid() {
	p.near = map[[2]int][]*box{}
	for _, b := range p.list {
		if !b.isList {
			continue
		}
		corner := b.absolute(b.corner)
		for across := range min(square(b.size.x+2*reach)+2, maxSquares) {
			for down := range min(square(b.size.y+2*reach)+2, maxSquares) {
				key := [2]int{square(corner.x-reach) + across, square(corner.y-reach) + down}
				p.near[key] = append(p.near[key], b)
			}
		}
	}
}

func (c connector) heads() [2]string {
	return [2]string{c.style.get("startArrow"), cmp.Or(c.style.get("endArrow"), "classic")}
}

func (c connector) hasERMark() bool { return strings.Contains(string(c.style), "Arrow=ER") }

func (c connector) addTo(builder *diagram.Builder) {
	var sides [2]diagram.Side
	for i, head := range c.heads() {
		sides[i] = diagram.Side{Column: c.columns[i], Count: headCount(head), PointedAt: head != "" && head != "none"}
		if c.boxes[i] != nil {
			sides[i].Entity = c.boxes[i].entity
		}
	}
	if attached := cmp.Or(sides[0].Entity, sides[1].Entity); sides[0].Entity == nil || sides[1].Entity == nil {
		if attached != nil && c.hasERMark() && (c.ends[0].id == "" || c.ends[1].id == "") {
			builder.Warn(model.ReadUnresolved, c.at, "a connector from %s is not attached to a table at its other end", attached.QualifiedName())
		}
		return
	}
	label := c.readLabels(&sides)
	builder.Link(diagram.Link{Left: sides[0], Right: sides[1], Label: label, Location: c.at})
}

// readLabels fills in counts that are written beside the connector, and returns its other text.
func (c connector) readLabels(sides *[2]diagram.Side) (label string) {
	for _, part := range append([]*cell{c.cell}, c.children...) {
		text := part.text()
		left, right := diagram.ParseRatio(text)
		if count := diagram.ParseCount(text); part.corner.x < 0 {
			left = cmp.Or(left, count)
		} else if part.corner.x > 0 {
			right = cmp.Or(right, count)
		}
		if left == diagram.Unstated && right == diagram.Unstated {
			label = cmp.Or(label, text)
		}
		sides[0].Count, sides[1].Count = cmp.Or(sides[0].Count, left), cmp.Or(sides[1].Count, right)
	}
	return label
}

func headCount(head string) diagram.Count {
	switch head {
	case "ERone", "ERmandOne":
		return diagram.One
	case "ERzeroToOne":
		return diagram.AtMostOne
	case "ERmany", "ERoneToMany", "ERzeroToMany":
		return diagram.Many
	}
	return diagram.Unstated
}
