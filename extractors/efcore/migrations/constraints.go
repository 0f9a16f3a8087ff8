package migrations

import (
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/relational"
	"erkb/model"
)

func (r *replay) constraintOperation(c *eval.Call) func(*operation) {
	a := argumentsOf(c, "name", "table", "column", "schema")
	switch c.Name {
	case "AddPrimaryKey":
		return r.addPrimaryKey(a, a.table("table", "schema"), a.list("column"))
	case "AddUniqueConstraint":
		return r.addUnique(a, a.table("table", "schema"), a.list("column"))
	case "AddCheckConstraint", "CreateCheckConstraint":
		a = argumentsOf(c, "name", "table", "sql", "schema")
		return r.addCheck(a, a.table("table", "schema"))
	case "AddForeignKey":
		a = argumentsOf(c, "name", "table", "column", "principalTable", "schema", "principalSchema", "principalColumn", "onUpdate", "onDelete")
		return r.addForeignKey(a, a.table("table", "schema"), a.list("column"))
	case "CreateIndex":
		return r.createIndex(argumentsOf(c, "name", "table", "column", "schema", "unique", "filter", "descending"))
	case "RenameIndex":
		a = argumentsOf(c, "name", "newName", "table", "schema")
		return r.then(c, catalog.RenameIndex{Table: a.table("table", "schema"), Name: a.text("name"), To: a.text("newName")})
	}
	a = argumentsOf(c, "name", "table", "schema")
	switch c.Name {
	case "DropPrimaryKey":
		return r.then(c, catalog.DropPrimaryKey{Table: a.table("table", "schema")})
	case "DropForeignKey":
		return r.then(c, catalog.DropForeignKey{Table: a.table("table", "schema"), Name: a.text("name")})
	case "DropUniqueConstraint", "DropCheckConstraint":
		return r.then(c, catalog.DropConstraint{Table: a.table("table", "schema"), Name: a.text("name")})
	case "DropIndex":
		return r.then(c, catalog.DropIndex{Table: a.table("table", "schema"), Name: a.text("name")})
	}
	return nil
}

func (r *replay) addPrimaryKey(a arguments, table catalog.Name, columns []string) func(*operation) {
	key, at := model.PrimaryKey{Name: a.text("name"), Columns: columns}, a.Location()
	return func(o *operation) {
		if isClustered, isGiven := o.annotations["SqlServer:Clustered"].(bool); isGiven {
			key.IsClustered = &isClustered
		}
		r.catalog.Apply(at, catalog.AddPrimaryKey{Table: table, Key: key})
	}
}

func (r *replay) addUnique(a arguments, table catalog.Name, columns []string) func(*operation) {
	constraint := model.Constraint{Name: a.text("name"), Type: model.Unique, Columns: columns}
	return r.then(a.Call, catalog.AddConstraint{Table: table, Constraint: constraint})
}

func (r *replay) addCheck(a arguments, table catalog.Name) func(*operation) {
	constraint := model.Constraint{Name: a.text("name"), Type: model.Check, Expression: a.text("sql")}
	return r.then(a.Call, catalog.AddConstraint{Table: table, Constraint: constraint})
}

func (r *replay) addForeignKey(a arguments, table catalog.Name, columns []string) func(*operation) {
	action := func(name string) model.Action {
		return relational.Action(a.Enum(slices.Index(a.names, name), name), r.options.Dialect)
	}
	return r.then(a.Call, catalog.AddForeignKey{Table: table, Key: catalog.ForeignKey{
		Name: a.text("name"), Columns: columns, References: a.table("principalTable", "principalSchema"),
		ReferencedColumns: a.list("principalColumn"), OnDelete: action("onDelete"), OnUpdate: action("onUpdate"),
	}})
}

func (r *replay) createIndex(a arguments) func(*operation) {
	table, at := a.table("table", "schema"), a.Location()
	index := model.Index{Name: a.text("name"), Columns: a.list("column"), IsUnique: a.value("unique") == true, Filter: a.text("filter")}
	if orders, isGiven := a.value("descending").(*eval.List); isGiven {
		for i, column := range index.Columns {
			if len(orders.Items) == 0 || i < len(orders.Items) && orders.Items[i] == true {
				index.Descending = append(index.Descending, column)
			}
		}
	}
	return func(o *operation) {
		index.IsClustered = o.annotations["SqlServer:Clustered"] == true
		index.Includes = slices.Concat(a.With("", o.annotations["SqlServer:Include"]).Texts(0), a.With("", o.annotations["Npgsql:IndexInclude"]).Texts(0))
		index.Method = strings.TrimPrefix(strings.ToLower(o.text("Npgsql:IndexMethod")), "btree")
		r.catalog.Apply(at, catalog.CreateIndex{Table: table, Index: index})
	}
}
