package conventions

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/efcore/metadata"
)

// discoverForeignKeys finds each foreign key's properties, or makes shadow ones. Those that were named
// go first, since a property that one foreign key has is not discovered for another.
func (r *run) discoverForeignKeys() {
	for _, e := range r.Entities {
		for _, key := range e.AlternateKeys {
			if key.Names.Source == metadata.Explicit {
				r.resolveWithShadows(e, key.Names.Value)
				r.alternateKey(e, key)
			}
		}
	}
	for _, isNext := range []func(*metadata.ForeignKey) bool{
		func(fk *metadata.ForeignKey) bool { return fk.Names.IsSet() },
		r.matchesNavigation,
		func(*metadata.ForeignKey) bool { return true },
	} {
		for _, fk := range r.foreignKeys {
			if !r.started[fk] && isNext(fk) {
				r.resolveForeignKey(fk)
			}
		}
	}
	isUnresolved := func(fk *metadata.ForeignKey) bool { return fk.Properties == nil }
	for _, fk := range r.foreignKeys {
		if isUnresolved(fk) {
			fk.Holder.Waiting, fk.DefaultOnDelete = append(fk.Holder.Waiting, fk), metadata.Cascade
		}
	}
	r.foreignKeys = slices.DeleteFunc(r.foreignKeys, isUnresolved)
	for _, e := range r.Entities {
		e.ForeignKeys, e.Referencing = slices.DeleteFunc(e.ForeignKeys, isUnresolved), slices.DeleteFunc(e.Referencing, isUnresolved)
		slices.SortStableFunc(e.ForeignKeys, func(a, b *metadata.ForeignKey) int { return compareLists(a.Properties, b.Properties) })
	}
}

func (r *run) matchesNavigation(fk *metadata.ForeignKey) bool {
	key := fk.Principal.PrimaryKey()
	if key == nil || fk.ToPrincipal == "" {
		return false
	}
	match, _ := r.matchPrefix(fk, key, fk.ToPrincipal, false)
	return match != nil
}

func (r *run) resolveForeignKey(fk *metadata.ForeignKey) {
	if r.started[fk] {
		return
	}
	r.started[fk] = true
	key := r.primaryKey(fk.Principal)
	if fk.PrincipalNames != nil {
		key = r.alternateKey(fk.Principal, fk.Principal.AlternateKey(fk.PrincipalNames, metadata.Convention, fk.At))
	}
	if key == nil {
		return
	}
	properties := r.foreignKeyProperties(fk, key)
	if len(properties) != len(key.Properties) {
		r.fault(fk.Holder, fk.At, false, "the foreign key from %s does not fit the key of %s", fk.Holder.ShortName(), fk.Principal.ShortName())
		return
	}
	fk.Properties, fk.PrincipalKey = properties, key
	for i, p := range properties {
		if p.Principal == nil && p != key.Properties[i] {
			p.Principal = key.Properties[i]
		}
		if principal := key.Properties[i]; principal.Type == nil && principal.Principal == nil && p.HasFixedType() {
			principal.Type = p.Type.Unwrapped() // The key is declared in a base class that is out of sight.
		}
	}
}

func (r *run) foreignKeyProperties(fk *metadata.ForeignKey, key *metadata.Key) []*metadata.Property {
	if fk.Names.IsSet() && (fk.Names.Source == metadata.Explicit || !isTaken(fk, r.resolve(fk.Dependent, fk.Names.Value))) {
		return r.namedProperties(fk)
	}
	if match := r.matchByName(fk, key, fk.SkipName != ""); match != nil && !isTaken(fk, match) {
		return match
	}
	if shared := r.sharedKey(fk, key); shared != nil {
		return shared
	}
	properties := make([]*metadata.Property, len(key.Properties))
	for i, principal := range key.Properties {
		properties[i] = r.shadowFor(fk, principal)
	}
	return properties
}

func (r *run) namedProperties(fk *metadata.ForeignKey) []*metadata.Property {
	for _, name := range fk.Names.Value {
		if fk.Dependent.Find(name) == nil && fk.Dependent.Type.Member(name) == nil {
			p := r.addShadow(fk.Holder, name, nil)
			p.IsImplicit, p.At = true, fk.At
		}
	}
	return r.resolve(fk.Dependent, fk.Names.Value)
}

// isTaken reports whether another foreign key already has exactly these properties.
func isTaken(fk *metadata.ForeignKey, properties []*metadata.Property) bool {
	if len(properties) == 0 || properties[0].Principal == nil {
		return false
	}
	for _, e := range slices.Concat(fk.Holder.Lineage(), fk.Holder.Family()[1:]) {
		for _, other := range e.ForeignKeys {
			if other != fk && slices.Equal(other.Properties, properties) && (!fk.Names.IsSet() || other.Principal == fk.Principal) {
				return true
			}
		}
	}
	return false
}

// matchByName looks for properties named after a navigation or the principal, and then its key or "Id".
func (r *run) matchByName(fk *metadata.ForeignKey, key *metadata.Key, mayBeKey bool) []*metadata.Property {
	if !r.applies("ForeignKeyPropertyDiscoveryConvention") {
		return nil
	}
	if r.IsClassic {
		return r.matchClassic(fk, key, mayBeKey)
	}
	// For a lone reference to the entity's own type, that type's name would fit either end.
	isAmbiguous := fk.Source == metadata.Convention && fk.Dependent == fk.Principal && fk.ToDependent == "" && fk.SkipName == ""
	for i, prefix := range []string{fk.SkipName, fk.ToPrincipal, fk.Principal.ShortName()} {
		if prefix == "" || i == 2 && isAmbiguous {
			continue
		}
		if match, isNamed := r.matchPrefix(fk, key, prefix, mayBeKey); isNamed {
			return match
		}
	}
	return nil
}

// matchPrefix reports isNamed when properties have the right names, even if they cannot serve.
func (r *run) matchPrefix(fk *metadata.ForeignKey, key *metadata.Key, prefix string, mayBeKey bool) (match []*metadata.Property, isNamed bool) {
	e := declarer(fk.Dependent, fk.ToPrincipal)
	for _, principal := range key.Properties {
		p := e.FindFolded(prefix + principal.Name)
		if (p == nil || p.IsImplicit) && len(key.Properties) == 1 && prefix != "" && !r.IsClassic {
			p = e.FindFolded(prefix + "Id")
		}
		if p == nil || p.IsImplicit {
			return nil, false
		}
		match = append(match, p)
	}
	if !areCompatible(match, key.Properties) {
		return nil, true
	}
	if own := e.PrimaryKey(); own != nil && containsAll(match, own.Properties) && (!fk.IsUnique || !mayBeKey) {
		return nil, true
	}
	return match, true
}

// sharedKey is the dependent's own key, or part of it, where that can serve as the foreign key.
func (r *run) sharedKey(fk *metadata.ForeignKey, key *metadata.Key) []*metadata.Property {
	own := fk.Holder.PrimaryKey()
	if own == nil || fk.Holder.Base != nil || fk.Holder.Root() == fk.Principal.Root() {
		return nil
	}
	switch {
	case !fk.IsUnique:
		match, _ := r.matchPrefix(fk, key, "", false)
		isID := func(p *metadata.Property) bool { return strings.EqualFold(p.Name, "Id") }
		if len(own.Properties) > len(match) && containsAll(own.Properties, match) && !slices.ContainsFunc(match, isID) {
			return match
		}
	case r.IsClassic && !r.asksRequired(fk).Value:
	case fk.IsOriented || r.IsClassic || isSplitTable(fk):
		if areCompatible(own.Properties, key.Properties) {
			return own.Properties
		}
	default:
		return r.matchByName(fk, key, true)
	}
	return nil
}

func isSplitTable(fk *metadata.ForeignKey) bool {
	return fk.Holder.Table.IsSet() && fk.Holder.Table.Value == cmp.Or(fk.Principal.Table.Value, fk.Holder.Model.Sets[fk.Principal.Type])
}

func (r *run) shadowFor(fk *metadata.ForeignKey, principal *metadata.Property) *metadata.Property {
	prefix := cmp.Or(fk.ToPrincipal, fk.SkipName, fk.Principal.ShortName())
	name := prefix + principal.Name
	if r.IsClassic {
		name = prefix + "_" + principal.Name
	} else if strings.HasPrefix(strings.ToLower(principal.Name), strings.ToLower(prefix)) {
		name = principal.Name
	}
	// A builder may have named the shadow property that the convention had made.
	if p := fk.Holder.Find(name); p != nil && p.Member == nil && p.Principal == nil && !p.IsImplicit &&
		areCompatible([]*metadata.Property{p}, []*metadata.Property{principal}) && (p.Type == nil || !p.InPrimaryKey || fk.IsUnique) {
		return p
	}
	p := r.addShadow(fk.Holder, freeName(fk.Holder, name), principal.ValueType())
	p.IsImplicit, p.At = true, fk.At
	return p
}

func areCompatible(dependent, principal []*metadata.Property) bool {
	return slices.EqualFunc(dependent, principal, func(a, b *metadata.Property) bool {
		return a.ValueType() == nil || b.ValueType() == nil || a.ValueType() == b.ValueType()
	})
}

func containsAll(list, wanted []*metadata.Property) bool {
	return !slices.ContainsFunc(wanted, func(p *metadata.Property) bool { return !slices.Contains(list, p) })
}
