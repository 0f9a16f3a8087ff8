package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	"erkb/extractors"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/ask"
)

const exportCategory = "Other formats:"

func exportFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "format", Aliases: []string{"f"}, Category: exportCategory, Usage: "print `FORMAT`: " + formatNames()},
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Category: exportCategory, Usage: "write to `FILE`, or for code to a folder"},
		&cli.StringFlag{Name: "into", Category: exportCategory, Usage: "keep a Mermaid block or the Markdown section in `FILE` current"},
		&cli.BoolFlag{Name: "check", Category: exportCategory, Usage: "write nothing, and exit 1 if the file of --into or -o is out of date"},
		&cli.StringSliceFlag{Name: "focus", Category: exportCategory, Usage: "keep only `TABLE` and its neighbours"},
		&cli.IntFlag{Name: "depth", Value: 1, Category: exportCategory, Usage: "with --focus, go `N` relationships out"},
		&cli.StringSliceFlag{Name: "schema", Category: exportCategory, Usage: "keep only the schema called `NAME`"},
		&cli.StringSliceFlag{Name: "module", Category: exportCategory, Usage: "keep only what is defined in files that match `GLOB`"},
		&cli.StringFlag{Name: "dialect", Category: exportCategory, Value: string(model.SQLServer), Usage: "write SQL for `DIALECT`: sqlserver, postgres, mysql or sqlite"},
		&cli.StringFlag{Name: "section", Category: exportCategory, DefaultText: "the document's own, or 7", Usage: "the `NUMBER` of the Markdown section"},
	}
}

func formatNames() string {
	var names []string
	for _, format := range render.Formats {
		names = append(names, format.Name)
	}
	return strings.Join(names, ", ")
}

// export is an extract that goes to a format of the user's choice, and leaves the knowledge base file alone.
type export struct {
	*cli.Context
	format  render.Format
	dialect model.Dialect
}

// newExport returns nil when the flags ask for the knowledge base file.
func newExport(c *cli.Context) (*export, error) {
	name := strings.ToLower(c.String("format"))
	if name == "" && !c.IsSet("into") && !c.IsSet("output") {
		for _, flag := range exportFlags() {
			if c.IsSet(flag.Names()[0]) {
				return nil, fmt.Errorf("--%s needs --format: the knowledge base file always holds the whole schema", flag.Names()[0])
			}
		}
		return nil, nil
	}
	name = cmp.Or(name, impliedFormat(c))
	at := slices.IndexFunc(render.Formats, func(format render.Format) bool { return format.Name == name })
	switch {
	case at < 0:
		return nil, fmt.Errorf("unknown format %q; the formats are %s", name, formatNames())
	case c.IsSet("into") && c.IsSet("output"):
		return nil, errors.New("give --into or -o, not both")
	case c.IsSet("into") && render.Formats[at].Embed == nil:
		return nil, errors.New("--into takes the formats mermaid and markdown")
	case c.Bool("check") && !c.IsSet("into") && !c.IsSet("output"):
		return nil, errors.New("--check needs the file to compare with, in --into or -o")
	case c.Int("depth") < 0 || c.IsSet("depth") && !c.IsSet("focus"):
		return nil, errors.New("--depth takes 0 or more, and goes with --focus")
	}
	dialect, err := model.ParseDialect(c.String("dialect"))
	return &export{c, render.Formats[at], dialect}, err
}

func impliedFormat(c *cli.Context) string {
	if c.IsSet("into") {
		return "mermaid"
	}
	switch extension := strings.TrimPrefix(repo.Ext(c.String("output")), "."); extension {
	case "html", "dbml", "drawio", "dot", "sql":
		return extension
	case "md":
		return "markdown"
	case "mmd":
		return "mermaid"
	case "puml":
		return "plantuml"
	default:
		return "json"
	}
}

func (e *export) run(result *extractors.Result) error {
	kb, err := ask.Cut(result.KnowledgeBase, e.selection())
	if err != nil {
		return err
	}
	options := render.Options{
		Title: filepath.Base(result.Job.Repo.Dir), Dialect: e.dialect, Section: e.String("section"),
		Warn: func(format string, args ...any) {
			fmt.Fprintln(e.App.ErrWriter, "warning:", render.Printable(fmt.Sprintf(format, args...)))
		},
	}
	if e.format.NeedsUsages {
		options.Usages = result.Usages()
	}
	if err := e.deliver(kb, options); err != nil || e.Bool("check") {
		return err
	}
	return summarise(e.App.ErrWriter, result.KnowledgeBase)
}

func (e *export) selection() ask.Selection {
	selection := ask.Selection{Focus: e.StringSlice("focus"), Depth: e.Int("depth"), Schemas: e.StringSlice("schema")}
	if globs := e.StringSlice("module"); len(globs) > 0 {
		selection.InModule = func(file string) bool {
			return slices.ContainsFunc(globs, func(glob string) bool { return repo.Match(glob, file) })
		}
	}
	return selection
}

func (e *export) deliver(kb *model.KnowledgeBase, options render.Options) error {
	write := func(w io.Writer) error { return e.format.Write(w, kb, options) }
	switch into, output := e.String("into"), e.String("output"); {
	case into != "":
		document, err := os.ReadFile(into)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if document, err = e.format.Embed(document, kb, options); err != nil {
			return fmt.Errorf("%s: %w", into, err)
		}
		return e.keepCurrent(into, document)
	case output == "" || output == "-":
		return buffered(e.App.Writer, write)
	case e.format.Files != nil && isFolder(output):
		files, err := e.format.Files(kb, options)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			err = errors.Join(err, e.keepCurrent(filepath.Join(output, name), files[name]))
		}
		return err
	default:
		var content bytes.Buffer
		if err := write(&content); err != nil {
			return err
		}
		return e.keepCurrent(output, content.Bytes())
	}
}

// isFolder takes a path that does not exist for a folder unless it has an extension.
func isFolder(file string) bool {
	if info, err := os.Stat(file); err == nil {
		return info.IsDir()
	}
	return filepath.Ext(file) == ""
}

// keepCurrent leaves a file that is already right untouched, or --watch would chase its own writes.
func (e *export) keepCurrent(file string, content []byte) error {
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
		stored, err := os.ReadFile(file)
		if err == nil && (isSameText(stored, content) || e.format.Name == render.JSON.Name && isSameKnowledgeBase(stored, content)) {
			return nil
		}
	}
	if e.Bool("check") {
		fmt.Fprintf(e.App.ErrWriter, "%s is out of date; run the same command without --check to update it\n", file)
		return errFindings
	}
	return writeFile(file, writeBytes(content))
}
