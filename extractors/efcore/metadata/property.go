package metadata

import (
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/model"
)

// Property is a value that is stored in a column.
type Property struct {
	Name   string
	Entity *Entity
	// Member is nil for a shadow property.
	Member *clr.Member
	// Type is nil for a shadow property whose type is left to the key that it refers to.
	Type   *clr.Type
	Source Source
	At     model.Location
	// IndexAnnotations holds the [Index] attributes that an EF6 builder attached.
	IndexAnnotations []clr.Attribute
	// IsAnnotated is set once the member's attributes have been applied.
	IsAnnotated bool
	// Facets is shared with the base entity's property once the two are known to be one.
	*Facets
	Role
}

// Role is what the conventions work out for a property.
type Role struct {
	InPrimaryKey, InKey, InIndex bool
	// Principal is the key property that it refers to.
	Principal *Property
	// IsImplicit is set for a shadow property that a convention made.
	IsImplicit bool
	// RequiredByKey is what a foreign key asks of its nullability.
	RequiredByKey Setting[bool]
	// DefaultLength is the length of a discriminator.
	DefaultLength int
}

// ValueGenerated says when the database writes a value.
type ValueGenerated string

// The moments at which a value is generated, as EF spells them.
const (
	Never         ValueGenerated = "Never"
	OnAdd         ValueGenerated = "OnAdd"
	OnAddOrUpdate ValueGenerated = "OnAddOrUpdate"
)

// Generation is the way in which the database or EF makes integer keys.
type Generation struct {
	Kind GenerationKind
	// Sequence and Schema are empty where EF chooses the name.
	Sequence, Schema string
	Seed, Increment  string
}

// GenerationKind is a kind of Generation. The zero value leaves the choice to the model or the provider.
type GenerationKind uint8

// The kinds of generation.
const (
	NoGeneration GenerationKind = iota + 1
	Identity
	HiLo
	FromSequence
)

// Unlimited is the MaxLength of a property that was said to have none.
const Unlimited = -1

// Conversion is a value converter.
type Conversion struct {
	// Provider is the type that is stored. It is nil where that could not be worked out.
	Provider *clr.Type
	// Length and IsANSI are the converter's hints for the column.
	Length int
	IsANSI bool
	// Convert gives the value that is stored for a default, or nil if it cannot. It may itself be nil.
	Convert func(any) any
	// IsCustom is set when the user's own code makes the stored value.
	IsCustom bool
}

// EmptyCollection is the default of a property that holds a list or an array.
type EmptyCollection struct{}

// Facets are the settings of a property.
type Facets struct {
	Column, ColumnType, Comment, Collation Setting[string]
	MaxLength, Precision, Scale, Order     Setting[int]
	IsRequired, IsUnicode, IsFixedLength   Setting[bool]
	IsConcurrencyToken, IsStored           Setting[bool]
	DefaultSQL, DefaultName, ComputedSQL   Setting[string]
	// DefaultValue is a string, bool, int64, clr.Real, clr.Decimal, clr.EnumValue, clr.Literal or EmptyCollection.
	DefaultValue Setting[any]
	Generated    Setting[ValueGenerated]
	Generation   Setting[Generation]
	// Conversion is nil, though set, where a conversion was taken away.
	Conversion Setting[*Conversion]
	// ElementConversion is that of the items of a primitive collection.
	ElementConversion Setting[*Conversion]
	// overrides is a chain, so that Facets can be compared.
	overrides *override
}

// override is the column's name in one table.
type override struct {
	table, column string
	earlier       *override
}

// Take copies each setting that the other's source is entitled to make.
func (f *Facets) Take(other *Facets) {
	f.Column.take(other.Column)
	f.ColumnType.take(other.ColumnType)
	f.Comment.take(other.Comment)
	f.Collation.take(other.Collation)
	f.MaxLength.take(other.MaxLength)
	f.Precision.take(other.Precision)
	f.Scale.take(other.Scale)
	f.Order.take(other.Order)
	f.IsRequired.take(other.IsRequired)
	f.IsUnicode.take(other.IsUnicode)
	f.IsFixedLength.take(other.IsFixedLength)
	f.IsConcurrencyToken.take(other.IsConcurrencyToken)
	f.IsStored.take(other.IsStored)
	f.DefaultSQL.take(other.DefaultSQL)
	f.DefaultName.take(other.DefaultName)
	f.ComputedSQL.take(other.ComputedSQL)
	f.DefaultValue.take(other.DefaultValue)
	f.Generated.take(other.Generated)
	f.Generation.take(other.Generation)
	f.Conversion.take(other.Conversion)
	f.ElementConversion.take(other.ElementConversion)
	for o := other.overrides; o != nil; o = o.earlier {
		if name := other.ColumnIn(o.table); f.ColumnIn(o.table) != name {
			f.NameColumnIn(o.table, name)
		}
	}
}

// NameColumnIn names the column in one table only.
func (f *Facets) NameColumnIn(table, column string) {
	f.overrides = &override{table, column, f.overrides}
}

// ColumnIn is the name that was given to the column in one table, or "".
func (f *Facets) ColumnIn(table string) string {
	for o := f.overrides; o != nil; o = o.earlier {
		if o.table == table {
			return o.column
		}
	}
	return ""
}

// IsNullable reports whether the property, as opposed to its column, may be null.
func (p *Property) IsNullable() bool {
	switch {
	case p.InKey:
		return false
	case p.HasFixedType() && !p.Type.AdmitsNull():
		return p.Entity.Model.IsClassic && p.IsRequired.Source == Explicit && !p.IsRequired.Value
	case p.RequiredByKey.IsSet() && p.RequiredByKey.Source >= p.IsRequired.Source:
		return !p.RequiredByKey.Value
	default:
		return !p.IsRequired.Value
	}
}

// HasFixedType reports whether code, and not a foreign key, gave the property its type.
func (p *Property) HasFixedType() bool { return p.Type != nil && !p.IsImplicit }

// ValueType is the property's type without Nullable, or nil if it has none.
func (p *Property) ValueType() *clr.Type {
	for _, link := range p.Chain() {
		if link.HasFixedType() || link.Principal == nil {
			return link.Type.Unwrapped()
		}
	}
	return nil
}

// Chain lists the property, the key that it refers to, the key that this refers to, and so on.
func (p *Property) Chain() []*Property {
	var chain []*Property
	for ; p != nil && !slices.Contains(chain, p); p = p.Principal {
		chain = append(chain, p)
	}
	return chain
}

// Key is a primary or alternate key.
type Key struct {
	Names       Setting[[]string]
	Name        Setting[string]
	IsClustered Setting[bool]
	At          model.Location
	// Properties is worked out by the conventions.
	Properties []*Property
}

// Index is an index over properties.
type Index struct {
	Names []string
	// ModelName tells apart several indexes on the same properties, and is the default of Name.
	ModelName             string
	Name, Filter          Setting[string]
	IsUnique, IsClustered Setting[bool]
	// Descending is empty, though set, when every column sorts downwards.
	Descending Setting[[]bool]
	Includes   []string
	Method     string
	At         model.Location
	// Properties is worked out by the conventions.
	Properties []*Property
}

// Index finds or adds an index.
func (e *Entity) Index(names []string, modelName string, at model.Location) *Index {
	for _, index := range e.Indexes {
		if index.ModelName == modelName && (modelName != "" || slices.Equal(index.Names, names)) {
			index.Names = names
			return index
		}
	}
	e.Indexes = append(e.Indexes, &Index{Names: names, ModelName: modelName, At: at})
	return e.Indexes[len(e.Indexes)-1]
}

// AlternateKey finds or adds a key other than the primary one.
func (e *Entity) AlternateKey(names []string, source Source, at model.Location) *Key {
	for _, key := range e.AlternateKeys {
		if slices.Equal(key.Names.Value, names) {
			key.Names.Set(names, source)
			return key
		}
	}
	e.AlternateKeys = append(e.AlternateKeys, &Key{Names: Setting[[]string]{names, source}, At: at})
	return e.AlternateKeys[len(e.AlternateKeys)-1]
}

// Names lists the names of properties.
func Names(properties []*Property) []string {
	names := make([]string, len(properties))
	for i, p := range properties {
		names[i] = p.Name
	}
	return names
}
