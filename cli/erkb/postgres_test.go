//go:build postgres

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// startPostgres runs a server on loopback until the test ends. It returns a function that runs scripts in a new database.
func startPostgres(t *testing.T) func(t *testing.T, scripts ...string) {
	candidates, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil && len(candidates) == 0 {
		candidates = append(candidates, onPath)
	}
	require.NotEmpty(t, candidates, "PostgreSQL's initdb was not found")
	programs := filepath.Dir(candidates[len(candidates)-1])

	home, err := os.MkdirTemp("", "erkb-postgres") //nolint:usetesting // the server's user must be able to enter it
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(home) })
	var asUser []string
	if os.Geteuid() == 0 {
		require.NoError(t, exec.Command("chown", "postgres", home).Run())
		asUser = []string{"runuser", "-u", "postgres", "--"}
	}
	manage := func(program string, arguments ...string) {
		line := append(append(asUser, filepath.Join(programs, program), "-D", home+"/data"), arguments...)
		command := exec.Command(line[0], line[1:]...)
		command.Dir = home
		printed, err := command.CombinedOutput()
		require.NoError(t, err, "%s", printed)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	port := fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
	listener.Close()
	manage("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	manage("pg_ctl", "start", "--wait", "--log", home+"/log", "-o", "-h 127.0.0.1 -F -k '' -p "+port)
	t.Cleanup(func() { manage("pg_ctl", "stop", "--mode=immediate") })

	var databases atomic.Int64
	return func(t *testing.T, scripts ...string) {
		psql := func(database, script string) {
			command := exec.Command(filepath.Join(programs, "psql"), "-qX", "-v", "ON_ERROR_STOP=1", "-h", "127.0.0.1", "-p", port, "-U", "postgres", database)
			command.Stdin = strings.NewReader(script)
			printed, err := command.CombinedOutput()
			require.NoError(t, err, "%s\n%.3000s", printed, script)
		}
		database := fmt.Sprint("db", databases.Add(1))
		psql("postgres", "CREATE DATABASE "+database)
		for _, script := range scripts {
			psql(database, script)
		}
		psql("postgres", "DROP DATABASE "+database+" WITH (FORCE)")
	}
}

func TestPostgres(t *testing.T) {
	runScripts := startPostgres(t)
	t.Run("exports and seeds", func(t *testing.T) {
		forEachSchema(t, exportedSuites, func(t *testing.T, folder string) {
			runScripts(t, output(t, "extract", "--format", "sql", "--dialect", "postgres", folder), output(t, "seed", "--rows", "2", "--dialect", "postgres", folder))
		})
	})
	t.Run("hard constraints", func(t *testing.T) {
		file := testdata + "/seed/postgres.sql"
		const nextRow = "INSERT INTO hr.departments (head_id, budget) SELECT id, 1 FROM hr.people LIMIT 1"
		for _, seed := range []string{"1", "2", "3"} {
			runScripts(t, readFile(t, file), output(t, "seed", "--rows", "1200", "--seed", seed, file), nextRow)
		}
	})
}
