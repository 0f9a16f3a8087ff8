package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

func (l *List) add(item Value) bool {
	if l.isSet && slices.Contains(l.Items, item) {
		return false
	}
	l.Items = append(l.Items, item)
	return true
}

// listMember answers for the members that change a list, and for the items of a tuple.
func (m *Machine) listMember(l *List, c *Call) (Value, bool) {
	if l.isSet {
		m.Spend(len(l.Items) / 16)
	}
	switch c.Name {
	case "Add":
		return l.add(c.Arg(0)), true
	case "AddRange", "UnionWith":
		added, isKnown := items(c.Arg(0))
		if !isKnown {
			added = []Value{m.anyItem(c.Arg(0))}
		}
		m.Spend(len(added))
		l.Items = append(l.Items, added...)
		return nil, true
	case "Remove":
		l.Items = slices.DeleteFunc(slices.Clone(l.Items), func(item Value) bool { return item == c.Arg(0) })
		return true, true
	case "Clear":
		l.Items = nil
		return nil, true
	}
	at := slices.Index(l.labels, c.Name)
	if digits, isNumbered := strings.CutPrefix(c.Name, "Item"); isNumbered && at < 0 {
		number, _ := strconv.Atoi(digits)
		at = number - 1
	}
	if at >= 0 && at < len(l.Items) {
		return l.Items[at], true
	}
	return nil, false
}

// sequenceMember is LINQ.
func (m *Machine) sequenceMember(all []Value, c *Call) (Value, bool) {
	if c.Form == Get {
		return int64(len(all)), c.Name == "Count" || c.Name == "Length"
	}
	m.Spend(len(all) / 4)
	all = m.prepare(all, c)
	switch c.Name {
	case "ToList", "ToArray", "AsEnumerable", "Cast", "ToHashSet", "AsReadOnly", "ToImmutableArray", "ToImmutableList", "AsQueryable",
		"ToCharArray", "ThenBy", "ThenByDescending", "ToFrozenSet":
		return &List{Items: slices.Clone(all)}, true
	case "Where", "FindAll":
		return &List{Items: m.filter(all, c)}, true
	case "Select", "ConvertAll", "ForEach", "SelectMany":
		return m.project(all, c), true
	case "OfType":
		return &List{Items: slices.DeleteFunc(slices.Clone(all), func(item Value) bool { return m.hasType(item, c.TypeArg(0)) == false })}, c.TypeArg(0) != nil
	case "Any", "Exists", "All", "TrueForAll", "Contains":
		return m.quantify(all, c), true
	case "Count":
		return int64(len(m.filter(all, c))), true
	case "First", "FirstOrDefault", "Single", "SingleOrDefault", "Find", "Last", "LastOrDefault":
		matching := m.filter(all, c)
		if len(matching) == 0 {
			return nil, true
		}
		if strings.HasPrefix(c.Name, "Last") {
			return matching[len(matching)-1], true
		}
		return matching[0], true
	case "GroupBy":
		return m.grouped(all, c), true
	case "Aggregate":
		return m.aggregate(all, c), true
	case "ToDictionary":
		table := newDictionary()
		for _, item := range all {
			value := item
			if len(c.Args) > 1 {
				value = m.Apply(c.Arg(1), item)
			}
			table.put(m, m.Apply(c.Arg(0), item), value)
		}
		return table, true
	}
	return m.rearrange(all, c)
}

func (m *Machine) rearrange(all []Value, c *Call) (Value, bool) {
	other, isSequence := items(c.Arg(0))
	count, isCount := c.Arg(0).(int64)
	count = min(max(count, 0), int64(len(all)))
	switch c.Name {
	case "Concat":
		m.Spend(len(other))
		return &List{Items: slices.Concat(all, other)}, isSequence
	case "Append":
		return &List{Items: slices.Concat(all, c.Args)}, true
	case "Prepend":
		return &List{Items: slices.Concat(c.Args, all)}, true
	case "SequenceEqual":
		return slices.Equal(all, other), isSequence
	case "DistinctBy":
		seen := map[Value]bool{}
		return &List{Items: slices.DeleteFunc(slices.Clone(all), func(item Value) bool {
			key := identity(m.Apply(c.Arg(0), item))
			wasSeen := seen[key] && !IsUnknown(key)
			seen[key] = true
			return wasSeen
		})}, true
	case "Union", "Distinct":
		return &List{Items: distinct(slices.Concat(all, other), nil)}, isSequence || c.Name == "Distinct"
	case "Except":
		return &List{Items: distinct(all, other)}, isSequence
	case "Intersect":
		return &List{Items: distinct(all, distinct(all, other))}, isSequence
	case "IndexOf":
		return int64(slices.Index(all, c.Arg(0))), !IsUnknown(c.Arg(0))
	case "ElementAt":
		if isCount && count < int64(len(all)) {
			return all[count], true
		}
	case "Skip":
		return &List{Items: slices.Clone(all[count:])}, isCount
	case "Take":
		return &List{Items: slices.Clone(all[:count])}, isCount
	case "Reverse":
		reversed := slices.Clone(all)
		slices.Reverse(reversed)
		return &List{Items: reversed}, true
	case "OrderBy", "OrderByDescending":
		return m.ordered(all, c), true
	case "Max", "Min":
		if len(c.Args) > 0 {
			all = m.project(all, c).Items
		}
		sorted := m.ordered(all, c.With(map[string]string{"Max": "OrderByDescending", "Min": "OrderBy"}[c.Name])).Items
		if len(sorted) > 0 && !slices.ContainsFunc(sorted, IsUnknown) {
			return sorted[0], true
		}
	}
	return nil, false
}

func distinct(all, excluded []Value) []Value {
	seen := map[Value]bool{}
	for _, item := range excluded {
		seen[identity(item)] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(item Value) bool {
		wasSeen := seen[identity(item)]
		seen[identity(item)] = true
		return wasSeen
	})
}

// filter leaves out, and reports, the items of which it cannot tell.
func (m *Machine) filter(all []Value, c *Call) []Value {
	predicate, hasPredicate := c.Arg(0).(*Func)
	if !hasPredicate {
		return all
	}
	var kept []Value
	for i, item := range all {
		switch holds := m.Apply(predicate, indexed(predicate, item, i)...); holds {
		case true:
			kept = append(kept, item)
		case false:
		default:
			if _, isText := item.(string); !isText && !m.isProbing {
				subject, _ := item.(Builder)
				m.Environment.Unresolved(subject, m.Location(), "the condition of "+c.Name+" is known only at run time, and was taken to be false")
			}
		}
	}
	return kept
}

// indexed adds the item's position for a lambda that takes one.
func indexed(f Value, item Value, position int) []Value {
	if lambda, isFunc := f.(*Func); isFunc && lambda.tree != nil && len(lambda.tree.Params) == 2 {
		return []Value{item, int64(position)}
	}
	return []Value{item}
}

func (m *Machine) project(all []Value, c *Call) *List {
	results := &List{}
	for i, item := range slices.Clone(all) {
		result := m.Apply(c.Arg(0), indexed(c.Arg(0), item, i)...)
		inner, isSequence := items(result)
		if c.Name != "SelectMany" || !isSequence {
			inner = []Value{result}
		}
		m.Spend(len(inner))
		for _, part := range inner {
			if c.Name == "SelectMany" && len(c.Args) > 1 {
				part = m.Apply(c.Arg(1), item, part)
			}
			results.Items = append(results.Items, part)
		}
	}
	return results
}

// aggregate folds from a seed or, with none, from the first item.
func (m *Machine) aggregate(all []Value, c *Call) Value {
	total, fold := c.Arg(0), c.Arg(1)
	if len(c.Args) == 1 {
		if len(all) == 0 {
			return Unknown{}
		}
		total, fold, all = all[0], c.Arg(0), all[1:]
	}
	for _, item := range all {
		total = m.Apply(fold, total, item)
	}
	if len(c.Args) > 2 {
		return m.Apply(c.Arg(2), total)
	}
	return total
}

func (m *Machine) quantify(all []Value, c *Call) Value {
	isUniversal := c.Name == "All" || c.Name == "TrueForAll"
	var found Value = false
	for i := 0; i < len(all) && found != true; i++ {
		var holds Value = true
		if c.Name == "Contains" {
			holds = equal(all[i], c.Arg(0))
		} else if len(c.Args) > 0 {
			holds = m.Apply(c.Arg(0), all[i])
		}
		if isUniversal {
			holds = not(holds)
		}
		found = or(found, holds)
	}
	if isUniversal {
		return not(found)
	}
	return found
}

func (m *Machine) ordered(all []Value, c *Call) *List {
	type keyed struct {
		item   Value
		number float64
		text   string
	}
	sorted := make([]keyed, len(all))
	for i, item := range all {
		key := item
		if len(c.Args) > 0 {
			key = m.Apply(c.Arg(0), item)
		}
		sorted[i].item = item
		sorted[i].number, _ = asNumber(key)
		sorted[i].text, _ = Text(key)
	}
	slices.SortStableFunc(sorted, func(a, b keyed) int {
		if c.Name == "OrderByDescending" {
			a, b = b, a
		}
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text))
	})
	list := &List{}
	for _, entry := range sorted {
		list.Items = append(list.Items, entry.item)
	}
	return list
}
