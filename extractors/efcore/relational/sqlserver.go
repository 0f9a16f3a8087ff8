package relational

import (
	"cmp"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
)

// sqlServerType is the mapping of Microsoft's SQL Server provider.
func sqlServerType(s storage) string {
	switch s.name {
	case "string", "Uri":
		return sqlServerText(s)
	case "char", "IPAddress", "PhysicalAddress":
		s.length = cmp.Or(s.length, map[string]int{"char": 1, "IPAddress": 45, "PhysicalAddress": 20}[s.name])
		return sqlServerText(s)
	case "byte[]":
		return sqlServerBinary(s)
	case "bool":
		return "bit"
	case "byte":
		return "tinyint"
	case "sbyte", "short":
		return "smallint"
	case "int", "ushort":
		return "int"
	case "long", "uint", "ulong":
		if s.isRowVersion && s.name != "uint" {
			return "rowversion"
		}
		if s.name == "ulong" {
			return "decimal(20,0)"
		}
		return "bigint"
	case "float":
		return "real"
	case "double":
		return precise("float", s)
	case "decimal":
		s.Scale.Set(2, metadata.Convention)
		return decimal("decimal", s, 18, 2)
	case "Guid":
		return "uniqueidentifier"
	case "DateTime", "Instant", "LocalDateTime":
		return precise("datetime2", s)
	case "DateTimeOffset", "OffsetDateTime":
		return precise("datetimeoffset", s)
	case "DateOnly", "LocalDate":
		return "date"
	case "TimeOnly", "TimeSpan", "LocalTime", "Duration":
		return precise("time", s)
	case "HierarchyId":
		return "hierarchyid"
	case "DbGeography":
		return "geography"
	case "DbGeometry":
		return "geometry"
	}
	if clr.IsSpatial(s.name) {
		return "geography"
	}
	return ""
}

// keyBytes is the size of a string or binary column that is in a key or an index and has no length.
const keyBytes = 900

func sqlServerText(s storage) string {
	prefix, width := "n", 2
	if s.IsUnicode.IsSet() && !s.IsUnicode.Value {
		prefix, width = "", 1
	}
	return sqlServerSized(s, prefix, "char", keyBytes/width, 8000/width)
}

func sqlServerBinary(s storage) string {
	if s.isRowVersion {
		return "rowversion"
	}
	return sqlServerSized(s, "", "binary", keyBytes, 8000)
}

func sqlServerSized(s storage, prefix, name string, inKey, limit int) string {
	length := s.length
	if length == 0 && s.isKey {
		length = inKey
	}
	switch {
	case s.IsFixedLength.Value && length > 0:
		return sized(prefix+name, length)
	case s.IsFixedLength.Value && name == "char":
		return prefix + name
	case length == 0 || length > limit && !s.isKey:
		return prefix + "var" + name + "(max)"
	}
	return sized(prefix+"var"+name, length)
}

// classicType is the mapping of EF6's SQL Server provider, where it differs.
func classicType(s storage) string {
	switch s.name {
	case "DateTime":
		return "datetime"
	case "string", "byte[]":
		if s.length == 0 && !s.MaxLength.IsSet() && (s.isKey || s.IsFixedLength.Value) {
			s.length = classicKeyLength
		}
		s.isKey = false
	}
	return sqlServerType(s)
}

const classicKeyLength = 128

// classicLength is the length that EF6 gives a column whose type was named without one.
func classicLength(columnType string, isKey bool) int {
	switch {
	case isKey || !strings.Contains(columnType, "var"):
		return classicKeyLength
	case columnType == "nvarchar":
		return 4000
	}
	return 8000
}
