package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
)

// Type is what a class has besides its Members, which are the names that its body sets.
type Type struct {
	*code.Type
	// Parents are its direct bases, as Classes and Symbols.
	Parents []*Value
	// Lineage is the class and then all its bases, in the order in which a member is looked for.
	Lineage []*Value
	// Keywords is a Dict of the keywords of a Python class.
	Keywords    *Value
	Annotations []Annotation

	scope *scope
}

// Annotation is a name in the body of a Python class, with its type.
type Annotation struct {
	Name string
	Type *code.TypeRef
	At   code.Span
}

// Lineage is that of a class or of an instance's class. Any other value has only itself.
func (v *Value) Lineage() []*Value {
	switch {
	case v == nil:
		return nil
	case v.Class != nil:
		return v.Class.Lineage
	}
	return []*Value{v}
}

// Inherited returns the first value that a class of the lineage gives a name, or nil.
func (v *Value) Inherited(name string) *Value {
	return findMember(v.Lineage(), name)
}

// Base returns the first in the lineage that is from outside the repository and has one of the names, or nil.
func (v *Value) Base(names ...string) *Value {
	for _, base := range v.Lineage() {
		if base.IsSymbolic() && base.Named(names...) {
			return base
		}
	}
	return nil
}

// Instance makes an object of a class, without calling its constructor.
func Instance(class *Value) *Value {
	instance := &Value{Kind: Call, Text: class.Text, Class: class.Class, At: class.At}
	if i := slices.IndexFunc(class.Lineage(), (*Value).IsSymbolic); i >= 0 {
		base := class.Lineage()[i]
		instance.Text, instance.Package, instance.Of = base.Text, base.Package, base.Of
	}
	return instance
}

func findMember(lineage []*Value, name string) *Value {
	for _, class := range lineage {
		if member := class.Members.Get(name); member != nil {
			return member
		}
	}
	return nil
}

func (t *Type) method(e *code.Expr) *code.Member {
	// Members are in order of position.
	i, _ := slices.BinarySearchFunc(t.Members, e.End, func(member *code.Member, end int) int { return cmp.Compare(member.End, end) })
	if i < len(t.Members) && t.Members[i].Name == e.Name {
		return t.Members[i]
	}
	return t.Member(e.Name)
}

func (m *Machine) declareType(e *code.Expr, s *scope) *Value {
	var declared *code.Type
	for _, candidate := range s.module.types[e.Name] {
		if candidate.Contains(e.Span) || e.Contains(candidate.Span) && (declared == nil || !e.Contains(declared.Span)) {
			declared = candidate
		}
	}
	var made *Value
	switch {
	case declared == nil || declared.Kind == code.Interface:
		return unknown(e.Span)
	case declared.Kind == code.Enum:
		made = m.enum(declared, s)
	case declared.Kind == code.Alias && len(declared.Bases) > 0:
		if s.is(code.TypeScript) {
			return unknown(e.Span) // a value may have the same name; TypeOf follows aliases
		}
		made = m.typeValue(declared.Bases[0], s, true)
	default:
		return m.class(declared, s)
	}
	s.variables.Put(Entry{e.Name, made, e.Span})
	return made
}

func (m *Machine) enum(declared *code.Type, s *scope) *Value {
	enum, inner := &Value{Kind: Dict, Text: declared.Name, At: declared.Span}, s.child()
	inner.variables = &enum.Entries
	next := 0
	for _, member := range declared.Members {
		v := &Value{Kind: Number, Text: strconv.Itoa(next), At: member.Span}
		if given := member.Value.Get(); given != nil {
			v = m.eval(given, inner)
		}
		enum.Entries.Put(Entry{member.Name, v, member.Span})
		next = v.Int() + 1
	}
	return enum
}

func (m *Machine) class(declared *code.Type, s *scope) *Value {
	t := &Type{Type: declared, scope: s, Keywords: m.arguments(&code.Expr{Args: declared.BaseArguments}, s)}
	class := &Value{Kind: Class, Text: declared.Name, Class: t, At: declared.Span}
	for _, base := range declared.Bases {
		if parent := m.typeValue(base, s, false); !parent.Is(Symbol, "object") && !isImplemented(declared, base) {
			t.Parents = append(t.Parents, parent)
		}
	}
	m.setLineage(class)
	body := &scope{variables: &class.Members, parent: s, module: s.module, owner: class, isClass: true}
	if !s.is(code.Python) {
		body.self = class
		s.variables.Put(Entry{declared.Name, class, declared.Span})
	}
	if s.is(code.TypeScript) {
		m.addMembers(class, s)
	} else {
		m.eval(declared.Body.Get(), body)
		m.jump = noJump
		s.variables.Put(Entry{declared.Name, class, declared.Span})
	}
	if s.is(code.Python) && class.IsEnum() {
		finishEnum(class)
	}
	if m.OnClass != nil {
		m.OnClass(class)
	}
	return class
}

// dynamicClass is Python's type(name, bases, members).
func (m *Machine) dynamicClass(call *Value, s *scope) *Value {
	declared := &code.Type{Declaration: code.Declaration{Span: call.At, Name: call.Arg(0).Text}, Kind: code.Class}
	class := &Value{Kind: Class, Text: declared.Name, Members: Merge(call.Arg(2)).Entries, At: call.At}
	class.Class = &Type{Type: declared, Parents: m.iterate(call.Arg(1)), scope: s}
	if m.setLineage(class); m.OnClass != nil {
		m.OnClass(class)
	}
	return class
}

func (m *Machine) setLineage(class *Value) {
	t := class.Class
	if t.Lineage = linearise(class); len(t.Lineage) > maxAncestors {
		m.limit(class.At, "the class has more than 256 bases; the furthest are left out")
		t.Lineage = t.Lineage[:maxAncestors]
	}
	m.spend(len(t.Lineage))
}

func isImplemented(declared *code.Type, base *code.TypeRef) bool {
	return declared.File.Language == code.TypeScript && declared.NameSpan.End <= base.Start &&
		strings.Contains(declared.File.Content[max(declared.NameSpan.End, declared.Signature.Start):base.Start], "implements")
}

// linearise keeps the last place of a base that is reached twice, which for real classes is Python's order.
func linearise(class *Value) []*Value {
	if len(class.Class.Parents) == 1 {
		return append([]*Value{class}, class.Class.Parents[0].Lineage()...)
	}
	all := []*Value{class}
	for _, parent := range class.Class.Parents {
		all = append(all, parent.Lineage()...)
	}
	last := make(map[*Value]int, len(all))
	for i, base := range all {
		last[base] = i
	}
	lineage := all[:0]
	for i, base := range all {
		if last[base] == i {
			lineage = append(lineage, base)
		}
	}
	return lineage
}

// addMembers gives a JavaScript class its methods and its static fields.
func (m *Machine) addMembers(class *Value, s *scope) {
	static := s.child()
	static.self, static.owner = class, class
	for _, member := range class.Class.Members {
		switch {
		case member.Kind == code.Field && member.Is("static") && member.Value != nil:
			class.Members.Put(Entry{member.Name, m.eval(member.Value.Get(), static), member.Span})
		case member.Kind != code.Field && member.Body != nil:
			name, f := member.Name, &function{parameters: member.Parameters, body: member.Body, scope: static, member: member, owner: class}
			if member.Kind == code.Constructor {
				name = "constructor"
			}
			class.Members.Set(name, m.newFunction(name, member.Span, f))
		}
	}
}

// classMember returns a member of a class or an instance, or nil.
func (m *Machine) classMember(v *Value, name string) *Value {
	class, language := v.Class.Lineage[0], v.Class.File.Language
	if own := v.Members.Get(name); own != nil && v != class {
		return own
	}
	member := findMember(v.Lineage(), name)
	switch {
	case v == class && name == "__name__":
		return Text(class.Text)
	case member.Is(Function):
		return m.bindMethod(member, v)
	case member != nil:
		return member
	case v == class && name == "values" && class.IsEnum():
		return ListOf(m.iterate(class)...)
	case v == class && name == "name" && language != code.Python:
		return Text(class.Text)
	case v != class && (name == "__class__" || name == "constructor"):
		return class
	}
	return nil
}

func (m *Machine) bindMethod(method, self *Value) *Value {
	declared := method.function.member
	switch {
	case method.IsDecorated("property", "cached_property") && self.Kind != Class,
		method.IsDecorated("classproperty"), declared != nil && declared.Is("get"):
		return m.invoke(bound(method, self), &Value{Kind: Call, At: method.At})
	case method.IsDecorated("classmethod"):
		return bound(method, self.Class.Lineage[0])
	case method.IsDecorated("staticmethod"), self.Kind == Class && method.function.scope.is(code.Python):
		return method
	}
	return bound(method, self)
}

func isConstructor(name string) bool {
	return name == "__init__" || name == "constructor" || name == "initialize"
}

// instantiate gives an instance whose arguments are those that reach its base from outside the repository.
func (m *Machine) instantiate(class, call *Value) *Value {
	instance := Instance(class)
	instance.At = call.At
	instance.takeArguments(call)
	m.addFields(instance)
	for _, base := range class.Lineage() {
		if constructor := cmp.Or(base.Members.Get("__init__"), base.Members.Get("constructor")); constructor.Is(Function) {
			m.invoke(bound(constructor, instance), call)
			break
		}
	}
	if instance.Package != "" && m.OnCall != nil {
		return cmp.Or(m.OnCall(instance), instance)
	}
	return instance
}

// Construct makes an instance of a class, with no arguments.
func (m *Machine) Construct(class *Value) *Value {
	return m.task(class.At, func() *Value { return m.instantiate(class, &Value{Kind: Call, At: class.At}) })
}

// addFields gives a JavaScript object the initial values of its fields.
func (m *Machine) addFields(instance *Value) {
	if instance.Class.File.Language != code.TypeScript || m.calls >= maxCallDepth {
		return
	}
	m.calls++
	for _, class := range slices.Backward(instance.Lineage()) {
		if class.Kind != Class {
			continue
		}
		s := class.Class.scope.child()
		s.self, s.owner = instance, class
		for _, member := range class.Class.Members {
			if member.Kind == code.Field && !member.Is("static") && member.Value != nil {
				instance.Members.Put(Entry{member.Name, m.eval(member.Value.Get(), s), member.Span})
			}
		}
	}
	m.calls--
}

func (v *Value) takeArguments(call *Value) {
	v.Items, v.Entries, v.IsOpen = call.Items, Merge(call).Entries, call.IsOpen
}

func isSuper(e *code.Expr) bool {
	return e.Is(code.Base) || e.Is(code.Call, "super") && e.Target == nil || e.Is(code.Call, "") && e.Target.Is(code.Base)
}

func (m *Machine) callSuper(e *code.Expr, s *scope) *Value {
	call, self := m.arguments(e, s), cmp.Or(s.self, m.variable("self", s), m.variable("cls", s))
	if self == nil || self.Class == nil {
		return unknown(e.Span)
	}
	name, lineage := cmp.Or(e.Name, "constructor"), self.Lineage()
	if method := findMember(lineage[slices.Index(lineage, s.owner)+1:], name); method.Is(Function) {
		return m.invoke(bound(method, self), call)
	}
	if isConstructor(name) {
		self.takeArguments(call)
		return Nothing()
	}
	return m.apply(&Value{Text: name, Of: self}, call)
}
