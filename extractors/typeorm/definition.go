package typeorm

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// definition is what one class's decorators say, or one EntitySchema. Both are kept in the latter's terms.
type definition struct {
	// value is the class or the EntitySchema.
	value *eval.Value
	name  string
	// role is "Entity", "ChildEntity", "ViewEntity", or "" for a base or an embedded class.
	role                       string
	options, inheritance, tree *eval.Value

	columns, relations, embedded         []member
	indices, uniques, checks, exclusions []member
	foreignKeys                          []member
}

// member is a column, relation, index or the like, with its options as an EntitySchema spells them.
type member struct {
	property string
	options  *eval.Value
	at       model.Location
}

func (m member) set(key string, v *eval.Value) {
	if v.IsGiven() {
		m.options.Entries.Set(key, v)
	}
}

// definitionOf reads a class or an EntitySchema once. It is nil for anything else.
func (r *resolver) definitionOf(v *eval.Value) *definition {
	if d, found := r.definitions[v]; found {
		return d
	}
	var d *definition
	if v.Is(eval.Class) {
		d = r.fromDecorators(v)
	} else if v.Is(eval.Call, "EntitySchema") && isTypeORM(v) {
		d = r.fromSchema(v)
	}
	r.definitions[v] = d
	return d
}

func (r *resolver) fromSchema(schema *eval.Value) *definition {
	given, at := schema.Arg(0), schema.Location()
	d := &definition{value: schema, role: "Entity", options: eval.Merge(given), inheritance: given.Get("inheritance")}
	d.name = cmp.Or(given.Get("target").Name(), given.Get("name").Str())
	d.options.Entries.Set("name", cmp.Or(given.Get("tableName"), eval.Text("")))
	switch given.Get("type").Str() {
	case "view":
		d.role = "ViewEntity"
	case "entity-child":
		d.role = "ChildEntity"
	}
	if trees := given.Get("trees").List(); len(trees) > 0 {
		d.tree = eval.ListOf(cmp.Or(trees[0].Get("type"), eval.Text("")), eval.Merge(trees[0].Get("options")))
	}
	if columns := given.Get("columns"); !given.Is(eval.Dict) || columns.IsSymbolic() || columns != nil && columns.IsOpen {
		r.Unresolved(at, "a part of this EntitySchema")
		d.options.IsOpen = true
	}
	byProperty := func(key string) (members []member) {
		for _, entry := range given.Get(key).All() {
			members = append(members, member{entry.Key, eval.Merge(entry.Value), entry.At.Location()})
		}
		return members
	}
	listed := func(key string) (members []member) {
		for _, item := range given.Get(key).List() {
			members = append(members, member{options: item, at: item.Location()})
		}
		return members
	}
	d.columns, d.relations, d.embedded = byProperty("columns"), byProperty("relations"), byProperty("embeddeds")
	d.indices, d.uniques, d.checks, d.exclusions = listed("indices"), listed("uniques"), listed("checks"), listed("exclusions")
	d.foreignKeys = listed("foreignKeys")
	for _, column := range d.columns {
		if key := column.options.Get("foreignKey"); key.Is(eval.Dict) {
			d.foreignKeys = append(d.foreignKeys, member{column.property, key, column.at})
		}
	}
	return d
}

func (r *resolver) decorators(written code.Attributes, class *eval.Value) []*eval.Value {
	return slices.DeleteFunc(r.Machine.Decorators(written, class), func(v *eval.Value) bool { return !isTypeORM(v) })
}

func (r *resolver) fromDecorators(class *eval.Value) *definition {
	d := &definition{value: class, name: class.Text}
	for _, decorator := range r.decorators(class.Class.Attributes, class) {
		switch decorator.Text {
		case "Entity", "ViewEntity":
			d.role, d.options = decorator.Text, optionsOf(decorator)
			if name := decorator.Arg(0); name.Is(eval.String) || name.IsSymbolic() {
				d.options.Entries.Set("name", name)
			}
		case "ChildEntity":
			d.role = decorator.Text
		case "TableInheritance":
			d.inheritance = optionsOf(decorator)
		case "Tree":
			d.tree = decorator
		default:
			d.addConstraint("", decorator)
		}
	}
	for _, property := range class.Class.Members {
		if len(property.Attributes) > 0 {
			r.addProperty(d, property)
		}
	}
	return d
}

// optionsOf copies the object among a decorator's arguments.
func optionsOf(decorator *eval.Value) *eval.Value {
	return eval.Merge(argument(decorator, eval.Dict, 0))
}

// argument finds the first of a kind from a position on, since most of a decorator's may be left out.
func argument(decorator *eval.Value, kind eval.Kind, from int) *eval.Value {
	for _, item := range decorator.Items[min(from, len(decorator.Items)):] {
		if item.Is(kind) {
			return item
		}
	}
	return nil
}

func (d *definition) addConstraint(property string, decorator *eval.Value) {
	m := member{property, optionsOf(decorator), decorator.Location()}
	switch decorator.Text {
	case "Index", "Unique":
		m.set("name", argument(decorator, eval.String, 0))
		m.set("columns", cmp.Or(argument(decorator, eval.List, 0), argument(decorator, eval.Function, 0)))
		if decorator.Text == "Index" {
			d.indices = append(d.indices, m)
		} else {
			d.uniques = append(d.uniques, m)
		}
	case "Check", "Exclusion":
		if m.set("expression", decorator.Arg(0)); len(decorator.Items) > 1 && !decorator.Items[1].Is(eval.Dict) {
			m.set("name", decorator.Arg(0))
			m.set("expression", decorator.Arg(1))
		}
		if decorator.Text == "Check" {
			d.checks = append(d.checks, m)
		} else {
			d.exclusions = append(d.exclusions, m)
		}
	case "ForeignKey":
		if m.set("target", decorator.Arg(0)); property == "" {
			m.set("columnNames", decorator.Arg(1))
			m.set("referencedColumnNames", decorator.Arg(2))
		} else if !decorator.Arg(1).Is(eval.Dict) {
			m.set("inverseSide", decorator.Arg(1))
		}
		d.foreignKeys = append(d.foreignKeys, m)
	}
}

func (r *resolver) addProperty(d *definition, property *code.Member) {
	m := member{property.Name, eval.Merge(), property.NameSpan.Location()}
	var list *[]member
	for _, decorator := range r.decorators(property.Attributes, d.value) {
		first := decorator.Arg(0)
		switch name := decorator.Text; {
		case name == "JoinColumn" || name == "JoinTable":
			m.set("j"+name[1:], cmp.Or(first, eval.Truth(true)))
		case name == "Generated":
			m.set("generated", cmp.Or(first, eval.Truth(true)))
		case name == "Column" && first.Is(eval.Function):
			list, m.options = &d.embedded, eval.Merge(m.options, optionsOf(decorator))
			m.set("schema", first)
		case name == "TreeParent":
			list, m.options = &d.relations, eval.Merge(m.options, optionsOf(decorator))
			m.set("type", eval.Text("many-to-one"))
			m.set("target", d.value)
		case name == "OneToOne" || name == "ManyToOne" || name == "OneToMany" || name == "ManyToMany":
			list, m.options = &d.relations, eval.Merge(m.options, optionsOf(decorator))
			m.set("type", eval.Text(strings.ReplaceAll(orm.SnakeCase(name), "_", "-")))
			m.set("target", first)
			m.set("inverseSide", cmp.Or(argument(decorator, eval.Function, 1), argument(decorator, eval.String, 1)))
		case strings.HasSuffix(name, "Column") && name != "VirtualColumn":
			list, m.options = &d.columns, eval.Merge(m.options, optionsOf(decorator))
			describeColumn(m, decorator)
		default:
			d.addConstraint(property.Name, decorator)
		}
	}
	if list == &d.columns && m.options.Get("type") == nil {
		m.set("designType", r.Machine.TypeOf(property.Type, d.value))
	}
	if list != nil {
		*list = append(*list, m)
	}
}

func describeColumn(m member, decorator *eval.Value) {
	first := decorator.Arg(0)
	if first.Is(eval.Dict) {
		first = nil
	}
	switch decorator.Text {
	case "PrimaryGeneratedColumn":
		m.set("primary", eval.Truth(true))
		m.set("generated", cmp.Or(first, eval.Truth(true)))
	case "PrimaryColumn", "ObjectIdColumn":
		m.set("primary", eval.Truth(true))
		m.set("type", first)
	case "Column":
		m.set("type", first)
	default: // CreateDateColumn is createDate, and so on
		m.set(camelCase(strings.TrimSuffix(decorator.Text, "Column")), eval.Truth(true))
	}
	if last := decorator.Arg(1); last.IsSymbolic() {
		m.options.IsOpen = true
	}
}
