package orm

import (
	"maps"
	"slices"

	"erkb/extractors/orm/eval"
	"erkb/model"
)

// Log keeps the account of one source: the files that it came from, and what could not be read.
type Log struct {
	// Machine, if set, is the one that evaluates the source's code.
	Machine *eval.Machine

	files       map[string]bool
	diagnostics []model.Diagnostic
}

// Use notes files that the schema came from.
func (l *Log) Use(files ...string) {
	if l.files == nil {
		l.files = map[string]bool{}
	}
	for _, file := range files {
		if file != "" {
			l.files[file] = true
		}
	}
}

// Add adds diagnostics.
func (l *Log) Add(diagnostics ...model.Diagnostic) {
	l.diagnostics = append(l.diagnostics, diagnostics...)
}

// Warn reports what could not be read.
func (l *Log) Warn(rule string, at model.Location, format string, args ...any) {
	l.Add(model.Warn(rule, at, format, args...))
}

// Unresolved reports that something is known only at run time, and so is left out.
func (l *Log) Unresolved(at model.Location, what string) {
	l.Warn(model.ReadUnresolved, at, "%s is known only at run time, so it is left out", what)
}

// Required reads a name that must be given. It reports one that is unknown, which gives "", or that is a fallback.
func (l *Log) Required(v *eval.Value, at model.Location, what string) string {
	switch {
	case v.Str() == "":
		l.Unresolved(at, what)
	case v.IsGuess:
		l.Warn(model.ReadUnresolved, at, "%s is settled at run time; %s is assumed", what, v.Text)
	}
	return v.Str()
}

// NameOr reads a name that may be left out. It reports one that is unknown, and uses the default for it.
func (l *Log) NameOr(v *eval.Value, otherwise string, at model.Location, what string) string {
	switch {
	case v.IsSymbolic():
		l.Warn(model.ReadUnresolved, at, "%s is known only at run time; %s is assumed", what, otherwise)
	case v.Str() != "":
		return l.Required(v, at, what)
	}
	return otherwise
}

// NameList reads a list of names, or one. It returns nil, and reports it, if one is unknown.
func (l *Log) NameList(v *eval.Value, at model.Location, what string) []string {
	names, isKnown := v.Strings()
	if !isKnown {
		l.Unresolved(at, what)
		return nil
	}
	return names
}

// Flag reads a switch that may be left out. It reports one that is unknown, and uses the default for it.
func (l *Log) Flag(options *eval.Value, key string, otherwise bool, at model.Location) bool {
	v := options.Get(key)
	switch {
	case v.IsSymbolic():
		l.Warn(model.ReadUnresolved, at, "%s is known only at run time; %t is assumed", key, otherwise)
	case v.IsGiven():
		return v.IsTrue()
	}
	return otherwise
}

// Expect reports each of the options, and each of a type's arguments, that is known only at run time.
func (l *Log) Expect(column *model.Column, options *eval.Value, arguments []*eval.Value, keys ...string) {
	for _, key := range keys {
		if options.Get(key).IsSymbolic() {
			l.Unresolved(column.Location, "the "+key+" of "+column.Name)
		}
	}
	if slices.ContainsFunc(arguments, (*eval.Value).IsSymbolic) {
		l.Unresolved(column.Location, "the size of "+column.Name)
	}
}

func (l *Log) close(read *model.Source) {
	read.Files = slices.Sorted(maps.Keys(l.files))
	read.Diagnostics = append(read.Diagnostics, l.diagnostics...)
	if read.Role == model.RoleModel {
		nameTables(read)
	}
	if l.Machine != nil {
		read.Diagnostics = append(read.Diagnostics, l.Machine.Faults(l.files)...)
	}
	if read.Path == "" && len(read.Files) == 1 {
		read.Path = read.Files[0]
	} else if read.Path == "" && len(read.Files) > 1 {
		read.Path = CommonFolder(read.Files)
	}
}

// nameTables ties each unresolved value to the one table whose definition holds it, so that the merge doubts
// that table's drift and not the whole source's.
func nameTables(read *model.Source) {
	byLine := map[model.Location][]int{}
	for i, fault := range read.Diagnostics {
		if fault.Rule == model.ReadUnresolved {
			line := model.Location{File: fault.File, Line: fault.Line}
			byLine[line] = append(byLine[line], i)
		}
	}
	if len(byLine) == 0 {
		return
	}
	holders := map[model.Location]*model.Entity{}
	claim := func(table *model.Entity, at model.Location) {
		for number := at.Line; number <= max(at.Line, at.EndLine); number++ {
			line := model.Location{File: at.File, Line: number}
			if holder, isClaimed := holders[line]; isClaimed && holder != table {
				holders[line] = nil // a base's column is in several tables
			} else if byLine[line] != nil {
				holders[line] = table
			}
		}
	}
	for _, table := range read.Entities {
		claim(table, table.Origin().Location)
		for _, column := range table.Columns {
			claim(table, column.Location)
		}
	}
	for line, table := range holders {
		for _, i := range byLine[line] {
			if table != nil {
				read.Diagnostics[i].Schema, read.Diagnostics[i].Entity = table.Schema, table.Name
			}
		}
	}
}
