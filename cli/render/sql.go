package render

import (
	"io"

	"erkb/cli/render/ddl"
	"erkb/model"
)

// SQL is a script that creates the tables.
var SQL = Format{
	Name: "sql",
	Write: func(w io.Writer, kb *model.KnowledgeBase, options Options) error {
		_, err := io.WriteString(w, ddl.Script(kb, options.Dialect, options.Warn))
		return err
	},
}
