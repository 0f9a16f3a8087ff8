package eval

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"testing"

	_ "github.com/mattn/go-sqlite3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"erkb/model"
	"erkb/model/expr"
)

func evaluate(dialect model.Dialect, text string) (Value, error) {
	tree, err := expr.Parse(text, dialect)
	if err != nil {
		return Value{}, err
	}
	row := Row{Dialect: dialect, Column: func(*expr.Node) (Value, error) { return Value{}, nil }}
	return row.Eval(tree)
}

func TestConditionsThatHold(t *testing.T) {
	for dialect, conditions := range map[model.Dialect][]string{
		model.SQLServer: {
			"'a' = 'A '", "'B7' LIKE '[a-c][0-9]'", "'50%' LIKE '%!%' ESCAPE '!'", "LEN('ab  ') = 2", "7 / 2 = 3", "'a' + 'b' = 'ab'",
			"DATEADD(MONTH, 1, '2024-01-31') = '20240229'", "DATEDIFF(YEAR, '2023-12-31', '2024-01-01') = 1", "ISJSON('1') = 0",
			"0.1 + 0.2 = 0.3", "x IS NULL OR dbo.Unknown(x) = 1", "SUBSTRING('abc', 0, 2) = 'a'",
		},
		model.Postgres: {
			"'a' <> 'A'", "'[a]' LIKE '[a]'", "'ab' SIMILAR TO '(a|c)_'", "'Ab' ~* '^ab$'", "num_nonnulls(1, NULL) = 1",
			"DATE '2024-03-01' - DATE '2024-02-01' = 29", "TIMESTAMP '2024-01-01 00:00:00' + interval '1 day 01:00:00' = '2024-01-02 01:00:00'",
			"2 = ANY (ARRAY[1, 2])", "NULL IS DISTINCT FROM 1",
		},
		model.MySQL: {"7 / 2 = 3.5", "7 DIV 2 = 3", "'Ab' REGEXP '^ab'"},
	} {
		for _, condition := range conditions {
			value, err := evaluate(dialect, condition)
			if assert.NoError(t, err, condition) {
				assert.True(t, value.Is(true), condition)
			}
		}
	}
}

func TestUnknownFunctionIsAnError(t *testing.T) {
	_, err := evaluate(model.SQLServer, "dbo.IsValid(NULL) = 1")
	assert.ErrorContains(t, err, "DBO.ISVALID")
}

func TestAgreesWithSQLite(t *testing.T) {
	database, err := sql.Open("sqlite3", ":memory:")
	require.NoError(t, err)
	defer database.Close()
	var draw func(t *rapid.T, depth int) string
	draw = func(t *rapid.T, depth int) string {
		if depth == 0 {
			return rapid.SampledFrom([]string{"NULL", "0", "1", "2", "7", "(-3)", "length('ab')"}).Draw(t, "leaf")
		}
		return fmt.Sprintf(rapid.SampledFrom([]string{
			"(%s + %s * %s)", "(%s - %s %% 2 < %s)", "(%s AND %s OR %s)", "(NOT %s = %s OR %s IS NULL)", "(%s NOT IN (%s, %s))", "(%s BETWEEN %s AND %s)",
			"(CASE WHEN %s THEN %s ELSE %s END)", "coalesce(%s, nullif(%s, %s))", "(abs(%s) / 2 >= (%s IS NOT %s))",
		}).Draw(t, "form"), draw(t, depth-1), draw(t, depth-1), draw(t, depth-1))
	}
	for example := range 1000 {
		text := rapid.Custom(func(t *rapid.T) string { return draw(t, 2) }).Example(example)
		var want sql.NullInt64
		require.NoError(t, database.QueryRow("SELECT "+text).Scan(&want), text)
		got, err := evaluate(model.SQLite, text)
		require.NoError(t, err, text)
		assert.Equal(t, want, sql.NullInt64{Int64: got.Int, Valid: got.Kind != Null}, text)
	}
}

func TestSamplesFitTheirPattern(t *testing.T) {
	row, random := Row{Dialect: model.SQLServer}, rand.New(rand.NewPCG(1, 1))
	for text, operator := range map[string]string{"[A-Z][0-9]-%x_": "LIKE", `^\+?\d{3,5}(-[a-f]+)*$`: "REGEXP", "[0-9]?*": "GLOB"} {
		pattern, err := row.Pattern(operator, text, "")
		require.NoError(t, err)
		for range 20 {
			sample := pattern.Sample(random)
			assert.True(t, pattern.Matches(sample), "%s: %s", text, sample)
		}
	}
}

func FuzzEval(f *testing.F) {
	for _, seed := range []string{"left(x, 9) LIKE '[a'", "DATEADD(DAY, 1, 2) > interval '1'", "substr('é', -5, 99999999999)", "iif(1, 2)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range model.Dialects {
			first, _ := evaluate(dialect, text)
			second, _ := evaluate(dialect, text)
			assert.Equal(t, first.String(), second.String())
		}
	})
}
