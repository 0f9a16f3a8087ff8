// Package prisma reads Prisma schemas, in one file or several, into the tables that Prisma Migrate would create.
package prisma

import (
	"path"
	"slices"

	"erkb/extractors/orm"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of source that this package yields.
const Kind model.SourceKind = "prisma"

// Extractor finds Prisma schemas.
var Extractor = source.Extractor{Kinds: []model.SourceKind{Kind}, LooksFor: "*.prisma", Find: find}

type schemaFile struct {
	path        string
	blocks      []*block
	diagnostics []model.Diagnostic
	isExport    bool
}

func (f *schemaFile) hasDatasource() bool {
	return slices.ContainsFunc(f.blocks, func(b *block) bool { return b.keyword == "datasource" })
}

// find parses at once, since only a file's blocks tell which schema it is part of.
func find(job *source.Job) []source.Candidate {
	var candidates []source.Candidate
	var names []string
	for _, name := range job.Repo.WithExt(".prisma") {
		if name != job.Repo.Named && isGeneratedClient(job.Repo, path.Dir(name)) {
			candidates = append(candidates, source.Candidate{Kind: Kind, Path: name, Unused: "it is the copy in a generated Prisma client"})
		} else {
			names = append(names, name)
		}
	}
	loaded := source.Map(names, func(name string) *schemaFile { return load(job, name) })
	for _, file := range loaded {
		if file.isExport {
			candidates = append(candidates, source.Candidate{Kind: Kind, Path: file.path, Unused: source.UnusedExport})
		}
	}
	for _, files := range group(slices.DeleteFunc(loaded, func(file *schemaFile) bool { return file.isExport })) {
		candidate := source.Candidate{Kind: Kind, Path: files[0].path}
		if !files[0].hasDatasource() && len(files) > 1 {
			candidate.Path = path.Dir(files[0].path)
		}
		candidate.Read = func() []*model.Source {
			version := orm.MajorVersion(job, path.Dir(files[0].path), "prisma", "@prisma/client")
			return []*model.Source{resolve(files, version)}
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

func isGeneratedClient(repository *repo.Repo, folder string) bool {
	return repository.Has(path.Join(folder, "index-browser.js")) && repository.Has(path.Join(folder, "index.d.ts"))
}

func load(job *source.Job, name string) *schemaFile {
	text, err := job.Repo.Text(name)
	if err != nil {
		return &schemaFile{path: name, diagnostics: []model.Diagnostic{repo.Failure(name, err)}}
	}
	blocks, diagnostics := parse(text)
	return &schemaFile{name, blocks, diagnostics, job.IsExport(name, text.Content)}
}

// group makes one schema of each file that has a datasource, with the files in and below its folder that have
// none. The other files are grouped by their topmost folder.
func group(files []*schemaFile) [][]*schemaFile {
	var schemas [][]*schemaFile
	byFolder := map[string][]int{}
	var parts []*schemaFile
	for _, file := range files {
		if !file.hasDatasource() {
			parts = append(parts, file)
			continue
		}
		byFolder[path.Dir(file.path)] = append(byFolder[path.Dir(file.path)], len(schemas))
		schemas = append(schemas, []*schemaFile{file})
	}
	slices.SortStableFunc(parts, func(a, b *schemaFile) int { return len(path.Dir(a.path)) - len(path.Dir(b.path)) })
	for _, part := range parts {
		folder := path.Dir(part.path)
		for folder != "." && byFolder[folder] == nil {
			folder = path.Dir(folder)
		}
		owners := byFolder[folder]
		if owners == nil || repo.InTestFolder(part.path) && !repo.InTestFolder(folder) {
			owners = []int{len(schemas)}
			byFolder[path.Dir(part.path)] = owners
			schemas = append(schemas, nil)
		}
		for _, i := range owners {
			schemas[i] = append(schemas[i], part)
		}
	}
	for i, files := range schemas {
		schemas[i] = withoutJoinedParts(files)
	}
	return schemas
}

// withoutJoinedParts leaves out each part whose blocks are all in the first file, as they are when a tool
// has joined the parts into that file.
func withoutJoinedParts(files []*schemaFile) []*schemaFile {
	joined := map[string]bool{}
	for _, b := range files[0].blocks {
		joined[b.name] = true
	}
	rest := slices.DeleteFunc(files[1:], func(part *schemaFile) bool {
		return len(part.blocks) > 0 && !slices.ContainsFunc(part.blocks, func(b *block) bool { return !joined[b.name] })
	})
	return files[:1+len(rest)]
}
