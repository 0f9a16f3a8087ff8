// Package diff lists what changed between two schemas, and says of each change whether it can break
// existing data or code.
package diff

import (
	"slices"

	"erkb/model"
)

// Diff is the way from one schema to another.
type Diff struct {
	Changes []Change
	// Old and New are the schemas as they were compared: in canonical spelling, without places, and with
	// one name for a database that both have.
	Old, New *model.KnowledgeBase
}

// IsBreaking reports whether any change is.
func (d *Diff) IsBreaking() bool {
	return slices.ContainsFunc(d.Changes, func(change Change) bool { return change.Breaking })
}

// Action is what happened to an object.
type Action string

// The actions.
const (
	Added   Action = "added"
	Removed Action = "removed"
	Renamed Action = "renamed"
	Changed Action = "changed"
)

// Object is the kind of thing that changed.
type Object string

// The top-level objects.
const (
	Database  Object = "database"
	Table     Object = "table"
	View      Object = "view"
	Type      Object = "type"
	Enum      Object = "enum"
	Procedure Object = "procedure"
	Function  Object = "function"
	Trigger   Object = "trigger"
	Sequence  Object = "sequence"
	Synonym   Object = "synonym"
	UserType  Object = "user-type"
)

// The parts of a top-level object.
const (
	Column       Object = "column"
	PrimaryKey   Object = "primary-key"
	Index        Object = "index"
	Constraint   Object = "constraint"
	Relationship Object = "relationship"
	Value        Object = "value"
	Parameter    Object = "parameter"
)

// Change is one difference.
type Change struct {
	Action Action `json:"action"`
	Object Object `json:"object"`
	// Database, Schema and Entity name the top-level object, or the one that holds the part: as it is called
	// in the new schema, unless it was removed. A relationship is part of the table that holds its foreign key.
	Database string `json:"database,omitempty"`
	Schema   string `json:"schema,omitempty"`
	Entity   string `json:"entity,omitempty"`
	// Name is that of the part; it is empty for a top-level object, and for a part that has no name.
	Name string `json:"name,omitempty"`
	// Field is the JSON name of the field that changed.
	Field string `json:"field,omitempty"`
	// Old and New hold a field's values, a renamed object's names, or the definition of what came or went.
	Old      string `json:"old,omitempty"`
	New      string `json:"new,omitempty"`
	Breaking bool   `json:"breaking"`
	// Reason says what a breaking change may break.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message"`

	// Before and After are the entity that the change is in, in Diff.Old and Diff.New. Each is nil where the
	// entity does not exist, and both are for other objects.
	Before *model.Entity `json:"-"`
	After  *model.Entity `json:"-"`
	// Link is the relationship that changed: from Diff.New, or from Diff.Old if it was removed.
	Link *model.Relationship `json:"-"`
}
