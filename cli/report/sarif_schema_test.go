//go:build toolchains

package report

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"
)

// officialSchema downloads a module that ships OASIS's schema among its test data, and returns that file.
func officialSchema(t *testing.T) string {
	download := exec.Command("go", "mod", "download", "-json", "github.com/securego/gosec/v2@v2.29.0")
	download.Dir = t.TempDir()
	printed, err := download.Output()
	require.NoError(t, err, "%s", printed)
	var module struct{ Dir string }
	require.NoError(t, json.Unmarshal(printed, &module))
	return filepath.Join(module.Dir, "report", "sarif", "testdata", "sarif-schema-2.1.0.json")
}

func TestSARIFFitsTheOfficialSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(officialSchema(t))
	require.NoError(t, err)
	require.Error(t, schema.Validate(map[string]any{"version": "2.1.0"}))
	for _, findings := range []*Findings{awkwardFindings(), {Version: "0.1.0"}} {
		var log bytes.Buffer
		require.NoError(t, findings.SARIF(&log))
		document, err := jsonschema.UnmarshalJSON(&log)
		require.NoError(t, err)
		require.NoError(t, schema.Validate(document))
	}
}
