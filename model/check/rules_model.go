package check

import (
	"cmp"
	"fmt"
	"slices"

	"erkb/model"
)

func modelRules() []Rule {
	return []Rule{
		{Name: model.DanglingReference, Severity: model.Warning, run: danglingReferences,
			Summary: "A relationship names a table or column that does not exist.",
			Doc: "No source of the database defines it. It is an error in a database project, and in a script for a column; a note where a referenced `.dacpac` may hold the table. " +
				"If the table is kept elsewhere, exclude the finding in the settings."},
		{Name: model.DuplicateDefinition, Severity: model.Warning, Summary: "One source defines an object twice.",
			Doc: "One definition is kept. Two sources that define the same table are compared instead; see the drift rules."},
	}
}

func danglingReferences(p *pass) {
	synonyms := map[model.Reference]bool{}
	for _, synonym := range p.Synonyms {
		synonyms[model.Reference{Schema: synonym.Schema, Entity: synonym.Name}] = true
	}
	for _, r := range p.Relationships {
		child, parent := p.Ends(r)
		from, to := r.Ends()
		lack := cmp.Or(lacking(parent, to), lacking(child, from))
		if lack == "" || synonyms[model.Reference{Schema: to.Schema, Entity: to.Entity}] || p.roles[r.Origin().Kind] == model.RoleTypes {
			continue
		}
		holder := cmp.Or(child, &model.Entity{Object: model.Object{Name: from.Entity, Schema: from.Schema, Database: r.Database, Sources: r.Sources}})
		message := fmt.Sprintf("%s references %s but %s not found",
			dotted(model.Label(from.Schema, from.Entity), from.Columns...), dotted(model.Label(to.Schema, to.Entity), to.Columns...), lack)
		finding := p.report(holder, from.Column, r.Origin().Location, message)
		// A script may count on a table that is made elsewhere, and a project on one of a package.
		if _, isPartial := slices.BinarySearch(p.partialFiles, r.Origin().File); isPartial && parent == nil {
			finding.Severity = model.Note
		} else if parent != nil || p.roles[r.Origin().Kind] == model.RoleProject {
			p.reject(finding, r.Origin(), model.SQLServer, model.Postgres, model.MySQL)
		}
	}
}

// lacking names what an end points at in vain, or is empty.
func lacking(entity *model.Entity, end *model.End) string {
	name := model.Label(end.Schema, end.Entity)
	if entity == nil {
		return name + " entity"
	}
	at := slices.IndexFunc(end.Columns, func(column string) bool { return entity.Column(column) == nil })
	if at < 0 || entity.Incomplete || len(entity.Columns) == 0 {
		return ""
	}
	return dotted(name, end.Columns[at]) + " column"
}
