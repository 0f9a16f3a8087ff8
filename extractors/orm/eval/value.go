// Package eval works out the values in TypeScript, JavaScript, Python and Ruby code, without running any of it.
//
// It steps through the facts of package code, following imports, constants, helper functions, loops and
// base classes inside the repository. What comes from a package stays symbolic: models.CharField(null=True)
// is a Call with its arguments, for an ORM's reader to give a meaning to. Work is bounded, and has no effect
// outside the Machine.
package eval

import (
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/model"
)

// Kind is the form of a value.
type Kind uint8

// The kinds of value, with the fields that each uses.
const (
	Symbol    Kind = iota // Of.Text: a name from a package, or a value that only run time knows
	Call                  // Of.Text(Items, Entries): a call of a Symbol, or an instance of Class
	Generic               // Of.Text[Items]
	Operation             // the operator Text on Items, one of which is not known
	Null
	Bool
	Number
	String
	Regexp
	List     // Items
	Dict     // Entries; Text is the name of a TypeScript enum, and Of a defaultdict's function
	Function // Text is its name
	Class    // Text, Class
	Module
)

// Value is what an expression stands for. Its methods may be called on nil, which is an absent value.
type Value struct {
	Kind Kind
	// IsGuess is set where a fallback or one branch stands in for a value that is settled at run time.
	IsGuess bool
	// IsOpen is set for a List, Dict or Call that may hold more than is known.
	IsOpen bool
	Text   string
	// Package is the one from which a Symbol, Call or Generic comes, or "".
	Package string
	Of      *Value
	Items   []*Value
	Entries Entries
	// Members are the attributes that code has set on the value.
	Members Entries
	Class   *Type
	At      code.Span
	// Data is the reader's own.
	Data any

	function *function
	module   *module
}

// Text makes a string.
func Text(text string) *Value { return &Value{Kind: String, Text: text} }

// Truth makes a Bool.
func Truth(holds bool) *Value { return &Value{Kind: Bool, Text: strconv.FormatBool(holds)} }

// Integer makes a Number.
func Integer(number int) *Value { return &Value{Kind: Number, Text: strconv.Itoa(number)} }

// ListOf makes a List.
func ListOf(items ...*Value) *Value { return &Value{Kind: List, Items: items} }

// External makes the Symbol for a dotted name in a package.
func External(path string) *Value {
	var symbol *Value
	root, _, _ := strings.Cut(path, ".")
	for name := range strings.SplitSeq(path, ".") {
		symbol = &Value{Text: name, Package: root, Of: symbol}
	}
	return symbol
}

// Nothing makes a Null.
func Nothing() *Value { return &Value{Kind: Null} }

func unknown(at code.Span) *Value { return &Value{At: at} }

// Is reports whether the value is of a kind and, if texts are given, has one of them.
func (v *Value) Is(kind Kind, texts ...string) bool {
	return v != nil && v.Kind == kind && (len(texts) == 0 || slices.Contains(texts, v.Text))
}

// IsSymbolic reports whether the value is a Symbol, or is made from one.
func (v *Value) IsSymbolic() bool { return v != nil && v.Kind <= Operation }

// IsGiven reports whether the value is neither absent nor null.
func (v *Value) IsGiven() bool { return v != nil && v.Kind != Null }

// IsTrue reports whether the value is known to count as true.
func (v *Value) IsTrue() bool {
	return v.Is(Bool, "true") || v.Is(Number) && v.Text != "0" || v.Is(String) && v.Text != "" || v.Is(Dict) || v.Is(List)
}

// IsFalse reports whether the value is the literal false.
func (v *Value) IsFalse() bool { return v.Is(Bool, "false") }

// Name is the last name in a Symbol, Call or Generic, or that of a Class or Function; otherwise it is "".
func (v *Value) Name() string {
	if v == nil || v.Kind > Generic && v.Kind != Class && v.Kind != Function {
		return ""
	}
	return v.Text
}

// Named reports whether Name is one of the names.
func (v *Value) Named(names ...string) bool { return slices.Contains(names, v.Name()) }

// From reports whether the value comes from one of the packages.
func (v *Value) From(packages ...string) bool {
	return v != nil && slices.Contains(packages, v.Package)
}

// Receiver is Of.
func (v *Value) Receiver() *Value {
	if v == nil {
		return nil
	}
	return v.Of
}

// Str is the text of a String, or "".
func (v *Value) Str() string {
	if v.Is(String) {
		return v.Text
	}
	return ""
}

// Scalar is the text of a String or a Number, or "".
func (v *Value) Scalar() string {
	if v.Is(Number) {
		return v.Text
	}
	return v.Str()
}

// Int is the value of a whole Number, or 0.
func (v *Value) Int() int {
	number, _ := strconv.Atoi(v.Scalar())
	return number
}

// List returns the items of a List. Any other value that is given stands for a list of one.
func (v *Value) List() []*Value {
	switch {
	case v.Is(List):
		return v.Items
	case v.IsGiven():
		return []*Value{v}
	}
	return nil
}

// Strings is List for texts; it is false if an item is neither a String nor a Number.
func (v *Value) Strings() ([]string, bool) {
	texts, isKnown := make([]string, len(v.List())), v == nil || !v.IsOpen
	for i, item := range v.List() {
		texts[i] = item.Scalar()
		isKnown = isKnown && (item.Is(String) || item.Is(Number))
	}
	return texts, isKnown
}

// Get returns the entry of a Dict, or the keyword argument of a Call, that has the first of the keys.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		if v != nil && v.Entries.Get(key) != nil {
			return v.Entries.Get(key)
		}
	}
	return nil
}

// All lists the entries of a Dict, or the keyword arguments of a Call.
func (v *Value) All() []Entry {
	if v == nil {
		return nil
	}
	return v.Entries.All()
}

// Arg returns the keyword argument that has one of the keys, or else the argument at a position.
func (v *Value) Arg(position int, keys ...string) *Value {
	if named := v.Get(keys...); named != nil || v == nil || position >= len(v.Items) {
		return named
	}
	return v.Items[position]
}

// Location is where the value is written.
func (v *Value) Location() model.Location {
	if v == nil {
		return model.Location{}
	}
	return v.At.Location()
}

// Merge makes a Dict of the entries of several values; a later one wins.
func Merge(values ...*Value) *Value {
	merged := &Value{Kind: Dict}
	for _, v := range values {
		for _, entry := range v.All() {
			merged.Entries.Put(entry)
		}
		if v != nil {
			merged.At = v.At
			merged.IsOpen = merged.IsOpen || v.IsOpen
		}
	}
	return merged
}

// guessed marks a literal as a stand-in.
func guessed(v *Value) *Value {
	if v.Kind < Null || v.Kind > Regexp {
		return v
	}
	return &Value{Kind: v.Kind, Text: v.Text, At: v.At, IsGuess: true}
}

// IsVast reports whether a value has too many parts to be written out, as one does that holds itself or that
// shares its parts many times over. Whatever is not vast can be walked without a limit.
func (v *Value) IsVast() bool {
	const mostParts = 5000
	return v.countDown(mostParts) < 0
}

func (v *Value) countDown(left int) int {
	if left--; v == nil || left < 0 {
		return left
	}
	for i := 0; i < len(v.Items) && left >= 0; i++ {
		left = v.Items[i].countDown(left)
	}
	for i := 0; i < len(v.All()) && left >= 0; i++ {
		left = v.All()[i].Value.countDown(left)
	}
	if v.Of.IsSymbolic() {
		left = v.Of.countDown(left)
	}
	return left
}
