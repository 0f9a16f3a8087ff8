package expr

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"erkb/model"
	"erkb/model/sqltype"
)

// Canonical is a text that two spellings of one expression share: "((0))" and "0", "CAST(1 AS bit)" and "1",
// "a IN (1, 2)" and "[A]=(2) OR [A]=(1)". It is for comparing and showing, and no database need accept it.
// What cannot be parsed is still freed of its layout, quoting and case.
func Canonical(text string, dialect model.Dialect) string {
	if text == "" {
		return ""
	}
	tree, err := Parse(text, dialect)
	if err != nil {
		return canonicalTokens(text, dialect)
	}
	return bare(normalise(tree, dialect)).String()
}

// CanonicalDefault is Canonical for the default of a column of that type. It also knows that NULL is no
// default at all, that '0' is 0 in a number and 'true' is TRUE in a flag, and the spellings of a date.
func CanonicalDefault(text string, columnType sqltype.Type) string {
	value := Canonical(text, columnType.Dialect)
	if value == "NULL" {
		return ""
	}
	switch unquoted := strings.Trim(value, "'"); {
	case columnType.Array > 0:
	case columnType.Family == sqltype.Boolean:
		switch strings.ToLower(unquoted) {
		case "1", "true", "t":
			return truth(true, columnType.Dialect).Text
		case "0", "false", "f":
			return truth(false, columnType.Dialect).Text
		}
	case columnType.IsNumeric() && isNumber(unquoted):
		return plainNumber(unquoted)
	case columnType.Family == sqltype.UUID && value != "" && value[0] == '\'':
		return strings.ToLower(value)
	case columnType.Family == sqltype.Date || columnType.Family == sqltype.DateTime:
		return cmp.Or(plainMoment(unquoted), value)
	}
	return value
}

// plainMoment is one literal for the ISO spellings of a moment, or empty for any other text.
func plainMoment(text string) string {
	const plain = "2006-01-02 15:04:05.999999999"
	for _, layout := range [...]string{time.DateOnly, "20060102", plain, plain + "Z07:00", plain + "Z07", plain + " Z07:00"} {
		moment, err := time.Parse(layout, strings.Replace(text, "T", " ", 1))
		if err != nil {
			continue
		}
		if strings.Contains(layout, "Z") {
			return "'" + moment.Format(plain+"-07:00") + "'"
		}
		return "'" + strings.TrimSuffix(moment.Format(plain), " 00:00:00") + "'"
	}
	return ""
}

func canonicalTokens(text string, dialect model.Dialect) string {
	tokens := scan(text, dialect)
	var out strings.Builder
	previous := "("
	for _, t := range tokens[:len(tokens)-1] {
		if previous != "(" && previous != "." && t.key != ")" && t.key != "," && t.key != "." {
			out.WriteByte(' ')
		}
		switch previous = t.key; t.kind {
		case tokenString:
			out.WriteString(quote(t.text, "'"))
		case tokenName:
			out.WriteString(quoteName(strings.ToLower(t.text)))
		default:
			out.WriteString(strings.ToLower(text[t.start:t.end]))
		}
	}
	return out.String()
}

// normalise returns a new tree.
func normalise(old *Node, dialect model.Dialect) *Node {
	n := &Node{Kind: old.Kind, Text: old.Text, Negated: old.Negated}
	for _, arg := range old.Args {
		n.Args = append(n.Args, normalise(arg, dialect))
	}
	switch n.Kind {
	case Bool:
		return truth(n.Text == "TRUE", dialect)
	case Column, Collate:
		n.Text = strings.ToLower(n.Text)
	case Cast:
		return normaliseCast(n, dialect)
	case Call:
		return normaliseCall(n, dialect)
	case Binary:
		return normaliseComparison(n)
	case Not:
		if test := n.Args[0]; test.Kind == In || test.Kind == Like || test.Kind == IsNull {
			test.Negated = !test.Negated
			return test
		} else if _, opposite := comparisonTwins(test.Text); test.Kind == Binary && opposite != "" {
			return node(Binary, opposite, test.Args...)
		}
	case In:
		return membership(n.Args[0], n.Args[1:], n.Negated)
	case Between:
		// Writing the value twice is for small ones only, or nested ranges would double at each level.
		if value := n.Args[0]; size(value) <= 16 {
			within := node(And, "", normaliseComparison(node(Binary, ">=", value, n.Args[1])), normaliseComparison(node(Binary, "<=", value, n.Args[2])))
			if n.Negated {
				return node(Not, "", within)
			}
			return within
		}
	case And, Or:
		return normaliseJunction(n)
	}
	return n
}

func truth(value bool, dialect model.Dialect) *Node {
	switch hasBooleans := dialect == model.Postgres || dialect == ""; {
	case hasBooleans && value:
		return node(Bool, "TRUE")
	case hasBooleans:
		return node(Bool, "FALSE")
	case value:
		return node(Number, "1")
	}
	return node(Number, "0")
}

// normaliseCast drops the casts to text that PostgreSQL adds when it prints an expression.
func normaliseCast(n *Node, dialect model.Dialect) *Node {
	target, value := sqltype.Parse(n.Text, dialect), n.Args[0]
	if dialect == model.Postgres && (target.Name == "text" || target.Name == "varchar") && target.Length == 0 || target.Name == "regclass" {
		return value
	}
	if value.Kind == String && target.IsNumeric() && isNumber(value.Text) {
		n.Args[0] = node(Number, value.Text)
	}
	n.Text = target.String()
	return n
}

// bare strips a constant of casts and idle zeros. That is sound where it is stored or compared, and not in
// arithmetic, where 1.0 / 2 is not 1 / 2.
func bare(n *Node) *Node {
	value := n
	for value.Kind == Cast {
		value = value.Args[0]
	}
	if value.Kind == Number {
		return node(Number, plainNumber(value.Text))
	}
	if value.IsLiteral() {
		return value
	}
	return n
}

func isNumber(text string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	return whole+fraction != "" && strings.Trim(whole+fraction, "0123456789") == ""
}

func plainNumber(text string) string {
	text = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(text), "e0"), "e+000")
	if !isNumber(text) {
		return text
	}
	digits, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	plain := cmp.Or(strings.TrimLeft(whole, "0"), "0")
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		plain += "." + fraction
	}
	if negative && plain != "0" {
		return "-" + plain
	}
	return plain
}

// normaliseComparison puts a constant on the right.
func normaliseComparison(n *Node) *Node {
	mirrored, _ := comparisonTwins(n.Text)
	if mirrored == "" {
		return n
	}
	left, right := bare(n.Args[0]), bare(n.Args[1])
	if left.IsLiteral() && !right.IsLiteral() {
		return node(Binary, mirrored, right, left)
	}
	return node(Binary, n.Text, left, right)
}

// comparisonTwins gives the operator for swapped operands and that for the opposite result, or none for what is no comparison.
func comparisonTwins(operator string) (mirrored, opposite string) {
	for _, twins := range [...][3]string{{"=", "=", "<>"}, {"<>", "<>", "="}, {"<", ">", ">="}, {">", "<", "<="}, {"<=", ">=", ">"}, {">=", "<=", "<"}} {
		if twins[0] == operator {
			return twins[1], twins[2]
		}
	}
	return "", ""
}

func membership(value *Node, items []*Node, negated bool) *Node {
	list := make([]*Node, len(items))
	for i, item := range items {
		list[i] = bare(item)
	}
	if !slices.ContainsFunc(list, func(item *Node) bool { return !item.IsLiteral() }) {
		slices.SortStableFunc(list, compareLiterals)
		list = slices.CompactFunc(list, func(a, b *Node) bool { return compareLiterals(a, b) == 0 })
	}
	switch {
	case len(list) != 1:
		return &Node{Kind: In, Args: append([]*Node{value}, list...), Negated: negated}
	case negated:
		return node(Binary, "<>", value, list[0])
	}
	return node(Binary, "=", value, list[0])
}

func compareLiterals(a, b *Node) int {
	if a.Kind == Number && b.Kind == Number && len(a.Text) != len(b.Text) {
		return cmp.Compare(len(a.Text), len(b.Text))
	}
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Text, b.Text))
}

// normaliseJunction flattens ANDs and ORs, and gathers "a = 1 OR a = 2", as SQL Server stores it, into IN.
func normaliseJunction(n *Node) *Node {
	negated, operator := n.Kind == And, "="
	if negated {
		operator = "<>"
	}
	var terms []*Node
	lists := map[string]*Node{}
	for _, arg := range n.Args {
		parts := []*Node{arg}
		if arg.Kind == n.Kind {
			parts = arg.Args
		}
		for _, term := range parts {
			isList := term.Kind == In && term.Negated == negated || term.Kind == Binary && term.Text == operator && term.Args[1].IsLiteral()
			if !isList || term.Args[0].Kind != Column {
				terms = append(terms, term)
			} else if list := lists[term.Args[0].Text]; list != nil {
				list.Args = append(list.Args, term.Args[1:]...)
			} else {
				list = &Node{Kind: In, Args: slices.Clone(term.Args), Negated: negated}
				lists[term.Args[0].Text], terms = list, append(terms, list)
			}
		}
	}
	for _, list := range lists {
		*list = *membership(list.Args[0], list.Args[1:], negated)
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return node(n.Kind, "", terms...)
}
