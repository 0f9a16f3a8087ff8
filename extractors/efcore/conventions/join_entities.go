package conventions

import (
	"slices"
	"strconv"

	"erkb/extractors/efcore/metadata"
)

// addJoinEntities gives each many-to-many relationship its join entity, and that its two foreign keys.
func (r *run) addJoinEntities() {
	if len(r.links) == 0 {
		return
	}
	held := map[*metadata.Entity][]*metadata.ForeignKey{}
	for _, fk := range r.foreignKeys {
		held[fk.Dependent] = append(held[fk.Dependent], fk)
	}
	for _, link := range r.links {
		join := JoinOf(r.Model, link)
		if !join.IsLive {
			r.reach(join)
			r.Entities = append(r.Entities, join)
			r.declareConfigured(join)
		}
		join.Joins = link
		for side, end := range link.Ends {
			fk := link.Keys[side]
			if !slices.Contains(held[join], fk) {
				fk = r.joinKey(link, side, held[join])
			}
			link.Keys[side] = fk
			if fk.SkipName = link.Ends[1-side].Navigation; fk.SkipName == "" || r.IsClassic {
				fk.SkipName = end.Entity.ShortName()
			}
		}
	}
	r.sortEntities()
}

// joinKey finds the join's own foreign key to one end, or makes one.
func (r *run) joinKey(link *metadata.ManyToMany, side int, held []*metadata.ForeignKey) *metadata.ForeignKey {
	principal := link.Ends[side].Entity
	for _, fk := range held {
		if fk.Principal == principal && fk != link.Keys[1-side] && !fk.IsUnique {
			return fk
		}
	}
	fk := JoinKey(link, side)
	r.addForeignKey(fk)
	return fk
}

// JoinKey is the foreign key that the convention makes from a join to one end.
func JoinKey(link *metadata.ManyToMany, side int) *metadata.ForeignKey {
	if fk := link.Keys[side]; fk == nil || fk.Source == metadata.Explicit || fk.ToPrincipal+fk.ToDependent != "" {
		link.Keys[side] = &metadata.ForeignKey{
			Dependent: link.Join, Principal: link.Ends[side].Entity, Source: metadata.Convention, IsOriented: true, At: link.At,
		}
		link.Keys[side].IsRequired.Set(true, metadata.Convention)
	}
	return link.Keys[side]
}

// JoinOf returns the join entity, which it makes and names if there is none.
func JoinOf(m *metadata.Model, link *metadata.ManyToMany) *metadata.Entity {
	if link.Join != nil {
		return link.Join
	}
	names := []string{displayName(link.Ends[0].Entity), displayName(link.Ends[1].Entity)}
	if !m.IsClassic {
		slices.Sort(names)
	} else if isNamedBackwards(link) {
		slices.Reverse(names)
	}
	name := names[0] + names[1]
	for n := 1; m.ByName(name) != nil; n++ {
		name = names[0] + names[1] + strconv.Itoa(n)
	}
	link.UseJoin(m.NamedEntity(name, nil, metadata.Convention, link.At))
	return link.Join
}

// isNamedBackwards reports whether EF6 starts from a link's second end. It discovers the relationship as it
// reaches the later of the two classes, and puts that one first.
func isNamedBackwards(link *metadata.ManyToMany) bool {
	return link.Source != metadata.Explicit && link.Ends[0].Entity.Sequence < link.Ends[1].Entity.Sequence
}

func displayName(e *metadata.Entity) string {
	if e.Type == nil || e.IsShared {
		return e.ShortName()
	}
	return e.Type.String()
}
