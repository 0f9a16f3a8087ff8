package fluent

import (
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/model"
)

// database is the context's Database property, which tells the provider.
type database struct{ *Session }

func (database) Class() (string, []*clr.Type) { return "DatabaseFacade", nil }

func (d database) Invoke(c *eval.Call) (eval.Value, bool) {
	return AskProvider(d.Model.Dialect, c.Name)
}

// OtherProvider stands for a provider that has no dialect here.
const OtherProvider model.Dialect = "other"

// ProviderNamed is the provider that a name speaks of, or "".
func ProviderNamed(name string) model.Dialect {
	name = strings.ToLower(name)
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	switch {
	case has("sqlserver", "mssql", "azuresql"):
		return model.SQLServer
	case has("postgre", "npgsql", "pgsql"):
		return model.Postgres
	case has("mysql", "mariadb"):
		return model.MySQL
	case has("sqlite"):
		return model.SQLite
	case has("inmemory", "oracle", "cosmos", "firebird", "testing"):
		return OtherProvider
	}
	return ""
}

// IsProvider implements eval.Environment.
func (s *Session) IsProvider(word string) (is, isKnown bool) {
	named := ProviderNamed(word)
	return named == s.Model.Dialect, named != ""
}

// AskProvider answers the members with which code finds out which provider it runs on.
func AskProvider(dialect model.Dialect, member string) (eval.Value, bool) {
	switch member {
	case "IsSqlServer":
		return dialect == model.SQLServer, true
	case "IsNpgsql":
		return dialect == model.Postgres, true
	case "IsMySql":
		return dialect == model.MySQL, true
	case "IsSqlite":
		return dialect == model.SQLite, true
	case "IsRelational":
		return true, true
	case "IsInMemory", "IsCosmos", "IsOracle", "IsAzureSql", "IsAzureSynapse", "IsFirebird":
		return false, true
	case "ProviderName", "ActiveProvider":
		return providerName(dialect), true
	}
	return nil, false
}

func providerName(dialect model.Dialect) string {
	switch dialect {
	case model.Postgres:
		return "Npgsql.EntityFrameworkCore.PostgreSQL"
	case model.MySQL:
		return "Pomelo.EntityFrameworkCore.MySql"
	case model.SQLite:
		return "Microsoft.EntityFrameworkCore.Sqlite"
	}
	return "Microsoft.EntityFrameworkCore.SqlServer"
}
