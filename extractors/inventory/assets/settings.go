package assets

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/repo"
	"erkb/extractors/tokens"
	"erkb/model"
)

// maxJSONDepth is the depth that .NET's own reader allows.
const maxJSONDepth = 64

// settingsReader reads JSON as .NET's configuration does, with comments and trailing commas. C# has the same
// comments and strings, so its tokens serve.
type settingsReader struct {
	tokens.List
	Result
	text *repo.Text
	at   int
}

func readSettings(text *repo.Text) Result {
	r := &settingsReader{text: text}
	r.CSharp(text.Content)
	if len(r.Tokens) > 0 && (!r.value(nil, 0) || r.Kind(r.at) != tokens.End) {
		offset := len(text.Content) - 1
		if r.Kind(r.at) != tokens.End {
			offset = int(r.Tokens[r.at].Start)
		}
		r.Diagnostics = []model.Diagnostic{model.Warn(model.ReadSyntax, text.At(offset, offset),
			"the JSON is malformed, or nests deeper than %d; what follows is not read", maxJSONDepth)}
	}
	return r.Result
}

func (r *settingsReader) accept(mark byte) bool {
	found := r.IsMark(r.at, mark)
	if found {
		r.at++
	}
	return found
}

// value reads what stands under a path of keys, and reports whether it is well formed.
func (r *settingsReader) value(keys []string, depth int) bool {
	switch {
	case depth > maxJSONDepth:
		return false
	case r.accept('{'):
		return r.items('}', func() bool {
			key := r.Text(r.at)
			if r.Kind(r.at) != tokens.Text || !r.IsMark(r.at+1, ':') {
				return false
			}
			r.at += 2
			return r.value(append(keys, key), depth+1)
		})
	case r.accept('['):
		return r.items(']', func() bool { return r.value(keys, depth+1) })
	case r.Kind(r.at) == tokens.Text:
		r.setting(keys)
		if !strings.HasPrefix(r.Content[r.Tokens[r.at].End:], `"`) {
			return false
		}
		r.at++
		return true
	}
	start := r.at
	for r.Kind(r.at) == tokens.Number || r.Kind(r.at) == tokens.Word || r.IsMark(r.at, '-') || r.IsMark(r.at, '+') || r.IsMark(r.at, '.') {
		r.at++
	}
	return r.at > start
}

func (r *settingsReader) items(closer byte, item func() bool) bool {
	for !r.accept(closer) {
		if !item() || !r.accept(',') && !r.IsMark(r.at, closer) {
			return false
		}
	}
	return true
}

func (r *settingsReader) setting(keys []string) {
	value, token := code.Unescape(r.Text(r.at), true), r.Tokens[r.at]
	at, name := r.text.At(int(token.Start), int(token.End)), strings.Join(keys, ":")
	if r.IsMark(r.at-1, ':') {
		at = r.text.At(int(r.Tokens[r.at-2].Start), int(token.End))
	}
	// An environment variable spells the colon as two underscores.
	flat := strings.ReplaceAll(name, "__", ":")
	const section = "connectionstrings:"
	if found := strings.LastIndex(strings.ToLower(flat), section); found >= 0 && len(flat) == len(strings.ToLower(flat)) {
		r.add(evidence.ConnectionString(flat[found+len(section):], "", at))
	} else if r.loose(value, name, model.Location{File: at.File, Line: at.Line}) == nil && (sniff.IsConnectionKey(name) || sniff.IsConnectionString(value)) {
		r.add(evidence.ConnectionString(name, "", at))
	}
}
