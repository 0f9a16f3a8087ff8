package seed

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"erkb/model"
	"erkb/model/eval"
	"erkb/model/expr"
)

// A check that reads the clock must hold whenever the rows are loaded, so it is tried at both of these moments.
// Drawn dates lie before the first.
var (
	earliestNow = eval.OfTime(time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC))
	latestNow   = eval.OfTime(time.Date(2070, 1, 1, 0, 0, 0, 0, time.UTC))
)

// A row is drawn afresh up to maxAttempts times, and each draw is repaired up to maxRepairs times.
const (
	maxAttempts = 2000
	maxRepairs  = 12
)

// Table makes the rows of one entity.
type Table struct {
	*model.Entity
	// Columns are those that get values, in the order in which rows hold them.
	Columns []*Column
	// Count is the number of rows that were asked for, or 1 for a table that is made to hold no more.
	Count int

	all     []*Column
	byNode  map[*expr.Node]*Column
	links   []*link
	checks  []check
	uniques []*uniqueKey
	random  *rand.Rand
	row     eval.Row
	// made counts the finished rows, and attempt the draws of the current one.
	made, attempt int
	// brokenLink is one for which the current draw has no parent.
	brokenLink *link
}

type check struct {
	name string
	tree *expr.Node
	// failure is set for a check that could not be parsed.
	failure error
}

func (p *planner) newTable(entity *model.Entity) *Table {
	source := p.sourceFor(entity)
	t := &Table{Entity: entity, Count: p.Rows(entity), random: rand.New(source), byNode: map[*expr.Node]*Column{}}
	t.row = eval.Row{Dialect: p.SourceDialect(&entity.Object), Column: t.valueOf, Now: earliestNow}
	for _, definition := range entity.Columns {
		column := p.newColumn(t, definition, source)
		if t.all = append(t.all, column); column.isWritten {
			t.Columns = append(t.Columns, column)
		}
		for _, condition := range p.DomainChecks(entity, definition) {
			t.addCheck("the domain "+definition.Type, condition)
		}
	}
	for _, constraint := range entity.Constraints {
		if constraint.Type == model.Check {
			t.addCheck(strings.TrimSpace("the check "+constraint.Name), constraint.Expression)
		}
	}
	if entity.PartitionBounds != "" {
		t.addCheck("the partitions", entity.PartitionBounds)
	}
	for _, column := range t.all {
		if column.formula != nil && column.IsRequired() {
			for _, input := range t.columnsOf(column.formula) {
				input.canBeNull = false
			}
		}
	}
	t.addUniqueKeys(p.Dialect)
	for _, check := range t.checks {
		if check.tree != nil {
			t.narrow(check.tree)
			constrain(t.columnsOf(check.tree))
		}
	}
	if t.Count > 1 && slices.ContainsFunc(t.uniques, t.allowsOneRow) {
		t.Count = 1
	}
	return t
}

func constrain(columns []*Column) {
	for _, column := range columns {
		column.isConstrained = true
	}
}

func (t *Table) addCheck(name, condition string) {
	tree, err := expr.Parse(condition, t.row.Dialect)
	t.checks = append(t.checks, check{fmt.Sprintf("%s (%s)", name, strings.Join(strings.Fields(condition), " ")), tree, err})
}

func (t *Table) column(name string) *Column {
	if at := slices.Index(t.Entity.Columns, t.Column(name)); at >= 0 {
		return t.all[at]
	}
	return nil
}

func (t *Table) columnAt(n *expr.Node) *Column {
	column, isKnown := t.byNode[n]
	if !isKnown {
		column = t.column(n.Text)
		t.byNode[n] = column
	}
	return column
}

// columnsOf lists the written columns on which an expression depends.
func (t *Table) columnsOf(tree *expr.Node) (columns []*Column) {
	tree.Walk(func(n *expr.Node) {
		if n.Kind != expr.Column || t.columnAt(n) == nil {
			return
		}
		if column := t.columnAt(n); column.isWritten {
			columns = append(columns, column)
		} else {
			column.expand(func() { columns = append(columns, t.columnsOf(column.formula)...) })
		}
	})
	return columns
}

func (t *Table) valueOf(n *expr.Node) (value eval.Value, err error) {
	column := t.columnAt(n)
	switch {
	case column == nil && t.row.Dialect == model.SQLite:
		return eval.OfText(n.Text), nil // SQLite takes "x" for a string when no column has that name
	case column != nil && column.isWritten:
		return column.value, nil
	case column != nil && column.expand(func() { value, err = t.row.Eval(column.formula) }):
		return value, err
	default:
		return value, fmt.Errorf("it depends on %s, whose value erkb cannot know", n.Text)
	}
}

// Rows makes the rows and passes each to use, which must not keep the slice. It fails, naming the constraint,
// rather than make a row that the database would refuse.
func (t *Table) Rows(use func([]eval.Value) error) error {
	values := make([]eval.Value, len(t.Columns))
	for ; t.made < t.Count; t.made++ {
		if err := t.makeRow(); err != nil {
			return fmt.Errorf("cannot make row %d of %s: %w", t.made+1, t.QualifiedName(), err)
		}
		for i, column := range t.Columns {
			values[i] = column.value
		}
		for _, column := range t.all {
			if column.isReferenced && !column.isPromised {
				column.keep(t)
			}
		}
		if err := use(values); err != nil {
			return err
		}
	}
	t.uniques = nil
	return nil
}

func (t *Table) makeRow() error {
	// A key that is nearly full fails a draw often, and the rarer obstacle is then not the one to name.
	obstacles := map[string]int{}
	for t.attempt = 0; t.attempt < maxAttempts; t.attempt++ {
		for _, column := range t.Columns {
			if err := column.redraw(t); err != nil {
				return err
			}
		}
		t.pickParents()
		obstacle := ""
		if t.brokenLink == nil {
			obstacle = t.satisfyChecks()
		}
		if t.brokenLink != nil {
			obstacle = "found no parent row for " + t.brokenLink.name
		}
		if obstacle == "" {
			obstacle = t.claimKeys()
		}
		if obstacle == "" {
			return nil
		}
		obstacles[obstacle]++
	}
	commonest := ""
	for obstacle, count := range obstacles {
		if cmp.Or(count-obstacles[commonest], strings.Compare(commonest, obstacle)) > 0 {
			commonest = obstacle
		}
	}
	return errors.New(commonest)
}

// satisfyChecks returns what stands in the way, or "".
func (t *Table) satisfyChecks() (obstacle string) {
	for range maxRepairs {
		obstacle = ""
		t.followOwnKey()
		for _, check := range t.checks {
			holds, err := t.holds(check)
			if holds {
				continue
			}
			if obstacle = "found no values for " + check.name; err != nil {
				obstacle = fmt.Sprintf("cannot be sure of %s: %v", check.name, err)
			}
			if check.tree != nil {
				t.repair(check.tree, true)
			}
		}
		if obstacle == "" {
			break
		}
	}
	return obstacle
}

// holds leaves the clock at the moment at which the check fails.
func (t *Table) holds(c check) (bool, error) {
	if c.failure != nil {
		return false, c.failure
	}
	t.row.Now, t.row.UsedNow, t.row.DidRound = earliestNow, false, false
	value, err := t.row.Eval(c.tree)
	if err == nil && !value.Is(false) && t.row.DidRound {
		t.row.IsBinary = true
		value, err = t.row.Eval(c.tree)
		t.row.IsBinary = false
	}
	if err == nil && !value.Is(false) && t.row.UsedNow {
		t.row.Now = latestNow
		value, err = t.row.Eval(c.tree)
	}
	return err == nil && !value.Is(false), err
}
