package sqleval

import (
	"iter"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/model"
	"erkb/model/sqltype"
)

// view yields rows. It may yield more than the lookup demands, since every condition is tested again.
type view func(lookup) iter.Seq[row]

// systemView returns the view of a lower-case name, or nil for one whose rows the catalog does not hold.
func systemView(name string) view {
	switch name {
	case "sys.objects", "sys.all_objects", "sysobjects", "sys.sysobjects":
		return objectsView()
	case "sys.tables":
		return objectsView("U")
	case "sys.views":
		return objectsView("V")
	case "sys.procedures":
		return objectsView("P")
	case "sys.triggers":
		return objectsView("TR")
	case "sys.sequences":
		return objectsView("SO")
	case "sys.synonyms":
		return objectsView("SN")
	case "sys.foreign_keys":
		return objectsView("F")
	case "sys.key_constraints":
		return objectsView("PK", "UQ")
	case "sys.check_constraints":
		return objectsView("C")
	case "sys.default_constraints":
		return objectsView("D")
	case "sys.columns", "sys.all_columns", "syscolumns", "sys.syscolumns", "information_schema.columns":
		return columnsView
	case "sys.indexes", "sysindexes", "sys.sysindexes", "pg_indexes", "information_schema.statistics":
		return indexesView
	case "sys.schemas", "information_schema.schemata":
		return schemasView
	case "sys.types", "systypes":
		return typesView
	case "information_schema.tables", "pg_tables":
		return tablesView
	case "information_schema.table_constraints", "pg_constraint":
		return constraintsView
	}
	return nil
}

func rowsOf[T any](items iter.Seq[T], convert func(T) row) iter.Seq[row] {
	return func(yield func(row) bool) {
		for item := range items {
			if converted := convert(item); converted != nil && !yield(converted) {
				return
			}
		}
	}
}

// schemaOf is, in MySQL, the name of the current database, which only the server knows.
func schemaOf(schema string) Value {
	if schema == "" {
		return id("", "")
	}
	return text(schema)
}

func objectsView(codes ...string) view {
	return func(l lookup) iter.Seq[row] {
		return rowsOf(l.objects(codes...), func(o object) row {
			self, parent := id(o.Schema, o.Name.Name), number(0)
			if o.parent.Name != "" {
				parent = id(o.parent.Schema, o.parent.Name)
			}
			r := row{
				"name": text(o.Name.Name), "object_id": self, "id": self, "schema_id": id(o.Schema, ""), "type": o.typeCode, "xtype": o.typeCode,
				"parent_object_id": parent, "parent_obj": parent, "parent_id": parent, "is_ms_shipped": number(0),
			}
			switch o.member.Kind {
			case catalog.DefaultMember:
				r["parent_column_id"] = number(slices.Index(l.Entity(o.parent).Columns, l.Column(o.parent, o.member.Columns[0])) + 1)
			case catalog.ForeignKeyMember:
				r["referenced_object_id"] = id(o.member.References.Schema, o.member.References.Name)
			}
			return r
		})
	}
}

func isNullable(column *model.Column) Value {
	if column.Nullable == nil && (column.Type == "" || !isBuiltIn(column.Type)) {
		return Value{}
	}
	return truth(!column.IsRequired() && !column.IsIdentity)
}

func isBuiltIn(written string) bool { return sqltype.Parse(written, model.SQLServer).Portable() != "" }

func columnsView(l lookup) iter.Seq[row] {
	return func(yield func(row) bool) {
		wanted, isDemanded := l.demanded("name", "column_name")
		for entity := range l.tables("object_id", "id", "table_name") {
			table := id(entity.Schema, entity.Name)
			base := func() row {
				return row{"object_id": table, "id": table, "table_name": text(entity.Name), "table_schema": schemaOf(entity.Schema)}
			}
			if entity.Incomplete && !yield(base()) {
				return
			}
			defaults := map[string]Value{}
			for _, member := range l.Members(catalog.Name{Schema: entity.Schema, Name: entity.Name}) {
				if member.Kind == catalog.DefaultMember {
					defaults[member.Columns[0]] = id(entity.Schema, member.Name)
				}
			}
			for i, column := range entity.Columns {
				if isDemanded && !strings.EqualFold(wanted.text, column.Name) {
					continue
				}
				r := base()
				r["name"], r["column_name"], r["column_id"], r["colid"] = text(column.Name), text(column.Name), number(i+1), number(i+1)
				r["is_identity"], r["is_computed"] = truth(column.IsIdentity), truth(column.Computed != "")
				r["default_object_id"] = number(0)
				if constraint, has := defaults[column.Name]; has {
					r["default_object_id"] = constraint
				}
				r["cdefault"] = r["default_object_id"]
				if l.Dialect == model.SQLServer && isBuiltIn(column.Type) {
					name, _, _ := strings.Cut(column.Type, "(")
					r["data_type"], r["is_nullable"] = text(name), isNullable(column)
					r["user_type_id"], r["system_type_id"] = id("", name), id("", name)
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}

func indexesView(l lookup) iter.Seq[row] {
	members := l.members([]string{"object_id", "id", "table_name", "tablename"}, []string{"name", "index_name", "indexname"})
	return rowsOf(members, func(o object) row {
		kind := o.member.Kind
		if kind != catalog.IndexMember && kind != catalog.UniqueMember && kind != catalog.PrimaryKeyMember {
			return nil
		}
		name, table := text(o.member.Name), id(o.parent.Schema, o.parent.Name)
		return row{
			"name": name, "index_name": name, "indexname": name, "object_id": table, "id": table, "index_id": id(o.parent.Name, o.member.Name),
			"table_name": text(o.parent.Name), "tablename": text(o.parent.Name), "table_schema": schemaOf(o.Schema), "schemaname": schemaOf(o.Schema),
			"is_primary_key": truth(kind == catalog.PrimaryKeyMember), "is_unique_constraint": truth(kind == catalog.UniqueMember),
		}
	})
}

func schemasView(l lookup) iter.Seq[row] {
	return rowsOf(slices.Values(l.Schemas()), func(schema string) row {
		return row{"name": schemaOf(schema), "schema_name": schemaOf(schema), "schema_id": id(schema, "")}
	})
}

func typesView(l lookup) iter.Seq[row] {
	names := l.Names(catalog.TypeObject)
	if value, isDemanded := l.demanded("name", "user_type_id", "system_type_id"); isDemanded {
		if name := strings.TrimPrefix(value.text, "\x00"); isBuiltIn(name) {
			names = append(names, catalog.Name{Schema: "sys", Name: name})
		}
	}
	return rowsOf(slices.Values(names), func(name catalog.Name) row {
		self := id("", name.Name)
		return row{"name": text(name.Name), "schema_id": id(name.Schema, ""), "user_type_id": self, "system_type_id": self, "is_user_defined": truth(name.Schema != "sys")}
	})
}

func tablesView(l lookup) iter.Seq[row] {
	return rowsOf(l.tables("table_name", "tablename"), func(entity *model.Entity) row {
		name, schema, kind := text(entity.Name), schemaOf(entity.Schema), "BASE TABLE"
		if entity.Kind == model.KindView {
			kind = "VIEW"
		}
		return row{"table_name": name, "tablename": name, "table_schema": schema, "schemaname": schema, "table_type": text(kind)}
	})
}

func constraintsView(l lookup) iter.Seq[row] {
	return rowsOf(l.members([]string{"table_name"}, []string{"constraint_name", "conname"}), func(o object) row {
		kind := map[catalog.MemberKind]string{
			catalog.PrimaryKeyMember: "PRIMARY KEY", catalog.ForeignKeyMember: "FOREIGN KEY", catalog.UniqueMember: "UNIQUE", catalog.CheckMember: "CHECK",
		}[o.member.Kind]
		if kind == "" {
			return nil
		}
		name, schema := text(o.member.Name), schemaOf(o.Schema)
		return row{
			"constraint_name": name, "conname": name, "constraint_type": text(kind),
			"table_name": text(o.parent.Name), "table_schema": schema, "constraint_schema": schema,
		}
	})
}
