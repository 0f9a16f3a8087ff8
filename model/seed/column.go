package seed

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"erkb/model"
	"erkb/model/eval"
	"erkb/model/expr"
	"erkb/model/sqltype"
)

// Column makes the values of one column.
type Column struct {
	*model.Column
	// ValueType is the type of the values. An array's value is JSON text.
	ValueType sqltype.Type

	kind      eval.Kind
	isWritten bool
	canBeNull bool
	isUnique  bool
	// isConstrained is set for a column of a key or a check. Only such a column needs unusual values.
	isConstrained bool
	// low and high bound a number or a time, and step is the least difference between two values.
	low, high, step float64
	usual           [2]float64
	choices         []eval.Value
	words           func() string
	// formula is the expression of a computed column; isExpanding guards against one that names itself.
	formula     *expr.Node
	isExpanding bool
	link        *link

	value eval.Value
	// kept holds every value of a column that a foreign key refers to.
	kept                     store
	isReferenced, isPromised bool
}

func (p *planner) newColumn(t *Table, definition *model.Column, source rand.Source) *Column {
	c := &Column{Column: definition, ValueType: p.ValueType(t.Entity, definition)}
	c.kind = eval.KindOf(c.ValueType)
	if c.ValueType.Name == "hierarchyid" {
		c.kind = eval.Text
	}
	c.isWritten = definition.Computed == "" && (definition.Generated == "" || definition.IsIdentity) && c.ValueType.Family != sqltype.RowVersion
	c.canBeNull = definition.Nullable != nil && *definition.Nullable && !definition.IsPrimaryKey && !definition.IsIdentity
	c.isUnique = definition.IsIdentity
	if definition.Computed != "" {
		c.formula, _ = expr.Parse(definition.Computed, t.row.Dialect)
	}
	for _, relationship := range p.Incoming(t.Entity) {
		c.canBeNull = c.canBeNull && !model.ContainsName(relationship.ReferencedColumns(t.Entity), c.Name)
	}
	c.setBounds()
	c.usual = c.usualRange(t.Count)
	c.words = p.Words(source, t.Name, c.Name)
	if enum := p.Enum(t.Entity, definition); c.ValueType.Values != nil || enum == nil {
		c.addChoices(c.ValueType.Values, nil)
	} else {
		c.addChoices(enum.Values, enum.Numbers)
	}
	if !c.isDrawable() && !c.canBeNull && definition.Default != "" {
		c.isWritten = false
	}
	return c
}

func (c *Column) addChoices(names []string, numbers []int64) {
	for i, name := range names {
		switch {
		case c.kind == eval.Text:
			c.choices = append(c.choices, eval.OfText(name))
		case c.kind == eval.Int && i < len(numbers):
			c.choices = append(c.choices, eval.OfInt(numbers[i]))
		case c.kind == eval.Int:
			c.choices = append(c.choices, eval.OfInt(int64(i)))
		}
	}
}

// expand calls use unless the column has no formula or is already being expanded.
func (c *Column) expand(use func()) bool {
	if c.formula == nil || c.isExpanding {
		return false
	}
	c.isExpanding = true
	use()
	c.isExpanding = false
	return true
}

func (c *Column) keep(t *Table) {
	value := c.value
	if !c.isWritten {
		c.expand(func() { value, _ = t.row.Eval(c.formula) })
	}
	c.kept.add(value)
}

// setBounds keeps to what the type holds in every dialect, and to what a float64 counts exactly.
func (c *Column) setBounds() {
	const exact = 1 << 52
	value := c.ValueType
	c.low, c.high, c.step = -exact, exact, 1
	switch value.Family {
	case sqltype.Boolean:
		c.low, c.high = 0, 1
	case sqltype.Integer:
		if value.Bytes == 0 {
			value.Bytes = 4
		}
		least, greatest := value.Range()
		c.low, c.high = max(c.low, float64(least)), min(c.high, float64(greatest))
		if value.Name == "year" {
			c.low, c.high = 1901, 2155
		}
	case sqltype.Decimal, sqltype.Float:
		c.step = math.Pow10(-c.Scale())
		if value.HasPrecision {
			c.high = min(math.Pow10(min(value.Precision-value.Scale, 14-c.Scale()))-c.step, exact)
		}
		if value.Name == "smallmoney" {
			c.high = 214748
		}
		if c.low = -c.high; value.Unsigned {
			c.low = 0
		}
	case sqltype.Time:
		c.low, c.high = 0, eval.Day-1
	case sqltype.Date:
		c.low, c.high, c.step = year(1000), year(9999), eval.Day
	case sqltype.DateTime:
		c.low, c.high = year(1753), year(9999)
		if value.Name == "smalldatetime" {
			c.low, c.high, c.step = year(1900), year(2079), 60
		} else if value.Name == "timestamp" && value.Dialect == model.MySQL {
			c.low, c.high = year(1971), year(2038)
		}
	}
}

// Scale is the number of digits that values have after the point.
func (c *Column) Scale() int {
	const most = 6
	if c.ValueType.HasPrecision {
		return min(c.ValueType.Scale, most)
	}
	return most - 2
}

// fit converts a value to the column's type, and reports whether the column can hold it.
func (c *Column) fit(value eval.Value) (eval.Value, bool) {
	if value.Kind == eval.Null {
		return value, c.canBeNull
	}
	value, err := value.As(c.kind)
	switch {
	case err != nil:
		return value, false
	case c.kind == eval.Text && c.ValueType.Family == sqltype.Enum && c.ValueType.Array == 0:
		return value, slices.Contains(c.ValueType.Values, value.Text)
	case c.kind == eval.Text:
		return value, c.ValueType.Array > 0 || utf8.RuneCountInString(value.Text) <= c.ValueType.Capacity()
	case c.kind == eval.Bytes:
		return value, len(value.Text) <= c.ValueType.Capacity()
	}
	value = c.at(value.Number())
	return value, value.Number() >= c.low && value.Number() <= c.high
}

// at is the column's value nearest to a place on the number line.
func (c *Column) at(number float64) eval.Value {
	steps := math.Round(number / c.step)
	switch {
	case c.kind != eval.Float:
		return eval.Value{Kind: c.kind, Int: int64(steps * c.step)}
	case c.step > 1:
		return eval.OfFloat(steps * c.step)
	default: // dividing gives the float nearest to the decimal, and multiplying by 0.01 may not
		return eval.OfFloat(float64(int64(steps)) / math.Round(1/c.step))
	}
}

// isFree reports whether a repair may set the column.
func (c *Column) isFree() bool { return c.isWritten && c.link == nil && !c.isPromised }

func (c *Column) redraw(t *Table) error {
	const nullOneIn = 8
	switch {
	case c.link != nil:
	case c.isPromised:
		c.value = c.kept.at(t.made)
	case c.canBeNull && (t.random.IntN(nullOneIn) == 0 || !c.isDrawable()):
		c.value = eval.Value{}
	default:
		var isKnown bool
		if c.value, isKnown = c.draw(t); !isKnown {
			return fmt.Errorf("%s is required, and erkb cannot make a value of the type %s", c.Name, c.Type)
		}
	}
	return nil
}

// narrow takes bounds and lists of values from the conditions that every row must meet, so that draws spread
// over what is allowed and few need repair.
func (t *Table) narrow(n *expr.Node) {
	switch {
	case n.Kind == expr.And:
		for _, part := range n.Args {
			t.narrow(part)
		}
	case n.Kind == expr.In || n.Kind == expr.Between:
		t.narrow(eval.Comparisons(n))
	case n.Kind == expr.Column:
		t.narrowToChoices([]*expr.Node{{Kind: expr.Binary, Text: "=", Args: []*expr.Node{n, {Kind: expr.Bool, Text: "TRUE"}}}})
	case n.Kind == expr.Or:
		t.narrowToChoices(n.Args)
	case n.Kind == expr.Binary && n.Text == "=":
		t.narrowToChoices([]*expr.Node{n})
	case n.Kind == expr.Binary && n.Text != "<>":
		column, limit := t.comparedWithConstant(n)
		if column == nil || column.kind == eval.Text || column.kind == eval.Bytes {
			return
		}
		margin := column.step
		if strings.HasSuffix(n.Text, "=") {
			margin = 0
		}
		if n.Text[0] == '>' {
			column.low = max(column.low, column.at(limit.Number()+margin).Number())
		} else {
			column.high = min(column.high, column.at(limit.Number()-margin).Number())
		}
	}
}

func (t *Table) narrowToChoices(alternatives []*expr.Node) {
	var subject *Column
	var choices []eval.Value
	for _, n := range alternatives {
		column, value := t.comparedWithConstant(n)
		if column == nil || n.Text != "=" || subject != nil && column != subject {
			return
		}
		if value, fits := column.fit(value); fits {
			subject, choices = column, append(choices, value)
		}
	}
	if subject != nil {
		subject.choices = choices
	}
}

// comparedWithConstant recognises "column < constant", and gives the constant in the column's kind.
func (t *Table) comparedWithConstant(n *expr.Node) (*Column, eval.Value) {
	if n.Kind != expr.Binary || !eval.IsComparison(n.Text) || len(n.Args[1].Columns()) > 0 {
		return nil, eval.Value{}
	}
	subject := n.Args[0]
	for subject.Kind == expr.Cast {
		subject = subject.Args[0]
	}
	if subject.Kind != expr.Column || t.columnAt(subject) == nil || t.columnAt(subject).ValueType.Array > 0 {
		return nil, eval.Value{}
	}
	column := t.columnAt(subject)
	t.row.UsedNow = false
	constant, err := t.row.Eval(n.Args[1])
	converted, failure := constant.As(column.kind)
	isRounded := constant.Kind == eval.Float && column.at(constant.Float).Number() != constant.Float
	if err != nil || failure != nil || t.row.UsedNow || constant.Kind == eval.Null || isRounded {
		return nil, eval.Value{}
	}
	return column, converted
}
