package sqlfiles

import (
	"cmp"
	"slices"

	"erkb/model"
)

// set is the scripts that together define one schema.
type set struct {
	home, path string
	dialect    model.Dialect
	isHistory  bool
	// unused says why the set is only reported.
	unused  string
	scripts []*script
	// tables holds the script that creates each table which the set has, and had those that it ever had.
	tables map[string]*script
	had    map[string]bool
}

func newSet(first *script) *set {
	return &set{home: first.home, path: first.path, dialect: first.dialect, tables: map[string]*script{}, had: map[string]bool{}}
}

func (s *set) add(member *script) {
	s.scripts, s.isHistory = append(s.scripts, member), s.isHistory || member.isStep
	for _, table := range member.Removes {
		if member.isStep {
			delete(s.tables, table)
		}
	}
	for _, table := range member.Creates {
		s.tables[table], s.had[table] = member, true
	}
}

// shared counts the tables that the set has.
func (s *set) shared(tables []string) int {
	count := 0
	for _, table := range tables {
		if s.tables[table] != nil {
			count++
		}
	}
	return count
}

// rivals reports whether a script is another version of what the set defines, and not a further part of it.
// Two files that hold the same single table are a mistake within one set.
func (s *set) rivals(other *script) bool {
	repeated := 0
	for _, table := range other.Creates {
		first := s.tables[table]
		if first == nil || len(first.Creates) == 1 && len(other.Creates) == 1 && !first.isStep {
			continue
		}
		if len(first.Databases) == 0 || len(other.Databases) == 0 || model.ContainsName(first.Databases, other.Databases[0]) {
			repeated++
		}
	}
	return repeated > 0 && (s.shared(other.Assumes) > 0 || 2*repeated >= len(other.Creates))
}

// restartsAt reports whether a step defines the schema anew, as a baseline or the full script of a later version does.
func (s *set) restartsAt(steps []*script) bool {
	repeated := 0
	for _, step := range steps {
		if s.shared(step.Removes) > 0 {
			return false
		}
		repeated += s.shared(step.Assumes)
	}
	return repeated >= 2 && 2*repeated > len(s.tables)
}

// wants lists the tables that the set's scripts change, and those that they point at, which it never had.
func (s *set) wants() (needs, references []string) {
	for _, member := range s.scripts {
		needs, references = append(needs, member.Needs...), append(references, member.References...)
	}
	had := func(table string) bool { return s.had[table] }
	return slices.DeleteFunc(needs, had), slices.DeleteFunc(references, had)
}

func (s *set) databases() []string {
	var names []string
	for _, member := range s.scripts {
		for _, name := range member.Databases {
			if !model.ContainsName(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// inOrder puts the scripts that create tables first, then the steps, then the rest: views, procedures and
// Flyway's repeatable scripts.
func (s *set) inOrder() []*script {
	phase := func(member *script) int {
		return slices.Index([]bool{len(member.Creates) > 0 && !member.isStep, member.isStep, true}, true)
	}
	sorted := slices.SortedStableFunc(slices.Values(s.scripts), func(a, b *script) int {
		if a.isStep && b.isStep {
			return 0
		}
		return cmp.Or(phase(a)-phase(b), cmp.Compare(a.path, b.path))
	})
	// A script may ask whether a table exists before it changes it, so that table's own script goes first.
	ordered, seen := make([]*script, 0, len(sorted)), make(map[*script]bool, len(sorted))
	var visit func(*script)
	visit = func(member *script) {
		if seen[member] {
			return
		}
		seen[member] = true
		for _, table := range member.Needs {
			if creator := s.tables[table]; creator != nil && !creator.isStep && !member.isStep {
				visit(creator)
			}
		}
		ordered = append(ordered, member)
	}
	for _, member := range sorted {
		visit(member)
	}
	return ordered
}
