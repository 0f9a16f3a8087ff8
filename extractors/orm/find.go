package orm

import (
	"maps"
	"path"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Use says what a file may hold, by a look at its bytes.
type Use uint8

// The uses of a file.
const (
	Models Use = 1 << iota
	Migrations
	Settings
	evidence
)

// If is the use where a test holds, and none otherwise.
func (u Use) If(holds bool) Use {
	if holds {
		return u
	}
	return 0
}

// Reader is one ORM.
type Reader struct {
	Kind     model.SourceKind
	LooksFor string
	Language *Language
	// Package is a part of the name under which a manifest lists the ORM.
	Package string
	// Evidence holds words of which some file in the repository must have one, since much code that has
	// nothing to do with the ORM looks like its models.
	Evidence []string
	// Classify must not keep content. It may let through more than Read goes on to accept.
	Classify func(file, content string) Use
	Read     func(*source.Job, Project) []*model.Source
}

// Project is the files of one application that may use an ORM, each list in order of path.
type Project struct {
	// Root is the folder of its manifest.
	Root                         string
	Models, Migrations, Settings []string
	// owners gives the root of the project that has each of the repository's model files.
	owners map[string]string
}

// Extractors makes an extractor of each reader. Those of one language share one scan of its files.
func Extractors(readers ...*Reader) []source.Extractor {
	extractors := make([]source.Extractor, len(readers))
	for i, reader := range readers {
		find := func(job *source.Job) []source.Candidate {
			language := reader.Language
			found := source.Shared(job, language, func() []scanned {
				return scan(job, language, slices.DeleteFunc(slices.Clone(readers), func(r *Reader) bool { return r.Language != language }))
			})
			return reader.candidates(job, found)
		}
		extractors[i] = source.Extractor{Kinds: []model.SourceKind{reader.Kind}, LooksFor: reader.LooksFor, Find: find}
	}
	return extractors
}

// candidates makes one of each project, and one more of the files in its test folders.
func (r *Reader) candidates(job *source.Job, found []scanned) []source.Candidate {
	isUsed := slices.ContainsFunc(found, func(s scanned) bool { return s.uses[r]&evidence != 0 })
	projects := map[string]*Project{}
	owners := map[string]string{}
	var allSettings []string
	var candidates []source.Candidate
	for _, s := range found {
		if s.failure != nil {
			unread := []*model.Source{{Diagnostics: []model.Diagnostic{repo.Failure(s.file, s.failure)}}}
			candidates = append(candidates, source.Candidate{Kind: r.Kind, Path: s.file, Read: func() []*model.Source { return unread }})
		}
		use := s.uses[r] &^ evidence
		if use == 0 || !isUsed {
			continue
		}
		key := testRoot(s.root, s.file)
		if projects[key] == nil {
			projects[key] = &Project{Root: s.root, owners: owners}
		}
		projects[key].add(s.file, use)
		if use&Models != 0 && !repo.InTestFolder(s.file) {
			owners[s.file] = s.root
		}
		if use&Settings != 0 && !repo.InTestFolder(s.file) {
			allSettings = append(allSettings, s.file)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(projects)) {
		project := *projects[key]
		if len(project.Models)+len(project.Migrations) == 0 {
			continue
		}
		if project.Settings == nil {
			project.Settings = allSettings // a library's models are connected by another project
		}
		candidates = append(candidates, source.Candidate{
			Kind: r.Kind, Path: CommonFolder(slices.Concat(project.Models, project.Migrations)),
			Read: func() []*model.Source {
				return r.read(job, project)
			},
		})
	}
	return candidates
}

func (r *Reader) read(job *source.Job, project Project) []*model.Source {
	sources := r.Read(job, project)
	for _, read := range sources {
		if read.Path != project.Root && !Holds(project.Root, read.Path) {
			read.Path = project.Root // it takes in files of other projects
		}
	}
	return sources
}

// testRoot is the outermost test folder below a project's root that holds a file, or else that root.
func testRoot(root, file string) string {
	key := root
	for folder := path.Dir(file); folder != root && repo.InTestFolder(strings.TrimPrefix(folder, root+"/")); folder = path.Dir(folder) {
		key = folder
	}
	return key
}

func (p *Project) add(file string, use Use) {
	if use&Models != 0 {
		p.Models = append(p.Models, file)
	}
	if use&Migrations != 0 {
		p.Migrations = append(p.Migrations, file)
	}
	if use&Settings != 0 {
		p.Settings = append(p.Settings, file)
	}
}
