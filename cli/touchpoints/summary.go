package touchpoints

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"erkb/cli/render"
	"erkb/model/inventory"
)

// section is a table that the summary and the document both show. Its cells are plain text.
type section struct {
	head []string
	rows [][]string
}

func headline(taken *inventory.Inventory) string {
	files := map[inventory.Classification]int{}
	for _, file := range taken.Files {
		files[file.Classification]++
	}
	return fmt.Sprintf("%s and %s. Of %s, %d affected, %d unaffected, %d not read.",
		render.Counted(len(taken.Findings), "finding"), render.Counted(len(taken.Statements), "distinct statement"), render.Counted(len(taken.Files), "file"),
		files[inventory.Affected], files[inventory.Unaffected], files[inventory.Unreadable])
}

func kinds(taken *inventory.Inventory) section {
	all, inTests := map[inventory.Kind]int{}, map[inventory.Kind]int{}
	for _, f := range taken.Findings {
		if all[f.Kind]++; f.InTest {
			inTests[f.Kind]++
		}
	}
	s := section{head: []string{"Kind", "Findings", "In tests"}}
	for _, kind := range inventory.Kinds {
		if all[kind] > 0 {
			s.rows = append(s.rows, []string{string(kind), strconv.Itoa(all[kind]), strconv.Itoa(inTests[kind])})
		}
	}
	return s
}

func projects(taken *inventory.Inventory) section {
	s := section{head: []string{"Project", "Kind", "Frameworks", "Findings", "Database packages"}}
	for _, project := range taken.Projects {
		var packages []string
		for _, used := range project.Packages {
			if used.IsDatabase {
				packages = append(packages, strings.TrimSpace(used.Name+" "+used.Version))
			}
		}
		s.rows = append(s.rows, []string{
			project.Path, project.Kind, strings.Join(project.TargetFrameworks, ", "), strconv.Itoa(project.Findings), strings.Join(packages, ", "),
		})
	}
	return s
}

// ranked counts the findings that have each name, the most first.
func ranked(taken *inventory.Inventory, title string, names func(*inventory.Finding) []string) section {
	counts := map[string]int{}
	for _, f := range taken.Findings {
		for _, name := range names(f) {
			counts[name]++
		}
	}
	delete(counts, "")
	s := section{head: []string{title, "Findings"}}
	for _, name := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		s.rows = append(s.rows, []string{name, strconv.Itoa(counts[name])})
	}
	return s
}

func tables(taken *inventory.Inventory) section {
	return ranked(taken, "Table", func(f *inventory.Finding) []string { return f.Tables })
}

func procedures(taken *inventory.Inventory) section {
	return ranked(taken, "Procedure", func(f *inventory.Finding) []string { return []string{f.Procedure} })
}

func failures(taken *inventory.Inventory) section {
	s := section{head: []string{"Not read", "Cause"}}
	for _, fault := range taken.Errors {
		s.rows = append(s.rows, []string{render.Place(fault.Location), fault.Message})
	}
	return s
}

func lookedAt(taken *inventory.Inventory) section {
	s := section{head: []string{"Looked at", "Files", "Names"}}
	for _, group := range taken.Metadata.LookedAt {
		s.rows = append(s.rows, []string{group.Name, strconv.Itoa(group.Files), strings.Join(group.Patterns, " ")})
	}
	return s
}

// Summary writes the counts and the head of each list, for a terminal.
func Summary(w io.Writer, taken *inventory.Inventory) error {
	fmt.Fprintln(w, headline(taken))
	joined := section{head: []string{"Value joined into SQL", "Value"}}
	for _, f := range taken.Findings {
		if f.Kind == inventory.Security && !f.InTest {
			joined.rows = append(joined.rows, []string{render.Place(f.Location), strings.Join(f.UnresolvedFragments, ", ")})
		}
	}
	involved := projects(taken)
	involved.rows = slices.DeleteFunc(involved.rows, func(row []string) bool { return row[3] == "0" && row[4] == "" })
	files := ranked(taken, "File", func(f *inventory.Finding) []string { return []string{f.File} })
	for _, s := range []section{kinds(taken), involved, files, tables(taken), procedures(taken), joined, failures(taken), lookedAt(taken)} {
		if err := s.print(w); err != nil {
			return err
		}
	}
	if len(taken.Findings) > 0 {
		fmt.Fprintln(w, "\nFor every finding, add --format markdown, csv or json.")
	}
	return nil
}

func (s section) print(w io.Writer) error {
	if len(s.rows) == 0 {
		return nil
	}
	const shown = 12
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range slices.Concat([][]string{s.head}, s.rows[:min(len(s.rows), shown)]) {
		for _, cell := range row {
			fmt.Fprint(columns, render.Printable(cell), "\t")
		}
		fmt.Fprintln(columns)
	}
	err := columns.Flush()
	fmt.Fprintln(w)
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
	if len(s.rows) > shown {
		fmt.Fprintf(w, "and %d more\n", len(s.rows)-shown)
	}
	return err
}
