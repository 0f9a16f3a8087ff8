package code

import (
	"slices"
	"strings"
)

// maxHops bounds a chain of imports, aliases or constants, which may be a cycle.
const maxHops = 32

// Program follows names across the files of one language. It parses only the files that a name leads to,
// and is safe for concurrent use.
type Program struct {
	// File reads a file of the repository, once per job.
	File func(path string) *File
	// Resolve returns the files of the repository that a module, as a file imports it, stands for.
	Resolve func(from, module string) []string
	// Near, if set, returns the other files that may declare a name which a file sees with no import.
	Near func(from, name string) []string
	// Declares, if set, tells without parsing that a file of a module does not declare a name.
	Declares func(path, name string) bool
	// Submodule, if set, names the module that is found under a name in another.
	Submodule func(module, name string) string
}

// Symbol is what a name stands for. The zero Symbol is a name that is unknown or built in.
type Symbol struct {
	Type   *Type
	Member *Member
	// External is the dotted name of something from another package: "django.db.models.Model".
	External string

	// from and module are set for a module.
	from, module string
}

func (s Symbol) exists() bool { return s != Symbol{} }

// search is one look-up. It remembers the modules that it has entered, since re-exports form cycles.
type search struct {
	*Program
	entered map[[2]string]bool
}

// Lookup finds a dotted name as the top level of a file sees it.
func (p *Program) Lookup(file *File, name string) Symbol {
	return (&search{Program: p}).lookup(file, name)
}

func (s *search) lookup(file *File, name string) Symbol {
	first, rest, _ := strings.Cut(name, ".")
	if file == nil || first == "" {
		return Symbol{}
	}
	found := s.inFile(file, first)
	if !found.exists() && s.Near != nil {
		found = s.inFiles(s.Near(file.Path, first), first)
	}
	for part := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == '.' }) {
		found = s.inSymbol(found, part)
	}
	return found
}

// inFile prefers a declaration to an import, and a named import to one of a whole module.
func (s *search) inFile(file *File, name string) Symbol {
	key := [2]string{file.Path, name}
	if s.entered[key] {
		return Symbol{}
	}
	if found := file.declared(name); found.exists() {
		return found
	}
	if s.entered == nil {
		s.entered = map[[2]string]bool{}
	}
	s.entered[key] = true
	for _, imported := range slices.Backward(file.Imports) {
		if imported.Alias != name {
			continue
		}
		module := Symbol{from: file.Path, module: imported.Module}
		switch {
		case imported.Type != nil:
			return s.inFiles(s.Near(file.Path, imported.Type.Name), imported.Type.Name)
		case imported.Module == "" && imported.Name == name:
		case imported.Module == "":
			return s.lookup(file, imported.Name)
		case imported.Name != "":
			return s.inSymbol(module, imported.Name)
		case len(s.Resolve(file.Path, imported.Module)) == 0 && s.Submodule == nil:
			return Symbol{External: imported.Module}
		default:
			return module
		}
	}
	for _, imported := range file.Imports {
		if imported.Name == "*" {
			if found := s.inFiles(s.Resolve(file.Path, imported.Module), name); found.exists() {
				return found
			}
		}
	}
	return Symbol{}
}

func (s *search) inFiles(paths []string, name string) Symbol {
	for _, path := range paths {
		if s.Declares != nil && !s.Declares(path, name) {
			continue
		}
		file := s.File(path)
		if found := file.declared(name); found.exists() {
			return found
		}
		if s.Near == nil {
			if found := s.inFile(file, name); found.exists() {
				return found
			}
		}
	}
	return Symbol{}
}

func (s *search) inSymbol(outer Symbol, name string) Symbol {
	switch {
	case outer.External != "":
		return Symbol{External: outer.External + "." + name}
	case outer.Type != nil:
		if at := slices.IndexFunc(outer.Type.Nested, func(nested *Type) bool { return nested.Name == name }); at >= 0 {
			return Symbol{Type: outer.Type.Nested[at]}
		}
		return Symbol{Member: outer.Type.Member(name)}
	case outer.module == "":
		return Symbol{}
	}
	paths := s.Resolve(outer.from, outer.module)
	if found := s.inFiles(paths, name); found.exists() {
		return found
	}
	if s.Submodule != nil {
		if inner := s.Submodule(outer.module, name); len(s.Resolve(outer.from, inner)) > 0 {
			return Symbol{from: outer.from, module: inner}
		}
	}
	switch {
	case len(paths) > 0:
		return Symbol{}
	case name == "default":
		return Symbol{External: outer.module}
	default:
		return Symbol{External: outer.module + "." + name}
	}
}

// ResolveType finds the declaration that a type names, or nil.
func (p *Program) ResolveType(ref *TypeRef) *Type {
	if ref == nil || ref.Shape != Named {
		return nil
	}
	return p.lookupAt(ref.Span, ref.FullName()).Type
}

// SymbolOf finds what a chain of names stands for, or what a Call calls. It knows no local variables.
func (p *Program) SymbolOf(e *Expr) Symbol {
	if e.Is(Call) {
		return p.lookupAt(e.Span, e.Callee())
	}
	if e.Path() == "" {
		return Symbol{}
	}
	return p.lookupAt(e.Span, e.Path())
}

// lookupAt tries the classes around a place before the top level.
func (p *Program) lookupAt(at Span, name string) Symbol {
	if at.File == nil || name == "" {
		return Symbol{}
	}
	s := &search{Program: p}
	if at.File.Language != TypeScript && at.File.Language != Go {
		for owner, member := at.File.Enclosing(at.Start); owner != nil; owner = owner.Outer {
			found := Symbol{Type: owner}
			for part := range strings.SplitSeq(strings.TrimPrefix(name, "this."), ".") {
				found = s.inSymbol(found, part)
			}
			if found.Type != nil || found.Member != nil && found.Member != member && found.Member.isConstant() {
				return found
			}
		}
	}
	found := s.lookup(at.File, name)
	// In C# and Ruby a name may start with any part of a namespace, which no one file declares.
	hasNamespaces := at.File.Language == CSharp || at.File.Language == Ruby
	for _, rest, more := strings.Cut(name, "."); more && !found.exists() && hasNamespaces; _, rest, more = strings.Cut(rest, ".") {
		if found = s.lookup(at.File, rest); found.Type != nil && !strings.HasSuffix(found.Type.FullName(), name) {
			found = Symbol{}
		}
	}
	return found
}

// isConstant reports whether a member of a class keeps the value that it is declared with.
func (m *Member) isConstant() bool {
	return m.Kind == EnumValue || m.Kind == Field && (m.File.Language != CSharp || m.Is("const") || m.Is("static") || m.Is("readonly"))
}

// Ancestors returns the declared bases of a type, and theirs, each once and depth first.
func (p *Program) Ancestors(t *Type) []*Type {
	line := []*Type{t}
	var climb func(*Type)
	climb = func(from *Type) {
		for _, ref := range from.Bases {
			if base := p.ResolveType(ref); base != nil && !slices.Contains(line, base) {
				line = append(line, base)
				climb(base)
			}
		}
	}
	climb(t)
	return line[1:]
}

// Eval follows constants, the entries of constant objects and casts, and joins strings. It returns e
// itself where it can go no further.
func (p *Program) Eval(e *Expr) *Expr {
	return (&Evaluator{Definition: func(name *Expr) *Expr {
		if member := p.SymbolOf(name).Member; member != nil && member.isConstant() {
			return member.Value.Get()
		}
		return nil
	}}).Eval(e)
}

// SharedFolders counts the folders that two paths start with alike.
func SharedFolders(a, b string) int {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return strings.Count(a[:same], "/")
}
