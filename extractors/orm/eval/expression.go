package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"erkb/extractors/code"
)

// eval never returns nil.
func (m *Machine) eval(e *code.Expr, s *scope) *Value {
	if e == nil {
		return Nothing()
	}
	if m.nesting >= maxNesting {
		m.taskLeft = 0
	}
	if !m.spend(1) {
		return unknown(e.Span)
	}
	m.nesting++
	v := m.expression(e, s)
	m.nesting--
	return v
}

func (m *Machine) expression(e *code.Expr, s *scope) *Value {
	switch e.Kind {
	case code.String:
		return &Value{Kind: String, Text: e.Value, At: e.Span}
	case code.Number:
		return &Value{Kind: Number, Text: e.Value, At: e.Span}
	case code.Bool:
		return &Value{Kind: Bool, Text: e.Value, At: e.Span}
	case code.Null:
		return &Value{Kind: Null, At: e.Span}
	case code.Regexp:
		return &Value{Kind: Regexp, Text: e.Value, Of: Text(e.Name), At: e.Span}
	case code.Name, code.Select:
		return m.reference(e, s)
	case code.This:
		return cmp.Or(s.self, m.variable("self", s), unknown(e.Span))
	case code.Interpolation:
		return m.interpolate(e, s)
	case code.Index:
		return m.index(e, s)
	case code.Call:
		return m.call(e, s)
	case code.New:
		return m.apply(m.typeValue(e.Type, s, false), m.arguments(e, s))
	case code.List:
		list := m.arguments(e, s)
		list.Kind, list.Text = List, ""
		return list
	case code.Object:
		return m.dict(e, s)
	case code.Lambda:
		return m.newFunction("", e.Span, &function{parameters: e.Params, body: code.Ready(e.Body), scope: s})
	case code.Unary:
		return m.unary(e, s)
	case code.Binary:
		return m.binary(e, s)
	case code.Cast:
		return m.eval(e.Target, s)
	case code.TypeOf:
		return m.typeValue(e.Type, s, true)
	}
	return m.statement(e, s)
}

func (m *Machine) reference(e *code.Expr, s *scope) *Value {
	if means := s.module.meanings[e.End]; means != "" {
		return External(means)
	}
	if e.Kind == code.Name {
		if v := m.variable(e.Name, s); v != nil && (v.Kind != Function || !s.is(code.Ruby) || v.Text == "") {
			return v
		}
	}
	if s.is(code.Ruby) && e.Name != "" && unicode.IsLower(rune(e.Name[0])) {
		return m.call(e, s) // Ruby needs no parentheses
	}
	if e.Kind == code.Name {
		return &Value{Text: e.Name, At: e.Span}
	}
	return m.selectMember(m.eval(e.Target, s), e.Name, e.Span)
}

// variable returns nil for a name that nothing binds.
func (m *Machine) variable(name string, s *scope) *Value {
	for ; s.parent != nil; s = s.parent {
		if v := s.variables.Get(name); v != nil {
			return v
		}
	}
	return m.global(s.module, name)
}

func (m *Machine) selectMember(v *Value, name string, at code.Span) *Value {
	var member *Value
	switch {
	case v.Kind == Module:
		member = m.exported(v.module, name)
	case v.Kind == Dict:
		if member = v.Get(name); member == nil && !v.IsOpen {
			return &Value{Kind: Null, At: at}
		}
	case v.Class != nil:
		member = m.classMember(v, name)
	default:
		member = cmp.Or(v.Members.Get(name), builtInProperty(v, name))
	}
	if member != nil {
		return member
	}
	symbol := &Value{Text: name, Package: v.Package, Of: v, At: at}
	if m.OnSelect != nil {
		return cmp.Or(m.OnSelect(symbol), symbol)
	}
	return symbol
}

func builtInProperty(v *Value, name string) *Value {
	switch {
	case name == "length" && v.Kind == List && !v.IsOpen:
		return Integer(len(v.Items))
	case name == "value" && (v.Kind == String || v.Kind == Number): // a member of a Python enum
		return v
	case name == "value" && v.Kind == List && len(v.Items) > 0:
		return v.Items[0]
	}
	return nil
}

func (m *Machine) index(e *code.Expr, s *scope) *Value {
	target := m.eval(e.Target, s)
	if bounds := e.Arg(0); bounds.Is(code.Binary, ":") {
		return slice(target, m.eval(bounds.Target, s), m.eval(bounds.Right, s))
	}
	keys := m.arguments(e, s).Items
	switch {
	case len(keys) == 0:
		return unknown(e.Span)
	case target.Kind == Class && !s.is(code.TypeScript):
		return target // a generic class
	case target.IsSymbolic() && !s.is(code.TypeScript):
		if len(keys) == 1 && keys[0].Kind == List {
			keys = keys[0].Items
		}
		return &Value{Kind: Generic, Text: target.Text, Package: target.Package, Of: target.Of, Items: keys, At: e.Span}
	}
	return m.item(target, keys[0], e.Span)
}

func (m *Machine) item(v, key *Value, at code.Span) *Value {
	if key.Kind == Number && (v.Kind == List || v.Kind == String) {
		i := key.Int()
		if v.Kind == String {
			return slice(slice(v, key, nil), nil, Integer(1))
		}
		if i < 0 {
			i += len(v.Items)
		}
		if 0 <= i && i < len(v.Items) {
			return v.Items[i]
		}
		if !v.IsOpen {
			return Nothing()
		}
	}
	if key.Scalar() == "" {
		return unknown(at)
	}
	return m.selectMember(v, key.Text, at)
}

func slice(v, from, to *Value) *Value {
	if v.Kind != List && v.Kind != String || from.IsSymbolic() || to.IsSymbolic() {
		return unknown(v.At)
	}
	length := max(len(v.Items), len(v.Str()))
	bound := func(given *Value, otherwise int) int {
		switch {
		case !given.IsGiven():
			return otherwise
		case given.Int() < 0:
			return max(length+given.Int(), 0)
		}
		return min(given.Int(), length)
	}
	start := bound(from, 0)
	end := max(bound(to, length), start)
	if v.Kind == String {
		return Text(strings.ToValidUTF8(v.Text[start:end], ""))
	}
	return ListOf(slices.Clone(v.Items[start:end])...)
}

// interpolate gives a String, or an Operation "text" on the parts if one is not known.
func (m *Machine) interpolate(e *code.Expr, s *scope) *Value {
	parts := make([]*Value, len(e.Args))
	for i, part := range e.Args {
		parts[i] = m.eval(part, s)
	}
	return m.concatenate(parts, e.Span)
}

func (m *Machine) concatenate(parts []*Value, at code.Span) *Value {
	joined := &Value{Kind: String, At: at}
	var text strings.Builder
	for _, part := range parts {
		if part.Kind != String && part.Kind != Number && part.Kind != Bool || !m.spend(len(part.Text)/8) {
			return &Value{Kind: Operation, Text: "text", Items: parts, At: at}
		}
		text.WriteString(part.Text)
		joined.IsGuess = joined.IsGuess || part.IsGuess
	}
	joined.Text = text.String()
	return joined
}

// SymbolKey starts the key of an entry such as [Op.gt], which is one of a package's operators.
const SymbolKey = "$"

func (m *Machine) dict(e *code.Expr, s *scope) *Value {
	dict := &Value{Kind: Dict, At: e.Span}
	for _, entry := range e.Args {
		if entry.Key == nil {
			m.spreadEntries(dict, m.eval(entry.Target, s))
			continue
		}
		key := m.eval(entry.Key, s)
		if key.Is(Symbol) && key.Of.Named("Op") {
			key = Text(SymbolKey + key.Text)
		} else if key.IsSymbolic() && s.is(code.TypeScript) {
			dict.IsOpen = true
			continue
		}
		dict.Entries.Put(Entry{key.Text, m.eval(entry, s), e.File.Span(min(entry.Key.Start, entry.Start), entry.End)})
	}
	return dict
}

func (m *Machine) spreadEntries(into, from *Value) {
	into.IsOpen = into.IsOpen || from.IsOpen || from.IsSymbolic()
	if from.Kind == Dict && m.spend(len(from.All())) {
		for _, entry := range from.All() {
			into.Entries.Put(entry)
		}
	}
}

// truth tells how a value counts as a condition, if that is known.
func truth(v *Value, s *scope) (holds, isKnown bool) {
	switch {
	case v.Is(Symbol, "TYPE_CHECKING"):
		return false, true
	case v.IsSymbolic():
		isObject := v.Data != nil || v.Class != nil
		return isObject, isObject
	case v.Kind == Null || v.Kind == Bool:
		return v.IsTrue(), true
	case s.is(code.Ruby):
		return true, true
	case v.Kind == String || v.Kind == Number:
		return v.IsTrue(), true
	case s.is(code.Python) && (v.Kind == List || v.Kind == Dict):
		holds = len(v.Items)+len(v.All()) > 0
		return holds, holds || !v.IsOpen
	}
	return true, true
}

func equal(a, b *Value) (same, isKnown bool) {
	switch {
	case a == b:
		return true, true
	case a.IsSymbolic() || b.IsSymbolic():
		// What a package's constructor or constant gives is not null.
		return false, a.Kind == Null && b.Package != "" && b.Kind == Call || b.Kind == Null && a.Package != "" && a.Kind == Call
	}
	return a.Kind == b.Kind && a.Kind <= Regexp && a.Text == b.Text, true
}

func (m *Machine) unary(e *code.Expr, s *scope) *Value {
	v := m.eval(e.Target, s)
	switch holds, isKnown := truth(v, s); {
	case e.Name == "!" && isKnown:
		return &Value{Kind: Bool, Text: strconv.FormatBool(!holds), IsGuess: v.IsGuess, At: e.Span}
	case e.Name == "++" && v.Kind == Number:
		m.bind(e.Target, Integer(v.Int()+1), s, false)
		return v
	case e.Name == "-" && v.Kind == Number:
		return m.arithmetic("-", Integer(0), v, e.Span)
	}
	return &Value{Kind: Operation, Text: e.Name, Items: []*Value{v}, At: e.Span}
}

func (m *Machine) binary(e *code.Expr, s *scope) *Value {
	left := m.eval(e.Target, s)
	if e.Name == "&&" || e.Name == "||" || e.Name == "??" {
		return m.logical(e, left, s)
	}
	right := m.eval(e.Right, s)
	if holds, isKnown := compare(e.Name, left, right); isKnown {
		return &Value{Kind: Bool, Text: strconv.FormatBool(holds), IsGuess: left.IsGuess || right.IsGuess, At: e.Span}
	}
	switch {
	case e.Name == "+" && (left.Kind == String || right.Kind == String):
		return m.concatenate([]*Value{left, right}, e.Span)
	case e.Name == "%" && left.Kind == String:
		return m.percentFormat(left, right, e.Span)
	case e.Name == "+" && (left.Kind == List || right.Kind == List):
		joined := &Value{Kind: List, At: e.Span}
		m.spreadItems(joined, left)
		m.spreadItems(joined, right)
		return joined
	case e.Name == "<<" && left.Kind == List:
		left.Items = append(left.Items, right)
		return left
	case e.Name == "|" && left.Kind == Dict && m.spend(len(left.All())+len(right.All())):
		return Merge(left, right)
	}
	return m.arithmetic(e.Name, left, right, e.Span)
}

// logical takes the fallback in "setting || fallback" where the setting is known only at run time.
func (m *Machine) logical(e *code.Expr, left *Value, s *scope) *Value {
	holds, isKnown := truth(left, s)
	if e.Name == "??" {
		holds = left.IsGiven()
	}
	if isKnown && holds != (e.Name == "&&") {
		return left
	}
	right := m.eval(e.Right, s)
	switch {
	case isKnown:
		return right
	case e.Name != "&&" && left.Package != "" && left.Kind == Call:
		return left
	case e.Name != "&&" && right.Kind != Bool:
		return guessed(right)
	case e.Name == "&&" && (right.IsFalse() || right.Kind == Dict) || e.Name == "||" && right.IsTrue():
		return right
	}
	return &Value{Kind: Operation, Text: e.Name, Items: []*Value{left, right}, At: e.Span}
}

func compare(operator string, left, right *Value) (holds, isKnown bool) {
	switch operator {
	case "==", "!=":
		same, isKnown := equal(left, right)
		return same == (operator == "=="), isKnown
	case "in", "not in":
		holds, isKnown = contains(right, left)
		return holds == (operator == "in"), isKnown
	case "=~":
		return matches(left, right)
	case "<", "<=", ">", ">=":
		order := cmp.Compare(left.Int(), right.Int())
		holds = order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>' || order == 0 && len(operator) == 2
		return holds, left.Kind == Number && right.Kind == Number
	}
	return false, false
}

func contains(whole, part *Value) (holds, isKnown bool) {
	switch {
	case part.IsSymbolic():
		return false, false
	case whole.Kind == String:
		return strings.Contains(whole.Text, part.Text), true
	case whole.Kind == Dict:
		holds = whole.Get(part.Text) != nil
	case whole.Kind == List:
		holds = slices.ContainsFunc(whole.Items, func(item *Value) bool { same, _ := equal(item, part); return same })
	default:
		return false, false
	}
	return holds, holds || !whole.IsOpen
}

func (m *Machine) arithmetic(operator string, left, right *Value, at code.Span) *Value {
	a, errA := strconv.Atoi(left.Text)
	b, errB := strconv.Atoi(right.Text)
	if left.Kind == Number && right.Kind == Number && errA == nil && errB == nil {
		switch operator {
		case "+":
			return Integer(a + b)
		case "-":
			return Integer(a - b)
		case "*":
			return Integer(a * b)
		case "..":
			return m.numbers(a, b+1)
		case "...":
			return m.numbers(a, b)
		}
	}
	return &Value{Kind: Operation, Text: operator, Items: []*Value{left, right}, At: at}
}

// numbers is a range. A long one is for data and not for a schema, and so is left unknown.
func (m *Machine) numbers(from, before int) *Value {
	const longest = 20_000
	if count := max(before-from, 0); count > longest || before > from && count == 0 || !m.spend(count) {
		return &Value{}
	}
	list := ListOf()
	for i := from; i < before; i++ {
		list.Items = append(list.Items, Integer(i))
	}
	return list
}
