package fluent

import (
	"fmt"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// configurationBuilder is the ModelConfigurationBuilder of ConfigureConventions.
type configurationBuilder struct{ on }

func (configurationBuilder) Class() (string, []*clr.Type) { return "ModelConfigurationBuilder", nil }

func (b configurationBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	if c.Name == "Conventions" {
		return conventionSet(b), true
	}
	t := typeGiven(c)
	switch {
	case t == nil:
		return nil, false
	case c.Name == "IgnoreAny":
		b.Model.IgnoredAny = append(b.Model.IgnoredAny, t)
	case c.Name == "ComplexProperties":
		b.Model.Complex[t] = true
	case c.Name == "Properties" || c.Name == "DefaultTypeMapping":
		configured := b.Model.Default(t, c.Name == "DefaultTypeMapping")
		return configure(c, defaultsBuilder{b.on, configured}, b), true
	default:
		return nil, false
	}
	return b, true
}

// defaultsBuilder is PropertiesConfigurationBuilder, whose methods are a property's in the plural.
type defaultsBuilder struct {
	on
	configured *metadata.TypeDefault
}

func (b defaultsBuilder) Class() (string, []*clr.Type) {
	return "PropertiesConfigurationBuilder", []*clr.Type{b.configured.Type}
}

func (b defaultsBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	plural := c.Name
	c.Name = strings.NewReplacer("Have", "Has", "Are", "Is").Replace(plural)
	isFound := b.setFacet(&b.configured.Facets, b.configured.Type, metadata.Preconfigured, c)
	c.Name = plural
	return b, isFound
}

// conventionSet adds and removes conventions.
type conventionSet struct{ on }

func (conventionSet) Class() (string, []*clr.Type) { return "ConventionSetBuilder", nil }

func (b conventionSet) Invoke(c *eval.Call) (eval.Value, bool) {
	switch t := typeGiven(c); {
	case c.Name == "Remove" && t != nil:
		b.Model.Removed[t.Name] = true
	case c.Name == "Add" && t != nil:
		b.add(b.Machine.Instantiate(t), c)
	case c.Name == "Add" || c.Name == "Replace":
		convention := c.Arg(0)
		if factory, isFactory := convention.(*eval.Func); isFactory {
			convention = c.Apply(factory, eval.Unknown{})
		}
		b.add(convention, c)
	default:
		return nil, false
	}
	return nil, true
}

// add arranges to run a convention that looks at the finished model, which is how nearly all custom ones work.
func (b conventionSet) add(value eval.Value, c *eval.Call) {
	convention, _ := value.(*eval.Object)
	if convention == nil || convention.Type == nil {
		c.IsUnresolved = true
		return
	}
	if convention.Type.Supertype("Convention") != nil || strings.Contains(convention.Type.Name, "Trigger") {
		return // An EF6 convention did its work as it was constructed, and triggers are no part of the schema.
	}
	if base := convention.Type.Supertype("PrimitivePropertyAttributeConfigurationConvention"); base != nil && len(base.Args) == 1 {
		b.addAttributeConvention(convention, base.Args[0])
		return
	}
	at := c.Location()
	b.deferred = append(b.deferred, func() {
		b.source = metadata.Convention
		if _, isDeclared := b.Machine.InvokeDeclared(convention, "ProcessModelFinalizing", modelBuilder(b), inert{}); !isDeclared {
			b.Unresolved(nil, at, fmt.Sprintf("cannot evaluate the convention %s: only an IModelFinalizingConvention in sight is run", convention.Type.Name))
		}
		b.source = metadata.Explicit
	})
}
