package sqlcheck

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/sqlquery"
	"erkb/model"
	"erkb/model/bind"
	"erkb/model/statement"
)

// unit is one text to check: a view's or routine's definition, or else a file.
type unit struct {
	definition *model.Script
	object     *model.Object
	kind       string
	file       queryFile
}

type outcome struct {
	diagnostics []model.Diagnostic
	usages      []model.Usage
	created     statement.Names
	defines     []statement.Name
	// probed holds what a file tests for outside its routines, which they may then call.
	probed statement.Names
	file   string
}

// Repository checks every view, routine and query file. With no tables to check against it does nothing.
func (c *Checker) Repository(withUses bool) ([]model.Diagnostic, []model.Usage) {
	if len(c.catalog.Databases()) == 0 {
		return nil, nil
	}
	layout := c.newLayout()
	var units []unit
	// Files go first since the largest texts are among them, and no core should be left with one at the end.
	for _, file := range layout.queryFiles() {
		units = append(units, unit{file: file})
	}
	files := len(units)
	for _, routine := range c.kb.Routines {
		if routine.Definition != nil {
			units = append(units, unit{definition: routine.Definition, object: &routine.Object, kind: string(routine.Kind)})
		}
	}
	for _, entity := range c.kb.Entities {
		if entity.Definition != nil {
			units = append(units, unit{definition: entity.Definition, object: &entity.Object, kind: string(model.KindView)})
		}
	}
	slices.SortStableFunc(units[files:], func(a, b unit) int { return len(b.definition.Text) - len(a.definition.Text) })
	return c.join(source.Map(units, func(u unit) outcome {
		if u.definition == nil {
			return c.checkFile(u.file, withUses)
		}
		return c.checkDefinition(u, layout.isOutdated(u), withUses)
	}))
}

func (c *Checker) join(outcomes []outcome) ([]model.Diagnostic, []model.Usage) {
	var diagnostics []model.Diagnostic
	usages := make([][]model.Usage, len(outcomes))
	created, defined := statement.Names{}, statement.Names{}
	probedIn := map[string]statement.Names{}
	for i, each := range outcomes {
		probedIn[each.file] = each.probed
		diagnostics, usages[i] = append(diagnostics, each.diagnostics...), each.usages
		maps.Copy(created, each.created)
		for _, name := range each.defines {
			defined.Add(name.Part(1) + "." + name.Last())
		}
	}
	// What one routine or script makes at run time, another can use.
	diagnostics = slices.DeleteFunc(diagnostics, func(d model.Diagnostic) bool {
		isMade := defined.Has(d.Schema+"."+d.Entity) || created.Has(d.Entity) && !c.catalog.Has(d.Database, d.Entity)
		return (d.Rule == bind.UnknownTable || d.Rule == bind.UnknownProcedure) && isMade ||
			d.Rule == bind.UnknownProcedure && probedIn[d.File].Has(d.Entity)
	})
	usages = slices.DeleteFunc(usages, func(list []model.Usage) bool { return len(list) == 0 })
	slices.SortStableFunc(usages, func(a, b []model.Usage) int {
		return cmp.Or(strings.Compare(a[0].File, b[0].File), a[0].Line-b[0].Line)
	})
	return model.SortDiagnostics(diagnostics), slices.Concat(usages...)
}

func (c *Checker) checkDefinition(u unit, isOutdated, withUses bool) outcome {
	var script *statement.Script
	if u.kind == string(model.KindView) || u.kind == string(model.Function) {
		script = definitionParser(c.job)(u.definition)
	} else {
		script = sqlquery.Parse(c.job.Queries, u.definition.Text, u.definition.Dialect)
	}
	report := c.catalog.Check(script, bind.Context{Database: u.object.Database, Schema: u.object.Schema, File: u.definition.File, WithUses: withUses})
	if isOutdated {
		report.Findings = slices.DeleteFunc(report.Findings, func(f bind.Finding) bool { return strings.HasPrefix(f.Rule, "sql/") })
	}
	placed := place(u.definition)
	return outcome{
		diagnostics: placed.diagnostics(report.Findings), usages: placed.usages(report.Uses, u.object.QualifiedName(), u.kind),
		created: script.Created, defines: report.Defines,
	}
}

// isOutdated reports whether a definition may have been written for an earlier schema than the database's.
func (l *layout) isOutdated(u unit) bool {
	own := l.sourceOf[u.definition.File]
	if own == nil || !own.IsHistory {
		return (own == nil || own.Role != model.RoleProject) && isMigrationPath(u.definition.File)
	}
	return !l.isWinner[own.Path] || followsRenames(u)
}

// followsRenames reports whether the database rewrites a definition when a later migration renames what it uses.
func followsRenames(u unit) bool {
	dialect := u.definition.Dialect
	return dialect == model.SQLite || dialect == model.Postgres && (u.kind == string(model.KindView) || u.kind == string(model.Trigger))
}

func (c *Checker) checkFile(file queryFile, withUses bool) outcome {
	text, err := c.job.Repo.Text(file.path)
	switch {
	case err != nil && file.isSource:
		return outcome{} // its reader has said so, or has streamed it
	case err != nil:
		return outcome{diagnostics: []model.Diagnostic{repo.Failure(file.path, err)}}
	case c.job.IsExport(file.path, text.Content) || !file.isSource && isMigrationText(text.Content):
		return outcome{}
	}
	script := model.Script{Text: text.Content, Dialect: file.dialect, Location: model.Location{File: file.path, Line: 1}}
	if !file.isSource {
		var isForeign bool
		if script.Dialect, isForeign = c.statedDialect(text); isForeign {
			return notChecked(file.path, "it is written for "+string(script.Dialect)+", and no schema is")
		}
	}
	parse := sqlquery.Parse
	if file.skipsDefinitions {
		parse = sqlquery.ParseOutsideDefinitions
	}
	parsed, database := c.parse(script, file.database, parse)
	report := c.catalog.Check(parsed, bind.Context{Database: database, File: file.path, WithUses: withUses})
	if !file.isSource && isForAnotherDatabase(report) {
		return notChecked(file.path, "none of its tables is in the schema, so it seems to be for another database")
	}
	placed := place(&script)
	return outcome{
		diagnostics: placed.diagnostics(report.Findings), usages: placed.usages(report.Uses, "", ""),
		created: parsed.Created, defines: report.Defines, probed: parsed.Probed, file: file.path,
	}
}

func notChecked(file, reason string) outcome {
	return outcome{diagnostics: []model.Diagnostic{
		model.Warn(model.ReadUnresolved, model.Location{File: file, Line: 1}, "this file was not checked: %s", reason)}}
}

func isForAnotherDatabase(report bind.Report) bool {
	const severalTables = 4
	var unknown statement.Names
	for _, finding := range report.Findings {
		if finding.Rule == bind.UnknownTable {
			unknown.Add(finding.Entity)
		}
	}
	return report.KnownTables == 0 && len(unknown) >= severalTables
}
