package model

import (
	"cmp"
	"slices"
	"strings"
)

// Complete fills in the fields that only repeat others, so that a reader need state each fact once:
// PrimaryKey from IsPrimaryKey or the reverse, End.Column, a column's References, and the defaults of
// Kind and Confidence. It can be called again after a change.
func (s *Schema) Complete() {
	for _, entity := range s.Entities {
		entity.complete()
	}
	lookup := NewLookup(&Schema{Entities: s.Entities})
	for _, relationship := range s.Relationships {
		relationship.Confidence = cmp.Or(relationship.Confidence, High)
		relationship.From.Column = first(relationship.From.Columns)
		relationship.To.Column = first(relationship.To.Columns)
		if child, _ := lookup.Ends(relationship); child != nil && relationship.Type != ManyToMany {
			child.markForeignKey(relationship)
		}
	}
}

func (e *Entity) complete() {
	e.Kind = cmp.Or(e.Kind, KindTable)
	e.Confidence = cmp.Or(e.Confidence, High)
	if e.Columns == nil {
		e.Columns = []*Column{}
	}
	for _, index := range e.Indexes {
		if index.Columns == nil {
			index.Columns = []string{}
		}
	}
	var flagged []string
	for _, column := range e.Columns {
		column.References = nil
		if column.IsPrimaryKey {
			flagged = append(flagged, column.Name)
		}
	}
	if e.PrimaryKey == nil && flagged != nil {
		e.PrimaryKey = &PrimaryKey{Columns: flagged}
	}
	if slices.Equal(flagged, e.KeyColumns()) {
		return
	}
	for _, name := range e.KeyColumns() {
		if column := e.Column(name); column != nil {
			column.IsPrimaryKey = true
		}
	}
}

func (e *Entity) markForeignKey(r *Relationship) {
	child, parent := r.Ends()
	for i, name := range child.Columns {
		column := e.Column(name)
		if column == nil || column.References != nil {
			continue
		}
		column.IsForeignKey = true
		column.References = &Reference{Schema: parent.Schema, Entity: parent.Entity}
		if i < len(parent.Columns) {
			column.References.Column = parent.Columns[i]
		}
	}
}

// UniqueKeys returns each set of columns that no two rows share: the primary key, unique constraints, and
// unique indexes that have no filter or that only leave out rows in which their own columns are NULL.
func (e *Entity) UniqueKeys() [][]string {
	var keys [][]string
	if key := e.KeyColumns(); len(key) > 0 {
		keys = append(keys, key)
	}
	for _, constraint := range e.Constraints {
		if constraint.Type == Unique {
			keys = append(keys, constraint.Columns)
		}
	}
	for _, index := range e.Indexes {
		if index.IsUnique && index.CoversAllValues() {
			keys = append(keys, index.Columns)
		}
	}
	return keys
}

// ForeignKeyCardinality is one-to-one when the columns are exactly a unique key of the entity, else many-to-one.
func (e *Entity) ForeignKeyCardinality(columns []string) Cardinality {
	if slices.ContainsFunc(e.UniqueKeys(), func(key []string) bool { return SameColumns(key, columns) }) {
		return OneToOne
	}
	return ManyToOne
}

var unquote = strings.NewReplacer("[", "", "]", "", `"`, "", "`", "", "(", " ", ")", " ")

// CoversAllValues reports whether the index has no filter but "IS NOT NULL" on its own columns.
func (i *Index) CoversAllValues() bool {
	if i.Filter == "" {
		return true
	}
	filter := strings.ToLower(strings.Join(strings.Fields(unquote.Replace(i.Filter)), " "))
	for term := range strings.SplitSeq(filter, " and ") {
		name, isNullTest := strings.CutSuffix(term, " is not null")
		if !isNullTest || !ContainsName(i.Columns, name) {
			return false
		}
	}
	return true
}

// SameColumns reports whether two lists name the same columns, in any order and case.
func SameColumns(a, b []string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(name string) bool { return !ContainsName(b, name) })
}

// ContainsName reports whether the list holds the name, in any case.
func ContainsName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
