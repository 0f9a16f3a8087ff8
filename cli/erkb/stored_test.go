package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
	"erkb/model/check"
	"erkb/model/snapshot"
)

// TestStoredFilesOpenWhole holds every release to the files that earlier ones wrote: each value that is in
// such a file must come back out of what it is read into.
func TestStoredFilesOpenWhole(t *testing.T) {
	for name, reopen := range map[string]func(text string) (any, error){
		"knowledgebase.json": func(text string) (any, error) {
			var kb model.KnowledgeBase
			return &kb, json.Unmarshal([]byte(text), &kb)
		},
		"baseline.json": func(text string) (any, error) { return check.ParseBaseline(text) },
		"snapshot.json": func(text string) (any, error) {
			stored, err := snapshot.Parse(text)
			if err != nil {
				return nil, err
			}
			content, err := stored.Encode()
			return json.RawMessage(content), err
		},
	} {
		files, _ := filepath.Glob(filepath.Join(testdata, "stored", "v*", name))
		require.NotEmpty(t, files)
		for _, file := range files {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			opened, err := reopen(string(text))
			require.NoError(t, err, file)
			again, err := json.Marshal(opened)
			require.NoError(t, err)
			var stored, kept any
			require.NoError(t, json.Unmarshal(text, &stored))
			require.NoError(t, json.Unmarshal(again, &kept))
			assertKept(t, file, stored, kept)
		}
	}
}

// assertKept lets a later format add members, and have a later version.
func assertKept(t *testing.T, place string, stored, kept any) {
	switch stored := stored.(type) {
	case map[string]any:
		members, _ := kept.(map[string]any)
		for key, value := range stored {
			if key != "formatVersion" {
				assertKept(t, place+" "+key, value, members[key])
			}
		}
	case []any:
		items, _ := kept.([]any)
		require.Len(t, items, len(stored), place)
		for i, value := range stored {
			assertKept(t, place, value, items[i])
		}
	default:
		assert.Equal(t, stored, kept, place)
	}
}
