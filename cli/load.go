package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"erkb/extractors"
	"erkb/extractors/repo"
)

// sourceFlags are those of every command that reads a repository.
func sourceFlags(own ...cli.Flag) []cli.Flag {
	const category = "Sources:"
	return append(own,
		&cli.StringSliceFlag{Name: "source", Category: category, Usage: "read only sources of this `KIND`, such as ssdt or efcore"},
		&cli.StringSliceFlag{Name: "exclude", Category: category, Usage: "leave out files that match `GLOB`"},
		&cli.StringFlag{Name: "database", Category: category, Usage: "keep only the database called `NAME`"},
		&cli.StringFlag{Name: "source-dialect", Category: category, Usage: "read SQL as `DIALECT`: sqlserver, postgres, mysql or sqlite"},
		&cli.StringFlag{Name: "queries", Category: category, Usage: "lay the .scm files in `DIR` over the built-in ones"},
	)
}

// sourceOptions reads sourceFlags.
func sourceOptions(c *cli.Context) extractors.Options {
	return extractors.Options{
		Kinds:         strings.FieldsFunc(strings.Join(c.StringSlice("source"), ","), func(r rune) bool { return r == ',' || r == ' ' }),
		Exclude:       c.StringSlice("exclude"),
		Database:      c.String("database"),
		SourceDialect: c.String("source-dialect"),
		Queries:       c.String("queries"),
	}
}

// targetArgument returns the optional DIR that follows a command's required arguments.
func targetArgument(c *cli.Context, required int) (string, error) {
	if c.NArg() < required || c.NArg() > required+1 {
		return "", usage(c)
	}
	return cmp.Or(c.Args().Get(required), "."), nil
}

// locate opens a command's DIR without walking it. The caller must Close the result.
func locate(c *cli.Context) (*repo.Repo, error) {
	target, err := targetArgument(c, 0)
	if err != nil {
		return nil, err
	}
	return repo.Locate(target)
}

func usage(c *cli.Context) error {
	return fmt.Errorf("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
}

// load extracts a repository afresh, so that no command answers from a stale file. The caller must Close
// the result.
func load(target string, options extractors.Options) (*extractors.Result, error) {
	progress := startProgress()
	defer progress.stop()
	options.Progress = progress.show
	return extractors.Run(target, options)
}

// loadArgument loads the DIR that follows a command's required arguments. Rules and state machines are read only if needed.
func loadArgument(c *cli.Context, required int, needsRules bool) (*extractors.Result, error) {
	target, err := targetArgument(c, required)
	if err != nil {
		return nil, err
	}
	options := sourceOptions(c)
	options.StructureOnly = !needsRules
	return load(target, options)
}
