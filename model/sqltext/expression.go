package sqltext

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/eval"
	"erkb/model/expr"
	"erkb/model/sqltype"
)

// Use is the place of an expression in a definition.
type Use uint8

// The uses of an expression.
const (
	AsDefault   Use = iota
	AsCondition     // a check or an index's filter
	AsStored        // a computed column or an index's key
)

// Expression spells an expression of a table; column is the one whose value it gives, or nil. It reports false
// for one that the dialect cannot express, or that needs something which a schema's script does not create.
func (t *Target) Expression(entity *model.Entity, column *model.Column, text string, use Use) (sql string, family sqltype.Family, ok bool) {
	source := t.SourceDialect(&entity.Object)
	tree, err := expr.Parse(text, source)
	if err != nil {
		return "", sqltype.Unknown, false
	}
	w := &translator{Target: t, entity: entity, source: source, use: use}
	if source == t.Dialect && w.canCopy(tree, text) {
		return text, sqltype.Unknown, true
	}
	var result term
	switch {
	case use == AsCondition:
		result = w.condition(tree)
	case column != nil && column.Type != "":
		result = w.as(tree, w.column(&expr.Node{Text: column.Name}, true).family)
	default:
		result = w.value(tree)
	}
	return result.sql, result.family, !w.failed
}

type translator struct {
	*Target
	entity *model.Entity
	source model.Dialect
	use    Use
	failed bool
}

// term is translated SQL that can stand as an operand. Its family is Unknown for NULL.
type term struct {
	sql    string
	family sqltype.Family
	// isTest is set for a comparison, which SQL Server does not take for a value.
	isTest bool
}

func (w *translator) fail() term { w.failed = true; return term{} }

// canCopy reports whether the source's own text is safe to repeat and will run.
func (w *translator) canCopy(tree *expr.Node, text string) bool {
	canCopy := !strings.ContainsAny(text, "\n;") && !strings.Contains(text, "--") && !strings.Contains(text, "/*") && !strings.Contains(text, "$(")
	tree.Walk(func(n *expr.Node) {
		switch n.Kind {
		case expr.Call:
			isOwn := strings.Contains(n.Text, ".") || w.routines[nameKey(w.entity.Database, n.Text)] != nil
			canCopy = canCopy && !isOwn && n.Text != "NEXTVAL" && !strings.HasPrefix(n.Text, "UUID_GENERATE")
		case expr.Array:
			canCopy = canCopy && (len(n.Args) > 0 || strings.Contains(text, "::"))
		case expr.Cast:
			canCopy = canCopy && w.userTypes[nameKey(w.entity.Database, n.Text)] == nil
		case expr.Column:
			column := w.entity.Column(n.Text)
			canCopy = canCopy && column != nil && (w.Dialect != model.Postgres || column.Name == strings.ToLower(n.Text) || strings.Contains(text, `"`+column.Name+`"`))
		}
	})
	return canCopy
}

func (w *translator) condition(n *expr.Node) term {
	t := w.translate(n)
	switch {
	case t.family != sqltype.Boolean:
		return w.fail()
	case !t.isTest && w.Dialect == model.SQLServer:
		return test(t.sql, "=", "1")
	default:
		return t
	}
}

func (w *translator) value(n *expr.Node) term {
	t := w.translate(n)
	if t.isTest && w.Dialect == model.SQLServer {
		return term{sql: "CAST(CASE WHEN " + t.sql + " THEN 1 WHEN NOT " + t.sql + " THEN 0 END AS bit)", family: sqltype.Boolean}
	}
	return t
}

func test(parts ...string) term {
	return term{"(" + strings.Join(parts, " ") + ")", sqltype.Boolean, true}
}

// Class is what a family can be compared with and stored in.
func Class(family sqltype.Family) sqltype.Family {
	switch family {
	case sqltype.Integer, sqltype.Float:
		return sqltype.Decimal
	case sqltype.Date:
		return sqltype.DateTime
	default:
		return family
	}
}

// as translates a value that must be of a family. Literals are converted, since dialects differ in which they take.
func (w *translator) as(n *expr.Node, family sqltype.Family) term {
	for n.Kind == expr.Cast && n.Args[0].IsLiteral() {
		n = n.Args[0]
	}
	if n.Kind == expr.Array && len(n.Args) == 0 && w.use == AsDefault {
		return term{sql: w.pick("N'[]'", "'{}'", "'[]'", "'[]'")}
	}
	if n.Kind == expr.String || n.Kind == expr.Number || n.Kind == expr.Bool {
		return w.literal(n, family)
	}
	t := w.value(n)
	if t.family == sqltype.UUID && family == sqltype.String && w.Dialect != model.SQLServer {
		return t
	}
	if n.Kind != expr.Null && Class(t.family) != Class(family) {
		return w.fail()
	}
	return t
}

func (w *translator) literal(n *expr.Node, family sqltype.Family) term {
	value, _ := (&eval.Row{}).Eval(n)
	value, err := value.As(eval.KindOf(sqltype.Type{Family: Class(family)}))
	switch {
	case err != nil || family == sqltype.Unknown || family == sqltype.Binary:
		return w.fail()
	case family == sqltype.Boolean && w.Dialect == model.Postgres:
		return term{sql: []string{"FALSE", "TRUE"}[value.Int], family: family}
	case family == sqltype.Date || family == sqltype.DateTime || family == sqltype.Time:
		return term{sql: "'" + TimeText(w.Dialect, family, value) + "'", family: family}
	case n.Kind == expr.Number && value.Kind == eval.Float:
		return term{sql: strings.TrimPrefix(n.Text, "$"), family: family}
	case value.Kind <= eval.Float:
		return term{sql: value.String(), family: family}
	default:
		return term{sql: String(w.Dialect, n.Text), family: family}
	}
}

// TimeText spells a date, a time or both so that the dialect reads it in any language setting.
func TimeText(dialect model.Dialect, family sqltype.Family, value eval.Value) string {
	switch {
	case family == sqltype.Date:
		return value.Moment().Format("2006-01-02")
	case family == sqltype.Time:
		return value.Moment().Format("15:04:05")
	case dialect == model.SQLServer:
		return value.Moment().Format("2006-01-02T15:04:05")
	default:
		return value.String()
	}
}

// alike translates values that must share a family: that of the first which is no literal.
func (w *translator) alike(nodes []*expr.Node) (sql []string, family sqltype.Family) {
	lead := slices.IndexFunc(nodes, func(n *expr.Node) bool { return !n.IsLiteral() })
	if lead < 0 {
		lead = max(0, slices.IndexFunc(nodes, func(n *expr.Node) bool { return n.Kind != expr.Null }))
	}
	first := w.value(nodes[lead])
	family = first.family
	for i, n := range nodes {
		t := first
		if i != lead {
			t = w.as(n, first.family)
		}
		if family == sqltype.Integer && (t.family == sqltype.Decimal || t.family == sqltype.Float || n.Kind == expr.Number && strings.Contains(n.Text, ".")) {
			family = sqltype.Decimal
		}
		sql = append(sql, t.sql)
	}
	return sql, family
}

func (w *translator) translate(n *expr.Node) term {
	not := ""
	if n.Negated {
		not = "NOT "
	}
	switch n.Kind {
	case expr.Null:
		return term{sql: "NULL"}
	case expr.Bool:
		return w.literal(n, sqltype.Boolean)
	case expr.String:
		return w.literal(n, sqltype.String)
	case expr.Number:
		if strings.Contains(n.Text, ".") {
			return w.literal(n, sqltype.Decimal)
		}
		return w.literal(n, sqltype.Integer)
	case expr.Column:
		return w.column(n, false)
	case expr.And:
		return w.connect(n.Args, " AND ")
	case expr.Or:
		return w.connect(n.Args, " OR ")
	case expr.Not:
		return test("NOT", w.condition(n.Args[0]).sql)
	case expr.IsNull:
		return test(w.value(n.Args[0]).sql, "IS "+not+"NULL")
	case expr.In:
		parts, _ := w.alike(n.Args)
		return test(parts[0], not+"IN ("+strings.Join(parts[1:], ", ")+")")
	case expr.Between:
		parts, _ := w.alike(n.Args)
		return test(parts[0], not+"BETWEEN", parts[1], "AND", parts[2])
	case expr.Like:
		return w.like(n, not)
	case expr.Unary:
		operand := w.as(n.Args[0], sqltype.Decimal)
		return term{sql: "(" + n.Text + " " + operand.sql + ")", family: operand.family}
	case expr.Binary:
		return w.binary(n)
	case expr.Case:
		return w.cases(n.Args)
	case expr.Cast:
		return w.cast(n)
	case expr.Call:
		return w.call(n)
	default:
		return w.fail()
	}
}

func (w *translator) connect(conditions []*expr.Node, connective string) term {
	parts := make([]string, len(conditions))
	for i, condition := range conditions {
		parts[i] = w.condition(condition).sql
	}
	return test(strings.Join(parts, connective))
}

func (w *translator) column(n *expr.Node, isOwner bool) term {
	column := w.entity.Column(n.Text)
	if column == nil || !isOwner && (w.use == AsDefault || column.Computed != "") {
		return w.fail()
	}
	value := w.ValueType(w.entity, column)
	if value.Array > 0 {
		value.Family = sqltype.Unknown
	}
	if value.Family == sqltype.Enum && w.Dialect != model.Postgres {
		value.Family = sqltype.String
	}
	return term{sql: w.Quote(column.Name), family: value.Family}
}

func (w *translator) binary(n *expr.Node) term {
	parts, family := w.alike(n.Args)
	switch {
	case eval.IsComparison(n.Text):
		return test(parts[0], n.Text, parts[1])
	case family == sqltype.String && (n.Text == "+" || n.Text == "||"):
		if w.Dialect == model.MySQL {
			return term{sql: "CONCAT(" + parts[0] + ", " + parts[1] + ")", family: family}
		}
		return term{sql: "(" + parts[0] + w.pick(" + ", " || ", "", " || ") + parts[1] + ")", family: family}
	case Class(family) == sqltype.Decimal && len(n.Text) == 1 && strings.Contains("+-*/%&|", n.Text):
		return term{sql: "(" + parts[0] + " " + n.Text + " " + parts[1] + ")", family: family}
	default:
		return w.fail()
	}
}

func (w *translator) cases(arms []*expr.Node) term {
	var results []*expr.Node
	for i := 1; i < len(arms); i += 2 {
		results = append(results, arms[i])
	}
	parts, family := w.alike(append(results, arms[len(arms)-1]))
	sql := "CASE"
	for i := range results {
		sql += " WHEN " + w.condition(arms[2*i]).sql + " THEN " + parts[i]
	}
	return term{sql: sql + " ELSE " + parts[len(results)] + " END", family: family}
}

// cast drops a cast that changes nothing that matters, which is most of those that tools write.
func (w *translator) cast(n *expr.Node) term {
	to := cmp.Or(sqltype.Parse(n.Text, w.source).Family, sqltype.String)
	if n.Args[0].IsLiteral() {
		return w.as(n.Args[0], to)
	}
	switch operand := w.value(n.Args[0]); {
	case operand.family == to:
		return operand
	case len(n.Args) == 1 && operand.family == sqltype.Integer && to == sqltype.String:
		return term{sql: "CAST(" + operand.sql + " AS " + w.pick("nvarchar(20)", "text", "char", "text") + ")", family: to}
	default:
		return w.fail()
	}
}

func (w *translator) like(n *expr.Node, not string) term {
	subject, pattern := w.as(n.Args[0], sqltype.String).sql, n.Args[1]
	for pattern.Kind == expr.Cast {
		pattern = pattern.Args[0]
	}
	hasClasses := w.source == model.SQLServer && strings.Contains(pattern.Text, "[")
	switch isLike := n.Text == "LIKE" || n.Text == "ILIKE"; {
	case pattern.Kind != expr.String || len(n.Args) > 2:
		return w.fail()
	case isLike && (!strings.ContainsAny(pattern.Text, `[\`) || w.source == w.Dialect):
		operator := "LIKE"
		if n.Text == "ILIKE" || w.source != model.Postgres && w.source != "" {
			operator = w.pick("LIKE", "ILIKE", "LIKE", "LIKE")
		}
		return test(subject, not+operator, String(w.Dialect, pattern.Text))
	case w.Dialect == model.Postgres || w.Dialect == model.MySQL:
		operator := "~"
		if hasClasses || n.Text == "ILIKE" || n.Text == "IREGEXP" {
			operator = "~*"
		}
		matches := test(subject, w.pick("", operator, "REGEXP", ""), String(w.Dialect, eval.RegexpOf(n.Text, pattern.Text, "", w.source)))
		return test(not + matches.sql)
	case w.Dialect == model.SQLite && n.Text == "GLOB":
		return test(subject, not+"GLOB", String(w.Dialect, pattern.Text))
	case w.Dialect == model.SQLite && hasClasses && !strings.ContainsAny(pattern.Text, "*?"):
		return test("upper("+subject+")", not+"GLOB", String(w.Dialect, globOf(strings.ToUpper(pattern.Text))))
	default:
		return w.fail()
	}
}

func globOf(like string) string {
	inClass := false
	return strings.Map(func(r rune) rune {
		switch inClass = r == '[' || inClass && r != ']'; {
		case r == '%' && !inClass:
			return '*'
		case r == '_' && !inClass:
			return '?'
		default:
			return r
		}
	}, like)
}
