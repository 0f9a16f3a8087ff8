// Package rules finds the validation rules of entities: in check constraints, in the classes that are tied to
// them, and in the validators, forms and schemas that are about them.
package rules

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/constraint"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/mapped"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// Step returns the step that adds rules to a knowledge base. Beside real tables, the types that the readers
// find add their rules and descriptions to the tables that they are about.
func Step(readers []shape.Reader) func(*source.Job, *model.KnowledgeBase) {
	return func(job *source.Job, kb *model.KnowledgeBase) {
		m := mapped.Of(job, kb)
		searches := []func(*mapped.Model) []*model.ValidationRule{ofTables}
		if slices.ContainsFunc(kb.Entities, func(entity *model.Entity) bool { return entity.Kind == model.KindTable }) {
			searches = append(searches, ofNamesakes, func(m *mapped.Model) []*model.ValidationRule { return ofShapes(m, readers) })
		}
		found := source.Map(append(searches, ofValidators, ofFunctions), func(search func(*mapped.Model) []*model.ValidationRule) []*model.ValidationRule {
			return search(m)
		})
		kb.ValidationRules = arrange(kb, slices.Concat(kb.ValidationRules, slices.Concat(found...)))
	}
}

// ofTables reads each table's own definition, and the classes that are mapped to it.
func ofTables(m *mapped.Model) []*model.ValidationRule {
	return slices.Concat(source.Map(m.Tables, func(table *mapped.Table) []*model.ValidationRule {
		rules := append(ofChecks(table, m.Dialect(table.Database)), ofSequelize(table)...)
		for _, class := range table.Classes() {
			rules = append(rules, ofClass(class)...)
		}
		return rules
	})...)
}

// arrange orders rules by entity, then by column, and drops repeats.
func arrange(kb *model.KnowledgeBase, rules []*model.ValidationRule) []*model.ValidationRule {
	if len(rules) == 0 {
		return nil
	}
	byEntity, seen := map[[3]string][]*model.ValidationRule{}, map[model.ValidationRule]bool{}
	for _, rule := range rules {
		conceal(rule)
		meaning := *rule
		if meaning.Confidence = ""; !seen[meaning] {
			key := [3]string{rule.Database, rule.Schema, rule.Entity}
			seen[meaning], byEntity[key] = true, append(byEntity[key], rule)
		}
	}
	arranged := rules[:0]
	for _, entity := range kb.Entities {
		key := [3]string{entity.Database, entity.Schema, entity.Name}
		own := byEntity[key]
		if delete(byEntity, key); len(own) > 1 {
			position := make(map[string]int, len(entity.Columns))
			for i, column := range entity.Columns {
				position[column.Name] = i - len(entity.Columns)
			}
			slices.SortStableFunc(own, func(a, b *model.ValidationRule) int { return position[a.Field] - position[b.Field] })
		}
		arranged = append(arranged, own...)
	}
	return arranged
}

// conceal keeps a password that code compares with out of the knowledge base.
func conceal(rule *model.ValidationRule) {
	switch rule.Condition = shape.Conceal(rule.Condition); {
	case rule.Kind == model.RuleOneOf && !strings.Contains(rule.Value, ", ") && sniff.NamesSecret(rule.Field):
		rule.Value = "…"
	case rule.Kind == model.RuleCustom || rule.Kind == model.RuleCrossField:
		rule.Value = strings.TrimPrefix(shape.Conceal(rule.Field+" "+rule.Value), rule.Field+" ")
	}
}

// sink gathers the rules of one table.
type sink struct {
	table      *mapped.Table
	confidence model.Confidence
	rules      []*model.ValidationRule
}

// add ties rules to the column that code knows by a name, and drops them if there is none. With no name they
// bear on the whole entity.
func (s *sink) add(name string, rules constraint.Rules) {
	if len(rules) == 0 {
		return
	}
	column := s.table.Field(name)
	if column == nil && name != "" {
		return
	}
	for _, rule := range rules {
		rule.Database, rule.Schema, rule.Entity, rule.Field = s.table.Database, s.table.Schema, s.table.Name, ""
		if rule.Confidence = s.confidence; column != nil {
			rule.Field = column.Name
		}
		s.rules = append(s.rules, &rule)
	}
}

// finder reads one class.
type finder struct {
	sink
	*mapped.Class
}

func newFinder(class *mapped.Class) *finder {
	return &finder{sink{table: class.Table, confidence: class.Confidence}, class}
}

// reader reads the checks on a field. Whether it is a text comes from its column.
func (f *finder) reader(name string) constraint.Reader {
	reader := constraint.Reader{Program: f.Program, Field: name}
	if column := f.Table.Field(name); column != nil {
		reader.IsSized = column.PortableType == model.TypeString || column.PortableType == model.TypeText
	}
	return reader
}

func ofClass(class *mapped.Class) []*model.ValidationRule {
	f := newFinder(class)
	switch class.File.Language {
	case code.CSharp:
		f.readAnnotations()
	case code.TypeScript:
		f.readDecorators()
	case code.Python:
		f.readPython()
	case code.Ruby:
		f.readRails(class.Statements(), "")
	case code.Go:
		f.readTags()
	}
	f.readTuning()
	for _, member := range class.All {
		if isValidator(member) {
			f.readChecks(member, mapped.ReceiverOf(member))
		}
	}
	return f.rules
}

func ofNamesakes(m *mapped.Model) []*model.ValidationRule {
	var classes []*mapped.Class
	for _, language := range mapped.Languages {
		switch {
		case m.Job.Queries.IsCustomised(mapped.Syntax(language)):
			classes = append(classes, m.Namesakes(language, m.IsAboutTable, codescan.Types, func(string) bool { return true })...)
		case language != code.Ruby:
			classes = append(classes, m.Namesakes(language, m.IsAboutTable, codescan.Validates|codescan.Pydantic|serializersOf(language), hasAnnotations)...)
		}
	}
	classes = slices.DeleteFunc(classes, func(class *mapped.Class) bool { return !overlaps(class.Table, fieldNames(class)) })
	if m.Has(code.Python) {
		classes = append(classes, modelForms(m)...)
	}
	return slices.Concat(source.Map(classes, ofClass)...)
}

// serializersOf leaves out Go's, whose json tags demand nothing.
func serializersOf(language code.Language) codescan.Mark {
	if language == code.Python {
		return codescan.Serializer
	}
	return 0
}

// ofShapes also fills in the descriptions that tables lack, from the types of exactly their name.
func ofShapes(m *mapped.Model, readers []shape.Reader) []*model.ValidationRule {
	var rules []*model.ValidationRule
	isNamesake := func(name string) bool {
		table, isExact := m.About(name)
		return isExact && m.IsAboutTable(name) && !slices.ContainsFunc(table.Classes(), func(class *mapped.Class) bool { return class.File.Language == code.CSharp })
	}
	for _, set := range source.Map(readers, func(reader shape.Reader) *shape.Set {
		if reader.OnlyDescriptions {
			return reader.Beside(m.Job, isNamesake)
		}
		return reader.Beside(m.Job, m.IsAboutTable)
	}) {
		for _, found := range set.Shapes {
			table, isExact := m.About(found.Name)
			if table == nil || table.Kind != model.KindTable || !overlaps(table, found.FieldNames()) || isRead(table, set.Kind) {
				continue
			}
			s := &sink{table: table, confidence: model.Medium}
			for _, rule := range found.AllRules() {
				s.add(rule.Field, constraint.Rules{rule})
			}
			if rules = append(rules, s.rules...); isExact {
				describe(table, found)
			}
		}
	}
	return rules
}

// isRead reports whether the user asked for types of that kind as a source, so that the merge has their rules.
func isRead(table *mapped.Table, kind model.SourceKind) bool {
	return slices.ContainsFunc(table.Sources, func(origin model.Origin) bool { return origin.Kind == kind })
}

// overlaps tells a type that is about a table from one that only shares its name: a third of its fields are
// columns, or it has most of the columns.
func overlaps(table *mapped.Table, fields []string) bool {
	shared := 0
	for _, name := range fields {
		if table.Field(name) != nil {
			shared++
		}
	}
	return shared*3 >= len(fields) || shared*2 > len(table.Columns)
}

// fieldNames lists the data that a class holds, also in a record's parameters and in a struct written in place.
func fieldNames(class *mapped.Class) []string {
	var names []string
	for _, parameter := range class.Parameters {
		names = append(names, parameter.Name)
	}
	for _, member := range class.All {
		switch {
		case member.Kind != code.Field && member.Kind != code.Property, member.Is("static"), member.Is("const"), member.Is("embedded"):
		case member.Type != nil && member.Type.Members != nil && class.Table.IsCalled(member.Name):
			for _, inner := range member.Type.Members {
				names = append(names, inner.Name)
			}
		default:
			names = append(names, member.Name)
		}
	}
	return names
}

func describe(table *mapped.Table, found *shape.Shape) {
	table.Description = cmp.Or(table.Description, found.Description)
	for _, field := range found.Fields {
		if column := table.Field(field.Name); column != nil && strings.EqualFold(shape.Fold(field.Name), shape.Fold(cmp.Or(column.Property, column.Name))) {
			column.Description = cmp.Or(column.Description, field.Description)
		}
	}
}
