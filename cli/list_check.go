package cli

import "github.com/urfave/cli/v2"

func checkCommands() []*cli.Command {
	return []*cli.Command{checkCommand(), snapshotCommand(), diffCommand()}
}
