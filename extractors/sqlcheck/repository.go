package sqlcheck

import (
	"cmp"
	"maps"
	"slices"
	"strings"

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
	return layout.join(source.Map(units, func(u unit) outcome {
		if u.definition == nil {
			return c.checkFile(u.file, withUses)
		}
		return layout.checkDefinition(u, withUses)
	}))
}

func (l *layout) join(outcomes []outcome) ([]model.Diagnostic, []model.Usage) {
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
		isMade := defined.Has(d.Schema+"."+d.Entity) || created.Has(d.Entity) && !l.catalog.Has(d.Database, d.Entity)
		return (d.Rule == bind.UnknownTable || d.Rule == bind.UnknownProcedure) && isMade ||
			d.Rule == bind.UnknownProcedure && probedIn[d.File].Has(d.Entity)
	})
	l.doubtPartialSchemas(diagnostics)
	usages = slices.DeleteFunc(usages, func(list []model.Usage) bool { return len(list) == 0 })
	slices.SortStableFunc(usages, func(a, b []model.Usage) int {
		return cmp.Or(strings.Compare(a[0].File, b[0].File), a[0].Line-b[0].Line)
	})
	return model.SortDiagnostics(diagnostics), slices.Concat(usages...)
}

func (l *layout) checkDefinition(u unit, withUses bool) outcome {
	file, own := u.definition.File, l.sourceOf[u.definition.File]
	var script *statement.Script
	if u.kind == string(model.KindView) || u.kind == string(model.Function) {
		script = definitionParser(l.job)(u.definition)
	} else {
		script = sqlquery.Parse(l.job.Queries, u.definition.Text, u.definition.Dialect)
	}
	report := l.checkFrom(own, script, bind.Context{Database: u.object.Database, Schema: u.object.Schema, File: file, WithUses: withUses})
	if l.isOutdated(u) {
		report.Findings = slices.DeleteFunc(report.Findings, func(f bind.Finding) bool { return strings.HasPrefix(f.Rule, "sql/") })
	}
	if len(report.Findings) > 0 && l.otherEngine(file, own) != "" {
		return notChecked(file, "it seems to be written for "+l.otherEngine(file, own))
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
