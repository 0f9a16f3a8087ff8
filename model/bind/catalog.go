// Package bind resolves logical statements against a schema. It reports what the database would refuse,
// lists what each statement uses, and works out the columns of views.
//
// A finding must be true, so whatever cannot be known is open: a name that an open source could supply
// is never reported.
package bind

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"erkb/model"
	"erkb/model/statement"
)

// Options tell a Catalog what the schema itself does not.
type Options struct {
	// Dialects holds the dialect of each database that has one.
	Dialects map[string]model.Dialect
	// Roles says how far each kind of source can be trusted to be complete.
	Roles map[model.SourceKind]model.Role
	// IsPartial holds the databases that have further objects, which no source shows.
	IsPartial map[string]bool
	// Parse reads the definition of a view or function whose columns are needed. It may return nil.
	Parse func(*model.Script) *statement.Script
}

// Catalog is a schema, indexed for binding. It is safe for concurrent use.
type Catalog struct {
	options   Options
	databases []*database
	// deriving is held while the columns of views and functions are worked out, which can need each other's.
	deriving sync.Mutex
}

type database struct {
	name    string
	dialect model.Dialect
	// objects, tableTypes and enums are keyed by the unqualified name in lower case.
	objects    map[string][]*object
	tableTypes map[string]*model.UserType
	enums      map[string][]*model.Enum
	schemas    statement.Names
	// triggers are keyed by their table's name in lower case.
	triggers           map[string][]*model.Routine
	triggersByFunction func() map[string][]*model.Routine
	// relationships are keyed by the name, in lower case, of the table that holds the foreign key.
	relationships map[string][]*model.Relationship
	// implied holds what the database makes by itself beside a temporal or ledger table.
	implied statement.Names
	// sortedKeys are those of objects.
	sortedKeys func() []string
	tables     int
	// knowsTables and knowsRoutines are set when some source would have all of them.
	knowsTables, knowsRoutines, isProject, hasProcedures bool
}

// object is an entity, a routine or a synonym.
type object struct {
	*model.Object
	entity  *model.Entity
	routine *model.Routine
	synonym *model.Synonym
	role    model.Role
	// isOverloaded is set when the routine stands for several of one name, so that its signature says nothing.
	isOverloaded bool

	// columns is made on first use, under Catalog.deriving or by once.
	columns    *relation
	once       sync.Once
	isDeriving bool
}

// New indexes a schema. It does no work for a table until a statement names it.
func New(schema *model.Schema, options Options) *Catalog {
	c := &Catalog{options: options}
	byName := map[string]*database{}
	in := func(name string) *database {
		if byName[name] == nil {
			byName[name] = newDatabase(name, options.Dialects[name])
			c.databases = append(c.databases, byName[name])
		}
		return byName[name]
	}
	for _, entity := range schema.Entities {
		if entity.Kind != model.KindType {
			in(entity.Database).add(&object{Object: &entity.Object, entity: entity}, options.Roles)
		}
	}
	for _, routine := range schema.Routines {
		db := in(routine.Database)
		if routine.Kind != model.Trigger {
			db.add(&object{Object: &routine.Object, routine: routine}, options.Roles)
			db.hasProcedures = db.hasProcedures || routine.Kind == model.Procedure
		} else if routine.Table != nil {
			key := strings.ToLower(routine.Table.Entity)
			db.triggers[key] = append(db.triggers[key], routine)
		}
	}
	for _, synonym := range schema.Synonyms {
		in(synonym.Database).add(&object{Object: &synonym.Object, synonym: synonym}, options.Roles)
	}
	for _, sequence := range schema.Sequences {
		in(sequence.Database).add(&object{Object: &sequence.Object}, options.Roles)
	}
	for _, userType := range schema.UserTypes {
		if len(userType.Columns) > 0 {
			types, key := in(userType.Database).tableTypes, strings.ToLower(userType.Name)
			if _, isRepeated := types[key]; isRepeated {
				userType = nil // in two schemas, so its columns are left open
			}
			types[key] = userType
		}
	}
	for _, enum := range schema.Enums {
		if db, key := byName[enum.Database], strings.ToLower(enum.Name); db != nil {
			db.enums[key] = append(db.enums[key], enum)
		}
	}
	for _, relationship := range schema.Relationships {
		if db := byName[relationship.Database]; db != nil && relationship.Type != model.ManyToMany {
			child, _ := relationship.Ends()
			key := strings.ToLower(child.Entity)
			db.relationships[key] = append(db.relationships[key], relationship)
		}
	}
	return c
}

func newDatabase(name string, dialect model.Dialect) *database {
	db := &database{
		name: name, dialect: dialect, objects: map[string][]*object{}, tableTypes: map[string]*model.UserType{},
		enums: map[string][]*model.Enum{}, triggers: map[string][]*model.Routine{}, relationships: map[string][]*model.Relationship{},
	}
	db.triggersByFunction = sync.OnceValue(db.indexTriggers)
	db.sortedKeys = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(db.objects)) })
	return db
}

func (db *database) add(o *object, roles map[model.SourceKind]model.Role) {
	o.role = cmp.Or(roles[o.Origin().Kind], model.RoleScript)
	db.knowsTables = db.knowsTables || o.entity != nil && o.role != model.RoleModel && !o.isSketch()
	db.knowsRoutines = db.knowsRoutines || o.isSQL()
	db.isProject = db.isProject || o.role == model.RoleProject
	if o.entity != nil && o.entity.Kind == model.KindTable {
		db.tables++
		if o.entity.Temporal != nil {
			db.implied.Add(o.entity.Temporal.HistoryTable)
		}
		if slices.Contains(o.entity.Traits, model.TraitLedger) {
			db.implied.Add(o.Name + "_Ledger")
		}
	}
	db.schemas.Add(o.Schema)
	key := strings.ToLower(o.Name)
	for _, earlier := range db.objects[key] {
		if o.routine != nil && earlier.routine != nil && earlier.Name == o.Name && earlier.Schema == o.Schema {
			earlier.isOverloaded = true
			return
		}
	}
	db.objects[key] = append(db.objects[key], o)
}

// isSQL reports whether the object was read from the statements that make it.
func (o *object) isSQL() bool { return o.role == model.RoleProject || o.role == model.RoleScript }

// isSketch reports whether the object's source may leave columns out.
func (o *object) isSketch() bool { return o.role == model.RoleDiagram || o.role == model.RoleTypes }

func (c *Catalog) database(name string) *database {
	at := slices.IndexFunc(c.databases, func(db *database) bool { return strings.EqualFold(db.name, name) })
	if at < 0 {
		return nil
	}
	return c.databases[at]
}

// Databases lists the names of those that hold a table, view or routine.
func (c *Catalog) Databases() []string {
	names := make([]string, len(c.databases))
	for i, db := range c.databases {
		names[i] = db.name
	}
	return names
}

// Tables counts the tables of a database.
func (c *Catalog) Tables(database string) int {
	if db := c.database(database); db != nil {
		return db.tables
	}
	return 0
}

// Has reports whether a database has an object of that name, in any schema.
func (c *Catalog) Has(database, name string) bool {
	db := c.database(database)
	return db != nil && len(db.objects[strings.ToLower(name)]) > 0
}

// Knows counts how many of the tables and procedures that a script names are in a database.
func (c *Catalog) Knows(database string, script *statement.Script) int {
	db, known := c.database(database), 0
	names := script.Tables()
	for _, each := range script.Statements {
		if call, isCall := each.(*statement.Call); isCall {
			names = append(names, call.Procedure.String())
		}
	}
	for _, name := range names {
		parts := statement.Name{Parts: strings.Split(name, ".")}
		if db != nil && len(db.find(parts.Part(1), parts.Last(), "", script.Dialect)) > 0 {
			known++
		}
	}
	return known
}

// find returns what a name can mean. An unqualified name is looked for in the home schema, then the default
// one, and then in any, since that depends on the user.
func (db *database) find(schema, name, home string, dialect model.Dialect) []*object {
	named := db.objects[strings.ToLower(name)]
	if len(named) == 0 || len(named) == 1 && schema == "" {
		return named
	}
	inSchema := func(schema string) []*object {
		isElsewhere := func(o *object) bool { return !strings.EqualFold(cmp.Or(o.Schema, dialect.DefaultSchema()), schema) }
		if !slices.ContainsFunc(named, isElsewhere) {
			return named
		}
		return slices.DeleteFunc(slices.Clone(named), isElsewhere)
	}
	if schema != "" {
		return inSchema(schema)
	}
	for _, preferred := range []string{cmp.Or(home, dialect.DefaultSchema()), dialect.DefaultSchema()} {
		if found := inSchema(preferred); len(found) > 0 {
			return found
		}
	}
	return named
}
