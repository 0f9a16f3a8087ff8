package cli

import (
	"github.com/urfave/cli/v2"

	"erkb/cli/answer"
)

// asking is the action of a command that answers one question, given in its first arguments.
func asking(arguments int, needsRules bool, question func(*cli.Context, *answer.Source) (answer.Answer, error)) cli.ActionFunc {
	return func(c *cli.Context) error {
		result, err := loadArgument(c, arguments, needsRules)
		if err != nil {
			return err
		}
		defer result.Close()
		reply, err := question(c, answer.About(result))
		if err != nil {
			return err
		}
		if err := report(c, reply.Report, reply.Lines); err != nil || !reply.IsNegative {
			return err
		}
		return errFindings
	}
}
