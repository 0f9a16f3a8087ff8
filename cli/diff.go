package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	reports "erkb/cli/report"
	"erkb/cli/viewer"
	"erkb/extractors/source"
	"erkb/model/diff"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "list the schema changes between two folders, files, snapshots or git revisions",
		ArgsUsage: "OLD [NEW]",
		Description: `Each side is a folder, a file that erkb reads, a knowledge base, a snapshot, a git
revision or REVISION:PATH. NEW defaults to the current folder. The checkout is never touched.

erkb diff main
erkb diff origin/main...HEAD --format markdown
erkb diff v1.0 v2.0 --fail-on breaking
erkb diff old/schema.sql docs/plan.dbml
erkb diff main --format html -o changes.html`,
		Flags: sourceFlags(
			formatFlag("text", "json", "markdown", "html"), outputFlag(),
			&cli.BoolFlag{Name: "exit-code", Usage: "exit 1 if anything changed"},
			choiceFlag("fail-on", "exit 1 for a change of this `KIND`", "never", "breaking", "any"),
		),
		Action: compareSchemas,
	}
}

func compareSchemas(c *cli.Context) error {
	if c.NArg() < 1 || c.NArg() > 2 {
		return usage(c)
	}
	sides, err := locateSides(c.Args().Slice())
	if err != nil {
		return err
	}
	progress := startProgress()
	options := schemaOptions(c)
	options.Progress = progress.show
	failures := source.Map(sides, func(s *side) error { return s.read(options) })
	progress.stop()
	if err := cmp.Or(failures...); err != nil {
		return err
	}
	var changes reports.Changes
	for _, s := range sides {
		if warnUnread(c, "in "+s.argument+", ", s.unread); s.schema.IsEmpty() {
			fmt.Fprintf(c.App.ErrWriter, "erkb: no schema was found in %s\n", s.argument)
		}
		changes.Unread = append(changes.Unread, s.unread...)
	}
	changes.Diff = diff.Compare(sides[0].schema, sides[1].schema)
	err = emit(c, func(w io.Writer) error {
		if c.String("format") == "html" {
			return viewer.WriteDiff(w, changes.Diff, sides[0].argument+" to "+sides[1].argument)
		}
		return writeChanges(c, w, changes)
	})
	failsOnAny := c.Bool("exit-code") || c.String("fail-on") == "any"
	if failsOnAny && len(changes.Changes) > 0 || c.String("fail-on") == "breaking" && changes.IsBreaking() {
		return cmp.Or(err, errFindings)
	}
	return err
}

func writeChanges(c *cli.Context, w io.Writer, changes reports.Changes) error {
	switch c.String("format") {
	case "json":
		return changes.JSON(w)
	case "markdown":
		return changes.Markdown(w)
	}
	changes.Text(w, palette(c))
	return nil
}
