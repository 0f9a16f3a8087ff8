package relational

import (
	"cmp"

	"erkb/extractors/efcore/clr"
	"erkb/model"
)

// useEnum lists an enum, and ties the column to it where the column holds exactly its members.
func (r *mapper) useEnum(c *column, t *clr.Type, stored storage) {
	if native := r.NativeEnum(t); native != nil && stored.conversion == nil {
		c.Enum, c.PortableType = native.Name, model.TypeEnum
		return
	}
	enum, isKnown := r.enums[t.FullName()]
	if !isKnown {
		enum = &model.Enum{Values: []string{}}
		enum.Name, enum.Sources = t.Name, r.origin(t.At)
		if r.enums[t.Name] != nil {
			enum.Name = t.FullName()
		}
		for _, value := range t.Values() {
			enum.Values = append(enum.Values, value.Name)
		}
		r.enums[t.FullName()], r.enums[enum.Name] = enum, enum
		r.out.Enums = append(r.out.Enums, enum)
	}
	isNumber := clr.IsInteger(stored.name)
	if isNumber && enum.Numbers == nil {
		for _, value := range t.Values() {
			enum.Numbers = append(enum.Numbers, value.Number)
		}
	}
	if t.Attribute("Flags") == nil && (isNumber || stored.name == "string") && (stored.conversion == nil || !stored.conversion.IsCustom) {
		c.Enum = enum.Name
	}
}

func (r *mapper) addNativeEnums() {
	for _, native := range r.NativeEnums {
		enum := &model.Enum{Values: native.Labels}
		enum.Name, enum.Sources = native.Name, r.origin(native.At)
		enum.Schema = cmp.Or(native.Schema, r.DefaultSchema, r.Dialect.DefaultSchema())
		r.out.Enums = append(r.out.Enums, enum)
	}
}
