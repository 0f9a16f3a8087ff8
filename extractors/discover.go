package extractors

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// discovery chooses among candidates and keeps the account of its choices.
type discovery struct {
	job     *source.Job
	options Options

	sources []*model.Source
	report  []model.Discovered
	// diagnostics are those of candidates that yielded no schema.
	diagnostics []model.Diagnostic
}

func discover(job *source.Job, options Options) *discovery {
	d := &discovery{job: job, options: options}
	inTests := d.readOutsideTests(d.find(false))
	if !d.hasEntities() || len(options.Kinds) > 0 {
		inTests = append(inTests, d.readOutsideTests(d.find(true))...)
	}
	if d.hasEntities() {
		for _, candidate := range inTests {
			d.pass(candidate, "it is in a test or fixture folder, and another source defines a schema")
		}
	} else {
		d.read(inTests)
	}
	d.checkConfiguredPaths()
	slices.SortStableFunc(d.sources, func(a, b *model.Source) int { return d.compare(a.Path, b.Path) })
	slices.SortStableFunc(d.report, func(a, b model.Discovered) int { return d.compare(a.Path, b.Path) })
	return d
}

func (d *discovery) find(fallback bool) []source.Candidate {
	return slices.Concat(source.Map(All, func(extractor source.Extractor) (found []source.Candidate) {
		if extractor.Fallback != fallback || !slices.ContainsFunc(extractor.Kinds, d.wants) {
			return nil
		}
		if fault := source.Guard(func() { found = extractor.Find(d.job) }); fault != nil {
			return []source.Candidate{{Kind: extractor.Kinds[0], Path: ".", Read: func() []*model.Source { panic(fault) }}}
		}
		return found
	})...)
}

func (d *discovery) wants(kind model.SourceKind) bool {
	return len(d.options.Kinds) == 0 || model.ContainsName(d.options.Kinds, string(kind))
}

// readOutsideTests returns the candidates that it put off.
func (d *discovery) readOutsideTests(candidates []source.Candidate) (inTests []source.Candidate) {
	var now []source.Candidate
	for _, candidate := range candidates {
		switch {
		case candidate.Unused != "":
			d.pass(candidate, candidate.Unused)
		case !d.wants(candidate.Kind):
			d.pass(candidate, "--source leaves out its kind")
		case repo.InTestFolder(candidate.Path) && !d.isConfigured(candidate.Path):
			inTests = append(inTests, candidate)
		default:
			now = append(now, candidate)
		}
	}
	d.read(now)
	return inTests
}

func (d *discovery) pass(candidate source.Candidate, reason string) {
	d.report = append(d.report, model.Discovered{Kind: candidate.Kind, Path: candidate.Path, Reason: reason})
}

func (d *discovery) read(candidates []source.Candidate) {
	for _, sources := range source.Map(candidates, d.readOne) {
		for _, read := range sources {
			entry := model.Discovered{Kind: read.Kind, Path: read.Path, Used: read.Unused == "" && !read.IsEmpty(), Reason: read.Unused}
			if entry.Used {
				d.sources = append(d.sources, read)
			} else if read.Unused == "" {
				entry.Reason = "it defines no schema that could be read"
				d.diagnostics = append(d.diagnostics, read.Diagnostics...)
			}
			if entry.Used || read.Unused != "" || len(read.Diagnostics) > 0 {
				d.report = append(d.report, entry)
			}
		}
	}
}

func (d *discovery) readOne(candidate source.Candidate) []*model.Source {
	if d.options.Progress != nil {
		d.options.Progress("reading " + candidate.Path)
	}
	var sources []*model.Source
	if fault := source.Guard(func() { sources = candidate.Read() }); fault != nil {
		sources = []*model.Source{{Diagnostics: []model.Diagnostic{faultIn(candidate.Path, "this source", fault)}}}
	}
	for _, read := range sources {
		read.Kind = cmp.Or(read.Kind, candidate.Kind)
		read.Path = cmp.Or(read.Path, candidate.Path)
		if read.Files == nil {
			read.Files = []string{read.Path}
		}
		read.Complete()
	}
	return sources
}

func (d *discovery) guard(what string, work func()) {
	if fault := source.Guard(work); fault != nil {
		d.diagnostics = append(d.diagnostics, faultIn(".", what, fault))
	}
}

func faultIn(file, what string, fault *source.Fault) model.Diagnostic {
	diagnostic := model.Warn(model.ReadUnsupported, model.Location{File: file, Line: 1}, "a fault in erkb stopped it from reading %s: %v", what, fault)
	diagnostic.Severity = model.Error
	return diagnostic
}

// refusal stops a run whose one file was refused whole, as a knowledge base of a newer format is.
func (d *discovery) refusal() error {
	for _, diagnostic := range d.diagnostics {
		if diagnostic.File == d.job.Repo.Named && diagnostic.Severity == model.Error {
			return fmt.Errorf("%s: %s", diagnostic.File, diagnostic.Message)
		}
	}
	return nil
}

// keepOnly drops the sources of other databases.
func (d *discovery) keepOnly(paths []string) {
	d.sources = slices.DeleteFunc(d.sources, func(read *model.Source) bool { return !slices.Contains(paths, read.Path) })
	for i, entry := range d.report {
		if entry.Used && !slices.Contains(paths, entry.Path) {
			d.report[i].Used, d.report[i].Reason = false, "--database leaves it out"
		}
	}
}

func (d *discovery) hasEntities() bool {
	return slices.ContainsFunc(d.sources, func(read *model.Source) bool { return len(read.Entities) > 0 })
}

// isConfigured reports whether the settings name the source, or a file directly in its folder.
func (d *discovery) isConfigured(file string) bool {
	return slices.ContainsFunc(d.job.Repo.Settings.Diagrams, func(glob string) bool {
		folder, _ := repo.Join(".", glob)
		return repo.Match("./"+glob, file) || file != "." && strings.EqualFold(path.Dir(folder), file)
	})
}

func (d *discovery) checkConfiguredPaths() {
	repository := d.job.Repo
	for _, glob := range repository.Settings.Diagrams {
		matches := func(file string) bool { return repo.Match("./"+glob, file) }
		at := model.Location{File: repo.SettingsFile, Line: 1}
		if _, err := repo.Join(".", glob); err != nil {
			d.diagnostics = append(d.diagnostics, model.Warn(model.ReadIO, at, "erDiagram names %s: %v", glob, err))
		} else if repository.Named == "" && !repository.IsExcluded(glob) && !slices.ContainsFunc(repository.Files, matches) {
			d.diagnostics = append(d.diagnostics, model.Warn(model.ReadIO, at, "erDiagram names %s, which matches no file that erkb reads", glob))
		}
	}
}

func (d *discovery) compare(a, b string) int {
	return cmp.Or(cmp.Compare(d.rank(a), d.rank(b)), strings.Compare(a, b))
}

// rank is a source's place in the discovery order, which settles ties in the merge.
func (d *discovery) rank(file string) int {
	lower := strings.ToLower(file) + "/"
	inFolder := func(name string) bool { return strings.Contains("/"+lower, "/"+name+"/") }
	inDocs, extension := strings.HasPrefix(lower, "docs/"), repo.Ext(file)
	isMarkdown := extension == ".md" || extension == ".markdown" || extension == ".mdx"
	atRoot := !strings.Contains(file, "/")
	return slices.Index([]bool{
		d.isConfigured(file),
		inDocs && !isMarkdown && extension != ".sql" && extension != "",
		strings.HasPrefix(lower, "database/") || extension == ".sqlproj",
		inDocs && isMarkdown,
		inFolder("entities") || inFolder("models") || inFolder("configurations"),
		atRoot && (strings.HasPrefix(lower, "er-diagram.") || strings.HasPrefix(lower, "schema.")),
		true,
	}, true)
}
