package drawio

import (
	"html"
	"strings"

	"erkb/model"
)

// cell is a shape or a connector.
type cell struct {
	id, parentID   string
	value, tooltip string
	style          style
	isEdge         bool
	ends           [2]connection
	// corner is relative to the parent. For a connector's label, x runs from -1 at the source to 1 at the target.
	corner, size point
	at           model.Location

	parent   *cell
	children []*cell
}

// connection is the cell that a connector is attached to, or else the point at which it ends.
type connection struct {
	id    string
	loose *point
}

type point struct{ x, y float64 }

// maxAncestors ends the climb in a file whose parents form a ring.
const maxAncestors = 32

// absolute turns a point within the cell's parent into one on the page.
func (c *cell) absolute(p point) point {
	for depth, parent := 0, c.parent; parent != nil && depth < maxAncestors; depth, parent = depth+1, parent.parent {
		p = point{p.x + parent.corner.x, p.y + parent.corner.y}
	}
	return p
}

// style is a list such as "swimlane;startSize=26;".
type style string

func (s style) get(key string) (value string) {
	for entry := range strings.SplitSeq(string(s), ";") {
		if name, set, _ := strings.Cut(entry, "="); name == key {
			value = set
		}
	}
	return value
}

// shape is the value of "shape", or else the name of the base style.
func (s style) shape() string {
	if shape := s.get("shape"); shape != "" {
		return shape
	}
	if base, _, _ := strings.Cut(string(s), ";"); !strings.Contains(base, "=") {
		return base
	}
	return ""
}

// lines returns the lines of the label that are not blank, as plain text.
func (c *cell) lines() (lines []string) {
	text := c.value
	if strings.ContainsAny(text, "<&") && (c.style.get("html") == "1" || c.style.get("whiteSpace") == "wrap") {
		text = htmlText(text)
	}
	for line := range strings.Lines(strings.ReplaceAll(text, "\u00a0", " ")) {
		if line = strings.TrimSpace(strings.ReplaceAll(line, "\u200b", "")); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (c *cell) text() string { return strings.Join(c.lines(), " ") }

func htmlText(markup string) string {
	var text strings.Builder
	for {
		before, after, opened := strings.Cut(markup, "<")
		tag, rest, closed := strings.Cut(after, ">")
		if !opened || !closed {
			return html.UnescapeString(text.String() + markup)
		}
		text.WriteString(before)
		switch name, _, _ := strings.Cut(strings.ToLower(strings.Trim(tag, "/")), " "); name {
		case "br", "div", "p", "tr", "li", "hr", "h1", "h2", "h3", "h4":
			text.WriteByte('\n')
		case "td", "th":
			text.WriteByte(' ')
		}
		markup = rest
	}
}
