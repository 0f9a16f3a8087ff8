package merge

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/expr"
	"erkb/model/sqltype"
)

// comparison holds one loser's definition of a table against the winner's.
type comparison struct {
	*database
	table         *table
	winner, loser definition
	columnPairs
	// isExact is set when both sides speak one dialect, so that types and expressions must be equal.
	isExact bool
	// isFull is set when the loser states all that the winner can, so that its silence is a disagreement too.
	isFull bool
}

func (db *database) compare(t *table, loser definition, pairs columnPairs) {
	winner := t.winner()
	if len(loser.Columns) == 0 || len(winner.Columns) == 0 || loser.from.Role == model.RoleTypes {
		return
	}
	c := comparison{database: db, table: t, winner: winner, loser: loser, columnPairs: pairs}
	c.isExact = !loser.from.isSketch() && db.dialectOf(winner.from) == db.dialectOf(loser.from) &&
		(db.dialectOf(winner.from) != "" || winner.from.Kind == loser.from.Kind)
	c.isFull = c.isExact && (loser.from.isSQL() || winner.from.isRecordOf(loser.from) && !winner.from.IsHistory)
	if winner.Kind != loser.Kind && loser.from.isSQL() {
		c.differ(drift{rule: ExtraEntity, subject: c.name(), expected: "a " + string(winner.Kind), actual: "a " + string(loser.Kind)})
		return
	}
	c.compareColumnLists()
	if winner.Kind != model.KindTable || loser.Kind != model.KindTable {
		return
	}
	for _, lost := range loser.Columns {
		if won := pairs.winnerOf[lost]; won != nil {
			c.compareColumn(won, lost)
		}
	}
	c.comparePrimaryKeys()
	c.compareIndexes()
	c.compareChecks()
}

// differ reports a drift within the table. Its places default to the two definitions.
func (c *comparison) differ(d drift) {
	d.object = &c.winner.Object
	d.at, d.related = within(d.at, c.loser), within(d.related, c.winner)
	d.unsure = unsureOf(c.loser, c.winner)
	d.winner, d.loser = c.winner.from, c.loser.from
	c.report(d)
}

func within(at model.Location, entity definition) model.Location {
	if at.Line == 0 {
		return heading(entity.Origin())
	}
	at.File = cmp.Or(at.File, entity.Origin().File)
	return at
}

func (c *comparison) name() string { return label(&c.winner.Object) }

func (c *comparison) compareColumnLists() {
	for _, won := range c.winner.Columns {
		isOptional := won.IsHidden && !c.isFull || c.winner.Kind == model.KindView && !c.loser.from.isSQL()
		if c.loserOf[won] == nil && !c.loser.Incomplete && !isOptional {
			c.differ(drift{
				rule: MissingColumn, column: won.Name, subject: "column " + c.name() + "." + won.Name,
				expected: cmp.Or(won.Type, "column"), related: won.Location, isOmission: c.loser.from.isSketch(),
			})
		}
	}
	for _, lost := range c.loser.Columns {
		if c.winnerOf[lost] == nil && !c.winner.Incomplete && !c.isNoColumn(lost) {
			c.differ(drift{
				rule: ExtraColumn, column: lost.Name, subject: "column " + c.name() + "." + lost.Name,
				actual: cmp.Or(lost.Type, "column"), at: lost.Location, isOmission: c.winner.from.isSketch(),
			})
		}
	}
}

// isNoColumn knows what is written like a column and is none: a diagram's "..." or its field whose type is
// another entity, and PostgreSQL's own xmin, which a model maps as a concurrency token.
func (c *comparison) isNoColumn(column *model.Column) bool {
	if !c.loser.from.isSketch() {
		return column.Name == "xmin" && c.dialect == model.Postgres
	}
	target := &model.End{Entity: strings.TrimRight(column.Type, "[]?")}
	return letters(column.Name) == "" || c.types.Parse(column.Type, "").Family == sqltype.Unknown && c.loser.from.entityAt(target) != nil
}

func (c *comparison) compareColumn(won, lost *model.Column) {
	differ := func(rule, aspect, expected, actual string) {
		c.differ(drift{
			rule: rule, column: won.Name, subject: aspect + c.name() + "." + won.Name,
			expected: cmp.Or(expected, "none"), actual: cmp.Or(actual, "none"), related: won.Location, at: lost.Location,
		})
	}
	wonType := c.types.Parse(won.StoreType(), c.dialectOf(c.winner.from))
	if !c.typesAgree(won, lost, wonType) {
		differ(ColumnType, "", typeText(won), typeText(lost))
	}
	if won.Computed != "" || lost.Computed != "" {
		if !c.expressionsAgree(won.Computed, lost.Computed) {
			differ(Computed, "the formula of ", won.Computed, lost.Computed)
		}
		return
	}
	isNeverNull := won.IsPrimaryKey && lost.IsPrimaryKey || wonType.Family == sqltype.RowVersion
	if statesNullability(won) && statesNullability(lost) && *won.Nullable != *lost.Nullable && !isNeverNull {
		differ(Nullability, "", nullability(won), nullability(lost))
	}
	if won.IsIdentity && lost.IsIdentity {
		if c.isFull && c.dialect == model.SQLServer && counting(won) != counting(lost) {
			differ(Identity, "", counting(won), counting(lost))
		}
	} else if isNumbered(won) || isNumbered(lost) {
		if c.dialect != model.SQLite && isNumbered(won) != isNumbered(lost) && (c.isExact || lost.IsIdentity && !c.winner.from.isSketch() && won.Default == "") {
			differ(Identity, "", identity(won), identity(lost))
		}
	} else if !c.defaultsAgree(won, lost, wonType) {
		differ(Default, "the default of ", won.Default, lost.Default)
	}
}

func typeText(column *model.Column) string {
	if column.BaseType != "" {
		return column.Type + " (" + column.BaseType + ")"
	}
	return column.Type
}

func statesNullability(column *model.Column) bool {
	return column.Nullable != nil && !column.NullableImplied
}

func nullability(column *model.Column) string {
	if *column.Nullable {
		return "NULL"
	}
	return "NOT NULL"
}

// isNumbered reports whether the database counts the column up, as an identity or as a serial that was dumped.
func isNumbered(column *model.Column) bool {
	const call = "nextval("
	return column.IsIdentity || len(column.Default) > len(call) && strings.EqualFold(column.Default[:len(call)], call)
}

func counting(column *model.Column) string {
	stated := cmp.Or(column.Identity, &model.Identity{})
	return "IDENTITY" + list([]string{cmp.Or(stated.Seed, "1"), cmp.Or(stated.Increment, "1")})
}

func identity(column *model.Column) string {
	if isNumbered(column) {
		return "an identity"
	}
	return "not an identity"
}

func (c *comparison) typesAgree(won, lost *model.Column, wonType sqltype.Type) bool {
	isSameAlias := (won.BaseType == "" || lost.BaseType == "") && (won.Type == lost.Type || unqualified(won.Type) == unqualified(lost.Type))
	if won.Type == "" || lost.Type == "" || isSameAlias {
		return true
	}
	lostType := c.types.Parse(lost.StoreType(), c.dialectOf(c.loser.from))
	switch {
	case wonType.Family == sqltype.Unknown || lostType.Family == sqltype.Unknown:
		return !c.isExact || sqltype.Equal(wonType, lostType)
	case c.isExact && wonType.Dialect == model.SQLite && !c.isFull:
		return sqltype.Fits(lostType, wonType) || sqltype.Fits(wonType, lostType)
	case c.isExact:
		return sqltype.Equal(wonType, lostType)
	case c.loser.from.isSketch():
		return sqltype.Fits(lostType, wonType) || c.winner.from.isSketch() && sqltype.Fits(wonType, lostType)
	}
	// An ORM picks the size of a number by engine, and its engine is not known or not the winner's.
	lostType.Bytes = 0
	return sqltype.Fits(lostType, wonType) || sqltype.Fits(wonType, lostType) || lost.PortableType != "" && lost.PortableType == wonType.Portable() &&
		(lostType.Length == 0 || wonType.Length == 0) && lostType.Family != sqltype.Decimal
}

func (c *comparison) expressionsAgree(won, lost string) bool {
	switch {
	case won == lost || !c.isExact || lost == "" && !c.isFull:
		return true
	case won == "" || lost == "":
		return false
	}
	return c.meaning(won) == c.meaning(lost)
}

func (c *comparison) meaning(expression string) string {
	return expr.Meaning(expression, cmp.Or(c.dialectOf(c.winner.from), c.dialect))
}

func (c *comparison) defaultsAgree(winner, loser *model.Column, columnType sqltype.Type) bool {
	won, lost := winner.Default, loser.Default
	// A migration gives a new column a default to fill the rows that exist, which its model need not repeat.
	isBackfill := won == "" && (c.winner.from.isSketch() || c.winner.from.Role == model.RoleModel)
	if won == lost || lost == "" && !c.isFull || isBackfill {
		return true
	}
	won, lost = expr.CanonicalDefault(won, columnType), expr.CanonicalDefault(lost, columnType)
	if won == lost || c.isExact {
		return won == lost || c.meaning(won) == c.meaning(lost)
	}
	// Across dialects only constants compare: now() may mean any clock, and 'draft' any number of an enum.
	isConstant := func(text string) bool {
		tree, err := expr.Parse(text, "")
		return err == nil && tree.IsLiteral() && (tree.Kind == expr.String) == (columnType.Family == sqltype.String)
	}
	return !isConstant(lost) || won != "" && !isConstant(won) || strings.EqualFold(won, lost)
}

// inWinner gives a loser's column names the winner's spelling, and reports whether the winner has all that the loser has.
func (c *comparison) inWinner(names []string) (spelled []string, hasAll bool) {
	spelled, hasAll = slices.Clone(names), true
	for i, name := range names {
		if lost := c.loser.Column(name); c.winnerOf[lost] != nil {
			spelled[i] = c.winnerOf[lost].Name
		} else if lost != nil {
			hasAll = false
		}
	}
	return spelled, hasAll
}

// loserHas reports whether the loser has all of these that are columns of the winner.
func (c *comparison) loserHas(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		won := c.winner.Column(name)
		return won != nil && c.loserOf[won] == nil
	})
}
