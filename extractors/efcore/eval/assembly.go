package eval

import (
	"cmp"
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/symbols"
	"erkb/extractors/repo"
)

// Assembly is a project's assembly. The zero value stands for whichever ones the application loads at run time.
type Assembly struct{ of *symbols.Assembly }

// Class implements Host.
func (Assembly) Class() (string, []*clr.Type) { return "Assembly", nil }

// Invoke implements Host.
func (a Assembly) Invoke(c *Call) (Value, bool) {
	switch c.Name {
	case "GetTypes", "GetExportedTypes", "DefinedTypes", "ExportedTypes":
		declared := c.Symbols.Declared(c.holds(a))
		c.Spend(len(declared))
		sketches := &List{Items: make([]Value, len(declared))}
		for i := range declared {
			sketches.Items[i] = sketch{declared[i]}
		}
		return sketches, true
	case "GetName":
		return a, true
	case "Name", "FullName":
		if a.of != nil && a.of.Project != nil {
			return cmp.Or(a.of.Project.Property("AssemblyName"), a.of.Project.Name), true
		}
	}
	return nil, false
}

// HomeAssembly is Home as a value.
func (m *Machine) HomeAssembly() Assembly { return Assembly{m.Home} }

// holds tells which of the repository's assemblies a value stands for.
func (m *Machine) holds(a Assembly) func(*symbols.Assembly) bool {
	if a.of != nil {
		return func(other *symbols.Assembly) bool { return other == a.of }
	}
	m.Environment.Unresolved(nil, m.Location(),
		"which assemblies are loaded is known only at run time; every project that is related to the context's and holds no tests was searched")
	return m.isInApplication
}

// isInApplication reports whether an assembly may be loaded together with the context's, outside tests.
func (m *Machine) isInApplication(a *symbols.Assembly) bool {
	isRelated := m.Symbols.Sees(a, m.Home) || m.Symbols.Sees(m.Home, a)
	return a == m.Home || isRelated && (a.Project == nil || !a.Project.IsTest() && !repo.InTestFolder(a.Project.Dir))
}

func (m *Machine) sorted(definitions []*symbols.Definition) []*clr.Type {
	types := make([]*clr.Type, len(definitions))
	for i, d := range definitions {
		types[i] = m.Symbols.Instance(d)
	}
	slices.SortStableFunc(types, func(a, b *clr.Type) int { return cmp.Compare(a.FullName(), b.FullName()) })
	return types
}

// Implementers lists, in order of name, an assembly's classes that can be made and that have a supertype of
// one of the names. It parses no other types.
func (m *Machine) Implementers(a Assembly, names ...string) []*clr.Type {
	holds := m.holds(a)
	found := m.sorted(m.Symbols.Deriving(func(path string) bool { return holds(m.Symbols.AssemblyOf(path)) }, names...))
	return slices.DeleteFunc(found, func(t *clr.Type) bool {
		takesNothing := func(constructor bound) bool { return len(constructor.Parameters) == 0 }
		constructors := m.callables(t, symbols.ConstructorName)
		return t.IsAbstract || t.IsOpen || len(constructors) > 0 && !slices.ContainsFunc(constructors, takesNothing) ||
			!slices.ContainsFunc(names, func(name string) bool { return t.Supertype(name) != nil })
	})
}

func (m *Machine) assemblyStatic(typeName string, c *Call) (Value, bool) {
	switch typeName + "." + c.Name {
	case "Assembly.GetExecutingAssembly":
		if c.env != nil && c.env.File != nil {
			return Assembly{m.Symbols.AssemblyOf(c.env.File.Path)}, true
		}
	case "Assembly.GetCallingAssembly":
		return Assembly{m.Home}, true
	case "Assembly.GetAssembly":
		return m.member(c.Arg(0), &Call{Machine: m, Name: "Assembly", Form: Get}), true
	case "Assembly.Load", "Assembly.LoadFrom", "Assembly.GetEntryAssembly":
		name, _ := c.Arg(0).(string)
		return Assembly{m.Symbols.AssemblyNamed(name)}, true
	case "CurrentDomain.GetAssemblies":
		holds := m.holds(Assembly{})
		loaded := &List{}
		for _, candidate := range m.Symbols.Assemblies() {
			if holds(candidate) {
				loaded.Items = append(loaded.Items, Assembly{candidate})
			}
		}
		return loaded, true
	}
	return nil, false
}
