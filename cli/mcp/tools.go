package mcp

import (
	"context"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"erkb/cli/answer"
	"erkb/cli/query"
	"erkb/cli/render"
	"erkb/cli/rows"
	"erkb/model"
	"erkb/model/seed"
)

// The limits of the query tool.
const (
	queryTime        = 5 * time.Second
	maxResultRows    = 2000
	maxGeneratedRows = 1000
)

type nameInput struct {
	Name string `json:"name" jsonschema:"such as Orders, Sales.Orders or Orders.Total"`
	paged
}

type searchInput struct {
	Query string `json:"query" jsonschema:"words to find"`
	paged
}

type pathInput struct {
	From string `json:"from" jsonschema:"the first table"`
	To   string `json:"to" jsonschema:"the last table"`
	paged
}

type checkInput struct {
	SQL      string `json:"sql"`
	Database string `json:"database,omitempty" jsonschema:"where the repository has several"`
	Dialect  string `json:"dialect,omitempty" jsonschema:"sqlserver, postgres, mysql or sqlite; the database's own by default"`
	paged
}

type driftInput struct {
	Name string `json:"name,omitempty" jsonschema:"keep to this table"`
	paged
}

type queryInput struct {
	SQL  string `json:"sql" jsonschema:"one SELECT in SQLite's dialect"`
	Rows int    `json:"rows,omitempty" jsonschema:"query the schema's own tables, each with this many generated rows, and not the catalog"`
	paged
}

func addTools(server *sdk.Server, s *state) {
	addTool(server, s, "overview", "The databases, and the name of every table and view by schema.",
		func(context.Context, paged) (answer.Answer, error) { return s.Overview(), nil })
	addTool(server, s, "search", "Find tables, columns, enums and routines by words in their names and descriptions.",
		func(_ context.Context, in searchInput) (answer.Answer, error) { return s.Search(in.Query), nil })
	addTool(server, s, "describe", "One table, view, enum or routine: columns, keys, checks, relationships, sources and drift.",
		func(_ context.Context, in nameInput) (answer.Answer, error) { return s.Show(in.Name) })
	addTool(server, s, "join_path", "The shortest joins between two tables, as a FROM clause.",
		func(_ context.Context, in pathInput) (answer.Answer, error) { return s.Path(in.From, in.To, "") })
	addTool(server, s, "check_sql", "Check SQL against the schema without running it: names, types, inserts, procedure calls and joins.",
		func(_ context.Context, in checkInput) (answer.Answer, error) {
			dialect, err := model.ParseDialect(in.Dialect)
			return s.CheckSQL(in.SQL, in.Database, dialect), err
		})
	addTool(server, s, "usages", "The views, routines, mappings and code that use a table, column or routine.",
		func(_ context.Context, in nameInput) (answer.Answer, error) { return s.Usages(in.Name) })
	addTool(server, s, "drift", "Where the sources of the schema (DDL, ORM, diagrams) disagree.",
		func(_ context.Context, in driftInput) (answer.Answer, error) { return s.Drift(in.Name) })
	addTool(server, s, "query", "Run one SELECT on SQLite, in its dialect, over these catalog tables, or with rows over generated data:\n"+query.CatalogGuide(), s.query)
}

func (s *state) query(ctx context.Context, in queryInput) (reply answer.Answer, err error) {
	database := s.catalog
	switch {
	case in.Rows < 0 || in.Rows > maxGeneratedRows:
		return reply, fmt.Errorf("rows takes 1 to %d", maxGeneratedRows)
	case in.Rows > 0:
		options := seed.Options{Seed: 1, Words: rows.Words, Rows: func(*model.Entity) int { return in.Rows }}
		if database, err = query.Open(query.Generated(s.Result.KnowledgeBase, options)); err != nil {
			return reply, err
		}
		defer database.Close()
	case database == nil:
		if database, err = query.Open(query.Catalog(s.Result.KnowledgeBase, s.Result.Usages)); err != nil {
			return reply, err
		}
		s.catalog = database
	}
	statement, err := database.Prepare(in.SQL)
	if err != nil {
		return reply, err
	}
	limited, cancel := context.WithTimeout(ctx, queryTime)
	defer cancel()
	result, err := database.Run(limited, statement, maxResultRows)
	if err != nil {
		return reply, err
	}
	ending := fmt.Sprintf("(%s)", render.Counted(len(result.Rows), "row"))
	if result.HasMore {
		ending = fmt.Sprintf("(the first %d rows; narrow the query for the rest)", maxResultRows)
	}
	return answer.Answer{Lines: append(result.Lines(false), ending)}, nil
}
