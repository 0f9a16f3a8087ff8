package bind

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/statement"
	"erkb/model/suggest"
)

// resolve finds the object that a name means. With none, missingFrom is the database that should have had
// it, or nil where the name may mean something that the schema cannot know of.
func (b *binder) resolve(name statement.Name) (found *object, missingFrom *database) {
	const longestChain = 8
	for range longestChain {
		db, schema := b.locate(name)
		if db == nil {
			return nil, nil
		}
		candidates := db.find(schema, name.Last(), b.home, b.dialect)
		if len(candidates) > 1 {
			exact := b.fold(&name)
			candidates = slices.DeleteFunc(slices.Clone(candidates), func(o *object) bool { return o.Name != exact })
			if len(candidates) != 1 {
				return nil, nil
			}
		}
		switch {
		case len(candidates) == 0 && found == nil && !b.mayExist(name) && !db.implied.Has(name.Last()):
			return nil, db
		case len(candidates) == 0:
			return nil, nil
		case candidates[0].synonym == nil:
			return candidates[0], nil
		}
		found = candidates[0]
		target := found.synonym.Target
		name = statement.Name{Parts: strings.Split(target, "."), IsDynamic: strings.Contains(target, "$(")}
	}
	return nil, nil
}

// locate gives the database and schema that a name's qualifiers mean.
func (b *binder) locate(name statement.Name) (*database, string) {
	db, schema := b.db, name.Part(1)
	if name.IsDynamic || len(name.Parts) > 3 || len(name.Parts) == 0 || name.IsLocal() {
		return nil, ""
	}
	if other := name.Part(2); other != "" {
		return b.catalog.database(other), schema
	}
	if db == nil || schema == "" || b.dialect.DefaultSchema() != "" || db.schemas.Has(schema) {
		return db, schema
	}
	// In MySQL and SQLite a qualifier names a database.
	if b.dialect == model.SQLite && strings.EqualFold(schema, "main") {
		return db, ""
	}
	return b.catalog.database(schema), ""
}

// mayExist reports whether something other than the schema's sources could supply an object.
func (b *binder) mayExist(name statement.Name) bool {
	last := name.Last()
	return b.roams || isSystemObject(name.Part(1), last) || b.script.Created.Has(last) || b.script.Probed.Has(last) ||
		b.script.StartsUnknown && len(name.Parts) == 1
}

// table gives the columns of whatever a name in a FROM clause, or the target of a change, means.
func (b *binder) table(name statement.Name, s *scope, access model.Access) *relation {
	columns := b.localTable(name, s)
	if columns == nil {
		found, missingFrom := b.resolve(name)
		if found == nil {
			if missingFrom != nil && !b.mayBeTransitionTable(name) {
				b.unknownTable(name, missingFrom)
			}
			return unknown
		}
		if found.routine != nil && found.routine.Kind == model.Procedure && b.dialect == model.SQLServer && !b.mayExist(name) {
			b.report(UnknownTable, model.Error, name.Span, "%s is a procedure, not a table or view", found.QualifiedName()).about(found, "")
		}
		b.KnownTables++
		b.record(found, "", access, name.Span)
		if b.differsInCase(found, found.Name, &name) {
			b.report(UnknownTable, model.Error, name.Span, "%s", quoteIt("table", name.Last(), found.Name)).about(found, "")
		}
		columns = b.columnsOf(found)
	}
	if b.script.Altered.Has(name.Last()) {
		return columns.opened()
	}
	return columns
}

func (b *binder) localTable(name statement.Name, s *scope) *relation {
	if len(name.Parts) == 1 {
		if strings.HasPrefix(name.Last(), "@") {
			return b.variableTable(name.Last())
		}
		if common := s.commonTable(name.Last()); common != nil {
			return common
		}
		if strings.EqualFold(name.Last(), "dual") && b.dialect == model.MySQL {
			return &relation{}
		}
	}
	if len(b.tables)+len(b.outerTables) == 0 {
		return nil
	}
	if name.IsLocal() {
		return b.tables[b.localKey(name)] // a routine's caller may have made another
	}
	return cmp.Or(b.tables[b.localKey(name)], b.outerTables[b.localKey(name)])
}

// mayBeTransitionTable allows for the names that a PostgreSQL trigger gives its function with REFERENCING.
func (b *binder) mayBeTransitionTable(name statement.Name) bool {
	if b.dialect != model.Postgres || b.header == nil || len(name.Parts) > 1 || b.routine != nil && !strings.EqualFold(b.routine.Returns, "trigger") {
		return false
	}
	for _, triggers := range b.db.triggers {
		if slices.ContainsFunc(triggers, func(t *model.Routine) bool { return mentions(t, "referencing") }) {
			return true
		}
	}
	return false
}

func mentions(routine *model.Routine, lowerWord string) bool {
	return routine.Definition == nil || strings.Contains(strings.ToLower(routine.Definition.Text), lowerWord)
}

// differsInCase reports whether PostgreSQL, which folds unquoted names, would miss the stored name.
func (b *binder) differsInCase(owner *object, stored string, name *statement.Name) bool {
	return b.dialect == model.Postgres && owner != nil && owner.isSQL() && owner.entity != nil &&
		b.catalog.options.Dialects[owner.Database] == model.Postgres && stored != b.fold(name) && isASCII(stored) &&
		!slices.ContainsFunc(owner.entity.Columns, func(c *model.Column) bool { return c.Name == b.fold(name) && stored != owner.Name })
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x80 })
}

func quoteIt(kind, written, stored string) string {
	return "there is no " + kind + " " + written + `, since PostgreSQL folds unquoted names to lower case; did you mean "` + stored + `"?`
}

func (b *binder) unknownTable(name statement.Name, db *database) {
	isTable := func(o *object) bool { return o.routine == nil || o.routine.Kind == model.Function }
	// A schema of which nothing is known may belong to an extension or a referenced project.
	isCertain := db.knowsTables && !b.catalog.options.IsPartial[db.name] && (b.knowsSchema(db, name) || len(db.objects[strings.ToLower(name.Last())]) > 0)
	finding := b.report(UnknownTable, severityIf(isCertain), name.Span, "there is no table or view %s%s", name.String(), b.nearObject(db, name, isTable))
	finding.Database, finding.Schema, finding.Entity = db.name, name.Part(1), name.Last()
}

func (b *binder) knowsSchema(db *database, name statement.Name) bool {
	schema := name.Part(1)
	return schema == "" || db.schemas.Has(schema) || strings.EqualFold(schema, b.dialect.DefaultSchema()) || b.dialect.DefaultSchema() == ""
}

func (b *binder) nearObject(db *database, name statement.Name, wants func(*object) bool) string {
	if !b.maySuggest() {
		return ""
	}
	var names []string
	for _, key := range neighbours(db.sortedKeys(), strings.ToLower(name.Last())) {
		if first := db.objects[key][0]; wants(first) {
			names = append(names, first.Name)
		}
	}
	for _, nearest := range suggest.Nearest(name.Last(), names, 1) {
		return didYouMean(db.objects[strings.ToLower(nearest)][0].QualifiedName())
	}
	return ""
}

// neighbours narrows a long, sorted list to the names around one, so that a suggestion has a fixed cost.
func neighbours(sorted []string, name string) []string {
	const long, reach = 2500, 100
	if len(sorted) <= long {
		return sorted
	}
	at, _ := slices.BinarySearch(sorted, name)
	return sorted[max(at-reach, 0):min(at+reach, len(sorted))]
}

// mostSuggestions bounds the work for a script that is full of unknown names, each of which is compared with all.
const mostSuggestions = 50

func (b *binder) maySuggest() bool {
	b.suggestions++
	return !b.isSilent && b.suggestions <= mostSuggestions
}

func didYouMean(name string) string { return "; did you mean " + name + "?" }

func (b *binder) nearName(name string, candidates []string) string {
	if b.maySuggest() {
		for _, nearest := range suggest.Nearest(name, candidates, 1) {
			return didYouMean(nearest)
		}
	}
	return ""
}
