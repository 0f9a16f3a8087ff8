package assets

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"erkb/extractors/inventory/evidence"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/inventory"
)

// Markup is not XML: its attributes hold <% … %>, and its tags need not be closed.
var markupPatterns = sync.OnceValue(func() (patterns struct{ tag, attribute *regexp.Regexp }) {
	const value = `"(?:<%(?s:.*?)%>|[^"])*"|'(?:<%(?s:.*?)%>|[^'])*'`
	patterns.tag = regexp.MustCompile(`^<(/?)(?:\w+:)?(\w+)((?:` + value + `|[^<>"'])*)>`)
	patterns.attribute = regexp.MustCompile(`([\w:-]+)\s*=\s*(` + value + `|[^\s"'/]+)`)
	return patterns
})

// tag is a start tag or an end tag, with its attributes by their names in lower case.
type tag struct {
	name       string
	isEnd      bool
	at         model.Location
	attributes map[string]attribute
}

type attribute struct {
	value string
	at    model.Location
}

// readMarkup reads a page's data source controls. Its code is read with the other code.
func readMarkup(text *repo.Text) (result Result) {
	// calls holds the open data source's procedure calls by the element that lists their parameters.
	calls := map[string]*evidence.Finding{}
	var listing *evidence.Finding
	for t := range dataTags(text) {
		switch {
		case strings.HasSuffix(t.name, "datasource"):
			if clear(calls); !t.isEnd {
				result.dataSource(t, calls)
			}
		case strings.HasSuffix(t.name, "parameters"):
			if listing = calls[t.name]; t.isEnd {
				listing = nil
			}
		case listing != nil && !t.isEnd:
			listing.Parameters = append(listing.Parameters, parameter(t.attributes["name"].value, t.attributes["direction"].value))
		}
	}
	for _, finding := range result.Findings {
		if finding.Template == "" && len(finding.Parameters) > 0 {
			finding.SQL = evidence.Call(finding.Procedure, finding.Parameters, finding.Location).SQL
		}
	}
	return result
}

func (r *Result) dataSource(t tag, calls map[string]*evidence.Finding) {
	switch t.name {
	case "linqdatasource", "entitydatasource":
		r.add(evidence.New(inventory.OrmSurface, t.at, strings.ToUpper(t.name[:1])+strings.TrimSuffix(t.name[1:], "datasource")+"DataSource"))
	case "sqldatasource":
		r.add(evidence.New(inventory.ProviderType, model.Location{File: t.at.File, Line: t.at.Line}, "SqlDataSource"))
	}
	if connection, has := t.attributes["connectionstring"]; has {
		name := ""
		if expression, isReference := strings.CutPrefix(connection.value, "<%$"); isReference {
			_, name, _ = strings.Cut(strings.TrimSuffix(expression, "%>"), ":")
		}
		provider := t.attributes["providername"].value
		if strings.HasPrefix(provider, "<%") {
			provider = ""
		}
		r.add(evidence.ConnectionString(name, provider, connection.at))
	}
	for _, verb := range []string{"select", "insert", "update", "delete"} {
		command := t.attributes[verb+"command"]
		if strings.TrimSpace(command.value) == "" {
			continue
		}
		if strings.HasPrefix(command.value, "<%") {
			command.value = inventory.Hole
		}
		isProcedure := strings.EqualFold(t.attributes[verb+"commandtype"].value, "StoredProcedure")
		if finding := r.command(command.value, isProcedure, nil, command.at); finding.Template == "" {
			calls[verb+"parameters"] = finding
		}
	}
}

// dataTags yields the tags of data sources and their parameters, outside comments.
func dataTags(text *repo.Text) func(func(tag) bool) {
	return func(yield func(tag) bool) {
		content := text.Content
		for at := strings.IndexByte(content, '<'); at >= 0; {
			rest := content[at:]
			const longestName = 64
			head := rest[1:min(len(rest), longestName)]
			name := strings.ToLower(head[:strings.IndexAny(head+" ", " \t\n<>")])
			skipped := 1
			if strings.HasPrefix(name, "%--") {
				if skipped = strings.Index(rest, "--%>"); skipped < 0 {
					return
				}
			} else if strings.HasSuffix(name, "datasource") || strings.Contains(name, "parameter") {
				if t, length := readTag(text, at); length > 0 {
					if skipped = length; !yield(t) {
						return
					}
				}
			}
			next := strings.IndexByte(rest[skipped:], '<')
			if at += skipped + next; next < 0 {
				return
			}
		}
	}
}

func readTag(text *repo.Text, at int) (t tag, length int) {
	const longestTag = 1 << 16
	rest := text.Content[at:min(at+longestTag, len(text.Content))]
	found := markupPatterns().tag.FindStringSubmatchIndex(rest)
	if found == nil {
		return t, 0
	}
	t = tag{strings.ToLower(rest[found[4]:found[5]]), found[3] > found[2], text.At(at, at+found[1]), map[string]attribute{}}
	list, offset := rest[found[6]:found[7]], at+found[6]
	for _, pair := range markupPatterns().attribute.FindAllStringSubmatchIndex(list, -1) {
		value := list[pair[4]:pair[5]]
		if value[0] == '"' || value[0] == '\'' {
			value = value[1 : len(value)-1]
		}
		t.attributes[strings.ToLower(list[pair[2]:pair[3]])] = attribute{html.UnescapeString(value), text.At(offset+pair[0], offset+pair[1])}
	}
	return t, found[1]
}
