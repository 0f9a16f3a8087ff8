package sqlddl

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/repo"
	"erkb/extractors/sqleval"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// maxDynamicDepth is SQL Server's own limit on SQL that runs SQL.
const maxDynamicDepth = 32

// run is the state of one program while it is replayed.
type run struct {
	*Replay
	program *Program
	scope   *sqleval.Scope
	// isUncertain is set inside a branch whose condition could not be worked out.
	isUncertain bool
	// leaving is set after RETURN or GOTO, until the label or the end of the block.
	leaving     *step
	isSuspended bool
	temporary   map[string]bool
	depth       int
}

func newRun(replay *Replay, program *Program) *run {
	return &run{Replay: replay, program: program, scope: sqleval.NewScope(replay.current.Catalog, program.Dialect)}
}

func (r *run) at(s *step) model.Location { return r.program.script.At(s.Start, s.End) }

func (r *run) warn(rule string, s *step, format string, args ...any) {
	r.current.Diagnostics = append(r.current.Diagnostics, model.Warn(rule, r.at(s), format, args...))
}

func (r *run) steps(steps []*step) {
	for _, s := range steps {
		switch {
		case r.leaving != nil:
			if s.kind == label && s.text == r.leaving.text {
				r.leaving = nil
			}
		case !r.isSuspended || s.kind == noExec || s.kind == block:
			r.step(s)
		}
	}
}

func (r *run) step(s *step) {
	r.scope.Catalog = r.current.Catalog
	switch s.kind {
	case define:
		r.define(s)
	case selectInto:
		r.selectInto(s)
	case dynamic:
		r.dynamic(s)
	case branch:
		r.branch(s)
	case block:
		r.steps(s.then)
		r.leaving = nil
		r.scope.Clear()
	case assign:
		r.scope.Assign(s.text)
	case use:
		r.current = r.database(s.text)
	case searchPath:
		r.setSearchPath(s.text)
	case jump:
		if !r.isUncertain {
			r.leaving = s
		}
	case noExec:
		r.isSuspended = s.text == "ON" && !r.isUncertain
	case legacyRename:
		r.current.KeysStayOnRename = model.ContainsName([]string{"on", "1", "true", "yes"}, s.text)
	default:
	}
}

// branch runs every side that is not known to be false. What an uncertain side assigns is unknown after it.
func (r *run) branch(s *step) {
	if holds, isKnown := r.scope.Test(s.condition); isKnown {
		if holds {
			r.steps(s.then)
		} else {
			r.steps(s.otherwise)
		}
		return
	}
	outer := r.isUncertain
	r.isUncertain = true
	r.scope.Perhaps(func() { r.steps(s.then) })
	r.scope.Perhaps(func() { r.steps(s.otherwise) })
	r.isUncertain = outer
}

func (r *run) setSearchPath(list string) {
	var schemas []string
	for item := range strings.SplitSeq(strings.ReplaceAll(list, "'", ""), ",") {
		name := sqlscript.Unquote(strings.TrimSpace(item), model.Postgres)
		if name != "" && name != "$user" && name != "pg_catalog" && name != "default" {
			schemas = append(schemas, name)
		}
	}
	r.current.DefaultSchema, r.current.SearchPath = cmp.Or(append(slices.Clone(schemas), "public")...), schemas
}

func (r *run) dynamic(s *step) {
	value := r.scope.Value(s.text)
	sql, isKnown := value.Text()
	if !isKnown {
		if changesTables(sql) {
			r.warn(model.ReadUnresolved, s, "this runs DDL whose text is known only at run time, so its effect is left out")
		}
		return
	}
	if r.dynamicBytes += len(sql) + 64; r.depth >= maxDynamicDepth || r.dynamicBytes > repo.MaxTextSize {
		r.warn(model.ReadLimit, s, "dynamic SQL goes past the limit of %d levels or %d MiB; this is left out", maxDynamicDepth, repo.MaxTextSize>>20)
		return
	}
	script := sqlscript.NewPinnedScript(sql, r.at(s))
	if lexer := sqlscript.NewLexer(s.text, r.program.Dialect); lexer.Next().Kind == sqlscript.String && lexer.Next().Kind == sqlscript.End {
		start := s.Start + max(strings.Index(r.program.script.Text[s.Start:s.End], strings.TrimSpace(s.text)), 0)
		script = sqlscript.NewScript(sql, r.program.script.At(start, start))
	}
	inner := newRun(r.Replay, Read(r.job, script, r.program.Dialect))
	inner.isUncertain, inner.depth = r.isUncertain, r.depth+1
	outer := r.current
	inner.steps(inner.program.steps)
	r.current = outer
	outer.Diagnostics = append(outer.Diagnostics, inner.program.Diagnostics...)
}

// changesTables judges dynamic SQL by the fragments of it that are known.
func changesTables(fragments string) bool {
	words := strings.Fields(strings.ToLower(fragments))
	has := func(any ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(any, word) })
	}
	if strings.Contains(fragments, " #") || has("nocheck", "rebuild", "reorganize", "switch", "owner", "trigger", "enable", "disable") {
		return false
	}
	return has("create", "alter", "drop") && has("table", "index") || has("sp_rename")
}

func (r *run) define(s *step) {
	d := s.definition
	if r.isAboutTemporary(d) {
		return
	}
	database := r.database(d.database)
	if s.schema != "" {
		outer, path := database.DefaultSchema, database.SearchPath
		defer func() { database.DefaultSchema, database.SearchPath = outer, path }()
		database.DefaultSchema, database.SearchPath = s.schema, append([]string{outer}, path...)
	}
	changes := d.changes
	if d.call != nil {
		operation, isKnown := d.call.operation(r.scope)
		if !isKnown {
			r.warn(model.ReadUnresolved, s, "an argument of this call is known only at run time, so its effect is left out")
		} else if operation != nil {
			changes = []change{{r.at(s), operation}}
		}
	}
	if d.replaces {
		database.Apply(r.at(s), catalog.DropTable{Table: d.table})
	}
	if d.creates && !r.mayCreate(database, s, d.table, d.ifNotExists) {
		return
	}
	for i, c := range changes {
		if create, ok := c.operation.(catalog.CreateEnum); ok && r.isUncertain && database.Enum(create.Enum) != nil {
			continue
		}
		if create, ok := c.operation.(catalog.CreateTable); ok && i == 0 && d.query != "" {
			c.operation = withSelected(database.Catalog, create, d.query, r.program.Dialect)
		}
		r.apply(database, c, r.isUncertain && (!d.creates || i > 0) || d.ifExists || d.ifNotExists && !d.creates)
	}
}

// isAboutTemporary keeps track of temporary tables, which hide others of their name until they are dropped.
func (r *run) isAboutTemporary(d *definition) bool {
	name := strings.ToLower(d.table.Name)
	if d.isTemporary {
		if r.temporary == nil {
			r.temporary = map[string]bool{}
		}
		r.temporary[name] = true
	}
	for _, dropped := range d.droppedTemporaries {
		delete(r.temporary, dropped)
	}
	if len(r.temporary) > 0 && len(d.changes) == 1 {
		if drop, ok := d.changes[0].operation.(catalog.Drop); ok && r.temporary[strings.ToLower(drop.Name.Name)] {
			delete(r.temporary, strings.ToLower(drop.Name.Name))
			return true
		}
	}
	return r.temporary[name] && !d.creates
}

// mayCreate settles a table that is defined twice. The first stays, unless the second is a later step: that step
// is taken to have worked, so something that could not be followed has dropped the first.
func (r *run) mayCreate(database *Database, s *step, table catalog.Name, ifNotExists bool) bool {
	if variable := cmp.Or(sqlscript.Placeholder(table.Schema), sqlscript.Placeholder(table.Name)); variable != "" && !slices.Contains(r.unset, variable) {
		r.unset = append(r.unset, variable)
		r.warn(model.ReadUnresolved, s, `%s has no value, so names keep it as written; give it one with :setvar, or under "erkb": {"variables": …} in %s`,
			variable, repo.SettingsFile)
	}
	table.Schema = cmp.Or(table.Schema, database.DefaultSchema)
	first := database.Entity(table)
	if first == nil || ifNotExists || r.isUncertain {
		return first == nil
	}
	at := r.at(s)
	database.Report(at, &catalog.DuplicateError{Object: catalog.Name{Schema: first.Schema, Name: first.Name}, Kind: string(first.Kind), First: first.Origin().Location})
	if !r.IsOrdered || first.Origin().File == at.File {
		return false
	}
	reported := &database.Diagnostics[len(database.Diagnostics)-1]
	reported.Message = strings.Replace(reported.Message, "is left out", "takes its place", 1)
	database.Apply(at, catalog.DropTable{Table: table, KeepReferences: true})
	return true
}
