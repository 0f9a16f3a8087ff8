package typeorm

import (
	"cmp"
	"slices"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

type relation struct {
	member
	part part
}

func (l relation) is(kind string) bool { return l.options.Get("type").Str() == kind }

func (l relation) hasForeignKeys() bool {
	return !l.options.Get("createForeignKeyConstraints").IsFalse()
}

// target finds the entity at the other end, and reports one that is not known.
func (r *resolver) target(m member) *entity {
	target := r.entityOf(r.Machine.Resolved(m.options.Get("target")))
	if target == nil {
		r.Warn(model.ReadUnresolved, m.at, "the entity that this relation points at is not in the repository, so its columns are left out")
	}
	return target
}

// joinSpecs lists the options of each join column; true stands for none.
func joinSpecs(given *eval.Value) []*eval.Value {
	return slices.DeleteFunc(slices.Clone(given.List()), func(spec *eval.Value) bool { return !spec.Is(eval.Dict) })
}

// referenced gives the columns that join columns point at: those that they name, or else the primary key.
func (r *resolver) referenced(target *entity, specs []*eval.Value, at model.Location) []*model.Column {
	names := eval.ListOf()
	for _, spec := range specs {
		if name := spec.Get("referencedColumnName"); name.IsGiven() {
			names.Items = append(names.Items, name)
		}
	}
	if len(names.Items) > 0 {
		return r.columnsAt(target, "", names, at)
	}
	key := orm.KeyColumns(target.Entity)
	if len(key) == 0 {
		r.Warn(model.ReadUnresolved, target.Origin().Location, "%s has no primary column in the source, so the relations to it are left out", target.Name)
	}
	return key
}

// givenName is the name that one of the options gives to the join column for a referenced column.
func givenName(specs []*eval.Value, referenced *model.Column) string {
	for _, spec := range specs {
		if name := spec.Get("name").Str(); name != "" && cmp.Or(spec.Get("referencedColumnName").Str(), referenced.Property) == referenced.Property {
			return name
		}
	}
	return ""
}

// addJoinColumns adds either the relations that are part of the primary key, which others may point at, or the rest.
func (r *resolver) addJoinColumns(e *entity, addsKeys bool) {
	for _, l := range e.relations {
		join := l.options.Get("joinColumn")
		if l.options.Get("primary").IsTrue() != addsKeys || !l.is("many-to-one") && (!l.is("one-to-one") || !join.IsTrue()) {
			continue
		}
		target := r.target(l.member)
		if target == nil {
			e.Incomplete = true
			continue
		}
		specs := joinSpecs(join)
		referenced := r.referenced(target, specs, l.at)
		var columns []*model.Column
		for _, to := range referenced {
			name := givenName(specs, to)
			if name == "" {
				name = r.naming.of("joinColumnName", l.property, to.Property)
			}
			columns = append(columns, r.joinColumn(e, l, name, to))
		}
		e.columns[l.part.path+l.property], e.Incomplete = columns, e.Incomplete || len(columns) == 0
		if len(columns) == 0 || !l.hasForeignKeys() {
			continue
		}
		r.addForeignKey(e.Entity, columns, target, referenced, l.member, orm.First(specs, "foreignKeyConstraintName").Str())
		if names := orm.ColumnNames(columns); l.is("one-to-one") && slices.ContainsFunc(columns, func(c *model.Column) bool { return !c.IsPrimaryKey }) {
			orm.AddUnique(e.Entity, r.naming.constraint("relationConstraintName", e.Name, names), names, l.at)
		}
	}
}

// joinColumn finds the column that a property already declares under the name, or adds one.
func (r *resolver) joinColumn(e *entity, l relation, name string, to *model.Column) *model.Column {
	name = r.naming.name("columnName", eval.Text(l.property), eval.Text(name), texts(l.part.prefixes))
	column := e.Column(name)
	if column == nil || column.Name != name {
		isKey := l.options.Get("primary").IsTrue()
		column = &model.Column{
			Name: name, Property: l.part.path + l.property, IsPrimaryKey: isKey, Location: l.at,
			Nullable: new(r.Flag(l.options, "nullable", true, l.at) && !isKey),
		}
		e.Columns = append(e.Columns, column)
	}
	orm.CopyType(column, to)
	return column
}

func (r *resolver) addForeignKey(child *model.Entity, from []*model.Column, parent *entity, to []*model.Column, m member, name string) {
	key := r.AddForeignKey(child, orm.ColumnNames(from), orm.End(parent.Entity, orm.ColumnNames(to)...), m.at)
	if key.Name = name; name == "" {
		key.Name = r.naming.name("foreignKeyName", eval.Text(child.Name), texts(key.From.Columns), eval.Text(parent.Name), texts(key.To.Columns))
	}
	key.OnDelete = cmp.Or(orm.Action(m.options.Get("onDelete").Str()), model.NoAction)
	key.OnUpdate = cmp.Or(orm.Action(m.options.Get("onUpdate").Str()), model.NoAction)
	key.IsLogical = child.Kind == model.KindView || parent.Kind == model.KindView
}

// side is one half of a join table.
type side struct {
	target     *entity
	referenced []*model.Column
	names      []string
	// actions holds onDelete and onUpdate.
	actions member
	keyName string
}

func cascading(at model.Location) member {
	m := member{options: eval.Merge(), at: at}
	m.set("onDelete", eval.Text("CASCADE"))
	m.set("onUpdate", eval.Text("CASCADE"))
	return m
}

func (r *resolver) addJoinTables(e *entity) {
	for _, l := range e.relations {
		if join := l.options.Get("joinTable"); l.is("many-to-many") && join.IsTrue() {
			if target := r.target(l.member); target != nil {
				r.addJoinTable(e, target, l, join)
			}
		}
	}
	if e.root.tree.Arg(0).Str() == "closure-table" {
		r.addClosureTable(e)
	}
}

func (r *resolver) addJoinTable(owner, target *entity, l relation, join *eval.Value) {
	half := func(e *entity, specs []*eval.Value, method string, actions member) side {
		s := side{target: e, referenced: r.referenced(e, specs, l.at), actions: actions, keyName: orm.First(specs, "foreignKeyConstraintName").Str()}
		for _, to := range s.referenced {
			s.names = append(s.names, cmp.Or(givenName(specs, to), r.naming.of(method, e.plainName, to.Property, to.Name)))
		}
		return s
	}
	own, other := cascading(l.at), cascading(l.at)
	own.options = eval.Merge(own.options, l.options)
	inverse := r.propertyPath(l.options.Get("inverseSide"))
	if i := slices.IndexFunc(target.relations, func(back relation) bool { return back.part.path+back.property == inverse }); i >= 0 {
		other.options = target.relations[i].options
	}
	sides := []side{
		half(owner, joinSpecs(join.Get("joinColumns", "joinColumn")), "joinTableColumnName", own),
		half(target, joinSpecs(join.Get("inverseJoinColumns", "inverseJoinColumn")), "joinTableInverseColumnName", other),
	}
	for i, name := range sides[0].names {
		if twin := slices.Index(sides[1].names, name); twin >= 0 {
			sides[0].names[i], sides[1].names[twin] = name+"_1", name+"_2"
		}
	}
	name := r.NameOr(join.Get("name"), r.naming.of("joinTableName", owner.plainName, target.plainName, l.part.path+l.property, inverse), l.at, "the join table's name")
	schema := cmp.Or(join.Get("schema").Str(), owner.Schema)
	// An entity of the same name is the join table with further columns.
	if r.Table(schema, r.prefix+name) == nil {
		r.fillJoinTable(r.AddTable(schema, r.prefix+name, l.at), sides, l.hasForeignKeys())
	}
}

func (r *resolver) fillJoinTable(table *model.Entity, sides []side, hasForeignKeys bool) {
	for _, s := range sides {
		first, at := len(table.Columns), s.actions.at
		for i, name := range s.names {
			name = r.naming.name("columnName", eval.Text(name), eval.Text(name), eval.ListOf())
			column := &model.Column{Name: name, Nullable: new(false), IsPrimaryKey: true, Location: at}
			orm.CopyType(column, s.referenced[i])
			table.Columns = append(table.Columns, column)
		}
		columns := table.Columns[first:]
		if len(columns) == 0 {
			continue
		}
		orm.AddIndex(table, r.naming.constraint("indexName", table.Name, orm.ColumnNames(columns)), orm.ColumnNames(columns), at)
		if hasForeignKeys {
			r.addForeignKey(table, columns, s.target, s.referenced, s.actions, s.keyName)
		}
	}
}

func (r *resolver) addClosureTable(e *entity) {
	options, at := e.root.tree.Arg(1), e.root.value.Location()
	actions := member{options: eval.Merge(), at: at}
	if r.Dialect != model.SQLServer {
		actions.set("onDelete", eval.Text("CASCADE"))
	}
	var sides []side
	for _, role := range []string{"ancestor", "descendant"} {
		s := side{target: e, referenced: orm.KeyColumns(e.Entity), actions: actions}
		for _, key := range s.referenced {
			described := member{options: eval.Merge()}
			described.set("propertyName", eval.Text(key.Property))
			described.set("databaseName", eval.Text(key.Name))
			name := key.Property + "_" + role
			if custom := options.Get(role + "ColumnName"); custom.Is(eval.Function) {
				name = r.NameOr(r.Machine.Invoke(custom, described.options), name, at, "the closure column's name")
			}
			s.names = append(s.names, name)
		}
		sides = append(sides, s)
	}
	name := r.naming.of("closureJunctionTableName", cmp.Or(options.Get("closureTableName").Str(), e.plainName))
	r.fillJoinTable(r.AddTable(cmp.Or(options.Get("closureTableSchema").Str(), e.Schema), r.prefix+name, at), sides, true)
}
