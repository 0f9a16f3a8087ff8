// Package drawio reads the tables and connectors of draw.io files, and passes over other drawings.
package drawio

import (
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of this package's sources.
const Kind model.SourceKind = "drawio"

// Extractor finds and reads draw.io files.
var Extractor = source.Extractor{
	Kinds:    []model.SourceKind{Kind},
	LooksFor: "*.drawio, *.drawio.xml, *.drawio.svg",
	Find: diagram.Format{
		Kind:    Kind,
		Files:   filesByName,
		MayHold: func(content string) bool { return strings.TrimSpace(content) != "" },
		Recognises: func(content string) bool {
			return strings.HasPrefix(strings.TrimSpace(content), "<") && (strings.Contains(content, "mxfile") || strings.Contains(content, "<mxGraphModel"))
		},
		Read: read,
	}.Find,
}

func filesByName(r *repo.Repo) []string {
	return slices.DeleteFunc(r.WithExt(".drawio", ".dio", ".xml", ".svg"), func(file string) bool {
		if extension := repo.Ext(file); extension == ".xml" || extension == ".svg" {
			file = file[:len(file)-len(extension)]
		}
		return repo.Ext(file) != ".drawio" && repo.Ext(file) != ".dio"
	})
}

func read(_ *source.Job, text *repo.Text) []*model.Source {
	r := &reader{builder: diagram.NewBuilder(Kind), file: text.Path, inflatable: maxInflated}
	r.scan(text.Content, 0, 0)
	return r.builder.Sources()
}
