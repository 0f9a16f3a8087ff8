package sqlquery

import (
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// The grammars take more than any database does, which keeps them small. This file finds the excess.

// malformed reports a flaw in a tree that parsed, unless a run-time fragment may mend it.
func (l *lowering) malformed(span statement.Span, message string) {
	l.flaw(statement.Fault{Span: span, Rule: statement.Malformed, Message: message})
}

// foreign is malformed for what some other dialect accepts.
func (l *lowering) foreign(span statement.Span, message string) {
	l.flaw(statement.Fault{Span: span, Rule: statement.Malformed, Message: message, IsOfDialect: true})
}

func (l *lowering) flaw(fault statement.Fault) {
	if len(l.gaps) == 0 && !l.script.StartsUnknown {
		l.script.Faults = append(l.script.Faults, fault)
	}
}

func (l *lowering) firstToken(i int) (statement.Span, string) {
	words := lexer{text: l.upper, at: l.span(i).Start, dialect: l.script.Dialect}
	first := words.next()
	return statement.Span{Start: first.start, End: first.end}, first.word
}

func (l *lowering) checkOrder(clause int, latest role) {
	if role := l.outline[clause].role; role < latest || role == latest && role <= whereClause {
		at, keyword := l.firstToken(clause)
		l.malformed(at, keyword+" is out of place: the order is FROM, WHERE, GROUP BY, HAVING, ORDER BY, each at most once")
	}
}

// checkJoins finds a join with no condition, and a subquery with no alias, among the sources that a capture holds.
func (l *lowering) checkJoins(parent int) {
	var unmet []int
	end, isNatural, dialect := l.span(parent).Start, false, l.script.Dialect
	for i, role := range l.children(parent) {
		switch role {
		case onClause, usingClause:
			unmet = unmet[:max(len(unmet)-1, 0)]
		case sourceOfRows, nestedJoin, lateral:
			if !isNatural && needsCondition(l.between(end, l.span(i).Start), dialect) && !isDynamic(l.text(i)) {
				unmet = append(unmet, i)
			}
		}
		isUnnamed := role == sourceOfRows && l.child(i, subquery) != 0 && l.child(i, aliasName) == 0 && l.outline[parent].role == fromClause
		if isUnnamed && (dialect == model.SQLServer || dialect == model.MySQL) {
			l.foreign(statement.Span{Start: l.span(i).End - 1, End: l.span(i).End}, "a subquery in FROM needs an alias")
		}
		end, isNatural = l.span(i).End, role == natural
	}
	if len(unmet) > 0 {
		at, _ := l.firstToken(unmet[0])
		l.foreign(at, "this JOIN has no ON")
	}
}

func needsCondition(operator string, dialect model.Dialect) bool {
	if !strings.HasSuffix(operator, "JOIn") || strings.HasPrefix(operator, "CROSs") || dialect == model.SQLite {
		return false
	}
	return dialect != model.MySQL || strings.HasPrefix(operator, "LEFt") || strings.HasPrefix(operator, "RIGHt")
}

// checkCondition knows that T-SQL has no boolean values.
func (l *lowering) checkCondition(clause int) {
	only := clause + 1
	if l.script.Dialect == model.SQLServer && only < int(l.outline[clause].after) && l.outline[only].role == column && !l.name(only).IsDynamic {
		l.foreign(l.span(only), "a column is not a condition in T-SQL; compare it with a value")
	}
}

func (l *lowering) checkUpsert(clause int) {
	switch at, keyword := l.firstToken(clause); {
	case keyword == "CONFLICT" && l.script.Dialect == model.MySQL:
		l.foreign(at, "MySQL has no ON CONFLICT; write ON DUPLICATE KEY UPDATE")
	case keyword == "DUPLICATE" && l.script.Dialect != model.MySQL:
		l.foreign(at, "only MySQL has ON DUPLICATE KEY; write ON CONFLICT")
	}
}
