package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
)

// HasOwnName is false for a database of a snapshot that only holds what no name claims.
func HasOwnName(database model.Database) bool {
	return database.Name != "" && database.Name[0] != '('
}

// pool is the databases of one dialect that have no name of their own, and no object's name in common.
type pool struct {
	dialect model.Dialect
	members []string
	objects map[string]bool
}

// nameDatabases returns a snapshot's databases, and the name in it of each of the knowledge base's. Those that
// only their paths name are pooled, since paths also decide which tables they have.
func nameDatabases(kb *model.KnowledgeBase) (databases []model.Database, names map[string]string) {
	names = map[string]string{}
	if len(kb.Metadata.Databases) == 1 {
		return []model.Database{{Dialect: kb.Metadata.Databases[0].Dialect}}, map[string]string{kb.Metadata.Databases[0].Name: ""}
	}
	var nameless []model.Database
	for _, database := range kb.Metadata.Databases {
		if database.IsNameDerived {
			nameless = append(nameless, database)
		} else {
			names[database.Name] = database.Name
			databases = append(databases, model.Database{Name: database.Name, Dialect: database.Dialect})
		}
	}
	pools, ofDialect := poolsOf(nameless, &kb.Schema), map[model.Dialect]int{}
	for _, p := range pools {
		name, word := "", cmp.Or(string(p.dialect), "unnamed")
		if ofDialect[p.dialect]++; ofDialect[p.dialect] > 1 {
			name = fmt.Sprintf("(%s %d)", word, ofDialect[p.dialect])
		} else if len(pools) > 1 {
			name = "(" + word + ")"
		}
		for _, member := range p.members {
			names[member] = name
		}
		databases = append(databases, model.Database{Name: name, Dialect: p.dialect})
	}
	slices.SortFunc(databases, func(a, b model.Database) int { return cmp.Compare(a.Name, b.Name) })
	return databases, names
}

// poolsOf gives each database to the first pool that has room for its names, in an order that their contents decide.
func poolsOf(databases []model.Database, schema *model.Schema) (pools []*pool) {
	if len(databases) == 0 {
		return nil
	}
	objects, columns := objectNames(schema), map[string][]string{}
	for _, entity := range slices.SortedFunc(slices.Values(schema.Entities), compareEntities) {
		for _, column := range entity.Columns {
			columns[entity.Database] = append(columns[entity.Database], column.Name)
		}
	}
	slices.SortStableFunc(databases, func(a, b model.Database) int {
		return cmp.Or(slices.Compare(objects[a.Name], objects[b.Name]), slices.Compare(columns[a.Name], columns[b.Name]))
	})
	for _, database := range databases {
		at := slices.IndexFunc(pools, func(p *pool) bool {
			return p.dialect == database.Dialect && !slices.ContainsFunc(objects[database.Name], func(name string) bool { return p.objects[name] })
		})
		if at < 0 {
			at, pools = len(pools), append(pools, &pool{dialect: database.Dialect, objects: map[string]bool{}})
		}
		pools[at].members = append(pools[at].members, database.Name)
		for _, name := range objects[database.Name] {
			pools[at].objects[name] = true
		}
	}
	return pools
}

// objectNames lists the names of each database's objects, sorted and in lower case.
func objectNames(s *model.Schema) map[string][]string {
	names := map[string][]string{}
	for _, o := range slices.Concat(
		converted(s.Entities, func(e *model.Entity) *model.Object { return &e.Object }),
		converted(s.Enums, func(e *model.Enum) *model.Object { return &e.Object }),
		converted(s.Routines, func(r *model.Routine) *model.Object { return &r.Object }),
		converted(s.Sequences, func(q *model.Sequence) *model.Object { return &q.Object }),
		converted(s.Synonyms, func(y *model.Synonym) *model.Object { return &y.Object }),
		converted(s.UserTypes, func(t *model.UserType) *model.Object { return &t.Object }),
	) {
		names[o.Database] = append(names[o.Database], strings.ToLower(o.QualifiedName()))
	}
	for _, list := range names {
		slices.Sort(list)
	}
	return names
}
