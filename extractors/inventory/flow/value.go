package flow

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/template"
)

// value is what is known of an expression. The zero value knows nothing.
type value struct {
	// text is what it gives as a string. isText is set when it is known to be one.
	text   *template.Text
	isText bool
	// isFormattable is set for an interpolated string that is not yet a plain one.
	isFormattable bool
	// typeName is the simple name of its type, or "".
	typeName string
	kind     detect.Kind
	// isGuess is set when only a variable's name suggests the kind.
	isGuess bool
	// builder is a StringBuilder's content.
	builder   *cell
	list      *list
	command   *command
	parameter *parameter
	// query is the ORM query that a further link of the chain extends.
	query *evidence.Finding
}

// cell is a text that changes as the member runs.
type cell struct{ text *template.Text }

// list is an array, a list or an anonymous object.
type list struct {
	items []value
	// names are those of an anonymous object's members.
	names []string
}

// variable is a local, a parameter, or a field or property that the member uses.
type variable struct {
	value
	cell
	declared *code.TypeRef
	isLocal  bool
}

func textValue(text *template.Text) value { return value{text: text, isText: true, typeName: "string"} }

// isKind reports whether the value's type is known to be of a kind.
func (v value) isKind(kind detect.Kind) bool { return v.kind == kind && !v.isGuess }

// startsQuery reports whether the value's members reach the database through an ORM.
func (v value) startsQuery() bool {
	return v.kind == detect.Context || v.kind == detect.EntitySet || v.kind == detect.Query
}

// mayBeText reports whether the value is a string, or of no known type.
func (v value) mayBeText() bool {
	return v.isText || v.typeName == "" && v.list == nil && (v.kind == "" || v.isGuess)
}

// textOf is a value as part of a string.
func textOf(v value, e *code.Expr) *template.Text {
	switch {
	case e == nil:
		return nil
	case v.builder != nil:
		return v.builder.text
	case v.text != nil || v.isText:
		return v.text
	default:
		return template.Hole(e.Span, nil)
	}
}

func typeName(t *code.TypeRef) string {
	switch {
	case t == nil || t.Is("var", "dynamic", "object", "Object"):
		return ""
	case t.Is("Task", "ValueTask", "Lazy") && len(t.Args) == 1:
		return typeName(t.Arg(0))
	case t.Shape != code.Named:
		return t.String()
	default:
		return t.Name
	}
}

func isTextType(name string) bool {
	return strings.EqualFold(name, "string") || name == "FormattableString"
}

// typed is a fresh value of a type. Without one, a variable's name may suggest its kind.
func (w *walker) typed(t *code.TypeRef, name string, at code.Span) value {
	v := value{typeName: typeName(t)}
	v.isText, v.isFormattable = isTextType(v.typeName), v.typeName == "FormattableString"
	if v.kind, _ = w.KindOf(v.typeName); v.typeName == "" && name != "" {
		v.kind = w.Index.Detectors.Guess(name)
		v.isGuess = v.kind != ""
	}
	switch {
	case w.is(v.typeName, "StringBuilder", "StringWriter"):
		v.builder = &cell{template.Hole(at, nil)}
	case t != nil && t.Shape == code.ArrayOf, t.Is("List", "IList", "IEnumerable", "ICollection", "ArrayList", "Collection"):
		v.list = &list{}
	}
	return w.equipped(v)
}

// equipped gives a value the state that its kind needs.
func (w *walker) equipped(v value) value {
	switch {
	case (v.kind == detect.Command || v.kind == detect.Parameters) && v.command == nil:
		v.command = w.newCommand()
	case v.kind == detect.Parameter && v.parameter == nil:
		v.parameter = &parameter{}
	}
	return v
}

// change is a cell with the text that it had before a branch changed it.
type change struct {
	*cell
	before *template.Text
}

func (w *walker) set(c *cell, text *template.Text) {
	if w.branchDepth > 0 {
		w.journal = append(w.journal, change{c, c.text})
	}
	c.text = text
}

// branch runs each arm from the same state, and then gives each cell the choice of what the arms left in it.
// A nil arm does nothing. It returns the choice of the arms' own values.
func (w *walker) branch(arms ...*code.Expr) value {
	var order []*cell
	var results []value
	var texts []*template.Text
	outcomes, reaching := map[*cell][]*template.Text{}, 0
	for _, arm := range arms {
		start := len(w.journal)
		w.branchDepth++
		result := w.eval(arm)
		w.branchDepth--
		goesOn, seen := !leaves(arm), map[*cell]bool{}
		for _, changed := range w.journal[start:] {
			if !seen[changed.cell] && goesOn {
				if outcomes[changed.cell] == nil {
					order = append(order, changed.cell)
				}
				outcomes[changed.cell] = append(outcomes[changed.cell], changed.text)
			}
			if !seen[changed.cell] {
				seen[changed.cell], changed.text = true, changed.before
			}
		}
		if w.journal = w.journal[:start]; goesOn {
			reaching++
			results, texts = append(results, result), append(texts, textOf(result, arm))
		}
	}
	for _, c := range order {
		if len(outcomes[c]) < reaching {
			outcomes[c] = append(outcomes[c], c.text)
		}
		w.set(c, template.Choice(outcomes[c]...))
	}
	return either(results, texts)
}

// either is a value that is one of several.
func either(values []value, texts []*template.Text) value {
	var chosen value
	for _, v := range values {
		if v.isText || chosen.kind == "" && !chosen.isText {
			chosen = v
		}
	}
	if chosen.text, chosen.query = nil, nil; chosen.isText {
		chosen.text = template.Choice(texts...)
	}
	return chosen
}

// leaves reports whether an arm ends by leaving the member.
func leaves(arm *code.Expr) bool {
	if arm.Is(code.Case) || arm.Is(code.Catch) {
		arm = arm.Body
	}
	statements := arm.Statements()
	return len(statements) > 0 && (statements[len(statements)-1].Is(code.Return, "") || statements[len(statements)-1].Is(code.Throw))
}
