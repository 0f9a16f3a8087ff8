package sqlddl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/catalog"
	"erkb/extractors/sqlddl"
	"erkb/extractors/sqlddl/ddltest"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

func replay(t testing.TB, dialect model.Dialect, sql string) (model.Schema, []model.Diagnostic) {
	job := ddltest.Job(t, nil)
	r := sqlddl.NewReplay(job, "sql", dialect)
	r.Run(sqlddl.Read(job, sqlscript.NewScript(sql, model.Location{File: "s.sql"}), dialect))
	database := r.Finish()[0]
	return database.Schema(), database.Diagnostics
}

type example struct{ name, sql, want string }

func check(t *testing.T, dialect model.Dialect, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			assert.Equal(t, e.want, strings.Join(ddltest.Print(replay(t, dialect, e.sql)), "; "))
		})
	}
}

func TestSQLServerGuards(t *testing.T) {
	const table = "CREATE TABLE T (Id int CONSTRAINT PK_T PRIMARY KEY, A int DEFAULT 1) CREATE INDEX IX ON T (A)\nGO\n"
	for guard, holds := range map[string]bool{
		"OBJECT_ID('T') IS NOT NULL":                                                                                                       true,
		"OBJECT_ID(N'[dbo].[t]', 'V') IS NOT NULL":                                                                                         false,
		"OBJECT_ID('other.T') > 0":                                                                                                         false,
		"OBJECT_ID('PK_T', 'PK') IS NULL":                                                                                                  false,
		"COL_LENGTH('dbo.T', 'B') IS NOT NULL":                                                                                             false,
		"COLUMNPROPERTY(OBJECT_ID('T'), 'A', 'AllowsNull') = 0":                                                                            false,
		"SCHEMA_ID('audit') IS NOT NULL":                                                                                                   false,
		"TYPE_ID('Phone') IS NOT NULL":                                                                                                     false,
		"INDEXPROPERTY(OBJECT_ID('T'), 'IX', 'IndexId') IS NULL":                                                                           false,
		"NOT EXISTS (SELECT 1 FROM sys.tables WHERE name = 't')":                                                                           false,
		"(SELECT COUNT(*) FROM sys.columns WHERE object_id = OBJECT_ID('T')) = 3":                                                          false,
		"NOT EXISTS (SELECT * FROM sys.indexes WITH (NOLOCK) WHERE name LIKE 'I_%')":                                                       false,
		"EXISTS (SELECT * FROM sys.objects WHERE name = 'T' AND type IN (N'P', 'V'))":                                                      false,
		"EXISTS (SELECT * FROM sys.foreign_keys WHERE parent_object_id = OBJECT_ID('T'))":                                                  false,
		"NOT EXISTS (SELECT * FROM dbo.sysobjects WHERE id = OBJECT_ID('T') AND OBJECTPROPERTY(id, 'IsUserTable') = 1)":                    false,
		"EXISTS (SELECT * FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_NAME = 'T' AND COLUMN_NAME = 'A' AND DATA_TYPE = 'bigint')":          false,
		"NOT EXISTS (SELECT 1 FROM sys.tables t JOIN sys.schemas s ON s.schema_id = t.schema_id WHERE s.name = 'dbo' AND t.name = 'T')":    false,
		"EXISTS (SELECT 1 FROM sys.columns c INNER JOIN sys.tables AS t ON t.object_id = c.object_id WHERE t.name = 'T' AND c.name = 'A')": true,
		// What cannot be known counts, whichever way it is asked.
		"EXISTS (SELECT * FROM T WHERE A = 1)":     true,
		"NOT EXISTS (SELECT * FROM T WHERE A = 1)": true,
		"@@VERSION LIKE '%Azure%'":                 true,
		"OBJECT_ID('tempdb..#x') IS NOT NULL":      true,
		"'$(Env)' = 'prod'":                        true,
		"@@ERROR = 0 AND 1 = 2":                    false,
	} {
		schema, diagnostics := replay(t, model.SQLServer, table+"IF "+guard+" CREATE TABLE Guarded (Id int)")
		assert.Equal(t, holds, len(schema.Entities) == 2, guard)
		assert.Empty(t, diagnostics, guard)
	}
}

func TestSQLServer(t *testing.T) {
	check(t, model.SQLServer, []example{
		{"else", "CREATE TABLE T (A int) IF OBJECT_ID('T') IS NULL CREATE TABLE T (B int) ELSE IF 1 = 1 ALTER TABLE T ADD C int ELSE DROP TABLE T", "dbo.T(A int, C int)"},
		{"a column that is there keeps its constraints", "CREATE TABLE T (A int UNIQUE) IF @@ERROR = 0 ALTER TABLE T ADD A int UNIQUE", "dbo.T(A int, UNIQUE [A])"},
		{"catch", "BEGIN TRY CREATE TABLE T (A int) END TRY BEGIN CATCH DROP TABLE T END CATCH", "dbo.T(A int)"},
		{"return ends the batch only", "CREATE TABLE T (A int) IF 1 = 1 RETURN ALTER TABLE T ADD B int\nGO\nALTER TABLE T ADD C int", "dbo.T(A int, C int)"},
		{"uncertain return", "IF @@ERROR <> 0 RETURN CREATE TABLE T (A int)", "dbo.T(A int)"},
		{"goto", "GOTO Done CREATE TABLE A (X int) Done: CREATE TABLE B (X int)", "dbo.B(X int)"},
		{"noexec", "SET NOEXEC ON\nGO\nCREATE TABLE A (X int)\nGO\nSET NOEXEC OFF\nGO\nCREATE TABLE B (X int)", "dbo.B(X int)"},
		{"uncertain assignment", "DECLARE @skip bit = 0 IF @@ERROR = 1 SET @skip = 1 IF @skip = 0 CREATE TABLE A (X int) IF @skip = 1 CREATE TABLE B (X int)", "dbo.A(X int); dbo.B(X int)"},
		{"built string", "DECLARE @t sysname = 'T', @s nvarchar(max) SET @s = N'CREATE TABLE ' + QUOTENAME(@t) SET @s += ' (A int)' EXEC sp_executesql @stmt = @s", "dbo.T(A int)"},
		{"generated drops", `CREATE TABLE T (A int PRIMARY KEY, B int UNIQUE) DECLARE @s nvarchar(max) = ''
			SELECT @s = @s + 'ALTER TABLE T DROP CONSTRAINT ' + name + ';' FROM sys.key_constraints WHERE parent_object_id = OBJECT_ID('T') EXEC (@s)`, "dbo.T(A int!, B int)"},
		{"default by subquery", `CREATE TABLE T (A int DEFAULT 1, B int DEFAULT 2) DECLARE @n sysname = (SELECT TOP 1 OBJECT_NAME(default_object_id)
			FROM sys.columns WHERE object_id = OBJECT_ID('T') AND name = 'B') EXEC ('ALTER TABLE T DROP CONSTRAINT ' + @n)`, "dbo.T(A int=1, B int)"},
		{"run-time text", "CREATE TABLE T (A int) DECLARE @n sysname SELECT @n = Name FROM Config\nEXEC ('ALTER TABLE T DROP COLUMN ' + @n)", "dbo.T(A int); read/unresolved s.sql:2"},
		{"runaway text", "DECLARE @s nvarchar(max) = 'DROP TABLE T ' " + strings.Repeat("SET @s += @s ", 99) + "EXEC (@s)", "read/unresolved s.sql:1"},
		{"system-given name", "CREATE TABLE Orders (Status int DEFAULT 1, Total int DEFAULT 2) ALTER TABLE Orders DROP CONSTRAINT DF__Orders__Statu__5AEE82B9", "dbo.Orders(Status int, Total int=2)"},
		{"schema elements", "CREATE SCHEMA s CREATE TABLE A (X int PRIMARY KEY) CREATE TABLE B (X int REFERENCES A); CREATE TABLE C (X int)", "s.A(X int*); s.B(X int); dbo.C(X int); B[X] -> A[X]"},
		{"alias nullability", "CREATE TYPE s.Flag FROM bit NOT NULL CREATE TABLE T (A s.Flag, B s.Flag NULL, C sysname, timestamp)", "dbo.T(A Flag!, B Flag, C sysname!, timestamp timestamp!)"},
		{"unguarded teardown first", "ALTER TABLE T DROP CONSTRAINT CK DROP TABLE T CREATE TABLE T (A int CONSTRAINT CK CHECK (A > 0))", "dbo.T(A int, CHECK CK[A > 0])"},
		{"mixed drops", "CREATE TABLE T (A int CONSTRAINT D DEFAULT 0, B int, C int, E int) ALTER TABLE T DROP CONSTRAINT D, COLUMN B, C", "dbo.T(A int, E int)"},
		{"designer rebuild", `CREATE TABLE T (A int) CREATE TABLE Tmp_T (A bigint NOT NULL) ALTER TABLE Tmp_T SET (LOCK_ESCALATION = TABLE)
			IF EXISTS (SELECT * FROM T) EXEC('INSERT INTO Tmp_T SELECT A FROM T') DROP TABLE T EXECUTE sp_rename N'dbo.Tmp_T', N'T', 'OBJECT'`, "dbo.T(A bigint!)"},
		{"rename without a kind", "CREATE TABLE T (A int) CREATE INDEX I ON T (A) WHERE [A] > 0\nGO\nsp_rename 'T.A', 'B'\nGO\nEXEC sp_rename 'dbo.T.I', 'J'", "dbo.T(B int, index J[B] [B] > 0)"},
		{"select into", "CREATE TABLE T (A int IDENTITY, B char(2)) SELECT A, B AS C, 1 AS D INTO U FROM T SELECT * INTO #x FROM T", "dbo.T(A int!+, B char(2)); dbo.U(A int!+, C char(2), D)"},
		{"drop existing", "CREATE TABLE T (A int, B int) CREATE INDEX I ON T (A) CREATE INDEX I ON T (B) WITH (DROP_EXISTING = ON)", "dbo.T(A int, B int, index I[B])"},
		{"broken statement", "CREATE TABLE A (X int)\nCREATE TABLE B (X int,\n  Y int NOT, Z int)\nCREATE TABLE C (X int)", "dbo.A(X int); dbo.C(X int); read/syntax s.sql:2"},
		{"unclosed parenthesis", "CREATE TABLE A (X int,\nCREATE TABLE B (X int)", "dbo.B(X int); read/syntax s.sql:1"},
		{"unclosed string", "CREATE TABLE A (X int)\nGO\nCREATE TABLE B (X char DEFAULT 'a)\nGO\nCREATE TABLE C (X int)", "dbo.A(X int); dbo.C(X int); read/syntax s.sql:3"},
		{"misspelt", "CREATE TABEL A (X int);\nCREAT TABLE B (X int);", "read/syntax s.sql:1; read/syntax s.sql:2"},
		{"twice", "CREATE TABLE T (A int)\nCREATE TABLE t (B int PRIMARY KEY)", "dbo.T(A int); model/duplicate-definition s.sql:2"},
		{"no such table", "ALTER TABLE T ADD A int", "model/dangling-reference s.sql:1"},
		{"dynamic lines", "PRINT 1\nEXEC('\nCREATE TABLE (')", "read/syntax s.sql:3"},
		{"a dry run", "CREATE TABLE A (X int) BEGIN TRAN\nGO\nALTER TABLE A ADD Y int\nGO\nROLLBACK TRAN", "dbo.A(X int)"},
		{"a savepoint", "BEGIN TRAN CREATE TABLE A (X int) SAVE TRAN s DROP TABLE A ROLLBACK TRAN s COMMIT", "dbo.A(X int)"},
		{"an inner commit", "BEGIN TRAN BEGIN TRAN CREATE TABLE A (X int) COMMIT ROLLBACK", ""},
		{"handlers of errors", "BEGIN TRAN CREATE TABLE A (X int) IF @@ERROR <> 0 ROLLBACK GOTO ok fail: ROLLBACK RETURN ok: COMMIT", "dbo.A(X int)"},
		{"a database made again", "USE S CREATE TABLE A (X int) USE master DROP DATABASE S CREATE DATABASE S USE S CREATE TABLE B (X int)", "dbo.B(X int)"},
		{"a database cleaned up", "DROP DATABASE IF EXISTS S USE S CREATE TABLE A (X int)\nUSE master DROP DATABASE S", "dbo.A(X int); read/unsupported s.sql:2"},
		{"bound defaults", "CREATE TABLE A (X int)\nEXEC sp_bindefault 'zero', 'A.X'\nEXEC sp_bindrule 'r', 'A.X'", "dbo.A(X int); read/unsupported s.sql:2"},
		{"a clone", "CREATE TABLE A (X int NOT NULL) CREATE TABLE B AS CLONE OF dbo.A AT '2024-01-01'", "dbo.A(X int!); dbo.B(X int!)"},
		{"a default before AS", "CREATE PROC P @s sysname = @@SERVERNAME AS INSERT INTO T SELECT 1", ""},
		{"database trigger", "DROP TRIGGER IF EXISTS G ON DATABASE", ""},
		{"permissions", "GRANT ALTER, CREATE TABLE, SELECT ON SCHEMA::dbo TO u WITH GRANT OPTION CREATE TABLE T (A int)", "dbo.T(A int)"},
		{"too deep", strings.Repeat("IF 1 = 1 ", 600) + "CREATE TABLE T (A int)", "read/limit s.sql:1"},
	})
}

func TestPostgres(t *testing.T) {
	check(t, model.Postgres, []example{
		{"folding", `CREATE TABLE Users (Id int); CREATE TABLE "Users" ("Id" int); ALTER TABLE USERS ADD Name text`, "public.users(id int, name text); public.Users(Id int)"},
		{"generated names", `CREATE TABLE t (a int PRIMARY KEY, b int UNIQUE CHECK (b > 0), c int); CREATE INDEX ON t (c); ALTER TABLE t RENAME TO u;
			ALTER TABLE u DROP CONSTRAINT t_pkey, DROP CONSTRAINT t_b_key, DROP CONSTRAINT t_b_check; DROP INDEX t_c_idx`, "public.u(a int!, b int, c int)"},
		{"dropped column takes its index", "CREATE TABLE t (a int, b text, CHECK (a < length(b))); CREATE INDEX i ON t (lower(b)); ALTER TABLE t DROP b", "public.t(a int)"},
		{"enum swap", `CREATE TYPE m AS ENUM ('a'); CREATE TABLE t (x m); CREATE TYPE m_new AS ENUM ('b'); ALTER TABLE t ALTER x TYPE m_new USING (x::text::m_new);
			ALTER TYPE m RENAME TO m_old; ALTER TYPE m_new RENAME TO m; DROP TYPE m_old; ALTER TYPE m RENAME VALUE 'b' TO 'c'`, "public.t(x m); enum m[c]"},
		{"do", `CREATE TABLE t (a int); DO $$ DECLARE n int; BEGIN
			IF EXISTS (SELECT 1 FROM information_schema.columns WHERE table_name = 't' AND column_name = 'z') THEN DROP TABLE t;
			ELSIF to_regclass('t') IS NOT NULL THEN EXECUTE 'ALTER TABLE t ADD b int'; ELSE DROP TABLE t; END IF;
			EXCEPTION WHEN others THEN DROP TABLE t; END $$; ALTER TABLE t ADD c int`, "public.t(a int, b int, c int)"},
		{"handler takes a duplicate", "CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE t ADD a int; EXCEPTION WHEN duplicate_column THEN NULL; END $$", "public.t(a int)"},
		{"inherits and like", "CREATE TABLE p (a int PRIMARY KEY DEFAULT 1); CREATE TABLE c (b int) INHERITS (p); CREATE TABLE l (LIKE p INCLUDING ALL); ALTER TABLE p ADD z int",
			"public.p(a int*=1, z int); public.c(a int!=1, b int, z int); public.l(a int*=1)"},
		{"using index", "CREATE TABLE t (a int); CREATE UNIQUE INDEX i ON t (a); ALTER TABLE t ADD PRIMARY KEY USING INDEX i", "public.t(a int*)"},
		{"if not exists keeps constraints out", "CREATE TABLE t (a int); ALTER TABLE t ADD COLUMN IF NOT EXISTS a int UNIQUE; CREATE TABLE IF NOT EXISTS t (b int PRIMARY KEY)", "public.t(a int)"},
		{"temporary", "CREATE TABLE t (a int); CREATE TEMP TABLE t (b int); CREATE INDEX ON t (b); DROP TABLE t", "public.t(a int)"},
		{"literals", `CREATE TABLE t (a text DEFAULT E'\'', b text DEFAULT $x$;$x$, c int[] DEFAULT ARRAY[1,2]::int[] NOT NULL, d interval day DEFAULT interval '1 day', key int, exclude bool)`,
			`public.t(a text=E'\'', b text=$x$;$x$, c int[]!=ARRAY[1,2]::int[], d interval day=interval '1 day', key int, exclude bool)`},
		{"exclusion", "CREATE TABLE t (a int, r tsrange, EXCLUDE USING gist (a WITH =, r WITH &&))", "public.t(a int, r tsrange, EXCLUDE [a rEXCLUDE USING gist (a WITH =, r WITH &&)])"},
		{"repeated key", "CREATE TABLE t (a serial PRIMARY KEY UNIQUE)", "public.t(a serial*+)"},
		{"as select", "CREATE TABLE t (a serial, b text); CREATE TABLE u AS SELECT a, b AS c FROM t WITH NO DATA", "public.t(a serial!+, b text); public.u(a integer, c text)"},
		{"cascading drops", `CREATE TYPE m AS ENUM ('a'); CREATE TABLE t (a int); CREATE TABLE u (a int, b m); CREATE VIEW v AS SELECT 1 FROM u JOIN public.t USING (a);
			CREATE VIEW w AS SELECT * FROM v; CREATE VIEW x AS SELECT a AS t FROM u; DROP TABLE t CASCADE; DROP TYPE m CASCADE`, "public.u(a int); public.x()"},
		{"schema elements", "CREATE TABLE p (a int PRIMARY KEY); CREATE SCHEMA s AUTHORIZATION u\nCREATE TABLE t (a int REFERENCES p) GRANT SELECT ON t TO u\nCREATE INDEX i ON t (a); CREATE TABLE z ()", "public.p(a int*); s.t(a int, index i[a]); public.z(); t[a] -> p[a]"},
		{"temporal keys", "CREATE TABLE a (id int, period daterange, PRIMARY KEY (id, period WITHOUT OVERLAPS)); CREATE TABLE b (id int, v daterange, FOREIGN KEY (id, PERIOD v) REFERENCES a (id, PERIOD period))", "public.a(id int*, period daterange*); public.b(id int, v daterange); b[id v] -> a[id period]"},
		{"transactions", "BEGIN; CREATE TABLE a (); SAVEPOINT s; DROP TABLE a; ROLLBACK TO SAVEPOINT s; END; START TRANSACTION; CREATE TABLE b (); ROLLBACK;", "public.a()"},
		{"a schema renamed twice", "CREATE TABLE a.t (); ALTER TABLE a.t RENAME TO u; ALTER SCHEMA a RENAME TO b; ALTER SCHEMA b RENAME TO c", "c.u()"},
		{"a typed table", "CREATE TYPE c AS (a int, b int); CREATE TABLE t OF c (PRIMARY KEY (a), b WITH OPTIONS DEFAULT 1_000);\nALTER TYPE c ADD ATTRIBUTE z int", "public.t(a int*, b int=1_000); read/unsupported s.sql:2"},
		{"a guarded enum", "CREATE TYPE e AS ENUM ('a'); DO $$ BEGIN IF NOT EXISTS (SELECT FROM pg_type) THEN CREATE TYPE e AS ENUM ('b'); END IF; END $$", "enum e[a]"},
		{"set_config", "SELECT pg_catalog.set_config('search_path', 'app, public', false); CREATE TABLE t (); DROP ROUTINE IF EXISTS f(int)", "app.t()"},
		{"cascading schema", "CREATE SCHEMA s; CREATE TABLE s.t (a int PRIMARY KEY); CREATE TABLE u (a int REFERENCES s.t); DROP SCHEMA s CASCADE", "public.u(a int)"},
	})
}

func TestMySQL(t *testing.T) {
	check(t, model.MySQL, []example{
		{"generated names", `CREATE TABLE p (a int KEY); CREATE TABLE t (a int, b int UNIQUE, FOREIGN KEY (a) REFERENCES p (a)); RENAME TABLE IF EXISTS t TO u;
			ALTER TABLE u DROP FOREIGN KEY u_ibfk_1, DROP INDEX b; DROP INDEX ` + "`PRIMARY`" + ` ON p`, "p(a int!); u(a int, b int)"},
		{"modify forgets", "CREATE TABLE t (a int NOT NULL DEFAULT 1, b int); ALTER TABLE t MODIFY a bigint AFTER b, ADD z int FIRST", "t(z int, b int, a bigint)"},
		{"index shrinks", "CREATE TABLE t (a int, b int, KEY k (a, b)); ALTER TABLE t DROP a", "t(b int, index k[b])"},
		{"key before its column", "CREATE TABLE t (a int); ALTER TABLE t ADD UNIQUE u (b), ADD (b int, c text), ENGINE=InnoDB", "t(a int, b int, c text, UNIQUE u[b])"},
		{"quotes", `CREATE TABLE db.t (a enum("x", 'y\'') DEFAULT "x" COMMENT "it's", 2fa bit(1) DEFAULT b'0') # don't`, `t(a enum("x",'y\'')="x", 2fa bit(1)=b'0')`},
		{"procedure without a delimiter", "CREATE TABLE t (a int); CREATE PROCEDURE p() BEGIN IF 1 THEN DROP TABLE t; END IF; DROP TABLE t; END; ALTER TABLE t ADD b int", "t(a int, b int)"},
		{"a swap of names", "CREATE TABLE t (a int, b char); ALTER TABLE t WAIT 5 CHANGE a b int NOT NULL, CHANGE b a char", "t(b int!, a char)"},
		{"a key by the name of its index", "CREATE TABLE t (a int, FOREIGN KEY k (a) REFERENCES t (a)); ALTER TABLE t DROP FOREIGN KEY k", "t(a int)"},
		{"a temporary table hides another", "CREATE TABLE t (a int); CREATE TEMPORARY TABLE t (z int); ALTER TABLE t ADD y int; DROP TEMPORARY TABLE t; ALTER TABLE t ADD b int", "t(a int, b int)"},
		{"DDL commits", "BEGIN; CREATE TABLE t (a int DEFAULT 1); CREATE TABLE u SELECT a FROM t; ROLLBACK;", "t(a int=1); u(a int=1)"},
		{"prepared", `CREATE TABLE t (a int); SET @s = (SELECT IF((SELECT COUNT(*) FROM INFORMATION_SCHEMA.COLUMNS WHERE table_name = 't' AND table_schema = DATABASE()
			AND column_name = 'a') > 0, 'ALTER TABLE t ADD b int;', 'SELECT 1')); PREPARE s FROM @s; EXECUTE s`, "t(a int, b int)"},
		{"partitions", "CREATE TABLE t (a int) ENGINE=InnoDB, DEFAULT CHARSET=utf8 /*!50100 PARTITION BY RANGE (a) (PARTITION p VALUES LESS THAN (5)) */;", "t(a int)"},
		{"or replace", "CREATE TABLE t (a int); CREATE OR REPLACE TABLE t (b int)", "t(b int)"},
		{"dumped view", "/*!50001 CREATE ALGORITHM=UNDEFINED */\n/*!50013 DEFINER=`root`@`%` SQL SECURITY DEFINER */\n/*!50001 VIEW `v` AS select 1 */;", "v()"},
	})
}

func TestSQLite(t *testing.T) {
	check(t, model.SQLite, []example{
		{"rowid", "CREATE TABLE a (id INTEGER PRIMARY KEY); CREATE TABLE b (id INTEGER PRIMARY KEY) WITHOUT ROWID", "a(id INTEGER*+); b(id INTEGER*)"},
		{"rebuild keeps keys by name", "CREATE TABLE p (a int PRIMARY KEY); CREATE TABLE c (a REFERENCES p); CREATE TABLE n (a text PRIMARY KEY); DROP TABLE p; ALTER TABLE n RENAME TO p",
			"c(a); p(a text*); c[a] -> p[a]"},
		{"legacy rename", `CREATE TABLE p (a int PRIMARY KEY); CREATE TABLE c (a REFERENCES p); PRAGMA legacy_alter_table = ON; ALTER TABLE p RENAME TO old;
			CREATE TABLE p (a text PRIMARY KEY); DROP TABLE old`, "c(a); p(a text*); c[a] -> p[a]"},
		{"strings as names", "CREATE TABLE 't' ('a' TEXT, b DEFAULT CURRENT_TIMESTAMP, PRIMARY KEY ('a') UNIQUE (b))", "t(a TEXT*, b=CURRENT_TIMESTAMP, UNIQUE [b])"},
		{"full text", "CREATE VIRTUAL TABLE f USING fts5(title, body UNINDEXED, tokenize = 'porter')", "f(title, body)"},
	})
}

func TestObjects(t *testing.T) {
	schema, diagnostics := replay(t, model.SQLServer, `CREATE TABLE T (A int IDENTITY(-5, 2), B char(1) COLLATE Latin1_General_BIN)
CREATE SEQUENCE s.Q AS int START WITH 7 INCREMENT BY -1 CYCLE CREATE SYNONYM Y FOR [Other]..[T]
CREATE TYPE L AS TABLE (Id int, PRIMARY KEY (Id))
GO
CREATE PROC P @a AS decimal(9, 2) = -1.5 OUTPUT, @l [dbo].[L] READONLY, -- as said
  @s nvarchar(max) = N'as' WITH EXECUTE AS OWNER AS SELECT 1
GO
CREATE FUNCTION F (@x int = NULL) RETURNS @r TABLE (V int NOT NULL) AS BEGIN RETURN END
GO
CREATE VIEW V (N) AS SELECT A FROM T
GO
ALTER VIEW V (M) AS SELECT B FROM T
GO
CREATE TRIGGER G ON dbo.T AFTER INSERT AS RETURN
GO
EXEC sp_addextendedproperty 'MS_Description', 'Mark', 'SCHEMA', 'dbo', 'VIEW', 'V', 'COLUMN', 'M'`)
	assert.Equal(t, "Mark", schema.Entities[1].Columns[0].Description)
	require.Empty(t, diagnostics)
	assert.Equal(t, &model.Identity{Seed: "-5", Increment: "2"}, schema.Entities[0].Columns[0].Identity)
	assert.Equal(t, "Latin1_General_BIN", schema.Entities[0].Columns[1].Collation)
	assert.Equal(t, &model.Script{Text: "ALTER VIEW V (M) AS SELECT B FROM T", Dialect: model.SQLServer, Location: model.Location{File: "s.sql", Line: 12}}, schema.Entities[1].Definition)
	sequence := schema.Sequences[0]
	assert.Equal(t, []any{"s.Q", "int", "7", "-1", true}, []any{sequence.QualifiedName(), sequence.Type, sequence.Start, sequence.Increment, sequence.Cycles})
	assert.Equal(t, "Other..T", schema.Synonyms[0].Target)
	assert.True(t, schema.UserTypes[0].Columns[0].IsRequired())
	assert.Equal(t, []*model.Parameter{
		{Name: "@a", Type: "decimal(9,2)", Default: "-1.5", IsOutput: true}, {Name: "@l", Type: "L", IsReadOnly: true}, {Name: "@s", Type: "nvarchar(max)", Default: "N'as'"},
	}, schema.Routines[0].Parameters)
	assert.Equal(t, []any{"TABLE", "V", "NULL"}, []any{schema.Routines[1].Returns, schema.Routines[1].Columns[0].Name, schema.Routines[1].Parameters[0].Default})
	assert.Equal(t, &model.Reference{Schema: "dbo", Entity: "T"}, schema.Routines[2].Table)
}

func TestPostgresObjects(t *testing.T) {
	schema, diagnostics := replay(t, model.Postgres, `CREATE DOMAIN yr AS int NOT NULL CHECK (VALUE > 1900);
CREATE TABLE t (y yr, d date) PARTITION BY RANGE (d); CREATE TABLE t1 PARTITION OF t FOR VALUES FROM (MINVALUE) TO ('2020-01-01');
CREATE FUNCTION f(double precision, OUT n int, s text DEFAULT 'x') RETURNS SETOF public.t LANGUAGE sql AS $$ SELECT 1 $$;
DROP FUNCTION IF EXISTS f(int); COMMENT ON FUNCTION f(double precision, text) IS 'Finds'`)
	require.Empty(t, diagnostics)
	require.Len(t, schema.Entities, 1)
	assert.Equal(t, "(d < '2020-01-01')", schema.Entities[0].PartitionBounds)
	assert.Equal(t, "int", schema.Entities[0].Columns[0].BaseType)
	assert.Equal(t, []string{"VALUE > 1900"}, schema.UserTypes[0].Checks)
	assert.Equal(t, []*model.Parameter{{Type: "double precision"}, {Name: "n", Type: "int", IsOutput: true}, {Name: "s", Type: "text", Default: "'x'"}}, schema.Routines[0].Parameters)
	assert.Equal(t, []string{"SETOF public.t", "Finds"}, []string{schema.Routines[0].Returns, schema.Routines[0].Description})
}

func TestFullText(t *testing.T) {
	schema, diagnostics := replay(t, model.SQLServer, `CREATE TABLE A (X text) CREATE TABLE B (X text)
CREATE FULLTEXT CATALOG C AS DEFAULT
CREATE FULLTEXT INDEX ON A (X LANGUAGE 1033) KEY INDEX PK ON (C, FILEGROUP F) WITH STOPLIST = SYSTEM, CHANGE_TRACKING AUTO
CREATE FULLTEXT INDEX ON dbo.B KEY INDEX [PK]
ALTER FULLTEXT INDEX ON B ENABLE
DROP FULLTEXT INDEX ON B`)
	assert.Empty(t, diagnostics)
	assert.Equal(t, []model.Trait{model.TraitFullText}, schema.Entities[0].Traits)
	assert.Empty(t, schema.Entities[0].Indexes)
	assert.Empty(t, schema.Entities[1].Traits)
}

func TestPostgresNamesakes(t *testing.T) {
	schema, diagnostics := replay(t, model.Postgres, `CREATE TABLE a (); CREATE TABLE b (); CREATE TABLE c ();
CREATE FUNCTION f(x int) RETURNS int AS ''; CREATE FUNCTION f(x varchar(5)) RETURNS int AS '';
CREATE FUNCTION f(x int[], OUT y int) AS ''; CREATE FUNCTION f(double precision) RETURNS int AS '';
CREATE OR REPLACE FUNCTION f(z integer) RETURNS int AS '';
DROP FUNCTION f(IN x character varying); DROP FUNCTION IF EXISTS f(uuid); DROP FUNCTION IF EXISTS f();
COMMENT ON FUNCTION f(int4[]) IS 'many'; ALTER FUNCTION f(float8) RENAME TO g;
CREATE FUNCTION touch() RETURNS trigger AS '';
CREATE TRIGGER touch BEFORE UPDATE ON a EXECUTE FUNCTION touch();
CREATE TRIGGER touch BEFORE UPDATE ON b EXECUTE FUNCTION touch();
CREATE TRIGGER touch BEFORE UPDATE ON c EXECUTE FUNCTION touch();
ALTER TABLE a RENAME TO z; DROP TRIGGER touch ON z; ALTER TRIGGER touch ON c RENAME TO poke;`)
	assert.Empty(t, diagnostics)
	var routines []string
	for _, routine := range schema.Routines {
		words := []string{routine.Name}
		if routine.Table != nil {
			words = append(words, "on", routine.Table.Entity)
		}
		for _, parameter := range routine.Parameters {
			words = append(words, parameter.Type)
		}
		routines = append(routines, strings.TrimSpace(strings.Join(append(words, routine.Description), " ")))
	}
	assert.Equal(t, []string{"f int[] int many", "g double precision", "f integer", "touch", "touch on b", "poke on c"}, routines)
}

func TestApplyCitesTheHostFile(t *testing.T) {
	c := catalog.New("efmigrations", model.SQLServer)
	c.Apply(model.Location{File: "M.cs", Line: 3}, catalog.CreateTable{Table: catalog.Name{Name: "T"}})
	sqlddl.Apply(ddltest.Job(t, nil), c, "UPDATE T SET A = 1\nALTER TABLE T ADD B int", model.Location{File: "M.cs", Line: 10})
	assert.Equal(t, model.Location{File: "M.cs", Line: 11}, c.Schema().Entities[0].Columns[0].Location)
}

func FuzzReplay(f *testing.F) {
	f.Add("CREATE TABLE a (b int PRIMARY KEY, c AS b + 1) IF EXISTS (SELECT * FROM sys.columns c WHERE c.name = 'b') EXEC sp_rename 'a.b', 'd'")
	f.Add("DECLARE @s nvarchar(9) = (SELECT TOP (1) name FROM sys.tables) SELECT @s += QUOTENAME(name) FROM sys.indexes EXEC (@s)")
	f.Add("CREATE TABLE a (b serial) PARTITION BY LIST (b); DO $$ BEGIN IF true THEN ALTER TABLE a INHERIT a; END IF; END $$;")
	f.Add("CREATE TABLE `a` (b int, KEY (b(3))); ALTER TABLE a CHANGE b c int FIRST; CREATE TABLE d AS SELECT * FROM a;")
	f.Fuzz(func(t *testing.T, sql string) {
		for _, dialect := range model.Dialects {
			_, diagnostics := replay(t, dialect, sql)
			for _, diagnostic := range diagnostics {
				assert.Positive(t, diagnostic.Line)
			}
		}
	})
}
