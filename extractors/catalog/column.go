package catalog

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// wideTable is the number of columns past which a map finds one faster than a scan.
const wideTable = 48

func (c *Catalog) column(t *table, name string) *model.Column {
	if len(t.Columns) <= wideTable {
		t.byName = nil
		for _, column := range t.Columns {
			if c.same(column.Name, name) {
				return column
			}
		}
		return nil
	}
	if t.byName == nil {
		t.byName = make(map[string]*model.Column, len(t.Columns))
		for _, column := range t.Columns {
			t.byName[c.fold(column.Name)] = column
		}
	}
	return t.byName[c.fold(name)]
}

func (c *Catalog) tableColumn(tableName Name, name string) (*table, *model.Column, error) {
	t, err := c.table(tableName)
	if err != nil {
		return nil, nil, err
	}
	column := c.column(t, name)
	if column == nil && strings.HasPrefix(name, "$") && len(t.Traits) > 0 {
		return t, &model.Column{Name: name}, nil // a graph table's $node_id, $from_id or $to_id
	}
	if column == nil && t.Incomplete {
		_ = c.addColumn(t, AddColumn{Column: &model.Column{Name: name}}, t.Origin().Location)
		column = c.column(t, name)
	}
	if column == nil {
		return nil, nil, &MissingError{Object: t.name(), Kind: "column", Part: name}
	}
	return t, column, nil
}

// spell gives column names as the table declares them.
func (c *Catalog) spell(t *table, names []string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		if column := c.column(t, name); column != nil {
			names[i] = column.Name
		}
	}
	return names
}

// Position is where in a table a column goes. The zero value is the end, or where the column already is.
type Position struct {
	First bool
	After string
}

func (c *Catalog) place(t *table, column *model.Column, position Position) {
	after := c.column(t, position.After)
	if !position.First && (after == nil || after == column) {
		return
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(other *model.Column) bool { return other == column })
	t.Columns = slices.Insert(t.Columns, slices.Index(t.Columns, after)+1, column)
}

// AddColumn adds a column. A nil Nullable takes the dialect's default, and IsPrimaryKey adds it to the key.
type AddColumn struct {
	Table       Name
	Column      *model.Column
	Position    Position
	IfNotExists bool
}

func (op AddColumn) apply(c *Catalog, at model.Location) error {
	t, err := c.table(op.Table)
	if err != nil {
		return err
	}
	return c.addColumn(t, op, at)
}

func (c *Catalog) addColumn(t *table, op AddColumn, at model.Location) error {
	if first := c.column(t, op.Column.Name); first != nil {
		if op.IfNotExists {
			return nil
		}
		return &DuplicateError{Object: t.name(), Kind: "column", Part: first.Name, First: first.Location}
	}
	column := new(*op.Column)
	column.Location = cmp.Or(column.Location, at)
	if t.Columns = append(t.Columns, column); t.byName != nil {
		t.byName[c.fold(column.Name)] = column
	}
	if op.Position != (Position{}) {
		c.place(t, column, op.Position)
	}
	if column.IsPrimaryKey {
		key := *cmp.Or(t.PrimaryKey, &model.PrimaryKey{})
		key.Columns = append(key.Columns, column.Name)
		c.setPrimaryKey(t, key)
	}
	c.noteColumn(t, column)
	for _, child := range t.heirs() {
		_ = c.addColumn(child, op, at)
	}
	return nil
}

// noteColumn keeps the look-ups by type and by default's name up to date.
func (c *Catalog) noteColumn(t *table, column *model.Column) {
	if column.Default != "" && c.Dialect == model.SQLServer {
		c.register(t, column, column.DefaultName, DefaultMember, []string{column.Name})
	}
	if c.Dialect == model.Postgres {
		c.noteType(column)
	}
}

func (c *Catalog) noteType(column *model.Column) {
	name := strings.ToLower(typeName(column.Type).Name)
	c.typed[name] = append(c.typed[name], column)
}

func (t *table) heirs() []*table {
	return slices.DeleteFunc(slices.Clone(t.children), func(child *table) bool { return child.dropped || child.parent != t })
}

// AlterColumn changes a column in place. To rename one, use RenameColumn.
type AlterColumn struct {
	Table    Name
	Column   string
	Change   func(*model.Column)
	Position Position
}

func (op AlterColumn) apply(c *Catalog, at model.Location) error {
	t, column, err := c.tableColumn(op.Table, op.Column)
	if err != nil {
		return err
	}
	before := *column
	op.Change(column)
	column.Name, column.IsPrimaryKey = before.Name, before.IsPrimaryKey
	column.Location = cmp.Or(column.Location, at)
	if column.IsPrimaryKey {
		c.requireKeyColumn(column)
	}
	c.place(t, column, op.Position)
	if column.Type != before.Type || column.Default != before.Default || column.DefaultName != before.DefaultName {
		c.noteColumn(t, column)
	}
	for _, child := range t.heirs() {
		op.Table = child.name()
		_ = op.apply(c, at)
	}
	return nil
}

// DropColumn drops a column, with the keys, indexes and constraints that need it.
type DropColumn struct {
	Table  Name
	Column string
}

func (op DropColumn) apply(c *Catalog, at model.Location) error {
	t, err := c.table(op.Table)
	if err != nil {
		return err
	}
	column := c.column(t, op.Column)
	if column == nil {
		return nil
	}
	for _, member := range c.members(t) {
		switch {
		case !c.contains(member.Columns, column.Name) && !c.usesInExpression(member, column.Name):
		case c.Dialect == model.MySQL && member.Kind != ForeignKeyMember && len(member.Columns) > 1:
			*member.columns = slices.DeleteFunc(slices.Clone(member.Columns), func(name string) bool { return c.same(name, column.Name) })
		default:
			c.dropMember(t, member)
		}
	}
	for _, key := range c.pointingAt(t) {
		if c.contains(key.ReferencedColumns, column.Name) {
			key.owner.dropForeignKey(key)
		}
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(other *model.Column) bool { return other == column })
	delete(t.byName, c.fold(column.Name))
	for _, child := range t.heirs() {
		_ = DropColumn{child.name(), op.Column}.apply(c, at)
	}
	return nil
}

func (c *Catalog) usesInExpression(member Member, column string) bool {
	mentions := func(expression string) bool { return c.renameIn(expression, column, column+"_") != expression }
	switch target := member.target.(type) {
	case *model.Index:
		return c.contains(target.Includes, column) || mentions(target.Filter) ||
			slices.ContainsFunc(target.Columns, func(key string) bool { return strings.Contains(key, "(") && mentions(key) })
	case *model.Constraint:
		return mentions(target.Expression)
	}
	return false
}

// RenameColumn renames a column wherever the catalog names it.
type RenameColumn struct {
	Table      Name
	Column, To string
}

func (op RenameColumn) apply(c *Catalog, at model.Location) error {
	t, column, err := c.tableColumn(op.Table, op.Column)
	if err != nil {
		return err
	}
	if other := c.column(t, op.To); other != nil && other != column {
		return &DuplicateError{Object: t.name(), Kind: "column", Part: other.Name, First: other.Location}
	}
	from := column.Name
	rename := func(names []string) {
		for i, name := range names {
			if c.same(name, from) {
				names[i] = op.To
			} else if strings.Contains(name, "(") {
				names[i] = c.renameIn(name, from, op.To)
			}
		}
	}
	for _, member := range c.members(t) {
		rename(member.Columns)
	}
	for _, key := range c.pointingAt(t) {
		rename(key.ReferencedColumns)
	}
	for _, index := range t.Indexes {
		rename(index.Includes)
		rename(index.Descending)
		index.Filter = c.renameIn(index.Filter, from, op.To)
	}
	for _, constraint := range t.Constraints {
		constraint.Expression = c.renameIn(constraint.Expression, from, op.To)
	}
	for _, other := range t.Columns {
		other.Computed = c.renameIn(other.Computed, from, op.To)
	}
	if period := t.Temporal; period != nil {
		ends := []string{period.PeriodStart, period.PeriodEnd}
		rename(ends)
		period.PeriodStart, period.PeriodEnd = ends[0], ends[1]
	}
	column.Name, t.byName = op.To, nil
	for _, child := range t.heirs() {
		_ = RenameColumn{child.name(), from, op.To}.apply(c, at)
	}
	return nil
}

// renameIn replaces a column's name in an expression.
func (c *Catalog) renameIn(expression, from, to string) string {
	dialect := cmp.Or(c.Dialect, model.SQLite) // which takes every kind of quote
	var renamed strings.Builder
	lexer, copied := sqlscript.NewLexer(expression, dialect), 0
	for token := lexer.Next(); token.Kind != sqlscript.End; token = lexer.Next() {
		if !token.IsName() || !c.same(sqlscript.Unquote(token.Text, dialect), from) || lexer.Peek().Text == "(" {
			continue
		}
		renamed.WriteString(expression[copied:token.Start])
		copied = token.End()
		bare := sqlscript.NewLexer(to, dialect)
		switch {
		case token.Kind == sqlscript.Quoted:
			renamed.WriteString(token.Text[:1] + to + token.Text[len(token.Text)-1:])
		case bare.Next().Text == to && sqlscript.Unquote(to, dialect) == to:
			renamed.WriteString(to)
		case dialect == model.MySQL:
			renamed.WriteString("`" + to + "`")
		default:
			renamed.WriteString(`"` + to + `"`)
		}
	}
	return renamed.String() + expression[copied:]
}
