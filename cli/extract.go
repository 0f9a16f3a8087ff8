package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	"erkb/extractors"
	"erkb/model"
)

func extractCommand() *cli.Command {
	return &cli.Command{
		Name:      "extract",
		Usage:     "build the knowledge base, or print the schema in another format",
		ArgsUsage: "[DIR]",
		Description: `With no format, writes .er-knowledgebase.json in DIR and prints a summary.

erkb extract
erkb extract --if-stale
erkb extract --format html -o schema.html
erkb extract --format mermaid --focus Orders --depth 2
erkb extract --into README.md --check
erkb extract database/Shop.sqlproj --format sql --dialect postgres`,
		Flags: sourceFlags(slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "strict", Usage: "exit 1 if anything could not be read"},
			&cli.BoolFlag{Name: "if-stale", Usage: "rebuild the knowledge base only if it is out of date"},
			&cli.BoolFlag{Name: "watch", Usage: "keep running, and rebuild on each change"},
		}, exportFlags())...),
		Action: extract,
	}
}

func extract(c *cli.Context) error {
	target, err := targetArgument(c, 0)
	if err != nil {
		return err
	}
	export, err := newExport(c)
	if err != nil {
		return err
	}
	if c.Bool("if-stale") && export != nil {
		return errors.New("--if-stale is for the knowledge base; with another format, --check tells whether a file is current")
	}
	if c.Bool("watch") {
		return watch(c, func() (*extractors.Result, error) { return extractOnce(c, target, export) })
	}
	// Only a run can tell --strict what cannot be read.
	if c.Bool("if-stale") && !c.Bool("strict") {
		if file, isFresh := knownToBeFresh(target, sourceOptions(c)); isFresh {
			return reportFresh(c, file)
		}
	}
	result, err := extractOnce(c, target, export)
	if err != nil {
		return err
	}
	isUnread := func(diagnostic model.Diagnostic) bool { return strings.HasPrefix(diagnostic.Rule, "read/") }
	if c.Bool("strict") && slices.ContainsFunc(result.Diagnostics, isUnread) {
		return errFindings
	}
	return nil
}

// extractOnce returns the result, already closed, whenever the repository could be read.
func extractOnce(c *cli.Context, target string, export *export) (*extractors.Result, error) {
	result, err := load(target, sourceOptions(c))
	if err != nil {
		return nil, err
	}
	defer result.Close()
	result.Job.Forget()
	if result.Metadata.GeneratedAt, err = generatedAt(); err != nil {
		return result, err
	}
	if export != nil {
		return result, export.run(result)
	}
	changed, err := storeKnowledgeBase(result)
	if err != nil {
		return result, err
	}
	if c.Bool("if-stale") {
		rememberFresh(target, sourceOptions(c), result.Job.Repo)
		if !changed {
			return result, reportFresh(c, result.Job.Repo.Settings.KnowledgeBasePath)
		}
	}
	return result, summarise(c.App.Writer, result.KnowledgeBase)
}

func reportFresh(c *cli.Context, file string) error {
	_, err := fmt.Fprintf(c.App.Writer, "%s is up to date\n", render.Printable(file))
	return err
}

func summarise(w io.Writer, kb *model.KnowledgeBase) error {
	var lookedFor []string
	for _, extractor := range extractors.All {
		lookedFor = append(lookedFor, extractor.LooksFor)
	}
	return buffered(w, func(w io.Writer) error {
		render.Summary(w, kb, lookedFor)
		return nil
	})
}

const epochVariable = "SOURCE_DATE_EPOCH"

func generatedAt() (string, error) {
	moment := time.Now()
	if epoch := os.Getenv(epochVariable); epoch != "" {
		seconds, err := strconv.ParseInt(epoch, 10, 64)
		if err != nil {
			return "", fmt.Errorf("%s must be a number of seconds, not %q", epochVariable, epoch)
		}
		moment = time.Unix(seconds, 0)
	}
	return moment.UTC().Format(time.RFC3339), nil
}
