package render

import (
	"io"

	"erkb/cli/render/erd"
	"erkb/cli/viewer"
	"erkb/model"
)

// Mermaid is the erDiagram export, which documents and reports embed too.
var Mermaid = Format{
	Name: "mermaid",
	Write: func(w io.Writer, kb *model.KnowledgeBase, options Options) error {
		return erd.Mermaid(w, kb, options.Warn)
	},
	Embed: func(document []byte, kb *model.KnowledgeBase, options Options) ([]byte, error) {
		return erd.EmbedMermaid(document, kb, options.Warn)
	},
}

// HTML is the explorer.
var HTML = Format{
	Name: "html", NeedsUsages: true,
	Write: func(w io.Writer, kb *model.KnowledgeBase, options Options) error {
		return viewer.Write(w, kb, options.Usages, options.Title)
	},
}

func diagramFormat(name string, write func(io.Writer, *model.KnowledgeBase, erd.Warn) error) Format {
	return Format{Name: name, Write: func(w io.Writer, kb *model.KnowledgeBase, options Options) error { return write(w, kb, options.Warn) }}
}
