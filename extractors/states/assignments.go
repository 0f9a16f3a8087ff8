package states

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
	"erkb/extractors/source"
	"erkb/model"
)

// unit is a method, a function or the top level of a file.
type unit struct {
	member  *code.Member
	body    *code.Expr
	program *code.Program
}

// readAssignments walks each unit once for each object whose status it touches. A private method that others
// call is read only through them, since their guards are its guards.
func (m *machine) readAssignments(files []*code.File) {
	inlined := map[*code.Member]bool{}
	byUnit := map[*code.Member][]*model.Transition{}
	var units []unit
	for _, file := range files {
		units = append(units, m.unitsOf(file)...)
	}
	for _, u := range units {
		byUnit[u.member] = append(byUnit[u.member], m.readUnit(u, inlined)...)
	}
	for _, u := range units {
		if u.member == nil || !inlined[u.member] {
			m.made = append(m.made, byUnit[u.member]...)
			delete(byUnit, u.member)
		}
	}
}

func (m *machine) unitsOf(file *code.File) []unit {
	program := m.program(file.Language)
	var units []unit
	for _, member := range m.membersIn(file) {
		if member.Kind == code.Method || member.Kind == code.Constructor {
			units = append(units, unit{member, member.Body.Get(), program})
		} else if member.Owner != nil && file.Language == code.TypeScript && member.Value.Get().Is(code.Lambda) {
			units = append(units, unit{member, member.Value.Get(), program})
		}
	}
	units = append(units, unit{nil, m.sharedIn(file).top, program})
	return slices.DeleteFunc(units, func(u unit) bool { return u.body == nil })
}

// owner returns the class of the machine that has a member, or nil.
func (m *machine) owner(member *code.Member) *mapped.Class {
	for _, class := range m.classes {
		if member != nil && slices.Contains(class.All, member) {
			return class
		}
	}
	return nil
}

// subjectsOf returns the paths of the objects whose status a unit reads or writes.
func (m *machine) subjectsOf(u unit) []string {
	var subjects []string
	if m.owner(u.member) != nil {
		subjects = []string{mapped.ReceiverOf(u.member).Path}
	}
	for e := range u.body.All() {
		_, isEnumMethod := m.methodNames[strings.TrimRight(e.Name, "?!")]
		touches := (e.Is(code.Select) || e.Is(code.Call)) && (m.isField(e.Name) || isEnumMethod) || m.updatedValue(e) != nil || m.givesState(e, u.program)
		// An update through a query has no object, but is still to be found.
		paths := m.handedOver(e)
		if touches {
			paths = append(paths, cmp.Or(mapped.PathOf(holderOf(e)), "-"))
		}
		for _, path := range paths {
			if !slices.Contains(subjects, path) {
				subjects = append(subjects, path)
			}
		}
	}
	return subjects
}

// givesState reports whether an expression passes a state to a method of the entity: order.ChangeStatus(Paid).
func (m *machine) givesState(e *code.Expr, program *code.Program) bool {
	return e.Is(code.Call) && e.Target != nil && slices.ContainsFunc(m.classes, func(class *mapped.Class) bool { return class.Find(e.Name) != nil }) &&
		slices.ContainsFunc(e.Args, func(arg *code.Expr) bool { return m.constant(program, arg) >= 0 })
}

func (m *machine) readUnit(u unit, inlined map[*code.Member]bool) []*model.Transition {
	subjects := m.subjectsOf(u)
	if len(subjects) == 0 {
		return nil
	}
	if at := slices.IndexFunc(u.body.File.Faults, u.body.Contains); at >= 0 && u.member != nil {
		m.diagnostics = append(m.diagnostics, model.Warn(model.ReadSyntax, u.body.File.Faults[at].Location(),
			"erkb cannot parse this, so the transitions in %s were left out", u.member.Name))
		return nil
	}
	sites := map[siteKey]*site{}
	for _, subject := range subjects {
		w := m.newWalker()
		w.inlined, w.sites = inlined, map[siteKey]*site{}
		if w.start(u, subject); w.steps > maxSteps {
			m.diagnostics = append(m.diagnostics, model.Warn(model.ReadLimit, u.body.Location(),
				"following %s takes more than %d steps here, so these transitions were left out", m.column.Name, maxSteps))
			return nil
		}
		for key, found := range w.sites {
			// Each walk sees an update through a query, and the one that knows most about it wins.
			if known := sites[key]; known == nil || len(found.pairs) < len(known.pairs) {
				sites[key] = found
			}
		}
	}
	var made []*model.Transition
	for _, found := range slices.SortedFunc(maps.Values(sites), func(a, b *site) int { return cmp.Or(a.Start-b.Start, a.order-b.order) }) {
		// What is left of a method that did not parse stands at the top level, without its guards.
		if faults := u.body.File.Faults; found.trigger == "" && len(faults) > 0 {
			m.diagnostics = append(m.diagnostics, model.Warn(model.ReadSyntax, faults[0].Location(),
				"erkb cannot parse this, so the transition on line %d was left out", found.Location().Line))
			continue
		}
		made = append(made, m.transitionsAt(found)...)
	}
	return made
}

// site is an assignment, as it is reached from one trigger.
type site struct {
	code.Span
	order   int
	trigger string
	guards  []guard
	// pairs holds each state that it is reached in, with the state that it then sets.
	pairs map[world]bool
	// isChosen is set where the caller chooses the target.
	isChosen bool
}

type siteKey struct {
	assignment, call *code.Expr
}

func (m *machine) transitionsAt(s *site) []*model.Transition {
	var texts []string
	isOpaque := false
	for _, g := range s.guards {
		if isOpaque = isOpaque || g.isOpaque; !slices.Contains(texts, g.text) && (!g.isOpaque || len(m.declared) == 0) {
			texts = append(texts, g.text)
		}
	}
	if s.isChosen && (isOpaque || m.isFreeChoice(s)) {
		return nil
	}
	var made []*model.Transition
	guard := constraint.And(texts...)
	for to := range m.Items {
		var origins []int
		for from := range m.Items {
			if s.pairs[world{from, to}] && (!isOpaque || len(m.declared) == 0 || m.isDeclared(from, to)) {
				origins = append(origins, from)
			}
		}
		if len(origins) == len(m.Items) {
			origins = []int{-1}
		}
		for _, from := range origins {
			if from != to {
				made = append(made, m.transition(from, to, s.trigger, guard, s.Span))
			}
		}
	}
	return made
}

// isFreeChoice reports whether the caller may choose any target, from whichever state it may call in. Such a
// setter says nothing of the life cycle.
func (m *machine) isFreeChoice(s *site) bool {
	reached := map[int]bool{}
	for pair := range s.pairs {
		reached[pair.state] = reached[pair.state] || pair.state != pair.target
	}
	for _, pair := range m.worlds(true) {
		if reached[pair.state] && pair.state != pair.target && !s.pairs[pair] {
			return false
		}
	}
	return true
}

func (m *machine) isDeclared(from, to int) bool {
	return slices.ContainsFunc(m.declared, func(t *model.Transition) bool {
		return t.To == m.Items[to].Value && (t.From == m.Items[from].Value || t.From == model.AnyState)
	})
}

// triggerOf is a method's name, with its type's where the name alone says nothing.
func triggerOf(member *code.Member) string {
	if member == nil {
		return ""
	}
	name := strings.TrimSuffix(strings.ToLower(member.Name), "async")
	if member.Owner != nil && slices.Contains([]string{"handle", "execute", "run", "call", "perform", "post", "put", "patch", "invoke", "consume", "onpost"}, name) {
		return member.Owner.Name + "." + member.Name
	}
	return member.Name
}

func (m *machine) isPrivate(member *code.Member) bool {
	switch member.File.Language {
	case code.CSharp:
		return !member.Is("public") && !member.Is("internal")
	case code.Go:
		return member.Name != "" && member.Name[0] >= 'a'
	case code.Ruby:
		return member.Owner != nil && slices.ContainsFunc(member.Owner.Body.Get().Statements(), func(e *code.Expr) bool {
			return e.Is(code.Name, "private", "protected") && e.Start < member.Start
		})
	case code.TypeScript:
		if member.Owner == nil {
			return member.Kind == code.Method && !member.Is("export") && !m.passedOn(member.File)[member.Name]
		}
	}
	return member.Is("private") || member.Is("protected") || strings.HasPrefix(member.Name, "_") || strings.HasPrefix(member.Name, "#")
}

type passedOnKey struct{ *code.File }

// passedOn returns the names that a file uses other than in a call, as in an export list or a route.
func (m *machine) passedOn(file *code.File) map[string]bool {
	return source.Shared(m.table.Job(), passedOnKey{file}, func() map[string]bool {
		names := map[string]bool{}
		for e := range file.Body.Get().All() {
			if e.Is(code.Name) {
				names[e.Name] = true
			}
		}
		for _, imported := range file.Imports {
			if imported.IsExport {
				names[imported.Name] = true
			}
		}
		return names
	})
}
