// Package flow follows values through the members of one C# or Visual Basic file, to find the SQL that they
// build, where it goes, and what else touches the database. It sees only code facts, so it serves both languages.
package flow

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/inventory/template"
	"erkb/model"
	"erkb/model/inventory"
)

// Result is what one file gives.
type Result struct {
	Findings []*evidence.Finding
	// NewLeads are its members that carry SQL, or a way to send it, to other code.
	NewLeads []*survey.Lead
	Callees  []*survey.Callee
	// Members counts all its members, and DataAccessMembers those that have a finding.
	Members, DataAccessMembers int
	Diagnostics                []model.Diagnostic
}

// fileScan is the analysis of one file.
type fileScan struct {
	*survey.View
	program *Program
	facts   *code.File
	// pruned lists the parts that the facts lack.
	pruned []survey.Range
	Result
	// rebuilt lists the spans whose SQL has been reported.
	rebuilt []survey.Range
	queries []*evidence.Finding
	// impure holds the members that do more than data access.
	impure map[*code.Member]bool
	scopes map[*code.Type]map[string][]*code.Member
	values map[*code.Member]*template.Text
	uses   map[*code.Member][]*code.Member
	writes map[*code.Type]map[string][]write
}

// Analyse reads one file.
func (p *Program) Analyse(view *survey.View) Result {
	sighting := view.Look()
	if sighting.IsEmpty() && !p.IsExhaustive {
		return Result{}
	}
	s := &fileScan{
		View: view, program: p, impure: map[*code.Member]bool{}, scopes: map[*code.Type]map[string][]*code.Member{},
		values: map[*code.Member]*template.Text{}, uses: map[*code.Member][]*code.Member{}, writes: map[*code.Type]map[string][]write{},
	}
	pruned := sighting.Prune()
	if p.IsExhaustive {
		pruned = survey.Pruned{Code: view.Whole(), Mixed: pruned.Mixed}
	}
	s.facts, s.pruned = p.parse(view.Path, pruned.Code, view.IsBasic), pruned.Removed
	s.Diagnostics, s.Findings = s.facts.Diagnostics, sighting.Findings
	members := membersOf(s.facts)
	for _, member := range members {
		if p.IsExhaustive || sighting.Needs(member.Start, member.End) {
			s.impure[member] = s.walk(member) || pruned.Mixed[member.Start]
		}
	}
	s.addUncovered(sighting.Fallbacks, s.rebuilt)
	s.addUncovered(sighting.Calls, s.querySpans())
	s.Findings = distinct(s.Findings)
	s.Members = len(members) + pruned.Methods
	s.attachUnits(members)
	return s.Result
}

// topLevel is the name of the member that stands for a file's top-level statements.
const topLevel = "<top-level>"

// membersOf lists a file's members in order of position.
func membersOf(file *code.File) []*code.Member {
	var members []*code.Member
	if statements := file.Body.Get().Items(); len(statements) > 0 {
		body := &code.Expr{Span: file.Span(statements[0].Start, statements[len(statements)-1].End), Kind: code.Block, Args: statements}
		if body.Start < body.End {
			members = append(members, &code.Member{Declaration: code.Declaration{Span: body.Span, Name: topLevel}, Kind: "statements", Body: code.Ready(body)})
		}
	}
	for _, declared := range file.Types {
		if declared.Kind != code.Enum {
			members = append(members, declared.Members...)
		}
	}
	slices.SortStableFunc(members, func(a, b *code.Member) int { return cmp.Compare(a.Start, b.Start) })
	return members
}

// walk adds the findings of a member, and reports whether it does more than data access.
func (s *fileScan) walk(member *code.Member) bool {
	w := newWalker(s, member, &template.Expander{Member: member.Span})
	w.run()
	w.finish()
	if w.expander.IsCut {
		s.Diagnostics = append(s.Diagnostics, model.Warn(model.ReadLimit, model.Location{File: s.Path, Line: member.Location().Line},
			"the strings of %s have too many parts or forms to follow in full, so a template may lack some", member.Name))
	}
	return w.isImpure
}

func (s *fileScan) querySpans() []survey.Range {
	spans := make([]survey.Range, len(s.queries))
	for i, query := range s.queries {
		spans[i] = survey.Range{Start: query.Start, End: query.End}
	}
	return spans
}

// addUncovered keeps what the tokens found outside the spans that the syntax has explained better: SQL in an
// attribute or in text that did not parse, and an ORM's calls on something that is not known to be a context.
func (s *fileScan) addUncovered(fallbacks []*evidence.Finding, covered []survey.Range) {
	slices.SortFunc(covered, func(a, b survey.Range) int { return cmp.Compare(a.Start, b.Start) })
	reached, next := 0, 0
	for _, fallback := range fallbacks {
		for ; next < len(covered) && covered[next].Start < fallback.End; next++ {
			reached = max(reached, covered[next].End)
		}
		if reached <= fallback.Start {
			s.Findings = append(s.Findings, fallback)
		}
	}
}

// distinct orders findings by position, and keeps one of those that say the same of the same lines.
func distinct(findings []*evidence.Finding) []*evidence.Finding {
	slices.SortStableFunc(findings, func(a, b *evidence.Finding) int { return cmp.Compare(a.Start, b.Start) })
	type identity struct {
		kind  inventory.Kind
		at    model.Location
		names [4]string
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(findings, func(f *evidence.Finding) bool {
		key := identity{f.Kind, f.Location, [4]string{f.Symbol + f.Name, f.Template, f.Procedure, strings.Join(f.UnresolvedFragments, ",")}}
		defer func() { seen[key] = true }()
		return seen[key]
	})
}

// isPruned reports whether the facts lack any part of a span.
func (s *fileScan) isPruned(at code.Span) bool {
	next := sort.Search(len(s.pruned), func(i int) bool { return s.pruned[i].End > at.Start })
	return at.File == s.facts && next < len(s.pruned) && s.pruned[next].Start < at.End
}
