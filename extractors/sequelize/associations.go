package sequelize

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

func (r *resolver) associate(call *eval.Value) {
	from := r.modelOf(call.Of)
	if from != nil && call.Text == "removeAttribute" {
		from.attributes.Delete(call.Arg(0).Str())
		return
	}
	to := r.modelOf(call.Arg(0))
	if from == nil && to == nil {
		return // another library's association
	}
	if from == nil || to == nil {
		r.Warn(model.ReadUnresolved, call.Location(), "a model of this association is known only at run time, so its foreign key is left out")
		return
	}
	r.Use(call.Location().File)
	given := call.Arg(1)
	if given.Get("foreignKey").IsSymbolic() {
		r.Unresolved(call.Location(), "this association's foreign key")
		return
	}
	alias := cmp.Or(given.Get("as").Str(), given.Get("as").Get("singular").Str())
	if from.isVersion7 && call.Text != "belongsToMany" {
		linkVersion7(from, to, alias, call)
		return
	}
	switch call.Text {
	case "belongsTo":
		link(from, to, cmp.Or(alias, to.singular()), given.Get("targetKey"), "NO ACTION", call)
	case "hasMany":
		link(to, from, from.singular(), given.Get("sourceKey"), "CASCADE", call)
	case "hasOne":
		link(to, from, inflections.Singular(cmp.Or(alias, from.name)), given.Get("sourceKey"), "CASCADE", call)
	case "belongsToMany":
		r.belongsToMany(from, to, alias, call)
	}
}

func (t *table) singular() string {
	return cmp.Or(t.options.Get("name").Get("singular").Str(), inflections.Singular(t.name))
}

func (t *table) keyAttribute() string { return append(t.keyAttributes(), "id")[0] }

// keyName reads foreignKey or otherKey, which is a name or an attribute's options.
func keyName(given *eval.Value) string {
	return cmp.Or(given.Str(), given.Get("name", "fieldName").Str())
}

func (t *table) reference(attribute string) *eval.Value {
	return options("model", options("schema", t.stored.Schema, "tableName", t.stored.Name), "key", t.field(attribute))
}

// link adds a foreign key attribute to the child. What the attribute already says stays as it is.
func link(child, parent *table, prefix string, key *eval.Value, whenRequired string, call *eval.Value) {
	given := call.Arg(1)
	name := cmp.Or(keyName(given.Get("foreignKey")), orm.CamelCase(prefix+"_"+parent.keyAttribute()))
	referenced := cmp.Or(key.Str(), parent.keyAttribute())
	added := eval.Merge(options("type", cmp.Or(given.Get("keyType"), parent.attributes.Get(referenced).Get("type")), "allowNull", true), given.Get("foreignKey"))
	existing := child.attributes.Get(name)
	keys := parent.keyAttributes()
	isConstrained := !given.Get("constraints").IsFalse() || given.Get("foreignKeyConstraint").IsTrue() || given.Get("onDelete", "onUpdate").IsTrue()
	if isConstrained && (len(keys) == 1 || !slices.Contains(keys, referenced)) {
		added.Entries.Set("references", parent.reference(referenced))
		if !given.Get("constraints").IsFalse() {
			if cmp.Or(existing, added).Get("allowNull").IsTrue() {
				whenRequired = "SET NULL"
			}
			added = eval.Merge(added, options("onDelete", whenRequired, "onUpdate", "CASCADE"))
		}
		added = eval.Merge(added, options("onDelete", given.Get("onDelete"), "onUpdate", given.Get("onUpdate")))
	}
	child.put(name, eval.Merge(added, existing), call)
}

// put sets an attribute. One that is new is placed at the association that adds it.
func (t *table) put(name string, attribute, call *eval.Value) {
	if existing := t.attributes.Get(name); existing != nil {
		existing.Entries = attribute.Entries
	} else {
		t.attributes.Put(eval.Entry{Key: name, Value: attribute, At: call.At})
	}
}

// join is one belongsToMany. The two that share a through model and face each other are a pair.
type join struct {
	source, target, through *table
	call                    *eval.Value
	sourceKey, targetKey    string
	foreignKey, otherKey    string
	// replacedKey is set when the two foreign keys took the place of the through model's own id.
	replacedKey bool
}

func (r *resolver) belongsToMany(source, target *table, alias string, call *eval.Value) {
	given := call.Arg(1)
	j := &join{source: source, target: target, through: r.through(source, call), call: call}
	if j.through == nil {
		r.Unresolved(call.Location(), "this association's through model")
		return
	}
	j.sourceKey = cmp.Or(given.Get("sourceKey").Str(), source.keyAttribute())
	j.targetKey = cmp.Or(given.Get("targetKey").Str(), target.keyAttribute())
	otherPrefix := target.singular()
	if source == target {
		otherPrefix = inflections.Singular(alias)
	}
	j.foreignKey = cmp.Or(keyName(given.Get("foreignKey")), source.keyName(source.singular(), j.sourceKey))
	j.otherKey = cmp.Or(keyName(given.Get("otherKey")), target.keyName(otherPrefix, j.targetKey))
	for _, pair := range slices.Backward(r.joins[j.through]) {
		if pair.source == target && pair.target == source {
			j.pairWith(pair)
			break
		}
	}
	r.joins[j.through] = append(r.joins[j.through], j)
	j.addKeys()
}

// pairWith lets each side take from the other the keys that it did not name.
func (j *join) pairWith(pair *join) {
	own, other := j.call.Arg(1), pair.call.Arg(1)
	if own.Get("targetKey") == nil {
		j.targetKey = pair.sourceKey
	}
	if keyName(own.Get("otherKey")) == "" {
		j.otherKey = pair.foreignKey
	}
	before := *pair
	if other.Get("targetKey") == nil {
		pair.targetKey = j.sourceKey
	}
	if keyName(other.Get("otherKey")) == "" {
		pair.otherKey = j.foreignKey
	}
	if before != *pair {
		j.through.attributes.Delete(before.otherKey)
		pair.addKeys()
	}
}

// through finds the through model. A name that no model has makes one, which before Sequelize 7 has
// the source model's options.
func (r *resolver) through(source *table, call *eval.Value) *table {
	given := call.Arg(1).Get("through")
	named := cmp.Or(given.Get("model"), given)
	if !named.Is(eval.String) {
		return r.modelOf(named)
	}
	if t := r.byName[named.Text]; t != nil && t.name == named.Text {
		return t
	}
	inherited := eval.Merge(call.Arg(1), source.options)
	if source.isVersion7 {
		inherited = eval.Merge()
	}
	for _, key := range []string{"timestamps", "indexes", "name", "comment", "uniqueKeys"} {
		inherited.Entries.Delete(key)
	}
	own := options("tableName", named, "timestamps", cmp.Or(given.Get("timestamps"), call.Arg(1).Get("timestamps")), "paranoid", given.Get("paranoid").IsTrue())
	return r.define(&definition{name: named, options: eval.Merge(inherited, own), at: call.At})
}

func (j *join) addKeys() {
	given, through := j.call.Arg(1), j.through
	if id := through.attributes.Get("id"); id.Get(generated).IsTrue() && id.Get("primaryKey").IsTrue() {
		through.attributes.Delete("id")
		j.replacedKey = true
	}
	shared := eval.Merge()
	if j.replacedKey {
		shared = options("primaryKey", true)
	} else if !given.Get("through").Get("unique").IsFalse() {
		name := strings.Join([]string{through.stored.Name, j.foreignKey, j.otherKey, "unique"}, "_")
		shared = options("unique", cmp.Or(given.Get("uniqueKey").Str(), name))
	}
	add := func(name string, parent *table, key string, own *eval.Value, isSource bool) {
		existing := through.attributes.Get(name)
		attribute := eval.Merge(existing, options("type", parent.attributes.Get(key).Get("type")), own, shared)
		if !given.Get("constraints", "foreignKeyConstraints").IsFalse() {
			attribute.Entries.Set("references", parent.reference(key))
			for _, action := range []string{"onDelete", "onUpdate"} {
				first, second := existing.Get(action), given.Get(action)
				if parent.isVersion7 {
					second = own.Get(action)
				} else if isSource {
					first, second = second, first
				}
				attribute.Entries.Set(action, cmp.Or(first, second, eval.Text("CASCADE")))
			}
		}
		through.put(name, attribute, j.call)
	}
	add(j.foreignKey, j.source, j.sourceKey, given.Get("foreignKey"), true)
	add(j.otherKey, j.target, j.targetKey, given.Get("otherKey"), false)
}
