package relational

import (
	"cmp"
	"strconv"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// storage is what decides a column's type.
type storage struct {
	metadata.Facets
	// name is that of the .NET type that reaches the database; "byte[]" for bytes. It is empty if unknown.
	name string
	// element is set for a collection of scalars.
	element    *storage
	conversion *metadata.Conversion
	nativeEnum *metadata.NativeEnum
	// length is 0 where there is no limit.
	length                      int
	isKey, isRowVersion, isJSON bool
}

// storageOf gathers a property's facets, and takes what it leaves open from the key that it refers to.
func storageOf(p *metadata.Property) storage {
	m := p.Entity.Model
	s := storage{isKey: p.InKey || p.Principal != nil || p.InIndex && !m.IsClassic, isRowVersion: isRowVersion(p)}
	t := p.ValueType()
	for _, link := range p.Chain() {
		inherit(&s.Facets, link.Facets)
	}
	for _, configured := range m.Defaults {
		if configured.IsMappingOnly && configured.Type == t {
			inherit(&s.Facets, &configured.Facets)
		}
	}
	s.conversion, s.length = s.Conversion.Value, p.DefaultLength
	if s.conversion != nil {
		s.length = cmp.Or(s.conversion.Length, sizeAsText(t, s.conversion), s.length)
		if s.conversion.IsANSI {
			s.IsUnicode.Set(false, metadata.Convention)
		}
		if s.conversion.Provider != nil || t == nil || !t.IsScalar() {
			t = s.conversion.Provider
		}
	}
	s.describe(m, t.Unwrapped())
	if s.MaxLength.IsSet() {
		s.length = max(s.MaxLength.Value, 0)
	}
	return s
}

func inherit(f, from *metadata.Facets) {
	f.ColumnType, f.MaxLength = cmp.Or(f.ColumnType, from.ColumnType), cmp.Or(f.MaxLength, from.MaxLength)
	f.Precision, f.Scale = cmp.Or(f.Precision, from.Precision), cmp.Or(f.Scale, from.Scale)
	f.IsUnicode, f.IsFixedLength = cmp.Or(f.IsUnicode, from.IsUnicode), cmp.Or(f.IsFixedLength, from.IsFixedLength)
	f.Conversion, f.ElementConversion = cmp.Or(f.Conversion, from.Conversion), cmp.Or(f.ElementConversion, from.ElementConversion)
}

func (s *storage) describe(m *metadata.Model, t *clr.Type) {
	switch {
	case t == nil:
	case t.Kind == clr.Enum:
		s.name = t.StoredAs()
		if s.conversion == nil {
			s.nativeEnum = m.NativeEnum(t)
		}
		if isTextType(s.ColumnType.Value) {
			s.name = "string"
		}
	case t.Kind == clr.External && clr.IsLibraryEnum(t.Name):
		s.name = "int"
	case !t.IsScalar() && t.Element() != nil:
		element := t.Element()
		if s.element = (&storage{conversion: s.ElementConversion.Value}); s.element.conversion != nil {
			element = cmp.Or(s.element.conversion.Provider, element)
		}
		s.element.describe(m, element.Unwrapped())
		s.name, s.isJSON = "string", m.Dialect != model.Postgres
	case t.Kind == clr.External:
		s.name = t.String()
	}
}

func isTextType(columnType string) bool {
	columnType = strings.ToLower(columnType)
	return strings.Contains(columnType, "char") || strings.Contains(columnType, "text")
}

// sizeAsText is the length that EF's own converter asks for when it stores a type as a string or as bytes.
func sizeAsText(t *clr.Type, conversion *metadata.Conversion) int {
	if t == nil || conversion.IsCustom || conversion.Provider == nil {
		return 0
	}
	switch target := conversion.Provider.String(); {
	case target == "byte[]" && t.Name == "Guid":
		return 16
	case target == "byte[]" && (t.Name == "long" || t.Name == "ulong"):
		return 8
	case target != "string":
		return 0
	case t.Name == "Guid":
		return 36
	case t.Name == "bool" || t.Name == "char":
		return 1
	case t.Name == "DateTime" || t.Name == "DateTimeOffset" || t.Name == "TimeSpan" || t.Name == "TimeOnly":
		return 48
	case t.Name == "DateOnly":
		return 10
	case t.Name == "IPAddress":
		return 45
	case clr.IsInteger(t.Name) || clr.IsReal(t.Name):
		return 64
	}
	return 0
}

// StoreType is the type of a property's column, or "" where it cannot be told.
func StoreType(p *metadata.Property) string {
	return (&mapper{Model: p.Entity.Model}).storeType(storageOf(p))
}

// DefaultValue is the SQL of a property's constant default.
func DefaultValue(p *metadata.Property) string {
	return (&mapper{Model: p.Entity.Model}).literal(p.DefaultValue.Value, storageOf(p))
}

func (r *mapper) storeType(s storage) string {
	if s.ColumnType.Value != "" {
		return r.withFacets(s)
	}
	switch {
	case r.Dialect == model.Postgres:
		return postgresType(s, r.Version < 6 || r.LegacyTimestamps)
	case r.Dialect == model.MySQL:
		return mysqlType(s)
	case r.Dialect == model.SQLite:
		return sqliteType(s)
	case r.IsClassic:
		return classicType(s)
	}
	return sqlServerType(s)
}

// withFacets completes a configured type such as "varchar" or "decimal" with the property's length or precision.
func (r *mapper) withFacets(s storage) string {
	written := s.ColumnType.Value
	if strings.Contains(written, "(") || r.Dialect == model.SQLite {
		return written
	}
	switch lower := strings.ToLower(written); lower {
	case "varchar", "nvarchar", "char", "nchar", "varbinary", "binary", "character varying", "character":
		if s.length == 0 && r.IsClassic {
			s.length = classicLength(lower, s.isKey)
		}
		if s.length > 0 {
			return sized(written, s.length)
		}
	case "decimal", "numeric", "dec":
		if r.IsClassic {
			return decimal(written, s, 18, 2)
		}
		if r.Dialect == model.SQLServer && r.Version >= 7 {
			s.Scale.Set(0, metadata.Convention)
			return decimal(written, s, 18, 0)
		}
		if s.Precision.IsSet() {
			return decimal(written, s, 0, 0)
		}
	case "datetime2", "datetimeoffset", "time":
		return precise(written, s)
	}
	return written
}

func sized(name string, length int) string { return name + "(" + strconv.Itoa(length) + ")" }

func precise(name string, s storage) string {
	if s.Precision.IsSet() {
		return sized(name, s.Precision.Value)
	}
	return name
}

// decimal writes a number type with its precision and scale, or with the defaults if it has neither.
func decimal(name string, s storage, precision, scale int) string {
	if s.Precision.IsSet() {
		if precision, scale = s.Precision.Value, s.Scale.Value; !s.Scale.IsSet() {
			return sized(name, precision)
		}
	}
	return name + "(" + strconv.Itoa(precision) + "," + strconv.Itoa(scale) + ")"
}

func jsonType(dialect model.Dialect) string {
	switch dialect {
	case model.Postgres:
		return "jsonb"
	case model.MySQL:
		return "json"
	case model.SQLite:
		return "TEXT"
	}
	return "nvarchar(max)"
}

// literal writes a default value as the database stores it.
func (r *mapper) literal(value any, s storage) string {
	if s.conversion != nil && s.conversion.Convert != nil {
		if digits, isDecimal := value.(clr.Decimal); isDecimal {
			number, _ := strconv.ParseFloat(string(digits), 64)
			value = clr.Real(number)
		}
		value, s.conversion = s.conversion.Convert(value), nil
	}
	switch v := value.(type) {
	case clr.EnumValue:
		if s.nativeEnum != nil {
			return "'" + SnakeCase(v.Name) + "'"
		}
		if s.name == "string" {
			return r.literal(v.Name, s)
		}
		return strconv.FormatInt(v.Number, 10)
	case bool:
		switch {
		case s.name == "string":
			return r.literal(map[bool]string{false: "0", true: "1"}[v], s)
		case s.name == "bool" && (r.Dialect == model.Postgres || r.Dialect == model.MySQL):
			return strings.ToUpper(strconv.FormatBool(v))
		case v:
			return "1"
		}
		return "0"
	case int64:
		if s.name == "string" {
			return r.literal(strconv.FormatInt(v, 10), s)
		}
		return strconv.FormatInt(v, 10)
	case clr.Real:
		return strconv.FormatFloat(float64(v), 'f', -1, 64)
	case clr.Decimal:
		return string(v)
	case metadata.EmptyCollection:
		if s.isJSON {
			return r.literal("[]", s)
		}
		if s.element != nil {
			return "ARRAY[]::" + r.storeType(s)
		}
	case clr.Literal:
		return "'" + string(v) + "'"
	case string:
		quoted := "'" + strings.ReplaceAll(v, "'", "''") + "'"
		if r.Dialect == model.SQLServer && strings.HasPrefix(strings.ToLower(r.storeType(s)), "n") {
			return "N" + quoted
		}
		return quoted
	}
	return ""
}
