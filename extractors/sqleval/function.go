package sqleval

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

func (s *Scope) call(name string, args []Value) Value {
	switch name {
	case "COALESCE", "ISNULL", "IFNULL":
		if at := slices.IndexFunc(args, func(v Value) bool { return v.kind != nullKind }); at >= 0 {
			return args[at]
		}
		return null
	case "IF", "IIF":
		return choose(args)
	case "CONCAT":
		return join(slices.DeleteFunc(args, func(v Value) bool { return v.kind == nullKind && s.dialect != model.MySQL })...)
	case "DATABASE", "SCHEMA", "CURRENT_SCHEMA", "SCHEMA_NAME":
		if len(args) == 0 {
			return schemaOf(s.Catalog.DefaultSchema)
		}
	}
	switch {
	case len(args) == 0 || slices.ContainsFunc(args, func(v Value) bool { return v.kind == unknownKind }):
		return Value{text: join(args...).text}
	case slices.ContainsFunc(args, func(v Value) bool { return v.kind == nullKind }):
		return null
	}
	// Spare arguments let each function read its own without counting.
	args = append(args, Value{}, Value{})
	if value := s.metadata(name, args); value.kind != unknownKind || args[0].kind == idKind {
		return value
	}
	return stringFunction(name, args)
}

func stringFunction(name string, args []Value) Value {
	first, _ := args[0].Text()
	switch name {
	case "QUOTENAME":
		opener := cmp.Or(args[1].text, "[")
		closer := strings.Replace(opener, "[", "]", 1)
		return text(opener + strings.ReplaceAll(first, closer, closer+closer) + closer)
	case "QUOTE_IDENT":
		return text(`"` + strings.ReplaceAll(first, `"`, `""`) + `"`)
	case "CHAR", "NCHAR", "CHR":
		return text(string(rune(args[0].number)))
	case "REPLACE":
		if args[1].text != "" && len(first)+strings.Count(first, args[1].text)*len(args[2].text) <= maxText {
			return text(strings.ReplaceAll(first, args[1].text, args[2].text))
		}
	case "UPPER":
		return text(strings.ToUpper(first))
	case "LOWER":
		return text(strings.ToLower(first))
	case "LTRIM", "RTRIM", "TRIM":
		return text(strings.TrimSpace(first))
	case "LEN":
		return number(len([]rune(strings.TrimRight(first, " "))))
	}
	return Value{text: first}
}

func (s *Scope) metadata(name string, args []Value) Value {
	c := s.Catalog
	object := nameIn(args[0])
	switch name {
	case "OBJECT_ID", "TO_REGCLASS":
		return s.objectID(args[0].text, args[1].text)
	case "SCHEMA_ID":
		return orNull(c.HasSchema(args[0].text), id(args[0].text, ""))
	case "TYPE_ID":
		if typeName, _ := s.split(args[0].text); c.Object(catalog.TypeObject, typeName) != nil || !isBuiltIn(typeName.Name) {
			return orNull(c.Object(catalog.TypeObject, typeName) != nil, id("", typeName.Name))
		}
		return id("", args[0].text)
	case "COL_LENGTH":
		if table, isLocal := s.split(args[0].text); isLocal {
			return s.ofColumn(table, args[1].text, "precision")
		}
	}
	if args[0].kind != idKind {
		return Value{}
	}
	switch name {
	case "OBJECT_NAME", "TYPE_NAME":
		return text(object.Name)
	case "SCHEMA_NAME", "OBJECT_SCHEMA_NAME":
		return text(object.Schema)
	case "COL_NAME":
		if entity := c.Entity(object); entity != nil && args[1].number >= 1 && int(args[1].number) <= len(entity.Columns) {
			return text(entity.Columns[args[1].number-1].Name)
		}
	case "COLUMNPROPERTY":
		return s.ofColumn(object, args[1].text, strings.ToLower(args[2].text))
	case "INDEXPROPERTY":
		if !slices.ContainsFunc(c.Members(object), func(m catalog.Member) bool { return strings.EqualFold(m.Name, args[1].text) }) {
			return null
		}
		return id(object.Name, args[1].text)
	case "OBJECTPROPERTY", "OBJECTPROPERTYEX":
		return objectProperty(c, object, strings.ToLower(args[1].text))
	}
	return Value{}
}

func orNull(exists bool, value Value) Value {
	if exists {
		return value
	}
	return null
}

func nameIn(objectID Value) catalog.Name {
	schema, name, _ := strings.Cut(objectID.text, "\x00")
	return catalog.Name{Schema: schema, Name: name}
}

// split reads a name in a string, and reports whether it is one that the catalog would hold.
func (s *Scope) split(written string) (name catalog.Name, isLocal bool) {
	parts := sqlscript.NameParts(written, s.dialect)
	if name.Name = parts[len(parts)-1]; len(parts) > 1 {
		name.Schema = parts[len(parts)-2]
	}
	isSystem := model.ContainsName([]string{"sys", "information_schema", "pg_catalog", "tempdb", "master", "msdb"}, parts[0])
	return name, !strings.HasPrefix(name.Name, "#") && (len(parts) == 1 || !isSystem)
}

func (s *Scope) objectID(written, wantedType string) Value {
	name, isLocal := s.split(written)
	if !isLocal {
		return Value{}
	}
	found, exists := findObject(s.Catalog, name)
	return orNull(exists && (wantedType == "" || !compare("=", found.typeCode, text(wantedType)).isFalse()), id(found.Schema, found.Name.Name))
}

func (s *Scope) ofColumn(table catalog.Name, name, property string) Value {
	column := s.Catalog.Column(table, name)
	if entity := s.Catalog.Entity(table); column == nil {
		return orNull(entity != nil && entity.Incomplete, Value{})
	}
	switch property {
	case "isidentity":
		return truth(column.IsIdentity)
	case "iscomputed":
		return truth(column.Computed != "")
	case "allowsnull":
		return isNullable(column)
	case "columnid":
		return number(slices.Index(s.Catalog.Entity(table).Columns, column) + 1)
	}
	return id(table.Name, name) // some number, but not NULL
}

func objectProperty(c *catalog.Catalog, name catalog.Name, property string) Value {
	found, _ := findObject(c, name)
	is := func(code string) Value { return compare("=", found.typeCode, text(code)) }
	switch property {
	case "isusertable", "istable":
		return is("U")
	case "isview":
		return is("V")
	case "isprocedure":
		return is("P")
	case "istrigger":
		return is("TR")
	case "isforeignkey":
		return is("F")
	case "isprimarykey":
		return is("PK")
	case "ismsshipped":
		return truth(false)
	case "tablehasprimarykey":
		entity := c.Entity(name)
		return truth(entity != nil && entity.PrimaryKey != nil)
	}
	return Value{}
}
