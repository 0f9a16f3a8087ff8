package sequelize

import (
	"cmp"
	"slices"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
)

// isVersion7 reports whether a class or a connection comes from Sequelize 7, whose decorators are its own and
// whose associations have other defaults.
func isVersion7(v *eval.Value) bool {
	return slices.ContainsFunc(v.Lineage(), func(base *eval.Value) bool { return base.From("@sequelize/core") })
}

// linkVersion7 adds the foreign key of any association but belongsToMany, all of which are a belongsTo there.
func linkVersion7(from, to *table, alias string, call *eval.Value) {
	given := call.Arg(1)
	child, parent, key := from, to, given.Get("targetKey")
	if call.Text != "belongsTo" {
		inverse := given.Get("inverse")
		child, parent, key, alias = to, from, given.Get("sourceKey"), cmp.Or(inverse.Str(), inverse.Get("as").Str())
	}
	referenced := cmp.Or(key.Str(), parent.keyAttribute())
	name := cmp.Or(keyName(given.Get("foreignKey")), parent.keyName(cmp.Or(alias, parent.singular()), referenced))
	attribute := eval.Merge(options("type", parent.attributes.Get(referenced).Get("type")), given.Get("foreignKey"), child.attributes.Get(name))
	if !given.Get("foreignKeyConstraints").IsFalse() {
		onDelete := "SET NULL"
		if attribute.Get("allowNull").IsFalse() {
			onDelete = "CASCADE"
		}
		attribute = eval.Merge(options("references", parent.reference(referenced), "onDelete", onDelete, "onUpdate", "CASCADE"), attribute)
	}
	child.put(name, attribute, call)
}

// keyName is the attribute that an association adds to point at one of the table's.
func (t *table) keyName(prefix, referenced string) string {
	name := orm.CamelCase(prefix + "_" + referenced)
	if t.isVersion7 && name != "" {
		return lowerFirst(name)
	}
	return name
}
