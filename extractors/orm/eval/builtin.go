package eval

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/code"
)

// isBuiltIn reports whether Python supplies a name, so that a star import does not.
func isBuiltIn(name string) bool {
	return slices.Contains([]string{
		"bool", "bytes", "dict", "enumerate", "float", "getattr", "hasattr", "int", "len", "list", "object", "range",
		"set", "setattr", "sorted", "str", "tuple", "type", "zip",
	}, name)
}

// builtInFunction answers a call of one of a language's own functions, or returns nil.
func (m *Machine) builtInFunction(call *Value, s *scope) *Value {
	first := cmp.Or(call.Arg(0), Nothing())
	switch call.Text {
	case "require":
		if first.Kind == String && s.is(code.TypeScript) {
			return m.importModule(s.module, first.Text)
		}
	case "dict":
		dict := &Value{Kind: Dict, At: call.At}
		m.spreadEntries(dict, first)
		for _, pair := range first.Items {
			if len(pair.Items) == 2 && first.Kind == List {
				dict.Entries.Set(pair.Items[0].Text, pair.Items[1])
			}
		}
		m.spreadEntries(dict, Merge(call))
		return dict
	case "list", "tuple", "set", "frozenset", "sorted":
		if !first.IsSymbolic() && first.Kind != Class {
			return &Value{Kind: List, Items: m.iterate(first), IsOpen: first.IsOpen, At: call.At}
		}
	case "str", "String":
		if first.Scalar() != "" {
			return Text(first.Text)
		}
	case "type":
		if first.Kind == String && call.Arg(1).Is(List) && call.Arg(2).Is(Dict) && s.is(code.Python) {
			return m.dynamicClass(call, s)
		}
	case "lambda", "proc":
		return call.Block()
	case "getattr", "setattr":
		return m.reflect(call, s)
	default:
		return m.sequenceFunction(call, first)
	}
	return nil
}

func (m *Machine) sequenceFunction(call, first *Value) *Value {
	switch {
	case call.Text == "len" && first.Kind == List && !first.IsOpen:
		return Integer(len(first.Items))
	case call.Text == "range" && len(call.Items) == 1 && first.Kind == Number:
		return m.numbers(0, first.Int())
	case call.Text == "range" && len(call.Items) == 2 && first.Kind == Number && call.Items[1].Kind == Number:
		return m.numbers(first.Int(), call.Items[1].Int())
	case call.Text == "enumerate" && !first.IsSymbolic():
		pairs := ListOf()
		for i, item := range m.iterate(first) {
			pairs.Items = append(pairs.Items, ListOf(Integer(i), item))
		}
		return pairs
	}
	return nil
}

func (m *Machine) reflect(call *Value, s *scope) *Value {
	if !call.Arg(1).Is(String) {
		return nil
	}
	object, name, third := call.Items[0], call.Items[1].Text, call.Arg(2)
	if call.Text == "setattr" {
		m.setMember(object, Entry{name, cmp.Or(third, Nothing()), call.At}, s)
		return Nothing()
	}
	member := m.selectMember(object, name, call.At)
	if third != nil && member.Kind == Symbol && member.Of == object {
		return guessed(third)
	}
	return member
}

// library answers a call of one of a standard library's functions, or returns nil.
func (m *Machine) library(call *Value) *Value {
	first, owner := call.Arg(0), call.Of.Name()
	switch owner + "." + call.Text {
	case "Object.freeze", "Promise.resolve", "textwrap.dedent", "copy.copy", "copy.deepcopy":
		return first
	case "typing.cast":
		return call.Arg(1)
	case "Object.assign":
		if first.Is(Dict) {
			for _, more := range call.Items[1:] {
				m.spreadEntries(first, more)
			}
			return first
		}
	case "Object.keys", "Object.values", "Object.entries":
		if first.Is(Dict) {
			return m.dictMethod(first, call)
		}
	case "os.getenv", "environ.get", "ENV.fetch":
		if fallback := call.Arg(1, "default"); fallback != nil {
			return guessed(fallback)
		}
	case "path.join", "path.resolve":
		if parts, isKnown := ListOf(call.Items...).Strings(); isKnown {
			return Text(path.Join(parts...))
		}
	case "re.sub":
		if len(call.Items) >= 3 && first.Is(String) {
			return m.replace(call.Items[2], &Value{Kind: Regexp, Text: first.Text}, call.Items[1], true)
		}
	}
	if call.Text == "sub" && call.Of.Is(Call, "compile") && call.Of.Arg(0).Is(String) && len(call.Items) == 2 {
		return m.replace(call.Items[1], &Value{Kind: Regexp, Text: call.Of.Arg(0).Text}, first, true)
	}
	return nil
}

// send answers Ruby's send, which names the method in its first argument.
func (m *Machine) send(receiver, call *Value, s *scope) *Value {
	if !s.is(code.Ruby) || !call.Named("send", "public_send") || !call.Arg(0).Is(String) {
		return nil
	}
	call.Text, call.Items = call.Items[0].Text, call.Items[1:]
	return m.callMethod(receiver, call, s)
}

// builtInMethod answers a call on a string, list, dictionary or function, or returns nil.
func (m *Machine) builtInMethod(receiver, call *Value, s *scope) *Value {
	switch {
	case receiver.IsSymbolic() || receiver.Kind == Class || receiver.Kind == Module:
		return m.send(receiver, call, s)
	case receiver.Kind == Dict && s.is(code.TypeScript):
		return nil
	case call.Named("freeze", "to_sym", "with_indifferent_access"):
		return receiver
	case call.Named("nil?", "present?"):
		return Truth(receiver.IsGiven() == (call.Text == "present?"))
	case call.Named("includes", "include?", "key?", "has_key?") && len(call.Items) == 1:
		if holds, isKnown := contains(receiver, call.Items[0]); isKnown {
			return Truth(holds)
		}
	case receiver.Kind == String:
		return m.stringMethod(receiver, call)
	case receiver.Kind == Number && call.Named("to_s", "toString"):
		return Text(receiver.Text)
	case receiver.Kind == Number && call.Named("kilobytes", "megabytes", "gigabytes"):
		return Integer(receiver.Int() << (10 * (1 + strings.IndexByte("kmg", call.Text[0]))))
	case receiver.Kind == Number && call.Text == "times":
		return m.each(m.numbers(0, receiver.Int()), call, s)
	case receiver.Kind == Function && call.Text == "call":
		if s.is(code.TypeScript) && len(call.Items) > 0 {
			receiver, call.Items = bound(receiver, call.Items[0]), call.Items[1:]
		}
		return m.invoke(receiver, call)
	case receiver.Kind == List:
		return cmp.Or(m.listMethod(receiver, call), m.each(receiver, call, s))
	case receiver.Kind == Dict:
		if result := m.dictMethod(receiver, call); result != nil {
			return result
		}
		return m.each(m.dictMethod(receiver, &Value{Text: "items"}), call, s)
	}
	return nil
}

func (m *Machine) listMethod(list, call *Value) *Value {
	switch call.Text {
	case "append", "push", "add":
		list.Items = append(list.Items, call.Items...)
		return list
	case "insert":
		if len(call.Items) == 2 && m.spend(len(list.Items)) {
			list.Items = slices.Insert(list.Items, min(max(call.Items[0].Int(), 0), len(list.Items)), call.Items[1])
		}
		return list
	case "extend":
		m.spreadItems(list, cmp.Or(call.Arg(0), Nothing()))
		return list
	case "concat", "flatten", "flat", "copy", "dup", "to_a":
		joined := &Value{Kind: List, IsOpen: list.IsOpen, At: call.At}
		for _, part := range append(m.iterate(list), call.Items...) {
			if part.Kind == List && (strings.HasPrefix(call.Text, "flat") || slices.Contains(call.Items, part)) {
				m.spreadItems(joined, part)
			} else {
				joined.Items = append(joined.Items, part)
			}
		}
		return joined
	case "reverse":
		reversed := ListOf(m.iterate(list)...)
		slices.Reverse(reversed.Items)
		return reversed
	case "join":
		return m.join(list, cmp.Or(call.Arg(0), Text(",")), call.At)
	case "indexOf":
		if !list.IsOpen && call.Arg(0).Is(String) && m.spend(len(list.Items)) {
			return Integer(slices.IndexFunc(list.Items, func(item *Value) bool { return item.Is(String, call.Items[0].Text) }))
		}
	case "first":
		return m.item(list, Integer(0), call.At)
	case "last":
		return m.item(list, Integer(-1), call.At)
	}
	return nil
}

// each answers the methods that call a function for each item of a list.
func (m *Machine) each(list, call *Value, s *scope) *Value {
	callback := cmp.Or(call.Block(), call.Arg(0))
	isFilter, isFlat := call.Named("filter", "select", "reject", "find"), call.Named("flatMap", "flat_map")
	isLoop := call.Named("forEach", "each", "each_pair", "each_with_index", "reverse_each", "times", "map", "collect")
	if call.Block().Is(String) && call.Named("map", "collect") { // &:name
		results := &Value{Kind: List, IsOpen: list.IsOpen, At: call.At}
		for _, item := range m.iterate(list) {
			results.Items = append(results.Items, cmp.Or(m.builtInMethod(item, &Value{Kind: Call, Text: callback.Text, At: call.At}, s), unknown(call.At)))
		}
		return results
	}
	if !callback.Is(Function) || !isFilter && !isFlat && !isLoop {
		return nil
	}
	results := &Value{Kind: List, IsOpen: list.IsOpen, At: call.At}
	for i, item := range m.iterate(list) {
		arguments := []*Value{item, Integer(i)}
		if s.is(code.Ruby) && item.Kind == List && len(callback.function.parameters) > 1 && call.Text != "each_with_index" {
			arguments = item.Items
		}
		result := m.invoke(callback, &Value{Kind: Call, Items: arguments, At: call.At})
		switch holds, isKnown := truth(result, s); {
		case m.jump != noJump:
			return result
		case isFlat && result.Kind == List:
			m.spreadItems(results, result)
		case !isFilter:
			results.Items = append(results.Items, result)
		case !isKnown || holds != (call.Text == "reject"):
			results.Items = append(results.Items, item)
		}
	}
	if call.Text == "find" {
		return m.item(results, Integer(0), call.At)
	}
	return results
}

func (m *Machine) dictMethod(dict, call *Value) *Value {
	key, fallback := call.Arg(0).Scalar(), cmp.Or(call.Arg(1), Nothing())
	switch call.Text {
	case "get", "fetch", "pop", "delete", "setdefault":
		v := dict.Get(key)
		switch {
		case v == nil && key == "":
			return unknown(call.At)
		case v == nil && call.Text == "setdefault":
			dict.Entries.Set(key, fallback)
		case call.Named("pop", "delete") && m.spend(len(dict.All())):
			dict.Entries.Delete(key)
		}
		return cmp.Or(v, fallback)
	case "update", "merge!", "merge", "copy", "dup":
		if !call.Named("update", "merge!") && m.spend(len(dict.All())) {
			dict = Merge(dict)
		}
		m.spreadEntries(dict, cmp.Or(call.Arg(0), Nothing()))
		m.spreadEntries(dict, Merge(call))
		return dict
	case "keys", "values", "items", "entries":
		list := &Value{Kind: List, IsOpen: dict.IsOpen, At: call.At}
		m.spend(len(dict.All()))
		for _, entry := range dict.All() {
			item := ListOf(Text(entry.Key), entry.Value)
			switch call.Text {
			case "keys":
				item = item.Items[0]
			case "values":
				item = entry.Value
			}
			list.Items = append(list.Items, item)
		}
		return list
	}
	return nil
}
