package model

import (
	"fmt"
	"strings"
)

// Location is a span of lines in a file. The path is relative to the repository, with "/"; lines count from 1.
type Location struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	EndLine int    `json:"endLine,omitempty"`
}

// Origin is the place where one source defines something.
type Origin struct {
	Kind SourceKind `json:"kind"`
	Location
}

// SourceKind names a format, such as "ssdt" or "prisma". Each extractor declares its own.
type SourceKind string

// Role is what a source is to its database. The merge derives precedence from it.
type Role string

// The roles of a source.
const (
	RoleProject    Role = "project"    // a database project
	RoleScript     Role = "script"     // standalone SQL, SQL migrations included
	RoleRecord     Role = "record"     // an ORM's own record of the schema
	RoleModel      Role = "model"      // an ORM's classes
	RoleMigrations Role = "migrations" // an ORM's migrations, where they are not its record
	RoleDiagram    Role = "diagram"    // design intent, which may show only part of the schema
	RoleTypes      Role = "types"      // plain types
)

// Dialect is a dialect of SQL.
type Dialect string

// The dialects.
const (
	SQLServer Dialect = "sqlserver"
	Postgres  Dialect = "postgres"
	MySQL     Dialect = "mysql"
	SQLite    Dialect = "sqlite"
)

// Dialects lists every dialect, the default first.
var Dialects = []Dialect{SQLServer, Postgres, MySQL, SQLite}

// ParseDialect reads a dialect's name, or a common other name for it. "" stays "".
func ParseDialect(name string) (Dialect, error) {
	switch strings.ToLower(name) {
	case "":
		return "", nil
	case "sqlserver", "tsql", "t-sql", "mssql":
		return SQLServer, nil
	case "postgres", "postgresql":
		return Postgres, nil
	case "mysql", "mariadb":
		return MySQL, nil
	case "sqlite", "sqlite3":
		return SQLite, nil
	}
	return "", fmt.Errorf("unknown dialect %q; the dialects are sqlserver, postgres, mysql and sqlite", name)
}

// DefaultSchema is the schema that an unqualified name is in; it is empty where a dialect has none.
func (d Dialect) DefaultSchema() string {
	switch d {
	case SQLServer:
		return "dbo"
	case Postgres:
		return "public"
	default:
		return ""
	}
}

// Source is what one project, context, migration folder, script set or diagram says.
type Source struct {
	Kind SourceKind
	Role Role
	// Name is that of the project or context, where there is one.
	Name string
	// Path is the file or folder that stands for the source.
	Path string
	// Dialect is empty where the source does not tie itself to a database engine.
	Dialect Dialect
	// IsHistory is set when Files are steps that led to the schema, and so may name what is gone.
	IsHistory bool
	// IsPartial is set when the database also has objects that could not be read, as those of a .dacpac, so that
	// the absence of one proves nothing.
	IsPartial bool
	// Unused, if set, says why a source that was read is only reported.
	Unused string
	// Files are those that the schema came from.
	Files []string
	Schema
	Diagnostics []Diagnostic
}
