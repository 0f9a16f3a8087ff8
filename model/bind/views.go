package bind

import (
	"cmp"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// FillViews gives each view that has a definition its columns. One that has columns which cannot be worked
// out is marked Incomplete.
func FillViews(schema *model.Schema, options Options) {
	catalog := New(schema, options)
	b := catalog.newBinder(&statement.Script{}, Context{})
	b.derivesViews = true
	results := map[*model.Entity]*relation{}
	for _, db := range catalog.databases {
		for _, view := range schema.Entities {
			for _, o := range db.objects[strings.ToLower(view.Name)] {
				if o.entity == view && view.Definition != nil {
					results[view] = b.columnsOf(o)
				}
			}
		}
	}
	for view, result := range results {
		fillView(view, result)
	}
}

func fillView(view *model.Entity, result *relation) {
	if result.isOpen && len(view.Columns) > 0 && !view.Incomplete {
		return // its header lists them
	}
	described := &model.Entity{Columns: view.Columns}
	view.Columns, view.Incomplete = make([]*model.Column, 0, len(result.columns)), result.isOpen
	text, line, counted := view.Definition.Text, view.Definition.Line, 0
	for _, c := range result.columns {
		if c.span.Start > counted {
			line, counted = line+strings.Count(text[counted:c.span.Start], "\n"), c.span.Start
		}
		made := &model.Column{Name: c.name, Type: c.typeName, Location: model.Location{File: view.Definition.File, Line: line}}
		if dialect := view.Definition.Dialect; c.name == "" && (dialect == model.MySQL || dialect == model.SQLite) {
			made.Name = text[c.span.Start:c.span.End]
		}
		if made.Name == "" {
			view.Incomplete = true
			continue
		}
		if c.base != nil && c.typeName != "" {
			made.Type, made.BaseType, made.Enum = c.base.Type, c.base.BaseType, c.base.Enum
		}
		if before := described.Column(made.Name); before != nil {
			made.Description, made.Type = before.Description, cmp.Or(made.Type, before.Type)
		}
		view.Columns = append(view.Columns, made)
	}
}
