package sqlalchemy

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// addItem adds a constraint or an index to a table.
func (s *schema) addItem(t *table, item *eval.Value, at model.Location) {
	name := givenName(item.Get("name"))
	switch item.Name() {
	case "PrimaryKeyConstraint":
		columns := s.names(t, item.Items, at)
		if len(item.Items) == 0 {
			columns = s.keyOf(t)
		}
		if len(columns) > 0 {
			s.Do(at, catalog.AddPrimaryKey{Table: t.Name, Key: model.PrimaryKey{Name: t.conventional("pk", name, columns, ""), Columns: columns}})
		}
	case "UniqueConstraint":
		if columns := s.names(t, item.Items, at); len(columns) > 0 {
			s.addUnique(t, name, columns, at)
		}
	case "ForeignKeyConstraint":
		if columns := s.names(t, item.Arg(0, "columns").List(), at); len(columns) > 0 {
			s.addForeignKey(t, columns, item.Arg(1, "refcolumns"), item, at)
		}
	case "CheckConstraint":
		s.addCheck(t, givenName(item.Arg(1, "name")), item.Arg(0, "sqltext"), at)
	case "ExcludeConstraint":
		s.Do(at, catalog.AddConstraint{Table: t.Name, Constraint: model.Constraint{Name: name, Type: model.Exclude}})
	case "Index":
		s.addIndex(t, item.Arg(0, "name"), item.Items[min(1, len(item.Items)):], item, at)
	default:
		s.Warn(model.ReadUnsupported, at, "%s is not a kind of constraint that erkb knows", item.Name())
	}
}

func (s *schema) addUnique(t *table, name string, columns []string, at model.Location) {
	if name == "" && slices.ContainsFunc(s.Members(t.Name), func(member catalog.Member) bool {
		return member.Kind != catalog.IndexMember && member.Kind != catalog.ForeignKeyMember && member.Kind != catalog.DefaultMember &&
			slices.Equal(member.Columns, columns)
	}) {
		return // the database makes no second index for the same key
	}
	unique := model.Constraint{Name: t.conventional("uq", name, columns, ""), Type: model.Unique, Columns: columns}
	s.Do(at, catalog.AddConstraint{Table: t.Name, Constraint: unique})
}

func (s *schema) addCheck(t *table, name string, condition *eval.Value, at model.Location) {
	if sql := s.sql(condition, at); sql != "" {
		check := model.Constraint{Name: t.conventional("ck", name, nil, ""), Type: model.Check, Expression: sql}
		s.Do(at, catalog.AddConstraint{Table: t.Name, Constraint: check})
	}
}

func (s *schema) addIndex(t *table, name *eval.Value, keys []*eval.Value, options *eval.Value, at model.Location) {
	index := model.Index{
		IsUnique: options.Get("unique").IsTrue(), IsClustered: options.Get("mssql_clustered").IsTrue(),
		Method: orm.IndexMethod(options.Get("postgresql_using", "mysql_using", "mysql_prefix").Str()),
	}
	for _, key := range keys {
		isDescending := key.Is(eval.Call, "desc")
		if key.Is(eval.Call, "desc", "asc") {
			key = cmp.Or(key.Arg(0), key.Of)
		}
		text := s.nameOf(t, key)
		if text == "" {
			if text = s.sql(key, at); text == "" {
				return
			}
		}
		if plain, order, _ := strings.Cut(text, " "); strings.EqualFold(order, "desc") {
			text, isDescending = plain, true
		}
		if index.Columns = append(index.Columns, text); isDescending {
			index.Descending = append(index.Descending, text)
		}
	}
	if index.Name = givenName(name); !name.IsGiven() {
		index.Name = t.conventional("ix", "", index.Columns, "")
	}
	index.Includes = s.names(t, options.Get("postgresql_include", "mssql_include").List(), at)
	engine := orm.Stored("", "postgresql", "mysql", "sqlite", "mssql").In(s.Dialect)
	if where := options.Get(engine + "_where"); where.IsGiven() {
		if index.Filter = s.sql(where, at); index.Filter == "" {
			return
		}
	}
	s.Do(at, catalog.CreateIndex{Table: t.Name, Index: index, IfNotExists: options.Get("if_not_exists").IsTrue()})
}

// columnOf finds the column that an object stands for: a Column, a mapped attribute, or table.c.name.
func (s *schema) columnOf(v *eval.Value) *column {
	if v == nil {
		return nil
	}
	if c, ok := v.Data.(*column); ok {
		return c
	}
	if v.Is(eval.Symbol) && v.Of.Named("c", "columns") && v.Of.Of != nil {
		if t, ok := v.Of.Of.Data.(*table); ok {
			return t.byKey[v.Text]
		}
	}
	return s.columns[v]
}

// nameOf gives the name of a column that is given by name or as an object, or "".
func (s *schema) nameOf(t *table, v *eval.Value) string {
	switch c := cmp.Or(s.columnOf(v), t.byKey[v.Str()]); {
	case c != nil:
		return c.name
	case v.Is(eval.Call, "column", "literal_column"):
		return v.Arg(0).Str()
	case v.Is(eval.Symbol) && v.Of.Is(eval.Class) && t.byKey[v.Text] != nil:
		return t.byKey[v.Text].name
	}
	return v.Str()
}

// names is nil if a column is not known, which it reports.
func (s *schema) names(t *table, given []*eval.Value, at model.Location) []string {
	var names []string
	for _, v := range given {
		if names = append(names, s.nameOf(t, v)); names[len(names)-1] == "" {
			s.Unresolved(at, "a column of this constraint")
			return nil
		}
	}
	return names
}

func (s *schema) addForeignKey(t *table, columns []string, targets, options *eval.Value, at model.Location) {
	key := catalog.ForeignKey{Columns: columns, OnDelete: orm.Action(options.Get("ondelete").Str()), OnUpdate: orm.Action(options.Get("onupdate").Str())}
	for _, target := range targets.List() {
		var name string
		if key.References, name = s.target(t, target); key.References.Name == "" {
			s.Unresolved(at, "the column that this foreign key points at")
			return
		}
		key.ReferencedColumns = append(key.ReferencedColumns, cmp.Or(name, columns[0]))
	}
	key.Name = t.conventional("fk", givenName(options.Get("name")), columns, key.References.Name)
	s.Do(at, catalog.AddForeignKey{Table: t.Name, Key: key})
}

// target reads a column object, or "schema.table.column". A table without a schema is in the metadata's.
func (s *schema) target(from *table, v *eval.Value) (catalog.Name, string) {
	if c := s.columnOf(v); c != nil && c.table != nil {
		return c.table.Name, c.name
	}
	parts := orm.TableName(v.Str())
	name, key := orm.TableName(parts.Schema), parts.Name
	if parts.Schema == "" {
		name, key = orm.TableName(key), ""
	}
	name.Schema = cmp.Or(name.Schema, from.metadata.Get("schema").Str())
	if t := s.tables[name.String()]; t != nil && t.byKey[key] != nil {
		key = t.byKey[key].name
	}
	return name, key
}

// inferTypes gives each column that has no type that of the column which it points at.
func (s *schema) inferTypes() {
	const longestChain = 16
	for _, c := range s.untyped {
		table, name := c.table.Name, c.name
		for range longestChain {
			keys := s.ForeignKeys(table)
			i := slices.IndexFunc(keys, func(key catalog.ForeignKey) bool { return slices.Contains(key.Columns, name) })
			if i < 0 || len(keys[i].Columns) != len(keys[i].ReferencedColumns) {
				break
			}
			table, name = keys[i].References, keys[i].ReferencedColumns[slices.Index(keys[i].Columns, name)]
			if typed := s.Column(table, name); typed != nil && typed.Type != "" {
				_ = s.Try(c.at, catalog.AlterColumn{Table: c.table.Name, Column: c.name, Change: func(column *model.Column) { orm.CopyType(column, typed) }})
				break
			}
		}
	}
	s.untyped = nil
}
