package sqlquery

import (
	"slices"
	"strings"

	"erkb/extractors/syntax"
	"erkb/model"
	"erkb/model/statement"
)

// lowering turns captures into statements.
type lowering struct {
	outline
	// The text is kept as written, in upper case, and as the grammar saw it.
	source, upper, rewritten string
	gaps                     []int
	script                   *statement.Script

	// blocks holds each BEGIN of the batch that is still open.
	blocks []statement.Span
	// hasLostBlocks is set when a part of the batch was not read, so that its BEGINs cannot be counted.
	hasLostBlocks bool
	strayEnd      *statement.Span

	// Most of what is made is names and expressions, so these are cut from larger blocks.
	spareParts []string
	spareExprs []statement.Expr
}

func (l *lowering) lower(matches []syntax.Match, span statement.Span) error {
	if err := l.build(matches, span); err != nil {
		return err
	}
	l.statements(0)
	return nil
}

func (l *lowering) add(s statement.Statement) { l.script.Statements = append(l.script.Statements, s) }

func (l *lowering) statements(parent int) {
	for i, role := range l.children(parent) {
		switch {
		case role == query:
			l.add(l.query(i))
		case role.isChange():
			l.add(l.change(i))
		case role == execute:
			l.add(l.call(i))
		case role == definition:
			l.definition(i, l.outline[parent].role == routineHeader)
		case role == viewHeader || role == routineHeader:
			l.header(i)
		case role == use:
			l.add(&statement.Use{Database: l.nameIn(i, objectName)})
		case role == blockStart:
			l.blocks = append(l.blocks, l.span(i))
		case role == blockEnd:
			l.closeBlock(l.span(i))
		case role.isExpression():
			for _, e := range l.gather(nil, i) {
				l.add(e)
			}
		}
	}
}

func (l *lowering) closeBlock(end statement.Span) {
	if len(l.blocks) > 0 {
		l.blocks = l.blocks[:len(l.blocks)-1]
	} else if l.strayEnd == nil {
		l.strayEnd = &end
	}
}

func (l *lowering) endBatch() {
	switch {
	case l.hasLostBlocks:
	case l.strayEnd != nil:
		l.malformed(*l.strayEnd, "this END closes nothing")
	case len(l.blocks) > 0:
		l.malformed(l.blocks[0], "this BEGIN has no END")
	}
	l.blocks, l.strayEnd, l.hasLostBlocks = nil, nil, false
}

// hasGap reports whether a run-time fragment adds clauses within a span or right after it.
func (l *lowering) hasGap(start, end int) bool {
	at, _ := slices.BinarySearch(l.gaps, start)
	return at < len(l.gaps) && l.gaps[at] <= end
}

func (l *lowering) text(i int) string { return l.source[l.outline[i].start:l.outline[i].end] }

// between is the keywords and punctuation from one offset to another, as the grammar saw them: a reserved
// word ends in a small letter.
func (l *lowering) between(from, to int) string {
	return strings.TrimSpace(l.rewritten[from:max(from, to)])
}

func (l *lowering) isFollowedBy(i int, keywords ...string) bool {
	rest := strings.TrimLeft(l.rewritten[l.outline[i].end:], " ")
	return slices.ContainsFunc(keywords, func(keyword string) bool { return strings.HasPrefix(rest, keyword) })
}

func (l *lowering) name(i int) statement.Name {
	if i == 0 {
		return statement.Name{}
	}
	return l.nameAt(l.span(i))
}

func (l *lowering) nameAt(span statement.Span) statement.Name {
	const block, mostParts = 128, 4
	if cap(l.spareParts) < mostParts {
		l.spareParts = make([]string, 0, block)
	}
	found := splitName(l.source, span, l.script.Dialect, l.spareParts)
	l.spareParts, found.Parts = found.Parts[len(found.Parts):], slices.Clip(found.Parts)
	return found
}

func (l *lowering) nameIn(parent int, wanted role) statement.Name {
	return l.name(l.child(parent, wanted))
}

// columnNames are those of the parent's column list, or nil where it has none.
func (l *lowering) columnNames(parent int) []statement.Name {
	list := l.child(parent, columnList)
	if list == 0 {
		return nil
	}
	names := make([]statement.Name, 0, int(l.outline[list].after)-list-1)
	for i := range l.children(list) {
		names = append(names, l.name(i))
	}
	return names
}

func (l *lowering) header(i int) {
	header := &statement.Header{Name: l.nameIn(i, objectName), Columns: l.columnNames(i)}
	switch opening := l.upper[l.span(i).Start:max(header.Name.Start, l.span(i).Start)]; {
	case l.outline[i].role == viewHeader:
	case strings.Contains(opening, "FUNCTION"):
		header.Kind = model.Function
	case strings.Contains(opening, "TRIGGER"):
		header.Kind = model.Trigger
	default:
		header.Kind = model.Procedure
	}
	if table := l.child(i, target); table != 0 {
		header.Table = l.nameIn(table, objectName)
	}
	l.script.Created.Add(header.Name.Last())
	l.add(header)
	l.statements(i)
}

func (l *lowering) call(i int) *statement.Call {
	call := &statement.Call{Procedure: l.nameIn(i, objectName)}
	// A bare name is also how a driver is told to call a procedure with parameters of its own.
	call.IsOpen = call.Procedure.Span == l.span(i) || l.hasGap(l.span(i).Start, l.span(i).End) || isDynamic(l.text(i))
	for child, role := range l.children(i) {
		switch {
		case role == argument:
			call.Arguments = append(call.Arguments, statement.Argument{
				Span: l.span(child), Parameter: l.nameIn(child, parameterName), Value: l.argumentValue(child)})
		case role.isExpression():
			call.Arguments = append(call.Arguments, statement.Argument{Span: l.span(child), Value: l.expression(child)})
		}
	}
	return call
}

func (l *lowering) argumentValue(i int) *statement.Expr {
	for child, role := range l.children(i) {
		if role.isExpression() {
			return l.expression(child)
		}
	}
	return l.compound(i)
}

// definition passes over the default of a parameter, where a bare word is a string.
func (l *lowering) definition(i int, isParameter bool) {
	defined := &statement.Definition{Name: l.nameIn(i, objectName)}
	var isOpen bool
	if defined.Columns, isOpen = l.columnDefinitions(i); isOpen {
		l.script.Altered.Add(defined.Name.Last())
	}
	for child, role := range l.children(i) {
		switch {
		case role == typeName:
			defined.Type = l.text(child)
		case role == query:
			defined.Query = l.query(child)
		case role.isExpression() && !isParameter:
			for _, e := range l.gather(nil, child) {
				l.add(e)
			}
		}
	}
	l.add(defined)
}

// columnDefinitions are the parent's. IsOpen is set when some come from another table.
func (l *lowering) columnDefinitions(parent int) (columns []statement.ColumnDefinition, isOpen bool) {
	for i, role := range l.children(parent) {
		switch role {
		case moreColumns:
			isOpen = true
		case columnDefinition:
			name := l.nameIn(i, columnName)
			isOpen = isOpen || name.IsDynamic
			columns = append(columns, l.columnDefinition(i, name))
		}
	}
	return columns, isOpen || columns != nil && l.hasGap(l.span(parent).Start, l.span(parent).End-1)
}

func (l *lowering) columnDefinition(i int, name statement.Name) statement.ColumnDefinition {
	defined := statement.ColumnDefinition{Name: name.Last()}
	if declared := l.child(i, typeName); declared != 0 {
		defined.Type = l.text(declared)
	}
	words := lexer{text: l.upper[:l.outline[i].end], at: max(name.End, int(l.outline[i].start)), dialect: l.script.Dialect}
	hasDefault := false
	for depth, before, t := 0, "", words.next(); t.kind != endOfText; before, t = t.word, words.next() {
		depth += count(t.word == "(") - count(t.word == ")")
		switch {
		case depth > 0:
		case t.word == "IDENTITY" || t.word == "AS" || t.word == "ROWVERSION" || t.word == "TIMESTAMP" && l.script.Dialect == model.SQLServer:
			defined.IsGenerated = true
		case t.word == "DEFAULT" || t.word == "AUTO_INCREMENT" || t.word == "PRIMARY" && l.script.Dialect == model.SQLite || strings.HasSuffix(t.word, "SERIAL"):
			hasDefault = true
		case t.word == "NULL" && before == "NOT":
			defined.IsRequired = true
		}
	}
	defined.IsRequired = defined.IsRequired && !hasDefault && !defined.IsGenerated
	return defined
}
