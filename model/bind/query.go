package bind

import (
	"slices"
	"strconv"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// query binds a query and gives its columns. AfterFirst, if set, is told of them once the first term is
// bound, which is when a recursive query can name itself.
func (b *binder) query(q *statement.Query, outer *scope, afterFirst func(*relation)) *relation {
	if q == nil {
		return unknown
	}
	outer = b.with(q.With, outer)
	if q.Change != nil {
		return b.change(q.Change, outer)
	}
	result, ordering := unknown, &scope{parent: outer}
	for i, term := range q.Terms {
		columns, s := b.term(term, outer)
		if i > 0 {
			result = unite(result, columns)
			continue
		}
		if result, ordering = columns, s; afterFirst != nil {
			afterFirst(columns)
		}
	}
	if len(q.Order)+len(q.Sorting) > 0 {
		b.order(q, result, ordering)
	}
	if len(q.Terms) > 0 {
		b.selectInto(q.Terms[0].Into, result)
	}
	if q.IsDocument {
		return &relation{columns: []column{{}}}
	}
	return result
}

// order binds ORDER BY and LIMIT in the scope of the first term.
func (b *binder) order(q *statement.Query, result *relation, s *scope) {
	switch isUnion := len(q.Terms) > 1; {
	case isUnion && b.dialect == model.SQLite:
		s.isOpen, s.mayOverlap = true, true // it can sort by a name from any term
	case isUnion && b.dialect != model.SQLServer:
		s = &scope{parent: s.parent, bindings: []*binding{{name: "the result", relation: result}}}
	default:
		s.mayOverlap = isUnion
	}
	s.outputs = result
	b.expressions(q.Order, s)
	if b.dialect == model.SQLServer || b.dialect == model.Postgres {
		s.outputs = nil // an alias can be a whole key, but no part of one
	}
	b.expressions(q.Sorting, s)
}

// unite keeps the names of the first term, and the types on which both agree.
func unite(first, second *relation) *relation {
	result := *first
	result.columns = slices.Clone(first.columns)
	if !second.isOpen && len(second.columns) != len(first.columns) {
		result.oddWidth = len(second.columns)
	}
	for i := range result.columns {
		c := &result.columns[i]
		if second.isOpen || i >= len(second.columns) || !strings.EqualFold(c.typeName, second.columns[i].typeName) {
			c.typeName, c.owner, c.base = "", nil, nil
		}
	}
	return &result
}

func (b *binder) selectInto(name statement.Name, columns *relation) {
	makesTable := b.dialect == model.SQLServer || b.dialect == model.Postgres && b.header == nil && len(b.script.Variables) == 0
	if name.Parts != nil && makesTable {
		b.create(name, &relation{columns: columns.columns, index: columns.index, isOpen: columns.isOpen, hasUnnamed: columns.hasUnnamed})
	}
}

// with binds common table expressions, and gives the scope in which they are known.
func (b *binder) with(tables []statement.CommonTable, outer *scope) *scope {
	if len(tables) == 0 {
		return outer
	}
	s := &scope{parent: outer, common: make(map[string]*relation, len(tables))}
	shadows := func(name statement.Name) bool {
		found, _ := b.resolve(name)
		return found != nil || b.localTable(name, outer) != nil
	}
	for _, table := range tables {
		// Outside T-SQL one can name a later one, unless a table has that name.
		if b.dialect != model.SQLServer && !shadows(table.Name) {
			s.common[strings.ToLower(table.Name.Last())] = unknown
		}
	}
	for _, table := range tables {
		key := strings.ToLower(table.Name.Last())
		publish := func(columns *relation) {
			if columns = columns.renamed(b.folded(table.Columns)); table.IsOpen {
				columns = columns.opened()
			}
			s.common[key] = columns
		}
		publish(b.query(table.Query, s, func(first *relation) {
			if b.dialect != model.SQLServer && shadows(table.Name) {
				first = unknown // without RECURSIVE the name still means the table
			}
			publish(unite(first, unknown))
		}))
	}
	return s
}

func (b *binder) term(term *statement.Select, outer *scope) (*relation, *scope) {
	s := &scope{parent: outer, isOpen: term.IsOpen}
	switch {
	case term.Nested != nil:
		s.isOpen = true // what follows the parentheses may name the sources within
		return b.query(term.Nested, outer, nil), s
	case term.Rows != nil:
		return b.rows(term.Rows, s), s
	}
	aliases := b.aliases(term)
	if b.dialect == model.SQLite {
		s.outputs = aliases
	}
	b.from(term.From, s)
	listing := s.with(s.bindings)
	if listing.outputs = nil; b.dialect == model.MySQL && slices.ContainsFunc(term.Items, hasSubquery) {
		listing.outputs = aliases
	}
	result := b.items(term.Items, listing)
	result.isOpen = result.isOpen || term.IsOpen
	if slices.ContainsFunc(term.From, func(source *statement.Source) bool { return source.AfterComma }) {
		b.joinCondition(term.Where, s, link.crossesComma)
	} else {
		b.expressions(term.Where, s)
	}
	if b.dialect != model.SQLServer {
		s.outputs = result
	}
	if b.expressions(term.Grouping, s); b.dialect == model.Postgres {
		s.outputs = nil
	}
	b.expressions(term.Having, s)
	return result, s
}

func hasSubquery(item statement.Item) bool {
	var within func(*statement.Expr) bool
	within = func(e *statement.Expr) bool {
		return e.Kind == statement.Subquery || slices.ContainsFunc(e.Args, within)
	}
	return within(item.Value)
}

// aliases are the names that the select list gives, which SQLite and MySQL let more clauses use.
func (b *binder) aliases(term *statement.Select) *relation {
	if b.dialect != model.SQLite && b.dialect != model.MySQL {
		return nil
	}
	names := &relation{}
	for _, item := range term.Items {
		if item.Alias.Parts != nil {
			names.columns = append(names.columns, column{name: item.Alias.Last()})
		}
	}
	return names.indexed()
}

func (b *binder) rows(rows []statement.Row, s *scope) *relation {
	for _, row := range rows {
		b.expressions(row.Values, s)
	}
	result := &relation{isOpen: rows[0].Width < 0}
	for i := range max(rows[0].Width, 0) {
		name := "column" + strconv.Itoa(i+1)
		if b.dialect == model.MySQL {
			name = "column_" + strconv.Itoa(i)
		}
		result.columns = append(result.columns, column{name: name, span: rows[0].Span})
	}
	return result.indexed()
}

func (b *binder) items(items []statement.Item, s *scope) *relation {
	result := &relation{columns: make([]column, 0, len(items))}
	for _, item := range items {
		e := item.Value
		if e.Kind == statement.Star {
			b.expand(&e.Name, s, result)
			continue
		}
		made := column{span: item.Span}
		if found := b.expression(e, s); found.column != nil {
			made.name, made.typeName, made.owner, made.base = found.name, found.typeName, found.owner, found.base
		}
		switch {
		case item.Alias.Parts != nil:
			made.name = b.fold(&item.Alias)
		case e.Kind != statement.Column || made.name == "" || b.dialect != model.SQLite:
			made.name = b.defaultName(e)
		}
		isMany := e.Name.IsDynamic || item.Alias.IsDynamic || e.Kind == statement.Function && strings.EqualFold(e.Name.String(), "sqlc.embed")
		result.isOpen = result.isOpen || isMany
		result.hasUnnamed = result.hasUnnamed || made.name == ""
		if !isMany {
			result.columns = append(result.columns, made)
		}
	}
	return result.indexed()
}

// defaultName is that of a column with no alias, or "".
func (b *binder) defaultName(e *statement.Expr) string {
	switch {
	case e.Kind == statement.Column:
		return b.fold(&e.Name)
	case b.dialect != model.Postgres:
		return ""
	case e.Kind == statement.Function && !strings.EqualFold(e.Name.Last(), "trim"):
		return b.fold(&e.Name)
	case e.Kind == statement.Cast && len(e.Args) == 1 && e.Args[0].Kind == statement.Column:
		return b.defaultName(e.Args[0])
	case e.Kind == statement.Number || e.Kind == statement.Text || e.Kind == statement.Equality || e.Kind == statement.Comparison:
		return "?column?"
	}
	return ""
}

// expand adds the columns that a star stands for.
func (b *binder) expand(qualifier *statement.Name, s *scope, result *relation) {
	sources := s.bindings
	if qualifier.Parts != nil {
		source, _ := s.named(qualifier.Last())
		if source == nil {
			starred := statement.Name{Span: qualifier.Span, Parts: append(slices.Clone(qualifier.Parts), "*")}
			if result.isOpen = true; !qualifier.IsDynamic && !b.isVariable(qualifier) {
				b.unknownQualifier(&starred, s)
			}
			return
		}
		sources = []*binding{{name: source.name, relation: source.relation}}
	}
	for _, each := range sources {
		if each.needsQualifier {
			continue
		}
		result.isOpen, result.hasUnnamed = result.isOpen || each.isOpen, result.hasUnnamed || each.hasUnnamed
		for _, c := range each.columns {
			if !c.isHidden && !each.merged.Has(c.name) {
				b.record(each.owner, c.name, model.Reads, qualifier.Span)
				result.columns = append(result.columns, column{name: c.name, typeName: c.typeName, owner: c.owner, base: c.base, span: qualifier.Span})
			}
		}
	}
}
