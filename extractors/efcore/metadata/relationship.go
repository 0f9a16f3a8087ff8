package metadata

import (
	"slices"

	"erkb/model"
)

// DeleteBehavior is a member of EF's enum of that name.
type DeleteBehavior string

// The delete behaviours that conventions choose or that reach the database.
const (
	Cascade       DeleteBehavior = "Cascade"
	SetNull       DeleteBehavior = "SetNull"
	Restrict      DeleteBehavior = "Restrict"
	NoAction      DeleteBehavior = "NoAction"
	ClientSetNull DeleteBehavior = "ClientSetNull"
	ClientCascade DeleteBehavior = "ClientCascade"
)

// ForeignKey is a one-to-many or one-to-one relationship.
type ForeignKey struct {
	Dependent, Principal *Entity
	// ToPrincipal and ToDependent are the navigations; either may be empty.
	ToPrincipal, ToDependent string
	Source                   Source
	At                       model.Location

	IsUnique, IsOwnership, IsRemoved bool
	// IsOriented is set once it is known which end of a one-to-one is the dependent.
	IsOriented bool

	Names          Setting[[]string]
	PrincipalNames []string
	Name           Setting[string]
	OnDelete       Setting[DeleteBehavior]
	IsRequired     Setting[bool]
	// RequiresDependent says that each principal has a dependent.
	RequiresDependent Setting[bool]
	// Index is the index that the convention made, kept so that it can be configured.
	Index *Index
	// IsUnindexed is set once code has removed that index.
	IsUnindexed bool

	Resolved
}

// Resolved is what the conventions work out for a foreign key.
type Resolved struct {
	// Holder is the entity that declares it, which may be a base of Dependent.
	Holder       *Entity
	Properties   []*Property
	PrincipalKey *Key
	Required     bool
	// DefaultOnDelete applies where OnDelete is not set.
	DefaultOnDelete DeleteBehavior
	// SkipName is the name of the many-to-many navigation that leads to the principal.
	SkipName string
}

// Behavior is the delete behaviour in force.
func (fk *ForeignKey) Behavior() DeleteBehavior {
	if fk.OnDelete.IsSet() {
		return fk.OnDelete.Value
	}
	return fk.DefaultOnDelete
}

// Invert swaps the ends.
func (fk *ForeignKey) Invert() {
	fk.Dependent, fk.Principal = fk.Principal, fk.Dependent
	fk.ToPrincipal, fk.ToDependent = fk.ToDependent, fk.ToPrincipal
}

// Reverse is Invert for a one-to-one that a builder turns round. An index on the foreign key that it had stays unique.
func (fk *ForeignKey) Reverse() {
	if fk.Names.Source == Explicit {
		fk.Dependent.OnceUnique = append(fk.Dependent.OnceUnique, fk.Names.Value)
	}
	fk.Invert()
}

// IsIdentifying reports whether the dependent's whole primary key refers to the principal's.
func (fk *ForeignKey) IsIdentifying() bool {
	key := fk.Holder.PrimaryKey()
	return fk.IsUnique && key != nil && fk.PrincipalKey == fk.Principal.PrimaryKey() &&
		slices.Equal(fk.Properties, key.Properties) && fk.Holder.Root() != fk.Principal.Root()
}

// End is an entity and its navigation, which may be empty.
type End struct {
	Entity     *Entity
	Navigation string
}

// member is the record of the navigation, on the entity or on the base that it was last seen on.
func (end End) member() *Member {
	if end.Navigation == "" {
		return &Member{}
	}
	for e := end.Entity; e != nil; e = e.Base {
		if member := e.Members[end.Navigation]; member != nil && (member.ForeignKey != nil || member.ManyToMany != nil) {
			return member
		}
	}
	return end.Entity.Member(end.Navigation)
}

// Relate configures a foreign key. One that already has either navigation keeps its settings.
func (m *Model) Relate(dependent, principal End, isUnique bool, at model.Location) *ForeignKey {
	m.IsStale = true
	near, far := dependent.member(), principal.member()
	fk := near.ForeignKey
	if other := far.ForeignKey; fk == nil || fk.IsRemoved || other != nil && !other.IsRemoved && other.Source > fk.Source {
		fk = other
	}
	if fk == nil || fk.IsRemoved {
		fk = &ForeignKey{}
	}
	for _, member := range []*Member{near, far} {
		member.release(fk, nil)
		member.ForeignKey, member.IsIgnored = fk, false
	}
	if fk.Source != Explicit {
		m.ForeignKeys = append(m.ForeignKeys, fk)
		dependent.Entity.Related++
		fk.Source, fk.At, fk.IsOriented = Explicit, at, false
	}
	fk.releaseOthers(near, far)
	wasInverse := fk.Dependent != nil && (fk.Dependent.Root() != dependent.Entity.Root() ||
		fk.Dependent == fk.Principal && fk.ToPrincipal != dependent.Navigation && fk.ToDependent != principal.Navigation)
	fk.Dependent, fk.ToPrincipal = dependent.Entity, dependent.Navigation
	fk.Principal, fk.ToDependent = principal.Entity, principal.Navigation
	if wasInverse && isUnique && fk.IsOriented {
		fk.Invert()
	} else if wasInverse {
		fk.Names, fk.PrincipalNames = Setting[[]string]{}, nil
	}
	fk.IsUnique, fk.IsOriented = isUnique, fk.IsOriented || !isUnique
	return fk
}

// releaseOthers frees the navigations that the foreign key had and no longer has.
func (fk *ForeignKey) releaseOthers(kept ...*Member) {
	for _, end := range []End{{fk.Dependent, fk.ToPrincipal}, {fk.Principal, fk.ToDependent}} {
		if member := end.member(); member.ForeignKey == fk && !slices.Contains(kept, member) {
			member.ForeignKey = nil
		}
	}
}

// release drops the configured relationship that a navigation belonged to, unless it is one of those given.
func (member *Member) release(fk *ForeignKey, link *ManyToMany) {
	if old := member.ForeignKey; old != nil && old != fk && old.Source == Explicit {
		old.IsRemoved = true
	}
	if old := member.ManyToMany; old != nil && old != link && old.Source == Explicit {
		old.IsRemoved = true
	}
	member.ForeignKey, member.ManyToMany = nil, nil
}

// Absorb takes over an earlier foreign key that has turned out to be the same one.
func (fk *ForeignKey) Absorb(earlier *ForeignKey) {
	later := *fk
	fk.Name, fk.OnDelete, fk.IsRequired = earlier.Name, earlier.OnDelete, earlier.IsRequired
	fk.Name.take(later.Name)
	fk.OnDelete.take(later.OnDelete)
	fk.IsRequired.take(later.IsRequired)
	earlier.IsRemoved = true
}

// ManyToMany is a relationship through a join entity.
type ManyToMany struct {
	// Ends holds each entity with its navigation to the other.
	Ends [2]End
	// Join is nil until it is configured or made by convention.
	Join *Entity
	// Keys holds the join's foreign key to each end.
	Keys      [2]*ForeignKey
	Source    Source
	At        model.Location
	IsRemoved bool
}

// Link configures a many-to-many relationship. The result may hold the ends in the other order.
func (m *Model) Link(left, right End, at model.Location) *ManyToMany {
	m.IsStale = true
	near, far := left.member(), right.member()
	link := near.ManyToMany
	if link == nil || link.IsRemoved || link.Ends != [2]End{left, right} && link.Ends != [2]End{right, left} {
		link = &ManyToMany{Ends: [2]End{left, right}}
	}
	for _, member := range []*Member{near, far} {
		member.release(nil, link)
		member.ManyToMany, member.IsIgnored = link, false
	}
	if link.Source != Explicit {
		m.ManyToManys = append(m.ManyToManys, link)
		link.Source, link.At = Explicit, at
	}
	return link
}

// UseJoin chooses the join entity.
func (link *ManyToMany) UseJoin(join *Entity) {
	if link.Join != join {
		link.Join, link.Keys = join, [2]*ForeignKey{}
		join.Model.IsStale = true
	}
}
