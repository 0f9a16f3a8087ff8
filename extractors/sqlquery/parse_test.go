package sqlquery

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/syntax"
	"erkb/model"
	"erkb/model/statement"
)

func library(t testing.TB, own map[string]syntax.QueryFile) *syntax.Library {
	queries, err := syntax.NewLibrary(own, []*syntax.Language{TSQL, Postgres, Portable})
	require.NoError(t, err)
	return queries
}

func rules(script *statement.Script) []string {
	var found []string
	for _, fault := range script.Faults {
		found = append(found, fault.Rule)
	}
	return found
}

func TestTables(t *testing.T) {
	for _, c := range []struct {
		dialect      model.Dialect
		text, tables string
	}{
		{model.SQLServer, "WITH c AS (SELECT 1 x FROM [dbo] . [A]]B]) SELECT * FROM c, #t, @v, db..T", "dbo.A]B db..T"},
		{model.SQLServer, "UPDATE o SET x = (SELECT 1 FROM Rates) FROM dbo.Orders o DELETE Lines", "Rates dbo.Orders Lines"},
		{model.SQLServer, "SELECT*FROM[a][b]JOIN\u00a0c\u2003ON 1=1", "a c"},
		{model.SQLServer, ":setvar X Y\nSELECT 'FROM a' FROM b -- FROM c\nGO\nSELECT 1 FROM {?}, log_{?}", "b"},
		{model.Postgres, "COPY a FROM stdin;\nit's; FROM b\n\\.\n\\echo it's\nTABLE \"C\"", "C"},
		{model.Postgres, "-- name: One :one\nSELECT $1, %s, :x, @y FROM a\n-- name: Two :exec\nDELETE FROM b", "a b"},
		{model.Postgres, "CREATE FUNCTION f() RETURNS int AS $$ SELECT x FROM a $$ LANGUAGE plpython3u; DO $x$ BEGIN DELETE FROM b; END $x$", "b"},
		{model.MySQL, "/*!50001 CREATE*/ /*!50001 VIEW v AS SELECT 'a\\'' FROM `a` */; # FROM b", "a"},
		{model.SQLite, ".mode csv\nSELECT ?, $x FROM [a]", "a"},
	} {
		script := Parse(library(t, nil), c.text, c.dialect)
		assert.Empty(t, script.Faults, c.text)
		assert.Equal(t, c.tables, strings.Join(script.Tables(), " "), c.text)
	}
}

func TestOnlyCertainFlawsAreMalformed(t *testing.T) {
	for text, rule := range map[string]string{
		"SELECT a, FROM t":                   statement.Malformed,
		"SELECT a FROM t WHERE":              statement.Malformed,
		"SELECT a AS b c, d FROM t":          statement.Malformed,
		"SELEC a FROM t":                     statement.Malformed,
		"SELECT a FROM t WHERE b = 'open":    statement.Malformed,
		"SELECT a FROM t ORDER a":            statement.Malformed,
		"SELECT (a)) FROM t":                 statement.Malformed,
		"INSERT INTO t (a, b)":               statement.Malformed,
		"SELECT a FROM t WHERE {?} b = 1":    model.ReadUnresolved,
		"USE <name, sysname, Shop>":          model.ReadUnresolved,
		"SELECT a FROM t SOME NEW CLAUSE 12": model.ReadUnsupported,
	} {
		assert.Equal(t, []string{rule}, rules(Parse(library(t, nil), text, model.SQLServer)), text)
	}
}

func TestFaultsQuoteNoString(t *testing.T) {
	for _, text := range []string{"SELECT a b 'hunter2' FROM t", "SELECT 'hunter2", "SELECT * 'hunter2' x y"} {
		script := Parse(library(t, nil), text, model.SQLServer)
		require.Len(t, script.Faults, 1)
		assert.NotContains(t, strings.ToLower(script.Faults[0].Message), "hunter2")
	}
}

func TestAFaultHidesNoOtherStatement(t *testing.T) {
	script := Parse(library(t, nil), "DELETE a IF 1 = 1 SELECT x FROM b JOIN c ON 1 = 1 COMPUTE SUM(x) UPDATE d SET x = 1", model.SQLServer)
	assert.Equal(t, []string{model.ReadUnsupported}, rules(script))
	assert.Equal(t, []string{"a", "b", "c", "d"}, script.Tables())
}

func TestLimits(t *testing.T) {
	deep := "SELECT " + strings.Repeat("(", maxNesting+1) + "1" + strings.Repeat(")", maxNesting+1)
	long := "SELECT 1" + strings.Repeat("+1", maxDepth+1)
	for _, text := range []string{deep, long} {
		script := Parse(library(t, nil), text+"; DELETE t", model.SQLServer)
		assert.Equal(t, []string{model.ReadLimit}, rules(script))
		assert.Equal(t, []string{"t"}, script.Tables())
	}
}

func TestJunkIsGivenUp(t *testing.T) {
	faults := rules(Parse(library(t, nil), strings.Repeat("SELECT a b c d;", 10*mostFailures), model.Postgres))
	require.Len(t, faults, mostFailures+1)
	assert.Equal(t, model.ReadLimit, faults[mostFailures])
}

func TestQueriesDecideWhatCounts(t *testing.T) {
	scopes := library(t, nil).Files(TSQL)
	for _, file := range scopes {
		if file.Path == "statements/statements.scm" {
			file.Text = strings.Replace(file.Text, "(truncate) @truncate", "", 1)
			queries := library(t, map[string]syntax.QueryFile{file.Path: file})
			assert.Equal(t, []string{"b"}, Parse(queries, "TRUNCATE TABLE a DELETE b", model.SQLServer).Tables())
			return
		}
	}
	t.Fatal("no such query file")
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"CREATE PROC p @a int AS BEGIN SELECT a = b.c, N'x' = 1 FROM [b] PIVOT (SUM(x) FOR y IN ([1])) p END",
		"CREATE FUNCTION f(a int) RETURNS TABLE (b int) AS $$ DECLARE c int; BEGIN FOR r IN SELECT 1 LOOP END LOOP; END $$ LANGUAGE plpgsql",
		"DELIMITER //\nCREATE TRIGGER t BEFORE INSERT ON a FOR EACH ROW SET NEW.a = 1//",
		"SELECT CASE a WHEN -1 THEN 2 END FROM %t% JOIN @s@.u WHERE a BETWEEN 1 AND 2 AND b < = 3 ORDER BY (a) LIMIT 1; EXEC p;2",
		"INSERT t ({?}) VALUES (1, {?}) {?} ON CONFLICT DO UPDATE SET (a) = ROW(%(x)s)",
	} {
		f.Add(seed)
	}
	queries := library(f, nil)
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range model.Dialects {
			script := Parse(queries, text, dialect)
			script.Tables()
			for _, fault := range script.Faults {
				require.True(t, 0 <= fault.Start && fault.Start <= fault.End && fault.End <= len(text), "%+v", fault)
			}
		}
	})
}
