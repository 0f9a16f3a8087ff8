package ddl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltext"
	"erkb/model/sqltype"
)

func (s *script) claim(table *model.Entity, name string) string {
	return s.Quote(s.Claim(s.Qualified(&table.Object).Schema, name, table.Name))
}

func (s *script) constraintName(table *model.Entity, name string) string {
	if name == "" || name == "PRIMARY" {
		return ""
	}
	return "CONSTRAINT " + s.claim(table, name)
}

// columnList spells names as the table does. It is "" if one is no column.
func (s *script) columnList(table *model.Entity, names []string) string {
	spelled := make([]string, len(names))
	for i, name := range names {
		column := table.Column(name)
		if column == nil {
			return ""
		}
		spelled[i] = column.Name
	}
	return when(len(names) > 0, "("+sqltext.QuoteAll(s.Dialect, spelled)+")")
}

func (s *script) constraints(table *model.Entity) (parts []string) {
	if columns := s.columnList(table, table.KeyColumns()); columns != "" && !s.isRowID(table) {
		isHeap := table.PrimaryKey.IsClustered != nil && !*table.PrimaryKey.IsClustered ||
			slices.ContainsFunc(table.Indexes, func(index *model.Index) bool { return index.IsClustered })
		parts = append(parts, join(s.constraintName(table, table.PrimaryKey.Name), "PRIMARY KEY", when(isHeap && s.Dialect == model.SQLServer, "NONCLUSTERED"), columns))
	}
	for _, constraint := range table.Constraints {
		switch columns := s.columnList(table, constraint.Columns); {
		case constraint.Type == model.Check:
			parts = append(parts, s.check(table, constraint))
		case constraint.Type == model.Unique && columns != "":
			parts = append(parts, join(s.constraintName(table, constraint.Name), "UNIQUE", columns))
		default:
			s.cannotExpress(table, join("the constraint", constraint.Name))
		}
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

func (s *script) check(table *model.Entity, check *model.Constraint) string {
	sql, _, ok := s.Expression(table, nil, check.Expression, sqltext.AsCondition)
	if !ok {
		s.cannotExpress(table, "the check "+cmp.Or(check.Name, check.Expression))
		return ""
	}
	return join(s.constraintName(table, check.Name), "CHECK", enclosed(sql))
}

const longestMySQLName = 64

func (s *script) index(table *model.Entity, index *model.Index) {
	name := cmp.Or(index.Name, "ix_"+table.Name+"_"+strings.Join(index.Columns, "_"))
	kind, using, isKnown := s.indexMethod(table, index)
	keys, ok := s.indexKeys(table, index)
	filter := ""
	if index.Filter != "" && (s.Dialect != model.MySQL || !index.CoversAllValues()) {
		sql, _, isFilterKnown := s.Expression(table, nil, index.Filter, sqltext.AsCondition)
		filter, ok = "WHERE "+sql, ok && isFilterKnown && s.Dialect != model.MySQL
	}
	if !ok || !isKnown {
		s.cannotExpress(table, "the index "+name)
		return
	}
	includes := s.columnList(table, index.Includes)
	quoted := s.Quote(name)
	if s.Dialect == model.Postgres || s.Dialect == model.SQLite || s.Dialect == model.MySQL && len(name) > longestMySQLName {
		quoted = s.claim(table, name)
	}
	s.statement("%s", join("CREATE", when(index.IsUnique, "UNIQUE"), when(index.IsClustered && s.Dialect == model.SQLServer, "CLUSTERED"), kind,
		"INDEX", quoted, "ON", s.Name(&table.Object), using, keys, when(includes != "" && s.Dialect.DefaultSchema() != "", "INCLUDE "+includes), filter))
}

// indexMethod returns the words before INDEX and those after the table's name.
func (s *script) indexMethod(table *model.Entity, index *model.Index) (kind, using string, isKnown bool) {
	switch method := strings.ToLower(index.Method); {
	case method == "" || method == "btree" || method == "hash" && (s.Dialect != model.Postgres || !s.isNative(table)):
		return "", "", len(index.Columns) > 0
	case !s.isNative(table):
		return "", "", false
	case s.Dialect == model.Postgres:
		// Text has no default operator class for these methods, and the model does not hold the one that was named.
		isText := slices.ContainsFunc(index.Columns, func(name string) bool {
			column := table.Column(name)
			return column == nil || s.ValueType(table, column).Family == sqltype.String && s.ValueType(table, column).Array == 0
		})
		return "", "USING " + method, slices.Contains([]string{"hash", "brin"}, method) || slices.Contains([]string{"gin", "gist", "spgist"}, method) && !isText
	default:
		return strings.ToUpper(method), "", method == "columnstore" || s.Dialect == model.MySQL && (method == "fulltext" || method == "spatial")
	}
}

func (s *script) indexKeys(table *model.Entity, index *model.Index) (list string, ok bool) {
	keys := make([]string, len(index.Columns))
	for i, name := range index.Columns {
		if column := table.Column(name); column != nil {
			keys[i] = s.Quote(column.Name)
		} else if sql, _, ok := s.Expression(table, nil, name, sqltext.AsStored); ok && s.Dialect != model.SQLServer {
			keys[i] = enclosed(sql)
		} else {
			return "", false
		}
		keys[i] = join(keys[i], when(slices.Contains(index.Descending, name), "DESC"))
	}
	return when(len(keys) > 0, "("+strings.Join(keys, ", ")+")"), true
}

func (s *script) foreignKeys(table *model.Entity) (keys []string) {
	for _, relationship := range s.Outgoing(table) {
		from, to := relationship.Ends()
		_, parent := s.Ends(relationship)
		if why := s.obstacle(relationship, table, parent); why != "" {
			s.leftOut(table, "the relationship to "+to.QualifiedName(), why)
			continue
		}
		onDelete, onUpdate := s.action("DELETE", relationship.OnDelete), s.action("UPDATE", relationship.OnUpdate)
		if onDelete+onUpdate != "" && s.Dialect == model.SQLServer && !s.isNative(table) && !s.joinCascade(table, parent) {
			s.leftOut(table, "the cascade from "+to.QualifiedName(), "SQL Server may refuse it as a cycle or a second path")
			onDelete, onUpdate = "", ""
		}
		keys = append(keys, join(s.constraintName(table, relationship.Name), "FOREIGN KEY", s.columnList(table, from.Columns),
			"REFERENCES", s.Name(&parent.Object), s.columnList(parent, relationship.ReferencedColumns(parent)), onDelete, onUpdate))
	}
	return keys
}

// obstacle says why a relationship cannot be a foreign key, or is "".
func (s *script) obstacle(relationship *model.Relationship, child, parent *model.Entity) string {
	if parent == nil || parent.Kind != child.Kind {
		return "that is not one of the tables"
	}
	from, _ := relationship.Ends()
	referenced := relationship.ReferencedColumns(parent)
	switch {
	case relationship.IsLogical:
		return "only the code knows it"
	case relationship.Type == model.ManyToMany:
		return "no source gives its join table"
	case len(from.Columns) != len(referenced) || s.columnList(child, from.Columns) == "" || s.columnList(parent, referenced) == "":
		return "no source gives its columns"
	}
	unfiltered := *parent
	unfiltered.Indexes = slices.DeleteFunc(slices.Clone(parent.Indexes), func(index *model.Index) bool { return index.Filter != "" })
	if unfiltered.ForeignKeyCardinality(referenced) != model.OneToOne {
		return "the columns that it refers to are not unique"
	}
	for i, name := range from.Columns {
		if !s.isNative(child) && !s.canRefer(child, child.Column(name), parent, parent.Column(referenced[i])) {
			return fmt.Sprintf("%s and %s differ in type", name, referenced[i])
		}
	}
	return ""
}

// canRefer applies each dialect's demand on the types at the two ends of a foreign key.
func (s *script) canRefer(child *model.Entity, own *model.Column, parent *model.Entity, other *model.Column) bool {
	family := s.ValueType(child, own).Family
	if s.Dialect == model.SQLServer || s.Dialect == model.MySQL && family != sqltype.String {
		ownType, _ := s.Type(child, own)
		otherType, _ := s.Type(parent, other)
		return ownType == otherType
	}
	return s.Dialect == model.SQLite || family == s.ValueType(parent, other).Family
}

func (s *script) action(event string, action model.Action) string {
	isKnown := slices.Contains([]model.Action{model.Cascade, model.SetNull, model.SetDefault}, action) || action == model.Restrict && s.Dialect != model.SQLServer
	return when(isKnown, "ON "+event+" "+string(action))
}

// joinCascade is false where a cascade already connects the two tables.
func (s *script) joinCascade(a, b *model.Entity) bool {
	root := func(table *model.Entity) *model.Entity {
		for s.cascades[table] != nil {
			if above := s.cascades[s.cascades[table]]; above != nil {
				s.cascades[table] = above
			}
			table = s.cascades[table]
		}
		return table
	}
	if a, b = root(a), root(b); a != b {
		s.cascades[a] = b
	}
	return a != b
}
