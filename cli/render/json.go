package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"

	"erkb/extractors/source"
	"erkb/model"
)

// JSON is the knowledge base itself.
var JSON = Format{Name: "json", Write: writeKnowledgeBase}

// WriteJSON writes any report as indented JSON.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Objects this deep stand on one line each: columns, indexes, sources. That reads better in a diff than a line
// for each field, and takes half the bytes.
const inlineDepth = 5

var compactBuffers = sync.Pool{New: func() any { return &bytes.Buffer{} }}

// writeKnowledgeBase encodes the entities, which are most of it, in parts on every core.
func writeKnowledgeBase(w io.Writer, kb *model.KnowledgeBase, _ Options) error {
	const entitiesPerPart = 32
	type encoded struct {
		text []byte
		err  error
	}
	rest := *kb
	rest.Entities = []*model.Entity{}
	parts := source.Map(slices.AppendSeq([][]*model.Entity{nil}, slices.Chunk(kb.Entities, entitiesPerPart)), func(entities []*model.Entity) encoded {
		var value any = entities
		depth := 1
		if entities == nil {
			value, depth = &rest, 0
		}
		compact := compactBuffers.Get().(*bytes.Buffer)
		defer compactBuffers.Put(compact)
		compact.Reset()
		encoder := json.NewEncoder(compact)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(value)
		return encoded{(&layout{depth: depth}).of(compact.Bytes()), err}
	})

	const opener, closer = "\n  \"entities\": [", "\n  ]"
	at := bytes.Index(parts[0].text, []byte(opener)) + len(opener)
	err := parts[0].err
	write := func(text []byte) {
		if err == nil {
			_, err = w.Write(text)
		}
	}
	if err != nil {
		return err
	}
	write(parts[0].text[:at])
	for i, part := range parts[1:] {
		if err = errors.Join(err, part.err); err != nil {
			return err
		}
		write(part.text[1 : len(part.text)-len(closer+"\n")])
		if isLast := i == len(parts)-2; isLast {
			write([]byte(closer[:len(closer)-1]))
		} else {
			write([]byte(","))
		}
	}
	write(parts[0].text[at:])
	return err
}

// layout spaces and indents one compact JSON value. encoding/json's own Indent validates each byte again, which
// costs more than encoding does, and has no depth at which it stops.
type layout struct {
	text  []byte
	depth int
}

func (l *layout) of(compact []byte) []byte {
	l.text = make([]byte, 0, len(compact)*5/4)
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			start := i
			for i++; compact[i] != '"'; i++ {
				if compact[i] == '\\' {
					i++
				}
			}
			l.text = append(l.text, compact[start:i+1]...)
		case '{', '[':
			l.depth++
			l.text = append(l.text, c)
			l.breakLine(compact[i+1] != c+2, l.depth) // '}' and ']' follow their openers by two
		case '}', ']':
			l.breakLine(compact[i-1] != c-2, l.depth-1)
			l.depth--
			l.text = append(l.text, c)
		case ',', ':':
			if l.text = append(l.text, c); !l.breakLine(c == ',', l.depth) {
				l.text = append(l.text, ' ')
			}
		default:
			l.text = append(l.text, c)
		}
	}
	return l.text
}

func (l *layout) breakLine(isWanted bool, indent int) bool {
	if isWanted = isWanted && l.depth < inlineDepth; isWanted {
		l.text = append(l.text, "\n        "[:1+2*indent]...)
	}
	return isWanted
}
