package touchpoints

import (
	"cmp"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"erkb/cli/render"
	"erkb/model/inventory"
)

// CSV writes a row for each finding, and then one of kind Error for each thing that could not be read.
func CSV(w io.Writer, taken *inventory.Inventory) error {
	// Without the byte order mark Excel reads the file in the machine's code page.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	head := []string{
		"kind", "file", "line", "endLine", "project", "inTest", "confidence", "containingType", "unit", "purity", "symbol", "library",
		"name", "provider", "procedure", "parameters", "tables", "template", "unresolvedFragments", "fingerprint", "message",
	}
	rows := csv.NewWriter(w)
	rows.UseCRLF = true
	write := func(cells ...string) {
		row := make([]string, len(head))
		for i, cell := range cells {
			row[i] = inert(cell)
		}
		_ = rows.Write(row) // Error reports it
	}
	write(head...)
	projects := map[string]string{}
	for _, file := range taken.Files {
		projects[file.Path] = file.Project
	}
	for _, f := range taken.Findings {
		unit := cmp.Or(f.Unit, &inventory.Unit{})
		write(string(f.Kind), f.File, strconv.Itoa(f.Line), strconv.Itoa(max(f.EndLine, f.Line)), projects[f.File], strconv.FormatBool(f.InTest),
			string(f.Confidence), unit.ContainingType, unit.Name, unit.Purity, f.Symbol, f.Library, f.Name, f.Provider, f.Procedure, parameterList(f),
			strings.Join(f.Tables, ", "), f.Template, strings.Join(f.UnresolvedFragments, ", "), f.Fingerprint)
	}
	for _, fault := range taken.Errors {
		cells := append([]string{"Error", fault.File, strconv.Itoa(fault.Line), "", projects[fault.File]}, make([]string, len(head))...)
		write(append(cells[:len(head)-1], fault.Message)...)
	}
	rows.Flush()
	return rows.Error()
}

// inert is a cell on one line that no spreadsheet takes for a formula, even one that splits rows at semicolons.
func inert(cell string) string {
	parts := strings.Split(render.Printable(strings.Join(strings.Fields(cell), " ")), ";")
	for i, part := range parts {
		parts[i] = render.SpreadsheetText(part)
	}
	return strings.Join(parts, ";")
}

func parameterList(f *inventory.Finding) string {
	var listed []string
	for _, p := range f.Parameters {
		listed = append(listed, strings.TrimSuffix(p.Name+" "+p.Direction, " Input"))
	}
	return strings.Join(listed, ", ")
}
