package expr

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
	"erkb/model/sqltype"
)

func TestSpellingsOfOneExpression(t *testing.T) {
	for dialect, expressions := range map[model.Dialect]map[string][]string{
		model.SQLServer: {
			"0":                                   {"((0))", "0.0", "CONVERT([bit],(0))", "CAST(0 AS bit)", "0.0E0"},
			"-1":                                  {"((-1))", "(-(1))"},
			"'it''s'":                             {"(N'it''s')"},
			"CURRENT_TIMESTAMP":                   {"(getdate())"},
			"a IN (2, 10)":                        {"([A]=(10) OR [A]=(2))"},
			"a >= 1 AND a <= 5":                   {"[a] between 1 and 5", "1 <= a and (a !> 5)"},
			"(a + b) * 1.0":                       {"(([a]+[b])*(1.0))"},
			"a - (b - c)":                         {"a-(b-c)"},
			"DATEADD(DAY, 1, \"due on\")":         {"dateadd(day,(1),[Due On])", "dateadd(dd, 1, [due on])"},
			"DATEPART(YEAR, d)":                   {"year(d)", "datepart(yy, d)"},
			"CASE WHEN a >= b THEN 1 ELSE 0 END":  {"iif(not a < b, 1, 0)"},
			"SYSTEM_USER":                         {"(suser_sname())"},
			"NEXTVAL('numbers')":                  {"NEXT VALUE FOR [dbo].[Numbers]"},
			"CASE WHEN a = 1 THEN 'x' END":        {"case a when 1 then 'x' else null end"},
			"a IS NOT NULL AND b NOT LIKE '[a]%'": {"NOT a IS NULL AND NOT [b] like '[a]%'"},
			"CONVERT(varchar(8), d, 112)":         {"convert([varchar](8),[d],(112))"},
			"exists (select 1 from t)":            {"EXISTS ( SELECT 1\nFROM [T] )"},
		},
		model.Postgres: {
			"s IN ('a', 'b')":      {"((s)::text = ANY ((ARRAY['b'::character varying, 'a'::character varying])::text[]))"},
			"s NOT IN ('a', 'b')":  {"s <> ALL (ARRAY['a', 'b'])"},
			"s NOT REGEXP '^a'":    {"s !~ $x$^a$x$::text"},
			"price > -1":           {"(price > ('-1'::integer)::numeric)"},
			"NEXTVAL('t_seq')":     {"nextval('public.t_seq'::regclass)"},
			"TRIM(s) <> ''":        {"TRIM(BOTH FROM s) != ''::text", "btrim(s) <> ''"},
			"d + INTERVAL '1 day'": {"(d + interval '1 day')"},
			"EXTRACT(YEAR, d)":     {"extract(year from d)"},
			"TRUE":                 {"true"},
		},
		model.MySQL: {"s = 'a' OR t": {"(`s` = _utf8mb4'a') || t", `s = "a" or t`}, "1": {"TRUE", "b'1'"}},
	} {
		for canonical, spellings := range expressions {
			for _, spelling := range append(spellings, canonical) {
				assert.Equal(t, canonical, Canonical(spelling, dialect), "%s in %s", spelling, dialect)
			}
		}
	}
}

func TestMeaningIsKept(t *testing.T) {
	for _, pair := range [][2]string{
		{"'a'", "'A'"}, {"a / 2", "a / 2.0"}, {"a + b * c", "(a + b) * c"}, {"a > 0", "a >= 0"}, {"10", "1"},
		{"a = 1 OR b = 1 AND c = 1", "(a = 1 OR b = 1) AND c = 1"}, {"CAST(a AS int)", "a"}, {"getdate()", "getutcdate()"},
	} {
		assert.NotEqual(t, Canonical(pair[0], model.SQLServer), Canonical(pair[1], model.SQLServer))
	}
}

func TestCanonicalDefault(t *testing.T) {
	assert.Equal(t, "0", CanonicalDefault("'0.00'", sqltype.Parse("decimal(9,2)", model.MySQL)))
	assert.Equal(t, "'0.00'", CanonicalDefault("'0.00'", sqltype.Parse("char(4)", model.MySQL)))
	assert.Equal(t, "1", CanonicalDefault("('True')", sqltype.Parse("bit", model.SQLServer)))
	for _, moment := range []string{"'1970-01-01T00:00:00.0000000+00:00'", "'1970-01-01 00:00:00+00'::timestamp with time zone"} {
		assert.Equal(t, "'1970-01-01 00:00:00+00:00'", CanonicalDefault(moment, sqltype.Parse("timestamptz", model.Postgres)))
	}
	assert.Empty(t, CanonicalDefault("(NULL)", sqltype.Parse("int", model.SQLServer)))
}

func TestMeaning(t *testing.T) {
	assert.Equal(t, Meaning("a > 0 AND (c = 1 OR b < a)", model.SQLServer), Meaning("([A]>[B] OR [C]=(1)) AND [A]>(0)", model.SQLServer))
	assert.NotEqual(t, Meaning("a < b", model.SQLServer), Meaning("b < a", model.SQLServer))
	assert.Equal(t, "LOWER(s) REGEXP 'a' AND kg * 1000 > -1",
		Meaning("((kg * (1000)::numeric) > '-1'::integer) AND lower((s)::text) OPERATOR(public.~) 'a'::public.citext", model.Postgres))
}

func TestTree(t *testing.T) {
	tree, err := Parse("t.[Qty] NOT BETWEEN 1 AND Most AND qty <> 3", model.SQLServer)
	require.NoError(t, err)
	assert.Equal(t, &Node{Kind: Between, Negated: true, Args: []*Node{node(Column, "Qty"), node(Number, "1"), node(Column, "Most")}}, tree.Args[0])
	assert.Equal(t, []string{"Qty", "Most"}, tree.Columns())
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("(", 9999) + "1", "1" + strings.Repeat("+1", 9999),
		strings.Repeat("CASE ", 60) + "a" + strings.Repeat(" WHEN 1 THEN 1 WHEN 2 THEN 2 END", 60),
	} {
		_, err := Parse(text, "")
		assert.ErrorIs(t, err, ErrTooDeep)
	}
	_, err := Parse("a = 0"+strings.Repeat(" OR a = 1", 9999), "")
	assert.NoError(t, err)
}

func FuzzCanonical(f *testing.F) {
	for _, seed := range []string{"a IN (1, 2)", "CASE a WHEN", "x::int[] ~* E'\\", "CONVERT(int,)", "$a$", "-.5e", "a IS", "a IN ()"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range model.Dialects {
			assert.Equal(t, Canonical(text, dialect), Canonical(" "+text, dialect))
			assert.Equal(t, Meaning(text, dialect), Meaning(" "+text, dialect))
		}
	})
}
