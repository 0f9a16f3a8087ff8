package expr

import (
	"errors"
	"strconv"
	"strings"

	"erkb/model"
)

func (p *parser) primary() *Node {
	switch next := p.peek(); next.kind {
	case tokenNumber:
		return node(Number, p.advance().text)
	case tokenString:
		return node(String, p.advance().text)
	case tokenBytes:
		return node(Bytes, strings.ToUpper(p.advance().text))
	case tokenBits:
		if value, err := strconv.ParseUint(next.text, 2, 64); err == nil {
			p.advance()
			return node(Number, strconv.FormatUint(value, 10))
		}
	case tokenName:
		return p.named()
	case tokenWord:
		return p.word()
	case tokenSymbol:
		if p.accept("(") {
			items := p.list(")")
			if len(items) == 1 {
				return items[0]
			}
			return node(Row, "", items...)
		}
		if p.accept("*") {
			return node(Word, "*")
		}
	}
	return p.unexpected()
}

func (p *parser) word() *Node {
	key, following := p.peek().key, p.ahead(1)
	switch {
	case p.accept("NULL"):
		return node(Null, "")
	case p.accept("TRUE") || p.accept("FALSE"):
		return node(Bool, key)
	case p.accept("CASE"):
		return p.caseExpression()
	case p.accept("ARRAY", "["):
		return node(Array, "", p.list("]")...)
	case p.accept("NEXT", "VALUE", "FOR"):
		return node(Call, "NEXTVAL", node(String, strings.Join(p.qualifiedName(), ".")))
	case p.accept("CAST", "("):
		return p.cast()
	case p.accept("CONVERT", "("):
		return p.convert()
	case p.accept("TRY_CAST", "("):
		return node(Call, "TRY", p.cast())
	case p.accept("TRY_CONVERT", "("):
		return node(Call, "TRY", p.convert())
	case key == "INTERVAL" && (following.kind == tokenString || following.kind == tokenNumber || p.dialect == model.MySQL && isDatePart(p.ahead(2).key)):
		return p.interval()
	case following.kind == tokenString && isTemporalType(key):
		return node(Cast, p.advance().text, p.primary())
	case following.key != "(" && isNiladic(key):
		return node(Call, p.advance().key)
	case key == "SELECT" || key == "EXISTS":
		return p.fail(errors.New("the expression holds a query"))
	case key == "AND" || key == "OR" || key == "WHEN" || key == "THEN" || key == "ELSE" || key == "FROM":
		return p.unexpected()
	}
	return p.named()
}

func isNiladic(key string) bool {
	switch key {
	case "CURRENT_TIMESTAMP", "CURRENT_DATE", "CURRENT_TIME", "CURRENT_USER", "CURRENT_SCHEMA", "SESSION_USER", "SYSTEM_USER",
		"LOCALTIME", "LOCALTIMESTAMP", "UTC_TIMESTAMP":
		return true
	}
	return strings.HasPrefix(key, "@@")
}

func isTemporalType(key string) bool {
	return key == "DATE" || key == "TIME" || key == "TIMESTAMP" || key == "TIMESTAMPTZ"
}

func isDatePart(key string) bool {
	switch strings.TrimSuffix(key, "S") {
	case "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MICROSECOND":
		return true
	}
	return false
}

func (p *parser) interval() *Node {
	p.advance()
	interval := node(Interval, "", p.expression(bindsSign))
	if isDatePart(p.peek().key) {
		interval.Text = strings.TrimSuffix(p.advance().key, "S")
	}
	return interval
}

func (p *parser) qualifiedName() []string {
	var parts []string
	for more := true; more; more = p.accept(".") {
		if kind := p.peek().kind; kind != tokenWord && kind != tokenName {
			p.unexpected()
		}
		parts = append(parts, p.advance().text)
	}
	return parts
}

// named reads a column or a call.
func (p *parser) named() *Node {
	parts := p.qualifiedName()
	if !p.accept("(") {
		return node(Column, parts[len(parts)-1])
	}
	call := node(Call, strings.TrimPrefix(strings.ToUpper(strings.Join(parts, ".")), "PG_CATALOG."))
	if takesDatePart(call.Text) && (p.peek().kind == tokenWord || p.peek().kind == tokenName) &&
		(p.ahead(1).key == "FROM" || p.ahead(1).key == "," && (call.Text != "DATEDIFF" || p.dialect != model.MySQL)) {
		call.Args = append(call.Args, node(Word, strings.ToUpper(p.advance().text)))
		p.advance()
	}
	if call.Text == "TRIM" {
		return p.trim()
	}
	floor := 0
	if call.Text == "POSITION" {
		floor = bindsComparison
	}
	for more := p.peek().key != ")"; more; more = p.accept(",") || p.accept("FROM") || p.accept("FOR") || p.accept("IN") {
		call.Args = append(call.Args, p.expression(floor))
	}
	p.expect(")")
	return call
}

func takesDatePart(function string) bool {
	switch function {
	case "DATEADD", "DATEDIFF", "DATEDIFF_BIG", "DATEPART", "DATENAME", "DATETRUNC", "EXTRACT", "TIMESTAMPADD", "TIMESTAMPDIFF":
		return true
	}
	return false
}

// trim reads TRIM([side] [characters FROM] text) as TRIM, LTRIM or RTRIM(text[, characters]).
func (p *parser) trim() *Node {
	call := node(Call, "TRIM")
	if p.accept("LEADING") {
		call.Text = "LTRIM"
	} else if p.accept("TRAILING") {
		call.Text = "RTRIM"
	}
	p.accept("BOTH")
	p.accept("FROM")
	call.Args = []*Node{p.expression(0)}
	if p.accept("FROM") {
		call.Args = []*Node{p.expression(0), call.Args[0]}
	} else if p.accept(",") {
		call.Args = append(call.Args, p.expression(0))
	}
	p.expect(")")
	return call
}

func (p *parser) caseExpression() *Node {
	var subject *Node
	if p.peek().key != "WHEN" {
		subject = p.expression(0)
	}
	result := node(Case, "")
	for p.accept("WHEN") {
		condition := p.expression(0)
		if subject != nil {
			// Each arm repeats the subject, so subjects that nest would grow the tree without bound.
			if p.repeated += size(subject); p.repeated > maxRepeated {
				return p.fail(ErrTooDeep)
			}
			condition = node(Binary, "=", subject, condition)
		}
		p.expect("THEN")
		result.Args = append(result.Args, condition, p.expression(0))
	}
	if len(result.Args) == 0 {
		return p.unexpected()
	}
	otherwise := node(Null, "")
	if p.accept("ELSE") {
		otherwise = p.expression(0)
	}
	result.Args = append(result.Args, otherwise)
	p.expect("END")
	return result
}

const maxRepeated = 1 << 16

func size(n *Node) (nodes int) {
	n.Walk(func(*Node) { nodes++ })
	return nodes
}

func (p *parser) cast() *Node {
	value := p.expression(0)
	p.expect("AS")
	cast := node(Cast, p.typeName(), value)
	p.expect(")")
	return cast
}

// convert reads CONVERT(type, value[, style]), or MySQL's CONVERT(value, type).
func (p *parser) convert() *Node {
	if p.dialect != model.MySQL {
		cast := node(Cast, p.typeName())
		p.expect(",")
		if cast.Args = p.list(")"); len(cast.Args) == 0 {
			return p.unexpected()
		}
		return cast
	}
	value := p.expression(0)
	if p.accept("USING") {
		p.advance()
	} else {
		p.expect(",")
		value = node(Cast, p.typeName(), value)
	}
	p.expect(")")
	return value
}

func (p *parser) typeName() string {
	start := p.peek().start
	p.qualifiedName()
	for {
		switch key := p.peek().key; {
		case p.accept("[", "]"):
		case key == "(":
			for p.peek().kind != tokenEnd && p.peek().key != ")" {
				p.advance()
			}
			p.expect(")")
		case p.accept("CHARSET") || p.accept("CHARACTER", "SET") || continuesType(key):
			p.advance()
		case p.err != nil:
			return ""
		default:
			return p.text[start:p.tokens[p.at-1].end]
		}
	}
}

func continuesType(key string) bool {
	switch key {
	case "VARYING", "PRECISION", "WITH", "WITHOUT", "TIME", "ZONE", "UNSIGNED", "INTEGER", "INT":
		return true
	}
	return false
}
