package efcore

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/csharp"
	"erkb/extractors/efcore/symbols"
	"erkb/extractors/msbuild"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// context is a class that seems, from its base list, to be a DbContext.
type context struct {
	*csharp.Declared
	project *msbuild.Project
	base    *context
	derived []*context
	// isBaseOnly is set for a context that is only a part of those derived from it.
	isBaseOnly bool
	// unused says why it is not read as a model of its own.
	unused string
}

// packageContexts are base classes from packages whose own tables erkb does not know.
var packageContexts = [...]string{
	"AbpDbContext", "AbpZeroDbContext", "AuditDbContext",
	"AuditIdentityDbContext", "SagaDbContext", "ConfigurationDbContext", "PersistedGrantDbContext", "DbContextBase",
}

func (f *finder) findContexts() {
	roots := slices.Concat(symbols.ContextBases[:], packageContexts[:])
	for _, file := range f.index.Mentioning("OnModelCreating") {
		roots = append(roots, f.unknownBasesIn(file)...)
	}
	byName := map[string][]*context{}
	for _, declared := range symbols.DerivingNames(f.index, roots...) {
		c := &context{Declared: declared, project: f.workspace.Owner(declared.File)}
		isSamePart := func(other *context) bool {
			return other.project == c.project && (other.File == c.File || strings.Contains(f.content(c.File), "partial class "+c.Name) && f.namespaceOf(other) == f.namespaceOf(c))
		}
		if declared.Keyword != "class" || !f.isCompiled(c.File) {
			continue
		}
		if at := slices.IndexFunc(byName[c.Name], isSamePart); at < 0 {
			byName[c.Name], f.contexts = append(byName[c.Name], c), append(f.contexts, c)
		} else if path.Base(c.File) == c.Name+".cs" {
			byName[c.Name][at].Declared = declared // It is the part that people know the context by.
		}
	}
	for _, c := range f.contexts {
		at := slices.IndexFunc(byName[c.Bases[0]], func(base *context) bool { return base != c && sees(c.project, base.project) })
		if at >= 0 && (isTest(c.File, c.project) == isTest(byName[c.Bases[0]][at].File, byName[c.Bases[0]][at].project)) {
			c.base = byName[c.Bases[0]][at]
			c.base.derived = append(c.base.derived, c)
		}
	}
	for _, c := range f.contexts {
		f.chooseAmongDerived(c)
	}
}

// namespaceOf is the last namespace that is opened before a context's declaration.
func (f *finder) namespaceOf(c *context) string {
	before, _, _ := strings.Cut(f.content(c.File), "class "+c.Name)
	at := strings.LastIndex(before, "namespace ")
	if at < 0 {
		return ""
	}
	rest := before[at+len("namespace "):]
	return rest[:max(strings.IndexAny(rest, ";{ \n"), 0)]
}

// unknownBasesIn lists the bases, named like contexts, that classes in a file take from outside the repository.
func (f *finder) unknownBasesIn(file string) []string {
	var bases []string
	for _, word := range strings.FieldsFunc(f.content(file), isNotInName) {
		if strings.Contains(word, "Context") && len(f.index.Declaring(word)) == 0 && !slices.Contains(bases, word) &&
			slices.ContainsFunc(f.index.Deriving(word), func(d *csharp.Declared) bool { return d.File == file && d.Bases[0] == word }) {
			bases = append(bases, word)
		}
	}
	return bases
}

// chooseAmongDerived decides which of a base context and those derived from it are models. A derived context
// that adds nothing, as one per provider does, is the same model as its base and its siblings.
func (f *finder) chooseAmongDerived(base *context) {
	if len(base.derived) == 0 {
		return
	}
	var twins []*context
	for _, c := range base.derived {
		if text := f.content(c.File); providerTag(c.Name, c.File) != "" ||
			!containsAny(text, "DbSet<", "OnModelCreating", "ConfigureConventions", "override string", "override bool") && !f.isTemplate(base) && len(c.derived) == 0 {
			twins = append(twins, c)
		}
	}
	hasOwnIdentity := func(c *context) bool { return providerTag(c.Name, c.File) != "" || f.hasSnapshot(c.Name) }
	base.isBaseOnly = f.isTemplate(base) || !f.hasSnapshot(base.Name) && (len(twins) < len(base.derived) || slices.ContainsFunc(twins, hasOwnIdentity))
	if !base.isBaseOnly {
		twins = append([]*context{base}, twins...)
	}
	if len(twins) == 0 {
		return
	}
	chosen := slices.MinFunc(twins, func(a, b *context) int { return f.preference(a) - f.preference(b) })
	for _, c := range twins {
		if c != chosen {
			c.unused = "it has the same model as " + chosen.Name
		}
	}
}

// isTemplate reports whether a context is abstract or generic, and so is no model by itself.
func (f *finder) isTemplate(c *context) bool {
	text := f.content(c.File)
	return containsAny(text, "abstract class "+c.Name, "abstract partial class "+c.Name, "class "+c.Name+"<")
}

// preference is lowest for the context that stands for its twins: SQL Server's, and one that has a snapshot.
func (f *finder) preference(c *context) int {
	if recorded := f.recordedDialect(c); recorded != "" {
		return rankOf(recorded)
	}
	return len(model.Dialects) + 1 + rankOf(providerTag(c.Name, c.File))
}

func (f *finder) contextCandidates() []source.Candidate {
	var candidates []source.Candidate
	for _, c := range f.contexts {
		if c.isBaseOnly {
			continue
		}
		kind := Core
		if f.isClassic(c) {
			kind = Classic
		}
		candidates = append(candidates, source.Candidate{
			Kind: kind, Path: c.File, Unused: c.unused, Read: func() []*model.Source { return f.readContext(c, kind) },
		})
	}
	return candidates
}

// lineage lists a context and its bases in the repository.
func (c *context) lineage() []*context {
	var all []*context
	for ; c != nil && !slices.Contains(all, c); c = c.base {
		all = append(all, c)
	}
	return all
}

func (f *finder) isClassic(c *context) bool {
	for _, owner := range c.lineage() {
		if text := f.content(owner.File); strings.Contains(text, "Microsoft.EntityFrameworkCore") {
			return false
		} else if containsAny(text, classicNamespace, "DbModelBuilder", "Microsoft.AspNet.Identity") {
			return true
		}
	}
	return c.project != nil && hasPackage(c.project, "EntityFramework") && coreVersion(c.project) == 0
}

// configurationCandidates are the projects that have configuration classes and no context in sight.
func (f *finder) configurationCandidates() []source.Candidate {
	var candidates []source.Candidate
	seen := map[*msbuild.Project]bool{}
	for _, declared := range symbols.DerivingNames(f.index, "IEntityTypeConfiguration", "EntityTypeConfiguration") {
		project := f.workspace.Owner(declared.File)
		if seen[project] {
			continue
		}
		seen[project] = true
		if slices.ContainsFunc(f.contexts, func(c *context) bool {
			return areRelated(c.project, project) && (!isTest(c.File, c.project) || isTest(declared.File, project))
		}) {
			continue
		}
		kind, folder := Core, folderOf(declared.File)
		if strings.Contains(f.content(declared.File), classicNamespace) {
			kind = Classic
		}
		candidates = append(candidates, source.Candidate{
			Kind: kind, Path: folder, Read: func() []*model.Source { return f.readConfigurations(declared.File, project, kind) },
		})
	}
	return candidates
}

func sees(from, to *msbuild.Project) bool {
	return from == nil || to == nil || slices.Contains(from.Closure(), to)
}

func areRelated(a, b *msbuild.Project) bool { return sees(a, b) || sees(b, a) }

func isTest(file string, project *msbuild.Project) bool {
	return repo.InTestFolder(file) || project != nil && project.IsTest()
}
