package relational

import (
	"cmp"

	"erkb/extractors/efcore/clr"
)

// postgresType is Npgsql's mapping.
func postgresType(s storage, hasLegacyTimestamps bool) string {
	if s.element != nil {
		if element := postgresType(*s.element, hasLegacyTimestamps); element != "" {
			return element + "[]"
		}
		return ""
	}
	if s.nativeEnum != nil {
		if s.nativeEnum.Schema != "" {
			return s.nativeEnum.Schema + "." + s.nativeEnum.Name
		}
		return s.nativeEnum.Name
	}
	switch s.name {
	case "string", "Uri":
		switch {
		case s.length == 0 || s.length > 10_485_760:
			return "text"
		case s.IsFixedLength.Value:
			return sized("character", s.length)
		}
		return sized("character varying", s.length)
	case "decimal", "BigInteger":
		if !s.Precision.IsSet() {
			return "numeric"
		}
		return decimal("numeric", s, 0, 0)
	case "DateTime", "LocalDateTime":
		if hasLegacyTimestamps || s.name == "LocalDateTime" {
			return precise("timestamp", s) + " without time zone"
		}
		return precise("timestamp", s) + " with time zone"
	case "DateTimeOffset", "Instant", "ZonedDateTime", "OffsetDateTime":
		return precise("timestamp", s) + " with time zone"
	case "TimeOnly":
		return precise("time", s) + " without time zone"
	case "TimeSpan", "Duration", "Period":
		return precise("interval", s)
	}
	return postgresPlainType(s.name)
}

func postgresPlainType(name string) string {
	switch name {
	case "char":
		return "character(1)"
	case "byte[]":
		return "bytea"
	case "bool":
		return "boolean"
	case "byte", "sbyte", "short":
		return "smallint"
	case "int", "ushort":
		return "integer"
	case "long", "uint":
		return "bigint"
	case "ulong":
		return "numeric(20,0)"
	case "float":
		return "real"
	case "double":
		return "double precision"
	case "Guid":
		return "uuid"
	case "DateOnly", "LocalDate":
		return "date"
	case "LocalTime":
		return "time"
	case "IPAddress":
		return "inet"
	case "PhysicalAddress":
		return "macaddr"
	case "BitArray":
		return "bit varying"
	case "JsonDocument", "JsonElement":
		return "jsonb"
	case "Dictionary<string, string>":
		return "hstore"
	case "NpgsqlTsVector":
		return "tsvector"
	case "NpgsqlPoint":
		return "point"
	case "Vector":
		return "vector"
	}
	if clr.IsSpatial(name) {
		return "geometry"
	}
	return ""
}

// mysqlType is Pomelo's mapping.
func mysqlType(s storage) string {
	fraction := 6
	if s.Precision.IsSet() {
		fraction = s.Precision.Value
	}
	switch s.name {
	case "string", "Uri":
		return mysqlSized(s, "char", "longtext", 255, 16_383)
	case "byte[]":
		if s.isRowVersion {
			return "timestamp(6)"
		}
		return mysqlSized(s, "binary", "longblob", 3072, 8000)
	case "char":
		return "varchar(1)"
	case "IPAddress":
		return "varchar(45)"
	case "bool":
		return "tinyint(1)"
	case "sbyte":
		return "tinyint"
	case "byte":
		return "tinyint unsigned"
	case "short":
		return "smallint"
	case "ushort":
		return "smallint unsigned"
	case "uint":
		return "int unsigned"
	case "long":
		return "bigint"
	case "ulong":
		return "bigint unsigned"
	case "int", "float", "double":
		return s.name
	case "decimal":
		return decimal("decimal", s, 65, 30)
	case "Guid":
		return "char(36)"
	case "DateTime", "DateTimeOffset":
		return sized("datetime", fraction)
	case "DateOnly":
		return "date"
	case "TimeOnly", "TimeSpan":
		return sized("time", fraction)
	case "JsonDocument", "JsonElement":
		return "json"
	}
	if clr.IsSpatial(s.name) {
		return "geometry"
	}
	return ""
}

func mysqlSized(s storage, name, unlimited string, inKey, limit int) string {
	if s.isKey {
		s.length = cmp.Or(s.length, inKey)
	}
	switch {
	case s.length == 0 || s.length > limit:
		return unlimited
	case s.IsFixedLength.Value:
		return sized(name, s.length)
	}
	return sized("var"+name, s.length)
}

// sqliteType is the mapping of Microsoft's SQLite provider.
func sqliteType(s storage) string {
	switch {
	case s.name == "":
		return ""
	case s.name == "bool" || clr.IsInteger(s.name):
		return "INTEGER"
	case s.name == "float" || s.name == "double":
		return "REAL"
	case s.name == "byte[]":
		return "BLOB"
	}
	return "TEXT"
}
