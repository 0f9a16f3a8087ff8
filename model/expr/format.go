package expr

import "strings"

// String writes the tree as SQL of no one dialect, with only the parentheses that it needs.
func (n *Node) String() string {
	var w writer
	w.node(n, 0)
	return w.String()
}

type writer struct{ strings.Builder }

func (n *Node) binds() int {
	switch n.Kind {
	case Or:
		return bindsOr
	case And:
		return bindsAnd
	case Not:
		return bindsNot
	case In, Between, Like, IsNull:
		return bindsComparison
	case Binary:
		return bindingOf(n.Text)
	case Unary, Interval:
		return bindsSign
	case Collate:
		return bindsPostfix
	}
	return bindsPostfix + 1
}

// node puts parentheses round a node that binds less tightly than floor.
func (w *writer) node(n *Node, floor int) {
	if n.binds() < floor {
		w.WriteByte('(')
		defer w.WriteByte(')')
	}
	switch n.Kind {
	case Null:
		w.WriteString("NULL")
	case Bool, Number, Word:
		w.WriteString(n.Text)
	case String:
		w.WriteString(quote(n.Text, "'"))
	case Bytes:
		w.WriteString("0x" + n.Text)
	case Column:
		w.WriteString(quoteName(n.Text))
	case And:
		w.list("", n.Args, " AND ", bindsAnd, "")
	case Or:
		w.list("", n.Args, " OR ", bindsOr, "")
	case Not:
		w.list("NOT ", n.Args, "", bindsOther, "")
	case Unary:
		w.list(n.Text+"(", n.Args, "", 0, ")")
	case Binary:
		w.node(n.Args[0], max(n.binds(), bindsOther))
		w.list(" "+n.Text+" ", n.Args[1:], "", n.binds()+1, "")
	case In, Between, Like, IsNull:
		w.test(n)
	case Case:
		w.caseExpression(n.Args)
	case Call:
		w.list(n.Text+"(", n.Args, ", ", 0, ")")
	case Cast:
		if len(n.Args) > 1 {
			w.list("CONVERT("+n.Text+", ", n.Args, ", ", 0, ")")
		} else {
			w.list("CAST(", n.Args, "", 0, " AS "+n.Text+")")
		}
	case Array:
		w.list("ARRAY[", n.Args, ", ", 0, "]")
	case Row:
		w.list("(", n.Args, ", ", 0, ")")
	case Interval:
		w.list("INTERVAL ", n.Args, "", bindsPostfix, strings.TrimRight(" "+n.Text, " "))
	case Collate:
		w.list("", n.Args, "", bindsPostfix, " COLLATE "+quoteName(n.Text))
	}
}

func (w *writer) list(opener string, items []*Node, separator string, floor int, closer string) {
	w.WriteString(opener)
	for i, item := range items {
		if i > 0 {
			w.WriteString(separator)
		}
		w.node(item, floor)
	}
	w.WriteString(closer)
}

func (w *writer) test(n *Node) {
	w.node(n.Args[0], bindsOther)
	not := " "
	if n.Negated {
		not = " NOT "
	}
	switch rest := n.Args[1:]; {
	case n.Kind == IsNull:
		w.WriteString(" IS" + not + "NULL")
	case n.Kind == In:
		w.list(not+"IN (", rest, ", ", 0, ")")
	case n.Kind == Between:
		w.list(not+"BETWEEN ", rest, " AND ", bindsOther, "")
	case n.Text == "IREGEXP":
		w.list(not+"~* ", rest, " ESCAPE ", bindsOther, "")
	default:
		w.list(not+n.Text+" ", rest, " ESCAPE ", bindsOther, "")
	}
}

func (w *writer) caseExpression(args []*Node) {
	w.WriteString("CASE")
	for ; len(args) > 1; args = args[2:] {
		w.list(" WHEN ", args[:2], " THEN ", 0, "")
	}
	if args[0].Kind != Null {
		w.list(" ELSE ", args, "", 0, "")
	}
	w.WriteString(" END")
}

func quote(text, mark string) string { return mark + strings.ReplaceAll(text, mark, mark+mark) + mark }

func quoteName(name string) string {
	if name == "" || isDigit(name[0]) || strings.ContainsFunc(name, func(r rune) bool { return r < 0x80 && !isWordByte(byte(r)) }) {
		return quote(name, `"`)
	}
	return name
}
