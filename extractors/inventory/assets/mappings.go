package assets

import (
	"cmp"
	"strings"

	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/repo"
	"erkb/extractors/xmltree"
	"erkb/model"
	"erkb/model/inventory"
)

// readMapping goes by the root element. A .dbml file that is a diagram, and an .xsd that is no typed DataSet, give nothing.
func readMapping(text *repo.Text) (result Result) {
	switch extension := repo.Ext(text.Path); {
	case extension == ".dbml" && !strings.HasPrefix(strings.TrimSpace(text.Content), "<"),
		extension == ".xsd" && !strings.Contains(text.Content, "xml-msdatasource"):
		return result
	}
	var root *xmltree.Element
	root, result.Diagnostics = xmltree.Parse(text)
	switch {
	case root.Is("Edmx"):
		for storage := range root.Find("StorageModels") {
			result.storeSchema(storage.Child("Schema"))
		}
	case root.Is("Database"):
		result.linqToSQL(root)
	case root.Is("hibernate-mapping"):
		result.hibernate(root, root.Attr("schema"), "")
	case repo.Ext(text.Path) == ".xsd":
		result.dataSet(root)
	case root.Is("Schema"):
		result.storeSchema(root)
	}
	return result
}

// start is an element's first line alone, for one whose children have findings of their own.
func start(e *xmltree.Element) model.Location { return model.Location{File: e.File, Line: e.Line} }

func qualified(schema, name string) string {
	return evidence.Label(strings.TrimPrefix(sniff.Unquote(schema+"."+name), "."))
}

func (r *Result) mapping(e *xmltree.Element, symbol, table, column, name string) *evidence.Finding {
	finding := r.add(evidence.New(inventory.Mapping, start(e), evidence.Label(symbol)))
	finding.Column, finding.Name = evidence.Label(sniff.Unquote(column)), evidence.Label(name)
	if table != "" {
		finding.Tables = []string{table}
	}
	return finding
}

func (r *Result) storeSchema(schema *xmltree.Element) {
	if schema == nil {
		return
	}
	r.mapping(schema, "ProviderManifestToken "+schema.Attr("ProviderManifestToken"), "", "", "").Provider = evidence.Label(schema.Attr("Provider"))
	tables := map[string]string{}
	for set := range schema.Find("EntitySet") {
		entityType := set.Attr("EntityType")
		tables[entityType[strings.LastIndexByte(entityType, '.')+1:]] = qualified(set.Attr("Schema"), cmp.Or(set.Attr("Table"), set.Attr("Name")))
		if query := set.Child("DefiningQuery"); query != nil {
			r.command(query.Text, false, nil, query.Location)
		}
	}
	for entity := range schema.Find("EntityType") {
		table := cmp.Or(tables[entity.Attr("Name")], evidence.Label(entity.Attr("Name")))
		r.mapping(entity, "table", table, "", entity.Attr("Name"))
		for property := range entity.Find("Property") {
			r.mapping(property, property.Attr("Type"), table, property.Attr("Name"), "")
		}
	}
	for function := range schema.Find("Function") {
		if text := function.Child("CommandText"); text != nil {
			r.command(text.Text, false, nil, text.Location)
		} else {
			r.routine(function, qualified(function.Attr("Schema"), cmp.Or(function.Attr("StoreFunctionName"), function.Attr("Name"))), "Mode")
		}
	}
}

// routine reports a mapped procedure as a call, and a function, which is composable, as a mapping.
func (r *Result) routine(e *xmltree.Element, name, directionAttribute string) {
	if strings.EqualFold(e.Attr("IsComposable"), "true") {
		r.mapping(e, "function", name, "", "")
		return
	}
	var parameters []inventory.Parameter
	for p := range e.Find("Parameter") {
		parameters = append(parameters, parameter(p.Attr("Name"), p.Attr(directionAttribute)))
	}
	r.mapping(e, "procedure", "", "", name)
	r.add(evidence.Call(name, parameters, e.Location))
}

func (r *Result) linqToSQL(database *xmltree.Element) {
	if connection := database.Child("Connection"); connection != nil {
		r.add(evidence.ConnectionString(connection.Attr("SettingsPropertyName"), connection.Attr("Provider"), connection.Location))
	}
	if class := database.Attr("Class"); class != "" {
		r.Contexts = append(r.Contexts, survey.Context{Name: class, Library: "LINQ to SQL"})
	}
	for mapped := range database.Find("Table") {
		table := qualified("", mapped.Attr("Name"))
		r.mapping(mapped, "table", table, "", mapped.Child("Type").Attr("Name"))
		for column := range mapped.Find("Column") {
			r.mapping(column, column.Attr("DbType"), table, column.Attr("Name"), column.Attr("Member"))
		}
	}
	for function := range database.Find("Function") {
		r.routine(function, qualified("", function.Attr("Name")), "Direction")
	}
}

// hibernate reads the children of an element that maps to a table.
func (r *Result) hibernate(parent *xmltree.Element, schema, outerTable string) {
	for _, e := range parent.Children {
		table, name := outerTable, e.Attr("name")
		switch kind := strings.ToLower(e.Name); {
		case kind == "class", kind == "joined-subclass", kind == "union-subclass", e.Attr("table") != "":
			class, _, _ := strings.Cut(name, ",")
			table = qualified(cmp.Or(e.Attr("schema"), schema), cmp.Or(e.Attr("table"), class[strings.LastIndexByte(class, '.')+1:]))
			r.mapping(e, "table", table, "", class)
		case kind == "bag" || kind == "set" || kind == "list" || kind == "map": // its key is in another class's table
			table = ""
		case kind == "column":
			r.mapping(e, cmp.Or(e.Attr("sql-type"), "column"), table, name, parent.Attr("name"))
		case kind == "generator":
			r.mapping(e, "generator "+e.Attr("class"), table, "", "")
		case strings.HasPrefix(kind, "sql-"), kind == "subselect", kind == "create", kind == "drop", kind == "query":
			r.hibernateSQL(e)
		case e.Child("column") == nil && e.Attr("formula") == "" && e.Child("formula") == nil &&
			(e.Attr("column") != "" || model.ContainsName([]string{"id", "property", "version", "timestamp", "key-property", "many-to-one"}, kind)):
			r.mapping(e, "column", table, cmp.Or(e.Attr("column"), name), name)
		}
		for _, fragment := range []string{"formula", "where", "check", "order-by"} {
			if e.Attr(fragment) != "" || e.Is(fragment) {
				r.mapping(e, fragment, table, "", name).Template = strings.TrimSpace(sniff.Redact(cmp.Or(e.Attr(fragment), e.Text)))
			}
		}
		r.hibernate(e, schema, table)
	}
}

func (r *Result) hibernateSQL(e *xmltree.Element) {
	if strings.TrimSpace(e.Text) == "" {
		return
	}
	finding := r.command(e.Text, false, nil, e.Location)
	if finding.Name = evidence.Label(e.Attr("name")); finding.SQL != nil {
		finding.SQL.IsExact = false // it may have NHibernate's own marks, such as {o.*}
		if e.Is("query") {
			finding.SQL.Dialect = evidence.OtherDialect
		}
	}
}

func (r *Result) dataSet(root *xmltree.Element) {
	for connection := range root.Find("Connection") {
		r.add(evidence.ConnectionString(cmp.Or(connection.Attr("AppSettingsPropertyName"), connection.Attr("Name")), connection.Attr("Provider"), connection.Location))
	}
	for adapter := range root.Find("TableAdapter") {
		class := cmp.Or(adapter.Attr("GeneratorDataComponentClassName"), adapter.Attr("AccessorName"), adapter.Attr("Name")+"TableAdapter")
		r.Contexts = append(r.Contexts, survey.Context{Name: class, Library: "typed DataSet"})
	}
	for command := range root.Find("DbCommand") {
		text := command.Child("CommandText")
		if text == nil || strings.TrimSpace(text.Text) == "" {
			continue
		}
		var parameters []inventory.Parameter
		for p := range command.Find("Parameter") {
			parameters = append(parameters, parameter(p.Attr("ParameterName"), p.Attr("Direction")))
		}
		r.command(text.Text, strings.EqualFold(command.Attr("CommandType"), "StoredProcedure"), parameters, text.Location)
	}
}
