package conventions

import (
	"slices"

	"erkb/extractors/efcore/metadata"
)

// discoverBaseTypes gives each entity the nearest of its base classes that is in the model, and hands each
// owned or complex member to the entity that declares it.
func (r *run) discoverBaseTypes() {
	for _, e := range r.Entities {
		if base := r.baseOf(e); base != nil && !slices.Contains(base.Lineage(), e) {
			e.Base = base
			base.Derived = append(base.Derived, e)
		}
	}
	// Owners were reached before their parts, so a dropped part takes its own parts with it.
	for _, part := range r.found {
		if part.Owner != nil {
			part.IsLive = part.Owner.IsLive && !isRepeated(part)
			if part.IsLive {
				part.Owner.Parts = append(part.Owner.Parts, part)
			}
		}
	}
	isDropped := func(e *metadata.Entity) bool { return !e.IsLive }
	r.found, r.Entities = slices.DeleteFunc(r.found, isDropped), slices.DeleteFunc(r.Entities, isDropped)
}

func (r *run) baseOf(e *metadata.Entity) *metadata.Entity {
	if e.ChosenBase.IsSet() {
		if base := e.ChosenBase.Value; base != nil && base.IsLive {
			return base
		}
		return nil
	}
	for _, ancestor := range r.configuredAncestors(e)[1:] {
		if ancestor.IsLive {
			return ancestor
		}
	}
	return nil
}

// isRepeated reports whether a base entity holds the same part.
func isRepeated(part *metadata.Entity) bool {
	for base := part.Owner.Base; base != nil; base = base.Base {
		if member := base.Members[part.Navigation]; member != nil && member.Part != nil && member.Part.IsLive {
			return true
		}
	}
	return false
}

// declarer is the highest entity in the hierarchy whose class has the member.
func declarer(e *metadata.Entity, member string) *metadata.Entity {
	for member != "" && e.Base != nil && e.Base.Type.Member(member) != nil {
		e = e.Base
	}
	return e
}
