package ddl

import (
	"database/sql"
	"strings"
	"testing"
	"testing/fstest"

	_ "github.com/mattn/go-sqlite3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"erkb/extractors"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/sqltext"
)

var hostile = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{"a", "é", " ", "'", `"`, "`", "]", "[", ";", "--", "/*", "*/", `\`, ")", "%s", "GO", "DROP TABLE x"}
	return "x" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 4).Draw(t, "pieces"), "") + "x"
})

// family is a parent and a child whose names, default and description are all hostile.
func family(example int) *model.KnowledgeBase {
	words := rapid.SliceOfNDistinct(hostile, 6, 6, strings.ToLower).Example(example)
	table := func(name string) *model.Entity {
		return &model.Entity{
			Object: model.Object{Name: name, Description: words[2] + "\nGO\n$(x)"},
			Columns: []*model.Column{
				{Name: words[3], Type: "int", IsPrimaryKey: true, Nullable: new(false)},
				{Name: words[4], Type: "varchar(90)", Nullable: new(true), Default: sqltext.String(model.Postgres, words[5])},
				{Name: "odd", Type: "int); DROP TABLE x; --"},
			},
			Indexes: []*model.Index{{Name: name + words[5], Columns: []string{words[4]}, IsUnique: true}},
		}
	}
	kb := &model.KnowledgeBase{Metadata: model.Metadata{Databases: []model.Database{{Dialect: model.Postgres}}}}
	kb.Entities = []*model.Entity{table(words[0]), table(words[1])}
	kb.Relationships = []*model.Relationship{{
		Type: model.OneToOne, OnDelete: model.Cascade,
		From: model.End{Entity: words[1], Columns: words[3:4]}, To: model.End{Entity: words[0], Columns: words[3:4]},
	}}
	kb.Complete()
	return kb
}

func TestScriptsComeBackWhole(t *testing.T) {
	for example := range 40 {
		for _, dialect := range model.Dialects {
			kb := family(example)
			script := Script(kb, dialect, func(string, ...any) {})
			repository, err := repo.OpenFS(fstest.MapFS{"a.sql": {Data: []byte(script)}}, "a.sql", nil)
			require.NoError(t, err)
			back, err := extractors.RunOn(repository, extractors.Options{SourceDialect: string(dialect), SkipLint: true})
			require.NoError(t, err)
			require.Empty(t, back.Diagnostics, script)
			require.Len(t, back.Entities, 2, script)
			require.Len(t, back.Relationships, 1, script)
			assert.Equal(t, kb.Relationships[0].From.Entity, back.Relationships[0].From.Entity)
			assert.Equal(t, model.Cascade, back.Relationships[0].OnDelete)
			for _, want := range kb.Entities {
				got := model.NewLookup(&back.Schema).Named(want.Name)
				require.Len(t, got, 1, script)
				assert.Equal(t, want.KeyColumns(), got[0].KeyColumns())
				assert.Equal(t, want.Indexes[0].Columns, got[0].Indexes[0].Columns)
			}
		}
	}
}

func TestSQLiteSeesTextAsText(t *testing.T) {
	for example := range 100 {
		kb := family(example)
		database, err := sql.Open("sqlite3", ":memory:")
		require.NoError(t, err)
		_, err = database.Exec(Script(kb, model.SQLite, func(string, ...any) {}))
		require.NoError(t, err)
		var name, fallback string
		require.NoError(t, database.QueryRow("SELECT name, dflt_value FROM pragma_table_info(?) WHERE cid = 1", kb.Entities[1].Name).Scan(&name, &fallback))
		assert.Equal(t, []string{kb.Entities[1].Columns[1].Name, kb.Entities[1].Columns[1].Default}, []string{name, fallback})
		database.Close()
	}
}
