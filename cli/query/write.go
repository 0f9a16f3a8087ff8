package query

import (
	"bytes"
	"database/sql/driver"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"erkb/cli/render"
)

func text(value driver.Value, null string) string {
	switch value := value.(type) {
	case nil:
		return null
	case []byte:
		return fmt.Sprintf("%x", value)
	case float64:
		const digits = 15 // as SQLite prints, without the noise of binary fractions
		return strconv.FormatFloat(value, 'g', digits, 64)
	default:
		return fmt.Sprint(value)
	}
}

// Lines returns the header and each row as one line. With isAligned, short values are padded into columns.
func (r *Result) Lines(isAligned bool) []string {
	const widestPadding = 60
	table, widths := [][]string{slices.Clone(r.Columns)}, make([]int, len(r.Columns))
	for _, row := range r.Rows {
		cells := make([]string, len(row))
		for i, value := range row {
			cells[i] = text(value, "NULL")
		}
		table = append(table, cells)
	}
	for _, cells := range table {
		for i := 0; i < len(cells) && isAligned; i++ {
			widths[i] = max(widths[i], min(utf8.RuneCountInString(cells[i]), widestPadding))
		}
	}
	lines := make([]string, len(table))
	for at, cells := range table {
		for i := range len(cells) - 1 {
			cells[i] = fmt.Sprintf("%-*s", widths[i], cells[i])
		}
		lines[at] = strings.Join(cells, " | ")
	}
	return lines
}

// WriteTable writes aligned text.
func (r *Result) WriteTable(w io.Writer) error {
	for _, line := range r.Lines(true) {
		fmt.Fprintln(w, render.Printable(line))
	}
	_, err := fmt.Fprintf(w, "(%s)\n", render.Counted(len(r.Rows), "row"))
	return err
}

// WriteCSV writes a header and the rows, with text that a spreadsheet would run as a formula made plain.
func (r *Result) WriteCSV(w io.Writer) error {
	writer := csv.NewWriter(w)
	_ = writer.Write(r.Columns)
	fields := make([]string, len(r.Columns))
	for _, row := range r.Rows {
		for i, value := range row {
			if fields[i] = text(value, ""); value == fields[i] {
				fields[i] = render.SpreadsheetText(fields[i])
			}
		}
		_ = writer.Write(fields)
	}
	writer.Flush()
	return writer.Error()
}

// WriteJSON writes a list with one object for each row. A repeated column name gets a number.
func (r *Result) WriteJSON(w io.Writer) error {
	objects, names := make([]object, len(r.Rows)), slices.Clone(r.Columns)
	for i, name := range names {
		for n := 2; slices.Contains(names[:i], names[i]); n++ {
			names[i] = fmt.Sprintf("%s_%d", name, n)
		}
	}
	for i, row := range r.Rows {
		objects[i] = object{names, row}
	}
	return render.WriteJSON(w, objects)
}

// object keeps its keys in the order of the columns.
type object struct {
	names  []string
	values []driver.Value
}

func (o object) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, value := range o.values {
		switch typed := value.(type) {
		case []byte:
			value = text(typed, "")
		case float64:
			if value = json.Number(text(typed, "")); math.IsInf(typed, 0) {
				value = text(typed, "")
			}
		}
		if i > 0 {
			out.WriteByte(',')
		}
		_ = encoder.Encode(o.names[i])
		out.WriteByte(':')
		if err := encoder.Encode(value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}
