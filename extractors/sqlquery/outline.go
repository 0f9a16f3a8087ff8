package sqlquery

import (
	"errors"
	"iter"
	"slices"
	"sync"

	"erkb/extractors/syntax"
	"erkb/model/statement"
)

// role is what a capture means. Of two captures with the same span, the earlier role holds the later.
type role uint8

const (
	root role = iota
	ignored
	typeName
	aliasName
	query
	insert
	update
	deletion
	merge
	truncate
	execute
	use
	definition
	viewHeader
	routineHeader
	blockStart
	blockEnd
	commonTable
	moreColumns
	selectList
	wholeTable
	item
	values
	row
	defaultValues
	intoClause
	fromClause
	whereClause
	groupClause
	havingClause
	orderClause
	limitClause
	documentClause
	setClause
	outputClause
	upsertClause
	whenClause
	withoutTarget
	withoutSource
	target
	rowAlias
	sourceOfRows
	nestedJoin
	pivot
	comma
	onClause
	usingClause
	natural
	lateral
	assignment
	argument
	parameterName
	columnList
	columnDefinition
	columnName
	objectName
	functionName
	keywordFirst
	typeFirst
	keywordSecond
	compound
	equality
	comparison
	membership
	choice
	call
	subquery
	column
	star
	literal
	variableName
)

// captureNames is the vocabulary of the queries. docs/queries/statements.md explains it.
var captureNames = [...]string{
	ignored:          "ignore",
	typeName:         "type",
	aliasName:        "alias",
	query:            "query",
	insert:           "insert",
	update:           "update",
	deletion:         "delete",
	merge:            "merge",
	truncate:         "truncate",
	execute:          "execute",
	use:              "use",
	definition:       "definition",
	viewHeader:       "header.view",
	routineHeader:    "header.routine",
	blockStart:       "block.start",
	blockEnd:         "block.end",
	commonTable:      "cte",
	moreColumns:      "columns.more",
	selectList:       "select",
	wholeTable:       "select.table",
	item:             "select.item",
	values:           "values",
	row:              "values.row",
	defaultValues:    "values.default",
	intoClause:       "clause.into",
	fromClause:       "clause.from",
	whereClause:      "clause.where",
	groupClause:      "clause.group",
	orderClause:      "clause.order",
	havingClause:     "clause.having",
	limitClause:      "clause.limit",
	documentClause:   "clause.document",
	setClause:        "clause.set",
	outputClause:     "clause.output",
	upsertClause:     "clause.upsert",
	whenClause:       "clause.when",
	withoutTarget:    "when.no-target",
	withoutSource:    "when.no-source",
	target:           "target",
	rowAlias:         "target.row",
	sourceOfRows:     "source",
	nestedJoin:       "source.nested",
	pivot:            "source.pivot",
	comma:            "join.comma",
	onClause:         "join.on",
	usingClause:      "join.using",
	natural:          "join.natural",
	lateral:          "join.lateral",
	assignment:       "assignment",
	argument:         "argument",
	parameterName:    "argument.name",
	columnList:       "column.list",
	columnDefinition: "column.definition",
	columnName:       "column.name",
	objectName:       "object.name",
	functionName:     "function.name",
	keywordFirst:     "function.keyword-first",
	typeFirst:        "function.type-first",
	keywordSecond:    "function.keyword-second",
	compound:         "expression",
	equality:         "expression.equality",
	comparison:       "expression.comparison",
	membership:       "expression.membership",
	choice:           "expression.case",
	call:             "expression.call",
	subquery:         "expression.subquery",
	column:           "column",
	star:             "star",
	literal:          "literal",
	variableName:     "variable",
}

var rolesByName = sync.OnceValue(func() map[string]role {
	roles := make(map[string]role, len(captureNames))
	for i, name := range captureNames {
		roles[name] = role(i)
	}
	return roles
})

// maxDepth bounds recursion. A long chain of operators is as deep as it is long.
const maxDepth = 20000

var errTooDeep = errors.New("it has too long a chain of operators")

// part is a capture. Its descendants are those that follow it, up to after.
type part struct {
	start, end, after int32
	role              role
}

// outline is the captures of one tree, nested by position. Lowering sees nothing else of the tree, so the
// queries alone decide which syntax counts. Index 0 is the root, and also stands for "none".
type outline []part

func (o *outline) build(matches []syntax.Match, span statement.Span) error {
	parts := append((*o)[:0], part{start: int32(span.Start), end: int32(span.End)})
	roles := rolesByName()
	for _, match := range matches {
		for i := range match.Captures {
			capture := &match.Captures[i]
			if role := roles[capture.Name]; role != root {
				parts = append(parts, part{start: int32(span.Start + capture.Start), end: int32(span.Start + capture.End), role: role})
			}
		}
	}
	slices.SortFunc(parts[1:], func(a, b part) int {
		switch {
		case a.start != b.start:
			return int(a.start - b.start)
		case a.end != b.end:
			return int(b.end - a.end)
		}
		return int(a.role) - int(b.role)
	})
	parts = slices.Compact(parts)
	*o = parts

	open := make([]int, 1, 64)
	for i := 1; i < len(parts); i++ {
		for len(open) > 1 && parts[open[len(open)-1]].end < parts[i].end {
			parts[open[len(open)-1]].after = int32(i)
			open = open[:len(open)-1]
		}
		if open = append(open, i); len(open) > maxDepth {
			return errTooDeep
		}
	}
	for _, i := range open {
		parts[i].after = int32(len(parts))
	}
	for i, each := range parts {
		if each.role >= keywordFirst && each.role <= keywordSecond {
			o.recastArgument(i)
		}
	}
	return nil
}

// recastArgument changes the role of the argument that a capture of a function's name speaks of.
func (o outline) recastArgument(function int) {
	at, recast := int(o[function].after), ignored
	if at < len(o) && o[function].role == keywordSecond {
		at = int(o[at].after)
	}
	if o[function].role == typeFirst {
		recast = typeName
	}
	owner := function
	for owner > 0 && o[owner].role != call {
		owner--
	}
	if at < int(o[owner].after) && (o[at].role == column || o[at].role == call) {
		o[at].role = recast
	}
}

func (o outline) children(parent int) iter.Seq2[int, role] {
	return func(yield func(int, role) bool) {
		for i := parent + 1; i < int(o[parent].after); i = int(o[i].after) {
			if !yield(i, o[i].role) {
				return
			}
		}
	}
}

// child is the first child that has the role, or 0.
func (o outline) child(parent int, wanted role) int {
	for i, role := range o.children(parent) {
		if role == wanted {
			return i
		}
	}
	return 0
}

func (o outline) span(i int) statement.Span {
	return statement.Span{Start: int(o[i].start), End: int(o[i].end)}
}

func (r role) isExpression() bool { return r >= compound }

func (r role) isChange() bool { return r >= insert && r <= truncate }
