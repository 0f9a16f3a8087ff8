package fluent

import (
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/conventions"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// This file holds the parts of Entity Framework 6's builders that EF Core's do not share.

func (b modelBuilder) classic(c *eval.Call) (eval.Value, bool) {
	switch t := typeGiven(c); c.Name {
	case "Configurations":
		return configurationSet(b), true
	case "Conventions":
		return conventionSet(b), true
	case "ComplexType":
		if t != nil {
			return entityBuilder{b.on, b.Model.Template(t, c.Location())}, true
		}
	case "RegisterEntityType":
		if t != nil {
			b.entityOf(t, c)
			return nil, true
		}
	case "Properties", "Types":
		return &ruleBuilder{on: b.on, ofTypes: c.Name == "Types", only: t}, true
	}
	return nil, false
}

// classicConfiguration is the builder behind a class that derives from one of EF6's, or nil.
func (s *Session) classicConfiguration(class *clr.Type, c *eval.Call) eval.Host {
	if !s.Model.IsClassic {
		return nil
	}
	if base := class.Supertype("EntityTypeConfiguration"); base != nil && len(base.Args) == 1 {
		return entityBuilder{on{s}, s.entityOf(base.Args[0], c)}
	}
	if base := class.Supertype("ComplexTypeConfiguration"); base != nil && len(base.Args) == 1 {
		return entityBuilder{on{s}, s.Model.Template(base.Args[0], c.Location())}
	}
	if class.Supertype("Convention") != nil {
		return modelBuilder{on{s}}
	}
	return nil
}

// addClassicConfiguration adds the entity of a configuration, whose constructor has already done the rest.
func (s *Session) addClassicConfiguration(value eval.Value, c *eval.Call) {
	configuration, isObject := value.(*eval.Object)
	if !isObject || configuration.Type == nil || s.classicConfiguration(configuration.Type, c) == nil {
		c.IsUnresolved = true
	}
}

// configurationSet is ConfigurationRegistrar.
type configurationSet struct{ on }

func (configurationSet) Class() (string, []*clr.Type) { return "ConfigurationRegistrar", nil }

func (b configurationSet) Invoke(c *eval.Call) (eval.Value, bool) {
	switch c.Name {
	case "Add":
		b.addClassicConfiguration(c.Arg(0), c)
	case "AddFromAssembly":
		b.applyAssembly(c.Arg(0), nil)
	default:
		return nil, false
	}
	return b, true
}

func splitClassicName(name string) []string {
	return strings.Split(strings.NewReplacer("[", "", "]", "").Replace(name), ".")
}

func (b entityBuilder) classic(c *eval.Call) (eval.Value, bool) {
	switch c.Name {
	case "HasRequired", "HasOptional":
		built := b.navigate(c)
		half, isHalf := built.(halfBuilder)
		if !isHalf {
			return built, true
		}
		half.isRequired = c.Name == "HasRequired"
		b.entity.Member(half.near.Navigation).IsRequired.Set(half.isRequired, metadata.Annotation)
		return half, true
	case "HasKey":
		b.key(c)
		return b, true
	case "Map":
		mapping := &classicMapping{entityBuilder: b}
		if t := c.TypeArg(0); t != nil {
			mapping.entity = b.entityOf(t, c)
		}
		configure(c, mapping, nil)
		mapping.finish(c)
		return b, true
	}
	return nil, false
}

// classicMapping is EntityMappingConfiguration.
type classicMapping struct {
	entityBuilder
	table      *eval.Call
	properties []string
}

func (b *classicMapping) Invoke(c *eval.Call) (eval.Value, bool) {
	switch c.Name {
	case "ToTable":
		b.table = c
	case "Properties":
		b.properties = c.Members(0)
	case "MapInheritedProperties":
		b.entity.Strategy = metadata.PerConcreteType
	case "Requires":
		if name, isNamed := c.Arg(0).(string); isNamed {
			return classicDiscriminator{b.entityBuilder, name}, true
		}
		return inert{}, true
	default:
		return b.entityBuilder.Invoke(c)
	}
	return b, true
}

// finish makes a fragment of a mapping that lists properties, if the entity already has a table.
func (b *classicMapping) finish(c *eval.Call) {
	if b.table == nil {
		return
	}
	name, _ := b.table.Text(0)
	if e := b.entity; b.properties != nil && e.Table.IsSet() && e.Table.Value != name {
		schema, _ := b.table.Text(1)
		e.Fragments = append(e.Fragments, &metadata.Fragment{Table: name, Schema: schema, Properties: b.properties, At: c.Location()})
	} else {
		b.toTable(b.table)
	}
	c.IsUnresolved = b.table.IsUnresolved
}

// classicDiscriminator is what Requires("Column") returns.
type classicDiscriminator struct {
	entityBuilder
	column string
}

func (b classicDiscriminator) Invoke(c *eval.Call) (eval.Value, bool) {
	if c.Name != "HasValue" {
		return nil, false
	}
	root := b.entity
	for _, base := range root.Type.Lineage() {
		if e := b.Model.ByType(base); e != nil {
			root = e
		}
	}
	root.Discriminator.Property.Set(b.column, metadata.Explicit)
	p := root.Property(b.column, c.TypeOf(c.Arg(0)), metadata.Explicit, c.Location())
	p.MaxLength.Set(128, metadata.Convention)
	p.IsRequired.Set(c.Arg(0) != nil, metadata.Convention)
	return propertyBuilder{b.on, p}, true
}

// classic reads WithMany, WithRequired, WithOptional and their Principal and Dependent forms.
func (b halfBuilder) classic(far metadata.End, c *eval.Call) (eval.Value, bool) {
	at, farIsRequired := c.Location(), strings.HasPrefix(c.Name, "WithRequired")
	if b.isMany && c.Name == "WithMany" {
		return linkBuilder{b.on, b.Model.Link(b.near, far, at), b.near}, true
	}
	if b.near.Navigation != "" {
		b.near.Entity.Member(b.near.Navigation).IsRequired = metadata.Setting[bool]{}
	}
	dependent, principal, isRequired := b.near, far, b.isRequired
	if b.isMany || strings.HasSuffix(c.Name, "Principal") || c.Name == "WithRequired" {
		dependent, principal, isRequired = far, b.near, farIsRequired
	}
	fk := b.Model.Relate(dependent, principal, !b.isMany && c.Name != "WithMany", at)
	fk.IsOriented = true
	fk.IsRequired.Set(isRequired, metadata.Explicit)
	return relationshipBuilder{b.on, fk}, true
}

func (b relationshipBuilder) classic(c *eval.Call) bool {
	switch c.Name {
	case "WillCascadeOnDelete":
		if cascades, isKnown := c.Flag(0); isKnown {
			b.fk.OnDelete.Set(map[bool]metadata.DeleteBehavior{true: metadata.Cascade, false: metadata.NoAction}[cascades], metadata.Explicit)
		}
	case "Map":
		configure(c, b, nil)
	case "MapKey":
		if names := c.Members(0); names != nil {
			b.fk.Names.Set(names, metadata.Explicit)
		}
	case "ToTable", "HasColumnAnnotation":
	default:
		return false
	}
	return b.Model.IsClassic
}

// classicJoinBuilder is ManyToManyAssociationMappingConfiguration.
type classicJoinBuilder linkBuilder

func (classicJoinBuilder) Class() (string, []*clr.Type) {
	return "ManyToManyAssociationMappingConfiguration", nil
}

func (b classicJoinBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	join := entityBuilder{b.on, conventions.JoinOf(b.Model, b.link)}
	side := linkBuilder(b).near()
	switch c.Name {
	case "ToTable":
		join.toTable(c)
	case "MapRightKey":
		side = 1 - side
		fallthrough
	case "MapLeftKey":
		if names := c.Members(0); names != nil {
			conventions.JoinKey(b.link, side).Names.Set(names, metadata.Explicit)
		}
	default:
		return b, hasNoEffect(c.Name)
	}
	return b, true
}

// annotateClassicColumn reads HasColumnAnnotation("Index", new IndexAnnotation(new IndexAttribute(…))).
func (b propertyBuilder) annotateClassicColumn(c *eval.Call) {
	annotation, _ := c.Arg(1).(*eval.Object)
	if annotation == nil || annotation.Type == nil || annotation.Type.Name != "IndexAnnotation" {
		return
	}
	attributes := annotation.BaseArgs
	if list, isList := annotation.BaseArg(0, "").(*eval.List); isList {
		attributes = list.Items
	}
	for _, value := range attributes {
		if index, isObject := value.(*eval.Object); isObject {
			named := map[string]any{}
			for _, name := range []string{"IsUnique", "IsClustered", "Order"} {
				if value := index.Field(name); value != nil {
					named[strings.ToLower(name)] = value
				}
			}
			b.property.IndexAnnotations = append(b.property.IndexAnnotations, clr.Attribute{Name: "Index", Args: index.BaseArgs, Named: named, At: c.Location()})
		}
	}
}
