package seed

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/eval"
	"erkb/model/expr"
)

// uniqueKey remembers a hash of each value. Two values with one hash cost a redraw, never a wrong row.
type uniqueKey struct {
	name   string
	parts  []*expr.Node
	filter *expr.Node
	// nullsAreEqual is SQL Server's rule.
	nullsAreEqual bool
	seen          map[uint64]struct{}
	pending       uint64
	isExempt      bool
}

func (t *Table) addUniqueKeys(dialect model.Dialect) {
	add := func(what, name string, parts []string, filter string) {
		key := &uniqueKey{nullsAreEqual: dialect == model.SQLServer, seen: map[uint64]struct{}{}}
		key.name = fmt.Sprintf("%s (%s)", strings.TrimSpace(what+" "+name), strings.Join(parts, ", "))
		for _, part := range parts {
			tree, err := expr.Parse(part, t.row.Dialect)
			if err != nil || t.column(part) != nil {
				tree = &expr.Node{Kind: expr.Column, Text: part}
			}
			key.parts = append(key.parts, tree)
		}
		if filter != "" {
			key.filter, _ = expr.Parse(filter, t.row.Dialect)
		}
		if columns := t.keyColumns(key); len(columns) > 0 {
			constrain(columns)
			t.uniques = append(t.uniques, key)
			columns[0].isUnique = columns[0].isUnique || len(columns) == 1
		}
	}
	if t.PrimaryKey != nil {
		add("the primary key", t.PrimaryKey.Name, t.PrimaryKey.Columns, "")
	}
	for _, constraint := range t.Constraints {
		if constraint.Type != model.Check {
			add("the constraint", constraint.Name, constraint.Columns, "")
		}
	}
	for _, index := range t.Indexes {
		if index.IsUnique {
			add("the unique index", index.Name, index.Columns, index.Filter)
		}
	}
}

func (t *Table) keyColumns(key *uniqueKey) []*Column {
	return t.columnsOf(&expr.Node{Kind: expr.Row, Args: key.parts})
}

// allowsOneRow recognises the key of a table of settings: unique, and checked to be one constant.
func (t *Table) allowsOneRow(key *uniqueKey) bool {
	return key.filter == nil && !slices.ContainsFunc(t.keyColumns(key), func(c *Column) bool { return len(c.choices) != 1 || c.canBeNull })
}

// claimKeys records the row's keys if all are new, and else returns what stands in the way.
func (t *Table) claimKeys() (obstacle string) {
	for _, key := range t.uniques {
		key.pending, key.isExempt = t.hashKey(key)
		if _, isTaken := key.seen[key.pending]; isTaken && !key.isExempt {
			return "ran out of distinct values for " + key.name + "; ask for fewer rows of this table"
		}
	}
	for _, key := range t.uniques {
		if !key.isExempt {
			key.seen[key.pending] = struct{}{}
		}
	}
	return ""
}

func (t *Table) hashKey(key *uniqueKey) (sum uint64, isExempt bool) {
	if key.filter != nil {
		if applies, err := t.row.Eval(key.filter); err == nil && !applies.Is(true) {
			return 0, true
		}
	}
	values := make([]eval.Value, 0, 4)
	for _, part := range key.parts {
		if value, err := t.row.Eval(part); err == nil {
			values = append(values, value)
			continue
		}
		for _, input := range t.columnsOf(part) {
			values = append(values, input.value)
		}
	}
	return hash(values), !key.nullsAreEqual && slices.Contains(values, eval.Value{})
}

// hash gives one sum to values that some collation takes for equal.
func hash(values []eval.Value) uint64 {
	var room [128]byte
	bytes := room[:0]
	for _, value := range values {
		bytes = binary.LittleEndian.AppendUint64(append(bytes, byte(value.Kind)), uint64(value.Int)^math.Float64bits(value.Float))
		bytes = append(bytes, eval.Folded(value.Text)...)
	}
	sum := fnv.New64a()
	sum.Write(bytes)
	return sum.Sum64()
}
