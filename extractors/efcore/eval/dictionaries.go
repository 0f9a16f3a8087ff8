package eval

import (
	"fmt"
	"strings"

	"erkb/extractors/efcore/clr"
)

// composite stands for a tuple or an anonymous object, which are equal when their parts are.
type composite string

const longestComposite = 1000

// identity is a value as the key of a map.
func identity(v Value) Value {
	var parts []Value
	switch v := v.(type) {
	case *List:
		if v.labels != nil {
			parts = v.Items
		}
	case *Object:
		for _, name := range v.order {
			parts = append(parts, v.fields[name])
		}
	}
	if parts == nil {
		return v
	}
	var key strings.Builder
	for _, part := range parts {
		text, isPlain := Text(part)
		if !isPlain || key.Len()+len(text) > longestComposite {
			return v
		}
		fmt.Fprintf(&key, "%T%q", part, text)
	}
	return composite(key.String())
}

// grouping is one item of what GroupBy gives.
type grouping struct {
	key     Value
	members []Value
}

func (*grouping) Class() (string, []*clr.Type) { return "IGrouping", nil }

func (g *grouping) Invoke(c *Call) (Value, bool) { return g.key, c.Name == "Key" }

// grouped is GroupBy, with a key and perhaps a selector of elements or of results.
func (m *Machine) grouped(all []Value, c *Call) *List {
	selector, _ := c.Arg(1).(*Func)
	makesResults := selector != nil && selector.tree != nil && len(selector.tree.Params) == 2
	m.Spend(16 * len(all))
	groups, byKey := &List{}, map[Value]*grouping{}
	for _, item := range all {
		key := m.Apply(c.Arg(0), item)
		group := byKey[identity(key)]
		if group == nil || IsUnknown(key) {
			group = &grouping{key: key}
			byKey[identity(key)], groups.Items = group, append(groups.Items, group)
		}
		if selector != nil && !makesResults {
			item = m.Apply(selector, item)
		}
		group.members = append(group.members, item)
	}
	for i, item := range groups.Items {
		if group, isGroup := item.(*grouping); isGroup && makesResults {
			groups.Items[i] = m.Apply(selector, group.key, group)
		}
	}
	return groups
}

// dictionary keeps its pairs in the order in which they were added.
type dictionary struct {
	pairs List
	byKey map[Value]*List
}

func newDictionary() *dictionary { return &dictionary{byKey: map[Value]*List{}} }

func (d *dictionary) put(m *Machine, key, value Value) {
	if d.byKey[identity(key)] == nil {
		const entryCost = 40 // so that the step limit also bounds memory
		m.Spend(entryCost)
		d.byKey[identity(key)] = &List{Items: []Value{key, nil}, labels: []string{"Key", "Value"}}
		d.pairs.Items = append(d.pairs.Items, d.byKey[identity(key)])
	}
	d.byKey[identity(key)].Items[1] = value
}

func (d *dictionary) get(key Value) Value {
	if pair := d.byKey[identity(key)]; pair != nil && !IsUnknown(key) {
		return pair.Items[1]
	}
	return Unknown{}
}

func (d *dictionary) Class() (string, []*clr.Type) { return "Dictionary", nil }

func (d *dictionary) Invoke(c *Call) (Value, bool) {
	key := c.Arg(0)
	switch c.Name {
	case "Add", "TryAdd":
		d.put(c.Machine, key, c.Arg(1))
		return true, true
	case "ContainsKey", "TryGetValue":
		if c.Name == "TryGetValue" && c.tree != nil && len(c.tree.Args) == 2 {
			c.assign(c.env, c.tree.Args[1].Target, d.get(key))
		}
		return d.byKey[identity(key)] != nil, !IsUnknown(key)
	case "GetOrAdd":
		if factory, isFactory := c.Arg(1).(*Func); d.byKey[identity(key)] == nil && isFactory {
			d.put(c.Machine, key, c.Apply(factory, key))
		} else if d.byKey[identity(key)] == nil {
			d.put(c.Machine, key, c.Arg(1))
		}
		return d.get(key), true
	case "GetValueOrDefault":
		if d.byKey[identity(key)] == nil && !IsUnknown(key) {
			return c.Arg(1), true
		}
		return d.get(key), true
	case "Keys", "Values":
		column := &List{}
		for _, pair := range d.pairs.Items {
			column.Items = append(column.Items, c.member(pair, &Call{Machine: c.Machine, Name: strings.TrimSuffix(c.Name, "s"), Form: Get}))
		}
		return column, true
	}
	return nil, false
}
