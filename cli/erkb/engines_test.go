package main

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/mattn/go-sqlite3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func output(t *testing.T, arguments ...string) string {
	stdout, stderr, status := run(arguments...)
	require.Zero(t, status, "erkb %v: %s", arguments, stderr)
	return string(stdout)
}

// forEachSchema runs a test on each case of the suites that has one database with tables.
func forEachSchema(t *testing.T, suites []string, test func(t *testing.T, folder string)) {
	for _, suite := range suites {
		folders, _ := filepath.Glob(filepath.Join(testdata, "cases", suite, "*", "input"))
		require.NotEmpty(t, folders, suite)
		for _, folder := range folders {
			t.Run(suite+"/"+filepath.Base(filepath.Dir(folder)), func(t *testing.T) {
				t.Parallel()
				kb := decode(t, []byte(output(t, "extract", "--format", "json", folder)))
				isDangling := len(matching(object{"rule": "model/dangling-reference"}, kb.children("diagnostics"))) > 0
				hasColumns := len(matching(object{"columns": []any{map[string]any{}}}, kb.children("entities"))) > 0
				if len(kb.child("metadata").children("databases")) != 1 || !hasColumns || isDangling {
					t.Skip("not one whole database")
				}
				test(t, folder)
			})
		}
	}
}

var exportedSuites = []string{"tsql", "ssdt", "postgres", "mysql", "sqlite", "efcore", "dbml", "mermaid", "prisma", "django"}

func readFile(t *testing.T, file string) string {
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(text)
}

func runOnSQLite(t *testing.T, schema, rows string) *sql.Conn {
	pool, err := sql.Open("sqlite3", ":memory:")
	require.NoError(t, err)
	connection, err := pool.Conn(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { connection.Close(); pool.Close() })
	for _, script := range []string{schema, "PRAGMA foreign_keys = ON", rows} {
		_, err = connection.ExecContext(context.Background(), script)
		require.NoError(t, err, "%.3000s", script)
	}
	return connection
}

func TestSQLiteRunsExportsAndSeeds(t *testing.T) {
	forEachSchema(t, exportedSuites, func(t *testing.T, folder string) {
		runOnSQLite(t, output(t, "extract", "--format", "sql", "--dialect", "sqlite", folder), output(t, "seed", "--rows", "2", "--dialect", "sqlite", folder))
	})
}

func TestSQLiteTakesSeedsForHardConstraints(t *testing.T) {
	file := testdata + "/seed/sqlite.sql"
	for _, seed := range []string{"1", "2", "3"} {
		connection := runOnSQLite(t, readFile(t, file), output(t, "seed", "--rows", "300", "--seed", seed, file))
		var players, rivals int
		require.NoError(t, connection.QueryRowContext(t.Context(), "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM rivals)").Scan(&players, &rivals))
		assert.Equal(t, []int{300, 300}, []int{players, rivals})
	}
}

func TestSQLServerSeedsPassCheck(t *testing.T) {
	forEachSchema(t, []string{"tsql", "ssdt", "efcore"}, func(t *testing.T, folder string) {
		file := filepath.Join(t.TempDir(), "seed.sql")
		output(t, "seed", "--rows", "2", "-o", file, folder)
		report := output(t, "check", "--sql", file, "--format", "json", folder)
		assert.Empty(t, decode(t, []byte(report)).children("diagnostics"))
		assert.Equal(t, strings.Count(readFile(t, file), " ON;\nINSERT"), strings.Count(readFile(t, file), " OFF;\n"))
	})
}
