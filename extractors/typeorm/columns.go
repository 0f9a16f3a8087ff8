package typeorm

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

func (r *resolver) addColumn(e *entity, p part, m member) {
	options := m.options
	if options.Get("virtualProperty").IsTrue() {
		return
	}
	given := r.NameOr(options.Get("name"), m.property, m.at, "the column's name")
	if options.Get("name").Str() == "" {
		given = ""
	}
	column := &model.Column{
		Name: r.naming.name("columnName", eval.Text(m.property), eval.Text(given), texts(p.prefixes)), Property: p.path + m.property,
		IsPrimaryKey: options.Get("primary").IsTrue(), Description: options.Get("comment").Str(), Location: m.at,
	}
	if same := e.Column(column.Name); same != nil && same.Name == column.Name {
		e.columns[column.Property] = []*model.Column{same} // children of one table may share a column
		return
	}
	e.Columns, e.columns[column.Property] = append(e.Columns, column), []*model.Column{column}
	if e.Kind == model.KindView {
		return
	}
	if options.IsOpen {
		r.Unresolved(m.at, "a part of the options of "+m.property)
	}
	isNullable := r.Flag(options, "nullable", false, m.at) || p.isOptional || options.Get("deleteDate").IsTrue()
	column.Nullable = new(isNullable && !column.IsPrimaryKey)
	if values := describe(r.Log, column, options, e.Name, r.Dialect); values != nil {
		r.AddEnum(e.Schema, column.Enum, values, m.at)
	}
	if given := options.Get("default"); given.IsGiven() {
		r.setDefault(column, given)
	}
	if options.Get("unique").IsTrue() {
		orm.AddUnique(e.Entity, r.naming.constraint("uniqueConstraintName", e.Name, []string{column.Name}), []string{column.Name}, m.at)
	}
	if name := options.Get("primaryKeyConstraintName").Str(); name != "" {
		e.PrimaryKey = &model.PrimaryKey{Name: name}
	}
}

// setDefault takes a function's result as SQL, and anything else as a value.
func (r *resolver) setDefault(column *model.Column, given *eval.Value) {
	if !given.Is(eval.Function) {
		if column.Enum != "" && given.Is(eval.Number) {
			given = eval.Text(given.Text)
		}
		r.SetDefault(column, given, r.Dialect)
	} else if column.Default = r.Machine.Invoke(given).Scalar(); column.Default == "" {
		r.Unresolved(column.Location, "the default of "+column.Name)
	} else if r.Dialect == model.Postgres {
		column.Default = postgresClock(column.Default)
	}
}

// postgresClock respells the standard's words for the time as TypeORM writes them into its migrations.
func postgresClock(sql string) string {
	const now = "('now'::text)::"
	word, precision, hasPrecision := strings.Cut(strings.TrimSuffix(strings.ToUpper(sql), ")"), "(")
	switch {
	case word == "CURRENT_DATE":
		return now + "date"
	case word == "CURRENT_TIMESTAMP" && !hasPrecision:
		return "now()"
	case word == "CURRENT_TIMESTAMP" || word == "CURRENT_TIME":
		return now + orm.Sized(strings.ToLower(strings.TrimPrefix(word, "CURRENT_")), precision) + " with time zone"
	case word == "LOCALTIMESTAMP" || word == "LOCALTIME":
		return now + orm.Sized(strings.ToLower(strings.TrimPrefix(word, "LOCAL")), precision) + " without time zone"
	}
	return sql
}

// describe gives a column its type and generated values, from an entity's options or a migration's. It
// returns the values of an enum.
func describe(log *orm.Log, column *model.Column, options *eval.Value, table string, dialect model.Dialect) (values []string) {
	name, strategy := typeName(options), generation(options)
	isStamp := options.Get("createDate", "updateDate").IsTrue()
	switch {
	case strategy == "uuid":
		name = "uuid"
	case options.Get("type") != nil:
	case isStamp || options.Get("deleteDate").IsTrue():
		name = orm.Stored("", "timestamp", "datetime(6)", "datetime", "datetime2").In(dialect)
	case strategy != "" && name == "" || options.Get("version", "treeLevel").IsTrue():
		name = "Number"
	}
	if name == "" && options.Get("type", "designType") != nil {
		log.Unresolved(column.Location, "the type of "+column.Name)
	}
	log.Expect(column, options, nil, "length", "precision", "scale", "primary", "unique")
	storeType(name, options).Apply(column, dialect)
	if name == "enum" || name == "simple-enum" {
		values = enumValues(log, column, options.Get("enum"))
		column.Enum = cmp.Or(options.Get("enumName").Str(), table+"_"+strings.ToLower(column.Name)+"_enum")
		orm.EnumType(column.Enum, values, "varchar", "nvarchar(255)").Apply(column, dialect)
	}
	if options.Get("unsigned", "zerofill").IsTrue() && dialect == model.MySQL {
		column.Type += " unsigned"
	}
	if options.Get("array", "isArray").IsTrue() {
		column.Type, column.PortableType = column.Type+"[]", ""
	}
	column.Collation, column.IsIdentity = options.Get("collation").Str(), strategy != "" && strategy != "uuid"
	column.Computed, column.IsPersisted = options.Get("asExpression").Str(), options.Get("generatedType").Str() == "STORED"
	switch {
	case isStamp:
		column.Default = orm.Stored("", "now()", "CURRENT_TIMESTAMP(6)", "datetime('now')", "getdate()").In(dialect)
	case strategy == "uuid" && (dialect == model.MySQL || dialect == model.SQLite):
		column.ClientDefault = "uuid()"
	case strategy == "uuid":
		column.Default = orm.Stored("", "uuid_generate_v4()", "", "", "NEWSEQUENTIALID()").In(dialect)
	}
	return values
}

func generation(options *eval.Value) string {
	if generated := options.Get("generated", "isGenerated"); generated.IsTrue() {
		return cmp.Or(generated.Str(), options.Get("generationStrategy").Str(), "increment")
	}
	return ""
}

// typeName is the type that is given, or the constructor that the compiler records for the property's type.
func typeName(options *eval.Value) string {
	given := options.Get("type")
	if given.Named("String", "Number", "Boolean", "Date", "Buffer") {
		return given.Text
	}
	if given != nil {
		return strings.ToLower(given.Str())
	}
	return orm.DesignType(options.Get("designType"))
}

func storeType(name string, options *eval.Value) orm.Type {
	length := options.Get("length").Scalar()
	switch name {
	case "":
		return orm.Type{}
	case "Number":
		return orm.Stored(model.TypeInteger, "integer", "int", "integer", "int")
	case "String", "varchar", "nvarchar":
		sized := "(" + cmp.Or(length, "255") + ")"
		varying := orm.Sized("varchar", length)
		return orm.Stored("", varying, "varchar"+sized, varying, strings.Replace(name, "String", "nvarchar", 1)+sized)
	case "Boolean", "boolean", "bool":
		return orm.Stored(model.TypeBoolean, "boolean", "tinyint", "boolean", "bit")
	case "Date":
		return orm.Stored(model.TypeDateTime, "timestamp", "datetime", "datetime", "datetime")
	case "Buffer":
		return orm.Stored(model.TypeBinary, "bytea", "blob", "blob", "binary")
	case "uuid":
		return orm.Stored(model.TypeUUID, "uuid", "varchar(36)", "varchar", "uniqueidentifier")
	case "simple-array":
		return orm.Stored(model.TypeText, "text", "text", "text", "ntext")
	case "simple-json":
		return orm.Stored(model.TypeJSON, "text", "text", "text", "ntext")
	}
	sizes := []string{cmp.Or(length, options.Get("precision").Scalar()), options.Get("scale").Scalar()}
	if first, zone, hasZone := strings.Cut(name, " with"); hasZone {
		return orm.Stored("", orm.Sized(first, sizes[0])+" with"+zone)
	}
	return orm.Stored("", orm.Sized(name, sizes...))
}

func enumValues(log *orm.Log, column *model.Column, given *eval.Value) []string {
	if given.Is(eval.Dict) {
		list := eval.ListOf()
		for _, entry := range given.All() {
			list.Items = append(list.Items, entry.Value)
		}
		given = list
	}
	return slices.Compact(log.NameList(given, column.Location, "the list of values of "+column.Name))
}
