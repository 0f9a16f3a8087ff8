package symbols

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
)

// Scope is a place in source, from which names are looked up.
type Scope struct {
	File *code.File
	// Part is the declaration that the place is in, and Self its type with the arguments bound. Both may be nil.
	Part *code.Type
	Self *clr.Type
	// Bindings holds a method's type arguments.
	Bindings map[string]*clr.Type
}

// ScopeOf is the scope inside one declaration of a type.
func ScopeOf(part *code.Type, self *clr.Type) Scope {
	return Scope{File: part.File, Part: part, Self: self}
}

// Namespace is the namespace that the scope is in.
func (s Scope) Namespace() string {
	part := s.Part
	for part != nil && part.Outer != nil {
		part = part.Outer
	}
	if part == nil {
		return ""
	}
	return part.Namespace
}

// Bound is the argument of a type parameter that is in scope.
func (s Scope) Bound(name string) (*clr.Type, bool) {
	if t, isBound := s.Bindings[name]; isBound {
		return t, true
	}
	if s.Part != nil && s.Self != nil {
		for i, parameter := range s.Part.TypeParameters {
			if parameter.Name == name && i < len(s.Self.Args) {
				return s.Self.Args[i], true
			}
		}
	}
	return nil, false
}

type lookupKey struct {
	file            *code.File
	part            *code.Type
	qualifier, name string
	arity           int
}

// Usings lists the using directives that hold in a scope.
func (t *Table) Usings(s Scope) []*code.Import {
	if s.File.Path == "" {
		return s.File.Imports
	}
	return slices.Concat(s.File.Imports, t.globalUsings(t.AssemblyOf(s.File.Path)))
}

// Lookup finds a declared type by C#'s rules, or returns nil.
func (t *Table) Lookup(s Scope, qualifier, name string, arity int) *Definition {
	if s.File.Path == "" || len(t.index.Declaring(name)) == 0 {
		return t.inLibrary(s, name, arity)
	}
	key := lookupKey{s.File, s.Part, qualifier, name, arity}
	d, isKnown := t.found[key]
	if !isKnown {
		t.found[key] = nil // A base list may lead back here.
		if d = t.inRepository(s, strings.TrimPrefix(strings.TrimPrefix(qualifier, "global."), "global::"), name, arity); d == nil {
			d = t.inLibrary(s, name, arity)
		}
		t.found[key] = d
	}
	return d
}

func (t *Table) inRepository(s Scope, qualifier, name string, arity int) *Definition {
	if nested := t.nestedInScope(s, qualifier, name, arity); nested != nil {
		return nested
	}
	containers := t.containers(s, qualifier)
	from := t.AssemblyOf(s.File.Path)
	// A project that is out of sight may still be reached, as a package that the repository also builds.
	for _, isVisible := range []bool{true, false} {
		if !isVisible && isLibraryName(name) {
			break
		}
		var best *Definition
		bestRank := len(containers)
		for _, d := range t.candidates(nameIn{name, from, isVisible}) {
			container := strings.TrimSuffix(strings.TrimSuffix(d.First().FullName(), name), ".")
			if rank := slices.Index(containers, container); rank >= 0 && rank < bestRank && len(d.First().TypeParameters) == arity {
				best, bestRank = d, rank
			}
		}
		if best != nil {
			return best
		}
	}
	if from.Project != nil || qualifier != "" || isLibraryName(name) {
		return nil
	}
	// With no project, the usings that it would add are unknown.
	all := t.candidates(nameIn{name, from, true})
	if len(all) == 1 && all[0].Outer == nil && len(all[0].First().TypeParameters) == arity {
		return all[0]
	}
	return nil
}

func isLibraryName(name string) bool {
	plain := &clr.Type{Name: clr.Keyword(name), Args: []*clr.Type{{}}}
	return plain.IsScalar() && !clr.IsSpatial(name) && name != "Period" && name != "Color" || plain.Element() != nil
}

// nestedInScope looks among the nested types of the enclosing types and of their bases.
func (t *Table) nestedInScope(s Scope, qualifier, name string, arity int) *Definition {
	if qualifier != "" {
		dot := strings.LastIndexByte(qualifier, '.')
		if outer := t.Lookup(s, qualifier[:max(dot, 0)], qualifier[dot+1:], 0); outer != nil {
			return t.Nested(outer, name, arity)
		}
		return nil
	}
	for part := s.Part; part != nil; part = part.Outer {
		if d := t.Nested(t.Define(part), name, arity); d != nil {
			return d
		}
	}
	return nil
}

// Nested finds a type inside another or inside one of its base classes.
func (t *Table) Nested(outer *Definition, name string, arity int) *Definition {
	for depth := 0; outer != nil && depth < 32; depth++ {
		for _, part := range outer.Parts {
			for _, nested := range part.Nested {
				if nested.Name == name && len(nested.TypeParameters) == arity {
					return t.Define(nested)
				}
			}
		}
		first := outer.First()
		if len(first.Bases) == 0 || first.Kind != code.Class {
			break
		}
		base := first.Bases[0]
		outer = t.Lookup(ScopeOf(first, nil), base.Qualifier, base.Name, len(base.Args))
	}
	return nil
}

// containers lists the namespaces and types in which a name with that qualifier may be, nearest first.
func (t *Table) containers(s Scope, qualifier string) []string {
	usings := t.Usings(s)
	head, rest, _ := strings.Cut(qualifier, ".")
	var containers []string
	for _, using := range usings {
		if using.Alias != "" && using.Alias == head {
			containers = append(containers, join(using.Module, rest))
		}
	}
	for _, namespace := range enclosing(s.Namespace()) {
		containers = append(containers, join(namespace, qualifier))
		for _, using := range usings {
			if using.Name == "*" && using.Namespace == namespace {
				for _, outer := range enclosing(namespace) {
					containers = append(containers, join(join(outer, using.Module), qualifier))
				}
			}
		}
	}
	return containers
}

// enclosing lists a namespace and those around it, down to the global one.
func enclosing(namespace string) []string {
	all := []string{namespace}
	for namespace != "" {
		namespace = namespace[:max(strings.LastIndexByte(namespace, '.'), 0)]
		all = append(all, namespace)
	}
	return all
}

func join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// Alias is the type that a using alias stands for, or nil.
func (t *Table) Alias(s Scope, name string) *clr.Type {
	find := func(usings []*code.Import) *code.Import {
		if at := slices.IndexFunc(usings, func(using *code.Import) bool { return using.Alias == name }); at >= 0 {
			return usings[at]
		}
		return nil
	}
	using := find(s.File.Imports)
	if using == nil && s.File.Path != "" {
		using = find(t.globalUsings(t.AssemblyOf(s.File.Path)))
	}
	if using == nil {
		return nil
	}
	written := using.Type
	if written == nil {
		written = code.NamedType(using.Span, using.Module)
	}
	return t.resolve(Scope{File: s.File, Part: s.Part}, written, false)
}

// StaticImports lists the declared types whose members "using static" brings into scope.
func (t *Table) StaticImports(s Scope) []*clr.Type {
	var types []*clr.Type
	for _, using := range t.Usings(s) {
		if written := code.NamedType(using.Span, using.Module); using.IsStatic {
			types = append(types, t.Resolve(Scope{File: s.File, Part: s.Part}, written))
		}
	}
	return types
}

// Extensions lists the extension methods of a name, those whose namespaces are in scope first.
func (t *Table) Extensions(s Scope, name string) []*code.Member {
	if s.File.Path == "" || len(t.index.Extending(name)) == 0 {
		return t.LibraryExtensions(name)
	}
	var inScope, others []*code.Member
	from := t.AssemblyOf(s.File.Path)
	for _, isVisible := range []bool{true, false} {
		for _, path := range t.index.Extending(name) {
			if t.Sees(from, t.AssemblyOf(path)) != isVisible || !t.IsCompiled(path) {
				continue
			}
			containers := t.containers(s, "")
			for _, part := range t.File(path).Types {
				for _, member := range t.Define(part).Members(name) {
					switch {
					case member.Owner != part || !member.IsExtension():
					case slices.Contains(containers, part.Namespace) || slices.Contains(containers, part.FullName()):
						inScope = append(inScope, member)
					case from.Project == nil:
						others = append(others, member)
					}
				}
			}
		}
		if len(inScope) > 0 {
			return inScope
		}
	}
	return append(others, t.LibraryExtensions(name)...)
}
