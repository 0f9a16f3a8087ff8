package prisma

import (
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/model"
)

func scalarType(name string) (orm.Type, bool) {
	switch name {
	case "String":
		return orm.Stored(model.TypeString, "text", "varchar(191)", "text", "nvarchar(1000)"), true
	case "Boolean":
		return orm.Stored(model.TypeBoolean, "boolean", "boolean", "boolean", "bit"), true
	case "Int":
		return orm.Stored(model.TypeInteger, "integer", "integer", "integer", "int"), true
	case "BigInt":
		return orm.Stored(model.TypeInteger, "bigint"), true
	case "Float":
		return orm.Stored(model.TypeFloat, "double precision", "double", "real", "float(53)"), true
	case "Decimal":
		return orm.Stored(model.TypeFloat, "decimal(65,30)", "decimal(65,30)", "decimal", "decimal(32,16)"), true
	case "DateTime":
		return orm.Stored(model.TypeDateTime, "timestamp(3)", "datetime(3)", "datetime", "datetime2"), true
	case "Json":
		return orm.Stored(model.TypeJSON, "jsonb", "json", "jsonb", "nvarchar(max)"), true
	case "Bytes":
		return orm.Stored(model.TypeBinary, "bytea", "longblob", "blob", "varbinary(max)"), true
	}
	return orm.Type{}, false
}

// column returns nil for a field whose type is unknown.
func (r *resolver) column(f *field) *model.Column {
	column := &model.Column{
		Name: f.storedName(), Property: f.name, Description: f.description, Location: f.at,
		// Prisma Migrate never writes NOT NULL on a list.
		Nullable: new(f.isOptional || f.isList),
	}
	declared := r.blocks[f.typ.text]
	switch scalar, isScalar := scalarType(f.typ.text); {
	case isScalar:
		scalar.Apply(column, r.Dialect)
	case f.typ.text == "Unsupported":
		column.Type = f.typ.main("").text
	case declared == nil:
		return nil
	case declared.keyword == "enum":
		column.Enum = storedName(declared)
		orm.Stored(model.TypeEnum, column.Enum, "enum("+orm.QuoteAll(enumValues(declared))+")", "text").Apply(column, r.Dialect)
	default:
		column.Type, column.PortableType = declared.name, model.TypeJSON
	}
	if r.provider == "mongodb" && column.Enum == "" {
		column.Type = f.typ.text
	}
	for _, attribute := range f.attributes {
		switch _, native, isNative := strings.Cut(attribute.text, "."); {
		case isNative && r.provider == "mongodb":
			column.Type = native
		case isNative:
			column.Type, column.PortableType = nativeType(native, attribute.items), ""
		case attribute.text == "default":
			r.setDefault(column, attribute, declared)
		case attribute.text == "updatedAt":
			column.ClientDefault = "now()"
		}
	}
	if f.isList {
		column.Type, column.PortableType = column.Type+"[]", ""
		if strings.HasPrefix(column.Default, "ARRAY[") {
			column.Default += "::" + arrayType(column)
		}
	}
	return column
}

func arrayType(column *model.Column) string {
	if column.Enum != "" {
		return `"` + column.Enum + `"[]`
	}
	return strings.ToUpper(column.Type)
}

// nativeType spells an attribute such as @db.UnsignedInt as the database does.
func nativeType(name string, arguments []value) string {
	sizes := make([]string, len(arguments))
	for i, argument := range arguments {
		sizes[i] = strings.ToLower(argument.text)
	}
	name, isUnsigned := strings.CutPrefix(strings.ToLower(name), "unsigned")
	switch {
	case isUnsigned:
		return orm.Sized(name, sizes...) + " unsigned"
	case name == "doubleprecision":
		return "double precision"
	}
	return orm.Sized(name, sizes...)
}

func (r *resolver) setDefault(column *model.Column, attribute value, enum *block) {
	given := attribute.main("value")
	column.DefaultName = attribute.argument("map").text
	switch {
	case !given.isCall:
		column.Default = r.literal(given, enum)
	case given.text == "autoincrement" || given.text == "sequence":
		column.IsIdentity = true
	case given.text == "now":
		column.Default = "CURRENT_TIMESTAMP"
		if r.Dialect == model.MySQL && strings.HasSuffix(column.Type, ")") {
			column.Default += column.Type[max(0, strings.LastIndexByte(column.Type, '(')):]
		}
	case given.text == "dbgenerated":
		column.Default = given.main("").text
	default:
		column.ClientDefault = given.text + "(" + given.main("").text + ")"
	}
}

func (r *resolver) literal(given value, enum *block) string {
	switch {
	case given.isList:
		items := make([]string, len(given.items))
		for i, item := range given.items {
			items[i] = r.literal(item, enum)
		}
		return "ARRAY[" + strings.Join(items, ", ") + "]"
	case given.isText:
		return orm.Quote(given.text)
	case enum != nil:
		if i := slices.IndexFunc(enum.fields, func(f *field) bool { return f.name == given.text }); i >= 0 {
			return orm.Quote(enum.fields[i].storedName())
		}
		return orm.Quote(given.text)
	case given.text == "true" || given.text == "false":
		return orm.Boolean(given.text == "true", r.Dialect)
	}
	return given.text
}
