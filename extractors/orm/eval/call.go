package eval

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
)

// function is a closure.
type function struct {
	parameters []*code.Parameter
	body       code.Lazy
	scope      *scope
	// member and owner are set for a method, and self once it has been taken from an object.
	member      *code.Member
	owner, self *Value
	// isBlock is set for a Ruby block, as against a lambda.
	isBlock bool
}

const blockKey = "&"

// Block is the block of a Ruby call, or nil.
func (v *Value) Block() *Value { return v.Members.Get(blockKey) }

// IsDecorated reports whether the value is a method with a decorator of one of the names, as in
// @declared_attr or @orm.declared_attr.directive.
func (v *Value) IsDecorated(names ...string) bool {
	if !v.Is(Function) || v.function.member == nil {
		return false
	}
	return slices.ContainsFunc(v.function.member.Attributes, func(decorator *code.Expr) bool {
		return slices.ContainsFunc(strings.Split(decorator.Callee(), "."), func(part string) bool { return slices.Contains(names, part) })
	})
}

// Declaration is that of a method, or nil.
func (v *Value) Declaration() *code.Member {
	if !v.Is(Function) {
		return nil
	}
	return v.function.member
}

func (m *Machine) newFunction(name string, at code.Span, f *function) *Value {
	made := &Value{Kind: Function, Text: name, At: at, function: f}
	m.functions = append(m.functions, made)
	return made
}

func (m *Machine) declareFunction(e *code.Expr, s *scope) *Value {
	f := &function{parameters: e.Params, body: code.Ready(e.Body), scope: s}
	if s.isClass {
		f.owner, f.member = s.owner, s.owner.Class.method(e)
		if s.is(code.Python) {
			f.scope = s.owner.Class.scope
		}
	}
	made := m.newFunction(e.Name, e.Span, f)
	s.variables.Set(e.Name, made)
	return made
}

// Bound is a method as its class would call it. Any other function is itself.
func (v *Value) Bound() *Value {
	if v.function.owner == nil {
		return v
	}
	return bound(v, v.function.owner)
}

func bound(f, self *Value) *Value {
	closure := *f.function
	closure.self = self
	return &Value{Kind: Function, Text: f.Text, At: f.At, function: &closure}
}

// arguments evaluates those of a call, or the items of a list, into a Call.
func (m *Machine) arguments(e *code.Expr, s *scope) *Value {
	call := &Value{Kind: Call, Text: e.Name, At: e.Span}
	for _, arg := range e.Args {
		switch {
		case arg.Label != "" && !arg.Is(code.Declare):
			call.Entries.Put(Entry{arg.Label, m.eval(arg, s), arg.Span})
		case arg.Is(code.Unary, "..."):
			m.spreadItems(call, m.eval(arg.Target, s))
		case arg.Is(code.Unary, "**"):
			m.spreadEntries(call, m.eval(arg.Target, s))
		case arg.Is(code.Unary, blockKey):
			call.Members.Set(blockKey, m.eval(arg.Target, s))
		default:
			call.Items = append(call.Items, m.eval(arg, s))
		}
	}
	if e.Kind == code.Call && e.Body != nil {
		block := m.eval(e.Body, s)
		if call.Members.Set(blockKey, block); block.Is(Function) {
			block.function.isBlock = e.Name != "lambda"
		}
	}
	if last := len(call.Items) - 1; s.is(code.Ruby) && e.Kind == code.Call && last >= 0 && call.Items[last].Kind == Dict && len(call.All()) == 0 {
		// A hash at the end is how older Ruby passes keywords.
		m.spreadEntries(call, call.Items[last])
		call.Items = call.Items[:last]
	}
	return call
}

func (m *Machine) spreadItems(into, from *Value) {
	if into.IsOpen = into.IsOpen || from.IsOpen || !from.isIterable(); from.isIterable() {
		into.Items = append(into.Items, m.iterate(from)...)
	}
}

func (m *Machine) call(e *code.Expr, s *scope) *Value {
	if means := s.module.meanings[max(e.NameStart, e.Start)+len(e.Name)]; means != "" {
		return m.apply(External(means), m.arguments(e, s))
	}
	switch {
	case isSuper(e.Target):
		return m.callSuper(e, s)
	case e.Target == nil:
		return m.callName(e, s)
	case e.Name == "":
		return m.apply(m.eval(e.Target, s), m.arguments(e, s))
	}
	receiver := m.eval(e.Target, s)
	call := m.arguments(e, s)
	call.Of = receiver
	if result := m.builtInMethod(receiver, call, s); result != nil {
		return result
	}
	return m.callMethod(receiver, call, s)
}

func (m *Machine) callMethod(receiver, call *Value, s *scope) *Value {
	callee := m.selectMember(receiver, call.Text, call.At)
	switch {
	case callee.Kind == Null:
		callee = &Value{Text: call.Text, Of: receiver}
	case callee.Kind == Function && callee.function.self == nil && s.is(code.TypeScript) && !isArrow(callee):
		callee = bound(callee, receiver)
	case s.is(code.Ruby) && callee.Kind != Function && callee.Kind != Symbol:
		return callee // an attribute
	}
	return m.apply(callee, call)
}

func isArrow(f *Value) bool {
	body := f.function.body.Get()
	return body != nil && body.Start >= f.At.Start &&
		strings.HasSuffix(strings.TrimRight(f.At.File.Content[f.At.Start:body.Start], " \t\n("), "=>")
}

func (m *Machine) callName(e *code.Expr, s *scope) *Value {
	callee, call := m.variable(e.Name, s), m.arguments(e, s)
	if s.is(code.Ruby) && s.self != nil {
		if result := m.send(s.self, call, s); result != nil {
			return result
		}
		if !callee.Is(Function) || callee.function.owner != nil {
			return m.callMethod(s.self, call, s)
		}
	}
	if callee != nil {
		return m.apply(callee, call)
	}
	if result := m.builtInFunction(call, s); result != nil {
		return result
	}
	return m.apply(&Value{Text: e.Name}, call)
}

// apply calls a value with the arguments that a Call holds.
func (m *Machine) apply(callee, call *Value) *Value {
	switch {
	case callee.Kind == Function:
		return m.invoke(callee, call)
	case callee.Kind == Class:
		return m.instantiate(callee, call)
	case callee.Is(Call, "partial") && callee.From("functools") && len(callee.Items) > 0:
		whole := Merge(callee, call)
		whole.Kind, whole.Items = Call, slices.Concat(callee.Items[1:], call.Items)
		return m.apply(callee.Items[0], whole)
	case callee.Kind == Symbol || callee.Kind == Generic:
		call.Text, call.Of, call.Package = callee.Text, callee.Of, callee.Package
	default:
		call.Text, call.Of, call.Package = "", callee, callee.Package
	}
	if result := m.library(call); result != nil {
		return result
	}
	if m.OnCall != nil {
		if result := m.OnCall(call); result != nil {
			return result
		}
	}
	if m.RunsCallbacks && call.Text != "catch" {
		callbacks := append(slices.Clone(call.Items), call.Block())
		if i := slices.IndexFunc(callbacks, func(v *Value) bool { return v.Is(Function) }); i >= 0 {
			m.invoke(callbacks[i], &Value{Kind: Call, IsOpen: true, At: call.At})
		}
	}
	return call
}

func (m *Machine) invoke(callee, call *Value) *Value {
	f := callee.function
	if m.calls >= maxCallDepth {
		return unknown(call.At) // recursion whose end only run time knows
	}
	m.entered[callee.At] = true
	s := f.scope.child()
	s.self, s.owner, s.block = cmp.Or(f.self, s.self), cmp.Or(f.owner, s.owner), cmp.Or(call.Block(), s.block)
	parameters := f.parameters
	if s.is(code.Python) {
		if f.self != nil && len(parameters) > 0 && !parameters[0].Is("params") {
			s.variables.Set(parameters[0].Name, f.self)
			parameters = parameters[1:]
		}
		s.self = nil
	}
	m.calls++
	m.bindParameters(parameters, call, s)
	if f.isBlock && len(parameters) == 0 && len(call.Items) > 0 {
		s.variables.Set("it", call.Items[0])
		s.variables.Set("_1", call.Items[0])
	}
	body, condition := f.body.Get(), m.Condition
	v := m.eval(body, s)
	if m.calls--; !f.isBlock {
		m.Condition = condition
	}
	if m.jump == returned && f.isBlock {
		return m.result // it leaves the method that the block is written in
	}
	if m.jump == returned {
		v = m.result
	} else if body.Is(code.Block) && !s.is(code.Ruby) {
		v = Nothing()
	}
	m.jump = noJump
	return v
}

func (m *Machine) bindParameters(parameters []*code.Parameter, call *Value, s *scope) {
	positional, keywords := call.Items, Merge(call)
	takesKeywords := slices.ContainsFunc(parameters, func(p *code.Parameter) bool { return p.Is("**") || call.Get(p.Name) != nil })
	if s.is(code.Ruby) && !takesKeywords && len(call.All()) > 0 {
		positional = append(slices.Clone(positional), keywords)
	}
	for _, p := range parameters {
		var v *Value
		switch {
		case p.Is("**"):
			v = keywords
		case p.Is(blockKey):
			v = cmp.Or(call.Block(), Nothing())
		case p.Is("params"):
			v, positional = ListOf(positional...), nil
		case takesKeywords && call.Get(p.Name) != nil:
			v = call.Get(p.Name)
			keywords.Entries.Delete(p.Name)
		case len(positional) > 0:
			v, positional = positional[0], positional[1:]
		case p.Default != nil:
			v = m.eval(p.Default, s)
		case call.IsOpen:
			v = &Value{Text: p.Name, At: p.Span}
		default:
			v = Nothing()
		}
		if p.Pattern != nil {
			m.bind(p.Pattern, v, s, true)
		} else {
			s.variables.Put(Entry{p.Name, v, p.Span})
		}
	}
}
