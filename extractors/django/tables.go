package django

import (
	"cmp"
	"crypto/md5"
	"encoding/hex"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// tables gives what the schema editor would create for the state.
func (s *state) tables() *model.Source {
	s.order = slices.DeleteFunc(s.order, func(m *modelState) bool { return !m.isDefined })
	hasManaged := slices.ContainsFunc(s.order, func(m *modelState) bool { return m.isManaged() && m.proxyFor == nil })
	var models []*modelState
	include := func(m *modelState) {
		if m.table == nil && m.isDefined {
			m.table = s.addTable(m)
			models = append(models, m)
		}
	}
	for _, m := range slices.Clone(s.order) {
		if m.proxyFor == nil && (m.isManaged() || !hasManaged) {
			include(m)
		}
	}
	// What a table points at must exist too, though Django may not create it or the project define it.
	for i := 0; i < len(models); i++ {
		for _, f := range models[i].fields {
			if f.target == nil {
				continue
			}
			if target := f.target.concrete(); !target.isDefined {
				s.defineContrib(target, f)
			}
			include(f.target.concrete())
		}
	}
	for _, m := range s.order {
		if table := m.concrete().table; table != nil && m.class != nil {
			table.Classes = append(table.Classes, *m.class)
		}
	}
	for _, m := range models {
		s.addColumns(m)
		s.addMeta(m)
		for _, f := range m.fields {
			if f.kind == "ManyToManyField" && f.through == nil && f.target != nil {
				s.addJoinTable(m, f)
			}
		}
	}
	s.addRawObjects()
	return s.Finish()
}

func (m *modelState) isManaged() bool { return !m.options.Get("managed").IsFalse() }

func (s *state) tableName(m *modelState) string {
	if m.table != nil {
		return m.table.Name
	}
	return s.shorten(strings.ToLower(m.app) + "_" + m.lowerName())
}

func (s *state) addTable(m *modelState) *model.Entity {
	// A schema can only be given by breaking out of the quotes: 'sales"."order'.
	name := strings.Trim(s.NameOr(m.options.Get("db_table"), s.tableName(m), m.at, "the table's name"), `"[]`)
	schema, inSchema, hasSchema := strings.Cut(strings.Replace(name, "].[", `"."`, 1), `"."`)
	if name = inSchema; !hasSchema {
		schema, name = "", schema
	}
	if shared := s.Table(schema, name); shared != nil && !m.isManaged() {
		return &model.Entity{Object: shared.Object} // another view of a table that is already there
	}
	table := s.AddTable(schema, name, m.at)
	table.Description, table.Incomplete = m.options.Get("db_table_comment").Str(), m.isIncomplete
	return table
}

// shorten ends a name that is too long for the engine with a part of its hash.
func (s *state) shorten(name string) string {
	const hashLength = 4
	limit := 63
	switch s.Dialect {
	case model.MySQL:
		limit = 64
	case model.SQLite, model.SQLServer:
		limit = 128
	}
	if len(name) <= limit {
		return name
	}
	digest := md5.Sum([]byte(name))
	return strings.ToValidUTF8(name[:limit-hashLength], "") + hex.EncodeToString(digest[:])[:hashLength]
}

func (s *state) addColumns(m *modelState) {
	fields := m.fields
	if m.options.Get("order_with_respect_to").IsTrue() {
		fields = append(slices.Clip(fields), builtField("_order", "IntegerField", m.at))
	}
	for _, f := range fields {
		if f.kind == "ManyToManyField" || f.kind == "CompositePrimaryKey" {
			continue
		}
		f.column = s.column(m, f)
		m.table.Columns = append(m.table.Columns, f.column)
		names := []string{f.column.Name}
		switch {
		case f.isKey():
		case s.Flag(f.call, "unique", false, f.at) || f.kind == "OneToOneField":
			orm.AddUnique(m.table, "", names, f.at)
		case s.Flag(f.call, "db_index", f.kind == "ForeignKey" || f.kind == "SlugField", f.at):
			orm.AddIndex(m.table, "", names, f.at)
		}
		if f.isRelation() && f.target != nil && !f.call.Get("db_constraint").IsFalse() {
			s.addForeignKey(m, f)
		}
	}
	if key := m.key(); key != nil && key.kind == "CompositePrimaryKey" {
		m.table.PrimaryKey = &model.PrimaryKey{Columns: s.columnsOf(m, eval.ListOf(key.call.Items...), key.at)}
	}
}

// referenced is the field that a relation points at, or nil if its model is not in the repository.
func (f *field) referenced() *field {
	if f.target == nil {
		return nil
	}
	return f.target.concrete().field(cmp.Or(f.call.Get("to_field").Str(), "pk"))
}

func (s *state) addForeignKey(m *modelState, f *field) {
	target := f.target.concrete()
	to := model.End{Entity: s.tableName(target), Columns: []string{cmp.Or(f.call.Get("to_field").Str(), "id")}}
	if target.table != nil {
		to.Schema = target.table.Schema
	}
	if referenced := f.referenced(); referenced != nil {
		to.Columns[0] = referenced.columnName()
	}
	key := s.AddForeignKey(m.table, []string{f.column.Name}, to, f.at)
	// Django carries out every other on_delete itself.
	if action, inDatabase := strings.CutPrefix(f.call.Arg(1, "on_delete").Name(), "DB_"); inDatabase {
		key.OnDelete = cmp.Or(orm.Action(action), model.NoAction)
	}
}

func (s *state) addJoinTable(m *modelState, f *field) {
	target := f.target
	from, to := m.lowerName(), target.lowerName()
	if from == to {
		from, to = "from_"+from, "to_"+to
	}
	join := &modelState{app: m.app, name: m.name + "_" + f.name, options: eval.Merge(), at: f.at}
	join.options.Entries.Set("db_table", cmp.Or(f.call.Get("db_table"), eval.Text(s.shorten(m.table.Name+"_"+f.name))))
	join.options.Entries.Set("unique_together", eval.ListOf(eval.Text(from), eval.Text(to)))
	join.fields = []*field{builtField("id", m.autoField, f.at, "primary_key"), builtField(from, "ForeignKey", f.at), builtField(to, "ForeignKey", f.at)}
	for i, end := range []*modelState{m, target} {
		link := join.fields[i+1]
		link.target, link.call = end, withOption(link.call, "db_constraint", cmp.Or(f.call.Get("db_constraint"), eval.Truth(true)))
	}
	join.table = s.addTable(join)
	s.addColumns(join)
	s.addMeta(join)
}
