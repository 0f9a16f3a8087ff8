package rules

import (
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
	"erkb/extractors/shape"
	"erkb/model"
	"erkb/model/expr"
)

// ofChecks reads a table's check constraints. Each term that bounds one column is a rule of its kind, and a
// check with any other term is also kept whole.
func ofChecks(table *mapped.Table, dialect model.Dialect) []*model.ValidationRule {
	s := &sink{table: table, confidence: model.High}
	for _, check := range table.Constraints {
		if check.Type != model.Check {
			continue
		}
		at := check.Location
		if at.File == "" {
			at = table.Origin().Location
		}
		whole := shape.NewRule(model.RuleCustom, strings.Join(strings.Fields(check.Expression), " "), at)
		tree, err := expr.Parse(check.Expression, dialect)
		if err != nil {
			s.add("", constraint.Rules{whole})
			continue
		}
		columns := slices.DeleteFunc(tree.Columns(), func(name string) bool { return table.Column(name) == nil })
		if s.addTerms(withoutNullTest(tree), at) {
			continue
		}
		if len(columns) > 1 {
			whole.Kind = model.RuleCrossField
		}
		s.add(append(columns, "")[0], constraint.Rules{whole})
	}
	return s.rules
}

// withoutNullTest reads "a IS NULL OR a > 0" as "a > 0", which a NULL passes anyway.
func withoutNullTest(n *expr.Node) *expr.Node {
	if n.Kind != expr.Or || len(n.Args) != 2 || len(n.Columns()) != 1 {
		return n
	}
	for i, arg := range n.Args {
		if arg.Kind == expr.IsNull && !arg.Negated {
			return n.Args[1-i]
		}
	}
	return n
}

// addTerms reports whether its rules say all that the expression does.
func (s *sink) addTerms(n *expr.Node, at model.Location) bool {
	if n.Kind == expr.And {
		isAll := true
		for _, term := range n.Args {
			isAll = s.addTerms(term, at) && isAll
		}
		return isAll
	}
	columns := n.Columns()
	if len(columns) != 1 {
		return false
	}
	rules := termRules(n, at)
	s.add(columns[0], rules)
	return rules != nil
}

func termRules(n *expr.Node, at model.Location) constraint.Rules {
	if values := allowedValues(n); values != nil {
		return constraint.Rules{shape.NewRule(model.RuleOneOf, shape.List(values), at)}
	}
	if len(n.Args) == 0 {
		return nil
	}
	subject := bare(n.Args[0])
	switch {
	case n.Kind == expr.IsNull && n.Negated && subject.Kind == expr.Column:
		return constraint.Rules{shape.NewRule(model.RuleRequired, "", at)}
	case n.Negated:
	case n.Kind == expr.Like && subject.Kind == expr.Column && bare(n.Args[1]).Kind == expr.String:
		pattern := bare(n.Args[1]).Text
		if n.Text != "REGEXP" {
			pattern = n.Text + " " + shape.Quote(pattern)
		}
		return constraint.Rules{shape.NewRule(model.RulePattern, pattern, at)}
	case n.Kind == expr.Between:
		if low, high := comparison(subject, ">=", bare(n.Args[1]), at), comparison(subject, "<=", bare(n.Args[2]), at); low != nil && high != nil {
			return append(low, high...)
		}
	case n.Kind == expr.Binary && subject.IsLiteral():
		return comparison(bare(n.Args[1]), mirror(n.Text), subject, at)
	case n.Kind == expr.Binary:
		return comparison(subject, n.Text, bare(n.Args[1]), at)
	}
	return nil
}

// bare takes off the casts that PostgreSQL writes around everything.
func bare(n *expr.Node) *expr.Node {
	for n.Kind == expr.Cast {
		n = n.Args[0]
	}
	return n
}

func mirror(operator string) string {
	if at := slices.Index([]string{"<", "<=", ">", ">="}, operator); at >= 0 {
		return []string{">", ">=", "<", "<="}[at]
	}
	return operator
}

func comparison(subject *expr.Node, operator string, limit *expr.Node, at model.Location) constraint.Rules {
	isLength := subject.Kind == expr.Call && len(subject.Args) == 1 && bare(subject.Args[0]).Kind == expr.Column &&
		slices.Contains([]string{"LEN", "LENGTH", "CHAR_LENGTH", "CHARACTER_LENGTH"}, subject.Text)
	if length, err := strconv.Atoi(limit.Text); isLength && err == nil {
		return lengthRules(operator, length, at)
	}
	if subject.Kind != expr.Column || limit.Kind != expr.Number && limit.Kind != expr.String {
		return nil
	}
	if operator == "<>" && limit.Kind == expr.String && limit.Text == "" {
		return lengthRules(">", 0, at)
	}
	if i := slices.Index([]string{">=", ">", "<=", "<"}, operator); i >= 0 {
		return constraint.Rules{shape.NewRule([]model.ValidationKind{model.RuleMin, shape.Above, model.RuleMax, shape.Below}[i], limit.Text, at)}
	}
	return nil
}

func lengthRules(operator string, length int, at model.Location) constraint.Rules {
	var rules constraint.Rules
	switch operator {
	case ">":
		operator, length = ">=", length+1
	case "<":
		operator, length = "<=", length-1
	}
	if operator == ">=" || operator == "=" {
		rules = append(rules, shape.NewRule(model.RuleMinLength, strconv.Itoa(length), at))
	}
	if operator == "<=" || operator == "=" {
		rules = append(rules, shape.NewRule(model.RuleMaxLength, strconv.Itoa(length), at))
	}
	return rules
}

// allowedValues reads "a IN (1, 2)", and "a = 1 OR a = 2", which is how SQL Server stores it.
func allowedValues(n *expr.Node) []string {
	var values []string
	switch {
	case n.Kind == expr.Or:
		for _, alternative := range n.Args {
			more := allowedValues(alternative)
			if more == nil && (alternative.Kind != expr.IsNull || alternative.Negated) {
				return nil
			}
			values = append(values, more...)
		}
	case (n.Kind == expr.In && !n.Negated || n.Kind == expr.Binary && n.Text == "=") && bare(n.Args[0]).Kind == expr.Column:
		for _, value := range n.Args[1:] {
			if !bare(value).IsLiteral() {
				return nil
			}
			values = append(values, bare(value).Text)
		}
	}
	return values
}
