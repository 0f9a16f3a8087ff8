// Package touchpoints prints an inventory in each of its formats.
package touchpoints

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"erkb/extractors/source"
	"erkb/model/inventory"
)

// JSON writes the inventory with one item of each list to a line, so that it can be searched and compared by line,
// and is never held in memory a second time.
func JSON(w io.Writer, taken *inventory.Inventory) error {
	head := &lines{}
	head.WriteString("{\n  \"metadata\": ")
	head.encode(taken.Metadata)
	return cmp.Or(
		head.writeTo(w),
		writeList(w, "solutions", taken.Solutions, encodeItem),
		writeList(w, "projects", taken.Projects, encodeItem),
		writeList(w, "files", taken.Files, encodeItem),
		writeList(w, "findings", taken.Findings, (*lines).encodeFinding),
		writeList(w, "statements", taken.Statements, encodeItem),
		writeList(w, "errors", taken.Errors, encodeItem),
		writeText(w, "\n}\n"),
	)
}

// lines is a part of the output, with the first error in making it.
type lines struct {
	bytes.Buffer
	err error
	// unit is the last one that was encoded, between the offsets unitStart and unitEnd.
	unit               *inventory.Unit
	unitStart, unitEnd int
	repeats            []repeat
	// skipped counts the bytes at its start that are not written.
	skipped int
}

// repeat says that the bytes from start to end of a buffer are written again at an offset.
type repeat struct{ at, start, end int }

func (l *lines) encode(value any) {
	encoder := json.NewEncoder(l)
	encoder.SetEscapeHTML(false)
	if l.err = cmp.Or(l.err, encoder.Encode(value)); l.err == nil {
		l.Truncate(l.Len() - len("\n"))
	}
}

func encodeItem[T any](l *lines, item T) { l.encode(item) }

// encodeFinding encodes a unit, which is most of the bytes, once for all the findings in a row that share it.
func (l *lines) encodeFinding(finding *inventory.Finding) {
	bare := *finding
	bare.Unit = nil
	if l.encode(&bare); finding.Unit == nil || l.err != nil {
		return
	}
	l.Truncate(l.Len() - len("}"))
	l.WriteString(`,"unit":`)
	if finding.Unit == l.unit {
		l.repeats = append(l.repeats, repeat{l.Len(), l.unitStart, l.unitEnd})
	} else {
		l.unit, l.unitStart = finding.Unit, l.Len()
		l.encode(l.unit)
		l.unitEnd = l.Len()
	}
	l.WriteString("}")
}

func (l *lines) writeTo(w io.Writer) error {
	held, written := l.Bytes(), l.skipped
	for _, r := range append(l.repeats, repeat{at: len(held)}) {
		_, err := w.Write(held[written:r.at])
		_, repeatErr := w.Write(held[r.start:r.end])
		l.err, written = cmp.Or(l.err, err, repeatErr), r.at
	}
	return l.err
}

func writeText(w io.Writer, text string) error {
	_, err := io.WriteString(w, text)
	return err
}

// writeList encodes a few batches at a time, on every core.
func writeList[T any](w io.Writer, name string, items []T, encode func(*lines, T)) error {
	const batch, batchesAtOnce = 128, 16
	err, isFirst := writeText(w, ",\n  \""+name+"\": ["), true
	for batches := range slices.Chunk(slices.Collect(slices.Chunk(items, batch)), batchesAtOnce) {
		for _, encoded := range source.Map(batches, func(some []T) *lines {
			l := &lines{}
			for _, item := range some {
				l.WriteString(",\n    ")
				encode(l, item)
			}
			return l
		}) {
			if isFirst {
				encoded.skipped = len(",")
			}
			err, isFirst = cmp.Or(err, encoded.writeTo(w)), false
		}
	}
	if len(items) > 0 {
		return cmp.Or(err, writeText(w, "\n  ]"))
	}
	return cmp.Or(err, writeText(w, "]"))
}
