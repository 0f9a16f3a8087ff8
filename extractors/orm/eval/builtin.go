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
		if first.isIterable() {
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
		return m.sequenceFunction(call, first, s)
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
	case ".Set":
		if first.Is(List) && m.spend(len(first.Items)) {
			return distinct(first)
		}
	case "Array.from":
		if first.Is(List) && len(call.Items) == 1 {
			return first
		}
	case "collections.defaultdict":
		if first.Is(Function) && len(call.Items) == 1 {
			return &Value{Kind: Dict, Of: first, At: call.At}
		}
	case "importlib.import_module":
		if first.Is(String) && call.At.File != nil {
			return m.importModule(m.load(call.At.File.Path), first.Text)
		}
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
	case "re.sub", "re.split", "re.findall":
		if first.Is(String) {
			return m.patternFunction(call.Text, first.Text, call.Items[1:])
		}
	}
	if call.Of.Is(Call, "compile") && call.Of.Arg(0).Is(String) {
		return m.patternFunction(call.Text, call.Of.Arg(0).Text, call.Items)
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
	case receiver.Named("Promise", "Bluebird", "bluebird") && call.Arg(0).Is(List) && len(call.Items) > 1:
		return m.each(call.Items[0], &Value{Kind: Call, Text: call.Text, Items: call.Items[1:], At: call.At}, s)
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
		if result := m.listMethod(receiver, call); result != nil {
			return result
		}
		return m.each(receiver, call, s)
	case receiver.Kind == Dict:
		if result := m.dictMethod(receiver, call); result != nil {
			return result
		}
		return m.each(m.dictMethod(receiver, &Value{Text: "items"}), call, s)
	}
	return nil
}
