package shape

import (
	"slices"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Reader reads the types of one format.
type Reader struct {
	Kind     model.SourceKind
	LooksFor string
	// Files returns the files that may declare a wanted type. It goes by names and bytes.
	Files func(*source.Job, Wanted) []string
	Read  func(job *source.Job, files []string, wanted Wanted) *Set
	// OnlyStructure is set for a reader that has nothing to add to real tables, and OnlyDescriptions for one
	// whose rules are read with those of every class.
	OnlyStructure, OnlyDescriptions bool
}

// Extractors run the readers where nothing better defines a schema.
func Extractors(readers []Reader) []source.Extractor {
	extractors := make([]source.Extractor, len(readers))
	for i, reader := range readers {
		extractors[i] = reader.extractor()
	}
	return extractors
}

// extractor makes the files of tests a source of their own.
func (r Reader) extractor() source.Extractor {
	return source.Extractor{
		Kinds: []model.SourceKind{r.Kind}, LooksFor: r.LooksFor, Fallback: true,
		Find: func(job *source.Job) []source.Candidate {
			var candidates []source.Candidate
			all := r.Files(job, nil)
			for _, inTests := range []bool{false, true} {
				files := slices.DeleteFunc(slices.Clone(all), func(file string) bool { return repo.InTestFolder(file) != inTests })
				if len(files) > 0 {
					candidates = append(candidates, source.Candidate{Kind: r.Kind, Path: files[0], Read: func() []*model.Source {
						read := r.Read(job, files, nil).Source()
						if len(read.Files) > 0 {
							read.Path = read.Files[0]
						}
						return []*model.Source{read}
					}})
				}
			}
			return candidates
		},
	}
}

// Filter returns the files whose text passes a test, but for erkb's own exports. Those that cannot be opened
// are kept, for their reader to report.
func Filter(job *source.Job, files []string, passes func(file, text string) bool) []string {
	passed := source.Map(files, func(file string) (kept string) {
		kept = file
		_ = job.Repo.Scan(file, func(text string) {
			if !passes(file, text) || job.IsExport(file, text) {
				kept = ""
			}
		})
		return kept
	})
	return slices.DeleteFunc(passed, func(file string) bool { return file == "" })
}

// Text reads a file, or reports why it cannot.
func (s *Set) Text(job *source.Job, file string) *repo.Text {
	text, err := job.Repo.Text(file)
	if err != nil {
		s.Diagnostics = append(s.Diagnostics, repo.Failure(file, err))
	}
	return text
}

// Beside reads the wanted types of a repository that has real tables, but not those of tests.
func (r Reader) Beside(job *source.Job, wanted Wanted) *Set {
	if r.OnlyStructure {
		return &Set{}
	}
	files := slices.DeleteFunc(slices.Clone(r.Files(job, wanted)), repo.InTestFolder)
	if len(files) == 0 {
		return &Set{}
	}
	return r.Read(job, files, wanted)
}
