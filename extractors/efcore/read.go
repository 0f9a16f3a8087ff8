package efcore

import (
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/conventions"
	"erkb/extractors/efcore/fluent"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/relational"
	"erkb/extractors/efcore/symbols"
	"erkb/extractors/msbuild"
	"erkb/model"
)

// classesIn resolves the classes of a name that a file declares.
func classesIn(table *symbols.Table, file, name string) []*clr.Type {
	var classes []*clr.Type
	for _, part := range table.File(file).Types {
		if part.Name != name {
			continue
		}
		if class := table.Instance(table.Define(part)); !slices.Contains(classes, class) {
			table.Use(part.File)
			classes = append(classes, class)
		}
	}
	return classes
}

func (f *finder) readContext(c *context, kind model.SourceKind) []*model.Source {
	var sources []*model.Source
	table := symbols.New(f.job)
	classes := classesIn(table, c.File, c.Name)
	if len(classes) == 0 && len(table.File(c.File).Diagnostics) > 0 {
		return []*model.Source{{Role: model.RoleModel, Diagnostics: table.File(c.File).Diagnostics}}
	}
	if slices.ContainsFunc(classes, func(class *clr.Type) bool { return !class.IsOpen }) {
		classes = slices.DeleteFunc(classes, func(class *clr.Type) bool { return class.IsOpen })
	}
	for _, class := range classes {
		if class.IsOpen {
			class = f.closed(table, c, class)
		}
		if class.UnknownBase() == nil || f.isGeneratedFromDesigner(c) {
			continue
		}
		session := fluent.New(table, f.optionsOf(c, kind), class.At)
		f.configureIdentity(c, session)
		for _, m := range f.registrations(c, "UseOpenIddict") {
			session.Plugins = []fluent.Plugin{{Method: "UseOpenIddict", TypeArgs: m.resolveArguments(table)}}
		}
		read := build(session, kind, func() { session.BuildContext(class) })
		read.Role, read.Name = model.RoleModel, class.Name
		if class.IsAbstract && len(read.Entities) == 0 {
			continue
		}
		sources = append(sources, read)
	}
	return sources
}

// closed gives a generic context the arguments with which it is registered or, failing that, its constraints.
func (f *finder) closed(table *symbols.Table, c *context, open *clr.Type) *clr.Type {
	part := table.DefinitionOf(open).First()
	arguments := make([]*clr.Type, len(part.TypeParameters))
	for i, parameter := range part.TypeParameters {
		arguments[i] = table.Library(parameter.Name)
		for _, constraint := range parameter.Constraints {
			if t := table.Resolve(symbols.ScopeOf(part, nil), constraint); t.Kind == clr.Class {
				arguments[i] = t
			}
		}
	}
	for _, m := range f.registrations(c, c.Name) {
		if names, _ := m.typeArguments(); len(names) == len(arguments) && names[0] != part.TypeParameters[0].Name {
			arguments = m.resolveArguments(table)
			break
		}
	}
	return table.Close(open, arguments...)
}

// isGeneratedFromDesigner recognises the context that Visual Studio generates from an .edmx file, which has the model.
func (f *finder) isGeneratedFromDesigner(c *context) bool {
	return uses(f.content(c.File), "UnintentionalCodeFirstException")
}

func (f *finder) readConfigurations(file string, project *msbuild.Project, kind model.SourceKind) []*model.Source {
	options := metadata.Options{Dialect: model.SQLServer, Version: versionOf(project), IsClassic: kind == Classic}
	if providers := f.packagedProviders(project); len(providers) == 1 {
		options.Dialect = providers[0]
	}
	session := fluent.New(symbols.New(f.job), options, model.Location{File: file, Line: 1})
	read := build(session, kind, session.BuildConfigurations)
	read.Role = model.RoleModel
	return []*model.Source{read}
}

// build configures a model, completes it and maps it. What was configured before a limit was reached still counts.
func build(session *fluent.Session, kind model.SourceKind, configure func()) *model.Source {
	limits := session.Machine.Run(configure)
	if stopped := session.Machine.Run(session.Finish); stopped != nil {
		limits = append(limits, stopped...)
		session.Machine.Run(func() { conventions.Apply(session.Model) })
	}
	session.Model.Freeze()
	read := &model.Source{Dialect: session.Model.Dialect}
	limits = append(limits, session.Machine.Run(func() {
		read.Schema, read.Diagnostics = relational.Map(session.Model, kind, session.Faults)
	})...)
	if len(limits) > 0 {
		for _, entity := range read.Entities {
			entity.Confidence = model.Low
		}
	}
	files, unreadable := session.Machine.Symbols.Used()
	read.Files, read.Diagnostics = files, slices.Concat(read.Diagnostics, limits, unreadable)
	return read
}
