package bind

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// change binds an INSERT, UPDATE, DELETE, MERGE or TRUNCATE, and gives the columns that it returns.
func (b *binder) change(c *statement.Change, outer *scope) *relation {
	outer = b.with(c.With, outer)
	s := &scope{parent: outer, isOpen: c.IsOpen}
	target := &binding{relation: unknown}
	if b.namesSource(c) {
		b.from(c.From, s)
	}
	for _, written := range c.Targets {
		target = b.target(written, c, s)
	}
	if len(c.Targets) == 0 {
		s.bindings = append(s.bindings, target)
	}
	if !b.namesSource(c) {
		b.from(c.From, s)
	}
	b.expressions(c.Where, s)
	for _, action := range c.Actions {
		b.action(action, c, target, s)
	}
	result := &relation{}
	for _, output := range c.Outputs {
		result = b.output(output, c, target, s)
	}
	return result
}

// namesSource reports whether a target can be another name for something in the FROM clause.
func (b *binder) namesSource(c *statement.Change) bool {
	return !c.IsMerge && (b.dialect == model.SQLServer || b.dialect == model.MySQL && c.Actions[0].Verb == statement.Delete)
}

func (b *binder) target(written *statement.Source, c *statement.Change, s *scope) *binding {
	name := written.Name
	if b.namesSource(c) {
		isNamed := func(each *binding) bool { return len(name.Parts) == 1 && strings.EqualFold(each.name, name.Last()) }
		isSameTable := func(each *binding) bool { return sameTable(&each.source.Name, &name) }
		isUnaliased := func(each *binding) bool { return isSameTable(each) && each.source.Alias.Parts == nil }
		for _, matches := range []func(*binding) bool{isNamed, isUnaliased, isSameTable} {
			if at := slices.IndexFunc(s.bindings, matches); at >= 0 {
				b.record(s.bindings[at].owner, "", model.Writes, name.Span)
				return s.bindings[at]
			}
		}
	}
	target := &binding{name: cmp.Or(written.Alias.Last(), name.Last()), source: written, relation: unknown}
	switch {
	case written.Query != nil:
		b.source(target, s)
	case name.Parts != nil && (!c.IsOpen || len(name.Parts) > 1 || c.Actions[0].Verb == statement.Insert):
		tables := s
		if b.dialect == model.Postgres || b.dialect == model.SQLite {
			tables = nil // a common table expression cannot be changed
		}
		target.relation = b.table(name, tables, model.Writes)
	}
	s.bindings = append(s.bindings, target)
	return target
}

func sameTable(a, b *statement.Name) bool {
	return strings.EqualFold(a.Last(), b.Last()) && (a.Part(1) == "" || b.Part(1) == "" || strings.EqualFold(a.Part(1), b.Part(1)))
}

func (b *binder) action(action *statement.Action, c *statement.Change, target *binding, s *scope) {
	own := &scope{parent: s.parent, bindings: []*binding{target}}
	seen := s
	switch {
	case action.Sight == statement.TargetOnly:
		seen = own
	case action.Sight == statement.SourceOnly:
		seen = s.with(slices.DeleteFunc(slices.Clone(s.bindings), func(each *binding) bool { return each == target }))
	case action.Verb == statement.Upsert:
		b.expressions(action.Conflict, own)
		seen = b.upsertScope(c.Actions[0], target, s)
	}
	b.expressions(action.Values, seen)

	writable := &scope{bindings: own.bindings}
	if b.dialect == model.MySQL && action.Verb == statement.Update {
		writable.bindings = s.bindings
	}
	columns := b.written(action.Columns, writable, s)
	for _, assigned := range action.Assigned {
		b.checkAssignment(columns[assigned.Column], operand{assigned.Value, b.expression(assigned.Value, seen)})
	}
	if action.Verb == statement.Insert {
		if !c.IsMerge {
			seen = s.parent
		}
		b.insert(insertion{action, c, target, columns}, seen)
	}
}

// written binds the columns that are given values. One that is not known, or only in part given, is nil.
func (b *binder) written(names []statement.Name, writable, whole *scope) []*column {
	columns := make([]*column, len(names))
	for i, name := range names {
		isPart, target := false, writable.bindings[0]
		switch qualifier := name.Part(1); {
		case qualifier == "" || b.dialect == model.MySQL || name.IsDynamic:
		case b.dialect == model.Postgres:
			if name.Parts, isPart = name.Parts[:1], true; target.find(name.Last()) == nil && strings.EqualFold(target.name, name.Last()) {
				b.report(UnknownColumn, model.Error, name.Span, "PostgreSQL takes no table before a column that is set; leave out %s", name.Last())
				continue
			}
		case target.find(qualifier) != nil && target.find(name.Last()) == nil:
			name.Parts, isPart = []string{qualifier}, true // a property of the column
		default:
			if source, _ := whole.named(qualifier); source == nil && !target.isOpen && !strings.EqualFold(target.source.Name.Last(), qualifier) {
				b.unknownQualifier(&name, whole)
			}
			name.Parts = name.Parts[len(name.Parts)-1:]
		}
		if found := b.column(&name, writable, model.Writes); !isPart {
			columns[i] = found.column
		}
	}
	return columns
}

func (b *binder) upsertScope(insert *statement.Action, target *binding, s *scope) *scope {
	seen := s.with(slices.Concat(s.bindings, pseudoRows(target.relation, "excluded")))
	if b.dialect != model.MySQL {
		seen.bindings[len(seen.bindings)-1].needsQualifier = b.dialect != model.Postgres // there it makes each column ambiguous
		return seen
	}
	if alias := insert.RowAlias; alias != nil && len(alias.Columns) > 0 {
		seen.bindings = append(seen.bindings, &binding{name: alias.Alias.Last(), relation: (&relation{}).renamed(alias.Columns)})
	} else if alias != nil {
		seen.bindings = append(seen.bindings, pseudoRows(target.relation, alias.Alias.Last())...)
	}
	// MySQL's update also sees the sources of the SELECT.
	seen.isOpen = seen.isOpen || insert.Rows != nil && len(insert.Rows.Terms) > 0 && insert.Rows.Terms[0].Rows == nil
	return seen
}

func (b *binder) output(output statement.Output, c *statement.Change, target *binding, s *scope) *relation {
	if b.dialect == model.SQLServer {
		rows := pseudoRows(target.relation, "inserted", "deleted")
		if verb := c.Actions[0].Verb; verb == statement.Insert && !c.IsMerge {
			rows = rows[:1]
		} else if verb == statement.Delete && !c.IsMerge {
			rows = rows[1:]
		}
		s = &scope{parent: s, bindings: rows} // these hide a trigger's tables of the same names
	}
	result := b.items(output.Items, s)
	if output.Into.Parts == nil {
		return result
	}
	into := &statement.Source{Span: output.Into.Span, Name: output.Into}
	receiver := &binding{name: into.Name.Last(), source: into, relation: b.table(into.Name, nil, model.Writes)}
	own := &scope{bindings: []*binding{receiver}}
	action := &statement.Action{Columns: output.Columns, HasColumns: output.Columns != nil, Rows: &statement.Query{Span: output.Span}}
	b.checkInsertion(insertion{action, c, receiver, b.written(output.Columns, own, own)}, result, nil)
	return result
}
