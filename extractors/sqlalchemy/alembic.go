package sqlalchemy

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// operations stands in for Alembic's op.
type operations struct{ *schema }

// readRevisions gives one source for each env.py, which is one database.
func readRevisions(job *source.Job, project orm.Project, dialect model.Dialect) []*model.Source {
	byEnvironment := map[string][]string{}
	for _, file := range project.Migrations {
		environment := append(orm.Nearest(job, path.Dir(file), "env.py"), "")[0]
		byEnvironment[environment] = append(byEnvironment[environment], file)
	}
	// Revisions with no env.py above them, as a plug-in's, follow those of the project's only one.
	if orphans := byEnvironment[""]; orphans != nil && len(byEnvironment) == 2 {
		delete(byEnvironment, "")
		for environment, files := range byEnvironment {
			byEnvironment[environment] = append(files, orphans...)
		}
	}
	var sources []*model.Source
	for _, environment := range slices.Sorted(maps.Keys(byEnvironment)) {
		sources = append(sources, upgrade(job, byEnvironment[environment], dialect))
	}
	return sources
}

func upgrade(job *source.Job, files []string, dialect model.Dialect) *model.Source {
	m := orm.Python.Machine(job, files)
	op := operations{newSchema(orm.NewReplay(job, Kind, dialect, m))}
	var modules []*eval.Value
	byRevision := map[string]*eval.Value{}
	for _, file := range files {
		module := m.Open(file)
		modules, byRevision[m.Select(module, "revision").Str()] = append(modules, module), module
		op.Use(file)
	}
	delete(byRevision, "")
	modules = orm.InOrder(modules, func(module *eval.Value) (earlier []*eval.Value) {
		for _, revision := range slices.Concat(m.Select(module, "down_revision").List(), m.Select(module, "depends_on").List()) {
			if found := byRevision[revision.Str()]; found != nil {
				earlier = append(earlier, found)
			}
		}
		return earlier
	})
	m.OnCall, m.OnSelect = op.answer, op.engine
	for _, module := range modules {
		// Alembic passes nothing, and a plug-in's own runner passes op.
		m.Invoke(m.Select(module, "upgrade"), eval.External("alembic.op"))
		op.inferTypes()
	}
	return op.Finish(model.RoleMigrations)
}

// engine answers op.get_bind().dialect.name.
func (op operations) engine(symbol *eval.Value) *eval.Value {
	if symbol.Named("name") && symbol.Of.Named("dialect", "engine") && op.Dialect != "" {
		return eval.Text(orm.Stored("", "postgresql", "mysql", "sqlite", "mssql").In(op.Dialect))
	}
	return nil
}

func (op operations) answer(call *eval.Value) *eval.Value {
	if !isSQLAlchemy(call) {
		return nil
	}
	switch at := call.Location(); {
	case call.Named("execute", "exec_driver_sql"):
		op.execute(call.Arg(0, "sqltext"), at)
	case call.Named("create", "drop") && strings.EqualFold(call.Of.Name(), "Enum") && call.Of.Is(eval.Call):
		if name, values := op.enum(call.Of, at); call.Text == "create" {
			op.AddEnum(at, name, values)
		} else {
			op.Do(at, catalog.Drop{Kind: catalog.TypeObject, Name: name})
		}
	case call.Named("sync_enum_values"): // from alembic-postgresql-enum
		name := catalog.Name{Schema: call.Arg(0, "enum_schema").Str(), Name: call.Arg(1, "enum_name").Str()}
		op.Do(at, catalog.CreateEnum{Enum: name, Values: op.NameList(call.Arg(2, "new_values"), at, "the list of an enum's values")})
	case call.Of.Is(eval.Call, "batch_alter_table"):
		op.change(inBatch(call), at)
	case call.Of.Named("op"):
		op.change(call, at)
	default:
		return op.inspect(call)
	}
	return nil
}

func (op operations) execute(statement *eval.Value, at model.Location) {
	for statement.Is(eval.Call, "bindparams", "execution_options") {
		statement = statement.Of
	}
	if statement.Is(eval.Call, "text", "DDL") {
		statement = statement.Arg(0)
	} else if statement.Is(eval.Call) {
		return // update(), insert() and the like
	}
	op.SQL(statement, at)
}

// inspect answers the questions with which a revision guards its steps.
func (op operations) inspect(call *eval.Value) *eval.Value {
	name := catalog.Name{Schema: call.Get("schema").Str(), Name: call.Arg(0).Str()}
	list := eval.ListOf()
	switch call.Text {
	case "has_table":
		return eval.Truth(op.Entity(name) != nil)
	case "get_table_names":
		for _, table := range op.Names(catalog.TableObject) {
			list.Items = append(list.Items, eval.Text(table.Name))
		}
	case "get_columns":
		for _, entry := range op.ColumnsOf(name).All() {
			list.Items = append(list.Items, entry.Value)
		}
	default:
		return nil
	}
	return list
}

// tablePosition is where an operation takes the name of its table.
func tablePosition(operation string) int {
	switch operation {
	case "create_index", "drop_index", "create_primary_key", "create_unique_constraint", "create_check_constraint",
		"create_exclude_constraint", "create_foreign_key", "drop_constraint":
		return 1
	}
	return 0
}

// inBatch rewrites a call on a batch as the same call on op, which also takes the table.
func inBatch(call *eval.Value) *eval.Value {
	whole, batch := eval.Merge(call), call.Of
	whole.Kind, whole.Text, whole.Items = eval.Call, call.Text, call.Items
	name := cmp.Or(batch.Arg(0, "table_name"), &eval.Value{})
	if position := tablePosition(call.Text); position <= len(call.Items) {
		whole.Items = slices.Insert(slices.Clone(call.Items), position, name)
	} else {
		whole.Entries.Set("table_name", name)
	}
	if schema := batch.Arg(1, "schema"); schema != nil {
		whole.Entries.Set("schema", schema)
	}
	return whole
}

func (op operations) change(call *eval.Value, at model.Location) {
	verb, _, _ := strings.Cut(call.Text, "_")
	if !slices.Contains([]string{"create", "drop", "add", "alter", "rename"}, verb) {
		return
	}
	given := call.Arg(tablePosition(call.Text), "table_name", "old_table_name", "source_table")
	t := &table{Name: catalog.Name{Schema: call.Get("schema", "source_schema").Str(), Name: given.Str()}, options: eval.Merge(call), at: at}
	if t.Name.Name == "" && (given != nil || call.Text != "drop_index") {
		op.Unresolved(at, "the table of this "+call.Text)
		return
	}
	if !op.changeTable(t, call, at) && !op.changeConstraint(t, call, at) {
		op.Warn(model.ReadUnsupported, at, "%s is not an operation that erkb knows, so it is left out", call.Text)
	}
}

func (op operations) changeTable(t *table, call *eval.Value, at model.Location) (isKnown bool) {
	switch call.Text {
	case "create_table":
		if t.isOpen = call.IsOpen; t.isOpen {
			op.Unresolved(at, "a part of the arguments of "+t.Name.Name)
		}
		op.addArguments(t, call.Items[min(1, len(call.Items)):])
		op.create(t)
		op.constrain(t)
	case "drop_table":
		op.Do(at, catalog.DropTable{Table: t.Name})
	case "rename_table":
		op.Do(at, catalog.RenameTable{Table: t.Name, To: catalog.Name{Name: op.Required(call.Arg(1, "new_table_name"), at, "the new name")}})
	case "create_table_comment", "drop_table_comment":
		op.Do(at, catalog.Describe{Kind: catalog.TableObject, Name: t.Name, Text: call.Arg(1, "comment").Str()})
	case "add_column":
		op.addArguments(t, call.Arg(1, "column").List())
		for _, c := range t.columns {
			op.Do(at, catalog.AddColumn{Table: t.Name, Column: op.column(c), IfNotExists: call.Get("if_not_exists").IsTrue()})
			op.constrainColumn(c)
		}
	case "drop_column":
		op.Do(at, catalog.DropColumn{Table: t.Name, Column: op.Required(call.Arg(1, "column_name"), at, "the column's name")})
	case "alter_column":
		op.alterColumn(t, call, at)
	default:
		return false
	}
	return true
}

func (op operations) alterColumn(t *table, call *eval.Value, at model.Location) {
	name := op.Required(call.Arg(1, "column_name"), at, "the column's name")
	if name == "" {
		return
	}
	op.Do(at, catalog.AlterColumn{Table: t.Name, Column: name, Change: func(column *model.Column) {
		if nullable := call.Get("nullable"); nullable.Is(eval.Bool) {
			column.Nullable = new(nullable.IsTrue())
		}
		if typ := call.Get("type_"); typ.IsGiven() {
			column.Type, column.PortableType, column.Enum = "", "", ""
			op.setType(column, typ, t, 0)
		}
		if given := call.Get("server_default"); given != nil && !given.IsFalse() {
			op.setDefault(column, given)
		}
		if comment := call.Get("comment"); comment != nil && !comment.IsFalse() {
			column.Description = comment.Str()
		}
	}})
	if renamed := call.Get("new_column_name").Str(); renamed != "" {
		op.Do(at, catalog.RenameColumn{Table: t.Name, Column: name, To: renamed})
	}
}

func (op operations) changeConstraint(t *table, call *eval.Value, at model.Location) (isKnown bool) {
	name := givenName(call.Arg(0, "constraint_name", "index_name", "name"))
	columns := func(position int, key string) []string { return op.names(t, call.Arg(position, key).List(), at) }
	switch call.Text {
	case "create_index":
		op.addIndex(t, call.Arg(0, "index_name"), call.Arg(2, "columns").List(), call, at)
	case "drop_index":
		op.Do(at, catalog.DropIndex{Table: t.Name, Name: name})
	case "create_primary_key":
		op.Do(at, catalog.AddPrimaryKey{Table: t.Name, Key: model.PrimaryKey{Name: name, Columns: columns(2, "columns")}})
	case "create_unique_constraint":
		if names := columns(2, "columns"); len(names) > 0 {
			op.addUnique(t, name, names, at)
		}
	case "create_check_constraint":
		op.addCheck(t, name, call.Arg(2, "condition"), at)
	case "create_exclude_constraint":
		op.Do(at, catalog.AddConstraint{Table: t.Name, Constraint: model.Constraint{Name: name, Type: model.Exclude}})
	case "create_foreign_key":
		key := catalog.ForeignKey{
			Name: name, Columns: columns(3, "local_cols"), ReferencedColumns: columns(4, "remote_cols"),
			References: catalog.Name{Schema: call.Get("referent_schema").Str(), Name: op.Required(call.Arg(2, "referent_table"), at, "the referenced table")},
			OnDelete:   orm.Action(call.Get("ondelete").Str()), OnUpdate: orm.Action(call.Get("onupdate").Str()),
		}
		if len(key.Columns) > 0 && key.References.Name != "" {
			op.Do(at, catalog.AddForeignKey{Table: t.Name, Key: key})
		}
	case "drop_constraint":
		if name == "" {
			op.Unresolved(at, "the constraint's name")
		} else {
			op.DropConstraint(at, t.Name, name)
		}
	default:
		return false
	}
	return true
}
