package syntax

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	"erkb/queries"
)

// Library is the built-in queries with a user's files laid over them. It is safe for concurrent use.
type Library struct {
	own      map[string]QueryFile
	compiled sync.Map
}

// builtIn keeps what it compiles for the life of the process.
var builtIn Library

// NewLibrary takes the user's files by their name under queries/ ("tsql/tables.scm"). Each replaces the
// built-in file of that name, or adds patterns. Those of the given languages are compiled at once, so
// that a bad one stops the run before any work.
func NewLibrary(own map[string]QueryFile, languages []*Language) (*Library, error) {
	library := &Library{own: maps.Clone(own)}
	maps.DeleteFunc(library.own, func(name string, file QueryFile) bool {
		original, err := queries.Files.ReadFile(name)
		return err == nil && string(original) == file.Text
	})
	for _, language := range languages {
		if library.IsCustomised(language) {
			if _, err := library.compile(language); err != nil {
				return nil, err
			}
		}
	}
	return library, nil
}

// IsCustomised reports whether the user has changed or added to a language's queries. A byte-level
// pre-filter knows only the built-in patterns, so it must then let more through.
func (b *Library) IsCustomised(language *Language) bool {
	for name := range b.own {
		if slices.Contains(language.Folders, path.Dir(name)) {
			return true
		}
	}
	return false
}

// Query returns a language's one query, compiled on first use. Call it early from a goroutine to
// overlap the compiling with other work.
func (b *Library) Query(language *Language) *Query {
	if !b.IsCustomised(language) {
		b = &builtIn
	}
	query, err := b.compile(language)
	if err != nil {
		panic(err) // NewLibrary has checked the user's files, so a built-in one is at fault
	}
	return query
}

func (b *Library) compile(language *Language) (*Query, error) {
	once, found := b.compiled.Load(language)
	if !found {
		once, _ = b.compiled.LoadOrStore(language, sync.OnceValues(func() (*Query, error) {
			return language.Compile(b.Files(language), language.Captures)
		}))
	}
	return once.(func() (*Query, error))()
}

// Files returns the files that make up a language's query, in order of name.
func (b *Library) Files(language *Language) []QueryFile {
	byName := map[string]QueryFile{}
	for _, name := range BuiltInNames() {
		if slices.Contains(language.Folders, path.Dir(name)) {
			text, _ := queries.Files.ReadFile(name)
			byName[name] = QueryFile{Path: name, Text: string(text)}
		}
	}
	for name, file := range b.own {
		if slices.Contains(language.Folders, path.Dir(name)) {
			byName[name] = file
		}
	}
	var files []QueryFile
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		files = append(files, byName[name])
	}
	return files
}

// BuiltInNames lists the embedded query files.
var BuiltInNames = sync.OnceValue(func() []string {
	names, _ := fs.Glob(queries.Files, "*/*.scm")
	return names
})
