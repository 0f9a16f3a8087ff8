package eval

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"erkb/extractors/code"
)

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
	case "uniq":
		return distinct(list)
	case "empty?":
		if !list.IsOpen {
			return Truth(len(list.Items) == 0)
		}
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

// sequenceFunction answers one of Python's functions on sequences, or returns nil.
func (m *Machine) sequenceFunction(call, first *Value, s *scope) *Value {
	switch {
	case call.Text == "len" && first.Kind == List && !first.IsOpen:
		return Integer(len(first.Items))
	case call.Text == "len" && first.Kind == String:
		return Integer(utf8.RuneCountInString(first.Text))
	case call.Named("max", "min") && len(call.All()) == 0:
		return extreme(call)
	case call.Text == "range" && len(call.Items) == 1 && first.Kind == Number:
		return m.numbers(0, first.Int())
	case call.Text == "range" && len(call.Items) == 2 && first.Kind == Number && call.Items[1].Kind == Number:
		return m.numbers(first.Int(), call.Items[1].Int())
	case call.Text == "enumerate" && !first.IsSymbolic():
		return m.zip(m.numbers(0, len(m.iterate(first))), first)
	case call.Text == "zip" && len(call.Items) == 2 && !call.holdsSymbol():
		return m.zip(first, call.Items[1])
	case call.Named("any", "all") && first.Kind == List:
		return quantify(first, call.Text == "all", s)
	}
	return nil
}

// extreme answers max or min of whole numbers, or returns nil.
func extreme(call *Value) *Value {
	numbers := call
	if len(call.Items) == 1 && call.Items[0].Kind == List {
		numbers = call.Items[0]
	}
	if numbers.IsOpen || len(numbers.Items) == 0 || slices.ContainsFunc(numbers.Items, func(v *Value) bool { return v.Kind != Number }) {
		return nil
	}
	byValue := func(a, b *Value) int { return cmp.Compare(a.Int(), b.Int()) }
	if call.Text == "min" {
		return slices.MinFunc(numbers.Items, byValue)
	}
	return slices.MaxFunc(numbers.Items, byValue)
}

func (m *Machine) zip(left, right *Value) *Value {
	pairs, seconds := &Value{Kind: List, IsOpen: left.IsOpen || right.IsOpen}, m.iterate(right)
	for i, item := range m.iterate(left) {
		if i < len(seconds) {
			pairs.Items = append(pairs.Items, ListOf(item, seconds[i]))
		}
	}
	return pairs
}

// quantify tells whether all of a list's items count as true, or whether any does.
func quantify(list *Value, isAll bool, s *scope) *Value {
	isSure := !list.IsOpen
	for _, item := range list.Items {
		holds, isKnown := truth(item, s)
		if isKnown && holds != isAll {
			return Truth(holds)
		}
		isSure = isSure && isKnown
	}
	if !isSure {
		return unknown(list.At)
	}
	return Truth(isAll)
}

// distinct leaves out each literal that an earlier item equals.
func distinct(list *Value) *Value {
	seen := map[string]bool{}
	return &Value{Kind: List, IsOpen: list.IsOpen, At: list.At, Items: slices.DeleteFunc(slices.Clone(list.Items), func(item *Value) bool {
		isRepeat := seen[item.Scalar()]
		seen[item.Scalar()] = item.Scalar() != ""
		return isRepeat
	})}
}

// each answers the methods that call a function for each item of a list, or returns nil.
func (m *Machine) each(list, call *Value, s *scope) *Value {
	var combine func(results *Value) *Value
	items := m.iterate(list)
	switch call.Text {
	case "forEach", "each", "each_pair", "each_with_index", "reverse_each", "times", "map", "mapSeries", "collect":
		combine = func(results *Value) *Value { return results }
	case "flatMap", "flat_map":
		combine = func(results *Value) *Value { return m.listMethod(results, &Value{Text: "flat"}) }
	case "some", "any?", "every", "all?":
		combine = func(results *Value) *Value { return quantify(results, call.Named("every", "all?"), s) }
	case "filter", "select", "reject":
		combine = func(results *Value) *Value { return keep(items, results, call.Text != "reject", s) }
	case "find", "detect":
		combine = func(results *Value) *Value { return m.item(keep(items, results, true, s), Integer(0), call.At) }
	case "index_with", "index_by":
		combine = func(results *Value) *Value { return indexed(items, results.Items, call.Text == "index_by") }
	}
	callback := cmp.Or(call.Block(), call.Arg(0))
	if combine == nil || !callback.Is(Function) && !call.Block().Is(String) {
		return nil
	}
	results := &Value{Kind: List, IsOpen: list.IsOpen, At: call.At}
	for i, item := range items {
		result := m.callBack(callback, item, i, call, s)
		if m.jump != noJump {
			return result
		}
		results.Items = append(results.Items, result)
	}
	return combine(results)
}

func (m *Machine) callBack(callback, item *Value, position int, call *Value, s *scope) *Value {
	arguments := []*Value{item, Integer(position)}
	switch {
	case callback.Is(String, "itself"):
		return item
	case callback.Kind == String: // Ruby's &:name
		return cmp.Or(m.builtInMethod(item, &Value{Kind: Call, Text: callback.Text, At: call.At}, s), unknown(call.At))
	case s.is(code.Ruby) && item.Kind == List && len(callback.function.parameters) > 1 && call.Text != "each_with_index":
		arguments = item.Items
	}
	return m.invoke(callback, &Value{Kind: Call, Items: arguments, At: call.At})
}

// keep lists the items whose tests come out as wanted, or are not known.
func keep(items []*Value, tests *Value, wanted bool, s *scope) *Value {
	kept := &Value{Kind: List, IsOpen: tests.IsOpen, At: tests.At}
	for i, test := range tests.Items {
		if holds, isKnown := truth(test, s); !isKnown || holds == wanted {
			kept.Items = append(kept.Items, items[i])
		}
	}
	return kept
}

func indexed(keys, values []*Value, isSwapped bool) *Value {
	if isSwapped {
		keys, values = values, keys
	}
	dict := &Value{Kind: Dict}
	for i, key := range keys {
		dict.IsOpen = dict.IsOpen || key.Scalar() == ""
		dict.Entries.Set(key.Text, values[i])
	}
	return dict
}
