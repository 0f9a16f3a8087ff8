package migrations

import (
	"cmp"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/model"
)

func (r *replay) tableOperation(c *eval.Call) func(*operation) {
	switch c.Name {
	case "CreateTable":
		return r.createTable(argumentsOf(c, "name", "columns", "schema", "constraints", "comment"))
	case "DropTable":
		return r.then(c, catalog.DropTable{Table: argumentsOf(c, "name", "schema").table("name", "schema")})
	case "RenameTable":
		a := argumentsOf(c, "name", "schema", "newName", "newSchema")
		to := a.table("newName", "newSchema")
		if to.Schema == "" && r.options.Dialect == model.SQLServer {
			to.Schema = r.catalog.DefaultSchema
		}
		return r.then(c, catalog.RenameTable{Table: a.table("name", "schema"), To: to})
	case "AlterTable":
		a := argumentsOf(c, "name", "schema", "comment")
		table, comment, at := a.table("name", "schema"), a.text("comment"), c.Location()
		return func(o *operation) {
			r.catalog.Apply(at, catalog.AlterTable{Table: table, Change: func(e *model.Entity) {
				e.Description = comment
				annotateTable(e, o)
			}})
		}
	}
	return nil
}

func annotateTable(e *model.Entity, o *operation) {
	if e.Temporal = nil; o.annotations["SqlServer:IsTemporal"] == true {
		e.Temporal = &model.Temporal{
			HistorySchema: cmp.Or(o.text("SqlServer:TemporalHistoryTableSchema"), e.Schema),
			HistoryTable:  cmp.Or(o.text("SqlServer:TemporalHistoryTableName"), e.Name+"History"),
			PeriodStart:   o.text("SqlServer:TemporalPeriodStartColumnName"),
			PeriodEnd:     o.text("SqlServer:TemporalPeriodEndColumnName"),
		}
	}
	if e.Traits = nil; o.annotations["SqlServer:MemoryOptimized"] == true {
		e.Traits = []model.Trait{model.TraitMemoryOptimized}
	}
}

func (r *replay) createTable(a arguments) func(*operation) {
	builder := &tableBuilder{replay: r, table: a.table("name", "schema"), names: map[string]string{}}
	create, isKnown := builder.define(a, builder.table, a.Apply(a.value("columns"), builder))
	if !isKnown {
		return func(*operation) {}
	}
	create.Description = a.text("comment")
	a.Apply(a.value("constraints"), builder)
	at := a.Location()
	return func(o *operation) {
		r.catalog.Apply(at, create)
		r.catalog.Apply(at, catalog.AlterTable{Table: builder.table, Change: func(e *model.Entity) { annotateTable(e, o) }})
		for _, constraint := range builder.constraints {
			constraint.apply(constraint)
		}
	}
}

// tableBuilder is both of the builders that the lambdas of CreateTable are given.
type tableBuilder struct {
	*replay
	table catalog.Name
	// names gives the column that each member of the anonymous type stands for.
	names       map[string]string
	constraints []*operation
}

// define makes a table of the anonymous object that holds its columns.
func (b *tableBuilder) define(a arguments, table catalog.Name, value eval.Value) (create catalog.CreateTable, isKnown bool) {
	columns, isKnown := value.(*eval.Object)
	if create.Table = table; !isKnown || table.Name == "" {
		a.IsUnresolved = true
		return create, false
	}
	for _, member := range columns.Order() {
		built, isColumn := columns.Field(member).(*columnBuilder)
		if !isColumn {
			a.IsUnresolved, create.Incomplete = true, true
			continue
		}
		built.column.Name = cmp.Or(built.column.Name, member)
		b.names[member] = built.column.Name
		annotateColumn(built.column, &built.operation)
		create.Columns = append(create.Columns, built.column)
	}
	return create, true
}

func (*tableBuilder) Class() (string, []*clr.Type) { return "CreateTableBuilder", nil }

func (b *tableBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	var apply func(*operation)
	switch c.Name {
	case "Column":
		a := argumentsOf(c, "type", "unicode", "maxLength", "rowVersion", "name", "nullable", "defaultValue", "defaultValueSql")
		return &columnBuilder{column: b.column(a, nil)}, true
	case "PrimaryKey":
		a := argumentsOf(c, "name", "column")
		apply = b.addPrimaryKey(a, b.table, b.columnsOf(a, "column"))
	case "UniqueConstraint":
		a := argumentsOf(c, "name", "column")
		apply = b.addUnique(a, b.table, b.columnsOf(a, "column"))
	case "CheckConstraint":
		apply = b.addCheck(argumentsOf(c, "name", "sql"), b.table)
	case "ForeignKey":
		a := argumentsOf(c, "name", "column", "principalTable", "principalColumn", "principalSchema", "onUpdate", "onDelete")
		apply = b.addForeignKey(a, b.table, b.columnsOf(a, "column"))
	default:
		return nil, false
	}
	b.constraints = append(b.constraints, &operation{apply: apply})
	return b.constraints[len(b.constraints)-1], true
}

func (b *tableBuilder) columnsOf(a arguments, parameter string) []string {
	columns := a.list(parameter)
	for i, member := range columns {
		columns[i] = cmp.Or(b.names[member], member)
	}
	return columns
}

// columnBuilder is a column of CreateTable, which annotations may follow.
type columnBuilder struct {
	operation
	column *model.Column
}

func (b *columnBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	b.operation.Invoke(c)
	return b, true
}

func annotateColumn(column *model.Column, o *operation) {
	for name, value := range o.annotations {
		strategy, _ := value.(clr.EnumValue)
		isStrategy := strings.HasSuffix(name, ":ValueGenerationStrategy") && (strings.Contains(strategy.Name, "Identity") || strategy.Name == "SerialColumn")
		if isStrategy || name == "SqlServer:Identity" || name == "Sqlite:Autoincrement" && value == true {
			column.IsIdentity = true
		}
	}
	if seed, increment, _ := strings.Cut(strings.ReplaceAll(o.text("SqlServer:Identity"), " ", ""), ","); seed != "" && seed+increment != "11" {
		column.Identity = &model.Identity{Seed: seed, Increment: cmp.Or(increment, "1")}
	}
	switch {
	case o.text("SqlServer:TemporalPeriodStartColumnName") == column.Name || o.annotations["SqlServer:TemporalIsPeriodStartColumn"] == true:
		column.Generated, column.IsHidden = "ROW START", true
	case o.text("SqlServer:TemporalPeriodEndColumnName") == column.Name || o.annotations["SqlServer:TemporalIsPeriodEndColumn"] == true:
		column.Generated, column.IsHidden = "ROW END", true
	}
}
