package erd

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

func oneTable(name string) *model.KnowledgeBase {
	return &model.KnowledgeBase{Schema: model.Schema{Entities: []*model.Entity{{Object: model.Object{Name: name}}}}}
}

func TestEmbeddingKeepsTheRestOfTheDocument(t *testing.T) {
	example := "\uFEFF# Shop\r\n```\r\n" + startMarker + "\r\n```"
	first, err := EmbedMermaid([]byte(example), oneTable("Old"), t.Errorf)
	require.NoError(t, err)
	second, err := EmbedMermaid(append(first, "The end\n"...), oneTable("New"), t.Errorf)
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(string(first), example+"\r\n\r\n"+startMarker))
	assert.Equal(t, strings.Count(string(first), "\n"), strings.Count(string(first), "\r\n"))
	assert.Equal(t, strings.Replace(string(first), "Old", "New", 1)+"The end\n", string(second))
}

func TestEmbeddingRefusesWhatItCouldDamage(t *testing.T) {
	for _, document := range []string{startMarker + "\nmine", endMarker + "\nmine\n" + startMarker, "\xff\xfe#\x00", "```\nnever closed"} {
		_, err := EmbedMermaid([]byte(document), oneTable("A"), t.Errorf)
		assert.Error(t, err, document)
	}
}

func TestMermaidWarnsOfItsLimit(t *testing.T) {
	var warning string
	require.NoError(t, Mermaid(io.Discard, oneTable(strings.Repeat("a", mermaidMaxText)), func(format string, args ...any) { warning = fmt.Sprintf(format, args...) }))
	assert.Contains(t, warning, "50,000")
}
