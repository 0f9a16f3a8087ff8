package catalog

import (
	"cmp"
	"slices"

	"erkb/model"
)

// table is a table or view, with what the model does not keep of it.
type table struct {
	*model.Entity
	foreignKeys []*foreignKey
	// implied holds the names that the engine gives to members which the source left unnamed.
	implied map[any]string
	// byName indexes the columns of a wide table.
	byName map[string]*model.Column
	// parent is the table that this one is a partition of, or inherits from.
	parent      *table
	children    []*table
	isPartition bool
	// partitionKeys are those of a partitioned table, and bound is the FOR VALUES clause of a partition.
	partitionKeys []string
	bound         string
	triggers      []*routine
	dropped       bool
}

func (t *table) name() Name { return nameOf(&t.Object) }

func (c *Catalog) table(name Name) (*table, error) {
	if t := c.tables.find(c, name); t != nil {
		return t, nil
	}
	return nil, &MissingError{Object: c.qualify(name), Kind: "table"}
}

// CreateTable makes a table. Keys, indexes and constraints follow as operations of their own.
type CreateTable struct {
	Table       Name
	Columns     []*model.Column
	Description string
	Traits      []model.Trait
	// Incomplete marks a table that has further columns which cannot be worked out.
	Incomplete  bool
	IfNotExists bool
}

func (op CreateTable) apply(c *Catalog, at model.Location) error {
	if first := c.tables.find(c, c.qualify(op.Table)); first != nil {
		if op.IfNotExists {
			return nil
		}
		return &DuplicateError{Object: first.name(), Kind: string(first.Kind), First: first.Origin().Location}
	}
	t := &table{Entity: &model.Entity{
		Object: c.object(op.Table, at), Kind: model.KindTable, Traits: slices.Clone(op.Traits), Incomplete: op.Incomplete,
		Columns: make([]*model.Column, 0, len(op.Columns)),
	}}
	t.Description = op.Description
	c.tables.put(c, &t.Object, t)
	for _, column := range op.Columns {
		c.Report(cmp.Or(column.Location, at), c.addColumn(t, AddColumn{Column: column}, at))
	}
	return nil
}

// DropTable drops a table or view, with the foreign keys that point at it.
type DropTable struct {
	Table Name
	// KeepReferences leaves those keys for the table that takes its place.
	KeepReferences bool
}

func (op DropTable) apply(c *Catalog, _ model.Location) error {
	if t := c.tables.find(c, op.Table); t != nil {
		c.dropTable(t, op.KeepReferences)
	}
	return nil
}

func (c *Catalog) dropTable(t *table, keepReferences bool) {
	if t.dropped {
		return
	}
	t.dropped = true
	c.tables.remove(c, &t.Object)
	for _, trigger := range t.triggers {
		c.dropRoutine(trigger)
	}
	for _, child := range t.children {
		if child.parent == t {
			c.dropTable(child, keepReferences)
		}
	}
	// SQLite and MySQL keep such keys by name, which is how a table is rebuilt under the same one.
	if !keepReferences && c.Dialect != model.SQLite && c.Dialect != model.MySQL {
		for _, key := range c.pointingAt(t) {
			key.owner.dropForeignKey(key)
		}
	}
}

// RenameTable renames a table or view, or moves it to another schema. An empty part of To stays as it is.
type RenameTable struct{ Table, To Name }

func (op RenameTable) apply(c *Catalog, _ model.Location) error {
	t, err := c.table(op.Table)
	if err != nil {
		return err
	}
	to := Name{cmp.Or(op.To.Schema, t.Schema), cmp.Or(op.To.Name, t.Name)}
	if other := c.tables.find(c, to); other != nil && other != t {
		return &DuplicateError{Object: other.name(), Kind: string(other.Kind), First: other.Origin().Location}
	}
	var keys []*foreignKey
	if !c.KeysStayOnRename {
		keys = c.pointingAt(t)
		delete(c.incoming, c.key(t.name()))
	}
	c.renameImplied(t, to.Name)
	c.tables.rename(c, &t.Object, to)
	for _, key := range keys {
		key.References = to
		c.incoming[c.key(to)] = append(c.incoming[c.key(to)], key)
	}
	for _, trigger := range t.triggers {
		c.moveRoutine(trigger, Name{Schema: t.Schema}, &model.Reference{Schema: t.Schema, Entity: t.Name})
	}
	return nil
}

// AlterTable changes what is said of a table as a whole: its Description, Traits or Temporal.
type AlterTable struct {
	Table  Name
	Change func(*model.Entity)
}

func (op AlterTable) apply(c *Catalog, _ model.Location) error {
	t, err := c.table(op.Table)
	if err == nil {
		op.Change(t.Entity)
	}
	return err
}

// CopyTable adds the columns of another table, or of a composite type, to a table, as LIKE does.
type CopyTable struct {
	Table, From Name
	// The fields say what is copied besides names, types and nullability.
	Defaults, Identity, Generated, Checks, Indexes, Comments bool
	// Inherit makes the table follow later changes to the columns of From.
	Inherit bool
}

func (op CopyTable) apply(c *Catalog, at model.Location) error {
	t, err := c.table(op.Table)
	if err != nil {
		return err
	}
	from, err := c.table(op.From)
	if composite := c.types.find(c, op.From); err != nil && composite != nil {
		from, err = &table{Entity: &model.Entity{Columns: composite.Columns}}, nil
	}
	if err != nil || from == t {
		return err
	}
	if op.Inherit {
		c.adopt(from, t)
	}
	t.Incomplete = t.Incomplete || from.Incomplete
	var copies []*model.Column
	for _, column := range from.Columns {
		if c.column(t, column.Name) == nil {
			copies = append(copies, op.copyOf(column))
		}
	}
	t.Columns, t.byName = append(copies, t.Columns...), nil
	for _, constraint := range from.Constraints {
		if constraint.Type == model.Check && op.Checks || constraint.Type != model.Check && op.Indexes {
			_ = AddConstraint{t.name(), *constraint}.apply(c, at)
		}
	}
	if !op.Indexes {
		return nil
	}
	if from.PrimaryKey != nil {
		_ = AddPrimaryKey{t.name(), model.PrimaryKey{Columns: from.PrimaryKey.Columns}}.apply(c, at)
	}
	for _, index := range from.Indexes {
		copied := *index
		if c.Dialect == model.Postgres {
			copied.Name = ""
		}
		_ = CreateIndex{Table: t.name(), Index: copied}.apply(c, at)
	}
	return nil
}

func (op CopyTable) copyOf(column *model.Column) *model.Column {
	copied := *column
	copied.IsPrimaryKey, copied.DefaultName = false, ""
	if !op.Defaults {
		copied.Default = ""
	}
	if !op.Identity {
		copied.IsIdentity, copied.Identity = false, nil
	}
	if !op.Generated {
		copied.Computed, copied.IsPersisted, copied.Generated = "", false, ""
	}
	if !op.Comments {
		copied.Description = ""
	}
	return &copied
}

func (c *Catalog) adopt(parent, child *table) {
	for ancestor := parent; ancestor != nil; ancestor = ancestor.parent {
		if ancestor == child {
			return
		}
	}
	child.parent, parent.children = parent, append(parent.children, child)
}

// CreateView makes a view. Columns are those that its header lists.
type CreateView struct {
	View       Name
	Columns    []string
	Definition *model.Script
	Traits     []model.Trait
	Replace    bool
}

func (op CreateView) apply(c *Catalog, at model.Location) error {
	t := &table{Entity: &model.Entity{Object: c.object(op.View, at), Kind: model.KindView, Traits: op.Traits, Definition: op.Definition}}
	if first := c.tables.find(c, t.name()); first != nil {
		if !op.Replace || first.Kind != model.KindView {
			return &DuplicateError{Object: first.name(), Kind: string(first.Kind), First: first.Origin().Location}
		}
		t.Description, t.triggers = first.Description, first.triggers
		first.dropped = true
	}
	for _, name := range op.Columns {
		t.Columns = append(t.Columns, &model.Column{Name: name, Location: model.Location{File: at.File, Line: at.Line}})
	}
	t.Incomplete, c.unscanned = len(op.Columns) == 0, append(c.unscanned, t)
	c.tables.put(c, &t.Object, t)
	return nil
}
