package shape

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/inventory/sniff"
	"erkb/model"
)

// Source gives the set's shapes as entities of kind "type". A shape with no field is left out.
func (s *Set) Source() *model.Source {
	w := &writer{
		Set: s, source: &model.Source{Kind: s.Kind, Role: model.RoleTypes, Diagnostics: s.Diagnostics},
		entities: map[*Shape]*model.Entity{}, enums: map[*Enum]*model.Enum{}, enumsByName: map[string]*model.Enum{},
	}
	shapes := w.nameEntities()
	if len(shapes) == 0 {
		return w.source
	}
	for _, enum := range s.Enums {
		w.enum(enum, "")
	}
	for _, shape := range shapes {
		w.fill(shape)
	}
	w.relate(shapes)
	slices.Sort(w.source.Files)
	w.source.Files = slices.Compact(w.source.Files)
	return w.source
}

type writer struct {
	*Set
	source      *model.Source
	entities    map[*Shape]*model.Entity
	enums       map[*Enum]*model.Enum
	enumsByName map[string]*model.Enum
}

// nameEntities makes one entity of shapes with the same name and fields, and puts other namesakes in their
// namespaces. It returns the shapes that have an entity to themselves.
func (w *writer) nameEntities() []*Shape {
	var distinct []*Shape
	namesakes, twins := map[string]int{}, map[string]*model.Entity{}
	for _, shape := range w.Shapes {
		if len(shape.Fields) == 0 {
			continue
		}
		key := append(shape.FieldNames(), shape.Name)
		entity := twins[strings.Join(key, "\n")]
		if entity == nil {
			entity = &model.Entity{Kind: model.KindType, Confidence: w.Confidence, Incomplete: shape.Incomplete}
			entity.Name, entity.Description = shape.Name, shape.Description
			twins[strings.Join(key, "\n")], distinct = entity, append(distinct, shape)
			namesakes[strings.ToLower(shape.Name)]++
		}
		entity.Sources = append(entity.Sources, model.Origin{Kind: w.Kind, Location: shape.Location})
		w.entities[shape] = entity
	}
	taken := map[[2]string]bool{}
	return slices.DeleteFunc(distinct, func(shape *Shape) bool {
		entity := w.entities[shape]
		if namesakes[strings.ToLower(shape.Name)] > 1 {
			entity.Schema = cmp.Or(shape.Namespace, strings.TrimSuffix(shape.File, path.Ext(shape.File)))
		}
		key := [2]string{entity.Schema, shape.Name}
		defer func() { taken[key] = true }()
		if taken[key] {
			w.source.Diagnostics = append(w.source.Diagnostics,
				model.Warn(model.DuplicateDefinition, shape.Location, "%s is defined again with other fields; the first definition was kept", shape.Name))
		}
		return taken[key]
	})
}

func (w *writer) fill(shape *Shape) {
	entity := w.entities[shape]
	w.source.Entities, w.source.Files = append(w.source.Entities, entity), append(w.source.Files, shape.File)
	if shape.Class != "" {
		entity.Classes = []model.Class{{Name: shape.Class, Location: shape.Location}}
	}
	for _, field := range shape.Fields {
		column := &model.Column{
			Name: field.Name, Type: field.Type, PortableType: field.Portable, Nullable: field.Nullable,
			Default: field.Default, Description: field.Description, Location: field.Location,
		}
		if strings.HasPrefix(field.Default, "'") && field.Enum == nil && (sniff.NamesSecret(field.Name) || strings.Contains(field.Default, "://") && strings.Contains(field.Default, "@")) {
			column.Default = ""
		}
		if field.Enum != nil {
			column.PortableType, column.Enum = model.TypeEnum, w.enum(field.Enum, shape.Name+Pascal(field.Name))
		}
		if field.IsList || field.Target != nil {
			column.PortableType, column.Enum = model.TypeJSON, ""
		}
		entity.Columns = append(entity.Columns, column)
	}
	for _, rule := range shape.AllRules() {
		rule.Schema, rule.Entity, rule.Confidence = entity.Schema, entity.Name, w.Confidence
		w.source.ValidationRules = append(w.source.ValidationRules, &rule)
	}
}

// FieldNames lists the names of the fields.
func (s *Shape) FieldNames() []string {
	names := make([]string, len(s.Fields))
	for i, field := range s.Fields {
		names[i] = field.Name
	}
	return names
}

// AllRules returns the rules of the fields, with their Field set, and then the shape's own.
func (s *Shape) AllRules() []model.ValidationRule {
	var rules []model.ValidationRule
	for _, field := range s.Fields {
		for _, rule := range field.Rules {
			rule.Field = field.Name
			rules = append(rules, rule)
		}
	}
	return append(rules, s.Rules...)
}

// enum returns the name under which an enum is in the source. One whose name is taken has that of its field.
func (w *writer) enum(enum *Enum, afterField string) string {
	for _, name := range []string{enum.Name, afterField} {
		known := w.enumsByName[name]
		switch {
		case name == "" || w.enums[enum] != nil:
		case known == nil:
			added := &model.Enum{Values: enum.Values, Numbers: enum.Numbers}
			added.Name, added.Description, added.Sources = name, enum.Description, []model.Origin{{Kind: w.Kind, Location: enum.Location}}
			w.enums[enum], w.enumsByName[name], w.source.Enums = added, added, append(w.source.Enums, added)
		case slices.Equal(known.Values, enum.Values):
			w.enums[enum] = known
		}
	}
	if w.enums[enum] == nil {
		return ""
	}
	return w.enums[enum].Name
}
