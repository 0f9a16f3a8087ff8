package code

import (
	"slices"
	"sort"
	"sync"
)

// fileIndex makes look-ups in a file of many types cheap. It is built when the first one is made.
type fileIndex struct {
	once    sync.Once
	symbols map[string]Symbol
	types   map[string][]*Type
	// around gives the type whose span holds another, which for a local type is not its Outer.
	around map[*Type]*Type
}

func (f *File) indexed() *fileIndex {
	x := &f.index
	x.once.Do(func() {
		x.symbols, x.types, x.around = map[string]Symbol{}, map[string][]*Type{}, map[*Type]*Type{}
		var outer *Type
		for _, declared := range f.Types {
			for outer != nil && !outer.Contains(declared.Span) {
				outer = x.around[outer]
			}
			x.types[declared.Name], x.around[declared], outer = append(x.types[declared.Name], declared), outer, declared
			if declared.Outer == nil || f.Language == Ruby {
				x.note(&declared.Declaration, Symbol{Type: declared})
			}
		}
		for _, member := range f.Members {
			isRequire := slices.ContainsFunc(f.Imports, func(imported *Import) bool { return imported.Start == member.NameSpan.Start })
			if member.Receiver == nil && !isRequire {
				// A name may be both, as in "const A = ...; type A = ...".
				x.note(&member.Declaration, Symbol{Type: x.symbols[member.Name].Type, Member: member})
			}
		}
	})
	return x
}

func (x *fileIndex) note(d *Declaration, symbol Symbol) {
	if x.symbols[d.Name] = symbol; d.Is("default") {
		x.symbols["default"] = symbol
	}
}

func (f *File) declared(name string) Symbol { return f.indexed().symbols[name] }

// TypesNamed returns the types of a simple name, in order of position. Do not change the result.
func (f *File) TypesNamed(name string) []*Type { return f.indexed().types[name] }

// Type finds a type by its simple name, preferring one that is not nested.
func (f *File) Type(name string) *Type {
	named := f.TypesNamed(name)
	if len(named) == 0 {
		return nil
	}
	return named[max(slices.IndexFunc(named, func(declared *Type) bool { return declared.Outer == nil }), 0)]
}

// Enclosing returns the innermost type and member that hold an offset. Either may be nil.
func (f *File) Enclosing(offset int) (owner *Type, member *Member) {
	at, members := f.Span(offset, offset+1), f.Members
	if after := sort.Search(len(f.Types), func(i int) bool { return f.Types[i].Start > offset }); after > 0 {
		for owner = f.Types[after-1]; owner != nil && !owner.Contains(at); {
			owner = f.indexed().around[owner]
		}
	}
	if owner != nil {
		members = owner.Members
	}
	for i := sort.Search(len(members), func(i int) bool { return members[i].Start > offset }) - 1; i >= 0 && members[i].Contains(at); i-- {
		member = members[i]
	}
	return owner, member
}

// SortMembers restores the order of position, after members were added.
func (t *Type) SortMembers() {
	slices.SortStableFunc(t.Members, func(a, b *Member) int { return a.Start - b.Start })
}
