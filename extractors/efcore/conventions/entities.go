package conventions

import (
	"cmp"
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
)

// navigation is a member that leads to another entity.
type navigation struct {
	metadata.End
	member       *clr.Member
	target       *metadata.Entity
	isCollection bool
	isTaken      bool
}

// maxNesting is a limit that only a class which contains itself can reach.
const maxNesting = 12

// discoverEntities finds what the configured entities lead to.
func (r *run) discoverEntities() {
	for _, e := range r.All {
		e.Outcome = metadata.Outcome{}
		e.Key.Properties = nil
	}
	for _, e := range r.All {
		if e.Source > metadata.Convention && e.Owner == nil && !r.isExcluded(e) {
			r.reach(e)
		}
	}
	for i := 0; i < len(r.found); i++ {
		if len(r.found) > metadata.MaxEntities {
			r.fault(r.found[0], r.found[0].At, true, "the model has more than %d types, so not all were followed", metadata.MaxEntities)
			r.Faults[len(r.Faults)-1].IsLimit = true
			break
		}
		r.explore(r.found[i])
	}
	owners := map[*clr.Type]int{}
	r.Entities = nil
	for _, e := range r.found {
		if !e.IsComplex {
			r.Entities = append(r.Entities, e)
			owners[e.Type]++
		}
	}
	for _, e := range r.Entities {
		e.SharesClass = e.Owner != nil && e.Type != nil && owners[e.Type] > 1
	}
	r.sortEntities()
}

func (r *run) sortEntities() {
	slices.SortStableFunc(r.Entities, func(a, b *metadata.Entity) int { return cmp.Compare(a.Name, b.Name) })
}

func (r *run) isExcluded(e *metadata.Entity) bool {
	return e.Type != nil && !e.IsShared && (r.Ignored[e.Type] || r.Owned[e.Type] || r.Complex[e.Type] ||
		e.Type.Attribute("Owned") != nil)
}

func (r *run) reach(e *metadata.Entity) {
	if !e.IsLive {
		e.IsLive = true
		r.found = append(r.found, e)
		r.annotateEntity(e)
	}
}

func (r *run) explore(e *metadata.Entity) {
	for _, name := range configuredParts(e) {
		if part := e.Members[name].Part; part.Type == nil || !r.Ignored[part.Type] {
			r.reach(part)
		}
	}
	if e.Type == nil {
		return
	}
	if e.Type.Kind == clr.External {
		r.fault(e, e.At, true, "%s is declared outside the repository, so its properties are unknown", e.Type)
	} else if base := e.Type.UnknownBase(); base != nil {
		r.fault(e, e.At, true, "%s, the base class of %s, is declared outside the repository, so its properties are unknown", base, e.Type)
	}
	ancestors := r.configuredAncestors(e)
	for _, member := range e.Type.Members() {
		if !member.IsField && r.isOpenToConvention(ancestors, member) {
			r.exploreMember(e, member)
		}
	}
	if r.IsClassic && e.Owner == nil {
		for _, subtype := range r.Subtypes(e.Type) {
			if !r.isIgnoredType(subtype) {
				r.reach(r.Entity(subtype, metadata.Convention, e.At))
			}
		}
	}
}

func configuredParts(e *metadata.Entity) []string {
	var names []string
	for name, member := range e.Members {
		if member.Part != nil && member.Part.Source == metadata.Explicit {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// configuredAncestors lists the entity and those of its base classes, before bases have been worked out.
func (r *run) configuredAncestors(e *metadata.Entity) []*metadata.Entity {
	ancestors := []*metadata.Entity{e}
	if e.Type == nil || e.IsShared || e.ChosenBase.IsSet() && e.ChosenBase.Value == nil {
		return ancestors
	}
	for _, base := range e.Type.Lineage()[1:] {
		if ancestor := r.ByType(base); ancestor != nil && !r.isExcluded(ancestor) {
			ancestors = append(ancestors, ancestor)
		}
	}
	return ancestors
}

// isOpenToConvention reports whether a member is visible to EF, and is neither ignored nor already configured.
func (r *run) isOpenToConvention(ancestors []*metadata.Entity, member *clr.Member) bool {
	isNavigation := false
	for _, e := range ancestors {
		if p := e.Recorded(member.Name); p != nil && p.Source == metadata.Explicit {
			return false
		}
		if known := e.Members[member.Name]; known != nil {
			if known.IsIgnored || known.Part != nil && known.Part.Source == metadata.Explicit {
				return false
			}
			isNavigation = isNavigation || known.IsNavigation
		}
	}
	return isNavigation || member.IsPublic && member.Attribute("NotMapped") == nil
}

func (r *run) exploreMember(e *metadata.Entity, member *clr.Member) {
	t := member.Type().Unwrapped()
	target, isCollection := t, t.Element() != nil
	if isCollection {
		target = t.Element()
	}
	known := e.Members[member.Name]
	isForced := known != nil && known.IsNavigation
	if !isForced && (!isCollection && !member.HasSetter || r.isColumnType(t) || r.isIgnoredType(t) || r.isIgnoredType(target)) {
		return
	}
	switch {
	case r.isComplex(e, target, isCollection):
		r.reachPart(e, member, target, true, isCollection)
	case target.Kind != clr.Class && r.ByType(target) == nil:
		if member.HasSetter && !target.LooksLikeInterface() && (!r.IsClassic || !isUnmappedInClassic(target)) {
			r.fault(e, member.At, !isCollection, "cannot tell how %s.%s is stored: no conversion or declaration of %s is in sight",
				e.ShortName(), member.Name, t)
		}
	case e.IsComplex:
	case ownerOfType(e, target) != nil:
		r.addNavigation(e, member, ownerOfType(e, target), isCollection)
	case r.Owned[target] || target.Attribute("Owned") != nil:
		r.reachPart(e, member, target, false, isCollection)
	default:
		entity := r.Entity(target, metadata.Convention, member.At)
		r.reach(entity)
		r.addNavigation(e, member, entity, isCollection)
	}
}

func (r *run) addNavigation(e *metadata.Entity, member *clr.Member, target *metadata.Entity, isCollection bool) {
	end := metadata.End{Entity: e, Navigation: member.Name}
	r.navigations[e] = append(r.navigations[e], &navigation{End: end, member: member, target: target, isCollection: isCollection})
}

func (r *run) isComplex(e *metadata.Entity, t *clr.Type, isCollection bool) bool {
	if t.Kind != clr.Class && t.Kind != clr.Struct {
		return false
	}
	if r.IsClassic {
		return !isCollection && r.isClassicComplex(t)
	}
	return r.Complex[t] || e.IsComplex || r.Version >= 8 && t.Attribute("ComplexType") != nil
}

func (r *run) reachPart(e *metadata.Entity, member *clr.Member, t *clr.Type, isComplex, isCollection bool) {
	depth := 0
	for owner := e; owner != nil; owner = owner.Owner {
		if depth++; depth > maxNesting || owner.Type == t {
			r.fault(e, member.At, true, "%s contains itself through %s", t, member.Name)
			return
		}
	}
	part := e.Part(member.Name, t, isComplex, metadata.Convention, member.At)
	part.IsMany = isCollection
	r.reach(part)
}

// ownerOfType finds the direct or indirect owner that a member of that type points back at.
func ownerOfType(e *metadata.Entity, t *clr.Type) *metadata.Entity {
	for owner := e.Owner; owner != nil; owner = owner.Owner {
		if owner.Type != nil && owner.Type.Is(t) {
			return owner
		}
	}
	return nil
}

func (r *run) isIgnoredType(t *clr.Type) bool {
	if r.Ignored[t] {
		return true
	}
	if slices.ContainsFunc(r.IgnoredAny, func(ignored *clr.Type) bool { return covers(ignored, t) }) {
		return true
	}
	if t.Kind == clr.External || t.Attribute("NotMapped") == nil {
		return false
	}
	configured := r.ByType(t)
	return configured == nil || configured.Source != metadata.Explicit
}

// covers reports whether configuration for one type, which may be a generic definition, applies to another.
func covers(configured, t *clr.Type) bool {
	if configured.IsOpen {
		return t.Supertype(configured.Name) != nil
	}
	return t.Is(configured) || configured.Name == "Enum" && (t.Kind == clr.Enum || t.Kind == clr.External && clr.IsLibraryEnum(t.Name))
}
