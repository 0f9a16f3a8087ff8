package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	"erkb/extractors"
	"erkb/extractors/repo"
	"erkb/extractors/syntax"
	"erkb/queries"
)

func queriesCommand() *cli.Command {
	language := func() cli.Flag {
		return &cli.StringFlag{Name: "language", Usage: "parse as `NAME`, and not by the file's extension; erkb queries list names them"}
	}
	return &cli.Command{
		Name:  "queries",
		Usage: "list, export and try the .scm queries that decide what is extracted",
		Description: `erkb queries export
erkb queries tree Orders.sql
erkb queries try .erkb/queries/csharp/house.scm Order.cs`,
		Subcommands: []*cli.Command{
			{
				Name: "list", Usage: "list each language's query files", ArgsUsage: "[DIR]", Description: "erkb queries list", Action: listQueries,
				Flags: []cli.Flag{formatFlag("text", "json"), &cli.StringFlag{Name: "queries", Usage: "also take the .scm files in `DIR`"}},
			},
			{
				Name: "captures", Usage: "list the capture names of a language", ArgsUsage: "LANGUAGE", Description: "erkb queries captures tsql",
				Action: listCaptures, Flags: []cli.Flag{formatFlag("text", "json")},
			},
			{
				Name: "export", Usage: "copy the built-in queries to " + repo.QueriesFolder, ArgsUsage: "[DIR]", Description: "erkb queries export",
				Action: exportQueries, Flags: []cli.Flag{&cli.BoolFlag{Name: "force", Usage: "also replace files that you have changed"}},
			},
			{
				Name: "tree", Usage: "print a file's syntax tree", ArgsUsage: "FILE", Description: "erkb queries tree schema.sql --language postgres",
				Action: printTree, Flags: []cli.Flag{language()},
			},
			{
				Name: "try", Usage: "print what a query, in a file or written out, captures in a file", ArgsUsage: "QUERY FILE",
				Description: "erkb queries try house.scm Order.cs\nerkb queries try '(attribute) @a' Order.cs",
				Action:      tryQuery, Flags: []cli.Flag{language(), formatFlag("text", "json")},
			},
		},
	}
}

func listQueries(c *cli.Context) error {
	repository, err := locate(c)
	if err != nil {
		return err
	}
	defer repository.Close()
	library, err := extractors.LoadQueries(repository, c.String("queries"))
	if err != nil {
		return err
	}
	files := map[string][]string{}
	var lines []string
	for _, language := range extractors.Languages {
		lines = append(lines, language.Name)
		for _, file := range library.Files(language) {
			files[language.Name], lines = append(files[language.Name], file.Path), append(lines, "  "+file.Path)
		}
	}
	return report(c, map[string]any{"languages": files}, lines)
}

func listCaptures(c *cli.Context) error {
	language, err := languageNamed(c.Args().First())
	if err != nil {
		return err
	}
	var lines []string
	for _, name := range language.Captures {
		lines = append(lines, "@"+name)
	}
	return report(c, map[string]any{"captures": language.Captures}, lines)
}

func exportQueries(c *cli.Context) error {
	repository, err := locate(c)
	if err != nil {
		return err
	}
	defer repository.Close()
	written := 0
	for _, name := range syntax.BuiltInNames() {
		file := path.Join(repo.QueriesFolder, name)
		builtIn, _ := queries.Files.ReadFile(name)
		existing, err := repository.Text(file)
		if !c.Bool("force") && !errors.Is(err, fs.ErrNotExist) && (err != nil || existing.Content != string(builtIn)) {
			fmt.Fprintf(c.App.Writer, "kept %s, which differs from the built-in file; --force replaces it\n", file)
			continue
		}
		if err := writeInside(repository.Dir, file, writeBytes(builtIn)); err != nil {
			return err
		}
		written++
	}
	fmt.Fprintf(c.App.Writer, "wrote %s to %s\n", render.Counted(written, "file"), repo.QueriesFolder)
	return nil
}

func printTree(c *cli.Context) error {
	if c.NArg() != 1 {
		return usage(c)
	}
	language, text, err := openSource(c, c.Args().First(), "")
	if err != nil {
		return err
	}
	tree, err := language.Parse(text.Content)
	if err != nil {
		return err
	}
	defer tree.Close()
	_, err = io.WriteString(c.App.Writer, tree.Root().String()+"\n")
	return err
}

type triedCapture struct {
	Match int    `json:"match"`
	Name  string `json:"name"`
	Line  int    `json:"line"`
	Text  string `json:"text"`
}

func tryQuery(c *cli.Context) error {
	if c.NArg() != 2 {
		return usage(c)
	}
	file, err := queryArgument(c.Args().First())
	if err != nil {
		return err
	}
	language, text, err := openSource(c, c.Args().Get(1), filepath.Base(filepath.Dir(file.Path)))
	if err != nil {
		return err
	}
	query, err := language.Compile([]syntax.QueryFile{file}, nil)
	if err != nil {
		return err
	}
	tree, err := language.Parse(text.Content)
	if err != nil {
		return err
	}
	defer tree.Close()
	matches, err := tree.Matches(query)
	if err != nil {
		return err
	}
	captures, lines := []triedCapture{}, []string{}
	for i, match := range matches {
		for _, capture := range match.Captures {
			captures = append(captures, triedCapture{i + 1, capture.Name, text.Line(capture.Start), capture.Text})
			lines = append(lines, fmt.Sprintf("%s:%d: @%s %.100q", text.Path, text.Line(capture.Start), capture.Name, capture.Text))
		}
	}
	return report(c, map[string]any{"captures": captures}, append(lines, fmt.Sprintf("matches: %d", len(matches))))
}

// queryArgument takes a file, the name of a built-in file, or the text of a query.
func queryArgument(argument string) (syntax.QueryFile, error) {
	if _, err := os.Stat(argument); err != nil {
		if builtIn, err := queries.Files.ReadFile(argument); err == nil {
			return syntax.QueryFile{Path: argument, Text: string(builtIn)}, nil
		}
		if strings.ContainsAny(argument, "(@") {
			return syntax.QueryFile{Path: "query", Text: argument}, nil
		}
	}
	text, err := readNamedFile(argument)
	if err != nil {
		return syntax.QueryFile{}, err
	}
	return syntax.QueryFile{Path: argument, Text: text.Content}, nil
}

func readNamedFile(file string) (*repo.Text, error) {
	folder, err := repo.Locate(file)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	text, err := folder.Text(folder.Named)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", file, err)
	}
	return text, nil
}

// openSource chooses the language by the flag, else by the query's folder, else by the file's extension.
func openSource(c *cli.Context, file, queryFolder string) (*syntax.Language, *repo.Text, error) {
	text, err := readNamedFile(file)
	if err != nil {
		return nil, nil, err
	}
	if c.IsSet("language") {
		language, err := languageNamed(c.String("language"))
		return language, text, err
	}
	readsFile := func(l *syntax.Language) bool { return slices.Contains(l.Extensions, repo.Ext(file)) }
	ownsQuery := func(l *syntax.Language) bool { return slices.Contains(l.Folders, queryFolder) }
	for _, fits := range []func(*syntax.Language) bool{func(l *syntax.Language) bool { return readsFile(l) && ownsQuery(l) }, ownsQuery, readsFile} {
		if at := slices.IndexFunc(extractors.Languages, fits); at >= 0 {
			return extractors.Languages[at], text, nil
		}
	}
	return nil, nil, fmt.Errorf("no grammar reads %s; choose one with --language", file)
}

func languageNamed(name string) (*syntax.Language, error) {
	var names []string
	for _, language := range extractors.Languages {
		if strings.EqualFold(language.Name, name) {
			return language, nil
		}
		names = append(names, language.Name)
	}
	return nil, fmt.Errorf("unknown language %q; the languages are %s", name, strings.Join(names, ", "))
}
