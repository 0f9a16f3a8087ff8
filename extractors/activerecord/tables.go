package activerecord

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// definition is the t of create_table and change_table.
type definition struct {
	table catalog.Name
	// isNew is set in create_table, which makes its indexes and keys once it has all its columns.
	isNew bool
	later []func()
}

func (c *connection) changeTable(name string, table catalog.Name, call *eval.Value) (isKnown bool) {
	at := call.Location()
	switch name {
	case "create_table":
		c.createTable(table, call)
	case "change_table":
		c.yield(&definition{table: table}, call)
	case "create_join_table":
		c.createJoinTable(table.Name, call)
	case "drop_join_table":
		c.Do(at, catalog.DropTable{Table: joinTable(table.Name, call.Arg(0).Str(), call)})
	case "drop_table", "drop_view", "drop_virtual_table":
		c.Do(at, catalog.DropTable{Table: table})
		for _, more := range call.Items {
			if name == "drop_table" {
				c.Do(at, catalog.DropTable{Table: orm.TableName(more.Str())})
			}
		}
	case "rename_table":
		if to := orm.TableName(c.Required(call.Arg(0), at, "the table's new name")); to.Name != "" {
			c.keepingIndexNames(table, to, at, catalog.RenameTable{Table: table, To: to})
		}
	case "change_table_comment":
		c.Do(at, catalog.Describe{Kind: catalog.TableObject, Name: table, Text: call.Arg(0, "to").Str()})
	case "create_view":
		view := catalog.CreateView{View: table, Replace: true, Definition: orm.ViewDefinition(call.Get("sql_definition").Str(), c.Dialect, at)}
		if call.Get("materialized").IsTrue() {
			view.Traits = []model.Trait{model.TraitMaterialized}
		}
		c.Do(at, view)
	case "create_virtual_table":
		c.createVirtualTable(table, call)
	default:
		return false
	}
	return true
}

func (c *connection) yield(d *definition, call *eval.Value) {
	if block := call.Block(); block.Is(eval.Function) {
		t := &eval.Value{Text: "t", Data: d}
		t.Members.Set("name", eval.Text(d.table.String()))
		c.Machine.Invoke(block, t)
	}
}

func (c *connection) createTable(table catalog.Name, call *eval.Value) {
	at := call.Location()
	if call.Get("temporary").IsTrue() || c.Entity(table) != nil && call.Get("if_not_exists").IsTrue() {
		return
	}
	if call.Get("force").IsTrue() {
		c.Do(at, catalog.DropTable{Table: table})
	}
	c.Do(at, catalog.CreateTable{Table: table, Description: call.Get("comment").Str(), Incomplete: call.Get("as") != nil})
	key, id := call.Get("primary_key"), call.Get("id")
	hasID := (id == nil || id.IsTrue()) && call.Get("as") == nil
	if hasID && !key.Is(eval.List) {
		options := eval.Merge(call, id)
		options.Entries.Set("comment", cmp.Or(id.Get("comment"), eval.Nothing()))
		at.EndLine = 0
		c.addKeyColumn(table, cmp.Or(key.Str(), "id"), cmp.Or(id.Str(), id.Get("type").Str()), options, at)
	}
	d := &definition{table: table, isNew: true}
	c.yield(d, call)
	if hasID && key.Is(eval.List) {
		c.Do(at, catalog.AddPrimaryKey{Table: table, Key: model.PrimaryKey{Columns: c.NameList(key, at, "the primary key")}})
	}
	for _, step := range d.later {
		step()
	}
}

// joinTable joins two names in order, and writes a prefix that they share only once.
func joinTable(a, b string, call *eval.Value) catalog.Name {
	a, b = min(a, b), max(a, b)
	shared := 0
	for i := 0; i < min(len(a), len(b))-1 && a[i] == b[i]; i++ {
		if a[i] == '_' {
			shared = i + 1
		}
	}
	return orm.TableName(cmp.Or(call.Get("table_name").Str(), a+"_"+b[shared:]))
}

func (c *connection) createJoinTable(first string, call *eval.Value) {
	at, second := call.Location(), call.Arg(0).Str()
	d := &definition{table: joinTable(first, second, call), isNew: true}
	c.Do(at, catalog.CreateTable{Table: d.table, Description: call.Get("comment").Str()})
	options := eval.Merge()
	options.Entries.Set("null", eval.Truth(false))
	options.Entries.Set("index", eval.Truth(false))
	for _, name := range []string{first, second} {
		c.addReference(d.table, c.inflections.Singular(name), eval.Merge(options, call.Get("column_options")), at)
	}
	c.yield(d, call)
	for _, step := range d.later {
		step()
	}
}

func (c *connection) createVirtualTable(table catalog.Name, call *eval.Value) {
	created := catalog.CreateTable{Table: table, Traits: []model.Trait{model.TraitVirtual}}
	arguments, _ := call.Arg(1).Strings()
	for _, argument := range arguments {
		if name, _, _ := strings.Cut(argument, " "); !strings.Contains(argument, "=") {
			created.Columns = append(created.Columns, &model.Column{Name: name})
		}
	}
	c.Do(call.Location(), created)
}

// define carries out a method of t, most of which are a statement without its table.
func (c *connection) define(d *definition, call *eval.Value) *eval.Value {
	at, name := call.Location(), call.Text
	switch name {
	case "index", "foreign_key", "check_constraint", "unique_constraint", "exclusion_constraint":
		if d.isNew {
			d.later = append(d.later, func() { c.change("add_"+name, d.table, call) })
			return nil
		}
		name = "add_" + name
	case "column", "timestamps":
		name = "add_" + name
	case "change", "rename", "remove":
		name += "_column"
	case "change_default", "change_null":
		name = "change_column_" + strings.TrimPrefix(name, "change_")
	case "references", "belongs_to", "remove_references", "remove_belongs_to":
		for _, reference := range c.NameList(eval.ListOf(call.Items...), at, "the name of this reference") {
			method := "add_reference"
			if strings.HasPrefix(name, "remove_") {
				method = "remove_reference"
			}
			c.change(method, d.table, withArguments(call, eval.Text(reference)))
		}
		return nil
	case "respond_to?":
		return eval.Truth(!call.Arg(0).Is(eval.String, "jsonb") || c.Dialect == "" || c.Dialect == model.Postgres)
	case "primary_key":
		c.addKeyColumn(d.table, c.Required(call.Arg(0), at, "the column's name"), call.Arg(1).Str(), call, at)
		return nil
	}
	verb, _, _ := strings.Cut(name, "_")
	if call.Text == "remove" {
		name = "remove_columns"
	}
	if slices.Contains([]string{"add", "remove", "rename", "change"}, verb) || strings.HasSuffix(name, "?") {
		return c.change(name, d.table, call)
	}
	if storeType(name, eval.Nothing(), c.Dialect).Postgres == "" {
		c.Warn(model.ReadUnsupported, at, "t.%s is not a type that erkb knows, so its columns are left out", name)
		c.Do(at, catalog.AlterTable{Table: d.table, Change: func(table *model.Entity) { table.Incomplete = true }})
		return nil
	}
	for _, column := range c.NameList(eval.ListOf(call.Items...), at, "the column's name") {
		c.change("add_column", d.table, withArguments(call, eval.Text(column), eval.Text(name)))
	}
	return nil
}
