package eval

import (
	"slices"
	"strings"

	"erkb/extractors/code"
)

func (m *Machine) statement(e *code.Expr, s *scope) *Value {
	switch e.Kind {
	case code.Block:
		return m.block(e.Args, s)
	case code.Declare:
		return m.declare(e, s)
	case code.Assign:
		return m.assignment(e, s)
	case code.Function:
		return m.declareFunction(e, s)
	case code.LocalType:
		return m.declareType(e, s)
	case code.If:
		return m.branch(e, s)
	case code.Switch:
		return m.choose(e, s)
	case code.ForEach:
		return m.forEach(e, s)
	case code.Loop:
		m.loop(e, s)
	case code.Return:
		return m.leave(e, s)
	case code.Throw:
		m.jump, m.result = returned, unknown(e.Span)
	case code.Jump:
		if m.jump = continued; e.Name == "break" {
			m.jump = broke
		}
	case code.Using:
		m.block(e.Args, s)
		return m.eval(e.Body, s)
	case code.Try:
		v := m.eval(e.Body, s)
		if m.jump == noJump {
			m.eval(e.Else, s)
		} else if m.jump == returned && m.result.Kind == Bool && len(e.Args) > 0 {
			m.result = unknown(e.Span) // it tells whether something failed, which only run time knows
		}
		return v
	}
	return unknown(e.Span)
}

func (m *Machine) block(statements []*code.Expr, s *scope) *Value {
	if s.is(code.TypeScript) {
		for _, statement := range statements {
			if statement.Is(code.Function) {
				m.declareFunction(statement, s)
			}
		}
	}
	last := Nothing()
	for _, statement := range statements {
		if last = m.eval(statement, s); m.jump != noJump || m.isSpent() {
			break
		}
	}
	return last
}

func (m *Machine) leave(e *code.Expr, s *scope) *Value {
	v := Nothing()
	if e.Target != nil {
		v = m.eval(e.Target, s)
	}
	if e.Name != "yield" {
		m.jump, m.result = returned, v
	} else if s.block != nil {
		return m.apply(s.block, &Value{Kind: Call, Items: []*Value{v}, At: e.Span})
	}
	return v
}

func (m *Machine) declare(e *code.Expr, s *scope) *Value {
	if s.isClass && e.Type != nil && e.Name != "" {
		s.owner.Class.Annotations = append(s.owner.Class.Annotations, Annotation{e.Name, e.Type, e.Span})
	}
	if e.Right == nil && !s.is(code.TypeScript) {
		return Nothing()
	}
	v := m.eval(e.Right, s)
	if e.Target != nil {
		m.bind(e.Target, v, s, true)
	} else {
		s.variables.Put(Entry{e.Name, v, e.Span})
	}
	return v
}

func (m *Machine) assignment(e *code.Expr, s *scope) *Value {
	var v *Value
	if operator := strings.TrimSuffix(e.Name, "="); operator != "" && operator != ":" {
		v = m.binary(&code.Expr{Span: e.Span, Kind: code.Binary, Name: operator, Target: e.Target, Right: e.Right}, s)
	} else {
		v = m.eval(e.Right, s)
	}
	if e.Target.Is(code.Name) && s.is(code.Python) {
		s.variables.Put(Entry{e.Target.Name, v, e.Span})
	} else {
		m.bind(e.Target, v, s, s.is(code.Python))
	}
	return v
}

// bind gives a value to a variable, an attribute, an item or a pattern of them.
func (m *Machine) bind(target *code.Expr, v *Value, s *scope, isLocal bool) {
	switch {
	case target.Is(code.Name) || target.Is(code.Declare):
		home := s
		for outer := s; !isLocal && outer != nil; outer = outer.parent {
			if outer.variables.Get(target.Name) != nil {
				home = outer
				break
			}
		}
		home.variables.Put(Entry{target.Name, v, target.Span})
	case target.Is(code.Select):
		m.setMember(m.eval(target.Target, s), Entry{target.Name, v, target.Span}, s)
	case target.Is(code.Index):
		m.setItem(m.eval(target.Target, s), m.eval(target.Arg(0), s), v, target.Span)
	case target.Is(code.Assign):
		if !v.IsGiven() {
			v = m.eval(target.Right, s)
		}
		m.bind(target.Target, v, s, isLocal)
	case target.Is(code.List):
		for i, part := range target.Args {
			if part.Is(code.Unary) && v.Kind == List {
				m.bind(part.Target, ListOf(slices.Clone(v.Items[min(i, len(v.Items)):])...), s, isLocal)
			} else {
				m.bind(part, m.item(v, Integer(i), part.Span), s, isLocal)
			}
		}
	case target.Is(code.Object):
		rest := Merge(v)
		for _, part := range target.Args {
			if part.Is(code.Unary) {
				rest.IsOpen = rest.IsOpen || v.Kind != Dict && v.Kind != Null
				m.bind(part.Target, rest, s, isLocal)
				continue
			}
			m.spend(len(rest.All()))
			rest.Entries.Delete(part.Label)
			m.bind(part, m.selectMember(v, part.Label, part.Span), s, isLocal)
		}
	}
}

func (m *Machine) setMember(object *Value, entry Entry, s *scope) {
	switch {
	case object.Kind == Dict:
		object.Entries.Put(entry)
	case object.Kind == Class && s.is(code.Python) && m.OnCall != nil:
		m.OnCall(&Value{Kind: Call, Text: "setattr", Items: []*Value{object, Text(entry.Key), entry.Value}, At: entry.At})
		fallthrough
	default:
		object.Members.Put(entry)
	}
}

func (m *Machine) setItem(object, key, v *Value, at code.Span) {
	switch {
	case object.Kind == List:
		if i := key.Int(); key.Kind == Number && 0 <= i && i < len(object.Items) {
			object.Items[i] = v
		}
	case key.Scalar() == "":
		object.IsOpen = true
	case object.Kind == Dict:
		object.Entries.Put(Entry{key.Text, v, at})
	default:
		object.Members.Put(Entry{key.Text, v, at})
	}
}

// branch takes the branch that the condition picks. Where only run time knows, it takes the first, unless
// that one gives up.
func (m *Machine) branch(e *code.Expr, s *scope) *Value {
	m.block(e.Args, s)
	condition := m.eval(e.Target, s)
	holds, isKnown := truth(condition, s)
	if !isKnown {
		holds = !givesUp(e.Body)
	}
	taken := e.Else
	if holds {
		taken = e.Body
	}
	if statements := e.Body.Statements(); !isKnown && !holds && len(statements) > 0 && statements[len(statements)-1].Is(code.Return) {
		m.Condition = e.Target.Span // the rest of the function depends on it
	}
	if isKnown && !condition.IsGuess || !isKnown && !holds {
		return m.eval(taken, s)
	}
	return m.guess(e.Target.Span, taken, s)
}

func (m *Machine) guess(condition code.Span, taken *code.Expr, s *scope) *Value {
	outer := m.Condition
	m.Condition = condition
	v := m.eval(taken, s)
	if m.Condition = outer; m.jump == returned {
		m.result = guessed(m.result)
	}
	return guessed(v)
}

func givesUp(body *code.Expr) bool {
	statements := body.Statements()
	if len(statements) == 0 {
		return true
	}
	last := statements[len(statements)-1]
	return last.Is(code.Throw) || last.Is(code.Jump) ||
		last.Is(code.Return) && (last.Target == nil || last.Target.Is(code.Null) || last.Target.Callee() == "Promise.resolve")
}

func (m *Machine) choose(e *code.Expr, s *scope) *Value {
	subject := m.eval(e.Target, s)
	var fallback *code.Expr
	isMatched := false
	for _, option := range e.Args {
		if subject.IsSymbolic() && !givesUp(option.Body) {
			return m.endCase(m.guess(e.Span, option.Body, s))
		}
		if len(option.Args) == 0 {
			fallback = option.Body
		}
		isMatched = isMatched || slices.ContainsFunc(option.Args, func(pattern *code.Expr) bool {
			same, _ := equal(subject, m.eval(pattern, s))
			return same
		})
		if isMatched && len(option.Body.Statements()) > 0 {
			return m.endCase(m.eval(option.Body, s))
		}
	}
	return m.endCase(m.eval(fallback, s))
}

func (m *Machine) endCase(v *Value) *Value {
	if m.jump == broke {
		m.jump = noJump
	}
	return v
}

// forEach evaluates a loop or a comprehension. Over what is not known it makes one pass, with a Symbol.
func (m *Machine) forEach(e *code.Expr, s *scope) *Value {
	over := m.eval(e.Target, s)
	results := &Value{Kind: List, At: e.Span, IsOpen: !over.isIterable() || over.IsOpen}
	if e.Name == "list" || e.Name == "dict" {
		s = s.child()
	}
	for _, item := range m.iterate(over) {
		arguments := []*Value{item}
		if len(e.Params) > 1 && item.Kind == List {
			arguments = item.Items
		}
		m.bindParameters(e.Params, &Value{Items: arguments, IsOpen: true}, s)
		if e.Name == "list" || e.Name == "dict" {
			m.collect(e.Body, results, s)
		} else if m.eval(e.Body, s); m.endPass() {
			break
		}
	}
	if e.Name == "dict" {
		results.Kind = Dict
	}
	return results
}

// collect adds the element of a comprehension, under its filters and inner loops.
func (m *Machine) collect(e *code.Expr, results *Value, s *scope) {
	switch {
	case e == nil:
	case e.Key != nil:
		results.Entries.Put(Entry{m.eval(e.Key, s).Text, m.eval(e, s), e.Span})
	case e.Is(code.If) && e.Else == nil:
		if holds, isKnown := truth(m.eval(e.Target, s), s); holds || !isKnown {
			m.collect(e.Body, results, s)
		}
	default:
		results.Items = append(results.Items, m.eval(e, s))
	}
}

// loop follows a loop for as long as its condition is known, or for one pass.
func (m *Machine) loop(e *code.Expr, s *scope) {
	var updates []*code.Expr
	for _, part := range e.Args {
		if e.Target != nil && part.Start > e.Target.Start {
			updates = append(updates, part)
		} else {
			m.eval(part, s)
		}
	}
	for again := true; again; m.block(updates, s) {
		holds, isKnown := truth(m.eval(e.Target, s), s)
		if isKnown && !holds && e.Target != nil {
			return
		}
		if m.eval(e.Body, s); m.endPass() {
			return
		}
		again = isKnown && len(updates) > 0
	}
}

// endPass reports whether a loop is over.
func (m *Machine) endPass() bool {
	isOver := m.jump == returned || m.jump == broke || m.isSpent()
	if m.jump != returned {
		m.jump = noJump
	}
	return isOver
}

// iterate lists what a loop over a value sees.
func (m *Machine) iterate(v *Value) []*Value {
	var items []*Value
	switch v.Kind {
	case List:
		items = slices.Clone(v.Items)
	case Dict:
		for _, entry := range v.All() {
			items = append(items, Text(entry.Key))
		}
	case String:
		for _, letter := range v.Text {
			items = append(items, Text(string(letter)))
		}
	case Null:
	default:
		if !v.IsEnum() {
			return []*Value{unknown(v.At)}
		}
		for _, member := range v.EnumMembers() {
			items = append(items, member.Value)
		}
	}
	if !m.spend(len(items)) {
		return nil
	}
	return items
}

func (v *Value) isIterable() bool { return !v.IsSymbolic() && (v.Kind != Class || v.IsEnum()) }
