package sqlalchemy

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// schema turns SQLAlchemy's Table, Column and constraint objects into operations on a catalog.
type schema struct {
	*orm.Replay
	// tables finds one by the name that a ForeignKey would give it.
	tables map[string]*table
	// columns finds the one that a Column(…) call last became.
	columns map[*eval.Value]*column
	// untyped holds the columns that take their type from their foreign key.
	untyped []*column
}

type table struct {
	catalog.Name
	columns []*column
	byKey   map[string]*column
	// items are its constraints and indexes, and options its keyword arguments.
	items    []*eval.Value
	options  *eval.Value
	metadata *eval.Value
	classes  []model.Class
	isOpen   bool
	at       model.Location
}

type column struct {
	table *table
	name  string
	// key is the name by which code knows it.
	key string
	// call holds the keyword arguments; typ and items are the positional ones.
	call  *eval.Value
	typ   *eval.Value
	items []*eval.Value
	// isOptional is what an annotation says, if there is one.
	isOptional *bool
	at         model.Location
}

func newSchema(replay *orm.Replay) *schema {
	return &schema{Replay: replay, tables: map[string]*table{}, columns: map[*eval.Value]*column{}}
}

func isColumn(v *eval.Value) bool {
	return v.Is(eval.Call, "Column", "mapped_column") && isSQLAlchemy(v)
}

func isColumnItem(v *eval.Value) bool {
	return v.Is(eval.Call, "ForeignKey", "Computed", "Identity", "Sequence", "CheckConstraint", "DefaultClause", "FetchedValue")
}

// newColumn reads Column(name, type, *items), in which name and type may be left out.
func newColumn(call *eval.Value, key string, at model.Location) *column {
	c := &column{name: call.Get("name").Str(), call: eval.Merge(call), typ: call.Get("type_"), at: at}
	for i, item := range call.Items {
		switch {
		case isColumnItem(item):
			c.items = append(c.items, item)
		case i == 0 && item.Is(eval.String):
			c.name = item.Text
		case item.IsGiven():
			c.typ = item
		}
	}
	c.name = cmp.Or(c.name, key)
	c.key = cmp.Or(key, call.Get("key").Str(), c.name)
	return c
}

func (c *column) item(name string) *eval.Value {
	if i := slices.IndexFunc(c.items, func(item *eval.Value) bool { return item.Named(name) }); i >= 0 {
		return c.items[i]
	}
	return nil
}

func (c *column) isKey() bool { return c.call.Get("primary_key").IsTrue() }

func (t *table) add(c *column) {
	if t.byKey == nil {
		t.byKey = map[string]*column{}
	}
	if first := t.byKey[c.name]; first != nil && first.name == c.name {
		t.columns[slices.Index(t.columns, first)] = c
	} else {
		t.columns = append(t.columns, c)
	}
	c.table, t.byKey[c.name] = t, c
	if t.byKey[c.key] == nil {
		t.byKey[c.key] = c
	}
}

// addArguments takes in the positional arguments of Table(…) or __table_args__.
func (s *schema) addArguments(t *table, arguments []*eval.Value) {
	for _, item := range arguments {
		switch {
		case isColumn(item):
			c := newColumn(item, "", item.Location())
			if s.columns[item] = c; c.name == "" {
				s.Unresolved(c.at, "the column's name")
				t.isOpen = true
			} else {
				t.add(c)
			}
		case item.Is(eval.Dict):
			t.options = eval.Merge(t.options, item)
		case item.Is(eval.Call):
			t.items = append(t.items, item)
		default:
			s.Unresolved(t.at, "an argument of the table "+t.Name.Name)
		}
	}
}

// create adds a table with its columns. Its constraints follow with constrain, once all tables are known.
func (s *schema) create(t *table) {
	created := catalog.CreateTable{Table: t.Name, Description: t.options.Get("comment").Str(), Incomplete: t.isOpen, IfNotExists: t.options.Get("if_not_exists").IsTrue()}
	keys := slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return !c.isKey() })
	if i := slices.IndexFunc(t.items, func(item *eval.Value) bool { return item.Named("PrimaryKeyConstraint") }); i >= 0 && len(t.items[i].Items) == 1 {
		keys = []*column{t.byKey[t.items[i].Items[0].Str()]}
	}
	for _, c := range t.columns {
		made := s.column(c)
		// The one integer column of a key counts up by itself, unless it takes its values from elsewhere.
		if mode := c.call.Get("autoincrement"); len(keys) == 1 && keys[0] == c && !mode.IsFalse() && made.Default == "" && made.ClientDefault == "" {
			made.IsIdentity = made.IsIdentity || made.PortableType == model.TypeInteger && (mode.IsTrue() && !mode.Is(eval.String, "auto") || !t.refersFrom(c))
		}
		created.Columns = append(created.Columns, made)
	}
	s.Do(t.at, created)
	s.Do(t.at, catalog.AlterTable{Table: t.Name, Change: func(entity *model.Entity) { entity.Classes = t.classes }})
}

func (t *table) refersFrom(c *column) bool {
	return c.item("ForeignKey") != nil || slices.ContainsFunc(t.items, func(item *eval.Value) bool {
		names, _ := item.Arg(0, "columns").Strings()
		return item.Named("ForeignKeyConstraint") && slices.Contains(names, c.name)
	})
}

func (s *schema) constrain(t *table) {
	for _, c := range t.columns {
		s.constrainColumn(c)
	}
	for _, item := range t.items {
		s.addItem(t, item, cmp.Or(item.Location(), t.at))
	}
}

func (s *schema) constrainColumn(c *column) {
	t, names := c.table, []string{c.name}
	isUnique := c.call.Get("unique").IsTrue()
	if c.call.Get("index").IsTrue() {
		s.Do(c.at, catalog.CreateIndex{Table: t.Name, Index: model.Index{Name: t.conventional("ix", "", names, ""), Columns: names, IsUnique: isUnique}})
	} else if isUnique && (!c.isKey() || len(s.keyOf(t)) > 1) {
		s.addUnique(t, "", names, c.at)
	}
	for _, item := range c.items {
		if item.Named("ForeignKey") {
			s.addForeignKey(t, names, eval.ListOf(cmp.Or(item.Arg(0, "column"), &eval.Value{})), item, c.at)
		} else if item.Named("CheckConstraint") {
			s.addItem(t, item, c.at)
		}
	}
}

func (s *schema) keyOf(t *table) []string {
	if entity := s.Entity(t.Name); entity != nil {
		return entity.KeyColumns()
	}
	return nil
}

// givenName reads a constraint's name, which op.f(…) and conv(…) only mark as final.
func givenName(v *eval.Value) string {
	if v.Is(eval.Call, "f", "conv") {
		return v.Arg(0).Str()
	}
	return v.Str()
}

// conventional is the name that the metadata's naming_convention gives, or else the one that was given.
func (t *table) conventional(kind, given string, columns []string, referred string) string {
	pattern := t.metadata.Get("naming_convention").Get(kind).Str()
	if pattern == "" && kind == "ix" {
		pattern = "ix_%(column_0_label)s"
	}
	if needsName := strings.Contains(pattern, "constraint_name"); pattern == "" || needsName != (given != "") {
		return given
	}
	label := strings.ReplaceAll(t.String(), ".", "_") + "_"
	first := append(slices.Clip(columns), "")[0]
	name := pattern
	for _, token := range [][2]string{
		{"table_name", t.Name.Name}, {"referred_table_name", referred}, {"constraint_name", given},
		{"column_0_name", first}, {"column_0_key", first}, {"column_0_label", label + first},
		{"column_0N_name", strings.Join(columns, "")}, {"column_0_N_name", strings.Join(columns, "_")},
		{"column_0_N_label", label + strings.Join(columns, "_"+label)},
	} {
		name = strings.ReplaceAll(name, "%("+token[0]+")s", token[1])
	}
	if strings.Contains(name, "%(") {
		return given
	}
	return name
}
