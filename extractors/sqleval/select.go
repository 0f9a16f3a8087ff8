package sqleval

import (
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// Select is a query cut into the text of its clauses.
type Select struct {
	Items []string
	Into  string
	From  []Source
	// Conditions are those of WHERE and of the joins.
	Conditions []string
	// Limit is the text of TOP's or LIMIT's count.
	Limit string
	// IsComplex is set when the query has more than inner joins of named tables, a filter and an order.
	IsComplex bool
}

// Source is a table in FROM.
type Source struct {
	Name  []string
	Alias string
}

// SplitSelect cuts the first SELECT of a text. With none, the result has no Items.
func SplitSelect(query string, dialect model.Dialect) Select {
	var result Select
	lexer := sqlscript.NewLexer(query, dialect)
	for lexer.Accept("as", "(") {
	}
	if !lexer.Accept("select") {
		return Select{IsComplex: true}
	}
	if lexer.Accept("distinct", "all"); lexer.Accept("top") {
		isWrapped := lexer.Accept("(")
		if result.Limit = lexer.Next().Text; isWrapped {
			lexer.SkipGroup()
		}
	}
	for clause, start := "select", lexer.Offset; ; {
		token := lexer.Next()
		switch {
		case token.Text == "(":
			lexer.SkipGroup()
		case token.Is("left", "right", "full", "outer", "apply", "using") && lexer.Peek().Text != "(":
			result.IsComplex = true
			fallthrough
		case token.Kind == sqlscript.End, token.Text == ")",
			token.Is("with") && lexer.Peek().Is("no", "data"),
			token.Is("into", "from", "inner", "cross", "join", "on", "where", "order", "limit", "group", "having", "union", "except", "intersect", "for"):
			result.addClause(clause, strings.TrimSpace(query[start:token.Start]), dialect)
			if token.Kind != sqlscript.Word || token.Is("union", "except", "intersect") {
				result.IsComplex = result.IsComplex || token.Kind == sqlscript.Word
				return result
			}
			clause, start = strings.ToLower(token.Text), lexer.Offset
		}
	}
}

func (q *Select) addClause(keyword, body string, dialect model.Dialect) {
	switch keyword {
	case "select":
		q.Items = sqlscript.SplitList(body, dialect)
	case "into":
		q.Into = body
	case "from", "join":
		for _, item := range sqlscript.SplitList(body, dialect) {
			if hint := strings.Index(item, "("); hint >= 0 && sqlscript.ContainsFold(item[hint:], "nolock") {
				item = strings.TrimSpace(item[:hint])
				if end := len(item) - len(" with"); end > 0 && strings.EqualFold(item[end:], " with") {
					item = item[:end]
				}
			}
			name, alias := SplitAlias(item, dialect)
			q.IsComplex = q.IsComplex || strings.Contains(name, "(")
			q.From = append(q.From, Source{sqlscript.NameParts(name, dialect), alias})
		}
	case "on", "where":
		q.Conditions = append(q.Conditions, body)
	case "limit":
		q.Limit = body
	case "order", "inner", "cross", "with":
	default:
		q.IsComplex = true
	}
}

// SplitAlias takes the name off the end of an item of a select list or of FROM.
func SplitAlias(item string, dialect model.Dialect) (value, alias string) {
	var before, previous, last sqlscript.Token
	lexer := sqlscript.NewLexer(item, dialect)
	for token := lexer.Next(); token.Kind != sqlscript.End; token = lexer.Next() {
		before, previous, last = previous, last, token
	}
	switch {
	case !last.IsName() || last.Is("end", "null") || previous.Kind == sqlscript.End || previous.Kind == sqlscript.Symbol && previous.Text != ")":
		return item, ""
	case previous.Is("as"):
		previous = before
	}
	return item[:previous.End()], sqlscript.Unquote(last.Text, dialect)
}
