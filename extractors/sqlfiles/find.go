// Package sqlfiles finds the schemas that loose .sql files define: single scripts, sets of scripts, dumps and
// folders of migrations.
package sqlfiles

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/sqlddl"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// Kind is that of every source of loose SQL.
const Kind model.SourceKind = "sql"

// Extensions are those of the files that are read as SQL.
var Extensions = []string{".sql", ".ddl", ".tsql", ".pgsql", ".psql", ".mysql"}

// NewExtractor reads the SQL files that no project claims.
func NewExtractor(isClaimed func(job *source.Job, file string) bool) source.Extractor {
	return source.Extractor{Kinds: []model.SourceKind{Kind}, LooksFor: "*.sql", Find: func(job *source.Job) []source.Candidate {
		return find(job, slices.DeleteFunc(job.Repo.WithExt(Extensions...), func(file string) bool {
			return (isClaimed(job, file) || isUndo(file) && !isStepAboutUndo(job.Repo, file) || hasUpTwin(job.Repo, file)) && !isChosen(job, file)
		}))
	}}
}

// hasUpTwin finds x-down.sql beside x-up.sql, where the name alone could be that of a step forward.
func hasUpTwin(repository *repo.Repo, file string) bool {
	for _, pair := range [][2]string{{"down", "up"}, {"Down", "Up"}, {"DOWN", "UP"}} {
		if at := strings.LastIndex(file, pair[0]); at >= 0 && repository.Has(file[:at]+pair[1]+file[at+len(pair[0]):]) {
			return true
		}
	}
	return false
}

// isStepAboutUndo finds 012_support_undo.sql, which takes nothing back, as no other file has its version.
func isStepAboutUndo(repository *repo.Repo, file string) bool {
	folder, name := path.Split(file)
	version := versionOf(name)
	if version == nil || len(wordsOf(name)) < 4 || strings.Count(name, ".") > len(version) || isUndo(folder+"step.sql") {
		return false
	}
	const reach = 4 // files are in order of path, so those of one version lie together
	at, _ := slices.BinarySearch(repository.Files, file)
	return !slices.ContainsFunc(repository.Files[max(at-reach, 0):min(at+reach+1, len(repository.Files))], func(other string) bool {
		return other != file && path.Dir(other) == path.Dir(file) && slices.Equal(versionOf(path.Base(other)), version)
	})
}

func isChosen(job *source.Job, file string) bool {
	return file == job.Repo.Named || slices.ContainsFunc(job.Repo.Settings.Diagrams, func(glob string) bool { return repo.Match("./"+glob, file) })
}

// find makes one candidate of all the files outside tests, since only reading them shows which belong together.
func find(job *source.Job, files []string) []source.Candidate {
	var homes []string
	byHome := map[string][]string{}
	for _, file := range files {
		home := "."
		if repo.InTestFolder(file) && !isChosen(job, file) {
			home = testRoot(file)
		}
		if byHome[home] == nil {
			homes = append(homes, home)
		}
		byHome[home] = append(byHome[home], file)
	}
	var candidates []source.Candidate
	for _, home := range homes {
		if home == "." || slices.ContainsFunc(byHome[home], func(file string) bool { return mayCreate(job, file) }) {
			candidates = append(candidates, source.Candidate{Kind: Kind, Path: home, Read: func() []*model.Source { return read(job, byHome[home]) }})
		}
	}
	return candidates
}

// testRoot is the outermost folder of tests around a file.
func testRoot(file string) string {
	for i, c := range file {
		if c == '/' && repo.InTestFolder(file[:i]) {
			return file[:i]
		}
	}
	return file
}

func mayCreate(job *source.Job, file string) (found bool) {
	err := job.Repo.Scan(file, func(content string) { found = sqlscript.ContainsFold(content, "create") })
	return found || err != nil
}

func read(job *source.Job, files []string) []*model.Source {
	var sources []*model.Source
	var scripts []*script
	for _, s := range source.Map(files, func(file string) *script { return load(job, file) }) {
		if s.report != nil {
			sources = append(sources, s.report)
		} else if s.text != nil {
			scripts = append(scripts, s)
		}
	}
	numberSeries(scripts)
	chooseDialects(job, scripts)
	scripts = withoutIncluded(source.Map(scripts, func(s *script) *script { return s.expand(job) }))
	source.Map(scripts, func(s *script) *script { return s.parse(job) })
	reviseDialects(job, scripts)
	scripts = slices.DeleteFunc(scripts, func(s *script) bool {
		return (s.program.IsEmpty() || s.OnlyCopies && !s.isStep) && len(s.program.Diagnostics) == 0
	})
	return append(sources, slices.Concat(source.Map(group(scripts), func(s *set) []*model.Source { return s.replay(job) })...)...)
}

// withoutIncluded leaves a file to the script that includes it, which decides its order and its variables.
func withoutIncluded(scripts []*script) []*script {
	included := map[string]bool{}
	for _, s := range scripts {
		if !included[s.path] {
			for _, file := range s.text.Included {
				included[file] = true
			}
		}
	}
	return slices.DeleteFunc(scripts, func(s *script) bool { return included[s.path] })
}

func (s *set) replay(job *source.Job) []*model.Source {
	if s.unused != "" {
		return []*model.Source{{Path: s.path, Unused: s.unused}}
	}
	replay := sqlddl.NewReplay(job, Kind, s.dialect)
	replay.IsOrdered, replay.ByDatabase = s.isHistory, len(s.databases()) > 1
	for _, member := range s.inOrder() {
		replay.Run(member.program)
	}
	var sources []*model.Source
	for _, database := range replay.Finish() {
		read := &model.Source{
			Role: model.RoleScript, Name: database.Name, Path: s.path, Dialect: s.dialect, IsHistory: s.isHistory,
			Files: slices.Compact(slices.Sorted(slices.Values(database.Files))), Schema: database.Schema(), Diagnostics: database.Diagnostics,
		}
		judgePatches(read)
		if snapshot := s.recordedBy(job, read); snapshot != "" {
			read = &model.Source{Path: s.path, Unused: "it helps the migrations whose result is in " + snapshot}
		}
		if replay.ByDatabase && len(read.Files) == 1 {
			read.Path = read.Files[0]
		}
		sources = append(sources, read)
	}
	return sources
}
