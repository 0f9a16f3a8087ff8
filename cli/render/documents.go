package render

import (
	"io"

	"erkb/cli/render/artefact"
	"erkb/cli/render/document"
	"erkb/model"
)

// Markdown is the data model document.
var Markdown = Format{
	Name: "markdown",
	Write: func(w io.Writer, kb *model.KnowledgeBase, options Options) error {
		return document.Write(w, kb, options.Section)
	},
	Embed: func(existing []byte, kb *model.KnowledgeBase, options Options) ([]byte, error) {
		return document.Embed(existing, kb, options.Section)
	},
}

func codeFormat(language *artefact.Language) Format {
	return Format{
		Name: language.Name,
		Write: func(w io.Writer, kb *model.KnowledgeBase, _ Options) error {
			code, err := language.Schemas(kb)
			if err == nil {
				_, err = w.Write(code)
			}
			return err
		},
		Files: func(kb *model.KnowledgeBase, _ Options) (map[string][]byte, error) { return language.Files(kb) },
	}
}
