// Package statement holds SQL as logical statements: scopes, and references to tables and columns. It is
// plain data that needs no schema; package bind resolves it.
package statement

import (
	"strings"

	"erkb/model"
)

// Span is a run of bytes in the text that was parsed.
type Span struct{ Start, End int }

// Script is what one text says.
type Script struct {
	Dialect    model.Dialect
	Statements []Statement
	// Faults are the parts of the text that are not among Statements.
	Faults []Fault
	// Variables holds the parameters and variables of dialects that write them as they write columns.
	Variables Names
	// Created holds the objects that the text makes, in dynamic SQL too.
	Created Names
	// Altered holds the tables and procedures whose columns or parameters may be other than the schema's.
	Altered Names
	// Probed holds the objects and columns that the text drops, renames or tests for: they need not exist.
	Probed Names
	// StartsUnknown is set when the text begins with a run-time fragment, which may define names.
	StartsUnknown bool
}

// Names is a set of unqualified names in which case does not count.
type Names map[string]bool

// Add puts a name in the set.
func (n *Names) Add(name string) {
	if *n == nil {
		*n = Names{}
	}
	(*n)[strings.ToLower(name)] = true
}

// Has reports whether the set holds the name.
func (n Names) Has(name string) bool { return len(n) > 0 && n[strings.ToLower(name)] }

// Malformed is the rule of a Fault that no database would accept. Other faults have a read/ rule.
const Malformed = "sql/syntax"

// Fault is text that could not be read.
type Fault struct {
	Span
	Rule, Message string
	// IsOfDialect is set for a flaw that another dialect would accept.
	IsOfDialect bool
}

// Name is a name of one or more unquoted parts. A part that is left out, as in "db..t", is empty.
type Name struct {
	Span
	Parts []string
	// IsQuoted tells of the last part.
	IsQuoted bool
	// IsDynamic is set when some of the name is known only at run time.
	IsDynamic bool
}

// Part counts back from the last part, which is 0. It is "" where the name has no such part.
func (n *Name) Part(back int) string {
	if back >= len(n.Parts) {
		return ""
	}
	return n.Parts[len(n.Parts)-1-back]
}

// Last is the name without its qualifiers.
func (n *Name) Last() string { return n.Part(0) }

// IsLocal reports whether the name is that of a temporary table or a variable.
func (n *Name) IsLocal() bool {
	return strings.HasPrefix(n.Last(), "#") || len(n.Parts) > 0 && strings.HasPrefix(n.Parts[0], "@")
}

func (n *Name) String() string { return strings.Join(n.Parts, ".") }

// Statement is a *Query, *Change, *Call, *Expr, *Definition, *Header, *Use, *Mention or *BatchEnd.
type Statement interface{ isStatement() }

// Call runs a procedure.
type Call struct {
	Procedure Name
	Arguments []Argument
	// IsOpen is set when further arguments may be supplied at run time.
	IsOpen bool
}

// Argument is one argument of a Call. Parameter has no parts where it is passed by position.
type Argument struct {
	Span
	Parameter Name
	Value     *Expr
}

// Definition makes a table or a variable that later statements can use.
type Definition struct {
	Name Name
	// Type is that of a variable.
	Type    string
	Columns []ColumnDefinition
	// Query gives a table its rows, and further columns.
	Query *Query
}

// ColumnDefinition is a column in a Definition, or in the result of a function.
type ColumnDefinition struct {
	Name, Type string
	// IsGenerated is set when the database always gives the value, and IsRequired when an INSERT must.
	IsGenerated, IsRequired bool
}

// Header starts a view or a routine, which lasts until the next BatchEnd.
type Header struct {
	Name Name
	// Kind is empty for a view.
	Kind model.RoutineKind
	// Columns are the names that a view gives its columns.
	Columns []Name
	// Table is the table that a trigger is on.
	Table Name
}

// Use changes the current database.
type Use struct{ Database Name }

// Mention is a table that a statement which could not be read seems to name.
type Mention struct {
	Table     Name
	IsWritten bool
}

// BatchEnd ends the life of variables, and the view or routine if there is one.
type BatchEnd struct{}

func (*Query) isStatement()      {}
func (*Change) isStatement()     {}
func (*Call) isStatement()       {}
func (*Expr) isStatement()       {}
func (*Definition) isStatement() {}
func (*Header) isStatement()     {}
func (*Mention) isStatement()    {}
func (*Use) isStatement()        {}
func (*BatchEnd) isStatement()   {}
