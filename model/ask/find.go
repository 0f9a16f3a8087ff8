// Package ask answers questions about a knowledge base, for the commands and the MCP tools alike.
package ask

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"erkb/model"
	"erkb/model/suggest"
)

// Index finds the objects of one knowledge base by name. It is safe for concurrent use.
type Index struct {
	*model.KnowledgeBase
	*model.Lookup
	subjects      []Subject
	byName        map[string][]Subject
	searchEntries func() []searchEntry
}

// Subject is a named object. Exactly one of the pointers after Object is set.
type Subject struct {
	*model.Object
	Entity   *model.Entity
	Enum     *model.Enum
	Routine  *model.Routine
	Sequence *model.Sequence
	Synonym  *model.Synonym
	UserType *model.UserType
}

// Kind is the word for what the subject is.
func (s Subject) Kind() string {
	switch {
	case s.Entity != nil:
		return string(s.Entity.Kind)
	case s.Routine != nil:
		return string(s.Routine.Kind)
	case s.Enum != nil:
		return "enum"
	case s.Sequence != nil:
		return "sequence"
	case s.Synonym != nil:
		return "synonym"
	default:
		return "user type"
	}
}

// NewIndex indexes a knowledge base that will not change.
func NewIndex(kb *model.KnowledgeBase) *Index {
	x := &Index{KnowledgeBase: kb, Lookup: model.NewLookup(&kb.Schema), byName: map[string][]Subject{}}
	for _, entity := range kb.Entities {
		x.add(Subject{Object: &entity.Object, Entity: entity})
	}
	for _, enum := range kb.Enums {
		x.add(Subject{Object: &enum.Object, Enum: enum})
	}
	for _, routine := range kb.Routines {
		x.add(Subject{Object: &routine.Object, Routine: routine})
	}
	for _, sequence := range kb.Sequences {
		x.add(Subject{Object: &sequence.Object, Sequence: sequence})
	}
	for _, synonym := range kb.Synonyms {
		x.add(Subject{Object: &synonym.Object, Synonym: synonym})
	}
	for _, userType := range kb.UserTypes {
		x.add(Subject{Object: &userType.Object, UserType: userType})
	}
	x.searchEntries = sync.OnceValue(x.buildSearch)
	return x
}

func (x *Index) add(subject Subject) {
	key := strings.ToLower(subject.Name)
	x.subjects = append(x.subjects, subject)
	x.byName[key] = append(x.byName[key], subject)
}

// FullName is the name that Find takes back: it holds the database only where there are several.
func (x *Index) FullName(object *model.Object) string {
	if len(x.Metadata.Databases) > 1 && object.Database != "" {
		return object.Database + "." + object.QualifiedName()
	}
	return object.QualifiedName()
}

// Find returns the object that a user means by "name", "schema.name" or "database.schema.name", quoted or
// not and in any case, or by the name of its class. The error lists near or rival names.
func (x *Index) Find(name string) (Subject, error) {
	return x.one(name, "table, enum or routine", func(Subject) bool { return true })
}

// FindEntity is Find for tables, views and types.
func (x *Index) FindEntity(name string) (*model.Entity, error) {
	subject, err := x.one(name, "table", func(s Subject) bool { return s.Entity != nil })
	return subject.Entity, err
}

// FindColumn is Find for a name that may end in a column ("Orders.Total"). The column is nil if it does not.
func (x *Index) FindColumn(name string) (Subject, *model.Column, error) {
	subject, err := x.Find(name)
	parts := splitName(name)
	if err == nil || len(parts) < 2 || len(x.matching(name)) > 0 {
		return subject, nil, err
	}
	table, last := `"`+strings.Join(parts[:len(parts)-1], `"."`)+`"`, parts[len(parts)-1]
	if len(x.matching(table)) == 0 {
		if x.isQualifier(parts[len(parts)-2]) {
			return subject, nil, err
		}
		table = strings.Join(parts[:len(parts)-1], ".")
	}
	entity, err := x.FindEntity(table)
	if err != nil {
		return subject, nil, err
	}
	if column := entity.Column(last); column != nil {
		return Subject{Object: &entity.Object, Entity: entity}, column, nil
	}
	var names []string
	for _, column := range entity.Columns {
		names = append(names, column.Name)
	}
	return subject, nil, fmt.Errorf("%s has no column %s%s", x.FullName(&entity.Object), last, didYouMean(last, names))
}

func (x *Index) isQualifier(name string) bool {
	return slices.ContainsFunc(x.subjects, func(s Subject) bool { return strings.EqualFold(s.Schema, name) })
}

func (x *Index) one(name, what string, fits func(Subject) bool) (Subject, error) {
	found := slices.DeleteFunc(x.matching(name), func(s Subject) bool { return !fits(s) })
	last := lastOf(splitName(name))
	found = preferring(found, func(s Subject) bool { return s.Name == last })
	found = preferring(found, func(s Subject) bool { return s.Entity != nil })
	if len(found) == 1 {
		return found[0], nil
	}
	var names []string
	for _, rival := range found {
		names = append(names, x.FullName(rival.Object))
	}
	if len(found) > 1 {
		if names = slices.Compact(names); len(names) == 1 {
			return found[0], nil // overloads of one routine
		}
		return Subject{}, fmt.Errorf("%s is ambiguous: it may be %s", name, listed(names))
	}
	if namesakes := x.byName[strings.ToLower(last)]; len(namesakes) > 0 && fits(namesakes[0]) {
		return Subject{}, fmt.Errorf("no %s is called %s; did you mean %s?", what, name, x.FullName(namesakes[0].Object))
	}
	for _, subject := range x.subjects {
		if fits(subject) {
			names = append(names, subject.Name)
		}
	}
	return Subject{}, fmt.Errorf("no %s is called %s%s", what, name, didYouMean(last, names))
}

func preferring(subjects []Subject, better func(Subject) bool) []Subject {
	if !slices.ContainsFunc(subjects, better) {
		return subjects
	}
	return slices.DeleteFunc(subjects, func(s Subject) bool { return !better(s) })
}

func (x *Index) matching(name string) (found []Subject) {
	parts := splitName(name)
	// Any of the dots may belong to the name itself.
	for at := len(parts) - 1; at >= 0 && found == nil; at-- {
		qualifier := strings.Join(parts[:at], ".")
		for _, subject := range x.byName[strings.ToLower(strings.Join(parts[at:], "."))] {
			qualifiers := []string{"", subject.Schema, subject.Database, subject.Database + "." + subject.Schema}
			if model.ContainsName(qualifiers, qualifier) {
				found = append(found, subject)
			}
		}
	}
	if found != nil {
		return found
	}
	for _, subject := range x.subjects {
		isClass := func(class model.Class) bool { return len(parts) == 1 && strings.EqualFold(class.Name, parts[0]) }
		if subject.Entity != nil && slices.ContainsFunc(subject.Entity.Classes, isClass) {
			found = append(found, subject)
		}
	}
	return found
}

var namePart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("\\[((?:[^]]|]])*)]|\"((?:[^\"]|\"\")*)\"|`([^`]*)`|([^.]+)")
})

func splitName(name string) (parts []string) {
	for _, match := range namePart().FindAllStringSubmatch(strings.TrimSpace(name), -1) {
		parts = append(parts, strings.ReplaceAll(match[1], "]]", "]")+strings.ReplaceAll(match[2], `""`, `"`)+match[3]+match[4])
	}
	return parts
}

func lastOf(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return parts[len(parts)-1]
}

const namesShown = 8

func didYouMean(name string, candidates []string) string {
	near := suggest.Nearest(name, candidates, namesShown/2)
	for _, candidate := range candidates {
		if len(near) < namesShown/2 && len(name) > 2 && strings.Contains(suggest.Fold(candidate), suggest.Fold(name)) && !slices.Contains(near, candidate) {
			near = append(near, candidate)
		}
	}
	if len(near) == 0 {
		return ""
	}
	return "; did you mean " + listed(near) + "?"
}

func listed(names []string) string {
	switch {
	case len(names) > namesShown:
		return fmt.Sprintf("%s or %d more", strings.Join(names[:namesShown], ", "), len(names)-namesShown)
	case len(names) > 1:
		return strings.Join(names[:len(names)-1], ", ") + " or " + lastOf(names)
	default:
		return lastOf(names)
	}
}
