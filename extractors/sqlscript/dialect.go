package sqlscript

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

// Evidence is how strongly some text speaks for each of model.Dialects.
type Evidence [4]int

// The positions in Evidence.
const (
	forSQLServer = iota
	forPostgres
	forMySQL
	forSQLite
)

// The weights of a clue.
const (
	weak   = 1 // another dialect accepts it too, or it could be a name
	strong = 4
)

// sampled bounds the bytes of a text that are weighed, and decisive the lead at which weighing stops.
const (
	sampled  = 64 << 10
	decisive = 6 * strong
)

// Detect gives the dialect of one file from its text, else from its path. It is "" when neither has a hint,
// which callers take as the dialect of the file's neighbours, or else as T-SQL.
func Detect(file, text string) model.Dialect { return Weigh(text).Choose(DialectOfPath(file)) }

// Add takes in the evidence of another text. Weak clues never add up to a strong one.
func (e *Evidence) Add(other Evidence) {
	for i := range e {
		e[i] = e[i] - e[i]%strong + other[i] - other[i]%strong + max(e[i]%strong, other[i]%strong)
	}
}

// Choose gives the dialect that leads. Only a text that is decisive outweighs a hint from outside it.
func (e Evidence) Choose(hint model.Dialect) model.Dialect {
	if at := slices.Index(model.Dialects, hint); at >= 0 {
		e[at] += decisive - strong
	}
	if best := slices.Max(e[:]); best > 0 {
		return model.Dialects[slices.Index(e[:], best)]
	}
	return ""
}

// IsStrong reports whether the text has more than weak hints.
func (e Evidence) IsStrong() bool { return slices.Max(e[:]) >= strong }

// DialectOfPath reads a dialect from a file's name or its nearest folder that names one.
func DialectOfPath(file string) model.Dialect {
	for _, part := range slices.Backward(strings.Split(strings.ToLower(file), "/")) {
		if dialect := dialectOfName(part); dialect != "" {
			return dialect
		}
	}
	return ""
}

func dialectOfName(name string) model.Dialect {
	has := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(name, mark) })
	}
	words := pathWords(name)
	switch {
	case has("sqlite"):
		return model.SQLite
	case has("postgres", "pgsql", "supabase", "cockroach", "yugabyte", "timescale") || slices.Contains(words, "pg") || slices.Contains(words, "psql"):
		return model.Postgres
	case has("mysql", "mariadb"):
		return model.MySQL
	case has("sqlserver", "sql_server", "sql-server", "sql server", "mssql") || slices.Contains(words, "tsql"):
		return model.SQLServer
	}
	return ""
}

func pathWords(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r < 0x80 && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

// Weigh looks for what only one dialect writes, outside strings and comments.
func Weigh(text string) Evidence {
	text = text[:min(len(text), sampled)]
	w := weigher{Lexer: Lexer{Text: text, postgres: true}}
	banner := text[:min(len(text), 1024)]
	if strings.Contains(banner, "PostgreSQL database dump") {
		w.Evidence[forPostgres] = decisive
	}
	for _, mark := range []string{"MySQL dump", "MariaDB dump", "phpMyAdmin SQL Dump", "/*!40", "MySQL Workbench"} {
		if strings.Contains(banner, mark) {
			w.Evidence[forMySQL] = decisive
		}
	}
	for slices.Max(w.Evidence[:]) < decisive {
		token := w.Next()
		if token.Kind == End {
			break
		}
		if token.Kind == Word {
			w.weighWord(token)
		} else {
			w.weighMark(token)
		}
		w.previous = token
	}
	return w.Evidence
}

type weigher struct {
	Lexer
	Evidence
	previous Token
}

// hint counts a weak clue, but never lets weak clues add up to a strong one.
func (w *weigher) hint(dialects ...int) {
	for _, dialect := range dialects {
		if w.Evidence[dialect]%strong < strong-1 {
			w.Evidence[dialect] += weak
		}
	}
}

func (w *weigher) weighMark(token Token) {
	follows := token.Start > 0 && token.Start == w.previous.End()
	switch first := token.Text[0]; {
	case first == '[' && (!follows || w.previous.Kind == Symbol && w.previous.Text != "]") && !w.previous.Is("array") && w.byteAt(w.Offset) != ']':
		w.Offset = w.closing(token.Start, ']', false)
		if w.hint(forSQLServer); strings.EqualFold(w.Text[token.Start:w.Offset], "[dbo]") {
			w.Evidence[forSQLServer] += strong
		}
	case first == '[' && w.byteAt(w.Offset) == ']':
		w.Evidence[forPostgres] += strong
	case first == '`':
		w.Offset = w.closing(token.Start, '`', false)
		w.hint(forMySQL)
	case first == '#' && w.byteAt(w.Offset) <= ' ':
		w.Offset = lineEnd(w.Text, token.Start)
		w.hint(forMySQL)
	case first == '$' && token.Kind == String, first == '\\' && w.startsLine(token.Start),
		first == ':' && follows && w.previous.Text == ":" && w.byteAt(w.Offset)-'a' < 26 && w.byteAt(token.Start-2)-'A' >= 26:
		w.Evidence[forPostgres] += strong
	case first == ':' && w.startsLine(token.Start) && w.Peek().Is("r", "setvar"):
		w.Evidence[forSQLServer] += strong
	case first == 'N' && token.Kind == String:
		w.hint(forSQLServer)
	}
}

func (w *weigher) weighWord(token Token) {
	const longestClue = len("sp_addextendedproperty")
	if len(token.Text) > longestClue {
		return
	}
	var buffer [longestClue]byte
	for i := range len(token.Text) {
		if buffer[i] = token.Text[i]; buffer[i]-'A' < 26 {
			buffer[i] |= 0x20
		}
	}
	word := buffer[:len(token.Text)]
	dialect, isClue := w.strongClue(word, token)
	if isClue {
		w.Evidence[dialect] += strong
		return
	}
	switch string(word) {
	case "nvarchar", "bit", "top", "exec":
		w.hint(forSQLServer)
	case "unsigned", "modify":
		w.hint(forMySQL)
	case "boolean", "uuid", "now", "returning", "ilike":
		if w.previous.Text != "," && w.previous.Text != "(" {
			w.hint(forPostgres)
		}
	case "blob":
		if w.previous.IsName() {
			w.hint(forSQLite)
		}
	case "exists":
		w.weighPortableForm(w.previous.Is("not") && w.Peek().Text != "(")
	case "column":
		w.weighPortableForm(w.previous.Is("add", "rename"))
	case "to":
		w.weighPortableForm(w.previous.Is("rename"))
	case "replace":
		w.weighPortableForm(w.previous.Is("or"))
	case "integer":
		ahead := w.Lexer
		if ahead.Accept("primary") && w.Evidence[forSQLite] > 0 {
			w.hint(forSQLite)
		}
	case "datetime":
		w.Evidence[forPostgres] -= w.Evidence[forPostgres] % strong
	}
}

// weighPortableForm counts a form that every dialect but T-SQL has. SQLite's rules are the most lenient.
func (w *weigher) weighPortableForm(found bool) {
	if found {
		w.Evidence[forSQLite] = cmp.Or(w.Evidence[forSQLite], weak)
		w.Evidence[forSQLServer] -= w.Evidence[forSQLServer] % strong
	}
}

// isAtType reports whether the word just read could be a type or follow one, and so is no name of a table or column.
func (w *weigher) isAtType() bool {
	return w.previous.IsName() && w.byteAt(w.Offset) != '.' && !w.previous.Is(
		"table", "view", "index", "schema", "constraint", "column", "references", "exists", "add", "on", "as", "for", "to",
		"select", "from", "join", "into", "insert", "update", "set", "by", "where", "and", "or", "not")
}

func (w *weigher) strongClue(word []byte, token Token) (dialect int, isClue bool) {
	switch string(word) {
	case "go":
		return forSQLServer, w.isGoAt(token.Start)
	case "dbo", "sys":
		return forSQLServer, w.byteAt(w.Offset) == '.'
	case "identity":
		return forSQLServer, w.isAtType() && !w.previous.Is("replica", "drop", "restart") || w.previous.Text == ")"
	case "max":
		return forSQLServer, w.previous.Text == "(" && w.byteAt(w.Offset) == ')'
	case "declare":
		return forSQLServer, w.Peek().Kind == Variable
	case "nonclustered", "clustered", "uniqueidentifier", "datetime2", "datetimeoffset", "getdate", "getutcdate", "sysutcdatetime",
		"newid", "nocount", "ansi_nulls", "sp_rename", "sp_addextendedproperty", "nolock", "proc":
		return forSQLServer, true
	case "serial", "bigserial", "smallserial":
		return forPostgres, w.isAtType()
	case "jsonb":
		return forPostgres, w.byteAt(w.Offset) != '('
	case "timestamptz", "bytea", "plpgsql", "citext", "tsvector", "nextval", "gen_random_uuid", "uuid_generate_v4",
		"search_path", "pg_catalog":
		return forPostgres, true
	case "concurrently", "inherits":
		return forPostgres, w.previous.Is("index", ")")
	case "time":
		return forPostgres, w.previous.Is("with", "without") && w.Peek().Is("zone")
	case "public":
		return forPostgres, w.byteAt(w.Offset) == '.'
	case "extension", "domain":
		return forPostgres, w.previous.Is("create")
	case "comment":
		if w.Peek().Is("on") {
			return forPostgres, w.previous.Kind == End || w.previous.Text == ";"
		}
		return forMySQL, w.Peek().Kind == String
	case "enum":
		if w.previous.Is("as") {
			return forPostgres, true
		}
		return forMySQL, w.isAtType() && w.Peek().Text == "("
	case "key":
		ahead := w.Lexer
		isIndex := w.previous.Text == "," && ahead.Next().IsName() && ahead.Accept("(") && ahead.Peek().Kind != Number && !ahead.Peek().Is("max")
		return forMySQL, isIndex || w.previous.Is("unique", "fulltext")
	case "engine", "charset":
		return forMySQL, w.Peek().Text == "=" && (w.previous.Text == ")" || w.previous.Is("default"))
	case "delimiter":
		return forMySQL, w.startsLine(token.Start) && w.Peek().Kind != String
	case "auto_increment", "innodb", "utf8mb4", "mediumtext", "longtext", "longblob", "mediumint", "zerofill", "foreign_key_checks":
		return forMySQL, true
	case "rowid":
		return forSQLite, w.previous.Is("without")
	case "autoincrement", "pragma", "sqlite_sequence", "sqlite_master", "nocase", "strftime", "unixepoch", "fts4", "fts5":
		return forSQLite, true
	}
	return 0, false
}

// Supports reports whether the text has more than weak hints of a dialect.
func (e Evidence) Supports(dialect model.Dialect) bool {
	at := slices.Index(model.Dialects, dialect)
	return at >= 0 && e[at] >= strong
}
