package states

import (
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
)

// answer is the value of a condition in one case. "And" is the lesser of two, and "or" the greater.
type answer int8

const (
	no    answer = -1
	maybe answer = 0
	yes   answer = 1
)

func verdict(holds bool) answer {
	if holds {
		return yes
	}
	return no
}

// split sorts cases into those in which a condition may hold and those in which it may fail.
func (w *walker) split(condition *code.Expr, at *frame, f flow) (holds, fails flow) {
	for _, each := range f.worlds {
		answer := w.truth(condition, at, each)
		if answer != no {
			holds.worlds = append(holds.worlds, each)
		}
		if answer != yes {
			fails.worlds = append(fails.worlds, each)
		}
	}
	holds.guards = w.undecided(condition, true, at, holds.worlds, slices.Clip(f.guards))
	fails.guards = w.undecided(condition, false, at, fails.worlds, slices.Clip(f.guards))
	return holds, fails
}

// undecided adds the parts of a condition that the state leaves open.
func (w *walker) undecided(e *code.Expr, holds bool, at *frame, worlds []world, guards []guard) []guard {
	open := slices.DeleteFunc(slices.Clone(worlds), func(each world) bool { return each.state < 0 || w.truth(e, at, each) != maybe })
	switch {
	case e == nil || len(open) == 0 || isPlumbing(e, at):
		return guards
	case e.Is(code.Unary, "!"):
		return w.undecided(e.Target, !holds, at, open, guards)
	case e.Is(code.Binary, "&&") && holds, e.Is(code.Binary, "||") && !holds:
		return w.undecided(e.Right, holds, at, open, w.undecided(e.Target, holds, at, open, guards))
	case e.Is(code.Is, "case") && !holds:
		if !w.mentions(e, at) {
			return guards
		}
	}
	return append(guards, guard{constraint.Spell(e, holds), w.isOpaque(e, at, open[0])})
}

// isOpaque reports whether a part that reads the state stays undecided.
func (w *walker) isOpaque(e *code.Expr, at *frame, in world) bool {
	if e.Is(code.Binary, "&&", "||") || e.Is(code.Unary, "!") {
		return w.isOpaque(e.Target, at, in) || w.isOpaque(e.Right, at, in)
	}
	return e != nil && w.truth(e, at, in) == maybe && w.mentions(e, at)
}

// isPlumbing tells the tests that the object was found, and that nothing failed, from rules of the domain.
func isPlumbing(e *code.Expr, at *frame) bool {
	if (e.Is(code.Binary, "==", "!=") || e.Is(code.Is)) && e.Right != nil && (e.Right.Is(code.Null) || e.Right.Target.Is(code.Null)) || e.Is(code.Call, "nil?", "present?") {
		e = e.Target
	}
	return e != nil && (at.self.Is(e) || e.Is(code.Name, "err"))
}

// mentions reports whether an expression reads the state or the caller's target, even through a variable or a method.
func (w *walker) mentions(e *code.Expr, at *frame) bool {
	for inner := range e.All() {
		if w.steps++; w.steps > maxSteps || w.readsState(inner, at) {
			return true
		}
		known := at.variables[inner.Name]
		if inner.Is(code.Name) && known != nil && (known.isTarget || known.value != nil && (known.frame != at || inner.Start >= known.value.End) && w.mentions(known.value, known.frame)) {
			return true
		}
		if method := w.methodOf(inner, at); method != nil && at.depth < maxCalls && w.mentions(bodyOf(method), w.callee(inner, method, at)) {
			return true
		}
	}
	return false
}

// isOwnField reports whether a bare name is the object's field, as it can be in C#, or Ruby's @status.
func (w *walker) isOwnField(e *code.Expr, at *frame) bool {
	return e.Is(code.Name) && at.self.Is(nil) && at.variables[e.Name] == nil && w.isField(e.Name) &&
		(at.self.Language == code.CSharp || e.Name[0] == '@')
}

func (w *walker) readsState(e *code.Expr, at *frame) bool {
	if known := at.variables[e.Path()]; e.Is(code.Name) && known != nil {
		return known.isState
	}
	return e != nil && w.isField(at.self.Member(e))
}

// resolve replaces a variable by the value that it was given.
func resolve(e *code.Expr, at *frame) (*code.Expr, *frame) {
	for range maxCalls * 2 {
		known := at.variables[plain(e).Path()]
		if known == nil || known.value == nil {
			break
		}
		e, at = known.value, known.frame
	}
	return plain(e), at
}

// stateOf returns the state that an expression is in one case, or a number below 0.
func (w *walker) stateOf(e *code.Expr, at *frame, in world) int {
	e, at = resolve(e, at)
	switch known := at.variables[e.Path()]; {
	case e == nil:
		return -1
	case w.readsState(e, at):
		return in.state
	case known != nil && known.isTarget:
		return in.target
	case known != nil:
		return -1
	}
	if _, isKnown := w.constants[e]; !isKnown {
		w.constants[e] = w.constant(at.program, e)
	}
	return w.constants[e]
}

// isTracked reports whether an expression is the state or the caller's target, and not merely equal to a state.
func (w *walker) isTracked(e *code.Expr, at *frame) bool {
	given := at.variables[plain(e).Path()] != nil && at.depth > 0
	e, at = resolve(e, at)
	known := at.variables[e.Path()]
	return given || w.readsState(e, at) || known != nil && known.isTarget
}

func (w *walker) truth(e *code.Expr, at *frame, in world) answer {
	if e != nil && !at.self.Is(e) {
		e, at = resolve(e, at)
	}
	if w.steps++; e == nil || w.steps > maxSteps || in.state < 0 || w.nesting > code.MaxDepth {
		return maybe
	}
	w.nesting++
	defer func() { w.nesting-- }()
	switch {
	case e.Is(code.Bool):
		return verdict(e.IsTrue())
	case at.self.Is(e), w.readsState(e, at) && w.Items[in.state].Number != "0":
		return yes // an object that is in a state exists
	case e.Is(code.Call, "nil?", "blank?", "present?") && e.Target != nil && (at.self.Is(e.Target) || w.readsState(e.Target, at)):
		return verdict(e.Name == "present?")
	case e.Is(code.Unary, "!"):
		return -w.truth(e.Target, at, in)
	case e.Is(code.Binary):
		return w.binaryTruth(e, at, in)
	case e.Is(code.Is):
		return w.matches(e.Target, e.Right, at, in)
	case e.Is(code.If), e.Is(code.Switch):
		return w.probe(e, at, in, w.truth)
	case e.Is(code.Call, "Contains", "includes", "include?", "has", "contains") && len(e.Args) == 1:
		return w.isIn(e.Args[0], e.Target, at, in)
	case e.Is(code.Call, "Contains") && len(e.Args) == 2:
		return w.isIn(e.Args[1], e.Args[0], at, in)
	case e.Is(code.Call, "in?", "In", "IsOneOf", "Equals", "eql?") && len(e.Args) == 1:
		return w.isIn(e.Target, e.Args[0], at, in)
	case e.Is(code.Call, "Any", "some") && e.Arg(0).Is(code.Lambda) && comparedWith(e.Arg(0)) != nil:
		return w.isIn(comparedWith(e.Arg(0)), e.Target, at, in)
	case e.Is(code.Call, "In", "IsOneOf"):
		return w.isIn(e.Target, &code.Expr{Span: e.Span, Kind: code.List, Args: e.Args}, at, in)
	}
	if name, isTest := strings.CutSuffix(e.Name, "?"); isTest && at.self.Is(e.Target) {
		if state, isEnumMethod := w.methodNames[name]; isEnumMethod {
			return verdict(state == in.state)
		}
		if state := w.byValue(name); w.hasPredicates && state >= 0 && w.methodOf(e, at) == nil {
			return verdict(state == in.state)
		}
	}
	return w.ask(e, at, in, w.truth)
}

// comparedWith returns the b of a => a == b, or nil.
func comparedWith(test *code.Expr) *code.Expr {
	switch {
	case len(test.Params) != 1 || !test.Body.Is(code.Binary, "=="):
		return nil
	case test.Body.Target.Is(code.Name, test.Params[0].Name):
		return test.Body.Right
	case test.Body.Right.Is(code.Name, test.Params[0].Name):
		return test.Body.Target
	}
	return nil
}

// ask judges what a method of the object returns, or a function that is handed the object or its state.
func (w *walker) ask(call *code.Expr, at *frame, in world, judge func(*code.Expr, *frame, world) answer) answer {
	if method := w.methodOf(call, at); method != nil && at.depth < maxCalls {
		return w.probe(bodyOf(method), w.callee(call, method, at), in, judge)
	}
	if function := w.functionOfState(call, at); function != nil && at.depth < maxCalls {
		return w.probe(bodyOf(function), w.frameOfState(call, function, at), in, judge)
	}
	return maybe
}

func (w *walker) binaryTruth(e *code.Expr, at *frame, in world) answer {
	switch e.Name {
	case "&&":
		return min(w.truth(e.Target, at, in), w.truth(e.Right, at, in))
	case "||":
		return max(w.truth(e.Target, at, in), w.truth(e.Right, at, in))
	case "in":
		return w.isIn(e.Target, e.Right, at, in)
	case "not in":
		return -w.isIn(e.Target, e.Right, at, in)
	case "==", "!=":
		if e.Right.Is(code.Null) && !w.isTracked(e.Target, at) {
			return w.isNil(e.Target, at, in) * verdict(e.Name == "==")
		}
	}
	if position, isWhole := e.Right.Int(); isWhole && e.Target.Is(code.Call, "indexOf", "IndexOf") {
		isFound := position == -1 && (e.Name == "!=" || e.Name == ">") || position == 0 && e.Name == ">="
		if isFound || position == -1 && e.Name == "==" || position == 0 && e.Name == "<" {
			return w.isIn(e.Target.Arg(0), e.Target.Target, at, in) * verdict(isFound)
		}
	}
	if !w.isTracked(e.Target, at) && !w.isTracked(e.Right, at) {
		return maybe
	}
	if e.Right.Is(code.Null) {
		return verdict(e.Name == "!=")
	}
	return w.compare(w.stateOf(e.Target, at, in), e.Name, w.stateOf(e.Right, at, in))
}

// isNil follows Go's "if err := o.ensure(A); err != nil".
func (w *walker) isNil(e *code.Expr, at *frame, in world) answer {
	switch e, at = resolve(e, at); {
	case e == nil:
		return maybe
	case e.Is(code.Null):
		return yes
	case e.Is(code.Call, "New", "Errorf"), e.Is(code.Name) && strings.HasPrefix(e.Name, "Err"):
		return no
	}
	return w.ask(e, at, in, w.isNil)
}

func (w *walker) compare(left int, operator string, right int) answer {
	if left < 0 || right < 0 {
		return maybe
	}
	if operator == "==" || operator == "!=" {
		return verdict((left == right) == (operator == "=="))
	}
	a, aErr := strconv.Atoi(w.Items[left].Number)
	b, bErr := strconv.Atoi(w.Items[right].Number)
	if aErr != nil || bErr != nil || !slices.Contains([]string{"<", "<=", ">", ">="}, operator) {
		return maybe
	}
	return verdict(a == b && len(operator) == 2 || a != b && (a < b) == (operator[0] == '<'))
}

func (w *walker) isIn(item, list *code.Expr, at *frame, in world) answer {
	if !w.isTracked(item, at) {
		return maybe
	}
	return w.isAmong(w.stateOf(item, at, in), list, at, in)
}

// isAmong takes one state or a list of them.
func (w *walker) isAmong(state int, list *code.Expr, at *frame, in world) answer {
	if one := w.stateOf(list, at, in); one >= 0 {
		return w.compare(state, "==", one)
	}
	list, at = resolve(list, at)
	if list.Is(code.Call) && len(list.Args) > 0 && list.Target != nil || list == nil {
		return maybe
	}
	if list = (&declarations{machine: w.machine, program: at.program}).contents(list); !list.Is(code.List) {
		return maybe
	}
	found := no
	for _, item := range list.Args {
		found = max(found, w.compare(state, "==", w.stateOf(item, at, in)))
	}
	return found
}

func (w *walker) matches(subject, pattern *code.Expr, at *frame, in world) answer {
	switch {
	case pattern.Is(code.Name, "_"), pattern.Is(code.Declare) && pattern.Type == nil:
		return yes
	case pattern.Is(code.Unary, "!"):
		return -w.matches(subject, pattern.Target, at, in)
	case pattern.Is(code.Binary, "&&"):
		return min(w.matches(subject, pattern.Target, at, in), w.matches(subject, pattern.Right, at, in))
	case pattern.Is(code.Binary, "||"):
		return max(w.matches(subject, pattern.Target, at, in), w.matches(subject, pattern.Right, at, in))
	case pattern.Is(code.Object) && pattern.Target.Is(code.List):
		return w.matches(subject, pattern.Target, at, in)
	case subject.Is(code.List) && pattern.Is(code.List) && len(subject.Args) == len(pattern.Args):
		all := yes
		for i, part := range subject.Args {
			all = min(all, w.matches(part, pattern.Args[i], at, in))
		}
		return all
	case pattern.Is(code.Object) && subject != nil && at.self.Is(subject):
		all := yes
		for _, entry := range pattern.Args {
			all = min(all, w.matches(&code.Expr{Span: entry.Span, Kind: code.Select, Target: subject, Name: entry.Label}, entry, at, in))
		}
		return all
	case !w.isTracked(subject, at) || pattern == nil:
		return maybe
	case pattern.Is(code.Unary):
		return w.compare(w.stateOf(subject, at, in), pattern.Name, w.stateOf(pattern.Target, at, in))
	case pattern.Is(code.Null):
		return no
	}
	return w.isAmong(w.stateOf(subject, at, in), pattern, at, in)
}

// probe runs a body in one case and judges all that it may return. They must agree.
func (w *walker) probe(body *code.Expr, outer *frame, in world, judge func(*code.Expr, *frame, world) answer) answer {
	var answers []answer
	at := *outer
	at.onReturn = func(value *code.Expr) { answers = append(answers, judge(value, &at, in)) }
	sites, inlined := w.sites, w.inlined
	w.sites, w.inlined = nil, nil
	var finish func(*code.Expr, *frame, flow) flow
	// The last expression of a body, or of an arm in that place, is returned too.
	finish = func(e *code.Expr, at *frame, f flow) flow {
		switch last := len(e.Items()) - 1; {
		case len(f.worlds) == 0 || e == nil:
			return f
		case e.Is(code.Block) && last >= 0:
			return finish(e.Args[last], at, w.runAll(e.Args[:last], at, f))
		case e.Is(code.If):
			holds, fails := w.split(e.Target, at, f)
			return finish(e.Body, at, holds).join(finish(e.Else, at, fails))
		case e.Is(code.Switch):
			return w.runSwitch(e, at, f, finish)
		case e.Kind >= code.Block:
			return w.run(e, at, f)
		}
		at.onReturn(e)
		return flow{}
	}
	if rest := finish(body, &at, flow{worlds: []world{in}}); len(rest.worlds) > 0 {
		answers = append(answers, no)
	}
	w.sites, w.inlined = sites, inlined
	if len(slices.Compact(answers)) != 1 {
		return maybe
	}
	return answers[0]
}
