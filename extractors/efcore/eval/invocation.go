package eval

import (
	"fmt"
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/symbols"
)

func (m *Machine) newCall(in *env, e *code.Expr, form Form) *Call {
	c := &Call{Machine: m, Name: e.Name, Form: form, env: in, tree: e}
	for _, written := range e.TypeArgs {
		c.TypeArgs = append(c.TypeArgs, m.Symbols.Resolve(in.Scope, written))
	}
	return c
}

func (m *Machine) evalArguments(c *Call, written []*code.Expr) {
	c.Args = make([]Value, len(written))
	for i, argument := range written {
		c.Args[i] = m.eval(c.env, argument)
		if argument != nil && argument.Label != "" {
			if c.labels == nil {
				c.labels = make([]string, len(written))
			}
			c.labels[i] = argument.Label
		}
	}
}

func (m *Machine) call(in *env, e *code.Expr) Value {
	if e.Target == nil && e.Name == "nameof" && len(e.Args) == 1 && e.Args[0] != nil {
		return e.Args[0].Name
	}
	receiver := m.evalTarget(in, e.Target)
	if _, isHost := receiver.(Host); isHost && m.Environment.Skips(e.Name) {
		return receiver
	}
	if receiver == nil && e.Target != nil && (e.NullSafe || e.Target.NullSafe) {
		return nil
	}
	c := m.newCall(in, e, Method)
	m.evalArguments(c, e.Args)
	site := m.site
	if e.File != nil && e.File.Path != "" {
		m.site = e
	}
	var result Value
	switch {
	case e.Target == nil:
		result = m.callByName(c)
	case e.Target.Is(code.Base) && in.this != nil && in.Self != nil:
		result = m.callObject(in.this, in.Self.Base(), c)
	default:
		result = m.dispatch(receiver, c)
	}
	m.site = site
	return result
}

// Invoke calls a method of any value.
func (m *Machine) Invoke(receiver Value, method string, args ...Value) Value {
	return m.dispatch(receiver, &Call{Machine: m, Name: method, Args: args})
}

// InvokeDeclared calls a method if the repository declares one that takes the arguments.
func (m *Machine) InvokeDeclared(self *Object, method string, args ...Value) (Value, bool) {
	return m.callBest(m.members(self.Type, method), self, &Call{Machine: m, Name: method, Args: args})
}

// callByName calls what a simple name means.
func (m *Machine) callByName(c *Call) Value {
	in := c.env
	if holder := in.holder(c.Name); holder != nil {
		if f, isFunc := holder.variables[c.Name].(*Func); isFunc {
			return m.apply(f, c)
		}
		return m.unresolved(nil, c)
	}
	if in.this != nil && len(m.members(in.Self, c.Name)) > 0 {
		return m.callObject(in.this, in.this.Type, c)
	}
	for _, t := range m.enclosingTypes(in) {
		if result, isFound := m.callStatic(t, c); isFound {
			return result
		}
	}
	for _, t := range m.Symbols.StaticImports(in.Scope) {
		if result, isFound := m.callStatic(t, c); isFound {
			return result
		}
	}
	if len(c.Args) == 2 && (c.Name == "Equals" || c.Name == "ReferenceEquals") {
		return m.callLibrary("object", c)
	}
	if in.this != nil {
		return m.callObject(in.this, in.this.Type, c)
	}
	return m.unresolved(nil, c)
}

func (m *Machine) callStatic(t *clr.Type, c *Call) (Value, bool) {
	candidates := m.members(t, c.Name)
	if result, isFound := m.callBest(candidates, nil, c); isFound {
		return result, true
	}
	if len(candidates) > 0 && candidates[0].Kind != code.Method {
		if f, isFunc := m.member(static{t}, &Call{Machine: m, Name: c.Name, Form: Get}).(*Func); isFunc {
			return m.apply(f, c), true
		}
	}
	return nil, false
}

// callObject calls a method as the class "from" and its bases declare it.
func (m *Machine) callObject(self *Object, from *clr.Type, c *Call) Value {
	candidates := m.members(from, c.Name)
	if result, isFound := m.callBest(candidates, self, c); isFound {
		return result
	}
	if len(candidates) > 0 && candidates[0].Kind != code.Method || self.fields[c.Name] != nil {
		if f, isFunc := m.objectMember(self, from, c).(*Func); isFunc {
			return m.apply(f, c)
		}
	}
	if c.Name == "GetType" && self.Type != nil {
		return self.Type
	}
	if result, isFound := m.Environment.Inherited(self, c); isFound {
		return result
	}
	if result, isFound := m.callExtension(self, c); isFound {
		return result
	}
	if self.Native != nil {
		return m.dispatch(self.Native, c)
	}
	return m.unresolved(nil, c)
}

// dispatch calls a method of any value: its own, or an extension method from the repository.
func (m *Machine) dispatch(receiver Value, c *Call) Value {
	switch receiver := receiver.(type) {
	case *Object:
		return m.callObject(receiver, receiver.Type, c)
	case *Func:
		if c.Name == "" || c.Name == "Invoke" {
			return m.apply(receiver, c)
		}
		return receiver
	case static:
		if result, isFound := m.callStatic(receiver.Type, c); isFound {
			return result
		}
		return m.callLibrary(receiver.Name, c)
	case foreign:
		return m.callLibrary(lastName(receiver), c)
	case Builder:
		return m.callBuilder(receiver, c)
	}
	if !IsUnknown(receiver) {
		if result, isFound := m.builtIn(receiver, c); isFound {
			return result
		}
	}
	if result, isFound := m.callExtension(receiver, c); isFound {
		return result
	}
	if unknown, isUnknown := receiver.(Unknown); isUnknown {
		if result, isFound := m.unknownMember(unknown, c); isFound {
			return result
		}
	}
	return m.unresolved(nil, c)
}

func (m *Machine) callLibrary(typeName string, c *Call) Value {
	if result, isFound := m.libraryStatic(typeName, c); isFound {
		return result
	}
	if builder, isBuilder := c.Arg(0).(Builder); isBuilder {
		return m.callBuilder(builder, c.Shifted())
	}
	return m.unresolved(nil, c)
}

func (m *Machine) callBuilder(builder Builder, c *Call) Value {
	if m.callTuned(builder, c) {
		return builder
	}
	// An argument of one of the repository's own types points to an overload of the repository's own.
	isOwn := func(v Value) bool { t := m.TypeOf(v); return t != nil && t.Kind != clr.External }
	triedExtension := slices.ContainsFunc(c.Args, isOwn) && m.depth < MaxDepth/2
	if triedExtension {
		if result, isFound := m.callExtension(builder, c); isFound {
			return result
		}
	}
	result, isFound := builder.Invoke(c)
	switch {
	case isFound && c.IsUnresolved:
		m.Environment.Unresolved(builder, m.Location(), fmt.Sprintf("an argument of %s is known only at run time", c.Name))
	case isFound && m.doubt != nil && (c.Form == Set || !isQuestion(c.Name)):
		subject, isHost := result.(Builder)
		if !isHost {
			subject = builder
		}
		m.Environment.Unresolved(subject, startOf(m.doubt.Span), "this condition or sequence is known only at run time; the configuration that depends on it was applied")
	case isFound:
	default:
		if !triedExtension {
			if result, isFound = m.callExtension(builder, c); isFound {
				return result
			}
		}
		return m.unresolved(builder, c)
	}
	return result
}

// isQuestion reports whether a method of EF's metadata only reads.
func isQuestion(method string) bool {
	return len(method) > 3 && method[:3] == "Get" || len(method) > 4 && method[:4] == "Find"
}

func (m *Machine) callTuned(builder Builder, c *Call) bool {
	if c.tree == nil || c.Form != Method {
		return false
	}
	tuning := m.Symbols.Tuning(c.tree)
	if tuning == nil {
		return false
	}
	values := map[string]Value{}
	for name, written := range tuning {
		values[name] = m.eval(c.env, written)
	}
	m.Environment.Tuned(builder, values, c)
	return true
}

// unresolved reports a call that could not be evaluated if a builder took part in it. Such a call on a
// builder is taken to return that builder, so that the rest of its chain still counts.
func (m *Machine) unresolved(receiver Builder, c *Call) Value {
	subject := receiver
	if subject == nil {
		subject = builderAmong(c.Args, 1)
	}
	if subject != nil && !m.isProbing && !isQuestion(c.Name) {
		m.Environment.Unresolved(subject, m.Location(), fmt.Sprintf("cannot evaluate %s: erkb does not know it, and its source is not in sight", c.Name))
	}
	if receiver != nil && !isQuestion(c.Name) {
		return receiver
	}
	if subject != nil {
		return m.unknownPart()
	}
	return m.resultOfLibrary("", c)
}

// builderAmong finds a builder among values, or in the lists among them down to some depth.
func builderAmong(values []Value, depth int) Builder {
	for _, value := range values {
		builder, _ := value.(Builder)
		if list, isList := value.(*List); isList && depth > 0 {
			builder = builderAmong(list.Items, depth-1)
		}
		if builder != nil {
			return builder
		}
	}
	return nil
}

func (m *Machine) callExtension(receiver Value, c *Call) (Value, bool) {
	if c.env == nil || c.env.File == nil || c.Form != Method {
		return nil, false
	}
	candidates := m.withOwners(m.Symbols.Extensions(c.env.Scope, c.Name))
	if candidates == nil {
		return nil, false
	}
	extended := *c
	extended.Args = slices.Concat([]Value{receiver}, c.Args)
	if c.labels != nil {
		extended.labels = slices.Concat([]string{""}, c.labels)
	}
	return m.callBest(candidates, nil, &extended)
}

func (m *Machine) withOwners(members []*code.Member) []bound {
	var all []bound
	for _, member := range members {
		all = append(all, bound{member, m.Symbols.Instance(m.Symbols.Define(member.Owner))})
	}
	return all
}

// InvokeBuiltIn calls an extension method of a package that erkb knows.
func (m *Machine) InvokeBuiltIn(method string, typeArgs []*clr.Type, args ...Value) {
	m.callBest(m.withOwners(m.Symbols.LibraryExtensions(method)), nil, &Call{Machine: m, Name: method, TypeArgs: typeArgs, Args: args})
}

// Apply calls a lambda or a method group. Anything else that is not null is reported, if it was handed a builder.
func (m *Machine) Apply(f Value, args ...Value) Value {
	c := &Call{Machine: m, Name: "the delegate", Args: args}
	if function, isFunc := f.(*Func); isFunc {
		return m.apply(function, c)
	}
	if f == nil {
		return nil
	}
	return m.unresolved(nil, c)
}

func (m *Machine) apply(f *Func, c *Call) Value {
	if f.tree == nil {
		group := *c
		group.Form, group.labels = Method, nil
		group.Name, group.TypeArgs, group.env, group.tree = f.name, f.typeArgs, f.env, nil
		return m.dispatch(f.receiver, &group)
	}
	in := &env{frame: &frame{Scope: f.env.Scope, this: f.env.this, returns: f.tree.Type}, outer: f.env}
	arguments, _ := arrange(f.tree.Params, c)
	if len(f.tree.TypeArgs) > 0 {
		names := make([]string, len(f.tree.TypeArgs))
		for i, parameter := range f.tree.TypeArgs {
			names[i] = parameter.Name
		}
		in.Bindings = m.infer(in.Bindings, names, f.tree.Params, arguments, c)
	}
	m.bind(in, f.tree.Params, arguments)
	return m.run(in, f.tree.Body)
}

// run evaluates the body of a method, a getter or a lambda.
func (m *Machine) run(in *env, body *code.Expr) Value {
	m.enter()
	if body.Is(code.Block) {
		in.result = Unknown{}
		m.block(in, body.Args)
	} else {
		in.result = m.evalAs(in, body, in.returns)
	}
	m.leave()
	if in.yielded != nil {
		return in.yielded
	}
	return in.result
}

// ResultType is the type that a lambda returns for an argument of some type, or nil.
func (m *Machine) ResultType(f *Func, argument *clr.Type) *clr.Type {
	wasProbing := m.isProbing
	m.isProbing = true
	result := m.Apply(f, Unknown{argument})
	m.isProbing = wasProbing
	return m.TypeOf(result)
}

// ParameterType works out the type of a lambda's parameter from the method or constructor that it is passed to.
func (m *Machine) ParameterType(f *Func, result *clr.Type) *clr.Type {
	if f.tree == nil || len(f.tree.Params) != 1 {
		return nil
	}
	parameter := f.tree.Params[0]
	if parameter.Type != nil {
		return m.Symbols.Resolve(f.env.Scope, parameter.Type)
	}
	for e := range f.tree.Body.All() {
		at := slices.IndexFunc(e.Args, func(argument *code.Expr) bool { return argument.Is(code.Name, parameter.Name) })
		switch {
		case e.Is(code.Call, "Parse", "Deserialize", "DeserializeObject", "Split", "FromName", "IsNullOrEmpty", "IsNullOrWhiteSpace"):
			return m.Symbols.Library("string")
		case at >= 0 && (e.Is(code.New) || e.Is(code.Call)) && result != nil:
			name := e.Name
			if e.Is(code.New) {
				name = symbols.ConstructorName
			}
			for _, found := range m.callables(result.Unwrapped(), name) {
				if at < len(found.Parameters) {
					return m.Symbols.Resolve(found.scope(), found.Parameters[at].Type)
				}
			}
		}
	}
	return nil
}
