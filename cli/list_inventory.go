package cli

import "github.com/urfave/cli/v2"

func inventoryCommands() []*cli.Command { return []*cli.Command{inventoryCommand()} }
