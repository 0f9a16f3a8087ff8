package code

import (
	"slices"
	"strconv"
	"strings"
)

// Enumeration is a closed set of values, however its language spells one.
type Enumeration struct {
	Span
	// Name is empty for a list or a union that is written in place.
	Name  string
	Items []EnumItem
}

// EnumItem is one value of an enumeration.
type EnumItem struct {
	// Value is the text that is stored or, where a number is, the name.
	Value string
	// Name is the constant that stands for it in code, and Number what is stored, where there are such.
	Name, Number string
}

// Values lists the values. It may be called on nil.
func (e *Enumeration) Values() []string {
	if e == nil {
		return nil
	}
	values := make([]string, len(e.Items))
	for i, item := range e.Items {
		values[i] = item.Value
	}
	return values
}

func (e *Enumeration) add(name string, value *Expr) {
	if value.Is(List) {
		value = value.Arg(0) // Django's (value, label)
	}
	item := EnumItem{Value: name, Name: name}
	switch {
	case value.Is(String), value.Is(Bool) && name == "":
		item.Value = value.Value
	case value.Is(Number):
		if item.Number = value.Value; name == "" {
			item.Value = value.Value
		}
	}
	e.Items = append(e.Items, item)
}

func (e *Enumeration) orNil() *Enumeration {
	if len(e.Items) == 0 {
		return nil
	}
	return e
}

// EnumOfType returns the enumeration that a type is, or nil.
func (p *Program) EnumOfType(ref *TypeRef) *Enumeration { return p.enumOfType(ref, 0) }

func (p *Program) enumOfType(ref *TypeRef, hops int) *Enumeration {
	switch {
	case ref == nil || hops > maxHops:
		return nil
	case ref.Shape == UnionOf || ref.Is("Literal"):
		return p.enumOfLiterals(ref.Span, ref.Args)
	case ref.Shape == Computed && ref.Value.Is(Unary, "typeof"):
		return p.enumOf(ref.Value.Target, hops+1)
	case ref.Is("keyof"):
		return keysOf(p.enumOfType(ref.Arg(0), hops+1))
	case ref.Is("[]", "Mapped", "Annotated", "Nullable", "infer"):
		return p.enumOfType(ref.Arg(0), hops+1)
	case ref.Shape != Named:
		return nil
	}
	return p.enumOfSymbol(p.lookupAt(ref.Span, ref.FullName()), hops)
}

func keysOf(e *Enumeration) *Enumeration {
	if e == nil {
		return nil
	}
	keys := &Enumeration{Span: e.Span, Name: e.Name}
	for _, item := range e.Items {
		keys.add(item.Name, nil)
	}
	return keys
}

func (p *Program) enumOfLiterals(at Span, alternatives []*TypeRef) *Enumeration {
	found := &Enumeration{Span: at}
	for _, alternative := range alternatives {
		if alternative.Shape != Computed || !alternative.Value.Is(String) && !alternative.Value.Is(Number) {
			return nil
		}
		found.add("", alternative.Value)
	}
	return found.orNil()
}

func (p *Program) enumOfSymbol(symbol Symbol, hops int) *Enumeration {
	var found *Enumeration
	var declaration *Declaration
	if symbol.Type != nil {
		found, declaration = p.enumOfDeclared(symbol.Type, hops), &symbol.Type.Declaration
	}
	if found == nil && symbol.Member != nil {
		found, declaration = p.enumOf(symbol.Member.Value.Get(), hops+1), &symbol.Member.Declaration
	}
	if found == nil || found.Name != "" && symbol.Type == nil {
		return found
	}
	return &Enumeration{Span: declaration.Span, Name: declaration.Name, Items: found.Items}
}

func (p *Program) enumOfDeclared(t *Type, hops int) *Enumeration {
	found := &Enumeration{}
	switch {
	case t.Kind == Enum:
		next := int64(0)
		for _, member := range t.Members {
			value := p.Eval(member.Value.Get())
			if value == nil {
				value = &Expr{Kind: Number, Value: strconv.FormatInt(next, 10)}
			}
			number, _ := value.Int()
			next = number + 1
			found.add(member.Name, value)
		}
	case t.Kind == Alias && t.File.Language == Go:
		p.addConstants(found, t)
	case t.Kind == Alias && len(t.Bases) > 0:
		return p.enumOfType(t.Bases[0], hops+1)
	case t.File.Language == Python && slices.ContainsFunc(t.Bases, isEnumBase):
		for _, member := range t.Members {
			if member.Kind == Field && member.Value != nil && !strings.HasPrefix(member.Name, "_") && !member.Value.Get().Is(Call, "nonmember", "property") {
				found.add(member.Name, p.Eval(member.Value.Get()))
			}
		}
	}
	return found.orNil()
}

func isEnumBase(base *TypeRef) bool {
	return strings.HasSuffix(base.Name, "Enum") || strings.HasSuffix(base.Name, "Choices")
}

// addConstants adds the constants of a Go type, from all the files of its package.
func (p *Program) addConstants(found *Enumeration, t *Type) {
	for _, path := range p.Near(t.File.Path, t.Name) {
		if !p.Declares(path, t.Name) {
			continue
		}
		for _, member := range p.File(path).Members {
			if !member.Is("const") || member.Name == "_" {
				continue
			}
			if value := member.Value.Get(); value.Is(Call, t.Name) {
				found.add(member.Name, p.Eval(value.Arg(0)))
			} else if member.Type.Is(t.Name) {
				found.add(member.Name, p.Eval(value))
			}
		}
	}
}

// EnumOf returns the enumeration that an expression names or lists, or nil: Status, Status.choices,
// Object.values(Status), ["a", "b"], [(A, "label")] or {a: 0}.
func (p *Program) EnumOf(e *Expr) *Enumeration { return p.enumOf(e, 0) }

func (p *Program) enumOf(e *Expr, hops int) *Enumeration {
	switch {
	case e == nil || hops > maxHops:
		return nil
	case e.Is(Cast), e.Is(Select, "choices", "values"), e.Is(Call, "choices", "freeze", "values", "items", "map") && e.Args == nil:
		return p.enumOf(e.Target, hops+1)
	case e.Is(Call, "keys"):
		return keysOf(p.enumOf(firstOf(e.Arg(0), e.Target), hops+1))
	case e.Is(Call, "values", "freeze", "enum", "nativeEnum", "Enum", "list", "tuple") && len(e.Args) > 0:
		return p.enumOf(e.Arg(0), hops+1)
	case e.Is(TypeOf):
		return p.enumOfType(e.Type, hops+1)
	case e.Is(Index) && e.Target.Is(Name, "Literal"):
		return p.enumOfList(e)
	case e.Is(List):
		return p.enumOfList(e)
	case e.Is(Object):
		return p.enumOfObject(e)
	case e.Path() == "":
		return nil
	}
	return p.enumOfSymbol(p.SymbolOf(e), hops)
}

func (p *Program) enumOfList(list *Expr) *Enumeration {
	found := &Enumeration{Span: list.Span}
	for _, item := range list.Args {
		if item.Is(List) {
			item = item.Arg(0)
		}
		value, name := p.Eval(item), ""
		if item.Path() != "" {
			name = item.Name
		}
		if value.Is(Null) {
			continue
		}
		if _, isLiteral := value.Literal(); !isLiteral && !value.Is(List) && !item.Is(Select) {
			return nil
		}
		found.add(name, value)
	}
	return found.orNil()
}

// enumOfObject reads {Name: value}. In Python the keys are the values, and the rest are labels.
func (p *Program) enumOfObject(object *Expr) *Enumeration {
	found := &Enumeration{Span: object.Span}
	for _, entry := range object.Args {
		value := p.Eval(entry)
		switch {
		case entry.Key == nil:
			return nil
		case object.File.Language == Python:
			found.add(entry.Key.Name, p.Eval(entry.Key))
		case value.Is(String) || value.Is(Number):
			found.add(entry.Label, value)
		default:
			return nil
		}
	}
	return found.orNil()
}
