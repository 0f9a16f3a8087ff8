package eval

import (
	"slices"
	"strings"
)

// IsEnum reports whether the value is a Python enum, or one of Django's classes of choices.
func (v *Value) IsEnum() bool {
	return v.Is(Class) && v.Base("Enum", "StrEnum", "IntEnum", "Flag", "IntFlag", "Choices", "TextChoices", "IntegerChoices") != nil
}

// EnumMembers lists the names of a class's body that an enum takes for its members.
func (v *Value) EnumMembers() []Entry {
	return slices.DeleteFunc(slices.Clone(v.Members.All()), func(member Entry) bool {
		return strings.HasPrefix(member.Key, "_") || member.Value.Is(Function) || member.Value.Is(Class)
	})
}

// finishEnum makes each member its stored value with the attribute "name". It works out auto(), and leaves
// off the label of one of Django's choices.
func finishEnum(class *Value) {
	isText, hasLabels := class.Base("StrEnum", "TextChoices") != nil, class.Base("Choices", "TextChoices", "IntegerChoices") != nil
	next := 1
	for _, member := range class.EnumMembers() {
		stored := member.Value
		if hasLabels && stored.Is(List) && len(stored.Items) > 0 {
			stored = stored.Items[0]
		}
		switch {
		case !stored.Is(Call, "auto"):
		case isText && hasLabels:
			stored = Text(member.Key)
		case isText:
			stored = Text(strings.ToLower(member.Key))
		default:
			stored = Integer(next)
		}
		named := *stored
		named.Members = Entries{}
		named.Members.Set("name", Text(member.Key))
		member.Value, next = &named, stored.Int()+1
		class.Members.Put(member)
	}
}
