package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
	"erkb/model/check"
)

func awkwardFindings() *Findings {
	return &Findings{Version: "0.1.0", Rules: check.Rules(), Lines: func(string) []string { return nil }, Diagnostics: []model.Diagnostic{
		{Rule: "drift/column-type", Severity: model.Warning, Message: "100%\n::error::x ##vso[task.x] | `@all` \x1b[2J",
			Location: model.Location{File: "a b/c,d:é#.sql", Line: 3, EndLine: 4}, Related: &model.Location{File: "db"}},
		{Rule: "read/io", Severity: model.Note, Message: "cannot list the folder", Location: model.Location{File: "db"}},
		{Rule: "sql/syntax", Severity: model.Error, Message: "[a](b)", Location: model.Location{File: "q.sql", Line: 1}, Offset: 8},
	}}
}

func TestARepositorysTextStaysText(t *testing.T) {
	var github, text, markdown, sarif strings.Builder
	findings := awkwardFindings()
	findings.GitHub(&github)
	findings.Text(&text, false)
	findings.Markdown(&markdown)
	require.NoError(t, findings.SARIF(&sarif))

	assert.Equal(t, 3, strings.Count(github.String(), "\n"))
	assert.Contains(t, github.String(), "::warning file=a b/c%2Cd%3Aé#.sql,line=3,endLine=4,title=drift/column-type::100%25%0A::error::x")
	assert.Contains(t, github.String(), "::notice file=db,title=read/io::")
	assert.NotContains(t, text.String(), "##vso[")
	assert.NotContains(t, text.String()+github.String()+markdown.String(), "\x1b")
	assert.Contains(t, markdown.String(), "| `` 100% ::error::x ## vso[task.x] \\| `@all` ")
	assert.Contains(t, sarif.String(), `"uri": "a%20b/c,d:%C3%A9%23.sql"`)
}

func TestExcerpt(t *testing.T) {
	for _, c := range []struct {
		lines        []string
		finding      model.Diagnostic
		want, marked string
	}{
		{[]string{"\tÉtat int, [Id] int"}, model.Diagnostic{Column: "id"}, "\tÉtat int, [Id] int", "Id"},
		{[]string{"SELECT a"}, model.Diagnostic{Offset: 99}, "SELECT a", "a"},
		{[]string{strings.Repeat("x ", 300) + "Id"}, model.Diagnostic{Offset: 601}, strings.Repeat("x ", 20) + "Id", "Id"},
		{[]string{`Connect("Server=db;Password=hunter2", Id)`}, model.Diagnostic{Column: "Id"}, "", ""},
		{[]string{"INSERT Users (Name, Password)", "VALUES ('a', 'hunter2', 1)"}, model.Diagnostic{}, "VALUES ('************', 1)", "VALUES"},
	} {
		c.finding.Line = len(c.lines)
		text, start, width := excerpt(c.lines, c.finding)
		assert.Equal(t, c.want, text)
		assert.Equal(t, c.marked, string([]rune(text)[start:start+width]))
	}
}
