// Package relational maps a finished model to tables, columns, keys and indexes, as EF's migrations would.
package relational

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// Table names a table or a view. Its Schema is empty where the model sets none, and its Name where there is no table.
type Table struct{ Schema, Name string }

// conventional is a name that a convention made. A naming plugin sees it after it has been cut to the provider's limit.
func conventional(m *metadata.Model, name string) string {
	if name = truncate(m, name, ""); m.Rewrite != nil {
		return m.Rewrite(name)
	}
	return name
}

func truncate(m *metadata.Model, name, suffix string) string {
	limit := 128
	switch m.Dialect {
	case model.Postgres:
		limit = 63
	case model.MySQL:
		limit = 64
	case model.SQLite:
		return name + suffix
	}
	if limit -= len(suffix); len(name) > limit {
		if letters := []rune(name); len(letters) > limit {
			name = string(letters[:limit-1]) + "~"
		}
	}
	return name + suffix
}

// unique numbers a name until it is free.
func unique(m *metadata.Model, name string, isUsed func(string) bool) string {
	candidate := name
	for n := 1; isUsed(candidate); n++ {
		candidate = truncate(m, name, strconv.Itoa(n))
	}
	return candidate
}

// TableOf is the table that holds an entity's own properties.
func TableOf(e *metadata.Entity) Table {
	e = e.Holder()
	if name := tableName(e); name != "" {
		return Table{schemaOf(e), name}
	}
	return Table{}
}

// ViewOf is the view that an entity is read from.
func ViewOf(e *metadata.Entity) Table {
	switch e = e.Holder(); {
	case e.View != "":
		return Table{cmp.Or(e.ViewSchema, e.Model.DefaultSchema), e.View}
	case e.Base != nil && e.Root().Mapping == metadata.PerHierarchy:
		return ViewOf(e.Root())
	case e.Owner != nil && !e.IsMany:
		return ViewOf(e.Owner)
	}
	return Table{}
}

func tableName(e *metadata.Entity) string {
	m, mapping := e.Model, e.Root().Mapping
	switch {
	case e.Base != nil && mapping == metadata.PerHierarchy:
		return tableName(e.Root())
	case e.Owner != nil && IsInJSON(e):
		return tableName(e.Owner)
	case mapping == metadata.PerConcreteType && e.IsAbstract():
		return ""
	case e.Table.IsSet():
		return e.Table.Value
	case e.View != "" || e.IsQuery:
		return ""
	case e.Owner != nil && !e.IsMany:
		return tableName(e.Owner)
	case e.Base != nil && m.IsClassic && mapping == metadata.PerType:
		return tableName(e.Base)
	}
	return defaultTableName(e)
}

// defaultTableName is the name that the conventions give an entity's table.
func defaultTableName(e *metadata.Entity) string {
	m, name := e.Model, e.ShortName()
	switch set := m.Sets[e.Type]; {
	case m.IsClassic && !m.Removed["PluralizingTableNameConvention"]:
		name = classicPlural(name)
	case m.IsClassic:
	case set != "" && !e.IsShared && !m.Removed["TableNameFromDbSetConvention"]:
		name = set
	case e.SharesClass:
		name = tableName(e.Owner) + "_" + e.Navigation
	case e.Type != nil && !e.IsShared:
		name = e.Type.String()
	}
	return conventional(m, name)
}

func schemaOf(e *metadata.Entity) string {
	switch {
	case e.Base != nil && e.Root().Mapping == metadata.PerHierarchy:
		return schemaOf(e.Root())
	case e.Schema.IsSet():
		return cmp.Or(e.Schema.Value, e.Model.DefaultSchema)
	case e.Base != nil && tableName(e.Base) != "" && !e.Model.IsClassic:
		return schemaOf(e.Base)
	case e.Owner != nil:
		return schemaOf(e.Owner)
	case e.Joins != nil && !e.Model.IsClassic:
		left, right := e.Joins.Ends[0].Entity, e.Joins.Ends[1].Entity
		if left.Root().Joins == nil && right.Root().Joins == nil && schemaOf(left) == schemaOf(right) {
			return schemaOf(left)
		}
	}
	return e.Model.DefaultSchema
}

// IsInJSON reports whether an owned or complex type is stored in a JSON column, its own or its owner's.
func IsInJSON(e *metadata.Entity) bool {
	for ; e != nil; e = e.Owner {
		if e.JSONColumn.IsSet() {
			return true
		}
	}
	return false
}

// sharingKeys lists the foreign keys that tie an entity to another in the same row of a table.
func sharingKeys(e *metadata.Entity, table Table) []*metadata.ForeignKey {
	var keys []*metadata.ForeignKey
	for _, fk := range e.Root().ForeignKeys {
		if fk.IsIdentifying() && isMappedTo(fk.Principal, table) {
			keys = append(keys, fk)
		}
	}
	return keys
}

func isMappedTo(e *metadata.Entity, table Table) bool {
	return TableOf(e) == table || ViewOf(e) == table ||
		slices.ContainsFunc(e.Fragments, func(f *metadata.Fragment) bool { return fragmentTable(e, f) == table })
}

func fragmentTable(e *metadata.Entity, f *metadata.Fragment) Table {
	return Table{cmp.Or(f.Schema, schemaOf(e)), f.Table}
}

// maxSharing bounds walks over entities that share a table, which may be configured in a circle.
const maxSharing = 32

// sharedRoot is the principal's key property whose column a dependent's key property uses, or p itself.
func sharedRoot(p *metadata.Property, table Table) *metadata.Property {
	for range maxSharing {
		if !p.InPrimaryKey || p.Principal == nil {
			break
		}
		keys := sharingKeys(p.Entity, table)
		if len(keys) == 0 {
			break
		}
		p = keys[0].PrincipalKey.Properties[slices.Index(keys[0].Properties, p)]
	}
	return p
}

func isNamed(p *metadata.Property, table Table) bool {
	return p.ColumnIn(table.Name) != "" || p.Column.Value != ""
}

// ColumnName is the name of a property's column, before any clash with another is settled.
func ColumnName(p *metadata.Property, table Table) string {
	if name := cmp.Or(p.ColumnIn(table.Name), p.Column.Value); name != "" {
		return name
	}
	if root := sharedRoot(p, table); root != p {
		return cmp.Or(root.ColumnIn(table.Name), root.Column.Value, defaultColumnName(root, table))
	}
	return defaultColumnName(p, table)
}

// BaseColumnName is the name of a property's column in no table in particular.
func BaseColumnName(p *metadata.Property) string {
	return cmp.Or(p.Column.Value, conventional(p.Entity.Model, p.Name))
}

func defaultColumnName(p *metadata.Property, table Table) string {
	return conventional(p.Entity.Model, partPrefix(p.Entity, table)+p.Name)
}

// partPrefix is the path of members that leads to an owned or complex type within its owner's table.
func partPrefix(e *metadata.Entity, table Table) string {
	prefix := ""
	for ; e.Owner != nil && (e.IsComplex || isMappedTo(e.Owner, table)); e = e.Owner {
		prefix = e.Navigation + "_" + prefix
	}
	return prefix
}

// ColumnNames is ColumnName for each of a list.
func ColumnNames(properties []*metadata.Property, table Table) []string {
	names := make([]string, len(properties))
	for i, p := range properties {
		names[i] = ColumnName(p, table)
	}
	return names
}

// constraintTable is a table's name as it stands in the name of a constraint.
func constraintTable(m *metadata.Model, table Table) string {
	if m.IsClassic {
		return cmp.Or(table.Schema, "dbo") + "." + table.Name
	}
	return table.Name
}

// KeyName is the name of a primary or alternate key over these columns.
func KeyName(e *metadata.Entity, key *metadata.Key, table Table, columns []string) string {
	if key.Name.Value != "" {
		return key.Name.Value
	}
	if key == e.Root().Key {
		return conventional(e.Model, "PK_"+constraintTable(e.Model, table))
	}
	return conventional(e.Model, "AK_"+table.Name+"_"+strings.Join(columns, "_"))
}

// IndexName is the name of an index over these columns.
func IndexName(m *metadata.Model, index *metadata.Index, table Table, columns []string) string {
	if name := cmp.Or(index.Name.Value, index.ModelName); name != "" {
		return name
	}
	if m.IsClassic {
		return conventional(m, "IX_"+strings.Join(columns, "_"))
	}
	return conventional(m, "IX_"+table.Name+"_"+strings.Join(columns, "_"))
}

// ForeignKeyName is the name of a foreign key over these columns.
func ForeignKeyName(fk *metadata.ForeignKey, table Table, columns []string) string {
	if fk.Name.Value != "" {
		return fk.Name.Value
	}
	return defaultForeignKeyName(fk.Dependent.Model, table, TableOf(fk.Principal), columns)
}

func defaultForeignKeyName(m *metadata.Model, table, principal Table, columns []string) string {
	return conventional(m, "FK_"+constraintTable(m, table)+"_"+constraintTable(m, principal)+"_"+strings.Join(columns, "_"))
}
