package cli

import (
	"github.com/urfave/cli/v2"

	"erkb/cli/answer"
)

func showCommand() *cli.Command {
	return &cli.Command{
		Name:        "show",
		Usage:       "describe one table, enum or routine, with its relationships, sources and drift",
		ArgsUsage:   "NAME [DIR]",
		Description: "erkb show Orders\nerkb show Sales.Orders --format json",
		Flags:       sourceFlags(formatFlag("text", "json")),
		Action: asking(1, true, func(c *cli.Context, source *answer.Source) (answer.Answer, error) {
			return source.Show(c.Args().First())
		}),
	}
}
