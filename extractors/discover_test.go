package extractors

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

func discoveryOver(t *testing.T, settings string) *discovery {
	repository, err := repo.OpenFS(fstest.MapFS{repo.SettingsFile: {Data: []byte(settings)}}, "", nil)
	require.NoError(t, err)
	return &discovery{job: &source.Job{Repo: repository}}
}

func TestDiscoveryOrder(t *testing.T) {
	d := discoveryOver(t, `{"engines": {"sqlserver": {"erDiagram": "zz/*.dbml"}}}`)
	order := []string{"zz/plan.dbml", "docs/z.puml", "database/z.sql", "src/Db.sqlproj", "docs/a.md", "src/Models/A.cs", "schema.dbml", "a/a.dbml"}
	for i := 1; i < len(order); i++ {
		assert.Negative(t, d.compare(order[i-1], order[i]), order[i])
	}
}

func TestAFaultInOneReaderSparesTheOthers(t *testing.T) {
	d := discoveryOver(t, "{}")
	d.read([]source.Candidate{
		{Path: "faulty", Read: func() []*model.Source {
			return source.Map(make([][]*model.Source, 8), func(none []*model.Source) *model.Source { return none[0] })
		}},
		{Path: "sound", Read: func() []*model.Source { return []*model.Source{{Schema: model.Schema{Entities: []*model.Entity{{}}}}} }},
	})
	require.Len(t, d.sources, 1)
	require.Len(t, d.diagnostics, 1)
	assert.Equal(t, "faulty", d.diagnostics[0].File)
	assert.Regexp(t, "index out of range.*TestAFaultInOneReader", d.diagnostics[0].Message)
}
