package expr

import (
	"slices"
	"strings"

	"erkb/model"
)

func normaliseCall(n *Node, dialect model.Dialect) *Node {
	if schema := dialect.DefaultSchema(); schema != "" {
		n.Text = strings.TrimPrefix(n.Text, strings.ToUpper(schema)+".")
		if n.Text == "NEXTVAL" && len(n.Args) == 1 && n.Args[0].Kind == String {
			n.Args[0].Text = strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(n.Args[0].Text, `"`, "")), schema+".")
		}
	}
	if dialect == model.SQLServer {
		n = asSQLServerStores(n)
	}
	switch n.Text {
	case "GETDATE", "NOW", "TRANSACTION_TIMESTAMP":
		n.Text = "CURRENT_TIMESTAMP"
	case "CURDATE":
		n.Text = "CURRENT_DATE"
	case "CHARACTER_LENGTH":
		n.Text = "CHAR_LENGTH"
	case "BTRIM":
		n.Text = "TRIM"
	case "IFNULL":
		n.Text = "COALESCE"
	}
	if len(n.Args) == 0 && isNiladic(n.Text) {
		return node(Word, n.Text)
	}
	return n
}

// asSQLServerStores rewrites a call as the server does, and so as a project that was imported from one has it.
func asSQLServerStores(call *Node) *Node {
	switch name := call.Text; {
	case name == "IIF" && len(call.Args) == 3:
		return node(Case, "", call.Args...)
	case len(call.Args) == 1 && (name == "YEAR" || name == "MONTH" || name == "DAY"):
		return node(Call, "DATEPART", node(Word, name), call.Args[0])
	case len(call.Args) == 0 && name == "SUSER_SNAME":
		call.Text = "SYSTEM_USER"
	case len(call.Args) == 0 && (name == "USER_NAME" || name == "SESSION_USER"):
		call.Text = "CURRENT_USER"
	case len(call.Args) > 0 && call.Args[0].Kind == Word:
		call.Args[0].Text = datePart(call.Args[0].Text)
	}
	return call
}

// datePart spells out an abbreviation.
func datePart(word string) string {
	const parts = "YEAR YY YYYY,QUARTER QQ Q,MONTH MM M,DAYOFYEAR DY Y,DAY DD D,WEEK WK WW,WEEKDAY DW W,HOUR HH,MINUTE MI N,SECOND SS S," +
		"MILLISECOND MS,MICROSECOND MCS,NANOSECOND NS,TZOFFSET TZ,ISO_WEEK ISOWK ISOWW"
	for part := range strings.SplitSeq(parts, ",") {
		if spellings := strings.Fields(part); slices.Contains(spellings, word) {
			return spellings[0]
		}
	}
	return word
}
