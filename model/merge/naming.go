package merge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// nameGroups gives each database the name of its winning project or context. Where there are several
// databases, each gets a name of its own.
func nameGroups(groups []*group) {
	namesakes := map[string][]*group{}
	for _, g := range groups {
		g.name = cmp.Or(g.name, g.sources[0].Name)
		if len(groups) > 1 {
			for _, in := range g.sources {
				g.name = cmp.Or(g.name, in.Name)
			}
			g.name = cmp.Or(g.name, nameOfPath(g.sources[0].home()))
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
			g.name = name + "-" + strconv.Itoa(taken[strings.ToLower(name)])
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

// nameOfPath is the last part of a path that says more than "a schema is kept here".
func nameOfPath(file string) string {
	parts := strings.Split(file, "/")
	last := len(parts) - 1
	parts[last] = strings.TrimSuffix(parts[last], path.Ext(parts[last]))
	for _, part := range slices.Backward(parts) {
		switch strings.TrimRight(strings.ToLower(part), "0123456789.") {
		case "", "v", "versioned", "versions", "src", "main", "resources", "db", "database", "databases", "data", "sql", "ddl", "schema", "schemas", "structure", "script",
			"scripts", "migration", "migrations", "migrate", "init", "create", "tables", "models", "entities", "prisma", "docs", "readme":
		default:
			return part
		}
	}
	return cmp.Or(parts[last], "root")
}

// tellApart adds the dialect to names that repeat or, where that is not enough, the folder in which paths part.
func tellApart(same []*group) {
	dialects := map[string]int{}
	shared := strings.Split(same[0].sources[0].Path, "/")
	for _, g := range same {
		dialects[string(g.dialect)]++
		parts, common := strings.Split(g.sources[0].Path, "/"), 0
		for common < min(len(parts), len(shared)) && parts[common] == shared[common] {
			common++
		}
		shared = shared[:common]
	}
	for _, g := range same {
		switch parts := strings.Split(g.sources[0].Path, "/"); {
		case g.isConfigured:
		case g.dialect != "" && dialects[string(g.dialect)] == 1:
			g.name += "-" + string(g.dialect)
		case len(shared) < len(parts) && !strings.EqualFold(parts[len(shared)], g.name):
			g.name += "-" + parts[len(shared)]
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
