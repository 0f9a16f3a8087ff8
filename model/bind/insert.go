package bind

import (
	"slices"
	"strconv"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// insertion is rows on their way into a table, by INSERT, MERGE or OUTPUT … INTO.
type insertion struct {
	*statement.Action
	change *statement.Change
	target *binding
	// listed holds the column, or nil, for each of the action's names.
	listed []*column
}

// values is the rows of a VALUES list, or nil where something else gives them.
func (in *insertion) values() []statement.Row {
	if q := in.Rows; q != nil && len(q.Terms) == 1 && len(q.With) == 0 {
		return q.Terms[0].Rows
	}
	return nil
}

// filled gives the columns that so many values go to, or nil where that is not sure.
func (in *insertion) filled(width int) []*column {
	columns := in.listed
	if !in.HasColumns && in.target.isDeclared {
		for i := range in.target.columns {
			if c := &in.target.columns[i]; !c.isGenerated && !c.isHidden {
				columns = append(columns, c)
			}
		}
	}
	if len(columns) != width {
		return nil
	}
	return columns
}

func (b *binder) insert(in insertion, s *scope) {
	rows, given := unknown, [][]operand(nil)
	for _, row := range in.values() {
		operands := make([]operand, len(row.Values))
		for i, e := range row.Values {
			operands[i] = operand{e, b.expression(e, s)}
		}
		if row.IsWhole {
			given = append(given, operands)
		}
	}
	if in.values() == nil {
		rows = b.query(in.Rows, s, nil)
	}
	if in.Call != nil {
		b.call(in.Call, s)
	}
	if in.target.source == nil {
		return
	}
	for _, c := range in.target.columns {
		if !in.HasColumns && !c.isGenerated {
			b.record(in.target.owner, c.name, model.Writes, in.target.source.Span)
		}
	}
	b.checkInsertion(in, rows, given)
}

// checkInsertion is given either the columns of a query, or the operands of each row of a VALUES list.
func (b *binder) checkInsertion(in insertion, rows *relation, given [][]operand) {
	if in.change.IsOpen || slices.ContainsFunc(in.Columns, func(name statement.Name) bool { return name.IsDynamic }) {
		return
	}
	if b.checkCounts(&in, rows); in.change.IgnoresErrors {
		return
	}
	if values := in.values(); !in.HasColumns && values != nil {
		b.listLeading(&in, values[0].Width)
	}
	if !rows.isOpen {
		given = append(given, selected(in.Rows, rows))
	}
	findings := len(b.Findings)
	isGiven := make(map[*column]bool, len(in.listed))
	for _, c := range in.listed {
		isGiven[c] = true
	}
	var nulls []string
	for _, operands := range given {
		for i, c := range in.filled(len(operands)) {
			if b.checkAssignment(c, operands[i]); operands[i].Kind == statement.Null && c != nil && c.isRequired && !slices.Contains(nulls, c.name) {
				nulls = append(nulls, c.name)
			}
		}
		if len(b.Findings) > findings {
			break // the rows after it are likely to have the same fault
		}
	}
	if !isGiven[nil] {
		b.checkRequired(&in, isGiven, nulls)
	}
}

// listLeading spells out the column list of a short row, which PostgreSQL takes, and of MySQL's empty one.
func (b *binder) listLeading(in *insertion, width int) {
	if width < 0 || width > len(in.target.columns) || b.dialect != model.Postgres && (b.dialect != model.MySQL || width > 0) {
		return
	}
	in.Action = &statement.Action{Rows: in.Rows, HasColumns: true}
	for i := range width {
		in.listed = append(in.listed, &in.target.columns[i])
	}
}

// selected pairs a query's columns with their expressions, where one select list has them all.
func selected(q *statement.Query, rows *relation) []operand {
	isPlain := len(q.Terms) == 1 && len(q.Terms[0].Items) == len(rows.columns) &&
		!slices.ContainsFunc(q.Terms[0].Items, func(item statement.Item) bool { return item.Value.Kind == statement.Star })
	operands := make([]operand, len(rows.columns))
	for i := range operands {
		// A query may give no row, so its NULL proves nothing.
		if c := &rows.columns[i]; isPlain && q.Terms[0].Items[i].Value.Kind != statement.Null {
			operands[i] = operand{q.Terms[0].Items[i].Value, value{column: c}}
		} else {
			operands[i] = operand{&statement.Expr{Name: statement.Name{Span: c.span}}, value{column: c}}
		}
	}
	return operands
}

func (b *binder) checkCounts(in *insertion, rows *relation) {
	action, target := in.Action, in.target
	if action.Rows == nil {
		return
	}
	least, most := len(action.Columns), len(action.Columns)
	has, severity := "the column list has", model.Error
	if !action.HasColumns {
		if !target.isDeclared {
			return
		}
		least, most = b.insertable(target.relation)
		has, severity = target.label()+" takes", severityIf(target.owner == nil || target.owner.isSQL())
	}
	check := func(width int, at statement.Span, giver string) bool {
		if width >= least && width <= most || width <= 0 {
			return true
		}
		b.report(InsertCount, severity, at, "%s %s, but %s gives %s", has, counted(max(least, min(width, most)), "column"), giver, counted(width, "value")).
			about(target.owner, "")
		return false
	}
	for _, row := range in.values() {
		if !check(row.Width, row.Span, "this row") {
			return // one finding is enough for a script of many rows
		}
	}
	if !rows.isOpen && check(len(rows.columns), action.Rows.Span, "the query") {
		check(rows.oddWidth, action.Rows.Span, "a later term of the query")
	}
}

// insertable is how many values an INSERT with no column list can give.
func (b *binder) insertable(table *relation) (least, most int) {
	for _, c := range table.columns {
		isOptional := c.isHidden || c.isGenerated && (strings.EqualFold(c.typeName, "rowversion") || strings.EqualFold(c.typeName, "timestamp") ||
			c.base != nil && c.base.Generated != "")
		switch {
		case isOptional:
			most++
		case !c.isGenerated || b.dialect == model.MySQL || b.dialect == model.Postgres:
			least, most = least+1, most+1
		}
	}
	if b.dialect == model.Postgres {
		least = 0 // the rest get their defaults
	}
	return least, most
}

// checkRequired reports the columns that need a value and are left out, after those that are given NULL.
func (b *binder) checkRequired(in *insertion, isGiven map[*column]bool, missing []string) {
	target := in.target
	if !target.isDeclared || b.isTest {
		return
	}
	for _, i := range target.required {
		if c := &target.columns[i]; in.HasColumns && !isGiven[c] {
			missing = append(missing, c.name)
		}
	}
	owner := target.owner
	if len(missing) == 0 || b.triggerMayFill(owner, missing) {
		return
	}
	// An ORM's model may not know of a default that the database has.
	b.report(MissingRequiredColumn, severityIf(owner == nil || owner.isSQL()), target.source.Name.Span,
		"%s needs a value for %s: NOT NULL, with no default", target.label(), strings.Join(missing, ", ")).about(owner, missing[0])
}

// triggerMayFill reports whether a trigger can change a row before its constraints are checked.
func (b *binder) triggerMayFill(table *object, missing []string) bool {
	if table == nil {
		return false
	}
	return slices.ContainsFunc(b.catalog.database(table.Database).triggers[strings.ToLower(table.Name)], func(trigger *model.Routine) bool {
		switch b.dialect {
		case model.SQLServer:
			return mentions(trigger, "instead")
		case model.Postgres:
			return mentions(trigger, "before") && mentions(trigger, "insert")
		}
		return mentions(trigger, "before") && mentions(trigger, strings.ToLower(missing[0]))
	})
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
