package model

import "strings"

// EntityKind tells tables from views and from types that have no table.
type EntityKind string

// The kinds of entity.
const (
	KindTable EntityKind = "table"
	KindView  EntityKind = "view"
	KindType  EntityKind = "type"
)

// Entity is a table, a view or a plain type.
type Entity struct {
	Object
	Kind        EntityKind    `json:"kind"`
	Confidence  Confidence    `json:"confidence"`
	Columns     []*Column     `json:"columns"`
	PrimaryKey  *PrimaryKey   `json:"primaryKey,omitempty"`
	Indexes     []*Index      `json:"indexes,omitempty"`
	Constraints []*Constraint `json:"constraints,omitempty"`
	Temporal    *Temporal     `json:"temporal,omitempty"`
	Traits      []Trait       `json:"traits,omitempty"`
	// PartitionBounds is the SQL condition that a row must meet for some partition to take it. It is empty
	// when any row fits, and "false" when there is no partition.
	PartitionBounds string `json:"partitionBounds,omitempty"`
	// Incomplete is set when the entity has columns that could not be worked out, so that
	// the absence of a column proves nothing.
	Incomplete bool `json:"incomplete,omitempty"`
	// IsExtra is set by the merge for a table that the winning source of its database lacks.
	IsExtra bool `json:"isExtra,omitempty"`
	// Classes are the types in code that map to the entity.
	Classes []Class `json:"classes,omitempty"`
	// Definition is the statement that defines a view.
	Definition *Script `json:"-"`
}

// Column finds a column by name, preferring an exact match to one that differs in case.
func (e *Entity) Column(name string) *Column {
	var folded *Column
	for _, column := range e.Columns {
		if column.Name == name {
			return column
		}
		if folded == nil && strings.EqualFold(column.Name, name) {
			folded = column
		}
	}
	return folded
}

// KeyColumns returns the primary key's columns in key order.
func (e *Entity) KeyColumns() []string {
	if e.PrimaryKey == nil {
		return nil
	}
	return e.PrimaryKey.Columns
}

// Class is a type in code, by its simple name.
type Class struct {
	Name string `json:"name"`
	Location
}

// Trait is a special way in which a table or view is stored.
type Trait string

// The traits of an entity.
const (
	TraitLedger          Trait = "ledger"
	TraitGraphNode       Trait = "graph-node"
	TraitGraphEdge       Trait = "graph-edge"
	TraitMemoryOptimized Trait = "memory-optimized"
	TraitHistory         Trait = "history"
	TraitExternal        Trait = "external"
	TraitPartitioned     Trait = "partitioned"
	TraitMaterialized    Trait = "materialized"
	TraitVirtual         Trait = "virtual"
	TraitFullText        Trait = "full-text"
)

// Temporal describes a system-versioned table.
type Temporal struct {
	HistorySchema string `json:"historySchema,omitempty"`
	HistoryTable  string `json:"historyTable,omitempty"`
	PeriodStart   string `json:"periodStart,omitempty"`
	PeriodEnd     string `json:"periodEnd,omitempty"`
}

// PrimaryKey lists the key's columns in key order.
type PrimaryKey struct {
	Name        string   `json:"name,omitempty"`
	Columns     []string `json:"columns"`
	IsClustered *bool    `json:"isClustered,omitempty"`
}

// Index is an index other than the primary key.
type Index struct {
	Name string `json:"name,omitempty"`
	// Columns holds column names, or the text of an expression.
	Columns     []string `json:"columns"`
	IsUnique    bool     `json:"isUnique"`
	IsClustered bool     `json:"isClustered,omitempty"`
	// Descending lists those of Columns that sort downwards.
	Descending []string `json:"descending,omitempty"`
	Includes   []string `json:"includes,omitempty"`
	Filter     string   `json:"filter,omitempty"`
	// Method is empty for a B-tree, or "columnstore", "xml", "spatial", "fulltext", "hash", "gin" and so on.
	Method string `json:"method,omitempty"`
	Location
}

// ConstraintType is the kind of a constraint. Primary and foreign keys have their own types.
type ConstraintType string

// The types of constraint.
const (
	Check   ConstraintType = "CHECK"
	Unique  ConstraintType = "UNIQUE"
	Exclude ConstraintType = "EXCLUDE"
)

// Constraint is a check, unique or exclusion constraint.
type Constraint struct {
	Name       string         `json:"name,omitempty"`
	Type       ConstraintType `json:"type"`
	Columns    []string       `json:"columns,omitempty"`
	Expression string         `json:"expression,omitempty"`
	Location
}
