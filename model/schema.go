// Package model holds the schema as plain data. It imports only the standard library.
//
// A fact that no source states is left at its zero value and is absent from JSON; it is never guessed.
package model

// Schema is a set of database objects: what one source says, or what all of them say once merged.
type Schema struct {
	Entities        []*Entity         `json:"entities"`
	Relationships   []*Relationship   `json:"relationships"`
	Enums           []*Enum           `json:"enums"`
	Routines        []*Routine        `json:"routines,omitempty"`
	Sequences       []*Sequence       `json:"sequences,omitempty"`
	Synonyms        []*Synonym        `json:"synonyms,omitempty"`
	UserTypes       []*UserType       `json:"userTypes,omitempty"`
	ValidationRules []*ValidationRule `json:"validationRules"`
	StateMachines   []*StateMachine   `json:"stateMachines"`
}

// IsEmpty reports whether the schema defines no object.
func (s *Schema) IsEmpty() bool {
	return len(s.Entities)+len(s.Relationships)+len(s.Enums)+len(s.Routines)+
		len(s.Sequences)+len(s.Synonyms)+len(s.UserTypes) == 0
}

// Object is what every named, top-level part of a schema has.
type Object struct {
	Name   string `json:"name"`
	Schema string `json:"schema,omitempty"`
	// Database is set by the merge. Names are unique only within one database.
	Database    string `json:"database,omitempty"`
	Description string `json:"description,omitempty"`
	// Sources lists every place that defines the object, the winner first.
	Sources []Origin `json:"sources,omitempty"`
}

// QualifiedName is "schema.name", or the name alone where there is no schema.
func (o *Object) QualifiedName() string { return qualify(o.Schema, o.Name) }

// Origin is the winning definition.
func (o *Object) Origin() Origin { return first(o.Sources) }

// Confidence says how much of a fact was read rather than inferred.
type Confidence string

// The levels of confidence.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low"
)

// Enum is a named, ordered set of values.
type Enum struct {
	Object
	Values []string `json:"values"`
	// Numbers holds the stored number of each value, for enums that are stored as integers.
	Numbers []int64 `json:"numbers,omitempty"`
}

// Sequence is a number generator. Numbers are text, since they can pass 64 bits.
type Sequence struct {
	Object
	Type      string `json:"type,omitempty"`
	Start     string `json:"start,omitempty"`
	Increment string `json:"increment,omitempty"`
	Min       string `json:"min,omitempty"`
	Max       string `json:"max,omitempty"`
	Cycles    bool   `json:"cycles,omitempty"`
}

// Synonym is another name for an object, which may be in another database.
type Synonym struct {
	Object
	// Target holds the unquoted parts of the object's name, joined by dots.
	Target string `json:"target"`
}

// UserType is an alias type or domain (BaseType is set) or a table type (Columns is set).
type UserType struct {
	Object
	BaseType string    `json:"baseType,omitempty"`
	Nullable *bool     `json:"nullable,omitempty"`
	Columns  []*Column `json:"columns,omitempty"`
	// Checks are a domain's conditions, in which VALUE stands for the column.
	Checks []string `json:"checks,omitempty"`
}

func qualify(schema, name string) string {
	if schema == "" {
		return name
	}
	return schema + "." + name
}

func first[T any](items []T) (item T) {
	if len(items) > 0 {
		return items[0]
	}
	return item
}
