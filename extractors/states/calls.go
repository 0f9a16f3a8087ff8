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

func (w *walker) runCall(e *code.Expr, at *frame, f flow) flow {
	f = w.run(e.Target, at, f)
	for _, arg := range append(slices.Clip(e.Args), e.Body) {
		if arg.Is(code.Lambda) {
			w.runLambda(arg, routeOf(e), at, f, e.Target)
		} else {
			f = w.run(arg, at, f)
		}
	}
	isOwn := at.self.Is(holderOf(e))
	if state, isEnumMethod := w.methodNames[strings.TrimSuffix(e.Name, "!")]; isOwn && isEnumMethod && strings.HasSuffix(e.Name, "!") {
		return w.write(e, &code.Expr{Span: e.Span, Kind: code.String, Value: w.Items[state].Value}, at, f)
	}
	if method := w.methodOf(e, at); method != nil && at.depth < maxCalls {
		return w.follow(e, method, at, f)
	}
	if neverReturns(e) {
		return flow{}
	}
	if value := w.updatedValue(e); value != nil && isOwn && criteriaOf(e, value) == nil {
		return w.write(e, value, at, f)
	} else if value != nil {
		w.updateByQuery(e, value, at, f)
	}
	return w.runGuard(e, at, f)
}

// neverReturns knows Flask's abort(…), Koa's ctx.throw(…), ThrowHelper.ThrowInvalid(…) and the calls that exit.
func neverReturns(call *code.Expr) bool {
	if slices.Contains([]string{"abort", "flask.abort", "sys.exit", "process.exit", "os.Exit", "log.Fatal", "log.Fatalf"}, call.Callee()) {
		return true
	}
	if !strings.HasPrefix(strings.ToLower(call.Name), "throw") {
		return false
	}
	return !slices.ContainsFunc(shape.Words(call.Name), func(word string) bool {
		return slices.Contains([]string{"if", "when", "unless", "on", "for", "or"}, word)
	}) && !strings.HasPrefix(call.Name, "throwError") && call.Name != "Throw" // RxJS's and the Throw library's return
}

// holderOf returns what a call acts on: its target, or the first argument of Object.assign.
func holderOf(call *code.Expr) *code.Expr {
	if call.Callee() == "Object.assign" {
		return call.Arg(0)
	}
	return call.Target
}

// routeOf names a handler after its route: "POST /orders/:id/pay".
func routeOf(call *code.Expr) string {
	verb := strings.ToUpper(strings.TrimPrefix(call.Name, "Map"))
	if route := call.Arg(0).Str(); route != "" && slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE"}, verb) {
		return verb + " " + route
	}
	return ""
}

// methodOf returns the object's own method or property that an expression calls or reads, or else the helper
// that it hands the object to, or nil.
func (w *walker) methodOf(e *code.Expr, at *frame) *code.Member {
	if at.class != nil && at.self.Is(e.Target) && (!e.Is(code.Name) || at.variables[e.Name] == nil) {
		if own := overloadFor(e, at.class.All, nil); own != nil {
			return own
		}
	}
	return w.helperOf(e, at)
}

// callee makes the frame of a call, with its arguments bound.
func (w *walker) callee(call *code.Expr, method *code.Member, at *frame) *frame {
	inner := &frame{self: mapped.ReceiverOf(method), class: at.class, program: at.program, variables: map[string]*variable{}, depth: at.depth + 1}
	for i, parameter := range parametersOf(method) {
		value := call.Arg(i, parameter.Name)
		if w.helpers[call] == method && at.isObject(value) {
			inner.self.Path, inner.variables[parameter.Name] = parameter.Name, &variable{}
			continue
		}
		if parameter.Is("params") && i <= len(call.Args) && !value.Is(code.List) {
			value = &code.Expr{Span: call.Span, Kind: code.List, Args: call.Args[i:]}
		}
		inner.variables[parameter.Name] = &variable{value: cmp.Or(value, parameter.Default), frame: at}
	}
	return inner
}

// follow walks into a method. A public one that is given no state reports its transitions for itself.
func (w *walker) follow(call *code.Expr, method *code.Member, at *frame, f flow) flow {
	if len(f.worlds) == 0 {
		return f
	}
	outerCall, wasQuiet := w.call, w.isQuiet
	givesState := slices.ContainsFunc(call.Args, func(arg *code.Expr) bool { return w.stateOf(arg, at, f.worlds[0]) >= 0 })
	if w.isPrivate(method) && w.inlined != nil && f.worlds[0].state != foreign {
		w.inlined[method] = true
	} else if !givesState {
		w.isQuiet = true
	}
	w.call = cmp.Or(w.call, call)
	inner := w.callee(call, method, at)
	after := w.run(bodyOf(method), inner, f).join(inner.returned)
	w.call, w.isQuiet = outerCall, wasQuiet
	return after
}

// runGuard takes a call such as Ensure(a == b) or Guard.Against(…) that reads the state for a guard.
func (w *walker) runGuard(call *code.Expr, at *frame, f flow) flow {
	name := strings.ToLower(call.Callee())
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	if !isGuardName(name) || !slices.ContainsFunc(call.Args, func(arg *code.Expr) bool { return w.mentions(arg, at) }) {
		return f
	}
	if condition := call.Args[0]; condition.Is(code.Binary) || condition.Is(code.Is) || condition.Is(code.Unary, "!") {
		holds, fails := w.split(condition, at, f)
		if has("against", "throwif", "false") && !has("ifnot", "iffalse") {
			return fails
		}
		return holds
	}
	return flow{f.worlds, append(slices.Clip(f.guards), guard{constraint.Text(call), true})}
}

// updatedValue returns what a call such as update(status: x) gives the field, or nil.
func (m *machine) updatedValue(e *code.Expr) *code.Expr {
	if !e.Is(code.Call) {
		return nil
	}
	switch name := strings.ToLower(e.Name); {
	case strings.HasPrefix(name, "executeupdate"):
		for inner := range e.Arg(0).All() {
			if inner.Is(code.Call, "SetProperty") && inner.Arg(0).Is(code.Lambda) && inner.Arg(0).Body != nil && m.isField(inner.Arg(0).Body.Name) {
				return inner.Arg(1)
			}
		}
		return nil
	case name == "assign" && e.Callee() == "Object.assign":
	case !strings.HasPrefix(name, "update") && name != "set" && name != "assign_attributes" || strings.Contains(name, "create"):
		return nil
	case m.isField(e.Arg(0).Str()):
		return e.Arg(1)
	}
	// Of two objects the first is the criteria, unless the second holds them.
	for _, holder := range slices.Backward(append([]*code.Expr{e}, e.Args...)) {
		if holder = cmp.Or(holder.Get("data"), holder); holder == e || holder.Is(code.Object) && holder.Get("where") == nil {
			if at := slices.IndexFunc(holder.Args, func(entry *code.Expr) bool { return m.isField(entry.Label) }); at >= 0 {
				return holder.Args[at]
			} else if holder != e {
				return nil
			}
		}
	}
	return nil
}

// updateByQuery records an update that goes through a query or a repository. The guards on the object that is
// being followed count, since it is most often the row that is updated.
func (w *walker) updateByQuery(call, value *code.Expr, at *frame, f flow) {
	if len(f.worlds) == 0 {
		return
	}
	passesObject := f.worlds[0].state >= 0 && at.self.Language == code.Go && slices.ContainsFunc(slices.Collect(call.Target.All()), at.self.Is)
	if !passesObject && !w.namesEntity(call.Target, at, 0) {
		return
	}
	if f.worlds[0].state < 0 {
		f = f.in(w.all()...)
	}
	f = w.filter(call.Target, at, f, 0)
	f = w.filterByEntries(criteriaOf(call, value).Items(), true, at, f)
	w.write(call, value, at, f)
}

// criteriaOf returns the Object that picks the rows of an update, or nil.
func criteriaOf(call, value *code.Expr) *code.Expr {
	for i, arg := range call.Args {
		if where := arg.Get("where"); where.Is(code.Object) {
			return where
		}
		if i == 0 && arg.Is(code.Object) && slices.Contains(call.Arg(1).Items(), value) {
			return arg
		}
	}
	return nil
}
