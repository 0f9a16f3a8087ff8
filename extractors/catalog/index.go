package catalog

import (
	"cmp"
	"slices"

	"erkb/model"
)

// CreateIndex adds an index to a table or view, in place of one of the same name.
type CreateIndex struct {
	Table       Name
	Index       model.Index
	IfNotExists bool
}

func (op CreateIndex) apply(c *Catalog, at model.Location) error {
	t, err := c.table(op.Table)
	if err != nil {
		return err
	}
	index := &op.Index
	if member, found := c.index(t, index.Name); found {
		// WITH (DROP_EXISTING = ON) rebuilds the index behind a key, which stays a key.
		if op.IfNotExists || member.Kind == PrimaryKeyMember {
			return nil
		}
		c.dropMember(t, member)
	}
	if op.IfNotExists && index.Name != "" && (c.Dialect == model.Postgres || c.Dialect == model.SQLite) {
		if _, err := c.owner(Name{Schema: t.Schema}, index.Name, "index"); err == nil {
			return nil
		}
	}
	index.Columns, index.Includes, index.Descending = c.spell(t, index.Columns), c.spell(t, index.Includes), c.spell(t, index.Descending)
	index.Location = cmp.Or(index.Location, at)
	t.Indexes = append(t.Indexes, index)
	c.register(t, index, index.Name, IndexMember, slices.Concat(index.Columns, index.Includes))
	return nil
}

// DropIndex drops an index. Without Table.Name it is looked for throughout Table.Schema; without a Name,
// the indexes on exactly Columns are dropped.
type DropIndex struct {
	Table   Name
	Name    string
	Columns []string
}

func (op DropIndex) apply(c *Catalog, _ model.Location) error {
	t, _ := c.owner(op.Table, op.Name, "index")
	if t == nil {
		return nil
	}
	if member, found := c.index(t, op.Name); found {
		c.dropMember(t, member)
	} else if op.Name == "" {
		c.dropByColumns(t, IndexMember, op.Columns)
	}
	return nil
}

// RenameIndex renames an index, or the key that owns it. Without Table.Name it is looked for throughout
// Table.Schema.
type RenameIndex struct {
	Table    Name
	Name, To string
}

func (op RenameIndex) apply(c *Catalog, _ model.Location) error {
	t, member, err := c.tableIndex(op.Table, op.Name)
	if err == nil {
		c.renameMember(t, member, op.To)
	}
	return err
}

func (c *Catalog) tableIndex(tableName Name, name string) (*table, Member, error) {
	t, err := c.owner(tableName, name, "index")
	if err != nil {
		return nil, Member{}, err
	}
	member, found := c.index(t, name)
	if !found {
		return nil, Member{}, &MissingError{Object: t.name(), Kind: "index", Part: name}
	}
	return t, member, nil
}

// PromoteIndex turns a unique index into a primary key or unique constraint, as USING INDEX does.
type PromoteIndex struct {
	Table       Name
	Index, Name string
	IsPrimary   bool
}

func (op PromoteIndex) apply(c *Catalog, at model.Location) error {
	t, member, err := c.tableIndex(op.Table, op.Index)
	if err != nil {
		return err
	}
	c.dropMember(t, member)
	name := cmp.Or(op.Name, member.Name)
	if op.IsPrimary {
		return AddPrimaryKey{op.Table, model.PrimaryKey{Name: name, Columns: member.Columns}}.apply(c, at)
	}
	return AddConstraint{op.Table, model.Constraint{Name: name, Type: model.Unique, Columns: member.Columns}}.apply(c, at)
}
