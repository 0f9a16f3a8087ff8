package symbols

import (
	"slices"
	"strings"

	"erkb/extractors/code"
)

// Definition is a declared type, with all the parts of a partial one.
type Definition struct {
	Parts    []*code.Type
	Assembly *Assembly
	Outer    *Definition

	// byName is sorted, which takes a tenth of the memory of a map.
	byName []*code.Member
}

type definitionKey struct {
	assembly *Assembly
	fullName string
	arity    int
}

// nameIn asks for the types of a simple name that an assembly can see or, failing that, for the others.
type nameIn struct {
	name      string
	from      *Assembly
	isVisible bool
}

// First is the part that stands for the type.
func (d *Definition) First() *code.Type { return d.Parts[0] }

// Is reports whether any part has a modifier.
func (d *Definition) Is(modifier string) bool {
	return slices.ContainsFunc(d.Parts, func(part *code.Type) bool { return part.Is(modifier) })
}

// Members lists the members of that name in all parts.
func (d *Definition) Members(name string) []*code.Member {
	if d.byName == nil {
		for _, part := range d.Parts {
			d.byName = append(d.byName, part.Members...)
		}
		slices.SortStableFunc(d.byName, func(a, b *code.Member) int { return strings.Compare(listedAs(a), listedAs(b)) })
	}
	start, _ := slices.BinarySearchFunc(d.byName, name, func(member *code.Member, name string) int { return strings.Compare(listedAs(member), name) })
	end := start
	for end < len(d.byName) && listedAs(d.byName[end]) == name {
		end++
	}
	return d.byName[start:end:end]
}

func listedAs(member *code.Member) string {
	if member.Kind == code.Constructor {
		return ConstructorName
	}
	return member.Name
}

// ConstructorName is the name under which Members lists constructors.
const ConstructorName = ".ctor"

// Define returns the type that a declaration is a part of.
func (t *Table) Define(part *code.Type) *Definition {
	if d := t.byPart[part]; d != nil {
		return d
	}
	assembly := t.AssemblyOf(part.File.Path)
	key := definitionKey{assembly, part.FullName(), len(part.TypeParameters)}
	d := t.definitions[key]
	if d == nil || !part.Is("partial") {
		d = &Definition{Parts: []*code.Type{part}, Assembly: assembly}
		if part.Is("partial") {
			d.Parts, t.definitions[key] = t.allParts(part, key), d
		}
		if part.Outer != nil {
			d.Outer = t.Define(part.Outer)
		}
	}
	t.byPart[part] = d
	return d
}

// allParts lists the parts of a partial type, the one that names a base first.
func (t *Table) allParts(part *code.Type, key definitionKey) []*code.Type {
	var parts []*code.Type
	for _, path := range t.index.Declaring(part.Name) {
		if t.AssemblyOf(path) != key.assembly || !t.IsCompiled(path) {
			continue
		}
		for _, other := range t.typesIn(t.File(path), part.Name) {
			if other.Is("partial") && other.FullName() == key.fullName && len(other.TypeParameters) == key.arity {
				parts = append(parts, other)
			}
		}
	}
	if !slices.Contains(parts, part) {
		parts = append(parts, part)
	}
	slices.SortStableFunc(parts, func(a, b *code.Type) int { return min(len(b.Bases), 1) - min(len(a.Bases), 1) })
	return parts
}

func (t *Table) typesIn(file *code.File, name string) []*code.Type {
	if len(file.Types) == 1 && file.Types[0].Name == name {
		return file.Types // Most files, for which an index would be a waste.
	}
	if t.inFile[file] == nil {
		t.inFile[file] = map[string][]*code.Type{}
		for _, declared := range file.Types {
			t.inFile[file][declared.Name] = append(t.inFile[file][declared.Name], declared)
		}
	}
	return t.inFile[file][name]
}

func (t *Table) declaring(key nameIn) []string {
	var paths []string
	for _, path := range t.index.Declaring(key.name) {
		if t.Sees(key.from, t.AssemblyOf(path)) == key.isVisible && t.IsCompiled(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// candidates lists the types of a simple name, those of the asking assembly first.
func (t *Table) candidates(key nameIn) []*Definition {
	if found, isKnown := t.named[key]; isKnown {
		return found
	}
	var own, others []*Definition
	for _, path := range t.declaring(key) {
		for _, part := range t.typesIn(t.File(path), key.name) {
			if d := t.Define(part); d.Assembly == key.from {
				own = append(own, d)
			} else {
				others = append(others, d)
			}
		}
	}
	t.named[key] = slices.Concat(own, others)
	return t.named[key]
}
