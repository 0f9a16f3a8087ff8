package states

import (
	"cmp"
	"slices"
	"strconv"

	"erkb/extractors/code"
	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
)

// readRails reads an enum, and the blocks of AASM, state_machines and workflow.
func (m *machine) readRails(class *mapped.Class) {
	statements := class.Statements()
	for _, call := range statements {
		if call.Is(code.Call, "enum") {
			m.readEnum(class.Program, call)
		}
	}
	for _, call := range statements {
		if call.Is(code.Call) && call.Body != nil && m.isField(columnOfBlock(call, statements)) {
			d := &declarations{machine: m, program: class.Program}
			body := call.Body.Body.Statements()
			m.hasPredicates = true
			d.addStates(call.Get("initial"))
			d.listStates(body)
			d.readEvents(body, nil, "", "")
			if d.setInitial(class.Program, call.Get("initial")); m.initial == "" && len(m.Items) > 0 && call.Name != "state_machine" {
				m.initial = m.Items[0].Value
			}
		}
	}
}

func columnOfBlock(call *code.Expr, statements []*code.Expr) string {
	switch call.Name {
	case "aasm":
		return cmp.Or(call.Get("column").Str(), call.Arg(0).Str(), "aasm_state")
	case "state_machine":
		return cmp.Or(call.Get("attribute").Str(), call.Arg(0).Str(), "state")
	case "workflow":
		if at := slices.IndexFunc(statements, func(e *code.Expr) bool { return e.Is(code.Call, "workflow_column") }); at >= 0 {
			return statements[at].Arg(0).Str()
		}
		return "workflow_state"
	}
	return ""
}

// readEnum reads "enum :status, …" and the older "enum status: …".
func (m *machine) readEnum(program *code.Program, call *code.Expr) {
	name, values := call.Arg(0).Str(), call.Arg(1)
	if name != "" && values == nil {
		values = &code.Expr{Span: call.Span, Kind: code.Object, Args: slices.DeleteFunc(slices.Clone(call.Args[1:]), func(e *code.Expr) bool {
			return slices.Contains([]string{"prefix", "suffix", "scopes", "default", "validate", "instance_methods"}, e.Label)
		})}
	}
	for _, arg := range call.Args {
		if call.Arg(0) == nil && m.isField(arg.Label) {
			name, values = arg.Label, arg
		}
	}
	if values.Is(code.Call, "index_by", "index_with", "to_h") {
		values = values.Target
	}
	found := program.EnumOf(values)
	if !m.isField(name) || found == nil {
		return
	}
	affix := func(option *code.Expr) string {
		if option.IsTrue() {
			return name
		}
		return option.Str()
	}
	m.Enumeration, m.methodNames = code.Enumeration{Span: call.Span, Items: slices.Clone(found.Items)}, map[string]int{}
	for state, item := range m.Items {
		method := cmp.Or(item.Name, item.Value)
		if prefix := affix(call.Get("prefix", "_prefix")); prefix != "" {
			method = prefix + "_" + method
		}
		if suffix := affix(call.Get("suffix", "_suffix")); suffix != "" {
			method += "_" + suffix
		}
		if m.methodNames[method] = state; program.Eval(values).Is(code.List) && values == call.Arg(1, name) {
			m.Items[state].Number = strconv.Itoa(state)
		}
	}
	m.setInitial(program, call.Get("default", "_default"))
}

// addStates adds the symbols of an expression that are not yet states.
func (d *declarations) addStates(e *code.Expr) {
	for inner := range d.program.Eval(e).All() {
		if inner.Is(code.String) && inner != e.Key && d.state(inner) < 0 {
			d.Items = append(d.Items, code.EnumItem{Value: inner.Value})
		}
	}
}

func (d *declarations) listStates(statements []*code.Expr) {
	for _, call := range statements {
		if !call.Is(code.Call) {
			continue
		}
		for _, arg := range call.Args {
			switch {
			case call.Name == "state" && arg.Label == "":
				if d.addStates(arg); call.Get("initial").IsTrue() {
					d.setInitial(d.program, arg)
				}
			case call.Name == "transition" && !isOption(arg):
				if arg.Label != "from" && arg.Label != "to" && arg.Label != "except_from" {
					d.addStates(arg.Key)
				}
				d.addStates(arg)
			}
		}
		if call.Body != nil && call.Is(code.Call, "event", "state") {
			d.listStates(call.Body.Body.Statements())
		}
	}
}

func isOption(arg *code.Expr) bool { return slices.Contains([]string{"if", "unless", "on"}, arg.Label) }

// guardOf joins the guards among a call's options, and those in the block of an AASM transition.
func guardOf(call *code.Expr) string {
	each := func(option *code.Expr) []*code.Expr {
		if option.Is(code.List) {
			return option.Args
		}
		return option.Statements()
	}
	var guards []string
	for _, guard := range each(call.Get("guard", "guards", "if")) {
		guards = append(guards, constraint.Text(guard))
	}
	for _, guard := range each(call.Get("unless")) {
		guards = append(guards, constraint.Not(constraint.Text(guard)))
	}
	if call.Name == "transitions" && call.Body != nil {
		for _, statement := range call.Body.Body.Statements() {
			if statement.Is(code.Call, "guard") {
				guards = append(guards, constraint.Text(cmp.Or(statement.Body, statement.Arg(0))))
			}
		}
	}
	return constraint.And(guards...)
}

// readEvents reads the transitions in a block, which may be inside that of a state or an event.
func (d *declarations) readEvents(statements []*code.Expr, state *code.Expr, event, outerGuard string) {
	for _, call := range statements {
		if !call.Is(code.Call) {
			continue
		}
		guard, trigger := constraint.And(outerGuard, guardOf(call)), cmp.Or(call.Get("on").Str(), event)
		switch {
		case call.Name == "state" && call.Body != nil:
			d.readEvents(call.Body.Body.Statements(), call.Arg(0), event, outerGuard)
		case call.Name == "event" && call.Get("transitions_to", "transition_to") != nil:
			d.declareAll(state, call.Get("transitions_to", "transition_to"), call.Arg(0).Str(), guard, call.Span)
		case call.Name == "event" && call.Body != nil:
			d.readEvents(call.Body.Body.Statements(), state, call.Arg(0).Str(), guard)
		case call.Is(code.Call, "transitions", "transition") && call.Get("to") != nil:
			origin := cmp.Or(call.Get("from"), state)
			if excepted := call.Get("except_from"); excepted != nil {
				origin = d.allBut(excepted)
			}
			for _, target := range append(slices.Clip(call.Get("to").Items()), call.Get("to")) {
				d.declareAll(d.origins(origin), target, trigger, guard, call.Span)
			}
		case call.Name == "transition":
			for _, arg := range call.Args {
				if arg.Key != nil && !isOption(arg) {
					d.declareAll(d.origins(arg.Key), arg, trigger, guard, call.Span)
				}
			}
		}
	}
}

// origins reads state_machines's "all" and "any - [:a]". It gives nil for every state.
func (d *declarations) origins(e *code.Expr) *code.Expr {
	switch {
	case e.Is(code.Name, "all", "any"):
		return nil
	case e.Is(code.Binary, "-"):
		return d.allBut(e.Right)
	}
	return e
}

func (d *declarations) allBut(excepted *code.Expr) *code.Expr {
	var left []int
	for e := range d.program.Eval(excepted).All() {
		left = append(left, d.state(e))
	}
	rest := &code.Expr{Span: excepted.Span, Kind: code.List}
	for state, item := range d.Items {
		if !slices.Contains(left, state) {
			rest.Args = append(rest.Args, &code.Expr{Span: excepted.Span, Kind: code.String, Value: item.Value})
		}
	}
	return rest
}
