package drawio

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/base64"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/diagram"
	"erkb/extractors/repo"
	"erkb/extractors/xmltree"
	"erkb/model"
)

const (
	// maxInflated is for all the compressed pages of a file together.
	maxInflated = repo.MaxTextSize
	// maxWrapping allows a compressed page in a file in an SVG image.
	maxWrapping = 2
)

// reader unwraps the pages of one file.
type reader struct {
	builder    *diagram.Builder
	file       string
	inflatable int64
}

// scan reads XML. Text that was unwrapped has no lines of its own, and is credited to the line that held it.
func (r *reader) scan(content string, heldAt, depth int) {
	place := func(at model.Location) model.Location {
		return model.Location{File: r.file, Line: cmp.Or(heldAt, at.Line)}
	}
	root, faults := xmltree.Parse(&repo.Text{Path: r.file, Content: content})
	for _, fault := range faults {
		r.builder.Warn(fault.Rule, place(fault.Location), "%s", fault.Message)
	}
	switch {
	case root.Is("svg"):
		r.unwrap(root.Attr("content"), place(root.Location), depth)
	case root.Is("mxGraphModel"):
		readPage(r.builder, cellsOf(root, place))
	default:
		for page := range root.Find("diagram") {
			readPage(r.builder, cellsOf(page.Child("mxGraphModel"), place))
			r.unwrap(page.Text, place(page.Location), depth)
		}
	}
}

func (r *reader) unwrap(packed string, at model.Location, depth int) {
	if packed = strings.TrimSpace(packed); packed == "" || depth >= maxWrapping || r.inflatable < 0 {
		return
	}
	content, err := r.unpack(packed)
	switch {
	case r.inflatable < 0:
		r.builder.Warn(model.ReadLimit, at, "the compressed pages pass the limit of %d MiB; this page and those after it are not read", maxInflated>>20)
	case err != nil:
		r.builder.Warn(model.ReadSyntax, at, "cannot unpack the page: %v", err)
	default:
		r.scan(content, at.Line, depth+1)
	}
}

// unpack undoes Base64, deflation and URL escapes, each of which draw.io may leave out.
func (r *reader) unpack(packed string) (string, error) {
	if packed[0] != '<' && packed[0] != '%' {
		raw, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(packed), ""))
		if err != nil {
			return "", err
		}
		if !bytes.HasPrefix(raw, []byte("<mx")) {
			raw, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(raw)), r.inflatable+1))
		}
		if r.inflatable -= int64(len(raw)); err != nil || r.inflatable < 0 {
			return "", err
		}
		packed = string(raw)
	}
	if strings.HasPrefix(packed, "%") {
		return url.PathUnescape(packed)
	}
	return packed, nil
}

// cellsOf reads each cell, which a UserObject may wrap to hold its id, label and tooltip.
func cellsOf(graph *xmltree.Element, place func(model.Location) model.Location) (cells []*cell) {
	root := graph.Child("root")
	if root == nil {
		return nil
	}
	for _, outer := range root.Children {
		inner := cmp.Or(outer.Child("mxCell"), outer)
		geometry := inner.Child("mxGeometry")
		c := &cell{
			id: outer.Attr("id"), value: cmp.Or(outer.Attr("label"), inner.Attr("value")), tooltip: strings.TrimSpace(htmlText(outer.Attr("tooltip"))),
			parentID: inner.Attr("parent"), style: style(inner.Attr("style")), isEdge: inner.Attr("edge") == "1",
			ends:   [2]connection{{id: inner.Attr("source")}, {id: inner.Attr("target")}},
			corner: pointOf(geometry, "x", "y"), size: pointOf(geometry, "width", "height"), at: place(outer.Location),
		}
		for end := range geometry.Find("mxPoint") {
			if i := slices.Index([]string{"sourcePoint", "targetPoint"}, end.Attr("as")); i >= 0 {
				c.ends[i].loose = new(pointOf(end, "x", "y"))
			}
		}
		cells = append(cells, c)
	}
	return cells
}

func pointOf(element *xmltree.Element, across, down string) (p point) {
	p.x, _ = strconv.ParseFloat(cmp.Or(element.Attr(across), "0"), 64)
	p.y, _ = strconv.ParseFloat(cmp.Or(element.Attr(down), "0"), 64)
	return p
}
