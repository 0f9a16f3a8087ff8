package symbols

import (
	"slices"
	"strings"
	"sync"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
	"erkb/model"
)

// typeKey identifies a type. Its arguments are a chain, so that the key can be compared.
type typeKey struct {
	definition *Definition
	name       string
	// prefix is the same type with its last argument left off.
	prefix, last *clr.Type
	isOpen       bool
}

// maxTypeDepth cuts off a generic type that contains ever larger forms of itself.
const maxTypeDepth = 16

// Resolve returns the type that is written. One that the repository does not declare is External.
func (t *Table) Resolve(s Scope, written *code.TypeRef) *clr.Type { return t.resolve(s, written, true) }

func (t *Table) resolve(s Scope, written *code.TypeRef, followsAliases bool) *clr.Type {
	if written == nil {
		return nil
	}
	resolved := t.resolvePlain(s, written, followsAliases)
	if written.Nullable && !resolved.IsNullable() && t.isLifted(s, written, resolved) {
		return t.Library(clr.NullableName, resolved)
	}
	return resolved
}

// isLifted reports whether "T?" means Nullable<T>. It does not for a type parameter that may be a class.
func (t *Table) isLifted(s Scope, written *code.TypeRef, resolved *clr.Type) bool {
	if s.Part != nil && written.Qualifier == "" {
		for _, parameter := range s.Part.TypeParameters {
			if parameter.Name == written.Name {
				return slices.ContainsFunc(parameter.Constraints, func(c *code.TypeRef) bool { return c.Is("struct", "unmanaged") })
			}
		}
	}
	return resolved.IsValueType()
}

func (t *Table) resolvePlain(s Scope, written *code.TypeRef, followsAliases bool) *clr.Type {
	if written.Shape == code.Named && written.Qualifier == "" && len(written.Args) == 0 {
		if bound, isBound := s.Bound(written.Name); isBound && bound != nil {
			return bound
		}
		if clr.SystemName(written.Name) != written.Name {
			return t.Library(written.Name)
		}
		if followsAliases {
			if aliased := t.Alias(s, written.Name); aliased != nil {
				return aliased
			}
		}
	}
	if text := written.Text(); len(written.Args) == 0 && strings.Contains(text, "<") && strings.HasSuffix(text, ">") {
		// It is a generic definition, as in typeof(Dictionary<,>).
		d := t.Lookup(s, written.Qualifier, written.Name, strings.Count(text, ",")+1)
		return t.intern(typeKey{definition: d, name: written.Name, isOpen: true}, nil)
	}
	var args []*clr.Type
	for _, argument := range written.Args {
		args = append(args, t.resolve(s, argument, followsAliases))
	}
	switch written.Shape {
	case code.ArrayOf:
		return t.Library(clr.ArrayName, args...)
	case code.TupleOf:
		return t.Library("ValueTuple", args...)
	}
	d := t.Lookup(s, written.Qualifier, written.Name, len(written.Args))
	if d == nil {
		return t.Library(clr.Keyword(written.Name), args...)
	}
	return t.Instance(d, args...)
}

// Library returns an external type.
func (t *Table) Library(name string, args ...*clr.Type) *clr.Type {
	if name == clr.ArrayName && len(args) != 1 {
		args = []*clr.Type{t.Library("object")}
	}
	return t.construct(typeKey{name: name}, args)
}

// Instance returns a declared type with these arguments. A generic type that is given none is open.
func (t *Table) Instance(d *Definition, args ...*clr.Type) *clr.Type {
	return t.construct(typeKey{definition: d, name: d.First().Name, isOpen: len(args) == 0 && len(d.First().TypeParameters) > 0}, args)
}

// Open is the generic definition of a type.
func (t *Table) Open(of *clr.Type) *clr.Type {
	return t.intern(typeKey{definition: t.sources[of], name: of.Name, isOpen: true}, nil)
}

// Close binds the parameters of a generic definition.
func (t *Table) Close(open *clr.Type, args ...*clr.Type) *clr.Type {
	return t.construct(typeKey{definition: t.sources[open], name: open.Name}, args)
}

func (t *Table) construct(key typeKey, args []*clr.Type) *clr.Type {
	if slices.ContainsFunc(args, func(argument *clr.Type) bool { return argument == nil || sizeOf(argument, 0) > 4*maxTypeDepth }) {
		return t.Library("object")
	}
	constructed := t.intern(key, nil)
	for i, argument := range args {
		key.prefix, key.last = constructed, argument
		constructed = t.intern(key, args[:i+1:i+1])
	}
	return constructed
}

func sizeOf(of *clr.Type, depth int) int {
	size := 1
	for _, argument := range of.Args {
		if size += sizeOf(argument, depth+1); depth > maxTypeDepth {
			return size + 4*maxTypeDepth
		}
	}
	return size
}

func (t *Table) intern(key typeKey, args []*clr.Type) *clr.Type {
	if existing := t.types[key]; existing != nil {
		return existing
	}
	made := &clr.Type{Name: key.name, Args: args, IsOpen: key.isOpen}
	t.types[key] = made
	d := key.definition
	if d == nil {
		return made
	}
	first := d.First()
	t.sources[made] = d
	made.Namespace, made.At = ScopeOf(first, nil).Namespace(), locate(first.Span)
	made.IsAbstract = d.Is("abstract") || d.Is("static") || first.Kind == code.Interface
	made.Load = func() clr.Shape { return t.shape(d, made) }
	if d.Outer != nil {
		made.Outer = t.Instance(d.Outer)
	}
	switch first.Kind {
	case code.Struct:
		made.Kind = clr.Struct
	case code.Enum:
		made.Kind = clr.Enum
	case code.Interface, code.Delegate:
		made.Kind = clr.Interface
	default:
		made.Kind = clr.Class
	}
	return made
}

// DefinitionOf is the declaration of a type, or nil for an external one.
func (t *Table) DefinitionOf(of *clr.Type) *Definition { return t.sources[of] }

// locate is empty for the built-in declarations, which are in no file of the repository.
func locate(span code.Span) model.Location {
	if span.File == nil || span.File.Path == "" {
		return model.Location{}
	}
	return span.Location()
}

func (t *Table) shape(d *Definition, self *clr.Type) clr.Shape {
	shape := clr.Shape{
		Attributes: sync.OnceValue(func() []clr.Attribute {
			var attributes []clr.Attribute
			for _, part := range d.Parts {
				attributes = append(attributes, t.attributes(ScopeOf(part, self), part.Attributes, "")...)
			}
			return attributes
		}),
	}
	for _, part := range d.Parts {
		for i, written := range part.Bases {
			base := t.Resolve(ScopeOf(part, self), written)
			if i == 0 && shape.Base == nil && (self.Kind == clr.Enum || self.Kind == clr.Class && !base.LooksLikeInterface()) {
				shape.Base = base
			} else {
				shape.Interfaces = append(shape.Interfaces, base)
			}
		}
	}
	if self.Kind == clr.Enum {
		shape.Values = sync.OnceValue(func() []clr.EnumValue { return t.enumValues(d, self) })
	} else {
		shape.Members = t.members(d, self, shape.Base)
	}
	return shape
}

func (t *Table) enumValues(d *Definition, self *clr.Type) []clr.EnumValue {
	t.Use(d.First().File)
	var values []clr.EnumValue
	for _, member := range d.First().Members {
		name := &code.Expr{Span: member.NameSpan, Kind: code.Name, Name: member.Name}
		value, _ := t.Constant(ScopeOf(d.First(), self), name)
		known, _ := value.(clr.EnumValue)
		values = append(values, clr.EnumValue{Type: self, Name: member.Name, Number: known.Number})
	}
	return values
}
