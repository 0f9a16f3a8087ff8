package migrations

import (
	"erkb/extractors/catalog"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/relational"
	"erkb/model"
)

func (r *replay) columnOperation(c *eval.Call) func(*operation) {
	switch at := c.Location(); c.Name {
	case "AddColumn", "AlterColumn":
		a := argumentsOf(c, "name", "table", "type", "unicode", "maxLength", "rowVersion", "schema", "nullable", "defaultValue", "defaultValueSql")
		table, column := a.table("table", "schema"), r.column(a, nil)
		return func(o *operation) {
			annotateColumn(column, o)
			if c.Name == "AddColumn" {
				r.catalog.Apply(at, catalog.AddColumn{Table: table, Column: column})
				return
			}
			r.catalog.Apply(at, catalog.AlterColumn{Table: table, Column: column.Name, Change: func(old *model.Column) {
				column.IsPrimaryKey = old.IsPrimaryKey
				*old = *column
			}})
		}
	case "DropColumn":
		a := argumentsOf(c, "name", "table", "schema")
		return r.then(c, catalog.DropColumn{Table: a.table("table", "schema"), Column: a.text("name")})
	case "RenameColumn":
		a := argumentsOf(c, "name", "table", "newName", "schema")
		return r.then(c, catalog.RenameColumn{Table: a.table("table", "schema"), Column: a.text("name"), To: a.text("newName")})
	}
	return nil
}

// column reads the arguments that describe a column. Older migrations leave its type to the provider.
// If adjust is set, it has the last word on the facets.
func (r *replay) column(a arguments, adjust func(*metadata.Property)) *model.Column {
	p := &metadata.Property{Entity: &metadata.Entity{Model: &metadata.Model{Options: r.options}}, Type: a.TypeArg(0), Facets: &metadata.Facets{}}
	p.ColumnType.Value = a.text("type")
	for _, facet := range []struct {
		name    string
		setting *metadata.Setting[int]
	}{{"maxLength", &p.MaxLength}, {"precision", &p.Precision}, {"scale", &p.Scale}} {
		if number, isGiven := a.value(facet.name).(int64); isGiven {
			facet.setting.Set(int(number), metadata.Explicit)
		}
	}
	if isUnicode, isGiven := a.value("unicode").(bool); isGiven {
		p.IsUnicode.Set(isUnicode, metadata.Explicit)
	}
	p.IsFixedLength.Value = a.value("fixedLength") == true
	if a.value("rowVersion") == true {
		p.IsConcurrencyToken.Value, p.Generated.Value = true, metadata.OnAddOrUpdate
	}
	if adjust != nil {
		adjust(p)
	}
	column := &model.Column{
		Name: a.text("name"), Type: relational.StoreType(p), Nullable: new(a.value("nullable") == true),
		Default: a.text("defaultValueSql"), Computed: a.text("computedColumnSql"), IsPersisted: a.value("stored") == true,
		Description: a.text("comment"), Collation: a.text("collation"), Location: a.Location(),
	}
	if p.DefaultValue.Value = a.value("defaultValue"); column.Default == "" && column.Type != "rowversion" {
		column.Default = relational.DefaultValue(p)
	}
	return column
}
