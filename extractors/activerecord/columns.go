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

// The releases in which a default changed.
const (
	indexedReferencesSince  = 5.0
	bigintKeysSince         = 5.1
	preciseTimestampsSince  = 6.0
	shortPolymorphicSince   = 6.1
	preciseDatetimesSince   = 7.0
	hashedLongIndexesSince  = 7.1
	requiredTimestampsSince = 5.0
)

// storeType is the type of one of the adapters' column methods. It is empty for any other name.
func storeType(name string, options *eval.Value, dialect model.Dialect) orm.Type {
	limit, precision := options.Get("limit").Scalar(), options.Get("precision").Scalar()
	switch name = strings.TrimPrefix(name, "unsigned_"); name {
	case "string":
		varying := orm.Sized("varchar", limit)
		return orm.Stored(model.TypeString, varying, orm.Sized("varchar", cmp.Or(limit, "255")), varying, orm.Sized("nvarchar", cmp.Or(limit, "4000")))
	case "text":
		return orm.Stored(model.TypeText, "text", mysqlSize(options)+"text", "text", "nvarchar(max)")
	case "binary", "blob":
		if size := options.Get("limit").Int(); dialect == model.MySQL && size > 0 && size < 1<<12 {
			return orm.Stored(model.TypeBinary, orm.Sized("varbinary", limit))
		}
		return orm.Stored(model.TypeBinary, "bytea", mysqlSize(options)+"blob", "blob", "varbinary(max)")
	case "integer", "serial":
		bytes := min(max(cmp.Or(options.Get("limit").Int(), 4), 1), 5) - 1
		return orm.Stored(model.TypeInteger, []string{"smallint", "smallint", "integer", "integer", "bigint"}[bytes],
			[]string{"tinyint", "smallint", "mediumint", "int", "bigint"}[bytes], "integer")
	case "bigint", "bigserial":
		return orm.Stored(model.TypeInteger, "bigint")
	case "decimal", "numeric":
		return orm.Stored(model.TypeFloat, orm.Sized("decimal", precision, options.Get("scale").Scalar()))
	case "float":
		if options.Get("limit").Int() > 24 {
			return orm.Stored(model.TypeFloat, "double precision")
		}
		return orm.Stored(model.TypeFloat, "double precision", "float", "float", "float")
	case "boolean":
		return orm.Stored(model.TypeBoolean, "boolean", "tinyint(1)", "boolean", "bit")
	case "datetime", "timestamp":
		sized := orm.Sized("datetime", precision)
		return orm.Stored(model.TypeDateTime, orm.Sized("timestamp", precision), orm.Sized(name, precision), sized, sized)
	case "time", "timestamptz", "interval":
		return orm.Stored("", orm.Sized(name, precision))
	case "bit", "vector", "halfvec", "char", "varchar":
		return orm.Stored("", orm.Sized(name, limit))
	case "bit_varying":
		return orm.Stored("", orm.Sized("varbit", limit))
	case "st_point", "st_polygon":
		return orm.Stored("", "geometry")
	}
	isNative := slices.Contains(strings.Fields("date json jsonb uuid hstore inet cidr macaddr citext ltree money xml oid tsvector enum virtual "+
		"daterange numrange tsrange tstzrange int4range int8range point line lseg box path polygon circle geometry geography "+
		"tinytext mediumtext longtext tinyblob mediumblob longblob"), name)
	if !isNative {
		return orm.Type{}
	}
	return orm.Stored("", name)
}

// mysqlSize is the word before "text" or "blob".
func mysqlSize(options *eval.Value) string {
	switch limit := options.Get("limit").Int(); {
	case limit == 0:
		return options.Get("size").Str()
	case limit < 1<<8:
		return "tiny"
	case limit < 1<<16:
		return ""
	case limit < 1<<24:
		return "medium"
	}
	return "long"
}

func (c *connection) setType(column *model.Column, name string, options *eval.Value) {
	if name == "virtual" {
		name = options.Get("type").Str()
	}
	if name == "datetime" && options.Get("precision") == nil && c.release >= preciseDatetimesSince {
		options = with(options, "precision", eval.Integer(6))
	}
	c.Expect(column, options, nil, "limit", "precision", "scale")
	storeType(name, options, c.Dialect).Apply(column, c.Dialect)
	if column.Enum = ""; name == "enum" {
		column.Type = options.Get("enum_type").Str()
	}
	column.Type = cmp.Or(column.Type, name) // any other type goes to the database as it is written
	if (options.Get("unsigned").IsTrue() || strings.HasPrefix(name, "unsigned_")) && c.Dialect != model.Postgres && c.Dialect != model.SQLite {
		column.Type += " unsigned"
	}
	if options.Get("array").IsTrue() {
		column.Type, column.PortableType = column.Type+"[]", ""
	}
}

func with(options *eval.Value, key string, v *eval.Value) *eval.Value {
	changed := eval.Merge(options)
	changed.Entries.Set(key, v)
	return changed
}

// setDefault takes a lambda's result as SQL, and anything else as a value.
func (c *connection) setDefault(column *model.Column, given *eval.Value) {
	isNumeric := column.PortableType == model.TypeFloat || column.PortableType == model.TypeInteger
	switch {
	case given.Is(eval.Function):
		column.Default = c.Required(c.Machine.Invoke(given), column.Location, "the default of "+column.Name)
	case isNumeric && given.Str() != "" && strings.Trim(given.Text, "-.0123456789") == "":
		column.Default = given.Text
	case column.PortableType == model.TypeBoolean && given.Is(eval.Number):
		column.Default = orm.Boolean(given.IsTrue(), c.Dialect)
	default:
		c.SetDefault(column, given, c.Dialect)
	}
}

func (c *connection) addColumn(table catalog.Name, name, typeName string, options *eval.Value, at model.Location) {
	if typeName == "primary_key" {
		c.addKeyColumn(table, name, "", options, at)
		return
	}
	isSerial := strings.HasSuffix(typeName, "serial")
	column := &model.Column{
		Name: name, IsPrimaryKey: options.Get("primary_key").IsTrue(), IsIdentity: isSerial || options.Get("auto_increment").IsTrue(),
		Nullable: new(c.Flag(options, "null", !isSerial, at)), Description: options.Get("comment").Str(), Collation: options.Get("collation").Str(),
		Computed: options.Get("as").Str(), IsPersisted: options.Get("stored").IsTrue(), Location: at,
	}
	c.setType(column, typeName, options)
	c.setDefault(column, options.Get("default"))
	c.Do(at, catalog.AddColumn{
		Table: table, Column: column, IfNotExists: options.Get("if_not_exists").IsTrue(),
		Position: catalog.Position{First: options.Get("first").IsTrue(), After: options.Get("after").Str()},
	})
	if index := options.Get("index"); index.IsTrue() {
		c.addIndex(table, eval.Text(name), index, at)
	}
}

// addKeyColumn adds a primary key, which counts up if it is an integer with no default.
func (c *connection) addKeyColumn(table catalog.Name, name, typeName string, options *eval.Value, at model.Location) {
	if typeName == "" || typeName == "primary_key" {
		typeName = c.keyType()
	}
	options = with(options, "primary_key", eval.Truth(true))
	hasDefault := options.Get("default") != nil
	if !hasDefault && (typeName == "integer" || typeName == "bigint") {
		options.Entries.Set("auto_increment", eval.Truth(true))
	}
	c.addColumn(table, name, typeName, options, at)
	if !hasDefault && typeName == "uuid" {
		function := "gen_random_uuid()"
		if c.release < bigintKeysSince {
			function = "uuid_generate_v4()"
		}
		c.Do(at, catalog.AlterColumn{Table: table, Column: name, Change: func(column *model.Column) { column.Default = function }})
	}
}

func (c *connection) keyType() string {
	if c.release < bigintKeysSince || c.Dialect == model.SQLite {
		return "integer"
	}
	return "bigint"
}

func (c *connection) changeColumn(method string, table catalog.Name, call *eval.Value) (isKnown bool) {
	at := call.Location()
	switch method {
	case "add_timestamps":
		c.addTimestamps(table, call, at)
		return true
	case "remove_timestamps":
		method, call = "remove_columns", eval.ListOf(eval.Text("created_at"), eval.Text("updated_at"))
	case "add_column", "add_columns", "remove_column", "remove_columns", "rename_column", "change_column", "change_column_null",
		"change_column_default", "change_column_comment", "add_reference", "remove_reference":
	default:
		return false
	}
	name := c.Required(call.Arg(0), at, "the column's name")
	if name == "" {
		return true
	}
	switch method {
	case "add_column":
		c.addColumn(table, name, c.Required(call.Arg(1), at, "the column's type"), call, at)
	case "add_columns":
		for _, item := range call.Items {
			c.addColumn(table, item.Str(), c.Required(call.Get("type"), at, "the column's type"), call, at)
		}
	case "remove_column":
		c.Do(at, catalog.DropColumn{Table: table, Column: name})
	case "remove_columns":
		for _, item := range call.Items {
			c.Do(at, catalog.DropColumn{Table: table, Column: item.Str()})
		}
	case "rename_column":
		if to := c.Required(call.Arg(1), at, "the column's new name"); to != "" {
			c.keepingIndexNames(table, table, at, catalog.RenameColumn{Table: table, Column: name, To: to})
		}
	case "add_reference":
		c.addReference(table, name, call, at)
	case "remove_reference":
		c.removeReference(table, name, call, at)
	default:
		c.Do(at, catalog.AlterColumn{Table: table, Column: name, Change: func(column *model.Column) { c.alter(column, method, call) }})
	}
	return true
}

// alter changes what the call names, and keeps the rest.
func (c *connection) alter(column *model.Column, method string, call *eval.Value) {
	nullable, initial, comment := call.Get("null"), call.Get("default"), call.Get("comment")
	switch method {
	case "change_column":
		c.setType(column, call.Arg(1).Str(), call)
	case "change_column_null":
		nullable = call.Arg(1)
	case "change_column_default":
		if initial = call.Arg(1, "to"); initial == nil {
			initial = eval.Merge(call) // {} reads as no keywords
		}
	case "change_column_comment":
		comment = call.Arg(1, "to")
	}
	if nullable != nil && !nullable.IsSymbolic() {
		column.Nullable = new(nullable.IsTrue())
	}
	if initial != nil {
		c.setDefault(column, initial)
	}
	if comment != nil {
		column.Description = comment.Str()
	}
}

func (c *connection) addTimestamps(table catalog.Name, call *eval.Value, at model.Location) {
	defaults := eval.Merge()
	defaults.Entries.Set("null", eval.Truth(c.release < requiredTimestampsSince))
	if c.release >= preciseTimestampsSince {
		defaults.Entries.Set("precision", eval.Integer(6))
	}
	for _, name := range []string{"created_at", "updated_at"} {
		c.addColumn(table, name, "datetime", eval.Merge(defaults, call), at)
	}
}

func (c *connection) addReference(table catalog.Name, name string, options *eval.Value, at model.Location) {
	columns, polymorphic := eval.ListOf(), options.Get("polymorphic")
	if polymorphic.IsTrue() {
		c.addColumn(table, name+"_type", "string", with(polymorphic, "null", cmp.Or(options.Get("null"), eval.Truth(true))), at)
		columns.Items = append(columns.Items, eval.Text(name+"_type"))
	}
	c.addColumn(table, name+"_id", cmp.Or(options.Get("type").Str(), c.keyType()), with(options, "index", eval.Nothing()), at)
	columns.Items = append(columns.Items, eval.Text(name+"_id"))
	if index := options.Get("index"); index.IsTrue() || index == nil && c.release >= indexedReferencesSince {
		if polymorphic.IsTrue() && c.release >= shortPolymorphicSince && index.Get("name") == nil {
			index = with(index, "name", eval.Text("index_"+table.Name+"_on_"+name))
		}
		c.addIndex(table, columns, index, at)
	}
	if key := options.Get("foreign_key"); key.IsTrue() {
		c.addForeignKey(table, cmp.Or(key.Get("to_table").Str(), c.inflections.Plural(name)), with(key, "column", eval.Text(name+"_id")), at)
	}
}

func (c *connection) removeReference(table catalog.Name, name string, options *eval.Value, at model.Location) {
	c.Do(at, catalog.DropColumn{Table: table, Column: name + "_id"})
	if options.Get("polymorphic").IsTrue() {
		c.Do(at, catalog.DropColumn{Table: table, Column: name + "_type"})
	}
}
