package mcp

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors"
)

type client struct {
	*testing.T
	*sdk.ClientSession
}

// connect joins the SDK's client to a server through two pipes.
func connect(t *testing.T, folder string) client {
	requests, toServer := io.Pipe()
	replies, toClient := io.Pipe()
	served := make(chan error)
	go func() {
		served <- Serve(context.Background(), &sdk.IOTransport{Reader: requests, Writer: toClient}, "test",
			func() (*extractors.Result, error) { return extractors.Run(folder, extractors.Options{}) })
	}()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: replies, Writer: toServer}, nil)
	require.NoError(t, err)
	t.Cleanup(func() {
		session.Close()
		assert.NoError(t, <-served)
	})
	return client{t, session}
}

func (c client) try(tool string, pairs ...any) (text string, isError bool) {
	arguments := map[string]any{}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		arguments[pairs[0].(string)] = pairs[1]
	}
	result, err := c.CallTool(c.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	require.NoError(c, err)
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

func (c client) call(tool string, pairs ...any) string {
	text, isError := c.try(tool, pairs...)
	require.False(c, isError, text)
	return text
}

func (c client) refusal(tool string, pairs ...any) string {
	text, isError := c.try(tool, pairs...)
	require.True(c, isError, text)
	return text
}

const sample = "../../testdata/sample"

func TestTools(t *testing.T) {
	c := connect(t, sample)
	listed, err := c.ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.Len(t, listed.Tools, 8)
	for _, tool := range listed.Tools {
		assert.True(t, tool.Annotations.ReadOnlyHint, tool.Name)
	}
	assert.Contains(t, c.call("overview"), "tables in dbo: Authors, BookAuthors, Books")
	assert.Contains(t, c.call("search", "query", "receipts"), "column dbo.Customers.Email")
	assert.Contains(t, c.call("search", "query", "Custmers"), "table dbo.Customers")
	assert.Contains(t, c.call("describe", "name", "orders"), "dbo.OrderLines(OrderId)")
	assert.Contains(t, c.refusal("describe", "name", "Ordrs"), "did you mean Orders")
	joins := c.call("join_path", "from", "Customers", "to", "Authors")
	assert.Equal(t, 5, strings.Count(joins, "JOIN"))
	assert.Contains(t, c.call("check_sql", "sql", "SELECT * "+joins), "OK")
	assert.Contains(t, c.call("check_sql", "sql", "SELECT Totl FROM Orders"), "sql/unknown-column")
	assert.Contains(t, c.call("usages", "name", "Orders.Total"), "SalesReports.cs")
	assert.Contains(t, c.call("drift", "name", "Orders"), "GiftMessage")
	assert.Equal(t, "n\n7\n(1 row)", c.call("query", "sql", "SELECT count(*) AS n FROM entities WHERE kind = 'table'"))
	assert.Equal(t, "n\n25\n(1 row)", c.call("query", "sql", "SELECT count(*) AS n FROM dbo.Orders JOIN Customers c ON c.Id = CustomerId", "rows", 25))
}

func TestQueryCannotLeaveItsMemory(t *testing.T) {
	c, outside := connect(t, sample), filepath.Join(t.TempDir(), "out.db")
	for _, sql := range []string{
		"ATTACH '" + outside + "' AS x", "VACUUM INTO '" + outside + "'", "SELECT 1; ATTACH '" + outside + "' AS x",
		"WITH x AS (SELECT 1) DELETE FROM entities", "PRAGMA query_only = 0", "SELECT load_extension('x')", "SELECT zeroblob(1000000000)",
	} {
		c.refusal("query", "sql", sql)
	}
	assert.NoFileExists(t, outside)
	const endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) "
	assert.Contains(t, c.call("query", "sql", endless+"SELECT n FROM r"), "the first 2000 rows")
	assert.Contains(t, c.refusal("query", "sql", endless+"SELECT max(n) FROM r"), "stopped")
	assert.Contains(t, c.call("query", "sql", "SELECT count(*) FROM entities"), "8")
}

func TestAnswersFollowTheSources(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	write("a.sql", "CREATE TABLE Pets (Name int)")
	c := connect(t, folder)
	assert.Contains(t, c.call("describe", "name", "Pets"), "Name int")
	write("a.sql", "CREATE TABLE Pets (Nick int)")
	assert.Contains(t, c.call("describe", "name", "Pets"), "Nick int")
	write("b.sql", "CREATE TABLE Vets (Id int)")
	assert.Contains(t, c.call("query", "sql", "SELECT name FROM entities"), "Vets")
	write(".db-agent.json", "{")
	assert.Contains(t, c.refusal("overview"), ".db-agent.json:1")
	write(".db-agent.json", "{}")
	assert.Contains(t, c.call("overview"), "Vets")
}

func TestLongAnswersComeInPages(t *testing.T) {
	folder := t.TempDir()
	var script strings.Builder
	for i := range 500 {
		fmt.Fprintf(&script, "CREATE TABLE CustomerOrder%d (Id int PRIMARY KEY, Total money)\nGO\n", i)
	}
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a.sql"), []byte(script.String()), 0o666))
	c := connect(t, folder)
	overview := c.call("overview")
	assert.Equal(t, 500, strings.Count(overview, "CustomerOrder"))
	assert.LessOrEqual(t, len(overview), pageBytes)

	first, second := c.call("search", "query", "total"), c.call("search", "query", "total", "page", 2)
	assert.Contains(t, first, "[page 1 of 2")
	assert.Equal(t, 500, strings.Count(first+second, ".Total"))
	assert.Contains(t, c.refusal("search", "query", "total", "page", 3), "only 2 pages")
}
