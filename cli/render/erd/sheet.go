// Package erd writes a schema in the formats of other diagram tools.
package erd

import (
	"slices"
	"strconv"
	"strings"

	"erkb/model"
)

// Warn tells the user of something that a format cannot express.
type Warn = func(format string, args ...any)

const mark = model.ExportMark + ". Edits are lost when it is generated again."

// sheet is a knowledge base as one drawing: every name is unique, and every line has both of its ends.
type sheet struct {
	tables []*table
	links  []*link
	enums  []*enum
	// dialect is empty unless all the databases have the same.
	dialect model.Dialect
}

type name struct{ schema, name string }

// join writes each part with spell, and a dot between them.
func (n name) join(spell func(string) string) string {
	if n.schema == "" {
		return spell(n.name)
	}
	return spell(n.schema) + "." + spell(n.name)
}

func (n name) String() string { return n.join(func(part string) string { return part }) }

type table struct {
	*model.Entity
	name
	number int
	// unique holds the columns that are a unique key on their own, besides the primary key.
	unique map[*model.Column]bool
	// outgoing holds the links whose foreign key the table has.
	outgoing []*link
}

type enum struct {
	*model.Enum
	name
}

type link struct {
	*model.Relationship
	child, parent *table
	// from and to are both nil unless both ends name the same number of columns, all of which exist.
	from, to []*model.Column
}

func newSheet(kb *model.KnowledgeBase, withViews bool) *sheet {
	s := &sheet{}
	for i, database := range kb.Metadata.Databases {
		if i == 0 || database.Dialect == s.dialect {
			s.dialect = database.Dialect
		} else {
			s.dialect = ""
			break
		}
	}
	qualify := databasesCollide(kb)
	tableNames, enumNames := namer{qualify, map[name]bool{}}, namer{qualify, map[name]bool{}}
	tables := make(map[*model.Entity]*table, len(kb.Entities))
	for _, entity := range kb.Entities {
		if withViews || entity.Kind != model.KindView {
			tables[entity] = &table{Entity: entity, name: tableNames.of(&entity.Object), number: len(s.tables), unique: uniqueColumns(entity)}
			s.tables = append(s.tables, tables[entity])
		}
	}
	for _, e := range kb.Enums {
		s.enums = append(s.enums, &enum{e, enumNames.of(&e.Object)})
	}
	lookup := model.NewLookup(&model.Schema{Entities: kb.Entities})
	for _, relationship := range kb.Relationships {
		if child, parent := lookup.Ends(relationship); tables[child] != nil && tables[parent] != nil {
			l := newLink(relationship, tables[child], tables[parent])
			s.links, l.child.outgoing = append(s.links, l), append(l.child.outgoing, l)
		}
	}
	return s
}

func uniqueColumns(entity *model.Entity) map[*model.Column]bool {
	unique := map[*model.Column]bool{}
	for _, key := range entity.UniqueKeys() {
		if len(key) == 1 && !model.SameColumns(key, entity.KeyColumns()) {
			unique[entity.Column(key[0])] = true
		}
	}
	return unique
}

func newLink(relationship *model.Relationship, child, parent *table) *link {
	l := &link{Relationship: relationship, child: child, parent: parent}
	from, to := relationship.Ends()
	l.from, l.to = child.find(from.Columns), parent.find(to.Columns)
	if len(to.Columns) == 0 {
		l.to = parent.find(parent.KeyColumns())
	}
	if len(l.from) != len(l.to) {
		l.from, l.to = nil, nil
	}
	return l
}

// find returns nil unless all the columns exist.
func (t *table) find(names []string) (columns []*model.Column) {
	for _, name := range names {
		if columns = append(columns, t.Column(name)); columns[len(columns)-1] == nil {
			return nil
		}
	}
	return columns
}

// keys returns the column's markers, out of PK, FK and UK.
func (t *table) keys(column *model.Column) (keys []string) {
	for i, holds := range []bool{column.IsPrimaryKey, column.IsForeignKey, t.unique[column]} {
		if holds {
			keys = append(keys, []string{"PK", "FK", "UK"}[i])
		}
	}
	return keys
}

// count is how many rows stand at one end of a link.
type count int

const (
	exactlyOne count = iota
	zeroOrOne
	zeroOrMore
)

func (l *link) counts() (child, parent count) {
	child = zeroOrMore
	if l.Type == model.OneToOne {
		child = zeroOrOne
	}
	if l.Type == model.ManyToMany {
		parent = zeroOrMore
	} else if slices.ContainsFunc(l.from, func(column *model.Column) bool { return column.Nullable != nil && *column.Nullable }) {
		parent = zeroOrOne
	}
	return child, parent
}

// crowsFeet draws the link from parent to child as Mermaid and PlantUML both do.
func (l *link) crowsFeet() string {
	child, parent := l.counts()
	stroke := "--"
	if l.IsLogical {
		stroke = ".."
	}
	return []string{"||", "|o", "}o"}[parent] + stroke + []string{"||", "o|", "o{"}[child]
}

// label tells the link from others between the same tables, where it cannot be drawn to its columns.
func (l *link) label() string {
	if child, _ := l.Ends(); len(child.Columns) > 0 {
		return strings.Join(child.Columns, ", ")
	}
	if l.Description != "" {
		return l.Description
	}
	return l.Name
}

func databasesCollide(kb *model.KnowledgeBase) bool {
	owners := map[name]string{}
	collides := func(object *model.Object) bool {
		key := name{object.Schema, object.Name}.folded()
		owner, taken := owners[key]
		owners[key] = object.Database
		return taken && owner != object.Database
	}
	return slices.ContainsFunc(kb.Entities, func(entity *model.Entity) bool { return collides(&entity.Object) }) ||
		slices.ContainsFunc(kb.Enums, func(e *model.Enum) bool { return collides(&e.Object) })
}

// folded is the same for names that some tool takes for the same.
func (n name) folded() name {
	if n.schema == "public" || n.schema == "dbo" {
		n.schema = ""
	}
	return name{strings.ToLower(n.schema), strings.ToLower(n.name)}
}

// namer hands out names. With qualify, the schema "dbo" of the database "Shop" is "Shop_dbo".
type namer struct {
	qualify bool
	taken   map[name]bool
}

func (n namer) of(object *model.Object) name {
	given := name{object.Schema, object.Name}
	if n.qualify && object.Database != "" {
		given.schema = strings.TrimSuffix(object.Database+"_"+object.Schema, "_")
	}
	for number := 2; n.taken[given]; number++ {
		given.name = object.Name + "_" + strconv.Itoa(number)
	}
	n.taken[given] = true
	return given
}
