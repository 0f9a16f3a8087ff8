package migrations

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// classic is EF6's DbMigration, whose operations are its own methods.
type classic struct{ *replay }

func (classic) Class() (string, []*clr.Type) { return "DbMigration", nil }

// dotted reads "dbo.Orders".
func dotted(name string) catalog.Name {
	name = strings.NewReplacer("[", "", "]", "").Replace(name)
	dot := strings.IndexByte(name, '.')
	return catalog.Name{Schema: name[:max(dot, 0)], Name: name[dot+1:]}
}

func (r classic) Invoke(c *eval.Call) (eval.Value, bool) {
	if c.Name == "CreateTable" {
		return r.createTable(argumentsOf(c, "name", "columnsAction")), true
	}
	change, isFound := r.tableChange(c)
	if !isFound {
		change, isFound = r.constraintChange(c)
	}
	if change != nil && !c.IsUnresolved {
		r.catalog.Apply(c.Location(), change)
	}
	return nil, isFound
}

func (r classic) tableChange(c *eval.Call) (catalog.Operation, bool) {
	a := argumentsOf(c, "table", "name", "newName")
	switch c.Name {
	case "AddColumn":
		return catalog.AddColumn{Table: dotted(a.text("table")), Column: r.namedColumn(a)}, true
	case "AlterColumn":
		column := r.namedColumn(a)
		return catalog.AlterColumn{Table: dotted(a.text("table")), Column: column.Name, Change: func(old *model.Column) {
			// SQL Server cannot alter whether a column is an identity, and EF6 does not try.
			old.Type, old.Nullable, old.Default = column.Type, column.Nullable, cmp.Or(column.Default, old.Default)
		}}, true
	case "DropColumn":
		return catalog.DropColumn{Table: dotted(a.text("table")), Column: a.text("name")}, true
	case "RenameColumn":
		return catalog.RenameColumn{Table: dotted(a.text("table")), Column: a.text("name"), To: a.text("newName")}, true
	case "RenameIndex":
		return catalog.RenameIndex{Table: dotted(a.text("table")), Name: a.text("name"), To: a.text("newName")}, true
	}
	a = argumentsOf(c, "name", "newName")
	switch c.Name {
	case "DropTable":
		return catalog.DropTable{Table: dotted(a.text("name"))}, true
	case "RenameTable":
		return catalog.RenameTable{Table: dotted(a.text("name")), To: catalog.Name{Name: a.text("newName")}}, true
	case "MoveTable":
		schema := argumentsOf(c, "name", "newSchema").text("newSchema")
		return catalog.RenameTable{Table: dotted(a.text("name")), To: catalog.Name{Schema: cmp.Or(schema, "dbo")}}, true
	case "Sql":
		r.otherOperation(c)(nil)
		return nil, true
	}
	return nil, strings.HasSuffix(c.Name, "StoredProcedure") || c.Name == "AlterTableAnnotations"
}

func (r classic) constraintChange(c *eval.Call) (catalog.Operation, bool) {
	a := argumentsOf(c, "table", "column", "name", "clustered")
	table, _ := c.Text(0, "table", "dependentTable")
	switch c.Name {
	case "AddPrimaryKey":
		return classicKey(a, table, a.list("column")), true
	case "DropPrimaryKey":
		return catalog.DropPrimaryKey{Table: dotted(table)}, true
	case "CreateIndex":
		a = argumentsOf(c, "table", "column", "unique", "name", "clustered")
		return classicIndex(a, table, a.list("column")), true
	case "DropIndex":
		name, isNamed := c.Arg(1, "name").(string)
		if !isNamed {
			name = "IX_" + strings.Join(a.list("column"), "_")
		}
		return catalog.DropIndex{Table: dotted(table), Name: name}, true
	case "AddForeignKey":
		a = argumentsOf(c, "dependentTable", "dependentColumn", "principalTable", "principalColumn", "cascadeDelete", "name")
		return classicForeignKey(a, table, a.list("dependentColumn")), true
	case "DropForeignKey":
		a = argumentsOf(c, "dependentTable", "dependentColumn", "principalTable")
		if principal := a.text("principalTable"); principal != "" {
			return catalog.DropForeignKey{Table: dotted(table), Columns: a.list("dependentColumn"), References: dotted(principal)}, true
		}
		return catalog.DropForeignKey{Table: dotted(table), Name: argumentsOf(c, "dependentTable", "name").text("name")}, true
	}
	return nil, false
}

func classicKey(a arguments, table string, columns []string) catalog.Operation {
	key := model.PrimaryKey{Name: cmp.Or(a.text("name"), "PK_"+table), Columns: columns}
	if a.value("clustered") == false {
		key.IsClustered = new(false)
	}
	return catalog.AddPrimaryKey{Table: dotted(table), Key: key}
}

func classicIndex(a arguments, table string, columns []string) catalog.Operation {
	return catalog.CreateIndex{Table: dotted(table), Index: model.Index{
		Name: cmp.Or(a.text("name"), "IX_"+strings.Join(columns, "_")), Columns: columns,
		IsUnique: a.value("unique") == true, IsClustered: a.value("clustered") == true,
	}}
}

func classicForeignKey(a arguments, table string, columns []string) catalog.Operation {
	principal := a.text("principalTable")
	key := catalog.ForeignKey{
		Name:    cmp.Or(a.text("name"), "FK_"+table+"_"+principal+"_"+strings.Join(columns, "_")),
		Columns: columns, References: dotted(principal), ReferencedColumns: a.list("principalColumn"),
	}
	if a.value("cascadeDelete") == true {
		key.OnDelete = model.Cascade
	}
	return catalog.AddForeignKey{Table: dotted(table), Key: key}
}

func (r classic) namedColumn(a arguments) *model.Column {
	built, isColumn := a.Apply(a.Arg(2, "columnAction"), classicColumns(r)).(*columnBuilder)
	if !isColumn {
		a.IsUnresolved = true
		return &model.Column{}
	}
	built.column.Name = a.text("name")
	return built.column
}

func (r classic) createTable(a arguments) eval.Value {
	builder := classicTable{&tableBuilder{replay: r.replay, names: map[string]string{}}, a.text("name")}
	if create, isKnown := builder.define(a, dotted(builder.name), a.Apply(a.value("columnsAction"), classicColumns(r))); isKnown {
		r.catalog.Apply(a.Location(), create)
	}
	return builder
}

// classicTable is what CreateTable returns, on which keys and indexes are chained.
type classicTable struct {
	*tableBuilder
	name string
}

func (b classicTable) Invoke(c *eval.Call) (eval.Value, bool) {
	var change catalog.Operation
	switch c.Name {
	case "PrimaryKey":
		a := argumentsOf(c, "keyExpression", "name", "clustered")
		change = classicKey(a, b.name, b.columnsOf(a, "keyExpression"))
	case "Index":
		a := argumentsOf(c, "indexExpression", "name", "unique", "clustered")
		change = classicIndex(a, b.name, b.columnsOf(a, "indexExpression"))
	case "ForeignKey":
		a := argumentsOf(c, "principalTable", "dependentKeyExpression", "cascadeDelete", "name")
		change = classicForeignKey(a, b.name, b.columnsOf(a, "dependentKeyExpression"))
	default:
		return nil, false
	}
	b.catalog.Apply(c.Location(), change)
	return b, true
}

// classicColumns is ColumnBuilder, which has one method for each type.
type classicColumns classic

func (classicColumns) Class() (string, []*clr.Type) { return "ColumnBuilder", nil }

func (r classicColumns) Invoke(c *eval.Call) (eval.Value, bool) {
	t := r.options.Library(clr.Keyword(c.Name))
	switch c.Name {
	case "Int", "Long", "Short":
		t = r.options.Library(strings.ToLower(c.Name))
	case "Binary":
		t = c.Symbols.Library(clr.ArrayName, r.options.Library("byte"))
	case "Time":
		t = r.options.Library("TimeSpan")
	case "Geography", "Geometry":
		t = r.options.Library("Db" + c.Name)
	}
	if !t.IsScalar() {
		return nil, false
	}
	a := argumentsOf(c, "nullable")
	c.TypeArgs = []*clr.Type{t}
	column := r.column(a, func(p *metadata.Property) {
		p.ColumnType.Value = a.text("storeType")
		if strings.HasSuffix(t.Name, "Time") || t.Name == "DateTimeOffset" || t.Name == "TimeSpan" {
			p.Precision = withoutDefault(p.Precision)
		}
		if a.value("timestamp") == true {
			p.ColumnType.Value = "rowversion"
		}
		if slices.Contains([]string{"varchar", "nvarchar", "varbinary"}, p.ColumnType.Value) && !p.MaxLength.IsSet() {
			p.ColumnType.Value += "(max)"
		}
	})
	column.Nullable = new(a.value("nullable") != false)
	if a.value("identity") == true && t.Name == "Guid" {
		column.Default = cmp.Or(column.Default, "newsequentialid()")
	} else {
		column.IsIdentity = a.value("identity") == true
	}
	return &columnBuilder{column: column}, true
}

// withoutDefault drops the precision of 7 that EF6 spells out for every time.
func withoutDefault(precision metadata.Setting[int]) metadata.Setting[int] {
	if precision.Value == 7 {
		return metadata.Setting[int]{}
	}
	return precision
}
