package states

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/csharp"
	"erkb/extractors/mapped"
	"erkb/extractors/repo"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// addNamesakes gives a table to which no class is mapped those that have exactly its name.
func addNamesakes(m *mapped.Model, machines []*machine) {
	unmapped := map[*mapped.Table][]*machine{}
	for _, each := range machines {
		if len(each.classes) == 0 && each.table.Kind == model.KindTable {
			unmapped[each.table] = append(unmapped[each.table], each)
		}
	}
	if len(unmapped) == 0 {
		return
	}
	isWanted := func(name string) bool {
		table, isExact := m.About(name)
		return isExact && unmapped[table] != nil
	}
	for _, language := range mapped.Languages {
		for _, class := range m.Namesakes(language, isWanted, codescan.Types, func(text string) bool { return setsStatus(text, true) }) {
			for _, each := range unmapped[class.Table] {
				each.classes = append(each.classes, class)
			}
		}
	}
}

// filesOf returns, for each machine, the files in which its transitions may be: those of its classes and its
// enum, and those that a scan of bytes points at.
func filesOf(m *mapped.Model, machines []*machine) map[*machine][]string {
	files := map[*machine][]string{}
	for _, language := range mapped.Languages {
		machines := slices.DeleteFunc(slices.Clone(machines), func(each *machine) bool { return !each.isIn(language) })
		if len(machines) == 0 {
			continue
		}
		paths := codescan.Files(m.Job, language)
		for i, moved := range source.Map(paths, func(path string) (moved []*machine) {
			_ = m.Job.Repo.Scan(path, func(text string) { moved = mayMove(machines, text, language) })
			return moved
		}) {
			for _, each := range moved {
				files[each] = append(files[each], paths[i])
			}
		}
	}
	for _, each := range machines {
		own := append(files[each], each.ownFiles()...)
		if m.Has(code.CSharp) {
			for _, name := range append(each.Values(), each.Name) {
				own = append(own, slices.DeleteFunc(slices.Clone(csharp.IndexOf(m.Job).Moving(name)), repo.InTestFolder)...)
			}
		}
		slices.Sort(own)
		files[each] = slices.Compact(own)
	}
	return files
}

// isIn reports whether code of a language can hold the entity. A front end only shows a table that a back end maps.
func (m *machine) isIn(language code.Language) bool {
	return len(m.classes) == 0 || slices.ContainsFunc(m.classes, func(class *mapped.Class) bool { return class.File.Language == language })
}

// mayMove returns the machines whose field a text seems to write, or whose transitions it seems to list.
func mayMove(machines []*machine, text string, language code.Language) []*machine {
	var moved []*machine
	hasTable := listsTransitions(text)
	if !hasTable && !setsStatus(text, false) && !updatesStatus(text) && language != code.Ruby && !strings.Contains(text, "map[") && !strings.Contains(text, "ict[") {
		return nil
	}
	for _, m := range machines {
		namesEnum := m.Name != "" && strings.Contains(text, m.Name)
		if (m.isWrittenIn(text, language) || hasTable || namesEnum && listsStates(text, m.Name)) && m.isStateIn(text) && (namesEnum || m.isEntityIn(text)) {
			moved = append(moved, m)
		}
	}
	return moved
}

func listsStates(text, enum string) bool {
	return strings.Contains(text, "<"+enum+",") || strings.Contains(text, "["+enum+"][") || strings.Contains(text, enum+"]map[") || strings.Contains(text, "["+enum+", ")
}

func (m *machine) isWrittenIn(text string, language code.Language) bool {
	for name := range m.methodNames {
		if strings.Contains(text, "."+name+"!") {
			return true
		}
	}
	for _, class := range m.classes {
		if slices.ContainsFunc(class.All, func(member *code.Member) bool {
			return code.IsStateSetter(member.Name) && strings.Contains(text, "."+member.Name)
		}) {
			return true
		}
	}
	property := cmp.Or(m.column.Property, m.column.Name)
	names := []string{property}
	if pascal := shape.Pascal(property); language == code.Go {
		names = append(names, pascal)
	} else if language == code.TypeScript && pascal != "" {
		names = append(names, strings.ToLower(pascal[:1])+pascal[1:])
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(text, name) && (strings.Contains(text, "."+name+" = ") || strings.Contains(text, "."+name+"=") || setsStatus(text, false) || updatesStatus(text))
	})
}

func (m *machine) isStateIn(text string) bool {
	return m.Name != "" && strings.Contains(text, m.Name+".") || slices.ContainsFunc(m.Items, func(item code.EnumItem) bool {
		return strings.Contains(text, item.Value) || item.Name != "" && strings.Contains(text, item.Name)
	})
}

func (m *machine) isEntityIn(text string) bool {
	folded := strings.ReplaceAll(strings.ToLower(text), "_", "")
	return slices.ContainsFunc(m.table.Names(), func(name string) bool { return strings.Contains(folded, name) })
}

// read finds the declared transitions first, since they settle what a guard that consults them allows.
func (m *machine) read(paths []string) *machine {
	files := source.Map(paths, m.file)
	for _, file := range files {
		m.readDeclared(file)
	}
	m.readAssignments(files)
	return m
}

func (m *machine) ownFiles() []string {
	var paths []string
	if m.File != nil {
		paths = append(paths, m.File.Path)
	}
	for _, class := range m.classes {
		for _, member := range class.All {
			paths = append(paths, member.File.Path)
		}
	}
	return slices.Compact(paths)
}

func (m *machine) program(language code.Language) *code.Program {
	return mapped.Program(m.table.Job(), language)
}
