// Package render writes the model in each format that erkb can print. It sees only the model.
package render

import (
	"io"

	"erkb/cli/render/artefact"
	"erkb/cli/render/erd"
	"erkb/model"
)

// Format is one value of `erkb extract --format`.
type Format struct {
	Name string
	// NeedsUsages asks for Options.Usages, which cost a parse of every routine.
	NeedsUsages bool
	Write       func(w io.Writer, kb *model.KnowledgeBase, options Options) error
	// Files, if set, is what the format writes when the output is a folder: the content of each file by name.
	Files func(kb *model.KnowledgeBase, options Options) (map[string][]byte, error)
	// Embed, if set, lets the format be kept current inside a document: it returns the document with its own
	// part replaced or added, and every other byte as it was.
	Embed func(document []byte, kb *model.KnowledgeBase, options Options) ([]byte, error)
}

// Options are the flags that formats may heed.
type Options struct {
	// Title is the name of the repository's folder.
	Title string
	// Dialect is that of the SQL to write.
	Dialect model.Dialect
	// Section is the number of the data model's section in a document.
	Section string
	Usages  []model.Usage
	// Warn tells the user of something that the format cannot express. It is never nil.
	Warn func(format string, args ...any)
}

// Formats lists every format.
var Formats = []Format{
	JSON, HTML, Markdown, SQL, Mermaid,
	diagramFormat("dbml", erd.DBML), diagramFormat("plantuml", erd.PlantUML), diagramFormat("drawio", erd.DrawIO),
	diagramFormat("dot", erd.Dot), diagramFormat("tbls", erd.Tbls),
	codeFormat(artefact.TypeScript), codeFormat(artefact.CSharp), codeFormat(artefact.Go), codeFormat(artefact.Python),
}
