package django

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// writer turns Q, F and function objects into SQL. The models' and the migrations' spelling of one
// condition give the same text.
type writer struct {
	*state
	model *modelState
	// isUnknown is set once a part cannot be written.
	isUnknown bool
}

// sql writes an expression, in which a string names a field. It is "" for one that is reported as unknown.
func (s *state) sql(m *modelState, v *eval.Value, at model.Location) string {
	w := &writer{state: s, model: m}
	if v.IsVast() {
		v = nil
	}
	text := w.expression(v)
	if w.isUnknown {
		s.Warn(model.ReadUnsupported, at, "this expression cannot be written as SQL, so it is left out")
		return ""
	}
	return text
}

func (s *state) quote(name string) string {
	if s.Dialect == model.MySQL {
		return "`" + name + "`"
	}
	return `"` + name + `"`
}

func (w *writer) unknown() string {
	w.isUnknown = true
	return ""
}

func (w *writer) column(name string) string {
	if f := w.model.field(name); f != nil {
		return w.quote(f.columnName())
	}
	return w.unknown()
}

func (w *writer) expression(v *eval.Value) string {
	switch {
	case v.Is(eval.String):
		return w.column(v.Text)
	case v.Is(eval.Call, "F"):
		return w.column(v.Arg(0).Str())
	case v.Is(eval.Call, "Decimal"):
		return cmp.Or(v.Arg(0).Scalar(), "0")
	case v.Is(eval.Call, "Value"):
		return w.operand(v.Arg(0))
	case v.Is(eval.Call, "Q"), v.Is(eval.Operation, "&", "|", "~"):
		parts, joiner := w.conditions(v)
		return strings.Join(parts, joiner)
	case v.Is(eval.Operation, "+", "-", "*", "/", "%") && len(v.Items) == 2:
		return "(" + w.operand(v.Items[0]) + " " + v.Text + " " + w.operand(v.Items[1]) + ")"
	case v.Is(eval.Call, "CombinedExpression") && len(v.Items) >= 3:
		return "(" + w.operand(v.Items[0]) + " " + v.Items[1].Str() + " " + w.operand(v.Items[2]) + ")"
	case v.Is(eval.Call):
		return w.function(v)
	case v.IsSymbolic() || v == nil:
		return w.unknown()
	}
	return w.operand(v)
}

func (w *writer) function(call *eval.Value) string {
	name := strings.ToUpper(call.Text)
	switch call.Text {
	case "Now":
		return orm.Stored("", "statement_timestamp()", "CURRENT_TIMESTAMP(6)", "CURRENT_TIMESTAMP", "SYSDATETIME()").In(w.Dialect)
	case "TransactionNow":
		return "CURRENT_TIMESTAMP"
	case "RandomUUID":
		return "gen_random_uuid()"
	case "Func":
		name = call.Get("function").Str()
	}
	if !call.From("django") || name == "" {
		return w.unknown()
	}
	arguments := make([]string, len(call.Items))
	for i, item := range call.Items {
		arguments[i] = w.expression(item)
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

// operand writes the right side of a comparison, where a string is a value.
func (w *writer) operand(v *eval.Value) string {
	if v.IsSymbolic() {
		return w.expression(v)
	}

	literal, isKnown := orm.Literal(v, w.Dialect)
	if !isKnown {
		return w.unknown()
	}
	return cmp.Or(literal, "NULL")
}

// conditions gives the parts of a Q and what joins them. Parts that are joined in the same way are flattened.
func (w *writer) conditions(v *eval.Value) (parts []string, joiner string) {
	if !v.Is(eval.Call, "Q") && !v.Is(eval.Operation, "&", "|", "~") {
		return []string{w.unknown()}, ""
	}
	if joiner = " AND "; v.Is(eval.Operation, "|") || v.Get("_connector").Str() == "OR" {
		joiner = " OR "
	}
	for _, item := range v.Items {
		if item.Is(eval.List) && len(item.Items) == 2 {
			parts = append(parts, w.lookup(item.Items[0].Str(), item.Items[1]))
		} else if inner, innerJoiner := w.conditions(item); len(inner) == 1 || innerJoiner == joiner {
			parts = append(parts, inner...)
		} else {
			parts = append(parts, "("+strings.Join(inner, innerJoiner)+")")
		}
	}
	keywords := slices.SortedFunc(slices.Values(v.All()), func(a, b eval.Entry) int { return strings.Compare(a.Key, b.Key) })
	for _, keyword := range keywords {
		if keyword.Key != "_connector" && keyword.Key != "_negated" {
			parts = append(parts, w.lookup(keyword.Key, keyword.Value))
		}
	}
	if v.Is(eval.Operation, "~") || v.Get("_negated").IsTrue() {
		return []string{"NOT (" + strings.Join(parts, joiner) + ")"}, joiner
	}
	return parts, joiner
}

func (w *writer) lookup(key string, v *eval.Value) string {
	name, lookup, _ := strings.Cut(key, "__")
	column := w.column(name)
	if rest, isLength := strings.CutPrefix(lookup, "length"); isLength {
		column, lookup = "LENGTH("+column+")", strings.TrimPrefix(rest, "__")
	}
	if plain, isCaseless := strings.CutPrefix(lookup, "i"); isCaseless && v.Is(eval.String) && slices.Contains([]string{"exact", "contains", "startswith", "endswith"}, plain) {
		column, lookup, v = "UPPER("+column+")", plain, eval.Text(strings.ToUpper(v.Text))
	}
	sign := map[string]string{"": "=", "exact": "=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<=", "regex": "~", "iregex": "~*"}[lookup]
	pattern := map[string]string{"contains": "%?%", "startswith": "?%", "endswith": "%?"}[lookup]
	switch {
	case lookup == "isnull" && v.IsTrue(), sign == "=" && v.Is(eval.Null):
		return column + " IS NULL"
	case lookup == "isnull":
		return column + " IS NOT NULL"
	case sign == "=" && v.Is(eval.Bool, "true") && w.Dialect != model.SQLServer:
		return column
	case sign == "=" && v.IsFalse() && w.Dialect != model.SQLServer:
		return "NOT " + column
	case sign != "":
		return column + " " + sign + " " + w.operand(v)
	case pattern != "" && v.Is(eval.String):
		return column + " LIKE " + orm.Quote(strings.Replace(pattern, "?", v.Text, 1))
	case lookup == "range" && len(v.Items) == 2:
		return column + " BETWEEN " + w.operand(v.Items[0]) + " AND " + w.operand(v.Items[1])
	case lookup == "in":
		return column + " IN (" + strings.Join(w.operands(v), ", ") + ")"
	}
	return w.unknown()
}

func (w *writer) operands(list *eval.Value) (operands []string) {
	for _, item := range list.List() {
		operands = append(operands, w.operand(item))
	}
	return operands
}
