package code

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"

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

// Join makes a String or an Interpolation of the pieces of a string, joining text that adjoins.
func (l *Lowerer) Join(n syntax.Node, pieces []*Expr) *Expr {
	var joined []*Expr
	for i := 0; i < len(pieces); {
		piece := pieces[i]
		if i++; piece.Is(String) {
			var text strings.Builder
			for text.WriteString(piece.Value); i < len(pieces) && pieces[i].Is(String); i++ {
				text.WriteString(pieces[i].Value)
				piece.End = pieces[i].End
			}
			piece.Value = text.String()
		}
		joined = append(joined, piece)
	}
	if len(joined) == 0 || len(joined) == 1 && joined[0].Is(String) {
		return l.Literal(String, n, (&Expr{Args: joined}).Arg(0).Str())
	}
	return &Expr{Span: l.Span(n), Kind: Interpolation, Args: joined}
}

// Number makes a Number in decimal digits, without separators or a suffix.
func (l *Lowerer) Number(n syntax.Node) *Expr {
	text := strings.ToLower(strings.ReplaceAll(n.Text(), "_", ""))
	if len(text) > 2 && text[0] == '0' && strings.Contains("xbo", text[1:2]) {
		if value, err := strconv.ParseUint(strings.TrimRight(text, "uln"), 0, 64); err == nil {
			text = strconv.FormatUint(value, 10)
		}
	} else if text = strings.TrimRight(text, "ulfdmnr"); text == "" || text[0] == '.' {
		text = "0" + text
	}
	return l.Literal(Number, n, text)
}

// Unescape decodes the backslash escapes that these languages share. Of an escape that it does not know,
// it keeps the backslash if asked to.
func Unescape(text string, keepUnknown bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for {
		before, escape, found := strings.Cut(text, `\`)
		if out.WriteString(before); !found || escape == "" {
			return out.String()
		}
		text = escape[1:]
		if at := strings.IndexByte(`abefnrtv0\'"`, escape[0]); at >= 0 {
			out.WriteByte("\a\b\x1b\f\n\r\t\v\x00\\'\""[at])
		} else if char, rest, ok := codePoint(escape); ok {
			out.WriteRune(char)
			text = rest
		} else if escape[0] != '\n' {
			if text = escape; keepUnknown {
				out.WriteByte('\\')
			}
		}
	}
}

// codePoint reads "xHH", "uHHHH", "UHHHHHHHH" or "u{H...}", and the second half of a surrogate pair.
func codePoint(escape string) (char rune, rest string, ok bool) {
	const longestBraced = len("u{10FFFF}")
	size := 2 << max(strings.IndexByte("xuU", escape[0]), 0)
	if !strings.Contains("xuU", escape[:1]) || len(escape) < 3 {
		return 0, "", false
	}
	digits, rest := escape[1:min(1+size, len(escape))], escape[min(1+size, len(escape)):]
	if end := strings.IndexByte(escape[:min(longestBraced, len(escape))], '}'); escape[1] == '{' && end > 0 {
		digits, rest = escape[2:end], escape[end+1:]
	}
	value, err := strconv.ParseUint(digits, 16, 31)
	if char = rune(value); utf16.IsSurrogate(char) && len(rest) >= 6 && strings.HasPrefix(rest, `\u`) {
		if low, err := strconv.ParseUint(rest[2:6], 16, 31); err == nil {
			char, rest = utf16.DecodeRune(char, rune(low)), rest[6:]
		}
	}
	return char, rest, err == nil
}
