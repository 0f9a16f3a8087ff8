package edmx

import (
	"cmp"
	"strings"

	"erkb/extractors/xmltree"
	"erkb/model"
)

func (r *reader) addEntity(set, declared *xmltree.Element) {
	entity := &model.Entity{Kind: model.KindTable}
	entity.Name, entity.Schema = cmp.Or(set.Attr("Table"), storeAttr(set, "Name")), r.schemaOf(set)
	entity.Description, entity.Sources = summary(declared), origin(declared.Location)
	isQuery := set.Child("DefiningQuery") != nil
	if kind := set.Attr("Type"); kind == "Views" || isQuery && kind != "Tables" {
		entity.Kind = model.KindView
	}
	for property := range declared.Find("Property") {
		entity.Columns = append(entity.Columns, r.column(property))
	}
	// The designer makes up a key for a view, and for a table that has none.
	if key := propertyRefs(declared.Child("Key")); key != nil && !isQuery && entity.Kind == model.KindTable {
		entity.PrimaryKey = &model.PrimaryKey{Columns: key}
	}
	r.sets[set.Attr("Name")] = entity
	r.Entities = append(r.Entities, entity)
}

func (r *reader) column(property *xmltree.Element) *model.Column {
	column := &model.Column{
		Name: property.Attr("Name"), Type: storeType(property), Nullable: new(!strings.EqualFold(property.Attr("Nullable"), "false")),
		Description: summary(property), Location: property.Location,
	}
	// The pattern also marks a default such as NEWID(), which is no identity.
	if property.Attr("StoreGeneratedPattern") == "Identity" {
		name := strings.ToLower(property.Attr("Type"))
		column.IsIdentity = strings.Contains(name, "int") || name == "numeric" || name == "decimal" || name == "number"
	}
	return column
}

// storeType joins a type's name and its facets.
func storeType(e *xmltree.Element) string {
	name, length, precision := e.Attr("Type"), e.Attr("MaxLength"), e.Attr("Precision")
	switch {
	case strings.Contains(name, "("):
	case length != "" && (strings.Contains(name, "char") || strings.Contains(name, "binary")):
		return name + "(" + strings.ToLower(length) + ")"
	case precision != "" && (name == "decimal" || name == "numeric" || name == "number"):
		return name + "(" + precision + "," + cmp.Or(e.Attr("Scale"), "0") + ")"
	case precision != "" && precision != "7" && (name == "datetime2" || name == "datetimeoffset" || name == "time"):
		return name + "(" + precision + ")"
	}
	return name
}

func (r *reader) addRelationship(set, association *xmltree.Element) {
	constraint := association.Child("ReferentialConstraint")
	if association == nil {
		r.dangling(set, "association", set.Attr("Association"))
	}
	if constraint == nil {
		return
	}
	tables := map[string]*model.Entity{}
	for end := range set.Find("End") {
		tables[end.Attr("Role")] = r.sets[end.Attr("EntitySet")]
	}
	principal, dependent := constraint.Child("Principal"), constraint.Child("Dependent")
	parent, child := tables[principal.Attr("Role")], tables[dependent.Attr("Role")]
	if parent == nil || child == nil {
		r.dangling(set, "entity set for an end of", set.Attr("Name"))
		return
	}
	columns := propertyRefs(dependent)
	relationship := &model.Relationship{
		Name: association.Attr("Name"), Type: child.ForeignKeyCardinality(columns), OnDelete: model.NoAction,
		From:    model.End{Schema: child.Schema, Entity: child.Name, Columns: columns},
		To:      model.End{Schema: parent.Schema, Entity: parent.Name, Columns: propertyRefs(principal)},
		Sources: origin(association.Location),
	}
	for action := range association.Find("OnDelete") {
		if action.Attr("Action") == "Cascade" {
			relationship.OnDelete = model.Cascade
		}
	}
	r.Relationships = append(r.Relationships, relationship)
}

func (r *reader) addRoutine(function *xmltree.Element) {
	if function.Child("CommandText") != nil || function.Attr("BuiltIn") == "true" {
		return // It is not an object of the database.
	}
	routine := &model.Routine{Kind: model.Function, Returns: function.Attr("ReturnType")}
	routine.Name, routine.Schema = cmp.Or(function.Attr("StoreFunctionName"), function.Attr("Name")), r.schemaOf(function)
	routine.Sources = origin(function.Location)
	if function.Attr("IsComposable") == "false" {
		routine.Kind = model.Procedure
	}
	for parameter := range function.Find("Parameter") {
		name := parameter.Attr("Name")
		if r.Dialect == model.SQLServer {
			name = "@" + name
		}
		routine.Parameters = append(routine.Parameters, &model.Parameter{Name: name, Type: storeType(parameter), IsOutput: strings.HasSuffix(parameter.Attr("Mode"), "Out")})
	}
	for property := range function.Child("ReturnType").Find("Property") {
		routine.Returns, routine.Columns = "TABLE", append(routine.Columns, r.column(property))
	}
	r.Routines = append(r.Routines, routine)
}

// addClasses names the classes and properties that the mapping ties to each table.
func (r *reader) addClasses(mappings, conceptual *xmltree.Element) {
	classes := byName(conceptual, "EntityType")
	for mapping := range mappings.Find("EntityTypeMapping") {
		class := classes[simpleName(mapping.Attr("TypeName"))]
		for fragment := range mapping.Find("MappingFragment") {
			entity := r.sets[fragment.Attr("StoreEntitySet")]
			if entity == nil || class == nil {
				continue
			}
			entity.Description = cmp.Or(entity.Description, summary(class))
			entity.Classes = append(entity.Classes, model.Class{Name: class.Attr("Name"), Location: class.Location})
			members := byName(class, "Property")
			for scalar := range fragment.Find("ScalarProperty") {
				if column, name := entity.Column(scalar.Attr("ColumnName")), scalar.Attr("Name"); column != nil {
					if column.Description = cmp.Or(column.Description, summary(members[name])); name != column.Name {
						column.Property = name
					}
				}
			}
		}
	}
}
