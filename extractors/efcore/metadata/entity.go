package metadata

import (
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/model"
)

// Strategy is how a hierarchy of entities is spread over tables.
type Strategy string

// The strategies, as EF spells them.
const (
	PerHierarchy    Strategy = "TPH"
	PerType         Strategy = "TPT"
	PerConcreteType Strategy = "TPC"
)

// Entity is an entity type, an owned type or a complex type.
type Entity struct {
	Model *Model
	// Name is unique in the model.
	Name string
	// Type is nil for a bag of properties.
	Type   *clr.Type
	Source Source
	At     model.Location
	// Sequence is the position in Model.All.
	Sequence int
	// IsShared is set when the name, not the class, identifies the entity.
	IsShared bool

	// Owner holds an owned or complex type in its member Navigation.
	Owner      *Entity
	Navigation string
	IsComplex  bool
	IsMany     bool
	// Ownership is nil for a complex type.
	Ownership *ForeignKey

	// Table is empty, though set, for an entity that was mapped to no table.
	Table, Schema    Setting[string]
	View, ViewSchema string
	// IsQuery is set for an entity that is read from SQL text or a function.
	IsQuery       bool
	JSONColumn    Setting[string]
	JSONType      string
	Fragments     []*Fragment
	Strategy      Strategy
	Comment       Setting[string]
	Temporal      *Temporal
	IsInMemory    bool
	ChosenBase    Setting[*Entity]
	Discriminator Discriminator
	IsKeyless     Setting[bool]
	// Key is never nil; it has no Names until it is configured or discovered.
	Key           *Key
	AlternateKeys []*Key
	Indexes       []*Index
	// OnceUnique holds the properties of one-to-one foreign keys that have since moved to the other end.
	OnceUnique [][]string
	Checks     []*Check
	// Configured holds the properties that were ever named or discovered on this entity, inherited or not.
	Configured []*Property
	// Members holds what is known of the members that are not properties.
	Members map[string]*Member
	// Related counts the foreign keys that were ever configured on it.
	Related int
	// IsAnnotated is set once the class's attributes have been applied.
	IsAnnotated bool

	Outcome

	byName map[string]*Property
}

// Outcome is what the conventions work out for an entity. Its lists hold what the entity itself declares.
type Outcome struct {
	IsLive bool
	// SharesClass is set for an owned type whose class is owned in more than one place.
	SharesClass bool
	Base        *Entity
	Derived     []*Entity
	Properties  []*Property
	// Parts holds the owned and complex types.
	Parts       []*Entity
	ForeignKeys []*ForeignKey
	Referencing []*ForeignKey
	// Waiting holds the foreign keys whose principal has no key yet. Code can already loop over them.
	Waiting []*ForeignKey
	// Keys holds the primary key, if there is one, and then the others.
	Keys       []*Key
	AllIndexes []*Index
	// Joins is the relationship that the entity is the join of.
	Joins *ManyToMany
	// Mapping is set on the root of a hierarchy.
	Mapping Strategy

	declared map[string]*Property
}

// Member is what was said of a member that is not a column.
type Member struct {
	IsIgnored bool
	// IsNavigation is set when a builder called it one, even if it is not public.
	IsNavigation bool
	IsRequired   Setting[bool]
	Part         *Entity
	// ForeignKey and ManyToMany are the relationship that it last belonged to.
	ForeignKey *ForeignKey
	ManyToMany *ManyToMany
}

// Fragment is a further table that holds some of an entity's properties.
type Fragment struct {
	Table, Schema string
	Properties    []string
	At            model.Location
}

// Temporal configures a system-versioned table. Start and End name properties.
type Temporal struct {
	Start, End                  string
	HistoryTable, HistorySchema string
}

// Discriminator names the property that tells the types of a hierarchy apart, and holds this type's value.
type Discriminator struct {
	// Property is empty, though set, after HasNoDiscriminator.
	Property Setting[string]
	Value    any
}

// Check is a check constraint.
type Check struct {
	Name, StoreName, SQL string
	At                   model.Location
}

func (e *Entity) promote(source Source) {
	if source > e.Source {
		e.Source = source
		e.Model.IsStale = e.Model.IsStale || !e.IsLive
	}
}

// ShortName is the name without namespace, outer types, owner or type arguments.
func (e *Entity) ShortName() string {
	if e.Type != nil && (!e.IsShared || e.Owner != nil) {
		return e.Type.Name
	}
	name := e.Name[strings.LastIndexByte(e.Name, '#')+1:]
	name, _, _ = strings.Cut(name, "<")
	return name[strings.LastIndexAny(name, ".+")+1:]
}

// Root is the top of the entity's hierarchy.
func (e *Entity) Root() *Entity {
	for e.Base != nil {
		e = e.Base
	}
	return e
}

// Lineage lists the root, and so on down to the entity.
func (e *Entity) Lineage() []*Entity {
	var lineage []*Entity
	for ; e != nil; e = e.Base {
		lineage = append(lineage, e)
	}
	slices.Reverse(lineage)
	return lineage
}

// Family lists the entity and all that derive from it, each before its own subtypes.
func (e *Entity) Family() []*Entity {
	family := []*Entity{e}
	for i := 0; i < len(family); i++ {
		family = append(family, family[i].Derived...)
	}
	return family
}

// IsAbstract reports whether the entity's class has no instances.
func (e *Entity) IsAbstract() bool { return e.Type != nil && e.Type.IsAbstract }

// Holder is the entity itself or, for a complex type, the entity that contains it.
func (e *Entity) Holder() *Entity {
	for e.IsComplex {
		e = e.Owner
	}
	return e
}

// PrimaryKey is the key of the hierarchy, or nil.
func (e *Entity) PrimaryKey() *Key {
	if key := e.Root().Key; len(key.Properties) > 0 {
		return key
	}
	return nil
}

// Member finds or adds the record of a member.
func (e *Entity) Member(name string) *Member {
	member := e.Members[name]
	if member == nil {
		if e.Members == nil {
			e.Members = map[string]*Member{}
		}
		member = &Member{}
		e.Members[name] = member
	}
	return member
}

// Ignore keeps a member out of the model, whatever it was.
func (e *Entity) Ignore(name string) {
	member := e.Member(name)
	if member.ForeignKey != nil && member.ForeignKey.Source == Explicit {
		member.ForeignKey.IsRemoved = true
	}
	if member.ManyToMany != nil && member.ManyToMany.Source == Explicit {
		member.ManyToMany.IsRemoved = true
	}
	*member = Member{IsIgnored: true}
	if property := e.byName[name]; property != nil {
		property.Source = Convention
	}
	e.Model.IsStale = true
}

// Part finds or adds the owned or complex type that a member holds.
func (e *Entity) Part(navigation string, t *clr.Type, isComplex bool, source Source, at model.Location) *Entity {
	member := e.Member(navigation)
	if member.Part == nil || member.Part.IsComplex != isComplex {
		name := e.Name + "." + navigation
		if t != nil {
			name += "#" + t.Name
		}
		part := e.Model.add(name, t, at)
		part.Owner, part.Navigation, part.IsComplex, part.IsShared = e, navigation, isComplex, true
		if !isComplex {
			part.Ownership = &ForeignKey{
				Dependent: part, Principal: e, ToDependent: navigation, Source: source, IsOwnership: true, IsOriented: true, At: at,
			}
		}
		member.Part = part
		part.takeOver(member)
	}
	if source == Explicit {
		member.IsIgnored = false
		if t != nil && !isComplex {
			e.Model.Owned[t] = true
		}
	}
	member.Part.promote(source)
	return member.Part
}

// takeOver keeps what a loop over the model set while the conventions still took an owned type for an entity.
func (e *Entity) takeOver(member *Member) {
	if e.IsComplex || e.Model.Owned[e.Type] {
		return
	}
	if member.ForeignKey != nil && member.ForeignKey.Dependent.Type == e.Type {
		e.Ownership.OnDelete = member.ForeignKey.OnDelete
	}
	if former := e.Model.ByType(e.Type); former != nil {
		for _, p := range former.Configured {
			if p.Member != nil {
				e.Property(p.Name, nil, p.Source, p.At).Take(p.Facets)
			}
		}
	}
}

// Property finds or adds the record of a property. The type may be nil.
func (e *Entity) Property(name string, t *clr.Type, source Source, at model.Location) *Property {
	p := e.byName[name]
	if p == nil {
		p = &Property{Name: name, Entity: e, Member: e.Type.Member(name), At: at, Facets: &Facets{}}
		if p.Member != nil {
			p.Type = p.Member.Type()
			if p.Member.At.File != "" {
				p.At = p.Member.At
			}
		}
		if e.byName == nil {
			e.byName = map[string]*Property{}
		}
		e.byName[name] = p
		e.Configured = append(e.Configured, p)
	}
	if p.Member == nil && (t != nil && source >= p.Source || source > p.Source) {
		p.Type = t
	}
	if source == Explicit && p.Source != Explicit {
		e.adopt(p)
	}
	p.Source = max(p.Source, source)
	return p
}

// adopt shows a newly configured property at once, so that a loop which adds one to each entity does not
// make the conventions run each time.
func (e *Entity) adopt(p *Property) {
	if member := e.Members[p.Name]; member != nil {
		member.IsIgnored = false
	}
	switch {
	case e.Find(p.Name) != nil:
	case e.IsLive && p.Member == nil:
		e.Declare(p)
	default:
		e.Model.IsStale = true
	}
}

// Recorded returns the record of a property, or nil.
func (e *Entity) Recorded(name string) *Property { return e.byName[name] }

// Declare adds a property to the outcome.
func (e *Entity) Declare(p *Property) {
	if e.declared == nil {
		e.declared = map[string]*Property{}
	}
	p.Role = Role{}
	e.declared[strings.ToLower(p.Name)] = p
	e.Properties = append(e.Properties, p)
}

// FindFolded returns the declared or inherited property of that name in any case, or nil.
func (e *Entity) FindFolded(name string) *Property {
	for name = strings.ToLower(name); e != nil; e = e.Base {
		if p := e.declared[name]; p != nil {
			return p
		}
	}
	return nil
}

// Find returns the declared or inherited property of that name, or nil.
func (e *Entity) Find(name string) *Property {
	if p := e.FindFolded(name); p == nil || p.Name == name {
		return p
	}
	// Two properties differ only in case.
	for _, p := range e.AllProperties() {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// AllProperties lists the inherited properties and then the declared ones.
func (e *Entity) AllProperties() []*Property {
	if e.Base == nil {
		return e.Properties
	}
	return slices.Concat(e.Base.AllProperties(), e.Properties)
}
