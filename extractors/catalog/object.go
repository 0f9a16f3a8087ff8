package catalog

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

// ObjectKind names a namespace of a schema.
type ObjectKind string

// The namespaces.
const (
	AnyObject      ObjectKind = ""
	TableObject    ObjectKind = "table" // and views
	TypeObject     ObjectKind = "type"  // enums, alias types, domains and table types
	RoutineObject  ObjectKind = "routine"
	SequenceObject ObjectKind = "sequence"
	SynonymObject  ObjectKind = "synonym"
)

// These cannot fail, and still have the signature of an operation.
var _ = []Operation{Drop{}, DropSchema{}, CreateEnum{}, CreateSequence{}, AlterSequence{}, CreateSynonym{}, CreateType{}}

// found is an object with the means to drop and rename it.
type found struct {
	*model.Object
	drop   func()
	rename func(to Name) error
}

func foundIn[T comparable](c *Catalog, n *namespace[T], object *model.Object) found {
	return found{object, func() { n.remove(c, object) }, func(to Name) error { n.rename(c, object, to); return nil }}
}

func (c *Catalog) find(kind ObjectKind, name Name, which Overload) (found, error) {
	is := func(other ObjectKind) bool { return kind == other || kind == AnyObject }
	if t := c.tables.find(c, name); t != nil && is(TableObject) {
		rename := func(to Name) error { return RenameTable{name, to}.apply(c, model.Location{}) }
		return found{&t.Object, func() { c.dropTable(t, false) }, rename}, nil
	}
	if r := c.findRoutine(name, which); r != nil && is(RoutineObject) {
		return found{&r.Object, func() { c.dropRoutine(r) }, func(to Name) error { c.moveRoutine(r, to, r.Table); return nil }}, nil
	}
	if sequence := c.sequences.find(c, name); sequence != nil && is(SequenceObject) {
		return foundIn(c, &c.sequences, &sequence.Object), nil
	}
	if synonym := c.synonyms.find(c, name); synonym != nil && is(SynonymObject) {
		return foundIn(c, &c.synonyms, &synonym.Object), nil
	}
	if enum := c.enums.find(c, name); enum != nil && kind == TypeObject {
		return foundIn(c, &c.enums, &enum.Object), nil
	}
	if userType := c.types.find(c, name); userType != nil && kind == TypeObject {
		return foundIn(c, &c.types, &userType.Object), nil
	}
	return found{}, &MissingError{Object: c.qualify(name), Kind: cmp.Or(string(kind), "object")}
}

// Object returns an object as it is now, or nil. AnyObject takes in all but types.
func (c *Catalog) Object(kind ObjectKind, name Name) *model.Object {
	object, _ := c.find(kind, name, Overload{})
	return object.Object
}

// Drop drops an object of any kind.
type Drop struct {
	Kind ObjectKind
	Name Name
	// IsView spares a table of the name, as DROP VIEW does.
	IsView bool
	// Cascade also drops the views that read a table or view, and the columns of a type.
	Cascade bool
	Overload
}

func (op Drop) apply(c *Catalog, at model.Location) error {
	if entity := c.Entity(op.Name); op.IsView && entity != nil && entity.Kind != model.KindView {
		return nil
	}

	if object, err := c.find(op.Kind, op.Name, op.Overload); err == nil {
		if object.drop(); op.Cascade {
			c.cascade(op.Kind, object.Name, at)
		}
	}
	return nil
}

// Rename renames an object of any kind, or moves it to another schema. An empty part of To stays as it is.
type Rename struct {
	Kind     ObjectKind
	Name, To Name
	Overload
}

func (op Rename) apply(c *Catalog, at model.Location) error {
	object, err := c.find(op.Kind, op.Name, op.Overload)
	if err != nil {
		if op.Kind == AnyObject && op.To.Name != "" && len(c.Owners(op.Name.Name)) > 0 {
			return RenameConstraint{Name{Schema: op.Name.Schema}, op.Name.Name, op.To.Name}.apply(c, at)
		}
		return err
	}
	from := nameOf(object.Object)
	if err := object.rename(op.To); err != nil || op.Kind != TypeObject {
		return err
	}
	for _, column := range slices.Clone(c.typed[strings.ToLower(from.Name)]) {
		if written := typeName(column.Type); strings.EqualFold(written.Name, from.Name) && (written.Schema == "" || written.Schema == from.Schema) {
			to := Name{Name: object.Name}
			if written.Schema != "" || object.Schema != from.Schema {
				to.Schema = object.Schema
			}
			column.Type = to.String() + strings.TrimPrefix(column.Type, written.String())
			c.noteType(column)
		}
	}
	return nil
}

// Describe sets the description of an object, or of a Column or foreign key (Constraint) of a table.
type Describe struct {
	Kind               ObjectKind
	Name               Name
	Column, Constraint string
	Text               string
	Overload
}

func (op Describe) apply(c *Catalog, _ model.Location) error {
	object, err := c.find(op.Kind, op.Name, op.Overload)
	if err != nil {
		return err
	}
	t := c.tables.find(c, op.Name)
	switch {
	case op.Column == "" && op.Constraint == "":
		object.Description = op.Text
	case t == nil:
	case op.Constraint != "":
		if member, found := c.member(t, op.Constraint, ForeignKeyMember); found {
			member.target.(*foreignKey).Description = op.Text
		}
	default:
		_, column, err := c.tableColumn(op.Name, op.Column)
		if err != nil {
			return err
		}
		column.Description = op.Text
	}
	return nil
}

// CreateEnum makes an enum, in place of one of the same name.
type CreateEnum struct {
	Enum   Name
	Values []string
}

func (op CreateEnum) apply(c *Catalog, at model.Location) error {
	enum := &model.Enum{Object: c.object(op.Enum, at), Values: append([]string{}, op.Values...)}
	c.enums.put(c, &enum.Object, enum)
	return nil
}

// AddEnumValue adds a value that an enum lacks, at the end unless Before or After is set.
type AddEnumValue struct {
	Enum                 Name
	Value, Before, After string
}

func (op AddEnumValue) apply(c *Catalog, _ model.Location) error {
	enum := c.enums.find(c, op.Enum)
	if enum == nil {
		return &MissingError{Object: c.qualify(op.Enum), Kind: "enum"}
	}
	at := len(enum.Values)
	if before := slices.Index(enum.Values, op.Before); op.Before != "" && before >= 0 {
		at = before
	} else if after := slices.Index(enum.Values, op.After); op.After != "" && after >= 0 {
		at = after + 1
	}
	if !slices.Contains(enum.Values, op.Value) {
		enum.Values = slices.Insert(enum.Values, at, op.Value)
	}
	return nil
}

// RenameEnumValue renames a value of an enum.
type RenameEnumValue struct {
	Enum      Name
	Value, To string
}

func (op RenameEnumValue) apply(c *Catalog, _ model.Location) error {
	enum := c.enums.find(c, op.Enum)
	if enum == nil || !slices.Contains(enum.Values, op.Value) {
		return &MissingError{Object: c.qualify(op.Enum), Kind: "value", Part: op.Value}
	}
	enum.Values[slices.Index(enum.Values, op.Value)] = op.To
	return nil
}

// CreateSequence makes a sequence, in place of one of the same name.
type CreateSequence struct{ Sequence model.Sequence }

func (op CreateSequence) apply(c *Catalog, at model.Location) error {
	op.Sequence.Object = c.object(nameOf(&op.Sequence.Object), at)
	c.sequences.put(c, &op.Sequence.Object, &op.Sequence)
	return nil
}

// AlterSequence changes a sequence in place. One that the engine made for a serial column is passed over.
type AlterSequence struct {
	Sequence Name
	Change   func(*model.Sequence)
}

func (op AlterSequence) apply(c *Catalog, _ model.Location) error {
	if sequence := c.sequences.find(c, op.Sequence); sequence != nil {
		op.Change(sequence)
	}
	return nil
}

// CreateSynonym makes a synonym, in place of one of the same name.
type CreateSynonym struct {
	Synonym Name
	Target  string
}

func (op CreateSynonym) apply(c *Catalog, at model.Location) error {
	synonym := &model.Synonym{Object: c.object(op.Synonym, at), Target: op.Target}
	c.synonyms.put(c, &synonym.Object, synonym)
	return nil
}

// CreateType makes an alias type, a domain or a table type, in place of one of the same name.
type CreateType struct{ Type model.UserType }

func (op CreateType) apply(c *Catalog, at model.Location) error {
	op.Type.Object = c.object(nameOf(&op.Type.Object), at)
	op.Type.Columns = cloneColumns(op.Type.Columns)
	c.types.put(c, &op.Type.Object, &op.Type)
	return nil
}

func cloneColumns(columns []*model.Column) []*model.Column {
	columns = slices.Clone(columns)
	for i, column := range columns {
		columns[i] = new(*column)
	}
	return columns
}
