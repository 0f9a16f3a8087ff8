package flow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/vb"
)

// Program is a repository's code. It is safe for concurrent use.
type Program struct {
	Index *survey.Index
	// IsExhaustive turns the pre-filter off: every member of every file is parsed and followed.
	IsExhaustive bool
}

// maxNamesakes bounds the files that are parsed to find one member of a type whose name many files declare.
const maxNamesakes = 8

func (p *Program) parse(file, content string, isBasic bool) *code.File {
	text := &repo.Text{Path: file, Content: content}
	switch {
	case content == "":
		return &code.File{Text: text}
	case isBasic:
		return vb.Read(text)
	default:
		return csharp.Read(p.Index.Job.Queries, text, csharp.AllBranches)
	}
}

// whole gives the unpruned facts of a file that another refers to, and keeps them.
func (p *Program) whole(file *survey.File) *code.File {
	type wholeKey struct{ *survey.File }
	return source.Shared(p.Index.Job, wholeKey{file}, func() *code.File {
		facts := &code.File{}
		// The file's own analysis reports it if it cannot be read.
		_ = p.Index.Open(file, func(view *survey.View) { facts = p.parse(file.Path, view.Whole(), file.IsBasic) })
		return facts
	})
}

// key is a name as the language of a file compares it.
func key(file *code.File, name string) string {
	if file != nil && file.Language == code.VisualBasic {
		return strings.ToLower(name)
	}
	return name
}

// declared lists the members of a name that one declaration of a type has.
func (s *fileScan) declared(owner *code.Type, name string) []*code.Member {
	if s.scopes[owner] == nil {
		s.scopes[owner] = map[string][]*code.Member{}
		for _, member := range owner.Members {
			s.scopes[owner][key(owner.File, member.Name)] = append(s.scopes[owner][key(owner.File, member.Name)], member)
		}
	}
	return s.scopes[owner][key(owner.File, name)]
}

// nearby finds a name in a type and the types around it, without opening another file.
func (s *fileScan) nearby(owner *code.Type, name string) []*code.Member {
	for ; owner != nil; owner = owner.Outer {
		if members := s.declared(owner, name); len(members) > 0 {
			return members
		}
	}
	return nil
}

// membersOfType finds a name in a type or its ancestors. Of types that share a name, the nearest file's counts.
func (s *fileScan) membersOfType(from *code.File, typeName, name string) []*code.Member {
	for _, ancestor := range s.Index.Ancestors(typeName) {
		files := slices.DeleteFunc(slices.Clone(s.Index.Declaring(ancestor)), func(file *survey.File) bool { return !file.Mentions(name) })
		if members := s.membersIn(from, files, name, func(t *code.Type) bool { return strings.EqualFold(t.Name, ancestor) }); len(members) > 0 {
			return members
		}
	}
	return nil
}

func (s *fileScan) membersIn(from *code.File, files []*survey.File, name string, isWanted func(*code.Type) bool) []*code.Member {
	slices.SortStableFunc(files, func(a, b *survey.File) int {
		return cmp.Compare(closeness(from.Path, b.Path), closeness(from.Path, a.Path))
	})
	for _, file := range files[:min(len(files), maxNamesakes)] {
		facts := s.facts
		if file != s.File {
			facts = s.program.whole(file)
		}
		for _, declared := range facts.Types {
			if isWanted(declared) {
				if members := s.declared(declared, name); len(members) > 0 {
					return members
				}
			}
		}
	}
	return nil
}

// closeness is the length of the folders, or the whole path, that two files share.
func closeness(a, b string) int {
	for a != "." && a != b && !strings.HasPrefix(b, a+"/") {
		a = path.Dir(a)
	}
	return len(a)
}

// membersInScope finds what an unqualified name means in a member.
func (s *fileScan) membersInScope(member *code.Member, name string) []*code.Member {
	if members := s.nearby(member.Owner, name); len(members) > 0 {
		return members
	}
	var scopes []string
	for owner := member.Owner; owner != nil; owner = owner.Outer {
		scopes = append(scopes, owner.Name)
	}
	for _, scope := range append(scopes, s.staticImports(member.File)...) {
		if members := s.membersOfType(member.File, scope, name); len(members) > 0 {
			return members
		}
	}
	if member.File.Language != code.VisualBasic {
		return nil
	}
	return s.membersIn(member.File, s.Index.Modules(name), name, func(t *code.Type) bool { return t.Kind == code.Module })
}

// staticImports lists the types whose members a file can use without naming them.
func (s *fileScan) staticImports(file *code.File) []string {
	if file == s.facts { // its own are pruned
		return s.Statics
	}
	var types []string
	for _, imported := range file.Imports {
		if imported.IsStatic || file.Language == code.VisualBasic {
			types = append(types, imported.Module[strings.LastIndexByte(imported.Module, '.')+1:])
		}
	}
	return types
}

// unprunedType is a type of this file with all its code.
func (s *fileScan) unprunedType(declared *code.Type) *code.Type {
	if s.isPruned(declared.Span) {
		for _, whole := range s.program.whole(s.File).Types {
			if whole.Start == declared.Start {
				return whole
			}
		}
	}
	return declared
}

// unpruned is a member with all its code.
func (s *fileScan) unpruned(member *code.Member) *code.Member {
	if member.Owner != nil && s.isPruned(member.Span) {
		for _, whole := range s.declared(s.unprunedType(member.Owner), member.Name) {
			if whole.Start == member.Start {
				return whole
			}
		}
	}
	return member
}
