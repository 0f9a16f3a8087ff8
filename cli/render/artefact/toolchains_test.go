//go:build toolchains

package artefact

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"erkb/extractors"
	"erkb/model"
)

// compile writes the artefacts of the sample, of awkward names and of nothing, and runs a command on each set.
func compile(t *testing.T, language *Language, command ...string) {
	sample, err := extractors.Run("../../../testdata/sample", extractors.Options{})
	require.NoError(t, err)
	defer sample.Close()
	for name, kb := range map[string]*model.KnowledgeBase{"sample": sample.KnowledgeBase, "awkward": awkward(), "empty": {}} {
		t.Run(name, func(t *testing.T) {
			files, err := language.Files(kb)
			require.NoError(t, err)
			run := exec.Command(command[0], command[1:]...)
			run.Dir = t.TempDir()
			for file, code := range files {
				require.NoError(t, os.WriteFile(filepath.Join(run.Dir, file), code, 0o666))
				run.Args = append(run.Args, file)
			}
			output, err := run.CombinedOutput()
			require.NoError(t, err, "%.3000s", output)
		})
	}
}

func TestTypeScriptCompiles(t *testing.T) { compile(t, TypeScript, "tsc", "--strict", "--noEmit") }

func TestGoPassesVet(t *testing.T) { compile(t, Go, "go", "vet") }

func TestPythonRuns(t *testing.T) {
	compile(t, Python, "python3", "-W", "error", "-c", "import runpy, sys; [runpy.run_path(file) for file in sys.argv[1:]]")
}

// TestCSharpCompiles needs DOTNET_ROOT, the folder of a .NET SDK.
func TestCSharpCompiles(t *testing.T) {
	root := os.Getenv("DOTNET_ROOT")
	compilers, _ := filepath.Glob(filepath.Join(root, "sdk/*/Roslyn/bincore/csc.dll"))
	runtimes, _ := filepath.Glob(filepath.Join(root, "packs/Microsoft.NETCore.App.Ref/*/ref/*/System.Runtime.dll"))
	if len(compilers) == 0 || len(runtimes) == 0 {
		t.Skip("DOTNET_ROOT names no .NET SDK")
	}
	t.Setenv("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
	compile(t, CSharp, filepath.Join(root, "dotnet"), compilers[0], "-nologo", "-target:library", "-langversion:10", "-warnaserror",
		"-doc:doc.xml", "-nowarn:1591", "-reference:"+runtimes[0], "-reference:"+filepath.Join(filepath.Dir(runtimes[0]), "System.Collections.dll"))
}
