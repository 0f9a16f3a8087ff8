// Package source is the contract between the pipeline and each extractor.
package source

import (
	"strings"
	"sync"

	"erkb/extractors/repo"
	"erkb/extractors/syntax"
	"erkb/model"
)

// Extractor finds and reads the sources of one format.
type Extractor struct {
	// Kinds are the kinds of source that it yields.
	Kinds []model.SourceKind
	// LooksFor tells a user whose repository has no schema what was looked for: "*.dbml".
	LooksFor string
	// Fallback extractors run only when nothing better defines a schema, or when asked for by kind.
	Fallback bool
	// Find goes by names and byte scans and leaves parsing to Candidate.Read, which may never be called.
	// It costs nothing in a repository that has none of its files.
	Find func(*Job) []Candidate
}

// Candidate is a source that has been found and not yet read.
type Candidate struct {
	Kind model.SourceKind
	// Path is the file or folder that stands for the source. It decides the source's place in the
	// discovery order, and whether it is a test's.
	Path string
	// Unused, if set, says why the source is reported and not read.
	Unused string
	// Read may yield several sources, as a project with two contexts does, or none, as a flowchart does.
	// A source's Kind and Path default to the candidate's. One that has only diagnostics is still reported.
	// Candidates are read in parallel.
	Read func() []*model.Source
}

// Job is one run over one repository. It is safe for concurrent use.
type Job struct {
	Repo    *repo.Repo
	Queries *syntax.Library
	// Dialect is the one that the user gave for the SQL that is read, or "".
	Dialect model.Dialect

	shared sync.Map
}

// Shared builds a value once per job for all who ask with the same key, so that extractors share an index
// or a parsed file. As with a context, a key is a value of an unexported type.
func Shared[T any](job *Job, key any, build func() T) T {
	once, found := job.shared.Load(key)
	if !found {
		once, _ = job.shared.LoadOrStore(key, sync.OnceValue(build))
	}
	return once.(func() T)()
}

// Forget lets go of all that was shared, for a command that has no more reading to do.
func (j *Job) Forget() { j.shared.Clear() }

// IsExport reports whether a text is one of erkb's own exports that the user did not name, which must not
// be read: it would outrank or contradict the source that it was made from.
func (j *Job) IsExport(file, content string) bool {
	const head = 512
	return file != j.Repo.Named && strings.Contains(content[:min(len(content), head)], model.ExportMark)
}

// UnusedExport is the Candidate.Unused of a file for which IsExport holds.
const UnusedExport = "it is an export of erkb's"
