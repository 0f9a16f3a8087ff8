package gorm

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/model"
)

// change is a call that alters a table by hand, on the Migrator or, in version 1, on db.Model(…).
type change struct {
	call *code.Expr
	// table is the name of the one that it alters, and arguments are those that follow it.
	table     string
	arguments []string
}

func isChange(call *code.Expr) bool {
	return call.Is(code.Call, "DropTable", "DropTableIfExists", "RenameTable", "DropColumn", "RenameColumn", "DropIndex", "RenameIndex",
		"DropConstraint", "AddIndex", "AddUniqueIndex", "RemoveIndex", "AddForeignKey", "RemoveForeignKey", "ModifyColumn") && call.Target != nil
}

// changes lists them in the order in which they are written. Raw SQL is reported once in each file.
func (r *resolver) changes(files []*code.File) (found []change) {
	for _, file := range files {
		hasSQL := false
		eachCall(file, func(call *code.Expr, in *code.Member) {
			if isChange(call) {
				found = append(found, r.readChange(call, in)...)
			} else if !hasSQL && call.Is(code.Call, "Exec") && orm.ChangesSchema(r.program.Eval(call.Arg(0)).Str()) {
				hasSQL = true
				r.Warn(model.ReadUnsupported, call.Location(), "the raw SQL in this file is not applied to GORM's tables")
			}
		})
	}
	return found
}

func (r *resolver) readChange(call *code.Expr, in *code.Member) (changes []change) {
	var names []string
	_, chain := call.Chain()
	if i := slices.IndexFunc(chain, func(link *code.Expr) bool { return link.Is(code.Call, "Model") }); i >= 0 {
		names = append(names, r.nameIn(chain[i].Arg(0), in))
	}
	for _, arg := range call.Args {
		names = append(names, r.nameIn(arg, in))
	}
	if table := r.chainedTable(call); table != "" && r.isLegacy {
		names = slices.Insert(names, 0, table)
	} else if table != "" && len(names) > 0 {
		names[0] = table
	}
	switch {
	case strings.HasPrefix(call.Name, "DropTable"): // most often part of a reset, which passes every model
		for _, name := range names {
			changes = append(changes, change{call: call, table: name})
		}
	case len(names) < 2:
	case slices.Contains(names, ""):
		r.Unresolved(call.Location(), "a name in this "+call.Name)
	default:
		changes = append(changes, change{call, names[0], names[1:]})
	}
	return changes
}

// nameIn gives a text, or the name of a struct's table, or "".
func (r *resolver) nameIn(e *code.Expr, in *code.Member) string {
	if text := r.program.Eval(e).Str(); text != "" {
		return text
	}
	c := &collector{resolver: r, seen: map[*code.Expr]bool{}}
	if c.collect(e, in); len(c.found) != 1 {
		return ""
	}
	return r.tableName(c.found[0])
}

// precedes reports whether the struct is a migration's own picture of a table from before the change. Any
// other has the last word, since AutoMigrate brings back what it declares.
func (s *schema) precedes(c change) bool {
	return s.declared != nil && isLocal(s.declared) &&
		cmp.Or(strings.Compare(s.declared.File.Path, c.call.File.Path), cmp.Compare(s.declared.Start, c.call.Start)) < 0
}

// alterStructs applies the changes to tables and columns, and returns the structs that are left.
func (r *resolver) alterStructs(schemas []*schema, changes []change) []*schema {
	byTable, isDropped := map[string][]*schema{}, map[*schema]bool{}
	for _, s := range schemas {
		byTable[s.table] = append(byTable[s.table], s)
	}
	for _, c := range changes {
		for _, s := range byTable[c.table] {
			if !s.precedes(c) || s.table != c.table {
				continue
			}
			switch c.call.Name {
			case "DropTable", "DropTableIfExists":
				isDropped[s] = true
			case "RenameTable":
				s.table, byTable[c.arguments[0]] = c.arguments[0], append(byTable[c.arguments[0]], s)
			case "DropColumn":
				gone := s.byName[c.arguments[0]]
				s.columns = slices.DeleteFunc(s.columns, func(f *field) bool { return f == gone })
				s.held = slices.DeleteFunc(s.held, func(key *reference) bool { return slices.Contains(key.from, gone) })
			case "RenameColumn":
				if f := s.byName[c.arguments[0]]; f != nil {
					f.column = r.naming.column(c.arguments[len(c.arguments)-1])
					s.byName[f.column] = f
				}
			}
		}
	}
	return slices.DeleteFunc(schemas, func(s *schema) bool { return isDropped[s] })
}

// alterTable applies a change to indexes, constraints or types. The structs are those of its table.
func (r *resolver) alterTable(c change, schemas []*schema) {
	if len(schemas) == 0 || len(c.arguments) == 0 {
		return
	}
	table, name, rest, at := schemas[0].entity, c.arguments[0], c.arguments[1:], c.call.Location()
	isDeclared := slices.ContainsFunc(schemas, func(s *schema) bool { return !s.precedes(c) && s.indexes[name] != nil })
	position := slices.IndexFunc(table.Indexes, func(index *model.Index) bool { return index.Name == name })
	switch call := c.call; {
	case call.Is(code.Call, "AddIndex", "AddUniqueIndex") && position < 0 && len(rest) > 0:
		orm.AddIndex(table, name, rest, at).IsUnique = call.Name == "AddUniqueIndex"
	case call.Is(code.Call, "DropIndex", "RemoveIndex") && position >= 0 && !isDeclared:
		table.Indexes = slices.Delete(table.Indexes, position, position+1)
	case call.Name == "RenameIndex" && position >= 0 && !isDeclared && len(rest) == 1:
		table.Indexes[position].Name = rest[0]
	case call.Name == "ModifyColumn" && table.Column(name) != nil && len(rest) == 1:
		orm.Stored("", rest[0]).Apply(table.Column(name), r.Dialect)
	case call.Name == "AddForeignKey" && len(rest) == 3:
		r.removeKeys(table, func(key *model.Relationship) bool { return slices.Equal(key.From.Columns, []string{name}) })
		target, column, _ := strings.Cut(strings.TrimSuffix(rest[0], ")"), "(")
		key := r.AddForeignKey(table, []string{name}, model.End{Entity: strings.Trim(target, "\"` "), Columns: []string{column}}, at)
		key.OnDelete, key.OnUpdate = cmp.Or(orm.Action(rest[1]), model.NoAction), cmp.Or(orm.Action(rest[2]), model.NoAction)
	case call.Name == "RemoveForeignKey":
		r.removeKeys(table, func(key *model.Relationship) bool {
			return !key.IsLogical && slices.Equal(key.From.Columns, []string{name})
		})
	case call.Name == "DropConstraint" && !slices.ContainsFunc(schemas, func(s *schema) bool { return !s.precedes(c) }):
		r.removeKeys(table, func(key *model.Relationship) bool { return key.Name == name })
		table.Constraints = slices.DeleteFunc(table.Constraints, func(constraint *model.Constraint) bool { return constraint.Name == name })
	}
}

func (r *resolver) removeKeys(table *model.Entity, isGone func(*model.Relationship) bool) {
	r.Relationships = slices.DeleteFunc(r.Relationships, func(key *model.Relationship) bool { return key.From.Entity == table.Name && isGone(key) })
}
