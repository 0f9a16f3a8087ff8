// Package catalog replays changes to a schema, from DDL or from an ORM's migrations, by the rules of a dialect.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
)

// Name is an unquoted name. An empty Schema is the catalog's default.
type Name struct{ Schema, Name string }

func (n Name) String() string { return strings.TrimPrefix(n.Schema+"."+n.Name, ".") }

// Operation is one change. The catalog copies what it keeps, so an operation can be applied again.
type Operation interface {
	apply(c *Catalog, at model.Location) error
}

// MissingError says that an operation needs an object which does not exist.
type MissingError struct {
	// Object is the missing object, or the table that lacks Part.
	Object Name
	// Kind is that of what is missing: "table", "column", "index" and so on.
	Kind string
	Part string
}

func (e *MissingError) Error() string {
	if e.Part != "" {
		return fmt.Sprintf("%s has no %s %s", e.Object, e.Kind, e.Part)
	}
	return fmt.Sprintf("%s %s is not defined", e.Kind, e.Object)
}

// DuplicateError says that an operation defines something a second time. The first definition stays.
type DuplicateError struct {
	Object Name
	Kind   string
	Part   string
	First  model.Location
}

func (e *DuplicateError) Error() string {
	what := e.Kind + " " + e.Object.String()
	if e.Part != "" {
		what = fmt.Sprintf("%s %s of %s", e.Kind, e.Part, e.Object)
	}
	return fmt.Sprintf("%s is already defined at %s:%d", what, e.First.File, e.First.Line)
}

// Catalog is a database's schema at one moment of a replay. Use it from one goroutine.
type Catalog struct {
	Dialect model.Dialect
	// DefaultSchema holds what is created without a schema. It starts as the dialect's.
	DefaultSchema string
	// SearchPath lists further schemas in which a name without one is looked for.
	SearchPath []string
	// KeysStayOnRename is SQLite's legacy_alter_table: foreign keys go on pointing at a table's old name.
	KeysStayOnRename bool
	Diagnostics      []model.Diagnostic

	kind model.SourceKind
	// schemas maps each folded name to its first spelling.
	schemas   map[string]string
	tables    namespace[*table]
	enums     namespace[*model.Enum]
	sequences namespace[*model.Sequence]
	synonyms  namespace[*model.Synonym]
	types     namespace[*model.UserType]
	routines  []*routine
	// routinesByName lists the overloads of each name.
	routinesByName map[Name][]*routine
	// readers lists the views that read a table's name, but for those that are still unscanned.
	readers   map[string][]*table
	unscanned []*table
	// contents lists the names that each schema has, or once had.
	contents map[string][]string
	// owners lists the tables that have, or once had, an index or constraint of a name.
	owners map[string][]*table
	named  map[ownedName]bool
	// incoming lists the foreign keys that point, or once pointed, at a table's name.
	incoming map[Name][]*foreignKey
	// typed lists the columns that have, or once had, a type of a name.
	typed map[string][]*model.Column
	// typesByName is built at the end of the replay.
	typesByName map[string][]Name
	counter     int
}

// New makes an empty catalog whose objects cite a kind of source. With no dialect, names match in any case,
// there is no default schema, and no engine's own rules apply.
func New(kind model.SourceKind, dialect model.Dialect) *Catalog {
	return &Catalog{
		Dialect: dialect, DefaultSchema: dialect.DefaultSchema(), kind: kind, schemas: map[string]string{dialect.DefaultSchema(): dialect.DefaultSchema()},
		owners: map[string][]*table{}, named: map[ownedName]bool{}, routinesByName: map[Name][]*routine{},
		readers: map[string][]*table{}, contents: map[string][]string{}, incoming: map[Name][]*foreignKey{}, typed: map[string][]*model.Column{},
	}
}

// Apply makes a change that is written at a location, and reports it if it cannot be made.
// Dropping what does not exist is no fault.
func (c *Catalog) Apply(at model.Location, operation Operation) { c.Report(at, c.Try(at, operation)) }

// Try is Apply that returns its failure, a *MissingError or a *DuplicateError, and does not report it.
func (c *Catalog) Try(at model.Location, operation Operation) error { return operation.apply(c, at) }

// Report adds the diagnostic for an error of Try.
func (c *Catalog) Report(at model.Location, err error) {
	if duplicate, ok := errors.AsType[*DuplicateError](err); ok {
		diagnostic := model.Warn(model.DuplicateDefinition, at, "%v; this definition is left out", err)
		diagnostic.Schema, diagnostic.Entity, diagnostic.Related = duplicate.Object.Schema, duplicate.Object.Name, &duplicate.First
		c.Diagnostics = append(c.Diagnostics, diagnostic)
	} else if missing, ok := errors.AsType[*MissingError](err); ok {
		diagnostic := model.Warn(model.DanglingReference, at, "%v, so this change is left out", err)
		diagnostic.Schema, diagnostic.Entity = missing.Object.Schema, missing.Object.Name
		c.Diagnostics = append(c.Diagnostics, diagnostic)
	}
}

// Entity returns a table or view as it is now, or nil. Change it only through operations.
func (c *Catalog) Entity(name Name) *model.Entity {
	if t := c.tables.find(c, name); t != nil {
		return t.Entity
	}
	return nil
}

// Column returns a column as it is now, or nil.
func (c *Catalog) Column(tableName Name, name string) *model.Column {
	if t := c.tables.find(c, tableName); t != nil {
		return c.column(t, name)
	}
	return nil
}

// Enum returns an enum as it is now, or nil.
func (c *Catalog) Enum(name Name) *model.Enum { return c.enums.find(c, name) }

// fold gives the form in which names are compared. PostgreSQL's are folded when they are read.
func (c *Catalog) fold(name string) string {
	if c.Dialect == model.Postgres {
		return name
	}
	return strings.ToLower(name)
}

func (c *Catalog) same(a, b string) bool {
	return a == b || c.Dialect != model.Postgres && strings.EqualFold(a, b)
}

func (c *Catalog) contains(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return c.same(other, name) })
}

func (c *Catalog) qualify(name Name) Name {
	return Name{cmp.Or(name.Schema, c.DefaultSchema), name.Name}
}

func (c *Catalog) key(name Name) Name {
	return Name{c.fold(cmp.Or(name.Schema, c.DefaultSchema)), c.fold(name.Name)}
}

// object starts a new object.
func (c *Catalog) object(name Name, at model.Location) model.Object {
	object := model.Object{Sources: []model.Origin{{Kind: c.kind, Location: at}}}
	c.name(&object, c.qualify(name))
	return object
}

// name keeps an object's schema or name where the new one is empty.
func (c *Catalog) name(object *model.Object, to Name) {
	object.Schema, object.Name = c.noteSchema(cmp.Or(to.Schema, object.Schema)), cmp.Or(to.Name, object.Name)
	c.contents[object.Schema] = append(c.contents[object.Schema], object.Name)
}

func nameOf(object *model.Object) Name { return Name{object.Schema, object.Name} }

// namespace holds the objects of one kind by name, and remembers the order of their creation.
type namespace[T comparable] struct {
	byName map[Name]T
	order  []T
}

func (n *namespace[T]) find(c *Catalog, name Name) T {
	item, found := n.byName[c.key(name)]
	for i := 0; !found && name.Schema == "" && i < len(c.SearchPath); i++ {
		item, found = n.byName[c.key(Name{c.SearchPath[i], name.Name})]
	}
	return item
}

func (n *namespace[T]) put(c *Catalog, object *model.Object, item T) {
	if n.byName == nil {
		n.byName = map[Name]T{}
	}
	n.byName[c.key(nameOf(object))] = item
	n.order = append(n.order, item)
}

func (n *namespace[T]) remove(c *Catalog, object *model.Object) {
	delete(n.byName, c.key(nameOf(object)))
}

func (n *namespace[T]) rename(c *Catalog, object *model.Object, to Name) {
	item := n.byName[c.key(nameOf(object))]
	n.remove(c, object)
	c.name(object, to)
	n.byName[c.key(nameOf(object))] = item
}

func (n *namespace[T]) all() []T {
	live := make(map[T]bool, len(n.byName))
	for _, item := range n.byName {
		live[item] = true
	}
	n.order = slices.DeleteFunc(n.order, func(item T) bool { return !live[item] })
	return slices.Clone(n.order)
}
