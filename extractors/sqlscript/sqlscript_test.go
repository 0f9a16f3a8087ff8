package sqlscript

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/sqlddl/ddltest"
	"erkb/model"
)

func split(text string, dialect model.Dialect) []string {
	var statements []string
	for statement := range Statements(text, dialect) {
		if statement.Kind == SQL {
			statements = append(statements, text[statement.Start:statement.End])
		}
	}
	return statements
}

func TestTSQLNeedsNoSemicolons(t *testing.T) {
	statements := []string{
		"SET NOCOUNT ON", "DELETE FROM t", "INSERT t SELECT 1 UNION ALL SELECT 2", "SELECT CASE WHEN 1 = 1 THEN 1 ELSE 2 END",
		"UPDATE t SET a = 1", "SET @a = 1", "IF EXISTS (SELECT 1)", "BEGIN", "DROP TABLE IF EXISTS t", "END", "ELSE",
		"ALTER TABLE t ADD a int REFERENCES u ON DELETE SET NULL ON UPDATE CASCADE", "ALTER TABLE t DROP INDEX i", "DROP INDEX i ON t",
		"ALTER TABLE t ALTER COLUMN a DROP MASKED", "BEGIN TRAN", "INSERT t VALUES (1)", "EXEC p 'create table'", "again:", "BEGIN TRY", "END TRY",
		"DECLARE c CURSOR FOR SELECT 1 FOR UPDATE", "CREATE OR ALTER PROC p AS BEGIN SELECT 1; DROP TABLE t END",
	}
	assert.Equal(t, statements, split(strings.Join(statements, "\n"), model.SQLServer))
}

func TestDelimitedStatements(t *testing.T) {
	assert.Equal(t, []string{"SELECT $a$;$$;$a$, E'\\';'", "COPY t FROM stdin", "END"},
		split("SELECT $a$;$$;$a$, E'\\';'; /* /* ; */ ; */\n\\set x\nCOPY t FROM stdin;\n';\\.\n\\.\nEND", model.Postgres))
	assert.Equal(t, []string{"SELECT '\\';'", "CREATE PROCEDURE p() BEGIN SELECT 1; END", "SELECT 2"},
		split("SELECT '\\';'; # ;\nDELIMITER $$\nCREATE PROCEDURE p() BEGIN SELECT 1; END$$\nDELIMITER ;\nSELECT 2", model.MySQL))
}

func TestBatches(t *testing.T) {
	text := "-- head\nSELECT '\nGO\n'\n go 2 -- again\n/*\nGO\n*/\nGO\nSELECT gone"
	var batches []string
	for _, span := range Batches(text) {
		batches = append(batches, text[span.Start:span.End])
	}
	assert.Equal(t, []string{"SELECT '\nGO\n'", "SELECT gone"}, batches)
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]model.Dialect{
		"CREATE TABLE t (a int)":                                                                  "",
		"CREATE TABLE t (a int IDENTITY) -- not AUTO_INCREMENT":                                   model.SQLServer,
		"CREATE TABLE t (Serial int, Engine nvarchar(9))":                                         model.SQLServer,
		"CREATE TABLE t (a int GENERATED ALWAYS AS IDENTITY, b text[])":                           model.Postgres,
		"CREATE TABLE Enum (a int REFERENCES Comment ON DELETE CASCADE, b int REFERENCES Serial)": "",
		"CREATE TABLE identity.t (a int REFERENCES identity, b jsonb)":                            model.Postgres,
		"CREATE TABLE t (a int) ENGINE=InnoDB":                                                    model.MySQL,
		"CREATE TABLE [t] ([a] INTEGER PRIMARY KEY AUTOINCREMENT)":                                model.SQLite,
		"CREATE TABLE t (g geography DEFAULT geography::Point(0, 0, 4326))":                       "",
	} {
		assert.Equal(t, want, Detect("schema.sql", text), text)
	}
	assert.Equal(t, model.MySQL, Detect("db/mariadb/1.sql", "CREATE TABLE t (a serial)"))
}

func TestExpandKeepsTruePositions(t *testing.T) {
	job := ddltest.Job(t, map[string]string{
		"db/main.sql":      ":setvar S \"a b\" -- schema\nfirst\n:r Parts\\ONE.sql\nlast $(s) ${given} $(none)\n:r ..\\..\\out.sql\n:r main.sql",
		"db/parts/one.sql": "\ninner $(S)",
		".db-agent.json":   `{"erkb": {"variables": {"given": "g"}}}`,
	})
	text, err := job.Repo.Text("db/main.sql")
	require.NoError(t, err)
	script := Expand(job.Repo, text, model.SQLServer, nil)
	for word, want := range map[string]string{"first": "db/main.sql:2", "inner a b": "db/parts/one.sql:2", "last a b g $(none)": "db/main.sql:4"} {
		require.Contains(t, script.Text, word)
		at := script.At(strings.Index(script.Text, word), 0)
		assert.Equal(t, want, fmt.Sprintf("%s:%d", at.File, at.Line))
	}
	assert.Equal(t, []string{"read/io db/main.sql:5", "read/syntax db/main.sql:6"}, ddltest.Print(model.Schema{}, script.Diagnostics))
}

func TestCondenseDropsDataAtAnyChunkSize(t *testing.T) {
	rows := strings.Repeat("(1, 'a;\r\nCREATE TABLE no'),\r\n", 300) + "(2, '')"
	for dialect, data := range map[model.Dialect]string{
		model.SQLServer: "INSERT t VALUES " + rows + "\r\nGO\r\n" + strings.Repeat("INSERT t VALUES (1)\r\nGO\r\n", 200),
		model.MySQL:     "INSERT INTO t VALUES " + rows + ";\r\n" + strings.Repeat(`INSERT t VALUES ('\';', '\\');`+"\nINSERT t VALUES ('\\');\nCREATE');\n", 90),
		model.Postgres:  "COPY t FROM stdin;\n" + strings.Repeat("1\tit's; \\\\.\n", 600) + "\\.\n",
	} {
		text := "CREATE TABLE t (a int);\n" + data + "CREATE TABLE u (a int);\n" + data
		for size := 500; size < 1500; size += 7 {
			script, err := condense(strings.NewReader(text), "d.sql", size, func(string) model.Dialect { return dialect })
			require.NoError(t, err)
			assert.Less(t, len(script.Text), 100)
			last := strings.Index(script.Text, "CREATE TABLE u")
			require.Positive(t, last, "%s in chunks of %d", dialect, size)
			assert.Equal(t, 2+strings.Count(data, "\n"), script.At(last, last).Line)
		}
	}
}

func FuzzStatements(f *testing.F) {
	f.Add("IF 1 = 1 CREATE TABLE [a]]b] (c int) /* /* */ */\nGO 2\n:r x")
	f.Add("DELIMITER $$\nCREATE DEFINER=`a`@`b` TRIGGER t BEGIN 'a\\''; END$$")
	f.Add("COPY t FROM stdin;\n\\.\nDO $x$ $$ $x$; INSERT INTO t VALUES (E'\\\\')")
	f.Fuzz(func(t *testing.T, text string) {
		Weigh(text)
		Batches(text)
		for _, dialect := range model.Dialects {
			end := 0
			for statement := range Statements(text, dialect) {
				require.True(t, end <= statement.Start && statement.Start <= statement.End && statement.End <= len(text))
				end = statement.End
			}
			_, err := condense(strings.NewReader(strings.Repeat(text, 20)), "f.sql", 600, func(string) model.Dialect { return dialect })
			require.NoError(t, err)
		}
	})
}
