package states

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/mapped"
)

// The limits of a walk.
const (
	maxSteps = 2_000_000
	maxCalls = 4
	// mostPairedStates bounds the enums for which every pair of states is tried.
	mostPairedStates = 40
)

// variable is a local or a parameter.
type variable struct {
	value *code.Expr
	frame *frame
	// isTarget marks the parameter that holds the caller's target, and isState one that holds the state.
	isTarget, isState bool
}

// frame is one method on the walk.
type frame struct {
	self mapped.Receiver
	// class has the object's methods. It is nil where the entity has no class.
	class     *mapped.Class
	program   *code.Program
	variables map[string]*variable
	depth     int
	// returned and broken gather the cases that leave by return, and by break or continue.
	returned, broken flow
	onReturn         func(value *code.Expr)
}

// walker follows the status of one object through one unit, in every state at once.
type walker struct {
	*machine
	steps, nesting int
	trigger        string
	// isMaker is set in the entity's own methods, where the status of a new object is the initial one.
	isMaker   bool
	constants map[*code.Expr]int
	// helpers remembers what each call that is handed the object leads to.
	helpers map[*code.Expr]*code.Member
	// call is the outermost call that is being followed, and isQuiet is set where its callee reports for itself.
	call    *code.Expr
	isQuiet bool
	sites   map[siteKey]*site
	inlined map[*code.Member]bool
}

func (m *machine) newWalker() *walker {
	return &walker{machine: m, constants: map[*code.Expr]int{}, helpers: map[*code.Expr]*code.Member{}}
}

func (w *walker) start(u unit, subject string) {
	language := u.body.File.Language
	at := &frame{self: mapped.Receiver{Path: subject, Language: language}, program: u.program, variables: map[string]*variable{}}
	if i := slices.IndexFunc(w.classes, func(class *mapped.Class) bool { return class.File.Language == language }); i >= 0 {
		at.class = w.classes[i]
	}
	var parameters []*code.Parameter
	if w.trigger = triggerOf(u.member); u.member != nil {
		parameters = u.member.Parameters
	}
	w.isMaker = w.owner(u.member) != nil
	f := flow{worlds: w.worlds(false)}
	if target := w.chosenTarget(u.body, parameters); target != "" && len(w.Items) <= mostPairedStates {
		f.worlds, at.variables[target] = w.worlds(true), &variable{isTarget: true}
	}
	switch owner := w.owner(u.member); {
	case owner == nil || subject != mapped.ReceiverOf(u.member).Path:
		if !w.isEntity(subject, nil, nil, at) {
			f = f.in(foreign)
		}
	case isCreation(u.member):
		f = f.in(unborn)
	default:
		at.class = owner
	}
	w.run(u.body, at, w.enter(parameters, at, f))
}

func isCreation(member *code.Member) bool {
	return member.Kind == code.Constructor || slices.Contains([]string{"__init__", "initialize", "BeforeCreate"}, member.Name) ||
		member.Attributes.Find("BeforeInsert") != nil || member.File.Language == code.Ruby && member.Owner != nil &&
		slices.ContainsFunc(member.Owner.Body.Get().Statements(), func(e *code.Expr) bool {
			isOnCreate := e.Is(code.Call, "before_create", "after_initialize") || e.Get("on").Str() == "create"
			return isOnCreate && slices.ContainsFunc(e.Args, func(arg *code.Expr) bool { return arg.Str() == member.Name })
		})
}

// chosenTarget returns the parameter that is assigned to the field, or "".
func (w *walker) chosenTarget(body *code.Expr, parameters []*code.Parameter) string {
	for e := range body.All() {
		value := w.updatedValue(e)
		if e.Is(code.Assign, "=") && e.Target != nil && w.isField(e.Target.Name) {
			value = e.Right
		}
		if value = plain(value); value.Is(code.Name) && slices.ContainsFunc(parameters, func(p *code.Parameter) bool { return p.Name == value.Name }) {
			return value.Name
		}
	}
	return ""
}

// enter declares parameters, one of which may be the object.
func (w *walker) enter(parameters []*code.Parameter, at *frame, f flow) flow {
	for _, parameter := range parameters {
		if known := at.variables[parameter.Name]; known == nil || !known.isTarget {
			at.variables[parameter.Name] = &variable{}
		}
		if parameter.Name == at.self.Path {
			f = w.define(parameter.Type, nil, at, f)
		}
	}
	return f
}

// run follows a statement or an expression, and returns the cases that go on after it.
func (w *walker) run(e *code.Expr, at *frame, f flow) flow {
	if w.steps += len(f.worlds); e == nil || len(f.worlds) == 0 || w.steps > maxSteps {
		return f
	}
	switch e.Kind {
	case code.If:
		holds, fails := w.split(e.Target, at, w.run(e.Target, at, w.runAll(e.Args, at, f)))
		return w.run(e.Body, at, holds).join(w.run(e.Else, at, fails))
	case code.Switch:
		return w.runSwitch(e, at, w.run(e.Target, at, f), w.run)
	case code.ForEach, code.Loop:
		return w.runLoop(e, at, f)
	case code.Try:
		after := w.run(e.Body, at, f)
		for _, handler := range e.Args {
			after = after.join(w.run(handler.Body, at, f.join(after)))
		}
		return w.run(e.Else, at, after)
	case code.Return, code.Throw, code.Jump:
		return w.leave(e, at, w.run(e.Target, at, f))
	case code.Lambda, code.Function:
		w.runLambda(e, "", at, f)
		return f
	case code.Declare:
		return w.bind(e.Name, e, at, f)
	case code.Assign:
		return w.assign(e, at, f)
	case code.Call:
		return w.runCall(e, at, f)
	case code.Name:
		if at.self.Language == code.Ruby && at.variables[e.Name] == nil {
			return w.runCall(e, at, f)
		}
	case code.Binary:
		if e.Name == "&&" || e.Name == "||" {
			return w.runShortCircuit(e, at, w.run(e.Target, at, f))
		}
		if e.Name == "??" { // the right side, often a throw, may not run
			f = w.run(e.Target, at, f)
			return f.join(w.run(e.Right, at, f))
		}
	}
	return w.runAll(slices.Collect(e.Children()), at, f)
}

func (w *walker) runAll(statements []*code.Expr, at *frame, f flow) flow {
	for _, statement := range statements {
		f = w.run(statement, at, f)
	}
	return f
}

func (w *walker) runShortCircuit(e *code.Expr, at *frame, f flow) flow {
	goesOn, stops := w.split(e.Target, at, f)
	if e.Name == "||" {
		goesOn, stops = stops, goesOn
	}
	after := w.run(e.Right, at, goesOn)
	if slices.Equal(after.worlds, goesOn.worlds) {
		return f
	}
	return after.join(stops)
}

func (w *walker) leave(e *code.Expr, at *frame, f flow) flow {
	switch {
	case e.Is(code.Return, "yield"), e.Is(code.Jump, "fallthrough", "goto"):
		return f
	case e.Is(code.Return):
		if at.returned = at.returned.join(f); at.onReturn != nil && len(f.worlds) > 0 {
			at.onReturn(e.Target)
		}
	case e.Is(code.Jump):
		at.broken = at.broken.join(f)
	}
	return flow{}
}

// runSwitch gives each arm the cases that match it and no arm above it.
func (w *walker) runSwitch(e *code.Expr, at *frame, f flow, runArm func(*code.Expr, *frame, flow) flow) flow {
	outer := at.broken
	at.broken = flow{}
	entering, fallback := make([]flow, len(e.Args)), -1
	for i, arm := range e.Args {
		if len(arm.Args) == 0 && arm.Target == nil {
			fallback = i
		} else {
			entering[i], f = w.split(e.ArmCondition(arm), at, f)
		}
	}
	if fallback >= 0 {
		entering[fallback], f = f, flow{}
	}
	var after flow
	for i, arm := range e.Args {
		if e.File.Language == code.TypeScript { // an arm with no break runs on into the next
			after = runArm(arm.Body, at, entering[i].join(after))
		} else {
			after = after.join(runArm(arm.Body, at, entering[i]))
		}
	}
	after, at.broken = after.join(f).join(at.broken), outer
	return after
}

func (w *walker) runLoop(e *code.Expr, at *frame, f flow) flow {
	f = w.run(e.Target, at, w.runAll(e.Args, at, f))
	inside, outer := f, at.broken
	if e.Is(code.Loop) && e.Target != nil && e.Name != "do" {
		inside, _ = w.split(e.Target, at, f)
	}
	isOwnObject := false
	for _, parameter := range e.Params {
		if at.variables[parameter.Name] = (&variable{}); parameter.Name == at.self.Path {
			inside, isOwnObject = w.define(parameter.Type, e.Target, at, inside), true
		}
	}
	at.broken = flow{}
	after := w.run(e.Body, at, inside).join(at.broken)
	if at.broken = outer; isOwnObject {
		return f
	}
	return f.join(after)
}

// runLambda follows a function where it is written. If the object is its parameter, it comes from the items of over.
func (w *walker) runLambda(e *code.Expr, name string, at *frame, f flow, over ...*code.Expr) {
	inner := &frame{self: at.self, class: at.class, program: at.program, variables: maps.Clone(at.variables), depth: at.depth}
	outer := w.trigger
	if w.trigger == "" {
		w.trigger = cmp.Or(name, e.Name, e.Label)
		f.guards = nil
	}
	entered := w.enter(e.Params, inner, f)
	if len(over) > 0 && over[0] != nil && len(e.Params) > 0 && e.Params[0].Name == at.self.Path {
		entered = w.define(e.Params[0].Type, over[0], at, f)
	}
	w.run(e.Body, inner, entered)
	w.trigger = outer
}

// bind follows the declaration of a variable, or an assignment to one.
func (w *walker) bind(name string, e *code.Expr, at *frame, f flow) flow {
	if e.Right.Is(code.Lambda) {
		w.runLambda(e.Right, name, at, f)
	} else {
		f = w.run(e.Right, at, f)
	}
	if e.Target.Is(code.Object) && e.Right != nil {
		for _, entry := range e.Target.Args { // const { status } = order
			at.variables[entry.Name] = &variable{value: &code.Expr{Span: e.Right.Span, Kind: code.Select, Target: e.Right, Name: entry.Label}, frame: at}
		}
		return f
	}
	if e.Target.Is(code.List) && len(e.Target.Args) > 0 {
		name = e.Target.Args[0].Name // Go's "order, err :=", and Django's get_or_create
	}
	if name == at.self.Path {
		f = w.define(e.Type, e.Right, at, f)
	}
	// A variable that is assigned again may hold either value.
	if at.variables[name] == nil || e.Is(code.Declare) {
		at.variables[name] = &variable{value: e.Right, frame: at}
	} else {
		at.variables[name] = &variable{}
	}
	return f
}

func (w *walker) assign(e *code.Expr, at *frame, f flow) flow {
	if e.Target.Is(code.List) && e.Right.Is(code.List) && len(e.Target.Args) == len(e.Right.Args) {
		if i := slices.IndexFunc(e.Target.Args, func(target *code.Expr) bool { return w.readsState(target, at) }); i >= 0 {
			return w.write(e, e.Right.Args[i], at, f)
		}
	}
	switch {
	case w.readsState(e.Target, at) && !e.Target.Is(code.Name) || w.isOwnField(e.Target, at):
		if e.Name == "=" {
			return w.write(e, e.Right, at, w.run(e.Right, at, f))
		}
		if e.Name == "||=" || e.Name == "??=" {
			return f // a default
		}
		return f.in(w.all()...)
	case e.Target.Is(code.Name), e.Target.Is(code.List), mapped.PathOf(e.Target) == at.self.Path, e.Right.Is(code.Lambda) && e.Target != nil:
		name := cmp.Or(mapped.PathOf(e.Target), e.Target.Name)
		if e.Right.Is(code.Lambda) {
			name = name[strings.LastIndexByte(name, '.')+1:]
		}
		return w.bind(name, e, at, f)
	}
	return w.run(e.Right, at, f)
}

// write records the assignment of a value, and returns the cases after it.
func (w *walker) write(assignment, value *code.Expr, at *frame, f flow) flow {
	switch {
	case value.Is(code.If) && value.Name == "?":
		holds, fails := w.split(value.Target, at, f)
		return w.write(assignment, value.Body, at, holds).join(w.write(assignment, value.Else, at, fails))
	case value.Is(code.Switch):
		return w.runSwitch(value, at, f, func(arm *code.Expr, at *frame, f flow) flow {
			if statements := arm.Statements(); len(statements) > 0 {
				arm = statements[len(statements)-1]
			}
			return w.write(assignment, arm, at, f)
		})
	case value.Is(code.Throw):
		return flow{}
	}
	var after []world
	for _, before := range f.worlds {
		to := w.stateOf(value, at, before)
		switch {
		case before.state == foreign:
			after = append(after, before)
		case before.state == unborn:
			if after = append(after, before); w.isMaker && w.initial == "" && len(f.guards) == 0 && to >= 0 && before.target < 0 {
				w.initial = w.Items[to].Value
			}
		case to < 0:
			after = append(after, flow{worlds: []world{before}}.in(w.all()...).worlds...)
		default:
			w.record(assignment, value, f.guards, before, to, to != w.stateOf(value, at, world{before.state, -1}))
			after = append(after, world{to, before.target})
		}
	}
	return flow{distinct(after), f.guards}
}

func (w *walker) record(assignment, value *code.Expr, guards []guard, before world, to int, isChosen bool) {
	if w.isQuiet || w.sites == nil {
		return
	}
	key := siteKey{value, w.call}
	if w.sites[key] == nil {
		w.sites[key] = &site{Span: cmp.Or(w.call, assignment).FromName(), order: len(w.sites), trigger: w.trigger, guards: guards, pairs: map[world]bool{}, isChosen: isChosen}
	}
	w.sites[key].pairs[world{before.state, to}] = true
}
