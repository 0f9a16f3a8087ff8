package prisma

import (
	"cmp"
	"slices"

	"erkb/extractors/orm"
	"erkb/model"
)

// joinKeySince is the version from which a join table in PostgreSQL has a primary key in place of a unique index.
const joinKeySince = 6

// relation identifies the two fields of one relation: its name, and its models in order.
type relation struct{ name, first, second string }

func (r *resolver) addRelations(tables []*table) {
	lists := map[relation]int{}
	for _, t := range tables {
		for _, f := range t.block.fields {
			if !r.isRelation(f) {
				continue
			}
			attribute, _ := f.attributes.find("relation")
			switch target := r.tables[f.typ.text]; {
			case target == nil:
				r.Warn(model.DanglingReference, f.at, "%s.%s points at the model %s, which the schema does not define", t.block.name, f.name, f.typ.text)
			case len(attribute.argument("fields").list()) > 0:
				r.addForeignKey(t, target, f, attribute)
			case f.isList:
				key := relation{attribute.main("name").text, min(t.block.name, f.typ.text), max(t.block.name, f.typ.text)}
				if lists[key]++; lists[key] == 2 {
					r.addJoinTable(key, f.at)
				}
			}
		}
	}
}

func (r *resolver) addForeignKey(child, parent *table, f *field, attribute value) {
	fields := attribute.argument("fields").list()
	from, to := r.columnsOf(child, fields, f.at), r.columnsOf(parent, attribute.argument("references").list(), f.at)
	if from == nil || to == nil {
		return
	}
	key := r.AddForeignKey(child.Entity, from, orm.End(parent.Entity, to...), f.at)
	key.IsLogical = !r.hasForeignKeys || child.Kind == model.KindView || parent.Kind == model.KindView
	if !key.IsLogical {
		key.Name = cmp.Or(attribute.argument("map").text, r.defaultName(child.Name, from, "fkey"))
	}
	if f.isList {
		key.Type = model.ManyToMany // MongoDB keeps a list of ids on each side
	}
	key.OnDelete = model.SetNull
	if slices.ContainsFunc(from, func(name string) bool { return child.Column(name) != nil && child.Column(name).IsRequired() }) {
		key.OnDelete = model.Restrict
		if r.Dialect == model.SQLServer {
			key.OnDelete = model.NoAction
		}
	}
	key.OnDelete = cmp.Or(orm.Action(attribute.argument("onDelete").text), key.OnDelete)
	key.OnUpdate = cmp.Or(orm.Action(attribute.argument("onUpdate").text), model.Cascade)
}

// addJoinTable adds the table of an implicit many-to-many relation.
func (r *resolver) addJoinTable(key relation, at model.Location) {
	sides := []*table{r.tables[key.first], r.tables[key.second]}
	if len(sides[0].KeyColumns()) != 1 || len(sides[1].KeyColumns()) != 1 {
		r.Warn(model.ReadSyntax, at, "an implicit many-to-many relation needs one @id field in both %s and %s", key.first, key.second)
		return
	}
	join := r.AddTable(sides[0].Schema, "_"+cmp.Or(key.name, key.first+"To"+key.second), at)
	both := []string{"A", "B"}
	for i, side := range sides {
		column := &model.Column{Name: both[i], Nullable: new(false), Location: at}
		if id := side.Column(side.KeyColumns()[0]); id != nil {
			orm.CopyType(column, id)
		}
		join.Columns = append(join.Columns, column)
		link := r.AddForeignKey(join, both[i:i+1], orm.End(side.Entity, side.KeyColumns()...), at)
		link.IsLogical, link.OnDelete, link.OnUpdate = !r.hasForeignKeys, model.Cascade, model.Cascade
		if r.Dialect == model.SQLServer && key.first == key.second {
			link.OnDelete, link.OnUpdate = model.NoAction, model.NoAction // SQL Server refuses two cascade paths
		}
		if r.hasForeignKeys {
			link.Name = r.defaultName(join.Name, both[i:i+1], "fkey")
		}
	}
	if (r.Dialect == model.Postgres || r.Dialect == "") && r.provider != "cockroachdb" && (r.version == 0 || r.version >= joinKeySince) {
		join.PrimaryKey = &model.PrimaryKey{Name: r.defaultName(join.Name, nil, "AB_pkey"), Columns: both}
	} else {
		orm.AddIndex(join, r.defaultName(join.Name, nil, "AB_unique"), both, at).IsUnique = true
	}
	orm.AddIndex(join, r.defaultName(join.Name, nil, "B_index"), []string{"B"}, at)
}
