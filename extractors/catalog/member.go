package catalog

import (
	"cmp"
	"slices"

	"erkb/model"
)

// MemberKind is the kind of a named part of a table, by its code in SQL Server's sys.objects.
type MemberKind string

// The kinds of member.
const (
	PrimaryKeyMember MemberKind = "PK"
	ForeignKeyMember MemberKind = "F"
	UniqueMember     MemberKind = "UQ"
	CheckMember      MemberKind = "C"
	DefaultMember    MemberKind = "D"
	IndexMember      MemberKind = "IX"
)

// Member is a key, constraint, default or index.
type Member struct {
	Kind MemberKind
	// Name is the one that the source gave, else the one that the engine would give.
	Name    string
	Columns []string
	// References is the table that a foreign key points at.
	References Name

	name    *string
	columns *[]string
	target  any
}

type ownedName struct {
	owner *table
	name  string
}

// Members lists the keys, constraints, defaults and indexes that a table has now.
func (c *Catalog) Members(name Name) []Member {
	if t := c.tables.find(c, name); t != nil {
		return c.members(t)
	}
	return nil
}

// Owners lists the tables, in any schema, that have a member of that name.
func (c *Catalog) Owners(member string) []Name {
	var names []Name
	for _, t := range c.owners[c.fold(member)] {
		if _, found := c.member(t, member); found && !t.dropped {
			names = append(names, t.name())
		}
	}
	return names
}

func (c *Catalog) members(t *table) []Member {
	var members []Member
	add := func(kind MemberKind, target any, name *string, columns *[]string) {
		members = append(members, Member{
			Kind: kind, Name: cmp.Or(*name, t.implied[target]), Columns: *columns, name: name, columns: columns, target: target,
		})
	}
	if key := t.PrimaryKey; key != nil {
		add(PrimaryKeyMember, key, &key.Name, &key.Columns)
	}
	for _, key := range t.foreignKeys {
		add(ForeignKeyMember, key, &key.Name, &key.Columns)
		members[len(members)-1].References = key.References
	}
	for _, constraint := range t.Constraints {
		kind := CheckMember
		if constraint.Type == model.Unique {
			kind = UniqueMember
		}
		add(kind, constraint, &constraint.Name, &constraint.Columns)
	}
	for _, index := range t.Indexes {
		add(IndexMember, index, &index.Name, &index.Columns)
	}
	for _, column := range t.Columns {
		if column.Default != "" && (column.DefaultName != "" || c.Dialect == model.SQLServer) {
			add(DefaultMember, column, &column.DefaultName, &[]string{column.Name})
		}
	}
	return members
}

// member finds a member by name, among those of the given kinds if there are any.
func (c *Catalog) member(t *table, name string, kinds ...MemberKind) (Member, bool) {
	if name == "" || !c.named[ownedName{t, c.fold(name)}] {
		return Member{}, false
	}
	for _, member := range c.members(t) {
		if c.same(member.Name, name) && (kinds == nil || slices.Contains(kinds, member.Kind)) {
			return member, true
		}
	}
	return Member{}, false
}

func (c *Catalog) index(t *table, name string) (Member, bool) {
	return c.member(t, name, IndexMember, UniqueMember, PrimaryKeyMember)
}

func (c *Catalog) constraint(t *table, name string) (Member, bool) {
	if member, found := c.member(t, name, PrimaryKeyMember, ForeignKeyMember, UniqueMember, CheckMember, DefaultMember); found {
		return member, true
	}
	if c.Dialect == model.SQLServer {
		return c.systemNamed(t, name)
	}
	return c.member(t, name, IndexMember)
}

// owner finds the named table or, given only a schema, the table in it that has a member.
func (c *Catalog) owner(tableName Name, member, kind string) (*table, error) {
	if tableName.Name != "" {
		return c.table(tableName)
	}
	for _, name := range c.Owners(member) {
		if c.same(name.Schema, c.qualify(tableName).Schema) || tableName.Schema == "" && c.contains(c.SearchPath, name.Schema) {
			return c.table(name)
		}
	}
	return nil, &MissingError{Object: c.qualify(Name{tableName.Schema, member}), Kind: kind}
}

// register makes a member findable by its name, or by the one that the engine gives it.
func (c *Catalog) register(t *table, target any, name string, kind MemberKind, columns []string) {
	if name == "" || c.Dialect == model.MySQL && kind == PrimaryKeyMember {
		if name = c.impliedName(t, target, kind, columns); name == "" {
			return
		}
		if t.implied == nil {
			t.implied = map[any]string{}
		}
		t.implied[target] = name
	}
	if key := c.fold(name); !c.named[ownedName{t, key}] {
		c.named[ownedName{t, key}], c.owners[key] = true, append(c.owners[key], t)
	}
}

func (c *Catalog) renameMember(t *table, member Member, to string) {
	*member.name = to
	c.register(t, member.target, to, member.Kind, member.Columns)
}

func (c *Catalog) dropNamesake(t *table, name string, kind MemberKind) {
	if member, found := c.member(t, name, kind); found {
		c.dropMember(t, member)
	}
}

func (c *Catalog) dropByColumns(t *table, kind MemberKind, columns []string) {
	for _, member := range c.members(t) {
		if member.Kind == kind && slices.EqualFunc(member.Columns, columns, c.same) {
			c.dropMember(t, member)
		}
	}
}

func (c *Catalog) dropMember(t *table, member Member) {
	switch target := member.target.(type) {
	case *model.PrimaryKey:
		c.dropPrimaryKey(t)
	case *foreignKey:
		t.dropForeignKey(target)
	case *model.Constraint:
		t.Constraints = slices.DeleteFunc(t.Constraints, func(other *model.Constraint) bool { return other == target })
	case *model.Index:
		t.Indexes = slices.DeleteFunc(t.Indexes, func(other *model.Index) bool { return other == target })
	case *model.Column:
		target.Default, target.DefaultName = "", ""
	}
	delete(t.implied, member.target)
}
