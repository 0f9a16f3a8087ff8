package fluent

import (
	"fmt"
	"strconv"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// modelBuilder is ModelBuilder, and EF6's DbModelBuilder.
type modelBuilder struct{ on }

func (b modelBuilder) Class() (string, []*clr.Type) {
	if b.Model.IsClassic {
		return "DbModelBuilder", nil
	}
	return "ModelBuilder", nil
}

func (b modelBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	c.Limit(len(b.Model.All), metadata.MaxEntities, "entity and owned types")
	switch c.Name {
	case "Entity", "SharedTypeEntity", "Query":
		return b.entity(c), true
	case "Model", "Metadata":
		return modelView(b), true
	case "Ignore":
		b.ignore(c)
	case "Owned":
		if t := typeGiven(c); t != nil {
			b.Model.Owned[t], b.Model.IsStale = true, true
		}
	case "HasDefaultSchema":
		if schema, ok := c.Text(0, "schema"); ok {
			b.Model.DefaultSchema = schema
		}
	case "ApplyConfiguration":
		b.applyConfiguration(c.Arg(0), c.TypeArg(0), c)
	case "ApplyConfigurationsFromAssembly":
		b.applyAssembly(c.Arg(0, "assembly"), c.Arg(1, "predicate"))
	case "HasSequence":
		return configure(c, b.sequence(c), b), true
	case "HasDbFunction":
		return inert{}, true
	case "HasPostgresEnum":
		b.nativeEnum(c)
	case "HasAnnotation":
		b.annotate(c)
	case "UseCollation":
	default:
		if generation, isGeneration := generationOf(c); isGeneration {
			b.Model.Generation = generation
		} else if b.Model.IsClassic {
			return b.classic(c)
		} else if !hasNoEffect(c.Name) {
			return nil, false
		}
	}
	return b, true
}

func (b modelBuilder) entity(c *eval.Call) eval.Value {
	t, at := typeGiven(c), c.Location()
	name, isNamed := eval.First[string](c)
	var e *metadata.Entity
	switch {
	case isNamed && c.Name == "SharedTypeEntity":
		e = b.Model.NamedEntity(name, classOrNil(t), metadata.Explicit, at)
	case isNamed:
		e = b.named(name, c)
	case t == nil:
		c.IsUnresolved = true
		return inert{}
	case t.Name == "Dictionary" || b.Model.Owned[t] && !b.Model.IsClassic:
		return inert{} // A loop has come upon a join or an owned type, which cannot be configured this way.
	default:
		e = b.entityOf(t, c)
	}
	if c.Name == "Query" {
		e.IsKeyless.Set(true, metadata.Explicit)
		e.IsQuery = true
	}
	return configure(c, entityBuilder{b.on, e}, b)
}

// classOrNil is nil for the dictionary that stands for an entity with no class.
func classOrNil(t *clr.Type) *clr.Type {
	if t != nil && t.Name == "Dictionary" {
		return nil
	}
	return t
}

func (s *Session) entityOf(t *clr.Type, c *eval.Call) *metadata.Entity {
	e := s.Model.Entity(t, metadata.Explicit, c.Location())
	s.applyAttributed(e)
	return e
}

// applyAttributed applies, once, the configuration that a class names in [EntityTypeConfiguration].
func (s *Session) applyAttributed(e *metadata.Entity) {
	if s.attributed[e] || e.Type == nil {
		return
	}
	s.attributed[e] = true
	attribute := clr.Find(e.Type.OwnAttributes(), "EntityTypeConfiguration")
	if attribute == nil {
		return
	}
	class, _ := clr.Arg[*clr.Type](attribute, 0, "entityconfigurationtype")
	if len(attribute.TypeArgs) > 0 {
		class = attribute.TypeArgs[0]
	}
	if class != nil {
		s.Model.IsStale = true
		s.applyConfiguration(s.Machine.Instantiate(class), e.Type, &eval.Call{Machine: s.Machine})
	}
}

// named finds an entity by its full name, which a snapshot's entities are known by.
func (s *Session) named(name string, c *eval.Call) *metadata.Entity {
	if e := s.owned[name]; e != nil && s.Model.ByName(name) == nil {
		return e
	}
	if !s.Model.IsSnapshot && s.Model.ByName(name) == nil {
		s.refresh()
	}
	if e := s.Model.ByName(name); e != nil && e.Owner != nil {
		return e
	}
	return s.Model.NamedEntity(name, nil, metadata.Explicit, c.Location())
}

func (b modelBuilder) ignore(c *eval.Call) {
	types, _ := c.Arg(0).(*eval.List)
	if types == nil {
		types = &eval.List{Items: []eval.Value{eval.OrNull(typeGiven(c))}}
	}
	for _, item := range types.Items {
		name, _ := c.Arg(0).(string)
		if t, isType := item.(*clr.Type); isType {
			b.Model.Ignore(t)
		} else if e := b.Model.ByName(name); e != nil && e.Type != nil {
			b.Model.Ignore(e.Type)
		} else {
			c.IsUnresolved = true
		}
	}
}

// applyConfiguration runs Configure for one entity, or for each that the class configures.
func (s *Session) applyConfiguration(value eval.Value, only *clr.Type, c *eval.Call) {
	configuration, isObject := value.(*eval.Object)
	if !isObject || configuration.Type == nil {
		c.IsUnresolved = true
		return
	}
	isApplied := false
	for _, implemented := range configuration.Type.Supertypes() {
		if implemented.Name != "IEntityTypeConfiguration" && implemented.Name != "IQueryTypeConfiguration" ||
			len(implemented.Args) != 1 || only != nil && implemented.Args[0] != only {
			continue
		}
		e := s.entityOf(implemented.Args[0], c)
		if implemented.Name == "IQueryTypeConfiguration" {
			e.IsKeyless.Set(true, metadata.Explicit)
			e.IsQuery = true
		}
		_, isDeclared := s.Machine.InvokeDeclared(configuration, "Configure", entityBuilder{on{s}, e})
		isApplied = isApplied || isDeclared
	}
	if !isApplied {
		s.Unresolved(nil, c.Location(), fmt.Sprintf("cannot apply %s: its Configure method is not in sight", configuration.Type.Name))
	}
}

func (s *Session) applyAssembly(value, predicate eval.Value) {
	c := &eval.Call{Machine: s.Machine}
	assembly, _ := value.(eval.Assembly)
	for _, class := range s.Machine.Implementers(assembly, "IEntityTypeConfiguration", "EntityTypeConfiguration", "ComplexTypeConfiguration") {
		var isWanted eval.Value = true
		if predicate != nil {
			isWanted = s.Machine.Apply(predicate, class)
		}
		if eval.IsUnknown(isWanted) {
			s.Unresolved(nil, c.Location(), "the predicate is known only at run time, so every configuration was applied")
		}
		switch {
		case isWanted == false:
		case s.Model.IsClassic:
			s.addClassicConfiguration(s.Machine.Instantiate(class), c)
		case class.Supertype("IEntityTypeConfiguration") != nil:
			s.applyConfiguration(s.Machine.Instantiate(class), nil, c)
		}
	}
}

func (b modelBuilder) annotate(c *eval.Call) {
	name, _ := c.Text(0)
	value, _ := c.Arg(1).(string)
	switch {
	case strings.HasPrefix(name, enumAnnotation):
		b.addAnnotatedEnum(name, value, c)
	case name == "ProductVersion":
		major, _, _ := strings.Cut(value, ".")
		if version, err := strconv.Atoi(major); err == nil && b.Model.IsSnapshot {
			b.Model.Version = version
		}
	case name == "Relational:DefaultSchema":
		b.Model.DefaultSchema = value
	case strings.HasSuffix(name, ":ValueGenerationStrategy"):
		b.Model.Generation.Kind = strategyKind(c.Enum(1))
	}
}

func (b modelBuilder) sequence(c *eval.Call) eval.Value {
	if _, startsWithType := c.Arg(0).(*clr.Type); startsWithType {
		shifted := c.Shifted()
		shifted.TypeArgs = []*clr.Type{typeGiven(c)}
		c = shifted
	}
	name, _ := c.Text(0, "name")
	schema, _ := c.Text(1, "schema")
	if name == "" {
		b.Unresolved(nil, c.Location(), "the name of the sequence is known only at run time")
		return inert{}
	}
	c.Spend(len(b.Model.Sequences) / 8)
	sequence := b.Model.Sequence(name, schema, c.Location())
	if t := c.TypeArg(0); t != nil {
		sequence.ValueType = t.Name
	}
	return sequenceBuilder{b.on, sequence}
}

type sequenceBuilder struct {
	on
	sequence *metadata.Sequence
}

func (sequenceBuilder) Class() (string, []*clr.Type) { return "SequenceBuilder", nil }

func (b sequenceBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	number := func(field *string) {
		if value, ok := c.Int(0); ok {
			*field = strconv.Itoa(value)
		}
	}
	switch c.Name {
	case "StartsAt":
		number(&b.sequence.Start)
	case "IncrementsBy":
		number(&b.sequence.Increment)
	case "HasMin":
		number(&b.sequence.Min)
	case "HasMax":
		number(&b.sequence.Max)
	case "IsCyclic":
		b.sequence.Cycles, _ = c.Flag(0)
	case "HasAnnotation", "UseCache", "UseNoCache":
	default:
		return nil, false
	}
	return b, true
}
