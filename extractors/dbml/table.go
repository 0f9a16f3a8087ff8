package dbml

import (
	"slices"
	"strings"

	"erkb/model"
)

func (p *parser) table(at model.Location, list *[]*table) {
	t := &table{name: nameOf(p.path()), columns: p.columns[:0]}
	if p.takeWord("as") && p.token.isName() {
		t.alias = p.advance().value
	}
	readSettings := p.settings(func(name string) {
		if name == "note" {
			t.note = dedent(p.stringValue())
		}
	})
	if t.name.Name == "" || !readSettings {
		p.fail(at, "the table's name, and perhaps an alias and settings")
	} else if p.block(at, func() { p.tableMember(t) }) {
		t.Location, p.columns, t.columns = p.since(at), t.columns, slices.Clone(t.columns)
		*list = append(*list, t)
	}
}

// tableMember tells a keyword from a column of the same name by what follows it.
func (p *parser) tableMember(t *table) {
	at := p.here()
	if p.take("~") && p.token.isName() {
		t.columns = append(t.columns, column{partial: p.advance().value, Column: model.Column{Location: at}})
		return
	}
	if !p.token.isName() {
		t.damaged = true
		p.fail(at, "a column")
		return
	}
	first := p.advance()
	opensBlock := p.token.is("{")
	switch {
	case first.isWord("note") && p.take(":"):
		t.note = dedent(p.stringValue())
	case first.isWord("note") && opensBlock:
		p.block(at, func() { t.note = dedent(p.advance().value) })
	case first.isWord("indexes") && opensBlock:
		p.block(at, func() { p.index(t) })
	case first.isWord("checks") && opensBlock:
		p.block(at, func() { p.check(t) })
	case first.isWord("records") && (opensBlock || p.token.is("(")):
		p.skipElement()
	default:
		last := len(t.columns)
		t.columns = append(t.columns, column{Column: model.Column{Name: first.value, Location: at}})
		if c := &t.columns[last]; p.column(c) {
			c.Location = p.since(at)
		} else {
			t.columns, t.damaged = t.columns[:last], true
			p.fail(at, "a column: a name, a type, and perhaps settings in [ ]")
		}
	}
}

func (p *parser) column(c *column) bool {
	if p.token.startsLine || !p.columnType(c) {
		return false
	}
	for !p.token.startsLine && (p.token.isWord("pk") || p.token.isWord("unique")) {
		p.columnSetting(c, strings.ToLower(p.advance().value))
	}
	return p.settings(func(name string) { p.columnSetting(c, name) }) && p.atLineEnd()
}

func (p *parser) columnType(c *column) bool {
	if !p.token.isName() {
		return false
	}
	if c.Type = p.advance().value; p.take(".") {
		c.Type += "." + strings.Join(p.path(), ".")
	}
	var suffix strings.Builder
	for !p.token.startsLine && (p.token.is("(") || p.token.is("[") && p.opensArrayBound()) {
		for closed := false; !closed; p.advance() {
			if p.atLineEnd() || p.token.kind == unclosed {
				return false
			}
			closed = p.token.is(")") || p.token.is("]")
			if p.token.kind == text {
				suffix.WriteString(literal(p.token.value))
			} else {
				suffix.WriteString(p.token.value)
			}
		}
	}
	c.Type += suffix.String()
	return true
}

// opensArrayBound tells "int[]" and "int[3]" from "int[pk]".
func (p *parser) opensArrayBound() bool {
	if p.token.spaced {
		return false
	}
	next := p.peek()
	return next.is("]") || next.kind == word && strings.Trim(next.value, "0123456789") == ""
}

func (p *parser) columnSetting(c *column, name string) {
	switch name {
	case "pk", "primary key":
		c.IsPrimaryKey = true
	case "null", "not null":
		c.Nullable = new(name == "null")
	case "unique":
		c.isUnique = true
	case "increment":
		c.IsIdentity = true
	case "note":
		c.Description = dedent(p.stringValue())
	case "default":
		c.Default = p.defaultValue()
	case "check":
		if p.token.kind == expression {
			c.checks = append(c.checks, p.advance().value)
		}
	case "ref":
		r := &ref{Location: p.here()}
		if p.operator(r) && p.endpoint(&r.right) {
			c.refs = append(c.refs, r)
		} else {
			p.warn(model.ReadSyntax, r.Location, "expected >, <, - or <> and a column after ref:")
		}
	default:
		// Any name may be given a quoted value, as the author's own metadata.
		if !p.token.isString() && !p.token.is("#") {
			p.warn(model.ReadUnsupported, c.Location, "column %s has the unknown setting %q", c.Name, name)
		}
	}
}

func literal(value string) string { return "'" + strings.ReplaceAll(value, "'", "''") + "'" }

// defaultValue returns SQL.
func (p *parser) defaultValue() string {
	switch {
	case p.token.kind == expression:
		return p.advance().value
	case p.token.isWord("null"):
		return ""
	case p.token.kind == text:
		return literal(p.advance().value)
	case p.token.kind == quotedName || p.token.kind == word && p.peek().is(".") && p.token.value[0] > '9':
		return literal(nameOf(p.path()).Name)
	}
	var plain strings.Builder
	for p.token.kind == word || p.token.kind == symbol && strings.Contains("+-.()", p.token.value) {
		if plain.WriteString(p.advance().value); p.token.startsLine {
			break
		}
	}
	return plain.String()
}

func (p *parser) index(t *table) {
	i := index{Index: model.Index{Location: p.here()}}
	i.Columns = p.columnList()
	for i.Columns != nil && !p.token.startsLine && p.token.isName() { // an older form, without parentheses
		i.Columns = append(i.Columns, p.advance().value)
	}
	read := i.Columns != nil && p.settings(func(name string) {
		switch name {
		case "pk", "primary key":
			i.isPrimaryKey = true
		case "unique":
			i.IsUnique = true
		case "name":
			i.Name = p.stringValue()
		case "type":
			if !p.token.isWord("btree") {
				i.Method = strings.ToLower(p.token.value)
			}
		}
	})
	if read {
		t.indexes = append(t.indexes, i)
	} else {
		p.fail(i.Location, "an index: a column, an expression, or a list of them in ( )")
	}
}

// columnList reads one name or expression, or several in parentheses. It returns nil for anything else.
func (p *parser) columnList() (columns []string) {
	several := p.take("(")
	for p.token.isName() || p.token.kind == expression {
		if columns = append(columns, p.advance().value); !several || p.take(")") {
			return columns
		}
		if !p.take(",") {
			break
		}
	}
	return nil
}

func (p *parser) check(t *table) {
	check := model.Constraint{Type: model.Check, Location: p.here()}
	if p.token.kind == expression {
		check.Expression = p.advance().value
	}
	read := check.Expression != "" && p.settings(func(name string) {
		if name == "name" {
			check.Name = p.stringValue()
		}
	})
	if read {
		t.checks = append(t.checks, check)
	} else {
		p.fail(check.Location, "a check: an expression in backticks")
	}
}
