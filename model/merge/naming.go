package merge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"erkb/model"
)

// nameGroups gives each database the name of its winning project or context. Where there are several
// databases, each gets a name of its own.
func nameGroups(groups []*group) {
	namesakes := map[string][]*group{}
	for _, g := range groups {
		winner := g.sources[max(0, slices.IndexFunc(g.sources, (*input).hasTables))]
		g.name = cmp.Or(g.name, winner.Name)
		if g.isNameDerived = g.name == ""; len(groups) > 1 {
			for _, in := range g.sources {
				g.name = cmp.Or(g.name, in.Name)
			}
			g.name = cmp.Or(g.name, nameOfPath(winner.home()), string(g.dialect), "main")
		}
		namesakes[strings.ToLower(g.name)] = append(namesakes[strings.ToLower(g.name)], g)
	}
	for _, same := range namesakes {
		if len(same) > 1 {
			tellApart(same)
		}
	}
	taken := map[string]int{}
	for _, g := range groups {
		for name := g.name; taken[strings.ToLower(g.name)] > 0; {
			taken[strings.ToLower(name)]++
			g.name, g.isNameDerived = name+"-"+strconv.Itoa(taken[strings.ToLower(name)]), true
		}
		taken[strings.ToLower(g.name)] = 1
	}
}

// home is the source's path or, for files from all over the repository, the folder of its first table.
func (in *input) home() string {
	if in.Path == "." && len(in.Entities) > 0 {
		return path.Dir(in.Entities[0].Origin().File)
	}
	return in.Path
}

// nameOfPath is the last part of a path that says more than "a schema is kept here", or empty.
func nameOfPath(file string) string {
	for _, part := range slices.Backward(strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")) {
		words := strings.FieldsFunc(part, func(r rune) bool { return strings.ContainsRune("._- ", r) })
		if first := slices.IndexFunc(words, isTelling); first >= 0 {
			for !isTelling(words[len(words)-1]) {
				words = words[:len(words)-1]
			}
			last := words[len(words)-1]
			return part[strings.Index(part, words[first]) : strings.LastIndex(part, last)+len(last)]
		}
	}
	return ""
}

func isTelling(word string) bool {
	switch strings.TrimSuffix(strings.TrimRight(strings.ToLower(word), "0123456789"), "s") {
	case "", "v", "versioned", "version", "src", "main", "resource", "db", "database", "data", "sql", "ddl", "schema", "structure", "script",
		"migration", "migrate", "init", "initial", "create", "table", "model", "entitie", "prisma", "doc", "readme":
		return false
	}
	return true
}

// tellApart adds the dialect to names that repeat or, where that is not enough, the word at which paths part.
func tellApart(same []*group) {
	wordsOf := func(g *group) []string {
		return strings.FieldsFunc(g.sources[0].Path, func(r rune) bool { return r == '/' || r == '.' })
	}
	dialects := map[model.Dialect]int{}
	shared := wordsOf(same[0])
	for _, g := range same {
		dialects[g.dialect]++
		words, common := wordsOf(g), 0
		for common < min(len(words), len(shared)) && words[common] == shared[common] {
			common++
		}
		shared = shared[:common]
	}
	for _, g := range same {
		switch words := wordsOf(g); {
		case g.isConfigured:
		case g.dialect != "" && dialects[g.dialect] == 1 && g.name != string(g.dialect):
			g.name += "-" + string(g.dialect)
		default:
			if g.isNameDerived = true; len(shared) < len(words) && !strings.EqualFold(words[len(shared)], g.name) {
				g.name += "-" + words[len(shared)]
			}
		}
	}
}

// findGroup goes by a database's name, or else by the name of a project or context that only one has.
func findGroup(groups []*group, name string) (*group, error) {
	var names []string
	var bySource []*group
	for _, g := range groups {
		if strings.EqualFold(g.name, name) {
			return g, nil
		}
		if g.has(func(in *input) bool { return strings.EqualFold(in.Name, name) }) {
			bySource = append(bySource, g)
		}
		if g.name != "" {
			names = append(names, g.name)
		}
	}
	switch {
	case len(bySource) == 1:
		return bySource[0], nil
	case len(groups) == 0:
		return nil, fmt.Errorf("unknown database %q; no schema was found", name)
	case len(names) == 0:
		return nil, fmt.Errorf("unknown database %q; there is one database, and it has no name", name)
	}
	return nil, fmt.Errorf("unknown database %q; the databases are %s", name, strings.Join(names, ", "))
}
