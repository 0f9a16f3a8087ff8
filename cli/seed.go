package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	"erkb/cli/rows"
	"erkb/model"
	"erkb/model/ask"
	"erkb/model/seed"
	"erkb/model/sqltext"
)

func seedCommand() *cli.Command {
	return &cli.Command{
		Name:      "seed",
		Usage:     "write test rows that satisfy the keys and checks",
		ArgsUsage: "[DIR]",
		Description: `erkb seed --rows 100 -o seed.sql
erkb seed --rows 1000 --rows Settings=1 --dialect postgres
erkb seed --table Orders --seed 7 --format json
erkb seed --format csv -o data`,
		Flags: sourceFlags(
			&cli.StringSliceFlag{Name: "rows", DefaultText: "10", Usage: "make `N` rows in each table, or with TABLE=N in one"},
			&cli.StringSliceFlag{Name: "table", Usage: "fill only `TABLE` and the tables that it refers to"},
			seedFlag(), ownDialectFlag(), formatFlag("sql", "csv", "json"),
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`, or for csv and json to a folder with a file per table"},
		),
		Action: seedRows,
	}
}

func seedFlag() cli.Flag {
	return &cli.Uint64Flag{Name: "seed", Value: 1, Usage: "the same `NUMBER` gives the same rows"}
}

func seedRows(c *cli.Context) error {
	result, err := loadArgument(c, 0, false)
	if err != nil {
		return err
	}
	defer result.Close()
	index := ask.NewIndex(result.KnowledgeBase)
	options, err := seedOptions(c, index)
	if err != nil {
		return err
	}
	database, err := seededDatabase(index, options.Tables)
	if err != nil {
		return err
	}
	dialect, err := model.ParseDialect(c.String("dialect"))
	if err != nil {
		return err
	}
	target := sqltext.NewTarget(result.KnowledgeBase, cmp.Or(dialect, result.Dialect(database), model.SQLServer))
	groups, err := seed.Plan(target, options)
	if err != nil {
		return err
	}
	if len(groups) == 0 {
		return errors.New("the repository has no tables to fill; erkb extract says what was looked for")
	}
	for _, table := range target.Tables() {
		if options.Tables == nil && !seed.IsWritable(table) && !slices.Contains(table.Traits, model.TraitHistory) {
			fmt.Fprintf(c.App.ErrWriter, "warning: %s gets no rows, since a plain INSERT cannot fill it\n", render.Printable(table.QualifiedName()))
		}
	}
	for _, table := range slices.Concat(groups...) {
		if table.Count < options.Rows(table.Entity) {
			fmt.Fprintf(c.App.ErrWriter, "note: %s gets one row, which is all that its key allows\n", render.Printable(table.QualifiedName()))
		}
	}
	return writeSeed(c, target, groups, options.Tables)
}

func seedOptions(c *cli.Context, index *ask.Index) (seed.Options, error) {
	options := seed.Options{Seed: c.Uint64("seed"), Words: rows.Words}
	for _, name := range c.StringSlice("table") {
		table, err := index.FindEntity(name)
		if err != nil {
			return options, err
		}
		if !seed.IsWritable(table) {
			return options, fmt.Errorf("a plain INSERT cannot fill %s", table.QualifiedName())
		}
		options.Tables = append(options.Tables, table)
	}
	var err error
	options.Rows, err = rowCounts(c.StringSlice("rows"), index)
	return options, err
}

// rowCounts reads the values of --rows, which are "N" or "TABLE=N".
func rowCounts(values []string, index *ask.Index) (func(*model.Entity) int, error) {
	usual, own := 10, map[*model.Entity]int{}
	for _, value := range values {
		at := strings.LastIndexByte(value, '=')
		count, err := strconv.ParseUint(value[at+1:], 10, 31)
		if err != nil {
			return nil, fmt.Errorf("--rows takes N or TABLE=N, with a whole number, not %q", value)
		}
		if at < 0 {
			usual = int(count)
			continue
		}
		table, err := index.FindEntity(value[:at])
		if err != nil {
			return nil, err
		}
		own[table] = int(count)
	}
	return func(table *model.Entity) int {
		if count, isOwn := own[table]; isOwn {
			return count
		}
		return usual
	}, nil
}

// seededDatabase is the one database that the tables are in: a script cannot fill two.
func seededDatabase(index *ask.Index, tables []*model.Entity) (string, error) {
	if tables == nil {
		tables = index.Entities
	}
	var names []string
	for _, table := range tables {
		if !slices.Contains(names, table.Database) {
			names = append(names, table.Database)
		}
	}
	if len(names) > 1 {
		return "", fmt.Errorf("the tables are in several databases; choose one with --database: %s", strings.Join(names, ", "))
	}
	return strings.Join(names, ""), nil
}

func writeSeed(c *cli.Context, target *sqltext.Target, groups []seed.Group, chosen []*model.Entity) error {
	format, output, tables := c.String("format"), c.String("output"), slices.Concat(groups...)
	switch {
	case format == "sql":
		return emit(c, func(w io.Writer) error { return rows.WriteSQL(w, target, groups) })
	case output != "" && output != "-" && isFolder(output):
		write := map[string]func(io.Writer, *seed.Table) error{"csv": rows.WriteCSV, "json": rows.WriteJSON}[format]
		for _, table := range tables {
			if err := writeFile(rows.FileName(output, table.Entity)+"."+format, func(w io.Writer) error { return write(w, table) }); err != nil {
				return err
			}
		}
		return nil
	case format == "json":
		return emit(c, func(w io.Writer) error { return rows.WriteAllJSON(w, groups) })
	case len(tables) > 1 && len(chosen) != 1:
		return errors.New("a CSV file holds one table; name one with --table, or a folder with -o")
	}
	return emit(c, func(w io.Writer) error {
		for _, table := range tables {
			shown := w
			if len(tables) > 1 && table.Entity != chosen[0] {
				shown = io.Discard // a parent, made only for its keys
			}
			if err := rows.WriteCSV(shown, table); err != nil {
				return err
			}
		}
		return nil
	})
}
