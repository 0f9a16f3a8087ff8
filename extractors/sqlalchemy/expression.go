package sqlalchemy

import (
	"cmp"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// writer turns SQLAlchemy's expression objects into SQL.
type writer struct {
	*schema
	isUnknown bool
}

// sql writes an expression, where a string is SQL already. It is "" for one that is reported as unknown.
func (s *schema) sql(v *eval.Value, at model.Location) string {
	if v.Is(eval.String) {
		return strings.TrimSpace(v.Text)
	}
	w := &writer{schema: s}
	if v.IsVast() {
		v = nil
	}
	text := w.write(v)
	if w.isUnknown {
		s.Unresolved(at, "this SQL expression")
		return ""
	}
	return text
}

func (w *writer) unknown() string {
	w.isUnknown = true
	return ""
}

func (w *writer) write(v *eval.Value) string {
	if v == nil {
		return w.unknown()
	}
	switch c := w.columnOf(v); {
	case c != nil:
		return c.name
	case v.Is(eval.Operation):
		return w.operation(v)
	case v.Is(eval.Call):
		return w.call(v)
	case v.Is(eval.Symbol) && v.Of.Is(eval.Class):
		return v.Text // an attribute of a class that is still being mapped
	case v.Is(eval.List):
		return "(" + w.join(v.Items, ", ") + ")"
	}
	literal, isKnown := orm.Literal(v, w.Dialect)
	if !isKnown {
		return w.unknown()
	}
	return cmp.Or(literal, "NULL")
}

func (w *writer) join(items []*eval.Value, separator string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		if parts[i] = w.write(item); item.Is(eval.Operation, "&", "|", "+", "-") || item.Named("or_", "and_") {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	return strings.Join(parts, separator)
}

func (w *writer) operation(v *eval.Value) string {
	switch {
	case v.Text == "~":
		return "NOT (" + w.join(v.Items, "") + ")"
	case len(v.Items) != 2 || v.Text == "text":
		return w.unknown()
	case v.Text == "==" && v.Items[1].Is(eval.Null):
		return w.write(v.Items[0]) + " IS NULL"
	case v.Text == "!=" && v.Items[1].Is(eval.Null):
		return w.write(v.Items[0]) + " IS NOT NULL"
	}
	return w.join(v.Items, " "+cmp.Or(map[string]string{"==": "=", "&": "AND", "|": "OR"}[v.Text], v.Text)+" ")
}

func (w *writer) call(v *eval.Value) string {
	operator := map[string]string{"is_": "IS", "isnot": "IS NOT", "is_not": "IS NOT", "in_": "IN", "not_in": "NOT IN", "like": "LIKE"}[v.Text]
	switch upper := strings.ToUpper(v.Text); {
	case v.Of.Named("func") && strings.HasPrefix(upper, "CURRENT_") && len(v.Items) == 0:
		return upper
	case v.Of.Named("func") && upper == "NOW" && (w.Dialect == model.SQLite || w.Dialect == model.SQLServer):
		return "CURRENT_TIMESTAMP"
	case v.Of.Named("func"):
		return v.Text + "(" + w.join(v.Items, ", ") + ")"
	case v.Named("text", "column", "literal_column", "DDL") && v.Arg(0).Is(eval.String):
		return strings.TrimSpace(v.Items[0].Text)
	case v.Named("literal", "cast", "type_coerce"):
		return w.write(v.Arg(0))
	case v.Named("true", "false"):
		return orm.Boolean(v.Text == "true", w.Dialect)
	case v.Named("null"):
		return "NULL"
	case v.Named("and_", "or_"):
		return w.join(v.Items, " "+strings.TrimSuffix(upper, "_")+" ")
	case v.Named("not_"):
		return "NOT (" + w.join(v.Items, "") + ")"
	case v.Named("between"):
		return w.write(v.Of) + " BETWEEN " + w.join(v.Items, " AND ")
	case v.Named("next_value") && v.Of.Arg(0).Is(eval.String):
		return "nextval(" + orm.Quote(v.Of.Arg(0).Str()) + ")"
	case operator != "":
		return w.write(v.Of) + " " + operator + " " + w.join(v.Items, "")
	}
	return w.unknown()
}
