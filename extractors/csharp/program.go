package csharp

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/source"
)

// Program follows names through the index, with no #if symbol defined.
func Program(job *source.Job) *code.Program {
	file := func(path string) *code.File { return Parse(job, path, Symbols{}) }
	return &code.Program{
		File:    file,
		Resolve: func(string, string) []string { return nil },
		Near: func(from, name string) []string {
			paths := IndexOf(job).Declaring(name)
			if len(paths) < 2 {
				return paths
			}
			paths = slices.Clone(paths)
			slices.SortStableFunc(paths, func(a, b string) int { return code.SharedFolders(from, b) - code.SharedFolders(from, a) })
			// Of namesakes, the nearest one in a namespace that the file sees is meant.
			const mostTried = 6
			for _, path := range paths[:min(len(paths), mostTried)] {
				if declared := file(path).Type(name); declared != nil && sees(file(from), declared.Namespace) {
					return []string{path}
				}
			}
			return paths[:1]
		},
	}
}

func sees(file *code.File, namespace string) bool {
	return namespace == "" || slices.ContainsFunc(file.Imports, func(using *code.Import) bool { return using.Module == namespace }) ||
		slices.ContainsFunc(file.Types, func(own *code.Type) bool { return strings.HasPrefix(own.Namespace+".", namespace+".") })
}

// Parts returns every declaration of a type, the given one first.
func Parts(job *source.Job, t *code.Type) []*code.Type {
	parts := []*code.Type{t}
	if !t.Is("partial") {
		return parts
	}
	for _, path := range IndexOf(job).Declaring(t.Name) {
		for _, other := range Parse(job, path, Symbols{}).TypesNamed(t.Name) {
			if other.Is("partial") && other.FullName() == t.FullName() && (path != t.File.Path || other.Start != t.Start) {
				parts = append(parts, other)
			}
		}
	}
	return parts
}
