// Package sqltext spells names, strings, types and expressions in a dialect of SQL. Whatever text it is
// given stays a name or a string.
package sqltext

import (
	"encoding/hex"
	"strings"

	"erkb/model"
)

// Quote returns a name in the dialect's quotes.
func Quote(dialect model.Dialect, name string) string {
	switch dialect {
	case model.MySQL:
		return "`" + strings.ReplaceAll(name, "`", "``") + "`"
	case model.Postgres, model.SQLite:
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	default:
		return "[" + strings.ReplaceAll(name, "]", "]]") + "]"
	}
}

// QuoteAll returns quoted names with commas between them.
func QuoteAll(dialect model.Dialect, names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = Quote(dialect, name)
	}
	return strings.Join(quoted, ", ")
}

// Name quotes a name only where the dialect needs it.
func Name(dialect model.Dialect, name string) string {
	for i, r := range name {
		isPlain := r == '_' || r >= 'a' && r <= 'z' || i > 0 && r >= '0' && r <= '9' || r >= 'A' && r <= 'Z' && dialect != model.Postgres
		if !isPlain {
			return Quote(dialect, name)
		}
	}
	if name == "" || strings.Contains(reserved, " "+strings.ToLower(name)+" ") {
		return Quote(dialect, name)
	}
	return name
}

// String returns a string literal.
func String(dialect model.Dialect, text string) string {
	text = strings.ReplaceAll(text, "'", "''")
	switch dialect {
	case model.MySQL:
		return "'" + strings.ReplaceAll(text, `\`, `\\`) + "'"
	case model.Postgres, model.SQLite:
		return "'" + text + "'"
	}
	// sqlcmd would act on a line that says GO or starts with ":", and on $(name), even inside a string.
	if strings.Contains(text, "\n") || strings.Contains(text, "$(") {
		return "(N'" + strings.NewReplacer("\n", "' + NCHAR(10) + N'", "$(", "$' + N'(").Replace(text) + "')"
	}
	return "N'" + text + "'"
}

// Bytes returns a binary literal.
func Bytes(dialect model.Dialect, bytes string) string {
	switch digits := hex.EncodeToString([]byte(bytes)); dialect {
	case model.Postgres:
		return `'\x` + digits + "'"
	case model.MySQL, model.SQLite:
		return "X'" + digits + "'"
	default:
		return "0x" + digits
	}
}

// Comment returns text as a comment of one line.
func Comment(text string) string {
	return "-- " + strings.Join(strings.Fields(strings.ReplaceAll(text, "$(", "$ (")), " ")
}

// reserved holds the words that at least one dialect reserves.
const reserved = " add all alter analyse analyze and any array as asc asymmetric authorization autoincrement backup before begin between " +
	"bigint binary blob both break browse bulk by call cascade case cast change char character check checkpoint close clustered " +
	"coalesce collate collation column commit compute concurrently condition constraint contains containstable continue convert create " +
	"cross cube current current_catalog current_date current_role current_schema current_time current_timestamp current_user cursor " +
	"database databases dbcc deallocate dec decimal declare default deferrable delayed delete deny desc describe disk distinct " +
	"distributed div do double drop dual dump each else elseif empty end errlvl escape except exec execute exists exit explain external " +
	"false fetch file fillfactor float for force foreign freetext freetexttable freeze from full fulltext function generated get go goto " +
	"grant group grouping groups having holdlock identity identity_insert identitycol if ignore ilike in index initially inner inout " +
	"insert int integer intersect interval into is isnull join key keys kill lag lateral lead leading leave left like limit lineno " +
	"lines load localtime localtimestamp lock long loop match merge mod national natural nocheck nonclustered not nothing notnull null " +
	"nullif numeric of off offset offsets on only open opendatasource openquery openrowset openxml option or order out outer over " +
	"overlaps partition percent pivot placing plan precision primary print proc procedure public purge raiserror range rank read " +
	"reads readtext real reconfigure recursive references regexp release rename repeat replace replication require restore restrict " +
	"return returning revert revoke right rollback row rowcount rowguidcol rows rule save schema schemas select separator session_user " +
	"set setuser show shutdown signal similar smallint some spatial specific sql ssl starting statistics stored symmetric system " +
	"system_user table tablesample textsize then to top trailing tran transaction trigger true truncate try_convert tsequal undo union " +
	"unique unlock unpivot unsigned update updatetext usage use user using values varchar variadic varying verbose view virtual waitfor " +
	"when where while window with write writetext xor "
