package conventions

import (
	"cmp"
	"slices"

	"erkb/extractors/efcore/metadata"
)

// chooseMappingStrategies takes a hierarchy in which a derived type names its own table to be table-per-type.
func (r *run) chooseMappingStrategies() {
	for _, root := range r.Entities {
		if root.Base != nil {
			continue
		}
		root.Mapping = root.Strategy
		family := root.Family()
		for _, e := range family {
			root.Mapping = cmp.Or(root.Mapping, e.Strategy)
		}
		rootTable := cmp.Or(root.Table.Value, r.Sets[root.Type], root.ShortName())
		hasOwnTable := func(e *metadata.Entity) bool { return e.Table.Value != "" && e.Table.Value != rootTable }
		if root.Mapping == "" && (r.Version >= 5 || r.IsClassic) && root.Discriminator.Property.Value == "" &&
			slices.ContainsFunc(family[1:], hasOwnTable) {
			root.Mapping = metadata.PerType
		}
		root.Mapping = cmp.Or(root.Mapping, metadata.PerHierarchy)
	}
}

// addDiscriminators adds the column that says which type a row of a table-per-hierarchy is.
func (r *run) addDiscriminators() {
	for _, root := range r.Entities {
		chosen := root.Discriminator.Property
		if root.Base != nil || root.Mapping != metadata.PerHierarchy || chosen.Value == "" && (chosen.IsSet() || len(root.Derived) == 0 || r.IsSnapshot) {
			continue
		}
		name := cmp.Or(chosen.Value, "Discriminator")
		p := root.Find(name)
		if p == nil {
			p = r.addShadow(root, name, r.Library("string"))
		}
		if p.Type == nil {
			p.Type = r.Library("string")
		}
		if r.IsSnapshot || r.IsClassic && chosen.IsSet() {
			continue
		}
		p.IsRequired.Set(true, metadata.Convention)
		if r.IsClassic {
			p.DefaultLength = classicKeyLength
		} else if r.Version >= 8 && p.Type.Name == "string" && !p.InKey && r.applies("DiscriminatorLengthConvention") {
			p.DefaultLength = discriminatorLength(root)
		}
	}
}

// discriminatorLength is the first Fibonacci number that holds the longest value.
func discriminatorLength(root *metadata.Entity) int {
	longest := 0
	for _, e := range root.Family() {
		value, _ := e.Discriminator.Value.(string)
		longest = max(longest, len([]rune(cmp.Or(value, e.ShortName()))))
	}
	previous, length := 1, 1
	for length < longest {
		previous, length = length, previous+length
	}
	return length
}
