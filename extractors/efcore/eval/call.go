package eval

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
)

// Form tells the call of a method from the reading and the writing of a property.
type Form uint8

// The forms. Set has the new value as its one argument.
const (
	Method Form = iota
	Get
	Set
)

// Call is the use of a member. Its readers take an argument by any of its names, or else by its position.
type Call struct {
	*Machine
	Name     string
	Form     Form
	TypeArgs []*clr.Type
	Args     []Value
	// IsUnresolved is set once an argument that was read has proved Unknown.
	IsUnresolved bool

	labels []string
	// env and tree are those of the calling code. They are nil for a call that Go makes.
	env  *env
	tree *code.Expr
}

// With is a call like this one, with another name and other arguments.
func (c *Call) With(name string, args ...Value) *Call {
	return &Call{Machine: c.Machine, Name: name, Args: args, env: c.env}
}

// Shifted is the call without its first argument, as when an extension method is called as a static one.
func (c *Call) Shifted() *Call {
	shifted := *c
	shifted.Args = c.Args[1:]
	if c.labels != nil {
		shifted.labels = c.labels[1:]
	}
	return &shifted
}

func (c *Call) label(i int) string {
	if c.labels == nil {
		return ""
	}
	return c.labels[i]
}

// Lookup finds an argument. A negative position asks by name only.
func (c *Call) Lookup(position int, names ...string) (Value, bool) {
	for i, label := range c.labels {
		if label != "" && slices.Contains(names, label) {
			return c.Args[i], true
		}
	}
	if position >= 0 && position < len(c.Args) && (c.label(position) == "" || len(names) == 0) {
		return c.Args[position], true
	}
	return nil, false
}

// Arg is an argument, or nil.
func (c *Call) Arg(position int, names ...string) Value {
	value, _ := c.Lookup(position, names...)
	return value
}

// Exact is Arg, but gives a clr.Decimal for an argument such as 1.50m.
func (c *Call) Exact(position int, name string) Value {
	value := c.Arg(position, name)
	if written := c.tree.Arg(position, name); written.Is(code.Number) && strings.HasSuffix(strings.ToLower(written.Text()), "0m") {
		if _, isReal := value.(clr.Real); isReal && written.Value[0] != '.' {
			return clr.Decimal(written.Value)
		}
	}
	return value
}

// Read returns an argument if it is a T, and notes one that is Unknown.
func Read[T any](c *Call, position int, names ...string) (T, bool) {
	value := c.Arg(position, names...)
	c.IsUnresolved = c.IsUnresolved || IsUnknown(value)
	typed, ok := value.(T)
	return typed, ok
}

// First returns the first argument that is a T.
func First[T any](c *Call) (T, bool) {
	for _, value := range c.Args {
		if typed, ok := value.(T); ok {
			return typed, true
		}
	}
	var none T
	return none, false
}

// Text reads a string. An argument that is null gives "" and true.
func (c *Call) Text(position int, names ...string) (string, bool) {
	if value, isGiven := c.Lookup(position, names...); isGiven && value == nil {
		return "", true
	}
	return Read[string](c, position, names...)
}

// Int reads a whole number.
func (c *Call) Int(position int, names ...string) (int, bool) {
	number, ok := Read[int64](c, position, names...)
	return int(number), ok
}

// Flag reads a bool that is true when it is left out.
func (c *Call) Flag(position int) (value, ok bool) {
	if position >= len(c.Args) {
		return true, true
	}
	return Read[bool](c, position)
}

// Enum reads the name of an enum's member, or "".
func (c *Call) Enum(position int, names ...string) string {
	value, _ := Read[clr.EnumValue](c, position, names...)
	return value.Name
}

// Texts reads a string or a list of them.
func (c *Call) Texts(position int, names ...string) []string {
	return c.texts(c.Arg(position, names...))
}

func (c *Call) texts(value Value) []string {
	switch value := value.(type) {
	case string:
		return []string{value}
	case Unknown:
		c.IsUnresolved = true
	case *List:
		var all []string
		for _, item := range value.Items {
			if _, isNested := item.(*List); !isNested {
				all = append(all, c.texts(item)...)
			}
		}
		return all
	}
	return nil
}

// TypeArg is a type argument, or nil.
func (c *Call) TypeArg(position int) *clr.Type {
	if position < len(c.TypeArgs) {
		return c.TypeArgs[position]
	}
	return nil
}

// Members reads the names of properties from a position on: a lambda that selects them, a list, or strings.
func (c *Call) Members(position int) []string {
	if position >= len(c.Args) {
		return nil
	}
	if selector, isFunc := c.Args[position].(*Func); isFunc {
		names := c.selected(selector)
		c.IsUnresolved = c.IsUnresolved || names == nil
		return names
	}
	if _, isList := c.Args[position].(*List); isList {
		return c.Texts(position)
	}
	if names := c.texts(&List{Items: c.Args[position:]}); !c.IsUnresolved {
		return names
	}
	return nil
}

// Member is the one name that the argument at a position gives, or "". A path has dots in it.
func (c *Call) Member(position int) string {
	if selector, isFunc := c.Arg(position).(*Func); isFunc {
		if names := c.selected(selector); len(names) == 1 {
			return names[0]
		}
		c.IsUnresolved = true
	}
	name, _ := Read[string](c, position)
	return name
}

// CastIn is the type that the selector at a position casts its member to, or nil.
func (c *Call) CastIn(position int) *clr.Type {
	if f, isFunc := c.Arg(position).(*Func); isFunc && f.tree != nil && f.tree.Body.Is(code.Cast) {
		return c.Symbols.Resolve(f.env.Scope, f.tree.Body.Type)
	}
	return nil
}

// IsSelector tells a lambda that only names members from one that configures a builder.
func (m *Machine) IsSelector(f *Func) bool { return m.selected(f) != nil }

// IsOnly reports whether a lambda does nothing but call one method on its parameter.
func (f *Func) IsOnly(method string) bool {
	return f.tree != nil && f.tree.Body.Is(code.Call, method) && len(f.tree.Body.Args) == 0 && f.tree.Body.Target.Is(code.Name)
}

// selected reads "x => x.A", "x => x.A.B" and "x => new { x.A, x.B }".
func (m *Machine) selected(selector *Func) []string {
	if selector.tree == nil || len(selector.tree.Params) != 1 {
		return nil
	}
	body := uncast(selector.tree.Body)
	parts := []*code.Expr{body}
	if body.Is(code.Object) || body.Is(code.List) {
		parts = body.Args
	}
	var names []string
	for _, part := range parts {
		name := m.selectedPath(selector, uncast(part))
		if name == "" {
			return nil
		}
		names = append(names, name)
	}
	return names
}

func (m *Machine) selectedPath(selector *Func, e *code.Expr) string {
	if e.Is(code.Call, "Property") && e.Target.Is(code.Name, "EF") && len(e.Args) == 2 {
		name, _ := m.eval(selector.env, e.Args[1]).(string)
		return name
	}
	var path []string
	for ; e.Is(code.Select); e = uncast(e.Target) {
		path = append(path, e.Name)
	}
	if !e.Is(code.Name, selector.tree.Params[0].Name) {
		return ""
	}
	slices.Reverse(path)
	return strings.Join(path, ".")
}

func uncast(e *code.Expr) *code.Expr {
	for e.Is(code.Cast) {
		e = e.Target
	}
	return e
}
