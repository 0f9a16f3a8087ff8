package document

import (
	"slices"
	"strings"

	"erkb/cli/render/md"
	"erkb/cli/render/portable"
	"erkb/model"
)

// relationships lists an entity's relationships as it sees them: its own foreign keys, then those that point at it.
func (w *writer) relationships(entity *portable.Entity) [][]string {
	var rows [][]string
	add := func(related, cardinality, place string, r *model.Relationship) {
		rows = append(rows, []string{md.Text(related), cardinality, md.Text(place), w.cascade(r), sourced(r.Confidence, r.Origin().Location)})
	}
	for _, r := range w.Outgoing(entity.Entity) {
		related := w.parent(r)
		if _, parent := w.Ends(r); parent == entity.Entity {
			related += " (self reference)"
		}
		add(related, cardinality(r, "N:1"), w.keyPlace(r), r)
	}
	for _, r := range w.Incoming(entity.Entity) {
		child, _ := w.Ends(r)
		links := w.joined(child)
		if !slices.Contains(links, r) {
			links = nil // a join table may have further keys, such as who made the link
		}
		if child != entity.Entity && (links == nil || hasOwnData(child, links)) {
			add(w.child(r), cardinality(r, "1:N"), w.keyPlace(r), r)
		}
		if links == nil {
			continue
		}
		other := links[1-slices.Index(links, r)]
		if _, parent := w.Ends(other); parent != entity.Entity {
			add(w.parent(other), "N:M", "join table "+w.child(r), r)
		} else if r == links[0] {
			add(entity.Title+" (self reference)", "N:M", "join table "+w.child(r), r)
		}
	}
	return rows
}

func cardinality(r *model.Relationship, ifOneToMany string) string {
	switch r.Type {
	case model.OneToOne:
		return "1:1"
	case model.ManyToMany:
		return "N:M"
	default:
		return ifOneToMany
	}
}

func (w *writer) parent(r *model.Relationship) string {
	_, end := r.Ends()
	_, entity := w.Ends(r)
	return w.titleOf(entity, end)
}

func (w *writer) child(r *model.Relationship) string {
	end, _ := r.Ends()
	entity, _ := w.Ends(r)
	return w.titleOf(entity, end)
}

func (w *writer) titleOf(entity *model.Entity, end *model.End) string {
	if entity == nil {
		return end.QualifiedName()
	}
	return w.Of(entity).Title
}

func (w *writer) keyPlace(r *model.Relationship) string {
	switch end, _ := r.Ends(); {
	case len(end.Columns) == 0 && r.IsLogical && r.Description != "":
		return "none; the field " + r.From.Entity + "." + r.Description
	case len(end.Columns) == 0:
		return "not stated"
	case len(end.Columns) == 1:
		return w.child(r) + "." + end.Columns[0]
	default:
		return w.child(r) + " (" + strings.Join(end.Columns, ", ") + ")"
	}
}

func (w *writer) cascade(r *model.Relationship) string {
	var actions []string
	if r.OnDelete != "" {
		actions = append(actions, "ON DELETE "+string(r.OnDelete))
	}
	if r.OnUpdate != "" && r.OnUpdate != model.NoAction {
		actions = append(actions, "ON UPDATE "+string(r.OnUpdate))
	}
	if child, _ := w.Ends(r); r.IsLogical && child != nil && child.Kind != model.KindType {
		return "no constraint in the database"
	}
	return strings.Join(actions, ", ")
}

// joined returns the two foreign keys of a join table, or nil for any other entity. Together they are a key of
// it, or else it holds nothing but them.
func (w *writer) joined(entity *model.Entity) []*model.Relationship {
	if entity == nil {
		return nil
	}
	links, isKnown := w.joins[entity]
	if !isKnown {
		links = findLinks(entity, w.Outgoing(entity))
		w.joins[entity] = links
	}
	return links
}

func findLinks(entity *model.Entity, outgoing []*model.Relationship) []*model.Relationship {
	outgoing = slices.DeleteFunc(slices.Clone(outgoing), func(r *model.Relationship) bool {
		end, parent := r.Ends()
		isToItself := parent.Entity == end.Entity && parent.Schema == end.Schema
		return len(end.Columns) == 0 || isToItself || r.Type == model.OneToOne || r.Type == model.ManyToMany
	})
	keys := [][]string{entity.KeyColumns()}
	for _, constraint := range entity.Constraints {
		if constraint.Type == model.Unique {
			keys = append(keys, constraint.Columns)
		}
	}
	for _, index := range entity.Indexes {
		if index.IsUnique {
			keys = append(keys, index.Columns)
		}
	}
	for _, key := range keys {
		inKey := slices.DeleteFunc(slices.Clone(outgoing), func(r *model.Relationship) bool {
			return slices.ContainsFunc(linkColumns(r), func(column string) bool { return !model.ContainsName(key, column) })
		})
		if len(inKey) == 2 && !slices.ContainsFunc(key, func(column string) bool { return !model.ContainsName(linkColumns(inKey...), column) }) {
			return inKey
		}
	}
	if len(outgoing) == 2 && !hasOwnData(entity, outgoing) {
		return outgoing
	}
	return nil
}

func linkColumns(links ...*model.Relationship) []string {
	var columns []string
	for _, r := range links {
		end, _ := r.Ends()
		columns = append(columns, end.Columns...)
	}
	return columns
}

// hasOwnData reports whether a table has more than its links, its key and the times at which a row was written.
func hasOwnData(entity *model.Entity, links []*model.Relationship) bool {
	linking := linkColumns(links...)
	return entity.Incomplete || slices.ContainsFunc(entity.Columns, func(column *model.Column) bool {
		name := strings.ToLower(column.Name)
		isStamp := column.PortableType == model.TypeDateTime && (strings.Contains(name, "creat") || strings.Contains(name, "updat") || strings.Contains(name, "modif"))
		isSurrogate := column.IsPrimaryKey && len(entity.KeyColumns()) == 1
		return !isStamp && !isSurrogate && !model.ContainsName(linking, column.Name)
	})
}
