// Package symbols resolves the names in C# source to types and members. It parses a file only when a name
// leads to it.
package symbols

import (
	"maps"
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/msbuild"
	"erkb/extractors/source"
	"erkb/model"
)

// Table holds the types that one model has reached. It is not safe for concurrent use.
type Table struct {
	// Constant evaluates the argument of an attribute.
	Constant func(Scope, *code.Expr) (any, bool)

	job       *source.Job
	index     *csharp.Index
	workspace *msbuild.Workspace

	assemblies  map[*msbuild.Project]*Assembly
	owners      map[string]*Assembly
	parsed      map[string]*code.File
	used        map[*code.File]bool
	named       map[nameIn][]*Definition
	inFile      map[*code.File]map[string][]*code.Type
	byPart      map[*code.Type]*Definition
	definitions map[definitionKey]*Definition
	found       map[lookupKey]*Definition
	types       map[typeKey]*clr.Type
	sources     map[*clr.Type]*Definition
	// derived holds, by a simple name, those of the types that may derive from it.
	derived  map[string]map[string]bool
	declared []*csharp.Declared
	tunings  map[*code.File]*fileTuning
}

// Assembly is a project, or all the files that belong to none.
type Assembly struct {
	// Project is nil for the files that belong to none.
	Project *msbuild.Project

	symbols csharp.Symbols
	visible map[*Assembly]bool
	usings  []*code.Import
	isReady bool
}

// New makes an empty table.
func New(job *source.Job) *Table {
	return &Table{
		job: job, index: csharp.IndexOf(job), workspace: msbuild.Of(job),
		assemblies: map[*msbuild.Project]*Assembly{}, owners: map[string]*Assembly{}, parsed: map[string]*code.File{},
		used: map[*code.File]bool{}, named: map[nameIn][]*Definition{}, inFile: map[*code.File]map[string][]*code.Type{},
		byPart: map[*code.Type]*Definition{}, definitions: map[definitionKey]*Definition{}, found: map[lookupKey]*Definition{},
		types: map[typeKey]*clr.Type{}, sources: map[*clr.Type]*Definition{}, tunings: map[*code.File]*fileTuning{},
		derived: map[string]map[string]bool{},
	}
}

// AssemblyOf is the assembly that a file is compiled into.
func (t *Table) AssemblyOf(path string) *Assembly {
	if t.owners[path] == nil {
		var project *msbuild.Project
		if path != "" {
			project = t.workspace.Owner(path)
		}
		t.owners[path] = t.assembly(project)
	}
	return t.owners[path]
}

func (t *Table) assembly(project *msbuild.Project) *Assembly {
	if t.assemblies[project] == nil {
		defines := []string{"DEBUG", "TRACE"}
		if project != nil {
			defines = project.Defines()
		}
		t.assemblies[project] = &Assembly{Project: project, symbols: csharp.Define(defines...)}
	}
	return t.assemblies[project]
}

// Sees reports whether code in one assembly can name the types of another.
func (t *Table) Sees(from, to *Assembly) bool {
	if from == to || from.Project == nil || to.Project == nil {
		return true
	}
	if from.visible == nil {
		from.visible = map[*Assembly]bool{}
		for _, project := range from.Project.Closure() {
			from.visible[t.assembly(project)] = true
		}
	}
	return from.visible[to]
}

// IsCompiled reports whether a file's project, if it has one, compiles it.
func (t *Table) IsCompiled(path string) bool { return Compiles(t.AssemblyOf(path).Project, path) }

// Compiles gives the benefit of the doubt to a file whose project is missing or could not be read.
func Compiles(project *msbuild.Project, path string) bool {
	return project == nil || len(project.Diagnostics) > 0 || project.Compiles(path)
}

// File parses a file with its project's #if symbols.
func (t *Table) File(path string) *code.File {
	if t.parsed[path] == nil {
		t.parsed[path] = csharp.Parse(t.job, path, t.AssemblyOf(path).symbols)
	}
	return t.parsed[path]
}

// Prefetch parses files on every core.
func (t *Table) Prefetch(paths []string) {
	type request struct {
		path    string
		symbols csharp.Symbols
	}
	var requests []request
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if t.parsed[path] == nil {
			requests = append(requests, request{path, t.AssemblyOf(path).symbols})
		}
	}
	for i, file := range source.Map(requests, func(r request) *code.File { return csharp.Parse(t.job, r.path, r.symbols) }) {
		t.parsed[requests[i].path] = file
	}
}

// prefetchTypes parses the files that may declare the types which are written, and their arguments.
func (t *Table) prefetchTypes(from *Assembly, written []*code.TypeRef) {
	var paths []string
	for i := 0; i < len(written); i++ {
		if written[i] == nil {
			continue
		}
		if key := (nameIn{written[i].Name, from, true}); t.named[key] == nil {
			paths = append(paths, t.declaring(key)...)
		}
		written = append(written, written[i].Args...)
	}
	t.Prefetch(paths)
}

// Use notes that the model relies on a file.
func (t *Table) Use(file *code.File) { t.used[file] = true }

// Used lists the files that the model relies on, and what could not be read in them.
func (t *Table) Used() (paths []string, diagnostics []model.Diagnostic) {
	for file := range maps.Keys(t.used) {
		if file != nil && file.Path != "" {
			paths = append(paths, file.Path)
			diagnostics = append(diagnostics, file.Diagnostics...)
		}
	}
	slices.Sort(paths)
	return paths, model.SortDiagnostics(diagnostics)
}

// globalUsings lists the usings that hold in every file of an assembly.
func (t *Table) globalUsings(a *Assembly) []*code.Import {
	if a.isReady {
		return a.usings
	}
	a.isReady = true
	for _, path := range t.index.GlobalUsings {
		if t.AssemblyOf(path) != a {
			continue
		}
		for _, using := range t.File(path).Imports {
			if using.IsGlobal {
				a.usings = append(a.usings, using)
			}
		}
	}
	if a.Project != nil {
		for _, using := range a.Project.Usings() {
			imported := &code.Import{Module: using.Namespace, Name: "*", Alias: using.Alias, IsStatic: using.Static}
			if using.Alias != "" {
				imported.Name = ""
			}
			a.usings = append(a.usings, imported)
		}
	}
	return a.usings
}

// Assemblies lists those that hold C#, in order of their first file.
func (t *Table) Assemblies() []*Assembly {
	var all []*Assembly
	for _, path := range t.index.Files {
		if a := t.AssemblyOf(path); !slices.Contains(all, a) {
			all = append(all, a)
		}
	}
	return all
}

// AssemblyNamed finds an assembly by its name, or returns nil.
func (t *Table) AssemblyNamed(name string) *Assembly {
	for _, a := range t.Assemblies() {
		if a.Project != nil && name != "" && (a.Project.Name == name || a.Project.Property("AssemblyName") == name) {
			return a
		}
	}
	return nil
}
