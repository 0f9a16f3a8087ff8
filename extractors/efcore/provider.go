package efcore

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/efcore/fluent"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/msbuild"
	"erkb/model"
)

// providerTag is the provider that a class is named after or, failing that, its folder.
func providerTag(name, file string) model.Dialect {
	return cmp.Or(fluent.ProviderNamed(name), fluent.ProviderNamed(folderOf(file)))
}

// rankOf orders providers as they are preferred. Having none counts as having SQL Server.
func rankOf(dialect model.Dialect) int {
	if dialect == fluent.OtherProvider {
		return len(model.Dialects)
	}
	return max(slices.Index(model.Dialects, dialect), 0)
}

// mappedAs is the dialect whose rules stand in for a provider's.
func mappedAs(provider model.Dialect) model.Dialect {
	if provider == fluent.OtherProvider {
		return model.SQLServer
	}
	return provider
}

// dialectOf weighs the evidence for a context's provider, the most direct first.
func (f *finder) dialectOf(c *context) model.Dialect {
	if tag := providerTag(c.Name, ""); tag != "" && tag != fluent.OtherProvider {
		return tag
	}
	if recorded := f.recordedDialect(c); recorded != "" {
		return mappedAs(recorded)
	}
	if c.project != nil && slices.Contains(providersOf(c.project.Closure()), model.SQLServer) {
		return model.SQLServer
	}
	chosen := f.usedProviders(c, false)
	if len(chosen) == 0 {
		chosen = f.packagedProviders(c.project)
	}
	if len(chosen) == 0 {
		chosen = f.usedProviders(c, true)
	}
	if len(chosen) == 1 {
		return chosen[0]
	}
	return model.SQLServer
}

// recordedDialect is that of a context's preferred snapshot, or "".
func (f *finder) recordedDialect(c *context) model.Dialect {
	var best model.Dialect
	for _, s := range f.snapshots {
		if s.context == c.Name && areRelated(s.project, c.project) && (best == "" || rankOf(s.dialect) < rankOf(best)) && !f.isAbandoned(s) {
			best = s.dialect
		}
	}
	return best
}

// usedProviders lists the providers that code chooses for a context, or for contexts in general.
func (f *finder) usedProviders(c *context, inGeneral bool) []model.Dialect {
	return slices.DeleteFunc(slices.Clone(model.Dialects), func(dialect model.Dialect) bool {
		word, methods := useMethods(dialect)
		return !slices.ContainsFunc(methods, func(method string) bool { return len(f.mentions(c, word, method, inGeneral)) > 0 })
	})
}

// useMethods lists the methods that choose a provider, and the word by which the index finds them.
func useMethods(dialect model.Dialect) (word string, methods []string) {
	switch dialect {
	case model.Postgres:
		return "UseNpgsql", []string{"UseNpgsql"}
	case model.MySQL:
		return "UseMyS", []string{"UseMySql", "UseMySQL"}
	case model.SQLite:
		return "UseSql", []string{"UseSqlite"}
	}
	return "UseSql", []string{"UseSqlServer"}
}

// packagedProviders lists the providers that a project or its references use or, with none, its applications.
func (f *finder) packagedProviders(project *msbuild.Project) []model.Dialect {
	if project == nil {
		return nil
	}
	found := providersOf(project.Closure())
	if len(found) == 0 {
		for _, other := range f.workspace.All() {
			if !isTest(other.Path, other) && sees(other, project) {
				found = append(found, providersOf(other.Closure())...)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func providersOf(projects []*msbuild.Project) []model.Dialect {
	var found []model.Dialect
	for _, project := range projects {
		for _, used := range project.Packages() {
			if tag := providerTag(used.Name, ""); strings.Contains(used.Name, "EntityFramework") && tag != "" && tag != fluent.OtherProvider {
				found = append(found, tag)
			}
		}
	}
	return found
}

func hasPackage(project *msbuild.Project, name string) bool {
	_, isUsed := project.Package(name)
	return isUsed
}

// coreVersion is the major version of EF Core that a project uses, or 0 where no package says.
func coreVersion(project *msbuild.Project) int {
	version := 0
	for _, related := range project.Closure() {
		for _, used := range related.Packages() {
			if strings.HasPrefix(used.Name, "Microsoft.EntityFrameworkCore") || strings.HasPrefix(used.Name, "Npgsql.EntityFrameworkCore") ||
				used.Name == "Microsoft.AspNetCore.Identity.EntityFrameworkCore" || used.Name == "Pomelo.EntityFrameworkCore.MySql" {
				version = max(version, leadingNumber(strings.TrimLeft(used.Version, "[(")))
			}
		}
	}
	return version
}

// versionOf falls back on the target framework, which EF Core's versions follow.
func versionOf(project *msbuild.Project) int {
	if project == nil {
		return metadata.Latest
	}
	version := coreVersion(project)
	for _, framework := range project.TargetFrameworks {
		if number := strings.TrimPrefix(strings.TrimPrefix(framework, "net"), "coreapp"); version == 0 && strings.Contains(number, ".") {
			version = leadingNumber(number)
		}
	}
	return cmp.Or(version, metadata.Latest)
}

func leadingNumber(text string) int {
	number, _ := strconv.Atoi(text[:len(text)-len(strings.TrimLeft(text, "0123456789"))])
	return number
}
