package snapshot

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const firstVersion = `{
  "format": "erkb snapshot",
  "formatVersion": 1,
  "databases": [
    {"dialect": "sqlserver"}
  ],
  "entities": [
    {
      "name": "Größen",
      "schema": "dbo",
      "kind": "view",
      "columns": [
        {"name": "a\"{,[", "type": "int"}
      ],
      "definition": "0123456789abcdef"
    }
  ],
  "relationships": [],
  "enums": [
    {
      "name": "Size",
      "values": [
        "S",
        "M"
      ],
      "numbers": [1, 2]
    }
  ]
}
`

func TestAStoredSnapshotOpensWhole(t *testing.T) {
	stored, err := Parse(firstVersion)
	require.NoError(t, err)
	content, err := stored.Encode()
	require.NoError(t, err)
	assert.Equal(t, firstVersion, string(content))
}

func TestWhatIsNoSnapshotIsRefused(t *testing.T) {
	const head = `{"format": "erkb snapshot", "formatVersion": 1, "relationships": [], `
	for text, cause := range map[string]string{
		"":                           "damaged",
		"{}":                         "not a snapshot",
		head + `"entities": [null]}`: "damaged",
		head + `"entities": [{"name": "T", "columns": [null]}]}`: "damaged",
		"{\n<<<<<<< HEAD\n":    "merge conflict",
		`{"formatVersion": 2}`: "upgrade erkb",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, cause)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(firstVersion)
	f.Fuzz(func(t *testing.T, text string) {
		if stored, err := Parse(text); err == nil {
			content, err := stored.Encode()
			require.NoError(t, err)
			_, err = Parse(string(content))
			require.NoError(t, err)
		}
	})
}
