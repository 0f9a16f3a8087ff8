package kbjson

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

func isKnowledgeBase(root map[string]value, meant bool) bool {
	if isGenerated(root) || meant && (root["entities"].is('[') || root["metadata"].members()["formatversion"].text != "") {
		return true
	}
	return slices.ContainsFunc(root["entities"].items(), func(entity value) bool {
		members := entity.members()
		return members["name"].is('"') && members["columns"].is('[')
	})
}

// knowledgeBase returns one source for each database. A file that erkb wrote keeps the places and findings
// that it records; any other is itself the place of all that it says.
func (r *reader) knowledgeBase(root map[string]value) []*model.Source {
	var metadata model.Metadata
	if r.decode(root["metadata"], &metadata); metadata.FormatVersion > model.FormatVersion {
		refusal := model.Warn(model.ReadUnsupported, r.at(root["metadata"].members()["formatversion"]),
			"the file has format version %d, and this erkb reads up to version %d; update erkb", metadata.FormatVersion, model.FormatVersion)
		refusal.Severity = model.Error
		r.diagnostics = []model.Diagnostic{refusal}
		return nil
	}
	k := &kbReader{reader: r, stored: isGenerated(root), byName: map[string]*model.Source{}}
	for _, database := range metadata.Databases {
		k.database(&database.Name).Dialect = database.Dialect
	}
	for _, item := range r.list(root["entities"]) {
		k.entity(item)
	}
	for _, item := range r.list(root["relationships"]) {
		k.relationship(item)
	}
	k.others(root)
	for _, source := range k.sources {
		completeEnds(source)
		if !k.stored {
			addReferences(source)
		}
	}
	if k.stored && len(k.sources) > 0 {
		r.decode(root["diagnostics"], &k.sources[0].Diagnostics)
	}
	return k.sources
}

type kbReader struct {
	*reader
	stored  bool
	sources []*model.Source
	byName  map[string]*model.Source
}

// database returns the source of the named database and clears the name, which is the merge's to set.
func (k *kbReader) database(name *string) *model.Source {
	source := k.byName[*name]
	if source == nil {
		source = &model.Source{Role: model.RoleDiagram, Name: *name}
		k.byName[*name], k.sources = source, append(k.sources, source)
	}
	*name = ""
	return source
}

// adopt returns the source that an object belongs in, or nil if it has no name.
func (k *kbReader) adopt(object *model.Object, item value) *model.Source {
	if object.Name == "" {
		k.warn(item, "the item has no name")
		return nil
	}
	if !k.stored || object.Sources == nil {
		object.Sources = k.origin(item)
	}
	return k.database(&object.Database)
}

func (k *kbReader) entity(item value) {
	var written struct {
		model.Entity
		Columns []struct {
			model.Column
			Default  sqlValue `json:"default"`
			Nullable any      `json:"nullable"`
		} `json:"columns"`
	}
	k.decode(item, &written)
	entity := &written.Entity
	source := k.adopt(&entity.Object, item)
	if source == nil {
		return
	}
	source.Entities = append(source.Entities, entity)
	members := item.members()
	places := members["columns"].items()
	for i := range min(len(places), len(written.Columns)) {
		column := &written.Columns[i].Column
		if column.Default = string(written.Columns[i].Default); !k.stored {
			column.Location = k.at(places[i])
		}
		if nullable, isBoolean := written.Columns[i].Nullable.(bool); isBoolean {
			column.Nullable = &nullable
		} else if written.Columns[i].Nullable != nil {
			k.warn(places[i], "nullable is true or false")
		}
		if column.Name == "" {
			k.warn(places[i], "a column of %s has no name", entity.Name)
		} else {
			entity.Columns = append(entity.Columns, column)
		}
	}
	entity.Incomplete = entity.Incomplete || !k.stored && (len(entity.Columns) == 0 || len(entity.Columns) < len(places))
	entity.Indexes, entity.Constraints = withoutNil(entity.Indexes), withoutNil(entity.Constraints)
	if !k.stored {
		k.placeParts(entity, members)
	}
}

func withoutNil[T any](items []*T) []*T {
	return slices.DeleteFunc(items, func(item *T) bool { return item == nil })
}

// placeParts also takes in the constraints that a person may list and the model keeps elsewhere.
func (k *kbReader) placeParts(entity *model.Entity, members map[string]value) {
	indexes, constraints := members["indexes"].items(), members["constraints"].items()
	for i := range min(len(indexes), len(entity.Indexes)) {
		entity.Indexes[i].Location = k.at(indexes[i])
	}
	for i := range min(len(constraints), len(entity.Constraints)) {
		entity.Constraints[i].Location = k.at(constraints[i])
	}
	var key []string
	for _, column := range entity.Columns {
		if column.IsPrimaryKey {
			key = append(key, column.Name)
		}
	}
	if entity.PrimaryKey == nil && key != nil {
		entity.PrimaryKey = &model.PrimaryKey{Columns: key}
	}
	entity.Constraints = slices.DeleteFunc(entity.Constraints, func(constraint *model.Constraint) bool {
		constraint.Type = model.ConstraintType(spelled(string(constraint.Type)))
		if constraint.Type == "PRIMARY KEY" && len(constraint.Columns) > 0 {
			entity.PrimaryKey = &model.PrimaryKey{Name: constraint.Name, Columns: constraint.Columns}
		}
		return constraint.Type == "PRIMARY KEY" || constraint.Type == "FOREIGN KEY"
	})
}

// spelled turns "set_null" into "SET NULL".
func spelled(words string) string { return strings.ToUpper(strings.ReplaceAll(words, "_", " ")) }

func (k *kbReader) relationship(item value) {
	relationship := &model.Relationship{}
	k.decode(item, relationship)
	relationship.Type = cmp.Or(model.Cardinality(strings.ToLower(string(relationship.Type))), model.ManyToOne)
	if relationship.From.Entity == "" || relationship.To.Entity == "" {
		k.warn(item, "a relationship needs from.entity and to.entity")
		return
	}
	if !slices.Contains([]model.Cardinality{model.ManyToOne, model.OneToMany, model.OneToOne, model.ManyToMany}, relationship.Type) {
		k.warn(item, "a relationship's type is many-to-one, one-to-many, one-to-one or many-to-many")
		return
	}
	relationship.OnDelete = model.Action(spelled(string(relationship.OnDelete)))
	relationship.OnUpdate = model.Action(spelled(string(relationship.OnUpdate)))
	if !k.stored || relationship.Sources == nil {
		relationship.Sources = k.origin(item)
	}
	source := k.database(&relationship.Database)
	source.Relationships = append(source.Relationships, relationship)
}

// each decodes the items of a list, and appends each to the list that place returns for it.
func each[T any](k *kbReader, list value, place func(*T, value) *[]*T) {
	for _, item := range k.list(list) {
		decoded := new(T)
		k.decode(item, decoded)
		into := place(decoded, item)
		*into = append(*into, decoded)
	}
}

func (k *kbReader) others(root map[string]value) {
	home := func(object *model.Object, item value) *model.Source {
		return cmp.Or(k.adopt(object, item), &model.Source{})
	}
	each(k, root["enums"], func(e *model.Enum, item value) *[]*model.Enum { return &home(&e.Object, item).Enums })
	each(k, root["sequences"], func(s *model.Sequence, item value) *[]*model.Sequence { return &home(&s.Object, item).Sequences })
	each(k, root["synonyms"], func(s *model.Synonym, item value) *[]*model.Synonym { return &home(&s.Object, item).Synonyms })
	each(k, root["routines"], func(r *model.Routine, item value) *[]*model.Routine {
		r.Parameters, r.Columns = withoutNil(r.Parameters), withoutNil(r.Columns)
		return &home(&r.Object, item).Routines
	})
	each(k, root["usertypes"], func(t *model.UserType, item value) *[]*model.UserType {
		t.Columns = withoutNil(t.Columns)
		return &home(&t.Object, item).UserTypes
	})
	each(k, root["validationrules"], func(rule *model.ValidationRule, _ value) *[]*model.ValidationRule {
		return &k.database(&rule.Database).ValidationRules
	})
	each(k, root["statemachines"], func(machine *model.StateMachine, _ value) *[]*model.StateMachine {
		machine.Transitions = withoutNil(machine.Transitions)
		return &k.database(&machine.Database).StateMachines
	})
}

// completeEnds gives each end its list of columns, and its schema where the name fits only one entity.
func completeEnds(source *model.Source) {
	lookup := model.NewLookup(&model.Schema{Entities: source.Entities})
	for _, relationship := range source.Relationships {
		completeEnd(&relationship.From, lookup)
		completeEnd(&relationship.To, lookup)
	}
}

func completeEnd(end *model.End, lookup *model.Lookup) {
	if len(end.Columns) == 0 && end.Column != "" {
		end.Columns = []string{end.Column}
	}
	if schema, name, dotted := strings.Cut(end.Entity, "."); dotted && lookup.Entity("", schema, name) != nil && lookup.Named(end.Entity) == nil {
		end.Schema, end.Entity = schema, name
	}
	if namesakes := lookup.Named(end.Entity); end.Schema == "" && len(namesakes) == 1 {
		end.Schema = namesakes[0].Schema
	}
}

// addReferences makes a relationship of each column's reference that none states yet.
func addReferences(source *model.Source) {
	lookup := model.NewLookup(&source.Schema)
	for _, entity := range source.Entities {
		for _, column := range entity.Columns {
			if column.References == nil || column.References.Entity == "" {
				continue
			}
			from := model.End{Schema: entity.Schema, Entity: entity.Name, Columns: []string{column.Name}}
			to := model.End{Schema: column.References.Schema, Entity: column.References.Entity, Column: column.References.Column}
			if completeEnd(&to, lookup); !claim(lookup.Outgoing(entity), from, to) {
				source.Relationships = append(source.Relationships, &model.Relationship{
					Type: entity.ForeignKeyCardinality(from.Columns), From: from, To: to, Sources: []model.Origin{{Kind: Kind, Location: column.Location}},
				})
			}
		}
	}
}

// claim reports whether one of the relationships is the reference, and gives it columns if it names none.
func claim(relationships []*model.Relationship, from, to model.End) bool {
	for _, withColumns := range []bool{true, false} {
		for _, relationship := range relationships {
			child, parent := relationship.Ends()
			switch {
			case !strings.EqualFold(parent.Entity, to.Entity):
			case withColumns && model.ContainsName(child.Columns, from.Columns[0]):
				return true
			case !withColumns && len(child.Columns) == 0:
				child.Columns, parent.Columns = from.Columns, to.Columns
				return true
			}
		}
	}
	return false
}
