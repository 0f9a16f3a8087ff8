package sqlalchemy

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

// maxWrapping bounds the type decorators, variants and arrays around a type.
const maxWrapping = 16

func (s *schema) column(c *column) *model.Column {
	identity, computed := c.item("Identity"), c.item("Computed")
	isNullable := !c.isKey() && identity == nil && (c.isOptional == nil || *c.isOptional)
	made := &model.Column{
		Name: c.name, IsPrimaryKey: c.isKey(), IsIdentity: identity != nil, Nullable: new(s.Flag(c.call, "nullable", isNullable, c.at)),
		Description: cmp.Or(c.call.Get("comment").Str(), c.call.Get("doc").Str()), Location: c.at,
		ClientDefault: orm.ClientValue(c.call.Get("default", "insert_default", "default_factory")),
	}
	s.Expect(made, c.call, nil, "primary_key", "unique", "index")
	if c.key != c.name {
		made.Property = c.key
	}
	if c.typ == nil && c.isOptional != nil && !c.table.refersFrom(c) {
		s.Unresolved(c.at, "the type of "+c.name)
	} else if c.typ == nil {
		s.untyped = append(s.untyped, c)
	}
	s.setType(made, c.typ, c.table, 0)
	s.setDefault(made, cmp.Or(c.call.Get("server_default"), c.item("DefaultClause").Arg(0)))
	if computed != nil {
		made.Computed, made.IsPersisted = s.sql(computed.Arg(0, "sqltext"), c.at), computed.Get("persisted").IsTrue()
	}
	if start, step := identity.Get("start"), identity.Get("increment"); start != nil || step != nil {
		made.Identity = &model.Identity{Seed: cmp.Or(start.Scalar(), "1"), Increment: cmp.Or(step.Scalar(), "1")}
	}
	return made
}

func (s *schema) setDefault(made *model.Column, given *eval.Value) {
	switch {
	case !given.IsGiven() || given.IsFalse() || given.Named("FetchedValue"):
		made.Default = ""
	case given.Is(eval.String):
		made.Default = orm.Quote(given.Text)
	default:
		made.Default = s.sql(given, made.Location)
	}
}

func (s *schema) setType(made *model.Column, typ *eval.Value, t *table, depth int) {
	if typ == nil || depth > maxWrapping {
		return
	}
	if typ.Is(eval.Class) {
		typ = eval.Instance(typ)
	}
	switch name := strings.ToUpper(typ.Name()); {
	case typ.Inherited("impl") != nil:
		inner := *typ.Inherited("impl")
		if inner.Is(eval.Symbol) {
			inner.Items, inner.Entries = typ.Items, typ.Entries
		}
		s.setType(made, &inner, t, depth+1)
	case name == "WITH_VARIANT":
		engines, _ := eval.ListOf(typ.Items[min(1, len(typ.Items)):]...).Strings()
		if slices.ContainsFunc(engines, func(engine string) bool { return orm.Engine(engine) == cmp.Or(s.Dialect, model.Postgres) }) {
			s.setType(made, typ.Arg(0), t, depth+1)
		} else {
			s.setType(made, typ.Of, t, depth+1)
		}
	case name == "AS_MUTABLE":
		s.setType(made, typ.Arg(0), t, depth+1)
	case name == "ARRAY":
		if s.setType(made, typ.Arg(0, "item_type"), t, depth+1); made.Type != "" {
			made.Type, made.PortableType = made.Type+"[]", ""
		}
	case name == "ENUM":
		s.setEnum(made, typ, t)
	default:
		storeType(typ).Apply(made, s.Dialect)
		if made.Type == "" {
			s.Unresolved(made.Location, "the type of "+made.Name)
		} else {
			s.Expect(made, typ, typ.Items, "length", "precision", "scale")
		}
		made.Collation = typ.Get("collation").Str()
		if typ.Get("unsigned").IsTrue() && made.Type != "" {
			made.Type += " unsigned"
		}
	}
}

func (s *schema) setEnum(made *model.Column, typ *eval.Value, t *table) {
	name, values := s.enum(typ, made.Location)
	longest := typ.Get("length").Int()
	for _, value := range values {
		longest = max(longest, len(value))
	}
	varying := orm.Sized("varchar", strconv.Itoa(longest))
	name.Name = cmp.Or(name.Name, t.Name.Name+"_"+made.Name)
	stored := orm.EnumType(name.String(), values, varying, varying)
	if typ.Get("native_enum").IsFalse() {
		stored = orm.Stored(model.TypeEnum, varying)
	}
	stored.Apply(made, s.Dialect)
	if made.Enum = name.Name; len(values) > 0 {
		s.AddEnum(made.Location, name, values)
	}
}

// enum reads Enum("a", "b") or Enum(SomeEnum), which stores its members' names unless values_callable is given.
func (s *schema) enum(typ *eval.Value, at model.Location) (catalog.Name, []string) {
	name := catalog.Name{Schema: typ.Get("schema").Str(), Name: typ.Get("name").Str()}
	class := typ.Arg(0)
	if !class.Is(eval.Class) {
		return name, s.NameList(&eval.Value{Kind: eval.List, Items: typ.Items, IsOpen: typ.IsOpen}, at, "the list of an enum's values")
	}
	var values []string
	for _, member := range class.EnumMembers() {
		value := member.Key
		if typ.Get("values_callable") != nil {
			value = member.Value.Text
		}
		values = append(values, value)
	}
	name.Name = cmp.Or(name.Name, strings.ToLower(class.Text))
	return name, values
}

// storeType knows the generic types, and takes a name in capitals for the database's own.
func storeType(typ *eval.Value) orm.Type {
	length := typ.Arg(0, "length", "precision").Scalar()
	hasZone := typ.Arg(0, "timezone").Is(eval.Bool, "true")
	switch name := typ.Name(); name {
	case "Integer":
		return orm.Stored(model.TypeInteger, "integer")
	case "BigInteger":
		return orm.Stored(model.TypeInteger, "bigint")
	case "SmallInteger":
		return orm.Stored(model.TypeInteger, "smallint")
	case "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "MEDIUMINT":
		return orm.Stored(model.TypeInteger, strings.ToLower(name))
	case "String", "Unicode", "AutoString":
		varying, national := orm.Sized("varchar", length), ""
		if name == "Unicode" {
			national = "n"
		}
		return orm.Stored(model.TypeString, varying, orm.Sized("varchar", cmp.Or(length, "255")), varying, orm.Sized(national+"varchar", cmp.Or(length, "max")))
	case "Text":
		return orm.Stored(model.TypeText, "text", "text", "text", "varchar(max)")
	case "UnicodeText":
		return orm.Stored(model.TypeText, "text", "text", "text", "nvarchar(max)")
	case "Boolean":
		return orm.Stored(model.TypeBoolean, "boolean", "bool", "boolean", "bit")
	case "Float":
		return orm.Stored(model.TypeFloat, orm.Sized("float", length))
	case "Double", "DOUBLE_PRECISION":
		return orm.Stored(model.TypeFloat, "double precision")
	case "Numeric", "NUMERIC", "DECIMAL":
		return orm.Stored(model.TypeFloat, orm.Sized(strings.ToLower(name), length, typ.Arg(1, "scale").Scalar()))
	case "DateTime", "TIMESTAMP":
		plain := strings.ToLower(name)
		if hasZone {
			return orm.Stored(model.TypeDateTime, "timestamp with time zone", plain, plain, "datetimeoffset")
		}
		return orm.Stored(model.TypeDateTime, "timestamp", plain, plain, "datetime")
	case "Time", "TIME":
		if hasZone {
			return orm.Stored(model.TypeTime, "time with time zone", "time", "time", "time")
		}
		return orm.Stored(model.TypeTime, "time")
	case "Date", "JSON":
		return orm.Stored("", strings.ToLower(name))
	case "Interval":
		return orm.Stored("", "interval", "datetime", "datetime", "datetime")
	case "LargeBinary", "PickleType", "Binary":
		return orm.Stored(model.TypeBinary, "bytea", "blob", "blob", "varbinary(max)")
	case "EmailType":
		return orm.Stored(model.TypeString, orm.Sized("varchar", cmp.Or(length, "255")))
	case "URLType", "ScalarListType":
		return orm.Stored(model.TypeText, "text", "text", "text", "nvarchar(max)")
	case "TSVectorType":
		return orm.Stored("", "tsvector")
	case "JSONType":
		return orm.Stored(model.TypeJSON, "json", "text", "text", "nvarchar(max)")
	case "Vector", "Geometry", "Geography", "CIText":
		return orm.Stored("", orm.Sized(strings.ToLower(name), typ.Arg(0, "dim").Scalar()))
	case "Uuid", "UUID", "GUID", "UUIDType":
		return orm.Stored(model.TypeUUID, "uuid", "char(32)", "char(32)", "uniqueidentifier")
	default:
		if name == strings.ToUpper(name) && isSQLAlchemy(typ) {
			return orm.Stored("", orm.Sized(strings.ToLower(name), length))
		}
	}
	return orm.Type{}
}

// typeFor is the column type for a Python type in an annotation, or nil.
func typeFor(python *eval.Value) *eval.Value {
	named := func(name string, arguments ...*eval.Value) *eval.Value {
		return &eval.Value{Kind: eval.Call, Text: name, Package: "sqlalchemy", Items: arguments}
	}
	if python.Base("Enum", "StrEnum", "IntEnum") != nil && python.Is(eval.Class) {
		return named("Enum", python)
	}
	switch cmp.Or(python.Name(), lastName(python.Str())) {
	case "int":
		return named("Integer")
	case "str", "EmailStr", "Path", "IPv4Address", "IPv6Address":
		return named("String")
	case "bool":
		return named("Boolean")
	case "float":
		return named("Float")
	case "Decimal", "condecimal":
		return named("Numeric")
	case "datetime":
		return named("DateTime")
	case "date":
		return named("Date")
	case "time":
		return named("Time")
	case "timedelta":
		return named("Interval")
	case "bytes":
		return named("LargeBinary")
	case "UUID", "UUID4":
		return named("Uuid")
	case "Literal":
		literal := named("Enum", python.Items...)
		literal.Entries.Set("native_enum", eval.Truth(false))
		return literal
	}
	return nil
}

func lastName(dotted string) string { return orm.TableName(dotted).Name }
