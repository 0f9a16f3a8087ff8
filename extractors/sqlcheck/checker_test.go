package sqlcheck_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors"
	"erkb/model"
)

func sample(t testing.TB) *extractors.Result {
	return extract(t, filepath.Join(wantFolder, "sqlserver"))
}

func repository(t *testing.T, files map[string]string) *extractors.Result {
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	return extract(t, folder)
}

func brief(diagnostics []model.Diagnostic) []string {
	var found []string
	for _, d := range diagnostics {
		found = append(found, fmt.Sprintf("%s:%d %s %s", d.File, d.Line, d.Severity, d.Rule))
	}
	return found
}

func TestMessageAndPlace(t *testing.T) {
	script := model.Script{Text: "SELECT 'é',\n  'é', a.Naem FROM Authors a", Location: model.Location{File: "new.sql", Line: 10}}
	assert.Equal(t, []model.Diagnostic{{
		Rule: "sql/unknown-column", Severity: model.Error, Message: "there is no column Naem in dbo.Authors; did you mean Name?",
		Location: model.Location{File: "new.sql", Line: 11}, Offset: 8, Schema: "dbo", Entity: "Authors", Column: "Naem",
	}}, sample(t).CheckSQL(script, ""))
}

func TestRunTimeFragmentsAreNeverErrors(t *testing.T) {
	result := sample(t)
	for _, text := range []string{
		"SELECT {?} FROM dbo.Authors WHERE Id IN @ids AND Name LIKE '%{?}%' AND Id = '{?}' ORDER BY {?} {?}",
		"SELECT TOP {?} Title, b.Price FROM dbo.Authors a {?} WHERE a.Id IN ({?}) {?}",
		"SELECT x.Anything FROM {?}.Things x JOIN [{?}] ON Other = 1",
		"INSERT INTO dbo.Books ({?}) VALUES ({?})",
		"INSERT INTO dbo.Books (Title{?}) VALUES (@Title {?})",
		"INSERT INTO dbo.Shelves (Id, Label) VALUES {?}",
		"INSERT INTO dbo.Shelves (Id, Label) SELECT Id {?} FROM dbo.Books",
		"UPDATE dbo.Books SET {?} WHERE Id = @Id",
		"UPDATE b SET Price = 1 {?}",
		"{?} SELECT Place FROM Ranked",
		"EXEC {?} @Anything = 1",
	} {
		assert.Empty(t, result.AnalyzeSQL(text, "", "").Findings, text)
	}
	text := "SELECT Nickname FROM dbo.Authors WHERE Id = {?} {?}"
	findings := result.AnalyzeSQL(text, "", "").Findings
	require.Len(t, findings, 1)
	assert.Equal(t, "Nickname", text[findings[0].Start:findings[0].End])
}

func TestUses(t *testing.T) {
	result := sample(t)
	for text, want := range map[string]string{
		"UPDATE b SET Price = 1 FROM Books b WHERE EXISTS (SELECT * FROM Shelves)": "read Books, write Books, read Shelves, write Books.Price",
		"WITH s AS (SELECT Label AS L FROM Shelves) UPDATE s SET L = ''":           "read Shelves, read Shelves.Label, write Shelves, write Shelves.Label",
		"INSERT Shelves VALUES (dbo.Twice(1), '') EXEC Audit.Purge":                "write Shelves, call Twice, write Shelves.Id, write Shelves.Label, call Purge",
		"SELECT * FROM Shelves, dbo.Writers w WHERE 1 = 1 1":                       "read Shelves, read Authors",
	} {
		var uses []string
		for _, use := range result.AnalyzeSQL(text, "", "").Uses {
			uses = append(uses, strings.TrimSuffix(fmt.Sprintf("%s %s.%s", use.Access, use.Entity, use.Column), "."))
		}
		assert.Equal(t, want, strings.Join(uses, ", "), text)
	}
}

func TestViewColumns(t *testing.T) {
	result := repository(t, map[string]string{"schema.sql": `CREATE TABLE T (Id int, Name nvarchar(9))
GO
CREATE VIEW Outer1 AS SELECT *, CONVERT(date, '2020') AS Day FROM Inner1
GO
CREATE VIEW Inner1 (A, B) AS SELECT Id, Name + 'x' FROM T
GO
CREATE VIEW Remote AS SELECT Id = 1, * FROM Other.dbo.T
GO
CREATE VIEW Loop AS SELECT * FROM Loop`})
	found := map[string]string{}
	for _, entity := range result.Entities {
		for _, column := range entity.Columns {
			found[entity.Name] += strings.ToLower(column.Name + ":" + column.Type + " ")
		}
		if entity.Incomplete {
			found[entity.Name] += "…"
		}
	}
	delete(found, "T")
	assert.Equal(t, map[string]string{"Outer1": "a:int b: day:date ", "Inner1": "a:int b: ", "Remote": "id: …", "Loop": "…"}, found)
}

func TestMigrationsAreNotJudgedByTodaysSchema(t *testing.T) {
	result := repository(t, map[string]string{
		"db/V1__start.sql":  "CREATE TABLE t (id serial, old text);\nINSERT INTO t (old) VALUES ('x'::text);\nCREATE VIEW v AS SELECT old FROM t;",
		"db/V2__fill.sql":   "UPDATE t SET old = 'y';",
		"db/V3__rename.sql": "ALTER TABLE t RENAME COLUMN old TO fresh;",
		"db/all.sql":        "SELECT fresh FROM t;\nSELECT old FROM v;\nSELECT t.old FROM t;",
	})
	assert.Equal(t, []string{"db/all.sql:3 error sql/unknown-column"}, brief(result.SQLDiagnostics()))
}

func TestEachFileIsCheckedAgainstItsDatabase(t *testing.T) {
	const project = `<Project><Sdk Name="Microsoft.Build.Sql" Version="1.0.0" /></Project>`
	result := repository(t, map[string]string{
		"Shop/Shop.sqlproj":   project,
		"Shop/Tables.sql":     "CREATE TABLE Users (Email int)\nGO\nCREATE TABLE Orders (Id int)\nGO\nCREATE TABLE Lines (Id int)",
		"Shop/Report.sql":     "CREATE PROC Report AS\nSELECT Email FROM Users\nSELECT Badge FROM Users\nSELECT Email FROM Staff.dbo.Users",
		"Staff/Staff.sqlproj": project,
		"Staff/Tables.sql":    "CREATE TABLE Users (Badge int)\nGO\nCREATE TABLE Shifts (Id int)\nGO\nCREATE TABLE Teams (Id int)",
		"queries/shifts.sql":  "SELECT Badge FROM Users, Shifts\nSELECT Hours FROM Shifts",
		"queries/other.sql":   "SELECT 1 FROM A, B, C, D",
	})
	assert.Equal(t, []string{
		"Shop/Report.sql:3 error sql/unknown-column", "Shop/Report.sql:4 error sql/unknown-column",
		"queries/other.sql:1 warning read/unresolved", "queries/shifts.sql:2 error sql/unknown-column",
	}, brief(result.SQLDiagnostics()))
}

func TestSQLForOtherEnginesIsNotJudged(t *testing.T) {
	result := repository(t, map[string]string{
		"db/schema.sql":      "CREATE TABLE dbo.Users (Id int IDENTITY)\nGO",
		"oracle/users.sql":   "SELECT ROWNUM FROM Users",
		"postgres/users.sql": "SELECT ctid FROM users",
		"queries/users.sql":  "SELECT name::text, $$x$$ FROM users WHERE name ILIKE 'a' LIMIT 1",
	})
	assert.Equal(t, []string{
		"oracle/users.sql:1 warning read/unresolved", "postgres/users.sql:1 warning read/unresolved", "queries/users.sql:1 warning read/unresolved",
	}, brief(result.SQLDiagnostics()))
}

func TestAnotherDialectIsAnErrorOnlyWhereTheEngineIsSure(t *testing.T) {
	const text = "SELECT Id FROM dbo.Books LIMIT 1"
	result := sample(t)
	assert.Equal(t, []string{":1 error sql/syntax"}, brief(result.CheckSQL(model.Script{Text: text}, "")))
	inCode := result.AnalyzeSQL(text, "", "").Findings
	require.Len(t, inCode, 1)
	assert.Equal(t, model.ReadUnsupported, inCode[0].Rule)
}

func TestAProcedureIsNoTable(t *testing.T) {
	assert.Equal(t, []string{":1 error sql/unknown-table"}, brief(sample(t).CheckSQL(model.Script{Text: "SELECT * FROM Audit.Purge"}, "")))
}

func TestADefinitionIsNoUsage(t *testing.T) {
	_, usages := repository(t, map[string]string{"schema.sql": "CREATE TABLE dbo.Jobs (Id int)\nGO\nDELETE dbo.Jobs"}).SQLFindings()
	require.Len(t, usages, 1)
	assert.Equal(t, 3, usages[0].Line)
}

func TestAReferencedPackageMaySupplyObjects(t *testing.T) {
	result := repository(t, map[string]string{
		"Shop.sqlproj": `<Project><Sdk Name="Microsoft.Build.Sql" Version="1.0.0" />
			<ItemGroup><ArtifactReference Include="Core.dacpac" /></ItemGroup></Project>`,
		"Orders.sql": "CREATE TABLE Orders (Id int)",
		"Report.sql": "CREATE PROC Report AS\nSELECT 1 FROM Users\nEXEC Audit\nSELECT Total FROM Orders",
	})
	assert.Equal(t, []string{
		"Report.sql:2 warning sql/unknown-table", "Report.sql:3 warning sql/unknown-procedure", "Report.sql:4 error sql/unknown-column",
	}, brief(result.SQLDiagnostics()))
}

func TestWhatIsNotInTheSchemaButExists(t *testing.T) {
	result := repository(t, map[string]string{"schema.sql": `CREATE TABLE dbo.Jobs (Id int NOT NULL, Name varchar(9) NOT NULL)
CREATE QUEUE dbo.Inbox
GO
CREATE PROC dbo.Run @Mode varchar(9) = quick, @Id int AS SELECT message_body FROM dbo.Inbox
GO
CREATE PROC dbo.TestRun AS
EXEC tSQLt.FakeTable 'dbo.Jobs'
INSERT dbo.Jobs (Id) VALUES (1)
SELECT Id FROM dbo.Run_SpyProcedureLog
SELECT Title FROM dbo.Jobs`})
	assert.Equal(t, []string{"schema.sql:10 error sql/unknown-column"}, brief(result.SQLDiagnostics()))
}

func TestAStrayScriptInACollectionProvesNoError(t *testing.T) {
	files := map[string]string{
		"shop/report.sql":   "SELECT Nickname FROM shop1",
		"staff/visitor.sql": "SELECT Nickname FROM shop1",
		"demo.sql":          "SELECT 1 FROM shop1, Restored",
	}
	for _, name := range []string{"shop", "staff", "fleet", "games"} {
		files[name+"/db/"+name+".sqlproj"] = `<Project><Sdk Name="Microsoft.Build.Sql" Version="1.0.0" /></Project>`
		files[name+"/db/tables.sql"] = fmt.Sprintf("CREATE TABLE %s1 (Id int)\nGO\nCREATE TABLE %[1]s2 (Id int)", name)
	}
	assert.Equal(t, []string{
		"demo.sql:1 warning sql/unknown-table", "shop/report.sql:1 error sql/unknown-column", "staff/visitor.sql:1 warning sql/unknown-column",
	}, brief(repository(t, files).SQLDiagnostics()))
}

func TestADiagramProvesNoError(t *testing.T) {
	result := repository(t, map[string]string{
		"docs/er.dbml": "Table users {\n  id int [pk]\n  name varchar [not null]\n}",
		"q.sql":        "SELECT email FROM users\nSELECT 1 FROM orders\nINSERT users (id) VALUES (1)\nEXEC dbo.Anything",
	})
	assert.Equal(t, []string{"q.sql:1 warning sql/unknown-column", "q.sql:2 warning sql/unknown-table"}, brief(result.SQLDiagnostics()))
}

func FuzzCheck(f *testing.F) {
	results := map[model.Dialect]*extractors.Result{}
	for _, dialect := range model.Dialects {
		results[dialect] = extract(f, filepath.Join(wantFolder, string(dialect)))
	}
	f.Add("WITH a AS (SELECT * FROM a UNION SELECT 1) UPDATE b SET c.d = e.f.g() FROM Books b JOIN Authors ON 1 = 1")
	f.Add("INSERT INTO books VALUES (1), () ON CONFLICT DO UPDATE SET (a, b) = (SELECT x.* FROM authors NATURAL JOIN books) RETURNING *")
	f.Fuzz(func(t *testing.T, text string) {
		for dialect, result := range results {
			for _, finding := range result.AnalyzeSQL(text, dialect, "").Findings {
				require.True(t, 0 <= finding.Start && finding.Start <= finding.End && finding.End <= len(text), "%+v", finding)
			}
		}
	})
}

func BenchmarkCheckSQL(b *testing.B) {
	result := sample(b)
	text, err := os.ReadFile(filepath.Join(wantFolder, "sqlserver", "valid.sql"))
	require.NoError(b, err)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		result.CheckSQL(model.Script{Text: string(text)}, "")
	}
}
