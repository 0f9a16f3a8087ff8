package eval

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
)

// builtIn answers for the members of strings, collections, types and hosts.
func (m *Machine) builtIn(receiver Value, c *Call) (result Value, isFound bool) {
	switch receiver := receiver.(type) {
	case string:
		result, isFound = m.stringMember(receiver, c)
	case *clr.Type:
		result, isFound = m.typeMember(receiver, c)
	case *List:
		result, isFound = m.listMember(receiver, c)
	case *Func:
		if owner, isStatic := receiver.receiver.(static); c.Name == "Method" && isStatic {
			return &methodInfo{owner: owner.Type, name: receiver.name}, true
		} else if self, isObject := receiver.receiver.(*Object); c.Name == "Method" && isObject {
			return &methodInfo{owner: self.Type, name: receiver.name}, true
		}
	case Host:
		result, isFound = receiver.Invoke(c)
	case Unknown:
		return m.unknownMember(receiver, c)
	}
	if isFound {
		return result, true
	}
	if all, isSequence := items(receiver); isSequence {
		if result, isFound = m.sequenceMember(all, c); isFound {
			return result, true
		}
	}
	return m.commonMember(receiver, c)
}

// commonMember answers for what every object or every nullable value has.
func (m *Machine) commonMember(receiver Value, c *Call) (Value, bool) {
	switch c.Name {
	case "ToString":
		if v, isEnum := receiver.(clr.EnumValue); isEnum && strings.EqualFold(fmt.Sprint(c.Arg(0)), "d") {
			receiver = v.Number
		}
		if text, isKnown := Text(receiver); isKnown {
			return text, true
		}
		return m.unknown("string"), true
	case "Equals":
		return equal(receiver, c.Arg(0)), true
	case "HasValue":
		return receiver != nil, true
	case "Value":
		return receiver, true
	case "GetValueOrDefault":
		if receiver == nil {
			return c.Arg(0), true
		}
		return receiver, true
	case "GetType":
		t := m.TypeOf(receiver)
		return t, t != nil
	}
	return nil, false
}

// isLibraryEnum knows the external enums whose members configuration uses.
func isLibraryEnum(name string) bool {
	switch name {
	case "DeleteBehavior", "ReferentialAction", "DatabaseGeneratedOption", "ValueGenerated", "StoreObjectType",
		"PropertyAccessMode", "PropertySaveBehavior", "ChangeTrackingStrategy", "BindingFlags", "StringComparison",
		"StringSplitOptions", "RegexOptions", "DataCompressionType", "SortOrder", "NullSortOrder":
		return true
	}
	return strings.HasSuffix(name, "ValueGenerationStrategy") || clr.IsLibraryEnum(name)
}

// isLibraryMethod knows the static methods that are often passed as method groups.
func isLibraryMethod(typeName, member string) bool {
	return typeName == "Activator" || (typeName == "char" || typeName == "string") && (strings.HasPrefix(member, "Is") || strings.HasPrefix(member, "To"))
}

// libraryStatic answers for the static members of external types.
func (m *Machine) libraryStatic(typeName string, c *Call) (Value, bool) {
	if c.Form == Get && isLibraryEnum(typeName) {
		return clr.EnumValue{Type: m.Symbols.Library(typeName), Name: c.Name}, true
	}
	if result, isFound := m.Environment.Static(typeName, c); isFound {
		return result, true
	}
	for _, family := range []func(string, *Call) (Value, bool){m.textStatic, m.reflectionStatic, m.otherStatic} {
		if result, isFound := family(typeName, c); isFound {
			return result, true
		}
	}
	if result := m.resultOfLibrary(typeName, c); result.Type != nil {
		return result, true
	}
	return nil, false
}

func (m *Machine) otherStatic(typeName string, c *Call) (Value, bool) {
	switch typeName + "." + c.Name {
	case "int.MaxValue":
		return int64(math.MaxInt32), true
	case "short.MaxValue":
		return int64(math.MaxInt16), true
	case "byte.MaxValue":
		return int64(math.MaxUint8), true
	case "ushort.MaxValue":
		return int64(math.MaxUint16), true
	case "long.MaxValue":
		return int64(math.MaxInt64), true
	case "decimal.Zero":
		return int64(0), true
	case "decimal.One":
		return int64(1), true
	case "Guid.Empty", "DateTime.MinValue", "DateTimeOffset.MinValue", "TimeSpan.Zero", "DateOnly.MinValue", "TimeOnly.MinValue":
		return literalOf(typeName, nil), true
	case "TimeSpan.FromSeconds", "TimeSpan.FromMinutes", "TimeSpan.FromHours":
		count, isKnown := asNumber(c.Arg(0))
		seconds := int64(count * map[string]float64{"FromSeconds": 1, "FromMinutes": 60, "FromHours": 3600}[c.Name])
		return literalOf(typeName, []Value{seconds / 3600, seconds / 60 % 60, seconds % 60}), isKnown
	case "Guid.Parse":
		return literalOf(typeName, c.Args), true
	case "Array.Empty", "Enumerable.Empty":
		return &List{}, true
	case "Enumerable.Range":
		start, isKnown := c.Arg(0).(int64)
		count, isAlsoKnown := c.Arg(1).(int64)
		m.Spend(int(min(max(count, 0), MaxSteps)))
		numbers := &List{}
		for i := range count {
			numbers.Items = append(numbers.Items, start+i)
		}
		return numbers, isKnown && isAlsoKnown
	case "Math.Min", "Math.Max":
		if isLess, isKnown := m.operate("<", c.Arg(0), c.Arg(1)).(bool); isKnown && isLess == (c.Name == "Min") {
			return c.Arg(0), true
		} else if isKnown {
			return c.Arg(1), true
		}
	case "object.Equals", "object.ReferenceEquals":
		return equal(c.Arg(0), c.Arg(1)), true
	}
	// Guards of arguments check a builder and hand it back.
	if strings.HasPrefix(c.Name, "ThrowIf") || slices.Contains([]string{"Check", "Guard", "Ensure", "Against", "Contract", "Debug", "Console"}, typeName) {
		return c.Arg(0), c.Form == Method
	}
	return nil, false
}

// createLibrary makes the objects of .NET's that the evaluator can work with.
func (m *Machine) createLibrary(t *clr.Type, c *Call) (Value, bool) {
	switch {
	case t.Element() != nil:
		list := &List{isSet: strings.HasSuffix(t.Name, "Set")}
		initial, _ := items(c.Arg(0))
		m.Spend(len(initial))
		for _, item := range initial {
			list.add(item)
		}
		return list, true
	case strings.HasSuffix(t.Name, "Dictionary"):
		return newDictionary(), true
	case t.Name == "Action" || t.Name == "Func":
		return c.Arg(0), true
	case t.Name == "StringBuilder":
		initial, _ := c.Arg(0).(string)
		return &textBuilder{text: initial}, true
	case t.Name == "Regex":
		pattern, isKnown := c.Arg(0).(string)
		return regex(pattern), isKnown
	case t.IsValueType():
		return literalOf(t.Name, c.Args), true
	}
	return nil, false
}

// literalOf is a Guid, a date or a time as SQL writes it, given the arguments of its constructor.
func literalOf(typeName string, args []Value) Value {
	numbers := make([]int64, 7)
	count := 0
	for ; count < min(len(args), len(numbers)); count++ {
		number, isNumber := args[count].(int64)
		if !isNumber {
			break
		}
		numbers[count] = number
	}
	if slices.ContainsFunc(args, IsUnknown) || count == 1 && numbers[0] != 0 {
		return Unknown{}
	}
	date := fmt.Sprintf("%04d-%02d-%02d", max(numbers[0], 1), max(numbers[1], 1), max(numbers[2], 1))
	moment := fmt.Sprintf("%sT%02d:%02d:%02d.%03d0000", date, numbers[3], numbers[4], numbers[5], numbers[6])
	switch typeName {
	case "Guid":
		if len(args) == 0 {
			return clr.Literal("00000000-0000-0000-0000-000000000000")
		}
		if text, isText := args[0].(string); isText {
			return clr.Literal(strings.ToLower(text))
		}
	case "DateOnly":
		return clr.Literal(date)
	case "DateTime":
		if slices.ContainsFunc(args, func(v Value) bool { kind, _ := v.(clr.EnumValue); return kind.Name == "Utc" }) {
			moment += "Z"
		}
		return clr.Literal(moment)
	case "DateTimeOffset":
		if len(args) > 0 {
			if inner, isDate := args[0].(clr.Literal); isDate {
				moment = strings.TrimSuffix(string(inner), "Z")
			}
		}
		return clr.Literal(moment + "+00:00")
	case "TimeSpan", "TimeOnly":
		if typeName == "TimeSpan" && count > 3 {
			numbers = numbers[1:]
		}
		return clr.Literal(fmt.Sprintf("%02d:%02d:%02d", numbers[0], numbers[1], numbers[2]))
	}
	return Unknown{}
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
