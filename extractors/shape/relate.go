package shape

import (
	"strings"

	"erkb/model"
)

// link is a field that holds another entity, or its id.
type link struct {
	from, to *model.Entity
	field    *Field
	// key is the field that holds the id, where there is one.
	key *Field
}

// relate makes a relationship of each link. Two entities that each have one link to the other share one.
func (w *writer) relate(shapes []*Shape) {
	byName := map[string][]*model.Entity{}
	for _, shape := range shapes {
		byName[Fold(shape.Name)] = append(byName[Fold(shape.Name)], w.entities[shape])
	}
	var links []*link
	between := map[[2]*model.Entity][]*link{}
	for _, shape := range shapes {
		for _, found := range w.linksOf(shape, byName) {
			links = append(links, found)
			between[[2]*model.Entity{found.from, found.to}] = append(between[[2]*model.Entity{found.from, found.to}], found)
		}
	}
	done := map[*link]bool{}
	for _, forth := range links {
		back := inverse(forth, between[[2]*model.Entity{forth.from, forth.to}], between[[2]*model.Entity{forth.to, forth.from}])
		if done[back] {
			continue
		}
		if back != nil && (forth.field.IsList && !back.field.IsList || forth.key == nil && back.key != nil) {
			continue // the side that holds the key states it
		}
		done[forth] = true
		w.source.Relationships = append(w.source.Relationships, w.relationship(forth, back))
	}
}

func (w *writer) linksOf(shape *Shape, byName map[string][]*model.Entity) []*link {
	var links []*link
	from, byField := w.entities[shape], map[string]*link{}
	for _, field := range shape.Fields {
		if to := w.entities[field.Target]; to != nil {
			byField[Fold(field.Name)] = &link{from: from, to: to, field: field}
			links = append(links, byField[Fold(field.Name)])
		}
	}
	for _, field := range shape.Fields {
		words := Words(field.Name)
		if len(words) < 2 || words[len(words)-1] != "id" || field.IsList || field.Target != nil {
			continue
		}
		name := strings.Join(words[:len(words)-1], "")
		if held := byField[name]; held != nil && !held.field.IsList {
			held.key = field
		} else if to := byName[name]; len(to) == 1 && to[0] != from && to[0].Column("id") != nil {
			links = append(links, &link{from: from, to: to[0], field: field, key: field})
		}
	}
	return links
}

func inverse(forth *link, same, opposite []*link) *link {
	if forth.from != forth.to {
		if len(same) == 1 && len(opposite) == 1 {
			return opposite[0]
		}
		return nil
	}
	// A tree: one parent, and a list of children.
	if len(same) != 2 || same[0].field.IsList == same[1].field.IsList {
		return nil
	}
	if same[0] == forth {
		return same[1]
	}
	return same[0]
}

func (w *writer) relationship(forth, back *link) *model.Relationship {
	r := &model.Relationship{
		Type: model.ManyToOne, Confidence: w.Confidence, IsLogical: true,
		From: model.End{Schema: forth.from.Schema, Entity: forth.from.Name}, To: model.End{Schema: forth.to.Schema, Entity: forth.to.Name},
		Sources: []model.Origin{{Kind: w.Kind, Location: forth.field.Location}},
	}
	switch {
	case forth.field.IsList && back != nil:
		r.Type = model.ManyToMany
	case forth.field.IsList:
		r.Type = model.OneToMany
	case back != nil && !back.field.IsList:
		r.Type = model.OneToOne
	}
	if id := forth.to.Column("id"); forth.key != nil && id != nil {
		r.From.Columns, r.To.Columns = []string{forth.key.Name}, []string{id.Name}
	}
	if forth.key != forth.field {
		r.Description = forth.field.Name
	} else {
		r.Confidence = model.Low // only a name suggests it
	}
	return r
}
