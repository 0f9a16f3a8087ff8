package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"erkb/cli/render"
	"erkb/model"
	"erkb/model/diff"
)

// Changes is a diff, with what could not be read on either side.
type Changes struct {
	*diff.Diff
	Unread []model.Diagnostic
}

func (c Changes) countBreaking() (count int) {
	for _, change := range c.Changes {
		if change.Breaking {
			count++
		}
	}
	return count
}

func (c Changes) totals() string {
	switch breaking := c.countBreaking(); {
	case len(c.Changes) == 0:
		return "No schema changes"
	case breaking == 0:
		return render.Counted(len(c.Changes), "change") + ", none breaking"
	default:
		return fmt.Sprintf("%s, %d breaking", render.Counted(len(c.Changes), "change"), breaking)
	}
}

// JSON prints the changes with their counts.
func (c Changes) JSON(w io.Writer) error {
	return render.WriteJSON(w, struct {
		Changes     []diff.Change      `json:"changes"`
		Breaking    int                `json:"breakingCount"`
		Diagnostics []model.Diagnostic `json:"diagnostics"`
	}{c.Changes, c.countBreaking(), append([]model.Diagnostic{}, c.Unread...)})
}

// Text prints one line for each change.
func (c Changes) Text(w io.Writer, p Palette) {
	for _, change := range c.Changes {
		sign, colour := "~", yellow
		switch change.Action {
		case diff.Added:
			sign, colour = "+", green
		case diff.Removed:
			sign, colour = "-", red
		}
		fmt.Fprint(w, p.paint(colour, sign+" "+change.Message))
		if change.Breaking {
			fmt.Fprint(w, p.paint(bold, "  [breaking: "+change.Reason+"]"))
		}
		fmt.Fprintln(w)
	}
	if len(c.Changes) > 0 {
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, c.totals())
}

// A comment on a pull request holds 65,536 characters.
const (
	listBudget      = 20_000
	pictureBudget   = 20_000
	neighboursShown = 20
	unreadShown     = 10
)

// Markdown prints a comment for a pull request: the breaking changes, the safe ones, and a picture.
func (c Changes) Markdown(w io.Writer) error {
	fmt.Fprintf(w, "### Schema changes\n\n%s.\n", c.totals())
	if len(c.Unread) > 0 {
		fmt.Fprint(w, "\n**Some sources could not be read, so the list may be wrong:**\n\n")
		for _, d := range c.Unread[:min(len(c.Unread), unreadShown)] {
			fmt.Fprintf(w, "- %s\n", code(render.Place(d.Location)+": "+d.Message))
		}
	}
	c.markdownTable(w, "Breaking", "| Change | Risk |\n| --- | --- |", true)
	c.markdownTable(w, "Safe", "| Change |\n| --- |", false)
	if len(c.Changes) == 0 {
		return nil
	}
	picture := c.Picture(neighboursShown)
	if len(picture.Entities) == 0 {
		return nil
	}
	var drawn bytes.Buffer
	if err := render.Mermaid.Write(&drawn, picture, render.Options{Warn: func(string, ...any) {}}); err != nil {
		return err
	}
	if drawn.Len() > pictureBudget {
		fmt.Fprint(w, "\nToo many tables changed to draw them here; `erkb diff --format html` shows them all.\n")
		return nil
	}
	_, diagram, _ := bytes.Cut(drawn.Bytes(), []byte("erDiagram"))
	fmt.Fprintf(w, "\n#### Changed tables and their neighbours\n\n```mermaid\nerDiagram%s```\n", diagram)
	return nil
}

func (c Changes) markdownTable(w io.Writer, title, header string, breaking bool) {
	changes := slices.DeleteFunc(slices.Clone(c.Changes), func(change diff.Change) bool { return change.Breaking != breaking })
	if len(changes) == 0 {
		return
	}
	fmt.Fprintf(w, "\n#### %s\n\n%s\n", title, header)
	written := 0
	for i, change := range changes {
		row := "| " + code(change.Message) + " |"
		if breaking {
			row += " " + change.Reason + " |"
		}
		if written += len(row); written > listBudget {
			fmt.Fprintf(w, "\nAnd %d more; `erkb diff` lists them all.\n", len(changes)-i)
			return
		}
		fmt.Fprintln(w, row)
	}
}
