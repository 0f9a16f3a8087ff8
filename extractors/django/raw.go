package django

import (
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// rawSQL holds what RunSQL makes behind Django's back. A model's table stands in it with no columns.
type rawSQL struct {
	*orm.Replay
	standIns map[*model.Entity]*modelState
}

func (s *state) runSQL(statements *eval.Value, at model.Location) {
	if s.raw == nil {
		s.raw = &rawSQL{orm.NewReplay(s.project.job, Kind, s.Dialect, s.Machine), map[*model.Entity]*modelState{}}
		s.raw.Log = s.Log
	}
	for _, statement := range statements.List() {
		if statement.Is(eval.List) {
			statement = statement.Arg(0) // with its parameters
		}
		if statement.Named("noop") || statement.Is(eval.String) && !orm.ChangesSchema(statement.Text) {
			continue
		}
		for _, m := range s.order {
			name := catalog.Name{Name: m.options.Get("db_table").Str()}
			if name.Name == "" {
				name.Name = s.tableName(m)
			}
			if m.isDefined && m.isManaged() && strings.Contains(statement.Str(), name.Name) && s.raw.Try(at, catalog.CreateTable{Table: name, Incomplete: true}) == nil {
				s.raw.standIns[s.raw.Entity(name)] = m
			}
		}
		s.raw.SQL(statement, at)
	}
}

// addRawObjects adds the tables, views and indexes that RunSQL made. What it did to Django's own columns and
// constraints is taken to be in the state already.
func (s *state) addRawObjects() {
	if s.raw == nil {
		return
	}
	made := s.raw.Schema()
	for _, fault := range s.raw.Diagnostics {
		if strings.HasPrefix(fault.Rule, "read/") {
			s.Add(fault)
		}
	}
	for _, entity := range made.Entities {
		if m := s.raw.standIns[entity]; m != nil && m.table != nil {
			addRawIndexes(m.table, entity)
		} else if m == nil && s.Table(entity.Schema, entity.Name) == nil {
			table := s.AddTable(entity.Schema, entity.Name, entity.Origin().Location)
			entity.Object = table.Object
			*table = *entity
			for _, key := range made.Relationships {
				if key.From.Entity == entity.Name {
					s.Relationships = append(s.Relationships, key)
				}
			}
		}
	}
	s.Routines = made.Routines
}

func addRawIndexes(table, standIn *model.Entity) {
	for _, index := range standIn.Indexes {
		isGone := slices.ContainsFunc(index.Columns, func(key string) bool { return !strings.Contains(key, "(") && table.Column(key) == nil })
		if !isGone && !slices.ContainsFunc(table.Indexes, func(other *model.Index) bool { return other.Name == index.Name }) {
			table.Indexes = append(table.Indexes, index)
		}
	}
}
