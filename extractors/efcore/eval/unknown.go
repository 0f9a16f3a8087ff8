package eval

import (
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
)

// unknownMember works out what it can, which is mostly the type, of a member of an unknown value.
func (m *Machine) unknownMember(receiver Unknown, c *Call) (Value, bool) {
	if receiver == m.unknownPart() && c.Name != "ForEach" {
		return m.useUnknownPart(c), true
	}
	if t := receiver.Type; t != nil && !m.isAssemblyWanted(c) {
		if _, takesBuilder := First[Builder](c); takesBuilder {
			return m.callImplementers(t, c)
		}
		if result := m.typeOfMember(t, c); result != nil {
			return Unknown{result}, true
		}
	}
	switch c.Name {
	case "Assembly":
		return Assembly{}, true
	case "GetTypes", "GetExportedTypes", "DefinedTypes", "ExportedTypes":
		return Assembly{}.Invoke(c)
	case "Contains", "Equals", "StartsWith", "EndsWith":
		if holds, isKnown := m.compare(receiver, c.Arg(0)).(bool); isKnown {
			return holds, true
		}
	case "SelectMany":
		if result, isList := m.Apply(c.Arg(0), m.anyItem(receiver)).(*List); isList {
			return result, true
		}
	case "ForEach":
		doubt := m.doubt
		m.doubt = c.tree
		m.Apply(c.Arg(0), m.anyItem(receiver))
		m.doubt = doubt
		return nil, true
	case "Invoke":
		// Code from before ApplyConfigurationsFromAssembly finds ModelBuilder.ApplyConfiguration by reflection.
		builder, isBuilder := c.Arg(0).(Builder)
		if arguments, isList := c.Arg(1).(*List); isBuilder && isList && len(arguments.Items) == 1 {
			return m.dispatch(builder, c.With("ApplyConfiguration", arguments.Items...)), true
		}
	}
	result := m.resultOfLibrary("", c)
	return result, result.Type != nil
}

// unknownPart stands for a part of the model that code asked for in a way that the evaluator does not know.
func (m *Machine) unknownPart() Unknown { return m.unknown("IAnnotatable") }

// useUnknownPart reports a change to such a part, which would otherwise be lost in silence.
func (m *Machine) useUnknownPart(c *Call) Value {
	isChange := func(verb string) bool { return c.Form == Method && strings.HasPrefix(c.Name, verb) }
	if !m.isProbing && (c.Form == Set || slices.ContainsFunc([]string{"Set", "Has", "Add", "Remove", "ToTable"}, isChange)) {
		at := m.Location()
		if c.tree != nil && c.tree.File.Path != "" {
			at = startOf(c.tree.FromName())
		}
		m.Environment.Unresolved(nil, at, "cannot tell which part of the model "+c.Name+" changes")
	}
	return m.unknownPart()
}

// callImplementers hands a builder to the classes that an injected service can be: to the only one or, in a
// loop over such services, to each.
func (m *Machine) callImplementers(service *clr.Type, c *Call) (Value, bool) {
	if service.Kind == clr.External {
		return nil, false
	}
	var classes []*clr.Type
	for _, class := range m.sorted(m.Symbols.Deriving(func(path string) bool { return m.isInApplication(m.Symbols.AssemblyOf(path)) }, service.Name)) {
		if !class.IsAbstract && !class.IsOpen && class.Is(service) {
			classes = append(classes, class)
		}
	}
	if !service.IsAbstract {
		classes = append(classes, service)
	}
	if len(classes) == 0 || len(classes) > 1 && m.doubt == nil {
		return nil, false
	}
	var result Value
	for _, class := range classes {
		result = m.dispatch(m.inject(class, 1), c)
	}
	return result, true
}

func (m *Machine) isAssemblyWanted(c *Call) bool { return c.Name == "Assembly" && !m.isProbing }

func (m *Machine) typeOfMember(t *clr.Type, c *Call) *clr.Type {
	if t.IsNullable() && (c.Name == "Value" || c.Name == "GetValueOrDefault") && (c.tree == nil || !c.tree.NullSafe) {
		return t.Args[0]
	}
	t = t.Unwrapped()
	if member := t.Member(c.Name); member != nil {
		return member.Type()
	}
	for _, found := range m.members(t, c.Name) {
		if found.Type != nil && !found.Type.Is("void") {
			return m.Symbols.Resolve(found.scope(), found.Type)
		}
	}
	// SmartEnum<T> and its like keep a Name and a Value, which is an int unless a second argument says otherwise.
	if base := t.UnknownBase(); base != nil && c.Name == "Value" && len(base.Args) > 0 {
		if last := base.Args[len(base.Args)-1]; last.IsScalar() {
			return last
		}
		return m.Symbols.Library("int")
	}
	switch c.Name {
	case "ToUniversalTime", "ToLocalTime", "Date", "ToOffset":
		return t
	case "ToArray":
		if t.Element() != nil {
			return m.Symbols.Library(clr.ArrayName, t.Element())
		}
	}
	return nil
}

// resultOfLibrary knows the types that the members which converters often use return. The type's name is
// empty for an instance member.
func (m *Machine) resultOfLibrary(typeName string, c *Call) Unknown {
	switch c.Name {
	case "ToString", "Serialize", "SerializeObject", "ToJson", "ToJsonString", "GetRawText", "ToBase64String", "ToHexString", "GetName",
		"ToLower", "ToUpper", "ToLowerInvariant", "ToUpperInvariant", "Trim", "Replace", "Substring", "GetString",
		"AbsoluteUri", "OriginalString", "FullName", "AssemblyQualifiedName", "Name":
		return m.unknown("string")
	case "Ticks", "UtcTicks", "ToUnixTimeSeconds", "ToUnixTimeMilliseconds", "ToBinary", "ToFileTimeUtc":
		return m.unknown("long")
	case "TotalSeconds", "TotalMinutes", "TotalHours", "TotalDays", "TotalMilliseconds":
		return m.unknown("double")
	case "UtcDateTime", "LocalDateTime", "ToDateTime", "ToDateTimeUtc", "ToDateTimeUnspecified", "SpecifyKind", "ConvertTimeToUtc":
		return m.unknown("DateTime")
	case "ToTimeSpan", "TimeOfDay":
		return m.unknown("TimeSpan")
	case "ToGuid":
		return m.unknown("Guid")
	case "ToArgb", "DayNumber", "Year", "Count", "Length":
		return m.unknown("int")
	case "GetBytes", "ToByteArray", "FromBase64String", "SerializeToUtf8Bytes":
		return Unknown{m.Symbols.Library(clr.ArrayName, m.Symbols.Library("byte"))}
	}
	if name, isConversion := strings.CutPrefix(c.Name, "To"); isConversion && typeName == "Convert" {
		return m.unknown(clr.Keyword(name))
	}
	if t := m.Symbols.Library(typeName); typeName != "" && t.IsScalar() && c.Form == Method {
		return Unknown{t}
	}
	return Unknown{}
}
