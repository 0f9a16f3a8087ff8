package code

import "slices"

// Declaration is what types and members share. Its span takes in its attributes, but not its comment.
type Declaration struct {
	Span
	Name     string
	NameSpan Span
	// Signature runs from the first modifier to the body or the initial value.
	Signature Span
	// Modifiers are as written: "public", "static", "partial", "const", "async", "export", "default",
	// and "?" for an optional member in TypeScript.
	Modifiers      []string
	Attributes     Attributes
	TypeParameters []*TypeParameter
	// Parameters are those of a method, an indexer or a primary constructor.
	Parameters []*Parameter
	// Docstring is Python's. Doc reads every kind of comment.
	Docstring string
}

// Is reports whether the declaration has a modifier.
func (d *Declaration) Is(modifier string) bool { return slices.Contains(d.Modifiers, modifier) }

// TypeKind is the keyword that declares a type.
type TypeKind string

// The kinds of type. A C# record is a Class or a Struct with the modifier "record".
const (
	Class     TypeKind = "class"
	Struct    TypeKind = "struct"
	Interface TypeKind = "interface"
	Enum      TypeKind = "enum"
	Alias     TypeKind = "alias"  // TypeScript's "type A = B", Go's "type A B"
	Module    TypeKind = "module" // Ruby's and VB's
	Delegate  TypeKind = "delegate"
)

// Type is one declaration of a type. Each part of a partial type is one.
type Type struct {
	Declaration
	Kind TypeKind
	// Namespace is C#'s namespace, or Go's package.
	Namespace string
	Outer     *Type
	// Bases holds base classes and interfaces as written, an enum's underlying type, or what an alias stands for.
	Bases []*TypeRef
	// BaseArguments go to the base of a primary constructor, or are the keywords of a Python class.
	BaseArguments []*Expr
	Members       []*Member
	Nested        []*Type
	// Body is a Block of the statements in a Python or Ruby class.
	Body Lazy
}

// FullName joins the namespace, the outer types and the name with dots.
func (t *Type) FullName() string {
	if t.Outer != nil && t.Namespace != t.Outer.Namespace {
		return joinNames(t.Outer.FullName(), joinNames(t.Namespace, t.Name)) // Ruby's "class A::B" in a module
	}
	if t.Outer != nil {
		return t.Outer.FullName() + "." + t.Name
	}
	return joinNames(t.Namespace, t.Name)
}

// Member returns the first member of that name that this declaration itself has, or nil.
func (t *Type) Member(name string) *Member {
	for _, member := range t.Members {
		if member.Name == name {
			return member
		}
	}
	return nil
}

// MemberKind tells members apart.
type MemberKind string

// The kinds of member.
const (
	Field       MemberKind = "field"    // also a constant, an event, and a variable outside any type
	Property    MemberKind = "property" // also an indexer, named "this"
	Method      MemberKind = "method"   // also an operator, and a function outside any type
	Constructor MemberKind = "constructor"
	EnumValue   MemberKind = "value"
	Accessor    MemberKind = "accessor" // named "get", "set", "init", "add" or "remove"
)

// Member is a part of a type, or a function or variable of a file.
type Member struct {
	Declaration
	Kind  MemberKind
	Owner *Type
	// Type is the declared type, or what a method returns. It is nil where none is written.
	// A struct that Go embeds is a Field with the modifier "embedded", named after its type.
	Type *TypeRef
	// Interface is the one that the member implements explicitly.
	Interface *TypeRef
	// Receiver is that of a Go method.
	Receiver *Parameter
	// Accessors that are only a name, such as "get;", are shared within a file, so their place means nothing.
	Accessors []*Member
	// Value is the initial value. For a constructor it is the Call of its ": base(...)" or ": this(...)",
	// whose Target is Base or This.
	Value Lazy
	// Body is a Block, or the expression after "=>".
	Body Lazy
}

// Accessor returns a property's accessor of that name, or nil.
func (m *Member) Accessor(name string) *Member {
	for _, accessor := range m.Accessors {
		if accessor.Name == name {
			return accessor
		}
	}
	return nil
}

// IsExtension reports whether the member is a C# extension method.
func (m *Member) IsExtension() bool { return len(m.Parameters) > 0 && m.Parameters[0].Is("this") }

// Trees returns all the code of a member: its value, its body and the bodies of its accessors.
func (m *Member) Trees() []*Expr {
	trees := []*Expr{m.Value.Get(), m.Body.Get()}
	for _, accessor := range m.Accessors {
		trees = append(trees, accessor.Body.Get())
	}
	return slices.DeleteFunc(trees, func(tree *Expr) bool { return tree == nil })
}

// Parameter is a parameter of a method or a lambda, or the variable of a loop.
type Parameter struct {
	Span
	// Name is the text of the pattern where a parameter is destructured.
	Name string
	Type *TypeRef
	// Modifiers holds "this", "ref", "out", "private", "?" and so on. A rest parameter has "params" in every
	// language, and one that gathers keywords has "**".
	Modifiers  []string
	Attributes Attributes
	Default    *Expr
	// Pattern is the Object or List into which the parameter is destructured.
	Pattern *Expr
}

// Is reports whether the parameter has a modifier.
func (p *Parameter) Is(modifier string) bool { return slices.Contains(p.Modifiers, modifier) }

// TypeParameter is a generic parameter. A constraint such as "class" or "new()" is a type of that name.
type TypeParameter struct {
	Name        string
	Constraints []*TypeRef
}

// Attributes holds attributes, decorators and struct tags, each as a Call, with or without parentheses.
// The Name of a C# attribute has no "Attribute" at its end, and its Label is its target ("property").
// The tag `gorm:"size:5"` is gorm("size:5").
type Attributes []*Expr

// Find returns the first attribute that has one of the names, or nil.
func (a Attributes) Find(names ...string) *Expr {
	for _, attribute := range a {
		if slices.Contains(names, attribute.Name) {
			return attribute
		}
	}
	return nil
}

func joinNames(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}
