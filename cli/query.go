package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/urfave/cli/v2"

	"erkb/cli/query"
	"erkb/cli/render"
	"erkb/extractors"
	"erkb/extractors/repo"
	"erkb/model/ask"
)

func queryCommand() *cli.Command {
	return &cli.Command{
		Name:      "query",
		Usage:     "run a SELECT, in SQLite's dialect, over the knowledge base or over rows for its tables",
		ArgsUsage: "SQL [DIR]",
		Description: `The query runs on SQLite in memory, so it is in SQLite's dialect, whatever the schema's is.

erkb query "SELECT entity, name FROM columns WHERE name LIKE '%email%'"
erkb query --rows 50 "SELECT Status, sum(Total) FROM Orders GROUP BY Status"
erkb query --data exports "SELECT count(*) FROM Orders" --format csv

Without --rows or --data, the tables are:
` + query.CatalogGuide(),
		Flags: sourceFlags(
			&cli.StringSliceFlag{Name: "rows", Usage: "query the schema's own tables, with `N` generated rows in each, or with TABLE=N in one"},
			&cli.StringFlag{Name: "data", Usage: "query the schema's own tables, with a CSV or JSON file for each in `FOLDER`"},
			&cli.DurationFlag{Name: "timeout", Value: 30 * time.Second, Usage: "stop the query after `TIME`"},
			seedFlag(), formatFlag("table", "json", "csv"), outputFlag(),
		),
		Action: runQuery,
	}
}

func runQuery(c *cli.Context) error {
	if c.IsSet("rows") && c.IsSet("data") {
		return errors.New("give --rows or --data, not both")
	}
	result, err := loadArgument(c, 1, false)
	if err != nil {
		return err
	}
	defer result.Close()
	var folder *repo.Repo
	if c.IsSet("data") {
		if folder, err = repo.Locate(c.String("data")); err != nil {
			return err
		}
		defer folder.Close()
	}
	tables, err := queriedTables(c, result, folder)
	if err != nil {
		return err
	}
	database, err := query.Open(tables)
	if err != nil {
		return err
	}
	defer database.Close()
	statement, err := database.Prepare(c.Args().First())
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(c.Context, c.Duration("timeout"))
	defer cancel()
	rows, err := database.Run(limited, statement, 0)
	if err != nil {
		return err
	}
	return emit(c, map[string]func(io.Writer) error{"table": rows.WriteTable, "json": rows.WriteJSON, "csv": rows.WriteCSV}[c.String("format")])
}

func queriedTables(c *cli.Context, result *extractors.Result, data *repo.Repo) ([]query.Table, error) {
	switch {
	case data != nil:
		return query.FromFolder(result.KnowledgeBase, data, func(warning string) { fmt.Fprintln(c.App.ErrWriter, "warning:", render.Printable(warning)) })
	case c.IsSet("rows"):
		options, err := seedOptions(c, ask.NewIndex(result.KnowledgeBase))
		return query.Generated(result.KnowledgeBase, options), err
	default:
		return query.Catalog(result.KnowledgeBase, result.Usages), nil
	}
}
