package erd

import (
	"slices"
	"strings"

	"pgregory.net/rapid"

	"erkb/model"
)

// pieces mean something to one format or another.
var pieces = []string{
	"a", "Order", "id", "x1", "größe", "名前", "_", "__", " ", ".", ",", ":", "::", ";", "'", `"`, "`", `\`, "\n", "|", "{", "}", "[", "]", "(", ")",
	"<", ">", "&", "#", "%", "%%", "$", "*", "**", "~", "-", "--", "//", "/'", "!", "?", "=", "@enduml", "</script>", "<b>", "&amp;", "#35;", "«", "：",
	"PK", "pk", "null", "note", "int", "date", "end", "style", "direction TB", "```", "1", "indexes", "as", "😀",
}

var hostile = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 4).Draw(t, "pieces"), "")
}).Filter(func(text string) bool { return strings.TrimSpace(text) != "" })

// prose is one trimmed line, since some formats reindent a note.
var prose = rapid.OneOf(rapid.Just(""), rapid.Map(hostile, func(text string) string { return strings.Join(strings.Fields(text), " ") }))

var types = rapid.OneOf(rapid.SampledFrom([]string{"int", "nvarchar(max)", "decimal(18,2)", "text[]", "double precision", "enum('a','b')"}), hostile)

func names(least, most int) *rapid.Generator[[]string] {
	return rapid.SliceOfNDistinct(hostile, least, most, strings.ToLower)
}

var tables = rapid.Custom(func(t *rapid.T) *model.Entity {
	entity := &model.Entity{Object: model.Object{Description: prose.Draw(t, "description"), Schema: rapid.OneOf(rapid.Just(""), hostile).Draw(t, "schema")}}
	entity.Kind = rapid.SampledFrom([]model.EntityKind{model.KindTable, model.KindTable, model.KindTable, model.KindView}).Draw(t, "kind")
	for _, name := range names(1, 4).Draw(t, "columns") {
		column := &model.Column{
			Name: name, Type: types.Draw(t, "type"), Description: prose.Draw(t, "description"),
			IsPrimaryKey: rapid.Bool().Draw(t, "key"), IsIdentity: rapid.Bool().Draw(t, "identity"),
			Default: rapid.SampledFrom([]string{"", "0", "-1.5", "'it''s ]'", "now()", "'a' || 'b'"}).Draw(t, "default"),
		}
		column.Nullable = new(!column.IsPrimaryKey && rapid.Bool().Draw(t, "nullable"))
		entity.Columns = append(entity.Columns, column)
		switch rapid.IntRange(0, 5).Draw(t, "part") {
		case 0:
			if !column.IsPrimaryKey {
				entity.Constraints = append(entity.Constraints, &model.Constraint{Type: model.Unique, Columns: []string{name}})
			}
		case 1:
			entity.Indexes = append(entity.Indexes, &model.Index{Name: "ix" + name + "x", Columns: []string{name}})
		case 2:
			entity.Constraints = append(entity.Constraints, &model.Constraint{Name: "ck" + name + "x", Type: model.Check, Expression: `[a] > ('}')`})
		}
	}
	return entity
})

var schemas = rapid.Custom(func(t *rapid.T) *model.KnowledgeBase {
	kb := &model.KnowledgeBase{}
	for i, name := range names(1, 4).Draw(t, "tables") {
		entity := tables.Draw(t, "table")
		entity.Name, kb.Entities = name, append(kb.Entities, entity)
		if i == 0 {
			continue
		}
		parent := rapid.SampledFrom(kb.Entities[:i]).Draw(t, "parent")
		width := rapid.IntRange(1, min(2, len(entity.Columns), len(parent.Columns))).Draw(t, "width")
		kb.Relationships = append(kb.Relationships, &model.Relationship{
			Name:     "fk" + name + "x",
			Type:     rapid.SampledFrom([]model.Cardinality{model.ManyToOne, model.OneToOne, model.ManyToMany}).Draw(t, "cardinality"),
			OnDelete: rapid.SampledFrom([]model.Action{"", model.Cascade, model.SetNull}).Draw(t, "action"),
			From:     model.End{Schema: entity.Schema, Entity: name, Columns: namesOf(entity.Columns[:width])},
			To:       model.End{Schema: parent.Schema, Entity: parent.Name, Columns: namesOf(parent.Columns[:width])},
		})
	}
	if rapid.Bool().Draw(t, "enum") {
		kb.Enums = []*model.Enum{{Object: model.Object{Name: "enum" + hostile.Draw(t, "name")}, Values: slices.Clip(names(1, 3).Draw(t, "values"))}}
	}
	kb.Complete()
	return kb
})
