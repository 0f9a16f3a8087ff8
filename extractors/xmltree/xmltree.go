// Package xmltree reads an XML file into elements that know their lines. Namespaces are dropped, and names
// match in any case.
package xmltree

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"

	"erkb/extractors/repo"
	"erkb/model"
)

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 256

// Element is one XML element. Its methods accept a nil receiver, which has nothing in it.
type Element struct {
	Name       string
	Attributes []xml.Attr
	Children   []*Element
	// Text is the character data directly inside the element, untrimmed.
	Text string
	model.Location
}

// Load reads and parses a file.
func Load(r *repo.Repo, file string) (*Element, []model.Diagnostic) {
	text, err := r.Text(file)
	if err != nil {
		return nil, []model.Diagnostic{repo.Failure(file, err)}
	}
	return Parse(text)
}

// Parse returns the root element. For a malformed file it returns what came before the fault, and a diagnostic
// that quotes none of the text, which may be a password.
func Parse(text *repo.Text) (*Element, []model.Diagnostic) {
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text.Content, "\uFFFD")))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	type open struct {
		*Element
		text []byte
	}
	document := &Element{}
	stack := []open{{Element: document}}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		endLine, _ := decoder.InputPos()
		at, top := model.Location{File: text.Path, Line: endLine}, &stack[len(stack)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(stack) > MaxDepth {
				return document.first(), []model.Diagnostic{model.Warn(model.ReadLimit, at, "elements nest deeper than the limit of %d", MaxDepth)}
			}
			element := &Element{Name: token.Name.Local, Attributes: token.Attr, Location: model.Location{File: text.Path, Line: line}}
			top.Children = append(top.Children, element)
			stack = append(stack, open{Element: element})
		case xml.CharData:
			top.text = append(top.text, token...)
		case xml.EndElement:
			if top.Text = string(top.text); endLine > top.Line {
				top.EndLine = endLine
			}
			stack = stack[:len(stack)-1]
		}
		if errors.Is(err, io.EOF) && len(document.Children) > 0 {
			return document.first(), nil
		}
		if err != nil {
			return document.first(), []model.Diagnostic{model.Warn(model.ReadSyntax, at, "the XML is malformed: %s", describe(err))}
		}
	}
}

func describe(err error) string {
	switch message := err.Error(); {
	case errors.Is(err, io.EOF):
		return "it has no root element"
	case strings.Contains(message, "unexpected EOF"):
		return "it ends before every element is closed"
	case strings.Contains(message, "closed by"), strings.Contains(message, "unexpected end element"):
		return "an end tag does not match its start tag"
	case strings.Contains(message, "entity"):
		return "an & starts no known entity"
	default:
		return "a character is not allowed where it stands"
	}
}

func (e *Element) first() *Element {
	if len(e.Children) == 0 {
		return nil
	}
	return e.Children[0]
}

// Is reports whether the element has a name.
func (e *Element) Is(name string) bool { return e != nil && strings.EqualFold(e.Name, name) }

// Attr is the value of an attribute, or "".
func (e *Element) Attr(name string) string {
	if e != nil {
		for _, attribute := range e.Attributes {
			if strings.EqualFold(attribute.Name.Local, name) {
				return attribute.Value
			}
		}
	}
	return ""
}

// Child is the first child with a name, or nil.
func (e *Element) Child(name string) *Element {
	if e != nil {
		for _, child := range e.Children {
			if child.Is(name) {
				return child
			}
		}
	}
	return nil
}

// Find yields the elements with a name at any depth below e, in the order of the file. "" matches every name.
func (e *Element) Find(name string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) { e.find(name, yield) }
}

func (e *Element) find(name string, yield func(*Element) bool) bool {
	if e != nil {
		for _, child := range e.Children {
			if (name == "" || child.Is(name)) && !yield(child) || !child.find(name, yield) {
				return false
			}
		}
	}
	return true
}
