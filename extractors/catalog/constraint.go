package catalog

import (
	"cmp"
	"slices"

	"erkb/model"
)

// AddPrimaryKey gives a table its key, in place of any that it has. The key's columns become NOT NULL.
type AddPrimaryKey struct {
	Table Name
	Key   model.PrimaryKey
}

func (op AddPrimaryKey) apply(c *Catalog, _ model.Location) error {
	t, err := c.tableWith(op.Table, op.Key.Columns)
	if err == nil {
		c.setPrimaryKey(t, op.Key)
	}
	return err
}

// tableWith finds a table that has the columns.
func (c *Catalog) tableWith(name Name, columns []string) (*table, error) {
	for _, column := range columns {
		if _, _, err := c.tableColumn(name, column); err != nil {
			return nil, err
		}
	}
	return c.table(name)
}

func (c *Catalog) setPrimaryKey(t *table, key model.PrimaryKey) {
	c.dropPrimaryKey(t)
	key.Columns = c.spell(t, key.Columns)
	t.PrimaryKey = &key
	for _, name := range key.Columns {
		if column := c.column(t, name); column != nil {
			column.IsPrimaryKey = true
			c.requireKeyColumn(column)
		}
	}
	c.register(t, t.PrimaryKey, key.Name, PrimaryKeyMember, key.Columns)
}

func (c *Catalog) requireKeyColumn(column *model.Column) { column.Nullable = new(false) }

func (c *Catalog) dropPrimaryKey(t *table) {
	for _, name := range t.KeyColumns() {
		if column := c.column(t, name); column != nil {
			column.IsPrimaryKey = false
		}
	}
	t.PrimaryKey = nil
}

// DropPrimaryKey drops a table's key, whatever its name.
type DropPrimaryKey struct{ Table Name }

func (op DropPrimaryKey) apply(c *Catalog, _ model.Location) error {
	t, err := c.table(op.Table)
	if err == nil {
		c.dropPrimaryKey(t)
	}
	return err
}

// ForeignKey is a foreign key as its table holds it.
type ForeignKey struct {
	Name string
	// IndexName is that of MySQL's FOREIGN KEY name (…), by which MariaDB drops the key.
	IndexName  string
	Columns    []string
	References Name
	// ReferencedColumns defaults to the primary key of References.
	ReferencedColumns []string
	// OnDelete and OnUpdate default to NO ACTION.
	OnDelete, OnUpdate model.Action
	Description        string
	model.Location
}

type foreignKey struct {
	ForeignKey
	// owner is nil once the key is dropped.
	owner *table
}

// AddForeignKey adds a foreign key, in place of one of the same name. Its target need not exist yet.
type AddForeignKey struct {
	Table Name
	Key   ForeignKey
}

func (op AddForeignKey) apply(c *Catalog, at model.Location) error {
	t, err := c.tableWith(op.Table, op.Key.Columns)
	if err != nil {
		return err
	}
	key := &foreignKey{op.Key, t}
	key.Location = cmp.Or(key.Location, at)
	key.Columns, key.ReferencedColumns = c.spell(t, key.Columns), slices.Clone(key.ReferencedColumns)
	if target := c.tables.find(c, key.References); target != nil {
		key.References = target.name()
		if len(key.ReferencedColumns) == 0 {
			key.ReferencedColumns = slices.Clone(target.KeyColumns())
		}
	}
	key.References = c.qualify(key.References)
	c.dropNamesake(t, key.Name, ForeignKeyMember)
	t.foreignKeys = append(t.foreignKeys, key)
	c.incoming[c.key(key.References)] = append(c.incoming[c.key(key.References)], key)
	c.register(t, key, key.Name, ForeignKeyMember, key.Columns)
	return nil
}

// DropForeignKey drops the foreign keys of a table that match every field that is set.
type DropForeignKey struct {
	Table      Name
	Name       string
	Columns    []string
	References Name
}

func (op DropForeignKey) apply(c *Catalog, _ model.Location) error {
	t, err := c.table(op.Table)
	if err != nil {
		return err
	}
	for _, key := range slices.Clone(t.foreignKeys) {
		if (op.Name == "" || c.same(op.Name, cmp.Or(key.Name, t.implied[key])) || key.Name == "" && c.same(op.Name, key.IndexName)) &&
			(op.Columns == nil || model.SameColumns(op.Columns, key.Columns)) &&
			(op.References.Name == "" || c.key(op.References) == c.key(key.References)) {
			t.dropForeignKey(key)
		}
	}
	return nil
}

func (t *table) dropForeignKey(key *foreignKey) {
	t.foreignKeys = slices.DeleteFunc(t.foreignKeys, func(other *foreignKey) bool { return other == key })
	key.owner = nil
}

func (c *Catalog) pointingAt(t *table) []*foreignKey {
	name := c.key(t.name())
	c.incoming[name] = slices.DeleteFunc(c.incoming[name], func(key *foreignKey) bool { return key.owner == nil || key.owner.dropped })
	return slices.Clone(c.incoming[name])
}

// ForeignKeys returns the foreign keys that a table holds now.
func (c *Catalog) ForeignKeys(name Name) []ForeignKey {
	var keys []ForeignKey
	if t := c.tables.find(c, name); t != nil {
		for _, key := range t.foreignKeys {
			keys = append(keys, key.ForeignKey)
		}
	}
	return keys
}

// AddConstraint adds a check, unique or exclusion constraint, in place of one of the same name.
type AddConstraint struct {
	Table      Name
	Constraint model.Constraint
}

func (op AddConstraint) apply(c *Catalog, at model.Location) error {
	constraint, kind := &op.Constraint, CheckMember
	var needed []string
	if constraint.Type == model.Unique {
		needed, kind = constraint.Columns, UniqueMember
	}
	t, err := c.tableWith(op.Table, needed)
	if err != nil {
		return err
	}
	constraint.Columns, constraint.Location = c.spell(t, constraint.Columns), cmp.Or(constraint.Location, at)
	c.dropNamesake(t, constraint.Name, kind)
	t.Constraints = append(t.Constraints, constraint)
	c.register(t, constraint, constraint.Name, kind, constraint.Columns)
	return nil
}

// DropConstraint drops a key, a constraint or a named default. Without a Name it drops the unique
// constraints on exactly Columns.
type DropConstraint struct {
	Table   Name
	Name    string
	Columns []string
}

func (op DropConstraint) apply(c *Catalog, _ model.Location) error {
	t, err := c.table(op.Table)
	if err != nil {
		return err
	}
	if member, found := c.constraint(t, op.Name); found {
		c.dropMember(t, member)
	} else if op.Name == "" {
		c.dropByColumns(t, UniqueMember, op.Columns)
	}
	return nil
}

// RenameConstraint renames a key, a constraint or a named default. Without Table.Name it is looked for
// throughout Table.Schema.
type RenameConstraint struct {
	Table    Name
	Name, To string
}

func (op RenameConstraint) apply(c *Catalog, _ model.Location) error {
	t, err := c.owner(op.Table, op.Name, "constraint")
	if err != nil {
		return err
	}
	member, found := c.constraint(t, op.Name)
	if !found {
		return &MissingError{Object: t.name(), Kind: "constraint", Part: op.Name}
	}
	c.renameMember(t, member, op.To)
	return nil
}
