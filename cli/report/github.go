package report

import (
	"fmt"
	"io"
	"path"
	"strings"

	"erkb/cli/render"
	"erkb/model"
)

// GitHub prints workflow commands, which GitHub Actions shows as annotations.
func (f *Findings) GitHub(w io.Writer) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, d := range f.Diagnostics {
		level := string(d.Severity)
		if d.Severity == model.Note {
			level = "notice"
		}
		properties := "file=" + property.Replace(path.Join(f.Prefix, d.File))
		if d.Line > 0 {
			properties += fmt.Sprintf(",line=%d", d.Line)
		}
		if d.EndLine > d.Line {
			properties += fmt.Sprintf(",endLine=%d", d.EndLine)
		} else if d.Offset > 0 {
			properties += fmt.Sprintf(",col=%d", d.Offset)
		}
		fmt.Fprintln(w, render.Printable(fmt.Sprintf("::%s %s,title=%s::%s", level, properties, property.Replace(d.Rule), data.Replace(d.Message))))
	}
}
