package kbjson

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/diagram"
	"erkb/model"
)

type tblsTable struct {
	Name, Type, Comment  string
	Columns              []tblsColumn
	Indexes, Constraints []tblsPart
}

type tblsColumn struct {
	Name, Type, Comment string
	Nullable            *bool
	Default             *sqlValue
	ExtraDef            string `json:"extra_def"`
}

// tblsPart is an index or a constraint. Def is its SQL, or a description of it.
type tblsPart struct {
	Name, Type, Def string
	Columns         []string
	ReferencedTable string `json:"referenced_table"`
}

type tblsRelation struct {
	Table, Cardinality, Def string
	Columns                 []string
	ParentTable             string   `json:"parent_table"`
	ParentColumns           []string `json:"parent_columns"`
	ParentCardinality       string   `json:"parent_cardinality"`
}

func isTbls(root map[string]value) bool {
	return slices.ContainsFunc(root["tables"].items(), func(table value) bool {
		members := table.members()
		return members["name"].is('"') && members["columns"].is('[') && (members["type"].is('"') || root["relations"].is('['))
	})
}

func (r *reader) tbls(root map[string]value) *model.Source {
	source := &model.Source{Role: model.RoleDiagram}
	var driver struct{ Name string }
	r.decode(root["driver"], &driver)
	source.Dialect, _ = model.ParseDialect(driver.Name)
	entities, foreignKeys := map[string]*model.Entity{}, map[string][]tblsPart{}
	for _, item := range root["tables"].items() {
		var table tblsTable
		if r.decode(item, &table); table.Name == "" {
			r.warn(item, "the table has no name")
			continue
		}
		entities[table.Name] = r.tblsEntity(&table, item, source.Dialect)
		foreignKeys[table.Name] = slices.DeleteFunc(table.Constraints, func(part tblsPart) bool { return part.Type != "FOREIGN KEY" })
		source.Entities = append(source.Entities, entities[table.Name])
	}
	for _, item := range r.list(root["relations"]) {
		var relation tblsRelation
		if r.decode(item, &relation); relation.Table == "" || relation.ParentTable == "" {
			r.warn(item, "a relation needs table and parent_table")
			continue
		}
		relationship := relation.toModel(entities[relation.Table], foreignKeys[relation.Table])
		relationship.Sources = r.origin(item)
		source.Relationships = append(source.Relationships, relationship)
	}
	for _, item := range r.list(root["enums"]) {
		enum := &model.Enum{}
		r.decode(item, enum)
		name := diagram.SplitName(enum.Name)
		enum.Object = model.Object{Schema: name.Schema, Name: name.Name, Sources: r.origin(item)}
		source.Enums = append(source.Enums, enum)
	}
	return source
}

func (r *reader) tblsEntity(table *tblsTable, item value, dialect model.Dialect) *model.Entity {
	name := diagram.SplitName(table.Name)
	entity := &model.Entity{Object: model.Object{Schema: name.Schema, Name: name.Name, Description: table.Comment, Sources: r.origin(item)}}
	if strings.Contains(strings.ToUpper(table.Type), "VIEW") {
		entity.Kind = model.KindView
	}
	places := item.members()["columns"].items()
	for i := range min(len(places), len(table.Columns)) {
		if column := table.Columns[i].toModel(dialect); column.Name != "" {
			column.Location = r.at(places[i])
			entity.Columns = append(entity.Columns, column)
		}
	}
	at := entity.Origin().Location
	for _, part := range table.Constraints {
		part.addConstraint(entity, at)
	}
	for _, part := range table.Indexes {
		backsKey := slices.ContainsFunc(table.Constraints, func(key tblsPart) bool {
			return (key.Type == "PRIMARY KEY" || key.Type == "UNIQUE") && key.Name == part.Name && slices.Equal(key.Columns, part.Columns)
		})
		if !backsKey {
			entity.Indexes = append(entity.Indexes, part.index(at))
		}
	}
	return entity
}

func (c tblsColumn) toModel(dialect model.Dialect) *model.Column {
	column := &model.Column{Name: c.Name, Type: c.Type, Nullable: c.Nullable, Description: c.Comment}
	if c.Default != nil {
		column.Default = string(*c.Default)
		if dialect == model.MySQL && isBareText(column.Default, c.ExtraDef) {
			column.Default = "'" + strings.ReplaceAll(column.Default, "'", "''") + "'"
		}
	}
	const generated = "GENERATED ALWAYS AS ("
	switch extra := strings.ToUpper(c.ExtraDef); {
	case strings.HasPrefix(c.ExtraDef, generated) && strings.Contains(c.ExtraDef, ")"):
		column.Computed = c.ExtraDef[len(generated):strings.LastIndexByte(c.ExtraDef, ')')]
		column.IsPersisted = strings.HasSuffix(extra, "STORED")
	case strings.Contains(extra, "AUTO_INCREMENT") || strings.Contains(extra, "IDENTITY"):
		column.IsIdentity = true
	case strings.HasPrefix(column.Default, "nextval("):
		column.IsIdentity, column.Default = true, ""
	}
	return column
}

// isBareText spots a string default, which MySQL's catalog gives without its quotes.
func isBareText(value, extra string) bool {
	_, err := strconv.ParseFloat(value, 64)
	return err != nil && !strings.ContainsAny(value, "'(") && !strings.Contains(extra, "DEFAULT_GENERATED") &&
		!model.ContainsName([]string{"CURRENT_TIMESTAMP", "NULL", "true", "false"}, value)
}

// givenName leaves out the names that tbls makes up or shortens.
func (p tblsPart) givenName() string {
	if p.Name == "PRIMARY" || strings.HasPrefix(p.Name, "-") || strings.HasSuffix(p.Name, "_*") || strings.HasPrefix(p.Name, "sqlite_autoindex_") {
		return ""
	}
	return p.Name
}

func (p tblsPart) addConstraint(entity *model.Entity, at model.Location) {
	switch p.Type {
	case "PRIMARY KEY":
		// SQLite lists each column of the key as a constraint named after it, and may then list the whole key.
		key := cmp.Or(entity.PrimaryKey, &model.PrimaryKey{})
		for _, column := range p.Columns {
			if !slices.Contains(key.Columns, column) {
				key.Columns, entity.PrimaryKey = append(key.Columns, column), key
			}
		}
		if !slices.Contains(p.Columns, p.Name) {
			key.Name = p.givenName()
		}
	case "UNIQUE":
		entity.Constraints = append(entity.Constraints, &model.Constraint{Name: p.givenName(), Type: model.Unique, Columns: p.Columns, Location: at})
	case "CHECK":
		expression := p.Def
		if start, end := strings.IndexByte(p.Def, '('), strings.LastIndexByte(p.Def, ')'); start >= 0 && end > start {
			expression = p.Def[start+1 : end]
		}
		entity.Constraints = append(entity.Constraints, &model.Constraint{Name: p.givenName(), Type: model.Check, Expression: expression, Location: at})
	}
}

func (p tblsPart) index(at model.Location) *model.Index {
	index := &model.Index{Name: p.givenName(), Columns: p.Columns, Location: at}
	index.IsUnique = strings.HasPrefix(p.Def, "CREATE UNIQUE") || strings.HasPrefix(p.Def, "UNIQUE") || strings.Contains(p.Def, ", unique,")
	index.IsClustered = strings.HasPrefix(p.Def, "CLUSTERED")
	definition, filter, _ := strings.Cut(p.Def, " WHERE ")
	index.Filter = filter
	if _, included, found := strings.Cut(definition, " INCLUDE ("); found {
		for name := range strings.SplitSeq(strings.TrimSuffix(included, ")"), ", ") {
			index.Includes = append(index.Includes, diagram.Unquote(name))
		}
		index.Columns = slices.DeleteFunc(index.Columns, func(name string) bool { return slices.Contains(index.Includes, name) })
	}
	if _, using, found := strings.Cut(definition, " USING "); found {
		if method, _, _ := strings.Cut(strings.ToLower(using), " "); method != "btree" {
			index.Method = method
		}
	}
	return index
}

func (t tblsRelation) toModel(child *model.Entity, foreignKeys []tblsPart) *model.Relationship {
	from, to := diagram.SplitName(t.Table), diagram.SplitName(t.ParentTable)
	relationship := &model.Relationship{
		Type: model.ManyToOne,
		From: model.End{Schema: from.Schema, Entity: from.Name, Columns: t.Columns},
		To:   model.End{Schema: to.Schema, Entity: to.Name, Columns: t.ParentColumns},
	}
	switch {
	case strings.HasSuffix(t.Cardinality, "more") && strings.HasSuffix(t.ParentCardinality, "more"):
		relationship.Type = model.ManyToMany
	case strings.HasSuffix(t.Cardinality, "one"):
		relationship.Type = model.OneToOne
	case t.Cardinality == "" && child != nil:
		relationship.Type = child.ForeignKeyCardinality(t.Columns)
	}
	definition := t.Def
	for _, key := range foreignKeys {
		if slices.Equal(key.Columns, t.Columns) && strings.HasSuffix(t.ParentTable, key.ReferencedTable) {
			relationship.Name, definition = key.givenName(), key.Def
		}
	}
	relationship.OnDelete, relationship.OnUpdate = actionOn("DELETE", definition), actionOn("UPDATE", definition)
	return relationship
}

func actionOn(event, definition string) model.Action {
	_, after, _ := strings.Cut(spelled(definition), " ON "+event+" ")
	for _, action := range []model.Action{model.NoAction, model.Cascade, model.SetNull, model.SetDefault, model.Restrict} {
		if strings.HasPrefix(after, string(action)) {
			return action
		}
	}
	return ""
}
