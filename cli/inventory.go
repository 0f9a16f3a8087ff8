package cli

import (
	"io"
	"runtime"

	"github.com/urfave/cli/v2"

	"erkb/cli/touchpoints"
	"erkb/extractors"
	"erkb/extractors/inventory"
	"erkb/extractors/repo"
)

func inventoryCommand() *cli.Command {
	return &cli.Command{
		Name:      "inventory",
		Usage:     "list every place where a .NET repository touches its database",
		ArgsUsage: "[DIR]",
		Description: `Reads C#, Visual Basic, projects, configuration, mappings, resources and scripts. Prints a summary;
the other formats hold every finding. No format holds a connection string's value.

erkb inventory
erkb inventory --format json -o inventory.json
erkb inventory --format markdown -o INVENTORY.md src
erkb inventory --format csv --exclude tests > findings.csv`,
		Flags: []cli.Flag{
			formatFlag("text", "json", "markdown", "csv"),
			outputFlag(),
			&cli.StringSliceFlag{Name: "exclude", Usage: "leave out files that match `GLOB`"},
			&cli.StringFlag{Name: "source-dialect", Usage: "read SQL as `DIALECT`: sqlserver, postgres, mysql or sqlite"},
			&cli.StringFlag{Name: "queries", Usage: "lay the .scm files in `DIR` over the built-in ones"},
		},
		Action: takeInventory,
	}
}

func takeInventory(c *cli.Context) error {
	// The scan makes much garbage and keeps little. Memory that is counted but never touched spaces out the collections.
	defer runtime.KeepAlive(make([]byte, 48<<20))
	target, err := targetArgument(c, 0)
	if err != nil {
		return err
	}
	options := sourceOptions(c)
	repository, err := repo.Open(target, options.Exclude)
	if err != nil {
		return err
	}
	defer repository.Close()
	job, err := extractors.NewJob(repository, options)
	if err != nil {
		return err
	}
	progress := startProgress()
	progress.show("reading code")
	taken, err := inventory.Take(job)
	if progress.stop(); err != nil {
		return err
	}
	return emit(c, func(w io.Writer) error {
		switch c.String("format") {
		case "json":
			return touchpoints.JSON(w, taken)
		case "markdown":
			return touchpoints.Markdown(w, taken)
		case "csv":
			return touchpoints.CSV(w, taken)
		default:
			return touchpoints.Summary(w, taken)
		}
	})
}
