// Package rows writes generated rows as SQL, CSV or JSON, as they are made.
package rows

import (
	"bufio"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"erkb/model"
	"erkb/model/eval"
	"erkb/model/seed"
	"erkb/model/sqltext"
	"erkb/model/sqltype"
)

// Text is a value as CSV and JSON hold it, and as SQLite stores one that is no number.
func Text(valueType sqltype.Type, value eval.Value) string {
	switch value.Kind {
	case eval.Time:
		return sqltext.TimeText(model.SQLite, valueType.Family, value)
	case eval.Bytes:
		return hex.EncodeToString([]byte(value.Text))
	case eval.Bool:
		return strconv.FormatBool(value.Int != 0)
	default:
		return value.String()
	}
}

func columnNames(table *seed.Table) []string {
	names := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		names[i] = column.Name
	}
	return names
}

// WriteCSV writes one table under a header. NULL is an empty field.
func WriteCSV(w io.Writer, table *seed.Table) error {
	writer, fields := csv.NewWriter(w), columnNames(table)
	if err := writer.Write(fields); err != nil {
		return err
	}
	err := table.Rows(func(values []eval.Value) error {
		for i, value := range values {
			fields[i] = Text(table.Columns[i].ValueType, value)
		}
		return writer.Write(fields)
	})
	if writer.Flush(); err != nil {
		return err
	}
	return writer.Error()
}

// WriteJSON writes one table as a list of objects, one to a line.
func WriteJSON(w io.Writer, table *seed.Table) error {
	out, names := bufio.NewWriter(w), columnNames(table)
	for i, name := range names {
		names[i] = jsonString(name) + ": "
	}
	out.WriteString("[")
	separator := "\n  {"
	err := table.Rows(func(values []eval.Value) error {
		for i, value := range values {
			out.WriteString(separator + names[i])
			switch text := Text(table.Columns[i].ValueType, value); {
			case value.Kind == eval.Null:
				out.WriteString("null")
			case value.Kind <= eval.Float:
				out.WriteString(text)
			default:
				out.WriteString(jsonString(text))
			}
			separator = ", "
		}
		separator = ",\n  {"
		return out.WriteByte('}')
	})
	if err != nil {
		return err
	}
	out.WriteString("\n]")
	return out.Flush()
}

// WriteAllJSON writes an object with each table's rows under its name, parents first.
func WriteAllJSON(w io.Writer, groups []seed.Group) error {
	opener := "{"
	for _, table := range slices.Concat(groups...) {
		if _, err := io.WriteString(w, opener+jsonString(table.QualifiedName())+": "); err != nil {
			return err
		}
		if err := WriteJSON(w, table); err != nil {
			return err
		}
		opener = ",\n"
	}
	_, err := io.WriteString(w, "}\n")
	return err
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// FileName is the path, without an extension, of a table's file in a folder. No name can lead out of the folder.
func FileName(folder string, table *model.Entity) string {
	var name strings.Builder
	for i, r := range table.QualifiedName() {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|%`, r) || i == 0 && r == '.' {
			fmt.Fprintf(&name, "%%%02X", r)
		} else {
			name.WriteRune(r)
		}
	}
	return filepath.Join(folder, name.String())
}
