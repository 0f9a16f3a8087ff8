package flow

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/inventory/template"
)

// place is the key of the variable that an expression names, or "".
func (w *walker) place(e *code.Expr) string {
	const longest = 120
	if e == nil || e.End-e.Start > longest {
		return ""
	}
	written := e.Path()
	if written == "" && (e.Kind == code.Index || e.Kind == code.Select || e.Kind == code.Call && w.isBasic()) {
		written = e.Text()
	}
	return strings.TrimPrefix(strings.TrimPrefix(key(w.member.File, written), "this."), "me.")
}

func (w *walker) read(e *code.Expr) value {
	if found := w.variables[w.place(e)]; found != nil && (!found.isLocal || !e.Target.Is(code.This)) {
		return found.at(e)
	}
	switch {
	case e.Kind == code.Index:
		return w.index(w.eval(e.Target), e)
	case e.Kind == code.Name || e.Target.Is(code.This) || e.Target.Is(code.Base):
		return w.field(e)
	case w.isBasic() && w.isMethod(e.Name):
		return w.call(e)
	}
	if constant, isKnown := w.libraryConstant(e); isKnown {
		return textValue(template.Literal(constant, e.Span))
	}
	if isCommandType(e) || e.Target.Is(code.Name, "CommandBehavior") {
		return value{typeName: scalar}
	}
	target := w.eval(e.Target)
	if query, isQuery := w.queryLink(target, e); isQuery {
		return query
	}
	if selected := w.property(target, e.Name, e.FromName()); selected.kind != "" || selected.isText {
		return selected
	}
	return w.remember(e, w.memberValue(e, target, nil))
}

// at is the variable's value as an expression reads it.
func (v *variable) at(e *code.Expr) value {
	read := v.value
	if read.text = template.Named(v.cell.text, e.Span); v.cell.text == nil {
		read.text = template.Hole(e.Span, nil)
	}
	return read
}

// remember makes a variable of a field or a property that has state, so that its next use sees the same one.
func (w *walker) remember(e *code.Expr, v value) value {
	if place := w.place(e); place != "" && w.variables[place] == nil && (v.command != nil || v.builder != nil || v.list != nil || v.parameter != nil) {
		w.variables[place] = &variable{value: v, cell: cell{v.text}}
	}
	return v
}

// isMethod tells a call that Visual Basic writes without parentheses from a property.
func (w *walker) isMethod(name string) bool {
	for _, d := range w.Detectors(name) {
		if strings.HasPrefix(string(d.Role), "call.") && d.Role != detect.SQLCall && d.On == "" {
			return true
		}
	}
	return w.is(name, "ToString", "Trim", "Clear", "AppendLine")
}

func (w *walker) libraryConstant(e *code.Expr) (text string, isKnown bool) {
	switch owner := e.Target.Path(); {
	case w.is(e.Name, "Empty") && strings.EqualFold(owner, "string"):
		return "", true
	case w.is(e.Name, "NewLine") && strings.HasSuffix(owner, "Environment"):
		return "\n", true
	case !w.isBasic() && owner != "ControlChars" && owner != "Constants":
		return "", false
	case w.is(e.Name, "vbCrLf", "vbNewLine", "vbLf", "vbCr", "CrLf", "NewLine"):
		return "\n", true
	default:
		return "\t", w.is(e.Name, "vbTab")
	}
}

// field reads a name that is no local: a member of the type, or a parameter of its primary constructor.
func (w *walker) field(e *code.Expr) value {
	if constant, isKnown := w.libraryConstant(e); isKnown {
		return textValue(template.Literal(constant, e.Span))
	}
	if self := w.self(); self.kind == detect.Context && (w.Entity(e.Name) != "" || w.is(e.Name, "Database", "ChangeTracker")) {
		query, _ := w.queryLink(self, e)
		return query
	}
	return w.remember(e, w.memberValue(e, value{}, nil))
}

// declaredType is the type that the file gives a member of the current type, or nil.
func (w *walker) declaredType(name string) *code.TypeRef {
	if members := w.nearby(w.member.Owner, name); len(members) > 0 {
		return members[0].Type
	}
	if w.member.Owner != nil {
		for _, p := range w.member.Owner.Parameters {
			if p.Name == name {
				return p.Type
			}
		}
	}
	return nil
}

// memberValue is the value of a field, a property or a call that the repository may declare. Its text is
// worked out only if it ends up in SQL.
func (w *walker) memberValue(e *code.Expr, target value, arguments []value) value {
	var declared *code.TypeRef
	isOwn := e.Target == nil || e.Target.Is(code.This) || e.Target.Is(code.Base)
	if isOwn {
		declared = w.declaredType(e.Name)
	}
	owner := target.typeName
	if owner == "" && !isOwn && e.Target.Path() != "" && w.variables[w.place(e.Target)] == nil && len(w.Index.Declaring(e.Target.Name)) > 0 {
		owner = e.Target.Name
	}
	v := w.typed(declared, e.Name, e.Span)
	if e.Kind == code.Call && v.isGuess && v.kind == detect.Context {
		v = value{}
	}
	if holders := w.leadsOf(e.Name, survey.Holder, owner, isOwn); len(holders) > 0 && declared == nil {
		v = value{typeName: holders[0].Value}
		v.kind, _ = w.KindOf(v.typeName)
		v.isGuess = owner == "" && !isOwn && w.Index.Detectors.Guess(e.Name) != v.kind
	}
	for _, argument := range e.TypeArgs { // GetService<T>()
		if kind, _ := w.KindOf(argument.Name); declared == nil && len(arguments) == 0 && (kind == detect.Context || kind == detect.Connection) {
			v = value{typeName: argument.Name, kind: kind}
		}
	}
	if owner == "" && !isOwn && e.Target.Path() != "" { // a resource's class need not be in the repository
		owner = e.Target.Name
	}
	leads := w.leadsOf(e.Name, survey.SQLText, owner, isOwn)
	opens := len(leads) > 0 || isOwn && w.startsLikeSQL(e.Name)
	v.isText = v.isText || opens
	v.text = w.note(template.Deferred(e.Span, opens, func(*template.Expander) *template.Text {
		switch {
		case len(leads) > 0 && leads[0].Value != "":
			return template.Literal(leads[0].Value, e.Span)
		case isOwn:
			return w.resolve(w.membersInScope(w.member, e.Name), e, arguments)
		case owner != "":
			return w.resolve(w.membersOfType(w.member.File, owner, e.Name), e, arguments)
		default:
			return nil
		}
	}))
	return v
}

// leadsOf keeps the leads that a use can mean, given the type or the name before its dot.
func (w *walker) leadsOf(name string, kind survey.LeadKind, owner string, isOwn bool) []*survey.Lead {
	var fitting []*survey.Lead
	for _, lead := range w.Leads(name, kind) {
		fits := lead.IsGlobal || !isOwn && (owner == "" || len(w.Index.Declaring(owner)) == 0 && kind == survey.Helper)
		for _, relative := range w.Index.Family(lead.Owner) {
			fits = fits || w.Same(relative, owner) || isOwn && w.isInScope(relative)
		}
		if fits {
			fitting = append(fitting, lead)
		}
	}
	return fitting
}

// isInScope reports whether the members of a type can be used here without its name.
func (w *walker) isInScope(typeName string) bool {
	for owner := w.member.Owner; owner != nil; owner = owner.Outer {
		if owner.Name == typeName {
			return true
		}
	}
	return slices.Contains(w.staticImports(w.member.File), typeName)
}

// startsLikeSQL looks at the first literal of one of the type's own fields.
func (w *walker) startsLikeSQL(name string) bool {
	members := w.nearby(w.member.Owner, name)
	if len(members) == 0 || !isTextType(typeName(members[0].Type)) {
		return false
	}
	first := members[0].Value.Get()
	for first.Is(code.Binary, "+") {
		first = first.Target
	}
	if first.Is(code.Interpolation) {
		first = first.Arg(0)
	}
	return sniff.IsStatement(first.Str())
}

func (w *walker) index(target value, e *code.Expr) value {
	w.evalAll(e.Args)
	subscript := e.Arg(0)
	position, isNumber := subscript.Int()
	switch {
	case target.kind == detect.Reader && subscript != nil:
		return value{kind: detect.Cell, isGuess: target.isGuess}
	case target.isKind(detect.Table) && e.Target.Is(code.Select) && w.is(e.Target.Name, "Tables"):
		return target
	case target.isKind(detect.Table):
		return value{kind: detect.Reader}
	case target.kind == detect.Parameters:
		return value{kind: detect.Parameter, parameter: target.command.find(subscript.Str(), position, isNumber)}
	case target.list != nil && isNumber && position >= 0 && position < int64(len(target.list.items)):
		return target.list.items[position]
	}
	return value{}
}

// property is the value of a member that a detector, or ADO.NET itself, gives a meaning.
func (w *walker) property(target value, name string, at code.Span) value {
	if d := w.Detector(name, detect.ServerOnlyProperty); d != nil && d.On != "" && target.isKind(d.On) {
		w.reportServerOnly(at, target.typeName+"."+d.Name)
	}
	switch d := w.Detector(name, detect.SQLProperty); {
	case target.kind == detect.Command && w.is(name, "Parameters"):
		return value{kind: detect.Parameters, command: target.command, isGuess: target.isGuess}
	case target.kind == detect.Command && d != nil && d.On == "" && len(target.command.uses) > 0:
		return textValue(target.command.uses[len(target.command.uses)-1].text)
	case target.kind == detect.Command && d != nil && d.On != "":
		return value{kind: detect.Command, command: w.commandOf(target.command, d.Name), isGuess: target.isGuess}
	case target.isKind(detect.Parameter) && w.is(name, "Value"):
		return value{kind: detect.Cell}
	case target.isKind(detect.Table) && w.is(name, "Rows", "Tables", "DefaultView"):
		return target
	}
	return value{}
}

func (w *walker) assign(e *code.Expr) value {
	to := e.Target
	if to.Is(code.Select) && !to.Target.Is(code.This) {
		owner, assigned := w.eval(to.Target), w.eval(e.Right)
		if w.setProperty(owner, to.Name, assigned, e) {
			return assigned
		}
		root := to
		for root.Target != nil {
			root = root.Target
		}
		local := w.variables[w.place(root)]
		w.isImpure = w.isImpure || local == nil || !local.isLocal
		return w.store(e, w.converted(assigned, nil, to.Name, e.Right))
	}
	var declared *code.TypeRef
	if found := w.variables[w.place(to)]; found != nil && found.isLocal {
		declared = found.declared
	} else if to.Is(code.Name) || to.Is(code.Select) {
		declared = w.declaredType(to.Name)
		w.isImpure = w.isImpure || !w.is(to.Name, "_", w.member.Name)
	}
	if to == nil || to.Is(code.List) {
		w.eval(to)
		return w.eval(e.Right)
	}
	assigned := w.evalAs(e.Right, declared, to.Name)
	if to.Is(code.Index) {
		if container := w.eval(to.Target); container.list != nil {
			container.list.items = append(container.list.items, assigned)
		}
	}
	if w.isBasic() && to.Is(code.Name) && w.is(to.Name, w.member.Name) && e.Name == "=" { // Visual Basic's other way to return
		w.noteReturn(assigned, e.Right)
	}
	return w.store(e, assigned)
}

func (w *walker) store(e *code.Expr, assigned value) value {
	place := w.place(e.Target)
	if place == "" {
		return assigned
	}
	stored := w.variables[place]
	if stored == nil || stored.isLocal && e.Target.Target.Is(code.This) {
		if stored != nil {
			return assigned
		}
		stored = &variable{}
		if e.Name != "=" {
			stored.cell.text = textOf(w.eval(e.Target), e.Target)
		}
		w.variables[place] = stored
	}
	switch e.Name {
	case "=", "??=":
		if stored.command != nil && assigned.command != nil && w.branchDepth > 0 {
			assigned.command.adopt(stored.command)
		}
		if assigned.query != nil && stored.kind == detect.Query { // query = query.Where(…)
			assigned.kind, assigned.typeName = stored.kind, stored.typeName
		}
		assigned = masked(assigned.asVariable(e.Right), e.Target.Name, e.Right)
		stored.value, stored.query = assigned, nil
		w.set(&stored.cell, assigned.text)
	case "+=":
		if stored.isText = stored.isText || assigned.isText; stored.isText {
			w.set(&stored.cell, w.note(stored.cell.text.Append(assigned.text)))
			break
		}
		fallthrough
	default:
		w.isImpure = true
		w.set(&stored.cell, template.Hole(e.Target.Span, nil))
	}
	return stored.at(e.Target)
}
