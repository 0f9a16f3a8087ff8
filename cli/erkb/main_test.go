package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

const testdata = "../../testdata"

// TestMain puts this test binary on PATH as erkb.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"erkb": main})
}

// TestScripts runs command scripts. In them $TESTDATA is the testdata folder and $DOCS the manual.
func TestScripts(t *testing.T) {
	folder, err := filepath.Abs(testdata)
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(folder, "scripts"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", folder)
			env.Setenv("DOCS", filepath.Join(folder, "..", "docs"))
			env.Setenv("XDG_CACHE_HOME", t.TempDir())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await},
	})
}

// exits is exec with an exact exit status: "exits 2 erkb extract missing".
func exits(script *testscript.TestScript, _ bool, args []string) {
	if status := exitStatus(script.Exec(args[1], args[2:]...)); strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status is %d, want %s", status, args[0])
	}
}

// await waits for a background command to put a text in a file: "await Orders out.json".
func await(script *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if text, _ := os.ReadFile(script.MkAbs(args[1])); strings.Contains(string(text), args[0]) {
			return
		}
	}
	script.Fatalf("%s never held %s", args[1], args[0])
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}
