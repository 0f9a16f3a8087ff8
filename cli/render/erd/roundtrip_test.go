package erd

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"erkb/extractors/dbml"
	"erkb/extractors/diagram/diagramtest"
	"erkb/extractors/drawio"
	"erkb/extractors/kbjson"
	"erkb/extractors/mermaid"
	"erkb/extractors/plantuml"
	"erkb/extractors/source"
	"erkb/model"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

type writer = func(io.Writer, *model.KnowledgeBase, Warn) error

// holds lists what a format keeps besides names, types, keys and relationships.
var formats = []struct {
	file   string
	write  writer
	reader source.Extractor
	holds  string
}{
	{"a.dbml", DBML, dbml.Extractor, "nullable identity default comment description parts enum ends actions"},
	{"a.mmd", Mermaid, mermaid.Extractor, "comment"},
	{"a.puml", PlantUML, plantuml.Extractor, "required identity view enum"},
	{"a.drawio", DrawIO, drawio.Extractor, "nullable identity comment description view end"},
	{"schema.json", Tbls, kbjson.Extractor, "nullable identity default comment description parts view enum ends actions"},
}

func written(t require.TestingT, write writer, kb *model.KnowledgeBase) string {
	var out strings.Builder
	require.NoError(t, write(&out, kb, func(string, ...any) {}))
	return out.String()
}

type facts struct {
	holds []string
	lines []string
}

// add keeps a fact if the format holds that kind, or if it has none.
func (f *facts) add(kind string, parts ...any) {
	if kind == "" || slices.Contains(f.holds, kind) {
		f.lines = append(f.lines, fmt.Sprintf("%s %q", kind, fmt.Sprintln(parts...)))
	}
}

func (f *facts) addEntity(e *model.Entity) {
	id := []string{e.Schema, e.Name}
	f.add("view", id, e.Kind)
	f.add("description", id, e.Description)
	for at, c := range e.Columns {
		f.add("", id, at, c.Name, c.Type, c.IsPrimaryKey, uniqueColumns(e)[c])
		f.add("nullable", id, at, c.Nullable != nil && *c.Nullable, c.IsRequired())
		f.add("required", id, at, c.IsRequired())
		f.add("identity", id, at, c.IsIdentity)
		f.add("default", id, at, c.Default)
		f.add("comment", id, at, c.Description)
	}
	for _, index := range e.Indexes {
		f.add("parts", id, index.Name, index.Columns, index.IsUnique)
	}
	for _, constraint := range e.Constraints {
		f.add("parts", id, constraint.Name, constraint.Type, constraint.Columns, constraint.Expression)
	}
}

func factsOf(schema *model.Schema, holds string) []string {
	f := &facts{holds: strings.Fields(holds)}
	isKept := func(e *model.Entity) bool {
		return e != nil && (e.Kind != model.KindView || slices.Contains(f.holds, "view"))
	}
	for _, entity := range schema.Entities {
		if isKept(entity) {
			f.addEntity(entity)
		}
	}
	lookup := model.NewLookup(schema)
	for _, r := range schema.Relationships {
		if child, parent := lookup.Ends(r); !isKept(child) || !isKept(parent) {
			continue
		}
		from, to := r.From, r.To
		f.add("ends", from, to)
		if r.Type != model.ManyToOne && from.Entity > to.Entity {
			from, to = to, from // a drawing does not say which end of these has the key
		}
		f.add("", from.Schema, from.Entity, r.Type, to.Schema, to.Entity)
		if len(from.Columns) == 1 {
			f.add("end", from, to)
		}
		if r.Type != model.ManyToMany {
			f.add("actions", from.Entity, r.Name, r.OnDelete)
		}
	}
	for _, enum := range schema.Enums {
		f.add("enum", enum.Name, enum.Values)
	}
	slices.Sort(f.lines)
	return f.lines
}

func TestAnExportComesBackWithAllThatItsFormatHolds(t *testing.T) {
	for _, format := range formats {
		t.Run(format.file, rapid.MakeCheck(func(t *rapid.T) {
			kb := schemas.Draw(t, "schema")
			want := factsOf(&kb.Schema, format.holds)
			files := map[string]string{format.file: written(t, format.write, kb)}
			assert.Empty(t, diagramtest.Read(t, format.reader, files, ""), "discovery passes over it")
			var got []string
			for _, read := range diagramtest.Read(t, format.reader, files, format.file) {
				require.Empty(t, read.Diagnostics, files[format.file])
				got = append(got, factsOf(&read.Schema, format.holds)...)
			}
			require.Equal(t, want, got, files[format.file])
		}))
	}
}

func TestDatabasesDoNotCollide(t *testing.T) {
	kb := &model.KnowledgeBase{}
	for _, database := range []string{"Shop", "Audit"} {
		kb.Entities = append(kb.Entities, &model.Entity{
			Object:  model.Object{Database: database, Schema: "dbo", Name: "Users"},
			Columns: []*model.Column{{Name: "Id", Type: "int", IsPrimaryKey: true}},
		})
	}
	kb.Complete()
	for _, format := range formats {
		var got []string
		for _, entity := range diagramtest.Read(t, format.reader, map[string]string{format.file: written(t, format.write, kb)}, format.file)[0].Entities {
			got = append(got, entity.QualifiedName())
		}
		assert.Equal(t, []string{"Shop_dbo.Users", "Audit_dbo.Users"}, got, format.file)
	}
}

func TestTablesAreLaidOutApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &sheet{}
		frames := make([]frame, rapid.IntRange(1, 30).Draw(t, "tables"))
		for i := range frames {
			s.tables = append(s.tables, &table{number: i})
			frames[i] = frame{width: rapid.IntRange(100, 400).Draw(t, "width"), height: rapid.IntRange(30, 900).Draw(t, "height")}
		}
		for range rapid.IntRange(0, 40).Draw(t, "links") {
			l := &link{child: rapid.SampledFrom(s.tables).Draw(t, "child"), parent: rapid.SampledFrom(s.tables).Draw(t, "parent")}
			s.links, l.child.outgoing = append(s.links, l), append(l.child.outgoing, l)
		}
		arrange(s, frames)
		for i, a := range frames {
			for _, b := range frames[:i] {
				require.False(t, a.x < b.x+b.width && b.x < a.x+a.width && a.y < b.y+b.height && b.y < a.y+a.height, "%v overlaps %v", a, b)
			}
		}
	})
}
