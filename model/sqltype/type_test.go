package sqltype

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/model"
)

func TestSpellingsOfOneType(t *testing.T) {
	for dialect, types := range map[model.Dialect]map[string][]string{
		model.SQLServer: {
			"int":           {"INT", "[int]", "integer", "[sys].[int]"},
			"decimal(18,0)": {"decimal", "NUMERIC(18)", "dec ( 18 , 0 )"},
			"datetime2":     {"DATETIME2 (7)"},
			"datetime2(0)":  {"datetime2(0)"},
			"datetime":      {"DateTime"},
			"rowversion":    {"timestamp"},
			"nvarchar(max)": {"[nvarchar](MAX)", "national character varying(max)"},
			"nvarchar(128)": {"sysname"},
			"varchar(1)":    {"varchar"},
			"float":         {"float(53)", "double precision"},
			"real":          {"float(24)"},
			"tinyint":       {"TINYINT"},
			"hierarchyid":   {"[sys].[HierarchyId]"},
			"bit":           {"BIT"},
			"money":         {"MONEY"},
		},
		model.Postgres: {
			"integer":          {"int4", "serial", "INT"},
			"timestamptz":      {"timestamp(6) with time zone"},
			"timestamp(3)":     {"timestamp(3) without time zone"},
			"varchar(20)[]":    {"character varying(20)[]", "varchar(20) ARRAY", "varchar(20)[4]"},
			"numeric":          {"decimal"},
			"double precision": {"float8", "float"},
			"mood":             {`public."mood"`},
		},
		model.MySQL: {
			"int unsigned":      {"INT(10) UNSIGNED", "integer zerofill"},
			"tinyint(1)":        {"bool", "BOOLEAN"},
			"tinyint":           {"tinyint(4)"},
			"bigint unsigned":   {"serial"},
			"varchar(9)":        {"varchar(9) CHARACTER SET utf8mb4", "nvarchar(9)"},
			"datetime":          {"datetime(0)"},
			"enum('A','it''s')": {`ENUM("A", 'it\'s')`},
		},
		model.SQLite: {"integer": {"INT"}, "varchar": {"VARCHAR"}},
	} {
		for canonical, spellings := range types {
			for _, spelling := range append(spellings, canonical) {
				assert.Equal(t, canonical, Parse(spelling, dialect).String(), "%s in %s", spelling, dialect)
			}
		}
	}
}

func TestPortable(t *testing.T) {
	for text, want := range map[string]model.PortableType{
		"nvarchar(20)": model.TypeString, "nvarchar(max)": model.TypeText, "bit": model.TypeBoolean, "money": model.TypeFloat,
		"timestamp": model.TypeBinary, "uniqueidentifier": model.TypeUUID, "Phone": "",
	} {
		assert.Equal(t, want, Parse(text, model.SQLServer).Portable(), text)
	}
	assert.Equal(t, model.TypeDateTime, Parse("timestamp", "").Portable())
	assert.Equal(t, model.TypeString, Parse("String?", "").Portable())
}

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     Change
	}{
		{"int", "INTEGER", Same}, {"int", "bigint", Widened}, {"bigint", "int", Narrowed}, {"tinyint", "smallint", Widened},
		{"int", "decimal(10,0)", Widened}, {"int", "decimal(9,0)", Narrowed}, {"decimal(10,2)", "decimal(10,4)", Narrowed},
		{"decimal(10,2)", "decimal(12,4)", Widened}, {"varchar(9)", "nvarchar(9)", Widened}, {"nvarchar(9)", "varchar(90)", Narrowed},
		{"varchar(9)", "varchar(max)", Widened}, {"datetime", "datetime2", Widened}, {"datetime2", "date", Narrowed},
		{"datetimeoffset", "datetime2", Narrowed}, {"int", "uniqueidentifier", Replaced}, {"real", "float", Widened},
		{"enum('a')", "enum('a','b')", Widened}, {"Phone", "Fax", Replaced},
	} {
		assert.Equal(t, c.want, Compare(Parse(c.from, model.SQLServer), Parse(c.to, model.SQLServer)), "%s to %s", c.from, c.to)
	}
}

func TestFits(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"string", "nvarchar(40)"}: true, {"varchar", "nvarchar(max)"}: true, {"varchar(40)", "nvarchar(40)"}: true,
		{"varchar(50)", "nvarchar(40)"}: false, {"int", "bigint"}: true, {"bigint", "int"}: false, {"bool", "bit"}: true,
		{"float", "decimal(9,2)"}: true, {"decimal(9,3)", "decimal(9,2)"}: false, {"timestamp", "datetime2"}: true,
		{"string", "int"}: false, {"int", "date"}: false, {"OrderStatus", "int"}: true, {"number", "int"}: true,
	} {
		assert.Equal(t, want, Fits(Parse(pair[0], ""), Parse(pair[1], model.SQLServer)), "%v", pair)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"decimal(18, 2)", "enum('a''", "[x][]", "int unsigned", ")("} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range append([]model.Dialect{""}, model.Dialects...) {
			parsed := Parse(text, dialect)
			assert.Equal(t, Same, Compare(parsed, parsed))
		}
	})
}
