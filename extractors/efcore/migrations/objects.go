package migrations

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/relational"
	"erkb/extractors/sqlddl"
	"erkb/model"
)

// otherOperation handles schemas, sequences, enums and raw SQL.
func (r *replay) otherOperation(c *eval.Call) func(*operation) {
	a := argumentsOf(c, "name", "schema", "newName", "newSchema")
	switch at := c.Location(); c.Name {
	case "EnsureSchema":
		return r.then(c, catalog.CreateSchema{Name: a.text("name")})
	case "DropSchema":
		return r.then(c, catalog.DropSchema{Name: a.text("name")})
	case "CreateSequence":
		return r.then(c, catalog.CreateSequence{Sequence: r.sequence(argumentsOf(c, "name", "schema", "startValue", "incrementBy", "minValue", "maxValue", "cyclic"))})
	case "AlterSequence":
		altered := r.sequence(argumentsOf(c, "name", "schema", "incrementBy", "minValue", "maxValue", "cyclic"))
		return r.then(c, catalog.AlterSequence{Sequence: a.table("name", "schema"), Change: func(s *model.Sequence) {
			s.Increment, s.Min, s.Max, s.Cycles = altered.Increment, altered.Min, altered.Max, altered.Cycles
		}})
	case "RenameSequence":
		return r.then(c, catalog.Rename{Kind: catalog.SequenceObject, Name: a.table("name", "schema"), To: a.table("newName", "newSchema")})
	case "DropSequence":
		return r.then(c, catalog.Drop{Kind: catalog.SequenceObject, Name: a.table("name", "schema")})
	case "RestartSequence":
		return func(*operation) {}
	case "AlterDatabase":
		return func(o *operation) { r.createEnums(at, o) }
	case "Sql":
		sql := argumentsOf(c, "sql").text("sql")
		return func(*operation) { sqlddl.Apply(r.job, r.catalog, sql, at) }
	}
	return nil
}

func (r *replay) sequence(a arguments) model.Sequence {
	number := func(name, otherwise string) string {
		text, _ := eval.Text(a.value(name))
		return cmp.Or(text, otherwise)
	}
	p := &metadata.Property{
		Entity: &metadata.Entity{Model: &metadata.Model{Options: r.options}}, Facets: &metadata.Facets{},
		Type: cmp.Or(a.TypeArg(0), r.options.Library("long")),
	}
	return model.Sequence{
		Object: model.Object{Name: a.text("name"), Schema: a.text("schema")}, Type: relational.StoreType(p),
		Start: number("startValue", "1"), Increment: number("incrementBy", "1"),
		Min: number("minValue", ""), Max: number("maxValue", ""), Cycles: a.value("cyclic") == true,
	}
}

// createEnums reads Npgsql's annotations, which list every enum with all its labels.
func (r *replay) createEnums(at model.Location, o *operation) {
	for _, annotation := range slices.Sorted(maps.Keys(o.annotations)) {
		if name, isEnum := strings.CutPrefix(annotation, "Npgsql:Enum:"); isEnum {
			dot := strings.LastIndexByte(name, '.')
			enum := catalog.Name{Schema: name[:max(dot, 0)], Name: name[dot+1:]}
			r.catalog.Apply(at, catalog.CreateEnum{Enum: enum, Values: strings.Split(o.text(annotation), ",")})
		}
	}
}
