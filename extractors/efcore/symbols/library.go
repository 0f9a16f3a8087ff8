package symbols

import (
	"embed"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/msbuild"
	"erkb/extractors/repo"
	"erkb/extractors/source"
)

// libraryFolder holds the models that well-known packages bring, written as the C# that would make them.
//
//go:embed library
var libraryFolder embed.FS

// ContextBases lists the classes of packages that a context may derive from.
var ContextBases = [...]string{
	"DbContext", "IdentityDbContext", "IdentityUserContext", "ApiAuthorizationDbContext",
	"MultiTenantDbContext", "MultiTenantIdentityDbContext", "EFCoreStoreDbContext",
}

// librarySource is one file of libraryFolder.
type librarySource struct {
	text string
	// needs is the start of a namespace that must be imported, for a file whose names are too common to go by.
	needs string
}

// libraryIndex gives the sources that declare a class or an extension method, those with needs first.
var libraryIndex = sync.OnceValue(func() map[string][]*librarySource {
	index := map[string][]*librarySource{}
	declared := regexp.MustCompile(`class (\w+)|(\w+)(?:<[\w, ]+>)?\(this `)
	files, _ := fs.Glob(libraryFolder, "library/*")
	for _, file := range files {
		content, _ := libraryFolder.ReadFile(file)
		declaring := &librarySource{text: string(content)}
		if _, rest, hasNeeds := strings.Cut(declaring.text, "// Needs: "); hasNeeds {
			declaring.needs, _, _ = strings.Cut(rest, "\n")
		}
		for _, match := range declared.FindAllStringSubmatch(declaring.text, -1) {
			if name := match[1] + match[2]; !slices.Contains(index[name], declaring) {
				index[name] = append(index[name], declaring)
				slices.SortStableFunc(index[name], func(a, b *librarySource) int { return len(b.needs) - len(a.needs) })
			}
		}
	}
	return index
})

// inLibrary finds a built-in declaration. A source is parsed only once a name in it is asked for.
func (t *Table) inLibrary(s Scope, name string, arity int) *Definition {
	for _, declaring := range libraryIndex()[name] {
		isNeeded := func(using *code.Import) bool { return strings.HasPrefix(using.Module, declaring.needs) }
		if declaring.needs != "" && s.File.Content != declaring.text && !slices.ContainsFunc(t.Usings(s), isNeeded) {
			continue
		}
		for _, part := range t.typesIn(t.libraryFile(declaring), name) {
			if len(part.TypeParameters) == arity {
				return t.Define(part)
			}
		}
	}
	return nil
}

func (t *Table) libraryFile(of *librarySource) *code.File {
	return source.Shared(t.job, of, func() *code.File {
		return csharp.Read(t.job.Queries, &repo.Text{Content: of.text}, csharp.Define())
	})
}

// LibraryExtensions lists the built-in extension methods of a name.
func (t *Table) LibraryExtensions(name string) []*code.Member {
	var found []*code.Member
	for _, declaring := range libraryIndex()[name] {
		for _, part := range t.libraryFile(declaring).Types {
			found = append(found, t.Define(part).Members(name)...)
		}
	}
	return found
}

// PackageVersion is 100 times the major plus the minor version of the packages, whose names start so, that an
// assembly or else any project uses. Where none states one, it is above every real version.
func (t *Table) PackageVersion(from *Assembly, prefix string) int {
	var near []*msbuild.Project
	if from.Project != nil {
		near = from.Project.Closure()
	}
	for _, project := range slices.Concat(near, t.workspace.All()) {
		for _, used := range project.Packages() {
			var major, minor int
			if count, _ := fmt.Sscanf(strings.TrimLeft(used.Version, "[("), "%d.%d", &major, &minor); count > 0 && strings.HasPrefix(used.Name, prefix) {
				return 100*major + minor
			}
		}
	}
	return math.MaxInt32
}
