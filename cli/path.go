package cli

import (
	"github.com/urfave/cli/v2"

	"erkb/cli/answer"
	"erkb/model"
)

func pathCommand() *cli.Command {
	return &cli.Command{
		Name:        "path",
		Usage:       "print the shortest joins between two tables as a FROM clause",
		ArgsUsage:   "TABLE TABLE [DIR]",
		Description: "Exits 1 when the tables cannot be joined.\n\nerkb path Customers Books\nerkb path Sales.Orders Application.Cities --format json",
		Flags:       sourceFlags(formatFlag("text", "json"), ownDialectFlag()),
		Action: asking(2, false, func(c *cli.Context, source *answer.Source) (answer.Answer, error) {
			dialect, err := model.ParseDialect(c.String("dialect"))
			if err != nil {
				return answer.Answer{}, err
			}
			return source.Path(c.Args().Get(0), c.Args().Get(1), dialect)
		}),
	}
}

func ownDialectFlag() cli.Flag {
	return &cli.StringFlag{Name: "dialect", DefaultText: "the database's own", Usage: "write SQL for `DIALECT`: sqlserver, postgres, mysql or sqlite"}
}
