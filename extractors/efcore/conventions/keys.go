package conventions

import (
	"cmp"
	"slices"
	"strconv"

	"erkb/extractors/efcore/metadata"
)

// discoverKeys works out the keys that do not depend on a relationship, so that the ends of a one-to-one
// can be told apart, and then the rest.
func (r *run) discoverKeys() {
	for _, e := range r.Entities {
		if e.Ownership == nil && e.Joins == nil {
			r.primaryKey(e)
		}
	}
	r.orientForeignKeys()
	for _, e := range r.Entities {
		r.primaryKey(e)
	}
}

// primaryKey returns the key of an entity's hierarchy, or nil.
func (r *run) primaryKey(e *metadata.Entity) *metadata.Key {
	e = e.Root()
	if r.started[e] {
		return e.PrimaryKey()
	}
	r.started[e] = true
	if e.IsKeyless.Value && e.IsKeyless.Source >= e.Key.Names.Source {
		return nil
	}
	if e.Key.Properties = r.keyProperties(e); len(e.Key.Properties) == 0 {
		if e.Type != nil && e.Type.UnknownBase() == nil && len(e.Properties) > 0 && e.View == "" && !e.IsQuery {
			r.fault(e, e.At, false, "no key of %s is in sight", e.ShortName())
		}
		return nil
	}
	r.addKey(e, e.Key)
	for _, p := range e.Key.Properties {
		p.InPrimaryKey = true
	}
	return e.Key
}

func (r *run) addKey(e *metadata.Entity, key *metadata.Key) {
	e.Keys = append(e.Keys, key)
	for _, p := range key.Properties {
		p.InKey = true
	}
}

func (r *run) keyProperties(e *metadata.Entity) []*metadata.Property {
	if e.Key.Names.IsSet() {
		return r.resolveWithShadows(e, e.Key.Names.Value)
	}
	if annotated := annotatedKey(e); len(annotated) > 0 {
		return annotated
	}
	if e.Ownership != nil && !e.IsMany {
		r.resolveForeignKey(e.Ownership)
		return e.Ownership.Properties
	}
	var key []*metadata.Property
	if p := cmp.Or(e.FindFolded("Id"), e.FindFolded(e.ShortName()+"Id")); p != nil && !p.IsImplicit && !r.IsSnapshot {
		key = []*metadata.Property{p}
	} else if e.Type != nil && e.Ownership == nil && e.Type.UnknownBase() != nil {
		key = r.keyOfUnknownBase(e)
	}
	switch {
	case e.Ownership != nil:
		return r.ownedCollectionKey(e, key)
	case e.Joins != nil && key == nil:
		return r.joinEntityKey(e.Joins)
	}
	return key
}

// keyOfUnknownBase takes a base class from a package to supply an Id, which for Entity<Guid> is of that type.
func (r *run) keyOfUnknownBase(e *metadata.Entity) []*metadata.Property {
	if base := e.Type.UnknownBase(); len(base.Args) > 0 && base.Args[len(base.Args)-1].IsScalar() {
		return []*metadata.Property{r.addShadow(e, "Id", base.Args[len(base.Args)-1])}
	}
	return []*metadata.Property{r.addShadow(e, "Id", nil)}
}

// resolveWithShadows is resolve for names that may be those of shadow foreign keys which are yet to be made.
func (r *run) resolveWithShadows(e *metadata.Entity, names []string) []*metadata.Property {
	for _, name := range names {
		if e.Find(name) == nil && e.Type.Member(name) == nil {
			r.addShadow(e, name, nil).Type = nil
		}
		if p := e.Find(name); p != nil && p.Type == nil && e.IsMany && name == "Id" {
			p.Type = r.Library("int")
		}
	}
	return r.resolve(e, names)
}

// annotatedKey lists the properties that have [Key], in the order of their columns.
func annotatedKey(e *metadata.Entity) []*metadata.Property {
	var key []*metadata.Property
	for _, p := range e.Properties {
		if p.Member.Attribute("Key") != nil {
			key = append(key, p)
		}
	}
	slices.SortStableFunc(key, func(a, b *metadata.Property) int { return cmp.Compare(a.Order.Value, b.Order.Value) })
	return key
}

// ownedCollectionKey is the owner's key and one more property, which is made if the class has no Id.
func (r *run) ownedCollectionKey(e *metadata.Entity, own []*metadata.Property) []*metadata.Property {
	r.resolveForeignKey(e.Ownership)
	if own == nil || slices.Contains(e.Ownership.Properties, own[0]) {
		own = []*metadata.Property{r.addShadow(e, freeName(e, "Id"), r.Library("int"))}
	} else if own[0].Type == nil {
		own[0].Type = r.Library("int")
	}
	return slices.Concat(e.Ownership.Properties, own)
}

func (r *run) joinEntityKey(link *metadata.ManyToMany) []*metadata.Property {
	keys := link.Keys
	r.resolveForeignKey(keys[0])
	r.resolveForeignKey(keys[1])
	isReversed := compareLists(keys[0].Properties, keys[1].Properties) > 0
	if r.IsClassic {
		isReversed = isNamedBackwards(link)
	}
	if isReversed {
		keys[0], keys[1] = keys[1], keys[0]
	}
	key := slices.Clone(keys[0].Properties)
	for _, p := range keys[1].Properties {
		if !slices.Contains(key, p) {
			key = append(key, p)
		}
	}
	return key
}

// compareLists is EF's order of keys, foreign keys and indexes.
func compareLists(a, b []*metadata.Property) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), slices.Compare(metadata.Names(a), metadata.Names(b)))
}

// freeName adds a number to a name that the hierarchy or the class already uses.
func freeName(e *metadata.Entity, name string) string {
	isUsed := func(candidate string) bool {
		return e.Type.Member(candidate) != nil || isIgnored(e, candidate) ||
			slices.ContainsFunc(e.Family(), func(other *metadata.Entity) bool { return other.Find(candidate) != nil })
	}
	candidate := name
	for n := 1; isUsed(candidate); n++ {
		candidate = name + strconv.Itoa(n)
	}
	return candidate
}

// alternateKey finds the key over the named properties, and adds it if there is none.
func (r *run) alternateKey(e *metadata.Entity, key *metadata.Key) *metadata.Key {
	r.primaryKey(e)
	properties := r.resolve(e, key.Names.Value)
	if properties == nil {
		return nil
	}
	for _, existing := range e.Root().Keys {
		if slices.Equal(existing.Properties, properties) {
			return existing
		}
	}
	key.Properties = properties
	r.addKey(e.Root(), key)
	return key
}
