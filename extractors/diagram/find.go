// Package diagram holds what the readers of diagrams share: which files to read, how a row of text
// becomes a column, and how boxes and lines become a schema.
package diagram

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Format says which files hold one kind of diagram.
type Format struct {
	Kind model.SourceKind
	// Files returns those whose names say that they are of the format.
	Files func(*repo.Repo) []string
	// MayHold is a byte scan that rules out such a file. If it is nil, all are read.
	MayHold func(content string) bool
	// Recognises tells the format by its content, in a file of any name that the user chose.
	Recognises func(content string) bool
	// IsExport replaces Job.IsExport, if set.
	IsExport func(job *source.Job, file, content string) bool
	Read     func(job *source.Job, text *repo.Text) []*model.Source
}

// Find returns a candidate for each file of the format.
func (f Format) Find(job *source.Job) []source.Candidate {
	// macOS leaves a binary file called "._name" beside each file on some disks.
	byName := slices.DeleteFunc(f.Files(job.Repo), func(file string) bool { return strings.HasPrefix(path.Base(file), "._") })
	found := source.Map(byName, func(file string) []source.Candidate { return f.look(job, file, true) })
	for _, file := range chosen(job) {
		if _, listed := slices.BinarySearch(byName, file); !listed {
			found = append(found, f.look(job, file, false))
		}
	}
	return slices.Concat(found...)
}

func (f Format) look(job *source.Job, file string, byName bool) []source.Candidate {
	candidate := source.Candidate{Kind: f.Kind, Path: file, Read: func() []*model.Source {
		text, err := job.Repo.Text(file)
		if err != nil {
			return []*model.Source{{Role: model.RoleDiagram, Diagnostics: []model.Diagnostic{repo.Failure(file, err)}}}
		}
		return f.Read(job, text)
	}}
	isExport := f.IsExport
	if isExport == nil {
		isExport = (*source.Job).IsExport
	}
	// A file that cannot be opened stays a candidate if its name fits, so that Read reports it.
	wanted := byName
	_ = job.Repo.Scan(file, func(content string) {
		if byName {
			wanted = f.MayHold == nil || f.MayHold(content)
		} else {
			wanted = f.Recognises(content)
		}
		if wanted && isExport(job, file, content) {
			candidate.Unused = source.UnusedExport
		}
	})
	if !wanted {
		return nil
	}
	return []source.Candidate{candidate}
}

type chosenKey struct{}

// chosen returns the files that the user named, as the argument or in the settings.
func chosen(job *source.Job) []string {
	return source.Shared(job, chosenKey{}, func() (files []string) {
		if job.Repo.Named != "" {
			return []string{job.Repo.Named}
		}
		for _, file := range job.Repo.Files {
			if slices.ContainsFunc(job.Repo.Settings.Diagrams, func(glob string) bool { return repo.Match("./"+glob, file) }) {
				files = append(files, file)
			}
		}
		return files
	})
}
