// Package metadata holds an Entity Framework model as its builders leave it, and the parts of it that the
// conventions work out. Configuration refers to properties by name, so the order of calls does not matter
// and the conventions can be run again at any point.
package metadata

import (
	"erkb/extractors/efcore/clr"
	"erkb/model"
)

// Source says who made a choice. A later source overrides an earlier one.
type Source uint8

// The sources, in EF's order of precedence.
const (
	Unset Source = iota
	Convention
	Annotation
	// Preconfigured is a choice made for a whole type in ConfigureConventions.
	Preconfigured
	Explicit
)

// Setting is a value and who chose it.
type Setting[T any] struct {
	Value  T
	Source Source
}

// Set changes the value unless a stronger source chose it.
func (s *Setting[T]) Set(value T, source Source) {
	if source >= s.Source {
		s.Value, s.Source = value, source
	}
}

// IsSet reports whether anyone chose a value.
func (s Setting[T]) IsSet() bool { return s.Source != Unset }

func (s *Setting[T]) take(other Setting[T]) {
	if other.IsSet() {
		s.Set(other.Value, other.Source)
	}
}

// Latest is the major version of EF Core that is assumed where a project states none.
const Latest = 10

// MaxEntities is a limit that only an endless loop or an endless generic class can reach.
const MaxEntities = 100_000

// Options say which EF builds a model.
type Options struct {
	Dialect model.Dialect
	// Version is EF Core's major version.
	Version int
	// IsClassic is set for Entity Framework 6.
	IsClassic bool
	// IsSnapshot is set for a model that states everything, to which no convention applies.
	IsSnapshot bool
	// Rewrite is a naming plugin's change to the names that conventions make, or nil.
	Rewrite func(string) string
	// MappedEnums gives, by the name of a C# enum, the name of the PostgreSQL enum that the options map it to.
	MappedEnums map[string]string
	// LegacyTimestamps is Npgsql's switch that stores a DateTime without a time zone.
	LegacyTimestamps bool
	// Library returns a type of .NET's by its C# name.
	Library func(name string) *clr.Type
}

// Model is the model of one context.
type Model struct {
	Options
	DefaultSchema string
	// Generation is how integer keys get their values unless a property says otherwise.
	Generation Generation
	// Sets gives each type that has exactly one DbSet the name of that set.
	Sets map[*clr.Type]string
	// Removed holds the names of the conventions that the context took out.
	Removed map[string]bool
	// Ignored, Owned and Complex hold types that were marked as a whole.
	Ignored, Owned, Complex map[*clr.Type]bool
	// IgnoredAny holds types whose subtypes and constructed forms are ignored too.
	IgnoredAny []*clr.Type
	Defaults   []*TypeDefault
	Sequences  []*Sequence
	// NativeEnums holds the enum types that the database itself declares.
	NativeEnums []*NativeEnum
	// Templates holds what EF6 configured for a complex type, wherever it is used.
	Templates map[*clr.Type]*Entity
	// Subtypes lists the classes that derive from a class, which EF6 maps without being asked.
	Subtypes func(*clr.Type) []*clr.Type

	// All holds every entity that was ever named or reached, in that order.
	All []*Entity
	// ForeignKeys and ManyToManys hold the configured relationships.
	ForeignKeys []*ForeignKey
	ManyToManys []*ManyToMany

	// Entities is the outcome of the conventions, in order of name. It is out of date while IsStale is set.
	Entities []*Entity
	IsStale  bool
	// Faults are what the last run of the conventions could not work out.
	Faults []Fault

	byType map[*clr.Type]*Entity
	byName map[string]*Entity
}

// Fault is something about an entity that could not be worked out.
type Fault struct {
	// Entity is nil where the fault concerns no one entity.
	Entity *Entity
	// Property is set where the fault concerns one column only.
	Property *Property
	At       model.Location
	Message  string
	// HidesColumns is set when the entity may have columns that are not in the model.
	HidesColumns bool
	// IsLimit is set when the cause is a limit of erkb's.
	IsLimit bool
}

// TypeDefault configures every property of a type.
type TypeDefault struct {
	Type *clr.Type
	Facets
	// IsMappingOnly is set for DefaultTypeMapping, which makes no member a property.
	IsMappingOnly bool
}

// Sequence is a sequence that the model declares.
type Sequence struct {
	model.Sequence
	// ValueType is the C# name of the type of its numbers.
	ValueType string
	At        model.Location
}

// NativeEnum is an enum type of PostgreSQL's.
type NativeEnum struct {
	Type         *clr.Type
	Schema, Name string
	Labels       []string
	At           model.Location
}

// New makes an empty model.
func New(options Options) *Model {
	return &Model{
		Options: options, IsStale: true,
		Sets: map[*clr.Type]string{}, Removed: map[string]bool{}, Templates: map[*clr.Type]*Entity{},
		Ignored: map[*clr.Type]bool{}, Owned: map[*clr.Type]bool{}, Complex: map[*clr.Type]bool{},
		byType: map[*clr.Type]*Entity{}, byName: map[string]*Entity{},
	}
}

// Entity finds or adds the entity of a class.
func (m *Model) Entity(t *clr.Type, source Source, at model.Location) *Entity {
	e := m.byType[t]
	if e == nil {
		e = m.add(t.FullName(), t, at)
		m.byType[t] = e
	}
	if source == Explicit && m.Ignored[t] {
		delete(m.Ignored, t)
		m.IsStale = true
	}
	e.promote(source)
	return e
}

// NamedEntity finds or adds an entity that is known by name. Its type is nil for a bag of properties.
func (m *Model) NamedEntity(name string, t *clr.Type, source Source, at model.Location) *Entity {
	e := m.byName[name]
	if e == nil {
		e = m.add(name, t, at)
		e.IsShared = true
	}
	e.promote(source)
	return e
}

func (m *Model) add(name string, t *clr.Type, at model.Location) *Entity {
	e := &Entity{Model: m, Name: name, Type: t, At: at, Key: &Key{}, Sequence: len(m.All)}
	if t != nil && t.At.File != "" {
		e.At = t.At
	}
	m.All = append(m.All, e)
	if m.byName[name] == nil {
		m.byName[name] = e
	}
	m.IsStale = true
	return e
}

// Template finds or adds the configuration of an EF6 complex type.
func (m *Model) Template(t *clr.Type, at model.Location) *Entity {
	if m.Templates[t] == nil {
		m.Templates[t], m.Complex[t], m.IsStale = &Entity{Model: m, Name: t.FullName(), Type: t, At: at, Key: &Key{}}, true, true
	}
	return m.Templates[t]
}

// ByType returns the entity of a class if it was ever named or reached.
func (m *Model) ByType(t *clr.Type) *Entity { return m.byType[t] }

// ByName returns the entity of that full name if it was ever named or reached.
func (m *Model) ByName(name string) *Entity { return m.byName[name] }

// Ignore keeps a type out of the model.
func (m *Model) Ignore(t *clr.Type) {
	m.Ignored[t], m.IsStale = true, true
}

// Sequence finds or adds a sequence.
func (m *Model) Sequence(name, schema string, at model.Location) *Sequence {
	for _, sequence := range m.Sequences {
		if sequence.Name == name && sequence.Schema == schema {
			return sequence
		}
	}
	sequence := &Sequence{ValueType: "long", At: at}
	sequence.Name, sequence.Schema, sequence.Start, sequence.Increment = name, schema, "1", "1"
	m.Sequences = append(m.Sequences, sequence)
	return sequence
}

// Default finds or adds the configuration of every property of a type.
func (m *Model) Default(t *clr.Type, isMappingOnly bool) *TypeDefault {
	for _, existing := range m.Defaults {
		if existing.Type == t && existing.IsMappingOnly == isMappingOnly {
			return existing
		}
	}
	m.Defaults = append(m.Defaults, &TypeDefault{Type: t, IsMappingOnly: isMappingOnly})
	return m.Defaults[len(m.Defaults)-1]
}

// NativeEnum finds the database's own enum for a type, or nil.
func (m *Model) NativeEnum(t *clr.Type) *NativeEnum {
	for _, native := range m.NativeEnums {
		if native.Type == t && t != nil {
			return native
		}
	}
	return nil
}

// Freeze makes properties with equal facets share them, which frees much of a large model before its tables
// are made. No facet may change afterwards.
func (m *Model) Freeze() {
	const mostShared = 1000
	shared := map[Facets]*Facets{}
	for _, e := range m.All {
		for _, p := range e.Configured {
			if p.DefaultValue.IsSet() {
				continue // Its value may be one that cannot be compared.
			}
			if same := shared[*p.Facets]; same != nil {
				p.Facets = same
			} else if len(shared) < mostShared {
				shared[*p.Facets] = p.Facets
			}
		}
	}
}
