package inventory

import "erkb/model"

// Kind is the way in which a finding touches the database.
type Kind string

// The kinds of finding.
const (
	InlineSQL           Kind = "InlineSql"
	StoredProcedureCall Kind = "StoredProcedureCall"
	SQLBatch            Kind = "SqlBatch"
	ProviderType        Kind = "ProviderType"
	Connection          Kind = "Connection"
	OrmSurface          Kind = "OrmSurface"
	SQLServerOnlyAPI    Kind = "SqlServerOnlyApi"
	TypeCoupledRead     Kind = "TypeCoupledRead"
	ConnectionString    Kind = "ConnectionString"
	Mapping             Kind = "Mapping"
	Security            Kind = "Security"
)

// Kinds lists every kind, in the order of a report.
var Kinds = []Kind{
	InlineSQL, StoredProcedureCall, SQLBatch, ProviderType, Connection, OrmSurface,
	SQLServerOnlyAPI, TypeCoupledRead, ConnectionString, Mapping, Security,
}

// Hole stands in a template for text that is known only at run time.
const Hole = "{?}"

// Finding is one place that touches the database.
type Finding struct {
	Kind Kind `json:"kind"`
	model.Location
	Symbol  string `json:"symbol,omitempty"`
	Library string `json:"library,omitempty"`
	// Template is the SQL, with a Hole for each of UnresolvedFragments and *** for each credential.
	Template            string   `json:"template,omitempty"`
	UnresolvedFragments []string `json:"unresolvedFragments,omitempty"`
	Fingerprint         string   `json:"fingerprint,omitempty"`
	Tables              []string `json:"tables,omitempty"`
	// Sink is the method, constructor or property that is given the SQL, where one is.
	Sink string `json:"sink,omitempty"`
	// IsDefinition is set for SQL that a member only holds or returns.
	IsDefinition bool `json:"isDefinition,omitempty"`
	// IsPart is set for a clause whose statement starts elsewhere.
	IsPart     bool        `json:"isPart,omitempty"`
	Procedure  string      `json:"procedure,omitempty"`
	Parameters []Parameter `json:"parameters,omitempty"`
	// Name and Provider are those of a connection string. Name is also that of a resource or a mapped member.
	Name     string `json:"name,omitempty"`
	Provider string `json:"provider,omitempty"`
	// Column is the one that a mapping names.
	Column string `json:"column,omitempty"`
	// Entity is the class that an ORM query starts from.
	Entity     string           `json:"entity,omitempty"`
	Confidence model.Confidence `json:"confidence"`
	InTest     bool             `json:"inTest"`
	Unit       *Unit            `json:"unit,omitempty"`
}

// Parameter is a parameter that a call gives to a stored procedure.
type Parameter struct {
	Name string `json:"name"`
	// Direction is "Input", "Output", "InputOutput" or "ReturnValue".
	Direction string `json:"direction"`
}

// The values of Unit.Purity.
const (
	Pure  = "pure-data-access"
	Mixed = "mixed"
)

// Unit is the member around a finding. The findings of one member share it.
type Unit struct {
	Name string `json:"name"`
	// Kind is "method", "constructor", "property", "field" or "statements", which are a file's top-level ones.
	Kind           string `json:"kind"`
	ContainingType string `json:"containingType,omitempty"`
	Namespace      string `json:"namespace,omitempty"`
	// Line and Column, which count characters from 1, are those of its first character; EndLine and EndColumn, its last.
	Line               int             `json:"line"`
	Column             int             `json:"column"`
	EndLine            int             `json:"endLine"`
	EndColumn          int             `json:"endColumn"`
	Signature          string          `json:"signature"`
	ReturnType         string          `json:"returnType,omitempty"`
	Parameters         []UnitParameter `json:"parameters"`
	Accessibility      string          `json:"accessibility"`
	Modifiers          []string        `json:"modifiers"`
	GenericConstraints []string        `json:"genericConstraints"`
	Purity             string          `json:"purity"`
	// Dependencies are the private members of its type that it uses, directly or through up to two others.
	Dependencies []string         `json:"dependencies"`
	CallSites    []model.Location `json:"callSites"`
	// BodySHA256 is of the body as UTF-8 with \n line ends.
	BodySHA256 string `json:"bodySha256"`
}

// UnitParameter is a parameter of a member.
type UnitParameter struct {
	Name      string   `json:"name"`
	Type      string   `json:"type,omitempty"`
	Modifiers []string `json:"modifiers,omitempty"`
}
