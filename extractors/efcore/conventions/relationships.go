package conventions

import (
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
)

// discoverRelationships keeps the configured relationships, and pairs the navigations that they leave free.
func (r *run) discoverRelationships() {
	byEnd := map[metadata.End]*navigation{}
	for _, e := range r.Entities {
		r.navigations[e] = slices.DeleteFunc(r.navigations[e], func(n *navigation) bool { return declarer(e, n.Navigation) != e })
		for _, n := range r.navigations[e] {
			byEnd[n.End] = n
		}
	}
	take := func(e *metadata.Entity, name string) {
		if n := byEnd[metadata.End{Entity: declarer(e, name), Navigation: name}]; n != nil {
			n.isTaken = true
		}
	}
	for _, e := range r.Entities {
		if e.Ownership != nil {
			r.addOwnership(e)
			take(e, e.Ownership.ToPrincipal)
		}
	}
	for _, fk := range r.configuredForeignKeys() {
		take(fk.Dependent, fk.ToPrincipal)
		take(fk.Principal, fk.ToDependent)
		r.addForeignKey(fk)
	}
	for _, link := range r.ManyToManys {
		if !link.IsRemoved && link.Ends[0].Entity.IsLive && link.Ends[1].Entity.IsLive {
			take(link.Ends[0].Entity, link.Ends[0].Navigation)
			take(link.Ends[1].Entity, link.Ends[1].Navigation)
			r.links = append(r.links, link)
		}
	}
	for _, e := range r.Entities {
		r.pairInverseProperties(e, byEnd)
	}
	r.pairByType()
}

// route leads from one entity to another.
type route struct{ from, to *metadata.Entity }

func (r *run) addForeignKey(fk *metadata.ForeignKey) {
	r.routes[route{fk.Dependent, fk.Principal}]++
	fk.Resolved = metadata.Resolved{}
	r.foreignKeys = append(r.foreignKeys, fk)
}

func (r *run) addOwnership(e *metadata.Entity) {
	fk := e.Ownership
	fk.IsUnique = !e.IsMany
	if fk.ToPrincipal == "" {
		back := slices.DeleteFunc(slices.Clone(r.navigations[e]), func(n *navigation) bool { return n.target != e.Owner || n.isCollection })
		if len(back) == 1 {
			fk.ToPrincipal = back[0].Navigation
		}
	}
	r.addForeignKey(fk)
}

// configuredForeignKeys merges those that were stated twice over the same properties, as EF does.
func (r *run) configuredForeignKeys() []*metadata.ForeignKey {
	type identity struct {
		dependent, principal *metadata.Entity
		names, key           string
	}
	seen := map[identity]*metadata.ForeignKey{}
	var live []*metadata.ForeignKey
	for _, fk := range r.ForeignKeys {
		if fk.IsRemoved || !fk.Dependent.IsLive || !fk.Principal.IsLive {
			continue
		}
		live = append(live, fk)
		if fk.Names.Source == metadata.Explicit {
			id := identity{fk.Dependent, fk.Principal, strings.Join(fk.Names.Value, ","), strings.Join(fk.PrincipalNames, ",")}
			if earlier := seen[id]; earlier != nil && !conflicts(earlier, fk) {
				fk.Absorb(earlier)
			}
			seen[id] = fk
		}
	}
	return slices.DeleteFunc(live, func(fk *metadata.ForeignKey) bool { return fk.IsRemoved })
}

// conflicts reports whether the earlier of two foreign keys has a navigation that the later would lose.
func conflicts(earlier, later *metadata.ForeignKey) bool {
	return earlier.ToPrincipal != "" && earlier.ToPrincipal != later.ToPrincipal ||
		earlier.ToDependent != "" && earlier.ToDependent != later.ToDependent
}

func (r *run) pairInverseProperties(e *metadata.Entity, byEnd map[metadata.End]*navigation) {
	for _, n := range r.navigations[e] {
		attribute := n.member.Attribute("InverseProperty")
		if n.isTaken || attribute == nil {
			continue
		}
		name, _ := clr.Arg[string](attribute, 0, "property")
		inverse := byEnd[metadata.End{Entity: declarer(n.target, name), Navigation: name}]
		if inverse != nil && inverse != n && !inverse.isTaken {
			r.relate(n, inverse)
		}
	}
}

// pairByType pairs two navigations where they are the only ones between their entities.
func (r *run) pairByType() {
	free := map[route][]*navigation{}
	var all []*navigation
	for _, e := range r.Entities {
		for _, n := range r.navigations[e] {
			if !n.isTaken && n.target.IsLive {
				free[route{e, n.target}] = append(free[route{e, n.target}], n)
				all = append(all, n)
			}
		}
	}
	for _, n := range all {
		there, back := free[route{n.Entity, n.target}], free[route{n.target, n.Entity}]
		switch {
		case n.isTaken:
		case n.Entity == n.target && len(there) == 2:
			r.relate(there[0], there[1])
		case n.Entity != n.target && len(there) == 1 && len(back) == 1:
			r.relate(n, back[0])
		default:
			if len(back) > 0 && len(there) > 1 && !r.IsClassic {
				r.fault(n.Entity, n.member.At, false, "cannot tell which navigation is the inverse of %s.%s", n.Entity.ShortName(), n.Navigation)
			}
			r.relate(n, nil)
		}
	}
}

// relate makes the relationship of a navigation and its inverse, which may be nil.
func (r *run) relate(n, inverse *navigation) {
	n.isTaken = true
	far := metadata.End{Entity: n.target}
	if inverse != nil {
		if !n.isCollection && !inverse.isCollection && r.bothNameForeignKeys(n, inverse) {
			r.relate(n, nil)
			r.relate(inverse, nil)
			return
		}
		inverse.isTaken, far = true, inverse.End
	}
	known := n.Entity.Member(n.Navigation)
	if inverse != nil && n.isCollection && inverse.isCollection {
		if link := known.ManyToMany; link == nil || link.Source == metadata.Explicit || link.Ends != [2]metadata.End{n.End, far} {
			known.ManyToMany = &metadata.ManyToMany{Ends: [2]metadata.End{n.End, far}, Source: metadata.Convention, At: n.member.At}
		}
		far.Entity.Member(far.Navigation).ManyToMany = known.ManyToMany
		r.links = append(r.links, known.ManyToMany)
		return
	}
	// An earlier run's foreign key is reused, for it holds what a loop over the model set on it.
	fk := known.ForeignKey
	if fk == nil || fk.Source == metadata.Explicit || r.started[discovered{fk}] {
		fk = &metadata.ForeignKey{Source: metadata.Convention}
	}
	r.started[discovered{fk}] = true
	fk.Dependent, fk.ToPrincipal, fk.Principal, fk.ToDependent = n.Entity, n.Navigation, far.Entity, far.Navigation
	fk.At = n.member.At
	if n.isCollection {
		fk.Invert()
		if inverse != nil {
			fk.At = inverse.member.At
		}
	}
	fk.IsUnique = inverse != nil && !n.isCollection && !inverse.isCollection
	fk.IsOriented = !fk.IsUnique
	known.ForeignKey = fk
	if inverse != nil {
		far.Entity.Member(far.Navigation).ForeignKey = fk
	}
	r.addForeignKey(fk)
}

// discovered marks, in run.started, a foreign key that this run has handed to a navigation.
type discovered struct{ *metadata.ForeignKey }

// bothNameForeignKeys reports whether two references each have a foreign key of their own, and so are two relationships.
func (r *run) bothNameForeignKeys(a, b *navigation) bool {
	namesOwn := func(n *navigation) bool {
		names := annotatedNames(n.Entity, n.Navigation)
		return len(names) > 0 && n.Entity.Find(names[0]) != nil
	}
	return namesOwn(a) && namesOwn(b)
}
