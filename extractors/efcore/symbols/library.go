package symbols

import (
	_ "embed"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/repo"
	"erkb/extractors/source"
)

// The models that well-known packages bring, written as the C# that would make them.
var (
	//go:embed library/identity.cs.txt
	identitySource string
	//go:embed library/classic_identity.cs.txt
	classicIdentitySource string
	//go:embed library/packages.cs.txt
	packagesSource string
)

type libraryKey string

// ContextBases lists the classes of packages that a context may derive from.
var ContextBases = [...]string{
	"DbContext", "IdentityDbContext", "IdentityUserContext", "ApiAuthorizationDbContext",
	"MultiTenantDbContext", "MultiTenantIdentityDbContext",
}

// inLibrary finds a built-in declaration. A source is parsed only once a name in it is asked for.
func (t *Table) inLibrary(s Scope, name string, arity int) *Definition {
	identity := identitySource
	isClassic := func(using *code.Import) bool { return strings.HasPrefix(using.Module, "Microsoft.AspNet.Identity") }
	if strings.HasPrefix(name, "Identity") && slices.ContainsFunc(t.Usings(s), isClassic) {
		identity = classicIdentitySource
	}
	for _, text := range []string{identity, packagesSource} {
		if !containsAny(text, "class "+name+" ", "class "+name+"<") || text == packagesSource && !t.importsPackageOf(s, name) {
			continue
		}
		for _, part := range t.typesIn(t.libraryFile(text), name) {
			if len(part.TypeParameters) == arity {
				return t.Define(part)
			}
		}
	}
	return nil
}

func (t *Table) libraryFile(text string) *code.File {
	return source.Shared(t.job, libraryKey(text), func() *code.File {
		return csharp.Read(t.job.Queries, &repo.Text{Content: text}, csharp.Define())
	})
}

// libraryExtensions lists the built-in extension methods of a name.
func (t *Table) libraryExtensions(name string) []*code.Member {
	if !strings.Contains(packagesSource, " "+name+"(this ") {
		return nil
	}
	var found []*code.Member
	for _, part := range t.libraryFile(packagesSource).Types {
		found = append(found, t.Define(part).Members(name)...)
	}
	return found
}

// importsPackageOf keeps a name as common as EntityBase from being taken for that of a package which is not in use.
func (t *Table) importsPackageOf(s Scope, name string) bool {
	if name != "EntityBase" {
		return true
	}
	return slices.ContainsFunc(t.Usings(s), func(using *code.Import) bool { return using.Module == "Ardalis.SharedKernel" })
}
