package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	"erkb/model"
)

func extractCommand() *cli.Command {
	return &cli.Command{
		Name:      "extract",
		Usage:     "build the knowledge base, or print the schema in another format",
		ArgsUsage: "[DIR]",
		Flags:     sourceFlags(&cli.StringFlag{Name: "format", Value: "json"}, outputFlag()),
		Action:    extract,
	}
}

func extract(c *cli.Context) error {
	target, err := targetArgument(c, 0)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(render.Formats, func(format render.Format) bool { return format.Name == c.String("format") })
	if at < 0 {
		return fmt.Errorf("unknown format %q", c.String("format"))
	}
	result, err := load(target, sourceOptions(c))
	if err != nil {
		return err
	}
	defer result.Close()
	options := render.Options{Title: filepath.Base(result.Job.Repo.Dir), Dialect: model.SQLServer, Section: "7",
		Warn: func(format string, args ...any) { fmt.Fprintf(c.App.ErrWriter, format+"\n", args...) }}
	return emit(c, func(w io.Writer) error { return render.Formats[at].Write(w, result.KnowledgeBase, options) })
}
