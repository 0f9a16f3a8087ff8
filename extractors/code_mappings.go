package extractors

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
	"erkb/model/inventory"
)

// mappedUsages lists the classes and properties that map to tables, the entries of mapping files, the queries of an
// ORM, and bulk copies.
func (r *Result) mappedUsages(findings []*evidence.Finding) []model.Usage {
	usages := slices.Concat(source.Map(r.Entities, r.classUsages)...)
	lookup, byClass := model.NewLookup(&r.Schema), map[string][]*model.Entity{}
	for _, entity := range r.Entities {
		for _, class := range entity.Classes {
			byClass[class.Name] = append(byClass[class.Name], entity)
		}
	}
	isMapped := map[model.Location]bool{}
	for _, usage := range usages {
		isMapped[model.Location{File: usage.File, Line: usage.Line}] = true
	}
	for _, f := range findings {
		for _, entity := range byClass[f.Entity] {
			usages = append(usages, queryUsages(f, entity)...)
		}
		if f.SQL != nil || f.Kind == inventory.Mapping && isMapped[f.Location] {
			continue
		}
		access, kind := model.Writes, "code"
		if f.Kind == inventory.Mapping {
			access, kind = model.Maps, "mapping"
		}
		for _, table := range f.Tables {
			dot := strings.LastIndexByte(table, '.')
			for _, entity := range lookup.Named(table[dot+1:]) {
				column := entity.Column(f.Column)
				if (dot < 0 || strings.EqualFold(table[:dot], entity.Schema)) && (column != nil || f.Column == "") {
					usages = append(usages, usageOf(entity, column, access, userOf(f), kind, f.Location))
				}
			}
		}
	}
	return usages
}

func usageOf(entity *model.Entity, column *model.Column, access model.Access, by, kind string, at model.Location) model.Usage {
	usage := model.Usage{Database: entity.Database, Schema: entity.Schema, Entity: entity.Name, Access: access, By: by, ByKind: kind, Location: at}
	if column != nil {
		usage.Column = column.Name
	}
	return usage
}

func queryUsages(f *evidence.Finding, entity *model.Entity) []model.Usage {
	access := model.Reads
	if f.IsWrite {
		access = model.Writes
	}
	usages := []model.Usage{usageOf(entity, nil, access, userOf(f), "code", f.Location)}
	for _, name := range f.Selects {
		for _, column := range entity.Columns {
			if cmp.Or(column.Property, column.Name) == name.Text {
				usages = append(usages, usageOf(entity, column, model.Reads, userOf(f), "code", model.Location{File: f.File, Line: name.Line}))
			}
		}
	}
	return usages
}

func (r *Result) classUsages(entity *model.Entity) []model.Usage {
	var usages []model.Usage
	for _, class := range entity.Classes {
		usages = append(usages, usageOf(entity, nil, model.Maps, class.Name, "mapping", class.Location))
		for _, column := range entity.Columns {
			if property, at := r.propertyOf(class, column); at.File != "" {
				usages = append(usages, usageOf(entity, column, model.Maps, class.Name+"."+property, "mapping", at))
			}
		}
	}
	return usages
}

// propertyOf finds where a class maps a column. Where a script won the merge the column's own place is in the
// script, so the class is searched.
func (r *Result) propertyOf(class model.Class, column *model.Column) (name string, at model.Location) {
	name = cmp.Or(column.Property, column.Name)
	switch {
	case repo.Ext(class.File) == ".cs":
		if member := r.csharpProperty(class, name); member != nil {
			return name, member.NameSpan.Location()
		}
		if repo.Ext(column.File) == ".cs" && column.Property != "" {
			return name, column.Location
		}
	case repo.Ext(column.File) == repo.Ext(class.File):
		return name, column.Location
	case class.File != "":
		return name, r.mentionIn(class, name)
	}
	return name, model.Location{}
}

// csharpProperty looks in a class, its other parts and its bases.
func (r *Result) csharpProperty(class model.Class, name string) *code.Member {
	name, _, _ = strings.Cut(name, ".") // an owned type's column is reached through its owner's property
	index, seen := csharp.IndexOf(r.Job), map[string]bool{class.Name: true}
	for queue := []string{class.Name}; len(queue) > 0; queue = queue[1:] {
		files := index.Declaring(queue[0])
		if queue[0] == class.Name {
			files = slices.Concat([]string{class.File}, files)
		}
		for i, file := range files {
			declared := csharp.Parse(r.Job, file, csharp.Symbols{}).Type(queue[0])
			if declared == nil || i > 0 && queue[0] == class.Name && !declared.Is("partial") {
				continue
			}
			for _, member := range declared.Members {
				if strings.EqualFold(member.Name, name) && member.Kind != code.Method {
					return member
				}
			}
			for _, base := range declared.Bases {
				if !seen[base.Name] {
					queue, seen[base.Name] = append(queue, base.Name), true
				}
			}
		}
	}
	return nil
}

// mentionIn is the first line of a class that has a name as a word, or nothing.
func (r *Result) mentionIn(class model.Class, name string) model.Location {
	type linesKey struct{ file string }
	lines := source.Shared(r.Job, linesKey{class.File}, func() []string {
		if text, err := r.Job.Repo.Text(class.File); err == nil {
			return strings.Split(text.Content, "\n")
		}
		return nil
	})
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for line := max(class.Line, 1); line <= min(max(class.EndLine, class.Line), len(lines)); line++ {
		if slices.Contains(strings.FieldsFunc(lines[line-1], isBreak), name) {
			return model.Location{File: class.File, Line: line}
		}
	}
	return model.Location{}
}
