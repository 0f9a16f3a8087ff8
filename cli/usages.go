package cli

import (
	"github.com/urfave/cli/v2"

	"erkb/cli/answer"
)

func usagesCommand() *cli.Command {
	return &cli.Command{
		Name:        "usages",
		Usage:       "list the views, routines, mappings and code that use a table, column or routine",
		ArgsUsage:   "NAME [DIR]",
		Description: "erkb usages Orders.Total\nerkb usages dbo.RecalculateOrder --format json",
		Flags:       sourceFlags(formatFlag("text", "json")),
		Action: asking(1, false, func(c *cli.Context, source *answer.Source) (answer.Answer, error) {
			return source.Usages(c.Args().First())
		}),
	}
}
