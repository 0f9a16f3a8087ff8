package diff

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/snapshot"
)

// Compare takes over both snapshots: they become the diff's Old and New.
func Compare(old, new *snapshot.Snapshot) *Diff {
	d := &Diff{Changes: []Change{}}
	before, after := split(old), split(new)
	databases := newPairing(before, after).by(func(p *part) string { return "=" + p.Name }).byLikeness(sharedTables)
	if len(before) == 1 && len(after) == 1 && !databases.isDone() {
		databases.join(before[0], after[0])
	}
	compare := func(old, new *part) {
		c := &comparer{Diff: d, old: old, new: new, dialect: cmp.Or(new.Dialect, old.Dialect), namesDatabase: len(before) > 1 || len(after) > 1}
		c.compareDatabases()
	}
	databases.each(
		func(gone *part) { compare(gone, &part{Database: gone.Database}) },
		func(came *part) { compare(&part{Database: came.Database}, came) },
		compare)
	for old, new := range databases.newOf {
		old.rename(new.Name)
	}
	d.Old, d.New = knowledgeBase(old, before), knowledgeBase(new, after)
	return d
}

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
	shared := len(newPairing(old.Entities, new.Entities).by(func(e *model.Entity) string { return foldedKey(&e.Object) }).oldOf)
	switch {
	case 2*shared <= min(len(old.Entities), len(new.Entities)):
		return 0
	case old.Dialect == new.Dialect:
		return 2*shared + 1
	}
	return 2 * shared
}

// comparer compares one database.
type comparer struct {
	*Diff
	old, new      *part
	dialect       model.Dialect
	namesDatabase bool
	entities      *pairing[*model.Entity]
	// flipped holds both sides of each table that entered or left the winning source.
	flipped map[*model.Entity]bool
	// renames holds, for each old entity that has any, the new names of its renamed columns.
	renames map[*model.Entity]map[string]string
}

func (c *comparer) compareDatabases() {
	start := len(c.Changes)
	s := subject{comparer: c, change: Change{Object: Database, Database: c.new.Name}, label: strings.TrimSpace("database " + c.new.Name)}
	if c.old.Name != c.new.Name && c.old.Name != "" && c.new.Name != "" {
		s.renamed("database "+c.old.Name, c.old.Name, c.new.Name, "")
	}
	if c.old.Dialect != "" && c.new.Dialect != "" {
		s.field("dialect", string(c.old.Dialect), string(c.new.Dialect), "the data must move to another engine")
	}
	c.compareEntities()
	c.compareRelationships()
	c.compareObjects()
	// A table's changes stand together, and its relationships with them.
	slices.SortStableFunc(c.Changes[start:], func(a, b Change) int {
		if (a.Before == nil && a.After == nil) || (b.Before == nil && b.After == nil) {
			return a.place() - b.place()
		}
		return cmp.Or(cmp.Compare(a.Schema, b.Schema), cmp.Compare(a.Entity, b.Entity))
	})
}

func (c *Change) place() int {
	return slices.Index([]bool{c.Object == Database, c.Before != nil || c.After != nil, true}, true)
}

// label leaves out the default schema, so that it also serves to match names across formats.
func label(schema, name string) string {
	if schema == "" || schema == "dbo" || schema == "public" {
		return name
	}
	return schema + "." + name
}

func exactKey(o *model.Object) string { return label(o.Schema, o.Name) }

func foldedKey(o *model.Object) string { return strings.ToLower(exactKey(o)) }
