package sqltext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
)

// Enum returns the enum that holds a column's values, or nil.
func (t *Target) Enum(entity *model.Entity, column *model.Column) *model.Enum {
	return t.enums[nameKey(entity.Database, cmp.Or(column.Enum, strings.TrimSuffix(column.StoreType(), "[]")))]
}

// ValueType is what a column holds, also where its type names an enum or is a diagram's loose word.
// The Dialect of the result is empty unless the column's own database knows the type.
func (t *Target) ValueType(entity *model.Entity, column *model.Column) sqltype.Type {
	parsed := sqltype.Of(column, t.SourceDialect(&entity.Object))
	if enum := t.Enum(entity, column); enum != nil && (parsed.Family == sqltype.Unknown || parsed.Values == nil && parsed.Family == sqltype.Enum) {
		return sqltype.Type{Name: "enum", Family: sqltype.Enum, Values: enum.Values, Array: parsed.Array}
	}
	if parsed.Family != sqltype.Unknown {
		return parsed
	}
	portable := map[model.PortableType]string{model.TypeFloat: "double", model.TypeEnum: "string", model.TypeBinary: "blob"}
	for _, word := range []string{column.StoreType(), cmp.Or(portable[column.PortableType], string(column.PortableType))} {
		if loose := sqltype.Parse(word, ""); loose.Family != sqltype.Unknown {
			return loose
		}
	}
	if column.Type == "" && (column.IsPrimaryKey || column.IsForeignKey) {
		return sqltype.Parse("int", "")
	}
	return parsed
}

// Type spells a column's type. isExact is false where the dialect has nothing like it, and text stands in.
func (t *Target) Type(entity *model.Entity, column *model.Column) (text string, isExact bool) {
	value := t.ValueType(entity, column)
	if value.Family == sqltype.Enum && t.Dialect == model.Postgres && value.Dialect == "" {
		if enum := t.Enum(entity, column); enum != nil {
			return t.Name(&enum.Object) + strings.Repeat("[]", value.Array), true
		}
	}
	if value.Dialect == t.Dialect && value.Values == nil && (value.Name != "" || t.Dialect == model.SQLite) && isPlainType(value.String()) {
		return value.String(), true
	}
	isKey := column.IsPrimaryKey || column.IsForeignKey ||
		slices.ContainsFunc(entity.Indexes, func(index *model.Index) bool { return model.ContainsName(index.Columns, column.Name) }) ||
		slices.ContainsFunc(entity.Constraints, func(c *model.Constraint) bool {
			return c.Type == model.Unique && model.ContainsName(c.Columns, column.Name)
		})
	text, isExact = t.translateType(value, isKey)
	switch {
	case value.Array == 0:
		return text, isExact || column.Type == ""
	case t.Dialect == model.Postgres:
		return text + strings.Repeat("[]", value.Array), isExact
	default:
		return t.pick("nvarchar(max)", "", "json", "text"), false
	}
}

// isPlainType guards against a type's text that would end the column's definition.
func isPlainType(text string) bool {
	isOdd := func(r rune) bool { return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789_. ", r) }
	name, rest, _ := strings.Cut(strings.ReplaceAll(text, "[]", ""), "(")
	arguments, suffix, _ := strings.Cut(rest, ")")
	return !strings.ContainsFunc(name+suffix+strings.ReplaceAll(arguments, ",", ""), isOdd)
}

// pick chooses among spellings in the order of model.Dialects.
func (t *Target) pick(spellings ...string) string {
	return spellings[slices.Index(model.Dialects, t.Dialect)]
}

func (t *Target) translateType(value sqltype.Type, isKey bool) (text string, isExact bool) {
	switch value.Family {
	case sqltype.Integer:
		return t.integerType(value), true
	case sqltype.Decimal:
		if !value.HasPrecision {
			return t.pick("decimal(38,10)", "numeric", "decimal(38,10)", "numeric"), true
		}
		const mostDigits = 38
		return fmt.Sprintf("decimal(%d,%d)", min(value.Precision, mostDigits), min(value.Scale, mostDigits)), value.Precision <= mostDigits
	case sqltype.Float:
		return t.pick("float", "double precision", "double", "real"), true
	case sqltype.Boolean:
		return t.pick("bit", "boolean", "tinyint(1)", "boolean"), true
	case sqltype.String:
		if isKey && t.Dialect == model.MySQL && value.Length > longestMySQLKey {
			return t.textType(sqltype.Type{}, isKey), false
		}
		return t.textType(value, isKey), true
	case sqltype.Binary, sqltype.RowVersion:
		if value.Name == "hierarchyid" {
			break
		}
		if size := value.Length; isKey || size > 0 && size <= 8000 {
			sized := fmt.Sprintf("varbinary(%d)", cmp.Or(size, 255))
			return t.pick(sized, "bytea", sized, "blob"), value.Family == sqltype.Binary
		}
		return t.pick("varbinary(max)", "bytea", "longblob", "blob"), value.Family == sqltype.Binary
	case sqltype.Date:
		return "date", true
	case sqltype.Time:
		return "time", true
	case sqltype.DateTime:
		if value.TimeZone {
			return t.pick("datetimeoffset", "timestamptz", "datetime", "datetime"), true
		}
		return t.pick("datetime2", "timestamp", "datetime", "datetime"), true
	case sqltype.UUID:
		return t.pick("uniqueidentifier", "uuid", "char(36)", "text"), true
	case sqltype.JSON:
		return t.pick("nvarchar(max)", "jsonb", "json", "text"), true
	case sqltype.XML:
		return t.pick("xml", "xml", "longtext", "text"), true
	case sqltype.Enum, sqltype.Set:
		if t.Dialect == model.MySQL && len(value.Values) > 0 {
			return value.Name + "(" + t.Strings(value.Values) + ")", true
		}
		return t.textType(sqltype.Type{Length: 255}, isKey), value.Family == sqltype.Enum
	}
	return t.textType(sqltype.Type{}, isKey), false
}

// Strings spells a list of string literals.
func (t *Target) Strings(values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = String(t.Dialect, value)
	}
	return strings.Join(quoted, ", ")
}

func (t *Target) integerType(value sqltype.Type) string {
	size := cmp.Or(value.Bytes, 4)
	if value.Dialect == model.SQLite {
		size = 8
	}
	if value.Unsigned {
		size *= 2
	}
	switch {
	case t.Dialect == model.SQLite:
		return "integer"
	case size <= 2:
		return "smallint"
	case size <= 4:
		return t.pick("int", "integer", "int", "")
	default:
		return "bigint"
	}
}

// Four columns of this length, at four bytes a character, fit one of MySQL's indexes.
const longestMySQLKey = 191

// textType bounds a key's text, since SQL Server and MySQL cannot index text of any length.
func (t *Target) textType(value sqltype.Type, isKey bool) string {
	const longestSized = 4000
	name := "varchar"
	if value.Fixed && value.Length <= 255 {
		name = "char"
	}
	switch {
	case value.Length > 0 && value.Length <= longestSized:
		return fmt.Sprintf("%s%s(%d)", t.pick("n", "", "", ""), name, value.Length)
	case isKey:
		return t.pick("nvarchar(450)", "text", fmt.Sprintf("varchar(%d)", longestMySQLKey), "text")
	default:
		return t.pick("nvarchar(max)", "text", "longtext", "text")
	}
}
