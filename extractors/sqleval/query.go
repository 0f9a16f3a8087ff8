package sqleval

import (
	"cmp"
	"strconv"
	"strings"

	"erkb/model"
	"erkb/model/expr"
)

// row maps a system view's columns to their values. A column that it lacks is unknown.
type row map[string]Value

type binding struct {
	alias string
	row   row
}

// query is a parsed SELECT over system views.
type query struct {
	items      []term
	conditions []term
	sources    []querySource
	limit      int
	// isTest is set for EXISTS, and isOpaque for a query that cannot be run.
	isTest, isOpaque bool
}

type querySource struct{ view, alias string }

func compile(selected Select, dialect model.Dialect, depth int) *query {
	q := &query{isOpaque: selected.IsComplex || len(selected.Items) == 0, limit: maxSteps}
	if depth > maxSubqueryDepth {
		return &query{isOpaque: true}
	}
	if selected.Limit != "" {
		limit, err := strconv.Atoi(selected.Limit)
		q.limit, q.isOpaque = limit, q.isOpaque || err != nil
	}
	for _, item := range selected.Items {
		value, _ := SplitAlias(item, dialect)
		q.items = append(q.items, parse(value, dialect, depth))
	}
	for _, source := range selected.From {
		view := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(strings.Join(source.Name, ".")), "dbo."), "pg_catalog.")
		q.sources = append(q.sources, querySource{view, strings.ToLower(cmp.Or(source.Alias, source.Name[len(source.Name)-1]))})
		q.isOpaque = q.isOpaque || systemView(view) == nil
	}
	for _, condition := range selected.Conditions {
		if !q.isOpaque {
			q.conditions = append(q.conditions, parse(condition, dialect, depth))
		}
	}
	return q
}

func (s *Scope) column(name string) Value {
	alias, column, isQualified := strings.Cut(name, ".")
	if !isQualified {
		column = name
	}
	for i := len(s.bound) - 1; i >= 0; i-- {
		if value, has := s.bound[i].row[column]; isQualified && s.bound[i].alias == alias || !isQualified && has {
			return value
		}
	}
	return Value{}
}

// scalar is the value of a subquery, or of EXISTS.
func (s *Scope) scalar(q *query) Value {
	result := null
	isKnown := s.eachResult(q, func(values []Value) {
		if result = values[0]; q.isTest {
			result = truth(true)
		}
	})
	switch {
	case q.isTest && result.isTrue():
	case !isKnown:
		return Value{}
	case q.isTest:
		return truth(false)
	}
	return result
}

// eachResult visits the rows that a query certainly gives, and reports whether those are all.
func (s *Scope) eachResult(q *query, visit func([]Value)) (isKnown bool) {
	if q.isOpaque {
		return false
	}
	isCount := false
	for _, item := range q.items {
		if item.tree != nil && item.tree.Kind == expr.Call {
			if isCount = strings.HasPrefix(item.tree.Text, "COUNT"); isCount && len(q.items) > 1 || item.tree.Text == "MAX" || item.tree.Text == "MIN" ||
				item.tree.Text == "SUM" || item.tree.Text == "STRING_AGG" || item.tree.Text == "GROUP_CONCAT" {
				return false
			}
		}
	}
	count := 0
	isKnown = s.join(q, 0, func() {
		if count++; isCount || count > q.limit {
			return
		}
		values := make([]Value, len(q.items))
		for i, item := range q.items {
			values[i] = s.eval(item)
		}
		visit(values)
	})
	if isCount && isKnown {
		visit([]Value{number(count)})
	}
	return isKnown
}

// join binds each source in turn. A view is asked only for the rows that the equalities so far leave,
// so a guard costs the same in a schema of any size.
func (s *Scope) join(q *query, bound int, visit func()) (isKnown bool) {
	if s.steps++; s.steps > maxSteps {
		return false
	}
	holds := make([]Value, len(q.conditions))
	for i, condition := range q.conditions {
		holds[i] = s.eval(condition)
	}
	switch all := connect(false, holds); {
	case all.isFalse() || all.kind == nullKind:
		return true
	case bound == len(q.sources):
		if all.isTrue() {
			visit()
		}
		return all.isTrue()
	}
	isKnown = true
	source := q.sources[bound]
	lookup := lookup{s.Catalog, func(column string) Value { return s.required(q, source.alias, column) }}
	for row := range systemView(source.view)(lookup) {
		s.bound = append(s.bound, binding{source.alias, row})
		isKnown = s.join(q, bound+1, visit) && isKnown
		if s.bound = s.bound[:len(s.bound)-1]; s.steps > maxSteps {
			return false
		}
	}
	return isKnown
}

// required is the value that the query's conditions demand of a column, if they do.
func (s *Scope) required(q *query, alias, column string) Value {
	for _, condition := range q.conditions {
		if condition.tree == nil {
			continue
		}
		parts := []*expr.Node{condition.tree}
		if condition.tree.Kind == expr.And {
			parts = condition.tree.Args
		}
		for _, part := range parts {
			for side := 0; side < 2 && part.Kind == expr.Binary && part.Text == "="; side++ {
				name := part.Args[side]
				if name.Kind != expr.Column || !strings.EqualFold(name.Text, column) && !strings.EqualFold(name.Text, alias+"."+column) {
					continue
				}
				if value := s.evalNode(part.Args[1-side], condition); value.kind != unknownKind {
					return value
				}
			}
		}
	}
	return Value{}
}
