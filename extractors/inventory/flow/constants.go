package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/inventory/template"
)

// maxCallDepth is the longest chain of members that is followed for one text.
const maxCallDepth = 16

// write is an assignment to a field or a property.
type write struct {
	in    *code.Member
	value *code.Expr
}

// resolve gives the text of the member that an expression uses, or nil where only a run knows it.
func (w *walker) resolve(namesakes []*code.Member, use *code.Expr, arguments []value) *template.Text {
	member := w.overload(namesakes, len(arguments))
	if member == nil {
		return nil
	}
	text := w.textOfMember(member, use, arguments)
	if text == nil || !member.Is("virtual") && !member.Is("overridable") {
		return text
	}
	// A subclass may give another text, so a default such as "" says nothing.
	if strings.TrimSpace(w.expander.Variants(text)[0].String()) == "" {
		return nil
	}
	return text.Approximate()
}

// overload picks the member that takes a number of arguments, or gives nil where none can be entered.
func (w *walker) overload(namesakes []*code.Member, arguments int) *code.Member {
	at := slices.IndexFunc(namesakes, func(member *code.Member) bool {
		return len(member.Parameters) == arguments || len(namesakes) == 1 && len(member.Parameters) > arguments
	})
	if at < 0 || !w.canEnter(namesakes[at]) {
		return nil
	}
	return namesakes[at]
}

func (w *walker) textOfMember(member *code.Member, use *code.Expr, arguments []value) *template.Text {
	isNumber := member.Is("const") || member.Is("readonly") && member.Value.Get().Is(code.Number)
	switch name := typeName(member.Type); {
	case member.Kind == code.EnumValue && w.isBasic():
		return enumNumber(member, use.Span)
	case member.Kind == code.EnumValue:
		return template.Literal(member.Name, use.Span)
	case !isTextType(name) && name != "StringBuilder" && name != "" && !isNumber:
		return nil
	case member.Kind == code.Method:
		return w.returned(w.unpruned(member), use, arguments)
	}
	text, isKnown := w.values[member]
	if !isKnown {
		if text = w.held(w.unpruned(member)); text != nil && sniff.NamesSecret(member.Name) && !isSQLPart(w.expander.Variants(text)[0].String()) {
			text = template.Literal(sniff.Mask, member.NameSpan)
		}
		w.values[member] = text
	}
	return text
}

// isSQLPart tells a constant such as PasswordColumn or TokensTable from a password.
func isSQLPart(text string) bool {
	isCapitalised := text != strings.ToLower(text) || strings.Contains(text, "_")
	return sniff.Opens(text) && strings.Contains(text, " ") || sniff.IsClause(text) || isCapitalised && sniff.NamesSecret(text) && sniff.IsPlainName(text)
}

// enumNumber is the number of an enum's member, where the enum writes it out or leaves it to count.
func enumNumber(member *code.Member, at code.Span) *template.Text {
	number := int64(-1)
	for _, earlier := range member.Owner.Members {
		if number++; earlier.Value.Get() != nil {
			var isPlain bool
			if number, isPlain = earlier.Value.Get().Int(); !isPlain {
				return nil
			}
		}
		if earlier == member {
			break
		}
	}
	return template.Literal(strconv.FormatInt(number, 10), at)
}

// numberOf is the text of a cast to a number: an enum's member gives its number, and not its name.
func (w *walker) numberOf(e *code.Expr, otherwise *template.Text) *template.Text {
	return template.Deferred(e.Span, false, func(*template.Expander) *template.Text {
		if members := w.membersOfType(w.member.File, e.Target.Target.Name, e.Target.Name); len(members) > 0 && members[0].Kind == code.EnumValue {
			return enumNumber(members[0], e.Span)
		}
		return otherwise
	})
}

func (w *walker) canEnter(member *code.Member) bool {
	depth := 0
	for active := w; active != nil; active = active.caller {
		if depth++; depth > maxCallDepth || active.member.Start == member.Start && active.member.File.Path == member.File.Path && active.member.Name == member.Name {
			return false
		}
	}
	return true
}

// enter starts to follow another member for its text alone.
func (w *walker) enter(member *code.Member) *walker {
	inner := newWalker(w.fileScan, member, w.expander)
	inner.caller = w
	return inner
}

// enterWith is enter for a method, with its parameters bound to the texts of a call's arguments.
func (w *walker) enterWith(method *code.Member, call *code.Expr, arguments []value) *walker {
	inner := w.enter(method)
	for i, argument := range arguments {
		name := parameterName(method, call, i)
		argument.text, argument.builder, argument.command = textOf(argument, call.Args[i]), nil, nil
		inner.declare(name, nil, inner.equipped(masked(argument, name, call.Args[i])))
	}
	return inner
}

func parameterName(method *code.Member, call *code.Expr, position int) string {
	return cmp.Or(call.Args[position].Label, method.Parameters[position].Name)
}

// returned is what a method gives for these arguments. One that can give a run-time value alone counts as unknown.
func (w *walker) returned(method *code.Member, call *code.Expr, arguments []value) *template.Text {
	inner := w.enterWith(method, call, arguments)
	inner.run()
	return w.knownText(inner.returns)
}

func (w *walker) knownText(options []*template.Text) *template.Text {
	variants := w.expander.Variants(template.Choice(options...))
	if len(options) == 0 || slices.ContainsFunc(variants, func(variant template.Variant) bool {
		_, isUnknown := variant.SoleHole()
		return isUnknown
	}) {
		return nil
	}
	return template.Settled(variants)
}

// held is the text of a field or a property. One that other code can change counts only if it is SQL.
func (w *walker) held(member *code.Member) *template.Text {
	inner := w.enter(member)
	inner.run()
	isFixed := member.Is("const") || member.Is("readonly") ||
		member.Kind == code.Property && member.Accessor("set") == nil && member.Accessor("init") == nil && !inner.isBasic()
	if isFixed && len(inner.returns) > 0 {
		return w.knownText(inner.returns)
	}
	options, writes := inner.returns, w.writesTo(member)
	for _, written := range writes {
		writer := w.enter(written.in)
		writer.caller = inner
		options = append(options, textOf(writer.eval(written.value), written.value))
	}
	if isFixed || len(writes) == 0 && accessibility(member) == private {
		return w.knownText(options)
	}
	if options = slices.DeleteFunc(options, func(option *template.Text) bool { return !option.Opens() }); len(options) == 0 {
		return nil
	}
	if text := w.knownText(options); text != nil {
		return text.Approximate()
	}
	return nil
}

// writesTo lists the assignments to a member that its own type makes.
func (w *walker) writesTo(member *code.Member) []write {
	owner := w.unprunedType(member.Owner)
	if w.writes[owner] == nil {
		w.writes[owner] = map[string][]write{}
		for _, writer := range owner.Members {
			for _, tree := range writer.Trees() {
				for e := range tree.All() {
					if e.Is(code.Assign) && (e.Target.Is(code.Name) || e.Target.Is(code.Select) && e.Target.Target.Is(code.This)) {
						name := key(owner.File, e.Target.Name)
						w.writes[owner][name] = append(w.writes[owner][name], write{writer, e.Right})
					}
				}
			}
		}
	}
	return w.writes[owner][key(owner.File, member.Name)]
}
