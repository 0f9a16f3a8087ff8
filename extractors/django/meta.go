package django

import (
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

func (s *state) addMeta(m *modelState) {
	for _, option := range []string{"unique_together", "index_together", "indexes", "constraints"} {
		given := m.options.Get(option)
		if given.IsSymbolic() || given != nil && given.IsOpen {
			s.Unresolved(m.at, "a part of Meta."+option)
		}
	}
	for _, group := range groups(m.options.Get("unique_together")) {
		if columns := s.columnsOf(m, group, m.placeOf(group)); columns != nil {
			orm.AddUnique(m.table, "", columns, m.placeOf(group))
		}
	}
	for _, group := range groups(m.options.Get("index_together")) {
		if columns := s.columnsOf(m, group, m.placeOf(group)); columns != nil {
			orm.AddIndex(m.table, "", columns, m.placeOf(group))
		}
	}
	for _, item := range slices.Concat(m.options.Get("indexes").List(), m.options.Get("constraints").List()) {
		if item.Is(eval.Call) {
			s.addIndexOrConstraint(m, item)
		}
	}
}

func (m *modelState) placeOf(v *eval.Value) model.Location {
	if at := v.Location(); at.File != "" {
		return at
	}
	return m.at
}

// groups reads unique_together, in which one group may stand without a list around it.
func groups(given *eval.Value) []*eval.Value {
	switch {
	case !given.Is(eval.List):
		return nil
	case given.Arg(0).Is(eval.String):
		return []*eval.Value{given}
	}
	return given.Items
}

// columnsOf maps field names, which may start with "-", to columns. It is nil if one is unknown.
func (s *state) columnsOf(m *modelState, names *eval.Value, at model.Location) []string {
	var columns []string
	for _, name := range s.NameList(names, at, "a field of this key or index") {
		f := m.field(strings.TrimPrefix(name, "-"))
		if f == nil {
			if !m.isIncomplete {
				s.Warn(model.DanglingReference, at, "%s has no field %s, so this key or index is left out", m.name, name)
			}
			return nil
		}
		columns = append(columns, f.columnName())
	}
	return columns
}

func (s *state) addIndexOrConstraint(m *modelState, item *eval.Value) {
	at, kind := m.placeOf(item), item.Name()
	name := strings.ReplaceAll(strings.ReplaceAll(item.Get("name").Str(), "%(app_label)s", strings.ToLower(m.app)), "%(class)s", m.lowerName())
	switch {
	case kind == "CheckConstraint":
		if sql := s.sql(m, item.Get("condition", "check"), at); sql != "" {
			orm.AddCheck(m.table, name, sql, at)
		}
		return
	case kind == "ExclusionConstraint":
		m.table.Constraints = append(m.table.Constraints, &model.Constraint{Name: name, Type: model.Exclude, Location: at})
		return
	case kind != "UniqueConstraint" && !strings.HasSuffix(kind, "Index"):
		s.Warn(model.ReadUnsupported, at, "%s is not a kind of index or constraint that erkb knows", kind)
		return
	}
	index := &model.Index{Name: name, IsUnique: kind == "UniqueConstraint", Location: at}
	if !index.IsUnique {
		index.Method = orm.IndexMethod(strings.TrimSuffix(kind, "Index"))
	}
	if !s.setKeys(m, index, item) {
		return
	}
	index.Includes = s.columnsOf(m, item.Get("include"), at)
	if condition := item.Get("condition"); condition.IsGiven() {
		if index.Filter = s.sql(m, condition, at); index.Filter == "" {
			return
		}
	}
	if index.IsUnique && index.Filter == "" && index.Includes == nil && len(item.Items) == 0 {
		orm.AddUnique(m.table, name, index.Columns, at)
	} else {
		m.table.Indexes = append(m.table.Indexes, index)
	}
}

// setKeys reads an index's fields or expressions, and reports whether they are all known.
func (s *state) setKeys(m *modelState, index *model.Index, item *eval.Value) bool {
	index.Columns = s.columnsOf(m, item.Get("fields"), index.Location)
	for i, column := range index.Columns {
		if strings.HasPrefix(item.Get("fields").List()[i].Str(), "-") {
			index.Descending = append(index.Descending, column)
		}
	}
	for _, key := range item.Items {
		isDescending := key.Named("desc") || key.Get("descending").IsTrue()
		if key.Named("desc", "asc") {
			key = key.Of
		} else if key.Named("OrderBy", "OpClass") {
			key = key.Arg(0)
		}
		sql := s.sql(m, key, index.Location)
		if sql == "" {
			return false
		}
		if key.Is(eval.String) || key.Named("F") {
			sql = strings.Trim(sql, "\"`")
		}
		if index.Columns = append(index.Columns, sql); isDescending {
			index.Descending = append(index.Descending, sql)
		}
	}
	return len(index.Columns) > 0
}
