package orm

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

// Type is how each engine stores one of an ORM's types. An engine that is left empty uses PostgreSQL's
// name, and so does a project that states no engine.
type Type struct {
	Portable                           model.PortableType
	Postgres, MySQL, SQLite, SQLServer string
}

// Stored describes a type by its name in PostgreSQL, MySQL, SQLite and SQL Server; later ones may be left out.
func Stored(portable model.PortableType, names ...string) Type {
	var all [4]string
	copy(all[:], names)
	return Type{portable, all[0], all[1], all[2], all[3]}
}

// In is the type's name in a dialect.
func (t Type) In(dialect model.Dialect) string {
	switch dialect {
	case model.MySQL:
		return cmp.Or(t.MySQL, t.Postgres)
	case model.SQLite:
		return cmp.Or(t.SQLite, t.Postgres)
	case model.SQLServer:
		return cmp.Or(t.SQLServer, t.Postgres)
	default:
		return t.Postgres
	}
}

// Apply gives a column the type.
func (t Type) Apply(column *model.Column, dialect model.Dialect) {
	column.Type, column.PortableType = t.In(dialect), t.Portable
}

// CopyType gives a foreign key column the type of the column that it points at.
func CopyType(column, from *model.Column) {
	column.Type, column.PortableType, column.Enum = from.Type, from.PortableType, from.Enum
}

// Sized adds a length, or a precision and scale, to a type's name. It stops at the first that is empty.
func Sized(name string, sizes ...string) string {
	if end := slices.Index(sizes, ""); end >= 0 {
		sizes = sizes[:end]
	}
	if len(sizes) == 0 {
		return name
	}
	return name + "(" + strings.Join(sizes, ",") + ")"
}

// Quote makes an SQL string literal.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// QuoteAll makes a list of SQL string literals, without its parentheses.
func QuoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return strings.Join(quoted, ",")
}

// Boolean is the literal for a truth value.
func Boolean(truth bool, dialect model.Dialect) string {
	switch {
	case dialect == model.SQLServer && truth:
		return "1"
	case dialect == model.SQLServer:
		return "0"
	case truth:
		return "true"
	default:
		return "false"
	}
}

// Action reads a referential action in any ORM's spelling: "SET NULL", "SetNull" or "set_null". It is empty
// for anything else.
func Action(name string) model.Action {
	switch strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, " ", ""), "_", "")) {
	case "cascade":
		return model.Cascade
	case "setnull", "nullify":
		return model.SetNull
	case "setdefault", "default":
		return model.SetDefault
	case "restrict":
		return model.Restrict
	case "noaction":
		return model.NoAction
	}
	return ""
}

// Engine tells the dialect from the name of a provider, driver or adapter, or from the scheme of a URL.
// It is empty for an engine that erkb has no dialect for.
func Engine(name string) model.Dialect {
	name, _, _ = strings.Cut(strings.ToLower(name), ":")
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	switch {
	case name == "pg" || mentions("postgres", "postgis", "cockroach", "psycopg", "asyncpg"):
		return model.Postgres
	case mentions("mysql", "mariadb", "trilogy"):
		return model.MySQL
	case mentions("sqlite", "spatialite", "sqljs"):
		return model.SQLite
	case mentions("sqlserver", "sql_server", "mssql", "tedious"):
		return model.SQLServer
	}
	return ""
}

// OneEngine is the dialect on which all names that have one agree, or "".
func OneEngine(names ...string) model.Dialect {
	var found model.Dialect
	for _, name := range names {
		if dialect := Engine(name); dialect != "" && found != "" && dialect != found {
			return ""
		} else if dialect != "" {
			found = dialect
		}
	}
	return found
}

// IndexMethod is an index's method as the model spells it, in which a B-tree has none.
func IndexMethod(name string) string {
	if name = strings.ToLower(name); name == "btree" {
		return ""
	}
	return name
}

// ViewDefinition makes the statement that defines a view from its query. It is nil where that is not known.
func ViewDefinition(query string, dialect model.Dialect, at model.Location) *model.Script {
	if query == "" {
		return nil
	}
	return &model.Script{Text: "CREATE VIEW v AS " + query, Dialect: dialect, Location: at}
}
