package diff

import (
	"slices"

	"erkb/model"
	"erkb/model/snapshot"
)

// part is one database of a snapshot.
type part struct {
	model.Database
	model.Schema
	// names are the fields that hold the database's name.
	names []*string
}

func split(s *snapshot.Snapshot) []*part {
	var parts []*part
	byName := map[string]*part{}
	home := func(name *string) *part {
		if byName[*name] == nil {
			byName[*name] = &part{Database: model.Database{Name: *name}}
			parts = append(parts, byName[*name])
		}
		p := byName[*name]
		p.names = append(p.names, name)
		return p
	}
	for _, database := range s.Databases {
		home(&database.Name).Dialect = database.Dialect
	}
	distribute(s.Entities, func(e *model.Entity) *[]*model.Entity { return &home(&e.Database).Entities })
	distribute(s.Relationships, func(r *model.Relationship) *[]*model.Relationship { return &home(&r.Database).Relationships })
	distribute(s.Enums, func(e *model.Enum) *[]*model.Enum { return &home(&e.Database).Enums })
	distribute(s.Routines, func(r *model.Routine) *[]*model.Routine { return &home(&r.Database).Routines })
	distribute(s.Sequences, func(q *model.Sequence) *[]*model.Sequence { return &home(&q.Database).Sequences })
	distribute(s.Synonyms, func(y *model.Synonym) *[]*model.Synonym { return &home(&y.Database).Synonyms })
	distribute(s.UserTypes, func(t *model.UserType) *[]*model.UserType { return &home(&t.Database).UserTypes })
	return parts
}

func distribute[T any](items []T, listOf func(T) *[]T) {
	for _, item := range items {
		list := listOf(item)
		*list = append(*list, item)
	}
}

func (p *part) rename(name string) {
	p.Name = name
	for _, field := range p.names {
		*field = name
	}
}

func knowledgeBase(s *snapshot.Snapshot, parts []*part) *model.KnowledgeBase {
	kb := &model.KnowledgeBase{Schema: s.Schema}
	for _, p := range parts {
		kb.Metadata.Databases = append(kb.Metadata.Databases, p.Database)
	}
	kb.Complete()
	return kb
}

// sharedTables is the likeness of two databases: 0 unless they share most tables of the smaller.
func sharedTables(old, new *part) int {
	switch shared := countShared(old, new); {
	case 2*shared <= min(len(old.Entities), len(new.Entities)):
		return 0
	case old.Dialect == new.Dialect:
		return 2*shared + 1
	default:
		return 2 * shared
	}
}

func countShared(a, b *part) int {
	return len(newPairing(a.Entities, b.Entities).by(func(e *model.Entity) string { return foldedKey(&e.Object) }).oldOf)
}

// fuse joins the databases that the other side keeps as one for want of names, as a snapshot does beside a
// stored knowledge base.
func fuse(parts, others []*part) []*part {
	claimed := map[string]bool{}
	for _, other := range others {
		claimed[other.Name] = true
	}
	for _, pool := range others {
		if snapshot.HasOwnName(pool.Database) {
			continue
		}
		var whole *part
		parts = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool {
			isMember := snapshot.HasOwnName(p.Database) && !claimed[p.Name] && p.Dialect == pool.Dialect && 2*countShared(p, pool) > len(p.Entities)
			if !isMember || whole != nil && countShared(p, whole) > 0 {
				return false
			}
			if claimed[p.Name] = true; whole == nil {
				whole = p
				return false
			}
			whole.absorb(p)
			return true
		})
	}
	return parts
}

func (p *part) absorb(other *part) {
	other.rename(p.Name)
	p.names = append(p.names, other.names...)
	p.Entities, p.Relationships = append(p.Entities, other.Entities...), append(p.Relationships, other.Relationships...)
	p.Enums, p.Routines = append(p.Enums, other.Enums...), append(p.Routines, other.Routines...)
	p.Sequences, p.Synonyms = append(p.Sequences, other.Sequences...), append(p.Synonyms, other.Synonyms...)
	p.UserTypes = append(p.UserTypes, other.UserTypes...)
}
