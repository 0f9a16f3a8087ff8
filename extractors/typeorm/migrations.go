package typeorm

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// runner stands in for a QueryRunner.
type runner struct {
	*orm.Replay
	naming *naming
	value  *eval.Value
}

func readMigrations(job *source.Job, history orm.History, settings []*eval.Value) *model.Source {
	m := orm.TypeScript.Machine(job)
	r := &runner{Replay: orm.NewReplay(job, Kind, history.Dialect, m), value: eval.External("typeorm.QueryRunner")}
	r.DefaultSchema = cmp.Or(orm.First(settings, "schema").Str(), r.DefaultSchema)
	r.naming = &naming{log: r.Log}
	timestamps := map[*eval.Value]string{}
	var migrations []*eval.Value
	m.OnClass = func(class *eval.Value) {
		const digits = 13
		if !class.Inherited("up").Is(eval.Function) || class.Class.Is("abstract") {
			return
		}
		migration := m.Construct(class)
		name := cmp.Or(migration.Members.Get("name").Str(), class.Text)
		migrations, timestamps[migration] = append(migrations, migration), name[max(len(name)-digits, 0):]
	}
	for _, file := range history.Files {
		m.Run(file)
	}
	slices.SortStableFunc(migrations, func(a, b *eval.Value) int { return strings.Compare(timestamps[a], timestamps[b]) })
	m.OnClass, m.OnCall, m.OnSelect, m.RunsCallbacks = nil, r.answer, r.engine, true
	for _, migration := range migrations {
		m.Invoke(m.Select(migration, "up"), r.value)
	}
	return r.Finish(model.RoleMigrations)
}

// engine answers queryRunner.connection.options.type.
func (r *runner) engine(symbol *eval.Value) *eval.Value {
	if symbol.Named("type") && symbol.Of.Named("options") && isTypeORM(symbol) && r.Dialect != "" {
		return eval.Text(orm.Stored("", "postgres", "mysql", "sqlite", "mssql").In(r.Dialect))
	}
	return nil
}

func (r *runner) answer(call *eval.Value) *eval.Value {
	at := call.Location()
	if call.Named("findColumnByName") && call.Of.Is(eval.Dict) {
		return cmp.Or(r.ColumnsOf(orm.TableName(call.Of.Get("name").Str())).Get(call.Arg(0).Str()), eval.Nothing())
	}
	if call.Named("query") && isTypeORM(call) {
		r.SQL(call.Arg(0), at)
		return nil
	}
	verb := call.Text[:max(strings.IndexFunc(call.Text, func(r rune) bool { return r < 'a' }), 0)]
	if call.Of != r.value || !slices.Contains([]string{"create", "drop", "add", "rename", "change", "update", "has", "get"}, verb) ||
		call.Arg(0) == nil || strings.HasSuffix(call.Text, "Schema") || strings.HasSuffix(call.Text, "Database") {
		return nil
	}
	table := r.tableOf(call.Arg(0), at)
	if table.Name == "" {
		return nil
	}
	switch call.Text {
	case "hasTable":
		return eval.Truth(r.Entity(table) != nil)
	case "hasColumn":
		return eval.Truth(r.Column(table, call.Arg(1).Str()) != nil)
	case "getTable":
		return r.describeTable(table)
	case "createTable":
		r.createTable(table, optionsIn(call.Arg(0)), call.Arg(1).IsTrue(), at)
	case "createView":
		script := orm.ViewDefinition(optionsIn(call.Arg(0)).Get("expression").Str(), r.Dialect, at)
		r.Do(at, catalog.CreateView{View: table, Definition: script})
	case "dropTable", "dropView":
		r.Do(at, catalog.DropTable{Table: table})
	case "renameTable":
		r.Do(at, catalog.RenameTable{Table: table, To: r.tableOf(call.Arg(1), at)})
	case "dropPrimaryKey":
		r.Do(at, catalog.DropPrimaryKey{Table: table})
	case "createPrimaryKey", "updatePrimaryKeys":
		key := model.PrimaryKey{Name: call.Arg(2).Str()}
		for _, column := range call.Arg(1).List() {
			key.Columns = append(key.Columns, r.nameOf(column, at))
		}
		r.Do(at, catalog.AddPrimaryKey{Table: table, Key: key})
	case "renameColumn", "changeColumn":
		r.changeColumn(table, call.Arg(1), call.Arg(2), at)
	default:
		for _, item := range call.Arg(1).List() {
			r.alter(call.Text, table, item, at)
		}
	}
	return nil
}

// optionsIn gives the options in new TableColumn({…}) and the like, or a plain object itself.
func optionsIn(v *eval.Value) *eval.Value {
	if v.Is(eval.Call) {
		return v.Arg(0)
	}
	return v
}

func (r *runner) nameOf(v *eval.Value, at model.Location) string {
	return r.Required(cmp.Or(optionsIn(v).Get("name"), v), at, "a name in this change")
}

func (r *runner) tableOf(v *eval.Value, at model.Location) catalog.Name {
	name := orm.TableName(r.nameOf(v, at))
	name.Schema = cmp.Or(optionsIn(v).Get("schema").Str(), name.Schema)
	return name
}

// describeTable gives as much of a Table as migrations use to find a column, a key or an index.
func (r *runner) describeTable(table catalog.Name) *eval.Value {
	if r.Entity(table) == nil {
		return eval.Nothing()
	}
	described := member{options: &eval.Value{Kind: eval.Dict, IsOpen: true}}
	described.set("name", eval.Text(table.String()))
	columns := eval.ListOf()
	for _, column := range r.ColumnsOf(table).All() {
		columns.Items = append(columns.Items, column.Value)
	}
	described.set("columns", columns)
	for key, kind := range map[string]catalog.MemberKind{"foreignKeys": catalog.ForeignKeyMember, "indices": catalog.IndexMember, "uniques": catalog.UniqueMember} {
		list := eval.ListOf()
		for _, each := range r.Members(table) {
			if item := (member{options: eval.Merge()}); each.Kind == kind {
				item.set("name", eval.Text(each.Name))
				item.set("columnNames", texts(each.Columns))
				item.set("referencedTableName", eval.Text(each.References.Name))
				list.Items = append(list.Items, item.options)
			}
		}
		described.set(key, list)
	}
	return described.options
}

func (r *runner) createTable(table catalog.Name, options *eval.Value, ifNotExists bool, at model.Location) {
	if ifNotExists && r.Entity(table) != nil {
		return
	}
	r.Do(at, catalog.CreateTable{Table: table, Description: options.Get("comment").Str()})
	for _, part := range [][2]string{
		{"columns", "addColumn"}, {"indices", "createIndex"}, {"uniques", "createUniqueConstraint"}, {"checks", "createCheckConstraint"},
		{"exclusions", "createExclusionConstraint"}, {"foreignKeys", "createForeignKey"},
	} {
		for _, item := range options.Get(part[0]).List() {
			r.alter(part[1], table, item, cmp.Or(item.Location(), at))
		}
	}
}

// alter applies a method that takes one object, or a list of them, to one.
func (r *runner) alter(method string, table catalog.Name, item *eval.Value, at model.Location) {
	options := optionsIn(item)
	if !options.Is(eval.Dict) && !item.Is(eval.String) {
		r.Unresolved(at, "an argument of "+method)
		return
	}
	name, expression := cmp.Or(item.Str(), options.Get("name").Str()), options.Get("expression").Str()
	columns := r.NameList(options.Get("columnNames"), at, "a column of this key or index")
	named := func(method string) string { return cmp.Or(name, r.naming.constraint(method, table.Name, columns)) }
	switch strings.TrimSuffix(strings.Replace(method, "Indices", "Index", 1), "s") {
	case "addColumn":
		if column := r.column(table, options, at); column.Name != "" {
			r.Do(at, catalog.AddColumn{Table: table, Column: column})
			r.addUnique(table, column, options, at)
		}
	case "changeColumn":
		r.changeColumn(table, options.Get("oldColumn"), options.Get("newColumn"), at)
	case "dropColumn":
		r.Do(at, catalog.DropColumn{Table: table, Column: name})
	case "createIndex":
		r.Do(at, catalog.CreateIndex{Table: table, Index: indexOf(options, columns, table.Name, r.naming)})
	case "dropIndex":
		r.Do(at, catalog.DropIndex{Table: table, Name: named("indexName")})
	case "createUniqueConstraint":
		r.Do(at, catalog.AddConstraint{Table: table, Constraint: model.Constraint{Name: named("uniqueConstraintName"), Type: model.Unique, Columns: columns}})
	case "createCheckConstraint":
		name = cmp.Or(name, r.naming.of("checkConstraintName", table.Name, expression))
		r.Do(at, catalog.AddConstraint{Table: table, Constraint: model.Constraint{Name: name, Type: model.Check, Expression: expression}})
	case "createExclusionConstraint":
		r.Do(at, catalog.AddConstraint{Table: table, Constraint: model.Constraint{Name: name, Type: model.Exclude, Expression: expression}})
	case "createForeignKey":
		target := orm.TableName(r.Required(options.Get("referencedTableName"), at, "the referenced table"))
		target.Schema = cmp.Or(options.Get("referencedSchema").Str(), target.Schema)
		r.Do(at, catalog.AddForeignKey{Table: table, Key: catalog.ForeignKey{
			Name: named("foreignKeyName"), Columns: columns, References: target,
			ReferencedColumns: r.NameList(options.Get("referencedColumnNames"), at, "a referenced column"),
			OnDelete:          orm.Action(options.Get("onDelete").Str()), OnUpdate: orm.Action(options.Get("onUpdate").Str()),
		}})
	case "dropForeignKey":
		r.DropConstraint(at, table, named("foreignKeyName"))
	case "dropUniqueConstraint", "dropCheckConstraint", "dropExclusionConstraint":
		r.DropConstraint(at, table, named("uniqueConstraintName"))
	}
}

func (r *runner) column(table catalog.Name, options *eval.Value, at model.Location) *model.Column {
	column := &model.Column{
		Name: r.Required(options.Get("name"), at, "the column's name"), IsPrimaryKey: options.Get("isPrimary").IsTrue(),
		Nullable: new(options.Get("isNullable").IsTrue()), Description: options.Get("comment").Str(), Location: at,
	}
	if values := describe(r.Log, column, options, table.Name, r.Dialect); values != nil {
		r.AddEnum(at, catalog.Name{Schema: table.Schema, Name: column.Enum}, values)
	}
	if given := options.Get("default"); given.Is(eval.String) {
		column.Default = given.Text // a migration's is SQL already
	} else if given.IsGiven() {
		r.SetDefault(column, given, r.Dialect)
	}
	return column
}

func (r *runner) addUnique(table catalog.Name, column *model.Column, options *eval.Value, at model.Location) {
	if names := []string{column.Name}; options.Get("isUnique").IsTrue() {
		unique := model.Constraint{Name: r.naming.constraint("uniqueConstraintName", table.Name, names), Type: model.Unique, Columns: names}
		r.Do(at, catalog.AddConstraint{Table: table, Constraint: unique})
	}
}

func (r *runner) changeColumn(table catalog.Name, old, changed *eval.Value, at model.Location) {
	from, to := r.nameOf(old, at), r.nameOf(changed, at)
	if from == "" || to == "" {
		return
	}
	if from != to {
		r.Do(at, catalog.RenameColumn{Table: table, Column: from, To: to})
	}
	if options := optionsIn(changed); options.Is(eval.Dict) {
		column := r.column(table, options, at)
		r.Do(at, catalog.AlterColumn{Table: table, Column: to, Change: func(c *model.Column) { *c = *column }})
		r.Do(at, catalog.DropConstraint{Table: table, Columns: []string{to}})
		r.addUnique(table, column, options, at)
	}
}
