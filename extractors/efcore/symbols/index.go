package symbols

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
)

// DerivingNames follows base lists downwards from the names, with no parsing. Since it goes by simple names,
// it may list types that do not derive from them.
func DerivingNames(index *csharp.Index, names ...string) []*csharp.Declared {
	var found []*csharp.Declared
	seen := map[*csharp.Declared]bool{}
	asked := map[string]bool{}
	for queue := names[:len(names):len(names)]; len(queue) > 0; queue = queue[1:] {
		if asked[queue[0]] {
			continue
		}
		asked[queue[0]] = true
		for _, declared := range index.Deriving(queue[0]) {
			if !seen[declared] {
				seen[declared] = true
				found, queue = append(found, declared), append(queue, declared.Name)
			}
		}
	}
	return found
}

// MayDerive reports whether a declaration has a name, or base lists that lead to it.
func (t *Table) MayDerive(declared *csharp.Declared, name string) bool {
	if t.derived[name] == nil {
		t.derived[name] = map[string]bool{name: true}
		for _, subtype := range DerivingNames(t.index, name) {
			t.derived[name][subtype.Name] = true
		}
	}
	return name == "object" || t.derived[name][declared.Name]
}

// Deriving lists the types, in the files that wanted accepts, whose base lists lead to one of the names.
// It parses the files of no others.
func (t *Table) Deriving(wanted func(path string) bool, names ...string) []*Definition {
	return t.Definitions(slices.DeleteFunc(DerivingNames(t.index, names...), func(declared *csharp.Declared) bool {
		return !wanted(declared.File) || !t.IsCompiled(declared.File)
	}))
}

// Declared lists, with no parsing, the types of the assemblies that wanted accepts.
func (t *Table) Declared(wanted func(*Assembly) bool) []*csharp.Declared {
	if t.declared == nil {
		t.declared = t.index.All()
	}
	return slices.DeleteFunc(slices.Clone(t.declared), func(declared *csharp.Declared) bool {
		return !wanted(t.AssemblyOf(declared.File)) || !t.IsCompiled(declared.File) || IsMigration(declared.File)
	})
}

// Definitions parses declarations, and the types in their base lists, on every core.
func (t *Table) Definitions(declared []*csharp.Declared) []*Definition {
	paths := make([]string, len(declared))
	for i := range declared {
		paths[i] = declared[i].File
	}
	t.Prefetch(paths)
	var definitions []*Definition
	var bases []*code.TypeRef
	seen := map[*Definition]bool{}
	for _, found := range declared {
		for _, part := range t.typesIn(t.File(found.File), found.Name) {
			if d := t.Define(part); !seen[d] {
				seen[d] = true
				definitions, bases = append(definitions, d), append(bases, part.Bases...)
			}
		}
	}
	if len(definitions) > 0 {
		t.prefetchTypes(definitions[0].Assembly, bases)
	}
	return definitions
}

// IsMigration goes by the names that EF's tools give to migrations and snapshots.
func IsMigration(file string) bool {
	name := path.Base(file)
	stamp, _, _ := strings.Cut(name, "_")
	return strings.HasSuffix(name, "ModelSnapshot.cs") || len(stamp) >= 14 && strings.Trim(stamp, "0123456789") == ""
}
