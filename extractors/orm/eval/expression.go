package eval

import (
	"cmp"
	"slices"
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
		if member = v.Get(name); member == nil && v.Of.Is(Function) {
			return m.invoke(v.Of, &Value{Kind: Call, At: at})
		} else if member == nil && !v.IsOpen {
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

// interpolate gives a String, or an Operation "text" on the parts if one is not known. Of is a template's tag.
func (m *Machine) interpolate(e *code.Expr, s *scope) *Value {
	parts := make([]*Value, len(e.Args))
	for i, part := range e.Args {
		parts[i] = m.eval(part, s)
	}
	text := m.concatenate(parts, e.Span)
	if e.Target != nil {
		text.Of = m.eval(e.Target, s)
	}
	return text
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
		} else if key.Kind == Generic {
			key = Text(key.TypeKey())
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
