package fluent

import (
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// mapping handles the calls that say where an entity is stored.
func (b entityBuilder) mapping(c *eval.Call) bool {
	e := b.entity
	table := tableBuilder{on: b.on, entity: e}
	switch c.Name {
	case "ToTable", "ForSqlServerToTable":
		b.toTable(c)
		configure(c, table, nil)
	case "SplitToTable":
		table.fragment = &metadata.Fragment{At: c.Location()}
		table.fragment.Table, _ = c.Text(0, "name")
		table.fragment.Schema, _ = c.Text(1, "schema")
		if table.fragment.Table != "" {
			e.Fragments = append(e.Fragments, table.fragment)
			configure(c, table, nil)
		}
	case "ToView":
		if name, ok := c.Text(0, "name"); ok {
			e.View, e.IsQuery = name, name == "" && !e.Table.IsSet()
			e.ViewSchema, _ = c.Text(1, "schema")
		} else {
			e.IsQuery = true
		}
	case "ToSqlQuery", "ToFunction", "ToQuery", "ToInMemoryQuery":
		// The name of a DbSet still gives the entity a table.
		e.IsQuery = e.IsQuery || b.Model.Sets[e.Type] == "" || c.Name == "ToQuery"
	case "ToJson":
		name, _ := c.Text(0, "jsonColumnName")
		e.JSONColumn.Set(name, b.source)
	case "HasColumnType":
		e.JSONType, _ = c.Text(0)
	case "HasAnnotation":
		b.annotate(c)
	case "HasCheckConstraint":
		configure(c, table.check(c), nil)
	case "HasComment", "IsMemoryOptimized", "ForSqlServerIsMemoryOptimized":
		table.Invoke(c)
	case "HasGeneratedTsVectorColumn":
		if name := c.Member(0); name != "" {
			e.Property(name, nil, metadata.Explicit, c.Location())
		}
	case "SplitToView", "UseCollation":
	default:
		return false
	}
	return true
}

func (b entityBuilder) toTable(c *eval.Call) {
	e := b.entity
	name, isNamed := c.Text(0, "name", "tableName")
	if !isNamed {
		return
	}
	schema, hasSchema := c.Text(1, "schema", "schemaName")
	if dotted := splitClassicName(name); b.Model.IsClassic && !hasSchema && len(dotted) == 2 {
		schema, name, hasSchema = dotted[0], dotted[1], true
	}
	e.Table.Set(name, b.source)
	// Since version 6, naming a table without a schema takes away any schema that it had.
	if hasSchema || b.Model.Version >= 6 && !b.Model.IsClassic && b.source == metadata.Explicit && !c.IsUnresolved {
		e.Schema.Set(schema, b.source)
	}
	b.Model.IsStale = b.Model.IsStale || e.Base != nil
}

func (b entityBuilder) annotate(c *eval.Call) {
	switch name, _ := c.Text(0); name {
	case "Relational:TableName":
		setText(&b.entity.Table, b.source, c, 1)
	case "Relational:Schema":
		setText(&b.entity.Schema, b.source, c, 1)
	case "Relational:Comment":
		setText(&b.entity.Comment, b.source, c, 1)
	}
}

// tableBuilder is TableBuilder and, with a fragment, SplitTableBuilder.
type tableBuilder struct {
	on
	entity   *metadata.Entity
	fragment *metadata.Fragment
}

func (b tableBuilder) concerns() *metadata.Entity { return b.entity }

func (b tableBuilder) Class() (string, []*clr.Type) {
	return "TableBuilder", []*clr.Type{b.entity.Type}
}

func (b tableBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	switch e := b.entity; c.Name {
	case "HasComment":
		setText(&e.Comment, b.source, c, 0)
	case "HasCheckConstraint":
		return b.check(c), true
	case "IsMemoryOptimized", "ForSqlServerIsMemoryOptimized":
		e.IsInMemory, _ = c.Flag(0)
	case "IsTemporal":
		if c.Arg(0) == false {
			e.Temporal = nil
			return inert{}, true
		}
		if e.Temporal == nil {
			e.Temporal, b.Model.IsStale = &metadata.Temporal{}, true
		}
		return configure(c, temporalBuilder{b.on, e}, b), true
	case "Property":
		return b.column(c), true
	case "HasTrigger":
		return inert{}, true
	case "Metadata":
		return entityView{b.on, e}, true
	case "Name":
		return entityView{b.on, e}.Invoke(c.With("GetTableName"))
	case "Schema":
		return entityView{b.on, e}.Invoke(c.With("GetSchema"))
	case "HasAnnotation":
	default:
		return b, hasNoEffect(c.Name)
	}
	return b, true
}

func (b tableBuilder) check(c *eval.Call) eval.Value {
	name, isNamed := c.Text(0, "name")
	sql, isKnown := c.Text(1, "sql")
	if !isNamed || !isKnown {
		return inert{}
	}
	b.entity.Checks = slices.DeleteFunc(b.entity.Checks, func(check *metadata.Check) bool { return check.Name == name })
	check := &metadata.Check{Name: name, SQL: sql, At: c.Location()}
	if sql != "" {
		b.entity.Checks = append(b.entity.Checks, check)
	}
	return nameBuilder{"HasName", &check.StoreName}
}

// column configures a property in this table alone.
func (b tableBuilder) column(c *eval.Call) eval.Value {
	name := c.Member(0)
	if name == "" {
		return inert{}
	}
	table := b.entity.Table.Value
	if b.fragment != nil {
		table, b.fragment.Properties = b.fragment.Table, append(b.fragment.Properties, name)
	}
	return columnBuilder{b.on, b.entity.Property(name, c.TypeArg(0), metadata.Explicit, c.Location()), table}
}

// columnBuilder is ColumnBuilder. Its table is empty where the entity's is left to convention.
type columnBuilder struct {
	on
	property *metadata.Property
	table    string
}

func (b columnBuilder) concerns() *metadata.Entity { return b.property.Entity }

func (columnBuilder) Class() (string, []*clr.Type) { return "ColumnBuilder", nil }

func (b columnBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	if name, isKnown := c.Text(0); c.Name == "HasColumnName" && isKnown && b.table != "" {
		b.property.NameColumnIn(b.table, name)
		return b, true
	}
	_, isFound := propertyBuilder{b.on, b.property}.Invoke(c)
	return b, isFound
}

// nameBuilder has one method, which sets a name.
type nameBuilder struct {
	method string
	name   *string
}

func (nameBuilder) Class() (string, []*clr.Type) { return "", nil }

func (b nameBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	if name, isKnown := c.Text(0); c.Name == b.method && isKnown {
		*b.name = name
	}
	return b, true
}

type temporalBuilder struct {
	on
	entity *metadata.Entity
}

func (b temporalBuilder) concerns() *metadata.Entity { return b.entity }

func (temporalBuilder) Class() (string, []*clr.Type) { return "TemporalTableBuilder", nil }

func (b temporalBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	temporal := b.entity.Temporal
	name := c.Member(0)
	switch {
	case temporal == nil || name == "":
		return inert{}, true
	case c.Name == "UseHistoryTable":
		temporal.HistoryTable = name
		temporal.HistorySchema, _ = c.Text(1, "schema")
		return b, true
	case c.Name == "HasPeriodStart":
		temporal.Start = name
	case c.Name == "HasPeriodEnd":
		temporal.End = name
	default:
		return nil, false
	}
	return propertyBuilder{b.on, b.entity.Property(name, b.Model.Library("DateTime"), metadata.Explicit, c.Location())}, true
}
