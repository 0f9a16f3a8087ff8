package relational

import (
	"cmp"
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// ValueGenerated is what was configured or, for a number or Guid that is a key by itself, OnAdd.
func ValueGenerated(p *metadata.Property) metadata.ValueGenerated {
	m, t := p.Entity.Model, p.ValueType()
	switch {
	case p.Generated.IsSet():
		return p.Generated.Value
	case p.Generation.Value.Kind > metadata.NoGeneration:
		return metadata.OnAdd
	case m.IsSnapshot || t == nil || !p.InPrimaryKey || p.Principal != nil || m.Removed["StoreGeneratedIdentityKeyConvention"]:
		return metadata.Never
	}
	own := 0
	for _, part := range p.Entity.Key.Properties {
		if part.Principal == nil || p.Entity.Owner == nil {
			own++
		}
	}
	if own == 1 && (clr.IsInteger(t.Name) && t.Name != "byte" || t.Name == "Guid" && !m.IsClassic) && (!m.IsClassic || !forgoesIdentity(p.Entity)) {
		return metadata.OnAdd
	}
	return metadata.Never
}

// forgoesIdentity reports whether EF6 leaves a key alone because another property is generated, or because
// each concrete type has a table of its own.
func forgoesIdentity(root *metadata.Entity) bool {
	return root.Mapping == metadata.PerConcreteType ||
		slices.ContainsFunc(root.Properties, func(p *metadata.Property) bool { return p.Generated.Value == metadata.OnAdd })
}

func isRowVersion(p *metadata.Property) bool {
	return p.IsConcurrencyToken.Value && p.Generated.Value == metadata.OnAddOrUpdate
}

// generate makes a column an identity, or gives it the default of a sequence.
func (r *mapper) generate(t *table, e *metadata.Entity, c *column, stored storage) {
	p := c.property
	if ValueGenerated(p) != metadata.OnAdd || c.Default != "" || c.Computed != "" || p.DefaultValue.IsSet() {
		return
	}
	chosen, root := p.Generation.Value, e.Root()
	isNumber := clr.IsInteger(stored.name) || stored.name == "decimal" && r.Dialect == model.SQLServer
	isRepeatedKey := p.InPrimaryKey && root.Mapping != metadata.PerConcreteType && TableOf(root) != t.Table
	if r.IsClassic && stored.name == "Guid" && !isRepeatedKey {
		c.Default = "newsequentialid()"
	}
	if !isNumber || isRepeatedKey || p.Principal != nil && (chosen.Kind == 0 || r.IsSnapshot) {
		return
	}
	if chosen.Kind == 0 {
		if chosen = r.Generation; chosen.Kind == metadata.FromSequence && chosen.Sequence != "" {
			chosen.Sequence = root.ShortName() + chosen.Sequence // The model gives only the end of each name.
		}
		if stored.conversion != nil && r.Version < 7 && !r.IsSnapshot {
			return
		}
		if root.Mapping == metadata.PerConcreteType && chosen.Kind != metadata.HiLo && !r.IsClassic {
			chosen.Kind = metadata.FromSequence
		}
	}
	switch chosen.Kind {
	case metadata.NoGeneration:
	case metadata.HiLo:
		if sequence := r.sequenceFor(cmp.Or(chosen.Sequence, "EntityFrameworkHiLoSequence"), chosen.Schema, p); !r.IsSnapshot && sequence.At == p.At {
			sequence.Increment = "10"
		}
	case metadata.FromSequence:
		c.Default = r.nextValue(r.sequenceFor(cmp.Or(chosen.Sequence, root.ShortName()+"Sequence"), chosen.Schema, p))
	default:
		c.IsIdentity = r.Dialect != model.SQLite || p.InPrimaryKey && len(root.Key.Properties) == 1
		if c.IsIdentity && chosen.Seed+chosen.Increment != "" {
			c.Identity = &model.Identity{Seed: cmp.Or(chosen.Seed, "1"), Increment: cmp.Or(chosen.Increment, "1")}
		}
	}
}

func (r *mapper) sequenceFor(name, schema string, p *metadata.Property) *metadata.Sequence {
	at := slices.IndexFunc(r.Sequences, func(s *metadata.Sequence) bool {
		return s.Name == name && cmp.Or(s.Schema, r.DefaultSchema) == cmp.Or(schema, r.DefaultSchema)
	})
	if at >= 0 {
		return r.Sequences[at]
	}
	return r.Sequence(name, schema, p.At)
}

func (r *mapper) nextValue(sequence *metadata.Sequence) string {
	open, shut := "[", "]"
	if r.Dialect == model.Postgres {
		open, shut = `"`, `"`
	}
	name := open + sequence.Name + shut
	if schema := cmp.Or(sequence.Schema, r.DefaultSchema); schema != "" {
		name = open + schema + shut + "." + name
	}
	if r.Dialect == model.Postgres {
		return "nextval('" + name + "')"
	}
	return "NEXT VALUE FOR " + name
}

func (r *mapper) addSequences() {
	for _, declared := range r.Sequences {
		sequence := declared.Sequence
		sequence.Schema = r.qualified(Table{Schema: cmp.Or(sequence.Schema, r.DefaultSchema)}).Schema
		sequence.Type, sequence.Sources = r.storeType(storage{name: declared.ValueType}), r.origin(declared.At)
		r.out.Sequences = append(r.out.Sequences, &sequence)
	}
}
