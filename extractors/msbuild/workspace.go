// Package msbuild evaluates .NET project files as far as reading a repository needs: properties, conditions,
// imports inside the repository, and items. It runs no target and reads no SDK. Everything is evaluated on first
// use, once per job, and is safe for concurrent use.
package msbuild

import (
	"path"
	"slices"
	"sync"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/xmltree"
	"erkb/model"
)

// Workspace is the projects of one repository.
type Workspace struct {
	// Paths lists the .csproj, .vbproj, .fsproj and .sqlproj files, in order of path.
	Paths []string

	job      *source.Job
	repo     *repo.Repo
	byFolder map[string][]string
	linked   func() map[string]*Project
}

type (
	workspaceKey struct{}
	projectKey   string
	documentKey  string
)

// Of returns a job's workspace. It reads no file.
func Of(job *source.Job) *Workspace {
	return source.Shared(job, workspaceKey{}, func() *Workspace {
		w := &Workspace{job: job, repo: job.Repo, byFolder: map[string][]string{}}
		w.Paths = job.Repo.WithExt(".csproj", ".vbproj", ".fsproj", ".sqlproj")
		for _, file := range w.Paths {
			w.byFolder[path.Dir(file)] = append(w.byFolder[path.Dir(file)], file)
		}
		w.linked = sync.OnceValue(w.findLinked)
		return w
	})
}

// Load evaluates one project. The result is never nil: a broken project has Diagnostics and what could be read.
func (w *Workspace) Load(file string) *Project {
	return source.Shared(w.job, projectKey(file), func() *Project { return newProject(w, file) })
}

// All evaluates every project.
func (w *Workspace) All() []*Project { return source.Map(w.Paths, w.Load) }

// Owner is the project that a file belongs to, or nil: the nearest one in the folders above it, or else one that
// links to it. The owner may still leave the file out of its build; see Project.Compiles.
func (w *Workspace) Owner(file string) *Project {
	for folder := range foldersUp(path.Dir(file)) {
		candidates := w.byFolder[folder]
		if len(candidates) == 0 {
			continue
		}
		if len(candidates) > 1 {
			for _, candidate := range candidates {
				if project := w.Load(candidate); candidate == file || project.Compiles(file) {
					return project
				}
			}
		}
		return w.Load(candidates[0])
	}
	if extension := repo.Ext(file); extension == ".cs" || extension == ".vb" || extension == ".sql" {
		return w.linked()[file]
	}
	return nil
}

func (w *Workspace) findLinked() map[string]*Project {
	linked := map[string]*Project{}
	for _, project := range slices.Backward(w.All()) {
		for _, file := range project.Sources() {
			linked[file] = project
		}
	}
	return linked
}

type document struct {
	root        *xmltree.Element
	diagnostics []model.Diagnostic
}

// document parses a file once, however many projects import it.
func (w *Workspace) document(file string) document {
	return source.Shared(w.job, documentKey(file), func() document {
		root, diagnostics := xmltree.Load(w.repo, file)
		return document{root, diagnostics}
	})
}

// above finds the nearest file with a name in a folder or above it, or "".
func (w *Workspace) above(folder, name string) string {
	type aboveKey struct{ folder, name string }
	return source.Shared(w.job, aboveKey{folder, name}, func() string {
		if file, err := w.repo.Resolve(folder, name); err == nil {
			return file
		}
		if folder == "." {
			return ""
		}
		return w.above(path.Dir(folder), name)
	})
}

func foldersUp(folder string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for yield(folder) && folder != "." && folder != "/" {
			folder = path.Dir(folder)
		}
	}
}
