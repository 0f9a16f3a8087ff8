package orm

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/extractors/sqlddl"
	"erkb/model"
)

// Replay applies the operations that evaluated code performs to a catalog.
type Replay struct {
	*catalog.Catalog
	*Log
	job  *source.Job
	kind model.SourceKind
	// missing holds what has been reported as missing, so that it is reported once.
	missing map[catalog.MissingError]bool
	// droppedNumbers holds the numbers of the foreign keys that MySQL named and a migration dropped.
	droppedNumbers map[catalog.Name][]int
}

// NewReplay starts from an empty database.
func NewReplay(job *source.Job, kind model.SourceKind, dialect model.Dialect, m *eval.Machine) *Replay {
	return &Replay{catalog.New(kind, dialect), &Log{Machine: m}, job, kind, map[catalog.MissingError]bool{}, map[catalog.Name][]int{}}
}

// Do applies an operation. Under a condition that was guessed, one that fails is taken to be what the
// condition guards against.
func (r *Replay) Do(at model.Location, operation catalog.Operation) {
	r.Use(at.File)
	err := r.Try(at, operation)
	missing, isMissing := errors.AsType[*catalog.MissingError](err)
	switch {
	case err == nil:
		r.reportGuess()
	case r.Machine.Condition.File != nil, isMissing && r.missing[*missing]:
	default:
		if r.Report(at, err); isMissing {
			r.missing[*missing] = true
		}
	}
}

func (r *Replay) reportGuess() {
	if condition := r.Machine.Condition; condition.File != nil {
		r.Warn(model.ReadUnresolved, condition.Location(), "this condition is settled at run time; the changes that depend on it are assumed to be made")
	}
}

// SQL applies raw SQL. Text that is not all known is reported, unless it only reads or writes rows.
func (r *Replay) SQL(text *eval.Value, at model.Location) {
	known := text
	for known.Is(eval.Operation) && len(known.Items) > 0 {
		known = known.Items[0]
	}
	switch {
	case text.Is(eval.String):
		if written := text.Location(); written.File == at.File {
			at = written
		}
		r.Use(at.File)
		r.applySQL(text.Text, at)
	case strings.TrimSpace(known.Str()) == "" || ChangesSchema(known.Text):
		r.Unresolved(at, "this SQL")
	}
}

func (r *Replay) applySQL(sql string, at model.Location) {
	before := len(r.Diagnostics)
	sqlddl.Apply(r.job, r.Catalog, sql, at)
	if r.Machine.Condition.File == nil || !ChangesSchema(sql) {
		return
	}
	if len(r.Diagnostics) == before {
		r.reportGuess()
	}
	faults := slices.DeleteFunc(r.Diagnostics[before:], func(fault model.Diagnostic) bool { return strings.HasPrefix(fault.Rule, "model/") })
	r.Diagnostics = r.Diagnostics[:before+len(faults)]
}

// ChangesSchema reports whether SQL has a statement that starts with CREATE, ALTER, DROP or RENAME.
func ChangesSchema(sql string) bool {
	for statement := range strings.FieldsFuncSeq(sql, func(r rune) bool { return r == ';' || r == '\n' }) {
		verb, _, _ := strings.Cut(strings.TrimSpace(statement), " ")
		if model.ContainsName([]string{"create", "alter", "drop", "rename"}, verb) {
			return true
		}
	}
	return false
}

// DropConstraint drops a constraint by name. Where no engine is stated, it knows the names that PostgreSQL
// and MySQL give to unnamed ones.
func (r *Replay) DropConstraint(at model.Location, table catalog.Name, name string) {
	members := r.Members(table)
	if r.Dialect != "" || slices.ContainsFunc(members, func(member catalog.Member) bool { return member.Name == name }) {
		members = nil
	}
	if number, isMySQL := strings.CutPrefix(name, table.Name+"_ibfk_"); isMySQL {
		r.dropNumberedKey(at, table, members, number)
	}
	for _, member := range members {
		stem := table.Name + "_" + strings.Join(member.Columns, "_")
		switch {
		case member.Name != "":
		case member.Kind == catalog.PrimaryKeyMember && (name == table.Name+"_pkey" || name == "PRIMARY"):
			r.Do(at, catalog.DropPrimaryKey{Table: table})
		case member.Kind == catalog.ForeignKeyMember && name == stem+"_fkey":
			r.Do(at, catalog.DropForeignKey{Table: table, Columns: member.Columns})
		case member.Kind == catalog.UniqueMember && (name == stem+"_key" || name == member.Columns[0]):
			r.Do(at, catalog.DropConstraint{Table: table, Columns: member.Columns})
		}
	}
	r.Do(at, catalog.DropConstraint{Table: table, Name: name})
}

// dropNumberedKey drops the unnamed foreign key that MySQL gave a number, counting those already dropped.
func (r *Replay) dropNumberedKey(at model.Location, table catalog.Name, members []catalog.Member, text string) {
	number, _ := strconv.Atoi(text)
	position := number - 1
	for _, dropped := range r.droppedNumbers[table] {
		if dropped < number {
			position--
		}
	}
	keys := slices.DeleteFunc(slices.Clone(members), func(m catalog.Member) bool { return m.Kind != catalog.ForeignKeyMember || m.Name != "" })
	if 0 <= position && position < len(keys) {
		r.droppedNumbers[table] = append(r.droppedNumbers[table], number)
		r.Do(at, catalog.DropForeignKey{Table: table, Columns: keys[position].Columns})
	}
}

// AddEnum makes an enum unless there is one of that name.
func (r *Replay) AddEnum(at model.Location, name catalog.Name, values []string) {
	if r.Enum(name) == nil {
		r.Apply(at, catalog.CreateEnum{Enum: name, Values: values})
	}
}

// ColumnsOf is a Dict that has a key for each column of a table, for code that asks which exist.
func (r *Replay) ColumnsOf(table catalog.Name) *eval.Value {
	columns := eval.Merge()
	if entity := r.Entity(table); entity != nil {
		for _, column := range entity.Columns {
			described := eval.Merge()
			described.IsOpen = true
			described.Entries.Set("name", eval.Text(column.Name))
			columns.Entries.Set(column.Name, described)
		}
	}
	return columns
}

// Finish returns the source.
func (r *Replay) Finish(role model.Role) *model.Source {
	read := &model.Source{Kind: r.kind, Role: role, Dialect: r.Dialect, IsHistory: role == model.RoleMigrations, Schema: r.Schema()}
	read.Diagnostics = r.Diagnostics
	if read.IsHistory {
		read.Diagnostics = r.withOneBaseline()
	}
	r.close(read)
	return read
}

// withOneBaseline gives the catalog's diagnostics, with one in place of those about several tables that no
// migration makes. Many projects make their first tables from the models, and migrate from there.
func (r *Replay) withOneBaseline() []model.Diagnostic {
	const mostToBeSlips = 2
	isOnNoTable := func(fault model.Diagnostic) bool {
		return fault.Rule == model.DanglingReference && fault.Entity != "" && r.Entity(catalog.Name{Schema: fault.Schema, Name: fault.Entity}) == nil
	}
	tables := map[string]bool{}
	for _, fault := range r.Diagnostics {
		if isOnNoTable(fault) {
			tables[fault.Entity] = true
		}
	}
	if len(tables) <= mostToBeSlips {
		return r.Diagnostics
	}
	first := r.Diagnostics[slices.IndexFunc(r.Diagnostics, isOnNoTable)]
	return append(slices.DeleteFunc(r.Diagnostics, isOnNoTable), model.Warn(model.ReadUnresolved, first.Location,
		"these migrations change %s and %d more tables that none of them makes, so those changes are left out", first.Entity, len(tables)-1))
}

// TableName parts "schema.table".
func TableName(qualified string) catalog.Name {
	dot := strings.LastIndexByte(qualified, '.')
	return catalog.Name{Schema: qualified[:max(dot, 0)], Name: qualified[dot+1:]}
}

// History is the migrations for one engine.
type History struct {
	Dialect model.Dialect
	Files   []string
}

// Histories parts migrations that are kept in a folder for each engine, of which two may share a dialect, as
// mysql and mariadb do. Those in no such folder go with each.
func Histories(project Project, dialect model.Dialect) []History {
	byFolder := map[string][]string{}
	for _, file := range project.Migrations {
		engineFolder := ""
		for folder := range strings.SplitSeq(path.Dir(strings.TrimPrefix(file, project.Root+"/")), "/") {
			if Engine(folder) != "" {
				engineFolder = strings.ToLower(folder)
			}
		}
		byFolder[engineFolder] = append(byFolder[engineFolder], file)
	}
	var histories []History
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		if folder != "" {
			histories = append(histories, History{Engine(folder), slices.Concat(byFolder[""], byFolder[folder])})
		} else if len(byFolder) == 1 {
			histories = append(histories, History{dialect, byFolder[folder]})
		}
	}
	return histories
}

// InOrder sorts steps so that each follows those that it needs, and otherwise keeps their order.
func InOrder[T comparable](steps []T, needs func(T) []T) []T {
	ordered, seen := make([]T, 0, len(steps)), make(map[T]bool, len(steps))
	var visit func(T)
	visit = func(step T) {
		if seen[step] {
			return
		}
		seen[step] = true
		for _, earlier := range needs(step) {
			visit(earlier)
		}
		ordered = append(ordered, step)
	}
	for _, step := range steps {
		visit(step)
	}
	return ordered
}
