package statement

import (
	"slices"
	"strings"
)

// Tables lists the tables and views that the script names, as written, in the order of the text. It leaves
// out aliases, common table expressions, temporary tables, variables and names known only at run time.
func (s *Script) Tables() []string {
	var w tableWalker
	for _, each := range s.Statements {
		switch each := each.(type) {
		case *Query:
			w.query(each)
		case *Change:
			w.change(each)
		case *Expr:
			w.expressions(each)
		case *Mention:
			w.add(each.Table)
		case *Definition:
			w.query(each.Query)
		}
		w.common = nil
	}
	slices.SortFunc(w.found, func(a, b Name) int { return a.Start - b.Start })
	var seen Names
	var tables []string
	for _, name := range w.found {
		if text := name.String(); !seen.Has(text) {
			seen.Add(text)
			tables = append(tables, text)
		}
	}
	return tables
}

type tableWalker struct {
	found  []Name
	common Names
}

func (w *tableWalker) add(name Name) {
	isCommon := len(name.Parts) == 1 && w.common.Has(name.Last())
	if len(name.Parts) > 0 && !name.IsDynamic && !name.IsLocal() && !isCommon {
		w.found = append(w.found, name)
	}
}

func (w *tableWalker) with(tables []CommonTable) {
	for _, table := range tables {
		w.common.Add(table.Name.Last())
		w.query(table.Query)
	}
}

func (w *tableWalker) query(q *Query) {
	if q == nil {
		return
	}
	w.with(q.With)
	if q.Change != nil {
		w.change(q.Change)
	}
	for _, term := range q.Terms {
		w.query(term.Nested)
		w.add(term.Into)
		w.sources(term.From)
		for _, item := range term.Items {
			w.expressions(item.Value)
		}
		for _, row := range term.Rows {
			w.expressions(row.Values...)
		}
		w.expressions(term.Where...)
		w.expressions(term.Grouping...)
		w.expressions(term.Having...)
	}
	w.expressions(q.Order...)
	w.expressions(q.Sorting...)
}

func (w *tableWalker) change(c *Change) {
	w.with(c.With)
	for _, target := range c.Targets {
		isAlias := func(source *Source) bool { return strings.EqualFold(source.Alias.Last(), target.Name.String()) }
		if !slices.ContainsFunc(c.From, isAlias) {
			w.add(target.Name)
		}
	}
	w.sources(c.From)
	w.expressions(c.Where...)
	for _, action := range c.Actions {
		w.query(action.Rows)
		w.expressions(action.Values...)
		for _, assigned := range action.Assigned {
			w.expressions(assigned.Value)
		}
	}
	for _, output := range c.Outputs {
		w.add(output.Into)
	}
}

func (w *tableWalker) sources(sources []*Source) {
	for _, source := range sources {
		w.add(source.Name)
		w.query(source.Query)
		w.expressions(source.Call)
		w.expressions(source.On...)
	}
}

func (w *tableWalker) expressions(list ...*Expr) {
	for _, e := range list {
		if e != nil {
			w.query(e.Query)
			w.expressions(e.Args...)
		}
	}
}
