// Package touchpoints prints an inventory in each of its formats.
package touchpoints

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"

	"erkb/model/inventory"
)

// JSON writes the inventory with one item of each list to a line, so that it can be searched and compared by line,
// and is never held in memory a second time.
func JSON(w io.Writer, taken *inventory.Inventory) error {
	out := &jsonWriter{w: w}
	out.text("{\n  \"metadata\": ")
	out.write(out.encode(taken.Metadata))
	writeList(out, "solutions", taken.Solutions)
	writeList(out, "projects", taken.Projects)
	writeList(out, "files", taken.Files)
	out.findings(taken.Findings)
	writeList(out, "statements", taken.Statements)
	writeList(out, "errors", taken.Errors)
	out.text("\n}\n")
	return out.err
}

// jsonWriter keeps the first error.
type jsonWriter struct {
	w      io.Writer
	buffer bytes.Buffer
	err    error
}

// encode's result is valid until the next call.
func (out *jsonWriter) encode(value any) []byte {
	out.buffer.Reset()
	encoder := json.NewEncoder(&out.buffer)
	encoder.SetEscapeHTML(false)
	out.err = cmp.Or(out.err, encoder.Encode(value))
	return bytes.TrimSuffix(out.buffer.Bytes(), []byte("\n"))
}

func (out *jsonWriter) write(data []byte) {
	if out.err == nil {
		_, out.err = out.w.Write(data)
	}
}

func (out *jsonWriter) text(text string) { out.write([]byte(text)) }

func (out *jsonWriter) list(name string, length int, item func(i int)) {
	out.text(",\n  \"" + name + "\": [")
	for i := range length {
		if i > 0 {
			out.text(",")
		}
		out.text("\n    ")
		item(i)
	}
	if length > 0 {
		out.text("\n  ")
	}
	out.text("]")
}

func writeList[T any](out *jsonWriter, name string, items []T) {
	out.list(name, len(items), func(i int) { out.write(out.encode(items[i])) })
}

// findings encodes a unit, which is most of the bytes, once for all the findings in a row that share it.
func (out *jsonWriter) findings(findings []*inventory.Finding) {
	var unit *inventory.Unit
	var encoded []byte
	out.list("findings", len(findings), func(i int) {
		bare := *findings[i]
		if bare.Unit == nil {
			out.write(out.encode(&bare))
			return
		}
		if bare.Unit != unit {
			unit = bare.Unit
			encoded = append(append(append(encoded[:0], `,"unit":`...), out.encode(unit)...), '}')
		}
		bare.Unit = nil
		out.write(bytes.TrimSuffix(out.encode(&bare), []byte("}")))
		out.write(encoded)
	})
}
