package plantuml

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

// drawing is one diagram as it is written, before it is known to be about tables.
type drawing struct {
	boxes []*box
	links []link
	// byID finds a box by its alias or name.
	byID map[string]*box
	// isOtherKind is set by a statement that only sequence, activity or deployment diagrams have.
	isOtherKind bool
	faults      []model.Diagnostic

	lines []line
	// packages holds the names of the open groups, and "" for one that is not a namespace.
	packages []string
}

// box is anything that is declared. Its keyword is empty if only links mention it.
type box struct {
	keyword, title, stereotypes, namespace, comment string
	members                                         []line
	at                                              model.Location
}

func parse(lines []line) *drawing {
	d := &drawing{byID: map[string]*box{}, lines: lines}
	for len(d.lines) > 0 {
		d.statement(d.next())
	}
	return d
}

func (d *drawing) next() line {
	first := d.lines[0]
	d.lines = d.lines[1:]
	return first
}

func (d *drawing) warn(at model.Location, message string) {
	d.faults = diagram.Report(d.faults, model.Warn(model.ReadSyntax, at, "%s", message))
}

func (d *drawing) statement(l line) {
	if found, isLink := parseLink(l); isLink {
		d.links = append(d.links, found)
		return
	}
	keyword, rest := cutKeyword(strings.TrimLeft(l.text, "+-#~"))
	if owner, member, found := strings.Cut(l.text, ":"); found && d.byID[strings.Trim(owner, `" `)] != nil {
		b := d.byID[strings.Trim(owner, `" `)]
		b.members = append(b.members, line{strings.TrimSpace(member), l.at, l.marks})
		return
	}
	switch keyword {
	case "entity", "class", "object", "enum", "interface", "abstract", "annotation", "struct", "map", "json", "diamond", "circle", "protocol", "exception":
		d.declare(keyword, strings.TrimPrefix(rest, "class "), l)
	case "package", "namespace", "together", "rectangle", "frame", "folder", "node", "cloud", "database":
		d.group(keyword, rest, l)
	case "actor", "participant", "boundary", "control", "collections", "queue", "usecase", "component", "activate", "start", "stop", "state", "artifact":
		d.isOtherKind = true
	default:
		d.skipPresentation(keyword, rest, l)
	}
}

func (d *drawing) group(keyword, rest string, l line) {
	b, id, _ := readHeader(keyword, rest, l)
	if d.byID[id] == nil {
		d.byID[id] = b
	}
	if len(d.lines) > 0 && d.lines[0].text == "{" {
		rest = d.next().text
	}
	switch {
	case !strings.HasSuffix(rest, "{"):
	case keyword == "namespace":
		d.packages = append(d.packages, b.title)
	default:
		d.packages = append(d.packages, "")
	}
}

func (d *drawing) skipPresentation(keyword, rest string, l line) {
	switch keyword {
	case "note":
		d.skipNote(rest, l)
	case "legend":
		d.skipPast("endlegend")
	case "title", "header", "footer":
		if rest == "" {
			d.skipPast("end" + keyword)
		}
	case "left", "right", "center":
		if strings.HasPrefix(rest, "header") || strings.HasPrefix(rest, "footer") {
			keyword, rest = cutKeyword(rest)
			d.skipPresentation(keyword, rest, l)
		}
	case "skinparam", "sprite":
		if strings.HasSuffix(rest, "{") || len(d.lines) > 0 && d.lines[0].text == "{" {
			d.skipPast("}")
		}
	case "hide", "show", "remove", "restore", "scale", "top", "caption", "set", "allowmixing", "allow_mixing", "page", "newpage", "mainframe", "url", "skin":
	default:
		switch {
		case l.text == "}":
			d.packages = d.packages[:max(0, len(d.packages)-1)]
		case strings.HasPrefix(l.text, "<style>"):
			if !strings.Contains(l.text, "</style>") {
				d.skipPast("</style>")
			}
		case l.text[0] != '(': // an association class
			d.warn(l.at, "expected an entity or a relationship")
		}
	}
}

func (d *drawing) skipNote(rest string, l line) {
	words := strings.Fields(rest[strings.LastIndexByte(rest, '"')+1:])
	if at := slices.Index(words, "as"); at >= 0 && at+1 < len(words) {
		d.byID[words[at+1]] = &box{keyword: "note", at: l.at}
	}
	switch {
	case strings.HasPrefix(rest, `"`) || strings.Contains(strings.ReplaceAll(rest, "::", ""), ":"):
	case strings.HasSuffix(rest, "{"):
		d.skipPast("}")
	default:
		d.skipPast("endnote")
	}
}

func (d *drawing) skipPast(closer string) {
	for len(d.lines) > 0 && !strings.EqualFold(strings.ReplaceAll(d.next().text, " ", ""), closer) {
		continue
	}
}

// readHeader reads what follows a keyword: a name, perhaps an alias before or after it, and stereotypes.
func readHeader(keyword, text string, l line) (b *box, id, rest string) {
	first, firstQuoted, rest := cutID(text)
	b, id = &box{keyword: keyword, title: first, at: l.at}, first
	if word, after := cutKeyword(strings.TrimSpace(rest)); word == "as" {
		var secondQuoted bool
		if id, secondQuoted, rest = cutID(after); secondQuoted && (!firstQuoted || strings.Contains(id, `\n`)) {
			id, b.title = first, id
		}
	}
	b.stereotypes, _, _ = strings.Cut(strings.ToLower(rest), "{")
	return b, id, rest
}

// cutID reads a quoted text or a name, which may hold dots and hyphens between its letters.
func cutID(text string) (id string, quoted bool, rest string) {
	text = strings.TrimLeft(text, " \t")
	if inner, found := strings.CutPrefix(text, `"`); found {
		id, rest, _ = strings.Cut(inner, `"`)
		return id, true, rest
	}
	_, rest = cutName(text)
	for len(rest) > 1 && len(rest) < len(text) && (rest[0] == '.' || rest[0] == '-') && isNameByte(rest[1]) {
		if joined, _ := parseArrow(rest); joined.hasCrowsFoot {
			break
		}
		_, rest = cutName(rest[1:])
	}
	return text[:len(text)-len(rest)], false, rest
}

func (d *drawing) declare(keyword, text string, l line) {
	b, id, rest := readHeader(keyword, text, l)
	if id == "" {
		d.warn(l.at, "expected a name after "+keyword)
	}
	if len(d.packages) > 0 {
		b.namespace = d.packages[len(d.packages)-1]
	}
	if !strings.Contains(rest, "{") && len(d.lines) > 0 && d.lines[0].text == "{" {
		rest = d.next().text
	}
	if _, body, opened := strings.Cut(rest, "{"); opened {
		d.members(b, line{strings.TrimSpace(body), l.at, nil})
	}
	if id == "" {
		return
	}
	full := strings.TrimPrefix(b.namespace+"."+id, ".")
	if known := d.byID[full]; known != nil && known.keyword == keyword && known.namespace == b.namespace {
		known.members = append(known.members, b.members...)
		return
	}
	d.boxes = append(d.boxes, b)
	d.byID[full] = b
	for _, other := range []string{id, b.title} {
		d.byID[other] = cmp.Or(d.byID[other], b)
	}
}

// members reads a body, from the text that follows its opening brace.
func (d *drawing) members(b *box, first line) {
	for l := first; ; l = d.next() {
		closes := strings.HasPrefix(l.text, "}") || strings.HasSuffix(l.text, "}") && !strings.Contains(l.text, "{")
		if closes {
			l.text, _, _ = strings.Cut(l.text, "}")
		}
		if l.text = strings.TrimSpace(l.text); l.text != "" {
			b.members = append(b.members, l)
		}
		if l.at.File == b.at.File && l.at.Line > b.at.Line {
			b.at.EndLine = l.at.Line
		}
		if closes {
			return
		}
		if len(d.lines) == 0 || endsBody(d.lines[0]) {
			d.warn(b.at, "the body has no closing }")
			return
		}
	}
}

// endsBody spots a statement that cannot be a member, at which a body that lacks its end stops.
func endsBody(l line) bool {
	if keyword, _ := cutKeyword(l.text); keyword == "entity" || keyword == "class" || keyword == "enum" {
		return strings.HasSuffix(l.text, "{")
	}
	if !strings.Contains(l.text, "|") {
		return false
	}
	found, isLink := parseLink(l)
	return isLink && found.hasCrowsFoot
}
