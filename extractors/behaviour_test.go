package extractors

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/repo"
)

// FuzzBehaviour changes one file of a case of types or rules. Whatever comes out must name only states that exist.
func FuzzBehaviour(f *testing.F) {
	type place struct {
		files fstest.MapFS
		name  string
	}
	var places []place
	for _, suite := range []string{"types", "rules"} {
		folders, err := filepath.Glob("../testdata/cases/" + suite + "/*/input")
		require.NoError(f, err)
		for _, folder := range folders {
			repository, err := repo.Open(folder, nil)
			require.NoError(f, err)
			files := fstest.MapFS{}
			for _, name := range repository.Files {
				data, err := os.ReadFile(filepath.Join(folder, name))
				require.NoError(f, err)
				f.Add(uint(len(places)), data)
				files[name], places = &fstest.MapFile{Data: data}, append(places, place{files, name})
			}
			repository.Close()
		}
	}
	f.Fuzz(func(t *testing.T, at uint, data []byte) {
		changed := places[at%uint(len(places))]
		original := changed.files[changed.name]
		changed.files[changed.name] = &fstest.MapFile{Data: data}
		defer func() { changed.files[changed.name] = original }()
		repository, err := repo.OpenFS(changed.files, "", nil)
		require.NoError(t, err)
		result, err := RunOn(repository, Options{})
		require.NoError(t, err)
		require.NotContains(t, fmt.Sprint(result.Diagnostics), "a fault in erkb")
		for _, machine := range result.StateMachines {
			for _, transition := range machine.Transitions {
				assert.Contains(t, machine.States, transition.To)
			}
		}
	})
}
