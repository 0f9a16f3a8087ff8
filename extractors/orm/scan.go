package orm

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/source"
)

type scanned struct {
	file, root string
	uses       map[*Reader]Use
	// failure is set for a file that could not be read and that lies where models are kept.
	failure error
}

// folder is what the manifests in and above a folder say.
type folder struct {
	root string
	// hasManifest is set at or below one of the language's own, and isSite below a .NET project that has none.
	hasManifest, isSite bool
}

type folders struct {
	manifests map[string][]string
	known     map[string]folder
}

func (f *folders) at(name string) folder {
	if known, found := f.known[name]; found {
		return known
	}
	here := folder{root: "."}
	if name != "." {
		here = f.at(path.Dir(name))
	}
	if manifests := f.manifests[name]; manifests != nil {
		isSite := !slices.ContainsFunc(manifests, func(manifest string) bool { return !isDotNetProject(manifest) })
		here = folder{root: name, hasManifest: !isSite, isSite: isSite}
	}
	f.known[name] = here
	return here
}

// scan classifies a language's files. Most repositories with a package.json or a go.mod use no ORM, so the
// files under one wait until a manifest, or a file that lies where models are kept, shows that this one does.
func scan(job *source.Job, language *Language, readers []*Reader) []scanned {
	files := job.Repo.WithExt(language.Syntax.Extensions...)
	if len(files) == 0 {
		return nil
	}
	tree, isListed := &folders{map[string][]string{}, map[string]folder{}}, !language.TrustsManifests
	for _, file := range job.Repo.Files {
		if language.isManifest(path.Base(file)) {
			tree.manifests[path.Dir(file)] = append(tree.manifests[path.Dir(file)], file)
			isListed = isListed || listsAnORM(job, file, readers)
		}
	}
	isTuned := job.Queries.IsCustomised(language.Syntax)
	var first, waiting []scanned
	for _, file := range files {
		switch in := tree.at(path.Dir(file)); {
		case file != job.Repo.Named && language.skips(file):
		case file == job.Repo.Named || isTuned || isWhereModelsAre(file) || !in.isSite && (isListed || !in.hasManifest):
			first = append(first, scanned{file: file, root: in.root})
		case !in.isSite:
			waiting = append(waiting, scanned{file: file, root: in.root})
		}
	}
	open := func(s scanned) scanned {
		err := job.Repo.Scan(s.file, func(content string) { s.uses = classify(s.file, content, readers, isTuned) })
		if err != nil && isWhereModelsAre(s.file) {
			s.failure = err
		}
		return s
	}
	found := source.Map(first, open)
	if len(waiting) > 0 && slices.ContainsFunc(found, scanned.usesAnORM) {
		found = append(found, source.Map(waiting, open)...)
		slices.SortFunc(found, func(a, b scanned) int { return strings.Compare(a.file, b.file) })
	}
	return found
}

func listsAnORM(job *source.Job, manifest string, readers []*Reader) bool {
	if isDotNetProject(manifest) {
		return false
	}
	content := Content(job, manifest)
	return slices.ContainsFunc(readers, func(reader *Reader) bool { return strings.Contains(content, reader.Package) })
}

func (s scanned) usesAnORM() bool {
	for _, use := range s.uses {
		if use&evidence != 0 && use != evidence {
			return true
		}
	}
	return false
}

func classify(file, content string, readers []*Reader, isTuned bool) (uses map[*Reader]Use) {
	if isMinified(file, content) {
		return nil
	}
	for _, reader := range readers {
		use := reader.Classify(file, content)
		use |= evidence.If(isTuned || Mentions(content, reader.Evidence...))
		if isTuned && use&Migrations == 0 {
			use |= Models // a user's pattern may find what the byte scan cannot
		}
		if use != 0 && uses == nil {
			uses = map[*Reader]Use{}
		}
		if use != 0 {
			uses[reader] = use
		}
	}
	return uses
}

// isMinified spares the files where models are kept, since a generated migration has long lines too.
func isMinified(file, content string) bool {
	const smallest, longestMeanLine = 16 << 10, 400
	return strings.HasSuffix(file, "js") && !isWhereModelsAre(file) &&
		len(content) > smallest && strings.Count(content, "\n") < len(content)/longestMeanLine
}

func isWhereModelsAre(file string) bool {
	return Mentions(strings.ToLower(file), "model", "entit", "migrat", "schema.")
}

// Mentions reports whether a text holds any of the words.
func Mentions(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
