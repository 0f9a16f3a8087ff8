// Package cli holds erkb's commands, one to a file.
package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// Version is the release that this source becomes.
const Version = "0.1.0"

// errFindings ends a command that ran and has already printed its differences or findings: exit status 1.
// Any other error is printed, and gives exit status 2.
var errFindings = errors.New("findings")

func commands() []*cli.Command {
	return []*cli.Command{
		extractCommand(), checkCommand(), snapshotCommand(), diffCommand(), inventoryCommand(),
		showCommand(), pathCommand(), usagesCommand(), queryCommand(), seedCommand(), mcpCommand(),
		queriesCommand(), completionCommand(),
	}
}

// Main runs erkb and returns its exit status.
func Main(args []string) int {
	relaxCollector()
	app := &cli.App{
		Name:                      "erkb",
		Usage:                     "the schema of a repository, with no database and no build",
		Version:                   Version,
		Commands:                  commands(),
		EnableBashCompletion:      true,
		Description:               "erkb extract\nerkb show Orders\nerkb check\nerkb diff main",
		DisableSliceFlagSeparator: true, // a glob may hold a comma
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              usageError,
		Action:                    unknownCommand,
	}
	setUsageErrors(app.Commands)
	switch err := app.Run(slices.Concat(args[:1], flagsFirst(app.Commands, args[1:]))); {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return 1
	default:
		fmt.Fprintln(os.Stderr, "erkb:", err)
		return 2
	}
}

func unknownCommand(c *cli.Context) error {
	if !c.Args().Present() {
		return cli.ShowAppHelp(c)
	}
	return fmt.Errorf("unknown command %q; see erkb --help", c.Args().First())
}

func usageError(c *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w; see %s --help", err, c.Command.HelpName)
}

func setUsageErrors(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError = usageError
		// Or a table called "help" could not be an argument.
		command.HideHelpCommand = true
		setUsageErrors(command.Subcommands)
	}
}

// flagsFirst moves a command's flags ahead of its arguments, since urfave/cli stops reading flags at the
// first argument.
func flagsFirst(commands []*cli.Command, args []string) []string {
	at := slices.IndexFunc(commands, func(command *cli.Command) bool { return len(args) > 0 && command.HasName(args[0]) })
	if at < 0 {
		return args
	}
	command := commands[at]
	if args[len(args)-1] == completionFlag {
		return args
	}
	if len(command.Subcommands) > 0 {
		return slices.Concat(args[:1], flagsFirst(command.Subcommands, args[1:]))
	}
	flags, positional := []string{args[0]}, []string{"--"}
	for i := 1; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(flags, positional, args[i+1:])
		case !isFlag(arg):
			positional = append(positional, arg)
		case !takesValue(command, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case i+1 == len(args):
			return append(flags, arg) // urfave/cli reports the missing value
		default:
			flags = append(flags, arg, args[i+1])
			i++
		}
	}
	return append(flags, positional...)
}

// isFlag is false for "-", and for SQL that opens with a comment.
func isFlag(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	return len(name) > 1 && name[0] == '-' && !strings.ContainsAny(name, " \n")
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		described, ok := flag.(cli.DocGenerationFlag)
		return ok && described.TakesValue() && slices.Contains(flag.Names(), name)
	})
}
