package model

// RoutineKind is the kind of a piece of code that is stored in the database.
type RoutineKind string

// The kinds of routine.
const (
	Procedure RoutineKind = "procedure"
	Function  RoutineKind = "function"
	Trigger   RoutineKind = "trigger"
)

// Routine is a procedure, function or trigger.
type Routine struct {
	Object
	Kind       RoutineKind  `json:"kind"`
	Parameters []*Parameter `json:"parameters,omitempty"`
	// Returns is a function's type, or "TABLE".
	Returns string `json:"returns,omitempty"`
	// Columns are those of the table that a function returns, where its header lists them.
	Columns []*Column `json:"columns,omitempty"`
	// Table is the table or view that a trigger is on.
	Table *Reference `json:"table,omitempty"`
	// Definition is the last statement that created or altered the routine.
	Definition *Script `json:"-"`
}

// Parameter is a parameter of a routine, named as it is declared ("@Id").
type Parameter struct {
	Name       string `json:"name"`
	Type       string `json:"type,omitempty"`
	Default    string `json:"default,omitempty"`
	IsOutput   bool   `json:"isOutput,omitempty"`
	IsReadOnly bool   `json:"isReadOnly,omitempty"`
}

// Script is SQL text, kept unparsed until a command needs it.
type Script struct {
	Text    string
	Dialect Dialect
	// Location.Line is the line on which Text starts.
	Location
}

// Usage is a place that reads, writes, calls or maps an object.
type Usage struct {
	Database string `json:"database,omitempty"`
	Schema   string `json:"schema,omitempty"`
	// Entity names the table, view or routine that is used.
	Entity string `json:"entity"`
	// Column is empty where the use is of the object itself.
	Column string `json:"column,omitempty"`
	Access Access `json:"access"`
	// By names the view, routine, class or method that holds the use; it is empty for a query file.
	By string `json:"by,omitempty"`
	// ByKind is "view", a RoutineKind, "query", "code" or "mapping".
	ByKind string `json:"byKind"`
	Location
}

// Access is what a usage does to its object.
type Access string

// The kinds of access.
const (
	Reads  Access = "read"
	Writes Access = "write"
	Calls  Access = "call"
	Maps   Access = "map"
)
