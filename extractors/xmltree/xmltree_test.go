package xmltree

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/repo"
	"erkb/model"
)

func TestParse(t *testing.T) {
	root, diagnostics := Parse(&repo.Text{Path: "a", Content: "<x:a xmlns:x='u'>\n<B\n k='1'>t&lt;<![CDATA[\xff]]></B><c><b/></c></x:a>"})
	require.Empty(t, diagnostics)
	found := slices.Collect(root.Find("b"))
	require.Len(t, found, 2)
	assert.Equal(t, model.Location{File: "a", Line: 2, EndLine: 3}, found[0].Location)
	assert.Equal(t, "1 t<\uFFFD", found[0].Attr("K")+" "+found[0].Text)
}

func TestFaultsQuoteNothing(t *testing.T) {
	for _, content := range []string{"<a><b p='&secret;'/></a>", "<a></secret>", "<a secret></a>", "secret", strings.Repeat("<secret>", 2*MaxDepth)} {
		_, diagnostics := Parse(&repo.Text{Content: content})
		require.Len(t, diagnostics, 1)
		assert.NotContains(t, diagnostics[0].Message, "secret")
	}
}
