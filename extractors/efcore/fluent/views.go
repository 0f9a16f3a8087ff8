package fluent

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/relational"
)

// viewsOf wraps each of some items.
func viewsOf[T any](items []T, view func(T) eval.Value) *eval.List {
	list := &eval.List{Items: make([]eval.Value, len(items))}
	for i, item := range items {
		list.Items[i] = view(item)
	}
	return list
}

func orNull(text string) eval.Value {
	if text == "" {
		return nil
	}
	return text
}

func settingOrNull[T any](setting metadata.Setting[T]) eval.Value {
	if !setting.IsSet() {
		return nil
	}
	if number, isNumber := any(setting.Value).(int); isNumber {
		return int64(number)
	}
	return setting.Value
}

// modelView is IMutableModel.
type modelView struct{ on }

func (modelView) Class() (string, []*clr.Type) { return "IMutableModel", nil }

func (v modelView) Invoke(c *eval.Call) (eval.Value, bool) {
	switch c.Name {
	case "GetEntityTypes", "FindEntityTypes":
		v.settle()
		entities := v.Model.Entities
		if t := typeGiven(c); t != nil {
			entities = slices.DeleteFunc(slices.Clone(entities), func(e *metadata.Entity) bool { return e.Type != t })
		}
		c.Spend(len(entities))
		return viewsOf(entities, v.entityView), true
	case "FindEntityType":
		v.refresh()
		name, _ := c.Arg(0).(string)
		if e := cmp.Or(v.Model.ByType(typeGiven(c)), v.Model.ByName(name)); e != nil && (e.IsLive || v.Model.IsStale) {
			return v.entityView(e), true
		}
		return nil, !eval.IsUnknown(c.Arg(0))
	case "AddEntityType":
		if t := typeGiven(c); t != nil {
			return v.entityView(v.entityOf(t, c)), true
		}
	case "GetDefaultSchema":
		return orNull(v.Model.DefaultSchema), true
	case "SetDefaultSchema":
		return modelBuilder(v).Invoke(c.With("HasDefaultSchema", c.Args...))
	case "GetSequences", "GetDbFunctions":
		return &eval.List{}, true
	case "Builder":
		return modelBuilder(v), true
	}
	return v, hasNoEffect(c.Name) || c.Name == "SetMaxIdentifierLength"
}

func (s *Session) entityView(e *metadata.Entity) eval.Value {
	if e == nil {
		return nil
	}
	return entityView{on{s}, e}
}

// entityView is IMutableEntityType.
type entityView struct {
	on
	entity *metadata.Entity
}

func (v entityView) concerns() *metadata.Entity { return v.entity }

func (entityView) Class() (string, []*clr.Type) { return "IMutableEntityType", nil }

func (v entityView) Invoke(c *eval.Call) (eval.Value, bool) {
	if result, isFound := v.annotationMember(v.entity, c); isFound {
		return result, true
	}
	switch e := v.entity; c.Name {
	case "ClrType":
		if library := c.Symbols.Library; e.Type == nil {
			return library("Dictionary", library("string"), library("object")), true
		}
		return e.Type, true
	case "Name":
		return e.Name, true
	case "ShortName":
		return e.ShortName(), true
	case "DisplayName":
		if e.Type != nil && (!e.IsShared || e.Owner != nil && !e.SharesClass) {
			return e.Type.String(), true
		}
		if e.Owner != nil {
			return e.Owner.ShortName() + "." + e.Navigation + "#" + e.ShortName(), true
		}
		return e.Name + " (Dictionary<string, object>)", true
	case "IsOwned":
		return e.Ownership != nil, true
	case "IsAbstract":
		return e.IsAbstract(), true
	case "HasSharedClrType":
		return e.IsShared && (e.Owner == nil || e.SharesClass), true
	case "IsPropertyBag", "IsImplicitlyCreatedJoinEntityType":
		return e.Type == nil, true
	case "IsMappedToJson":
		return relational.IsInJSON(e), true
	case "Model":
		return modelView{v.on}, true
	case "Builder":
		return entityBuilder(v), true
	case "Relational", "SqlServer", "Npgsql", "ContainingEntityType", "ComplexType":
		return v, true
	}
	if result, isFound := v.change(c); isFound {
		return result, true
	}
	v.refresh()
	if result, isFound := v.mapping(c); isFound {
		return result, true
	}
	return v.members(c)
}

func (v entityView) change(c *eval.Call) (eval.Value, bool) {
	e, builder := v.entity, entityBuilder(v)
	name := c.Name
	if c.Form == eval.Set {
		name = "Set" + name
	}
	switch name {
	case "SetTableName":
		setText(&e.Table, v.source, c, 0)
	case "SetSchema":
		setText(&e.Schema, v.source, c, 0)
	case "SetComment":
		setText(&e.Comment, v.source, c, 0)
	case "SetViewName":
		e.View, _ = c.Text(0)
	case "SetIsKeyless":
		setFlag(&e.IsKeyless, v.source, c, 0)
	case "SetIsTemporal":
		return tableBuilder{on: v.on, entity: e}.Invoke(c.With("IsTemporal", c.Args...))
	case "SetDiscriminatorValue":
		e.Discriminator.Value = c.Arg(0)
	case "SetAnnotation", "AddAnnotation":
		builder.annotate(c)
	case "AddCheckConstraint":
		return tableBuilder{on: v.on, entity: e}.check(c), true
	case "AddIgnored":
		builder.shape(c.With("Ignore", c.Args...))
	case "AddProperty":
		if built, isKnown := builder.property(c).(propertyBuilder); isKnown {
			return propertyView(built), true
		}
	case "RemoveIndex":
		removed, _ := c.Arg(0).(indexView)
		names := namesOfViews(c.Arg(0))
		e.Indexes = slices.DeleteFunc(slices.Clone(e.Indexes), func(index *metadata.Index) bool {
			return index == removed.index || names != nil && slices.Equal(index.Names, names)
		})
		for _, fk := range e.ForeignKeys {
			fk.IsUnindexed = fk.IsUnindexed || fk.Index != nil && fk.Index == removed.index
		}
		v.Model.IsStale = true
	case "AddIndex":
		modelName, _ := c.Arg(1).(string)
		v.Model.IsStale = true
		return indexView{v.on, e, e.Index(namesOfViews(c.Arg(0)), modelName, c.Location())}, true
	default:
		return v, hasNoEffect(c.Name)
	}
	return nil, true
}

func namesOfViews(value eval.Value) []string {
	values := []eval.Value{value}
	if list, isList := value.(*eval.List); isList {
		values = list.Items
	}
	var names []string
	for _, item := range values {
		if view, isProperty := item.(propertyView); isProperty {
			names = append(names, view.property.Name)
		}
	}
	return names
}

func (v entityView) mapping(c *eval.Call) (eval.Value, bool) {
	switch e := v.entity; c.Name {
	case "GetTableName", "TableName":
		return orNull(relational.TableOf(e).Name), true
	case "GetSchema", "Schema":
		return orNull(relational.TableOf(e).Schema), true
	case "GetDefaultTableName":
		return e.Root().ShortName(), true
	case "GetDefaultSchema":
		return orNull(v.Model.DefaultSchema), true
	case "GetViewName":
		return orNull(e.View), true
	case "GetComment":
		return orNull(e.Comment.Value), true
	case "IsKeyless", "IsQueryType":
		return e.Root().IsKeyless.Value, true
	case "IsTemporal":
		return e.Temporal != nil, true
	case "BaseType":
		return v.entityView(e.Base), true
	case "GetRootType", "RootType":
		return v.entityView(e.Root()), true
	case "GetDerivedTypes":
		return viewsOf(e.Family()[1:], v.entityView), true
	case "GetDerivedTypesInclusive":
		return viewsOf(e.Family(), v.entityView), true
	case "GetDirectlyDerivedTypes":
		return viewsOf(e.Derived, v.entityView), true
	}
	return nil, false
}

func (v entityView) members(c *eval.Call) (eval.Value, bool) {
	e := v.entity
	lineage := e.Lineage()
	if strings.Contains(c.Name, "Declared") {
		lineage = lineage[len(lineage)-1:]
	}
	found := &eval.List{}
	switch name := strings.Replace(c.Name, "Declared", "", 1); name {
	case "FindProperty", "GetProperty":
		return v.findProperty(c), true
	case "FindPrimaryKey":
		if key := e.PrimaryKey(); key != nil {
			return keyView{v.on, e.Root(), key}, true
		}
		return nil, true
	case "FindDiscriminatorProperty", "GetDiscriminatorProperty":
		if p := e.Find(cmp.Or(e.Root().Discriminator.Property.Value, "Discriminator")); p != nil {
			return propertyView{v.on, p}, true
		}
		return nil, true
	case "FindOwnership":
		if e.Ownership != nil {
			return foreignKeyView{v.on, e.Ownership}, true
		}
		return nil, true
	case "FindNavigation", "FindSkipNavigation":
		navigation, isKnown := c.Text(0)
		if e.Type.Member(navigation) == nil {
			return nil, isKnown
		}
		return navigationView{on: v.on, End: metadata.End{Entity: e, Navigation: navigation}}, true
	case "GetProperties", "GetFlattenedProperties", "GetKeys", "GetForeignKeys", "GetReferencingForeignKeys", "GetIndexes",
		"GetNavigations", "GetComplexProperties", "GetCheckConstraints", "GetTriggers", "GetSkipNavigations":
		for _, holder := range lineage {
			found.Items = append(found.Items, v.declared(holder, name).Items...)
		}
		c.Spend(len(found.Items))
		return found, true
	}
	return nil, false
}

func (v entityView) findProperty(c *eval.Call) eval.Value {
	name, isKnown := c.Text(0)
	if info, isMember := c.Arg(0).(eval.MemberInfo); isMember {
		name, isKnown = info.Name, true
	}
	if p := v.entity.Find(name); p != nil {
		return propertyView{v.on, p}
	}
	if isKnown {
		return nil
	}
	return eval.Unknown{}
}

func (v entityView) declared(e *metadata.Entity, getter string) *eval.List {
	viewOfKey := func(fk *metadata.ForeignKey) eval.Value { return foreignKeyView{v.on, fk} }
	switch getter {
	case "GetProperties", "GetFlattenedProperties":
		return v.propertyViews(e.Properties)
	case "GetKeys":
		return viewsOf(e.Keys, func(key *metadata.Key) eval.Value { return keyView{v.on, e, key} })
	case "GetForeignKeys":
		return viewsOf(slices.Concat(e.ForeignKeys, e.Waiting), viewOfKey)
	case "GetReferencingForeignKeys":
		return viewsOf(e.Referencing, viewOfKey)
	case "GetIndexes":
		return viewsOf(e.AllIndexes, func(index *metadata.Index) eval.Value { return indexView{v.on, e, index} })
	case "GetComplexProperties":
		return viewsOf(slices.DeleteFunc(slices.Clone(e.Parts), func(part *metadata.Entity) bool { return !part.IsComplex }), v.entityView)
	}
	list := &eval.List{}
	for i, fk := range slices.Concat(e.ForeignKeys, e.Referencing) {
		isOnDependent := i < len(e.ForeignKeys)
		if view := (foreignKeyView{v.on, fk}).navigation(isOnDependent); view != nil && getter == "GetNavigations" {
			list.Items = append(list.Items, view)
		}
	}
	return list
}

func (s *Session) propertyViews(properties []*metadata.Property) *eval.List {
	return viewsOf(properties, func(p *metadata.Property) eval.Value { return propertyView{on{s}, p} })
}
