package sqleval

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/model"
)

// object is an entry of sys.objects.
type object struct {
	catalog.Name
	typeCode Value
	parent   catalog.Name
	member   catalog.Member
}

func findObject(c *catalog.Catalog, name catalog.Name) (object, bool) {
	if found := c.Object(catalog.AnyObject, name); found != nil {
		result := object{Name: catalog.Name{Schema: found.Schema, Name: found.Name}}
		entity, routine := c.Entity(name), c.Routine(name)
		switch {
		case entity != nil && entity.Kind == model.KindView:
			result.typeCode = text("V")
		case entity != nil:
			result.typeCode = text("U")
		case routine != nil:
			result.typeCode = text(routineCode(routine))
			if routine.Table != nil {
				result.parent = catalog.Name{Schema: routine.Table.Schema, Name: routine.Table.Entity}
			}
		case c.Object(catalog.SequenceObject, name) != nil:
			result.typeCode = text("SO")
		default:
			result.typeCode = text("SN")
		}
		return result, true
	}
	for _, table := range c.Owners(name.Name) {
		for _, member := range c.Members(table) {
			isObject := member.Kind != catalog.IndexMember || c.Dialect == model.Postgres
			if isObject && strings.EqualFold(member.Name, name.Name) && strings.EqualFold(table.Schema, cmp.Or(name.Schema, c.DefaultSchema)) {
				return memberObject(table, member), true
			}
		}
	}
	return object{}, false
}

func memberObject(table catalog.Name, member catalog.Member) object {
	return object{catalog.Name{Schema: table.Schema, Name: member.Name}, text(string(member.Kind)), table, member}
}

func routineCode(routine *model.Routine) string {
	switch {
	case routine.Kind == model.Procedure:
		return "P"
	case routine.Kind == model.Trigger:
		return "TR"
	case routine.Returns != "TABLE":
		return "FN"
	case routine.Columns == nil:
		return "IF"
	}
	return "TF"
}

// lookup gives a view the catalog, and the values that the query demands of the view's columns.
type lookup struct {
	*catalog.Catalog
	required func(column string) Value
}

// demanded returns the first value that the query demands of any of the columns.
func (l lookup) demanded(columns ...string) (Value, bool) {
	for _, column := range columns {
		if value := l.required(column); value.kind != unknownKind {
			return value, true
		}
	}
	return Value{}, false
}

// named lists the names that an id or a bare name may stand for.
func (l lookup) named(value Value) []catalog.Name {
	if value.kind == idKind {
		return []catalog.Name{nameIn(value)}
	}
	var names []catalog.Name
	for _, schema := range l.Schemas() {
		if value.kind == textKind && (schema != "" || l.DefaultSchema == "") {
			names = append(names, catalog.Name{Schema: schema, Name: value.text})
		}
	}
	return names
}

// tables yields the tables and views that the columns, which hold a table's id or name, leave.
func (l lookup) tables(columns ...string) iter.Seq[*model.Entity] {
	return func(yield func(*model.Entity) bool) {
		value, isDemanded := l.demanded(columns...)
		names := l.named(value)
		if !isDemanded {
			names = l.Names(catalog.TableObject)
		}
		for _, name := range names {
			if entity := l.Entity(name); entity != nil && !yield(entity) {
				return
			}
		}
	}
}

// members yields those of the tables that tableColumns leave, or else of those that have the member which
// memberColumns demand.
func (l lookup) members(tableColumns, memberColumns []string) iter.Seq[object] {
	return func(yield func(object) bool) {
		var tables []catalog.Name
		_, hasTable := l.demanded(tableColumns...)
		if value, isDemanded := l.demanded(memberColumns...); isDemanded && !hasTable {
			tables = l.Owners(cmp.Or(nameIn(value).Name, value.text))
		} else {
			for entity := range l.tables(tableColumns...) {
				tables = append(tables, catalog.Name{Schema: entity.Schema, Name: entity.Name})
			}
		}
		for _, table := range tables {
			for _, member := range l.Members(table) {
				if !yield(memberObject(table, member)) {
					return
				}
			}
		}
	}
}

// objects yields the entries of sys.objects that have one of the type codes, or any.
func (l lookup) objects(codes ...string) iter.Seq[object] {
	return func(yield func(object) bool) {
		visit := func(found object) bool {
			isWanted := found.member.Kind != catalog.IndexMember && (codes == nil || slices.Contains(codes, found.typeCode.text))
			return !isWanted || yield(found)
		}
		value, isDemanded := l.demanded("object_id", "id", "name")
		names := l.named(value)
		if !isDemanded {
			for member := range l.members([]string{"parent_object_id", "parent_obj"}, nil) {
				if !visit(member) {
					return
				}
			}
			if _, hasParent := l.demanded("parent_object_id", "parent_obj"); !hasParent || len(codes) == 0 || codes[0] == "TR" {
				names = l.Names(catalog.AnyObject)
			}
		}
		for _, name := range names {
			if found, exists := findObject(l.Catalog, name); exists && !visit(found) {
				return
			}
		}
	}
}
