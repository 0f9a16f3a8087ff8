package eval

import (
	"strconv"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
)

// Value is nil for null, or a string (also for a char), int64, bool, clr.Real, clr.Literal, clr.EnumValue,
// *clr.Type, *List, *Object, *Func, Host or Unknown.
type Value = any

// Unknown is a value that only run time knows. Its Type may be nil.
type Unknown struct{ Type *clr.Type }

// IsUnknown reports whether a value is Unknown.
func IsUnknown(v Value) bool {
	_, isUnknown := v.(Unknown)
	return isUnknown
}

// List is an array, a collection, a sequence or a tuple.
type List struct {
	Items []Value
	// labels holds the names of a tuple's items.
	labels []string
	isSet  bool
}

// ListOf makes a List.
func ListOf[T any](items []T) *List {
	list := &List{Items: make([]Value, len(items))}
	for i, item := range items {
		list.Items[i] = item
	}
	return list
}

// Object is an instance of a class, of an anonymous type (Type is nil), or the static side of a class.
type Object struct {
	Type *clr.Type
	// BaseArgs holds the arguments that reached the constructor of an external class.
	BaseArgs []Value
	// Native is for the Environment, to keep the state of an external base class.
	Native Host

	baseCall *Call
	fields   map[string]Value
	// order lists the members of an anonymous object.
	order []string
	// captured holds the parameters of each class's primary constructor.
	captured map[*clr.Type]*env
}

// Field is the value that was assigned to a member, or nil.
func (o *Object) Field(name string) Value { return o.fields[name] }

// BaseArg is one of BaseArgs, by its name or else its position.
func (o *Object) BaseArg(position int, name string) Value {
	if o.baseCall == nil {
		return nil
	}
	return o.baseCall.Arg(position, name)
}

// Order lists the members of an anonymous object.
func (o *Object) Order() []string { return o.order }

func (o *Object) set(name string, value Value) {
	if o.fields == nil {
		o.fields = map[string]Value{}
	}
	o.fields[name] = value
}

// Host is an object that Go code implements.
type Host interface {
	// Invoke returns false for a member that it does not know.
	Invoke(c *Call) (Value, bool)
	// Class is the name of the .NET type that it stands for, and that type's arguments.
	Class() (name string, args []*clr.Type)
}

// Builder is a Host whose methods change the schema, so that a call which it does not know is worth reporting.
type Builder interface {
	Host
	IsBuilder()
}

// Func is a lambda, a local function or a method group.
type Func struct {
	// tree is nil for a method group.
	tree *code.Expr
	env  *env

	receiver Value
	name     string
	typeArgs []*clr.Type
}

// static is a type where it stands before a dot, and foreign is a dotted name that the repository does not declare.
type (
	static  struct{ *clr.Type }
	foreign string
)

// Text is what ToString gives, where that is known.
func Text(v Value) (string, bool) {
	switch v := v.(type) {
	case nil:
		return "", true
	case string:
		return v, true
	case clr.Literal:
		return string(v), true
	case int64:
		return strconv.FormatInt(v, 10), true
	case clr.Real:
		return strconv.FormatFloat(float64(v), 'f', -1, 64), true
	case bool:
		if v {
			return "True", true
		}
		return "False", true
	case clr.EnumValue:
		if v.Name == "" {
			return Text(v.Number)
		}
		return v.Name, true
	case *clr.Type:
		return v.FullName(), true
	case *textBuilder:
		return v.text, !v.isSpoiled
	}
	return "", false
}

// TypeOf is the type of a value, or nil where that is not known.
func (m *Machine) TypeOf(v Value) *clr.Type {
	switch v := v.(type) {
	case string:
		return m.Symbols.Library("string")
	case int64:
		return m.Symbols.Library("int")
	case bool:
		return m.Symbols.Library("bool")
	case clr.Real:
		return m.Symbols.Library("double")
	case clr.EnumValue:
		return v.Type
	case *clr.Type:
		return m.Symbols.Library("Type")
	case *Object:
		return v.Type
	case Unknown:
		return v.Type
	}
	return nil
}

func (m *Machine) unknown(typeName string) Unknown { return Unknown{m.Symbols.Library(typeName)} }

// zero is default(T).
func (m *Machine) zero(t *clr.Type) Value {
	switch {
	case t.AdmitsNull():
		return nil
	case t.Kind == clr.Enum:
		return m.enumValue(t, 0)
	case t.Name == "bool":
		return false
	case clr.IsInteger(t.Name) || clr.IsReal(t.Name):
		return int64(0)
	}
	return literalOf(t.Name, nil)
}

func (m *Machine) enumValue(t *clr.Type, number int64) clr.EnumValue {
	for _, value := range t.Values() {
		if value.Number == number {
			return value
		}
	}
	return clr.EnumValue{Type: t, Number: number}
}

// items lists what a foreach over the value would yield.
func items(v Value) ([]Value, bool) {
	switch v := v.(type) {
	case *List:
		return v.Items, true
	case *dictionary:
		return v.pairs.Items, true
	case *grouping:
		return v.members, true
	case string:
		var letters []Value
		for _, letter := range v {
			letters = append(letters, string(letter))
		}
		return letters, true
	}
	return nil, false
}
