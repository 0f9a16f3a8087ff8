package sqleval

import (
	"strconv"
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
	"erkb/model/expr"
)

// maxSubqueryDepth bounds queries inside queries.
const maxSubqueryDepth = 8

// term is a parsed expression. One that could not be parsed has no tree, and is unknown.
type term struct {
	tree *expr.Node
	// subqueries are named "#0", "#1" and so on in the tree.
	subqueries []*query
	// fragments holds the strings of an expression that could not be parsed.
	fragments string
}

// parse leaves operators to model/expr, after turning what that does not know into quoted names:
// variables, qualified columns and subqueries.
func parse(expression string, dialect model.Dialect, depth int) term {
	var t term
	var plain, fragments strings.Builder
	quote := func(name string) { plain.WriteString(`"` + strings.ReplaceAll(name, `"`, `""`) + `" `) }
	lexer := sqlscript.NewLexer(expression, dialect)
	for token := lexer.Next(); token.Kind != sqlscript.End; token = lexer.Next() {
		switch {
		case token.Is("exists") && lexer.Accept("("), token.Text == "(" && lexer.Peek().Is("select"):
			start := lexer.Offset
			lexer.SkipGroup()
			subquery := compile(SplitSelect(expression[start:lexer.Offset], dialect), dialect, depth+1)
			subquery.isTest = token.Text != "("
			fragments.WriteString(expression[start:lexer.Offset])
			plain.WriteString("(")
			quote("#" + strconv.Itoa(len(t.subqueries)))
			plain.WriteString(") ")
			t.subqueries = append(t.subqueries, subquery)
		case token.Kind == sqlscript.Variable:
			quote(token.Text)
		case token.Kind == sqlscript.String, token.Kind == sqlscript.Quoted && token.Text[0] == '"' && dialect == model.MySQL:
			value := sqlscript.StringValue(token.Text, dialect)
			fragments.WriteString(value + " ")
			plain.WriteString("'" + strings.ReplaceAll(value, "'", "''") + "' ")
		case token.Kind == sqlscript.Quoted, token.IsName() && lexer.Peek().Text == ".":
			quote(columnName(token, &lexer, dialect))
		case token.Kind == sqlscript.Symbol:
			plain.WriteString(token.Text)
		default:
			plain.WriteString(" " + token.Text + " ")
		}
	}
	t.tree, _ = expr.Parse(plain.String(), model.Postgres)
	t.fragments = fragments.String()
	return t
}

// columnName gives "column" or "source.column".
func columnName(first sqlscript.Token, lexer *sqlscript.Lexer, dialect model.Dialect) string {
	qualifier, name := "", sqlscript.Unquote(first.Text, dialect)
	for lexer.Accept(".") {
		qualifier, name = name+".", sqlscript.Unquote(lexer.Next().Text, dialect)
	}
	return qualifier + name
}

func (s *Scope) eval(t term) Value {
	if t.tree == nil {
		return Value{text: t.fragments}
	}
	value := s.evalNode(t.tree, t)
	if value.kind == unknownKind && value.text == "" {
		value.text = t.fragments
	}
	return value
}

func (s *Scope) evalNode(n *expr.Node, t term) Value {
	if s.steps++; s.steps > maxSteps {
		return Value{}
	}
	if n.Kind == expr.Column {
		return s.named(n.Text, t)
	}
	if n.Kind == expr.In && len(n.Args) == 2 && strings.HasPrefix(n.Args[1].Text, "#") {
		return Value{} // a subquery gives one value here, not a list
	}
	args := make([]Value, len(n.Args))
	for i, arg := range n.Args {
		args[i] = s.evalNode(arg, t)
	}
	value := s.operate(n, args)
	if n.Negated {
		return not(value)
	}
	return value
}

func (s *Scope) named(name string, t term) Value {
	if index, err := strconv.Atoi(strings.TrimPrefix(name, "#")); err == nil && index >= 0 && index < len(t.subqueries) {
		return s.scalar(t.subqueries[index])
	}
	if strings.HasPrefix(name, "@") {
		return s.Variable(name)
	}
	return s.column(strings.ToLower(name))
}

func (s *Scope) operate(n *expr.Node, args []Value) Value {
	switch n.Kind {
	case expr.Null:
		return null
	case expr.Bool:
		return truth(n.Text == "TRUE")
	case expr.Number:
		if value, err := strconv.Atoi(n.Text); err == nil {
			return number(value)
		}
	case expr.String:
		if sqlscript.Placeholder(n.Text) == "" {
			return text(n.Text)
		}
		return Value{text: n.Text}
	case expr.And, expr.Or:
		return connect(n.Kind == expr.Or, args)
	case expr.Not:
		return not(args[0])
	case expr.Binary:
		return binary(n.Text, args[0], args[1])
	case expr.In:
		for i := 1; i < len(args); i++ {
			args[i] = compare("=", args[0], args[i])
		}
		return connect(true, args[1:])
	case expr.Between:
		return connect(false, []Value{compare(">=", args[0], args[1]), compare("<=", args[0], args[2])})
	case expr.IsNull:
		if args[0].kind != unknownKind {
			return truth(args[0].kind == nullKind)
		}
	case expr.Like:
		return like(n.Text, args)
	case expr.Case:
		return choose(args)
	case expr.Cast:
		return cast(args[0], strings.ToLower(n.Text))
	case expr.Collate:
		return args[0]
	case expr.Call:
		return s.call(n.Text, args)
	default:
	}
	return Value{}
}

func binary(operator string, a, b Value) Value {
	areNumbers := a.kind == numberKind && b.kind == numberKind
	switch {
	case operator == "+" && areNumbers:
		return number(int(a.number + b.number))
	case operator == "-" && areNumbers:
		return number(int(a.number - b.number))
	case operator == "||", operator == "+" && a.kind != numberKind && b.kind != numberKind:
		return join(a, b)
	}
	return compare(operator, a, b)
}

// choose takes pairs of condition and result, then the result for none.
func choose(args []Value) Value {
	for ; len(args) > 1; args = args[2:] {
		if args[0].isTrue() {
			return args[1]
		}
		if args[0].kind == unknownKind {
			return Value{}
		}
	}
	return append(args, null)[0]
}

func cast(value Value, to string) Value {
	isText := strings.Contains(to, "char") || to == "sysname" || to == "text"
	switch {
	case isText && value.kind != idKind:
		return join(value)
	case value.kind == nullKind, value.kind == numberKind && (strings.HasSuffix(to, "int") || to == "bit"):
		return value
	}
	return Value{}
}

// like knows patterns whose only wildcards are "_" and a "%" at either end.
func like(operator string, args []Value) Value {
	if len(args) != 2 || operator != "LIKE" || args[0].kind != textKind || args[1].kind != textKind {
		return Value{}
	}
	value, pattern := fold(args[0].text), fold(args[1].text)
	core := strings.Trim(pattern, "%")
	if strings.ContainsAny(core, `%[\`) || len(value) > 1024 {
		return Value{}
	}
	for start := 0; start+len(core) <= len(value); start++ {
		fits := (start == 0 || strings.HasPrefix(pattern, "%")) && (start+len(core) == len(value) || strings.HasSuffix(pattern, "%"))
		for i := 0; fits && i < len(core); i++ {
			fits = core[i] == '_' || core[i] == value[start+i]
		}
		if fits {
			return truth(true)
		}
	}
	return truth(false)
}
