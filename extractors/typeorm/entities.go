package typeorm

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// maxEmbedded bounds the embedded objects of one entity, which may embed each other.
const maxEmbedded = 1000

type resolver struct {
	*orm.Builder
	naming         *naming
	schema, prefix string
	definitions    map[*eval.Value]*definition
	entities       []*entity
	// byTarget finds an entity by its class or EntitySchema, and byName by the name of that or of its table.
	byTarget map[*eval.Value]*entity
	byName   map[string]*entity
}

// entity is a table with the definitions that feed it.
type entity struct {
	*model.Entity
	root *definition
	// plainName is the table's name without the connection's prefix.
	plainName string
	parts     []part
	// columns holds those of each property path, and members the paths that have been seen.
	columns   map[string][]*model.Column
	members   map[string]bool
	relations []relation
}

// part is a class of an entity's hierarchy, or one that it embeds under a path.
type part struct {
	*definition
	path     string
	prefixes []string
	// isOptional is set for a child of single-table inheritance, whose columns other rows leave empty.
	isOptional bool
}

func readEntities(m *eval.Machine, targets []*eval.Value, settings []*eval.Value, dialect model.Dialect) *model.Source {
	if orm.First(settings, "type").Str() == "mongodb" {
		dialect = ""
	}
	r := &resolver{
		Builder: orm.NewBuilder(Kind, model.RoleModel, dialect), definitions: map[*eval.Value]*definition{},
		schema: orm.First(settings, "schema").Str(), prefix: orm.First(settings, "entityPrefix").Str(),
		byTarget: map[*eval.Value]*entity{}, byName: map[string]*entity{},
	}
	r.Machine, r.naming = m, newNaming(r.Log, orm.First(settings, "namingStrategy"))
	m.OnCall = r.naming.answer
	for _, target := range targets {
		r.entityOf(target)
	}
	for _, addsKeys := range []bool{true, false} {
		// Following a relation may add an entity that another project defines.
		for i := 0; i < len(r.entities); i++ {
			r.addJoinColumns(r.entities[i], addsKeys)
		}
	}
	for i := 0; i < len(r.entities); i++ {
		r.addJoinTables(r.entities[i])
		r.addConstraints(r.entities[i])
	}
	return r.Finish()
}

// run returns the classes and EntitySchemas of the files, in the order in which they are written.
func run(m *eval.Machine, files []string) []*eval.Value {
	var targets []*eval.Value
	m.OnClass = func(class *eval.Value) { targets = append(targets, class) }
	m.OnCall = func(call *eval.Value) *eval.Value {
		if call.Named("EntitySchema") && isTypeORM(call) {
			targets = append(targets, call)
		}
		return nil
	}
	for _, file := range files {
		m.Run(file)
	}
	m.OnClass, m.OnCall = nil, nil
	embedded := map[*eval.Value]bool{}
	for _, target := range targets {
		for _, entry := range target.Arg(0).Get("embeddeds").All() {
			embedded[entry.Value.Get("schema")] = true
		}
	}
	found := slices.DeleteFunc(targets, func(target *eval.Value) bool { return embedded[target] })
	slices.SortStableFunc(found, func(a, b *eval.Value) int {
		return cmp.Or(strings.Compare(a.At.File.Path, b.At.File.Path), cmp.Compare(a.At.Start, b.At.Start))
	})
	return found
}

// entityOf returns the entity whose table holds a class or an EntitySchema, or nil.
func (r *resolver) entityOf(target *eval.Value) *entity {
	if target.Is(eval.String) {
		return r.byName[target.Text]
	}
	d := r.definitionOf(target)
	if e := r.byTarget[target]; e != nil || d == nil || d.role == "" {
		return e
	}
	var e *entity
	if d.role == "ChildEntity" {
		if e = r.parentOf(d); e == nil {
			r.Warn(model.DanglingReference, target.Location(), "the child entity %s has no base that is an entity", d.name)
			return nil
		}
	} else {
		e = r.newEntity(d)
	}
	r.byTarget[target], r.byName[d.name] = e, e
	if class := cmp.Or(d.options.Get("target"), target); class.Is(eval.Class) {
		r.byTarget[class] = e
	}
	e.Classes = append(e.Classes, model.Class{Name: d.name, Location: target.Location()})
	for _, base := range slices.Backward(target.Lineage()) {
		r.addBase(e, base, d.role == "ChildEntity")
	}
	if d == e.root {
		r.assumeKey(e)
		r.addImplicitColumns(e)
	}
	return e
}

func (r *resolver) parentOf(child *definition) *entity {
	for _, base := range cmp.Or(child.options.Get("target"), child.value).Lineage()[1:] {
		if e := cmp.Or(r.byTarget[base], r.entityOf(base)); e != nil {
			return e
		}
	}
	return nil
}

func (r *resolver) newEntity(d *definition) *entity {
	at := d.value.Location()
	plain := r.naming.of("tableName", d.name, "")
	if given := d.options.Get("name"); given.IsTrue() || given.IsSymbolic() {
		plain = r.naming.of("tableName", d.name, r.NameOr(given, plain, at, "the table's name"))
	}
	e := &entity{
		Entity: r.AddTable(cmp.Or(d.options.Get("schema").Str(), r.schema), r.prefix+plain, at), root: d, plainName: plain,
		columns: map[string][]*model.Column{}, members: map[string]bool{},
	}
	e.Description, e.Incomplete = d.options.Get("comment").Str(), d.options.IsOpen
	if d.role == "ViewEntity" {
		e.Kind, e.Definition = model.KindView, orm.ViewDefinition(d.options.Get("expression").Str(), r.Dialect, at)
	}
	if r.byName[plain] == nil {
		r.byName[plain] = e
	}
	r.entities = append(r.entities, e)
	return e
}

func (r *resolver) addBase(e *entity, base *eval.Value, isChild bool) {
	d := r.definitionOf(base)
	switch {
	case d == nil && !isTypeORM(base) && !base.Named("Object", "AggregateRoot", "EventEmitter"):
		r.Warn(model.ReadUnresolved, e.Origin().Location, "the base %s is not in the repository, so its columns are left out", base.Name())
		e.Incomplete = true
	case d != nil && !slices.ContainsFunc(e.parts, func(p part) bool { return p.definition == d && p.path == "" }):
		r.addPart(e, part{definition: d, isOptional: isChild})
	}
}

// addPart adds the properties that no base has: in TypeORM a base's definition wins, but for its default.
func (r *resolver) addPart(e *entity, p part) {
	if len(e.parts) == maxEmbedded {
		r.Warn(model.ReadLimit, e.Origin().Location, "%s embeds more than %d objects; the rest are left out", e.Name, maxEmbedded)
	}
	if e.parts = append(e.parts, p); len(e.parts) > maxEmbedded {
		return
	}
	isNew := func(kind string, m member) bool {
		seen := e.members[kind+p.path+m.property]
		e.members[kind+p.path+m.property] = true
		return !seen
	}
	for _, m := range p.columns {
		if isNew("column ", m) {
			r.addColumn(e, p, m)
		} else if given := m.options.Get("default"); given.IsGiven() && len(e.columns[p.path+m.property]) > 0 {
			r.setDefault(e.columns[p.path+m.property][0], given)
		}
	}
	for _, m := range p.relations {
		if isNew("relation ", m) {
			e.relations = append(e.relations, relation{m, p})
		}
	}
	for _, m := range p.embedded {
		if isNew("embedded ", m) {
			r.embed(e, p, m)
		}
	}
}

func (r *resolver) embed(e *entity, outer part, m member) {
	inner := part{path: outer.path + m.property + ".", prefixes: slices.Clone(outer.prefixes), isOptional: outer.isOptional || e.root.inheritance != nil}
	if prefix := m.options.Get("prefix"); prefix == nil || prefix.Is(eval.Bool, "true") {
		inner.prefixes = append(inner.prefixes, m.property)
	} else if prefix.Str() != "" {
		inner.prefixes = append(inner.prefixes, prefix.Text)
	}
	target := r.Machine.Resolved(m.options.Get("schema"))
	if r.definitionOf(target) == nil {
		r.Unresolved(m.at, "what "+m.property+" embeds")
		e.Incomplete = true
	}
	for _, base := range slices.Backward(target.Lineage()) {
		if inner.definition = r.definitionOf(base); inner.definition != nil {
			r.addPart(e, inner)
		}
	}
}

// addImplicitColumns adds the discriminator of single-table inheritance, and the columns of a tree.
func (r *resolver) addImplicitColumns(e *entity) {
	add := func(name, typeName string, given ...*eval.Value) {
		m := member{name, eval.Merge(given...), e.Origin().Location}
		m.set("type", cmp.Or(m.options.Get("type"), eval.Text(typeName)))
		r.addColumn(e, part{}, m)
	}
	if column := e.root.inheritance.Get("column"); column.IsGiven() {
		name := cmp.Or(column.Str(), column.Get("name").Str(), "type")
		if e.columns[name] == nil {
			add(name, "varchar", column)
		}
	}
	options := func(nullable bool, initial *eval.Value) *eval.Value {
		m := member{options: eval.Merge()}
		m.set("nullable", eval.Truth(nullable))
		m.set("default", initial)
		return m.options
	}
	switch e.root.tree.Arg(0).Str() {
	case "materialized-path":
		add("mpath", "varchar", options(true, eval.Text("")))
	case "nested-set":
		add("nsleft", "int", options(false, eval.Integer(1)))
		add("nsright", "int", options(false, eval.Integer(2)))
	}
}

// assumeKey takes a decorated property "id" for the key of an entity that has none. TypeORM refuses such an
// entity, so a house decorator must add the key as the application starts.
func (r *resolver) assumeKey(e *entity) {
	isKey := func(l relation) bool { return l.options.Get("primary").IsTrue() }
	if e.Kind == model.KindView || len(orm.KeyColumns(e.Entity)) > 0 || e.columns["id"] != nil || slices.ContainsFunc(e.relations, isKey) {
		return
	}
	for _, class := range e.root.value.Lineage() {
		if !class.Is(eval.Class) {
			continue
		}
		if property := class.Class.Member("id"); property != nil && len(property.Attributes) > 0 {
			m := member{property.Name, eval.Merge(), property.NameSpan.Location()}
			m.set("primary", eval.Truth(true))
			if written := r.Machine.TypeOf(property.Type, class); orm.DesignType(written) != "" {
				m.set("designType", written)
			}
			r.addColumn(e, part{}, m)
			r.Warn(model.ReadUnresolved, m.at, "the primary column is added at run time; id is assumed")
			return
		}
	}
}
