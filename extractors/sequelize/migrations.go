package sequelize

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// queryInterface stands in for Sequelize's.
type queryInterface struct{ *orm.Replay }

func readMigrations(job *source.Job, history orm.History) *model.Source {
	m := orm.TypeScript.Machine(job)
	q := queryInterface{orm.NewReplay(job, Kind, history.Dialect, m)}
	m.OnCall, m.RunsCallbacks = q.answer, true
	files := slices.Clone(history.Files)
	slices.SortStableFunc(files, func(a, b string) int { return strings.Compare(path.Base(a), path.Base(b)) })
	for _, file := range files {
		exports := m.Exports(m.Open(file))
		up := m.Select(exports, "up")
		if !up.Is(eval.Function) {
			up = m.Select(m.Select(exports, "default"), "up")
		}
		if up.Is(eval.Function) {
			q.Use(file)
			m.Invoke(up, eval.External("sequelize.queryInterface"), eval.External("sequelize"))
		} else if exports.Is(eval.Call) || exports.Get("up").IsSymbolic() {
			q.Unresolved(model.Location{File: file, Line: 1}, "what this migration does")
		}
	}
	return q.Finish(model.RoleMigrations)
}

func (q queryInterface) answer(call *eval.Value) *eval.Value {
	at := call.Location()
	switch call.Text {
	case "query":
		// A house runner may pass the connection under any name.
		if isSequelize(call) || orm.ChangesSchema(call.Arg(0).Str()) {
			q.SQL(call.Arg(0), at)
		}
	case "getDialect":
		if q.Dialect != "" {
			return eval.Text(orm.Stored("", "postgres", "mysql", "sqlite", "mssql").In(q.Dialect))
		}
	case "dropAllTables":
		for _, table := range q.Names(catalog.TableObject) {
			q.Do(at, catalog.DropTable{Table: table})
		}
	case "showAllTables":
		tables := eval.ListOf()
		for _, table := range q.Names(catalog.TableObject) {
			tables.Items = append(tables.Items, eval.Text(table.Name))
		}
		return tables
	case "createTable", "dropTable", "renameTable", "addColumn", "removeColumn", "changeColumn", "renameColumn", "addIndex",
		"removeIndex", "addConstraint", "removeConstraint", "describeTable", "showIndex", "tableExists":
		table := tableName(call.Arg(0))
		if table.Name == "" {
			q.Unresolved(at, "the table of this "+call.Text)
			return nil
		}
		table.Schema = cmp.Or(table.Schema, call.Items[len(call.Items)-1].Get("schema").Str())
		return q.change(table, call, at)
	}
	return nil
}

func (q queryInterface) change(table catalog.Name, call *eval.Value, at model.Location) *eval.Value {
	second := call.Arg(1)
	name := func(position int) string { return q.Required(call.Arg(position), at, "a name in this "+call.Text) }
	switch call.Text {
	case "describeTable":
		return q.ColumnsOf(table)
	case "showIndex":
		indexes := eval.ListOf()
		for _, member := range q.Members(table) {
			if member.Kind == catalog.IndexMember || member.Kind == catalog.UniqueMember {
				index := options("name", member.Name)
				index.IsOpen, indexes.Items = true, append(indexes.Items, index)
			}
		}
		return indexes
	case "tableExists":
		return eval.Truth(q.Entity(table) != nil)
	case "createTable":
		q.createTable(table, second, call.Arg(2), at)
	case "dropTable":
		q.Do(at, catalog.DropTable{Table: table})
	case "renameTable":
		q.Do(at, catalog.RenameTable{Table: table, To: tableName(second)})
	case "addColumn", "changeColumn":
		if column := name(1); column != "" {
			q.putColumn(table, column, attributeOf(call.Arg(2)), call.Text == "addColumn", at)
		}
	case "removeColumn":
		q.Do(at, catalog.DropColumn{Table: table, Column: name(1)})
	case "renameColumn":
		if from, to := name(1), name(2); from != "" && to != "" {
			q.Do(at, catalog.RenameColumn{Table: table, Column: from, To: to})
		}
	case "addIndex":
		fields, given := fieldsAndOptions(call)
		if index, found := indexOf(q.Log, table.Name, fields, given, at); found {
			q.Do(at, catalog.CreateIndex{Table: table, Index: index})
		}
	case "removeIndex":
		if second.Is(eval.List) {
			q.Do(at, catalog.DropIndex{Table: table, Name: indexName(table.Name, q.NameList(second, at, "a field of this index"))})
		} else {
			q.Do(at, catalog.DropIndex{Table: table, Name: name(1)})
		}
	case "addConstraint":
		q.addConstraint(table, call, at)
	case "removeConstraint":
		q.DropConstraint(at, table, name(1))
	}
	return nil
}

// fieldsAndOptions reads (table, fields, options) and (table, {fields}).
func fieldsAndOptions(call *eval.Value) (fields, given *eval.Value) {
	if call.Arg(1).Is(eval.Dict) {
		return call.Arg(1).Get("fields"), call.Arg(1)
	}
	return call.Arg(1), call.Arg(2)
}

func (q queryInterface) createTable(table catalog.Name, attributes, given *eval.Value, at model.Location) {
	if q.Entity(table) != nil {
		return // Sequelize writes IF NOT EXISTS
	}
	isOpen := !attributes.Is(eval.Dict) || attributes.IsOpen
	if isOpen {
		q.Unresolved(at, "a part of the columns of "+table.Name)
	}
	q.Do(at, catalog.CreateTable{Table: table, Description: given.Get("comment").Str(), Incomplete: isOpen})
	var fields []eval.Entry
	for _, entry := range attributes.All() {
		entry.Key, entry.Value = cmp.Or(entry.Value.Get("field").Str(), entry.Key), attributeOf(entry.Value)
		fields = append(fields, entry)
		plain := eval.Merge(entry.Value, options("unique", false))
		q.putColumn(table, entry.Key, plain, true, cmp.Or(entry.At.Location(), at))
	}
	for _, unique := range uniqueKeys(fields, given, at) {
		q.Do(at, catalog.AddConstraint{Table: table, Constraint: unique})
	}
}

func (q queryInterface) putColumn(table catalog.Name, name string, attribute *eval.Value, isNew bool, at model.Location) {
	if typeName, _, _ := dataType(attribute.Get("type")); typeName == "VIRTUAL" {
		return
	}
	column, values := columnOf(q.Log, name, attribute, table.Name, q.Dialect, at)
	if values != nil {
		q.AddEnum(at, catalog.Name{Schema: table.Schema, Name: column.Enum}, values)
	}
	key, hasKey := foreignKeyOf(q.Log, column, attribute, tableName)
	if isNew {
		q.Do(at, catalog.AddColumn{Table: table, Column: column, Position: catalog.Position{After: attribute.Get("after").Str()}})
	} else if !hasKey {
		// With references, changeColumn adds the foreign key and changes nothing else.
		q.Do(at, catalog.AlterColumn{Table: table, Column: name, Change: func(c *model.Column) {
			column.IsIdentity = column.IsIdentity || c.IsIdentity
			*c = *column
		}})
	}
	if hasKey {
		q.Do(at, catalog.AddForeignKey{Table: table, Key: key})
	}
	if attribute.Get("unique").IsTrue() && !column.IsPrimaryKey {
		q.Do(at, catalog.DropConstraint{Table: table, Columns: []string{name}})
		q.Do(at, catalog.AddConstraint{Table: table, Constraint: model.Constraint{Type: model.Unique, Columns: []string{name}}})
	}
}

func (q queryInterface) addConstraint(table catalog.Name, call *eval.Value, at model.Location) {
	fields, given := fieldsAndOptions(call)
	columns := q.NameList(fields, at, "a field of this constraint")
	if len(columns) == 0 {
		return
	}
	name := func(suffix string) string {
		return cmp.Or(given.Get("name").Str(), table.Name+"_"+strings.Join(columns, "_")+"_"+suffix)
	}
	switch strings.ToLower(given.Get("type").Str()) {
	case "unique":
		q.Do(at, catalog.AddConstraint{Table: table, Constraint: model.Constraint{Name: name("uk"), Type: model.Unique, Columns: columns}})
	case "primary key":
		q.Do(at, catalog.AddPrimaryKey{Table: table, Key: model.PrimaryKey{Name: name("pk"), Columns: columns}})
	case "check":
		if sql := condition(q.Log, cmp.Or(given.Get("where"), eval.Merge()), at); sql != "" {
			q.Do(at, catalog.AddConstraint{Table: table, Constraint: model.Constraint{Name: name("ck"), Type: model.Check, Expression: sql}})
		}
	case "default":
		q.Do(at, catalog.AlterColumn{Table: table, Column: columns[0], Change: func(c *model.Column) {
			setDefault(q.Log, c, given.Get("defaultValue"), q.Dialect)
			c.DefaultName = name("df")
		}})
	case "foreign key":
		references := given.Get("references")
		target := tableName(references.Get("table"))
		if target.Name == "" {
			q.Unresolved(at, "the referenced table")
			return
		}
		q.Do(at, catalog.AddForeignKey{Table: table, Key: catalog.ForeignKey{
			Name: name(target.Name + "_fk"), Columns: columns, References: target,
			ReferencedColumns: q.NameList(references.Get("field", "fields"), at, "a referenced field"),
			OnDelete:          orm.Action(given.Get("onDelete").Str()), OnUpdate: orm.Action(given.Get("onUpdate").Str()),
		}})
	default:
		q.Unresolved(at, "the type of this constraint")
	}
}
