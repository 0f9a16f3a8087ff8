package answer

import (
	"fmt"
	"slices"
	"strings"

	"erkb/cli/render"
	"erkb/model"
	"erkb/model/ask"
)

// Show describes one table, enum or routine. A column's name stands for its table.
func (s *Source) Show(name string) (Answer, error) {
	subject, _, err := s.Index.FindColumn(name)
	if err != nil {
		return Answer{}, err
	}
	d := s.Index.Describe(subject)
	a := &Answer{Report: d}
	a.add("%s", words(d.Kind, s.Index.FullName(subject.Object), labelled("--", subject.Description)))
	switch {
	case d.Entity != nil:
		showEntity(a, d)
	case d.Enum != nil:
		a.add("values: %s", enumValues(d.Enum))
	case d.Routine != nil:
		showRoutine(a, d.Routine)
	case d.Sequence != nil:
		a.add("  %s", words(d.Sequence.Type, labelled("start", d.Sequence.Start), labelled("increment", d.Sequence.Increment)))
	case d.Synonym != nil:
		a.add("  for %s", d.Synonym.Target)
	case d.UserType.BaseType != "":
		a.add("  %s", d.UserType.BaseType)
	default:
		section(a, "columns", d.UserType.Columns, columnLine)
	}
	section(a, "sources", subject.Sources, func(origin model.Origin) string { return words(string(origin.Kind), render.Place(origin.Location)) })
	section(a, "drift", slices.DeleteFunc(slices.Clone(d.Diagnostics), func(d model.Diagnostic) bool { return !isDrift(d) }), diagnosticLine)
	section(a, "findings", slices.DeleteFunc(slices.Clone(d.Diagnostics), isDrift), diagnosticLine)
	return *a, nil
}

func showEntity(a *Answer, d ask.Description) {
	entity := d.Entity
	if notes := entityNotes(entity); len(notes) > 0 {
		a.add("(%s)", strings.Join(notes, "; "))
	}
	section(a, "columns", entity.Columns, columnLine)
	if key := entity.KeyColumns(); len(key) > 1 {
		a.add("primary key: %s", parenthesised(key))
	}
	section(a, "indexes", entity.Indexes, func(index *model.Index) string {
		return words(index.Name, when(index.IsUnique, "unique"), when(index.IsClustered, "clustered"), index.Method,
			parenthesised(index.Columns), labelled("include", parenthesised(index.Includes)), labelled("where", index.Filter))
	})
	section(a, "constraints", entity.Constraints, func(c *model.Constraint) string {
		return words(c.Name, strings.ToLower(string(c.Type)), when(c.Type != model.Check, parenthesised(c.Columns)), c.Expression)
	})
	section(a, "references", d.Outgoing, func(r *model.Relationship) string {
		child, parent := r.Ends()
		return words(parenthesised(child.Columns), "->", parent.QualifiedName()+parenthesised(parent.Columns), relationshipNotes(r))
	})
	section(a, "referenced by", d.Incoming, func(r *model.Relationship) string {
		child, parent := r.Ends()
		return words(child.QualifiedName()+parenthesised(child.Columns), labelled("->", parenthesised(parent.Columns)), relationshipNotes(r))
	})
	section(a, "enums", d.Enums, func(enum *model.Enum) string { return enum.Name + ": " + enumValues(enum) })
	section(a, "triggers", d.Triggers, func(trigger *model.Routine) string { return trigger.QualifiedName() })
	section(a, "rules", d.ValidationRules, func(rule *model.ValidationRule) string {
		return words(rule.Field, string(rule.Kind), rule.Value, labelled("when", rule.Condition))
	})
	for _, machine := range d.StateMachines {
		section(a, "transitions of "+machine.Field, machine.Transitions, func(t *model.Transition) string {
			return words(t.From, "->", t.To, labelled("by", t.Trigger), labelled("if", t.Guard))
		})
	}
}

func entityNotes(entity *model.Entity) (notes []string) {
	for _, trait := range entity.Traits {
		notes = append(notes, string(trait))
	}
	if entity.Temporal != nil {
		notes = append(notes, words("system-versioned", labelled("into", entity.Temporal.HistoryTable)))
	}
	if entity.Confidence != model.High {
		notes = append(notes, string(entity.Confidence)+" confidence")
	}
	if entity.Incomplete {
		notes = append(notes, "may have more columns")
	}
	for _, class := range entity.Classes {
		notes = append(notes, "class "+class.Name)
	}
	return notes
}

func columnLine(c *model.Column) string {
	return words(c.Name, c.Type, when(c.BaseType != "", "("+c.BaseType+")"), labelled("enum", c.Enum),
		when(c.IsPrimaryKey, "PK"), when(c.IsIdentity, "identity"),
		when(c.IsRequired() && !c.IsPrimaryKey, "not null"), when(c.Nullable != nil && *c.Nullable, "null"),
		labelled("default", c.Default), labelled("as", c.Computed), labelled("generated", c.Generated), labelled("--", c.Description))
}

func relationshipNotes(r *model.Relationship) string {
	action := func(event string, action model.Action) string {
		return when(action != model.NoAction, labelled("on "+event, strings.ToLower(string(action))))
	}
	return words(when(r.Type == model.OneToOne || r.Type == model.ManyToMany, string(r.Type)),
		action("delete", r.OnDelete), action("update", r.OnUpdate), when(r.IsLogical, "(in code only)"))
}

func enumValues(enum *model.Enum) string {
	values := slices.Clone(enum.Values)
	for i := range min(len(values), len(enum.Numbers)) {
		values[i] += fmt.Sprint("=", enum.Numbers[i])
	}
	return strings.Join(values, ", ")
}

func showRoutine(a *Answer, routine *model.Routine) {
	section(a, "parameters", routine.Parameters, func(p *model.Parameter) string {
		return words(p.Name, p.Type, labelled("=", p.Default), when(p.IsOutput, "output"), when(p.IsReadOnly, "readonly"))
	})
	if routine.Returns != "" {
		a.add("returns: %s", routine.Returns)
	}
	if routine.Table != nil {
		a.add("on: %s", routine.Table.Entity)
	}
	section(a, "columns", routine.Columns, columnLine)
}
