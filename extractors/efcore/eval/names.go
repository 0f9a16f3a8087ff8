package eval

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/symbols"
)

// bound is a member with the type that declares it.
type bound struct {
	*code.Member
	owner *clr.Type
}

func (b bound) scope() symbols.Scope { return symbols.ScopeOf(b.Owner, b.owner) }

func isStatic(member *code.Member) bool {
	return member.Is("static") || member.Is("const") || member.Kind == code.EnumValue
}

// members lists those of a name in a type and its supertypes, the most derived first.
func (m *Machine) members(t *clr.Type, name string) []bound {
	var found []bound
	for _, owner := range t.Supertypes() {
		if d := m.Symbols.DefinitionOf(owner); d != nil {
			for _, member := range d.Members(name) {
				found = append(found, bound{member, owner})
			}
		}
	}
	return found
}

func (m *Machine) dataMember(t *clr.Type, name string) bound {
	for _, found := range m.members(t, name) {
		if found.Kind != code.Method {
			return found
		}
	}
	return bound{}
}

// enclosingTypes lists the types whose static members a simple name can mean.
func (m *Machine) enclosingTypes(in *env) []*clr.Type {
	var types []*clr.Type
	for t := in.Self; t != nil; t = t.Outer {
		types = append(types, t)
	}
	return types
}

// name looks a simple name up: a variable, a member, a type, a member that "using static" brings, or a namespace.
func (m *Machine) name(in *env, e *code.Expr) Value {
	if holder := in.holder(e.Name); holder != nil {
		return holder.variables[e.Name]
	}
	if in.File == nil {
		return Unknown{}
	}
	get := m.newCall(in, e, Get)
	if in.this != nil && len(m.members(in.Self, e.Name)) > 0 {
		return m.objectMember(in.this, in.this.Type, get)
	}
	for _, t := range m.enclosingTypes(in) {
		if value, isFound := m.staticMember(t, get); isFound {
			return value
		}
	}
	if t := m.typeNamed(in, "", e); t != nil {
		return static{t}
	}
	if in.this != nil {
		if value, isFound := m.inheritedMember(in.this, get); isFound {
			return value
		}
	}
	for _, t := range m.Symbols.StaticImports(in.Scope) {
		if value, isFound := m.staticMember(t, get); isFound {
			return value
		} else if isLibraryEnum(t.Name) && !isLibraryEnum(e.Name) {
			return clr.EnumValue{Type: t, Name: e.Name}
		}
	}
	return foreign(e.Name)
}

// typeNamed is nil for a name that neither the repository nor an alias nor a type parameter gives a meaning.
func (m *Machine) typeNamed(in *env, qualifier string, e *code.Expr) *clr.Type {
	t := m.Symbols.Resolve(in.Scope, &code.TypeRef{Span: e.Span, Qualifier: qualifier, Name: e.Name, Args: e.TypeArgs})
	if t.Kind == clr.External && t.Name == clr.Keyword(e.Name) {
		return nil
	}
	if t.Kind == clr.External && m.Symbols.Alias(in.Scope, e.Name) != nil && !t.IsScalar() && !isLibraryEnum(t.Name) {
		return nil // It is the alias of a namespace.
	}
	return t
}

func lastName(path foreign) string {
	return clr.Keyword(string(path[strings.LastIndexByte(string(path), '.')+1:]))
}

func (m *Machine) selection(in *env, e *code.Expr) Value {
	target := m.evalTarget(in, e.Target)
	get := m.newCall(in, e, Get)
	switch target := target.(type) {
	case foreign:
		if t := m.typeNamed(in, string(target), e); t != nil {
			return static{t}
		}
		if isLibraryMethod(lastName(target), e.Name) {
			return &Func{receiver: target, name: e.Name, env: in}
		}
		if value, isFound := m.libraryStatic(lastName(target), get); isFound {
			return value
		}
		return target + foreign("."+e.Name)
	case *Object:
		if e.Target.Is(code.Base) && in.Self != nil {
			return m.objectMember(target, in.Self.Base(), get)
		}
	case nil:
		if e.NullSafe || e.Target.NullSafe {
			return nil
		}
	}
	return m.member(target, get)
}

// member reads a property or a field of any value.
func (m *Machine) member(target Value, get *Call) Value {
	switch target := target.(type) {
	case static:
		if value, isFound := m.staticMember(target.Type, get); isFound {
			return value
		}
		if d := m.Symbols.DefinitionOf(target.Type); d != nil {
			if nested := m.Symbols.Nested(d, get.Name, len(get.TypeArgs)); nested != nil {
				return static{m.Symbols.Instance(nested, get.TypeArgs...)}
			}
		} else if value, isFound := m.libraryStatic(target.Name, get); isFound {
			return value
		}
	case *Object:
		return m.objectMember(target, target.Type, get)
	default:
		if value, isFound := m.builtIn(target, get); isFound {
			return value
		}
		if _, isBuilder := target.(Builder); isBuilder {
			return m.unknownPart()
		}
		// A property may have the name of its own type, as in "Status Status".
		if t := m.TypeOf(target); t != nil && t.Kind == clr.Enum {
			return m.member(static{t}, get)
		}
	}
	return Unknown{}
}

// objectMember reads a member as the class "from" and its bases declare it.
func (m *Machine) objectMember(self *Object, from *clr.Type, get *Call) Value {
	if value, isSet := self.fields[get.Name]; isSet {
		return value
	}
	for _, found := range m.members(from, get.Name) {
		switch {
		case found.Kind == code.Method:
			return &Func{receiver: self, name: get.Name, typeArgs: get.TypeArgs, env: get.env}
		case isStatic(found.Member):
			value, _ := m.staticMember(found.owner, get)
			return value
		case !found.Is("abstract"):
			return m.read(self, found)
		}
	}
	if value, isFound := m.inheritedMember(self, get); isFound {
		return value
	}
	return Unknown{}
}

// inheritedMember finds a parameter of a primary constructor, or a member of an external base class.
func (m *Machine) inheritedMember(self *Object, get *Call) (Value, bool) {
	for _, owner := range self.Type.Lineage() {
		if holder := self.captured[owner].holder(get.Name); holder != nil {
			return holder.variables[get.Name], true
		}
	}
	return m.Environment.Inherited(self, get)
}

// read runs a property's getter, or else gives a member its initial value.
func (m *Machine) read(self *Object, found bound) Value {
	m.Symbols.Use(found.File)
	in := m.methodEnv(found, self)
	in.returns = found.Type
	getter := found.Body.Get()
	if accessor := found.Accessor("get"); getter == nil && accessor != nil {
		getter = accessor.Body.Get()
	}
	// Meanwhile the member is unknown, which ends any cycle.
	self.set(found.Name, Unknown{})
	if getter != nil {
		if found.Is("override") {
			delete(self.fields, found.Name) // It may read the same member of its base.
		}
		value := m.run(in, getter)
		delete(self.fields, found.Name)
		return value
	}
	var value Value
	if initial := found.Value.Get(); initial != nil {
		value = m.run(in, initial)
	} else if isStatic(found.Member) {
		value = Unknown{m.Symbols.Resolve(in.Scope, found.Type)}
	} else {
		value = m.zero(m.Symbols.Resolve(in.Scope, found.Type))
	}
	self.set(found.Name, value)
	return value
}

// staticSide holds a class's static fields. Making it runs the static constructor.
func (m *Machine) staticSide(t *clr.Type) *Object {
	side := m.statics[t]
	if side != nil {
		return side
	}
	side = &Object{Type: t}
	m.statics[t] = side
	d := m.Symbols.DefinitionOf(t)
	if d == nil {
		return side
	}
	doubt := m.doubt
	m.doubt = nil
	if t.Kind == clr.Enum {
		m.numberEnum(side, d)
	}
	for _, constructor := range d.Members(symbols.ConstructorName) {
		if constructor.Is("static") {
			m.run(m.methodEnv(bound{constructor, t}, nil), constructor.Body.Get())
		}
	}
	m.doubt = doubt
	return side
}

func (m *Machine) numberEnum(side *Object, d *symbols.Definition) {
	next := int64(0)
	for _, member := range d.First().Members {
		if written := member.Value.Get(); written != nil {
			switch value := m.eval(m.methodEnv(bound{member, side.Type}, nil), written).(type) {
			case int64:
				next = value
			case clr.EnumValue:
				next = value.Number
			case string:
				for _, letter := range value {
					next = int64(letter)
				}
			}
		}
		side.set(member.Name, clr.EnumValue{Type: side.Type, Name: member.Name, Number: next})
		next++
	}
}

func (m *Machine) staticMember(t *clr.Type, get *Call) (Value, bool) {
	all := m.members(t, get.Name)
	at := slices.IndexFunc(all, func(found bound) bool { return isStatic(found.Member) })
	if at < 0 {
		return nil, false
	}
	found := all[at]
	if found.Kind == code.Method {
		return &Func{receiver: static{t}, name: get.Name, typeArgs: get.TypeArgs, env: get.env}, true
	}
	side := m.staticSide(found.owner)
	value, isSet := side.fields[get.Name]
	if !isSet {
		value = m.read(side, found)
	}
	// An empty static list that others can reach is one that the application fills as it starts.
	if list, isList := value.(*List); isList && len(list.Items) == 0 && found.Is("public") {
		return Unknown{m.Symbols.Resolve(found.scope(), found.Type)}, true
	}
	return value, true
}
