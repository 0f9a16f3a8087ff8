package fluent

import (
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/relational"
)

// setterOf is the name of what a call sets, whether it is "x.SetName(v)" or "x.Name = v", or else "".
func setterOf(c *eval.Call) string {
	if c.Form == eval.Set {
		return c.Name
	}
	if name, isSetter := strings.CutPrefix(c.Name, "Set"); isSetter {
		return name
	}
	return ""
}

// through makes a call on a builder in place of a view.
func through(builder eval.Host, method string, c *eval.Call) (eval.Value, bool) {
	call := c.With(method, c.Args...)
	_, isFound := builder.Invoke(call)
	c.IsUnresolved = call.IsUnresolved
	return nil, isFound
}

// propertyView is IMutableProperty.
type propertyView struct {
	on
	property *metadata.Property
}

func (v propertyView) concerns() *metadata.Entity { return v.property.Entity }

func (propertyView) Class() (string, []*clr.Type) { return "IMutableProperty", nil }

func (v propertyView) Invoke(c *eval.Call) (eval.Value, bool) {
	if result, isFound := v.annotationMember(v.property.Facets, c); isFound {
		return result, true
	}
	if c.Name == "AddAnnotation" {
		return through(propertyBuilder(v), "HasAnnotation", c)
	}
	if facet := setterOf(c); facet != "" && !hasNoEffect(c.Name) {
		return v.set(facet, c)
	}
	switch p := v.property; c.Name {
	case "Name":
		return p.Name, true
	case "ClrType":
		return v.clrType(c), true
	case "PropertyInfo", "FieldInfo", "GetIdentifyingMemberInfo":
		if p.Member == nil || c.Name == "PropertyInfo" && p.Member.IsField || c.Name == "FieldInfo" && !p.Member.IsField {
			return nil, true
		}
		return eval.MemberInfo{Member: p.Member}, true
	case "DeclaringEntityType", "DeclaringType":
		return v.entityView(p.Entity), true
	case "IsNullable":
		return p.IsNullable(), true
	case "IsColumnNullable":
		return relational.IsNullableIn(p.Entity.Holder(), p, relational.TableOf(p.Entity)), true
	case "IsShadowProperty":
		return p.Member == nil, true
	case "IsPrimaryKey":
		return p.InPrimaryKey, true
	case "IsKey":
		return p.InKey, true
	case "IsForeignKey":
		return p.Principal != nil, true
	case "IsIndex":
		return p.InIndex, true
	case "IsConcurrencyToken":
		return p.IsConcurrencyToken.Value, true
	case "ValueGenerated":
		return clr.EnumValue{Type: c.Symbols.Library("ValueGenerated"), Name: string(relational.ValueGenerated(p))}, true
	case "Builder":
		return propertyBuilder(v), true
	case "Relational", "SqlServer", "Npgsql":
		return v, true
	}
	return v.facet(c)
}

func (v propertyView) clrType(c *eval.Call) eval.Value {
	p := v.property
	t := p.ValueType()
	switch {
	case p.HasFixedType():
		return p.Type
	case t == nil:
		return eval.Unknown{}
	case p.IsNullable() && t.IsValueType():
		return c.Symbols.Library(clr.NullableName, t)
	}
	return t
}

func (v propertyView) facet(c *eval.Call) (eval.Value, bool) {
	switch p := v.property; c.Name {
	case "GetColumnName", "ColumnName", "GetColumnBaseName", "GetDefaultColumnBaseName", "GetDefaultColumnName":
		// Without a table the name has no prefix of an owner's.
		if len(c.Args) > 0 || v.Model.Version < 5 {
			return relational.ColumnName(p, relational.TableOf(p.Entity)), true
		}
		return relational.BaseColumnName(p), true
	case "GetColumnType", "ColumnType":
		return settingOrNull(p.ColumnType), true
	case "GetMaxLength":
		return settingOrNull(p.MaxLength), true
	case "GetPrecision":
		return settingOrNull(p.Precision), true
	case "GetScale":
		return settingOrNull(p.Scale), true
	case "IsUnicode":
		return settingOrNull(p.IsUnicode), true
	case "GetDefaultValueSql":
		return settingOrNull(p.DefaultSQL), true
	case "GetComment":
		return settingOrNull(p.Comment), true
	case "GetValueConverter", "GetProviderClrType":
		if p.Conversion.Value == nil {
			return nil, true
		}
		return inert{}, true
	}
	return v, hasNoEffect(c.Name)
}

func (v propertyView) set(facet string, c *eval.Call) (eval.Value, bool) {
	builder := propertyBuilder(v)
	switch facet {
	case "IsNullable":
		if isNullable, isKnown := c.Flag(0); isKnown {
			v.property.IsRequired.Set(!isNullable, v.source)
		}
		return nil, true
	case "ValueConverter", "ProviderClrType":
		return through(builder, "HasConversion", c)
	case "Collation":
		return through(builder, "UseCollation", c)
	case "ValueGenerationStrategy":
		v.property.Generation.Set(metadata.Generation{Kind: strategyKind(c.Enum(0))}, v.source)
		return nil, true
	case "IsUnicode", "IsFixedLength", "IsConcurrencyToken", "ValueGenerated":
		return through(builder, facet, c)
	}
	return through(builder, "Has"+facet, c)
}

// keyView is IMutableKey.
type keyView struct {
	on
	entity *metadata.Entity
	key    *metadata.Key
}

func (v keyView) concerns() *metadata.Entity { return v.entity }

func (keyView) Class() (string, []*clr.Type) { return "IMutableKey", nil }

func (v keyView) Invoke(c *eval.Call) (eval.Value, bool) {
	switch setterOf(c) {
	case "Name":
		return through(keyBuilder(v), "HasName", c)
	case "IsClustered":
		return through(keyBuilder(v), "IsClustered", c)
	}
	switch table := relational.TableOf(v.entity); c.Name {
	case "GetName", "GetDefaultName", "Name":
		return orNull(relational.KeyName(v.entity, v.key, table, relational.ColumnNames(v.key.Properties, table))), true
	case "Properties":
		return v.propertyViews(v.key.Properties), true
	case "IsPrimaryKey":
		return v.key == v.entity.Key, true
	case "DeclaringEntityType":
		return v.entityView(v.entity), true
	case "Builder":
		return keyBuilder(v), true
	}
	return v, c.Name == "Relational"
}

// indexView is IMutableIndex.
type indexView struct {
	on
	entity *metadata.Entity
	index  *metadata.Index
}

func (v indexView) concerns() *metadata.Entity { return v.entity }

func (indexView) Class() (string, []*clr.Type) { return "IMutableIndex", nil }

func (v indexView) Invoke(c *eval.Call) (eval.Value, bool) {
	if result, isFound := v.annotationMember(v.index, c); isFound {
		return result, true
	}
	switch facet := setterOf(c); facet {
	case "DatabaseName", "Name", "Filter":
		return through(indexBuilder(v), "Has"+facet, c)
	case "IsUnique", "IsClustered":
		return through(indexBuilder(v), facet, c)
	}
	switch table := relational.TableOf(v.entity); c.Name {
	case "GetDatabaseName", "GetName", "GetDefaultDatabaseName":
		return relational.IndexName(v.Model, v.index, table, relational.ColumnNames(v.index.Properties, table)), true
	case "Name":
		return orNull(v.index.ModelName), true
	case "IsUnique":
		return v.index.IsUnique.Value, true
	case "GetFilter":
		return orNull(v.index.Filter.Value), true
	case "IsDescending":
		if v.index.Descending.IsSet() {
			return eval.ListOf(v.index.Descending.Value), true
		}
		return nil, true
	case "Properties":
		return v.propertyViews(v.index.Properties), true
	case "DeclaringEntityType":
		return v.entityView(v.entity), true
	case "Builder":
		return indexBuilder(v), true
	}
	return v, c.Name == "Relational"
}

// foreignKeyView is IMutableForeignKey.
type foreignKeyView struct {
	on
	fk *metadata.ForeignKey
}

func (v foreignKeyView) concerns() *metadata.Entity { return v.fk.Dependent }

func (foreignKeyView) Class() (string, []*clr.Type) { return "IMutableForeignKey", nil }

func (v foreignKeyView) Invoke(c *eval.Call) (eval.Value, bool) {
	if result, isFound := v.annotationMember(v.fk, c); isFound {
		return result, true
	}
	fk := v.fk
	switch setterOf(c) {
	case "DeleteBehavior":
		if behavior := c.Enum(0); behavior != "" {
			fk.OnDelete.Set(metadata.DeleteBehavior(behavior), v.source)
		}
		return nil, true
	case "ConstraintName", "Name":
		setText(&fk.Name, v.source, c, 0)
		return nil, true
	case "IsRequired":
		return through(relationshipBuilder(v), "IsRequired", c)
	case "IsRequiredDependent":
		setFlag(&fk.RequiresDependent, v.source, c, 0)
		return nil, true
	}
	if fk.Holder == nil {
		v.refresh()
	}
	switch c.Name {
	case "DeleteBehavior":
		return clr.EnumValue{Type: c.Symbols.Library("DeleteBehavior"), Name: string(fk.Behavior())}, true
	case "IsOwnership":
		return fk.IsOwnership, true
	case "IsRequired":
		return fk.Required, true
	case "IsUnique":
		return fk.IsUnique, true
	case "Properties":
		return v.propertyViews(fk.Properties), true
	case "PrincipalEntityType":
		return v.entityView(fk.Principal), true
	case "DeclaringEntityType":
		return v.entityView(fk.Dependent), true
	case "PrincipalKey":
		return keyView{v.on, fk.Principal.Root(), fk.PrincipalKey}, fk.PrincipalKey != nil
	case "DependentToPrincipal", "PrincipalToDependent":
		return v.navigation(c.Name == "DependentToPrincipal"), true
	case "GetConstraintName", "GetDefaultName", "Name":
		table := relational.TableOf(fk.Dependent)
		return relational.ForeignKeyName(fk, table, relational.ColumnNames(fk.Properties, table)), true
	case "Builder":
		return relationshipBuilder(v), true
	}
	return v, c.Name == "Relational"
}

func (v foreignKeyView) navigation(isOnDependent bool) eval.Value {
	end := metadata.End{Entity: v.fk.Principal, Navigation: v.fk.ToDependent}
	if isOnDependent {
		end = metadata.End{Entity: v.fk.Dependent, Navigation: v.fk.ToPrincipal}
	}
	if end.Navigation == "" {
		return nil
	}
	return navigationView{v.on, end}
}

// navigationView is IMutableNavigation.
type navigationView struct {
	on
	metadata.End
}

func (v navigationView) concerns() *metadata.Entity { return v.Entity }

func (navigationView) Class() (string, []*clr.Type) { return "IMutableNavigation", nil }

func (v navigationView) Invoke(c *eval.Call) (eval.Value, bool) {
	if hasNoEffect(c.Name) || c.Name == "Name" {
		return v.Navigation, true
	}
	v.refresh()
	for _, e := range v.Entity.Lineage() {
		for i, fk := range slices.Concat(e.ForeignKeys, e.Referencing) {
			isOnDependent := i < len(e.ForeignKeys)
			if isOnDependent && fk.ToPrincipal == v.Navigation || !isOnDependent && fk.ToDependent == v.Navigation {
				return v.describe(fk, isOnDependent, c)
			}
		}
	}
	return nil, false
}

func (v navigationView) describe(fk *metadata.ForeignKey, isOnDependent bool, c *eval.Call) (eval.Value, bool) {
	switch c.Name {
	case "ForeignKey":
		return foreignKeyView{v.on, fk}, true
	case "IsCollection":
		return !isOnDependent && !fk.IsUnique, true
	case "IsOnDependent":
		return isOnDependent, true
	case "TargetEntityType":
		if isOnDependent {
			return v.entityView(fk.Principal), true
		}
		return v.entityView(fk.Dependent), true
	}
	return nil, false
}
