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
	before, after = fuse(before, after), fuse(after, before)
	databases := newPairing(before, after)
	if len(before) == 1 && len(after) == 1 {
		databases.join(before[0], after[0])
	}
	databases.by(func(p *part) string { return when(snapshot.HasOwnName(p.Database), p.Name) }).
		byLikeness(sharedTables).
		by(func(p *part) string { return "=" + p.Name })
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
	if c.old.Name != c.new.Name && snapshot.HasOwnName(c.old.Database) && snapshot.HasOwnName(c.new.Database) {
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

func exactKey(o *model.Object) string { return model.Label(o.Schema, o.Name) }

func foldedKey(o *model.Object) string { return strings.ToLower(exactKey(o)) }
