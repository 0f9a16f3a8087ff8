package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	reports "erkb/cli/report"
	"erkb/extractors"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/check"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "report drift between sources, faults in the schema, and SQL that does not fit it",
		ArgsUsage: "[DIR]",
		Description: `Exits 1 if a finding is an error, or as severe as --fail-on says.

erkb check
erkb check --rule 'drift/*' --fail-on warning
erkb check --format sarif -o erkb.sarif
erkb check --baseline .er-baseline.json --update-baseline
erkb check --baseline .er-baseline.json --fail-on warning
echo 'SELECT Nickname FROM Customers' | erkb check --sql -`,
		Flags: sourceFlags(
			formatFlag("text", "json", "sarif", "github", "markdown"), outputFlag(),
			&cli.StringSliceFlag{Name: "rule", Usage: "report only the rules that match `GLOB`"},
			choiceFlag("fail-on", "exit 1 for a finding of this `LEVEL` or worse", "error", "warning", "note", "never"),
			&cli.StringSliceFlag{Name: "sql", Usage: "check only the SQL in `FILE` against the schema; - is standard input"},
			&cli.StringFlag{Name: "baseline", Usage: "leave out the findings that `FILE` holds"},
			&cli.BoolFlag{Name: "update-baseline", Usage: "write the present findings to the baseline"},
			&cli.BoolFlag{Name: "list-rules", Usage: "print the rules instead"},
		),
		Action: runChecks,
	}
}

// choiceFlag offers values, of which the first is the default.
func choiceFlag(name, usage string, values ...string) cli.Flag {
	return &cli.StringFlag{
		Name: name, Value: values[0], Usage: usage + ": " + strings.Join(values, ", "),
		Action: func(_ *cli.Context, value string) error {
			if !slices.Contains(values, value) {
				return fmt.Errorf("--%s cannot be %q; use %s", name, value, strings.Join(values, ", "))
			}
			return nil
		},
	}
}

func runChecks(c *cli.Context) error {
	selection, err := selectRules(c.StringSlice("rule"))
	if err != nil {
		return err
	}
	if c.Bool("list-rules") {
		return listRules(c, selection.rules)
	}
	baseline, err := openBaseline(c)
	if err != nil {
		return err
	}
	target, err := targetArgument(c, 0)
	if err != nil {
		return err
	}
	options := sourceOptions(c)
	options.StructureOnly, options.Rules = true, selection.globs
	result, err := load(target, options)
	if err != nil {
		return err
	}
	defer result.Close()
	if result.IsEmpty() {
		fmt.Fprintln(c.App.ErrWriter, "erkb: no schema was found; erkb extract says what was looked for")
	}
	run := &checkRun{Result: result, ruleSelection: selection, given: map[string]string{}}
	diagnostics, err := run.findings(c)
	if err != nil {
		return err
	}
	if c.Bool("update-baseline") {
		return updateBaseline(c, baseline, diagnostics, selection.has)
	}
	findings := &reports.Findings{Diagnostics: diagnostics, Rules: selection.rules, Version: Version, Lines: run.lines}
	if len(run.given) == 0 {
		findings.Prefix = workspacePrefix(result.Job.Repo.Dir)
	}
	if baseline != nil {
		findings.Diagnostics = baseline.Subtract(diagnostics)
		findings.Baselined = len(diagnostics) - len(findings.Diagnostics)
	}
	if err := emit(c, func(w io.Writer) error { return writeFindings(c, w, findings) }); err != nil {
		return err
	}
	level := c.String("fail-on")
	if level != "never" && slices.ContainsFunc(findings.Diagnostics, func(d model.Diagnostic) bool { return d.Severity.AtLeast(model.Severity(level)) }) {
		return errFindings
	}
	return nil
}

func writeFindings(c *cli.Context, w io.Writer, findings *reports.Findings) error {
	switch c.String("format") {
	case "json":
		return render.WriteJSON(w, findings)
	case "sarif":
		return findings.SARIF(w)
	case "github":
		findings.GitHub(w)
	case "markdown":
		findings.Markdown(w)
	default:
		findings.Text(w, palette(c))
	}
	return nil
}

func palette(c *cli.Context) reports.Palette {
	return reports.Palette(cmp.Or(c.String("output"), "-") == "-" && useColour(c.App.Writer))
}

// workspacePrefix is the way to a folder from the checkout of a GitHub workflow, against which annotations
// and alerts are placed.
func workspacePrefix(folder string) string {
	relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), folder)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	return filepath.ToSlash(relative)
}

func listRules(c *cli.Context, rules []check.Rule) error {
	return emit(c, func(w io.Writer) error {
		switch c.String("format") {
		case "text":
			return reports.RulesText(w, rules)
		case "json":
			return render.WriteJSON(w, map[string]any{"rules": rules})
		case "markdown":
			reports.RulesMarkdown(w, rules)
			return nil
		}
		return errors.New("--list-rules prints text, json or markdown")
	})
}

// ruleSelection is what --rule asks for.
type ruleSelection struct {
	globs []string
	rules []check.Rule
}

func selectRules(arguments []string) (ruleSelection, error) {
	selection := ruleSelection{globs: strings.FieldsFunc(strings.Join(arguments, ","), func(r rune) bool { return r == ',' || r == ' ' }), rules: check.Rules()}
	for _, glob := range selection.globs {
		if _, err := check.Select(selection.rules, glob); err != nil {
			return selection, err
		}
	}
	selection.rules = slices.DeleteFunc(selection.rules, func(rule check.Rule) bool { return !selection.has(rule.Name) })
	return selection, nil
}

func (s ruleSelection) has(rule string) bool {
	return len(s.globs) == 0 || slices.ContainsFunc(s.globs, func(glob string) bool { return check.Matches(glob, rule) })
}

// checkRun adds to the knowledge base's diagnostics those that only this command pays for.
type checkRun struct {
	*extractors.Result
	ruleSelection
	// given holds the text of each --sql file.
	given map[string]string
}

func (r *checkRun) findings(c *cli.Context) ([]model.Diagnostic, error) {
	checker, err := check.New(check.Config{Settings: r.Job.Repo.Settings.Rules, Match: repo.Match, Scan: r.scan})
	if err != nil {
		return nil, err
	}
	known, further := r.Diagnostics, []model.Diagnostic{}
	if c.IsSet("sql") {
		known = nil
		if further, err = r.checkGivenSQL(c); err != nil {
			return nil, err
		}
	} else if slices.ContainsFunc(checker.Enabled(), func(rule check.Rule) bool { return check.Family(rule.Name) == "sql" && r.has(rule.Name) }) {
		further = slices.Concat(r.SQLDiagnostics(), r.CodeDiagnostics())
	}
	all := append(checker.Filter(r.KnowledgeBase, further), known...)
	all = slices.DeleteFunc(all, func(d model.Diagnostic) bool { return !r.has(d.Rule) })
	return append([]model.Diagnostic{}, model.SortDiagnostics(all)...), nil
}

func (r *checkRun) checkGivenSQL(c *cli.Context) (found []model.Diagnostic, err error) {
	if r.IsEmpty() {
		return nil, errors.New("there is no schema to check the SQL against")
	}
	for _, file := range c.StringSlice("sql") {
		var raw []byte
		if file == "-" {
			file = "stdin"
			raw, err = io.ReadAll(io.LimitReader(c.App.Reader, repo.MaxTextSize+1))
		} else {
			raw, err = os.ReadFile(file)
		}
		if err != nil {
			return nil, err
		}
		text, err := repo.Decode(filepath.ToSlash(file), raw)
		if len(raw) > repo.MaxTextSize {
			err = repo.ErrTooLarge
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", file, err)
		}
		r.given[text.Path] = text.Content
		script := model.Script{Text: text.Content, Dialect: r.Job.Dialect, Location: model.Location{File: text.Path, Line: 1}}
		found = append(found, r.CheckSQL(script, "")...)
	}
	return found, nil
}

func (r *checkRun) scan(file string, look func(string)) error {
	if content, isGiven := r.given[file]; isGiven {
		look(content)
		return nil
	}
	return r.Job.Repo.Scan(file, look)
}

func (r *checkRun) lines(file string) (lines []string) {
	_ = r.scan(file, func(content string) { lines = strings.Split(strings.Clone(content), "\n") })
	return lines
}
