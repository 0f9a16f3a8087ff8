package sqlquery

import (
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// subquery is the query, or the change, that a capture holds.
func (l *lowering) subquery(i int) *statement.Query {
	for child, role := range l.children(i) {
		switch {
		case role == query:
			return l.query(child)
		case role.isChange():
			return &statement.Query{Span: l.span(child), Change: l.change(child)}
		}
	}
	return &statement.Query{Span: l.span(i)}
}

func (l *lowering) query(i int) *statement.Query {
	q := &statement.Query{Span: l.span(i)}
	term, latest := &statement.Select{}, root
	for child, role := range l.children(i) {
		switch role {
		case commonTable:
			q.With = append(q.With, l.commonTable(child))
		case selectList, wholeTable, values, subquery:
			term, latest = l.term(child), root
			q.Terms = append(q.Terms, term)
		case intoClause:
			term.Into = l.nameIn(child, objectName)
			if l.script.Dialect == model.SQLServer {
				l.script.Created.Add(term.Into.Last())
			}
		case fromClause:
			term.From = l.sources(term.From, child)
			term.IsOpen = term.IsOpen || l.hasGap(l.span(child).Start, l.span(child).End)
		case whereClause:
			l.checkCondition(child)
			term.Where = l.gather(term.Where, child)
		case groupClause:
			term.Grouping = l.gather(term.Grouping, child)
		case havingClause:
			term.Having = l.gather(term.Having, child)
		case orderClause:
			l.sortKeys(q, child)
		case limitClause:
			q.Sorting = l.gather(q.Sorting, child)
		case documentClause:
			q.IsDocument = true
		}
		if role >= fromClause && role <= limitClause {
			l.checkOrder(child, latest)
			latest = max(latest, role)
		}
	}
	return q
}

func (l *lowering) sortKeys(q *statement.Query, clause int) {
	for i, role := range l.children(clause) {
		key := l.between(l.span(i).Start, l.span(i).End)
		if role == column || l.isParenthesised(i, i+1) || strings.Contains(key, "SELECt") || strings.Contains(key, "COLLATe") {
			q.Order = l.gather(q.Order, i)
		} else {
			q.Sorting = l.gather(q.Sorting, i)
		}
	}
}

func (l *lowering) commonTable(i int) statement.CommonTable {
	table := statement.CommonTable{Name: l.nameIn(i, aliasName), Columns: l.columnNames(i), IsOpen: l.child(i, moreColumns) != 0}
	if body := l.child(i, subquery); body != 0 {
		table.Query = l.subquery(body)
	}
	return table
}

func (l *lowering) term(i int) *statement.Select {
	span := l.span(i)
	term := &statement.Select{IsOpen: l.hasGap(span.Start, span.End)}
	switch l.outline[i].role {
	case subquery:
		term.Nested = l.subquery(i)
	case values:
		term.Rows = l.rows(i)
	case wholeTable:
		term.Items = []statement.Item{{Value: l.newExpr(statement.Star, i)}}
		term.From = []*statement.Source{l.rowSource(i)}
	default:
		term.Items = l.items(i)
		if first := i + 1; first < int(l.outline[i].after) && l.outline[first].role == groupClause {
			term.Grouping = l.gather(nil, first)
		} else if first < int(l.outline[i].after) && l.outline[first].role.isExpression() {
			term.Where = l.gather(nil, first) // of TOP
		}
	}
	return term
}

// constantsKeptFor is how many bytes into a text rows keep their constants, which would fill memory in a data script.
const constantsKeptFor = 1 << 20

func (l *lowering) rows(parent int) []statement.Row {
	var rows []statement.Row
	for i := range l.children(parent) {
		span := l.span(i)
		row := statement.Row{Span: span, IsWhole: span.Start < constantsKeptFor}
		for value := range l.children(i) {
			if row.Width++; row.IsWhole {
				row.Values = append(row.Values, l.expression(value))
			} else {
				row.Values = l.gather(row.Values, value)
			}
		}
		isOpen := slices.ContainsFunc(row.Values, func(e *statement.Expr) bool { return e.Name.IsDynamic })
		if isOpen || l.source[span.End-1] != ')' || l.hasGap(span.Start, span.End-1) || strings.Contains(l.between(span.Start, span.End), ".*") {
			row.Width, row.IsWhole = -1, false
		}
		rows = append(rows, row)
	}
	return rows
}

func (l *lowering) items(parent int) []statement.Item {
	var items []statement.Item
	for i, role := range l.children(parent) {
		if role == item {
			items = append(items, l.item(i))
		}
	}
	return items
}

func (l *lowering) item(i int) statement.Item {
	found := statement.Item{Span: l.span(i), Alias: l.nameIn(i, aliasName)}
	value := i + 1
	if int(l.outline[i].after) == value || l.outline[value].role == aliasName {
		found.Value = l.newExpr(statement.Compound, i)
		return found
	}
	// T-SQL has no boolean values, so "name = value" names a column, or sets a variable.
	if left := value + 1; l.script.Dialect == model.SQLServer && l.outline[value].role == equality && int(l.outline[value].after) > left {
		if right := int(l.outline[left].after); right < int(l.outline[value].after) {
			if l.outline[left].role != variableName {
				found.Alias = l.name(left)
			}
			value = right
		}
	}
	found.Value = l.expression(value)
	if tail := l.text(value); found.Value.Kind == statement.Compound && tail[len(tail)-1] == '*' {
		found.Value.Name.IsDynamic = true // "(row).*" gives any number of columns
	}
	return found
}

// sources appends those of a FROM clause. Joins in parentheses are flattened, which only widens what a name can mean.
func (l *lowering) sources(list []*statement.Source, parent int) []*statement.Source {
	l.checkJoins(parent)
	var afterComma, isNatural, isLateral bool
	for i, role := range l.children(parent) {
		first := len(list)
		switch role {
		case comma:
			afterComma = true
		case natural:
			isNatural = true
		case lateral:
			isLateral = true
		case sourceOfRows:
			list = append(list, l.rowSource(i))
		case nestedJoin:
			list = l.nestedJoin(list, i)
		case pivot:
			list = append(list, l.pivot(i))
		case onClause, usingClause:
			if first > 0 {
				l.joinCondition(list[first-1], i)
			}
		}
		if len(list) > first {
			added := list[first]
			added.AfterComma, added.IsNatural, added.IsLateral = afterComma, isNatural, added.IsLateral || isLateral
			afterComma, isNatural, isLateral = false, false, false
		}
	}
	return list
}

func (l *lowering) joinCondition(joined *statement.Source, i int) {
	if l.outline[i].role == usingClause {
		joined.Using = append(joined.Using, l.columnNames(i)...)
	} else {
		joined.On = append(joined.On, l.compound(i))
	}
}

func (l *lowering) nestedJoin(list []*statement.Source, i int) []*statement.Source {
	alias := l.nameIn(i, aliasName)
	if alias.Parts == nil {
		first := len(list)
		list = l.sources(list, i)
		for _, inner := range list[first:] {
			inner.IsNested = true
		}
		return list
	}
	whole := &statement.Select{From: l.sources(nil, i), Items: []statement.Item{{Value: l.newExpr(statement.Star, i)}}}
	return append(list, &statement.Source{
		Span: l.span(i), Alias: alias, Columns: l.columnNames(i), IsLateral: true, Query: &statement.Query{Terms: []*statement.Select{whole}}})
}

func (l *lowering) rowSource(i int) *statement.Source {
	found := &statement.Source{Span: l.span(i), Columns: l.columnNames(i)}
	found.Definitions, found.IsOpen = l.columnDefinitions(i)
	for child, role := range l.children(i) {
		switch role {
		case objectName:
			found.Name = l.name(child)
		case aliasName:
			found.Alias = l.name(child)
		case call:
			found.Call = l.expression(child)
		case subquery:
			found.Query = l.subquery(child)
		}
	}
	return found
}

func (l *lowering) pivot(i int) *statement.Source {
	turned := &statement.Pivot{Consumed: l.gather(nil, i), Added: l.columnNames(i)}
	for child, role := range l.children(i) {
		if role == columnName {
			turned.Added = append(turned.Added, l.name(child))
		}
	}
	return &statement.Source{Span: l.span(i), Pivot: turned, Alias: l.nameIn(i, aliasName)}
}
