package gorm

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/model"
)

// addTables adds the roots and, as AutoMigrate does, the tables that their foreign keys need.
func (r *resolver) addTables(roots []root, changes []change) {
	var queue []*schema
	for _, each := range roots {
		s := r.schemaOf(each.declared)
		if each.table != "" && each.table != s.table {
			renamed := *s
			renamed.table = each.table
			s, r.parsed = &renamed, append(r.parsed, &renamed)
		}
		if each.owner != nil {
			r.schemaOf(each.owner)
		}
		s.isGuess, queue = each.isGuess && !s.isMigrated, append(queue, s)
		s.isMigrated = !s.isGuess
	}
	r.linkAll()
	for i, each := range roots {
		if each.owner != nil {
			replaceJoin(r.schemaOf(each.owner), each.joins, queue[i])
		}
	}
	queue = r.alterStructs(queue, changes)
	var made []*schema
	for i := 0; i < len(queue); i++ {
		s := queue[i]
		if s.entity != nil || !r.addTable(s) {
			continue
		}
		made, queue = append(made, s), append(queue, s.joins...)
		for _, key := range s.held {
			if key.field.settings["CONSTRAINT"] != "-" && !r.isLegacy {
				queue = append(queue, key.parent)
			}
		}
	}
	stated, byTable := map[string]bool{}, map[string][]*schema{}
	for _, s := range made {
		byTable[s.table] = append(byTable[s.table], s)
		for _, key := range s.held {
			if identity := s.table + " " + key.name; !stated[identity] {
				stated[identity] = true
				r.addForeignKey(s, key)
			}
		}
	}
	for _, c := range changes {
		r.alterTable(c, byTable[c.table])
	}
}

// replaceJoin puts a struct in the place of a join table, as SetupJoinTable does.
func replaceJoin(owner *schema, fieldName string, custom *schema) {
	for i, join := range owner.joins {
		if join.name == fieldName {
			custom.table, custom.held, owner.joins[i] = join.table, append(custom.held, join.held...), custom
		}
	}
}

// addTable reports whether the schema counts, which a join table that is already there does not. A second
// struct for a table adds the columns that the first lacks.
func (r *resolver) addTable(s *schema) (counts bool) {
	name := orm.TableName(s.table)
	s.entity = r.Table(name.Schema, name.Name)
	isNew := s.entity == nil
	if isNew {
		s.entity = r.AddTable(name.Schema, name.Name, s.at)
	}
	if s.declared == nil && !isNew {
		return false
	}
	if s.declared != nil {
		s.entity.Classes = append(s.entity.Classes, model.Class{Name: s.name, Location: s.at})
	}
	if s.isGuess && isNew {
		s.entity.Confidence = model.Medium
	}
	if s.isIncomplete {
		r.Warn(model.ReadUnresolved, s.at, "%s embeds a type that has no name or is not in the repository, so its columns are left out", s.name)
		s.entity.Incomplete = true
	}
	s.indexes = map[string]*pendingIndex{}
	for _, f := range s.columns {
		if isNew || s.entity.Column(f.column) == nil {
			s.entity.Columns = append(s.entity.Columns, r.column(s, f))
			r.addConstraints(s, f)
			r.addIndexes(s, f)
		}
	}
	return true
}

func (r *resolver) addConstraints(s *schema, f *field) {
	if f.settings.isOn("UNIQUE") && (!f.isKey || len(s.keys) > 1) {
		name := r.naming.key("uni", s.table, f.column)
		if r.isLegacy {
			name = ""
		}
		orm.AddUnique(s.entity, name, []string{f.column}, f.at)
	}
	if check := f.settings["CHECK"]; check != "" {
		name, condition, hasName := strings.Cut(check, ",")
		if !hasName || strings.ContainsAny(name, " (<>=!'") {
			name, condition = "", check
		}
		orm.AddCheck(s.entity, cmp.Or(name, r.naming.key("chk", s.table, f.column)), condition, f.at)
	}
}

// pendingIndex is an index that further fields may join.
type pendingIndex struct {
	*model.Index
	priorities []int
}

func (r *resolver) addIndexes(s *schema, f *field) {
	const defaultPriority = 10
	unique := "UNIQUEINDEX"
	if r.isLegacy {
		unique = "UNIQUE_INDEX"
	}
	for part := range strings.SplitSeq(f.tag, ";") {
		key, value, _ := strings.Cut(part, ":")
		if key = strings.ToUpper(strings.TrimSpace(key)); key != "INDEX" && key != unique {
			continue
		}
		name, rest, _ := strings.Cut(value, ",")
		names, options, kind := []string{name}, parseSettings(rest, ","), "idx"
		if r.isLegacy {
			if names, options = strings.Split(value, ","), nil; key == unique {
				kind = "uix"
			}
		}
		for _, name := range names {
			name = cmp.Or(name, r.naming.key(kind, s.table, cmp.Or(options["COMPOSITE"], f.name)))
			if s.indexes[name] == nil {
				s.indexes[name] = &pendingIndex{Index: orm.AddIndex(s.entity, name, nil, f.at)}
			}
			s.indexes[name].add(f, options, key == unique, cmp.Or(options.number("PRIORITY"), defaultPriority))
		}
	}
}

func (index *pendingIndex) add(f *field, options settings, isUnique bool, priority int) {
	class := strings.ToLower(options["CLASS"])
	index.IsUnique = index.IsUnique || isUnique || options.has("UNIQUE") || class == "unique"
	index.Method = cmp.Or(index.Method, strings.TrimPrefix(class, "unique"), orm.IndexMethod(options["TYPE"]))
	index.Filter = cmp.Or(index.Filter, options["WHERE"])
	if options["PRIORITY"] == "0" {
		priority = 0
	}
	at, _ := slices.BinarySearch(index.priorities, priority+1)
	key := cmp.Or(options["EXPRESSION"], f.column)
	index.priorities, index.Columns = slices.Insert(index.priorities, at, priority), slices.Insert(index.Columns, at, key)
	if strings.EqualFold(options["SORT"], "desc") {
		index.Descending = append(index.Descending, key)
	}
}

func columnNames(fields []*field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.column
	}
	return names
}

func (r *resolver) addForeignKey(s *schema, key *reference) {
	tag := key.field.settings["CONSTRAINT"]
	// Where both sides have a field for one key, GORM takes the constraint from the parent's.
	isRestated := key.isBelongsTo && slices.ContainsFunc(s.held, func(other *reference) bool {
		return !other.isBelongsTo && slices.Equal(other.from, key.from) && slices.Equal(other.to, key.to)
	})
	if tag == "-" || isRestated || key.parent.entity == nil || len(key.from) == 0 {
		return
	}
	added := r.AddForeignKey(s.entity, columnNames(key.from), orm.End(key.parent.entity, columnNames(key.to)...), key.field.at)
	if added.IsLogical = !r.hasForeignKeys; added.IsLogical {
		added.OnDelete, added.OnUpdate = "", ""
		return
	}
	added.Name = key.name
	if name, _, hasName := strings.Cut(tag, ","); hasName && name != "" && !strings.ContainsAny(name, ": ") {
		added.Name = name
	}
	options := parseSettings(tag, ",")
	added.OnDelete, added.OnUpdate = cmp.Or(orm.Action(options["ONDELETE"]), model.NoAction), cmp.Or(orm.Action(options["ONUPDATE"]), model.NoAction)
}
