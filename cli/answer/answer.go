// Package answer is the one implementation behind the commands that ask about a schema and the MCP tools.
package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/cli/render"
	"erkb/extractors"
	"erkb/model"
	"erkb/model/ask"
)

// Answer is one reply in two forms.
type Answer struct {
	// Report is printed as JSON.
	Report any
	// Lines are compact text. They may hold a repository's control characters.
	Lines []string
	// IsNegative is set when what was asked for does not exist or does not pass.
	IsNegative bool
}

func (a *Answer) add(format string, args ...any) {
	a.Lines = append(a.Lines, fmt.Sprintf(format, args...))
}

// section adds a title and its indented items, if there are any.
func section[T any](a *Answer, title string, items []T, line func(T) string) {
	if len(items) > 0 {
		a.add("%s:", title)
	}
	for _, item := range items {
		a.add("  %s", line(item))
	}
}

// words joins those of its parts that are not empty.
func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// when is text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// labelled is "label value", or nothing where there is no value.
func labelled(label, value string) string { return when(value != "", label+" "+value) }

func parenthesised(names []string) string {
	return when(len(names) > 0, "("+strings.Join(names, ", ")+")")
}

// Source answers questions about one extraction.
type Source struct {
	Result *extractors.Result
	Index  *ask.Index
}

// About prepares to answer.
func About(result *extractors.Result) *Source {
	return &Source{Result: result, Index: ask.NewIndex(result.KnowledgeBase)}
}

// Path gives the shortest joins between two tables as a FROM clause. Other paths of the same length
// follow as comments, so the text stays valid SQL.
func (s *Source) Path(from, to string, dialect model.Dialect) (Answer, error) {
	const pathsShown = 4
	start, err := s.Index.FindEntity(from)
	if err != nil {
		return Answer{}, err
	}
	goal, err := s.Index.FindEntity(to)
	if err != nil {
		return Answer{}, err
	}
	paths := s.Index.Paths(start, goal, dialect, pathsShown)
	a := Answer{Report: map[string]any{"paths": paths}, IsNegative: len(paths) == 0 || paths[0].SQL == ""}
	switch {
	case len(paths) == 0:
		a.add("-- no relationships connect %s and %s", s.Index.FullName(&start.Object), s.Index.FullName(&goal.Object))
	case a.IsNegative:
		a.add("-- %s are related, but no source says which columns join them", strings.Join(paths[0].Tables, " - "))
	default:
		a.Lines = strings.Split(paths[0].SQL, "\n")
		for _, other := range paths[1:] {
			a.add("-- or: %s", strings.ReplaceAll(other.SQL, "\n", " "))
		}
	}
	return a, nil
}

// Usages lists the places that a change to a table, column or routine would touch.
func (s *Source) Usages(name string) (Answer, error) {
	subject, column, err := s.Index.FindColumn(name)
	if err != nil {
		return Answer{}, err
	}
	usages := []model.Usage{}
	for _, usage := range s.Result.Usages() {
		if subject.Is(usage.Database, usage.Schema, usage.Entity) && (column == nil || strings.EqualFold(usage.Column, column.Name)) {
			usages = append(usages, usage)
		}
	}
	slices.SortStableFunc(usages, func(a, b model.Usage) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.By, b.By), cmp.Compare(a.Line, b.Line))
	})
	name = s.Index.FullName(subject.Object)
	if column != nil {
		name += "." + column.Name
	}
	a := Answer{Report: map[string]any{"name": name, "usages": usages}}
	for rest := usages; len(rest) > 0; {
		count := slices.IndexFunc(rest, func(u model.Usage) bool { return u.File != rest[0].File || u.By != rest[0].By })
		if count < 0 {
			count = len(rest)
		}
		a.Lines, rest = append(a.Lines, usageLine(rest[:count])), rest[count:]
	}
	a.Lines = slices.Insert(a.Lines, 0, fmt.Sprintf("%s is used in %s", name, render.Counted(len(a.Lines), "place")))
	return a, nil
}

// usageLine sums up the usages of one view, routine or method.
func usageLine(usages []model.Usage) string {
	var accesses, lines []string
	for _, usage := range usages {
		accesses = append(accesses, string(usage.Access)+"s")
		lines = append(lines, fmt.Sprint(usage.Line))
	}
	slices.Sort(accesses)
	lines = slices.Compact(lines)
	return words(render.Place(usages[0].Location)+":", usages[0].ByKind, usages[0].By, strings.Join(slices.Compact(accesses), " and "), "it",
		when(len(lines) > 1, "(lines "+strings.Join(lines, ", ")+")"))
}

// Search finds tables, columns and routines by words of their names and descriptions.
func (s *Source) Search(text string) Answer {
	hits := s.Index.Search(text)
	a := Answer{IsNegative: len(hits) == 0}
	a.add("%s for %q", render.Counted(len(hits), "result"), text)
	for _, hit := range hits {
		name := s.Index.FullName(hit.Object)
		if hit.Column == nil {
			a.Lines = append(a.Lines, words(hit.Kind(), name, labelled("--", hit.Description)))
		} else {
			a.Lines = append(a.Lines, words("column", name+"."+hit.Column.Name, hit.Column.Type, labelled("--", hit.Column.Description)))
		}
	}
	return a
}

// CheckSQL validates SQL that someone is about to write.
func (s *Source) CheckSQL(sql, database string, dialect model.Dialect) Answer {
	script := model.Script{Text: sql, Dialect: dialect, Location: model.Location{File: "sql", Line: 1}}
	diagnostics := s.Result.CheckSQL(script, database)
	a := Answer{IsNegative: len(diagnostics) > 0}
	for _, diagnostic := range diagnostics {
		a.add("line %d: %s %s: %s", diagnostic.Line, diagnostic.Severity, diagnostic.Rule, diagnostic.Message)
	}
	if len(diagnostics) == 0 {
		a.add("OK: the SQL fits the schema")
	}
	return a
}

// Drift lists where sources disagree, about one table if a name is given. Warnings come before notes.
func (s *Source) Drift(name string) (Answer, error) {
	diagnostics := s.Index.Diagnostics
	if name != "" {
		subject, err := s.Index.Find(name)
		if err != nil {
			return Answer{}, err
		}
		diagnostics = s.Index.Describe(subject).Diagnostics
	}
	var warnings, notes []string
	for _, diagnostic := range diagnostics {
		switch {
		case !isDrift(diagnostic):
		case diagnostic.Severity == model.Note:
			notes = append(notes, diagnosticLine(diagnostic))
		default:
			warnings = append(warnings, diagnosticLine(diagnostic))
		}
	}
	heading := fmt.Sprintf("drift: %s, %s", render.Counted(len(warnings), "warning"), render.Counted(len(notes), "note"))
	return Answer{Lines: slices.Concat([]string{heading}, warnings, notes)}, nil
}

func isDrift(diagnostic model.Diagnostic) bool { return strings.HasPrefix(diagnostic.Rule, "drift/") }

func diagnosticLine(d model.Diagnostic) string {
	return fmt.Sprintf("%s: %s %s: %s", render.Place(d.Location), d.Severity, d.Rule, d.Message)
}
