package bind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
	"erkb/model/statement"
)

// Context says where a script runs.
type Context struct {
	Database string
	// Schema is where unqualified names are looked for first.
	Schema string
	// File holds the script. A table that the schema has from this file is not made anew by it.
	File string
	// WithUses asks for Report.Uses.
	WithUses bool
	// MayBeForeign is set where the script may be meant for another database engine than the one it was parsed for.
	MayBeForeign bool
}

// Report is what binding a script found, in the order of its statements.
type Report struct {
	Findings []Finding
	Uses     []Use
	// Defines holds the names, as written, of the views, routines and tables that the script makes.
	Defines []statement.Name
	// KnownTables counts the references to tables and views that the schema has.
	KnownTables int
}

// Finding is a diagnostic whose place is still a span of the script.
type Finding struct {
	model.Diagnostic
	statement.Span
}

// Use is a usage whose place is still a span of the script.
type Use struct {
	model.Usage
	statement.Span
}

// Check binds a script. Its faults are among the findings.
func (c *Catalog) Check(script *statement.Script, context Context) Report {
	b := c.newBinder(script, context)
	isDialectSure := !context.MayBeForeign && b.db != nil && b.db.dialect == script.Dialect
	for _, fault := range script.Faults {
		if fault.IsOfDialect && !isDialectSure {
			fault.Rule, fault.Message = model.ReadUnsupported, "this statement may be for another database engine: "+fault.Message
		}
		b.report(fault.Rule, severityIf(fault.Rule == Syntax), fault.Span, "%s", fault.Message)
	}
	b.run()
	return b.Report
}

type binder struct {
	Report
	catalog *Catalog
	script  *statement.Script
	context Context
	dialect model.Dialect
	// db is nil where the script runs in a database that the schema does not have.
	db *database
	// roams is set when the script uses several databases that cannot be told apart.
	roams bool
	// isTest is set where tSQLt is called, whose fakes of tables and procedures require no value.
	isTest bool

	// tables holds those that the script makes, and variables those of the batch, by name in lower case.
	tables    map[string]*relation
	variables map[string]*statement.Definition
	// outerTables holds the script's own while a view or routine is read.
	outerTables map[string]*relation
	// header is that of the view or routine that is being read, by its name, home its schema and routine
	// its entry in the schema.
	header   *statement.Header
	routine  *model.Routine
	home, by string
	// trigger holds the rows that a trigger is given.
	trigger *scope
	// result is the columns of the first query after a header.
	result *relation

	types       sqltype.Cache
	suggestions int

	isSilent, derivesViews bool
	depth                  int
}

func (c *Catalog) newBinder(script *statement.Script, context Context) *binder {
	return &binder{
		catalog: c, script: script, context: context, dialect: script.Dialect, db: c.database(context.Database), home: context.Schema,
		tables: map[string]*relation{}, variables: map[string]*statement.Definition{},
	}
}

func (b *binder) run() {
	var used statement.Names
	for _, each := range b.script.Statements {
		if use, isUse := each.(*statement.Use); isUse && !isSystemDatabase(use.Database.Last()) {
			used.Add(use.Database.Last())
		}
		if call, isCall := each.(*statement.Call); isCall && strings.EqualFold(call.Procedure.Part(1), "tSQLt") {
			b.isTest = true
		}
	}
	b.roams = len(used) > 1
	for _, each := range b.script.Statements {
		b.statement(each)
	}
}

func (b *binder) statement(each statement.Statement) {
	switch each := each.(type) {
	case *statement.Query:
		b.keepResult(b.query(each, b.trigger, nil))
	case *statement.Change:
		b.change(each, b.trigger)
	case *statement.Call:
		b.call(each, b.trigger)
	case *statement.Expr:
		if each.Kind == statement.Subquery {
			b.keepResult(b.query(each.Query, b.trigger, nil))
		} else {
			b.expression(each, b.trigger)
		}
	case *statement.Definition:
		b.define(each)
	case *statement.Header:
		b.enter(each)
	case *statement.Mention:
		b.mention(each)
	case *statement.Use:
		b.use(each.Database)
	case *statement.BatchEnd:
		b.endBatch()
	}
}

func (b *binder) endBatch() {
	if b.header != nil {
		b.tables = b.outerTables
		if b.header.Kind == "" {
			b.tables[b.localKey(b.header.Name)] = cmp.Or(b.result, unknown)
		}
	}
	clear(b.variables)
	b.header, b.routine, b.trigger, b.home = nil, nil, nil, b.context.Schema
}

func (b *binder) mention(m *statement.Mention) {
	access := model.Reads
	if m.IsWritten {
		access = model.Writes
	}
	found, _ := b.resolve(m.Table)
	b.record(found, "", access, m.Table.Span)
}

func (b *binder) keepResult(result *relation) {
	if b.result == nil && b.header != nil {
		b.result = result.renamed(b.folded(b.header.Columns))
	}
}

func (b *binder) use(name statement.Name) {
	switch known := b.catalog.database(name.Last()); {
	case known != nil:
		b.db = known
	case isSystemDatabase(name.Last()):
		b.db = nil
	default:
		b.db = b.catalog.database(b.context.Database)
	}
}

func (b *binder) enter(header *statement.Header) {
	if b.Defines = append(b.Defines, header.Name); b.header == nil {
		b.outerTables, b.tables = b.tables, map[string]*relation{}
	}
	b.header, b.result, b.home = header, nil, cmp.Or(header.Name.Part(1), b.context.Schema)
	b.by = header.Name.String()
	if b.db != nil {
		for _, o := range b.db.find(header.Name.Part(1), header.Name.Last(), b.home, b.dialect) {
			b.routine = o.routine
		}
	}
	if header.Table.Parts == nil {
		if table := b.firedBy(); table != nil {
			b.trigger = &scope{bindings: pseudoRows(b.columnsOf(table), "new", "old")}
		}
		return
	}
	rows := b.table(header.Table, nil, model.Reads)
	if b.trigger = (&scope{}); b.dialect == model.SQLServer {
		b.trigger.common = map[string]*relation{"inserted": rows, "deleted": rows}
	} else {
		b.trigger.bindings = pseudoRows(rows, "new", "old")
	}
}

func (b *binder) define(d *statement.Definition) {
	key := strings.ToLower(d.Name.Last())
	if strings.HasPrefix(key, "@") {
		b.variables[key] = d
		return
	}
	made := defined(d.Columns)
	if d.Query != nil {
		result := b.query(d.Query, b.trigger, nil)
		made = (&relation{columns: slices.Concat(made.columns, result.columns), isOpen: result.isOpen, hasUnnamed: result.hasUnnamed}).indexed()
	}
	b.create(d.Name, made)
}

// create makes a table known to the rest of the script.
func (b *binder) create(name statement.Name, made *relation) {
	if found, _ := b.resolve(name); found != nil && found.entity != nil {
		isFromHere := slices.ContainsFunc(found.Sources, func(origin model.Origin) bool { return origin.File == b.context.File })
		if !isFromHere || b.header != nil { // its own definition is no use of a table
			b.record(found, "", model.Writes, name.Span)
		}
		if isFromHere || b.header != nil {
			return
		}
	}
	b.tables[b.localKey(name)], b.Defines = made, append(b.Defines, name)
}

func (b *binder) localKey(name statement.Name) string {
	if schema := name.Part(1); schema != "" && !name.IsLocal() && !strings.EqualFold(schema, b.dialect.DefaultSchema()) {
		return strings.ToLower(schema + "." + name.Last())
	}
	return strings.ToLower(name.Last())
}

// variableTable gives the columns of a table variable or a table-valued parameter.
func (b *binder) variableTable(name string) *relation {
	declared := b.variables[strings.ToLower(name)]
	switch {
	case declared == nil:
		return unknown
	case len(declared.Columns) > 0:
		return defined(declared.Columns)
	case b.db != nil:
		typeName := strings.Trim(declared.Type[strings.LastIndexByte(declared.Type, '.')+1:], `[]" `)
		if tableType := b.db.tableTypes[strings.ToLower(typeName)]; tableType != nil {
			columns := stored(nil, tableType.Columns, b.dialect)
			columns.isDeclared = true
			return columns
		}
	}
	return unknown
}

// folded is the names as the database stores them.
func (b *binder) folded(names []statement.Name) []statement.Name {
	if b.dialect != model.Postgres {
		return names
	}
	result := slices.Clone(names)
	for i := range result {
		result[i].Parts = []string{b.fold(&names[i])}
	}
	return result
}

func (b *binder) fold(name *statement.Name) string {
	if b.dialect == model.Postgres && !name.IsQuoted {
		return strings.ToLower(name.Last())
	}
	return name.Last()
}

// report returns the new finding, for the caller to add to.
func (b *binder) report(rule string, severity model.Severity, at statement.Span, format string, args ...any) *Finding {
	if b.isSilent {
		return &Finding{}
	}
	b.Findings = append(b.Findings, Finding{model.Diagnostic{Rule: rule, Severity: severity, Message: fmt.Sprintf(format, args...)}, at})
	return &b.Findings[len(b.Findings)-1]
}

func (f *Finding) about(o *object, column string) {
	if f.Column = column; o != nil {
		f.Database, f.Schema, f.Entity = o.Database, o.Schema, o.Name
	}
}

func severityIf(isCertain bool) model.Severity {
	if isCertain {
		return model.Error
	}
	return model.Warning
}

func (b *binder) record(o *object, column string, access model.Access, at statement.Span) {
	if !b.context.WithUses || o == nil {
		return
	}
	usage := model.Usage{Database: o.Database, Schema: o.Schema, Entity: o.Name, Column: column, Access: access}
	if b.header != nil {
		usage.By, usage.ByKind = b.by, cmp.Or(string(b.header.Kind), string(model.KindView))
	}
	b.Uses = append(b.Uses, Use{usage, at})
}
