package states

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
	"erkb/extractors/shape"
)

// declarations reads the transitions that one file states outright.
type declarations struct {
	*machine
	program *code.Program
	// parents holds Stateless's SubstateOf.
	parents map[int]int
	// configured gives the state whose configuration a variable holds.
	configured map[string]int
}

func (m *machine) readDeclared(file *code.File) {
	d := &declarations{machine: m, program: m.program(file.Language), parents: map[int]int{}, configured: map[string]int{}}
	for _, member := range m.membersIn(file) {
		if member.Kind == code.Field || member.Kind == code.Property {
			d.readTable(member.Name, cmp.Or(member.Value.Get(), member.Body.Get()))
		}
		d.readDecorator(member)
		if member.Body == nil || !isTableName(member.Name) && !listsTransitions(member.Text()) {
			continue
		}
		member.Body.Get().Walk(func(e *code.Expr) bool {
			if e.Is(code.Declare) || e.Is(code.Assign) && e.Target != nil {
				name := cmp.Or(e.Target, e).Name
				if _, calls := e.Right.Chain(); len(calls) > 0 && calls[0].Name == "Configure" {
					d.configured[name] = d.state(calls[0].Arg(0))
				}
				d.readTable(name, e.Right)
			}
			return !d.readStateless(e) && !d.readRecord(e)
		})
		d.readPredicate(member)
	}
	d.inherit()
}

func (d *declarations) state(e *code.Expr) int { return d.constant(d.program, e) }

func (d *declarations) declare(from, to int, trigger, guard string, at code.Span) {
	d.declared = append(d.declared, d.transition(from, to, trigger, guard, at))
}

// isTableName tells a table of transitions from another map between states. One of origins reads backwards.
func isTableName(name string) bool {
	words := shape.Words(name)
	has := func(stems ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(word, stem) })
		})
	}
	return has("transition", "next", "allowed", "permitted", "legal", "flow", "workflow", "move", "machine", "fsm", "lifecycle", "successor", "follow", "edge", "graph") &&
		!has("prev", "prior", "predecessor", "source", "origin", "reverse", "forbid", "invalid", "illegal", "disallow", "blocked", "denied", "not")
}

// contents returns the List or Object inside new Set([…]), frozenset({…}), new() { … }, […].freeze and the like.
func (d *declarations) contents(e *code.Expr) *code.Expr {
	const deepest = 8
	for range deepest {
		switch e = d.program.Eval(e); {
		case e.Is(code.New) && e.Body != nil:
			e = e.Body
		case (e.Is(code.New) || e.Is(code.Call)) && len(e.Args) == 1 && !e.Args[0].Is(code.Lambda) && d.state(e.Args[0]) < 0:
			e = e.Args[0]
		case e.Is(code.Call) && e.Args == nil && e.Target != nil:
			e = e.Target
		case e.Is(code.New), e.Is(code.Call):
			return &code.Expr{Span: e.Span, Kind: code.List, Args: e.Args}
		default:
			return e
		}
	}
	return nil
}

// readTable reads a map from a state to the next ones, a list of pairs, or a list of records.
func (d *declarations) readTable(name string, value *code.Expr) {
	if !isTableName(name) {
		for e := range value.All() {
			if e.Label == "transitions" || e.Type.Is("Events") {
				d.readTable("transitions", e)
			}
		}
		return
	}
	known := len(d.declared)
	for _, entry := range d.contents(value).Items() {
		if entry.Key == nil && d.readRecord(entry) {
			continue
		}
		key, targets := entry.Key, entry
		if key == nil && entry.Is(code.List) && len(entry.Args) == 2 {
			key, targets = entry.Args[0], entry.Args[1]
		}
		// A key may be a state and an event.
		trigger := ""
		if key.Is(code.List) && len(key.Args) == 2 && d.state(key.Args[1]) < 0 {
			key, trigger = key.Args[0], triggerName(key.Args[1])
		}
		if from := d.keyState(key); from < 0 || !d.readTargets(from, trigger, targets) {
			d.declared = d.declared[:known] // the table is of another enum
			return
		}
	}
}

// keyState also takes a plain key for the name of a state, and Go's {A: …} for its constant.
func (d *declarations) keyState(key *code.Expr) int {
	if state := d.state(key); state >= 0 || !key.Is(code.String) {
		return state
	}
	return slices.IndexFunc(d.Items, func(item code.EnumItem) bool { return item.Name == key.Value && item.Name != "" })
}

func (d *declarations) readTargets(from int, trigger string, targets *code.Expr) bool {
	if to := d.state(targets); to >= 0 {
		d.declare(from, to, trigger, "", targets.Span)
		return true
	}
	inside := d.contents(targets)
	for _, target := range inside.Items() {
		to, event := d.state(target), trigger
		if to >= 0 && target.Key != nil {
			event = triggerName(target.Key)
		} else if target.Key != nil {
			if to = d.keyState(target.Key); target.IsFalse() {
				continue
			}
		}
		if to < 0 {
			return false
		}
		d.declare(from, to, event, "", target.Span)
	}
	return inside.Is(code.List) || inside.Is(code.Object) || inside.Is(code.Null)
}

func triggerName(e *code.Expr) string {
	if e.Path() != "" {
		return e.Name
	}
	return constraint.Text(e)
}

// readRecord reads {from: A, to: B, event: "x"} in its several spellings, also as the arguments of a call.
func (d *declarations) readRecord(e *code.Expr) bool {
	if e.Is(code.New) && e.Body != nil {
		e = e.Body
	}
	origin, target := e.Get("from", "From", "source", "Source", "src", "Src", "from_state"), e.Get("to", "To", "dest", "Dst", "target", "Target", "to_state")
	if origin == nil || d.state(target) < 0 {
		return false
	}
	trigger := triggerName(e.Get("trigger", "Trigger", "event", "Event", "name", "Name", "action", "on"))
	d.declareAll(origin, target, trigger, constraint.Text(e.Get("guard", "Guard", "conditions", "cond", "if")), e.Span)
	return true
}

// declareAll takes one state, a list, or "*" for the origin.
func (d *declarations) declareAll(origin, target *code.Expr, trigger, guard string, at code.Span) {
	to, origins := d.state(target), []*code.Expr{origin}
	if to >= 0 && (origin == nil || origin.Str() == "*" || origin.Str() == "+") {
		d.declare(-1, to, trigger, guard, at)
		return
	}
	if d.state(origin) < 0 {
		origins = d.contents(origin).Items()
	}
	for _, each := range origins {
		if from := d.state(each); from >= 0 && to >= 0 {
			d.declare(from, to, trigger, guard, at)
		}
	}
}

// readDecorator reads django-fsm's @transition.
func (d *declarations) readDecorator(method *code.Member) {
	decorator := method.Attributes.Find("transition")
	if field := decorator.Arg(0, "field"); field != nil && d.isField(cmp.Or(field.Str(), field.Name)) && d.owner(method) != nil {
		d.declareAll(decorator.Arg(1, "source"), decorator.Arg(2, "target"), method.Name, constraint.Text(decorator.Get("conditions")), decorator.Span)
	}
}

// statesOfDecorators lists the states of an FSMField that has no choices.
func statesOfDecorators(class *mapped.Class) *code.Enumeration {
	found := &code.Enumeration{Span: class.Span}
	for _, method := range class.All {
		decorator := method.Attributes.Find("transition")
		for _, end := range []*code.Expr{decorator.Arg(1, "source"), decorator.Arg(2, "target")} {
			for e := range end.All() {
				if value := class.Program.Eval(e).Str(); len(value) > 1 && !slices.Contains(found.Values(), value) {
					found.Items = append(found.Items, code.EnumItem{Value: value})
				}
			}
		}
	}
	return found
}

// readStateless reads machine.Configure(A).Permit(trigger, B).
func (d *declarations) readStateless(e *code.Expr) bool {
	root, calls := e.Chain()
	from, isConfigured := d.configured[root.Path()]
	if !isConfigured {
		from = -1
	}
	for _, call := range calls {
		switch trigger := triggerName(call.Arg(0, "trigger")); {
		case call.Name == "Configure":
			from = d.state(call.Arg(0))
		case from < 0:
		case call.Name == "SubstateOf" && d.state(call.Arg(0)) >= 0:
			d.parents[from] = d.state(call.Arg(0))
		case call.Is(code.Call, "Permit", "PermitIf", "PermitIfAsync") && d.state(call.Arg(1, "destinationState")) >= 0:
			d.declare(from, d.state(call.Arg(1, "destinationState")), trigger, constraint.Text(call.Arg(2, "guard")), call.FromName())
		case call.Is(code.Call, "PermitDynamic", "PermitDynamicIf") && call.Arg(1).Is(code.Lambda):
			guard := ""
			if call.Arg(2).Is(code.Lambda) {
				guard = constraint.Text(call.Arg(2))
			}
			d.declareChoice(from, trigger, guard, call.Arg(1).Body, call.FromName())
		case call.Is(code.Call, "PermitReentry", "PermitReentryIf"):
			d.declare(from, from, trigger, constraint.Text(call.Arg(1, "guard")), call.FromName())
		}
	}
	return from >= 0
}

// declareChoice reads a target that is a state, or a ?: between states.
func (d *declarations) declareChoice(from int, trigger, guard string, target *code.Expr, at code.Span) {
	if target.Is(code.If, "?") && target.Target != nil {
		d.declareChoice(from, trigger, constraint.And(guard, constraint.Spell(target.Target, true)), target.Body, at)
		d.declareChoice(from, trigger, constraint.And(guard, constraint.Spell(target.Target, false)), target.Else, at)
	} else if to := d.state(target); to >= 0 {
		d.declare(from, to, trigger, guard, at)
	}
}

// inherit gives a substate the transitions of its parents, for the triggers that it has no transition for.
func (d *declarations) inherit() {
	own := slices.Clip(d.declared)
	for child := range d.Items {
		var handled []string
		for state, hops := child, 0; len(d.parents) > 0 && hops <= len(d.parents); hops++ {
			nearer := slices.Clip(handled)
			for _, t := range own {
				if t.From != d.Items[state].Value || slices.Contains(nearer, t.Trigger) {
					continue
				}
				if handled = append(handled, t.Trigger); state != child && t.To != d.Items[child].Value {
					inherited := *t
					inherited.From = d.Items[child].Value
					d.declared = append(d.declared, &inherited)
				}
			}
			parent, hasParent := d.parents[state]
			if state = parent; !hasParent {
				break
			}
		}
	}
}

// readPredicate tries every pair of states on a method such as CanTransition(from, to).
func (d *declarations) readPredicate(method *code.Member) {
	name := strings.ToLower(method.Name)
	asks := strings.HasPrefix(name, "can") || strings.HasPrefix(name, "is") || strings.HasPrefix(name, "may")
	if !asks || !isTableName(method.Name) || len(d.Items) > mostPairedStates || len(method.Parameters) == 0 || len(method.Parameters) > 2 {
		return
	}
	w := d.newWalker()
	inner := &frame{self: mapped.ReceiverOf(method), class: d.owner(method), program: d.program, variables: map[string]*variable{}}
	last := len(method.Parameters) - 1
	inner.variables[method.Parameters[last].Name] = &variable{isTarget: true}
	if last == 1 {
		inner.variables[method.Parameters[0].Name] = &variable{isState: true}
	} else if method.Receiver != nil && inner.class == nil {
		inner.variables[method.Receiver.Name] = &variable{isState: true}
	}
	known, pairs := len(d.declared), d.worlds(true)
	for _, pair := range pairs {
		if pair.state != pair.target && w.probe(method.Body.Get(), inner, pair, w.truth) == yes {
			d.declare(pair.state, pair.target, "", "", method.NameSpan)
		}
	}
	if len(d.declared)-known == len(pairs)-len(d.Items) {
		d.declared = d.declared[:known] // it allows everything
	}
}
