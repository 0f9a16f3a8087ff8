// Package touchpoints prints an inventory in each of its formats.
package touchpoints

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"erkb/model/inventory"
)

// JSON writes the inventory with one item of each list to a line, so that it can be searched and compared by line,
// and is never held in memory a second time.
func JSON(w io.Writer, taken *inventory.Inventory) error {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	var failure error
	line := func(before string, value any) {
		buffer.Reset()
		buffer.WriteString(before)
		if failure == nil {
			failure = encoder.Encode(value)
			_, err := w.Write(bytes.TrimSuffix(buffer.Bytes(), []byte("\n")))
			failure = errors.Join(failure, err)
		}
	}
	line("{\n  \"metadata\": ", taken.Metadata)
	writeList(w, "solutions", taken.Solutions, line)
	writeList(w, "projects", taken.Projects, line)
	writeList(w, "files", taken.Files, line)
	writeList(w, "findings", taken.Findings, line)
	writeList(w, "statements", taken.Statements, line)
	writeList(w, "errors", taken.Errors, line)
	_, err := io.WriteString(w, "\n}\n")
	return errors.Join(failure, err)
}

func writeList[T any](w io.Writer, name string, items []T, line func(before string, value any)) {
	fmt.Fprintf(w, ",\n  %q: [", name)
	before := "\n    "
	for _, item := range items {
		line(before, item)
		before = ",\n    "
	}
	if len(items) > 0 {
		fmt.Fprint(w, "\n  ")
	}
	fmt.Fprint(w, "]")
}
