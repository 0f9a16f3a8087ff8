package shape

import (
	"cmp"
	"slices"
	"strconv"

	"erkb/extractors/code"
	"erkb/extractors/source"
	"erkb/model"
)

// Classes makes shapes of the types of one language. Use it from one goroutine.
type Classes struct {
	*Set
	*code.Program
	// Describe makes the field of a member, but for its name and place. It returns nil for one that is no field.
	Describe func(*code.Member) *Field
	// Members, if set, returns all the members of a type in place of its own and its ancestors'.
	Members func(*code.Type) []*code.Member
	// Finish, if set, completes a shape that has its fields.
	Finish func(*code.Type, *Shape)

	accepts  func(*code.Type) bool
	shapes   map[*code.Type]*Shape
	enums    map[code.Span]*Enum
	unfilled []*code.Type
}

// NewClasses starts a set.
func NewClasses(kind model.SourceKind, confidence model.Confidence, program *code.Program) *Classes {
	return &Classes{Set: &Set{Kind: kind, Confidence: confidence}, Program: program, shapes: map[*code.Type]*Shape{}, enums: map[code.Span]*Enum{}}
}

// Read makes a shape of each type in the files that it accepts. What did not parse in such a file is reported.
func (c *Classes) Read(files []string, accepts func(*code.Type) bool) *Set {
	c.accepts = accepts
	for _, file := range source.Map(files, c.File) {
		known := len(c.Shapes)
		for _, declared := range file.Types {
			c.Of(declared)
		}
		if len(c.Shapes) > known || len(file.Faults) == 0 {
			c.Diagnostics = append(c.Diagnostics, file.Diagnostics...)
		}
	}
	for ; len(c.unfilled) > 0; c.unfilled = c.unfilled[1:] {
		c.fill(c.unfilled[0])
	}
	return c.Set
}

// Of returns the shape of a type, or nil if it is not accepted.
func (c *Classes) Of(declared *code.Type) *Shape {
	made, isKnown := c.shapes[declared]
	if isKnown || declared == nil || c.accepts == nil {
		return made
	}
	if c.accepts(declared) {
		made = c.Add(&Shape{Name: declared.Name, Description: declared.Doc(), Location: declared.Location(), Class: declared.Name})
		c.unfilled = append(c.unfilled, declared)
	}
	c.shapes[declared] = made
	return made
}

func (c *Classes) fill(declared *code.Type) {
	var members []*code.Member
	if c.Members != nil {
		members = c.Members(declared)
	} else {
		for _, each := range slices.Backward(append([]*code.Type{declared}, c.Ancestors(declared)...)) {
			members = append(members, each.Members...)
		}
	}
	var fields []*Field
	for _, member := range members {
		if field := c.Describe(member); field != nil {
			field.Name, field.Description = cmp.Or(field.Name, member.Name), cmp.Or(field.Description, member.Doc())
			field.Location, fields = member.NameSpan.Location(), append(fields, field)
		}
	}
	if c.shapes[declared].Put(fields...); c.Finish != nil {
		c.Finish(declared, c.shapes[declared])
	}
}

// Enum returns the one Enum of an enumeration, or nil for nil.
func (c *Classes) Enum(found *code.Enumeration) *Enum {
	if found == nil {
		return nil
	}
	if c.enums[found.Span] == nil {
		enum := &Enum{Name: found.Name, Location: found.Location(), Values: found.Values()}
		for _, item := range found.Items {
			if number, err := strconv.ParseInt(item.Number, 10, 64); err == nil && item.Name != "" {
				enum.Numbers = append(enum.Numbers, number)
			}
		}
		if c.enums[found.Span] = enum; len(enum.Numbers) != len(enum.Values) {
			enum.Numbers = nil
		}
	}
	return c.enums[found.Span]
}

// Literal is the SQL literal of a constant, or "".
func (c *Classes) Literal(e *code.Expr) string {
	value := c.Eval(e)
	if value.Is(code.String) {
		return Quote(value.Value)
	}
	text, _ := value.Literal()
	return text
}

// SetType says what a field of a type holds, following aliases.
func (c *Classes) SetType(field *Field, t *code.TypeRef) {
	if t == nil {
		return
	}
	plain := *t
	plain.Nullable = false
	if field.Type = plain.String(); t.Shape == code.UnionOf {
		field.Type = field.Type[1 : len(field.Type)-1]
	}
	const longestChain = 16
	for i := 0; i < longestChain && t != nil; i++ {
		t = c.narrow(field, t)
	}
}

// narrow returns the type inside a list or behind an alias, or nil once the field is described.
func (c *Classes) narrow(field *Field, t *code.TypeRef) *code.TypeRef {
	if t.Nullable && !field.IsList {
		field.Nullable = new(true)
	}
	switch {
	case t.Shape == code.ArrayOf && t.Arg(0).Is("byte"):
		field.Portable = model.TypeBinary
		return nil
	case t.Shape == code.ArrayOf, t.Is("Array", "ReadonlyArray", "Set", "list", "List", "set", "frozenset", "Sequence", "tuple", "Tuple"):
		field.IsList = true
		return t.Arg(0)
	case t.Is("Readonly", "Partial", "Required", "NonNullable", "Omit", "Pick", "Ref", "Promise"), t.Shape == code.Intersection:
		return t.Arg(0)
	case t.Is("Maybe", "Nullable"):
		field.Nullable = new(true)
		return t.Arg(0)
	case t.Shape == code.Inline || t.Shape == code.TupleOf:
		field.Portable = model.TypeJSON
		return nil
	case t.Shape == code.Computed && t.Value.Is(code.String):
		field.Portable = model.TypeString
		return nil
	}
	if field.Enum = c.Enum(c.EnumOfType(t)); field.Enum != nil {
		return nil
	}
	declared := c.ResolveType(t)
	switch field.Target = c.Of(declared); {
	case field.Target != nil:
	case declared != nil && declared.Kind == code.Alias && len(declared.Bases) > 0:
		return declared.Bases[0]
	case declared != nil:
		field.Portable = model.TypeJSON
	case t.Is("Date") && t.File.Language == code.TypeScript, t.FullName() == "time.Time":
		field.Portable = model.TypeDateTime
	default:
		field.Portable = Portable(t.Name)
	}
	return nil
}

// TypeOfValue gives the type of a literal, and nothing for any other expression.
func TypeOfValue(e *code.Expr) (string, model.PortableType) {
	switch _, isWhole := e.Int(); {
	case e.Is(code.String), e.Is(code.Interpolation):
		return "string", model.TypeString
	case isWhole && e.File.Language != code.TypeScript:
		return "integer", model.TypeInteger
	case e.Is(code.Number):
		return "number", model.TypeFloat
	case e.Is(code.Bool):
		return "boolean", model.TypeBoolean
	case e.Is(code.New) && e.Type.Is("Date"):
		return "Date", model.TypeDateTime
	case e.Is(code.List), e.Is(code.Object):
		return "", model.TypeJSON
	}
	return "", ""
}
