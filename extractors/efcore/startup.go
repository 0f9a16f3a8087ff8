package efcore

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/fluent"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/relational"
	"erkb/extractors/efcore/symbols"
	"erkb/extractors/source"
	"erkb/model"
)

// mention is a use of a name, as the text of its file before and after it.
type mention struct{ file, before, after string }

// resolveArguments gives the types in the "<A, B>" that follows a mention.
func (m mention) resolveArguments(table *symbols.Table) []*clr.Type {
	var types []*clr.Type
	names, _ := m.typeArguments()
	for _, name := range names {
		file := table.File(m.file)
		owner, _ := file.Enclosing(len(m.before))
		types = append(types, table.Resolve(symbols.Scope{File: file, Part: owner}, code.NamedType(code.Span{}, name)))
	}
	return types
}

// registrations finds a name in the files that choose a provider for a context.
func (f *finder) registrations(c *context, name string) []mention {
	return slices.Concat(f.mentions(c, "UseSql", name, false), f.mentions(c, "UseNpgsql", name, false), f.mentions(c, "UseMyS", name, false))
}

// typeArguments reads the "<A, B>" that follows a mention, and returns what comes after it.
func (m mention) typeArguments() (names []string, rest string) {
	list, rest, isClosed := strings.Cut(m.after, ">")
	if !strings.HasPrefix(list, "<") || !isClosed || strings.Count(list, "<") > 1 {
		return nil, m.after
	}
	return strings.FieldsFunc(list[1:], func(c rune) bool { return c != '.' && isNotInName(c) }), rest
}

// mentions finds a name in the files that set a context up. Such a file names the context or, if inGeneral
// is set, may be a shared helper that names none. The word is the one by which the index finds the name.
func (f *finder) mentions(c *context, word, name string, inGeneral bool) []mention {
	var found []mention
	for _, file := range f.index.Mentioning(word) {
		project, text := f.workspace.Owner(file), f.content(file)
		if !uses(text, name) || !areRelated(project, c.project) || isTest(file, project) && !isTest(c.File, c.project) {
			continue
		}
		isNamed := func(other *context) bool { return uses(text, other.Name) }
		if !slices.ContainsFunc(c.lineage(), isNamed) && (!inGeneral || f.namesAContext(file)) {
			continue
		}
		for rest := after(text, name); rest != ""; rest = after(rest, name) {
			found = append(found, mention{file, text[:len(text)-len(rest)], rest})
		}
	}
	return found
}

func (f *finder) namesAContext(file string) bool {
	type namesContextKey string
	return source.Shared(f.job, namesContextKey(file), func() bool {
		return slices.ContainsFunc(f.contexts, func(c *context) bool { return uses(f.content(file), c.Name) })
	})
}

// followsProvider reports whether the provider that was chosen last before a mention, if any, is the dialect's.
func (m mention) followsProvider(dialect model.Dialect) bool {
	nearest, position := dialect, -1
	for _, other := range model.Dialects {
		_, methods := useMethods(other)
		for _, method := range methods {
			if at := strings.LastIndex(m.before, method); at > position {
				nearest, position = other, at
			}
		}
	}
	return nearest == dialect
}

// optionsOf gathers what the application's start-up code says about a context.
func (f *finder) optionsOf(c *context, kind model.SourceKind) metadata.Options {
	if kind == Classic {
		return metadata.Options{Dialect: model.SQLServer, IsClassic: true}
	}
	options := metadata.Options{Dialect: f.dialectOf(c), Version: versionOf(c.project)}
	for _, method := range relational.Rewriters {
		if slices.ContainsFunc(f.mentions(c, "NamingConvention", method, true), func(m mention) bool { return m.followsProvider(options.Dialect) }) {
			options.Rewrite = relational.Rewriter(method)
			break
		}
	}
	for _, m := range f.mentions(c, "UseNpgsql", "MapEnum", true) {
		if names, rest := m.typeArguments(); len(names) == 1 && options.Dialect == model.Postgres {
			if options.MappedEnums == nil {
				options.MappedEnums = map[string]string{}
			}
			name, _, _ := strings.Cut(strings.TrimPrefix(rest, `("`), `"`)
			if !strings.HasPrefix(rest, `("`) {
				name = ""
			}
			options.MappedEnums[names[0][strings.LastIndexByte(names[0], '.')+1:]] = name
		}
	}
	options.LegacyTimestamps = len(f.mentions(c, "Npgsql.Enable", "EnableLegacyTimestampBehavior", true)) > 0
	// EF's tools may never run the code that sets the switch, which a snapshot shows.
	for _, s := range f.snapshots {
		if s.context == c.Name && s.dialect == model.Postgres && !strings.Contains(f.content(s.File), "timestamp without time zone") {
			options.LegacyTimestamps = false
		}
	}
	return options
}

// configureIdentity reads the options of ASP.NET Core Identity that change its tables. EF's tools do not see
// them where a design-time factory makes the context.
func (f *finder) configureIdentity(c *context, session *fluent.Session) {
	const defaultKeyLength = 128
	makesContext := func(factory *csharp.Declared) bool { return slices.Contains(factory.Arguments, c.Name) }
	if slices.ContainsFunc(f.index.Deriving("IDesignTimeDbContextFactory"), makesContext) {
		return
	}
	for _, m := range f.mentions(c, "Stores.", "SchemaVersion", true) {
		statement, _, _ := strings.Cut(m.after, ";")
		session.IdentityHasPasskeys = strings.Contains(statement, "Version3")
	}
	if session.IdentityHasPasskeys || len(f.mentions(c, "Identity<", "AddDefaultIdentity", true)) > 0 {
		session.IdentityKeyLength = defaultKeyLength
	}
	for _, m := range f.mentions(c, "Stores.", "MaxLengthForKeys", true) {
		session.IdentityKeyLength = int64(leadingNumber(strings.TrimLeft(m.after, " =")))
	}
}
