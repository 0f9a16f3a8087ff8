package touchpoints

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"erkb/cli/render"
	"erkb/cli/render/md"
	"erkb/model/inventory"
)

// Markdown writes the whole inventory as a document.
func Markdown(w io.Writer, taken *inventory.Inventory) error {
	_, err := fmt.Fprintf(w, "# Database inventory\n\n%s\n", headline(taken))
	kinds(taken).write(w, "")
	failures(taken).write(w, "Not read")
	projects(taken).write(w, "Projects")
	tables(taken).write(w, "Tables")
	procedures(taken).write(w, "Procedures")
	writeStatements(w, taken.Statements)
	writeFindings(w, taken)
	unaffected := section{head: []string{"File", "Reason"}}
	for _, file := range taken.Files {
		if file.Classification == inventory.Unaffected {
			unaffected.rows = append(unaffected.rows, []string{file.Path, file.Reason})
		}
	}
	lookedAt(taken).write(w, "What was looked at")
	unaffected.write(w, "Unaffected files")
	return err
}

func (s section) write(w io.Writer, title string) {
	if len(s.rows) > 0 && title != "" {
		fmt.Fprintf(w, "\n## %s\n", title)
	}
	for _, row := range s.rows {
		for i, cell := range row {
			row[i] = md.Text(cell)
		}
	}
	md.Table(w, s.head, s.rows)
}

func writeStatements(w io.Writer, statements []inventory.Statement) {
	var rows [][]string
	for _, s := range statements {
		rows = append(rows, []string{s.Fingerprint, strconv.Itoa(s.Occurrences), md.Code(s.Template)})
	}
	if len(rows) > 0 {
		fmt.Fprint(w, "\n## Statements\n")
	}
	md.Table(w, []string{"Fingerprint", "Uses", "Template"}, rows)
}

func writeFindings(w io.Writer, taken *inventory.Inventory) {
	rows := map[string][][]string{}
	for _, f := range taken.Findings {
		lines, member := strconv.Itoa(f.Line), ""
		if f.EndLine > f.Line {
			lines += "-" + strconv.Itoa(f.EndLine)
		}
		if f.Unit != nil {
			member = md.Text(strings.TrimPrefix(f.Unit.ContainingType+"."+f.Unit.Name, ".")) + " (" + f.Unit.Purity + ")"
		}
		rows[f.File] = append(rows[f.File], []string{lines, string(f.Kind), evidence(f), member, string(f.Confidence)})
	}
	heading := "\n## Affected files\n"
	for _, file := range taken.Files {
		if file.Classification != inventory.Affected && file.Findings == 0 {
			continue
		}
		fmt.Fprintf(w, "%s\n### %s\n", heading, md.Text(file.Path))
		if heading = ""; notes(file) != "" {
			fmt.Fprintf(w, "\n%s\n", notes(file))
		}
		md.Table(w, []string{"Lines", "Kind", "Evidence", "Member", "Confidence"}, rows[file.Path])
	}
}

func notes(file inventory.File) string {
	var sentences []string
	if file.Reason != "" {
		sentences = append(sentences, md.Text(strings.ToUpper(file.Reason[:1])+file.Reason[1:])+".")
	}
	if file.InTest {
		sentences = append(sentences, "Test code.")
	}
	if file.Code != nil && file.Members > 0 {
		sentences = append(sentences, fmt.Sprintf("Data access is in %d of %s.", file.DataAccessMembers, render.Counted(file.Members, "member")))
	}
	if file.Code != nil && file.IsPartial {
		sentences = append(sentences, "Its type is partial.")
	}
	return strings.Join(sentences, " ")
}

func evidence(f *inventory.Finding) string {
	parts := []string{md.Code(f.Symbol), md.Code(f.Name), md.Code(f.Provider), md.Code(f.Template)}
	if f.Template == "" {
		parts = append(parts, md.Code(strings.TrimSpace(f.Procedure+" "+parameterList(f))), md.Code(strings.Trim(strings.Join(f.Tables, ", ")+"."+f.Column, ".")))
	}
	if len(f.UnresolvedFragments) > 0 {
		parts = append(parts, "at run time: "+md.Code(strings.Join(f.UnresolvedFragments, ", ")))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}
