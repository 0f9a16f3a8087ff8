package sqlcheck_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors"
	"erkb/model"
)

const wantFolder = "../../testdata/statements"

func extract(t testing.TB, folder string) *extractors.Result {
	result, err := extractors.Run(folder, extractors.Options{StructureOnly: true})
	require.NoError(t, err)
	t.Cleanup(result.Close)
	return result
}

func lines(t *testing.T, file string) []string {
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	return strings.Split(string(text), "\n")
}

// Each "-- want RULE" must be found on its line, and nothing else may be.
func TestWantedFindings(t *testing.T) {
	for _, dialect := range model.Dialects {
		t.Run(string(dialect), func(t *testing.T) {
			folder := filepath.Join(wantFolder, string(dialect))
			files, err := filepath.Glob(filepath.Join(folder, "*.sql"))
			require.NoError(t, err)
			wanted := map[string]bool{}
			for _, file := range files {
				for i, line := range lines(t, file) {
					if _, rule, found := strings.Cut(line, "-- want "); found {
						wanted[fmt.Sprintf("%s:%d: %s", filepath.Base(file), i+1, rule)] = true
					}
				}
			}
			require.NotEmpty(t, wanted)
			for _, d := range extract(t, folder).SQLDiagnostics() {
				found := fmt.Sprintf("%s:%d: %s", d.File, d.Line, d.Rule)
				if !wanted[found] {
					t.Errorf("unexpected %s: %s", found, d.Message)
				}
				delete(wanted, found)
			}
			assert.Empty(t, wanted)
		})
	}
}
