package sqltext

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"erkb/model"
	"erkb/model/sqltype"
)

// Target spells the objects of one knowledge base in one dialect, so that a schema's script and its rows agree.
type Target struct {
	Dialect model.Dialect
	*model.Lookup
	kb       *model.KnowledgeBase
	dialects map[string]model.Dialect
	names    map[*model.Object]Qualified
	taken    map[Qualified]bool
	// The maps below are by database and by lower-case name, with and without the schema.
	enums     map[[2]string]*model.Enum
	userTypes map[[2]string]*model.UserType
	sequences map[[2]string]*model.Sequence
	routines  map[[2]string]*model.Routine
}

// Qualified is a name in the target database, unquoted.
type Qualified struct{ Schema, Name string }

// NewTarget gives each table, enum and sequence a name that is its own in the dialect.
func NewTarget(kb *model.KnowledgeBase, dialect model.Dialect) *Target {
	t := &Target{
		Dialect: dialect, Lookup: model.NewLookup(&kb.Schema), kb: kb,
		dialects: map[string]model.Dialect{}, names: map[*model.Object]Qualified{}, taken: map[Qualified]bool{},
		enums:     byName(kb.Enums, func(e *model.Enum) *model.Object { return &e.Object }),
		userTypes: byName(kb.UserTypes, func(u *model.UserType) *model.Object { return &u.Object }),
		sequences: byName(kb.Sequences, func(s *model.Sequence) *model.Object { return &s.Object }),
		routines:  byName(kb.Routines, func(r *model.Routine) *model.Object { return &r.Object }),
	}
	for _, database := range kb.Metadata.Databases {
		t.dialects[database.Name] = database.Dialect
	}
	for _, entity := range kb.Entities {
		if entity.Kind != model.KindView {
			t.name(&entity.Object)
		}
	}
	for _, enum := range kb.Enums {
		t.name(&enum.Object)
	}
	for _, sequence := range kb.Sequences {
		t.name(&sequence.Object)
	}
	return t
}

func byName[T any](items []T, object func(T) *model.Object) map[[2]string]T {
	index := make(map[[2]string]T, 2*len(items))
	for _, item := range items {
		o := object(item)
		index[nameKey(o.Database, o.Name)], index[nameKey(o.Database, o.QualifiedName())] = item, item
	}
	return index
}

func nameKey(database, name string) [2]string {
	return [2]string{database, strings.ToLower(strings.ReplaceAll(name, `"`, ""))}
}

// SourceDialect is that in which an object was defined, or "".
func (t *Target) SourceDialect(object *model.Object) model.Dialect {
	return t.dialects[object.Database]
}

// DomainChecks returns the checks of a column's domain as checks on the column.
func (t *Target) DomainChecks(entity *model.Entity, column *model.Column) (checks []string) {
	domain := t.userTypes[nameKey(entity.Database, column.Type)]
	if domain == nil {
		return nil
	}
	for _, check := range domain.Checks {
		checks = append(checks, domainValue().ReplaceAllStringFunc(check, func(token string) string {
			if token[0] == '\'' {
				return token
			}
			return Quote(model.Postgres, column.Name)
		}))
	}
	return checks
}

var domainValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)'[^']*'|\bvalue\b`) })

func (t *Target) name(object *model.Object) {
	schema, source := object.Schema, t.SourceDialect(object)
	isDefault := schema == "" || strings.EqualFold(schema, source.DefaultSchema()) || source == model.SQLite || source == model.MySQL
	if isDefault || t.Dialect.DefaultSchema() == "" {
		schema = t.Dialect.DefaultSchema()
	}
	prefix := object.Database
	if !isDefault && schema == "" {
		prefix = object.Schema
	}
	t.names[object] = Qualified{schema, t.Claim(schema, object.Name, prefix)}
}

// Claim returns a name that nothing else in the schema has: the one asked for, else with the prefix, else numbered.
func (t *Target) Claim(schema, name, prefix string) string {
	const longest = 63 // PostgreSQL cuts names to this, and MySQL refuses more than one above it
	fit := func(name string, room int) string {
		if len(name) <= room || t.Dialect == model.SQLServer || t.Dialect == model.SQLite {
			return name
		}
		return strings.ToValidUTF8(name[:room], "")
	}
	candidate := fit(name, longest)
	for n := 1; t.taken[Qualified{schema, strings.ToLower(candidate)}]; n++ {
		if candidate = fit(prefix+"_"+name, longest); n > 1 || prefix == "" {
			candidate = fmt.Sprintf("%s_%d", fit(name, longest-6), n+1)
		}
	}
	t.taken[Qualified{schema, strings.ToLower(candidate)}] = true
	return candidate
}

// Qualified is the unquoted name of a table, enum or sequence.
func (t *Target) Qualified(object *model.Object) Qualified { return t.names[object] }

// Name is the quoted name of a table, enum or sequence.
func (t *Target) Name(object *model.Object) string {
	name := t.names[object]
	if name.Schema == "" {
		return t.Quote(name.Name)
	}
	return t.Quote(name.Schema) + "." + t.Quote(name.Name)
}

// Quote quotes one name.
func (t *Target) Quote(name string) string { return Quote(t.Dialect, name) }

// Tables returns the entities that become tables: plain types do only where there is nothing else.
func (t *Target) Tables() []*model.Entity {
	byKind := map[model.EntityKind][]*model.Entity{}
	for _, entity := range t.kb.Entities {
		byKind[entity.Kind] = append(byKind[entity.Kind], entity)
	}
	if tables := byKind[model.KindTable]; tables != nil {
		return tables
	}
	return byKind[model.KindType]
}

// IsIdentity reports whether the database numbers the column. Only one of a table's columns can be such.
func (t *Target) IsIdentity(entity *model.Entity, column *model.Column) bool {
	for _, candidate := range entity.Columns {
		if !candidate.IsIdentity {
			continue
		}
		if family := t.ValueType(entity, candidate).Family; family == sqltype.Integer || family == sqltype.Decimal && t.Dialect == model.SQLServer {
			return candidate == column
		}
	}
	return false
}
