package sqltype

import (
	"strings"

	"erkb/model"
)

// preferredName maps every name that a dialect accepts for a type to one of them.
func preferredName(name string, dialect model.Dialect) string {
	name = standardName(name)
	switch dialect {
	case model.SQLServer:
		return sqlServerName(name)
	case model.Postgres:
		return postgresName(name)
	case model.MySQL:
		return mySQLName(name)
	case model.SQLite:
		if name == "int" {
			return "integer"
		}
	}
	return name
}

func standardName(name string) string {
	switch name {
	case "integer", "int4":
		return "int"
	case "int2":
		return "smallint"
	case "int8":
		return "bigint"
	case "dec", "numeric":
		return "decimal"
	case "bool":
		return "boolean"
	case "double precision", "float8":
		return "double"
	case "character":
		return "char"
	case "character varying", "char varying":
		return "varchar"
	case "national character", "national char":
		return "nchar"
	case "national character varying", "national char varying", "national varchar", "nchar varying":
		return "nvarchar"
	case "national text":
		return "ntext"
	case "binary varying":
		return "varbinary"
	case "bit varying":
		return "varbit"
	case "timestamp without time zone":
		return "timestamp"
	case "timestamp with time zone":
		return "timestamptz"
	case "time without time zone":
		return "time"
	case "time with time zone":
		return "timetz"
	}
	return name
}

func sqlServerName(name string) string {
	switch name {
	case "timestamp":
		return "rowversion"
	case "double":
		return "float"
	case "float4":
		return "real"
	case "sysname":
		return "nvarchar"
	}
	return name
}

func postgresName(name string) string {
	switch name {
	case "int", "serial", "serial4":
		return "integer"
	case "bigserial", "serial8":
		return "bigint"
	case "smallserial", "serial2":
		return "smallint"
	case "decimal":
		return "numeric"
	case "double", "float":
		return "double precision"
	case "float4":
		return "real"
	case "nvarchar":
		return "varchar"
	case "nchar", "bpchar":
		return "char"
	}
	return name
}

func mySQLName(name string) string {
	switch name {
	case "boolean", "int1":
		return "tinyint"
	case "int3", "middleint":
		return "mediumint"
	case "serial":
		return "bigint"
	case "fixed":
		return "decimal"
	case "real":
		return "double"
	case "float4":
		return "float"
	case "nvarchar":
		return "varchar"
	case "nchar":
		return "char"
	case "long", "long varchar":
		return "mediumtext"
	case "long varbinary":
		return "mediumblob"
	}
	return name
}

// describe fills in what follows from the name.
func (t *Type) describe() {
	t.Family = familyOf(t.Name)
	if t.Family == Unknown && t.Dialect == "" {
		t.Family = familyOfWord(t.Name)
	} else if t.Family == Unknown && t.Dialect == model.SQLite {
		t.Family = familyByAffinity(t.Name)
	}
	t.Bytes = bytesOf(t.Name)
	t.Unicode = t.Family == String && (t.Name[0] == 'n' || t.Dialect != model.SQLServer && t.Dialect != "")
	switch t.Name {
	case "char", "nchar", "binary":
		t.Fixed = true
	case "timestamptz", "timetz", "datetimeoffset":
		t.TimeZone = true
	case "money":
		t.Precision, t.Scale, t.HasPrecision = 19, 4, t.Dialect != ""
		if t.Dialect == model.Postgres {
			t.Scale = 2
		}
	case "smallmoney":
		t.Precision, t.Scale, t.HasPrecision = 10, 4, true
	case "tinyint":
		t.Unsigned = t.Unsigned || t.Dialect == model.SQLServer
	case "datetime":
		if t.Dialect == model.SQLServer {
			t.Precision, t.HasPrecision = 3, true
		}
	case "smalldatetime":
		t.HasPrecision = true
	case "float":
		if t.Dialect == model.MySQL {
			t.Bytes = 4
		} else if t.Dialect != "" {
			t.Bytes = 8
		}
	case "bit":
		if t.Dialect == "" || t.Dialect == model.SQLite {
			t.Family = Boolean
		}
	}
}

func familyOf(name string) Family {
	switch name {
	case "tinyint", "smallint", "mediumint", "int", "integer", "bigint", "serial", "smallserial", "bigserial", "year", "oid":
		return Integer
	case "decimal", "numeric", "money", "smallmoney":
		return Decimal
	case "float", "float4", "real", "double", "double precision":
		return Float
	case "boolean":
		return Boolean
	case "char", "nchar", "varchar", "nvarchar", "text", "ntext", "tinytext", "mediumtext", "longtext", "citext", "clob",
		"sysname", "inet", "cidr", "macaddr", "macaddr8":
		return String
	case "binary", "varbinary", "image", "bytea", "blob", "tinyblob", "mediumblob", "longblob", "hierarchyid":
		return Binary
	case "bit", "varbit":
		return Bits
	case "date":
		return Date
	case "time", "timetz":
		return Time
	case "datetime", "datetime2", "smalldatetime", "datetimeoffset", "timestamp", "timestamptz":
		return DateTime
	case "uuid", "uniqueidentifier":
		return UUID
	case "json", "jsonb", "hstore":
		return JSON
	case "xml":
		return XML
	case "enum":
		return Enum
	case "set":
		return Set
	case "geometry", "geography", "point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon", "geometrycollection":
		return Spatial
	case "rowversion":
		return RowVersion
	}
	if name == "interval" || strings.HasPrefix(name, "interval ") {
		return Interval
	}
	return Unknown
}

// familyOfWord knows the words of programming languages and of other databases, which diagrams borrow.
func familyOfWord(word string) Family {
	switch word {
	case "long", "short", "byte", "uint", "ulong", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
		"i16", "i32", "i64", "u32", "u64", "biginteger":
		return Integer
	case "number", "currency", "bigdecimal":
		return Decimal
	case "single", "float32", "float64", "f32", "f64":
		return Float
	case "string", "str", "varchar2", "nvarchar2":
		return String
	case "bytes", "bytearray", "buffer":
		return Binary
	case "dateonly", "localdate":
		return Date
	case "timeonly", "localtime", "timespan":
		return Time
	case "date_time", "date-time", "instant", "localdatetime", "offsetdatetime", "zoneddatetime":
		return DateTime
	case "duration":
		return Interval
	case "guid":
		return UUID
	}
	return Unknown
}

// familyByAffinity follows SQLite, which accepts any name and goes by the letters in it.
func familyByAffinity(name string) Family {
	has := func(part string) bool { return strings.Contains(name, part) }
	switch {
	case has("int"):
		return Integer
	case has("char") || has("clob") || has("text"):
		return String
	case has("blob"):
		return Binary
	case has("real") || has("floa") || has("doub"): //nolint:misspell // SQLite looks for these four letters
		return Float
	}
	return familyOfWord(name)
}

func bytesOf(name string) int {
	switch name {
	case "tinyint", "byte", "uint8":
		return 1
	case "smallint", "smallserial", "year", "short", "int16", "uint16", "i16":
		return 2
	case "mediumint":
		return 3
	case "int", "integer", "serial", "oid", "uint", "int32", "uint32", "i32", "u32", "real", "float4", "single", "float32", "f32":
		return 4
	case "bigint", "bigserial", "long", "ulong", "int64", "uint64", "i64", "u64", "double", "double precision", "float64", "f64":
		return 8
	}
	return 0
}
