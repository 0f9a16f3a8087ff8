// Package edmx reads the storage model of an Entity Framework designer file.
package edmx

import (
	"cmp"
	"path"
	"strings"

	"erkb/extractors/source"
	"erkb/extractors/xmltree"
	"erkb/model"
)

// Kind is the kind of source.
const Kind model.SourceKind = "edmx"

// Extractor reads *.edmx files.
var Extractor = source.Extractor{Kinds: []model.SourceKind{Kind}, LooksFor: "*.edmx", Find: find}

func find(job *source.Job) []source.Candidate {
	var candidates []source.Candidate
	for _, file := range job.Repo.WithExt(".edmx") {
		candidates = append(candidates, source.Candidate{Kind: Kind, Path: file, Read: func() []*model.Source {
			root, diagnostics := xmltree.Load(job.Repo, file)
			read := Read(root)
			read.Diagnostics = append(read.Diagnostics, diagnostics...)
			return []*model.Source{read}
		}})
	}
	return candidates
}

type reader struct {
	*model.Source
	storage *xmltree.Element
	// sets holds the table of each entity set, by the set's name.
	sets map[string]*model.Entity
}

// Read gives the schema of a parsed file, which may be nil. An OData document, also an Edmx, has none.
func Read(root *xmltree.Element) *model.Source {
	runtime := root.Child("Runtime")
	r := &reader{Source: &model.Source{Role: model.RoleModel}, storage: runtime.Child("StorageModels").Child("Schema"), sets: map[string]*model.Entity{}}
	if r.storage == nil {
		return r.Source
	}
	conceptual := runtime.Child("ConceptualModels").Child("Schema")
	r.Name, r.Dialect = conceptual.Child("EntityContainer").Attr("Name"), dialectOf(r.storage.Attr("Provider"))
	types := byName(r.storage, "EntityType")
	for set := range r.storage.Child("EntityContainer").Find("EntitySet") {
		if declared := types[simpleName(set.Attr("EntityType"))]; declared != nil {
			r.addEntity(set, declared)
		} else {
			r.dangling(set, "entity type", set.Attr("EntityType"))
		}
	}
	associations := byName(r.storage, "Association")
	for set := range r.storage.Child("EntityContainer").Find("AssociationSet") {
		r.addRelationship(set, associations[simpleName(set.Attr("Association"))])
	}
	for function := range r.storage.Find("Function") {
		r.addRoutine(function)
	}
	r.addClasses(runtime.Child("Mappings"), conceptual)
	return r.Source
}

func dialectOf(provider string) model.Dialect {
	switch provider = strings.ToLower(provider); {
	case strings.Contains(provider, "mysql"):
		return model.MySQL
	case strings.Contains(provider, "sqlite"):
		return model.SQLite
	case strings.Contains(provider, "npgsql") || strings.Contains(provider, "postgres"):
		return model.Postgres
	case strings.Contains(provider, "sqlclient") || strings.Contains(provider, "sqlserver"):
		return model.SQLServer
	}
	return ""
}

func byName(schema *xmltree.Element, element string) map[string]*xmltree.Element {
	found := map[string]*xmltree.Element{}
	for declared := range schema.Find(element) {
		found[declared.Attr("Name")] = declared
	}
	return found
}

// simpleName takes "Order" from "Self.Order" and from "IsTypeOf(Shop.Order)".
func simpleName(qualified string) string {
	return strings.TrimSuffix(strings.TrimPrefix(path.Ext("."+qualified), "."), ")")
}

func origin(at model.Location) []model.Origin { return []model.Origin{{Kind: Kind, Location: at}} }

func (r *reader) dangling(at *xmltree.Element, what, name string) {
	r.Diagnostics = append(r.Diagnostics, model.Warn(model.DanglingReference, at.Location, "the storage model has no %s %s", what, name))
}

// storeAttr prefers store:Name to Name. The namespaces are dropped, and the designer writes the former last.
func storeAttr(e *xmltree.Element, name string) string {
	value := ""
	for _, attribute := range e.Attributes {
		if attribute.Name.Local == name && (value == "" || attribute.Name.Space != "") {
			value = attribute.Value
		}
	}
	return value
}

func (r *reader) schemaOf(e *xmltree.Element) string {
	if r.Dialect == model.MySQL || r.Dialect == model.SQLite {
		return ""
	}
	return cmp.Or(storeAttr(e, "Schema"), r.Dialect.DefaultSchema())
}

func summary(e *xmltree.Element) string {
	if text := e.Child("Documentation").Child("Summary"); text != nil {
		return strings.TrimSpace(text.Text)
	}
	return ""
}

func propertyRefs(e *xmltree.Element) []string {
	var names []string
	for reference := range e.Find("PropertyRef") {
		names = append(names, reference.Attr("Name"))
	}
	return names
}
