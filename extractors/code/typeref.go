package code

import "strings"

// Shape is the form of a type reference.
type Shape uint8

// The shapes, with the fields that each uses.
const (
	Named        Shape = iota // Qualifier, Name, Args. Go's map[K]V is named "map"
	ArrayOf                   // Args[0] is the element
	TupleOf                   // Args
	UnionOf                   // Args, without null, undefined and None, which set Nullable
	Intersection              // Args
	Inline                    // Members: TypeScript's {a: B}, Go's struct{...}
	Computed                  // Value: a literal type, or an expression such as mixin(Base) or Field(gt=0)
	Opaque                    // a function type or another that has only its text
)

// TypeRef is a type as it is written. Nothing in it is resolved.
type TypeRef struct {
	Span
	Shape Shape
	// Name is the last part of the name, or a keyword such as "int". Qualifier is the rest, joined by dots.
	Name, Qualifier string
	Args            []*TypeRef
	// Nullable is set for "T?", "T | null", "Optional[T]" and Go's "*T".
	Nullable bool
	Members  []*Member
	Value    *Expr
}

// FullName is the name with its qualifier. Like Is and Arg, it may be called on nil.
func (t *TypeRef) FullName() string {
	if t == nil {
		return ""
	}
	return joinNames(t.Qualifier, t.Name)
}

// Is reports whether the type's simple name is one of the names.
func (t *TypeRef) Is(names ...string) bool {
	for _, name := range names {
		if t != nil && t.Shape == Named && t.Name == name {
			return true
		}
	}
	return false
}

// Arg returns a type argument, or nil.
func (t *TypeRef) Arg(i int) *TypeRef {
	if t == nil || i >= len(t.Args) {
		return nil
	}
	return t.Args[i]
}

// String spells the type in one way for all languages: "A.List<int?>[]".
func (t *TypeRef) String() string {
	if t == nil {
		return ""
	}
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.String()
	}
	text := t.FullName()
	switch t.Shape {
	case Named:
		if len(args) > 0 {
			text += "<" + strings.Join(args, ", ") + ">"
		}
	case ArrayOf:
		text = t.Arg(0).String() + "[]"
	case TupleOf:
		text = "(" + strings.Join(args, ", ") + ")"
	case UnionOf:
		text = "(" + strings.Join(args, " | ") + ")"
	case Intersection:
		text = "(" + strings.Join(args, " & ") + ")"
	default:
		text = t.OneLine()
	}
	if t.Nullable {
		text += "?"
	}
	return text
}

// NamedType makes a reference from a dotted name.
func NamedType(at Span, name string) *TypeRef {
	dot := strings.LastIndexByte(name, '.')
	return &TypeRef{Span: at, Name: name[dot+1:], Qualifier: name[:max(dot, 0)]}
}

// Union makes the union of types. Those that stand for no value only make it Nullable.
func Union(at Span, alternatives []*TypeRef) *TypeRef {
	union := &TypeRef{Span: at, Shape: UnionOf}
	for _, alternative := range alternatives {
		switch {
		case alternative == nil:
		case alternative.Is("null", "undefined", "None"):
			union.Nullable = true
		case alternative.Shape == UnionOf:
			union.Args, union.Nullable = append(union.Args, alternative.Args...), union.Nullable || alternative.Nullable
		default:
			union.Nullable, alternative.Nullable = union.Nullable || alternative.Nullable, false
			union.Args = append(union.Args, alternative)
		}
	}
	if len(union.Args) == 1 {
		union.Args[0].Nullable = union.Nullable
		return union.Args[0]
	}
	return union
}

// TypeFrom reads an expression that stands where a type could: a chain of names, or else Computed.
func TypeFrom(e *Expr) *TypeRef {
	if e == nil {
		return nil
	}
	if path := e.Path(); path != "" {
		named := NamedType(e.Span, path)
		named.Args = e.TypeArgs
		return named
	}
	return &TypeRef{Span: e.Span, Shape: Computed, Value: e}
}
