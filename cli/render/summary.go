package render

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"erkb/model"
)

// How much of each list the summary shows; the knowledge base holds the rest.
const (
	sourcesShown         = 8
	warningsShown        = 20
	warningsShownPerRule = 5
)

// Summary prints the counts, sources and warnings of an extraction. lookedFor is shown when nothing was found.
func Summary(w io.Writer, kb *model.KnowledgeBase, lookedFor []string) {
	if kb.IsEmpty() {
		fmt.Fprintln(w, "No schema found. erkb looked for:")
		printList(w, lookedFor, len(lookedFor))
		fmt.Fprintln(w, "It skips bin, obj, node_modules, vendor, and what .gitignore or --exclude names.")
	} else {
		printCounts(w, kb)
	}
	var unused []string
	for _, found := range kb.Metadata.Discovered {
		if !found.Used {
			unused = append(unused, fmt.Sprintf("%s (%s): %s", found.Path, found.Kind, found.Reason))
		}
	}
	if unused != nil {
		fmt.Fprintln(w, "\nNot used:")
		printList(w, unused, sourcesShown)
	}
	printWarnings(w, kb.Diagnostics)
}

func printList(w io.Writer, items []string, limit int) {
	for _, item := range shortened(items, limit) {
		fmt.Fprintln(w, "-", Printable(item))
	}
}

func shortened(items []string, limit int) []string {
	if len(items) <= limit+1 {
		return items
	}
	return append(items[:limit:limit], fmt.Sprintf("and %d more", len(items)-limit))
}

func printCounts(w io.Writer, kb *model.KnowledgeBase) {
	var columns, indexes, constraints, views int
	for _, entity := range kb.Entities {
		columns, indexes, constraints = columns+len(entity.Columns), indexes+len(entity.Indexes), constraints+len(entity.Constraints)
		if entity.Kind == model.KindView {
			views++
		}
	}
	line := func(label string, value any) { fmt.Fprintf(w, "%-12s %s\n", label+":", Printable(fmt.Sprint(value))) }
	fmt.Fprint(w, "ER Knowledge Base Built\n=======================\n")
	line("Sources", strings.Join(shortened(sourceGlobs(kb.Metadata.Sources), sourcesShown), ", "))
	if databases := kb.Metadata.Databases; len(databases) > 1 {
		var names []string
		for _, database := range databases {
			names = append(names, database.Name)
		}
		line("Databases", strings.Join(shortened(names, sourcesShown), ", "))
	}
	if views > 0 {
		line("Entities", fmt.Sprintf("%d (%s)", len(kb.Entities), Counted(views, "view")))
	} else {
		line("Entities", len(kb.Entities))
	}
	line("Columns", columns)
	line("Relationships", countRelationships(kb.Relationships))
	line("Indexes", indexes)
	line("Constraints", constraints)
	line("Enums", len(kb.Enums))
	if len(kb.Routines) > 0 {
		line("Routines", len(kb.Routines))
	}
}

// Counted is "1 view" or "2 views".
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

func countRelationships(relationships []*model.Relationship) string {
	counts := map[model.Cardinality]int{}
	for _, relationship := range relationships {
		counts[relationship.Type]++
	}
	var parts []string
	for _, cardinality := range []model.Cardinality{model.ManyToOne, model.OneToMany, model.OneToOne, model.ManyToMany} {
		if counts[cardinality] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[cardinality], cardinality))
		}
	}
	if parts == nil {
		return fmt.Sprint(len(relationships))
	}
	return fmt.Sprintf("%d (%s)", len(relationships), strings.Join(parts, ", "))
}

// sourceGlobs folds files into "folder/*.sql", and those into "folder/**/*.sql", deepest first, until they fit a line.
func sourceGlobs(files []string) []string {
	deepest := 0
	for _, file := range files {
		deepest = max(deepest, strings.Count(file, "/"))
	}
	globs := globsAtDepth(files, deepest)
	for depth := deepest - 1; depth > 0 && len(globs) > sourcesShown/2; depth-- {
		globs = globsAtDepth(files, depth)
	}
	return globs
}

func globsAtDepth(files []string, depth int) []string {
	type key struct{ folder, extension string }
	groups := map[key][]string{}
	for _, file := range files {
		parts := strings.SplitAfterN(file, "/", depth+1)
		at := key{file[:len(file)-len(parts[len(parts)-1])], path.Ext(file)}
		groups[at] = append(groups[at], file)
	}
	var globs []string
	for at, group := range groups {
		folder, pattern := path.Dir(group[0])+"/", "*"
		for _, file := range group {
			for ; folder != "./" && !strings.HasPrefix(file, folder); pattern = "**/*" {
				folder = path.Dir(path.Dir(folder)) + "/"
			}
			if path.Dir(file)+"/" != folder {
				pattern = "**/*"
			}
		}
		if len(group) == 1 {
			globs = append(globs, group[0])
		} else {
			globs = append(globs, strings.TrimPrefix(folder, "./")+pattern+at.extension)
		}
	}
	slices.Sort(globs)
	return globs
}

// printWarnings shows a few of each rule, so that one flood cannot hide a file that was not read.
func printWarnings(w io.Writer, diagnostics []model.Diagnostic) {
	warnings := slices.DeleteFunc(slices.Clone(diagnostics), func(d model.Diagnostic) bool { return !d.Severity.AtLeast(model.Warning) })
	if len(warnings) == 0 {
		return
	}
	urgency := func(d model.Diagnostic) int {
		family, _, _ := strings.Cut(d.Rule, "/")
		return slices.Index([]string{"lint", "drift", "ssdt", "model", "read"}, family)
	}
	slices.SortStableFunc(warnings, func(a, b model.Diagnostic) int { return urgency(b) - urgency(a) })
	fmt.Fprintln(w, "\nWarnings:")
	shown, shownOfRule, hidden := 0, map[string]int{}, map[string]int{}
	for _, warning := range warnings {
		if len(warnings) > warningsShown && (shown == warningsShown || shownOfRule[warning.Rule] == warningsShownPerRule) {
			hidden[warning.Rule]++
			continue
		}
		shown++
		shownOfRule[warning.Rule]++
		fmt.Fprintln(w, "-", Printable(warningLine(warning)))
	}
	if len(hidden) > 0 {
		var counts []string
		for _, rule := range slices.SortedFunc(maps.Keys(hidden), func(a, b string) int { return cmp.Or(hidden[b]-hidden[a], cmp.Compare(a, b)) }) {
			counts = append(counts, fmt.Sprintf("%d %s", hidden[rule], rule))
		}
		fmt.Fprintf(w, "- and %d more (%s); `erkb check` lists them all\n", len(warnings)-shown, strings.Join(counts, ", "))
	}
}

// warningLine adds the place, unless the message names it or opens with the table that it is about.
func warningLine(d model.Diagnostic) string {
	isAboutTable := d.Entity != "" && strings.HasPrefix(strings.TrimPrefix(d.Message, d.Schema+"."), d.Entity) && !strings.HasPrefix(d.Rule, "read/")
	if isAboutTable || d.Related != nil && strings.Contains(d.Message, d.File) || d.File == "" {
		return d.Message
	}
	return Place(d.Location) + ": " + d.Message
}

// Place is "file:line", the form that editors and terminals link.
func Place(at model.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}
