package viewer

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

func between(t *testing.T, text, start, end string) string {
	_, after, found := strings.Cut(text, start)
	require.True(t, found, start)
	inner, _, _ := strings.Cut(after, end)
	return inner
}

func TestThePageHoldsNamesAsDataAndAllowsOnlyItsOwnCode(t *testing.T) {
	const name = `</script><script>alert(1)</script><!--`
	kb := &model.KnowledgeBase{Schema: model.Schema{Entities: []*model.Entity{{Object: model.Object{Name: name}}}}}
	var out strings.Builder
	require.NoError(t, Write(&out, kb, nil, name))
	html := out.String()

	assert.Equal(t, 2, strings.Count(html, "</script"))
	var data page
	require.NoError(t, json.Unmarshal([]byte(between(t, html, `id="data">`, "</script>")), &data))
	assert.Equal(t, name, data.Tables[0].Name)
	assert.Equal(t, digest(between(t, html, "<script>", "</script>")), between(t, html, "script-src '", "'"))
	assert.Equal(t, digest(between(t, html, "<style>", "</style>")), between(t, html, "style-src '", "'"))
	assert.Contains(t, html, "Permission is hereby granted", "dagre's licence")
}

func TestFactsGoToTheTableOfTheirDatabase(t *testing.T) {
	kb := &model.KnowledgeBase{Diagnostics: []model.Diagnostic{{
		Rule: "drift/column-type", Severity: model.Warning, Database: "B", Entity: "Users", Expected: "int", Actual: "text",
		Location: model.Location{File: "docs/er.dbml"}, Related: &model.Location{File: "db/Users.sql"},
	}}}
	for _, database := range []string{"A", "B"} {
		kb.Entities = append(kb.Entities, &model.Entity{Object: model.Object{Database: database, Name: "Users"}})
	}
	p := schemaPage(kb, []model.Usage{{Database: "B", Entity: "users"}, {Database: "B", Entity: "SomeProcedure"}}, "")

	assert.Empty(t, p.Tables[0].Usages)
	assert.Len(t, p.Tables[1].Usages, 1)
	assert.Equal(t, new(1), p.Findings[0].Table)
	assert.Equal(t, []side{{"Users.sql", "int", model.Location{File: "db/Users.sql"}}, {"er.dbml", "text", model.Location{File: "docs/er.dbml"}}}, p.Findings[0].Sides)
}
