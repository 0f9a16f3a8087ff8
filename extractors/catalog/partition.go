package catalog

import (
	"slices"
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// PartitionBy makes a table a partitioned one, whose rows lie in its partitions.
type PartitionBy struct {
	Table Name
	Keys  []string
}

func (op PartitionBy) apply(c *Catalog, _ model.Location) error {
	t, err := c.table(op.Table)
	if err == nil {
		t.partitionKeys, t.Traits = op.Keys, append(t.Traits, model.TraitPartitioned)
	}
	return err
}

// AttachPartition makes a table a part of another. A partition is storage, and no entity of its own.
type AttachPartition struct {
	Table, Partition Name
	// Bound is "DEFAULT", or the FOR VALUES clause.
	Bound  string
	Detach bool
}

func (op AttachPartition) apply(c *Catalog, _ model.Location) error {
	t, err := c.table(op.Table)
	if err != nil {
		return err
	}
	partition, err := c.table(op.Partition)
	if err != nil {
		return err
	}
	partition.parent, partition.isPartition, partition.bound = nil, !op.Detach, op.Bound
	if !op.Detach {
		c.adopt(t, partition)
	}
	return nil
}

// partitionBounds is the condition under which some partition takes a row, or "" if any row may be taken.
func (t *table) partitionBounds() string {
	if len(t.partitionKeys) != 1 {
		return ""
	}
	key := t.partitionKeys[0]
	if !strings.Contains(key, "(") && strings.ToLower(key) != key {
		key = `"` + key + `"`
	}
	var conditions []string
	for _, partition := range t.heirs() {
		conditions = append(conditions, boundCondition(key, partition.bound))
	}
	if slices.Contains(conditions, "") {
		return ""
	} else if conditions == nil {
		return "false"
	}
	return strings.Join(conditions, " OR ")
}

func boundCondition(key, bound string) string {
	var terms []string
	lexer := sqlscript.NewLexer(bound, model.Postgres)
	for word := lexer.Next(); word.Kind != sqlscript.End; word = lexer.Next() {
		if !lexer.Accept("(") {
			continue
		}
		start := lexer.Offset
		lexer.SkipGroup()
		values := strings.TrimSuffix(bound[start:lexer.Offset], ")")
		switch {
		case strings.EqualFold(values, "minvalue"), strings.EqualFold(values, "maxvalue"):
		case word.Is("in"):
			terms = append(terms, key+" IN ("+values+")")
		case word.Is("from"):
			terms = append(terms, key+" >= "+values)
		case word.Is("to"):
			terms = append(terms, key+" < "+values)
		}
	}
	if terms == nil {
		return ""
	}
	return "(" + strings.Join(terms, " AND ") + ")"
}
