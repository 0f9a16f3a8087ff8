package merge

import (
	"slices"
	"strings"
	"unicode"

	"erkb/model"
)

// key is a name as a database matches it: without case, and with the default schema implied.
type key struct{ schema, name string }

func keyOf(schema, name string) key {
	schema = strings.ToLower(schema)
	if schema == "dbo" || schema == "public" || schema == "main" {
		schema = ""
	}
	return key{schema, strings.ToLower(name)}
}

// letters keeps a name's letters and digits, in lower case.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// stem is what ORDER_ITEM and OrderItems, or Category and categories, have in common.
func stem(name string) string {
	word := letters(name)
	for _, irregular := range [...][2]string{{"people", "person"}, {"children", "child"}, {"men", "man"}, {"ives", "ife"}, {"lves", "lf"}} {
		if start, found := strings.CutSuffix(word, irregular[0]); found {
			word = start + irregular[1]
		}
	}
	trimmed := strings.TrimRight(word, "es")
	if len(trimmed) < 2 {
		return strings.TrimSuffix(word, "s")
	}
	if start, found := strings.CutSuffix(trimmed, "y"); found {
		return start + "i"
	}
	return trimmed
}

// definition is what one source says of a table.
type definition struct {
	*model.Entity
	from *input
}

// statesStructure is false for an entity that is only named, as by a Rails model or a line in a diagram.
func (d definition) statesStructure() bool { return len(d.Columns) > 0 || d.Definition != nil }

// table is one table or view, as each source defines it, the winner first.
type table struct{ definitions []definition }

func (t *table) winner() definition { return t.definitions[0] }

// displaces reports whether a later source's definition wins all the same. Among plain types, the surer one does.
func (d definition) displaces(winner definition) bool {
	order := []model.Confidence{model.Low, model.Medium, model.High}
	isSurer := winner.from.Role == model.RoleTypes && slices.Index(order, d.Confidence) > slices.Index(order, winner.Confidence)
	return d.statesStructure() && (isSurer || !winner.statesStructure())
}

func (t *table) add(next definition) {
	if len(t.definitions) > 0 && next.displaces(t.winner()) {
		t.definitions = slices.Insert(t.definitions, 0, next)
	} else {
		t.definitions = append(t.definitions, next)
	}
}

// catalog finds the table that an entity of a further source stands for.
type catalog struct {
	tables []*table
	byKey  map[key][]*table
	byStem map[string][]*table
	// unindexed holds what was added since the last search, so that a lone source pays for no index.
	unindexed []placed
}

type placed struct {
	*model.Entity
	table *table
}

// add enters a source's entities, and returns the table of each.
func (c *catalog) add(in *input) map[*model.Entity]*table {
	tables := c.match(in)
	for _, entity := range in.Entities {
		if tables[entity] == nil {
			tables[entity] = &table{}
			c.tables = append(c.tables, tables[entity])
		}
		tables[entity].add(definition{entity, in})
		c.unindexed = append(c.unindexed, placed{entity, tables[entity]})
	}
	return tables
}

func (c *catalog) index() {
	if c.byKey == nil {
		c.byKey, c.byStem = make(map[key][]*table, len(c.tables)), make(map[string][]*table, len(c.tables))
	}
	for _, entry := range c.unindexed {
		if entry.Entity == entry.table.winner().Entity {
			name := keyOf(entry.Schema, entry.Name)
			c.byKey[name] = append(c.byKey[name], entry.table)
			c.addStem(entry.Name, entry.table)
		}
		// A diagram may call a table by the name of its class.
		for _, class := range entry.Classes {
			c.addStem(class.Name, entry.table)
		}
	}
	c.unindexed = nil
}

func (c *catalog) addStem(name string, t *table) {
	root := stem(name)
	if known := c.byStem[root]; len(known) == 0 || known[len(known)-1] != t {
		c.byStem[root] = append(known, t)
	}
}

// match pairs entities with tables, each table at most once, and the surest pairs first.
func (c *catalog) match(in *input) map[*model.Entity]*table {
	matched := make(map[*model.Entity]*table, len(in.Entities))
	if len(c.tables) == 0 {
		return matched
	}
	c.index()
	taken := map[*table]bool{}
	guessed := in.guessedNames()
	for sureness := sameSpelling; sureness <= sameStem; sureness++ {
		for _, entity := range in.Entities {
			// A table whose name is known only at run time is found as a diagram's is, by its class's.
			isAllowed := sureness <= in.loosestMatch() || guessed[entity.Name] || guessed[""] && sureness == sameNameInAnySchema
			if matched[entity] != nil || !isAllowed {
				continue
			}
			if found := c.find(entity.Schema, entity.Name, sureness); found != nil && !taken[found] {
				matched[entity], taken[found] = found, true
			}
		}
	}
	return matched
}

// sureness is how two names agree.
type sureness int

const (
	sameSpelling sureness = iota
	sameKey
	sameNameInAnySchema
	sameLetters
	sameStem
)

func (in *input) loosestMatch() sureness {
	switch {
	case in.isSketch():
		return sameStem
	case in.Dialect.DefaultSchema() == "":
		return sameNameInAnySchema
	}
	return sameKey
}

// find returns a table only if it alone fits.
func (c *catalog) find(schema, name string, level sureness) *table {
	wanted := keyOf(schema, name)
	candidates := c.byKey[wanted]
	if level > sameKey {
		const tooCommon = 64
		if candidates = c.byStem[stem(name)]; len(candidates) > tooCommon {
			return nil
		}
	}
	var found *table
	for _, candidate := range candidates {
		if candidate == found || !level.accepts(wanted, name, candidate.winner()) {
			continue
		}
		if found != nil {
			return nil
		}
		found = candidate
	}
	return found
}

func (level sureness) accepts(wanted key, spelling string, candidate definition) bool {
	if level <= sameKey {
		return level == sameKey || candidate.Name == spelling
	}
	has := keyOf(candidate.Schema, candidate.Name)
	hasNoSchemas := has.schema == "" && (candidate.from.isSketch() || candidate.from.Dialect.DefaultSchema() == "")
	switch {
	case wanted.schema != "" && wanted.schema != has.schema && !hasNoSchemas:
		return false
	case level == sameNameInAnySchema:
		return has.name == wanted.name
	case level == sameLetters:
		return letters(has.name) == letters(wanted.name)
	}
	return true
}

// resolve finds the table that a source means by a name that it does not define itself.
func (c *catalog) resolve(in *input, end *model.End) *table {
	c.index()
	for level := sameSpelling; level <= in.loosestMatch(); level++ {
		if found := c.find(end.Schema, end.Entity, level); found != nil {
			return found
		}
	}
	return nil
}

// columnPairs matches a loser's columns with the winner's, each at most once.
type columnPairs struct {
	winnerOf, loserOf map[*model.Column]*model.Column
}

func pairColumns(winner *model.Entity, loser definition) columnPairs {
	pairs := columnPairs{make(map[*model.Column]*model.Column, len(loser.Columns)), make(map[*model.Column]*model.Column, len(loser.Columns))}
	for i, column := range loser.Columns {
		if i < len(winner.Columns) && winner.Columns[i].Name == column.Name {
			pairs.winnerOf[column], pairs.loserOf[winner.Columns[i]] = winner.Columns[i], column
		}
	}
	name := func(column *model.Column) string { return column.Name }
	pairs.pairBy(winner, loser, name, func(name string) string { return name })
	pairs.pairBy(winner, loser, name, strings.ToLower)
	if loser.from.isSketch() {
		pairs.pairBy(winner, loser, name, letters)
		pairs.pairBy(winner, loser, func(column *model.Column) string { return column.Property }, letters)
	}
	return pairs
}

func (p columnPairs) pairBy(winner *model.Entity, loser definition, name func(*model.Column) string, fold func(string) string) {
	if len(p.winnerOf) == min(len(winner.Columns), len(loser.Columns)) {
		return
	}
	free := map[string]*model.Column{}
	for _, column := range slices.Backward(winner.Columns) {
		if p.loserOf[column] == nil && name(column) != "" {
			free[fold(name(column))] = column
		}
	}
	for _, column := range loser.Columns {
		if match := free[fold(column.Name)]; match != nil && p.winnerOf[column] == nil && p.loserOf[match] == nil {
			p.winnerOf[column], p.loserOf[match] = match, column
		}
	}
}

// isBookkeeping reports whether a migration tool or a designer keeps the table for itself.
func isBookkeeping(name string) bool {
	switch letters(name) {
	case "efmigrationshistory", "efmigrationslock", "migrationhistory", "edmmetadata", "refactorlog", "sysdiagrams", "schemaversions",
		"schemaversion", "versioninfo", "flywayschemahistory", "databasechangelog", "databasechangeloglock", "schemamigrations",
		"arinternalmetadata", "prismamigrations", "djangomigrations", "alembicversion", "sequelizemeta", "typeormmetadata",
		"goosedbversion", "knexmigrations", "knexmigrationslock", "migrations", "migrationsjournal", "sqlitesequence":
		return true
	}
	return false
}
