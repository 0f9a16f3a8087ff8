package eval

import (
	"slices"

	"erkb/extractors/code"
)

// flow says how a statement ended.
type flow uint8

const (
	goesOn flow = iota
	breaks
	continues
	returns
)

// exec runs a statement. A throw is passed over: the model that is asked for is the one that gets built.
func (m *Machine) exec(in *env, e *code.Expr) flow {
	if e == nil {
		return goesOn
	}
	m.Spend(1)
	switch e.Kind {
	case code.Block:
		return m.block(in.inner(), e.Args)
	case code.If:
		if e.Name == "" {
			return m.branch(in, e)
		}
	case code.Switch:
		if e.Name == "" {
			return m.switchStatement(in, e)
		}
	case code.ForEach:
		return m.forEach(in, e)
	case code.Loop:
		return m.loop(in.inner(), e)
	case code.Return:
		return m.returnFrom(in, e)
	case code.Jump:
		if e.Name == "continue" {
			return continues
		}
		return breaks
	case code.Using:
		return m.block(in.inner(), append(slices.Clone(e.Args), e.Body))
	case code.Try:
		ended := m.exec(in, e.Body)
		m.exec(in, e.Else)
		return ended
	case code.Call:
		if in.onlyAssigns {
			return goesOn
		}
	case code.Throw, code.Function, code.LocalType:
		return goesOn
	}
	m.eval(in, e)
	return goesOn
}

func (m *Machine) block(in *env, statements []*code.Expr) flow {
	for _, statement := range statements {
		if statement.Is(code.Function) {
			in.declare(statement.Name, &Func{tree: statement, env: in})
		}
	}
	doubt, ended := m.doubt, goesOn
	for i := 0; i < len(statements) && ended == goesOn; i++ {
		ended = m.exec(in, statements[i])
	}
	m.doubt = doubt
	return ended
}

func (m *Machine) returnFrom(in *env, e *code.Expr) flow {
	value := m.evalAs(in, e.Target, in.returns)
	if e.Name != "yield" {
		in.result = value
		return returns
	}
	if in.yielded == nil {
		in.yielded = &List{}
	}
	in.yielded.Items = append(in.yielded.Items, value)
	return goesOn
}

// branch takes an unknown condition to hold, unless all that would follow from it is to leave.
func (m *Machine) branch(in *env, e *code.Expr) flow {
	holds, isKnown := m.eval(in, e.Target).(bool)
	switch {
	case isKnown && holds:
		return m.exec(in, e.Body)
	case isKnown:
		return m.exec(in, e.Else)
	}
	statements := e.Body.Statements()
	if len(statements) > 0 {
		switch last := statements[len(statements)-1]; {
		case last.Is(code.Throw):
			return m.exec(in, e.Else)
		case last.Is(code.Jump) || last.Is(code.Return, "") && last.Target == nil:
			m.doubt = e.Target // It lasts to the end of the block.
			return m.exec(in, e.Else)
		}
	}
	return m.assuming(in, e.Target, e.Body)
}

func (m *Machine) assuming(in *env, condition, body *code.Expr) flow {
	doubt := m.doubt
	m.doubt = condition
	ended := m.exec(in, body)
	m.doubt = doubt
	if _, isHost := in.result.(Host); ended == returns && !isHost {
		in.result = Unknown{m.TypeOf(in.result)}
	}
	return ended
}

func (m *Machine) switchStatement(in *env, e *code.Expr) flow {
	in = in.inner()
	arm, isKnown := m.chooseArm(in, e)
	var ended flow
	switch {
	case arm == nil:
	case isKnown:
		ended = m.exec(in, arm.Body)
	default:
		ended = m.assuming(in, e.Target, arm.Body)
	}
	if ended == breaks {
		return goesOn
	}
	return ended
}

// chooseArm returns the first arm that matches or that may match.
func (m *Machine) chooseArm(in *env, e *code.Expr) (chosen *code.Expr, isKnown bool) {
	value := m.eval(in, e.Target)
	var fallback *code.Expr
	for _, arm := range e.Args {
		var matches Value = len(arm.Args) == 0
		for _, pattern := range arm.Args {
			matches = or(matches, m.matches(in, value, pattern))
		}
		if arm.Target != nil && matches != false {
			matches = and(matches, m.eval(in, arm.Target))
		}
		if len(arm.Args) == 0 && arm.Target == nil {
			fallback = arm
		} else if matches != false {
			return arm, matches == true
		}
	}
	return fallback, true
}

func (m *Machine) forEach(in *env, e *code.Expr) flow {
	sequence := m.eval(in, e.Target)
	all, isKnown := items(sequence)
	if !isKnown && sequence != nil {
		turn := in.inner()
		m.bindLoopVariable(turn, e.Params[0], m.anyItem(sequence))
		m.assuming(turn, e.Target, e.Body)
	}
	for _, item := range slices.Clone(m.realise(all)) {
		turn := in.inner()
		m.bindLoopVariable(turn, e.Params[0], item)
		doubt := m.doubt
		ended := m.exec(turn, e.Body)
		if m.doubt = doubt; ended == returns {
			return returns
		} else if ended == breaks {
			break
		}
	}
	return goesOn
}

// anyItem stands for each item of a sequence that is not known.
func (m *Machine) anyItem(sequence Value) Unknown {
	if sequence == m.unknownPart() {
		return m.unknownPart()
	}
	if t := m.TypeOf(sequence); t != nil {
		return Unknown{t.Element()}
	}
	return Unknown{}
}

func (m *Machine) bindLoopVariable(in *env, variable *code.Parameter, item Value) {
	if variable.Pattern != nil {
		m.destructure(in, variable.Pattern, item)
	} else {
		in.declare(variable.Name, item)
	}
}

func (m *Machine) destructure(in *env, pattern *code.Expr, value Value) {
	if pattern.Is(code.Declare) && pattern.Target != nil {
		pattern = pattern.Target
	}
	if !pattern.Is(code.List) {
		in.declare(pattern.Name, value)
		return
	}
	parts, _ := value.(*List)
	for i, part := range pattern.Args {
		if parts != nil && i < len(parts.Items) {
			m.destructure(in, part, parts.Items[i])
		} else {
			m.destructure(in, part, Unknown{})
		}
	}
}

func (m *Machine) loop(in *env, e *code.Expr) flow {
	var updates []*code.Expr
	for _, part := range e.Args {
		if e.Target != nil && part.Start > e.Target.Start || e.Target == nil && !part.Is(code.Declare) {
			updates = append(updates, part)
		} else {
			m.exec(in, part)
		}
	}
	for isFirst := true; ; isFirst = false {
		var holds Value = true
		if e.Target != nil && (!isFirst || e.Name != "do") {
			holds = m.eval(in, e.Target)
		}
		if holds != true {
			if holds != false && isFirst {
				m.assuming(in, e.Target, e.Body)
			}
			return goesOn
		}
		m.Spend(1)
		switch m.exec(in, e.Body) {
		case returns:
			return returns
		case breaks:
			return goesOn
		}
		for _, update := range updates {
			m.exec(in, update)
		}
	}
}
