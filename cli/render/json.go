package render

import (
	"encoding/json"
	"io"

	"erkb/model"
)

// JSON is the knowledge base itself.
var JSON = Format{
	Name:  "json",
	Write: func(w io.Writer, kb *model.KnowledgeBase, _ Options) error { return WriteJSON(w, kb) },
}

// WriteJSON writes any report as indented JSON.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
