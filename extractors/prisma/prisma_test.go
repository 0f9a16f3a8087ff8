package prisma

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/repo"
	"erkb/model"
)

func fileOf(name, text string) *schemaFile {
	blocks, diagnostics := parse(&repo.Text{Path: name, Content: text})
	return &schemaFile{path: name, blocks: blocks, diagnostics: diagnostics}
}

func read(provider string, version int, text string) *model.Source {
	return resolve([]*schemaFile{fileOf("s.prisma", `datasource db { provider = "`+provider+"\" }\n"+text)}, version)
}

func TestColumnsFollowTheProvider(t *testing.T) {
	const schema = `model A {
  /// Who.
  name String @default("it's") /* no */ @map("full name")
  on   Boolean @default(true)
  at   DateTime @default(now())
  id   String @default(uuid(7)) @db.VarChar(36)
}`
	for provider, want := range map[string][]string{
		"postgresql": {"text 'it''s'", "boolean true", "timestamp(3) CURRENT_TIMESTAMP", "varchar(36) "},
		"mysql":      {"varchar(191) 'it''s'", "boolean true", "datetime(3) CURRENT_TIMESTAMP(3)", "varchar(36) "},
		"sqlserver":  {"nvarchar(1000) 'it''s'", "bit 1", "datetime2 CURRENT_TIMESTAMP", "varchar(36) "},
	} {
		source := read(provider, 0, schema)
		require.Empty(t, source.Diagnostics)
		columns := source.Entities[0].Columns
		for i, column := range columns {
			assert.Equal(t, want[i], column.Type+" "+column.Default)
		}
		assert.Equal(t, []string{"full name", "name", "Who.", "uuid(7)"},
			[]string{columns[0].Name, columns[0].Property, columns[0].Description, columns[3].ClientDefault})
	}
}

func TestJoinTablesFollowTheVersion(t *testing.T) {
	const schema = "model B {\n id Int @id\n a A[]\n}\nmodel A {\n id Int @id\n b B[]\n}"
	current, old := read("postgresql", 6, schema).Entities[2], read("postgresql", 5, schema).Entities[2]
	assert.Equal(t, &model.PrimaryKey{Name: "_AToB_AB_pkey", Columns: []string{"A", "B"}}, current.PrimaryKey)
	assert.Nil(t, old.PrimaryKey)
	assert.Equal(t, "_AToB_AB_unique", old.Indexes[0].Name)
}

func TestAFaultSpoilsOnlyItsLineAndQuotesNothing(t *testing.T) {
	source := read("mysql", 0, "generator g {\n url = \"mysql://u:secret@h\n}\nmodel A {\n id Int @id(\n b Int\n\nmodel B {\n id Int @id\n}")
	require.Len(t, source.Entities, 2)
	assert.True(t, source.Entities[0].Incomplete)
	assert.Equal(t, []string{"id"}, source.Entities[1].KeyColumns())
	require.NotEmpty(t, source.Diagnostics)
	for _, fault := range source.Diagnostics {
		assert.Equal(t, model.ReadSyntax, fault.Rule)
		assert.NotContains(t, fault.Message, "secret")
	}
}

func TestFilesAreGroupedByTheirDatasource(t *testing.T) {
	const source = "datasource db {\n}\n"
	var got []string
	for _, files := range group([]*schemaFile{
		fileOf("a/models/m.prisma", "model M {}"), fileOf("a/schema.prisma", source), fileOf("b/part.prisma", "model P {}"),
		fileOf("b/schema.prisma", source+"model P {}"), fileOf("c/one.prisma", "model O {}"), fileOf("c/two.prisma", "model T {}"),
	}) {
		var names []string
		for _, file := range files {
			names = append(names, file.path)
		}
		got = append(got, strings.Join(names, " "))
	}
	assert.Equal(t, []string{"a/schema.prisma a/models/m.prisma", "b/schema.prisma", "c/one.prisma c/two.prisma"}, got)
}

func FuzzSchema(f *testing.F) {
	f.Add("model A {\n id Int @id @default(autoincrement())\n p A? @relation(fields: [id], references: [id])\n @@index([id(sort: Desc)])\n}")
	f.Add("enum E { A B @map(\"b\") }\nmodel A {\n e E[] @default([A])\n a A[]\n b A[]\n}")
	f.Add("model A { x Int @a(" + strings.Repeat("[", 100))
	f.Fuzz(func(t *testing.T, text string) {
		for _, fault := range read("postgresql", 0, text).Diagnostics {
			assert.Positive(t, fault.Line)
		}
	})
}
