package plantuml

import (
	"cmp"
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// link is a line between two things, which may not be tables.
type link struct {
	left, right end
	arrow
	label string
	at    model.Location
}

type end struct {
	id, column string
	// multiplicity is the quoted text beside the arrow.
	multiplicity string
}

type arrow struct {
	leftHead, rightHead string
	hasCrowsFoot        bool
	isHidden            bool
	length              int
}

func parseLink(l line) (found link, isLink bool) {
	rest := found.left.read(l.text)
	found.left.multiplicity, rest = cutMultiplicity(rest)
	if found.arrow, isLink = parseArrow(rest); !isLink || found.left.id == "" {
		return found, false
	}
	rest = rest[found.length:]
	if multiplicity, after := cutMultiplicity(rest); after != "" && after[0] != ':' && after[0] != '#' {
		found.right.multiplicity, rest = multiplicity, after
	}
	rest = strings.TrimSpace(found.right.read(rest))
	if strings.HasPrefix(rest, "#") { // a colour, which may hold colons
		_, rest, _ = strings.Cut(rest, " ")
	}
	before, label, _ := strings.Cut(rest, ":")
	label = strings.Trim(strings.TrimPrefix(strings.TrimSuffix(plain(label), " >"), "< "), `" `)
	found.label, found.at = decode(label), l.at
	return found, found.right.id != "" && (strings.TrimSpace(before) == "" || strings.HasPrefix(before, "<<") || strings.HasPrefix(before, "[["))
}

func (e *end) read(text string) (rest string) {
	e.id, _, rest = cutID(text)
	if after, found := strings.CutPrefix(rest, "::"); found {
		e.column, _, rest = cutID(after)
	} else {
		e.id, e.column, _ = strings.Cut(e.id, "::")
	}
	return rest
}

func cutMultiplicity(text string) (multiplicity, rest string) {
	text = strings.TrimSpace(text)
	if inner, quoted := strings.CutPrefix(text, `"`); quoted {
		multiplicity, text, _ = strings.Cut(inner, `"`)
	}
	return multiplicity, strings.TrimSpace(text)
}

var (
	leftHeads  = []string{"||", "|o", "}o", "}|", "<|", "}", "<", "*", "o", "#", "x", "+", "^"}
	rightHeads = []string{"||", "o|", "o{", "|{", "|>", "{", ">", "*", "#", "+", "^", "o ", "x ", `o"`}
	directions = []string{"left", "right", "down", "up", "le", "ri", "do", "l", "r", "d", "u"}
)

// parseArrow reads an arrow such as "}o-[#red]left-||" from the front of a text.
func parseArrow(text string) (a arrow, found bool) {
	const strokes = "-.="
	a.leftHead = prefixOf(text, leftHeads)
	shaft := text[len(a.leftHead):]
	rest := strings.TrimLeft(shaft, strokes)
	if len(rest) == len(shaft) {
		return a, false
	}
	for range 3 {
		if style, after, closed := strings.Cut(rest[:min(len(rest), maxCall)], "]"); closed && rest[0] == '[' {
			a.isHidden = a.isHidden || strings.Contains(style, "hidden")
			rest = rest[min(len(rest), maxCall)-len(after):]
		} else if direction := prefixOf(rest, directions); len(rest) > len(direction) && strings.IndexByte(strokes+"[", rest[len(direction)]) >= 0 {
			rest = rest[len(direction):]
		}
		rest = strings.TrimLeft(rest, strokes)
	}
	a.rightHead = strings.TrimRight(prefixOf(rest, rightHeads), `" `)
	a.length = len(text) - len(rest) + len(a.rightHead)
	a.hasCrowsFoot = footCount(a.leftHead) != diagram.Unstated || footCount(a.rightHead) != diagram.Unstated
	return a, true
}

func prefixOf(text string, candidates []string) string {
	for _, candidate := range candidates {
		if hasPrefixFold(text, candidate) {
			return candidate
		}
	}
	return ""
}

func footCount(head string) diagram.Count {
	switch {
	case strings.ContainsAny(head, "{}"):
		return diagram.Many
	case head == "||":
		return diagram.One
	case head == "|o" || head == "o|":
		return diagram.AtMostOne
	}
	return diagram.Unstated
}

func (l *link) hasMultiplicity() bool {
	return diagram.ParseCount(l.left.multiplicity) != diagram.Unstated || diagram.ParseCount(l.right.multiplicity) != diagram.Unstated
}

func (l *link) isInheritance() bool {
	return l.leftHead == "<|" || l.rightHead == "|>" || l.leftHead == "^" || l.rightHead == "^"
}

// side takes the count from a crow's foot, a multiplicity or the label. The owner in a composition is pointed at.
func (e end) side(entity *model.Entity, head string, labelled diagram.Count) diagram.Side {
	return diagram.Side{
		Entity: entity, Column: decode(e.column), PointedAt: head != "",
		Count: cmp.Or(footCount(head), diagram.ParseCount(e.multiplicity), labelled),
	}
}
