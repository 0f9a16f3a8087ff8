//go:build toolchains

package report

import (
	"bytes"
	"os"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"
)

// SARIF_SCHEMA names a copy of sarif-schema-2.1.0.json, which OASIS publishes.
func TestSARIFFitsTheOfficialSchema(t *testing.T) {
	file := os.Getenv("SARIF_SCHEMA")
	if file == "" {
		t.Skip("SARIF_SCHEMA is not set")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(file)
	require.NoError(t, err)
	for _, findings := range []*Findings{awkwardFindings(), {Version: "0.1.0"}} {
		var log bytes.Buffer
		require.NoError(t, findings.SARIF(&log))
		document, err := jsonschema.UnmarshalJSON(&log)
		require.NoError(t, err)
		require.NoError(t, schema.Validate(document))
	}
}
