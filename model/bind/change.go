package bind

import (
	"cmp"
	"slices"
	"strconv"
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
		result = b.output(output, target, s)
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
		seen = b.upsertScope(c.Actions[0], target, s)
	}
	b.expressions(action.Values, seen)

	writable := &scope{bindings: own.bindings}
	if b.dialect == model.MySQL && action.Verb == statement.Update {
		writable.bindings = s.bindings
	}
	isKnown := b.written(action.Columns, writable)
	if action.Verb != statement.Insert {
		return
	}
	if !c.IsMerge {
		seen = s.parent
	}
	rows := b.query(action.Rows, seen, nil)
	if action.Call != nil {
		b.call(action.Call, seen)
	}
	if !action.HasColumns {
		for _, filled := range target.columns {
			if !filled.isGenerated && target.source != nil {
				b.record(target.owner, filled.name, model.Writes, target.source.Span)
			}
		}
	}
	if !c.IsOpen && target.source != nil && !slices.ContainsFunc(action.Columns, func(name statement.Name) bool { return name.IsDynamic }) {
		if b.checkCounts(action, target, rows); isKnown && action.HasColumns {
			b.checkRequired(action.Columns, target)
		}
	}
}

// written binds the columns that are given values, and reports whether all were found.
func (b *binder) written(names []statement.Name, s *scope) bool {
	isKnown := true
	for _, name := range names {
		switch {
		case len(name.Parts) < 2 || b.dialect == model.MySQL:
		case b.dialect == model.Postgres:
			name.Parts = name.Parts[:1] // a field of a composite column
		default:
			// T-SQL takes the target's name or alias before the column, or a property after it.
			if property := name.Part(1); s.bindings[0].find(name.Last()) == nil && s.bindings[0].find(property) != nil {
				name.Parts = []string{property}
			}
			name.Parts = name.Parts[len(name.Parts)-1:]
		}
		isKnown = b.column(&name, s, model.Writes).column != nil && isKnown
	}
	return isKnown
}

func (b *binder) upsertScope(insert *statement.Action, target *binding, s *scope) *scope {
	seen := s.with(slices.Concat(s.bindings, pseudoRows(target.relation, "excluded")))
	if b.dialect != model.MySQL {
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

func (b *binder) output(output statement.Output, target *binding, s *scope) *relation {
	if b.dialect == model.SQLServer {
		// These hide a trigger's tables of the same names.
		s = &scope{parent: s, bindings: pseudoRows(target.relation, "inserted", "deleted")}
	}
	result := b.items(output.Items, s)
	if output.Into.Parts == nil {
		return result
	}
	into := &statement.Source{Span: output.Into.Span, Name: output.Into}
	receiver := &binding{name: into.Name.Last(), source: into, relation: b.table(into.Name, nil, model.Writes)}
	isKnown := b.written(output.Columns, &scope{bindings: []*binding{receiver}})
	action := &statement.Action{Columns: output.Columns, HasColumns: output.Columns != nil, Rows: &statement.Query{Span: output.Span}}
	if b.checkCounts(action, receiver, result); isKnown && action.HasColumns {
		b.checkRequired(output.Columns, receiver)
	}
	return result
}

func (b *binder) checkCounts(action *statement.Action, target *binding, rows *relation) {
	if action.Rows == nil {
		return
	}
	least, most := len(action.Columns), len(action.Columns)
	has, severity := "the column list has", model.Error
	if !action.HasColumns {
		if !target.isDeclared {
			return
		}
		least, most = b.insertable(target.relation)
		has, severity = target.label()+" takes", severityIf(target.owner == nil || target.owner.isSQL())
	}
	check := func(width int, at statement.Span, giver string) bool {
		if width >= least && width <= most || width <= 0 {
			return true
		}
		b.report(InsertCount, severity, at, "%s %s, but %s gives %s", has, counted(max(least, min(width, most)), "column"), giver, counted(width, "value")).
			about(target.owner, "")
		return false
	}
	if terms := action.Rows.Terms; len(terms) == 1 && terms[0].Rows != nil {
		// One finding is enough for a script of many rows.
		_ = slices.ContainsFunc(terms[0].Rows, func(row statement.Row) bool { return !check(row.Width, row.Span, "this row") })
	} else if !rows.isOpen {
		check(len(rows.columns), action.Rows.Span, "the query")
	}
}

// insertable is how many values an INSERT with no column list can give.
func (b *binder) insertable(table *relation) (least, most int) {
	for _, c := range table.columns {
		isOptional := c.isHidden || c.isGenerated && (strings.EqualFold(c.typeName, "rowversion") || strings.EqualFold(c.typeName, "timestamp") ||
			c.base != nil && c.base.Generated != "")
		switch {
		case isOptional:
			most++
		case !c.isGenerated || b.dialect == model.MySQL || b.dialect == model.Postgres:
			least, most = least+1, most+1
		}
	}
	if b.dialect == model.Postgres {
		least = 0 // the rest get their defaults
	}
	return least, most
}

func (b *binder) checkRequired(given []statement.Name, target *binding) {
	if !target.isDeclared || len(target.required) == 0 {
		return
	}
	isGiven := make(map[*column]bool, len(given))
	for _, name := range given {
		isGiven[target.find(name.Last())] = true
	}
	var missing []string
	for _, i := range target.required {
		if c := &target.columns[i]; !isGiven[c] {
			missing = append(missing, c.name)
		}
	}
	owner := target.owner
	if len(missing) == 0 || b.triggerMayFill(owner, missing) {
		return
	}
	// An ORM's model may not know of a default that the database has.
	b.report(MissingRequiredColumn, severityIf(owner == nil || owner.isSQL()), target.source.Name.Span,
		"%s needs a value for %s: NOT NULL, with no default", target.label(), strings.Join(missing, ", ")).about(owner, missing[0])
}

// triggerMayFill reports whether a trigger can change a row before its constraints are checked.
func (b *binder) triggerMayFill(table *object, missing []string) bool {
	if table == nil {
		return false
	}
	return slices.ContainsFunc(b.catalog.database(table.Database).triggers[strings.ToLower(table.Name)], func(trigger *model.Routine) bool {
		switch b.dialect {
		case model.SQLServer:
			return mentions(trigger, "instead")
		case model.Postgres:
			return mentions(trigger, "before") && mentions(trigger, "insert")
		}
		return mentions(trigger, "before") && mentions(trigger, strings.ToLower(missing[0]))
	})
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
