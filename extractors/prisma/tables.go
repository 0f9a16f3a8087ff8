package prisma

import (
	"cmp"
	"strings"

	"erkb/extractors/orm"
	"erkb/model"
)

type resolver struct {
	*orm.Builder
	provider string
	// hasForeignKeys is false under relationMode = "prisma", and in MongoDB.
	hasForeignKeys bool
	// version is Prisma's major version, or 0 where the project does not pin one.
	version int
	blocks  map[string]*block
	tables  map[string]*table
}

// table is a model or view, with its columns by the names of their fields.
type table struct {
	*model.Entity
	block   *block
	columns map[string]*model.Column
}

func resolve(files []*schemaFile, version int) *model.Source {
	r := &resolver{
		Builder: orm.NewBuilder(Kind, model.RoleModel, ""), hasForeignKeys: true, version: version,
		blocks: map[string]*block{}, tables: map[string]*table{},
	}
	var blocks []*block
	for _, file := range files {
		r.Use(file.path)
		r.Add(file.diagnostics...)
		for _, b := range file.blocks {
			if r.declare(b) {
				blocks = append(blocks, b)
			}
		}
	}
	var tables []*table
	for _, b := range blocks {
		switch b.keyword {
		case "enum":
			if enum := r.AddEnum(b.attributes.text("schema"), storedName(b), enumValues(b), b.at); enum != nil {
				enum.Description = b.description
			}
		case "model", "view":
			r.tables[b.name] = r.addTable(b)
			tables = append(tables, r.tables[b.name])
		}
	}
	r.addRelations(tables)
	return r.Finish()
}

// declare takes in a datasource, and reports whether the block defines a new name.
func (r *resolver) declare(b *block) bool {
	switch {
	case b.keyword == "datasource":
		r.provider = b.settings["provider"].text
		r.Dialect = orm.Engine(r.provider)
		mode := cmp.Or(b.settings["relationMode"].text, b.settings["referentialIntegrity"].text)
		r.hasForeignKeys = mode != "prisma" && r.provider != "mongodb"
	case b.keyword == "generator":
	case r.blocks[b.name] != nil:
		r.Warn(model.DuplicateDefinition, b.at, "%s is defined again; the first definition is used", b.name)
	default:
		r.blocks[b.name] = b
		return true
	}
	return false
}

func storedName(b *block) string { return cmp.Or(b.attributes.text("map"), b.name) }

func (f *field) storedName() string { return cmp.Or(f.attributes.text("map"), f.name) }

func enumValues(b *block) []string {
	values := make([]string, len(b.fields))
	for i, f := range b.fields {
		values[i] = f.storedName()
	}
	return values
}

func (r *resolver) isRelation(f *field) bool {
	target := r.blocks[f.typ.text]
	_, isMarked := f.attributes.find("relation")
	return isMarked || target != nil && (target.keyword == "model" || target.keyword == "view")
}

func (r *resolver) addTable(b *block) *table {
	t := &table{r.AddTable(b.attributes.text("schema"), storedName(b), b.at), b, make(map[string]*model.Column, len(b.fields))}
	t.Description, t.Incomplete = b.description, b.isDamaged
	t.Classes = []model.Class{{Name: b.name, Location: b.at}}
	if b.keyword == "view" {
		t.Kind = model.KindView
	}
	for _, f := range b.fields {
		if r.isRelation(f) {
			continue
		}
		if t.columns[f.name] != nil {
			r.Warn(model.DuplicateDefinition, f.at, "%s.%s is defined again; the first definition is used", b.name, f.name)
			continue
		}
		column := r.column(f)
		if column == nil {
			r.Warn(model.ReadUnresolved, f.at, "%s.%s has the type %s, which the schema does not define", b.name, f.name, f.typ.text)
			t.Incomplete = true
			continue
		}
		t.Columns, t.columns[f.name] = append(t.Columns, column), column
		for _, attribute := range f.attributes {
			r.addKey(t, attribute, []value{{text: f.name, items: attribute.items}})
		}
	}
	for _, attribute := range b.attributes {
		r.addKey(t, attribute, attribute.main("fields").list())
	}
	return t
}

// addKey applies an attribute of a field or a model, if it makes a key or an index.
func (r *resolver) addKey(t *table, attribute value, fields []value) {
	kind := attribute.text
	if kind != "id" && kind != "unique" && kind != "index" && kind != "fulltext" || t.Kind == model.KindView {
		return
	}
	columns := r.columnsOf(t, fields, attribute.at)
	if columns == nil {
		return
	}
	name, clustered := attribute.argument("map").text, attribute.argument("clustered").text
	if kind == "id" {
		t.PrimaryKey = &model.PrimaryKey{Name: name, Columns: columns}
		if name == "" && (r.Dialect == model.Postgres || r.Dialect == model.SQLServer) {
			t.PrimaryKey.Name = r.defaultName(t.Name, nil, "pkey")
		}
		if clustered != "" {
			t.PrimaryKey.IsClustered = new(clustered == "true")
		}
		return
	}
	if kind == "unique" {
		name = cmp.Or(name, r.defaultName(t.Name, columns, "key"))
	} else {
		// Unlike that of @@unique, which only the client sees, the name of @@index is the database's.
		name = cmp.Or(name, attribute.argument("name").text, r.defaultName(t.Name, columns, "idx"))
	}
	index := orm.AddIndex(t.Entity, name, columns, attribute.at)
	index.IsUnique, index.IsClustered = kind == "unique", clustered == "true"
	index.Method, index.Filter = orm.IndexMethod(attribute.argument("type").text), attribute.argument("where").main("").text
	if kind == "fulltext" {
		index.Method = kind
	}
	for i, f := range fields {
		if f.argument("sort").text == "Desc" {
			index.Descending = append(index.Descending, columns[i])
		}
	}
}

// columnsOf maps the names of fields to those of their columns. It returns nil if one is unknown.
func (r *resolver) columnsOf(t *table, fields []value, at model.Location) []string {
	var names []string
	for _, f := range fields {
		name, inner, isNested := strings.Cut(f.text, ".")
		column := t.columns[name]
		switch {
		case column == nil:
			r.Warn(model.DanglingReference, at, "%s has no scalar field %s", t.block.name, name)
			return nil
		case isNested:
			names = append(names, column.Name+"."+inner)
		default:
			names = append(names, column.Name)
		}
	}
	return names
}

// defaultName is the name of a key or index, shortened to the engine's limit before its suffix.
func (r *resolver) defaultName(table string, columns []string, suffix string) string {
	name := strings.Join(append([]string{strings.ReplaceAll(table, ".", "_")}, columns...), "_")
	limit := len(name) + len(suffix) + 1
	switch r.Dialect {
	case model.Postgres:
		limit = 63
	case model.MySQL:
		limit = 64
	case model.SQLServer:
		limit = 128
	}
	return strings.ToValidUTF8(name[:min(len(name), limit-len(suffix)-1)], "") + "_" + suffix
}
