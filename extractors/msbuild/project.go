package msbuild

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"erkb/extractors/source"
	"erkb/model"
)

// Project is one project file, evaluated for Debug and for its newest target framework. Do not change the
// slices that it returns.
type Project struct {
	Path string
	// Dir is the project's folder, and Name its file's name without the extension.
	Dir, Name string
	// Sdk is such as "Microsoft.NET.Sdk.Web", without a version. It is empty for an old-style project.
	Sdk string
	// TargetFrameworks are monikers such as "net8.0" and "net472".
	TargetFrameworks []string
	// Diagnostics tell of the project, or an import, that could not be read.
	Diagnostics []model.Diagnostic

	evaluation *evaluation
	sources    func() []string
	packages   func() []Package
}

func newProject(w *Workspace, file string) *Project {
	e := evaluate(w, file, "")
	frameworks := e.frameworks()
	if e.properties["targetframework"] == "" && e.sdk != "" && len(frameworks) > 0 {
		e = evaluate(w, file, slices.MaxFunc(frameworks, compareFrameworks))
	}
	p := &Project{
		Path: file, Dir: path.Dir(file), Name: pathPart(file, "name"),
		Sdk: e.sdk, TargetFrameworks: frameworks, Diagnostics: e.diagnostics, evaluation: e,
	}
	p.sources = sync.OnceValue(p.findSources)
	p.packages = sync.OnceValue(p.findPackages)
	return p
}

// Property is a property's final value, or "". Its name is in any case.
func (p *Project) Property(name string) string {
	return unescape(p.evaluation.property(name, p.Path))
}

// Items lists the items of a type whose entries are names, such as "Using" or "SqlCmdVariable".
func (p *Project) Items(itemType string) []Item { return p.items(itemType, false) }

// Files lists the items of a type whose entries are paths, such as "Build" or "PostDeploy", in the project's
// order and with the SDK's defaults.
func (p *Project) Files(itemType string) []Item { return p.items(itemType, true) }

func (p *Project) items(itemType string, areFiles bool) []Item {
	type itemsKey struct {
		project, itemType string
		areFiles          bool
	}
	return source.Shared(p.evaluation.workspace.job, itemsKey{p.Path, itemType, areFiles}, func() []Item {
		return p.evaluation.items(itemType, areFiles)
	})
}

// IsDatabase reports whether the project builds a database: a .sqlproj, or a .csproj with a database SDK.
func (p *Project) IsDatabase() bool { return p.evaluation.isDatabase() }

// Sources lists the files that the project compiles and that exist, linked ones included, in order of path.
func (p *Project) Sources() []string { return p.sources() }

func (p *Project) findSources() []string {
	var files []string
	for _, item := range p.Files(p.evaluation.sourceItemType()) {
		if item.Err == nil {
			files = append(files, item.File)
		}
	}
	slices.Sort(files)
	return files
}

// Compiles reports whether a file is one of the Sources.
func (p *Project) Compiles(file string) bool {
	_, found := slices.BinarySearch(p.Sources(), file)
	return found
}

// References lists the projects in the repository that this one names.
func (p *Project) References() []*Project {
	var projects []*Project
	for _, item := range p.Files("ProjectReference") {
		if item.Err == nil {
			projects = append(projects, p.evaluation.workspace.Load(item.File))
		}
	}
	return projects
}

// Closure lists the project itself and then all that it references, directly or not, nearest first.
func (p *Project) Closure() []*Project {
	closure, seen := []*Project{p}, map[*Project]bool{p: true}
	for i := 0; i < len(closure); i++ {
		for _, reference := range closure[i].References() {
			if !seen[reference] {
				seen[reference] = true
				closure = append(closure, reference)
			}
		}
	}
	return closure
}

// Nullable reports whether nullable reference annotations are on.
func (p *Project) Nullable() bool {
	return model.ContainsName([]string{"enable", "annotations"}, p.Property("Nullable"))
}

// RootNamespace is the project's default namespace.
func (p *Project) RootNamespace() string { return cmp.Or(p.Property("RootNamespace"), p.Name) }

// Using is a global using that a project declares.
type Using struct {
	Namespace string
	Alias     string
	Static    bool
}

// Usings lists the project's Using items, or a VB project's Import items. The SDK's implicit ones are not in it.
func (p *Project) Usings() []Using {
	var usings []Using
	for _, item := range slices.Concat(p.Items("Using"), p.Items("Import")) {
		usings = append(usings, Using{item.Include, item.Metadata("Alias"), strings.EqualFold(item.Metadata("Static"), "true")})
	}
	return usings
}

// Defines lists the symbols for #if: DefineConstants, and those that the SDK adds for Debug and the framework.
func (p *Project) Defines() []string {
	symbols := strings.FieldsFunc(p.Property("DefineConstants"), func(r rune) bool { return strings.ContainsRune("; ,\t\n", r) })
	if p.Sdk != "" {
		symbols = slices.Concat(symbols, []string{"DEBUG", "TRACE"}, frameworkSymbols(p.Property("TargetFramework")))
	}
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

// IsTest reports whether the project says that it holds tests, or uses a test framework.
func (p *Project) IsTest() bool {
	if declared := p.Property("IsTestProject"); declared != "" {
		return strings.EqualFold(declared, "true")
	}
	const testProjectType = "3AC096D0-A1C2-E12C-1390-A8335801FDAB"
	if strings.EqualFold(p.Sdk, "MSTest.Sdk") || strings.Contains(strings.ToUpper(p.Property("ProjectTypeGuids")), testProjectType) {
		return true
	}
	frameworks := []string{
		"Microsoft.NET.Test.Sdk", "xunit", "xunit.core", "xunit.v3", "NUnit", "nunit.framework", "MSTest", "MSTest.TestFramework",
		"TUnit", "Microsoft.VisualStudio.QualityTools.UnitTestFramework", "Microsoft.VisualStudio.TestPlatform.TestFramework",
	}
	return slices.ContainsFunc(slices.Concat(p.Packages(), p.Assemblies()), func(used Package) bool {
		return model.ContainsName(frameworks, used.Name)
	})
}
