package fluent

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/conventions"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// navigate reads HasOne and HasMany: a lambda, a navigation's name, or a related type and then a navigation's name.
func (b entityBuilder) navigate(c *eval.Call) eval.Value {
	e, isMany := b.entity, c.Name == "HasMany"
	related := typeGiven(c)
	var target *metadata.Entity
	navigation := c.Member(0)
	if _, startsWithType := c.Arg(0).(*clr.Type); startsWithType || len(c.Args) > 1 {
		if navigation != "" {
			target = b.named(navigation, c)
		}
		navigation, _ = c.Text(1, "navigationName")
	}
	if member := e.Type.Member(navigation); member != nil && related == nil {
		if related = cmp.Or(c.CastIn(0), member.Type()); isMany {
			related = related.Element()
		}
	}
	switch {
	case target != nil:
	case related != nil:
		target = b.relatedEntity(related, c)
	case navigation != "" && (e.Type == nil || strings.Contains(navigation, ".")):
		target, navigation = b.named(navigation, c), ""
	default:
		c.IsUnresolved = true
		return inert{}
	}
	if navigation != "" && e.Type != nil {
		member := e.Member(navigation)
		member.IsNavigation, member.IsIgnored, b.Model.IsStale = true, false, true
	}
	half := halfBuilder{on: b.on, near: metadata.End{Entity: e, Navigation: navigation}, far: target, isMany: isMany}
	if navigation == "" && !isMany {
		// HasOne<T>() by itself makes a many-to-one.
		half.made = b.Model.Relate(half.near, metadata.End{Entity: target}, false, c.Location())
	}
	return half
}

// relatedEntity is the entity of a class, or the owner where an owned type points back at it.
func (b entityBuilder) relatedEntity(t *clr.Type, c *eval.Call) *metadata.Entity {
	for owner := b.entity; owner != nil; owner = owner.Owner {
		if owner.Type == t && owner.Owner != nil {
			return owner
		}
	}
	return b.entityOf(t, c)
}

// halfBuilder is a relationship of which one end has been given.
type halfBuilder struct {
	on
	near   metadata.End
	far    *metadata.Entity
	isMany bool
	// made is the foreign key that stands in until the other end is given.
	made *metadata.ForeignKey
	// isRequired is what EF6's HasRequired or HasOptional said.
	isRequired bool
}

func (b halfBuilder) concerns() *metadata.Entity { return b.near.Entity }

func (b halfBuilder) Class() (string, []*clr.Type) {
	args := []*clr.Type{b.near.Entity.Type, b.far.Type}
	if b.isMany {
		return "CollectionNavigationBuilder", args
	}
	return "ReferenceNavigationBuilder", args
}

func (b halfBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	if !strings.HasPrefix(c.Name, "With") {
		return nil, false
	}
	if b.made != nil {
		b.made.IsRemoved = true
	}
	far := metadata.End{Entity: b.far, Navigation: c.Member(0)}
	if b.Model.IsClassic {
		return b.classic(far, c)
	}
	var fk *metadata.ForeignKey
	switch e := b.near.Entity; {
	case c.Name != "WithOne" && c.Name != "WithMany":
		return nil, false
	case b.isMany && c.Name == "WithMany":
		return linkBuilder{b.on, b.Model.Link(b.near, far, c.Location()), b.near}, true
	case b.isMany:
		fk = b.Model.Relate(far, b.near, false, c.Location())
	case e.Ownership != nil && e.Owner == b.far && far.Navigation == e.Navigation:
		fk = e.Ownership // Before version 3 this stood for WithOwner.
		fk.ToPrincipal = b.near.Navigation
	default:
		fk = b.Model.Relate(b.near, far, c.Name == "WithOne", c.Location())
	}
	return relationshipBuilder{b.on, fk}, true
}

// relationshipBuilder is ReferenceCollectionBuilder, ReferenceReferenceBuilder and OwnershipBuilder.
type relationshipBuilder struct {
	on
	fk *metadata.ForeignKey
}

func (b relationshipBuilder) concerns() *metadata.Entity { return b.fk.Dependent }

func (b relationshipBuilder) Class() (string, []*clr.Type) {
	if b.fk.IsUnique {
		return "ReferenceReferenceBuilder", []*clr.Type{b.fk.Dependent.Type, b.fk.Principal.Type}
	}
	return "ReferenceCollectionBuilder", []*clr.Type{b.fk.Principal.Type, b.fk.Dependent.Type}
}

func (b relationshipBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	b.recordAnnotation(b.fk, c)
	switch fk := b.fk; c.Name {
	case "HasForeignKey":
		if names := b.orient(c, true); names != nil {
			fk.Names.Set(b.mapped(fk.Dependent, names, c), metadata.Explicit)
		}
	case "HasPrincipalKey":
		if names := b.orient(c, false); names != nil {
			fk.PrincipalNames = b.mapped(fk.Principal, names, c)
		}
	case "IsRequired":
		setFlag(&fk.IsRequired, b.source, c, 0)
	case "OnDelete":
		if behavior := c.Enum(0); behavior != "" {
			fk.OnDelete.Set(metadata.DeleteBehavior(behavior), b.source)
		}
	case "HasConstraintName":
		setText(&fk.Name, b.source, c, 0)
	case "Metadata":
		return foreignKeyView(b), true
	case "HasAnnotation":
	default:
		return b, b.classic(c)
	}
	b.Model.IsStale = true
	return b, true
}

// orient reads the properties that a call names. For a one-to-one, the call also says whose they are.
func (b relationshipBuilder) orient(c *eval.Call, namesDependent bool) []string {
	fk := b.fk
	var isEnd func(*metadata.Entity) bool
	position := 0
	name, startsWithText := c.Arg(0).(string)
	if t := typeGiven(c); t != nil {
		isEnd = func(e *metadata.Entity) bool { return e.Type != nil && (e.Type.Is(t) || t.Is(e.Type)) }
		if fk.Dependent.Type == t || fk.Principal.Type == t {
			isEnd = func(e *metadata.Entity) bool { return e.Type == t }
		}
		if c.TypeArg(0) == nil {
			position = 1
		}
	} else if startsWithText && fk.IsUnique && !fk.IsOwnership || startsWithText && b.owned[name] == fk.Dependent {
		position = 1
		isEnd = func(e *metadata.Entity) bool { return e.Name == name || e.ShortName() == name || b.owned[name] == e }
	}
	if isEnd != nil && fk.IsUnique && !fk.IsOwnership {
		named, other := fk.Dependent, fk.Principal
		if !namesDependent {
			named, other = other, named
		}
		if !isEnd(named) && isEnd(other) {
			fk.Reverse()
		}
		fk.IsOriented = true
	}
	return c.Members(position)
}

// linkBuilder is CollectionCollectionBuilder. Its end is that of the entity on which HasMany was called.
type linkBuilder struct {
	on
	link *metadata.ManyToMany
	end  metadata.End
}

func (b linkBuilder) concerns() *metadata.Entity { return b.end.Entity }

func (linkBuilder) Class() (string, []*clr.Type) { return "CollectionCollectionBuilder", nil }

// near is the side of the link at which HasMany was called.
func (b linkBuilder) near() int { return max(slices.Index(b.link.Ends[:], b.end), 0) }

func (b linkBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	if c.Name == "Map" && b.Model.IsClassic {
		configure(c, classicJoinBuilder(b), nil)
		return b, true
	}
	if c.Name != "UsingEntity" {
		return b, hasNoEffect(c.Name)
	}
	t, at := classOrNil(typeGiven(c)), c.Location()
	if name, isNamed := eval.First[string](c); isNamed {
		b.link.UseJoin(b.Model.NamedEntity(name, t, metadata.Explicit, at))
	} else if t != nil {
		b.link.UseJoin(b.entityOf(t, c))
	}
	c.IsUnresolved = slices.ContainsFunc(c.Args, eval.IsUnknown)
	join := entityBuilder{b.on, conventions.JoinOf(b.Model, b.link)}
	join.entity.Source = metadata.Explicit
	var lambdas []eval.Value
	for _, argument := range c.Args {
		if _, isFunc := argument.(*eval.Func); isFunc {
			lambdas = append(lambdas, argument)
		}
	}
	for i, lambda := range lambdas {
		built, isRelationship := c.Apply(lambda, join).(relationshipBuilder)
		if len(lambdas) < 2 || i > 1 || !isRelationship {
			continue
		}
		// The first lambda is for the far end, which is all that tells the two apart when both are one entity.
		side := (b.near() + 1 + i) % 2
		if b.link.Ends[side].Entity != built.fk.Principal && b.link.Ends[1-side].Entity == built.fk.Principal {
			side = 1 - side
		}
		b.link.Keys[side] = built.fk
	}
	if len(lambdas)%2 == 1 {
		return entityBuilder{b.on, b.end.Entity}, true
	}
	return join, true
}
