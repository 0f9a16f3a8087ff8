package erd

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"erkb/model"
)

// DBML writes tables, enums and references. DBML has no views, and refuses a table or a reference that has no columns.
func DBML(w io.Writer, kb *model.KnowledgeBase, warn Warn) error {
	s := newSheet(kb, false)
	d := &dbmlWriter{enums: map[[2]string]*enum{}}
	d.line("// %s", mark)
	if engine := map[model.Dialect]string{model.SQLServer: "SQL Server", model.Postgres: "PostgreSQL", model.MySQL: "MySQL", model.SQLite: "SQLite"}[s.dialect]; engine != "" {
		d.line("\nProject database {\n  database_type: '%s'\n}", engine)
	}
	for _, e := range s.enums {
		d.enum(e)
	}
	empty := 0
	for _, t := range s.tables {
		if len(t.Columns) > 0 {
			d.table(t)
		} else {
			d.line("\n// %s has no known columns.", visible(t.String()))
			empty++
		}
	}
	if loose := d.refs(s.links); empty+loose > 0 {
		warn("DBML needs columns, so %d of the tables and %d of the relationships are only comments", empty, loose)
	}
	return d.flush(w)
}

type dbmlWriter struct {
	output
	// enums finds an enum by its database and a name that a column's type may give it.
	enums map[[2]string]*enum
}

func (d *dbmlWriter) enum(e *enum) {
	var values []string
	seen := map[string]bool{"": true}
	for _, value := range e.Values {
		if !seen[value] {
			seen[value], values = true, append(values, dbmlName(value))
		}
	}
	if len(values) > 0 {
		d.enums[[2]string{e.Database, e.Name}], d.enums[[2]string{e.Database, e.QualifiedName()}] = e, e
		d.line("\nEnum %s {\n  %s\n}", e.join(dbmlName), strings.Join(values, "\n  "))
	}
}

func (d *dbmlWriter) table(t *table) {
	d.line("\nTable %s {", t.join(dbmlName))
	key := t.PrimaryKey
	keyIsInline := key != nil && len(key.Columns) == 1 && key.Name == ""
	var indexes, checks []string
	if key != nil && !keyIsInline && len(key.Columns) > 0 {
		indexes = append(indexes, dbmlColumns(t, key.Columns)+dbmlSettings("pk", dbmlSetting("name", key.Name)))
	}
	unique := map[*model.Column]bool{}
	for _, c := range t.Constraints {
		switch {
		case c.Type == model.Check && c.Expression != "":
			checks = append(checks, dbmlExpression(c.Expression)+dbmlSettings(dbmlSetting("name", c.Name)))
		case c.Type != model.Unique || len(c.Columns) == 0:
		case c.Name == "" && len(t.find(c.Columns)) == 1:
			unique[t.Column(c.Columns[0])] = true
		default:
			indexes = append(indexes, dbmlColumns(t, c.Columns)+dbmlSettings("unique", dbmlSetting("name", c.Name)))
		}
	}
	for _, index := range t.Indexes {
		if len(index.Columns) > 0 {
			indexes = append(indexes, dbmlIndex(t, index))
		}
	}
	for _, column := range t.Columns {
		d.column(t, column, keyIsInline && column.IsPrimaryKey, unique[column])
	}
	d.block("indexes", indexes)
	d.block("checks", checks)
	if t.Description != "" {
		d.line("\n  %s", dbmlSetting("Note", t.Description))
	}
	d.line("}")
}

func (d *dbmlWriter) block(keyword string, lines []string) {
	if len(lines) > 0 {
		d.line("\n  %s {\n    %s\n  }", keyword, strings.Join(lines, "\n    "))
	}
}

func (d *dbmlWriter) column(t *table, column *model.Column, isKey, isUnique bool) {
	kind := typeOf(column)
	if e := d.enums[[2]string{t.Database, kind}]; e != nil {
		kind = e.join(dbmlName)
	} else if !isPlainType(kind) {
		kind = dbmlQuote(kind, '"')
	}
	nullability := when(column.IsRequired() && !isKey, "not null") + when(column.Nullable != nil && *column.Nullable && !column.NullableImplied, "null")
	d.line("  %s %s%s%s", dbmlName(column.Name), kind,
		dbmlSettings(when(isKey, "pk"), when(column.IsIdentity, "increment"), nullability, when(isUnique, "unique"),
			when(column.Default != "", "default: "+dbmlDefault(column.Default)), dbmlSetting("note", column.Description)),
		when(column.Computed != "", " // computed: "+visible(column.Computed)))
}

// dbmlIndex keeps in a note what DBML has no setting for. A filter makes a unique index promise less, so
// such an index is not called unique.
func dbmlIndex(t *table, index *model.Index) string {
	isUnique := index.IsUnique && index.CoversAllValues()
	note := when(index.IsUnique && !isUnique, " UNIQUE") +
		when(len(index.Includes) > 0, " INCLUDE ("+strings.Join(index.Includes, ", ")+")") + when(index.Filter != "", " WHERE "+index.Filter)
	return dbmlColumns(t, index.Columns) + dbmlSettings(when(isUnique, "unique"), dbmlSetting("name", index.Name),
		when(isIdentifier(index.Method), "type: "+index.Method), dbmlSetting("note", strings.TrimSpace(note)))
}

// refs returns how many had to be left as comments.
func (d *dbmlWriter) refs(links []*link) (loose int) {
	d.WriteString(when(len(links) > 0, "\n"))
	written := map[[2]string]bool{}
	for _, l := range links {
		if l.from == nil {
			d.line("// %s %s %s", visible(l.child.String()), strings.Replace(string(l.Type), "one-to-many", "many-to-one", 1), visible(l.parent.String()))
			loose++
			continue
		}
		left, operator, right := dbmlEnd(l.child, l.from), ">", dbmlEnd(l.parent, l.to)
		switch l.Type {
		case model.OneToOne:
			left, operator, right = right, "-", left
		case model.ManyToMany:
			operator = "<>"
		}
		// DBML refuses a second reference between the same columns, and one from a column to itself.
		ends := [2]string{min(left, right), max(left, right)}
		d.line("%sRef%s: %s %s %s%s", when(written[ends] || left == right, "// "), when(l.Name != "", " "+dbmlName(l.Name)), left, operator, right,
			dbmlSettings(when(l.OnDelete != "", "delete: "+strings.ToLower(string(l.OnDelete))),
				when(l.OnUpdate != "", "update: "+strings.ToLower(string(l.OnUpdate)))))
		written[ends] = true
	}
	return loose
}

func dbmlEnd(t *table, columns []*model.Column) string {
	return t.join(dbmlName) + "." + dbmlColumns(t, namesOf(columns))
}

func dbmlColumns(t *table, names []string) string {
	parts := make([]string, len(names))
	for i, name := range names {
		if column := t.Column(name); column != nil {
			parts[i] = dbmlName(column.Name)
		} else {
			parts[i] = dbmlExpression(name)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func dbmlSettings(settings ...string) string {
	settings = withoutEmpty(settings...)
	return when(len(settings) > 0, " ["+strings.Join(settings, ", ")+"]")
}

func dbmlSetting(name, value string) string {
	return when(value != "", name+": "+dbmlQuote(value, '\''))
}

func dbmlDefault(sql string) string {
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(sql, "-"), ".")
	if isDigits(whole) && (!hasPoint || isDigits(fraction)) || sql == "true" || sql == "false" {
		return sql
	}
	if len(sql) >= 2 && sql[0] == '\'' && sql[len(sql)-1] == '\'' {
		if inner := sql[1 : len(sql)-1]; !strings.Contains(strings.ReplaceAll(inner, "''", ""), "'") {
			return dbmlQuote(strings.ReplaceAll(inner, "''", "'"), '\'')
		}
	}
	return dbmlExpression(sql)
}

// dbmlExpression gives MySQL's quoted names the standard quotes, since a backtick cannot be escaped.
func dbmlExpression(sql string) string { return "`" + strings.ReplaceAll(sql, "`", `"`) + "`" }

func dbmlName(name string) string {
	isASCII := !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII })
	if isASCII && isIdentifier(name) && !model.ContainsName([]string{"as", "note", "indexes", "checks", "records", "null", "true", "false", "use", "reuse"}, name) {
		return name
	}
	return dbmlQuote(name, '"')
}

func dbmlQuote(text string, quote rune) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r == '\n':
			quoted.WriteString(`\n`)
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			fmt.Fprintf(&quoted, `\u%04x`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return string(quote) + quoted.String() + string(quote)
}
