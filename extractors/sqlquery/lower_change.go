package sqlquery

import (
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

func (l *lowering) change(i int) *statement.Change {
	kind, span := l.outline[i].role, l.span(i)
	c := &statement.Change{Span: span, IsMerge: kind == merge}
	for child, role := range l.children(i) {
		switch role {
		case commonTable:
			c.With = append(c.With, l.commonTable(child))
		case target:
			c.Targets = append(c.Targets, l.rowSource(child))
			c.IgnoresErrors = kind == insert && strings.Contains(l.upper[span.Start:l.span(child).Start], "IGNORE")
		case fromClause:
			if c.From = l.sources(c.From, child); len(c.From) > 0 {
				c.From[0].AfterComma = kind != merge // only a MERGE joins its sources to its target
			}
			for i := 0; kind == merge && i < len(c.From)-1; i++ {
				c.From[i].IsNested = true
			}
		case whereClause, orderClause, limitClause:
			c.Where = l.gather(c.Where, child)
			span.End = min(span.End, l.span(child).Start)
		case outputClause:
			c.Outputs = append(c.Outputs, statement.Output{
				Span: l.span(child), Items: l.items(child), Into: l.nameIn(child, objectName), Columns: l.columnNames(child)})
		case whenClause:
			c.Actions = append(c.Actions, l.action(child, l.verbOf(child)))
		case upsertClause:
			l.checkUpsert(child)
			c.Actions = append(c.Actions, l.action(child, statement.Upsert))
		case query:
			span.End = min(span.End, l.span(child).Start)
		}
	}
	c.IsOpen = l.hasGap(span.Start, span.End)
	// Outside T-SQL an UPDATE or DELETE starts with sources, the first of which it changes.
	if leading := l.sources(nil, i); len(leading) > 0 {
		c.Targets, c.From = leading[:1], append(leading[1:], c.From...)
	}
	if kind != merge {
		c.Actions = append([]*statement.Action{l.action(i, l.verbOf(i))}, c.Actions...)
	}
	return c
}

func (l *lowering) verbOf(i int) statement.Verb {
	switch {
	case l.outline[i].role == insert || l.child(i, values) != 0 || l.child(i, defaultValues) != 0:
		return statement.Insert
	case l.child(i, setClause) != 0:
		return statement.Update
	}
	return statement.Delete
}

func (l *lowering) action(i int, verb statement.Verb) *statement.Action {
	action := &statement.Action{Verb: verb, Columns: l.columnNames(i)}
	action.HasColumns = action.Columns != nil
	isWhole := l.outline[i].role.isChange()
	for child, role := range l.children(i) {
		switch {
		case role == withoutTarget:
			action.Sight = statement.SourceOnly
		case role == withoutSource:
			action.Sight = statement.TargetOnly
		case role == defaultValues:
			action.HasColumns = true
		case role == query:
			action.Rows = l.query(child)
		case role == values:
			action.Rows = &statement.Query{Span: l.span(child), Terms: []*statement.Select{l.term(child)}}
		case role == execute:
			action.Call = l.call(child)
		case role == rowAlias:
			action.RowAlias = l.rowSource(child)
		case role == setClause:
			l.assignments(action, child)
		case verb == statement.Upsert && !action.HasColumns:
			action.Conflict = l.gather(action.Conflict, child)
		case role.isExpression() || role == whereClause && !isWhole:
			action.Values = l.gather(action.Values, child)
		}
	}
	return action
}

func (l *lowering) assignments(action *statement.Action, clause int) {
	action.HasColumns = true
	for i := range l.children(clause) {
		action.Columns = append(action.Columns, l.columnNames(i)...)
		first := i + 1
		if first == int(l.outline[i].after) {
			continue
		}
		switch role := l.outline[first].role; {
		case role == columnName:
			action.Columns = append(action.Columns, l.name(first))
			if l.assign(action, i) {
				continue
			}
		case role == call && l.span(first) == l.span(i):
			// A method such as WRITE changes its column.
			if method := l.nameIn(first, functionName); len(method.Parts) > 1 {
				method.Parts = method.Parts[:len(method.Parts)-1]
				action.Columns = append(action.Columns, method)
			}
			action.Values = append(action.Values, l.compound(first))
			continue
		case role == equality && l.script.Dialect == model.SQLServer && l.child(first, column) == first+1:
			action.Columns = append(action.Columns, l.name(first+1)) // SET @variable = column = value
		}
		action.Values = l.gather(action.Values, i)
	}
}

// assign takes an assignment that starts with a column, if it is a plain "column = value".
func (l *lowering) assign(action *statement.Action, i int) bool {
	written, value := i+1, int(l.outline[i+1].after)
	if value == int(l.outline[i].after) {
		if l.span(written) == l.span(i) && !l.name(written).IsDynamic {
			l.malformed(l.span(i), `this column needs "=" and a value`)
		}
		return false
	}
	if l.between(l.span(written).End, l.span(value).Start) != "=" {
		return false
	}
	action.Assigned = append(action.Assigned, statement.Assignment{Column: len(action.Columns) - 1, Value: l.expression(value)})
	return true
}
