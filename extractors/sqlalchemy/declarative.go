package sqlalchemy

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// mapper follows the making of tables and declarative classes, as an import of the files would.
type mapper struct {
	*schema
	order []*table
	// mapped gives the table of each mapped class.
	mapped  map[*eval.Value]*table
	indexes []*eval.Value
}

// style is the kind of base that a declarative class has.
type style uint8

const (
	notDeclarative style = iota
	plain
	flask
	sqlModel
)

func readModels(job *source.Job, files []string, dialect model.Dialect) *model.Source {
	machine := orm.Python.Machine(job, files)
	m := &mapper{schema: newSchema(orm.NewReplay(job, Kind, dialect, machine)), mapped: map[*eval.Value]*table{}}
	machine.OnClass, machine.OnCall = m.addClass, m.answer
	for _, file := range files {
		machine.Run(file)
	}
	machine.OnClass, machine.OnCall = nil, nil
	for _, t := range m.order {
		m.create(t)
	}
	for _, t := range m.order {
		m.constrain(t)
	}
	m.addLooseIndexes()
	m.inferTypes()
	return m.Finish(model.RoleModel)
}

func (m *mapper) answer(call *eval.Value) *eval.Value {
	switch {
	case call.Named("setattr") && m.mapped[call.Arg(0)] != nil && isColumn(call.Arg(2)):
		m.columns[call.Arg(2)] = newColumn(call.Arg(2), call.Arg(1).Str(), call.Location())
		m.mapped[call.Arg(0)].add(m.columns[call.Arg(2)])
	case call.Named("append_column", "append_constraint") && call.Of != nil:
		if t, ok := call.Of.Data.(*table); ok {
			m.addArguments(t, call.Items)
		}
	case !isSQLAlchemy(call):
	case call.Named("Index"):
		m.indexes = append(m.indexes, call)
	case call.Named("Table") && call.Get("autoload_with", "autoload") == nil:
		m.addCoreTable(call)
	}
	return nil
}

func (m *mapper) addCoreTable(call *eval.Value) {
	name := m.Required(call.Arg(0, "name"), call.Location(), "the table's name")
	if name == "" {
		return
	}
	arguments, owner := call.Items[min(1, len(call.Items)):], call.Of
	if len(arguments) > 0 && !isColumn(arguments[0]) {
		arguments, owner = arguments[1:], arguments[0]
	}
	t := m.newTable(name, eval.Merge(call), metadataOf(owner), call.Location())
	if t.isOpen = t.isOpen || call.IsOpen; call.IsOpen {
		m.Unresolved(t.at, "a part of the arguments of "+name)
	}
	m.addArguments(t, arguments)
	call.Data = t
	call.Members.Set("name", eval.Text(name))
}

func (m *mapper) newTable(name string, options, metadata *eval.Value, at model.Location) *table {
	t := &table{options: options, metadata: metadata, at: at}
	t.Name = catalog.Name{Schema: cmp.Or(options.Get("schema").Str(), metadata.Get("schema").Str()), Name: name}
	first := m.tables[t.String()]
	switch {
	case first == nil:
		m.tables[t.String()], m.order = t, append(m.order, t)
	case options.Get("extend_existing").IsTrue():
		return first
	case !options.Get("keep_existing").IsTrue():
		m.Warn(model.DuplicateDefinition, at, "table %s is defined again; the first definition is used", t.String())
	}
	return t
}

// metadataOf finds the MetaData(…) behind a base, a db or their metadata attribute, or returns nil.
func metadataOf(v *eval.Value) *eval.Value {
	for range maxWrapping {
		if v == nil || v.Is(eval.Call, "MetaData") {
			return v
		}
		next := cmp.Or(v.Inherited("metadata"), v.Inherited("registry"), v.Get("metadata", "model_class"), v.Of)
		if v.Is(eval.Class) && next == nil {
			next = v.Base("declarative_base", "Model", "generate_base")
		}
		v = next
	}
	return nil
}

// addLooseIndexes adds those that stand outside a table, and find it by their columns.
func (m *mapper) addLooseIndexes() {
	placed := map[*eval.Value]bool{}
	for _, t := range m.order {
		for _, item := range t.items {
			placed[item] = true
		}
	}
	for _, index := range m.indexes {
		if placed[index] || index.IsVast() {
			continue
		}
		if t := m.tableIn(index); t != nil && m.tables[t.String()] == t {
			m.addItem(t, index, index.Location())
		}
	}
}

func (m *mapper) tableIn(v *eval.Value) *table {
	if c := m.columnOf(v); c != nil {
		return c.table
	}
	if !v.IsSymbolic() {
		return nil
	}
	for _, inner := range append(slices.Clip(v.Items), v.Of) {
		if t := m.tableIn(inner); t != nil {
			return t
		}
	}
	return nil
}

// styleOf tells whether a class is declarative, and whether it is the base itself.
func styleOf(class *eval.Value) (found style, isBase bool) {
	for _, base := range class.Lineage() {
		switch {
		case base.Is(eval.Class):
			if base.Class.Attributes.Find("as_declarative", "as_declarative_base") != nil || base.Class.Keywords.Get("metaclass").Named("DeclarativeMeta") {
				return plain, base == class
			}
		case !isSQLAlchemy(base):
		case base.Named("SQLModel"):
			return sqlModel, false
		case base.Named("Model"):
			return flask, base.Of.Named("model") && slices.Contains(class.Class.Parents, base)
		case base.Named("DeclarativeBase", "DeclarativeBaseNoMeta"):
			return plain, slices.Contains(class.Class.Parents, base)
		case base.Named("declarative_base", "generate_base"):
			return plain, false
		}
	}
	// A base that is not in the repository shows by the class's own name for its table and its columns.
	hasColumns := slices.ContainsFunc(class.Members.All(), func(member eval.Entry) bool { return isColumn(member.Value) })
	isForeign := slices.ContainsFunc(class.Lineage(), func(base *eval.Value) bool { return base.IsSymbolic() && !isHarmless(base) })
	if class.Class.Attributes.Find("mapped", "mapped_as_dataclass") != nil || class.Members.Get("__tablename__") != nil && hasColumns && isForeign {
		return plain, false
	}
	return notDeclarative, false
}

// isHarmless reports whether a base from a package is known to bring no columns.
func isHarmless(base *eval.Value) bool {
	return base.From("sqlalchemy", "sqlmodel", "flask_sqlalchemy", "typing", "abc", "flask_login", "flask_security", "pydantic") ||
		isSQLAlchemy(base) && base.Named("Model")
}

// contributors lists a class and the bases whose attributes it copies: all but those with a table of their own.
func (m *mapper) contributors(class *eval.Value) (classes []*eval.Value, parent *table) {
	inParent := map[*eval.Value]bool{}
	for _, base := range class.Lineage() {
		switch t := m.mapped[base]; {
		case t != nil:
			parent = cmp.Or(parent, t)
			for _, ancestor := range base.Lineage() {
				inParent[ancestor] = true
			}
		case !inParent[base]:
			classes = append(classes, base)
			classes = append(classes, cmp.Or(base.Get("cls"), base.Of.Get("model_class")).Lineage()...)
		}
	}
	return classes, parent
}

// directive gives __tablename__ or __table_args__. A mapped base passes one on only as a declared_attr.
func (m *mapper) directive(class *eval.Value, classes []*eval.Value, name string) *eval.Value {
	for _, base := range slices.Concat(class.Lineage(), classes) {
		v := base.Members.Get(name)
		if v.Is(eval.Function) {
			return m.Machine.Invoke(v, class)
		}
		if v != nil && slices.Contains(classes, base) {
			return v
		}
	}
	return nil
}

func (m *mapper) addClass(class *eval.Value) {
	kind, isBase := styleOf(class)
	if kind == notDeclarative || isBase || class.Members.Get("__abstract__").IsTrue() || kind == sqlModel && !class.Class.Keywords.Get("table").IsTrue() {
		return
	}
	classes, parent := m.contributors(class)
	var t *table
	if given := class.Members.Get("__table__"); given != nil {
		t, _ = given.Data.(*table)
	} else {
		t = m.tableFor(class, kind, classes, parent)
	}
	if t == nil {
		return
	}
	m.mapped[class], t.classes = t, append(t.classes, orm.ClassOf(class))
	class.Members.Set("__table__", &eval.Value{Text: t.Name.Name, Data: t})
	for _, c := range t.columns {
		if class.Members.Get(c.key) != nil || c.table == t && parent != t {
			class.Members.Set(c.key, &eval.Value{Text: c.key, Data: c})
		}
	}
}

func (m *mapper) tableFor(class *eval.Value, kind style, classes []*eval.Value, parent *table) *table {
	at := class.Location()
	name := m.directive(class, classes, "__tablename__")
	switch {
	case name == nil && kind == flask:
		name = eval.Text(strings.TrimLeft(orm.SnakeCase(class.Text), "_"))
	case name == nil && kind == sqlModel:
		name = eval.Text(strings.ToLower(class.Text))
	case name.IsSymbolic():
		name = eval.Text(m.NameOr(name, orm.SnakeCase(class.Text), at, "the table's name"))
	}
	if own := class.Members.Get("__tablename__"); name.IsGiven() {
		// Other attributes read the name. One that this class computes must stay a function for its subclasses.
		if class.Members.Set("__tablename__", name); own.Is(eval.Function) {
			defer class.Members.Set("__tablename__", own)
		}
	}
	columns := m.columnsOf(class, kind, classes)
	hasKey := slices.ContainsFunc(columns, (*column).isKey)
	arguments := m.directive(class, classes, "__table_args__")
	t := parent
	switch {
	case parent != nil && (!name.IsGiven() || kind == flask && !hasKey):
	case !name.IsGiven():
		if len(columns) > 0 {
			m.Warn(model.ReadUnresolved, at, "%s has no __tablename__ in the repository, so it is left out", class.Text)
		}
		return nil
	default:
		options := eval.Merge(arguments, eval.ListOf(arguments.List()...).Arg(max(len(arguments.List())-1, 0)))
		t = m.newTable(m.Required(name, at, "the table's name"), options, metadataOf(class), at)
	}
	for _, c := range columns {
		t.add(c)
	}
	if t != parent || class.Members.Get("__table_args__") != nil {
		m.addArguments(t, arguments.List())
	}
	for _, base := range classes {
		if base.IsSymbolic() && !isHarmless(base) {
			m.Warn(model.ReadUnresolved, at, "the base %s is not in the repository, so its columns are left out", base.Name())
			t.isOpen = true
		}
	}
	return t
}
