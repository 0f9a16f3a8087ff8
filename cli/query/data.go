package query

import (
	"database/sql/driver"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"erkb/cli/rows"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/eval"
	"erkb/model/sqltext"
	"erkb/model/sqltype"
)

// record is one row of a data file, by the names that the file gives. A value that is absent is NULL.
type record = map[string]string

// FromFolder returns the schema's tables with the rows of a CSV or JSON file each, named "Orders.csv" or
// "dbo.Orders.json" in any case. The folder must stay open while the tables load.
func FromFolder(kb *model.KnowledgeBase, folder *repo.Repo, warn func(string)) ([]Table, error) {
	entries, err := os.ReadDir(folder.Dir)
	files := map[string]string{}
	for _, entry := range entries {
		files[strings.ToLower(entry.Name())] = entry.Name()
	}
	return ownTables(kb, func(target *sqltext.Target, entity *model.Entity) (contents Contents, err error) {
		loader := &loader{entity: entity}
		for _, column := range entity.Columns {
			if column.Computed == "" {
				contents.Columns = append(contents.Columns, ownColumn(target, entity, column))
				loader.columns, loader.types = append(loader.columns, column), append(loader.types, target.ValueType(entity, column))
			}
		}
		contents.Fill = func(add func(...driver.Value) error) error {
			loader.add = add
			for _, stem := range []string{rows.FileName("", entity), entity.Name} {
				for _, extension := range []string{".csv", ".json"} {
					if file := files[strings.ToLower(stem+extension)]; file != "" {
						return loader.read(folder, file)
					}
				}
			}
			warn(fmt.Sprintf("%s is empty: the folder has no %s.csv or %[2]s.json", entity.QualifiedName(), entity.Name))
			return nil
		}
		return contents, nil
	}), err
}

type loader struct {
	entity  *model.Entity
	columns []*model.Column
	types   []sqltype.Type
	add     func(...driver.Value) error
}

func (l *loader) read(folder *repo.Repo, file string) error {
	text, err := folder.Text(file)
	switch {
	case err != nil:
	case repo.Ext(file) == ".csv":
		err = l.readCSV(text.Content)
	default:
		err = l.readJSON(text.Content)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(filepath.Base(folder.Dir), file), err)
	}
	return nil
}

// readCSV takes the separator that the header uses, since Excel writes semicolons in much of the world.
func (l *loader) readCSV(text string) error {
	header, _, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	reader := csv.NewReader(strings.NewReader(text))
	if at := strings.IndexAny(header, ",;\t"); at >= 0 {
		reader.Comma = rune(header[at])
	}
	reader.TrimLeadingSpace = reader.Comma != '\t'
	names, err := reader.Read()
	if err != nil {
		return fmt.Errorf("the first line must name the columns: %w", err)
	}
	for {
		fields, err := reader.Read()
		switch isBlank := strings.TrimSpace(strings.Join(fields, "")) == ""; {
		case errors.Is(err, io.EOF):
			return nil
		case isBlank && len(names) > 1 && (err == nil || errors.Is(err, csv.ErrFieldCount)):
			continue
		case err != nil:
			return err
		}
		row := record{}
		for i, field := range fields {
			// SSMS writes NULL for a null.
			if field != "" && field != "NULL" {
				row[strings.TrimSpace(names[i])] = field
			}
		}
		if err := l.store(row); err != nil {
			line, _ := reader.FieldPos(0)
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

func (l *loader) readJSON(text string) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	if opener, err := decoder.Token(); err != nil || opener != json.Delim('[') {
		return errors.New("it must hold a list of objects, one for each row")
	}
	for number := 1; decoder.More(); number++ {
		var object map[string]json.RawMessage
		err := decoder.Decode(&object)
		row := record{}
		for name, raw := range object {
			if text := string(raw); text != "null" {
				_ = json.Unmarshal(raw, &text) // what is no string keeps its JSON
				row[name] = text
			}
		}
		if err == nil {
			err = l.store(row)
		}
		if err != nil {
			return fmt.Errorf("row %d: %w", number, err)
		}
	}
	_, err := decoder.Token()
	return err
}

func (l *loader) store(row record) error {
	values := make([]driver.Value, len(l.columns))
	for _, name := range slices.Sorted(maps.Keys(row)) {
		column := l.entity.Column(name)
		if column == nil {
			return fmt.Errorf("%s has no column %q; the first line must name the columns", l.entity.QualifiedName(), name)
		}
		if at := slices.Index(l.columns, column); at >= 0 {
			value, err := typed(row[name], l.types[at])
			if err != nil {
				return fmt.Errorf("%s: %w", column.Name, err)
			}
			values[at] = value
		}
	}
	return l.add(values...)
}

// typed refuses what SQLite would keep as text and then compare wrongly.
func typed(text string, valueType sqltype.Type) (driver.Value, error) {
	kind := eval.KindOf(valueType)
	if kind > eval.Float && kind != eval.Time {
		return text, nil
	}
	value, err := eval.OfText(text).As(kind)
	exact, _ := eval.OfText(text).As(eval.Float)
	switch {
	case kind == eval.Time && (err != nil || strings.Contains(text, "/")):
		return nil, fmt.Errorf("%q is not a date or time of the form 2024-12-31 23:59:00", text)
	case kind == eval.Bool && err != nil:
		return nil, fmt.Errorf("%q is not true, false, 1 or 0", text)
	case err != nil || math.IsNaN(exact.Float) || math.IsInf(exact.Float, 0):
		return nil, fmt.Errorf("%q is not a number of the form 1234.5", text)
	case kind == eval.Int && exact.Float != value.Number():
		return nil, fmt.Errorf("%q is not a whole number", text)
	}
	stored := sqliteValue(valueType, value)
	if _, fraction, found := strings.Cut(text, "."); found && kind == eval.Time && valueType.Family != sqltype.Date {
		digits := fraction[:len(fraction)-len(strings.TrimLeft(fraction, "0123456789"))]
		stored = stored.(string) + strings.TrimRight("."+digits, ".0")
	}
	return stored, nil
}
