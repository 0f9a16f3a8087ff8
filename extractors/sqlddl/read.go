package sqlddl

import (
	"strconv"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/source"
	"erkb/extractors/sqlscript"
	"erkb/extractors/syntax"
	"erkb/model"
)

// definition is what one DDL statement says.
type definition struct {
	changes []change
	// database is the one that the statement names, if it does.
	database string
	// table is the one that the statement creates or changes.
	table catalog.Name
	// creates is set for CREATE TABLE, whose changes all go or stay together.
	creates, replaces, ifNotExists, ifExists, isTemporary bool
	// droppedTemporaries are those that DROP TEMPORARY TABLE names.
	droppedTemporaries []string
	// query is that of CREATE TABLE … AS.
	query       string
	call        *call
	diagnostics []model.Diagnostic
}

type change struct {
	at        model.Location
	operation catalog.Operation
}

// reader turns the captures of one statement into a definition.
type reader struct {
	*definition
	script  *sqlscript.Script
	dialect model.Dialect
	span    sqlscript.Span
}

func readDefinition(job *source.Job, script *sqlscript.Script, dialect model.Dialect, s *step) *definition {
	r := reader{&definition{}, script, dialect, s.Span}
	language, text := grammarOf(dialect), r.statement()
	tree, err := language.statement.Parse(text[:headerEnd(s.head, text, dialect)])
	if err != nil {
		r.warn(model.ReadLimit, r.whole(), "%v", err)
		return r.definition
	}
	defer tree.Close()
	if tree.HasError() {
		r.reportSyntax(s.head, tree.Errors())
		return r.definition
	}
	matches, err := tree.Matches(job.Queries.Query(language.file))
	if err != nil {
		r.warn(model.ReadLimit, r.whole(), "%v", err)
	}
	for statement := range nest(matches).children() {
		r.read(statement)
	}
	return r.definition
}

func (r *reader) read(n node) {
	switch n.name() {
	case "table":
		r.createTable(n)
	case "table.alter":
		r.alterTable(n)
	case "index":
		if r.setTable(n) {
			r.index(n, nil)
		}
	case "full_text", "full_text.drop":
		r.fullText(n)
	case "index.drop":
		r.dropIndexes(n)
	case "description", "description.set", "description.drop", "call.rename", "call.add_type":
		r.call = readCall(n)
	default:
		if name := n.child("object.name"); name != nil {
			r.object(n, r.objectName(name))
		}
	}
}

// reportSyntax names the place and at most one word: a statement's text may hold a password.
func (r *reader) reportSyntax(head sqlscript.Head, faults []syntax.Node) {
	near := ""
	if len(faults) > 0 {
		offset := r.span.Start + faults[0].Start()
		if faults[0].Start() == 0 {
			offset = r.span.Start + faults[0].End()
		}
		lexer := sqlscript.NewLexer(r.script.Text[:r.span.End], r.dialect)
		lexer.Offset = offset
		switch token := lexer.Next(); token.Kind {
		case sqlscript.End:
			near = ", which ends too early or lacks a part"
		case sqlscript.Word, sqlscript.Symbol:
			near = ` near "` + token.Text[:min(len(token.Text), 64)] + `"`
			fallthrough
		default:
			near += " on line " + strconv.Itoa(r.script.At(token.Start, token.End()).Line)
		}
	}
	r.warn(model.ReadSyntax, r.whole(), "cannot read this %s statement%s; it is left out (read as %s)",
		strings.ToUpper(strings.TrimSpace(head.Verb+" "+head.Object)), near, r.dialect)
}

func (r *reader) warn(rule string, at model.Location, format string, args ...any) {
	r.diagnostics = append(r.diagnostics, model.Warn(rule, at, format, args...))
}

func (r *reader) statement() string { return r.script.Text[r.span.Start:r.span.End] }

func (r *reader) whole() model.Location { return r.script.At(r.span.Start, r.span.End) }

func (r *reader) at(n node) model.Location {
	return r.script.At(r.span.Start+n[0].Start, r.span.Start+n[0].End)
}

func (r *reader) add(n node, operation catalog.Operation) {
	r.changes = append(r.changes, change{r.at(n), operation})
}

func (r *reader) identifier(n node) string { return sqlscript.Unquote(n.text(), r.dialect) }

func (r *reader) identifiers(nodes []node) []string {
	var names []string
	for _, n := range nodes {
		names = append(names, r.identifier(n))
	}
	return names
}

// keywords gives a phrase such as "set  Null" in upper case, with single spaces.
func (r *reader) keywords(n node) string {
	return strings.ToUpper(strings.Join(strings.Fields(sqlscript.Compact(n.text(), r.dialect)), " "))
}

func (r *reader) expression(n node) string {
	return sqlscript.Unwrap(sqlscript.Compact(n.text(), r.dialect), r.dialect)
}

func (r *reader) literal(n node) string { return sqlscript.StringValue(n.text(), r.dialect) }

// objectName reads the name of what the statement acts on, and notes its database.
func (r *reader) objectName(n node) catalog.Name {
	name, database := splitName(sqlscript.NameParts(n.text(), r.dialect), r.dialect)
	if database != "" {
		r.database = database
	}
	return name
}

func (r *reader) otherName(n node) catalog.Name {
	name, _ := splitName(sqlscript.NameParts(n.text(), r.dialect), r.dialect)
	return name
}

// splitName knows that MySQL and SQLite have databases where the others have schemas.
func splitName(parts []string, dialect model.Dialect) (name catalog.Name, database string) {
	fromEnd := func(i int) string {
		if i >= len(parts) {
			return ""
		}
		return parts[len(parts)-1-i]
	}
	name = catalog.Name{Schema: fromEnd(1), Name: fromEnd(0)}
	switch {
	case dialect == model.SQLite && strings.EqualFold(name.Schema, "main"):
		return catalog.Name{Name: name.Name}, ""
	case dialect == model.MySQL || dialect == model.SQLite:
		return catalog.Name{Name: name.Name}, name.Schema
	}
	return name, fromEnd(2)
}

// setTable notes the table that a statement acts on, and reports whether it is one that the schema keeps.
func (r *reader) setTable(n node) bool {
	name := n.child("table.name")
	if name == nil {
		return false
	}
	r.table = r.objectName(name)
	switch r.dialect {
	case model.SQLServer:
		return !strings.HasPrefix(r.table.Name, "#")
	case model.SQLite:
		return !strings.HasPrefix(r.table.Name, "sqlite_") && !strings.EqualFold(r.database, "temp")
	default:
		return r.table.Schema != "pg_temp"
	}
}
