package render

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

func TestKnowledgeBaseLayoutKeepsItsMeaning(t *testing.T) {
	const awkward = "a\\\"[{,:\n  \"entities\": []}\\"
	for _, count := range []int{0, 1, 32, 33, 100} {
		kb := &model.KnowledgeBase{Metadata: model.Metadata{Sources: []string{awkward}}, Schema: model.Schema{Entities: []*model.Entity{}}}
		for range count {
			kb.Entities = append(kb.Entities, &model.Entity{Object: model.Object{Name: awkward}, Columns: []*model.Column{{Name: "Id", Default: awkward}}})
		}
		var text bytes.Buffer
		require.NoError(t, JSON.Write(&text, kb, Options{}))
		want, _ := json.Marshal(kb)
		assert.JSONEq(t, string(want), text.String())
		assert.Equal(t, count, bytes.Count(text.Bytes(), []byte("\n        {\"name\": \"Id\", \"default\": ")))
	}
}
