package sequelize

import (
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// condition writes the where option of an index or a check as SQL. One that is not known is reported.
func condition(log *orm.Log, where *eval.Value, at model.Location) string {
	sql := ""
	if !where.IsVast() {
		sql = terms(where, "", " AND ")
	}
	if sql == "" {
		log.Unresolved(at, "this condition")
	}
	return sql
}

// terms joins the entries of an object, or the items of a list. It is "" if one is not known.
func terms(where *eval.Value, column, joiner string) string {
	if sql := expression(where); sql != "" || where.IsOpen {
		return sql
	}
	var parts []string
	for _, entry := range where.All() {
		parts = append(parts, term(column, entry.Key, entry.Value))
	}
	for _, item := range where.Items {
		parts = append(parts, terms(item, column, " AND "))
	}
	if slices.Contains(parts, "") {
		return ""
	}
	return strings.Join(parts, joiner)
}

func term(column, key string, v *eval.Value) string {
	operator, isOperator := strings.CutPrefix(key, eval.SymbolKey)
	switch {
	case isOperator && (operator == "or" || operator == "and"):
		if inner := terms(v, column, " "+strings.ToUpper(operator)+" "); inner != "" {
			return "(" + inner + ")"
		}
		return ""
	case isOperator:
		return comparison(column, operator, v)
	case v.Is(eval.Dict):
		return terms(v, `"`+key+`"`, " AND ")
	}
	return comparison(`"`+key+`"`, "eq", v)
}

func comparison(column, operator string, v *eval.Value) string {
	isNegated := operator == "ne" || operator == "not" || operator == "notIn"
	switch {
	case v.Is(eval.Null) && isNegated:
		return column + " IS NOT NULL"
	case v.Is(eval.Null):
		return column + " IS NULL"
	}
	var operands []string
	for _, item := range v.List() {
		literal, isKnown := orm.Literal(item, "")
		if !isKnown {
			if literal = expression(item); literal == "" {
				return ""
			}
		}
		operands = append(operands, literal)
	}
	sign := map[string]string{"eq": "=", "is": "=", "ne": "!=", "not": "!=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<=", "like": "LIKE"}[operator]
	switch {
	case operator == "between":
		return column + " BETWEEN " + strings.Join(operands, " AND ")
	case v.Is(eval.List) && isNegated:
		return column + " NOT IN (" + strings.Join(operands, ", ") + ")"
	case v.Is(eval.List):
		return column + " IN (" + strings.Join(operands, ", ") + ")"
	case sign == "":
		return ""
	}
	return column + " " + sign + " " + operands[0]
}
