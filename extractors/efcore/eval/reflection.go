package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/symbols"
)

// OrNull is a type as a Value: a nil pointer becomes null.
func OrNull(t *clr.Type) Value {
	if t == nil {
		return nil
	}
	return t
}

// typeMember is System.Type.
func (m *Machine) typeMember(t *clr.Type, c *Call) (Value, bool) {
	if holds, isFound := m.typeTest(t, c); isFound {
		return holds, true
	}
	switch c.Name {
	case "Name":
		if len(t.Args) > 0 && t.Name != clr.ArrayName {
			return t.Name + "`" + strconv.Itoa(len(t.Args)), true
		}
		return clr.SystemName(t.String()), true
	case "FullName", "AssemblyQualifiedName":
		return t.FullName(), true
	case "Namespace":
		if t.Kind == clr.External {
			return "System", t.IsScalar() || t.Element() != nil || t.Name == "Dictionary"
		}
		return t.Namespace, true
	case "Assembly":
		if d := m.Symbols.DefinitionOf(t); d != nil && t.At.File != "" {
			return Assembly{d.Assembly}, true
		}
	case "BaseType":
		if t.Base() == nil && t.Kind == clr.Class {
			return m.Symbols.Library("object"), true
		}
		return OrNull(t.Base()), true
	case "DeclaringType":
		return OrNull(t.Outer), true
	case "GetTypeInfo", "AsType", "UnderlyingSystemType":
		return t, true
	case "GetGenericTypeDefinition":
		return m.Symbols.Open(t), true
	case "GetGenericArguments", "GenericTypeArguments":
		return ListOf(t.Args), true
	case "GetElementType":
		return OrNull(t.Element()), true
	case "MakeGenericType":
		return m.Symbols.Close(t, typesIn(c.Args)...), true
	case "GetInterfaces", "ImplementedInterfaces":
		return ListOf(slices.DeleteFunc(t.Supertypes()[1:], func(s *clr.Type) bool { return !s.LooksLikeInterface() })), true
	case "GetInterface":
		name, isKnown := c.Arg(0).(string)
		name, _, _ = strings.Cut(name, "`")
		return OrNull(t.Supertype(name[strings.LastIndexByte(name, '.')+1:])), isKnown
	}
	return m.typeContents(t, c)
}

func (m *Machine) typeTest(t *clr.Type, c *Call) (holds, isFound bool) {
	other, isType := c.Arg(0).(*clr.Type)
	switch c.Name {
	case "IsAssignableFrom":
		if unparsed, isUnparsed := c.Arg(0).(sketch); isUnparsed {
			return false, !m.Symbols.MayDerive(unparsed.Declared, t.Name)
		}
		return isType && other.Is(t), isType || c.Arg(0) == nil
	case "IsAssignableTo":
		return isType && t.Is(other), isType
	case "IsSubclassOf":
		return isType && t != other && slices.Contains(t.Lineage(), other), isType
	case "IsEnum":
		return t.Kind == clr.Enum || t.Kind == clr.External && clr.IsLibraryEnum(t.Name), true
	case "IsAbstract":
		return t.IsAbstract, true
	case "IsClass":
		return !t.IsValueType() && !t.LooksLikeInterface(), true
	case "IsInterface":
		return t.LooksLikeInterface(), true
	case "IsValueType":
		return t.IsValueType(), true
	case "IsPrimitive":
		return t.IsValueType() && clr.SystemName(t.Name) != t.Name && t.Name != "decimal", true
	case "IsArray":
		return t.Name == clr.ArrayName, true
	case "IsGenericType":
		return t.IsOpen || len(t.Args) > 0 && t.Name != clr.ArrayName, true
	case "IsConstructedGenericType":
		return len(t.Args) > 0 && t.Name != clr.ArrayName, true
	case "IsGenericTypeDefinition", "ContainsGenericParameters":
		return t.IsOpen, true
	case "IsNested":
		return t.Outer != nil, true
	case "IsPublic", "IsSealed":
		d := m.Symbols.DefinitionOf(t)
		return d != nil && d.Is(strings.ToLower(c.Name[2:])), d != nil
	}
	return false, false
}

func (m *Machine) typeContents(t *clr.Type, c *Call) (Value, bool) {
	name, _ := c.Arg(0).(string)
	switch c.Name {
	case "GetProperties", "GetRuntimeProperties", "DeclaredProperties":
		list := &List{}
		for _, member := range t.Members() {
			if member.IsPublic && !member.IsField {
				list.Items = append(list.Items, MemberInfo{member})
			}
		}
		return list, true
	case "GetProperty", "GetField":
		if member := t.Member(name); member != nil && member.IsField == (c.Name == "GetField") {
			return MemberInfo{member}, true
		}
		return nil, name != "" && t.UnknownBase() == nil
	case "GetMethod", "GetDeclaredMethod":
		if t.Kind != clr.External && len(m.members(t, name)) == 0 {
			return nil, name != ""
		}
		return &methodInfo{owner: t, name: name}, name != ""
	case "GetMethods", "DeclaredMethods":
		return m.methodsOf(t), t.Kind != clr.External
	case "GetConstructor":
		takesNothing := func(constructor bound) bool { return len(constructor.Parameters) == 0 }
		if all := m.callables(t, symbols.ConstructorName); len(all) > 0 && !slices.ContainsFunc(all, takesNothing) {
			return nil, true
		}
		return &methodInfo{owner: t, name: symbols.ConstructorName}, true
	}
	var attributes []clr.Attribute
	if strings.Contains(c.Name, "Attribute") || c.Name == "IsDefined" {
		for _, owner := range t.Lineage() {
			attributes = append(attributes, owner.OwnAttributes()...)
		}
	}
	return m.attributeQuery(attributes, c)
}

func (m *Machine) methodsOf(t *clr.Type) *List {
	list := &List{}
	for _, owner := range t.Lineage() {
		if d := m.Symbols.DefinitionOf(owner); d != nil {
			for _, part := range d.Parts {
				for _, member := range part.Members {
					if member.Kind == code.Method {
						list.Items = append(list.Items, &methodInfo{owner: t, name: member.Name, member: member})
					}
				}
			}
		}
	}
	return list
}

func typesIn(values []Value) []*clr.Type {
	var types []*clr.Type
	for _, value := range values {
		if list, isList := value.(*List); isList {
			for _, item := range list.Items {
				t, _ := item.(*clr.Type)
				types = append(types, t)
			}
		} else {
			t, _ := value.(*clr.Type)
			types = append(types, t)
		}
	}
	return types
}

// MemberInfo is a PropertyInfo or a FieldInfo.
type MemberInfo struct{ *clr.Member }

// Class implements Host.
func (MemberInfo) Class() (string, []*clr.Type) { return "PropertyInfo", nil }

// Invoke implements Host.
func (info MemberInfo) Invoke(c *Call) (Value, bool) {
	switch c.Name {
	case "Name":
		return info.Name, true
	case "PropertyType", "FieldType":
		return info.Type(), true
	case "DeclaringType", "ReflectedType":
		return info.Owner, true
	case "CanWrite":
		return info.HasSetter, true
	case "CanRead":
		return true, true
	}
	return c.attributeQuery(info.Attributes(), c)
}

// attributeQuery answers GetCustomAttribute and its relatives.
func (m *Machine) attributeQuery(attributes []clr.Attribute, c *Call) (Value, bool) {
	if !strings.HasPrefix(c.Name, "GetCustomAttribute") && c.Name != "IsDefined" && c.Name != "CustomAttributes" {
		return nil, false
	}
	wanted, _ := c.Arg(0).(*clr.Type)
	wanted = cmp.Or(c.TypeArg(0), wanted)
	matching := &List{}
	for i := range attributes {
		if a := &attributes[i]; wanted == nil || a.Name+"Attribute" == wanted.Name || a.Class != nil && a.Class().Is(wanted) {
			matching.Items = append(matching.Items, attribute{a})
		}
	}
	switch {
	case c.Name == "IsDefined":
		return len(matching.Items) > 0, true
	case c.Name != "GetCustomAttribute":
		return matching, true
	case len(matching.Items) == 0:
		return nil, true
	}
	return matching.Items[0], true
}

// attribute is an instance of an attribute.
type attribute struct{ *clr.Attribute }

func (a attribute) Class() (string, []*clr.Type) { return a.Name + "Attribute", nil }

func (a attribute) Invoke(c *Call) (Value, bool) {
	if value, isNamed := a.Named[strings.ToLower(c.Name)]; isNamed {
		if values, isArray := value.([]any); isArray {
			return &List{Items: values}, true
		}
		return value, true
	}
	if a.Attribute.Class == nil {
		return nil, false
	}
	switch class := a.Attribute.Class(); {
	case c.Name == "AttributeType" || c.Name == "GetType":
		return class, true
	case c.Form != Get:
	case class.Kind == clr.Class:
		return c.member(c.instantiate(class, c.With(a.Name, a.Args...)), c), true
	case len(a.Args) > 0 && slices.Contains([]string{"Name", "Value", "Length", "MaximumLength", "Description"}, c.Name):
		return a.Args[0], true
	default:
		return nil, true
	}
	return nil, false
}

// methodInfo is a MethodInfo or a ConstructorInfo. Its member is set only where it was listed with the others.
type methodInfo struct {
	owner    *clr.Type
	name     string
	member   *code.Member
	typeArgs []*clr.Type
}

func (*methodInfo) Class() (string, []*clr.Type) { return "MethodInfo", nil }

func (info *methodInfo) Invoke(c *Call) (Value, bool) {
	switch c.Name {
	case "Name":
		return info.name, true
	case "IsGenericMethod", "IsGenericMethodDefinition":
		return info.member != nil && len(info.member.TypeParameters) > 0, info.member != nil
	case "MakeGenericMethod", "GetGenericMethodDefinition":
		return &methodInfo{owner: info.owner, name: info.name, typeArgs: typesIn(c.Args)}, true
	case "Invoke":
		arguments, _ := items(c.Arg(len(c.Args) - 1))
		call := c.With(info.name, arguments...)
		if info.name == symbols.ConstructorName {
			return c.instantiate(info.owner, call), true
		}
		receiver, declared := c.Arg(0), c.members(info.owner, info.name)
		if call.TypeArgs = info.typeArgs; receiver == nil || len(declared) > 0 && isStatic(declared[0].Member) {
			receiver = static{info.owner}
		}
		return c.dispatch(receiver, call), true
	}
	return nil, false
}

func (m *Machine) reflectionStatic(typeName string, c *Call) (Value, bool) {
	t, _ := c.Arg(0).(*clr.Type)
	t = cmp.Or(c.TypeArg(0), t)
	switch typeName + "." + c.Name {
	case "Activator.CreateInstance":
		if t == nil || t.IsAbstract {
			return Unknown{}, true
		}
		return m.instantiate(t, c.With(t.Name, c.Args[min(len(c.Args), 1):]...)), true
	case "Nullable.GetUnderlyingType":
		if t.IsNullable() {
			return t.Args[0], true
		}
		return nil, t != nil
	case "Type.GetTypeCode":
		if t != nil {
			return clr.EnumValue{Type: m.Symbols.Library("TypeCode"), Name: typeCode(t)}, true
		}
	case "Enum.GetValues", "Enum.GetNames":
		if t == nil || t.Kind != clr.Enum {
			return Unknown{}, true
		}
		list := ListOf(t.Values())
		for i, value := range t.Values() {
			if c.Name == "GetNames" {
				list.Items[i] = value.Name
			}
		}
		return list, true
	case "Attribute.IsDefined", "Attribute.GetCustomAttribute", "Attribute.GetCustomAttributes":
		if len(c.Args) > 0 {
			return m.dispatch(c.Arg(0), c.Shifted()), true
		}
	}
	return m.assemblyStatic(typeName, c)
}

func typeCode(t *clr.Type) string {
	switch name := clr.SystemName(t.Name); {
	case t.Kind == clr.Enum:
		return clr.SystemName(t.StoredAs())
	case name != t.Name || name == "DateTime":
		return name
	}
	return "Object"
}
