package dbml

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/extractors/diagram/diagramtest"
	"erkb/model"
)

type files = map[string]string

func outline(t *testing.T, repository files) []string {
	return diagramtest.Outline(diagramtest.Read(t, Extractor, repository, ""))
}

func TestDocuments(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"a broken line costs that line": {
			"Table a {\n id int [pk]\n lonely\n b text [note: 'open]\n c int [not null\n d int\n}\nRef: a.id >\nnonsense here\nTable b { id int }",
			[]string{"a@1(id:int pk not-null; d:int)", "b@10(id:int)", "read/syntax a.dbml:3", "read/syntax a.dbml:4", "read/syntax a.dbml:5", "read/syntax a.dbml:8", "read/syntax a.dbml:9"},
		},
		"a block without its end stops at the next table": {
			"Table a {\n id int\nTable b {\n id int\n}",
			[]string{"a@1(id:int)", "b@3(id:int)", "read/syntax a.dbml:1"},
		},
		"defaults are SQL": {
			"enum s.e { x }\nTable a {\n a s.e [default: s.e.x]\n b real [default: -1.5e-3]\n c text [default: \"it's\"]\n d text [default: '\\u00e9\\n']\n}",
			[]string{"a@2(a:s.e ='x'; b:real =-1.5e-3; c:text ='it''s'; d:text ='é\n')", "enum s.e[x]"},
		},
		"public is the default schema, and an inline ref may leave out its own table": {
			"Table public.a {\n id int\n up int [ref: > id]\n}\nTable b {\n a int[ref: > a.id]\n}\nRef: b.a > public.a.id",
			[]string{"public.a@1(id:int; up:int)", "b@5(a:int)", "b[a] many-to-one public.a[id]", "public.a[up] many-to-one public.a[id]"},
		},
		"a second definition": {"Table a { id int }\nTable a { n int }", []string{"a@1(id:int)", "model/duplicate-definition a.dbml:2"}},
		"a missing partial":   {"Table a {\n ~gone\n id int\n}", []string{"a@1(id:int)", "read/unresolved a.dbml:2"}},
		"broken XML":          {"<Database>\n<Table Name=\"a\"><Type Name=\"A\"><Column Name=\"id\" DbType=\"Int\"/>\n</Database>", []string{"a@2(id:Int)", "read/syntax a.dbml:3"}},
	} {
		assert.Equal(t, test.want, outline(t, files{"a.dbml": test.text}), name)
	}
}

func TestImports(t *testing.T) {
	assert.Equal(t, []string{"a@2(id:int)", "b@2(id:int)"}, outline(t, files{
		"a.dbml": "use * from './b'\nTable a { id int }",
		"b.dbml": "use * from './A.dbml'\nTable b { id int }",
	}), "a ring")
	assert.Equal(t, []string{"users@1(id:int)", "payers@1(n:int)", "payers[n] many-to-one users[id]"}, outline(t, files{
		"main.dbml":    "use { table users as people } from './auth'\nuse { table users as payers } from './billing'\nRef: payers.n > people.id",
		"auth.dbml":    "Table users { id int }",
		"billing.dbml": "Table users { n int }",
	}), "aliases")
	assert.Equal(t, []string{"a@3(id:int)", "read/io a.dbml:1", "read/io a.dbml:2"}, outline(t, files{
		"a.dbml": "use * from '../outside'\nuse * from './gone'\nTable a { id int }",
	}), "files that cannot be read")
}

func TestPlacesEndWhereTheirTextDoes(t *testing.T) {
	entity := diagramtest.Read(t, Extractor, files{"a.dbml": "Table a {\n n int\n m int [\n pk]\n}\n\nTable b { n int }"}, "")[0].Entities[0]
	assert.Equal(t, []int{5, 0, 4}, []int{entity.Origin().EndLine, entity.Columns[0].EndLine, entity.Columns[1].EndLine})
}

func TestFaultsAreCapped(t *testing.T) {
	lines := outline(t, files{"a.dbml": strings.Repeat("?\n", 1000)})
	assert.Len(t, lines, 201)
	assert.Equal(t, "read/limit a.dbml:201", lines[200])
}

func FuzzRead(f *testing.F) {
	f.Add("Project p { database_type: 'x' }\nTablePartial p { a int }\nTable s.a as b [note: '''x'''] {\n ~p\n id int(1)[] [ref: >? b.(id), default: `x`]\n indexes { (id, `y`) [pk] }\n checks { `z` }\n}\nRef r { b.id <> b.a [delete: set null] }")
	f.Add("use { table a as b } from './a'\nenum e { a [note: 'x'] }\nRecords a(id) { 1 }\nDep: a -> b")
	f.Add(`<Database><Table Name="a"><Type Name="A"><Column Name="b" DbType="Int"/><Association Type="A" ThisKey="b"/></Type></Table></Database>`)
	f.Fuzz(func(t *testing.T, text string) { outline(t, files{"a.dbml": text}) })
}

func TestPartialsAreBounded(t *testing.T) {
	var text strings.Builder
	text.WriteString("TablePartial p {\n" + strings.Repeat("c int\n", maxInjected/10+1) + "}\n")
	for i := range 11 {
		fmt.Fprintf(&text, "Table t%d { ~p }\n", i)
	}
	read := resolve([]*document{parse("a.dbml", text.String())}, nil)
	assert.Len(t, read.Entities[9].Columns, 1)
	assert.Empty(t, read.Entities[10].Columns)
	assert.Equal(t, model.ReadLimit, read.Diagnostics[0].Rule)
}
