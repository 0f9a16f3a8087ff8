package sequelize

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// dataType takes DataTypes.INTEGER(11).UNSIGNED apart.
func dataType(v *eval.Value) (name string, arguments []*eval.Value, isUnsigned bool) {
	for ; v.IsSymbolic(); v = v.Of {
		if arguments == nil {
			arguments = v.Items
		}
		if !v.Named("UNSIGNED", "ZEROFILL", "BINARY", "") {
			return v.Text, arguments, isUnsigned
		}
		isUnsigned = isUnsigned || v.Named("UNSIGNED", "ZEROFILL")
	}
	return "", nil, false
}

func storeType(name string, arguments []*eval.Value) orm.Type {
	given := eval.ListOf(arguments...)
	size := cmp.Or(given.Arg(0).Scalar(), given.Arg(0).Get("length", "precision").Scalar())
	scale := cmp.Or(given.Arg(1).Scalar(), given.Arg(0).Get("scale").Scalar())
	switch lower := strings.ToLower(name); name {
	case "STRING":
		varying := orm.Sized("varchar", cmp.Or(size, "255"))
		return orm.Stored("", varying, varying, varying, "n"+varying)
	case "CHAR":
		return orm.Stored("", orm.Sized("char", cmp.Or(size, "255")))
	case "TEXT":
		return orm.Stored(model.TypeText, "text", size+"text", "text", "nvarchar(max)")
	case "BLOB":
		return orm.Stored(model.TypeBinary, "bytea", size+"blob", "blob", "varbinary(max)")
	case "DOUBLE", "DOUBLE PRECISION":
		return orm.Stored(model.TypeFloat, "double precision")
	case "DECIMAL", "NUMERIC":
		return orm.Stored(model.TypeFloat, orm.Sized("decimal", size, scale))
	case "BOOLEAN":
		return orm.Stored(model.TypeBoolean, "boolean", "tinyint(1)", "tinyint(1)", "bit")
	case "DATE":
		return orm.Stored(model.TypeDateTime, "timestamp with time zone", orm.Sized("datetime", size), "datetime", "datetimeoffset")
	case "DATEONLY":
		return orm.Stored(model.TypeDate, "date")
	case "UUID":
		return orm.Stored(model.TypeUUID, "uuid", "char(36)", "uuid", "char(36)")
	case "RANGE":
		element, _, _ := dataType(given.Arg(0))
		ranges := map[string]string{"BIGINT": "int8range", "DECIMAL": "numrange", "DATE": "tstzrange", "DATEONLY": "daterange"}
		return orm.Stored("", cmp.Or(ranges[element], "int4range"))
	case "INTEGER", "BIGINT", "NUMBER", "SMALLINT", "MEDIUMINT", "TINYINT", "FLOAT", "REAL", "TIME", "JSON", "JSONB", "HSTORE", "CITEXT",
		"CIDR", "INET", "MACADDR", "TSVECTOR", "GEOMETRY", "GEOGRAPHY", "ENUM", "ARRAY", "VIRTUAL":
		return orm.Stored("", lower)
	}
	return orm.Type{}
}

// columnOf reads an attribute of a model or a migration. It also returns the values of an enum.
func columnOf(log *orm.Log, name string, attribute *eval.Value, table string, dialect model.Dialect, at model.Location) (*model.Column, []string) {
	isKey, isCounter := attribute.Get("primaryKey").IsTrue(), attribute.Get("autoIncrement", "autoIncrementIdentity").IsTrue()
	column := &model.Column{
		Name: name, IsPrimaryKey: isKey, IsIdentity: isCounter, Description: attribute.Get("comment").Str(), Location: at,
		Nullable: new(log.Flag(attribute, "allowNull", true, at) && !isKey && !isCounter),
	}
	given := attribute.Get("type")
	typeName, arguments, isUnsigned := dataType(given)
	isArray := typeName == "ARRAY" && len(arguments) > 0
	if isArray {
		given = cmp.Or(arguments[0].Get("type"), arguments[0])
		typeName, arguments, _ = dataType(given)
	}
	storeType(typeName, arguments).Apply(column, dialect)
	log.Expect(column, attribute, nil, "field", "primaryKey", "unique")
	var values []string
	switch typeName {
	case "STRING", "CHAR", "DECIMAL":
		log.Expect(column, nil, arguments)
	case "ENUM":
		list := eval.ListOf(arguments...)
		if first := list.Arg(0); first.Is(eval.List) || first.Is(eval.Dict) {
			list = cmp.Or(first.Get("values"), first)
		}
		list = cmp.Or(attribute.Get("values"), list)
		list.IsOpen = list.IsOpen || given.IsOpen
		values, column.Enum = log.NameList(list, at, "the list of values of "+name), "enum_"+table+"_"+name
		orm.EnumType(column.Enum, values, "text", "varchar(255)").Apply(column, dialect)
	}
	switch column.Type = cmp.Or(column.Type, given.Str()); {
	case column.Type == "":
		log.Unresolved(at, "the type of "+name)
	case isArray:
		column.Type, column.PortableType = column.Type+"[]", ""
	case isUnsigned && dialect == model.MySQL:
		column.Type += " unsigned"
	}
	setDefault(log, column, attribute.Get("defaultValue"), dialect)
	return column, values
}

func setDefault(log *orm.Log, column *model.Column, given *eval.Value, dialect model.Dialect) {
	if sql := expression(given); sql != "" {
		column.Default = sql
	} else if given.Named("uuidV4") && dialect == model.Postgres {
		column.Default = "gen_random_uuid()"
	} else if given.Named("NOW", "UUIDV1", "UUIDV4") {
		column.ClientDefault = strings.ToLower(given.Text) + "()"
	} else if given.Is(eval.Function) || given.IsSymbolic() {
		column.ClientDefault = orm.ClientValue(given)
	} else {
		log.SetDefault(column, given, dialect)
	}
}

// expression gives the SQL of literal(…), fn(…), col(…) and sql`…`, or "".
func expression(v *eval.Value) string {
	if v.Is(eval.String) && isSequelize(v.Of) {
		return v.Text
	}
	if v.Is(eval.Call, "literal", "col") {
		return v.Arg(0).Str()
	}
	if !v.Is(eval.Call, "fn") || v.Arg(0).Str() == "" || v.IsVast() {
		return ""
	}
	var arguments []string
	for _, item := range v.Items[1:] {
		literal, _ := orm.Literal(item, "")
		arguments = append(arguments, cmp.Or(literal, expression(item)))
	}
	return v.Items[0].Text + "(" + strings.Join(arguments, ", ") + ")"
}

// tableName reads a name, or {tableName, schema}.
func tableName(v *eval.Value) catalog.Name {
	return catalog.Name{Schema: v.Get("schema").Str(), Name: cmp.Or(v.Str(), v.Get("tableName").Str())}
}

func foreignKeyOf(log *orm.Log, column *model.Column, attribute *eval.Value, stored func(*eval.Value) catalog.Name) (catalog.ForeignKey, bool) {
	references := attribute.Get("references")
	if !references.IsGiven() {
		return catalog.ForeignKey{}, false
	}
	key := catalog.ForeignKey{
		Columns: []string{column.Name}, References: stored(cmp.Or(references.Get("model", "table"), references)),
		ReferencedColumns: []string{cmp.Or(references.Get("key").Str(), attribute.Get("referencesKey").Str(), "id")},
		OnDelete:          orm.Action(attribute.Get("onDelete").Str()), OnUpdate: orm.Action(attribute.Get("onUpdate").Str()),
	}
	if key.References.Name == "" {
		log.Unresolved(column.Location, "the table that "+column.Name+" references")
	}
	return key, key.References.Name != ""
}

// uniqueKeys gathers the unique option of each field, where a name makes a group, and the table's uniqueKeys.
func uniqueKeys(fields []eval.Entry, tableOptions *eval.Value, at model.Location) []model.Constraint {
	var keys []model.Constraint
	for _, field := range fields {
		unique := field.Value.Get("unique")
		name := cmp.Or(unique.Str(), unique.Get("name").Str())
		if !unique.IsTrue() {
			continue
		}
		if i := slices.IndexFunc(keys, func(key model.Constraint) bool { return key.Name == name }); i >= 0 && name != "" {
			keys[i].Columns = append(keys[i].Columns, field.Key)
		} else {
			keys = append(keys, model.Constraint{Name: name, Type: model.Unique, Columns: []string{field.Key}, Location: cmp.Or(field.At.Location(), at)})
		}
	}
	for _, entry := range tableOptions.Get("uniqueKeys").All() {
		if columns, isKnown := entry.Value.Get("fields").Strings(); isKnown && len(columns) > 0 {
			keys = append(keys, model.Constraint{Name: entry.Key, Type: model.Unique, Columns: columns, Location: at})
		}
	}
	var primary []string
	for _, field := range fields {
		if field.Value.Get("primaryKey").IsTrue() {
			primary = append(primary, field.Key)
		}
	}
	// The database makes no second index on the columns of the primary key.
	return slices.DeleteFunc(keys, func(key model.Constraint) bool { return model.SameColumns(key.Columns, primary) })
}

func indexOf(log *orm.Log, table string, fields, given *eval.Value, at model.Location) (model.Index, bool) {
	kind := strings.ToLower(given.Get("type", "indicesType").Str())
	index := model.Index{
		IsUnique: given.Get("unique").IsTrue() || kind == "unique", Method: orm.IndexMethod(given.Get("using", "method").Str()), Location: at,
	}
	if kind == "fulltext" || kind == "spatial" {
		index.Method = kind
	}
	for _, field := range fields.List() {
		name := cmp.Or(field.Str(), field.Get("name", "attribute").Str(), expression(field))
		if index.Columns = append(index.Columns, name); strings.EqualFold(field.Get("order").Str(), "desc") {
			index.Descending = append(index.Descending, name)
		}
	}
	if len(index.Columns) == 0 || slices.Contains(index.Columns, "") {
		log.Unresolved(at, "a field of this index")
		return index, false
	}
	index.Name = cmp.Or(given.Get("name", "indexName").Str(), indexName(table, index.Columns))
	if where := given.Get("where"); where.IsGiven() {
		index.Filter = condition(log, where, at)
	}
	return index, true
}

func indexName(table string, columns []string) string {
	return underscore(table + "_" + strings.Join(columns, "_"))
}
