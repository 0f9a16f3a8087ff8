package merge

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
)

// database assembles the sources of one group.
type database struct {
	name          string
	isNameDerived bool
	dialect       model.Dialect
	sources       []*input
	// authority is the source that says which tables there are.
	authority *input
	catalog   catalog
	types     sqltype.Cache

	links       []*link
	linksByEnds map[[2]*table][]*link
	linksFrom   map[*table][]*link
	linksTo     map[*table][]*link
	drifts      []drift
	diagnostics []model.Diagnostic
}

func newDatabase(g *group) *database {
	db := &database{name: g.name, isNameDerived: g.isNameDerived, sources: g.sources}
	for _, in := range db.sources {
		if !in.isSketch() || db.sources[0].isSketch() {
			db.dialect = cmp.Or(db.dialect, in.Dialect)
		}
		in.tables = db.catalog.add(in)
	}
	db.authority = db.findAuthority()
	db.gatherDoubts()
	return db
}

// addTo compares before it changes anything: a loser's description fills the winner only after drift is known.
func (db *database) addTo(kb *model.KnowledgeBase) {
	db.linkTables()
	db.compareTableLists()
	var merged model.Schema
	for _, t := range db.catalog.tables {
		if db.isOnlyAClass(t) {
			continue
		}
		winner := t.winner()
		for _, loser := range t.definitions[1:] {
			pairs := pairColumns(winner.Entity, loser)
			db.compare(t, loser, pairs)
			fillIn(winner.Entity, loser, pairs)
		}
		winner.Database = db.name
		merged.Entities = append(merged.Entities, winner.Entity)
	}
	db.mergeObjects(&merged)
	db.fillPortableTypes(&merged)
	for _, l := range db.links {
		l.Database = db.name
		kb.Relationships = append(kb.Relationships, l.Relationship)
	}
	kb.Entities = append(kb.Entities, merged.Entities...)
	kb.Enums = append(kb.Enums, merged.Enums...)
	kb.Routines = append(kb.Routines, merged.Routines...)
	kb.Sequences = append(kb.Sequences, merged.Sequences...)
	kb.Synonyms = append(kb.Synonyms, merged.Synonyms...)
	kb.UserTypes = append(kb.UserTypes, merged.UserTypes...)
	db.addBehaviour(kb)
	db.describe(kb)
}

// describe adds the database's entry in the metadata, and its findings.
func (db *database) describe(kb *model.KnowledgeBase) {
	db.diagnostics = append(db.diagnostics, db.driftDiagnostics()...)
	described := model.Database{Name: db.name, IsNameDerived: db.isNameDerived, Dialect: db.dialect}
	for _, in := range db.sources {
		described.Sources = append(described.Sources, in.Path)
		db.adoptDiagnostics(in)
	}
	described.Sources = slices.Compact(described.Sources)
	kb.Metadata.Databases = append(kb.Metadata.Databases, described)
	for _, diagnostic := range db.diagnostics {
		diagnostic.Database = db.name
		kb.Diagnostics = append(kb.Diagnostics, diagnostic)
	}
}

// adoptDiagnostics lowers to a note a script's complaint of a table that another source turns out to define.
func (db *database) adoptDiagnostics(in *input) {
	first := len(db.diagnostics)
	for _, d := range in.Diagnostics {
		end := &model.End{Schema: d.Schema, Entity: d.Entity}
		if d.Rule == model.DanglingReference && d.Entity != "" && in.entityAt(end) == nil && db.catalog.resolve(in, end) != nil {
			d.Severity = model.Note
		}
		db.diagnostics = append(db.diagnostics, d)
	}
	if in.hidesDrift {
		pointToUnconfirmed(db.diagnostics[first:])
	}
}

// isOnlyAClass reports whether a model names a table that the record of the schema lacks, and tells nothing of it.
func (db *database) isOnlyAClass(t *table) bool {
	winner := t.winner()
	return winner.from.Role == model.RoleModel && winner.Kind == model.KindTable && !winner.statesStructure() && db.authority.Role != model.RoleModel
}

// withOrigins lists a place once, though two sources may read the same file.
func withOrigins(known, further []model.Origin) []model.Origin {
	for _, origin := range further {
		if !slices.Contains(known, origin) {
			known = append(known, origin)
		}
	}
	return known
}

// fillIn adds what only a loser knows, and what is no part of the structure.
func fillIn(winner *model.Entity, loser definition, pairs columnPairs) {
	winner.Description = cmp.Or(winner.Description, loser.Description)
	winner.Sources = withOrigins(winner.Sources, loser.Sources)
	for _, class := range loser.Classes {
		// A snapshot knows a class's name, but only the model knows where it is.
		at := slices.IndexFunc(winner.Classes, func(known model.Class) bool { return known.Name == class.Name })
		if at < 0 {
			winner.Classes = append(winner.Classes, class)
		} else if loser.from.Role == model.RoleModel {
			winner.Classes[at] = class
		}
	}
	for lost, column := range pairs.winnerOf {
		column.Description = cmp.Or(column.Description, lost.Description)
		column.Enum = cmp.Or(column.Enum, lost.Enum)
		if !loser.from.isSketch() {
			column.Property = cmp.Or(column.Property, lost.Property)
			column.ClientDefault = cmp.Or(column.ClientDefault, lost.ClientDefault)
		}
	}
}

func (db *database) fillPortableTypes(merged *model.Schema) {
	enums := map[string]bool{}
	for _, enum := range merged.Enums {
		enums[strings.ToLower(enum.Name)] = true
	}
	fill := func(columns []*model.Column, dialect model.Dialect) {
		for _, column := range columns {
			if column.PortableType != "" || column.Type == "" {
				continue
			}
			column.PortableType = db.types.Parse(column.StoreType(), dialect).Portable()
			if column.PortableType == "" && (column.Enum != "" || enums[unqualified(column.Type)]) {
				column.PortableType = model.TypeEnum
			}
		}
	}
	for _, t := range db.catalog.tables {
		fill(t.winner().Columns, db.dialectOf(t.winner().from))
	}
	for _, routine := range merged.Routines {
		fill(routine.Columns, db.dialect)
	}
	for _, userType := range merged.UserTypes {
		fill(userType.Columns, db.dialect)
	}
}

// dialectOf is that in which a source's types are read; it is empty where they are loose words.
func (db *database) dialectOf(in *input) model.Dialect {
	switch {
	case in.isSketch():
		return ""
	case in.isSQL():
		return cmp.Or(in.Dialect, db.dialect)
	}
	return in.Dialect
}

func unqualified(name string) string {
	return strings.ToLower(strings.Trim(name[strings.LastIndexByte(name, '.')+1:], `[]"`))
}

// addBehaviour gathers the sources' rules and state machines under the names that won.
func (db *database) addBehaviour(kb *model.KnowledgeBase) {
	rename := func(in *input, schema, entity, field *string) {
		if t := db.tableAt(in, &model.End{Schema: *schema, Entity: *entity}); t != nil {
			*schema, *entity = t.winner().Schema, t.winner().Name
			*field = spelledAs(t, in, []string{*field})[0]
		}
	}
	stated := map[model.ValidationRule]*input{}
	for _, in := range db.sources {
		for _, rule := range in.ValidationRules {
			rule.Database = db.name
			rename(in, &rule.Schema, &rule.Entity, &rule.Field)
			meaning := *rule
			meaning.Location, meaning.Confidence = model.Location{}, ""
			if stated[meaning] = cmp.Or(stated[meaning], in); stated[meaning] == in {
				kb.ValidationRules = append(kb.ValidationRules, rule)
			}
		}
		for _, machine := range in.StateMachines {
			machine.Database = db.name
			rename(in, &machine.Schema, &machine.Entity, &machine.Field)
			kb.StateMachines = append(kb.StateMachines, machine)
		}
	}
}

// tableAt finds the table that a source means by a name.
func (db *database) tableAt(in *input, end *model.End) *table {
	if own := in.entityAt(end); own != nil {
		return in.tables[own]
	}
	return db.catalog.resolve(in, end)
}

// spelledAs gives a source's column names the winner's spelling. A name that the winner lacks stays as it is.
func spelledAs(t *table, in *input, names []string) []string {
	spelled := slices.Clone(names)
	for i, name := range names {
		if column := columnOf(t.winner().Entity, in, name); column != nil {
			spelled[i] = column.Name
		}
	}
	return spelled
}

func columnOf(entity *model.Entity, in *input, name string) *model.Column {
	if column := entity.Column(name); column != nil || !in.isSketch() {
		return column
	}
	wanted := letters(name)
	for _, column := range entity.Columns {
		if wanted != "" && (letters(column.Name) == wanted || letters(column.Property) == wanted) {
			return column
		}
	}
	return nil
}
