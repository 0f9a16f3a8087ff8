package expr

import (
	"errors"
	"fmt"
	"strings"

	"erkb/model"
)

// MaxDepth bounds the height of a tree, so that whoever walks one may recurse.
const MaxDepth = 400

// ErrTooDeep is the error of an expression that nests deeper than MaxDepth.
var ErrTooDeep = fmt.Errorf("the expression nests deeper than the limit of %d", MaxDepth)

// Parse reads one expression. Without a dialect it accepts the quoting of all of them.
func Parse(text string, dialect model.Dialect) (*Node, error) {
	p := &parser{text: text, tokens: scan(text, dialect), dialect: dialect}
	tree := p.expression(0)
	if p.peek().kind != tokenEnd {
		p.unexpected()
	}
	if p.err == nil && exceeds(tree, MaxDepth) {
		p.err = ErrTooDeep
	}
	if p.err != nil {
		return nil, p.err
	}
	return tree, nil
}

func exceeds(n *Node, height int) bool {
	for _, arg := range n.Args {
		if height == 0 || exceeds(arg, height-1) {
			return true
		}
	}
	return false
}

// After its first error a parser sees only the end of the text, so its loops stop by themselves.
type parser struct {
	text      string
	tokens    []token
	at, depth int
	// repeated counts the nodes that simple CASE expressions have used more than once.
	repeated int
	dialect  model.Dialect
	err      error
}

// How tightly operators bind.
const (
	bindsOr = iota + 1
	bindsAnd
	bindsNot
	bindsComparison
	bindsOther
	bindsSum
	bindsProduct
	bindsSign
	bindsPostfix
)

func (p *parser) peek() token { return p.ahead(0) }

func (p *parser) ahead(n int) token { return p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) advance() token {
	current := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return current
}

// accept takes the words or symbols if all of them come next.
func (p *parser) accept(keys ...string) bool {
	for i, key := range keys {
		if p.ahead(i).key != key {
			return false
		}
	}
	p.at += len(keys)
	return true
}

func (p *parser) expect(key string) {
	if !p.accept(key) {
		p.unexpected()
	}
}

func (p *parser) fail(err error) *Node {
	if p.err == nil {
		p.err = err
	}
	p.at = len(p.tokens) - 1
	return node(Null, "")
}

func (p *parser) unexpected() *Node {
	switch next := p.peek(); next.kind {
	case tokenEnd:
		return p.fail(errors.New("the expression ends too early"))
	case tokenWord, tokenSymbol:
		return p.fail(fmt.Errorf("unexpected %q in the expression", next.text))
	case tokenBroken:
		return p.fail(errors.New("a quote in the expression is not closed"))
	}
	return p.fail(errors.New("unexpected value in the expression"))
}

// expression reads operators that bind more tightly than floor.
func (p *parser) expression(floor int) *Node {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > MaxDepth {
		return p.fail(ErrTooDeep)
	}
	left := p.prefix()
	for binds := p.binding(); binds > floor; binds = p.binding() {
		switch binds {
		case bindsOr:
			p.advance()
			left = join(Or, left, p.expression(binds))
		case bindsAnd:
			p.advance()
			left = join(And, left, p.expression(binds))
		case bindsComparison:
			left = p.predicate(left)
		case bindsPostfix:
			left = p.postfix(left)
		default:
			left = node(Binary, p.advance().key, left, p.expression(binds))
		}
	}
	return left
}

func join(kind Kind, left, right *Node) *Node {
	if left.Kind != kind {
		left = node(kind, "", left)
	}
	if right.Kind == kind {
		left.Args = append(left.Args, right.Args...)
	} else {
		left.Args = append(left.Args, right)
	}
	return left
}

// binding is that of the next token as an operator after a value, or 0.
func (p *parser) binding() int {
	switch key := p.peek().key; {
	case key == "||" && p.dialect == model.MySQL:
		return bindsOr
	case key == "&&" && p.dialect == model.MySQL:
		return bindsAnd
	case key == "AT" && p.ahead(1).key != "TIME":
		return 0
	default:
		return bindingOf(key)
	}
}

func bindingOf(operator string) int {
	switch operator {
	case "OR":
		return bindsOr
	case "AND":
		return bindsAnd
	case "=", "==", "<>", "!=", "<", "<=", ">", ">=", "!<", "!>", "<=>", "IS", "ISNULL", "NOTNULL", "NOT", "IN", "BETWEEN",
		"LIKE", "ILIKE", "GLOB", "SIMILAR", "REGEXP", "RLIKE", "~", "~*", "!~", "!~*", "~~", "~~*", "!~~", "!~~*",
		"IS DISTINCT FROM", "IS NOT DISTINCT FROM":
		return bindsComparison
	case "||", "&", "|", "#", "<<", ">>", "->", "->>", "#>", "#>>", "@>", "<@", "&&", "?", "?|", "?&", "@@", "XOR":
		return bindsOther
	case "+", "-":
		return bindsSum
	case "*", "/", "%", "^", "DIV", "MOD":
		return bindsProduct
	case "::", "COLLATE", "AT", "[", "AT TIME ZONE":
		return bindsPostfix
	}
	return 0
}

func (p *parser) prefix() *Node {
	switch {
	case p.accept("NOT"):
		return node(Not, "", p.expression(bindsAnd))
	case p.accept("!"):
		return node(Not, "", p.expression(bindsSign))
	case p.accept("+"):
		return p.expression(bindsSign)
	case p.accept("~"):
		return node(Unary, "~", p.expression(bindsSign))
	case p.accept("-"):
		operand := p.expression(bindsSign)
		if operand.Kind == Number && operand.Text[0] != '-' {
			return node(Number, "-"+operand.Text)
		}
		return node(Unary, "-", operand)
	}
	return p.primary()
}

func (p *parser) postfix(left *Node) *Node {
	switch {
	case p.accept("::"):
		return node(Cast, p.typeName(), left)
	case p.accept("COLLATE"):
		return node(Collate, strings.Join(p.qualifiedName(), "."), left)
	case p.accept("AT", "TIME", "ZONE"):
		return node(Binary, "AT TIME ZONE", left, p.expression(bindsPostfix))
	case p.accept("["):
		return node(Call, "SUBSCRIPT", append([]*Node{left}, p.list("]")...)...)
	}
	return p.unexpected()
}

func (p *parser) predicate(left *Node) *Node {
	if p.accept("IS") {
		return p.is(left)
	}
	negated := p.accept("NOT")
	var test *Node
	switch operator := p.peek().key; {
	case p.accept("ISNULL") || negated && p.accept("NULL"):
		test = node(IsNull, "", left)
	case p.accept("NOTNULL"):
		test, negated = node(IsNull, "", left), true
	case p.accept("IN", "("):
		test = node(In, "", append([]*Node{left}, p.list(")")...)...)
	case p.accept("BETWEEN"):
		test = node(Between, "", left, p.expression(bindsComparison))
		p.expect("AND")
		test.Args = append(test.Args, p.expression(bindsComparison))
	case patternOperator(operator) != "":
		p.advance()
		p.accept("TO")
		test = node(Like, patternOperator(operator), left, p.expression(bindsComparison))
		if negated = negated || operator[0] == '!'; p.accept("ESCAPE") {
			test.Args = append(test.Args, p.expression(bindsComparison))
		}
	case negated || operator == "IN":
		return p.unexpected()
	default:
		return comparison(p.advance().key, left, p.expression(bindsComparison))
	}
	test.Negated = negated
	return test
}

func patternOperator(operator string) string {
	switch operator {
	case "LIKE", "~~", "!~~":
		return "LIKE"
	case "ILIKE", "~~*", "!~~*":
		return "ILIKE"
	case "REGEXP", "RLIKE", "~", "!~":
		return "REGEXP"
	case "~*", "!~*":
		return "IREGEXP"
	case "SIMILAR":
		return "SIMILAR TO"
	case "GLOB":
		return "GLOB"
	}
	return ""
}

func (p *parser) is(left *Node) *Node {
	negated := p.accept("NOT")
	if p.accept("NULL") || p.accept("UNKNOWN") {
		return &Node{Kind: IsNull, Args: []*Node{left}, Negated: negated}
	}
	// "a IS b" and "a IS TRUE" are the opposite of "a IS DISTINCT FROM b".
	operator := "IS DISTINCT FROM"
	if p.accept("DISTINCT", "FROM") == negated {
		operator = "IS NOT DISTINCT FROM"
	}
	return node(Binary, operator, left, p.expression(bindsComparison))
}

func comparison(operator string, left, right *Node) *Node {
	switch operator {
	case "==":
		operator = "="
	case "!=":
		operator = "<>"
	case "!<":
		operator = ">="
	case "!>":
		operator = "<="
	case "<=>":
		operator = "IS NOT DISTINCT FROM"
	}
	isAny := operator == "=" && (right.Text == "ANY" || right.Text == "SOME")
	if right.Kind == Call && len(right.Args) == 1 && (isAny || operator == "<>" && right.Text == "ALL") {
		array := right.Args[0]
		for array.Kind == Cast {
			array = array.Args[0]
		}
		if array.Kind == Array {
			return &Node{Kind: In, Args: append([]*Node{left}, array.Args...), Negated: !isAny}
		}
	}
	return node(Binary, operator, left, right)
}

// list reads expressions up to and including the closer.
func (p *parser) list(closer string) []*Node {
	var items []*Node
	for more := p.peek().key != closer; more; more = p.accept(",") {
		items = append(items, p.expression(0))
	}
	p.expect(closer)
	return items
}
