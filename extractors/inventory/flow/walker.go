package flow

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/inventory/template"
)

// walker runs through one member in order, keeping what is known of each variable.
type walker struct {
	*fileScan
	member   *code.Member
	expander *template.Expander
	// caller is set while a member is followed only for the text that it returns. Nothing is reported then.
	caller *walker

	variables   map[string]*variable
	journal     []change
	branchDepth int
	returns     []*template.Text
	// candidates are the texts that start like SQL, in the order in which they were made.
	candidates []candidate
	// clauses are those that have only a later part of a statement.
	clauses  []*template.Text
	reported map[*template.Text]bool
	commands []*command
	isImpure bool
	// queryDepth counts the ORM queries around the current expression, whose lambdas run in the database.
	queryDepth int
	// items is the target of the call whose arguments are being read. A lambda among them is given its items.
	items value
}

func newWalker(s *fileScan, member *code.Member, expander *template.Expander) *walker {
	w := &walker{
		fileScan: s, member: member, expander: expander,
		variables: map[string]*variable{}, reported: map[*template.Text]bool{},
	}
	w.declareParameters(member.Parameters)
	return w
}

func (w *walker) isBasic() bool { return w.member.File.Language == code.VisualBasic }

// is compares a name in the code with the names of a library's members.
func (w *walker) is(name string, known ...string) bool {
	return slices.Contains(known, name) || w.isBasic() && slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
}

func (w *walker) declareParameters(parameters []*code.Parameter) {
	for _, p := range parameters {
		v := w.typed(p.Type, p.Name, p.Span)
		v.text = template.Hole(p.Span, p)
		w.declare(p.Name, p.Type, v)
	}
}

func (w *walker) declare(name string, declared *code.TypeRef, v value) {
	v.query = nil
	w.variables[key(w.member.File, name)] = &variable{value: v, cell: cell{v.text}, declared: declared, isLocal: true}
}

func (w *walker) run() {
	for _, tree := range w.member.Trees() {
		result := w.eval(tree)
		if !tree.Is(code.Block) && w.member.Kind != code.Constructor {
			w.noteReturn(w.converted(result, w.member.Type, w.member.Name, tree), tree)
		}
	}
}

func (w *walker) noteReturn(result value, e *code.Expr) {
	if e != nil && !e.Is(code.Null) {
		w.returns = append(w.returns, textOf(result, e))
	}
}

func (w *walker) eval(e *code.Expr) value {
	if e == nil || w.caller != nil && !w.expander.Spend(1) {
		return value{}
	}
	switch e.Kind {
	case code.Name, code.Select, code.Index:
		return w.read(e)
	case code.Call:
		return w.call(e)
	case code.New:
		return w.create(e, e.Type)
	case code.String, code.Number, code.Null, code.Bool:
		return w.literal(e)
	case code.Interpolation:
		return w.interpolate(e)
	case code.Binary:
		return w.binary(e)
	case code.Assign:
		return w.assign(e)
	case code.Declare:
		w.declaration(e)
		return value{}
	case code.Cast:
		return w.cast(e)
	case code.List, code.Object:
		return w.collect(e)
	case code.This, code.Base:
		return w.self()
	case code.Lambda, code.Function:
		return w.lambda(e)
	case code.TypeOf:
		return value{typeName: scalar}
	case code.Query:
		return w.queryExpression(e)
	default:
		return w.statement(e)
	}
}

func (w *walker) statement(e *code.Expr) value {
	switch e.Kind {
	case code.If:
		w.condition(e.Target)
		return w.branch(e.Body, e.Else)
	case code.Switch:
		w.eval(e.Target)
		w.isImpure = w.isImpure || w.queryDepth == 0
		if e.Name == "" && !slices.ContainsFunc(e.Args, func(arm *code.Expr) bool { return len(arm.Args) == 0 }) {
			return w.branch(append(slices.Clip(e.Args), nil)...)
		}
		return w.branch(e.Args...)
	case code.Case, code.Catch:
		if e.Kind == code.Catch && e.Name != "" {
			w.declare(e.Name, e.Type, w.typed(e.Type, "", e.Span))
		}
		w.evalAll(e.Args)
		w.eval(e.Target)
		return w.eval(e.Body)
	case code.ForEach:
		w.forEach(e)
	case code.Loop:
		w.evalAll(e.Args)
		w.eval(e.Target)
		w.branch(e.Body, nil)
	case code.Try:
		w.eval(e.Body)
		w.branch(append(slices.Clip(e.Args), nil)...)
		w.eval(e.Else)
	case code.Return:
		w.noteReturn(w.evalAs(e.Target, w.member.Type, ""), e.Target)
	case code.Is:
		w.pattern(w.eval(e.Target), e.Right)
	case code.Unary:
		if operand := w.eval(e.Target); e.Name == "..." {
			return operand
		}
		if changed := w.variables[w.place(e.Target)]; changed != nil && (e.Name == "out" || e.Name == "ref" && !changed.cell.text.Opens()) {
			w.set(&changed.cell, template.Hole(e.Span, nil))
		}
	default:
		for child := range e.Children() {
			w.eval(child)
		}
	}
	return value{}
}

func (w *walker) evalAll(list []*code.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = w.eval(e)
	}
	return values
}

// evalAs evaluates an expression whose type is written elsewhere, as that of new() is.
func (w *walker) evalAs(e *code.Expr, declared *code.TypeRef, name string) value {
	if e.Is(code.New) && e.Type == nil && declared != nil {
		return w.create(e, declared)
	}
	return w.converted(w.eval(e), declared, name, e)
}

// converted is a value once it is put where a type is declared.
func (w *walker) converted(v value, declared *code.TypeRef, name string, e *code.Expr) value {
	if e == nil {
		return w.typed(declared, name, code.Span{})
	}
	if v.isFormattable && declared.Is("FormattableString") {
		v.text = w.note(template.Bound(v.text))
	}
	if v.kind == detect.Cell && declared != nil && w.isBasic() { // Visual Basic converts without a cast
		w.reportRead(e, declared.String())
	}
	known := w.typed(declared, name, e.Span)
	v.text, v.isText, v.isFormattable = textOf(v, e), v.isText || known.isText, known.isFormattable
	if v.typeName == "" || known.typeName != "" && v.kind == "" {
		v.typeName = known.typeName
	}
	if v.isGuess && v.typeName == "" && v.kind != detect.Connection && name != "" { // the variable's own name says more
		v.kind = ""
	}
	if v.builder == nil && v.list == nil {
		v.builder, v.list = known.builder, known.list
	}
	if (v.kind == "" || v.isGuess && known.typeName != "") && (!known.isGuess || v.typeName == "") {
		v.kind, v.isGuess, v.command, v.parameter = known.kind, known.isGuess, known.command, known.parameter
	}
	return v
}

func (w *walker) declaration(e *code.Expr) {
	if e.Right == nil && !isTextType(typeName(e.Type)) {
		v := w.typed(e.Type, e.Name, e.Span)
		v.text = template.Hole(e.Span, nil)
		w.declare(e.Name, e.Type, v)
		return
	}
	v := w.evalAs(e.Right, e.Type, e.Name)
	if e.Right == nil && w.isBasic() {
		v.text = template.Literal("", code.Span{})
	} else if e.Label != "const" {
		v = v.asVariable(e.Right)
	}
	w.declare(e.Name, e.Type, masked(v, e.Name, e.Right))
}

// masked hides the literals of a text that is given a name such as "password", before they can reach a template.
func masked(v value, name string, e *code.Expr) value {
	if v.isText && e != nil && !v.text.Opens() && sniff.NamesSecret(name) {
		v.text = template.Rewrite(v.text, e.Span, func(_ *template.Expander, literal string) (int, int, *template.Text) {
			if literal == "" || isSQLPart(literal) {
				return -1, 0, nil
			}
			return 0, len(literal), template.Literal(sniff.Mask, e.Span)
		})
	}
	return v
}

// asVariable forgets a number, since counters change in ways that are not followed.
func (v value) asVariable(e *code.Expr) value {
	if !v.isText && (e.Is(code.Number) || e.Is(code.Bool)) {
		v.text = template.Hole(e.Span, nil)
	}
	return v
}

func (w *walker) forEach(e *code.Expr) {
	w.declareItem(e.Params, w.eval(e.Target))
	w.branch(e.Body, nil)
}

// declareItem declares the variable of a loop or a lambda, which takes each item of a collection.
func (w *walker) declareItem(parameters []*code.Parameter, collection value) {
	w.declareParameters(parameters)
	if len(parameters) == 1 {
		item := w.variables[key(w.member.File, parameters[0].Name)]
		if collection.isKind(detect.Table) && item.typeName == "" {
			item.kind, item.isGuess = detect.Reader, false
		}
		if texts, areAll := collection.list.texts(); areAll {
			item.isText, item.cell.text = true, template.Choice(texts...)
		}
	}
}

// texts gives the items of a list that has only strings.
func (l *list) texts() (texts []*template.Text, areAll bool) {
	if l == nil || len(l.names) > 0 {
		return nil, false
	}
	for _, item := range l.items {
		if !item.isText {
			return nil, false
		}
		texts = append(texts, item.text)
	}
	return texts, len(texts) > 0
}

// pattern declares what a pattern names, and looks at the properties that it tests.
func (w *walker) pattern(tested value, e *code.Expr) {
	if tested.kind == detect.Cell && e.Is(code.Declare) && e.Type != nil {
		w.reportRead(e, e.Type.String())
	}
	if e.Is(code.Object) {
		if e.Type != nil {
			tested = w.typed(e.Type, "", e.Span)
		}
		for _, entry := range e.Args {
			if entry.Key != nil {
				w.property(tested, entry.Label, entry.Key.Span)
			}
		}
		if e.Name != "" {
			w.declare(e.Name, e.Type, tested)
		}
	}
	w.eval(e)
}

// lambda follows the body as if it ran at once. What it returns is its value, but not its member's.
func (w *walker) lambda(e *code.Expr) value {
	outer, shadowed := w.returns, map[string]*variable{}
	for _, p := range e.Params {
		shadowed[key(w.member.File, p.Name)] = w.variables[key(w.member.File, p.Name)]
	}
	w.returns = nil
	w.declareItem(e.Params, w.items)
	if result := w.eval(e.Body); !e.Body.Is(code.Block) {
		w.noteReturn(result, e.Body)
	}
	returned := template.Choice(w.returns...)
	w.returns = outer
	for name, previous := range shadowed {
		w.variables[name] = previous
	}
	if e.Kind == code.Function {
		w.declare(e.Name, e.Type, value{typeName: function, text: returned})
	}
	return value{typeName: function, text: returned}
}

// The type names of a lambda or a local function, and of a value that is surely no string.
const (
	function = "(function)"
	scalar   = "(scalar)"
)

func (w *walker) self() value {
	if w.member.Owner == nil {
		return value{}
	}
	kind, _ := w.KindOf(w.member.Owner.Name)
	return value{typeName: w.member.Owner.Name, kind: kind}
}

func (w *walker) collect(e *code.Expr) value {
	collected := &list{}
	for _, item := range e.Args {
		v := w.evalAs(item, e.Type.Arg(0), "")
		if v.list != nil && item.Is(code.Unary, "...") {
			collected.items = append(collected.items, v.list.items...)
			continue
		}
		if collected.items = append(collected.items, v); e.Kind == code.Object {
			collected.names = append(collected.names, item.Label)
		}
	}
	return value{list: collected}
}
