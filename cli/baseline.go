package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/check"
)

// readUserFile reads a file that the user named.
func readUserFile(file string) (*repo.Text, error) {
	raw, err := os.ReadFile(file)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	return repo.Decode(file, raw)
}

// openBaseline returns nil if there is none, or none yet.
func openBaseline(c *cli.Context) (*check.Baseline, error) {
	file, updates := c.String("baseline"), c.Bool("update-baseline")
	if updates && (file == "" || c.IsSet("sql")) {
		return nil, errors.New("--update-baseline needs --baseline FILE, and cannot go with --sql")
	}
	if file == "" {
		return nil, nil
	}
	var baseline *check.Baseline
	text, err := readUserFile(file)
	switch {
	case errors.Is(err, fs.ErrNotExist) && updates:
		return nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no baseline at %s; add --update-baseline to write one", file)
	case err == nil:
		baseline, err = check.ParseBaseline(text.Content)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline %s: %w", file, err)
	}
	return baseline, nil
}

// updateBaseline keeps what the previous baseline holds of the rules that this run left out.
func updateBaseline(c *cli.Context, previous *check.Baseline, diagnostics []model.Diagnostic, wasRun func(rule string) bool) error {
	baseline := check.NewBaseline(diagnostics)
	if previous != nil {
		baseline.Keep(previous, func(rule string) bool { return !wasRun(rule) })
	}
	file := c.String("baseline")
	if err := writeFile(file, func(w io.Writer) error { return render.WriteJSON(w, baseline) }); err != nil {
		return err
	}
	return report(c, map[string]any{"file": file, "baselined": len(diagnostics)},
		[]string{fmt.Sprintf("Wrote %s to %s", render.Counted(len(diagnostics), "finding"), file)})
}
