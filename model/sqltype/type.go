// Package sqltype reads the text of a column's type and compares types by meaning.
package sqltype

import (
	"math"
	"strconv"
	"strings"

	"erkb/model"
)

// Family is a group of types that hold the same kind of value.
type Family uint8

// The families.
const (
	Unknown Family = iota
	Integer
	Decimal
	Float
	Boolean
	String
	Binary
	Bits
	Date
	Time
	DateTime
	Interval
	UUID
	JSON
	XML
	Enum
	Set
	Spatial
	RowVersion
)

// Type is a parsed type. In a dialect, what the text leaves out takes the dialect's default, so that
// "decimal" and "numeric(18, 0)" are one type in SQL Server. Without a dialect nothing is filled in.
type Type struct {
	// Name is the lower-case base name that the dialect prefers, such as "nvarchar" or "timestamptz".
	Name    string
	Dialect model.Dialect
	Family  Family
	// Length is the declared number of characters, bytes or bits, or 0.
	Length int
	// Max is set for "(max)".
	Max bool
	// Precision counts a decimal's digits, or the digits of a time's fraction of a second.
	Precision, Scale int
	HasPrecision     bool
	// Bytes is the size of an integer or a floating-point number, or 0 where a word such as "number" gives none.
	Bytes    int
	Unsigned bool
	// Unicode is set for the n- types of SQL Server, and for all text in the other dialects.
	Unicode bool
	// Fixed is set for types that pad to their length.
	Fixed    bool
	TimeZone bool
	// Array counts an array's dimensions; the other fields describe its element.
	Array int
	// Values are those of an inline enum or set.
	Values []string
	// Arguments holds what stands in parentheses after a type that is not understood further.
	Arguments string
}

// Of parses the type in which a column is stored.
func Of(column *model.Column, dialect model.Dialect) Type { return Parse(column.StoreType(), dialect) }

// IsNumeric reports whether the type is an integer, a decimal or a floating-point number.
func (t Type) IsNumeric() bool {
	return t.Family == Integer || t.Family == Decimal || t.Family == Float
}

// IsLarge reports whether the type is made for long texts or blobs, such as "text" and "varchar(max)".
func (t Type) IsLarge() bool {
	return t.Max || t.Name == "image" || t.Name == "bytea" || t.Name == "clob" ||
		strings.HasSuffix(t.Name, "text") || strings.HasSuffix(t.Name, "blob")
}

// Capacity is the most characters or bytes that a string or binary type holds; math.MaxInt stands for no limit.
func (t Type) Capacity() int {
	if t.Length > 0 {
		return t.Length
	}
	if t.Dialect == model.MySQL {
		switch t.Name {
		case "tinytext", "tinyblob":
			return 1<<8 - 1
		case "text", "blob":
			return 1<<16 - 1
		case "mediumtext", "mediumblob":
			return 1<<24 - 1
		}
	}
	return math.MaxInt
}

// Range gives the least and the greatest value of an integer type.
func (t Type) Range() (least int64, greatest uint64) {
	unused := 0
	if t.Bytes > 0 && t.Dialect != model.SQLite {
		unused = 64 - 8*t.Bytes
	}
	if t.Unsigned {
		return 0, math.MaxUint64 >> unused
	}
	return math.MinInt64 >> unused, math.MaxInt64 >> unused
}

// Portable is the type in words that no database owns, or "" for a type that is not known.
func (t Type) Portable() model.PortableType {
	if t.Array > 0 {
		return model.TypeJSON
	}
	switch t.Family {
	case Integer:
		return model.TypeInteger
	case Decimal, Float:
		return model.TypeFloat
	case Boolean:
		return model.TypeBoolean
	case String:
		if t.IsLarge() {
			return model.TypeText
		}
		return model.TypeString
	case XML:
		return model.TypeText
	case Interval, Set:
		return model.TypeString
	case Binary, Bits, RowVersion, Spatial:
		return model.TypeBinary
	case Date:
		return model.TypeDate
	case Time:
		return model.TypeTime
	case DateTime:
		return model.TypeDateTime
	case UUID:
		return model.TypeUUID
	case JSON:
		return model.TypeJSON
	case Enum:
		return model.TypeEnum
	}
	return ""
}

// String is the one spelling that all ways of writing the type in its dialect share.
func (t Type) String() string {
	text := t.Name
	if arguments := t.arguments(); arguments != "" {
		text += "(" + arguments + ")"
	}
	if t.Unsigned && t.Dialect != model.SQLServer {
		text += " unsigned"
	}
	return text + strings.Repeat("[]", t.Array)
}

func (t Type) arguments() string {
	switch {
	case t.Values != nil:
		quoted := make([]string, len(t.Values))
		for i, value := range t.Values {
			quoted[i] = "'" + strings.ReplaceAll(value, "'", "''") + "'"
		}
		return strings.Join(quoted, ",")
	case t.Dialect == model.MySQL && t.Family == Boolean && t.Name != "bit":
		return "1"
	case t.Max:
		return "max"
	case t.Length > 0:
		return strconv.Itoa(t.Length)
	case !t.HasPrecision || t.hasFixedPrecision():
		return t.Arguments
	case t.Family == Decimal:
		return strconv.Itoa(t.Precision) + "," + strconv.Itoa(t.Scale)
	case t.Dialect != "" && t.Dialect != model.SQLite && t.Precision == defaultFraction(t.Dialect):
		return ""
	}
	return strconv.Itoa(t.Precision)
}

// hasFixedPrecision reports whether the precision follows from the name and cannot be written.
func (t Type) hasFixedPrecision() bool {
	return t.Name == "money" || t.Name == "smallmoney" ||
		t.Dialect == model.SQLServer && (t.Name == "datetime" || t.Name == "smalldatetime")
}

func defaultFraction(dialect model.Dialect) int {
	switch dialect {
	case model.SQLServer:
		return 7
	case model.Postgres:
		return 6
	}
	return 0
}
