package model

// Cardinality reads from a relationship's From end to its To end.
type Cardinality string

// The cardinalities.
const (
	ManyToOne  Cardinality = "many-to-one"
	OneToMany  Cardinality = "one-to-many"
	OneToOne   Cardinality = "one-to-one"
	ManyToMany Cardinality = "many-to-many"
)

// Action is what the database does to children when their parent is deleted or its key changes.
type Action string

// The referential actions.
const (
	NoAction   Action = "NO ACTION"
	Cascade    Action = "CASCADE"
	SetNull    Action = "SET NULL"
	SetDefault Action = "SET DEFAULT"
	Restrict   Action = "RESTRICT"
)

// Relationship is a foreign key, or a line in a diagram. From holds the foreign key, except in a one-to-many.
type Relationship struct {
	Name     string      `json:"name,omitempty"`
	Database string      `json:"database,omitempty"`
	Type     Cardinality `json:"type"`
	From     End         `json:"from"`
	To       End         `json:"to"`
	OnDelete Action      `json:"onDelete,omitempty"`
	OnUpdate Action      `json:"onUpdate,omitempty"`
	// IsLogical is set when only an ORM knows the relationship, and the database has no constraint for it.
	IsLogical bool `json:"isLogical,omitempty"`
	// Description is a diagram's label, or a comment on the constraint.
	Description string     `json:"description,omitempty"`
	Confidence  Confidence `json:"confidence"`
	Sources     []Origin   `json:"sources,omitempty"`
}

// Ends returns the end that holds the foreign key, then the end that it points at.
func (r *Relationship) Ends() (child, parent *End) {
	if r.Type == OneToMany {
		return &r.To, &r.From
	}
	return &r.From, &r.To
}

// ReferencedColumns are those of the parent that the foreign key points at: its primary key, unless others are named.
func (r *Relationship) ReferencedColumns(parent *Entity) []string {
	if _, end := r.Ends(); len(end.Columns) > 0 {
		return end.Columns
	}
	return parent.KeyColumns()
}

// Origin is the winning definition.
func (r *Relationship) Origin() Origin { return first(r.Sources) }

// End is one side of a relationship. A diagram may give it no columns.
type End struct {
	Schema string `json:"schema,omitempty"`
	Entity string `json:"entity"`
	// Column repeats the first of Columns; Schema.Complete sets it.
	Column  string   `json:"column,omitempty"`
	Columns []string `json:"columns,omitempty"`
}

// QualifiedName is "schema.entity", or the entity alone where there is no schema.
func (e *End) QualifiedName() string { return qualify(e.Schema, e.Entity) }
