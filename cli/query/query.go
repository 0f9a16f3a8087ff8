// Package query runs one SELECT on an SQLite database in memory. A table is created and filled only when a
// query names it, so a query costs what it reads and not what the schema holds.
package query

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"

	"erkb/model"
	"erkb/model/sqltext"
	"erkb/model/suggest"
)

// The limits of one query, besides the time that its context allows.
const (
	maxValueBytes  = 16 << 20
	maxResultBytes = 256 << 20
	maxHeapBytes   = 1 << 30
)

// Table is a table that queries can name.
type Table struct {
	Schema, Name string
	// Load returns the table's definition. It is called at most once.
	Load func() (Contents, error)
}

// Contents is a table's columns and rows.
type Contents struct {
	// Columns are given values by Fill, in this order; Derived are computed from them.
	Columns, Derived []Column
	Fill             func(add func(values ...driver.Value) error) error
}

// Column is a name and the rest of its definition in SQLite.
type Column struct{ Name, Definition string }

// Database holds the tables that queries have named so far. It is not safe for concurrent use.
type Database struct {
	connection *sqlite3.SQLiteConn
	tables     []Table
	loaded     map[int][]Column
	attached   []string
	isReadOnly bool
}

// Open starts an empty database over the tables. The caller must Close it.
func Open(tables []Table) (*Database, error) {
	connection, err := (&sqlite3.SQLiteDriver{}).Open(":memory:")
	if err != nil {
		return nil, err
	}
	d := &Database{connection: connection.(*sqlite3.SQLiteConn), tables: tables, loaded: map[int][]Column{}}
	d.connection.SetLimit(sqlite3.SQLITE_LIMIT_LENGTH, maxValueBytes)
	d.connection.RegisterAuthorizer(d.authorise)
	// Sorting must not spill into files.
	if err := d.exec(fmt.Sprintf("PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF; PRAGMA hard_heap_limit = %d", maxHeapBytes)); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Close frees the database.
func (d *Database) Close() { _ = d.connection.Close() }

// authorise is what keeps a query from ATTACH, PRAGMA, VACUUM INTO and every write.
func (d *Database) authorise(action int, _, function, _ string) int {
	const recursive = 33
	isReading := action == sqlite3.SQLITE_SELECT || action == sqlite3.SQLITE_READ || action == recursive ||
		action == sqlite3.SQLITE_FUNCTION && function != "load_extension" && function != "fts3_tokenizer"
	if isReading || !d.isReadOnly {
		return sqlite3.SQLITE_OK
	}
	return sqlite3.SQLITE_DENY
}

func (d *Database) exec(statement string) error {
	_, err := d.connection.Exec(statement, nil)
	return err
}

// Result is the answer to a query. A value is nil, an int64, a float64, a string or a []byte.
type Result struct {
	Columns []string
	Rows    [][]driver.Value
	// HasMore is set when rows were left out to keep to the limit.
	HasMore bool
}

// Prepare checks that the text is one query, and loads the tables that it names. It returns the text to Run.
func (d *Database) Prepare(text string) (string, error) {
	statement, names, err := scan(text)
	if err != nil {
		return "", err
	}
	for i, table := range d.tables {
		if names[strings.ToLower(table.Name)] && d.loaded[i] == nil {
			if err := d.load(i); err != nil {
				return "", err
			}
		}
	}
	return statement, nil
}

// Run runs a prepared query until the context ends. A limit of 0 takes all rows.
func (d *Database) Run(ctx context.Context, statement string, limit int) (*Result, error) {
	d.isReadOnly = true
	defer func() { d.isReadOnly = false }()
	rows, err := d.connection.QueryContext(ctx, statement, nil)
	if err != nil {
		return nil, d.explain(ctx, err)
	}
	defer rows.Close()
	result := &Result{Columns: rows.Columns()}
	for size := 0; size < maxResultBytes; {
		row := make([]driver.Value, len(result.Columns))
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return result, nil
		} else if err != nil {
			return nil, d.explain(ctx, err)
		}
		if result.HasMore = limit > 0 && len(result.Rows) == limit; result.HasMore {
			return result, nil
		}
		result.Rows, size = append(result.Rows, row), size+sizeOf(row)
	}
	return nil, fmt.Errorf("the result is larger than the limit of %d MiB; add a LIMIT", maxResultBytes>>20)
}

func sizeOf(row []driver.Value) int {
	const perValue = 64
	size := perValue * len(row)
	for _, value := range row {
		switch value := value.(type) {
		case string:
			size += len(value)
		case []byte:
			size += len(value)
		}
	}
	return size
}

func (d *Database) load(at int) error {
	table := d.tables[at]
	contents, err := table.Load()
	if err != nil {
		return err
	}
	name := quote(table.Name)
	// SQLite finds an unqualified name in any attached database, so both spellings work.
	if table.Schema != "" && !model.ContainsName([]string{"main", "temp"}, table.Schema) {
		if name = quote(table.Schema) + "." + name; !model.ContainsName(d.attached, table.Schema) {
			if err := d.exec("ATTACH ':memory:' AS " + quote(table.Schema)); err != nil {
				return fmt.Errorf("cannot load %s: %w", table.Name, err)
			}
			d.attached = append(d.attached, table.Schema)
		}
	}
	var definitions []string
	columns := slices.Concat(contents.Columns, contents.Derived)
	for _, column := range columns {
		definitions = append(definitions, quote(column.Name)+" "+column.Definition)
	}
	if err := d.exec(fmt.Sprintf("CREATE TABLE %s (%s); BEGIN", name, strings.Join(definitions, ", "))); err != nil {
		return fmt.Errorf("cannot load %s: %w", table.Name, err)
	}
	err = errors.Join(d.fill(name, contents), d.exec("COMMIT"))
	d.loaded[at] = columns
	return err
}

func (d *Database) fill(name string, contents Contents) error {
	insert, err := d.connection.Prepare(fmt.Sprintf("INSERT INTO %s VALUES (?%s)", name, strings.Repeat(", ?", len(contents.Columns)-1)))
	if err != nil {
		return err
	}
	defer insert.Close()
	return contents.Fill(func(values ...driver.Value) error {
		_, err := insert.(*sqlite3.SQLiteStmt).Exec(values)
		return err
	})
}

func quote(name string) string { return sqltext.Quote(model.SQLite, name) }

// explain adds to SQLite's error what the user needs in order to go on.
func (d *Database) explain(ctx context.Context, err error) error {
	message := err.Error()
	_, name, _ := strings.Cut(message, ": ")
	name = name[strings.LastIndexByte(name, '.')+1:]
	var known []string
	switch {
	case ctx.Err() != nil:
		return errors.New("the query ran out of time and was stopped")
	case strings.Contains(message, "not authorized") || strings.Contains(message, "authorization denied"):
		return errOnlySelect
	case strings.Contains(message, "out of memory"):
		return fmt.Errorf("the query needs more than the limit of %d MiB and was stopped", maxHeapBytes>>20)
	case strings.HasPrefix(message, "not enough args"):
		return errors.New("the query has parameters, which erkb cannot fill; write their values in")
	case strings.HasPrefix(message, "no such table"):
		for _, table := range d.tables {
			known = append(known, table.Name)
		}
	case strings.HasPrefix(message, "no such column"):
		for i := range d.tables {
			for _, column := range d.loaded[i] {
				known = append(known, column.Name)
			}
		}
	default:
		return fmt.Errorf("%w; queries run on SQLite and are in its dialect (LIMIT, not TOP; ||, not +; no N'…')", err)
	}
	const listedWhole = 24
	if near := suggest.Nearest(name, known, 3); len(near) > 0 {
		return fmt.Errorf("%w; did you mean %s?", err, strings.Join(near, " or "))
	} else if len(known) > 0 && len(known) <= listedWhole {
		return fmt.Errorf("%w; there are: %s", err, strings.Join(known, ", "))
	}
	return fmt.Errorf("%w (queries run on SQLite and are in its dialect)", err)
}
