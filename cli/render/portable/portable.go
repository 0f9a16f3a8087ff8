// Package portable describes entities in words that no database owns, for the data model document and for
// generated code.
package portable

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
)

// Model is a knowledge base with each entity's rules and state machines gathered under it.
type Model struct {
	*model.Lookup
	Entities []*Entity
	Enums    []*Enum

	byEntity map[*model.Entity]*Entity
	enums    map[string][]*Enum
}

// Entity is a table, a view or a type.
type Entity struct {
	*model.Entity
	// Title is its name, with its schema and database where another has the same name.
	Title    string
	Fields   []*Field
	Rules    []*model.ValidationRule
	Machines []*Machine
}

// Enum is a named enum, or the values that a column's own type lists.
type Enum struct {
	*model.Enum
	Title string
}

// Machine is a state machine, named after its field's enum or else its field.
type Machine struct {
	*model.StateMachine
	Title string
}

// Field is a column. Of Enum, Entity and Portable, the first that is set is its type; none is set for an unknown one.
type Field struct {
	*model.Column
	Enum     *Enum
	Entity   *Entity
	Portable model.PortableType
	Stored   sqltype.Type
	IsList   bool
	// Constraints are in words: "PK", "unique", "min: 0".
	Constraints []string
}

// Describe gathers a knowledge base.
func Describe(kb *model.KnowledgeBase) *Model {
	m := &Model{Lookup: model.NewLookup(&kb.Schema), byEntity: map[*model.Entity]*Entity{}, enums: map[string][]*Enum{}}
	var objects []*model.Object
	for _, entity := range kb.Entities {
		objects = append(objects, &entity.Object)
	}
	for i, title := range titles(objects) {
		m.Entities = append(m.Entities, &Entity{Entity: kb.Entities[i], Title: title})
		m.byEntity[kb.Entities[i]] = m.Entities[i]
	}
	objects = nil
	for _, enum := range kb.Enums {
		objects = append(objects, &enum.Object)
	}
	for i, title := range titles(objects) {
		m.Enums = append(m.Enums, &Enum{kb.Enums[i], title})
		m.enums[kb.Enums[i].Name] = append(m.enums[kb.Enums[i].Name], m.Enums[i])
	}
	for _, rule := range kb.ValidationRules {
		if owner := m.find(rule.Database, rule.Schema, rule.Entity); owner != nil {
			owner.Rules = append(owner.Rules, rule)
		}
	}
	var types sqltype.Cache
	for _, entity := range m.Entities {
		dialect := kb.Dialect(entity.Database)
		for _, column := range entity.Columns {
			entity.Fields = append(entity.Fields, m.field(entity, column, types.Parse(column.StoreType(), dialect)))
		}
		m.addConstraints(entity)
	}
	for _, machine := range kb.StateMachines {
		if owner := m.find(machine.Database, machine.Schema, machine.Entity); owner != nil {
			owner.Machines = append(owner.Machines, &Machine{machine, cmp.Or(enumOf(owner.Column(machine.Field)), machine.Field)})
		}
	}
	return m
}

func enumOf(column *model.Column) string {
	if column == nil {
		return ""
	}
	return column.Enum
}

// Of is the description of an entity, or nil for nil.
func (m *Model) Of(entity *model.Entity) *Entity { return m.byEntity[entity] }

// find prefers the entity of that database and schema, and else takes the nearest of that name.
func (m *Model) find(database, schema, name string) *Entity {
	if exact := m.Entity(database, schema, name); exact != nil {
		return m.Of(exact)
	}
	for _, entity := range m.Named(name) {
		if entity.Database == database || database == "" {
			return m.Of(entity)
		}
	}
	return nil
}

// titles gives each object the shortest of its names that no other has.
func titles(objects []*model.Object) []string {
	uses := map[string]int{}
	for _, object := range objects {
		uses["name "+strings.ToLower(object.Name)]++
		uses["qualified "+strings.ToLower(object.QualifiedName())]++
	}
	names := make([]string, len(objects))
	for i, object := range objects {
		switch {
		case uses["name "+strings.ToLower(object.Name)] == 1:
			names[i] = object.Name
		case uses["qualified "+strings.ToLower(object.QualifiedName())] == 1 || object.Database == "":
			names[i] = object.QualifiedName()
		default:
			names[i] = object.Database + "." + object.QualifiedName()
		}
	}
	return names
}

func (m *Model) field(owner *Entity, column *model.Column, stored sqltype.Type) *Field {
	element, isList := elementOf(column.Type)
	f := &Field{Column: column, Portable: column.PortableType, Stored: stored, IsList: stored.Array > 0 || isList}
	if item := stored; stored.Array > 0 {
		item.Array = 0
		f.Portable = item.Portable()
	}
	if candidates := m.enums[column.Enum]; len(candidates) > 0 {
		f.Enum = candidates[max(slices.IndexFunc(candidates, func(enum *Enum) bool { return enum.Database == owner.Database }), 0)]
	} else if len(stored.Values) > 0 && stored.Family == sqltype.Enum {
		name := owner.Title + " " + column.Name
		f.Enum = &Enum{&model.Enum{Object: model.Object{Name: name, Sources: owner.Sources}, Values: stored.Values}, name}
		m.Enums = append(m.Enums, f.Enum)
	}
	if owner.Kind != model.KindType || f.Enum != nil {
		return f
	}
	if f.Entity = m.find(owner.Database, owner.Schema, element); f.Entity != nil && f.Entity.Name != element {
		f.Entity = nil
	}
	if inner := sqltype.Parse(element, "").Portable(); isList && f.Entity == nil && inner != "" {
		f.Portable = inner
	}
	return f
}

// elementOf takes a type of any language out of its list, and drops its marks for null.
func elementOf(written string) (element string, isList bool) {
	element = strings.Trim(strings.TrimSuffix(strings.TrimSuffix(written, "| null"), "| None"), "!? ")
	lists := [][2]string{{"", "[]"}, {"[", "]"}, {"Array<", ">"}, {"List<", ">"}, {"array<", ">"}, {"List[", "]"}, {"list[", "]"}, {"repeated ", ""}, {"[]", ""}}
	for _, list := range lists {
		if len(element) > len(list[0])+len(list[1]) && strings.HasPrefix(element, list[0]) && strings.HasSuffix(element, list[1]) {
			return strings.Trim(element[len(list[0]):len(element)-len(list[1])], "!? "), true
		}
	}
	return element, false
}
