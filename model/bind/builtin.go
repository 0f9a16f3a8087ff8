package bind

import (
	"strings"

	"erkb/model"
)

func isSystemDatabase(name string) bool {
	switch strings.ToLower(name) {
	case "master", "msdb", "tempdb", "model", "distribution", "mysql", "sys", "information_schema", "performance_schema":
		return true
	}
	return false
}

// isSystemObject knows what a database server, or a migration tool, keeps in every database.
func isSystemObject(schema, name string) bool {
	switch schema = strings.ToLower(schema); schema {
	case "sys", "information_schema", "cdc", "temp", "tsqlt":
		return true
	}
	name = strings.ToLower(name)
	for _, prefix := range []string{"pg_", "sqlite_", "pragma_", "sp_", "xp_", "spt_", "__", "msmerge_", "msreplication_", "mspeer_"} {
		if strings.HasPrefix(name, prefix) || strings.HasPrefix(schema, prefix) {
			return true
		}
	}
	switch name {
	case "sysobjects", "syscolumns", "sysindexes", "sysindexkeys", "systypes", "sysusers", "syscomments", "sysconstraints",
		"sysdatabases", "sysdepends", "sysfiles", "sysfilegroups", "sysaltfiles", "sysforeignkeys", "sysreferences", "syslogins",
		"sysmembers", "sysmessages", "syspermissions", "sysprotects", "sysprocesses", "sysservers", "sysconfigures", "syscurconfigs",
		"syslanguages", "syscharsets", "syscacheobjects", "syslockinfo", "sysperfinfo", "sysdevices", "sysfulltextcatalogs",
		"sysdiagrams", "sysarticles", "syspublications", "syssubscriptions", "dtproperties", "dbstat", "generate_series",
		"spatial_ref_sys", "geometry_columns", "geography_columns",
		"flyway_schema_history", "schema_version", "schema_migrations", "schemaversions", "_prisma_migrations", "goose_db_version",
		"alembic_version", "django_migrations", "databasechangelog", "databasechangeloglock", "versioninfo", "_sqlx_migrations":
		return true
	}
	return strings.HasSuffix(name, "_spyprocedurelog")
}

// builtInType gives the type of the functions and words that are most often compared with the wrong column.
func builtInType(name string, dialect model.Dialect) string {
	switch dialect {
	case model.SQLServer:
		switch strings.ToLower(name) {
		case "newid":
			return "uniqueidentifier"
		case "getdate", "getutcdate":
			return "datetime"
		case "sysdatetime", "sysutcdatetime":
			return "datetime2"
		}
	case model.Postgres:
		switch strings.ToLower(name) {
		case "gen_random_uuid":
			return "uuid"
		case "now", "current_timestamp":
			return "timestamp with time zone"
		case "current_date":
			return "date"
		case "true", "false":
			return "boolean"
		}
	}
	return ""
}

// isBuiltInValue knows the bare words that are values.
func isBuiltInValue(name string, dialect model.Dialect) bool {
	switch name = strings.ToLower(name); name {
	case "current_timestamp", "current_date", "current_time", "current_user", "session_user", "system_user":
		return true
	case "user":
		return dialect == model.SQLServer || dialect == model.Postgres
	case "true", "false":
		return dialect != model.SQLServer
	case "localtime", "localtimestamp", "current_role":
		return dialect == model.Postgres || dialect == model.MySQL
	case "current_schema", "current_catalog", "found", "sqlstate", "sqlerrm", "new", "old":
		return dialect == model.Postgres
	case "utc_timestamp", "utc_date", "utc_time":
		return dialect == model.MySQL
	}
	return dialect == model.Postgres && strings.HasPrefix(name, "tg_")
}

// isSystemColumn knows the columns that a table has without declaring them.
func isSystemColumn(name string, dialect model.Dialect) bool {
	switch strings.ToLower(name) {
	case "identitycol", "rowguidcol":
		return dialect == model.SQLServer
	case "ctid", "xmin", "xmax", "cmin", "cmax", "tableoid":
		return dialect == model.Postgres
	case "_rowid":
		return dialect == model.MySQL
	case "rowid", "oid", "_rowid_":
		return dialect == model.SQLite
	}
	return strings.HasPrefix(name, "$")
}

// builtInTable gives the columns of a function that the database supplies.
func builtInTable(function string, dialect model.Dialect) *relation {
	switch name := strings.ToLower(function); {
	case dialect == model.SQLServer && name == "openjson":
		return named("key", "value", "type")
	case dialect == model.SQLServer && name == "string_split":
		return named("value", "ordinal")
	case dialect == model.SQLServer && name == "generate_series":
		return named("value")
	case dialect == model.Postgres && (strings.HasPrefix(name, "json_each") || strings.HasPrefix(name, "jsonb_each")):
		return named("key", "value")
	case dialect == model.Postgres && (strings.HasPrefix(name, "json_array_elements") || strings.HasPrefix(name, "jsonb_array_elements")):
		return named("value")
	case dialect == model.SQLite && (name == "json_each" || name == "json_tree"):
		columns := named("key", "value", "type", "atom", "id", "parent", "fullkey", "path", "json", "root")
		columns.columns[8].isHidden, columns.columns[9].isHidden = true, true
		return columns
	}
	return unknown
}

// givesOneValue knows PostgreSQL's functions whose one column takes the name of their alias.
func givesOneValue(function string) bool {
	switch strings.ToLower(function) {
	case "generate_series", "generate_subscripts", "regexp_split_to_table", "string_to_table", "json_object_keys", "jsonb_object_keys":
		return true
	}
	return false
}

// isXMLMethod knows the methods that show the name before them to be a column, not a schema.
func isXMLMethod(name string) bool {
	switch strings.ToLower(name) {
	case "value", "query", "exist", "nodes", "modify", "write":
		return true
	}
	return false
}
