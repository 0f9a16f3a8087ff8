// Package mermaid reads Mermaid's erDiagram, from its own files and from Markdown.
package mermaid

import (
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of this package's sources.
const Kind model.SourceKind = "mermaid"

const keyword = "erDiagram"

// Extractor finds and reads Mermaid diagrams.
var Extractor = source.Extractor{
	Kinds:    []model.SourceKind{Kind},
	LooksFor: "Mermaid erDiagram in *.mmd, *.mermaid and Markdown",
	Find: diagram.Format{
		Kind: Kind,
		Files: func(r *repo.Repo) []string {
			return r.WithExt(".mmd", ".mermaid", ".md", ".markdown", ".mdx", ".qmd")
		},
		MayHold:    holdsDiagram,
		Recognises: holdsDiagram,
		IsExport:   isExport,
		Read:       read,
	}.Find,
}

func holdsDiagram(content string) bool {
	return strings.Contains(content, keyword) && len(diagrams(content)) > 0
}

// isExport holds for a document that erkb wrote, and for a page whose only diagrams it wrote.
func isExport(job *source.Job, file, content string) bool {
	blocks := diagrams(content)
	head, _, _ := strings.Cut(content[:blocks[0].offset], "```")
	return job.IsExport(file, head) || !slices.ContainsFunc(blocks, func(b block) bool { return !job.IsExport(file, b.text) })
}

func read(job *source.Job, text *repo.Text) []*model.Source {
	builder := diagram.NewBuilder(Kind)
	for _, found := range diagrams(text.Content) {
		if !job.IsExport(text.Path, found.text) {
			parse(builder, text.Path, found)
		}
	}
	return builder.Sources()
}

// diagrams returns the text itself if it is an erDiagram, and otherwise those that it holds as Markdown.
func diagrams(content string) []block {
	if _, isER := bodyStart(content); isER {
		return []block{{text: content, line: 1}}
	}
	return slices.DeleteFunc(markdownBlocks(content), func(b block) bool {
		_, isER := bodyStart(b.text)
		return !isER
	})
}

// bodyStart returns the offset that follows the keyword, which may come after front matter, directives, comments
// and MyST's options, such as ":caption:".
func bodyStart(text string) (offset int, isER bool) {
	rest := strings.TrimLeft(text, blanks+"\n")
	for {
		switch {
		case strings.HasPrefix(rest, "%%{"):
			_, rest, _ = strings.Cut(rest, "}%%")
		case strings.HasPrefix(rest, "%%"), strings.HasPrefix(rest, ":"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "---"):
			rest = afterFrontMatter(rest)
		default:
			body, found := strings.CutPrefix(rest, keyword)
			return len(text) - len(body), found && (body == "" || strings.IndexByte(" \t\n;%", body[0]) >= 0)
		}
		rest = strings.TrimLeft(rest, blanks+"\n")
	}
}

func afterFrontMatter(text string) string {
	_, rest, more := strings.Cut(text, "\n")
	for more {
		var line string
		if line, rest, more = strings.Cut(rest, "\n"); strings.TrimSpace(line) == "---" {
			break
		}
	}
	return rest
}
