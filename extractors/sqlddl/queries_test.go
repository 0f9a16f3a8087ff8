package sqlddl_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/sqlddl"
	"erkb/extractors/sqlddl/ddltest"
	"erkb/extractors/sqlscript"
	"erkb/extractors/syntax"
	"erkb/model"
	"erkb/queries"
)

// A user may delete any pattern: the reader must then lose facts, and never count on a capture being there.
func TestAnyPatternCanBeDeleted(t *testing.T) {
	const common = `CREATE TABLE t (a int NOT NULL PRIMARY KEY, b int DEFAULT 1 CONSTRAINT c CHECK (b > 0) REFERENCES t (a) ON DELETE CASCADE, UNIQUE (b DESC),
FOREIGN KEY (b) REFERENCES t (a)); CREATE UNIQUE INDEX i ON t (b); ALTER TABLE t ADD d int; ALTER TABLE t DROP COLUMN d; DROP TABLE IF EXISTS u;`
	for dialect, own := range map[model.Dialect]string{
		model.SQLServer: `ALTER TABLE t ALTER COLUMN b bigint; ALTER TABLE t ADD DEFAULT 2 FOR a; ALTER TABLE t SET (SYSTEM_VERSIONING = ON (HISTORY_TABLE = h));
DROP INDEX t.i; CREATE SYNONYM s FOR t; EXEC sp_rename 't', 'u'; CREATE TYPE y AS TABLE (a int); CREATE FUNCTION f (@a int) RETURNS int AS BEGIN RETURN 1 END`,
		model.Postgres: `CREATE TYPE e AS ENUM ('a'); ALTER TYPE e ADD VALUE 'b'; ALTER TABLE t ALTER b TYPE text, RENAME CONSTRAINT c TO d; COMMENT ON COLUMN t.b IS 'x';
CREATE TABLE l (LIKE t) PARTITION BY LIST (a); CREATE TABLE p PARTITION OF l DEFAULT; CREATE FUNCTION f(a int) RETURNS int AS ''; DROP FUNCTION f(int)`,
		model.MySQL:  "ALTER TABLE t CHANGE b e int FIRST, DROP PRIMARY KEY, RENAME u; CREATE TABLE l LIKE u",
		model.SQLite: "ALTER TABLE t RENAME b TO e; CREATE VIRTUAL TABLE f USING fts5(a)",
	} {
		read := func(own map[string]syntax.QueryFile, sql string) []string {
			job := ddltest.Job(t, nil)
			var err error
			job.Queries, err = syntax.NewLibrary(own, nil)
			require.NoError(t, err)
			r := sqlddl.NewReplay(job, "sql", dialect)
			r.Run(sqlddl.Read(job, sqlscript.NewScript(sql, model.Location{File: "s.sql"}), dialect))
			database := r.Finish()[0]
			return ddltest.Print(database.Schema(), database.Diagnostics)
		}
		assert.NotContains(t, strings.Join(read(nil, common+own), "\n"), "s.sql", dialect)
		assert.Empty(t, read(map[string]syntax.QueryFile{"ddl/tables.scm": {}}, common), dialect)
		for _, folder := range sqlddl.Language(dialect).Folders {
			names, err := fs.Glob(queries.Files, folder+"/*.scm")
			require.NoError(t, err)
			for _, name := range names {
				text, err := queries.Files.ReadFile(name)
				require.NoError(t, err)
				for line := range strings.Lines(string(text)) {
					if strings.HasPrefix(line, "(") && !strings.HasPrefix(line, "((") {
						without := map[string]syntax.QueryFile{name: {Text: strings.Replace(string(text), line, "", 1)}}
						assert.NotPanics(t, func() { read(without, common+own) }, "%s without %s", dialect, line)
					}
				}
			}
		}
	}
}
