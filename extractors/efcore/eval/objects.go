package eval

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/symbols"
)

// create evaluates "new". The type is nil where neither it nor its place states one.
func (m *Machine) create(in *env, e *code.Expr, t *clr.Type) Value {
	if t == nil || m.isProbing {
		return Unknown{t}
	}
	c := &Call{Machine: m, Name: t.Name, env: in}
	m.evalArguments(c, e.Args)
	made := m.instantiate(t, c)
	for _, entry := range e.Body.Items() {
		switch made := made.(type) {
		case *Object:
			m.initialise(in, made, entry)
		case *List:
			if entry.Is(code.List) && e.Type != nil {
				made.add(m.evalAs(in, entry, e.Type.Arg(0)))
			} else {
				made.add(m.item(in, entry, t.Element()))
			}
		case *dictionary:
			if entry.Key != nil {
				made.put(m, m.eval(in, entry.Key), m.eval(in, entry))
			} else if len(entry.Args) == 2 {
				made.put(m, m.eval(in, entry.Args[0]), m.eval(in, entry.Args[1]))
			}
		}
	}
	return made
}

func (m *Machine) initialise(in *env, made *Object, entry *code.Expr) {
	var expected *clr.Type
	if entry.Is(code.New) && entry.Type == nil {
		if member := made.Type.Member(entry.Label); member != nil {
			expected = member.Type()
		}
	}
	made.set(entry.Label, m.item(in, entry, expected))
}

// item evaluates an expression whose place gives it a type, which may be nil.
func (m *Machine) item(in *env, e *code.Expr, expected *clr.Type) Value {
	if e.Is(code.New) && e.Type == nil {
		return m.create(in, e, expected)
	}
	return m.eval(in, e)
}

func (m *Machine) instantiate(t *clr.Type, c *Call) Value {
	if t.Kind == clr.External {
		if made, isKnown := m.createLibrary(t, c); isKnown {
			return made
		}
	}
	made := &Object{Type: t}
	m.construct(made, t, c)
	return made
}

// Instantiate makes an object as dependency injection would. A parameter whose type is a class of the
// repository gets an instance with its default settings, and any other is Unknown.
func (m *Machine) Instantiate(t *clr.Type) *Object { return m.inject(t, 0) }

// InstantiateContext is Instantiate for a DbContext, of whose constructors only the assignments count.
func (m *Machine) InstantiateContext(t *clr.Type) *Object {
	m.isMakingContext = true
	made := m.inject(t, 0)
	m.isMakingContext = false
	return made
}

const maxInjection = 3

func (m *Machine) inject(t *clr.Type, depth int) *Object {
	c := &Call{Machine: m, Name: t.Name}
	constructors := m.callables(t, symbols.ConstructorName)
	if len(constructors) > 0 {
		chosen := slices.MaxFunc(constructors, func(a, b bound) int { return injectability(a, depth) - injectability(b, depth) })
		for _, parameter := range chosen.Parameters {
			if parameter.Default != nil {
				break
			}
			c.Args = append(c.Args, m.injected(chosen.scope(), parameter.Type, depth))
		}
	}
	made := &Object{Type: t}
	m.construct(made, t, c)
	return made
}

// injectability prefers a context's constructor with the most parameters, and an option class's with the fewest.
func injectability(constructor bound, depth int) int {
	if depth > 0 {
		return -len(constructor.Parameters)
	}
	return len(constructor.Parameters)
}

func (m *Machine) injected(s symbols.Scope, written *code.TypeRef, depth int) Value {
	if written == nil || depth >= maxInjection {
		return Unknown{}
	}
	if !isSettings(written.Name) {
		return Unknown{m.Symbols.Resolve(s, written)}
	}
	if written.Is("IOptions", "IOptionsSnapshot", "IOptionsMonitor") {
		wrapper, value := &Object{}, m.injected(s, written.Arg(0), depth)
		wrapper.set("Value", value)
		wrapper.set("CurrentValue", value)
		return wrapper
	}
	t := m.Symbols.Resolve(s, written)
	if t.Kind != clr.Class || t.IsAbstract {
		return Unknown{t}
	}
	return m.inject(t, depth+1)
}

// isSettings goes by a class's name, so that the services which a context is given are never constructed.
func isSettings(name string) bool {
	return containsAny(name, "Options", "Settings", "Config") && name != "DbContextOptions"
}

// construct runs the constructors of one class of an object, and through them those of its bases.
// Those that are already running are no candidates, which settles a choice that unknown arguments leave open.
func (m *Machine) construct(made *Object, t *clr.Type, c *Call, running ...*code.Member) {
	d := m.Symbols.DefinitionOf(t)
	if d == nil {
		made.BaseArgs, made.baseCall = c.Args, c
		return
	}
	m.enter()
	defer m.leave()
	constructor, arguments := m.choose(slices.DeleteFunc(m.callables(t, symbols.ConstructorName), func(b bound) bool {
		return slices.Contains(running, b.Member)
	}), c)
	if constructor.Member == nil {
		m.constructBase(made, t, nil, nil)
		return
	}
	in := newEnv(constructor.scope(), made)
	m.bind(in, constructor.Parameters, arguments)
	if constructor.Name == "" {
		if made.captured == nil {
			made.captured = map[*clr.Type]*env{}
		}
		made.captured[t] = in
		m.constructBase(made, t, in, constructor.Owner.BaseArguments)
		return
	}
	if chained := constructor.Value.Get(); chained != nil && chained.Target.Is(code.This) {
		next := &Call{Machine: m, env: in}
		m.evalArguments(next, chained.Args)
		m.construct(made, t, next, append(running, constructor.Member)...)
	} else {
		m.constructBase(made, t, in, chained.Items())
	}
	m.Symbols.Use(constructor.File)
	in.onlyAssigns = m.isMakingContext && t.UnknownBase() != nil
	m.run(in, constructor.Body.Get())
}

func (m *Machine) constructBase(made *Object, t *clr.Type, in *env, written []*code.Expr) {
	if lineage := t.Lineage(); len(lineage) > 1 && !slices.Contains(lineage[1].Lineage(), t) {
		c := &Call{Machine: m, env: in}
		m.evalArguments(c, written)
		m.construct(made, lineage[1], c)
	}
}

func (m *Machine) list(in *env, e *code.Expr, declared *code.TypeRef) Value {
	list := &List{}
	for i, written := range e.Args {
		switch {
		case written.Is(code.Unary, "..."):
			spread, isKnown := items(m.eval(in, written.Target))
			if !isKnown {
				return Unknown{}
			}
			m.Spend(len(spread))
			list.Items = append(list.Items, spread...)
		case declared != nil && len(declared.Args) == 1:
			list.Items = append(list.Items, m.evalAs(in, written, declared.Args[0]))
		default:
			list.Items = append(list.Items, m.eval(in, written))
		}
		if e.Name == "()" && written != nil {
			list.labels = append(list.labels, cmp.Or(tupleLabel(declared, i), written.Label, written.Name))
		}
	}
	return list
}

func (m *Machine) anonymous(in *env, e *code.Expr) Value {
	if e.Name == "with" {
		return Unknown{}
	}
	made := &Object{}
	for _, entry := range e.Args {
		made.order = append(made.order, entry.Label)
		made.set(entry.Label, m.eval(in, entry))
	}
	return made
}

// tupleLabel is the name that a tuple type gives to one of its items, or "".
func tupleLabel(tuple *code.TypeRef, position int) string {
	if tuple == nil || tuple.Shape != code.TupleOf || tuple.Arg(position) == nil {
		return ""
	}
	rest := tuple.File.Content[min(tuple.Arg(position).End, tuple.End):tuple.End]
	return strings.TrimSpace(rest[:max(strings.IndexAny(rest, ",)"), 0)])
}
