package fluent

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// maxParts is above what any database allows in one table.
const maxParts = 2000

// entityBuilder is EntityTypeBuilder, OwnedNavigationBuilder and ComplexPropertyBuilder.
type entityBuilder struct {
	on
	entity *metadata.Entity
}

func (b entityBuilder) concerns() *metadata.Entity { return b.entity }

func (b entityBuilder) Class() (string, []*clr.Type) {
	switch e := b.entity; {
	case b.Model.IsClassic:
		return "EntityTypeConfiguration", []*clr.Type{e.Type}
	case e.IsComplex:
		return "ComplexPropertyBuilder", []*clr.Type{e.Type}
	case e.Owner != nil:
		return "OwnedNavigationBuilder", []*clr.Type{e.Owner.Type, e.Type}
	default:
		return "EntityTypeBuilder", []*clr.Type{e.Type}
	}
}

func (b entityBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	b.recordAnnotation(b.entity, c)
	c.Limit(max(len(b.entity.Configured), len(b.entity.Indexes), len(b.entity.Checks), len(b.entity.AlternateKeys), len(b.entity.Fragments), b.entity.Related),
		maxParts, "properties, keys, indexes or checks on one entity")
	if b.Model.IsClassic {
		if result, isFound := b.classic(c); isFound {
			return result, true
		}
	}
	switch e := b.entity; c.Name {
	case "Property", "IndexerProperty", "PrimitiveCollection":
		return b.property(c), true
	case "HasKey", "HasAlternateKey":
		return b.key(c), true
	case "HasIndex":
		return b.index(c), true
	case "HasOne", "HasMany":
		return b.navigate(c), true
	case "OwnsOne", "OwnsMany", "ComplexProperty", "ComplexCollection":
		return b.part(c), true
	case "WithOwner":
		if e.Ownership == nil {
			return nil, false
		}
		e.Ownership.ToPrincipal = c.Member(0)
		return relationshipBuilder{b.on, e.Ownership}, true
	case "Navigation":
		name := c.Member(0)
		e.Member(name).IsNavigation = true
		return navigationBuilder{b.on, e, name}, true
	case "HasDiscriminator":
		return b.discriminator(c), true
	case "Metadata", "OwnedEntityType":
		return entityView{b.on, e}, true
	}
	return b, b.shape(c) || b.mapping(c) || hasNoEffect(c.Name)
}

// shape handles the calls that change the entity's members and its place in a hierarchy.
func (b entityBuilder) shape(c *eval.Call) bool {
	switch e := b.entity; c.Name {
	case "Ignore":
		if name := c.Member(0); name != "" {
			holder, member := b.holderOf(name, c)
			holder.Ignore(member)
		}
		return true
	case "HasNoKey":
		e.IsKeyless.Set(true, b.source)
	case "HasNoDiscriminator":
		e.Discriminator.Property.Set("", b.source)
	case "HasBaseType":
		if name, isNamed := c.Text(0); isNamed && name != "" {
			e.ChosenBase.Set(b.named(name, c), b.source)
		} else if t := typeGiven(c); t != nil {
			e.ChosenBase.Set(b.entityOf(t, c), b.source)
		} else if isNamed {
			e.ChosenBase.Set(nil, b.source)
		}
	case "UseTphMappingStrategy", "UseTptMappingStrategy", "UseTpcMappingStrategy":
		e.Strategy = metadata.Strategy(strings.ToUpper(c.Name[3:6]))
	case "IsRequired":
		if !e.IsComplex {
			return false
		}
		setFlag(&e.Owner.Member(e.Navigation).IsRequired, b.source, c, 0)
	default:
		return false
	}
	b.Model.IsStale = true
	return true
}

// holderOf follows a path such as "Address.Street" to the complex type that has its last member.
func (b entityBuilder) holderOf(path string, c *eval.Call) (holder *metadata.Entity, member string) {
	holder = b.entity
	for {
		step, rest, isNested := strings.Cut(path, ".")
		declared := holder.Type.Member(step)
		if !isNested || declared == nil {
			return holder, path
		}
		holder, path = holder.Part(step, declared.Type().Unwrapped(), true, metadata.Explicit, c.Location()), rest
	}
}

func (b entityBuilder) property(c *eval.Call) eval.Value {
	position := 0
	if _, startsWithType := c.Arg(0).(*clr.Type); startsWithType {
		position = 1
	}
	name := c.Member(position)
	if info, isMember := c.Arg(0).(eval.MemberInfo); isMember {
		name = info.Name
	}
	if name == "" {
		c.IsUnresolved = true
		return inert{}
	}
	holder, member := b.holderOf(name, c)
	return propertyBuilder{b.on, holder.Property(member, typeGiven(c), metadata.Explicit, c.Location())}
}

// mapped makes properties of the members that a key or an index names, as EF does even for private ones.
func (s *Session) mapped(e *metadata.Entity, names []string, c *eval.Call) []string {
	for _, name := range names {
		if e.Type.Member(name) != nil {
			e.Property(name, nil, metadata.Explicit, c.Location())
		}
	}
	return names
}

func (b entityBuilder) key(c *eval.Call) eval.Value {
	names := b.mapped(b.entity, c.Members(0), c)
	if names == nil {
		return inert{}
	}
	key := b.entity.Key
	if c.Name == "HasAlternateKey" {
		key = b.entity.AlternateKey(names, metadata.Explicit, c.Location())
	} else {
		key.Names.Set(names, metadata.Explicit)
		key.At = c.Location()
	}
	b.Model.IsStale = true
	return configure(c, keyBuilder{b.on, b.entity, key}, b)
}

func (b entityBuilder) index(c *eval.Call) eval.Value {
	names, modelName := c.Members(0), ""
	if _, startsWithText := c.Arg(0).(string); !startsWithText {
		modelName, _ = c.Text(1, "name")
	}
	if names == nil {
		return inert{}
	}
	index := b.entity.Index(b.mapped(b.entity, names, c), modelName, c.Location())
	b.Model.IsStale = true
	return indexBuilder{b.on, b.entity, index}
}

// part reads the overloads of OwnsOne and its relatives. The strings name a type and then the member, but for
// a complex type they come the other way round.
func (b entityBuilder) part(c *eval.Call) eval.Value {
	isComplex, texts := strings.HasPrefix(c.Name, "Complex"), textsGiven(c)
	var name, typeName string
	if at := slices.IndexFunc(c.Args, func(v eval.Value) bool { f, isFunc := v.(*eval.Func); return isFunc && c.IsSelector(f) }); at >= 0 {
		name = c.Member(at)
	} else if len(texts) > 0 && isComplex {
		name = texts[0]
	} else if len(texts) > 0 {
		name, typeName = texts[len(texts)-1], texts[0]
	}
	if name == "" {
		c.IsUnresolved = true
		return inert{}
	}
	holder, name := b.holderOf(name, c)
	isMany := c.Name == "OwnsMany" || c.Name == "ComplexCollection"
	t := classOrNil(typeGiven(c))
	if member := holder.Type.Member(name); member != nil && t == nil {
		if t = member.Type().Unwrapped(); isMany {
			t = t.Element()
		}
	}
	part := holder.Part(name, t, isComplex, metadata.Explicit, c.Location())
	part.IsMany = isMany
	if typeName != name && typeName != "" {
		b.owned[typeName] = part
	}
	return configure(c, entityBuilder{b.on, part}, b)
}

func (b entityBuilder) discriminator(c *eval.Call) eval.Value {
	e := b.entity
	if e.IsComplex {
		p := e.Property(cmp.Or(c.Member(0), "Discriminator"), cmp.Or(typeGiven(c), b.Model.Library("string")), metadata.Explicit, c.Location())
		p.IsRequired.Set(true, metadata.Convention)
		return inert{}
	}
	name := cmp.Or(c.Member(0), e.Discriminator.Property.Value)
	if t := typeGiven(c); name != "" || t != nil {
		name = cmp.Or(name, "Discriminator")
		e.Property(name, t, metadata.Explicit, c.Location())
	}
	if name != "" || !b.Model.IsSnapshot || !e.ChosenBase.IsSet() {
		e.Discriminator.Property.Set(cmp.Or(name, "Discriminator"), metadata.Explicit)
	}
	b.Model.IsStale = true
	return discriminatorBuilder{b.on, e}
}

type discriminatorBuilder struct {
	on
	entity *metadata.Entity
}

func (b discriminatorBuilder) concerns() *metadata.Entity { return b.entity }

func (discriminatorBuilder) Class() (string, []*clr.Type) { return "DiscriminatorBuilder", nil }

func (b discriminatorBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	if c.Name != "HasValue" || len(c.Args) == 0 {
		return b, hasNoEffect(c.Name)
	}
	e := b.entity
	if t := typeGiven(c); t != nil {
		e = b.entityOf(t, c)
	} else if name, isNamed := c.Text(0); isNamed && len(c.Args) > 1 {
		e = b.named(name, c)
	}
	e.Discriminator.Value = c.Args[len(c.Args)-1]
	return b, true
}

// navigationBuilder is NavigationBuilder.
type navigationBuilder struct {
	on
	entity *metadata.Entity
	name   string
}

func (b navigationBuilder) concerns() *metadata.Entity { return b.entity }

func (navigationBuilder) Class() (string, []*clr.Type) { return "NavigationBuilder", nil }

func (b navigationBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	switch c.Name {
	case "IsRequired":
		setFlag(&b.entity.Member(b.name).IsRequired, b.source, c, 0)
	case "Metadata":
		return navigationView{on: b.on, End: metadata.End{Entity: b.entity, Navigation: b.name}}, true
	case "HasAnnotation":
	default:
		return b, hasNoEffect(c.Name)
	}
	return b, true
}
