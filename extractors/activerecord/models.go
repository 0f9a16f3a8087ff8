package activerecord

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// maxDepth bounds a chain of bases or of included modules, which faulty code may close into a ring.
const maxDepth = 32

// class is a Ruby class or module, with the macros that its body calls.
type class struct {
	*eval.Value
	// path is its name with those of the modules around it, joined by dots.
	path   string
	macros []*eval.Value
	table  *model.Entity
}

type models struct {
	*orm.Builder
	*project
	classes []*class
	byPath  map[string]*class
	// tables holds what schema.rb or the migrations say of each table, by its name.
	tables map[string]*model.Entity
	// keyed holds the columns, as "table.column", that have a foreign key or an association already.
	keyed map[string]bool
}

// readModels gives entities with no columns, which only the database knows. They carry the classes, the
// associations that have no foreign key, and the enums.
func (p *project) readModels(files []string, known []*model.Source) *model.Source {
	r := &models{
		Builder: orm.NewBuilder(Kind, model.RoleModel, p.dialect), project: p,
		byPath: map[string]*class{}, tables: map[string]*model.Entity{}, keyed: map[string]bool{},
	}
	for _, source := range slices.Backward(known) {
		for _, table := range source.Entities {
			r.tables[table.Name] = table
		}
		for _, key := range source.Relationships {
			r.keyed[key.From.Entity+"."+strings.Join(key.From.Columns, ",")] = true
		}
	}
	r.run(files)
	for _, c := range r.classes {
		if name := r.tableName(c, 0); name != "" && !r.isAbstract(c) {
			r.addTable(c, orm.TableName(name).Schema, orm.TableName(name).Name)
		}
	}
	for _, c := range r.classes {
		if c.table != nil {
			r.applyMacros(c, c, 0)
		}
	}
	return r.Finish()
}

func (r *models) run(files []string) {
	m := orm.Ruby.Machine(r.job)
	macros := map[*eval.Value][]*eval.Value{}
	m.OnCall = func(call *eval.Value) *eval.Value {
		if call.Named("table_name_prefix", "table_name_suffix") {
			return eval.Text("")
		}
		if call.Of.Is(eval.Class) {
			macros[call.Of] = append(macros[call.Of], call)
		}
		if block := call.Block(); call.Named("included", "with_options") && block.Is(eval.Function) {
			m.Invoke(block)
		}
		return nil
	}
	m.OnClass = func(v *eval.Value) {
		path := v.Class.FullName()
		if c := r.byPath[path]; c != nil && len(v.Class.Parents) == 0 {
			c.macros = append(c.macros, macros[v]...) // the class or module is opened again
			for _, member := range v.Members.All() {
				c.Members.Put(member)
			}
			return
		}
		r.byPath[path] = &class{Value: v, path: path, macros: macros[v]}
		r.classes = append(r.classes, r.byPath[path])
	}
	for _, file := range files {
		m.Run(file)
	}
	m.OnCall, m.OnClass, r.Machine = nil, nil, m
}

// find looks a constant up in the modules around a class, from the innermost outwards.
func (r *models) find(from *class, name string) *class {
	name = strings.ReplaceAll(strings.TrimPrefix(name, "::"), "::", ".")
	for scope := from.path; ; scope = orm.TableName(scope).Schema {
		if found := r.byPath[strings.TrimPrefix(scope+"."+name, ".")]; found != nil || scope == "" {
			return found
		}
	}
}

func (r *models) baseOf(c *class) (base *class, name string) {
	if len(c.Class.Bases) == 0 {
		return nil, ""
	}
	name = c.Class.Bases[0].FullName()
	return r.find(&class{path: orm.TableName(c.path).Schema}, name), name
}

func (r *models) isAbstract(c *class) bool {
	return c.Members.Get("abstract_class").IsTrue() || c.Text == "ApplicationRecord" ||
		slices.ContainsFunc(c.macros, func(macro *eval.Value) bool { return macro.Named("primary_abstract_class") })
}

// setting gives what self.name = … or def self.name gives a class itself, or nil.
func (r *models) setting(c *class, name string) *eval.Value {
	if c == nil {
		return nil
	}
	return r.Machine.Resolved(c.Members.Get(name))
}

// tableName is "" for a class that is no model. That of an abstract class is what its subclasses do not inherit.
func (r *models) tableName(c *class, depth int) string {
	base, baseName := r.baseOf(c)
	inherited := ""
	if base != nil && base != c && depth < maxDepth {
		inherited = r.tableName(base, depth+1)
	}
	switch own := r.setting(c, "table_name"); {
	case inherited == "" && baseName != "ActiveRecord.Base" && (base != nil || !strings.HasSuffix(baseName, "ApplicationRecord")):
		return ""
	case own.IsGiven():
		return r.NameOr(own, r.inflections.Plural(orm.SnakeCase(c.Text)), c.Location(), "the table's name")
	case inherited != "" && (!r.isAbstract(base) || r.setting(base, "table_name").IsGiven()):
		return inherited
	}
	return r.prefix(c, depth) + r.inflections.Plural(orm.SnakeCase(c.Text))
}

// prefix is what the modules and the model around a class put before its table's name.
func (r *models) prefix(c *class, depth int) string {
	contained, outer := "", orm.TableName(c.path).Schema
	if owner := r.byPath[outer]; owner != nil && depth < maxDepth && !r.isAbstract(owner) {
		if name := r.tableName(owner, depth+maxDepth/4); name != "" {
			contained = r.inflections.Singular(name) + "_"
		}
	}
	for ; outer != ""; outer = orm.TableName(outer).Schema {
		if prefix := r.setting(r.byPath[outer], "table_name_prefix"); prefix.Is(eval.String) {
			return prefix.Text + contained
		}
		if slices.Contains(r.isolated, orm.TableName(outer).Name) {
			return orm.SnakeCase(strings.ReplaceAll(outer, ".", "")) + "_" + contained
		}
	}
	for steps := 0; c != nil && steps < maxDepth; steps++ {
		if prefix := r.setting(c, "table_name_prefix"); prefix.Is(eval.String) {
			return prefix.Text + contained
		}
		c, _ = r.baseOf(c)
	}
	return contained
}

func (r *models) addTable(c *class, schema, name string) {
	if c.table = r.Table(schema, name); c.table == nil {
		c.table = r.AddTable(schema, name, c.Location())
		c.table.Incomplete = true
		if r.tables[name] == nil {
			c.table.Confidence = model.Medium
		} else {
			c.table.Kind = r.tables[name].Kind
		}
	}
	c.table.Classes = append(c.table.Classes, orm.ClassOf(c.Value))
}

func (r *models) applyMacros(owner, from *class, depth int) {
	for _, macro := range from.macros {
		switch macro.Text {
		case "include":
			for _, module := range macro.Items {
				if found := r.find(from, constantPath(module)); found != nil && depth < 2 {
					r.applyMacros(owner, found, depth+1)
				}
			}
		case "belongs_to", "has_many", "has_one":
			r.associate(owner, macro)
		case "has_and_belongs_to_many":
			r.associateThroughJoinTable(owner, macro)
		case "enum":
			if macro.Arg(0).Is(eval.String) {
				r.addEnum(owner, macro.Items[0].Text, cmp.Or(macro.Arg(1), eval.Merge(macro)), macro)
			} else {
				for _, entry := range macro.All() {
					r.addEnum(owner, entry.Key, entry.Value, macro)
				}
			}
		}
	}
}

func constantPath(v *eval.Value) string {
	if v.Is(eval.Class) {
		return v.Class.FullName()
	}
	if v.Is(eval.Symbol) && v.Of != nil {
		return constantPath(v.Of) + "." + v.Text
	}
	return cmp.Or(v.Str(), v.Name())
}

func (r *models) target(owner *class, macro *eval.Value) *class {
	name := macro.Arg(0).Str()
	if macro.Named("has_many", "has_and_belongs_to_many") {
		name = r.inflections.Singular(name)
	}
	if target := r.find(owner, cmp.Or(constantPath(macro.Get("class_name")), orm.PascalCase(name))); target != nil && target.table != nil {
		return target
	}
	return nil
}

func (r *models) associate(owner *class, macro *eval.Value) {
	target := r.target(owner, macro)
	if target == nil || macro.Get("polymorphic", "through", "as").IsTrue() {
		return
	}
	child, parent, column := owner, target, macro.Arg(0).Str()+"_id"
	if macro.Text != "belongs_to" {
		child, parent, column = target, owner, orm.SnakeCase(owner.Text)+"_id"
	}
	r.link(child.table, cmp.Or(macro.Get("foreign_key").Str(), column), parent, macro.Get("primary_key").Str(), macro)
}

func (r *models) associateThroughJoinTable(owner *class, macro *eval.Value) {
	target := r.target(owner, macro)
	if target == nil {
		return
	}
	join := r.tables[cmp.Or(macro.Get("join_table").Str(), joinTable(owner.table.Name, target.table.Name, nil).Name)]
	if join == nil {
		return
	}
	table := r.Table(join.Schema, join.Name)
	if table == nil {
		table = r.AddTable(join.Schema, join.Name, macro.Location())
		table.Incomplete = true
	}
	r.link(table, cmp.Or(macro.Get("foreign_key").Str(), orm.SnakeCase(owner.Text)+"_id"), owner, "", macro)
	r.link(table, cmp.Or(macro.Get("association_foreign_key").Str(), orm.SnakeCase(target.Text)+"_id"), target, "", macro)
}

// link adds an association whose column exists and has no foreign key.
func (r *models) link(child *model.Entity, column string, parent *class, referenced string, macro *eval.Value) {
	stored := r.tables[child.Name]
	if r.keyed[child.Name+"."+column] || stored != nil && stored.Column(column) == nil {
		return
	}
	r.keyed[child.Name+"."+column] = true
	keys := []string{"id"}
	if table := r.tables[parent.table.Name]; table != nil && len(table.KeyColumns()) == 1 {
		keys = table.KeyColumns()
	}
	referenced = cmp.Or(referenced, r.setting(parent, "primary_key").Str(), keys[0])
	key := r.AddForeignKey(child, []string{column}, orm.End(parent.table, referenced), macro.Location())
	key.IsLogical, key.OnDelete, key.OnUpdate = true, "", ""
	if stored != nil {
		key.Type = stored.ForeignKeyCardinality(key.From.Columns)
	}
}

// addEnum marks the column in the source that defines it, since a model has none of its own.
func (r *models) addEnum(owner *class, name string, values, macro *eval.Value) {
	table := r.tables[owner.table.Name]
	if table == nil || table.Column(name) == nil || table.Column(name).Enum != "" {
		return
	}
	entries := values.All()
	if values.Is(eval.List) {
		for i, item := range values.Items {
			entries = append(entries, eval.Entry{Key: item.Text, Value: eval.Integer(i)})
		}
	}
	if macro.Arg(1) == nil && macro.Arg(0) != nil {
		entries = slices.DeleteFunc(slices.Clone(entries), func(entry eval.Entry) bool {
			return slices.Contains([]string{"prefix", "suffix", "scopes", "default", "validate", "instance_methods"}, entry.Key)
		})
	}
	isKnown := !values.IsSymbolic() && !values.IsOpen && !slices.ContainsFunc(entries, func(entry eval.Entry) bool { return entry.Value.Scalar() == "" })
	if isKnown && len(entries) > 0 {
		table.Column(name).Enum = r.AddClientEnum(owner.Text+orm.PascalCase(name), entries, macro.Location())
	}
}
