package fluent

import (
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

type keyBuilder struct {
	on
	entity *metadata.Entity
	key    *metadata.Key
}

func (b keyBuilder) concerns() *metadata.Entity { return b.entity }

func (keyBuilder) Class() (string, []*clr.Type) { return "KeyBuilder", nil }

func (b keyBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	switch c.Name {
	case "HasName":
		setText(&b.key.Name, b.source, c, 0)
	case "IsClustered", "ForSqlServerIsClustered":
		setFlag(&b.key.IsClustered, b.source, c, 0)
	case "HasAnnotation":
		if name, _ := c.Text(0); name == "SqlServer:Clustered" {
			setFlag(&b.key.IsClustered, b.source, c, 1)
		}
	case "Metadata":
		return keyView(b), true
	default:
		return b, hasNoEffect(c.Name)
	}
	return b, true
}

type indexBuilder struct {
	on
	entity *metadata.Entity
	index  *metadata.Index
}

func (b indexBuilder) concerns() *metadata.Entity { return b.entity }

func (b indexBuilder) Class() (string, []*clr.Type) {
	return "IndexBuilder", []*clr.Type{b.entity.Type}
}

func (b indexBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	b.recordAnnotation(b.index, c)
	switch index := b.index; c.Name {
	case "HasDatabaseName", "HasName":
		setText(&index.Name, b.source, c, 0)
	case "IsUnique":
		setFlag(&index.IsUnique, b.source, c, 0)
	case "IsClustered", "ForSqlServerIsClustered":
		setFlag(&index.IsClustered, b.source, c, 0)
	case "HasFilter":
		setText(&index.Filter, b.source, c, 0)
	case "IncludeProperties", "ForSqlServerInclude":
		index.Includes = c.Members(0)
	case "IsDescending":
		orders := c.Args
		if list, isList := c.Arg(0).(*eval.List); isList {
			orders = list.Items
		}
		descending := make([]bool, len(orders))
		for i, order := range orders {
			descending[i] = order == true
		}
		index.Descending.Set(descending, b.source)
	case "HasMethod":
		if method, _ := c.Text(0); !strings.EqualFold(method, "btree") {
			index.Method = strings.ToLower(method)
		}
	case "IsFullText", "IsSpatial":
		index.Method = strings.ToLower(c.Name[2:])
	case "HasAnnotation":
		b.annotate(c)
	case "Metadata":
		return indexView(b), true
	case "UseCollation":
	default:
		return b, hasNoEffect(c.Name)
	}
	return b, true
}

func (b indexBuilder) annotate(c *eval.Call) {
	switch name, _ := c.Text(0); name {
	case "SqlServer:Clustered":
		setFlag(&b.index.IsClustered, b.source, c, 1)
	case "SqlServer:Include", "Npgsql:IndexInclude":
		b.index.Includes = c.Texts(1)
	case "Npgsql:IndexMethod":
		b.index.Method, _ = c.Text(1)
	}
}
