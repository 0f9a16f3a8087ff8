package check

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzIgnoreComments(f *testing.F) {
	for _, seed := range []string{"-- erkb:ignore drift, lint/* why\n[Key]\nint Id", "/* erkb:ignore-file [ */", "x # erkb:ignore *:"} {
		f.Add(seed)
	}
	checker, err := New(Config{})
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, content string) {
		for line, globs := range checker.parseComments(content) {
			assert.LessOrEqual(t, line, 1+strings.Count(content, "\n"))
			for _, glob := range globs {
				_, err := Select(checker.rules, glob)
				assert.NoError(t, err)
			}
		}
	})
}
