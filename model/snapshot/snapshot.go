// Package snapshot reduces a knowledge base to its meaning: no time, place or spelling, and nothing that
// only repeats another field.
package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/expr"
	"erkb/model/sqltype"
)

// DefaultFile is where a repository keeps its snapshot.
const DefaultFile = ".er-snapshot.json"

// Snapshot is a schema in canonical spelling and order. The Text of a Definition is a digest, and a lone
// database has no name.
type Snapshot struct {
	Databases []model.Database
	model.Schema
}

// Of leaves the knowledge base as it is.
func Of(kb *model.KnowledgeBase) *Snapshot {
	r := &reducer{
		lookup: model.NewLookup(&model.Schema{Entities: kb.Entities}), dialects: map[string]model.Dialect{},
		spellings: map[spelling]spelled{}, expressions: map[expression]string{},
	}
	s := &Snapshot{}
	s.Databases, r.databaseNames = nameDatabases(kb)
	for _, database := range kb.Metadata.Databases {
		r.dialects[database.Name] = database.Dialect
	}
	s.Entities = sorted(kb.Entities, r.entity, compareEntities)
	s.Relationships = sorted(kb.Relationships, r.relationship, compareRelationships)
	s.Enums = sorted(kb.Enums, r.enum, func(a, b *model.Enum) int {
		return cmp.Or(compareObjects(&a.Object, &b.Object), slices.Compare(a.Values, b.Values))
	})
	s.Routines = sorted(kb.Routines, r.routine, compareRoutines)
	s.Sequences = sorted(kb.Sequences, r.sequence, func(a, b *model.Sequence) int { return compareObjects(&a.Object, &b.Object) })
	s.Synonyms = sorted(kb.Synonyms, r.synonym, func(a, b *model.Synonym) int { return compareObjects(&a.Object, &b.Object) })
	s.UserTypes = sorted(kb.UserTypes, r.userType, func(a, b *model.UserType) int { return compareObjects(&a.Object, &b.Object) })
	return s
}

// KeepOnly drops the other databases. A lone database has no name, and stays.
func (s *Snapshot) KeepOnly(name string) error {
	if len(s.Databases) < 2 {
		return nil
	}
	names := converted(s.Databases, func(d model.Database) string { return d.Name })
	if !model.ContainsName(names, name) {
		return fmt.Errorf("unknown database %q; the snapshot's databases are %q", name, names)
	}
	isOther := func(database string) bool { return !strings.EqualFold(database, name) }
	s.Databases = slices.DeleteFunc(s.Databases, func(d model.Database) bool { return isOther(d.Name) })
	s.Entities = slices.DeleteFunc(s.Entities, func(e *model.Entity) bool { return isOther(e.Database) })
	s.Relationships = slices.DeleteFunc(s.Relationships, func(r *model.Relationship) bool { return isOther(r.Database) })
	s.Enums = slices.DeleteFunc(s.Enums, func(e *model.Enum) bool { return isOther(e.Database) })
	s.Routines = slices.DeleteFunc(s.Routines, func(r *model.Routine) bool { return isOther(r.Database) })
	s.Sequences = slices.DeleteFunc(s.Sequences, func(q *model.Sequence) bool { return isOther(q.Database) })
	s.Synonyms = slices.DeleteFunc(s.Synonyms, func(y *model.Synonym) bool { return isOther(y.Database) })
	s.UserTypes = slices.DeleteFunc(s.UserTypes, func(t *model.UserType) bool { return isOther(t.Database) })
	return nil
}

func converted[T, R any](items []T, convert func(T) R) []R {
	if len(items) == 0 {
		return nil
	}
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

func sorted[T any](items []T, convert func(T) T, compare func(a, b T) int) []T {
	results := converted(items, convert)
	slices.SortFunc(results, compare)
	return results
}

func compareObjects(a, b *model.Object) int {
	if a.Database != b.Database || a.Schema != b.Schema {
		return cmp.Or(cmp.Compare(a.Database, b.Database), cmp.Compare(a.Schema, b.Schema))
	}
	return cmp.Compare(a.Name, b.Name)
}

func compareEntities(a, b *model.Entity) int { return compareObjects(&a.Object, &b.Object) }

func compareEnds(a, b *model.End) int {
	return cmp.Or(cmp.Compare(a.Schema, b.Schema), cmp.Compare(a.Entity, b.Entity), slices.Compare(a.Columns, b.Columns))
}

func compareRelationships(a, b *model.Relationship) int {
	if byHolder := cmp.Or(cmp.Compare(a.Database, b.Database), compareEnds(&a.From, &b.From)); byHolder != 0 {
		return byHolder
	}
	return cmp.Or(compareEnds(&a.To, &b.To), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Type, b.Type),
		cmp.Compare(a.OnDelete, b.OnDelete), cmp.Compare(a.OnUpdate, b.OnUpdate), cmp.Compare(a.Description, b.Description))
}

func compareRoutines(a, b *model.Routine) int {
	if byName := compareObjects(&a.Object, &b.Object); byName != 0 {
		return byName
	}
	none := &model.Reference{}
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(cmp.Or(a.Table, none).Entity, cmp.Or(b.Table, none).Entity),
		slices.CompareFunc(a.Parameters, b.Parameters, func(a, b *model.Parameter) int { return cmp.Compare(a.Type, b.Type) }))
}

// reducer makes canonical copies. Its dialect is that of the object in hand.
type reducer struct {
	lookup        *model.Lookup
	dialects      map[string]model.Dialect
	databaseNames map[string]string
	dialect       model.Dialect

	spellings   map[spelling]spelled
	expressions map[expression]string
}

type spelling struct {
	text    string
	dialect model.Dialect
}

type spelled struct {
	*sqltype.Type
	text string
}

// expression is a text with the type of the column whose default it is, if it is one.
type expression struct {
	spelling
	columnType *sqltype.Type
}

func (r *reducer) databaseName(name string) string {
	if stored, found := r.databaseNames[name]; found {
		return stored
	}
	return name
}

func (r *reducer) object(o *model.Object) model.Object {
	r.dialect = r.dialects[o.Database]
	return model.Object{Name: o.Name, Schema: r.schema(o.Schema), Database: r.databaseName(o.Database), Description: prose(o.Description)}
}

func (r *reducer) schema(name string) string {
	if usual := r.dialect.DefaultSchema(); name == "" || strings.EqualFold(name, usual) {
		return usual
	}
	return name
}

// prose is the same however a description is wrapped and indented.
func prose(text string) string {
	if text == "" {
		return ""
	}
	return strings.Join(strings.Fields(text), " ")
}

func (r *reducer) typeOf(text string) spelled {
	known, found := r.spellings[spelling{text, r.dialect}]
	if !found {
		parsed := sqltype.Parse(text, r.dialect)
		known = spelled{&parsed, parsed.String()}
		r.spellings[spelling{text, r.dialect}] = known
	}
	return known
}

func (r *reducer) expression(text string) string { return r.value(text, nil) }

func (r *reducer) value(text string, columnType *sqltype.Type) string {
	if text == "" {
		return ""
	}
	key := expression{spelling{text, r.dialect}, columnType}
	canonical, found := r.expressions[key]
	if !found {
		if columnType == nil {
			canonical = expr.Canonical(text, r.dialect)
		} else {
			canonical = expr.CanonicalDefault(text, *columnType)
		}
		r.expressions[key] = canonical
	}
	return canonical
}

func (r *reducer) digest(script *model.Script) *model.Script {
	if script == nil {
		return nil
	}
	return &model.Script{Text: expr.Digest(script.Text, cmp.Or(script.Dialect, r.dialect))}
}
