package report

import (
	"fmt"
	"io"
	"text/tabwriter"

	"erkb/model/check"
)

func level(rule check.Rule) string {
	if rule.IsOptional {
		return "off"
	}
	return string(rule.Severity)
}

// RulesText prints one line for each rule.
func RulesText(w io.Writer, rules []check.Rule) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, rule := range rules {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, level(rule), rule.Summary)
	}
	return table.Flush()
}

// RulesMarkdown prints the manual's page of rules.
func RulesMarkdown(w io.Writer, rules []check.Rule) {
	fmt.Fprint(w, "# Rules\n\n<!-- Written by `erkb check --list-rules --format markdown`. -->\n\n"+
		"What `erkb check` reports. A rule that is `off` runs when the settings or `--rule` name it; [check.md](check.md) says how to\n"+
		"change a severity or leave a finding out. A `lint/` finding is an error where a project or a script holds a definition that its\n"+
		"engine refuses.\n")
	family := ""
	for _, rule := range rules {
		if check.Family(rule.Name) != family {
			family = check.Family(rule.Name)
			fmt.Fprintf(w, "\n## %s\n\n| Rule | Default | Meaning |\n| --- | --- | --- |\n", family)
		}
		fmt.Fprintf(w, "| `%s` | %s | **%s** %s |\n", rule.Name, level(rule), rule.Summary, rule.Doc)
	}
}
