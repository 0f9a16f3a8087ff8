package gorm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/orm"
	"erkb/model"
)

func (r *resolver) column(s *schema, f *field) *model.Column {
	isInteger := f.kind == "int" || f.kind == "uint"
	isCounter := f.settings.isOn("AUTOINCREMENT", "AUTO_INCREMENT") ||
		isInteger && f == s.mainKey() && !f.settings.has("AUTOINCREMENT") && !f.settings.has("AUTO_INCREMENT") && s.declared != nil
	column := &model.Column{
		Name: f.column, Property: f.path, IsPrimaryKey: f.isKey, IsIdentity: isCounter && isInteger, Location: f.at,
		Description: strings.Trim(f.settings["COMMENT"], "'"),
	}
	typed := f
	for steps := 0; typed.copied != nil && steps < maxNesting; steps++ {
		typed = typed.copied
	}
	declared := strings.TrimSpace(cmp.Or(typed.settings["TYPE"], typed.kind))
	// What follows the type in a tag goes to the database with it.
	written := strings.ToUpper(declared)
	for _, clause := range []string{" NOT NULL", " NULL", " DEFAULT ", " PRIMARY KEY", " AUTO_INCREMENT", " COMMENT ", " COLLATE ", " CHARACTER SET", " UNIQUE"} {
		if end := strings.Index(written, clause); end >= 0 && end < len(declared) {
			declared = declared[:end]
		}
	}
	if strings.HasSuffix(written, "SERIAL") {
		column.IsIdentity = typed == f
		declared = strings.NewReplacer("bigserial", "bigint", "smallserial", "smallint", "serial", "integer").Replace(strings.ToLower(declared))
	}
	r.storeType(declared, f, cmp.Or(f.settings.number("SIZE"), f.size, typed.settings.number("SIZE"), typed.size)).Apply(column, r.Dialect)
	isRequired := f.settings.isOn("NOT NULL", "NOTNULL") || typed == f && strings.Contains(written, " NOT NULL")
	column.Nullable = new(!isRequired && !f.isKey && !column.IsIdentity)
	r.setDefault(column, f)
	return column
}

func (r *resolver) setDefault(column *model.Column, f *field) {
	given := strings.TrimSpace(f.settings["DEFAULT"])
	isCall := strings.Contains(given, "(") && strings.Contains(given, ")")
	switch {
	case given == "" || given == "(-)" || strings.EqualFold(given, "null"):
	case f.kind == "string" && !r.isLegacy && !isCall:
		column.Default = orm.Quote(strings.Trim(given, `'"`))
	case f.kind == "bool":
		truth, _ := strconv.ParseBool(strings.Trim(given, "'"))
		column.Default = orm.Boolean(truth, r.Dialect)
	default:
		column.Default = given
	}
	isStamp := (f.name == "CreatedAt" || f.name == "UpdatedAt") && !f.settings.has("AUTOCREATETIME") && !f.settings.has("AUTOUPDATETIME")
	if isStamp || f.settings.isOn("AUTOCREATETIME", "AUTOUPDATETIME") {
		column.ClientDefault = "now()"
	}
}

// storeType is what each of GORM's drivers makes of a kind of value.
func (r *resolver) storeType(kind string, f *field, size int) orm.Type {
	precision := f.settings["PRECISION"]
	switch strings.ToLower(kind) {
	case "bool":
		return orm.Stored(model.TypeBoolean, "boolean", "boolean", "numeric", "bit")
	case "int", "uint":
		return integerType(size, kind == "uint")
	case "float":
		if precision != "" {
			return orm.Stored(model.TypeFloat, orm.Sized("numeric", precision, f.settings["SCALE"]), "", "real")
		}
		if size <= 32 {
			return orm.Stored(model.TypeFloat, "decimal", "float", "real", "float")
		}
		return orm.Stored(model.TypeFloat, "decimal", "double", "real", "float")
	case "string":
		return r.stringType(f, size)
	case "time":
		milliseconds := orm.Sized("datetime", cmp.Or(precision, "3"))
		if r.isLegacy {
			milliseconds = "datetime"
		}
		return orm.Stored(model.TypeDateTime, orm.Sized("timestamptz", precision), milliseconds, "datetime", orm.Sized("datetimeoffset", precision))
	case "bytes":
		return orm.Stored(model.TypeBinary, "bytea", "longblob", "blob", "varbinary(max)")
	}
	return orm.Stored("", kind)
}

func integerType(bits int, isUnsigned bool) orm.Type {
	pick := func(bits int, limits []int, names ...string) string {
		i, _ := slices.BinarySearch(limits, bits)
		return names[i]
	}
	mysql, needed := pick(bits, []int{8, 16, 24, 32}, "tinyint", "smallint", "mediumint", "int", "bigint"), bits
	if isUnsigned {
		mysql, needed = mysql+" unsigned", bits+1
	}
	return orm.Stored(model.TypeInteger, pick(needed, []int{16, 32}, "smallint", "integer", "bigint"), mysql, "integer",
		pick(bits, []int{15, 31}, "smallint", "int", "bigint"))
}

// stringType bounds a string with no size where the engine could not index it otherwise.
func (r *resolver) stringType(f *field, size int) orm.Type {
	isIndexed := f.isKey || f.copied != nil || f.settings.has("INDEX") || f.settings.has("UNIQUE")
	switch varying := orm.Sized("varchar", strconv.Itoa(size)); {
	case size > 0:
		return orm.Stored(model.TypeString, varying, varying, "text", "n"+varying)
	case r.isLegacy:
		return orm.Stored(model.TypeString, "text", "varchar(255)", "varchar(255)", "nvarchar(255)")
	case isIndexed:
		return orm.Stored(model.TypeString, "text", "varchar(191)", "text", "nvarchar(256)")
	case f.settings.has("DEFAULT"):
		return orm.Stored(model.TypeString, "text", "varchar(191)", "text", "nvarchar(max)")
	}
	return orm.Stored(model.TypeString, "text", "longtext", "text", "nvarchar(max)")
}
