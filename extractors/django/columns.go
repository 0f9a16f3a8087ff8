package django

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// storeType is the type of one of Django's field classes. It is empty for any other name.
func storeType(kind string, call *eval.Value) orm.Type {
	text := func(length string) orm.Type {
		varying := orm.Sized("varchar", cmp.Or(call.Get("max_length").Scalar(), length))
		return orm.Stored(model.TypeString, varying, varying, varying, "n"+varying)
	}
	integer := func(name string) orm.Type {
		if strings.HasPrefix(kind, "Positive") {
			return orm.Stored(model.TypeInteger, name, name+" unsigned", name+" unsigned")
		}
		return orm.Stored(model.TypeInteger, name)
	}
	switch kind {
	case "CharField":
		_, length := packagedField(cmp.Or(call, eval.Nothing()))
		if length != "" && call.Get("multiple").IsTrue() && !call.Get("max_length").IsGiven() {
			return orm.Type{} // its length follows the number of choices in the installed package
		}
		return text(length)
	case "SlugField":
		return text("50")
	case "EmailField":
		return text("254")
	case "URLField":
		return text("200")
	case "FileField", "ImageField", "FilePathField":
		return text("100")
	case "TextField":
		return orm.Stored(model.TypeText, "text", "longtext", "text", "nvarchar(max)")
	case "AutoField", "IntegerField", "PositiveIntegerField":
		return integer("integer")
	case "BigAutoField", "BigIntegerField", "PositiveBigIntegerField":
		return integer("bigint")
	case "SmallAutoField", "SmallIntegerField", "PositiveSmallIntegerField":
		return integer("smallint")
	case "BooleanField", "NullBooleanField":
		return orm.Stored(model.TypeBoolean, "boolean", "bool", "bool", "bit")
	case "FloatField":
		return orm.Stored(model.TypeFloat, "double precision", "double precision", "real")
	case "DecimalField":
		sized := orm.Sized("numeric", call.Arg(2, "max_digits").Scalar(), call.Arg(3, "decimal_places").Scalar())
		return orm.Stored(model.TypeFloat, sized, sized, "decimal")
	case "DateField":
		return orm.Stored(model.TypeDate, "date")
	case "DateTimeField":
		return orm.Stored(model.TypeDateTime, "timestamp with time zone", "datetime(6)", "datetime", "datetimeoffset")
	case "TimeField":
		return orm.Stored(model.TypeTime, "time", "time(6)")
	case "DurationField":
		return orm.Stored("", "interval", "bigint", "bigint", "bigint")
	case "UUIDField":
		return orm.Stored(model.TypeUUID, "uuid", "char(32)", "char(32)", "char(32)")
	case "JSONField":
		return orm.Stored(model.TypeJSON, "jsonb", "json", "text", "nvarchar(max)")
	case "BinaryField":
		return orm.Stored(model.TypeBinary, "bytea", "longblob", "blob", "varbinary(max)")
	case "GenericIPAddressField", "IPAddressField":
		return orm.Stored(model.TypeString, "inet", "char(39)", "char(39)", "nvarchar(39)")
	}
	return postgresType(kind)
}

func postgresType(kind string) orm.Type {
	switch kind {
	case "HStoreField":
		return orm.Stored("", "hstore")
	case "SearchVectorField":
		return orm.Stored("", "tsvector")
	case "CICharField", "CIEmailField", "CITextField":
		return orm.Stored(model.TypeString, "citext")
	case "IntegerRangeField":
		return orm.Stored("", "int4range")
	case "BigIntegerRangeField":
		return orm.Stored("", "int8range")
	case "DecimalRangeField":
		return orm.Stored("", "numrange")
	case "DateTimeRangeField":
		return orm.Stored("", "tstzrange")
	case "DateRangeField":
		return orm.Stored("", "daterange")
	case "GeometryField", "PointField", "LineStringField", "PolygonField":
		return orm.Stored("", "geometry")
	}
	return orm.Type{}
}

func (s *state) column(m *modelState, f *field) *model.Column {
	column := &model.Column{
		Name: f.columnName(), Property: f.name, IsPrimaryKey: f.isKey(), IsIdentity: strings.HasSuffix(f.kind, "AutoField"),
		Nullable:    new(!f.isKey() && s.Flag(f.call, "null", f.kind == "NullBooleanField" || f.kind == "GeneratedField", f.at)),
		Description: f.call.Get("db_comment").Str(), Collation: f.call.Get("db_collation").Str(), Location: f.at,
	}
	s.Expect(column, f.call, nil, "db_column", "primary_key", "max_length", "max_digits", "decimal_places")
	typed := f
	for steps := 0; typed != nil && typed.isRelation() && steps < maxChain; steps++ {
		typed = typed.referenced()
	}
	if typed != nil {
		kind := typed.kind
		if typed != f && s.Dialect != model.MySQL {
			kind = strings.TrimPrefix(kind, "Positive")
		}
		if s.setType(column, kind, typed.call, 0); column.Type == "" && typed == f {
			s.Unresolved(f.at, "the type of "+column.Name)
		}
	}
	if strings.HasPrefix(f.kind, "Positive") {
		orm.AddCheck(m.table, "", s.quote(column.Name)+" >= 0", f.at)
	}
	if f.kind == "GeneratedField" {
		column.Computed, column.IsPersisted = s.sql(m, f.call.Get("expression"), f.at), f.call.Get("db_persist").IsTrue()
	}
	s.setDefaults(m, column, f.call)
	if m.class != nil {
		s.addChoices(m, column, f)
	}
	return column
}

func (s *state) setType(column *model.Column, kind string, call *eval.Value, depth int) {
	if own := call.Inherited("db_type"); own.Is(eval.Function) {
		if column.Type = s.Machine.Invoke(s.Machine.Select(call, "db_type")).Str(); column.Type != "" {
			return
		}
	}
	if call.Inherited("get_internal_type").Is(eval.Function) && kind != "ArrayField" {
		kind = cmp.Or(knownEnding(s.Machine.Invoke(s.Machine.Select(call, "get_internal_type")).Str()), kind)
	}
	inner := call.Arg(0, "base_field", "output_field")
	if kind != "ArrayField" && kind != "GeneratedField" || depth > maxChain {
		storeType(kind, call).Apply(column, s.Dialect)
	} else if s.setType(column, fieldKind(inner), inner, depth+1); kind == "ArrayField" && column.Type != "" {
		column.Type, column.PortableType = column.Type+"[]", ""
	}
}

func (s *state) setDefaults(m *modelState, column *model.Column, call *eval.Value) {
	if given := call.Get("db_default"); given.Is(eval.String) {
		column.Default = orm.Quote(given.Text)
	} else if given.IsGiven() {
		column.Default = s.sql(m, given, column.Location)
	}
	if column.ClientDefault = orm.ClientValue(call.Get("default")); call.Get("auto_now").IsTrue() || call.Get("auto_now_add").IsTrue() {
		column.ClientDefault = "now()"
	}
}

// addChoices makes an enum of a field's choices, which the database does not know.
func (s *state) addChoices(m *modelState, column *model.Column, f *field) {
	choices, name := f.call.Get("choices"), m.name+orm.PascalCase(f.name)
	if choices.Is(eval.Symbol, "choices") {
		choices = choices.Of
	}
	// Each choice is a value under the name by which code knows it.
	var entries []eval.Entry
	switch {
	case choices.Is(eval.Class):
		name = choices.Text
		if outer := choices.Class.Outer; outer != nil {
			name = outer.Name + name
		}
		entries = slices.DeleteFunc(choices.EnumMembers(), func(member eval.Entry) bool { return member.Value.Scalar() == "" })
	case choices.Is(eval.Dict):
		for _, entry := range choices.All() {
			entries = append(entries, eval.Entry{Key: entry.Key, Value: eval.Text(entry.Key)})
		}
	case choices.Is(eval.List) && !choices.IsOpen:
		for _, pair := range choices.Items {
			if pair.Arg(0).Scalar() == "" && !pair.Arg(0).Is(eval.String) || pair.Arg(1).Is(eval.List) {
				return
			}
			entries = append(entries, eval.Entry{Key: cmp.Or(pair.Arg(1).Str(), pair.Arg(1).Arg(0).Str(), pair.Items[0].Text), Value: pair.Items[0]})
		}
	}
	if len(entries) > 0 {
		column.Enum = s.AddClientEnum(name, entries, cmp.Or(choices.Location(), f.at))
	}
}
