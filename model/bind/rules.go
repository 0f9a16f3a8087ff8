package bind

import (
	"erkb/model"
	"erkb/model/statement"
)

// The rules for SQL.
const (
	Syntax                = statement.Malformed
	UnknownTable          = "sql/unknown-table"
	UnknownColumn         = "sql/unknown-column"
	AmbiguousColumn       = "sql/ambiguous-column"
	TypeMismatch          = "sql/type-mismatch"
	InsertCount           = "sql/insert-count"
	MissingRequiredColumn = "sql/missing-required-column"
	UnknownProcedure      = "sql/unknown-procedure"
	UnknownParameter      = "sql/unknown-parameter"
	MissingParameter      = "sql/missing-parameter"
	JoinOffForeignKey     = "sql/join-off-foreign-key"
)

// Rule describes one kind of finding.
type Rule struct {
	Name string
	// Severity is lowered to a warning where the schema comes from a source that may show only part of it.
	Severity     model.Severity
	Summary, Doc string
}

// Rules lists the rules for SQL.
func Rules() []Rule {
	return []Rule{
		{Syntax, model.Error, "SQL is malformed",
			"The statement has a flaw that its database never accepts, such as a comma before FROM or an unclosed parenthesis. " +
				"What may only be syntax that erkb does not know is read/unsupported."},
		{UnknownTable, model.Error, "SQL names a table or view that does not exist",
			"System objects, other databases, temporary tables, and tables that a script creates or tests for are left alone."},
		{UnknownColumn, model.Error, "SQL names a column that does not exist",
			"No table, view, subquery or common table expression in scope has the column. " +
				"Nothing is reported where a source in scope has columns that cannot be known."},
		{AmbiguousColumn, model.Error, "An unqualified column is in more than one source",
			"Put the name or alias of its table before the column."},
		{TypeMismatch, model.Error, "A value cannot convert to the type that it must have",
			"A column is compared with, or given, a constant, column or variable that the database cannot convert to its type. " +
				"In MySQL, which converts such text to 0, this is a warning."},
		{InsertCount, model.Error, "An INSERT has more or fewer values than columns",
			"Each row of VALUES, or the select list, must match the column list or, with none, the table's columns."},
		{MissingRequiredColumn, model.Error, "An INSERT leaves out a column that needs a value",
			"The column is NOT NULL, has no default, and is not an identity, computed or generated column. NULL is no value for it."},
		{UnknownProcedure, model.Error, "SQL calls a procedure or function that does not exist",
			"System procedures, other databases and names held in variables are left alone."},
		{UnknownParameter, model.Error, "A call passes a parameter that the procedure does not have",
			"The call names a parameter that is not declared, or passes more arguments than there are parameters."},
		{MissingParameter, model.Error, "A call leaves out a parameter that has no default",
			"T-SQL and MySQL refuse the call. A procedure's table-valued parameter can be left out. " +
				"A T-SQL function needs DEFAULT even for a parameter that has a default."},
		{JoinOffForeignKey, model.Warning, "A join does not follow the foreign key",
			"The join equates a key with a column that refers to another table, or joins two tables on other columns " +
				"than the foreign key between them."},
	}
}
