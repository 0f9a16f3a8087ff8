package sqlfiles

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/extractors/source"
	"erkb/extractors/sqlddl/ddltest"
)

// sources prints each source as its path, dialect and schema, or the reason why it is not used.
func sources(t *testing.T, files map[string]string) []string {
	var lines []string
	for _, candidate := range NewExtractor(func(*source.Job, string) bool { return false }).Find(ddltest.Job(t, files)) {
		for _, read := range candidate.Read() {
			if read.Unused != "" {
				lines = append(lines, read.Path+": "+read.Unused)
			} else if printed := ddltest.Print(read.Schema, read.Diagnostics); printed != nil {
				lines = append(lines, fmt.Sprintf("%s %s: %s", read.Path, read.Dialect, strings.Join(printed, "; ")))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestGrouping(t *testing.T) {
	const a, b = "CREATE TABLE A (X int);", "CREATE TABLE B (X int);"
	for name, example := range map[string]struct {
		files map[string]string
		want  []string
	}{
		"an alter waits for its table": {
			map[string]string{"db/a_keys.sql": "CREATE TABLE C (X int) IF OBJECT_ID('A') IS NOT NULL ALTER TABLE A ADD Y int", "db/tables/z.sql": a, "db/drop.sql": "DROP TABLE A", "db/report.sql": "SELECT * INTO Backup1 FROM A"},
			[]string{"db sqlserver: dbo.A(X int, Y int); dbo.C(X int)", "db/drop.sql: it only drops objects"},
		},
		"full scripts are alternatives": {
			map[string]string{"big.sql": a + b, "small.sql": a + b},
			[]string{"big.sql sqlserver: dbo.A(X int); dbo.B(X int)", "small.sql sqlserver: dbo.A(X int); dbo.B(X int)"},
		},
		"one table in two files is a mistake": {
			map[string]string{"db/A.sql": a, "db/A_copy.sql": a},
			[]string{"db sqlserver: dbo.A(X int); model/duplicate-definition db/A_copy.sql:1"},
		},
		"a folder for each dialect": {
			map[string]string{"m/mysql/1.sql": a, "m/postgres/1.sql": a},
			[]string{"m/mysql/1.sql mysql: A(X int)", "m/postgres/1.sql postgres: public.a(x int)"},
		},
		"versions in folders": {
			map[string]string{"m/1.10/a.sql": "ALTER TABLE A DROP COLUMN Y", "m/1.9/a.sql": "ALTER TABLE A ADD Y int, Z int", "m/1.9/b.sql": a, "m/1.10/a_rollback.sql": "DROP TABLE A"},
			[]string{"m sqlserver: dbo.A(X int, Z int)"},
		},
		"a step may be about going down": {
			map[string]string{"m/1_init-up.sql": a, "m/1_init-down.sql": "DROP TABLE A", "m/2_scale_it_down.sql": b},
			[]string{"m sqlserver: dbo.A(X int); dbo.B(X int)"},
		},
		"a step may be about undoing": {
			map[string]string{"m/1_init.sql": a, "m/1_init_undo.sql": "DROP TABLE A", "m/2_support_undo.sql": b},
			[]string{"m sqlserver: dbo.A(X int); dbo.B(X int)"},
		},
		"a series with a prefix of its own": {
			map[string]string{"db/shop-1.9.sql": a, "db/shop-1.10.sql": "DROP TABLE A CREATE TABLE A (Y int)"},
			[]string{"db sqlserver: dbo.A(Y int)"},
		},
		"a loose script may drop an index": {
			map[string]string{"db/a.sql": a + "CREATE INDEX I ON A (X) CREATE INDEX J ON A (X)", "db/tuning.sql": "DROP INDEX I ON A", "db/drop_indexes.sql": "DROP INDEX J ON A"},
			[]string{"db sqlserver: dbo.A(X int, index J[X])", "db/drop_indexes.sql: it only drops objects"},
		},
		"postgrator": {
			map[string]string{"m/001.do.first_table.sql": a, "m/001.undo.first_table.sql": "DROP TABLE A"},
			[]string{"m/001.do.first_table.sql sqlserver: dbo.A(X int)"},
		},
		"jinja": {
			map[string]string{"t/create.sql": "CREATE TABLE {% if a %}x{% endif %}", "t/model.sql": "{% if a %}SELECT 1{% endif %}"},
			[]string{"t/create.sql: it is a Jinja template, whose SQL is known only at run time"},
		},
		"dbmate": {
			map[string]string{"m/1_a.sql": "-- migrate:up transaction:false\nCREATE TABLE a (x serial);\n-- migrate:down\nDROP TABLE a;"},
			[]string{"m/1_a.sql postgres: public.a(x serial!+)"},
		},
		"tern": {
			map[string]string{"m/1_a.sql": "create table a (x serial);\n---- create above / drop below ----\ndrop table a;"},
			[]string{"m/1_a.sql postgres: public.a(x serial!+)"},
		},
		"placeholders": {
			map[string]string{"flyway.conf": "flyway.placeholders.p = app_", "sql/V1__a.sql": "CREATE TABLE ${flyway:defaultSchema}.${p}A (X int)\nCREATE TABLE ${q}.B (X int) CREATE TABLE ${q}.C (X int)"},
			[]string{"sql/V1__a.sql sqlserver: dbo.app_A(X int); ${q}.B(X int); ${q}.C(X int); read/unresolved sql/V1__a.sql:2"},
		},
		"steps build on a baseline elsewhere": {
			map[string]string{"db/base.sql": a, "ops/patches/001.sql": "ALTER TABLE A ADD Y int"},
			[]string{"db sqlserver: dbo.A(X int, Y int)"},
		},
		"upgrades of a current script": {
			map[string]string{"install.sql": a + b, "upgrades/2.0.sql": b + "ALTER TABLE A DROP COLUMN X"},
			[]string{"install.sql sqlserver: dbo.A(X int); dbo.B(X int)", "upgrades/2.0.sql: it upgrades older versions of the schema in install.sql"},
		},
		"a later full script supersedes": {
			map[string]string{"schema_v9.sql": a + b + "CREATE TABLE Old (X int)", "schema_v10.sql": a + b},
			[]string{"schema_v10.sql sqlserver: dbo.A(X int); dbo.B(X int)", "schema_v9.sql: its tables are defined anew by schema_v10.sql"},
		},
		"use keeps databases apart": {
			map[string]string{"all.sql": "USE One\n" + a + "\nUSE Two\nCREATE TABLE A (Y int)"},
			[]string{"all.sql sqlserver: dbo.A(X int)", "all.sql sqlserver: dbo.A(Y int)"},
		},
		"modules of one database join": {
			map[string]string{"db/hr/s.sql": a, "db/sales/s.sql": b},
			[]string{"db sqlserver: dbo.A(X int); dbo.B(X int)"},
		},
		"services stay apart": {
			map[string]string{"orders/db/s.sql": a, "users/db/s.sql": b},
			[]string{"orders/db/s.sql sqlserver: dbo.A(X int)", "users/db/s.sql sqlserver: dbo.B(X int)"},
		},
		"patches of an ORM's tables make no noise": {map[string]string{"fix.sql": "ALTER TABLE A ADD Y int"}, nil},
		"the project names the dialect": {
			map[string]string{"go.mod": "require github.com/jackc/pgx/v5 v5.0.0", "db/s.sql": a},
			[]string{"db/s.sql postgres: public.a(x int)"},
		},
		"the grammar names the dialect": {map[string]string{"s.sql": "CREATE TABLE A (X int, FOREIGN KEY k (X) REFERENCES A (X))"}, []string{"s.sql mysql: A(X int); A[X] -> A[X]"}},
		"a path outranks text that parses in its dialect": {
			map[string]string{"sqlite/s.sql": "CREATE TABLE a (a jsonb, b jsonb, c jsonb, d jsonb, e jsonb, f jsonb)"},
			[]string{"sqlite/s.sql sqlite: a(a jsonb, b jsonb, c jsonb, d jsonb, e jsonb, f jsonb)"},
		},
		"text that does not parse outranks a path": {
			map[string]string{"mysql/1_a.sql": "CREATE TABLE A (X timestamp with time zone);", "mysql/2_b.sql": b},
			[]string{"mysql postgres: public.a(x timestamp with time zone); public.b(x int)"},
		},
		"helpers of EF Core's migrations": {
			map[string]string{
				"p/Migrations/ShopModelSnapshot.cs": `b.ToTable("A");`, "p/Helpers/1_Up_A.sql": a + "ALTER TABLE B ADD Y int",
				"p/Helpers/1_Down_A.sql": "CREATE TABLE Old (X int)",
			},
			[]string{"p/Helpers/1_Up_A.sql: it helps the migrations whose result is in p/Migrations/ShopModelSnapshot.cs"},
		},
		"placeholders of other tools": {
			map[string]string{
				".db-agent.json": `{"erkb": {"variables": {"Namespace": "auth"}}}`,
				"pg/1.sql":       `CREATE TABLE {{ index .Options "Namespace" }}.a (x int[] DEFAULT '{{1}}');`,
				"pg/2.sql":       "CREATE TABLE @extschema@.b (x int);\nCREATE TABLE [[namespace]].c (x int);",
			},
			[]string{"pg postgres: auth.a(x int[]='{{1}}'); ${extschema}.b(x int); auth.c(x int); read/unresolved pg/2.sql:1"},
		},
		"exports and other engines": {
			map[string]string{"out.sql": "-- Generated by erkb\n" + a, "ora.sql": "CREATE TABLE a (x VARCHAR2(9));"},
			[]string{"ora.sql: it is written for Oracle, a dialect that erkb does not read", "out.sql: " + source.UnusedExport},
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, example.want, sources(t, example.files)) })
	}
}
