//go:build toolchains

package erd

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors"
	"erkb/model"
)

// TestTheFormatsOwnParsersAcceptTheExports needs plantuml and dot on PATH, and "npm ci" run in parsers/.
func TestTheFormatsOwnParsersAcceptTheExports(t *testing.T) {
	var all []*model.KnowledgeBase
	for seed := range 150 {
		all = append(all, schemas.Example(seed))
	}
	inputs, err := filepath.Glob("../../../testdata/cases/*/*/input")
	require.NoError(t, err)
	for _, input := range inputs {
		result, err := extractors.Run(input, extractors.Options{StructureOnly: true})
		require.NoError(t, err)
		result.Close()
		all = append(all, result.KnowledgeBase)
	}
	for _, parser := range []struct {
		extension string
		write     writer
		command   []string
	}{
		{"dbml", DBML, []string{"node", "parsers/parse.js"}},
		{"mmd", Mermaid, []string{"node", "parsers/parse.js"}},
		{"puml", PlantUML, []string{"plantuml", "-checkonly"}},
		{"dot", Dot, []string{"dot", "-Tsvg", "-O"}},
	} {
		t.Run(parser.extension, func(t *testing.T) {
			folder, arguments := t.TempDir(), parser.command[1:]
			for i, kb := range all {
				file := filepath.Join(folder, fmt.Sprintf("%d.%s", i, parser.extension))
				require.NoError(t, os.WriteFile(file, []byte(written(t, parser.write, kb)), 0o666))
				arguments = append(arguments, file)
			}
			output, err := exec.Command(parser.command[0], arguments...).CombinedOutput()
			assert.NoError(t, err, "%s", output)
		})
	}
}
