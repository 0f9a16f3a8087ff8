package relational

import (
	"cmp"
	"fmt"
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// column is a column that is being built. Its property is the first that was mapped to it, or nil for JSON.
type column struct {
	*model.Column
	property *metadata.Property
}

func (r *mapper) addColumns(t *table) {
	for _, e := range t.entities {
		for _, p := range storedIn(e, t.Table) {
			r.addProperty(t, e, p)
		}
		if fragmentOf(e, t.Table) == nil {
			for _, holder := range contributors(e, t.Table) {
				r.addParts(t, e, holder)
			}
		}
	}
	rank := func(c *column) (group, order int) {
		switch p := c.property; {
		case p != nil && p.Order.IsSet():
			return 0, p.Order.Value
		case p != nil && p.InPrimaryKey:
			return 1, slices.Index(p.Entity.Root().Key.Properties, p)
		}
		return 2, 0
	}
	slices.SortStableFunc(t.ordered, func(a, b *column) int {
		groupA, orderA := rank(a)
		groupB, orderB := rank(b)
		return cmp.Or(cmp.Compare(groupA, groupB), cmp.Compare(orderA, orderB))
	})
	for _, c := range t.ordered {
		if c.property != nil && c.property.Member != nil && c.property.Name != c.Name {
			c.Property = c.property.Name
		}
		t.Columns = append(t.Columns, c.Column)
	}
}

// contributors lists the entities whose declared members an entity brings to a table.
func contributors(e *metadata.Entity, t Table) []*metadata.Entity {
	if e.Root().Mapping == metadata.PerConcreteType {
		return e.Lineage()
	}
	all := []*metadata.Entity{e}
	for base := e.Base; base != nil && TableOf(base).Name == "" && !isMappedTo(base, t); base = base.Base {
		all = append(all, base)
	}
	return all
}

func fragmentOf(e *metadata.Entity, t Table) *metadata.Fragment {
	for _, fragment := range e.Fragments {
		if fragmentTable(e, fragment) == t {
			return fragment
		}
	}
	return nil
}

// storedIn lists the properties that an entity keeps in one of its tables.
func storedIn(e *metadata.Entity, t Table) []*metadata.Property {
	var properties []*metadata.Property
	if key := e.PrimaryKey(); key != nil {
		properties = slices.Clone(key.Properties)
	}
	fragment := fragmentOf(e, t)
	for _, holder := range contributors(e, t) {
		for _, p := range holder.Properties {
			at := slices.IndexFunc(e.Fragments, func(f *metadata.Fragment) bool { return slices.Contains(f.Properties, p.Name) })
			if at < 0 && fragment == nil || at >= 0 && e.Fragments[at] == fragment {
				properties = append(properties, p)
			}
		}
	}
	return properties
}

// addParts adds the columns of complex types and of whatever is stored as JSON.
func (r *mapper) addParts(t *table, e, holder *metadata.Entity) {
	for _, part := range holder.Parts {
		switch {
		case part.JSONColumn.IsSet():
			r.addJSONColumn(t, e, part)
		case part.IsComplex && !part.IsMany:
			for _, p := range part.Properties {
				r.addProperty(t, e, p)
			}
			r.addParts(t, e, part)
		}
	}
}

func (r *mapper) addJSONColumn(t *table, e, part *metadata.Entity) {
	name := part.JSONColumn.Value
	if name == "" {
		name = conventional(r.Model, part.Navigation)
	}
	isNullable := isOptionalComplex(part)
	if !part.IsComplex {
		isNullable = part.IsMany || !part.Ownership.RequiresDependent.Value
	}
	if t.byName[name] != nil {
		return
	}
	c := &column{Column: &model.Column{
		Name: name, Type: cmp.Or(part.JSONType, jsonType(r.Dialect)), PortableType: model.TypeJSON,
		Nullable: new(isNullable || isOptionalIn(e, t.Table, 0)), Location: part.At,
	}}
	if member := part.Owner.Type.Member(part.Navigation); member != nil && member.At.File != "" {
		c.Location = member.At
	}
	if name != part.Navigation {
		c.Property = part.Navigation
	}
	t.byName[name] = c
	t.ordered = append(t.ordered, c)
}

func (r *mapper) addProperty(t *table, e *metadata.Entity, p *metadata.Property) {
	if t.columns[p] != nil {
		return
	}
	name := ColumnName(p, t.Table)
	if r.Dialect == model.Postgres && isRowVersion(p) && p.ValueType() != nil && p.ValueType().Name == "uint" {
		return // It is the system column xmin.
	}
	if other := t.byName[name]; other != nil {
		if r.shareColumn(t, p, other.property) {
			t.columns[p] = other
			return
		}
		name = r.settleClash(t, p, other)
	}
	c := &column{property: p, Column: &model.Column{
		Name: name, Nullable: new(IsNullableIn(e, p, t.Table)), Description: p.Comment.Value,
		Collation: p.Collation.Value, Location: p.At,
	}}
	r.describeColumn(t, e, c)
	t.columns[p], t.byName[name] = c, c
	t.ordered = append(t.ordered, c)
}

func (r *mapper) shareColumn(t *table, p, other *metadata.Property) bool {
	return r.IsSnapshot || other == nil || p.Member != nil && p.Member == other.Member && p.Entity.Root() == other.Entity.Root() ||
		p.InPrimaryKey && other.InPrimaryKey || p.IsConcurrencyToken.Value && other.IsConcurrencyToken.Value ||
		isNamed(p, t.Table) && isNamed(other, t.Table)
}

// settleClash renames one of two properties that want the same column, and returns the name for p.
func (r *mapper) settleClash(t *table, p *metadata.Property, other *column) string {
	rename := func(loser *metadata.Property, name string) string {
		if !r.IsClassic {
			name = conventional(r.Model, loser.Entity.ShortName()+"_"+name)
		}
		return unique(r.Model, name, func(candidate string) bool { return t.byName[candidate] != nil })
	}
	name := other.Name
	if !isNamed(p, t.Table) {
		return rename(p, name)
	}
	other.Name = rename(other.property, name)
	t.byName[other.Name] = other
	return name
}

// IsNullableIn reports whether the column in which an entity keeps a property may be null.
func IsNullableIn(e *metadata.Entity, p *metadata.Property, t Table) bool {
	if p.InPrimaryKey {
		return false
	}
	return p.IsNullable() || isOptionalComplex(p.Entity) || isOptionalIn(e, t, 0)
}

// isOptionalIn reports whether a table has rows in which an entity has no part.
func isOptionalIn(e *metadata.Entity, t Table, depth int) bool {
	if e.Base != nil && isMappedTo(e.Base, t) || depth > maxSharing {
		return true
	}
	keys := sharingKeys(e, t)
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(fk *metadata.ForeignKey) bool {
		return (fk.RequiresDependent.Value || e.Model.IsClassic || e.Model.Version < 3) && !isOptionalIn(fk.Principal, t, depth+1)
	})
}

// isOptionalComplex reports whether a complex type, or one that contains it, may be null.
func isOptionalComplex(e *metadata.Entity) bool {
	for ; e.IsComplex && !e.Model.IsClassic && e.Model.Version >= 10; e = e.Owner {
		member, asked := e.Owner.Type.Member(e.Navigation), e.Owner.Member(e.Navigation).IsRequired
		if asked.IsSet() && !asked.Value {
			return true
		}
		if !asked.IsSet() && (member == nil || member.Type().AdmitsNull() && !member.IsNotNull && member.Attribute("Required") == nil) {
			return true
		}
	}
	return false
}

func (r *mapper) describeColumn(t *table, e *metadata.Entity, c *column) {
	p := c.property
	stored := storageOf(p)
	if c.Type = r.storeType(stored); c.Type == "" {
		r.faults = append(r.faults, metadata.Fault{Entity: e, Property: p, At: p.At, Message: fmt.Sprintf("cannot tell the column type of %s.%s", e.ShortName(), p.Name)})
	}
	if stored.isJSON {
		c.PortableType = model.TypeJSON
	}
	c.Default, c.DefaultName = p.DefaultSQL.Value, p.DefaultName.Value
	if c.Default == "" && p.DefaultValue.Value != nil {
		c.Default = r.literal(p.DefaultValue.Value, stored)
	}
	if c.Computed = p.ComputedSQL.Value; c.Computed != "" {
		c.IsPersisted, c.Default = p.IsStored.Value, ""
	}
	r.generate(t, e, c, stored)
	if value := p.ValueType(); value != nil && value.Kind == clr.Enum {
		r.useEnum(c, value, stored)
	}
}
