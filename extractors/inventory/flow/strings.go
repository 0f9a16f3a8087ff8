package flow

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/template"
)

// candidate is a text that starts like SQL. It is reported if it is SQL and no longer text takes it in.
type candidate struct {
	text *template.Text
	// passedTo is the call that it is an argument of, or nil.
	passedTo *code.Expr
}

func (w *walker) note(text *template.Text) *template.Text {
	if text.Opens() {
		w.candidates = append(w.candidates, candidate{text: text})
	} else if text.HasClause() {
		w.clauses = append(w.clauses, text)
	}
	return text
}

func (w *walker) literal(e *code.Expr) value {
	switch e.Kind {
	case code.String:
		return textValue(w.note(template.Literal(e.Value, e.Span)))
	case code.Null:
		return value{text: template.Literal("", e.Span)}
	default:
		return value{text: template.Literal(e.Value, e.Span), typeName: scalar}
	}
}

func (w *walker) interpolate(e *code.Expr) value {
	joined := template.Literal("", e.Span)
	for _, piece := range e.Args {
		if piece.Is(code.String) {
			joined = joined.Append(template.Literal(piece.Value, piece.Span))
		} else {
			joined = joined.Append(template.Inserted(textOf(w.eval(piece), piece), piece.Span))
		}
	}
	v := textValue(w.note(joined))
	v.isFormattable = true
	return v
}

func (w *walker) binary(e *code.Expr) value {
	left, right := w.eval(e.Target), w.eval(e.Right)
	switch e.Name {
	case "+":
		// Where neither side is known to be a string it may still be one, but is no evidence of that.
		isText := left.isText || right.isText
		w.isImpure = w.isImpure || !isText && w.queryDepth == 0
		if !isText && (left.typeName != "" || right.typeName != "") {
			return value{}
		}
		return value{text: w.note(textOf(left, e.Target).Append(textOf(right, e.Right))), isText: isText}
	case "??":
		if left.isText || right.isText {
			if right.text.Opens() || left.text.Opens() {
				return textValue(w.note(template.Choice(textOf(left, e.Target), right.text)))
			}
			return textValue(template.Hole(e.Span, nil))
		}
		return either([]value{left, right}, nil)
	case "-", "*", "/", "%", "mod":
		w.isImpure = w.isImpure || w.queryDepth == 0
	}
	return value{typeName: scalar}
}

func (w *walker) cast(e *code.Expr) value {
	operand := w.eval(e.Target)
	if operand.kind == detect.Cell {
		w.reportRead(e, e.Type.String())
		return w.typed(e.Type, "", e.Span).unknownAt(e)
	}
	if e.Type.Is("int", "long", "short", "byte") && e.Target.Is(code.Select) && e.Target.Path() != "" {
		operand.text = w.numberOf(e, operand.text)
	}
	return w.converted(operand, e.Type, "", e.Target)
}

func (v value) unknownAt(e *code.Expr) value {
	v.text = template.Hole(e.Span, nil)
	return v
}

// textCall follows the methods of String, StringBuilder and List that build text.
func (w *walker) textCall(c *call) (result value, isHandled bool) {
	switch owner := c.Target.Path(); {
	case c.Target == nil && w.is(c.Name, "nameof") && len(c.Args) == 1:
		return textValue(template.Literal(c.Args[0].Name, c.Span)), true
	case strings.EqualFold(owner, "string") || strings.EqualFold(owner, "System.String") || owner == "FormattableStringFactory":
		return w.staticTextCall(c)
	case w.isBasic() && w.is(c.Name, "Chr", "ChrW") && c.Arg(0).Is(code.Number):
		character, _ := c.Args[0].Int()
		return textValue(template.Literal(string(rune(character)), c.Span)), true
	case w.is(c.Name, "Invariant") && len(c.Args) == 1:
		return textValue(c.text(0)), true
	case c.target.builder != nil:
		return w.builderCall(c), true
	case c.target.list != nil && w.is(c.Name, "Add", "AddRange", "ToArray", "ToList"):
		for i, argument := range c.arguments {
			if argument.list != nil && !w.is(c.Name, "Add") {
				c.target.list.items = append(c.target.list.items, argument.list.items...)
			} else {
				argument.text = c.text(i)
				c.target.list.items = append(c.target.list.items, argument)
			}
		}
		return c.target, true
	case c.Target == nil || c.target.kind == detect.Cell || !c.target.mayBeText() && c.target.typeName != scalar:
		return value{}, false
	case w.is(c.Name, "Replace") && len(c.Args) >= 2:
		return textValue(w.note(template.Replace(textOf(c.target, c.Target), c.Span, c.text(0), c.text(1)))), true
	case w.is(c.Name, "ToString", "Trim", "ReplaceLineEndings") && len(c.Args) == 0:
		return textValue(textOf(c.target, c.Target)), true
	case c.target.text.Opens() && w.is(c.Name, "Trim", "TrimStart", "TrimEnd", "Substring", "Remove", "ToUpper", "ToLower", "ToLowerInvariant"):
		return textValue(w.note(c.target.text.Approximate())), true
	}
	return value{}, false
}

func (w *walker) staticTextCall(c *call) (result value, isHandled bool) {
	switch {
	case w.is(c.Name, "Format", "Create") && len(c.Args) > 0:
		result = textValue(w.note(w.format(c)))
		if c.Name == "Create" && len(c.Args) > 1 { // FormattableStringFactory's: {0} is a parameter
			result.text = c.text(0)
		}
	case w.is(c.Name, "Concat") && len(c.Args) > 0:
		result = textValue(w.note(join(nil, c.texts(0))))
	case w.is(c.Name, "Join") && len(c.Args) > 1:
		result = textValue(w.note(join(c.text(0), c.texts(1))))
	default:
		return value{}, false
	}
	return result, true
}

// format fills the format of string.Format or AppendFormat, which may come after a culture.
func (w *walker) format(c *call) *template.Text {
	first := 0
	if len(c.Args) > 1 && !c.arguments[0].isText && strings.Contains(strings.ToLower(c.Args[0].Text()), "culture") || c.Args[0].Is(code.Null) {
		first = 1
	}
	return template.Format(c.text(first), c.Span, c.texts(first+1))
}

func join(separator *template.Text, texts []*template.Text) *template.Text {
	var joined *template.Text
	for i, text := range texts {
		if i > 0 {
			joined = joined.Append(separator)
		}
		joined = joined.Append(text)
	}
	return joined
}

func (w *walker) builderCall(c *call) value {
	builder := c.target.builder
	text := builder.text
	switch {
	case w.is(c.Name, "ToString"):
		return textValue(template.Named(text, c.Span))
	case w.is(c.Name, "Write", "WriteLine") && len(c.Args) > 0:
		written := c.text(0)
		if len(c.Args) > 1 {
			written = w.format(c)
		}
		if text = text.Append(written); w.is(c.Name, "WriteLine") {
			text = text.Append(template.Literal("\n", c.FromName()))
		}
	case w.is(c.Name, "Append"):
		text = text.Append(c.text(0))
	case w.is(c.Name, "AppendLine"):
		text = text.Append(c.text(len(c.Args) - 1)).Append(template.Literal("\n", c.FromName()))
	case w.is(c.Name, "AppendFormat") && len(c.Args) > 0:
		text = text.Append(w.format(c))
	case w.is(c.Name, "AppendJoin"):
		text = text.Append(join(c.text(0), c.texts(1)))
	case w.is(c.Name, "Replace") && len(c.Args) >= 2:
		text = template.Replace(text, c.FromName(), c.text(0), c.text(1))
	case w.is(c.Name, "Insert") && c.Arg(0).Is(code.Number) && c.Args[0].Value == "0":
		text = c.text(1).Append(text)
	case w.is(c.Name, "Clear"):
		text = nil
	case w.is(c.Name, "Insert"):
		text = text.Append(c.text(1)).Approximate()
	default:
		text = text.Approximate()
	}
	w.set(builder, w.note(text))
	return c.target
}
