package activerecord

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// connection stands in for ActiveRecord's, on which schema.rb and migrations call the same methods.
type connection struct {
	*orm.Replay
	inflections orm.Inflections
	// release is the version of Rails whose behaviour the current file asks for, such as 6.1.
	release float64
	// recorded is the version of the last migration that schema.rb holds.
	recorded string
	// generatedKeyTypes answers the helper with which the migrations of Active Storage and its like ask the settings.
	generatedKeyTypes *eval.Value
	// shared holds the options of the calls of with_options around the current statement.
	shared *eval.Value
	// migrations holds those that have run, by the names of their classes.
	migrations map[string]*eval.Value
	// reverts counts the calls of revert around the current statement, and undo holds the steps of the innermost.
	reverts int
	undo    []func()
}

// The releases that a file has when it names none.
const (
	unversionedMigration = 4.2
	unversionedSchema    = 6.1
)

func (p *project) connect() *connection {
	m := orm.Ruby.Machine(p.job)
	c := &connection{Replay: orm.NewReplay(p.job, Kind, p.dialect, m), inflections: p.inflections, migrations: map[string]*eval.Value{}}
	c.generatedKeyTypes = eval.ListOf(eval.Text(cmp.Or(p.keyType, "primary_key")), eval.Text(cmp.Or(p.keyType, "bigint")))
	m.OnCall, m.RunsCallbacks = c.answer, true
	return c
}

// load runs a schema.rb, and returns its version.
func (c *connection) load(file string) string {
	c.Use(file)
	c.Machine.Run(file)
	return c.recorded
}

func (c *connection) migrate(files []string) {
	m := c.Machine
	for _, file := range files {
		module := m.Open(file)
		c.Use(file)
		for _, declared := range module.At.File.Types {
			if declared.Outer != nil || len(declared.Bases) == 0 {
				continue
			}
			if class := m.Select(module, declared.Name); class.Is(eval.Class) {
				c.run(class)
				c.migrations[declared.Name] = class
			}
		}
	}
}

// run calls a migration's change, or else its up or, inside a revert, its down.
func (c *connection) run(class *eval.Value) {
	invoke := func(method string) {
		if class.Inherited(method).Is(eval.Function) {
			c.release = releaseOf(class.Lineage()[len(class.Lineage())-1], unversionedMigration)
			migration := eval.Instance(class)
			migration.Data = c
			migration.Members.Set("primary_and_foreign_key_types", c.generatedKeyTypes)
			c.Machine.Invoke(c.Machine.Select(migration, method))
		}
	}
	switch {
	case class.Inherited("change").Is(eval.Function):
		invoke("change")
	case c.isReverting():
		c.perform(func() { invoke("down") })
	default:
		c.perform(func() { invoke("up") })
	}
}

// releaseOf reads Migration[7.1]. A base from elsewhere, such as a house one, is taken to be recent.
func releaseOf(base *eval.Value, unversioned float64) float64 {
	const recent = 7.2
	if !base.Named("Migration", "Schema") || !base.Of.Named("ActiveRecord") {
		return recent
	}
	if release, err := strconv.ParseFloat(base.Arg(0).Scalar(), 64); err == nil {
		return release
	}
	return unversioned
}

// withOptions runs a block in which every call has some options unless it gives its own.
func (c *connection) withOptions(call *eval.Value) {
	outer := c.shared
	c.shared = eval.Merge(outer, call)
	c.Machine.Invoke(call.Block(), cmp.Or(call.Of, eval.Nothing()))
	c.shared = outer
}

func (c *connection) answer(call *eval.Value) *eval.Value {
	if call.Named("with_options") && call.Block().Is(eval.Function) {
		c.withOptions(call)
		return eval.Nothing()
	}
	if c.shared != nil {
		call.Entries = eval.Merge(c.shared, call).Entries
	}
	if definition, ok := cmp.Or(call.Of, eval.Nothing()).Data.(*definition); ok {
		return cmp.Or(c.define(definition, call), eval.Nothing())
	}
	switch text := call.Of.Str(); {
	case call.Named("define") && call.Of.Named("Schema"):
		c.release, c.recorded = releaseOf(call.Of, unversionedSchema), call.Get("version").Scalar()
	case call.Named("up", "down", "up_only") && c.reverts > 0:
		c.inDirection(call)
		return eval.Nothing()
	case call.Named("down"):
		return eval.Nothing()
	case call.Named("supports_datetime_with_precision?", "supports_foreign_keys?", "supports_check_constraints?", "supports_json?"):
		return eval.Truth(true) // in every engine that Rails still runs on
	case call.Named("supports_comments?"):
		return eval.Truth(c.Dialect != model.SQLite)
	case call.Named("adapter_name") && c.Dialect != "":
		return eval.Text(orm.Stored("", "PostgreSQL", "Mysql2", "SQLite", "SQLServer").In(c.Dialect))
	case call.Named("pluralize") && text != "":
		return eval.Text(c.inflections.Plural(text))
	case call.Named("singularize") && text != "":
		return eval.Text(c.inflections.Singular(text))
	case call.Named("table_name", "quoted_table_name") && c.tableOf(call.Of) != "":
		return eval.Text(c.tableOf(call.Of))
	case call.Named("column_names") && c.tableOf(call.Of) != "":
		return c.ColumnsOf(orm.TableName(c.tableOf(call.Of)))
	case call.Named("quote_table_name", "quote_column_name") && call.Arg(0).Is(eval.String):
		return call.Arg(0)
	case call.Of == nil || call.Of.Data == c || call.Of.Named("connection", "lease_connection", "Migration"):
		return c.statement(call)
	}
	return nil
}

// tableOf is the table of a model that a migration names, if there is one of the usual name.
func (c *connection) tableOf(class *eval.Value) string {
	name := cmp.Or(class.Inherited("table_name").Str(), c.inflections.Plural(orm.SnakeCase(class.Name())))
	if !class.Is(eval.Symbol) && !class.Is(eval.Class) || c.Entity(orm.TableName(name)) == nil {
		return ""
	}
	return name
}

// standardName is the method that an alias, or a wrapper for changes without downtime, stands for.
func standardName(method string) string {
	method = strings.TrimSuffix(strings.TrimPrefix(method, "safe_"), "_concurrently")
	return strings.Replace(strings.Replace(method, "concurrent_", "", 1), "belongs_to", "reference", 1)
}

func (c *connection) statement(call *eval.Value) *eval.Value {
	at := call.Location()
	name := standardName(call.Text)
	verb, _, _ := strings.Cut(name, "_")
	switch {
	case name == "execute" || name == "exec_query":
		if c.isReverting() {
			c.Warn(model.ReadUnsupported, at, "%s cannot be reverted as it is written, so it is left out", name)
		} else {
			c.perform(func() { c.SQL(call.Arg(0), at) })
		}
		return eval.Nothing()
	case name == "revert":
		c.revert(call)
		return eval.Nothing()
	case !slices.Contains([]string{"create", "drop", "add", "remove", "rename", "change"}, verb) && !strings.HasSuffix(name, "_exists?"),
		orm.Mentions(name, "_schema", "_extension", "_trigger", "_function"), len(call.Items) == 0:
		return nil
	case call.Arg(0).Str() == "" && strings.HasSuffix(name, "?"):
		return nil
	case call.Arg(0).Str() == "":
		c.Unresolved(at, "the table of this "+call.Text)
		return eval.Nothing()
	}
	return cmp.Or(c.change(name, orm.TableName(call.Arg(0).Str()), withArguments(call, call.Items[1:]...)), eval.Nothing())
}

// change carries out a statement on a table, a view or an enum. The call holds the arguments after its name.
func (c *connection) change(name string, table catalog.Name, call *eval.Value) *eval.Value {
	if strings.HasSuffix(name, "_exists?") {
		return c.exists(strings.TrimSuffix(name, "_exists?"), table, call)
	}
	if c.reverts > 0 && name != "change_table" {
		c.record(name, table, call)
	} else if !c.changeTable(name, table, call) && !c.changeColumn(name, table, call) && !c.changeKey(name, table, call) && !c.changeEnum(name, table, call) {
		c.Warn(model.ReadUnsupported, call.Location(), "%s is not a method that erkb knows, so it is left out", name)
	}
	return nil
}

func (c *connection) exists(what string, table catalog.Name, call *eval.Value) *eval.Value {
	switch what {
	case "table", "data_source", "view":
		return eval.Truth(c.Entity(table) != nil)
	case "column":
		return eval.Truth(c.Column(table, call.Arg(0).Str()) != nil)
	case "index":
		return eval.Truth(len(c.indexes(table, call.Arg(0), call.Get("name").Str())) > 0)
	case "index_name":
		return eval.Truth(len(c.indexes(table, nil, call.Arg(0).Str())) > 0)
	case "foreign_key":
		return eval.Truth(len(c.foreignKeys(table, call)) > 0)
	}
	return &eval.Value{}
}

func (c *connection) changeEnum(name string, enum catalog.Name, call *eval.Value) (isKnown bool) {
	at := call.Location()
	switch name {
	case "create_enum":
		c.Use(at.File)
		c.AddEnum(at, enum, c.NameList(call.Arg(0), at, "the list of an enum's values"))
	case "drop_enum":
		c.Do(at, catalog.Drop{Kind: catalog.TypeObject, Name: enum})
	case "rename_enum":
		c.Do(at, catalog.Rename{Kind: catalog.TypeObject, Name: enum, To: catalog.Name{Name: call.Arg(0, "to").Str()}})
	case "add_enum_value":
		c.Do(at, catalog.AddEnumValue{Enum: enum, Value: call.Arg(0).Str(), Before: call.Get("before").Str(), After: call.Get("after").Str()})
	case "rename_enum_value":
		c.Do(at, catalog.RenameEnumValue{Enum: enum, Value: call.Get("from").Str(), To: call.Get("to").Str()})
	default:
		return false
	}
	return true
}
