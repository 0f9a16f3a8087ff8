package states

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/mapped"
	"erkb/extractors/python"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
)

type skimKey struct{ path string }

// file reads the machine's own files whole. In the others, which are often long services, it skips the
// methods that name no status.
func (m *machine) file(path string) *code.File {
	language, job := mapped.LanguageOf(path), m.table.Job()
	skim := map[code.Language]func(*syntax.Library, *repo.Text, func(string) bool) *code.File{code.CSharp: csharp.Skim, code.Python: python.Skim}[language]
	if skim == nil || slices.Contains(m.ownFiles(), path) {
		return m.program(language).File(path)
	}
	return source.Shared(job, skimKey{path}, func() *code.File {
		text, err := job.Repo.Text(path)
		if err != nil {
			return code.Unreadable(language, path, err)
		}
		// Each round adds the callers of the helpers that the last one found, and the tests that they call.
		var file *code.File
		var needles []string
		keeps := func(body string) bool {
			return setsStatus(body, false) || updatesStatus(body) || slices.ContainsFunc(needles, func(needle string) bool { return strings.Contains(body, needle) })
		}
		for round, known := 0, -1; round < maxCalls && len(needles) > known; round++ {
			file, known = skim(job.Queries, text, keeps), len(needles)
			for _, member := range allMembers(file) {
				if member.Kind == code.Method && keeps(member.Text()) {
					needles = append(needles, m.contextOf(member)...)
				}
			}
			slices.Sort(needles)
			if needles = slices.Compact(needles); len(needles) > mostNeedles {
				return m.program(language).File(path)
			}
		}
		return file
	})
}

// mostNeedles is where searching each method costs more than parsing it.
const mostNeedles = 50

// contextOf returns texts that tell the methods which bear on one that moves a status: its callers, unless it
// reports for itself, and the skipped tests of the status that it calls.
func (m *machine) contextOf(member *code.Member) []string {
	var needles []string
	whole, call := member.File.Content, member.Name+"("
	setsParameter := slices.ContainsFunc(member.Parameters, func(p *code.Parameter) bool {
		return strings.Contains(member.Text(), "= "+p.Name+"\n") || strings.Contains(member.Text(), "= "+p.Name+";")
	})
	if len(member.Parameters) > 0 && (m.isPrivate(member) || setsParameter) && (strings.Contains(whole[:member.Start], call) || strings.Contains(whole[member.End:], call)) {
		needles = append(needles, call)
	}
	for e := range member.Body.Get().All() {
		if e.Is(code.Call) && len(e.Args) > 0 {
			if skipped := skippedCallee(e); skipped != "" && (namesStatus(skipped) || namesStatus(e.Text())) {
				needles = append(needles, skipped)
			}
		}
	}
	return needles
}

// skippedCallee returns the code of what a call names, if that was skipped: a C# method is then empty, and a Python
// function is gone.
func skippedCallee(call *code.Expr) string {
	helper := neighbourOf(call)
	if helper != nil && len(bodyOf(helper).Statements()) == 0 {
		return strings.Trim(bodyOf(helper).Text(), "{} \n")
	}
	if helper != nil || call.Target != nil || call.File.Language != code.Python {
		return ""
	}
	_, rest, _ := strings.Cut(call.File.Content, "def "+call.Name+"(")
	end := 0
	for line := range strings.Lines(rest) {
		if end > 0 && (line[0] == '@' || code.IsWordByte(line[0])) {
			break
		}
		end += len(line)
	}
	return rest[:end]
}

func allMembers(file *code.File) []*code.Member {
	members := slices.Clone(file.Members)
	for _, declared := range file.Types {
		members = append(members, declared.Members...)
	}
	return members
}

// shared is the part of a file that may concern any machine. It is picked once, since one file may have many.
type shared struct {
	members []*code.Member
	// helpers names those of the members that take arguments, and so may be handed the object.
	helpers map[string]bool
	// top holds the statements of the top level, or is nil.
	top *code.Expr
}

func (s shared) mayMove(at code.Span) bool {
	text := at.Text()
	if setsStatus(text, false) || updatesStatus(text) || at.File.Language == code.Ruby && strings.Contains(text, "!") {
		return true
	}
	for word := range code.Words(text) {
		if s.helpers[word] {
			return true
		}
	}
	return false
}

type sharedKey struct{ *code.File }

func (m *machine) sharedIn(file *code.File) shared {
	return source.Shared(m.table.Job(), sharedKey{file}, func() shared {
		found := shared{helpers: map[string]bool{}}
		rest := allMembers(file)
		// Each round adds the callers of what the last one found.
		for round, known := 0, -1; round < maxCalls && len(found.helpers) > known; round++ {
			known = len(found.helpers)
			rest = slices.DeleteFunc(rest, func(member *code.Member) bool {
				moves := found.mayMove(member.Span)
				if moves && len(member.Parameters) > 0 && member.Kind == code.Method {
					found.helpers[member.Name] = true
				}
				if moves = moves || isTableName(member.Name); moves {
					found.members = append(found.members, member)
				}
				return moves
			})
		}
		if file.Language == code.TypeScript || file.Language == code.CSharp {
			found.top = &code.Expr{Span: file.Span(0, len(file.Content)), Kind: code.Block}
			found.top.Args = slices.DeleteFunc(slices.Clone(file.Body.Get().Items()), func(e *code.Expr) bool {
				return e.Is(code.Function) || e.Is(code.LocalType) || !found.mayMove(e.Span)
			})
		}
		return found
	})
}

// membersIn adds the members of the machine's own classes to those that are shared.
func (m *machine) membersIn(file *code.File) []*code.Member {
	members := slices.Clone(m.sharedIn(file).members)
	for _, class := range m.classes {
		members = append(members, slices.DeleteFunc(slices.Clone(class.All), func(member *code.Member) bool { return member.File != file })...)
	}
	slices.SortStableFunc(members, func(a, b *code.Member) int { return a.NameSpan.Start - b.NameSpan.Start })
	return slices.Compact(members)
}
