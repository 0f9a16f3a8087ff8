package csharp

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Index tells which files are worth parsing. It comes from a scan of bytes, so it may list a file that only
// seems to declare a name, in a string or a block comment. Its lists are in order of path; do not change them.
type Index struct {
	// Files holds every C# file but the *.Designer.cs.
	Files []string
	// GlobalUsings holds the files that have a "global using".
	GlobalUsings []string
	// Diagnostics tells of the files that could not be opened.
	Diagnostics []model.Diagnostic

	declaring, extending, mentioning, moving map[string][]string
	declared                                 map[string][]*Declared
	deriving                                 map[string][]*Declared
}

// Declared is the head of a type's declaration.
type Declared struct {
	File, Name string
	// Keyword is "class", "struct", "interface", "enum" or "record".
	Keyword string
	// Bases holds the simple names of the bases, and Arguments every name in their type arguments.
	Bases, Arguments []string
}

// Declaring returns the files that declare a type of that simple name.
func (x *Index) Declaring(name string) []string { return x.declaring[name] }

// Declared returns the declarations of a simple name.
func (x *Index) Declared(name string) []*Declared { return x.declared[name] }

// Deriving returns the declarations that name a base directly, by its simple name.
func (x *Index) Deriving(base string) []*Declared { return x.deriving[base] }

// Extending returns the files that declare an extension method of that name.
func (x *Index) Extending(method string) []string { return x.extending[method] }

// Mentioning returns the files that hold one of the watched words.
func (x *Index) Mentioning(word string) []string { return x.mentioning[word] }

// Moving returns the files that assign a value of an enum to a member named like a status, or that have the
// enum, if it is named so, as a first type argument, as a table of transitions does. A value that is
// assigned without its enum is listed under its own name.
func (x *Index) Moving(enum string) []string { return x.moving[enum] }

type indexKey struct{}

// IndexOf scans the repository's C#, once per job.
func IndexOf(job *source.Job) *Index {
	return source.Shared(job, indexKey{}, func() *Index {
		const designer = ".designer.cs"
		files := slices.DeleteFunc(job.Repo.WithExt(".cs"), func(file string) bool {
			return strings.EqualFold(file[max(len(file)-len(designer), 0):], designer)
		})
		x := &Index{
			Files: files, declaring: make(map[string][]string, len(files)), declared: make(map[string][]*Declared, len(files)),
			deriving: map[string][]*Declared{}, extending: map[string][]string{}, mentioning: map[string][]string{}, moving: map[string][]string{},
		}
		for _, found := range source.Map(files, func(file string) *outline {
			found := &outline{file: file}
			found.err = job.Repo.Scan(file, found.scan)
			return found
		}) {
			x.add(found)
		}
		return x
	})
}

func (x *Index) add(found *outline) {
	note := func(files map[string][]string, name string) {
		if list := files[name]; len(list) == 0 || list[len(list)-1] != found.file {
			files[name] = append(list, found.file)
		}
	}
	if found.err != nil {
		x.Diagnostics = append(x.Diagnostics, repo.Failure(found.file, found.err))
	}
	if found.hasGlobalUsing {
		x.GlobalUsings = append(x.GlobalUsings, found.file)
	}
	for _, declared := range found.types {
		note(x.declaring, declared.Name)
		x.declared[declared.Name] = append(x.declared[declared.Name], declared)
		for _, base := range declared.Bases {
			x.deriving[base] = append(x.deriving[base], declared)
		}
	}
	for _, method := range found.extensions {
		note(x.extending, method)
	}
	for _, enum := range found.moved {
		note(x.moving, enum)
	}
	for _, word := range found.words {
		note(x.mentioning, word)
	}
}

// Names yields the simple name of every type, in no order.
func (x *Index) Names() iter.Seq[string] { return maps.Keys(x.declared) }
