// Package document writes the data model as a section of a Markdown document.
package document

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"erkb/cli/render/md"
	"erkb/cli/render/portable"
	"erkb/model"
)

const (
	title          = "Data Model"
	defaultSection = "7"
)

// Write writes the section with a number, such as "7" or "3.2". "" is the default.
func Write(w io.Writer, kb *model.KnowledgeBase, section string) error {
	number, err := sectionNumber(section)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, render(kb, cmp.Or(number, defaultSection)))
	return err
}

func sectionNumber(section string) (string, error) {
	number := strings.TrimSuffix(strings.TrimSpace(section), ".")
	if section != "" && !regexp.MustCompile(`^(\d+|[A-Z])(\.\d+)*$`).MatchString(number) {
		return "", fmt.Errorf("--section takes a number such as 7 or 3.2, not %q", section)
	}
	return number, nil
}

type writer struct {
	strings.Builder
	*portable.Model
	joins map[*model.Entity][]*model.Relationship
}

func render(kb *model.KnowledgeBase, number string) string {
	w := &writer{Model: portable.Describe(kb), joins: map[*model.Entity][]*model.Relationship{}}
	fmt.Fprintf(w, "## %s. %s\n", number, title)
	if len(w.Entities) == 0 {
		w.paragraph("No entities were found.")
	}
	for i, entity := range w.Entities {
		fmt.Fprintf(w, "\n### %s.%d %s\n", number, i+1, md.Text(entity.Title))
		w.introduction(entity)
		w.fields(entity)
		w.subsection("Relationships", []string{"Related Entity", "Cardinality", "FK Location", "Cascade", "Source"}, w.relationships(entity))
		w.subsection("Validation Rules", []string{"Field", "Rule", "Condition", "Message", "Source"}, rules(entity))
		w.subsection("Indexes", []string{"Name", "Columns", "Type", "Source"}, indexes(entity))
		for _, machine := range entity.Machines {
			w.stateMachine(machine)
		}
	}
	return w.String()
}

func (w *writer) paragraph(markdown string) {
	if markdown != "" {
		fmt.Fprintf(w, "\n%s\n", markdown)
	}
}

func (w *writer) subsection(heading string, head []string, rows [][]string) {
	if len(rows) > 0 {
		w.paragraph("#### " + heading)
		md.Table(w, head, rows)
	}
}

func inferred(confidence model.Confidence) string {
	return "[INFERRED: " + strings.ToUpper(string(cmp.Or(confidence, model.High))) + "]"
}

func lines(at model.Location) string { return md.Text(portable.Lines(at)) }

func sourced(confidence model.Confidence, at model.Location) string {
	return strings.TrimSpace(inferred(confidence) + " " + lines(at))
}

func (w *writer) introduction(entity *portable.Entity) {
	w.paragraph(md.Text(entity.Description))
	var places []string
	for _, origin := range entity.Sources {
		places = append(places, lines(origin.Location))
	}
	for _, class := range entity.Classes {
		if !slices.ContainsFunc(entity.Sources, func(origin model.Origin) bool { return origin.File == class.File }) && class.File != "" {
			places = append(places, lines(class.Location))
		}
	}
	w.paragraph(inferred(entity.Confidence) + " Source: " + cmp.Or(strings.Join(slices.Compact(places), ", "), "not known"))
	var notes []string
	if entity.Kind == model.KindView {
		notes = append(notes, "This is a view.")
	}
	if links := w.joined(entity.Entity); links != nil {
		notes = append(notes, fmt.Sprintf("This is the join table of %s and %s.", md.Text(w.parent(links[0])), md.Text(w.parent(links[1]))))
	}
	if entity.Incomplete {
		notes = append(notes, "It has further fields that its source does not show.")
	}
	w.paragraph(strings.Join(notes, " "))
}

func (w *writer) fields(entity *portable.Entity) {
	var rows [][]string
	for _, f := range entity.Fields {
		required, constraints := "Not stated", f.Constraints
		if f.IsRequired() || f.Nullable == nil && f.IsPrimaryKey {
			required = "Yes"
		} else if f.Nullable != nil {
			required = "No"
		}
		if f.Enum != nil {
			constraints = append(slices.Clip(constraints), "one of: "+strings.Join(f.Enum.Values, ", "))
		}
		rows = append(rows, []string{
			md.Text(f.Name), md.Text(f.TypeName()), required, md.Text(strings.Join(constraints, "; ")), md.Code(f.DefaultValue()), md.Text(f.Description),
		})
	}
	md.Table(w, []string{"Field", "Type", "Required", "Constraints", "Default", "Description"}, rows)
}

func rules(entity *portable.Entity) [][]string {
	var rows [][]string
	places := map[model.Location]bool{}
	for _, rule := range entity.Rules {
		name, value, _ := strings.Cut(portable.Rule(rule), ": ")
		rows = append(rows, []string{
			md.Text(rule.Field), strings.TrimSuffix(name+": "+md.Code(value), ": "), md.Code(rule.Condition), md.Text(rule.Message), sourced(rule.Confidence, rule.Location),
		})
		places[rule.Location] = true
	}
	for _, constraint := range entity.Constraints {
		if constraint.Type != model.Unique && !places[constraint.Location] {
			rule := strings.ToLower(string(constraint.Type)) + ": " + md.Code(constraint.Expression)
			rows = append(rows, []string{md.Text(strings.Join(constraint.Columns, ", ")), rule, "", "", sourced(entity.Confidence, orOwner(constraint.Location, entity))})
		}
	}
	return rows
}

// orOwner gives what a convention made the place of its entity.
func orOwner(at model.Location, entity *portable.Entity) model.Location {
	if at.File == "" {
		return entity.Origin().Location
	}
	return at
}

func indexes(entity *portable.Entity) [][]string {
	var rows [][]string
	for _, index := range entity.Indexes {
		columns := slices.Clone(index.Columns)
		for i, column := range columns {
			if slices.Contains(index.Descending, column) {
				columns[i] += " DESC"
			}
		}
		listed, kind := strings.Join(columns, ", "), "non-unique"
		if len(index.Includes) > 0 {
			listed += " (includes " + strings.Join(index.Includes, ", ") + ")"
		}
		if index.IsUnique {
			kind = "unique"
		}
		if index.IsClustered {
			kind += ", clustered"
		}
		if kind = md.Text(strings.TrimSuffix(kind+", "+index.Method, ", ")); index.Filter != "" {
			kind += ", where " + md.Code(index.Filter)
		}
		rows = append(rows, []string{md.Text(cmp.Or(index.Name, "(unnamed)")), md.Text(listed), kind, lines(orOwner(index.Location, entity))})
	}
	for _, constraint := range entity.Constraints {
		if constraint.Type == model.Unique {
			rows = append(rows, []string{
				md.Text(cmp.Or(constraint.Name, "(unnamed)")), md.Text(strings.Join(constraint.Columns, ", ")), "unique", lines(orOwner(constraint.Location, entity)),
			})
		}
	}
	return rows
}
