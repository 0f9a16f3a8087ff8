package check

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

func TestABaselineOfTheFirstVersionHidesWhatItHolds(t *testing.T) {
	baseline, err := ParseBaseline(`{"formatVersion": 1, "findings": [
		{"rule": "lint/no-primary-key", "subject": "Log", "count": 1},
		{"rule": "drift/column-type", "file": "a.cs", "subject": "sales.Orders.Total", "detail": "int against money", "count": 1},
		{"rule": "sql/unknown-table", "file": "q.sql", "detail": "there is no table Logs, says b.sql", "count": 1}]}`)
	require.NoError(t, err)
	at := func(file string) model.Location { return model.Location{File: file, Line: 70} }
	lint := model.Diagnostic{Rule: "lint/no-primary-key", Schema: "dbo", Entity: "Log", Location: at("moved.sql"), Message: "in other words"}
	drift := model.Diagnostic{Rule: "drift/column-type", Schema: "sales", Entity: "Orders", Column: "Total", Actual: "int", Expected: "money", Location: at("a.cs")}
	query := model.Diagnostic{Rule: "sql/unknown-table", Location: at("q.sql"), Message: "there is no table Logs, says b.sql:12; did you mean Log?"}
	worse := drift
	worse.Actual = "bit"
	assert.Equal(t, []model.Diagnostic{worse, query}, baseline.Subtract([]model.Diagnostic{lint, drift, query, worse, query}))
}

func TestSettingsThatCannotBeMeant(t *testing.T) {
	for settings, cause := range map[string]string{
		`["lint/*"]`:                        "must be an object",
		`{"lint/*": "fatal"}`:               `unknown severity "fatal"`,
		`{"lint/*": {"exclusions": ["a"]}}`: `a list "exclude"`,
		`{"style/*": "off"}`:                "no rule matches",
	} {
		_, err := New(Config{Settings: json.RawMessage(settings)})
		assert.ErrorContains(t, err, cause)
	}
}

func TestTheNarrowestSettingWins(t *testing.T) {
	checker, err := New(Config{Settings: json.RawMessage(`{"*": "off", "lint": "note", "lint/no-primary-key": "error"}`)})
	require.NoError(t, err)
	assert.Equal(t, []model.Diagnostic{{Rule: "lint/cascade-paths", Severity: model.Note}, {Rule: "lint/no-primary-key", Severity: model.Error}},
		checker.Filter(&model.KnowledgeBase{}, []model.Diagnostic{{Rule: "drift/index"}, {Rule: "lint/cascade-paths"}, {Rule: "lint/no-primary-key"}}))
}
