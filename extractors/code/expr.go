package code

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
)

// Kind is the form of an expression or a statement.
type Kind uint8

// The kinds, with the fields that each uses. Parentheses, "await", "x!" and expression statements leave no
// node of their own. Operators have one spelling: "and" is "&&", "not" is "!", "===" and Python's "is" are "==".
const (
	Other         Kind = iota // Name is the grammar's name for it; Args holds all that is inside
	Name                      // Name, TypeArgs. Ruby's @name keeps its "@"
	This                      // also Python's and Ruby's self
	Base                      // base, super
	String                    // Value, with escapes decoded; also a character, and Ruby's :symbol (Name is ":")
	Number                    // Value, without separators and suffix; a minus sign before it is part of it
	Bool                      // Value is "true" or "false"
	Null                      // null, nil, None, undefined
	Regexp                    // Value is the pattern, Name the flags
	Interpolation             // Args: String for the text, anything else for a hole. Target is JavaScript's tag
	Select                    // Target.Name, TypeArgs; also ?. and ::
	Index                     // Target[Args]
	Call                      // Target.Name<TypeArgs>(Args); Target is nil in f(x), Name is "" in (f)(x); Body is Ruby's block
	New                       // new Type(Args) Body; Type is nil in new(); Body is an Object, a List or nil
	List                      // Args: an array, list, set, tuple or collection initializer; Type where it is written
	Object                    // Args, each with a Key unless it is a spread; Type for a Go literal or a C# pattern
	Lambda                    // Params, Body (a Block or an expression)
	Unary                     // Name Target; also "..." and "**" (spread), "out", "ref", "++", and "<" in a pattern
	Binary                    // Target Name Right; also "in", "not in", "??", and the ranges ".." and "..."
	Assign                    // Target Name Right, where Name is "=", "+=", ...
	Cast                      // (Type)Target, or with Name "as"
	TypeOf                    // typeof(Type), default(Type) with Name "default", and a type that stands as an expression
	Is                        // Target is Right. A pattern is an expression: "A or B" is "||", and "T x" a Declare
	Block                     // Args
	Declare                   // Type Name = Right; Type is nil for var; Target is the pattern that is destructured
	Function                  // a local function: Name, TypeArgs, Params, Type, Body
	LocalType                 // Name of a type that is declared here, and is in File.Types
	If                        // if Target then Body else Else; with Name "?" it is an expression; Args run first
	Switch                    // Target, Args (each a Case); with Name "=>" it is an expression
	Case                      // Args are the patterns, none for the default; Target is the guard; Body
	ForEach                   // for Params in Target do Body
	Loop                      // while Target do Body; Args are the other parts of a for; Name is the keyword
	Return                    // Target or nil; Name is "yield" for a yield
	Throw                     // Target or nil; also raise and panic
	Jump                      // Name is "break", "continue" or "goto"
	Using                     // using, with or lock (Name) Args, then Body
	Try                       // Body, Args (each a Catch), and Else for finally
	Catch                     // Type, Name, Target (the filter), Body
	Query                     // a LINQ query: Args holds the expressions of its clauses
)

// Expr is an expression or a statement. Its methods, but not those of its Span, may be called on nil.
type Expr struct {
	Span
	Kind        Kind
	Name, Value string
	// Label is the name of a named argument, or the text of a Key that is a plain name or a literal.
	// A Declare that is disposed of at the end of its block has "using", and a constant has "const".
	Label string
	// Key is set for an entry of an Object. A plain name as a key is a String.
	Key           *Expr
	Target, Right *Expr
	Args          []*Expr
	Body, Else    *Expr
	Type          *TypeRef
	TypeArgs      []*TypeRef
	Params        []*Parameter
	// NameStart is the offset of the name in a Select or a Call, which in a chain is far from Start.
	NameStart int
	// NullSafe is set for a Select, Call or Index that is reached by "?.".
	NullSafe bool
}

// Is reports whether e is of a kind and, if names are given, has one of them.
func (e *Expr) Is(kind Kind, names ...string) bool {
	return e != nil && e.Kind == kind && (len(names) == 0 || slices.Contains(names, e.Name))
}

// FromName is the span from the name of a Select or a Call to its end: one link of a chain.
func (e *Expr) FromName() Span { return Span{e.File, max(e.NameStart, e.Start), e.End} }

// Arg returns the argument that has one of the labels, or else the unlabelled one at a position, or nil.
func (e *Expr) Arg(position int, labels ...string) *Expr {
	if e == nil {
		return nil
	}
	if labelled := e.Get(labels...); labelled != nil {
		return labelled
	}
	if position >= 0 && position < len(e.Args) && e.Args[position].Label == "" {
		return e.Args[position]
	}
	return nil
}

// Get returns the last argument or entry that has one of the labels, or nil.
func (e *Expr) Get(labels ...string) *Expr {
	for _, arg := range slices.Backward(e.Items()) {
		if arg.Label != "" && slices.Contains(labels, arg.Label) {
			return arg
		}
	}
	return nil
}

// Items is Args, or nil for nil.
func (e *Expr) Items() []*Expr {
	if e == nil {
		return nil
	}
	return e.Args
}

// Statements returns the statements of a Block, or e alone.
func (e *Expr) Statements() []*Expr {
	if e == nil || e.Kind == Block {
		return e.Items()
	}
	return []*Expr{e}
}

// Literal is the Value of a String, Number, Bool or Regexp.
func (e *Expr) Literal() (value string, ok bool) {
	if e.Is(String) || e.Is(Number) || e.Is(Bool) || e.Is(Regexp) {
		return e.Value, true
	}
	return "", false
}

// Str is the Value of a String, or "".
func (e *Expr) Str() string {
	if e.Is(String) {
		return e.Value
	}
	return ""
}

// Int is the value of a Number that is whole.
func (e *Expr) Int() (value int64, ok bool) {
	if !e.Is(Number) {
		return 0, false
	}
	value, err := strconv.ParseInt(e.Value, 10, 64)
	return value, err == nil
}

// IsTrue reports whether e is the literal true.
func (e *Expr) IsTrue() bool { return e.Is(Bool) && e.Value == "true" }

// IsFalse reports whether e is the literal false.
func (e *Expr) IsFalse() bool { return e.Is(Bool) && e.Value == "false" }

// Path spells a chain of names, "a.b.c" or "this.a", and is "" for anything else.
func (e *Expr) Path() string {
	switch {
	case e.Is(Name):
		return e.Name
	case e.Is(This):
		return "this"
	case e.Is(Base):
		return "base"
	case e.Is(Select):
		if target := e.Target.Path(); target != "" {
			return target + "." + e.Name
		}
	}
	return ""
}

// Callee spells what a Call calls, "models.CharField", and is "" where that is not a chain of names.
func (e *Expr) Callee() string {
	if !e.Is(Call) || e.Target != nil && e.Target.Path() == "" {
		return ""
	}
	return joinNames(e.Target.Path(), e.Name)
}

// Chain takes a.b().c().d() apart into a, which is nil in b().c(), and the calls from first to last.
func (e *Expr) Chain() (root *Expr, calls []*Expr) {
	for root = e; root.Is(Call); root = root.Target {
		calls = append(calls, root)
	}
	slices.Reverse(calls)
	return root, calls
}

// Children yields the expressions directly inside e.
func (e *Expr) Children() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) {
		if e == nil {
			return
		}
		each := func(children ...*Expr) bool {
			return !slices.ContainsFunc(children, func(child *Expr) bool { return child != nil && !yield(child) })
		}
		for _, parameter := range e.Params {
			if !each(parameter.Default) {
				return
			}
		}
		if e.Kind == Try {
			_ = each(e.Body) && each(e.Args...) && each(e.Else)
		} else {
			_ = each(e.Key, e.Target, e.Right) && each(e.Args...) && each(e.Body, e.Else)
		}
	}
}

// Walk calls visit for e and, for as long as visit returns true, for what is inside it.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if e != nil && visit(e) {
		for child := range e.Children() {
			child.Walk(visit)
		}
	}
}

// All yields e and everything inside it, each node before its children.
func (e *Expr) All() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) {
		more := true
		e.Walk(func(inner *Expr) bool {
			more = more && yield(inner)
			return more
		})
	}
}

// ArmCondition spells an arm of a Switch as the test that it is. Each pattern is an Is named "case".
func (e *Expr) ArmCondition(arm *Expr) *Expr {
	var condition *Expr
	for _, pattern := range arm.Args {
		test := pattern
		if e.Target != nil && !e.Target.IsTrue() {
			test = &Expr{Span: pattern.Span, Kind: Is, Name: "case", Target: e.Target, Right: pattern}
		}
		if condition != nil {
			test = &Expr{Span: arm.File.Span(min(condition.Start, test.Start), test.End), Kind: Binary, Name: "||", Target: condition, Right: test}
		}
		condition = test
	}
	if condition != nil && arm.Target != nil {
		return &Expr{Span: arm.File.Span(condition.Start, max(arm.Target.End, condition.End)), Kind: Binary, Name: "&&", Target: condition, Right: arm.Target}
	}
	return cmp.Or(condition, arm.Target)
}
