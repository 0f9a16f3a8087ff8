package typescript

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/source"
)

// Program follows imports as the compiler does: relative paths, the "baseUrl" and "paths" of the nearest
// tsconfig.json or jsconfig.json, and the packages of a workspace.
func Program(job *source.Job) *code.Program {
	m := modules{job}
	return &code.Program{File: func(path string) *code.File { return Parse(job, path) }, Resolve: m.resolve}
}

type modules struct{ *source.Job }

func (m modules) resolve(from, module string) []string {
	folder := path.Dir(from)
	candidates := []string{path.Join(folder, module)}
	if module != "." && module != ".." && !strings.HasPrefix(module, "./") && !strings.HasPrefix(module, "../") {
		candidates = append(m.configOf(folder).candidates(module), m.inWorkspace(module)...)
	}
	for _, candidate := range candidates {
		if file := m.fileAt(candidate); file != "" {
			return []string{file}
		}
	}
	return nil
}

func (m modules) fileAt(base string) string {
	stems := []string{base, path.Join(base, "index")}
	if extension := path.Ext(base); slices.Contains(Language.Extensions, extension) || slices.Contains(TSX.Extensions, extension) {
		if m.Repo.Has(base) {
			return base
		}
		stems = append(stems, strings.TrimSuffix(base, extension))
	}
	for _, stem := range stems {
		for _, extension := range slices.Concat(Language.Extensions, TSX.Extensions, []string{".d.ts"}) {
			if m.Repo.Has(stem + extension) {
				return stem + extension
			}
		}
	}
	return ""
}

// config holds the options that bear on imports. Its paths are relative to the repository.
type config struct {
	baseURL, pathsFolder string
	paths                map[string][]string
}

func (c config) candidates(module string) []string {
	var candidates []string
	base := c.baseURL
	if base == "" {
		base = c.pathsFolder
	}
	// The pattern with the longest prefix wins.
	patterns := slices.Sorted(maps.Keys(c.paths))
	slices.SortStableFunc(patterns, func(a, b string) int { return len(b) - len(a) })
	for _, pattern := range patterns {
		prefix, suffix, hasStar := strings.Cut(pattern, "*")
		rest, hasPrefix := strings.CutPrefix(module, prefix)
		if middle, hasSuffix := strings.CutSuffix(rest, suffix); hasPrefix && hasSuffix && (hasStar || middle == "") {
			for _, target := range c.paths[pattern] {
				candidates = append(candidates, path.Join(base, strings.Replace(target, "*", middle, 1)))
			}
		}
	}
	if c.baseURL != "" {
		candidates = append(candidates, path.Join(c.baseURL, module))
	}
	return candidates
}

type configKey struct{ folder string }

func (m modules) configOf(folder string) config {
	return source.Shared(m.Job, configKey{folder}, func() config {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			if file := path.Join(folder, name); m.Repo.Has(file) {
				return m.readConfig(file, config{}, map[string]bool{})
			}
		}
		if folder == "." {
			return config{}
		}
		return m.configOf(path.Dir(folder))
	})
}

func (m modules) readConfig(file string, c config, seen map[string]bool) config {
	var written struct {
		Extends         repo.List
		CompilerOptions struct {
			BaseURL *string
			Paths   map[string][]string
		}
	}
	if seen[file] || !m.Repo.Has(file) {
		return c
	}
	seen[file] = true
	m.readJSON(file, &written)
	folder := path.Dir(file)
	for _, base := range written.Extends {
		c = m.readConfig(path.Join(folder, strings.TrimSuffix(base, ".json")+".json"), c, seen)
	}
	if written.CompilerOptions.BaseURL != nil {
		c.baseURL = path.Join(folder, *written.CompilerOptions.BaseURL)
	}
	if written.CompilerOptions.Paths != nil {
		c.paths, c.pathsFolder = written.CompilerOptions.Paths, folder
	}
	return c
}

// Each pattern captures what stays: a string, or the bracket after a last comma.
var jsonExtras = sync.OnceValues(func() (comments, lastCommas *regexp.Regexp) {
	const quoted = `("(?:[^"\\]|\\.)*")`
	return regexp.MustCompile(quoted + `|//.*|(?s:/\*.*?\*/)`), regexp.MustCompile(quoted + `|,(\s*[}\]])`)
})

// readJSON leaves out what it cannot read; the import that needed it is then reported as unresolved.
func (m modules) readJSON(file string, into any) {
	if text, err := m.Repo.Text(file); err == nil && json.Unmarshal([]byte(text.Content), into) != nil {
		comments, lastCommas := jsonExtras()
		_ = json.Unmarshal([]byte(lastCommas.ReplaceAllString(comments.ReplaceAllString(text.Content, "$1"), "$1$2")), into)
	}
}

type workspaceKey struct{}

type manifest struct{ Name, Main, folder string }

func (m modules) inWorkspace(module string) []string {
	packages := source.Shared(m.Job, workspaceKey{}, func() map[string]manifest {
		byName := map[string]manifest{}
		for _, file := range m.Repo.WithExt(".json") {
			if found := (manifest{folder: path.Dir(file)}); path.Base(file) == "package.json" && found.folder != "." {
				m.readJSON(file, &found)
				byName[found.Name] = found
			}
		}
		return byName
	})
	for name := module; name != "." && name != "/"; name = path.Dir(name) {
		if found, isOwn := packages[name]; isOwn {
			inner := strings.TrimPrefix(module, name)
			candidates := []string{path.Join(found.folder, "src", inner), path.Join(found.folder, inner)}
			if inner == "" && found.Main != "" {
				candidates = append(candidates, path.Join(found.folder, found.Main))
			}
			return candidates
		}
	}
	return nil
}
