package gorm

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/model"
)

// schema is a struct as GORM sees it, or a join table.
type schema struct {
	declared *code.Type
	name     string
	table    string
	// columns are the fields that are stored, and links those that are other structs.
	columns, links []*field
	keys           []*field
	byName         map[string]*field
	// held are the foreign keys in its table, and joins the tables of its many-to-many fields.
	held         []*reference
	joins        []*schema
	isIncomplete bool
	// isMigrated is set where AutoMigrate names it, and isGuess where only its marks do.
	isMigrated, isGuess bool
	at                  model.Location
	entity              *model.Entity
	indexes             map[string]*pendingIndex
}

// reference is a foreign key.
type reference struct {
	child, parent *schema
	from, to      []*field
	// field is the one that asks for it, and owner the struct that has that field.
	field *field
	owner *schema
	name  string
	// isBelongsTo is set where the field is on the side that holds the key.
	isBelongsTo bool
}

// schemaOf reads a struct once. Its links wait for linkAll.
func (r *resolver) schemaOf(declared *code.Type) *schema {
	if s := r.schemas[declared]; s != nil {
		return s
	}
	s := &schema{declared: declared, name: declared.Name, table: r.tableName(declared), at: declared.Location()}
	r.schemas[declared], r.parsed = s, append(r.parsed, s)
	s.setFields(r.fieldsOf(declared, nil))
	return s
}

func (s *schema) setFields(fields []*field) {
	s.byName = map[string]*field{}
	positions := map[string]int{}
	for _, f := range fields {
		switch at, isTaken := positions[f.column]; {
		case f.column == "":
			s.links = append(s.links, f)
		case !isTaken:
			positions[f.column], s.columns = len(s.columns), append(s.columns, f)
		case f.depth < s.columns[at].depth:
			s.columns[at] = f
		}
	}
	for _, f := range slices.Backward(s.columns) {
		s.byName[f.name] = f
	}
	for _, f := range s.columns {
		if s.byName[f.column] = f; f.isKey {
			s.keys = append(s.keys, f)
		}
	}
	// The ID of an embedded struct counts as well, once it is the outer struct's.
	if id := cmp.Or(s.byName["id"], s.byName["ID"]); id != nil && s.keys == nil {
		id.isKey, s.keys = true, []*field{id}
	}
}

// mainKey is the one that counts up: the only key, or the one that is called ID.
func (s *schema) mainKey() *field {
	if id := cmp.Or(s.byName["id"], s.byName["ID"]); id != nil && id.isKey {
		return id
	}
	if len(s.keys) == 1 {
		return s.keys[0]
	}
	return nil
}

// tableName calls TableName, which Go also finds in an embedded struct.
func (r *resolver) tableName(declared *code.Type) string {
	method := r.method(declared, "TableName")
	for _, member := range declared.Members {
		if method == nil && member.Is("embedded") {
			if inner := r.program.ResolveType(member.Type); inner != nil {
				method = r.method(inner, "TableName")
			}
		}
	}
	if method == nil {
		return r.naming.table(declared.Name)
	}
	switch given := r.returned(method); {
	case given.Str() != "":
		return given.Str()
	case given.Is(code.Call, "TableName") && given.Arg(0).Str() != "":
		return r.naming.table(given.Arg(0).Str())
	case given.Is(code.Binary, "+") && r.program.Eval(given.Right).Str() != "":
		name := r.program.Eval(given.Right).Str()
		r.Warn(model.ReadUnresolved, method.Location(), "the start of the table's name is known only at run time; %s is assumed", name)
		return name
	}
	r.Warn(model.ReadUnresolved, method.Location(), "the table's name is known only at run time; %s is assumed", r.naming.table(declared.Name))
	return r.naming.table(declared.Name)
}

// linkAll works out every association, of the structs that have been read and of those that they lead to.
func (r *resolver) linkAll() {
	for i := 0; i < len(r.parsed); i++ {
		s := r.parsed[i]
		for _, f := range s.links {
			switch {
			case f.target == nil:
				s.isIncomplete = s.isIncomplete || f.isForeign && !f.isList
			case f.settings.has("POLYMORPHIC") || f.settings.has("POLYMORPHICID"):
				r.schemaOf(f.target)
			case f.settings["MANY2MANY"] != "":
				r.addJoin(s, f, r.schemaOf(f.target))
			default:
				r.guess(s, f, r.schemaOf(f.target))
			}
		}
	}
}

// guess tries the sides on which the key may be, in GORM's order.
func (r *resolver) guess(owner *schema, f *field, other *schema) {
	sides := []bool{false, true}
	switch {
	case f.settings.has("BELONGSTO") || !f.isList && (owner == other || !r.hasForeignKeys && owner.fields(f.settings.list("FOREIGNKEY")) != nil):
		// With no constraint to get wrong, a key that both sides have is meant to be the owner's.
		sides = []bool{true, false}
	case f.isList:
		sides = []bool{false}
	}
	for _, isBelongsTo := range sides {
		key := &reference{child: other, parent: owner, field: f, owner: owner, isBelongsTo: isBelongsTo, name: r.naming.key("fk", owner.table, f.name)}
		stem := owner.name
		if isBelongsTo {
			key.child, key.parent, stem = owner, other, f.name
		}
		if key.find(stem) {
			key.copyTypes()
			key.child.held = append(key.child.held, key)
			return
		}
	}
}

func (s *schema) fields(names []string) []*field {
	var fields []*field
	for _, name := range names {
		if fields = append(fields, s.byName[name]); s.byName[name] == nil {
			return nil
		}
	}
	return fields
}

// find looks for the columns at both ends, which the tag names or else follow from a stem.
func (key *reference) find(stem string) bool {
	given, referenced := key.field.settings.list("FOREIGNKEY"), key.field.settings.list("REFERENCES", "ASSOCIATION_FOREIGNKEY")
	if key.to = key.parent.keys; referenced != nil {
		key.to = key.parent.fields(referenced)
	} else if main := key.parent.mainKey(); len(given) == 1 && main != nil {
		key.to = []*field{main}
	}
	if key.from = key.child.fields(given); given != nil {
		return len(key.from) > 0 && len(key.from) == len(key.to)
	}
	wanted := key.to
	key.to = nil
	for _, to := range wanted {
		from := key.child.byName[stem+to.name]
		if len(wanted) == 1 {
			from = cmp.Or(from, key.child.byName[stem+"ID"], key.child.byName[stem+"Id"], key.child.byName[naming{}.column(stem+"ID")])
		}
		if from != nil {
			key.from, key.to = append(key.from, from), append(key.to, to)
		}
	}
	return len(key.from) > 0
}

func (key *reference) copyTypes() {
	for i, from := range key.from {
		to := key.to[i]
		if declared := cmp.Or(to.settings["TYPE"], to.kind); !orm.Mentions(strings.ToLower(declared), "auto_increment", "primary key") && from != to {
			from.copied = to
		}
	}
}

func (r *resolver) addJoin(owner *schema, f *field, other *schema) {
	join := &schema{name: f.name, table: r.naming.joinTable(f.settings["MANY2MANY"]), at: f.at}
	if r.isLegacy {
		join.table = f.settings["MANY2MANY"]
	}
	var fields []*field
	addSide := func(parent *schema, tag string, names []string, label string) {
		key := &reference{child: join, parent: parent, to: parent.keys, field: f, owner: owner, name: r.naming.key("fk", join.table, label)}
		if given := f.settings.list(tag); given != nil {
			key.to = parent.fields(given)
		}
		for i, to := range key.to {
			name := parent.name + to.name
			if i < len(names) {
				name = orm.PascalCase(names[i][:1]) + names[i][1:]
			} else if slices.ContainsFunc(fields, func(taken *field) bool { return taken.name == name }) && f.name == parent.name {
				name += "Reference"
			} else if slices.ContainsFunc(fields, func(taken *field) bool { return taken.name == name }) {
				name = orm.RailsInflections.Singular(f.name) + to.name
			}
			from := &field{name: name, path: name, column: r.naming.column(name), dataType: to.dataType, copied: to, isKey: true, at: f.at}
			key.from, fields = append(key.from, from), append(fields, from)
		}
		join.held = append(join.held, key)
	}
	addSide(owner, "FOREIGNKEY", f.settings.list("JOINFOREIGNKEY", "JOINTABLE_FOREIGNKEY"), owner.name)
	label := other.name
	if owner.name == other.name {
		label = f.name
	}
	addSide(other, "REFERENCES", f.settings.list("JOINREFERENCES", "ASSOCIATION_JOINTABLE_FOREIGNKEY"), label)
	join.setFields(fields)
	owner.joins = append(owner.joins, join)
}
