package flow

import (
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/template"
	"erkb/model/inventory"
)

// call is a call or a construction with the values of its parts.
type call struct {
	*code.Expr
	// name is the method's, or the constructed type's.
	name      string
	target    value
	arguments []value
}

// text is an argument as part of a string, or nil where there is none.
func (c *call) text(i int) *template.Text {
	if i < 0 || i >= len(c.Args) {
		return nil
	}
	return textOf(c.arguments[i], c.Args[i])
}

// texts lists the arguments from one on, or the items of the list that is the only one.
func (c *call) texts(from int) []*template.Text {
	var texts []*template.Text
	if from == len(c.Args)-1 && c.arguments[from].list != nil && len(c.arguments[from].list.items) > 0 {
		for _, item := range c.arguments[from].list.items {
			texts = append(texts, textOf(item, c.Args[from]))
		}
		return texts
	}
	for i := from; i < len(c.Args); i++ {
		texts = append(texts, c.text(i))
	}
	return texts
}

// position finds an argument by one of its labels, or else by its place; it is -1 where there is none.
func (c *call) position(place int, labels ...string) int {
	return slices.Index(c.Args, c.Arg(place, labels...))
}

func (w *walker) call(e *code.Expr) value {
	if w.isBasic() && e.Kind == code.Call {
		if element, isElement := w.basicElement(e); isElement {
			return element
		}
	}
	c := &call{Expr: e, name: e.Name, target: w.eval(e.Target)}
	inQuery := c.target.query != nil || c.target.startsQuery()
	if inQuery {
		w.queryDepth++
	}
	outer := w.items
	w.items = c.target
	c.arguments = w.evalAll(e.Args)
	if w.items = outer; inQuery {
		w.queryDepth--
	}
	if result, isHandled := w.textCall(c); isHandled {
		return result
	}
	if w.caller == nil {
		if result, isHandled := w.databaseCall(c); isHandled {
			return result
		}
	}
	return w.otherCall(c)
}

// basicElement reads a(i) where Visual Basic's parser could not tell that a is no method.
func (w *walker) basicElement(e *code.Expr) (value, bool) {
	if found := w.variables[w.place(e)]; found != nil {
		return found.at(e), true
	}
	isOwn := e.Target == nil || e.Target.Is(code.This)
	members := w.nearby(w.member.Owner, e.Name)
	isField := isOwn && len(members) > 0 && members[0].Kind == code.Field
	if !isField && (isOwn || !w.is(e.Name, "Parameters", "Rows", "Tables")) || len(e.Args) == 0 {
		return value{}, false
	}
	indexed := &code.Expr{Span: e.File.Span(e.Start, max(e.Start, e.Args[0].Start-1)), Kind: code.Select, Name: e.Name, Target: e.Target}
	if e.Target == nil {
		indexed.Kind = code.Name
	}
	return w.read(&code.Expr{Span: e.Span, Kind: code.Index, Target: indexed, Args: e.Args}), true
}

func (w *walker) databaseCall(c *call) (value, bool) {
	if w.readCall(c) {
		return value{}, true
	}
	if result, isHandled := w.parameterCall(c); isHandled {
		return result, true
	}
	if result, isHandled := w.sendCall(c, detect.SQLCall); isHandled {
		if query, isQuery := w.queryLink(c.target, c.Expr); isQuery {
			result.query = query.query
		}
		return result, true
	}
	for _, d := range w.Detectors(c.name) {
		switch {
		case d.Role == detect.RunCall && (len(c.Args) == 0 || c.target.kind == detect.Command || !c.arguments[0].isText):
			w.runCommand(c, d)
			return value{kind: d.Is}, true
		case d.Role == detect.GivingCall, d.Role == detect.ConnectionCall:
			return w.equipped(value{kind: d.Is}), true
		case d.Role == detect.OrmCall && d.On != "" && c.target.kind == d.On:
			w.report(inventory.OrmSurface, c.FromName(), d.Name).Library = d.Library
			return value{}, true
		}
	}
	query, isQuery := w.queryLink(c.target, c.Expr)
	if isQuery {
		w.noteArguments(c)
	}
	return query, isQuery
}

// otherCall is a call that no detector knows.
func (w *walker) otherCall(c *call) value {
	w.noteArguments(c)
	if local := w.variables[key(w.member.File, c.name)]; c.Target == nil && local != nil && local.typeName == function && local.cell.text.Opens() {
		return textValue(template.Named(local.cell.text, c.Span))
	}
	if c.target.isKind(detect.Table) && w.is(c.name, "Select", "AsEnumerable", "Cast", "OfType", "Where") {
		return c.target
	}
	if c.target.isKind(detect.Reader) && w.is(c.name, "GetValue") {
		return value{kind: detect.Cell}
	}
	if w.is(c.name, "ConfigureAwait") {
		return c.target
	}
	result := w.memberValue(c.Expr, c.target, c.arguments)
	if w.judgeCall(c, result); result.isKind(detect.Connection) {
		w.report(inventory.Connection, c.FromName(), c.name)
	}
	for _, argument := range c.arguments {
		// A cache of statements, as in Get(schema => "SELECT …"), gives back what the lambda does.
		if argument.typeName == function && argument.text.Opens() {
			return textValue(argument.text)
		}
	}
	return result
}

// noteArguments records that a call's arguments leave the member's sight.
func (w *walker) noteArguments(c *call) {
	for i, argument := range c.arguments {
		if text := c.text(i); text.Opens() && argument.typeName != function && !w.is(c.name, "Add", "Equal", "AreEqual") {
			w.candidates = append(w.candidates, candidate{text, c.Expr})
		}
		if argument.builder != nil && !c.Args[i].Is(code.New) {
			w.passBuilder(c, i)
		}
		if argument.command != nil {
			argument.command.isPassed = true
		}
	}
}

func (w *walker) create(e *code.Expr, created *code.TypeRef) value {
	v := w.typed(created, "", e.Span)
	c := &call{Expr: e, name: v.typeName, arguments: w.evalAll(e.Args)}
	if v.builder != nil {
		if v.builder.text = nil; len(e.Args) > 0 && c.arguments[0].typeName != scalar && c.arguments[0].mayBeText() {
			v.builder.text = c.text(0)
		}
		return v
	}
	if w.caller == nil {
		v = w.construct(c, v)
	}
	if v.isText {
		v.text = template.Hole(e.Span, nil)
	}
	var element *code.TypeRef
	if v.list != nil {
		element = created.Arg(0)
	}
	for _, entry := range e.Body.Items() {
		switch item := w.evalAs(entry, element, ""); {
		case entry.Label != "":
			w.setProperty(v, entry.Label, item, &code.Expr{Span: entry.Span, Name: "=", Right: entry})
		case v.list != nil:
			v.list.items = append(v.list.items, item)
		}
	}
	return v
}

func (w *walker) construct(c *call, v value) value {
	switch {
	case v.kind == detect.Connection && c.Type == nil: // the tokens show every other construction
		w.report(inventory.Connection, c.Span, c.name)
	case v.kind == detect.Parameter:
		w.describeParameter(v.parameter, c, 0)
		return v
	case v.kind == detect.Parameters:
		w.addParameters(v.command, c.arguments)
		return v
	case v.kind == detect.Command && len(c.arguments) > 0 && c.arguments[0].command != nil: // an adapter around a command
		v.command = c.arguments[0].command
		return v
	}
	if sent, isSent := w.sendCall(c, detect.SQLConstructor); isSent {
		v.kind, v.command = detect.Command, sent.command
		return v
	}
	w.noteArguments(c)
	return v
}
