package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
)

// kind says how to compare top-level objects of one type.
type kind[T comparable] struct {
	object func(T) (Object, *model.Object)
	// signature tells namesakes apart, and is the object's definition in a message.
	signature func(T) string
	compare   func(s subject, old, new T)
}

func (k kind[T]) run(c *comparer, old, new []T) {
	name := func(key func(*model.Object) string) func(T) string {
		return func(item T) string {
			object, o := k.object(item)
			return string(object) + " " + key(o)
		}
	}
	newPairing(old, new).by(func(item T) string { return name(exactKey)(item) + " " + k.signature(item) }).by(name(exactKey)).by(name(foldedKey)).
		each(func(item T) {
			object, o := k.object(item)
			c.about(object, o).removed(k.signature(item), when(object != Trigger, breaksUsers))
		}, func(item T) {
			c.about(k.object(item)).added(k.signature(item), "")
		}, func(old, new T) {
			_, before := k.object(old)
			object, after := k.object(new)
			s := c.about(object, after)
			s.renamedIfSo(before, after)
			s.field("description", before.Description, after.Description, "")
			k.compare(s, old, new)
		})
}

func (c *comparer) compareObjects() {
	kind[*model.Enum]{
		func(e *model.Enum) (Object, *model.Object) { return Enum, &e.Object },
		func(e *model.Enum) string { return list(e.Values) }, subject.compareEnum,
	}.run(c, c.old.Enums, c.new.Enums)
	kind[*model.Routine]{
		func(r *model.Routine) (Object, *model.Object) { return Object(r.Kind), &r.Object }, describeRoutine, subject.compareRoutine,
	}.run(c, c.old.Routines, c.new.Routines)
	kind[*model.Sequence]{
		func(q *model.Sequence) (Object, *model.Object) { return Sequence, &q.Object },
		func(q *model.Sequence) string { return q.Type }, subject.compareSequence,
	}.run(c, c.old.Sequences, c.new.Sequences)
	kind[*model.Synonym]{
		func(y *model.Synonym) (Object, *model.Object) { return Synonym, &y.Object },
		func(y *model.Synonym) string { return y.Target },
		func(s subject, old, new *model.Synonym) { s.field("target", old.Target, new.Target, "") },
	}.run(c, c.old.Synonyms, c.new.Synonyms)
	kind[*model.UserType]{
		func(t *model.UserType) (Object, *model.Object) { return UserType, &t.Object },
		func(t *model.UserType) string { return t.BaseType + list(columnNames(t.Columns)) }, subject.compareUserType,
	}.run(c, c.old.UserTypes, c.new.UserTypes)
}

type member struct{ name, number string }

func members(e *model.Enum) (all []*member) {
	for i, value := range e.Values {
		if all = append(all, &member{name: value}); i < len(e.Numbers) {
			all[i].number = fmt.Sprint(e.Numbers[i])
		}
	}
	return all
}

func (s subject) compareEnum(old, new *model.Enum) {
	values := newPairing(members(old), members(new)).by(func(m *member) string { return "=" + m.name }).bySole(func(m *member) string { return m.number })
	values.each(func(m *member) {
		s.part(Value, m.name).removed(m.number, "existing rows may hold it")
	}, func(m *member) {
		s.part(Value, m.name).added(m.number, "")
	}, func(a, b *member) {
		if a.name != b.name {
			s.part(Value, b.name).renamed(s.part(Value, a.name).label, a.name, b.name, breaksNames)
		}
		s.part(Value, b.name).field("number", a.number, b.number, "existing rows would mean another value")
	})
	if values.isReordered() {
		s.field("valueOrder", list(old.Values), list(new.Values), "")
	}
}

func describeParameter(p *model.Parameter) string {
	return sentence(p.Type, when(p.Default != "", "= "+p.Default), when(p.IsOutput, "OUTPUT"), when(p.IsReadOnly, "READONLY"))
}

func describeTarget(on *model.Reference) string {
	on = cmp.Or(on, &model.Reference{})
	return model.Label(on.Schema, on.Entity)
}

func describeRoutine(r *model.Routine) string {
	var parameters []string
	for _, p := range r.Parameters {
		parameters = append(parameters, sentence(p.Name, p.Type))
	}
	return sentence(list(parameters), when(r.Returns != "", "RETURNS "+r.Returns), when(r.Table != nil, "ON "+describeTarget(r.Table)))
}

func (s subject) compareRoutine(old, new *model.Routine) {
	const breaksCalls = "existing calls may fail"
	parameters := newPairing(old.Parameters, new.Parameters).by(func(p *model.Parameter) string { return "=" + p.Name }).
		by(func(p *model.Parameter) string { return strings.ToLower(p.Name) })
	parameters.each(func(p *model.Parameter) {
		s.part(Parameter, p.Name).removed(describeParameter(p), breaksCalls)
	}, func(p *model.Parameter) {
		later := new.Parameters[slices.Index(new.Parameters, p):]
		shiftsOthers := slices.ContainsFunc(later, func(other *model.Parameter) bool { return parameters.oldOf[other] != nil })
		s.part(Parameter, p.Name).added(describeParameter(p), when(p.Default == "" || shiftsOthers, breaksCalls))
	}, func(a, b *model.Parameter) {
		parameter := s.part(Parameter, b.Name)
		parameter.name(a.Name, b.Name)
		parameter.sqlType("type", a.Type, b.Type)
		parameter.expression("default", a.Default, b.Default, when(b.Default == "", breaksCalls))
		parameter.flag("isOutput", "an output", a.IsOutput, b.IsOutput, when(a.IsOutput, breaksCalls))
		parameter.flag("isReadOnly", "read-only", a.IsReadOnly, b.IsReadOnly, "")
	})
	if parameters.isReordered() {
		s.field("parameterOrder", describeRoutine(old), describeRoutine(new), breaksCalls)
	}
	s.field("returns", old.Returns, new.Returns, breaksCalls)
	s.field("table", describeTarget(old.Table), describeTarget(new.Table), "")
	if len(old.Columns)+len(new.Columns) > 0 {
		s.compareColumns(old.Columns, new.Columns, false)
	}
	s.definition(old.Definition, new.Definition)
}

func (s subject) compareSequence(old, new *model.Sequence) {
	s.sqlType("type", cmp.Or(old.Type, "bigint"), cmp.Or(new.Type, "bigint"))
	s.field("start", old.Start, new.Start, "")
	s.field("increment", cmp.Or(old.Increment, "1"), cmp.Or(new.Increment, "1"), "")
	s.field("min", old.Min, new.Min, "")
	s.field("max", old.Max, new.Max, "")
	s.flag("cycles", "cyclic", old.Cycles, new.Cycles, "")
}

func (s subject) compareUserType(old, new *model.UserType) {
	s.sqlType("baseType", old.BaseType, new.BaseType)
	s.nullable(old.Nullable, new.Nullable, "existing rows may hold NULL")
	s.compareColumns(old.Columns, new.Columns, true)
	isStricter := slices.ContainsFunc(new.Checks, func(check string) bool { return !slices.Contains(old.Checks, check) })
	s.field("checks", list(old.Checks), list(new.Checks), when(isStricter, breaksRows))
}
