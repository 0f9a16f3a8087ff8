package model

// Column is a column of a table or view, or a field of a type.
type Column struct {
	Name string `json:"name"`
	// Type is as the source writes it, without quoting; for an ORM it is the store type.
	Type string `json:"type,omitempty"`
	// BaseType is the built-in type behind an alias type or domain.
	BaseType     string       `json:"baseType,omitempty"`
	PortableType PortableType `json:"portableType,omitempty"`
	// Enum names the enum that holds the column's values.
	Enum     string `json:"enum,omitempty"`
	Nullable *bool  `json:"nullable,omitempty"`
	// NullableImplied is set when a diagram's language supplies Nullable and its author did not write it.
	NullableImplied bool       `json:"-"`
	IsPrimaryKey    bool       `json:"isPrimaryKey,omitempty"`
	IsIdentity      bool       `json:"isIdentity,omitempty"`
	Identity        *Identity  `json:"identity,omitempty"`
	IsForeignKey    bool       `json:"isForeignKey,omitempty"`
	References      *Reference `json:"references,omitempty"`
	// Default and Computed are SQL expressions.
	Default     string `json:"default,omitempty"`
	DefaultName string `json:"defaultName,omitempty"`
	Computed    string `json:"computed,omitempty"`
	IsPersisted bool   `json:"isPersisted,omitempty"`
	// Generated names a value that the database writes and a statement may not, such as "ROW START".
	Generated string `json:"generated,omitempty"`
	// ClientDefault is a value that an ORM supplies and the database knows nothing of, such as "uuid()".
	ClientDefault string `json:"clientDefault,omitempty"`
	Collation     string `json:"collation,omitempty"`
	// IsHidden is set for a column that SELECT * leaves out.
	IsHidden    bool   `json:"isHidden,omitempty"`
	Description string `json:"description,omitempty"`
	// Property is the column's name in code, where that differs from Name.
	Property string `json:"property,omitempty"`
	Location
}

// StoreType is the built-in type in which the column is stored.
func (c *Column) StoreType() string {
	if c.BaseType != "" {
		return c.BaseType
	}
	return c.Type
}

// IsRequired reports whether the column is known to refuse NULL.
func (c *Column) IsRequired() bool { return c.Nullable != nil && !*c.Nullable }

// Identity holds the seed and increment of an identity column, where the source states them.
type Identity struct {
	Seed      string `json:"seed"`
	Increment string `json:"increment"`
}

// Reference is the column that a foreign key column points at.
type Reference struct {
	Schema string `json:"schema,omitempty"`
	Entity string `json:"entity"`
	Column string `json:"column,omitempty"`
}

// PortableType is a column's type in words that no database owns.
type PortableType string

// The portable types.
const (
	TypeString   PortableType = "string"
	TypeText     PortableType = "text"
	TypeInteger  PortableType = "integer"
	TypeFloat    PortableType = "float"
	TypeBoolean  PortableType = "boolean"
	TypeDateTime PortableType = "datetime"
	TypeDate     PortableType = "date"
	TypeTime     PortableType = "time"
	TypeUUID     PortableType = "uuid"
	TypeJSON     PortableType = "json"
	TypeEnum     PortableType = "enum"
	TypeBinary   PortableType = "binary"
)
