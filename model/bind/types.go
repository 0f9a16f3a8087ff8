package bind

import (
	"slices"
	"strconv"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
	"erkb/model/statement"
)

type operand struct {
	*statement.Expr
	value
}

func (b *binder) parseType(text string) sqltype.Type {
	parsed, found := b.types[text]
	if !found {
		if parsed = sqltype.Parse(text, b.dialect); b.types == nil {
			b.types = map[string]sqltype.Type{}
		}
		b.types[text] = parsed
	}
	return parsed
}

// isPlainType reports whether a type is known to have no properties or methods.
func (b *binder) isPlainType(text string) bool {
	family := b.parseType(text).Family
	return text != "" && family != sqltype.Unknown && family != sqltype.Spatial && family != sqltype.XML && !strings.EqualFold(text, "hierarchyid")
}

// typeOf has the family Unknown where the type is not known, or is not of the script's dialect.
func (b *binder) typeOf(o operand) sqltype.Type {
	if o.column == nil || o.typeName == "" {
		return sqltype.Type{}
	}
	if owner := o.owner; owner != nil && (owner.isSketch() || b.catalog.options.Dialects[owner.Database] != b.dialect) {
		return sqltype.Type{}
	}
	if parsed := b.parseType(o.typeName); parsed.Array == 0 {
		return parsed
	}
	return sqltype.Type{}
}

func (b *binder) checkTypes(left, right operand) {
	if b.dialect == model.SQLite || b.isSilent {
		return // SQLite compares anything with anything
	}
	if left.column == nil {
		left, right = right, left
	}
	if left.column == nil || right.column != nil && left.typeName == right.typeName {
		return
	}
	var other string
	switch own := b.typeOf(left); {
	case right.Kind == statement.Text && b.isOutsideEnum(left, right.Text):
		other = "text that is none of its values"
	case own.Family == sqltype.Unknown:
	case right.Kind == statement.Text && !b.converts(right.Text, own):
		other = "text that is not such a value"
	case right.Kind == statement.Number && b.clash(own, sqltype.Type{Family: sqltype.Integer}):
		other = "a number"
	case right.column != nil && b.clash(own, b.typeOf(right)):
		other = right.describe()
	}
	if other == "" {
		return
	}
	span := statement.Span{Start: min(left.Name.Start, right.Name.Start), End: max(left.Name.End, right.Name.End)}
	b.report(TypeMismatch, severityIf(b.dialect != model.MySQL), span, "%s cannot be compared with %s", left.describe(), other).
		about(left.owner, left.name)
}

func (o operand) describe() string {
	if o.Kind == statement.Cast {
		return "a value of type " + o.typeName
	}
	return o.Name.String() + " (" + o.typeName + ")"
}

// isOutsideEnum knows that PostgreSQL refuses a label which the column's enum lacks.
func (b *binder) isOutsideEnum(o operand, label string) bool {
	owner := o.owner
	if b.dialect != model.Postgres || o.base == nil || o.base.Enum == "" || owner == nil || !owner.isSQL() || strings.HasSuffix(o.typeName, "]") {
		return false
	}
	name := o.base.Enum[strings.LastIndexByte(o.base.Enum, '.')+1:]
	enums := b.catalog.database(owner.Database).enums[strings.ToLower(name)]
	return len(enums) == 1 && !slices.Contains(enums[0].Values, label) && !strings.ContainsAny(label, "%$")
}

// converts is false only for text that can be no value of the type.
func (b *binder) converts(text string, to sqltype.Type) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "" && b.dialect != model.Postgres && to.Family != sqltype.UUID || strings.ContainsAny(text, "%$") {
		return true // the second may be a placeholder
	}
	hasDigit := strings.ContainsAny(text, "0123456789")
	switch to.Family {
	case sqltype.Integer, sqltype.Decimal, sqltype.Float:
		_, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(text, ",", ""), "_", ""), 64)
		return err == nil || hasDigit && (b.dialect == model.MySQL || strings.HasSuffix(to.Name, "money")) || text == "+" || text == "-"
	case sqltype.Boolean:
		return hasDigit || b.dialect == model.MySQL || isAnyOf(text, "true", "false") ||
			b.dialect == model.Postgres && text != "" && isPrefixOfAny(text, "true", "false", "yes", "no", "on", "off")
	case sqltype.Date, sqltype.Time, sqltype.DateTime:
		return hasDigit || b.dialect == model.Postgres && isPrefixOfAny(strings.TrimLeft(text, "+-"), "now", "today", "tomorrow", "yesterday", "epoch", "infinity", "allballs") && text != ""
	case sqltype.UUID:
		const digits = 32
		return b.dialect == model.MySQL || len(strings.ReplaceAll(text, "-", "")) >= digits
	}
	return true
}

func isAnyOf(text string, words ...string) bool { return model.ContainsName(words, text) }

func isPrefixOfAny(text string, words ...string) bool {
	for _, word := range words {
		if strings.HasPrefix(word, text) {
			return true
		}
	}
	return false
}

// kind groups the families between which a database converts freely.
type kind uint8

const (
	anyKind kind = iota
	numeric
	truth
	textual
	moment
	identifier
)

func kindOf(t sqltype.Type) kind {
	switch t.Family {
	case sqltype.Integer, sqltype.Decimal, sqltype.Float:
		return numeric
	case sqltype.Boolean:
		return truth
	case sqltype.String:
		return textual
	case sqltype.Date, sqltype.Time, sqltype.DateTime:
		return moment
	case sqltype.UUID:
		return identifier
	}
	return anyKind
}

// clash reports whether the database refuses to compare two types, whatever their values.
func (b *binder) clash(x, y sqltype.Type) bool {
	if kindOf(x) > kindOf(y) {
		x, y = y, x
	}
	low, high := kindOf(x), kindOf(y)
	switch {
	case low == anyKind || low == high || b.dialect == model.MySQL:
		return false
	case b.dialect == model.Postgres:
		return true
	case high == identifier:
		return low != textual
	}
	// Only T-SQL's two oldest types of time convert from numbers.
	return high == moment && low != textual && y.Name != "datetime" && y.Name != "smalldatetime"
}
