package sniff

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIsStatement(t *testing.T) {
	for _, sql := range []string{
		"SELECT 1", "select name from users", "Select Id, Name From Users u", "Select * from Orders", "SELECT {?} FROM {?}",
		"-- note\n;WITH x AS (SELECT 1) SELECT * FROM x", "select @@version", "SELECT SCOPE_IDENTITY()", "select a from b where c = ?",
		"insert into t (a) values (1)", "INSERT t VALUES (1)", "update J set A = 1", "UPDATE TOP (1) t WITH (rowlock) SET {?}",
		"DELETE FROM Orders", "delete from [{?}].Job", "delete j from Job j where j.Id = 1", "exec dbo.P", "EXECUTE P @a, 1", "{call p(?)}",
		"MERGE t USING s ON 1=1 WHEN MATCHED THEN DELETE;", "create table t (a int)", "DROP TABLE {?}", "truncate table logs",
		"IF NOT EXISTS (SELECT 1 FROM t) RETURN", "SET NOCOUNT ON", "declare @a int", "BACKUP DATABASE x TO DISK = 'y'", "ALTER DATABASE [x] SET SINGLE_USER",
	} {
		assert.True(t, IsStatement(sql), sql)
		assert.True(t, Opens(sql), sql)
	}
	for _, prose := range []string{
		"", "Select", "SELECT", "DELETE", "Select a row from the list", "Select file from disk", "Please select an aisle.", "select one from below",
		"Delete this exhibit?", "Delete from favourites", "Delete {?} from the basket", "Update failed", "Update the set of rules", "DELETE /api/orders/{?}",
		"Insert into document", "Insert image (optional)", "Create table", "Create user {?} failed", "Create a new view", "Execute command",
		"Execute {?} now", "With love (always)", "Set the value", "If exists, it is replaced", "Use the force", "Call us (free)", "Select item(s)",
		"Select {0} from {1}", "Drop files here", "Begin transaction failed",
	} {
		assert.False(t, IsStatement(prose), prose)
	}
}

func TestIsClause(t *testing.T) {
	for _, clause := range []string{" WHERE a = ", " and t.Name like '%", "OR (a IS NOT NULL", " ORDER BY ", "LEFT OUTER JOIN t", " FROM dbo.T", " AND Id IN ("} {
		assert.True(t, IsClause(clause), clause)
	}
	for _, prose := range []string{"", "AND", " OR ", "Where is it?", "Order by name", "and then = x", "from here", "FROM ubuntu", "Left join the club", "or like this"} {
		assert.False(t, IsClause(prose), prose)
	}
}

func TestRedact(t *testing.T) {
	for sql, want := range map[string]string{
		"CREATE LOGIN a WITH PASSWORD = N'it''s'":                    "CREATE LOGIN a WITH PASSWORD = N'***'",
		"CREATE USER a IDENTIFIED BY hunter2;":                       "CREATE USER a IDENTIFIED BY ***;",
		"SELECT 1 FROM U WHERE Pwd = '{?}' AND Kind = 'a'":           "SELECT 1 FROM U WHERE Pwd = '{?}' AND Kind = 'a'",
		"SELECT Password, 'a' FROM U WHERE [Password] = 'x{?}'":      "SELECT Password, 'a' FROM U WHERE [Password] = '***{?}'",
		"INSERT INTO U (Name, Password) VALUES ('a', 'b')":           "INSERT INTO U (Name, Password) VALUES ('***', '***')",
		"INSERT INTO Logins VALUES ('a')":                            "INSERT INTO Logins VALUES ('***')",
		"INSERT INTO Users (Name) VALUES ('a')":                      "INSERT INTO Users (Name) VALUES ('a')",
		"SELECT * FROM OPENROWSET('p', 's';'u';'pw', 'q')":           "SELECT * FROM OPENROWSET('***', '***';'***';'***', '***')",
		"UPDATE S SET V = 'Server=a;Database=b' /* password: x */":   "UPDATE S SET V = '***' /*****/",
		"CREATE ROLE a LOGIN PASSWORD $x$it's$x$ VALID":              "CREATE ROLE a LOGIN PASSWORD $x$***$x$ VALID",
		`CREATE USER a PASSWORD E'b\' c'`:                            "CREATE USER a PASSWORD E'***'",
		`CREATE USER a IDENTIFIED BY "b c"`:                          `CREATE USER a IDENTIFIED BY "***"`,
		"PRAGMA key = 'a'":                                           "PRAGMA key = '***'",
		"BACKUP DATABASE d TO URL = 'https://h/d?sig=a'":             "BACKUP DATABASE d TO URL = '***'",
		"SELECT 1 FROM U WHERE 'a' = Password":                       "SELECT 1 FROM U WHERE '***' = Password",
		"UPDATE S SET V = 'a' WHERE K = 'SmtpPassword'":              "UPDATE S SET V = '***' WHERE K = '***'",
		"SELECT * FROM T IN '' [ODBC;DSN=a;PWD=b]":                   "SELECT * FROM T IN '' [***]",
		"CREATE SUBSCRIPTION s CONNECTION 'host=a user=b'":           "CREATE SUBSCRIPTION s CONNECTION '***'",
		"sqlcmd -S a -P b":                                           "***",
		`SELECT 1 FROM "Credentials" SET "Blob" WHERE Tokens > 1000`: `SELECT 1 FROM "Credentials" SET "Blob" WHERE Tokens > 1000`,
		"Data Source=a;Pwd=b":                                        "***",
	} {
		assert.Equal(t, want, Redact(sql))
		assert.Len(t, Blank(sql), len(sql))
	}
}

func TestParseCall(t *testing.T) {
	procedure, arguments := ParseCall("EXEC @r = [dbo].[P] @A = N'x', @B = @b OUTPUT, 5, @c")
	assert.Equal(t, "dbo.P", procedure)
	var described []string
	for _, argument := range arguments {
		described = append(described, argument.Name+" "+argument.Direction)
	}
	assert.Equal(t, []string{"@r ReturnValue", "@A Input", "@B Output", "@c Input"}, described)
	procedure, _ = ParseCall("EXEC sp_executesql @sql")
	assert.Empty(t, procedure)
}

func TestFingerprint(t *testing.T) {
	assert.Equal(t, Fingerprint("select a,b from T where c='x';"), Fingerprint("SELECT a, b\n  FROM t -- all\n WHERE c = 'x'"))
	assert.NotEqual(t, Fingerprint("select 'x'"), Fingerprint("select 'X'"))
}

func FuzzText(f *testing.F) {
	f.Add("SELECT [a].{0} FROM t WHERE pwd = 'x{?}' /* password: */ --")
	f.Add("EXEC @r = p @a = \"b\" OUT")
	f.Fuzz(func(t *testing.T, text string) {
		assert.Len(t, Blank(text), len(text))
		assert.True(t, !IsStatement(text) || Opens(text))
		ParseCall(text)
		CanContinue(text)
		IsClause(text)
		NamesProcedure(text)
	})
}
