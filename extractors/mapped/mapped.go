// Package mapped ties code to the entities of a knowledge base: through the classes that their sources name,
// and otherwise by name.
package mapped

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/jinzhu/inflection"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/csharp"
	"erkb/extractors/golang"
	"erkb/extractors/python"
	"erkb/extractors/repo"
	"erkb/extractors/ruby"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/extractors/typescript"
	"erkb/model"
)

// Languages are those that code is tied in.
var Languages = []code.Language{code.CSharp, code.TypeScript, code.Python, code.Ruby, code.Go}

// LanguageOf is the language of a file, or "".
func LanguageOf(file string) code.Language {
	switch extension := repo.Ext(file); {
	case extension == ".cs":
		return code.CSharp
	case extension == ".py":
		return code.Python
	case extension == ".rb":
		return code.Ruby
	case extension == ".go":
		return code.Go
	case slices.Contains(typescript.Language.Extensions, extension), slices.Contains(typescript.TSX.Extensions, extension):
		return code.TypeScript
	}
	return ""
}

// Program follows the names of one language.
func Program(job *source.Job, language code.Language) *code.Program {
	switch language {
	case code.CSharp:
		return csharp.Program(job)
	case code.Python:
		return python.Program(job)
	case code.Ruby:
		return ruby.Program(job)
	case code.Go:
		return golang.Program(job)
	}
	return typescript.Program(job)
}

// Syntax is the grammar of a language, with its queries.
func Syntax(language code.Language) *syntax.Language {
	return []*syntax.Language{csharp.Language, typescript.Language, python.Language, ruby.Language, golang.Language}[slices.Index(Languages, language)]
}

// Model is a knowledge base with its ties to code. It is safe for concurrent use.
type Model struct {
	Job *source.Job
	*model.KnowledgeBase
	// Tables holds one for each entity, in order.
	Tables []*Table

	byName func() map[string][]*Table
}

type modelKey struct{ kb *model.KnowledgeBase }

// Of ties a knowledge base to its repository's code, once per job. It reads nothing until it is asked.
func Of(job *source.Job, kb *model.KnowledgeBase) *Model {
	return source.Shared(job, modelKey{kb}, func() *Model {
		m := &Model{Job: job, KnowledgeBase: kb}
		for _, entity := range kb.Entities {
			m.Tables = append(m.Tables, &Table{Entity: entity, model: m})
		}
		m.byName = sync.OnceValue(m.indexNames)
		return m
	})
}

// Has reports whether the repository has code of a language.
func (m *Model) Has(language code.Language) bool {
	if language == code.CSharp {
		return len(m.Job.Repo.WithExt(".cs")) > 0
	}
	return len(codescan.Files(m.Job, language)) > 0
}

func (m *Model) indexNames() map[string][]*Table {
	byName := map[string][]*Table{}
	byStem := map[string][]*Table{}
	for _, table := range m.Tables {
		for _, name := range table.Names() {
			isClass := slices.ContainsFunc(table.Entity.Classes, func(class model.Class) bool { return shape.Fold(simpleName(class.Name)) == name })
			switch {
			case table.Kind == model.KindView:
			case isClass || len(table.Entity.Classes) == 0:
				byName[name] = append(byName[name], table)
			case table.Kind == model.KindTable:
				byStem[name] = append(byStem[name], table)
			}
		}
	}
	maps.Copy(byStem, byName)
	return byStem
}

// About returns the one table that a type's name is about, or nil. The name is exact if it has no other words.
// A plain type is about nothing but itself.
func (m *Model) About(name string) (table *Table, isExact bool) {
	byName, folded := m.byName(), shape.Fold(name)
	if tables := byName[folded]; len(tables) > 0 {
		return only(tables), true
	}
	for _, stem := range shape.Stems(name) {
		if tables := byName[stem]; len(tables) > 0 && tables[0].Kind != model.KindType {
			return only(tables), false
		}
	}
	return nil, false
}

func only(tables []*Table) *Table {
	if len(tables) > 1 {
		return nil
	}
	return tables[0]
}

// IsAboutTable is a shape.Wanted for the types that are about a table.
func (m *Model) IsAboutTable(name string) bool {
	table, _ := m.About(name)
	return table != nil && table.Kind == model.KindTable
}

// Table is an entity as code sees it.
type Table struct {
	*model.Entity
	model *Model

	columnsOnce, classesOnce sync.Once
	columns                  map[string]*model.Column
	classes                  []*Class
}

// Names returns, folded, the names by which code may call the entity.
func (t *Table) Names() []string {
	var names []string
	for _, class := range t.Entity.Classes {
		name := shape.Fold(simpleName(class.Name))
		names = append(names, name, cmp.Or(strings.TrimSuffix(strings.TrimSuffix(name, "entity"), "model"), name))
	}
	if names == nil {
		names = []string{shape.Fold(t.Name), singular(shape.Fold(t.Name))}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func simpleName(name string) string { return name[strings.LastIndexAny(name, ".:")+1:] }

// singular spares most names the library's many regular expressions.
func singular(name string) string {
	stem, isPlural := strings.CutSuffix(name, "s")
	switch {
	case !isPlural && !strings.HasSuffix(name, "people") && !strings.HasSuffix(name, "children"):
		return name
	case isPlural && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiousw"):
		return stem
	}
	return inflection.Singular(name)
}

// Field returns the column that code knows by a name, or nil.
func (t *Table) Field(name string) *model.Column {
	t.columnsOnce.Do(func() {
		t.columns = make(map[string]*model.Column, len(t.Columns))
		for _, column := range t.Columns {
			t.columns[shape.Fold(column.Name)] = column
		}
		for _, column := range t.Columns {
			t.columns[shape.Fold(cmp.Or(column.Property, column.Name))] = column
		}
	})
	folded := shape.Fold(name)
	if key := t.columns[folded+"id"]; t.columns[folded] == nil && key != nil && folded != "" {
		return key
	}
	return t.columns[folded]
}

// Classes returns the classes that the entity's sources map to it.
func (t *Table) Classes() []*Class {
	t.classesOnce.Do(func() {
		for _, named := range t.Entity.Classes {
			if declared := t.model.declaration(named); declared != nil {
				t.classes = append(t.classes, t.Tie(declared, model.High))
			}
		}
	})
	return t.classes
}

func (m *Model) declaration(class model.Class) *code.Type {
	language := LanguageOf(class.File)
	if language == "" || language == code.CSharp && !slices.Contains(csharp.IndexOf(m.Job).Declaring(class.Name), class.File) {
		return nil
	}
	name := simpleName(class.Name)
	var found *code.Type
	for _, declared := range Program(m.Job, language).File(class.File).TypesNamed(name) {
		if found == nil || declared.Location().Line <= class.Line {
			found = declared
		}
	}
	return found
}

// Namesakes returns the wanted types of a language that are about a table and not mapped to it. It parses only
// the files that pass the test, if they are C#, or else have one of the marks.
func (m *Model) Namesakes(language code.Language, wanted shape.Wanted, marks codescan.Mark, passes func(text string) bool) []*Class {
	files := codescan.Of(m.Job, language).Declaring(marks, wanted)
	if language == code.CSharp && m.Has(language) {
		files = m.namesakeFiles(wanted, passes)
	}
	program := Program(m.Job, language)
	return slices.Concat(source.Map(files, func(file string) (classes []*Class) {
		for _, declared := range program.File(file).Types {
			if table, _ := m.About(declared.Name); table != nil && declared.Kind != code.Enum && wanted(declared.Name) && !m.isMapped(declared) {
				classes = append(classes, table.Tie(declared, model.Medium))
			}
		}
		return classes
	})...)
}

type mappedKey struct{ *Model }

func (m *Model) isMapped(declared *code.Type) bool {
	return source.Shared(m.Job, mappedKey{m}, func() map[model.Class]bool {
		mapped := map[model.Class]bool{}
		for _, entity := range m.Entities {
			for _, class := range entity.Classes {
				mapped[model.Class{Name: class.Name, Location: model.Location{File: class.File}}] = true
			}
		}
		return mapped
	})[model.Class{Name: declared.Name, Location: model.Location{File: declared.File.Path}}]
}

// isScreen tells the forms and pages that are named after the table that they show.
func isScreen(declared *csharp.Declared) bool {
	return len(declared.Bases) > 0 && slices.Contains([]string{"Form", "UserControl", "Window", "Page", "ComponentBase"}, declared.Bases[0])
}

func (m *Model) namesakeFiles(wanted shape.Wanted, passes func(text string) bool) []string {
	index := csharp.IndexOf(m.Job)
	var files []string
	for name := range index.Names() {
		if table, _ := m.About(name); table != nil && wanted(name) {
			declarations := index.Declared(name)
			for _, declared := range declarations {
				isOwn := slices.ContainsFunc(table.Entity.Classes, func(class model.Class) bool { return class.File == declared.File })
				if !isOwn && declared.Keyword != "interface" && !slices.ContainsFunc(declarations, isScreen) {
					files = append(files, declared.File)
				}
			}
		}
	}
	slices.Sort(files)
	return shape.Filter(m.Job, slices.DeleteFunc(slices.Compact(files), repo.InTestFolder), func(_, text string) bool { return passes(text) })
}

// Named returns every table to which a class of that name is mapped, or else the one that it is about.
func (m *Model) Named(name string) []*Table {
	if tables := m.byName()[shape.Fold(name)]; len(tables) > 0 && len(tables[0].Entity.Classes) > 0 {
		return tables
	}
	if table, _ := m.About(name); table != nil {
		return []*Table{table}
	}
	return nil
}

// Job is the run that the table belongs to.
func (t *Table) Job() *source.Job { return t.model.Job }

// IsCalled reports whether a name is that of the entity or of one of its classes.
func (t *Table) IsCalled(name string) bool {
	folded := shape.Fold(name)
	return folded == shape.Fold(t.Name) || slices.Contains(t.Names(), folded)
}
