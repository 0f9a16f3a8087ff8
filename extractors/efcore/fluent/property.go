package fluent

import (
	"cmp"
	"strconv"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/conventions"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// propertyBuilder is PropertyBuilder, and its relatives for complex types and primitive collections.
type propertyBuilder struct {
	on
	property *metadata.Property
}

func (b propertyBuilder) concerns() *metadata.Entity { return b.property.Entity }

func (b propertyBuilder) Class() (string, []*clr.Type) {
	if b.property.Entity.IsComplex {
		return "ComplexTypePropertyBuilder", []*clr.Type{b.property.Type}
	}
	return "PropertyBuilder", []*clr.Type{b.property.Type}
}

func (b propertyBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	b.recordAnnotation(b.property.Facets, c)
	switch c.Name {
	case "Metadata":
		return propertyView(b), true
	case "ElementType":
		return configure(c, elementBuilder(b), b), true
	case "HasColumnAnnotation":
		b.annotateClassicColumn(c)
		return b, true
	}
	return b, b.setFacet(b.property.Facets, b.property.Type, b.source, c)
}

// elementBuilder is ElementTypeBuilder. Only a conversion shows in the schema, in the type of an array.
type elementBuilder propertyBuilder

func (elementBuilder) Class() (string, []*clr.Type) { return "ElementTypeBuilder", nil }

func (b elementBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	if t := b.property.Type; c.Name == "HasConversion" && t != nil {
		b.property.ElementConversion.Set(b.conversion(t.Element(), c), b.source)
	}
	return b, true
}

// setFacet applies a call to the facets of a property, or of all properties of a type.
func (s *Session) setFacet(f *metadata.Facets, t *clr.Type, source metadata.Source, c *eval.Call) bool {
	switch strings.TrimPrefix(c.Name, "ForSqlServer") {
	case "HasColumnName":
		setText(&f.Column, source, c, 0)
	case "HasColumnType":
		setText(&f.ColumnType, source, c, 0)
	case "HasComment":
		setText(&f.Comment, source, c, 0)
	case "UseCollation":
		setText(&f.Collation, source, c, 0)
	case "HasColumnOrder":
		setNumber(&f.Order, source, c, 0)
	case "HasMaxLength":
		if c.Arg(0) == nil && source >= f.MaxLength.Source {
			f.MaxLength = metadata.Setting[int]{}
		}
		setNumber(&f.MaxLength, source, c, 0)
	case "IsMaxLength":
		f.MaxLength.Set(metadata.Unlimited, source)
	case "HasPrecision":
		setNumber(&f.Precision, source, c, 0, "precision")
		setNumber(&f.Scale, source, c, 1, "scale")
	case "HasScale":
		setNumber(&f.Scale, source, c, 0)
	case "IsRequired":
		setFlag(&f.IsRequired, source, c, 0)
	case "IsOptional":
		f.IsRequired.Set(false, source)
	case "IsUnicode":
		setFlag(&f.IsUnicode, source, c, 0)
	case "IsFixedLength":
		setFlag(&f.IsFixedLength, source, c, 0)
	case "IsVariableLength":
		f.IsFixedLength.Set(false, source)
	case "IsConcurrencyToken":
		setFlag(&f.IsConcurrencyToken, source, c, 0)
	case "HasConversion":
		f.Conversion.Set(s.conversion(t, c), source)
	case "HasAnnotation":
		s.annotateFacet(f, t, source, c)
	default:
		return s.setValueFacet(f, source, c) || hasNoEffect(c.Name)
	}
	return true
}

// setValueFacet handles the calls that say where a column's value comes from.
func (s *Session) setValueFacet(f *metadata.Facets, source metadata.Source, c *eval.Call) bool {
	switch strings.TrimPrefix(c.Name, "ForSqlServer") {
	case "HasDefaultValue":
		value := c.Exact(0, "value")
		if list, isList := value.(*eval.List); isList && len(list.Items) == 0 {
			value = metadata.EmptyCollection{}
		}
		switch value.(type) {
		case eval.Unknown, *eval.Object, *eval.List:
			c.IsUnresolved, value = true, nil
		}
		f.DefaultValue.Set(value, source)
		if value != nil {
			f.DefaultSQL = metadata.Setting[string]{}
		}
		setText(&f.DefaultName, source, c, 1, "defaultConstraintName")
	case "HasDefaultValueSql":
		setText(&f.DefaultSQL, source, c, 0, "sql")
		setText(&f.DefaultName, source, c, 1, "defaultConstraintName")
	case "HasComputedColumnSql":
		setText(&f.ComputedSQL, source, c, 0, "sql")
		if isStored, isGiven := eval.Read[bool](c, 1, "stored"); isGiven {
			f.IsStored.Set(isStored, source)
		}
	case "IsRowVersion":
		f.IsConcurrencyToken.Set(true, source)
		f.Generated.Set(metadata.OnAddOrUpdate, source)
		if s.Model.IsClassic {
			f.IsRequired.Set(true, source)
		}
	case "ValueGeneratedNever", "ValueGeneratedOnAdd", "ValueGeneratedOnAddOrUpdate", "ValueGeneratedOnUpdate", "ValueGeneratedOnUpdateSometimes":
		f.Generated.Set(metadata.ValueGenerated(strings.TrimPrefix(c.Name, "ValueGenerated")), source)
	case "ValueGenerated":
		f.Generated.Set(metadata.ValueGenerated(c.Enum(0)), source)
	case "HasDatabaseGeneratedOption":
		if option := c.Enum(0); option != "" {
			f.Generated.Set(conventions.GeneratedBy(option), source)
		}
	default:
		generation, isGeneration := generationOf(c)
		if isGeneration {
			f.Generation.Set(generation, source)
		}
		return isGeneration
	}
	return true
}

// annotateFacet reads the annotations that older snapshots use in place of methods.
func (s *Session) annotateFacet(f *metadata.Facets, t *clr.Type, source metadata.Source, c *eval.Call) {
	name, _ := c.Text(0)
	facet := name[strings.IndexByte(name, ':')+1:]
	switch facet {
	case "MaxLength", "ColumnName", "ColumnType", "DefaultValueSql", "DefaultValue", "ComputedColumnSql", "Comment":
		s.setFacet(f, t, source, c.With("Has"+facet, c.Arg(1)))
	case "ValueGenerationStrategy":
		generation := f.Generation.Value
		generation.Kind = strategyKind(c.Enum(1))
		f.Generation.Set(generation, source)
	case "HiLoSequenceName":
		generation := f.Generation.Value
		generation.Sequence, _ = c.Text(1)
		f.Generation.Set(generation, source)
	}
}

// strategyKind translates a member of a provider's ValueGenerationStrategy.
func strategyKind(name string) metadata.GenerationKind {
	switch name {
	case "None", "ComputedColumn":
		return metadata.NoGeneration
	case "SequenceHiLo":
		return metadata.HiLo
	case "Sequence":
		return metadata.FromSequence
	}
	return metadata.Identity
}

// generationOf reads the providers' methods that choose how keys are made, on a property or on the model.
func generationOf(c *eval.Call) (generation metadata.Generation, isGeneration bool) {
	name := c.Name
	switch {
	case strings.HasSuffix(name, "HiLo"):
		generation.Kind = metadata.HiLo
	case name == "UseSequence" || name == "UseKeySequences":
		generation.Kind = metadata.FromSequence
	case name == "UseMySqlComputedColumn":
		return metadata.Generation{Kind: metadata.NoGeneration}, true
	case name == "AutoIncrementColumns" || strings.Contains(name, "Use") && strings.Contains(name, "Column") &&
		(strings.Contains(name, "Identity") || strings.Contains(name, "Serial")):
		generation.Kind = metadata.Identity
		seed, hasSeed := c.Int(0, "seed")
		increment, hasIncrement := c.Int(1, "increment")
		if hasSeed && seed != 1 || hasIncrement && increment != 1 {
			if !hasSeed {
				seed = 1
			}
			generation.Seed, generation.Increment = strconv.Itoa(seed), strconv.Itoa(cmp.Or(increment, 1))
		}
		return generation, true
	default:
		return generation, false
	}
	generation.Sequence, _ = c.Text(0, "name")
	generation.Schema, _ = c.Text(1, "schema")
	return generation, true
}
