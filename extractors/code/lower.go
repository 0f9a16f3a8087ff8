package code

import (
	"iter"
	"strings"

	"erkb/extractors/syntax"
)

// Lowerer turns the nodes of one file into facts. It holds what the lowering of every language needs.
type Lowerer struct {
	File   *File
	reader *Reader
}

// Span is the place of a node.
func (l *Lowerer) Span(n syntax.Node) Span {
	size := len(l.File.Content)
	return Span{l.File, min(n.Start(), size), min(n.End(), size)}
}

// Make starts the Expr of a node.
func (l *Lowerer) Make(kind Kind, n syntax.Node) *Expr { return &Expr{Span: l.Span(n), Kind: kind} }

// Expr lowers a node. Like Type and Parameters, it gives nil for no node.
func (l *Lowerer) Expr(n syntax.Node) *Expr {
	if !n.Exists() {
		return nil
	}
	return l.reader.Expr(l, n)
}

// Type lowers a type.
func (l *Lowerer) Type(n syntax.Node) *TypeRef {
	if !n.Exists() || l.reader.Type == nil {
		return nil
	}
	return l.reader.Type(l, n)
}

// Types lowers the types that are the children of a node.
func (l *Lowerer) Types(n syntax.Node) []*TypeRef {
	var types []*TypeRef
	for child := range n.NamedChildren() {
		if lowered := l.Type(child); lowered != nil {
			types = append(types, lowered)
		}
	}
	return types
}

// Parameters lowers a list of parameters.
func (l *Lowerer) Parameters(n syntax.Node) []*Parameter {
	if !n.Exists() {
		return nil
	}
	return l.reader.Parameters(l, n)
}

// Attributes lowers an attribute, a list of them, a decorator or a tag.
func (l *Lowerer) Attributes(n syntax.Node) []*Expr {
	if l.reader.Attributes != nil {
		return l.reader.Attributes(l, n)
	}
	if e := l.Expr(n.FirstNamed()); e != nil {
		return []*Expr{AsCall(e)}
	}
	return nil
}

// Defer lowers a node when it is first needed.
func (l *Lowerer) Defer(n syntax.Node) Lazy { return Defer(func() *Expr { return l.Expr(n) }) }

// Operands yields the named children of a node, and the text that did not parse, but no comments.
func Operands(n syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for child := range n.Children() {
			if child.IsNamed() && (!child.IsExtra() || child.IsError()) && !yield(child) {
				return
			}
		}
	}
}

// LastNamed returns the last of a node's named children.
func LastNamed(n syntax.Node) (last syntax.Node) {
	for last = range n.NamedChildren() {
	}
	return last
}

// Fields yields every child that a node holds under a field.
func Fields(n syntax.Node, field string) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for child := range n.Children() {
			if child.FieldName() == field && !yield(child) {
				return
			}
		}
	}
}

// several marks a Block that stands for its statements, as "int a, b;" does.
const several = ","

// Several returns statements that take the place of one node in a list.
func (l *Lowerer) Several(n syntax.Node, statements []*Expr) *Expr {
	if len(statements) == 1 {
		return statements[0]
	}
	return &Expr{Span: l.Span(n), Kind: Block, Name: several, Args: statements}
}

// Append adds the lowering of a node to a list.
func (l *Lowerer) Append(list []*Expr, n syntax.Node) []*Expr {
	switch e := l.Expr(n); {
	case e == nil:
		return list
	case e.Is(Block, several):
		return append(list, e.Args...)
	default:
		return append(list, e)
	}
}

// Each lowers the operands of a node.
func (l *Lowerer) Each(n syntax.Node) []*Expr {
	var list []*Expr
	for child := range Operands(n) {
		list = l.Append(list, child)
	}
	return list
}

// Group makes an Expr whose Args are the operands of a node.
func (l *Lowerer) Group(kind Kind, n syntax.Node) *Expr {
	return &Expr{Span: l.Span(n), Kind: kind, Args: l.Each(n)}
}

// Other keeps the children of a node that the language's lowering does not know.
func (l *Lowerer) Other(n syntax.Node) *Expr {
	return &Expr{Span: l.Span(n), Kind: Other, Name: n.Type(), Args: l.Each(n)}
}

// Named makes an Expr that has a name and at most a target, such as a Name, a Unary or a Return.
func (l *Lowerer) Named(kind Kind, n syntax.Node, name string, target syntax.Node) *Expr {
	return &Expr{Span: l.Span(n), Kind: kind, Name: name, Target: l.Expr(target)}
}

// Name makes the Name of an identifier.
func (l *Lowerer) Name(n syntax.Node) *Expr {
	return &Expr{Span: l.Span(n), Kind: Name, Name: n.Text()}
}

// Literal makes a String, Number or Bool.
func (l *Lowerer) Literal(kind Kind, n syntax.Node, value string) *Expr {
	return &Expr{Span: l.Span(n), Kind: kind, Value: value}
}

// Operation makes a Binary or an Assign from the fields "left", "operator" and "right".
func (l *Lowerer) Operation(kind Kind, n syntax.Node) *Expr {
	operator := "="
	if written := n.Field("operator"); written.Exists() {
		operator = Operator(written.Text())
	}
	return &Expr{Span: l.Span(n), Kind: kind, Name: operator, Target: l.Expr(n.Field("left")), Right: l.Expr(n.Field("right"))}
}

// Prefix makes a Unary, or a signed Number.
func (l *Lowerer) Prefix(n syntax.Node, operator string, operand syntax.Node) *Expr {
	e := l.Named(Unary, n, Operator(operator), operand)
	if e.Target.Is(Number) && (operator == "+" || operator == "-" && e.Target.Value[0] != '-') {
		return l.Literal(Number, n, strings.TrimPrefix(operator, "+")+e.Target.Value)
	}
	return e
}

// Select makes the access to a member.
func (l *Lowerer) Select(n, target, name syntax.Node) *Expr {
	return &Expr{Span: l.Span(n), Kind: Select, Target: l.Expr(target), Name: name.Text(), NameStart: name.Start()}
}

// Call makes the call of a node with arguments.
func (l *Lowerer) Call(n, callee syntax.Node, args []*Expr) *Expr {
	e := l.Expr(callee)
	if !e.Is(Name) && !e.Is(Select) {
		e = &Expr{Target: e}
	}
	e.Span, e.Kind, e.Args = l.Span(n), Call, args
	return e
}

// Conditional makes an If from the fields "condition", "consequence" and "alternative".
func (l *Lowerer) Conditional(n syntax.Node, name string) *Expr {
	e := l.Named(If, n, name, n.Field("condition"))
	e.Body, e.Else = l.Expr(n.Field("consequence")), l.Expr(n.Field("alternative"))
	return e
}

// Entry makes the entry of an Object.
func Entry(key, value *Expr) *Expr {
	if value == nil {
		return key
	}
	value.Key = key
	value.Label, _ = key.Literal()
	return value
}

// AsCall makes a Call of a decorator that has no parentheses.
func AsCall(e *Expr) *Expr {
	if e.Is(Name) || e.Is(Select) {
		e.Kind = Call
	}
	return e
}

// Operator gives the one spelling of an operator.
func Operator(written string) string {
	switch written {
	case "and":
		return "&&"
	case "or":
		return "||"
	case "not":
		return "!"
	case "===", "is":
		return "=="
	case "!==", "is not", "<>":
		return "!="
	}
	return written
}

// Function makes a Lambda, or a Function if the node has a name, from the fields "name", "parameters" and "body".
func (l *Lowerer) Function(kind Kind, n syntax.Node) *Expr {
	return &Expr{Span: l.Span(n), Kind: kind, Name: n.Field("name").Text(), Params: l.Parameters(n.Field("parameters")), Body: l.Expr(n.Field("body"))}
}

// Loop makes a Loop from the fields "condition" and "body".
func (l *Lowerer) Loop(n syntax.Node, keyword string) *Expr {
	e := l.Named(Loop, n, keyword, n.Field("condition"))
	e.Body = l.Expr(n.Field("body"))
	return e
}

// Variable makes the Parameter of a name, or of a pattern that is destructured.
func (l *Lowerer) Variable(n syntax.Node) *Parameter {
	variable := &Parameter{Span: l.Span(n), Name: n.Text()}
	if pattern := l.Expr(n); pattern.Is(List) || pattern.Is(Object) {
		variable.Pattern = pattern
	}
	return variable
}

// Not negates a condition.
func Not(condition *Expr) *Expr {
	if condition == nil {
		return nil
	}
	return &Expr{Span: condition.Span, Kind: Unary, Name: "!", Target: condition}
}

// Family lowers one family of nodes. It returns false for a node that is not its own.
type Family func(*Lowerer, syntax.Node) (*Expr, bool)

// Families makes a Reader's Expr: the first family that owns a node lowers it, and Other takes the rest.
func Families(families ...Family) func(*Lowerer, syntax.Node) *Expr {
	return func(l *Lowerer, n syntax.Node) *Expr {
		for _, family := range families {
			if e, isOwn := family(l, n); isOwn {
				return e
			}
		}
		return l.Other(n)
	}
}

// JoinCases makes one Case of labels that share their statements. A default among them takes in the others.
func JoinCases(cases []*Expr) []*Expr {
	var joined []*Expr
	for _, next := range cases {
		last := len(joined) - 1
		if last < 0 || !next.Is(Case) || !joined[last].Is(Case) || len(joined[last].Body.Items()) > 0 {
			joined = append(joined, next)
			continue
		}
		empty := joined[last]
		if next.Start = empty.Start; len(next.Args) > 0 && len(empty.Args) > 0 {
			next.Args, next.Target = append(empty.Args, next.Args...), firstOf(next.Target, empty.Target)
		} else {
			next.Args = nil
		}
		joined[last] = next
	}
	return joined
}
