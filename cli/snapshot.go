package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	reports "erkb/cli/report"
	"erkb/extractors"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/check"
	"erkb/model/diff"
	"erkb/model/snapshot"
)

func snapshotCommand() *cli.Command {
	return &cli.Command{
		Name:      "snapshot",
		Usage:     "write the schema's meaning to a file to commit, or check that the file is current",
		ArgsUsage: "[DIR]",
		Description: `Writes ` + snapshot.DefaultFile + ` in DIR. With --check it writes nothing, and exits 1 if the
schema has changed or a source could not be read.

erkb snapshot
erkb snapshot --check
erkb snapshot --check --format markdown
erkb snapshot --database Billing --file billing.snapshot.json`,
		Flags: sourceFlags(
			&cli.BoolFlag{Name: "check", Usage: "compare with the snapshot, and print what changed"},
			&cli.StringFlag{Name: "file", Usage: "keep the snapshot in `FILE`"},
			formatFlag("text", "json", "markdown"),
		),
		Action: takeSnapshot,
	}
}

// schemaOptions leave out all that a snapshot does not hold.
func schemaOptions(c *cli.Context) extractors.Options {
	options := sourceOptions(c)
	options.StructureOnly, options.SkipLint = true, true
	return options
}

// unread lists the findings that may have cost the schema an object. A value that is known only at run time
// is not among them, since it is unknown in every run alike.
func unread(kb *model.KnowledgeBase) []model.Diagnostic {
	return slices.DeleteFunc(slices.Clone(kb.Diagnostics), func(d model.Diagnostic) bool {
		return check.Family(d.Rule) != "read" || !d.Severity.AtLeast(model.Warning) || d.Rule == model.ReadUnresolved && d.Severity != model.Error
	})
}

func warnUnread(c *cli.Context, side string, diagnostics []model.Diagnostic) {
	for _, d := range diagnostics {
		fmt.Fprintln(c.App.ErrWriter, render.Printable(fmt.Sprintf("erkb: %s%s: %s [%s]", side, render.Place(d.Location), d.Message, d.Rule)))
	}
}

const unreadAdvice = "a source could not be read, and what it defines would pass for dropped; " +
	"mend it, leave it out with --exclude, or accept the gap with an erkb:ignore comment"

// snapshotFile is the file that a run writes or checks.
type snapshotFile struct {
	// name is as the user would write it. folder is set where the file is the repository's own.
	name, folder string
	// text is nil where the file does not exist.
	text *repo.Text
}

func openSnapshot(c *cli.Context, target string, repository *repo.Repo) (*snapshotFile, error) {
	file := &snapshotFile{name: c.String("file")}
	var err error
	if file.name != "" {
		file.text, err = readUserFile(file.name)
	} else {
		if repository.Named != "" {
			target = filepath.Dir(target)
		}
		file.name, file.folder = filepath.Join(target, snapshot.DefaultFile), repository.Dir
		file.text, err = repository.Stored(snapshot.DefaultFile)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the snapshot %s: %w", file.name, err)
	}
	return file, nil
}

func parseSnapshot(name string, text *repo.Text, parse func(string) (*snapshot.Snapshot, error)) (*snapshot.Snapshot, error) {
	stored, err := parse(text.Content)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		name += ":" + strconv.Itoa(text.Line(int(fault.Offset)-1))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the snapshot %s: %w", name, err)
	}
	return stored, nil
}

func takeSnapshot(c *cli.Context) error {
	target, err := targetArgument(c, 0)
	if err != nil {
		return err
	}
	result, err := load(target, schemaOptions(c))
	if err != nil {
		return err
	}
	defer result.Close()
	file, err := openSnapshot(c, target, result.Job.Repo)
	if err != nil {
		return err
	}
	current, gaps := snapshot.Of(result.KnowledgeBase), unread(result.KnowledgeBase)
	content, err := current.Encode()
	if err != nil {
		return err
	}
	isCurrent := file.text != nil && file.text.Content == string(content)
	warnUnread(c, "", gaps)
	switch {
	case c.Bool("check"):
		return file.check(c, current, content, gaps)
	case len(gaps) > 0:
		return errors.New("the snapshot was not written: " + unreadAdvice)
	case result.IsEmpty():
		return errors.New("the snapshot was not written: no schema was found; erkb extract says what was looked for")
	}
	line := file.name + " is up to date"
	if !isCurrent {
		if err := file.write(c, content); err != nil {
			return err
		}
		line = fmt.Sprintf("Wrote %s: %d entities, %s", file.name, len(current.Entities), render.Counted(len(current.Relationships), "relationship"))
	}
	return report(c, map[string]any{"file": filepath.ToSlash(file.name), "written": !isCurrent}, []string{line})
}

// write replaces a damaged snapshot, as after a merge conflict, but neither a newer one nor another file.
func (f *snapshotFile) write(c *cli.Context, content []byte) error {
	if f.text != nil {
		_, err := parseSnapshot(f.name, f.text, snapshot.Parse)
		isOurs := f.folder != "" || snapshot.IsSnapshot(f.text.Content) || f.text.Content == ""
		if errors.Is(err, snapshot.ErrNewer) || err != nil && !isOurs {
			return err
		}
		if err != nil && f.text.Content != "" {
			fmt.Fprintf(c.App.ErrWriter, "erkb: replacing %s, which was damaged\n", f.name)
		}
	}
	if f.folder != "" {
		return writeInside(f.folder, snapshot.DefaultFile, writeBytes(content))
	}
	return writeFile(f.name, writeBytes(content))
}

func (f *snapshotFile) check(c *cli.Context, current *snapshot.Snapshot, content []byte, gaps []model.Diagnostic) error {
	if f.text == nil {
		return fmt.Errorf("there is no snapshot at %s; write one with: %s", f.name, acceptCommand(c))
	}
	changes := reports.Changes{Diff: &diff.Diff{Changes: []diff.Change{}}, Unread: gaps}
	if f.text.Content != string(content) {
		stored, err := parseSnapshot(f.name, f.text, func(text string) (*snapshot.Snapshot, error) { return current.ParseBeside(text, string(content)) })
		if err != nil {
			return err
		}
		changes.Diff = diff.Compare(stored, current)
	}
	verdict := "The schema matches " + f.name + "."
	if len(gaps) > 0 {
		verdict = "The check failed: " + unreadAdvice + "."
	} else if len(changes.Changes) > 0 {
		verdict = "The schema differs from " + f.name + ". To accept the changes, run: " + acceptCommand(c)
	}
	err := emit(c, func(w io.Writer) error {
		if c.String("format") != "text" {
			fmt.Fprintln(c.App.ErrWriter, verdict)
			return writeChanges(c, w, changes)
		}
		if len(changes.Changes) > 0 {
			changes.Text(w, palette(c))
		}
		_, err := fmt.Fprintln(w, verdict)
		return err
	})
	if len(changes.Changes)+len(gaps) > 0 {
		return cmp.Or(err, errFindings)
	}
	return err
}

// acceptCommand repeats the arguments that decide what the snapshot holds.
func acceptCommand(c *cli.Context) string {
	words := []string{"erkb", "snapshot"}
	for _, flag := range c.Command.Flags {
		name := flag.Names()[0]
		if !c.IsSet(name) || name == "check" || name == "format" {
			continue
		}
		values := []string{c.String(name)}
		if _, isList := flag.(*cli.StringSliceFlag); isList {
			values = c.StringSlice(name)
		}
		for _, value := range values {
			words = append(words, "--"+name, value)
		}
	}
	words = append(words, c.Args().Slice()...)
	for i, word := range words {
		if strings.ContainsAny(word, " *?[]{}()$&;") {
			words[i] = "'" + word + "'"
		}
	}
	return strings.Join(words, " ")
}
