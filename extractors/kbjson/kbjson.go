// Package kbjson reads schemas that are kept as JSON: in the knowledge base's own shape, and in that of tbls.
package kbjson

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of this package's sources.
const Kind model.SourceKind = "json"

const ownName = "er-diagram.json"

// Extractor finds and reads JSON schemas.
var Extractor = source.Extractor{
	Kinds:    []model.SourceKind{Kind},
	LooksFor: ownName + ", schema.json",
	Find: diagram.Format{
		Kind: Kind,
		Files: func(r *repo.Repo) []string {
			return slices.DeleteFunc(r.WithExt(".json"), func(file string) bool {
				return !model.ContainsName([]string{ownName, "schema.json"}, path.Base(file))
			})
		},
		MayHold:    mayHold,
		Recognises: mayHold,
		IsExport:   isExport,
		Read:       read,
	}.Find,
}

func mayHold(content string) bool {
	return strings.HasPrefix(strings.TrimSpace(content), "{") &&
		slices.ContainsFunc([]string{`"entities"`, `"Entities"`, `"tables"`, `"formatVersion"`}, func(key string) bool { return strings.Contains(content, key) })
}

func isExport(job *source.Job, file, content string) bool {
	if job.IsExport(file, content) {
		return true
	}
	root, valid := rootOf(content)
	return valid && file != job.Repo.Named && isGenerated(root.members())
}

func isGenerated(root map[string]value) bool {
	return root["metadata"].members()["generator"].text == `"erkb"`
}

func rootOf(content string) (root value, valid bool) {
	text := strings.TrimLeft(content, " \t\n")
	return value{strings.TrimRight(text, " \t\n"), len(content) - len(text)}, json.Valid([]byte(content))
}

// reader decodes a file piece by piece, so that a wrong value costs only itself.
type reader struct {
	text        *repo.Text
	diagnostics []model.Diagnostic
}

func read(job *source.Job, text *repo.Text) []*model.Source {
	r := &reader{text: text}
	// A file called schema.json may be anything, so it must look like a schema before it earns a diagnostic.
	meant := !strings.EqualFold(path.Base(text.Path), "schema.json") || text.Path == job.Repo.Named
	whole, valid := rootOf(text.Content)
	var sources []*model.Source
	if !valid {
		if meant || strings.Contains(text.Content, `"columns"`) {
			r.decode(value{text: text.Content}, new(any))
		}
	} else if root := whole.members(); isKnowledgeBase(root, meant) {
		sources = r.knowledgeBase(root)
	} else if isTbls(root) {
		sources = []*model.Source{r.tbls(root)}
	}
	if len(r.diagnostics) > 0 && sources == nil {
		sources = []*model.Source{{Role: model.RoleDiagram}}
	}
	if sources != nil {
		sources[0].Diagnostics = append(sources[0].Diagnostics, r.diagnostics...)
	}
	return sources
}

func (r *reader) at(v value) model.Location { return r.text.At(v.offset, v.offset+len(v.text)) }

func (r *reader) origin(v value) []model.Origin {
	return []model.Origin{{Kind: Kind, Location: r.at(v)}}
}

func (r *reader) warn(v value, format string, args ...any) {
	r.diagnostics = diagram.Report(r.diagnostics, model.Warn(model.ReadSyntax, r.at(v), format, args...))
}

// decode fills in all of the target that has the right JSON type, and reports the first part that has not.
func (r *reader) decode(v value, target any) {
	if v.text == "" {
		return
	}
	err := json.Unmarshal([]byte(v.text), target)
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := fault.Field[strings.LastIndexByte(fault.Field, '.')+1:]
		r.warn(value{" ", v.offset + max(0, int(fault.Offset)-1)}, "%s cannot be a JSON %s", cmp.Or(field, "this value"), fault.Value)
	} else if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		r.warn(value{" ", max(0, int(fault.Offset)-1)}, "not valid JSON: %v", fault)
	}
}

// list returns the items of a member that must be an array, if it is there.
func (r *reader) list(v value) []value {
	if !v.is('[') {
		r.decode(v, new([]any))
	}
	return v.items()
}

// sqlValue is a default: SQL text, or a JSON number or boolean that stands for itself.
type sqlValue string

func (s *sqlValue) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	if string(data) != "null" {
		*s = sqlValue(data)
	}
	return nil
}
