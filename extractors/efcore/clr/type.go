// Package clr describes .NET types as reflection would, with no syntax left in them. A type's contents are
// loaded on first use, so that only the files which a model reaches are ever parsed.
package clr

import (
	"slices"
	"strings"

	"erkb/model"
)

// Kind is the kind of a type.
type Kind uint8

// The kinds of type. An External type is declared outside the repository, so only its name is known.
const (
	External Kind = iota
	Class
	Struct
	Enum
	Interface
)

// The names of the types that C# writes as "T?" and "T[]".
const (
	NullableName = "Nullable"
	ArrayName    = "[]"
)

// Type is a type with its arguments bound. Two equal types are the same pointer.
type Type struct {
	// Name is the simple name, or C#'s keyword where there is one.
	Name      string
	Namespace string
	Outer     *Type
	Args      []*Type
	Kind      Kind
	// IsOpen is set for a generic definition, as in typeof(List<>).
	IsOpen     bool
	IsAbstract bool
	// At is empty for a type that the repository does not declare.
	At model.Location
	// Load supplies the contents. It is nil for an external type.
	Load func() Shape

	shape   *Shape
	members []*Member
	byName  map[string]*Member
}

// Shape is what a type declares.
type Shape struct {
	// Base is the base class, or an enum's underlying type.
	Base       *Type
	Interfaces []*Type
	Members    []*Member
	Attributes func() []Attribute
	Values     func() []EnumValue
}

// maxLineage bounds walks over base types, which broken code can make circular or endless.
const maxLineage = 64

func (t *Type) loaded() *Shape {
	if t.shape == nil {
		t.shape = &Shape{}
		if t.Load != nil {
			*t.shape = t.Load()
		}
	}
	return t.shape
}

// Base is the base class, or nil.
func (t *Type) Base() *Type {
	if t.Kind == Enum {
		return nil
	}
	return t.loaded().Base
}

// Lineage lists the type and then its base classes.
func (t *Type) Lineage() []*Type {
	var lineage []*Type
	for ; t != nil && len(lineage) < maxLineage && !slices.Contains(lineage, t); t = t.Base() {
		lineage = append(lineage, t)
	}
	return lineage
}

// Supertypes lists the type, its base classes and every interface that it implements.
func (t *Type) Supertypes() []*Type {
	all := t.Lineage()
	for i := 0; i < len(all) && len(all) < 4*maxLineage; i++ {
		for _, implemented := range all[i].loaded().Interfaces {
			if !slices.Contains(all, implemented) {
				all = append(all, implemented)
			}
		}
	}
	return all
}

// Is reports whether a value of the type is also one of the other.
func (t *Type) Is(other *Type) bool {
	return t == other || other.Name == "object" || slices.Contains(t.Supertypes(), other)
}

// Supertype finds the type or supertype with that simple name.
func (t *Type) Supertype(name string) *Type {
	for _, candidate := range t.Supertypes() {
		if candidate.Name == name {
			return candidate
		}
	}
	return nil
}

// UnknownBase is the base class from a package whose members cannot be seen, or nil.
func (t *Type) UnknownBase() *Type {
	lineage := t.Lineage()
	if last := lineage[len(lineage)-1]; last != t && last.Kind == External && !addsNoMembers(last.Name) {
		return last
	}
	return nil
}

// addsNoMembers knows the common base classes that have nothing which EF would map.
func addsNoMembers(name string) bool {
	switch name {
	case "object", "ValueObject", "ObservableObject", "ObservableValidator", "BindableBase", "MarshalByRefObject",
		"HasDomainEventsBase":
		return true
	}
	return false
}

// Members lists the properties and fields: the type's own, then those that it inherits and does not hide.
func (t *Type) Members() []*Member {
	if t.byName != nil {
		return t.members
	}
	t.byName = map[string]*Member{}
	for _, owner := range t.Lineage() {
		for _, member := range owner.loaded().Members {
			if nearer := t.byName[member.Name]; nearer == nil {
				if member.IsUnconstrained && owner == t {
					// Only a base list records whether a type argument is nullable.
					member = new(*member)
					member.IsNotNull = false
				}
				t.byName[member.Name] = member
				t.members = append(t.members, member)
			} else if nearer.IsOverride && nearer.Owner != owner && nearer.overridden == nil {
				nearer.overridden = member
				nearer.HasSetter = nearer.HasSetter || member.HasSetter
			}
		}
	}
	return t.members
}

// Member finds a property or field, inherited or not. The type may be nil.
func (t *Type) Member(name string) *Member {
	if t == nil {
		return nil
	}
	t.Members()
	return t.byName[name]
}

// OwnAttributes lists the attributes on the type's own declarations.
func (t *Type) OwnAttributes() []Attribute {
	if load := t.loaded().Attributes; load != nil {
		return load()
	}
	return nil
}

// Attribute finds an attribute on the type or on a base class. The type may be nil.
func (t *Type) Attribute(name string) *Attribute {
	for _, owner := range t.Lineage() {
		if found := Find(owner.OwnAttributes(), name); found != nil {
			return found
		}
	}
	return nil
}

// Values lists an enum's members.
func (t *Type) Values() []EnumValue {
	if load := t.loaded().Values; load != nil {
		return load()
	}
	return nil
}

// StoredAs is the name of the integer type that holds an enum.
func (t *Type) StoredAs() string {
	if base := t.loaded().Base; base != nil {
		return base.Name
	}
	return "int"
}

// IsNullable reports whether the type is Nullable<T>.
func (t *Type) IsNullable() bool { return t != nil && t.Name == NullableName && len(t.Args) == 1 }

// Unwrapped is T for Nullable<T>, and otherwise the type itself, which may be nil.
func (t *Type) Unwrapped() *Type {
	if t.IsNullable() {
		return t.Args[0]
	}
	return t
}

// AdmitsNull reports whether null is a value of the type.
func (t *Type) AdmitsNull() bool { return t == nil || t.IsNullable() || !t.IsValueType() }

// IsValueType reports whether the type is known to be a struct or an enum.
func (t *Type) IsValueType() bool {
	return t.Kind == Struct || t.Kind == Enum || t.Kind == External && (t.IsNullable() || isLibraryStruct(t.Name))
}

// Element is the type of the items of an array or collection, or nil.
func (t *Type) Element() *Type {
	if t.Kind == External {
		if len(t.Args) == 1 && isLibraryCollection(t.Name) {
			return t.Args[0]
		}
		return nil
	}
	for _, supertype := range t.Supertypes() {
		if supertype.Kind == External && supertype.Element() != nil {
			return supertype.Element()
		}
	}
	return nil
}

// FullName is the name with its namespace and outer types, as Type.FullName has it.
func (t *Type) FullName() string {
	if t.Outer != nil {
		return t.Outer.FullName() + "+" + t.String()
	}
	if t.Namespace == "" {
		return t.String()
	}
	return t.Namespace + "." + t.String()
}

// String is the type as C# writes it, without namespaces.
func (t *Type) String() string {
	switch {
	case len(t.Args) == 0:
		return t.Name
	case t.IsNullable():
		return t.Args[0].String() + "?"
	case t.Name == ArrayName:
		return t.Args[0].String() + "[]"
	}
	names := make([]string, len(t.Args))
	for i, argument := range t.Args {
		names[i] = argument.String()
	}
	return t.Name + "<" + strings.Join(names, ", ") + ">"
}
