package sqlddl

import (
	"cmp"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// column reads a column's definition, and adds the constraints that stand on it as changes of their own.
func (r *reader) column(n node) *model.Column {
	name := n.find("column.name")
	if name == nil {
		return nil
	}
	column := &model.Column{Name: r.identifier(name), Location: r.at(n)}
	label := ""
	for part := range n.children() {
		if r.attribute(part, label, column) {
			label = ""
		} else {
			label = r.tablePart(part, label, column)
		}
	}
	if r.dialect == model.SQLServer && column.Type+column.Computed == "" && strings.EqualFold(column.Name, "timestamp") {
		column.Type = "timestamp" // the one type that needs no name
	}
	if isSerial(column.Type) && (r.dialect == model.Postgres || r.dialect == model.MySQL) {
		column.IsIdentity, column.Nullable = true, new(false)
		if r.dialect == model.MySQL {
			r.add(n, catalog.AddConstraint{Table: r.table, Constraint: model.Constraint{Type: model.Unique, Columns: []string{column.Name}}})
		}
	}
	return column
}

func isSerial(written string) bool { return serialStorage(written) != "" }

func serialStorage(written string) string {
	switch token := (sqlscript.Token{Text: written}); {
	case token.Is("serial", "serial4"):
		return "integer"
	case token.Is("bigserial", "serial8"):
		return "bigint"
	case token.Is("smallserial", "serial2"):
		return "smallint"
	}
	return ""
}

// attribute applies a capture that describes a column, and reports whether it was one.
func (r *reader) attribute(n node, label string, column *model.Column) bool {
	switch n.name() {
	case "column.name":
	case "column.type":
		column.Type = r.typeText(n.text())
	case "column.null", "column.not_null":
		column.Nullable = new(n.name() == "column.null")
	case "column.default":
		column.Default, column.DefaultName = r.expression(n.child("expression")), label
		if strings.EqualFold(column.Default, "null") && (r.dialect == model.MySQL || r.dialect == model.Postgres) {
			column.Default = ""
		}
	case "column.identity":
		r.identity(n, column)
	case "column.computed":
		column.Computed = r.expression(n.child("expression"))
	case "column.persisted":
		column.IsPersisted = true
	case "column.generated":
		column.Generated = r.keywords(n.child("value"))
	case "column.hidden":
		column.IsHidden = true
	case "column.collation":
		column.Collation = r.otherName(n.child("value")).Name
	case "description.text":
		column.Description = r.literal(n)
	case "column.drop_default":
		if column.Default, column.DefaultName = "", ""; isSerial(column.Type) {
			column.Type, column.IsIdentity = serialStorage(column.Type), false
		}
	case "column.drop_identity":
		column.IsIdentity, column.Identity, column.Generated = false, nil, ""
	case "column.drop_computed":
		column.Computed, column.IsPersisted = "", false
	default:
		return false
	}
	return true
}

func (r *reader) identity(n node, column *model.Column) {
	column.IsIdentity = true
	seed, increment := number(n.child("sequence.start")), number(n.child("sequence.increment"))
	if seed+increment != "" {
		column.Identity = &model.Identity{Seed: cmp.Or(seed, "1"), Increment: cmp.Or(increment, "1")}
	}
	if r.dialect == model.Postgres {
		column.Nullable = new(false)
	}
}

func number(n node) string {
	return strings.TrimPrefix(strings.Join(strings.Fields(n.text()), ""), "+")
}

// typeText gives a type as it is written, without quotes or needless spaces. SQL Server's have no schema.
func (r *reader) typeText(written string) string {
	if !strings.ContainsAny(written, " \n\t[\"`./") {
		return written
	}
	var text []byte
	lexer := sqlscript.NewLexer(written, r.dialect)
	var previous sqlscript.Token
	for token, inArguments := lexer.Next(), false; token.Kind != sqlscript.End; previous, token = token, lexer.Next() {
		inArguments = inArguments || token.Text == "("
		if token.Text == "." && !inArguments && r.dialect == model.SQLServer {
			text = text[:0]
			continue
		}
		if token.Kind != sqlscript.Symbol && len(text) > 0 && (previous.Kind != sqlscript.Symbol || previous.Text == ")") {
			text = append(text, ' ')
		}
		if token.Kind == sqlscript.Quoted && (r.dialect != model.MySQL || !inArguments) {
			text = append(text, sqlscript.Unquote(token.Text, r.dialect)...)
		} else {
			text = append(text, token.Text...)
		}
	}
	return string(text)
}

func (r *reader) position(n node) catalog.Position {
	position := n.child("column.position")
	return catalog.Position{First: position != nil && !position.has("value"), After: r.identifier(position.child("value"))}
}

// columns reads those of a table type or of the table that a function returns, which keep no constraints.
func (r *reader) columns(n node) []*model.Column {
	inner := reader{&definition{}, r.script, r.dialect, r.span}
	var columns []*model.Column
	for _, part := range n.all("column") {
		if column := inner.column(part); column != nil {
			columns = append(columns, column)
		}
	}
	for _, key := range n.all("primary_key") {
		if key.has("key") {
			inner.key(key, "", nil)
		}
	}
	for _, made := range inner.changes {
		if primary, ok := made.operation.(catalog.AddPrimaryKey); ok {
			for _, column := range columns {
				if model.ContainsName(primary.Key.Columns, column.Name) {
					column.IsPrimaryKey, column.Nullable = true, new(false)
				}
			}
		}
	}
	return columns
}
