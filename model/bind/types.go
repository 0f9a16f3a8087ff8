package bind

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"erkb/model"
	"erkb/model/sqltype"
	"erkb/model/statement"
)

type operand struct {
	*statement.Expr
	value
}

func (b *binder) parseType(text string) sqltype.Type { return b.types.Parse(text, b.dialect) }

// isPlainType reports whether a type is known to have no properties or methods.
func (b *binder) isPlainType(text string) bool {
	family := b.parseType(text).Family
	return text != "" && family != sqltype.Unknown && family != sqltype.Spatial && family != sqltype.XML && !strings.EqualFold(text, "hierarchyid")
}

// typeOf has the family Unknown where the type is not known, or is not of the script's dialect.
func (b *binder) typeOf(o *column) sqltype.Type {
	if o.typeName == "" {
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
	if left.column == nil {
		left, right = right, left
	}
	if misfit := b.misfit(left.column, right); misfit != "" {
		span := statement.Span{Start: min(left.Name.Start, right.Name.Start), End: max(left.Name.End, right.Name.End)}
		b.report(TypeMismatch, severityIf(b.dialect != model.MySQL), span, "%s cannot be compared with %s", left.describe(), misfit).
			about(left.owner, left.name)
	}
}

// checkAssignment is for a value that a column or a parameter is given.
func (b *binder) checkAssignment(to *column, given operand) {
	if to == nil || b.dialect == model.Postgres && b.typeOf(to).Family == sqltype.String {
		return // PostgreSQL stores any value as text, though it compares none with text
	}
	if b.dialect == model.Postgres && b.header != nil && given.Kind == statement.Column && b.script.Variables.Has(given.Name.Last()) {
		return // a variable may hide the column
	}
	if misfit := b.misfit(to, given); misfit != "" {
		b.report(TypeMismatch, severityIf(b.dialect != model.MySQL), given.Name.Span, "%s (%s) cannot be given %s", to.name, to.typeName, misfit).
			about(to.owner, to.name)
	}
}

// misfit describes an operand that cannot convert to a column's type, or is "".
func (b *binder) misfit(to *column, given operand) string {
	isTyped := given.typeText() != "" || given.Kind == statement.Text || given.Kind == statement.Number
	// SQLite converts anything to anything.
	if to == nil || !isTyped || b.dialect == model.SQLite || b.isSilent || given.column != nil && to.typeName == given.typeName {
		return ""
	}
	switch own := b.typeOf(to); {
	case given.Kind == statement.Text && b.isOutsideEnum(to, given.Text):
		return "text that is none of its values"
	case own.Family == sqltype.Unknown:
	case given.Kind == statement.Text && !b.converts(given.Text, own):
		return "text that is not such a value"
	case given.Kind == statement.Number && b.clash(own, sqltype.Type{Family: sqltype.Integer}):
		return "a number"
	case given.column != nil && b.clash(own, b.typeOf(given.column)):
		return given.describe()
	}
	return ""
}

func (o operand) describe() string {
	if o.Kind != statement.Column && o.Kind != statement.Variable {
		return "a value of type " + o.typeName
	}
	return o.Name.String() + " (" + o.typeName + ")"
}

// isOutsideEnum knows that PostgreSQL refuses a label which the column's enum lacks.
func (b *binder) isOutsideEnum(o *column, label string) bool {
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
	case sqltype.Enum:
		return hasDigit || len(to.Values) == 0 || model.ContainsName(to.Values, text)
	case sqltype.Integer, sqltype.Decimal, sqltype.Float:
		if to.Family == sqltype.Integer && b.dialect != model.MySQL && strings.Contains(text, ".") {
			return false
		}
		_, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(text, ",", ""), "_", ""), 64)
		return err == nil || hasDigit && (b.dialect == model.MySQL || strings.HasSuffix(to.Name, "money")) || text == "+" || text == "-"
	case sqltype.Boolean:
		return hasDigit || b.dialect == model.MySQL || isAnyOf(text, "true", "false") ||
			b.dialect == model.Postgres && text != "" && isPrefixOfAny(text, "true", "false", "yes", "no", "on", "off")
	case sqltype.Date, sqltype.Time, sqltype.DateTime:
		return hasDigit && !isImpossibleDate(text) || b.dialect == model.Postgres && isPrefixOfAny(strings.TrimLeft(text, "+-"), "now", "today", "tomorrow", "yesterday", "epoch", "infinity", "allballs") && text != ""
	case sqltype.UUID:
		const digits = 32
		return b.dialect == model.MySQL || len(strings.ReplaceAll(text, "-", "")) >= digits
	}
	return true
}

// isImpossibleDate finds a "2026-13-45" that is no date whichever of its numbers is the month.
func isImpossibleDate(text string) bool {
	const form = "0000-00-00"
	if len(text) < len(form) || text[4] != '-' || text[7] != '-' || strings.Trim(text[:len(form)], "-0123456789") != "" {
		return false
	}
	year, first, second := text[:4], text[5:7], text[8:10]
	_, asWritten := time.Parse(time.DateOnly, year+"-"+first+"-"+second)
	_, swapped := time.Parse(time.DateOnly, year+"-"+second+"-"+first)
	return asWritten != nil && swapped != nil && first != "00" && second != "00" // MySQL has dates with zeros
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
