package clr

import (
	"slices"

	"erkb/model"
)

// Member is an instance property or field.
type Member struct {
	Name string
	// Written is the simple name of the type as the source has it, which costs no parsing.
	Written string
	Owner   *Type
	At      model.Location

	IsField bool
	// IsPublic is set when the member can be read from outside.
	IsPublic   bool
	HasSetter  bool
	IsOverride bool
	// IsNotNull is set where nullable reference types are on and the type has no "?".
	IsNotNull bool
	// IsUnconstrained is set where the type is a parameter that may stand for a nullable one.
	IsUnconstrained bool

	// Declaration supplies what may take the parsing of further files.
	Declaration

	overridden *Member
}

// Declaration resolves the parts of a member, each when it is first asked for.
type Declaration interface {
	Type() *Type
	OwnAttributes() []Attribute
}

// Attributes lists the member's attributes, after those of the member that it overrides.
func (m *Member) Attributes() []Attribute {
	if m == nil {
		return nil
	}
	attributes := m.OwnAttributes()
	for depth := 0; m.overridden != nil && depth < maxLineage; depth++ {
		m = m.overridden
		attributes = slices.Concat(m.OwnAttributes(), attributes)
	}
	return attributes
}

// Attribute finds an attribute by name. The member may be nil.
func (m *Member) Attribute(name string) *Attribute { return Find(m.Attributes(), name) }

// Attribute is an attribute whose arguments have been evaluated.
type Attribute struct {
	// Name has no namespace and no "Attribute" at its end.
	Name     string
	TypeArgs []*Type
	// Class resolves the attribute's own type. It may be nil.
	Class func() *Type
	// Args holds strings, int64s, bools, EnumValues and *Types; an array is spread over it.
	Args []any
	// Named is keyed by the lower-case name of a parameter or property.
	Named map[string]any
	// IsUnresolved is set when an argument could not be evaluated.
	IsUnresolved bool
	At           model.Location
}

// Find returns the last attribute of that name, or nil.
func Find(attributes []Attribute, name string) *Attribute {
	for i := len(attributes) - 1; i >= 0; i-- {
		if attributes[i].Name == name {
			return &attributes[i]
		}
	}
	return nil
}

// Arg is the argument with that lower-case name or, failing that, at that position, if it is a T.
func Arg[T any](a *Attribute, position int, name string) (T, bool) {
	value, found := a.Named[name]
	if !found && position >= 0 && position < len(a.Args) {
		value = a.Args[position]
	}
	typed, ok := value.(T)
	return typed, ok
}

// EnumValue is a member of an enum. That of an external enum has only its name.
type EnumValue struct {
	Type   *Type
	Name   string
	Number int64
}

// Real is a decimal, double or float.
type Real float64

// Decimal is a decimal literal as it is written, for its trailing zeros are part of its value.
type Decimal string

// Literal is a value such as a date or a Guid, in the text that SQL puts between quotes.
type Literal string
