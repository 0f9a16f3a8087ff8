package bind

import (
	"cmp"
	"slices"

	"erkb/model"
	"erkb/model/statement"
)

// from adds sources to a scope, and binds the conditions that join them.
func (b *binder) from(sources []*statement.Source, s *scope) {
	run := len(s.bindings) // where the current run of joins starts
	if len(sources) > 0 && !sources[0].AfterComma {
		run = 0
	}
	type condition struct {
		source *statement.Source
		seen   *scope
	}
	var conditions []condition
	for _, source := range sources {
		if source.AfterComma {
			run = len(s.bindings)
		}
		added := &binding{name: source.Alias.Last(), source: source}
		if source.Pivot != nil {
			added.relation = b.pivot(source.Pivot, s.with(s.bindings[run:]))
			s.bindings = s.bindings[:run:run]
		} else {
			b.source(added, s)
			b.merge(added, s.bindings[run:])
		}
		if s.bindings = append(s.bindings, added); len(source.On) > 0 {
			seen := s.with(s.bindings[run:])
			seen.parent, seen.mayOverlap = s.with(s.bindings[:run]), source.IsNested || len(source.On) > 1
			conditions = append(conditions, condition{source, seen})
		}
	}
	for _, each := range conditions {
		if b.dialect == model.SQLite {
			each.seen = s // its ON sees later sources too
		}
		for _, on := range each.source.On {
			b.joinCondition(on.Args, each.seen, func(link) bool { return true })
		}
	}
}

func (b *binder) source(added *binding, s *scope) {
	source := added.source
	switch {
	case source.Query != nil && source.IsLateral:
		added.relation = b.query(source.Query, s.with(s.bindings), nil)
	case source.Query != nil:
		added.relation = b.query(source.Query, s.parent, nil)
	case source.Call != nil:
		added.name, added.relation = cmp.Or(added.name, source.Call.Name.Last()), b.tableFunction(source, s)
	default:
		added.name, added.relation = cmp.Or(added.name, source.Name.Last()), b.table(source.Name, s, model.Reads)
		if b.dialect == model.SQLServer {
			return // a list after the alias holds hints
		}
	}
	added.relation = added.renamed(b.folded(source.Columns))
	if b.dialect == model.SQLServer && len(source.Columns) > 0 {
		added.isOpen = slices.ContainsFunc(source.Columns, func(name statement.Name) bool { return name.IsDynamic })
	}
	if source.IsOpen {
		added.relation = added.opened()
	}
}

// merge checks USING, and hides the columns that it or NATURAL makes one.
func (b *binder) merge(added *binding, earlier []*binding) {
	for i := range added.source.Using {
		name := &added.source.Using[i]
		b.column(name, &scope{bindings: earlier, mayOverlap: true}, model.Reads)
		if added.source.IsNested {
			for _, each := range earlier[min(1, len(earlier)):] {
				each.merged.Add(name.Last())
			}
		} else {
			b.column(name, &scope{bindings: []*binding{added}}, model.Reads)
		}
		added.merged.Add(name.Last())
	}
	if added.source.IsNatural {
		for _, c := range added.columns {
			if slices.ContainsFunc(earlier, func(each *binding) bool { return each.find(c.name) != nil }) {
				added.merged.Add(c.name)
			}
		}
	}
}

func (b *binder) pivot(pivot *statement.Pivot, s *scope) *relation {
	var consumed statement.Names
	var note func(list []*statement.Expr)
	note = func(list []*statement.Expr) {
		for _, e := range list {
			if note(e.Args); e.Kind == statement.Column {
				consumed.Add(e.Name.Last())
			}
		}
	}
	note(pivot.Consumed)
	b.expressions(pivot.Consumed, s)
	result := &relation{}
	for _, each := range s.bindings {
		result.isOpen = result.isOpen || each.isOpen
		for _, c := range each.columns {
			if !consumed.Has(c.name) {
				result.columns = append(result.columns, c)
			}
		}
	}
	for _, name := range pivot.Added {
		result.columns = append(result.columns, column{name: name.Last(), span: name.Span})
		result.isOpen = result.isOpen || name.IsDynamic
	}
	return result.indexed()
}
