package sqlddl

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/source"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// Replay runs programs on the catalogs of the databases that they define. Use it from one goroutine.
type Replay struct {
	// IsOrdered is set when the scripts are steps, each of which builds on those before it.
	IsOrdered bool
	// IsDeclarative is set when the scripts state each object once, as a project's do.
	IsDeclarative bool
	// ByDatabase keeps apart what USE and three-part names put in different databases.
	ByDatabase bool

	job       *source.Job
	kind      model.SourceKind
	databases []*Database
	byName    map[string]*Database
	current   *Database
	// dynamicBytes counts the SQL that has been run from strings.
	dynamicBytes int
	// unset lists the variables that have been reported for having no value.
	unset []string
}

// Database is one database of a replay.
type Database struct {
	// Name is empty for the one in which scripts start.
	Name string
	*catalog.Catalog
	// Files are those that changed it.
	Files []string
	// waiting holds the changes whose table did not exist yet.
	waiting []change
}

// NewReplay starts with one empty database.
func NewReplay(job *source.Job, kind model.SourceKind, dialect model.Dialect) *Replay {
	first := &Database{Catalog: catalog.New(kind, dialect)}
	return &Replay{job: job, kind: kind, databases: []*Database{first}, byName: map[string]*Database{}, current: first}
}

// Apply runs SQL that starts at a location, such as the raw SQL of an ORM's migration, on a catalog.
// It reports into the catalog's diagnostics. A catalog without a dialect has it worked out from the text.
func Apply(job *source.Job, c *catalog.Catalog, sql string, at model.Location) {
	only := &Database{Catalog: c}
	r := &Replay{IsOrdered: true, job: job, databases: []*Database{only}, current: only}
	dialect := cmp.Or(c.Dialect, job.Dialect)
	if dialect == "" {
		dialect = cmp.Or(sqlscript.Detect("", sql), model.Postgres)
	}
	r.Run(Read(job, sqlscript.NewScript(sql, at), dialect))
	r.retry(only)
}

// Run replays a program. A change to a table that does not exist yet waits until Finish.
func (r *Replay) Run(program *Program) {
	if !r.IsOrdered {
		r.current = r.databases[0]
	}
	schema, path := r.current.DefaultSchema, r.current.SearchPath
	run := newRun(r, program)
	run.steps(program.steps)
	r.current.DefaultSchema, r.current.SearchPath, r.current.KeysStayOnRename = schema, path, false
	r.current.Diagnostics = append(r.current.Diagnostics, program.Diagnostics...)
}

// Finish applies the changes that waited, and returns the databases.
func (r *Replay) Finish() []*Database {
	for _, database := range r.databases {
		r.retry(database)
	}
	return r.databases
}

func (r *Replay) database(name string) *Database {
	if name == "" || !r.ByDatabase {
		return r.current
	}
	key := strings.ToLower(name)
	if r.byName[key] == nil {
		r.byName[key] = &Database{Name: name, Catalog: catalog.New(r.kind, r.current.Dialect)}
		r.databases = append(r.databases, r.byName[key])
	}
	return r.byName[key]
}

// maxRetries bounds the chain of changes that wait for each other.
const maxRetries = 8

func (r *Replay) retry(database *Database) {
	for pass, before := 0, 0; len(database.waiting) != before && pass < maxRetries; pass++ {
		before = len(database.waiting)
		database.waiting = slices.DeleteFunc(database.waiting, func(c change) bool {
			// A script that clears away an old table before it creates the new one means the old.
			if table, removes := removesFrom(c.operation); removes {
				if entity := database.Entity(table); entity != nil && entity.Origin().File == c.at.File {
					return true
				}
			}
			err := r.try(database, c)
			_, isMissing := errors.AsType[*catalog.MissingError](err)
			if !isMissing {
				database.Report(c.at, err)
			}
			return !isMissing
		})
	}
	for _, c := range database.waiting {
		if _, removes := removesFrom(c.operation); !removes {
			database.Apply(c.at, c.operation)
		}
	}
	database.waiting = nil
}

// apply makes one change. A lenient one is under a guard that may be false, so its failure is no fault.
func (r *Replay) apply(database *Database, c change, isLenient bool) {
	if files := database.Files; len(files) == 0 || files[len(files)-1] != c.at.File {
		database.Files = append(files, c.at.File)
	}
	add, isAdd := c.operation.(addColumn)
	if isAdd && len(add.then) > 0 && database.Column(add.Table, add.Column.Name) == nil {
		defer func() {
			for _, dependent := range add.then {
				r.apply(database, dependent, isLenient)
			}
		}()
	}
	err := r.try(database, c)
	if err == nil || isLenient {
		return
	}
	_, removes := removesFrom(c.operation)
	duplicate, isDuplicate := errors.AsType[*catalog.DuplicateError](err)
	switch {
	case isDuplicate && isAdd && !r.IsDeclarative && duplicate.First.File != c.at.File:
		// The table's own script already has what an upgrade adds.
	case isDuplicate && r.IsOrdered && duplicate.First.File != c.at.File && replacing(c.operation) != nil:
		database.Apply(c.at, replacing(c.operation))
	case isDuplicate, r.IsOrdered && renames(c.operation):
		database.Report(c.at, err)
	case !removes || !r.IsOrdered:
		database.waiting = append(database.waiting, c)
	}
}

func (r *Replay) try(database *Database, c change) error {
	if r.IsDeclarative {
		if err := database.Redefines(c.operation); err != nil {
			return err
		}
	}
	return database.Try(c.at, c.operation)
}

// replacing gives the form of a view's or routine's definition that takes the place of an earlier step's.
func replacing(operation catalog.Operation) catalog.Operation {
	switch op := operation.(type) {
	case catalog.CreateView:
		op.Replace = true
		return op
	case catalog.CreateRoutine:
		op.Replace = true
		return op
	}
	return nil
}

func removesFrom(operation catalog.Operation) (table catalog.Name, removes bool) {
	switch op := operation.(type) {
	case catalog.DropColumn:
		return op.Table, true
	case catalog.DropConstraint:
		return op.Table, true
	case catalog.DropForeignKey:
		return op.Table, true
	case catalog.DropPrimaryKey:
		return op.Table, true
	}
	return table, false
}

func renames(operation catalog.Operation) bool {
	switch operation.(type) {
	case catalog.Rename, catalog.RenameColumn, catalog.RenameIndex, catalog.RenameConstraint:
		return true
	}
	return false
}
