package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"erkb/model"
	"erkb/model/sqltext"
	"erkb/model/suggest"
)

// Path is a chain of joins.
type Path struct {
	Tables []string `json:"tables"`
	Joins  []Join   `json:"joins"`
	// SQL is the FROM clause. It is empty when a source does not say which columns join.
	SQL string `json:"sql,omitempty"`
}

// Join is one relationship of a path, in the direction in which the path walks it.
type Join struct {
	Name string            `json:"name,omitempty"`
	Type model.Cardinality `json:"type"`
	From model.End         `json:"from"`
	To   model.End         `json:"to"`
}

// route is a way to a table, as a list that shares its start with other routes.
type route struct {
	step
	before *route
	// oddness orders routes of one length: the likeliest to be meant has the least.
	oddness int
}

// Paths returns up to limit of the shortest paths between two entities, the likeliest first.
func (x *Index) Paths(from, to *model.Entity, dialect model.Dialect, limit int) []Path {
	start := &route{step: step{to: from}}
	routes := x.shortest(start, to, limit, true)
	if routes == nil {
		routes = x.shortest(start, to, limit, false)
	}
	if routes == nil && from == to {
		routes = []*route{start}
	}
	paths := make([]Path, len(routes))
	for i, found := range routes {
		paths[i] = x.describePath(from, found.steps(), dialect)
	}
	return paths
}

// shortest searches breadth first, and keeps only the best few routes to each table.
func (x *Index) shortest(start *route, goal *model.Entity, limit int, needsColumns bool) []*route {
	reached := map[*model.Entity]bool{start.to: start.to != goal}
	level, tables := map[*model.Entity][]*route{start.to: {start}}, []*model.Entity{start.to}
	for len(tables) > 0 {
		next, nextTables := map[*model.Entity][]*route{}, []*model.Entity(nil)
		for _, table := range tables {
			for _, step := range x.steps(table) {
				isBackToItself := step.to == table && !step.isToParent
				if own, _ := step.columns(); reached[step.to] || isBackToItself || needsColumns && own == nil {
					continue
				}
				if next[step.to] == nil {
					nextTables = append(nextTables, step.to)
				}
				for _, before := range level[table] {
					next[step.to] = append(next[step.to], &route{step, before, before.oddness + step.oddness(before.step)})
				}
			}
		}
		for _, table := range nextTables {
			reached[table] = true
			slices.SortStableFunc(next[table], func(a, b *route) int { return a.oddness - b.oddness })
			next[table] = next[table][:min(limit, len(next[table]))]
		}
		if next[goal] != nil || start.to == goal {
			return next[goal]
		}
		level, tables = next, nextTables
	}
	return nil
}

func (r *route) steps() []step {
	if r.before == nil {
		return nil
	}
	return append(r.before.steps(), r.step)
}

// oddness counts against a step that pairs two children of one parent, and against a key that is not
// named after its parent or may be NULL, as "LastEditedBy" is.
func (s step) oddness(previous step) int {
	oddness := 0
	if previous.isToParent && !s.isToParent {
		oddness += 4
	}
	child, parent := s.relationship.Ends()
	if stem := stemOf(parent.Entity); !strings.HasPrefix(suggest.Fold(child.Column), stem) {
		oddness += 2
	}
	holder := s.to
	if s.isToParent {
		holder = s.from
	}
	if column := holder.Column(child.Column); column == nil || !column.IsRequired() {
		oddness++
	}
	return oddness
}

// stemOf is what a table's name shares with its singular.
func stemOf(table string) string {
	stem := suggest.Fold(table)
	for _, ending := range []string{"ies", "es", "s"} {
		if rest, found := strings.CutSuffix(stem, ending); found {
			return rest
		}
	}
	return stem
}

// columns returns the columns that join on each side, or nil where they are not known.
func (s step) columns() (own, other []string) {
	childEnd, _ := s.relationship.Ends()
	child, parent := s.from, s.to
	if !s.isToParent {
		child, parent = parent, child
	}
	keys, referenced := childEnd.Columns, s.relationship.ReferencedColumns(parent)
	if len(keys) == 0 {
		keys = markedKeys(child, parent)
	}
	if s.relationship.Type == model.ManyToMany || len(keys) == 0 || len(keys) != len(referenced) {
		return nil, nil
	}
	if s.isToParent {
		return keys, referenced
	}
	return referenced, keys
}

// markedKeys finds the columns that a diagram marks as foreign keys and names after the parent.
func markedKeys(child, parent *model.Entity) (keys []string) {
	for _, column := range child.Columns {
		if column.IsForeignKey && strings.HasPrefix(suggest.Fold(column.Name), stemOf(parent.Name)) {
			keys = append(keys, column.Name)
		}
	}
	return keys
}

func (x *Index) describePath(from *model.Entity, steps []step, dialect model.Dialect) Path {
	dialect = cmp.Or(dialect, x.Dialect(from.Database), model.SQLServer)
	taken := map[string]bool{}
	alias := newAlias(from.Name, taken)
	path := Path{Tables: []string{x.FullName(&from.Object)}, Joins: []Join{}}
	clause, isJoinable := "FROM "+tableName(dialect, from)+" AS "+alias, true
	for _, step := range steps {
		own, other := step.columns()
		previous := alias
		alias = newAlias(step.to.Name, taken)
		conditions := make([]string, len(own))
		for i := range own {
			conditions[i] = fmt.Sprintf("%s.%s = %s.%s", alias, sqltext.Name(dialect, other[i]), previous, sqltext.Name(dialect, own[i]))
		}
		clause += fmt.Sprintf("\nJOIN %s AS %s ON %s", tableName(dialect, step.to), alias, strings.Join(conditions, " AND "))
		isJoinable = isJoinable && own != nil
		path.Tables = append(path.Tables, x.FullName(&step.to.Object))
		path.Joins = append(path.Joins, Join{
			Name: step.relationship.Name, Type: step.cardinality(),
			From: model.End{Schema: step.from.Schema, Entity: step.from.Name, Columns: own},
			To:   model.End{Schema: step.to.Schema, Entity: step.to.Name, Columns: other},
		})
	}
	if isJoinable {
		path.SQL = clause
	}
	return path
}

func (s step) cardinality() model.Cardinality {
	switch {
	case s.relationship.Type == model.OneToOne || s.relationship.Type == model.ManyToMany:
		return s.relationship.Type
	case s.isToParent:
		return model.ManyToOne
	default:
		return model.OneToMany
	}
}

func tableName(dialect model.Dialect, entity *model.Entity) string {
	if entity.Schema == "" {
		return sqltext.Name(dialect, entity.Name)
	}
	return sqltext.Name(dialect, entity.Schema) + "." + sqltext.Name(dialect, entity.Name)
}

// newAlias takes a table's initials, with a number where they are taken or are a keyword.
func newAlias(table string, taken map[string]bool) string {
	var initials []rune
	previous := '_'
	for _, r := range table {
		startsWord := !unicode.IsLetter(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)
		if startsWord && r < unicode.MaxASCII && unicode.IsLetter(r) {
			initials = append(initials, unicode.ToLower(r))
		}
		previous = r
	}
	stem := cmp.Or(string(initials), "t")
	alias := stem
	for n := 2; taken[alias] || sqltext.Name(model.SQLServer, alias) != alias; n++ {
		alias = stem + strconv.Itoa(n)
	}
	taken[alias] = true
	return alias
}
