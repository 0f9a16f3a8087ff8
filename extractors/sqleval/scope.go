package sqleval

import (
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// maxSteps bounds the rows and nodes that one expression may visit; past it, the result is unknown.
const maxSteps = 200_000

// Scope holds a script's variables.
type Scope struct {
	Catalog *catalog.Catalog

	dialect   model.Dialect
	variables map[string]Value
	// assigned lists the variables that have been set since the outermost Perhaps began.
	assigned []string
	// bound holds the current row of each source of the queries that are being run, the innermost last.
	bound []binding
	// steps counts the work of one expression, and built the bytes of every string that was assigned.
	steps, built int
}

// NewScope starts with no variables.
func NewScope(c *catalog.Catalog, dialect model.Dialect) *Scope {
	return &Scope{Catalog: c, dialect: dialect}
}

// Clear forgets every variable, as the end of a batch does.
func (s *Scope) Clear() { s.variables, s.assigned = nil, nil }

// Variable is the value of "@name".
func (s *Scope) Variable(name string) Value { return s.variables[strings.ToLower(name)] }

func (s *Scope) set(name string, value Value) {
	if s.variables == nil {
		s.variables = map[string]Value{}
	}
	if s.built += len(value.text); s.built > maxBuilt && value.kind == textKind || value.kind == unknownKind {
		value = Value{text: value.text[:min(len(value.text), maxFragments)]}
	}
	name = strings.ToLower(name)
	s.variables[name], s.assigned = value, append(s.assigned, name)
}

// Perhaps runs a branch that may not be taken: what it assigns holds inside it, and is unknown after it.
func (s *Scope) Perhaps(branch func()) {
	before := len(s.assigned)
	branch()
	for _, name := range s.assigned[min(before, len(s.assigned)):] {
		s.variables[name] = Value{text: s.variables[name].text}
	}
}

// Condition is a parsed guard. Parsing needs no schema, so it can be done ahead of the replay, on every core.
type Condition struct{ term }

// ParseCondition gives a condition that is never known for a text which it cannot parse.
func ParseCondition(condition string, dialect model.Dialect) *Condition {
	return &Condition{parse(condition, dialect, 0)}
}

// Test evaluates a condition. As in SQL, one that is NULL does not hold.
func (s *Scope) Test(condition *Condition) (holds, isKnown bool) {
	s.steps = 0
	value := s.eval(condition.term)
	return value.isTrue(), value.kind == numberKind || value.kind == nullKind
}

// Value evaluates an expression.
func (s *Scope) Value(expression string) Value {
	lexer := sqlscript.NewLexer(expression, s.dialect)
	if first := lexer.Next(); first.Kind == sqlscript.String && lexer.Next().Kind == sqlscript.End {
		return text(sqlscript.StringValue(first.Text, s.dialect))
	}
	s.steps = 0
	return s.eval(parse(expression, s.dialect, 0))
}

// Assign runs DECLARE, SET or SELECT. Of any other statement, it forgets the variables that may be written.
func (s *Scope) Assign(statement string) {
	lexer := sqlscript.NewLexer(statement, s.dialect)
	s.steps = 0
	switch verb := lexer.Next(); {
	case verb.Is("declare"):
		for _, item := range sqlscript.SplitList(statement[verb.End():], s.dialect) {
			s.declare(item)
		}
	case verb.Is("set"):
		for _, item := range sqlscript.SplitList(statement[verb.End():], s.dialect) {
			if name, value := splitAssignment(item, s.dialect); name != "" {
				s.set(name, s.Value(value))
			}
		}
	case verb.Is("select"):
		s.assignSelected(SplitSelect(statement, s.dialect))
	default:
		isFetch := verb.Is("fetch")
		for previous, token := verb, lexer.Next(); token.Kind != sqlscript.End; previous, token = token, lexer.Next() {
			if token.Kind == sqlscript.Variable && (isFetch || previous == verb || lexer.Peek().Is("out", "output")) {
				s.set(token.Text, Value{})
			}
		}
	}
}

func (s *Scope) declare(item string) {
	lexer := sqlscript.NewLexer(item, s.dialect)
	name, value := lexer.Next(), null
	for token := lexer.Next(); token.Kind != sqlscript.End; token = lexer.Next() {
		if token.Text == "(" {
			lexer.SkipGroup()
		} else if token.Text == "=" {
			value = s.Value(item[token.End():])
			break
		}
	}
	s.set(name.Text, value)
}

// splitAssignment reads "@name = value", and "@name += value" as the sum that it stands for.
func splitAssignment(item string, dialect model.Dialect) (name, value string) {
	lexer := sqlscript.NewLexer(item, dialect)
	target := lexer.Next()
	lexer.Accept(":")
	switch operator := lexer.Next(); {
	case target.Kind != sqlscript.Variable:
	case operator.Text == "=":
		return target.Text, item[operator.End():]
	case operator.Kind == sqlscript.Symbol && lexer.Accept("="):
		return target.Text, target.Text + operator.Text + "(" + item[lexer.Offset:] + "\n)"
	}
	return "", ""
}

// assignSelected sets variables once for each row, which is how scripts join names into one string.
func (s *Scope) assignSelected(selected Select) {
	var names []string
	targets := sqlscript.SplitList(selected.Into, s.dialect)
	for i, item := range selected.Items {
		name, value := splitAssignment(item, s.dialect)
		if name == "" && i < len(targets) && strings.HasPrefix(targets[i], "@") {
			name, value = targets[i], item
		}
		if name == "" {
			return
		}
		names, selected.Items[i] = append(names, name), value
	}
	q := compile(selected, s.dialect, 0)
	isKnown := s.eachResult(q, func(values []Value) {
		for i, name := range names {
			s.set(name, values[i])
		}
	})
	if !isKnown {
		for i, name := range names {
			s.set(name, Value{text: s.eval(q.items[i]).text})
		}
	}
}
