package vb

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/tokens"
)

// The levels of precedence, loosest first.
const (
	levelOr = iota + 1
	levelAnd
	levelComparison
	levelJoin
	levelSum
	levelProduct
)

// expression gives nil, and takes no token, where none starts.
func (p *parser) expression() *code.Expr { return p.binary(levelOr) }

func (p *parser) binary(loosest int) *code.Expr {
	first := p.at
	left := p.unary()
	for links := 0; left != nil && p.canChain(links); links++ {
		name, level, length := p.operator()
		if level < loosest {
			break
		}
		p.at += length
		p.skipNewline()
		left = p.finish(first, &code.Expr{Kind: code.Binary, Name: name, Target: left, Right: p.binary(level + 1)})
	}
	return left
}

// operator describes the binary operator that comes next: its name in C#, its level, and its number of tokens.
func (p *parser) operator() (name string, level, length int) {
	if p.Kind(p.at) != tokens.Mark && p.Kind(p.at) != tokens.Word {
		return "", 0, 0
	}
	name, length = strings.ToLower(p.Text(p.at)), 1
	if (name == "<" || name == ">") && p.Kind(p.at+1) == tokens.Mark && strings.Contains("<>=", p.Text(p.at+1)) {
		name, length = name+p.Text(p.at+1), 2
	}
	switch name {
	case "or", "orelse", "xor":
		return "||", levelOr, length
	case "and", "andalso":
		return "&&", levelAnd, length
	case "=", "is":
		return "==", levelComparison, length
	case "<>", "isnot":
		return "!=", levelComparison, length
	case "<", ">", "<=", ">=", "like":
		return name, levelComparison, length
	case "&":
		return "+", levelJoin, length
	case "+", "-", "<<", ">>":
		return name, levelSum, length
	case "*", "/", `\`, "^", "mod":
		return name, levelProduct, length
	}
	return "", 0, 0
}

func (p *parser) unary() *code.Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	first := p.at
	switch {
	case !p.descend():
		return nil
	case p.accept("Not"):
		return p.finish(first, &code.Expr{Kind: code.Unary, Name: "!", Target: p.binary(levelComparison)})
	case p.accept("Await", "AddressOf") || p.acceptMark('+'):
		return p.unary()
	case p.acceptMark('-'):
		operand := p.unary()
		if operand.Is(code.Number) {
			return p.finish(first, &code.Expr{Kind: code.Number, Value: "-" + operand.Value})
		}
		return p.finish(first, &code.Expr{Kind: code.Unary, Name: "-", Target: operand})
	}
	return p.postfix(first, p.primary())
}

func (p *parser) postfix(first int, e *code.Expr) *code.Expr {
	for links := 0; e != nil && p.canChain(links); links++ {
		if p.IsMark(p.at, '?') && (p.IsMark(p.at+1, '.') || p.IsMark(p.at+1, '(')) {
			p.at++
		}
		switch {
		case p.acceptOpening('.'):
			p.acceptMark('@')
			e = &code.Expr{Kind: code.Select, Target: e, NameStart: p.offset(p.at)}
			e.Name, _ = p.name()
			e.TypeArgs = p.typeArguments()
		case p.IsMark(p.at, '!') && p.IsName(p.at+1): // row!Name is row("Name")
			p.at++
			key, span := p.name()
			e = &code.Expr{Kind: code.Index, Target: e, Args: []*code.Expr{{Span: span, Kind: code.String, Value: key}}}
		case p.IsMark(p.at, '('):
			e = p.apply(e, p.arguments())
		default:
			return e
		}
		p.finish(first, e)
	}
	return e
}

// apply tells a call from an index as far as the member's own text allows.
func (p *parser) apply(e *code.Expr, arguments []*code.Expr) *code.Expr {
	switch {
	case e.Is(code.Select) && strings.EqualFold(e.Name, "Item") && len(arguments) > 0:
		return &code.Expr{Kind: code.Index, Target: e.Target, Args: arguments}
	case e.Is(code.Select), e.Is(code.Name) && !p.locals[strings.ToLower(e.Name)]:
		return &code.Expr{Kind: code.Call, Name: e.Name, NameStart: e.NameStart, Target: e.Target, TypeArgs: e.TypeArgs, Args: arguments}
	default:
		return &code.Expr{Kind: code.Index, Target: e, Args: arguments}
	}
}

func (p *parser) arguments() []*code.Expr { return p.list('(', ')') }

// list reads items between two marks: arguments, an array, or ".Name = value" entries.
func (p *parser) list(opener, closer byte) []*code.Expr {
	var items []*code.Expr
	for isOpen := p.acceptOpening(opener); isOpen && !p.acceptClosing(closer) && !p.atLineEnd(); {
		before := p.at
		if p.acceptOpening(',') {
			continue
		}
		if item := p.item(closer == '}'); item != nil {
			items = append(items, item)
		}
		p.at = max(p.at, before+1)
	}
	return items
}

func (p *parser) item(inBraces bool) *code.Expr {
	if inBraces && p.IsWord(p.at, "Key") && p.IsMark(p.at+1, '.') {
		p.at++
	}
	var key *code.Expr
	isNamed := p.IsName(p.at) && p.IsMark(p.at+1, ':') && p.IsMark(p.at+2, '=')
	if isNamed || inBraces && p.IsMark(p.at, '.') && p.IsName(p.at+1) && p.IsMark(p.at+2, '=') {
		p.acceptMark('.')
		key = &code.Expr{Kind: code.String}
		key.Value, key.Span = p.name()
		p.acceptMark(':')
		p.acceptOpening('=')
	}
	item := p.expression()
	if item != nil && key != nil {
		if item.Label = key.Value; !isNamed {
			item.Key = key
		}
	}
	return item
}

func (p *parser) primary() *code.Expr {
	first := p.at
	switch p.Kind(p.at) {
	case tokens.Word:
		return p.keywordOrName()
	case tokens.Escaped:
		return p.plainName()
	case tokens.Number:
		p.at++
		return p.finish(first, &code.Expr{Kind: code.Number, Value: p.Text(first)})
	case tokens.Text:
		p.at++
		return p.finish(first, &code.Expr{Kind: code.String, Value: strings.ReplaceAll(p.Text(first), `""`, `"`)})
	case tokens.Open:
		return p.interpolation()
	case tokens.XML:
		return p.xmlLiteral()
	}
	switch {
	case p.IsMark(p.at, '('):
		items := p.arguments()
		if len(items) == 1 {
			return items[0]
		}
		return p.finish(first, &code.Expr{Kind: code.List, Args: items})
	case p.IsMark(p.at, '{'):
		return p.finish(first, &code.Expr{Kind: code.List, Args: p.list('{', '}')})
	case (p.IsMark(p.at, '.') || p.IsMark(p.at, '!')) && p.IsName(p.at+1):
		object := code.Expr{Span: p.since(first), Kind: code.This}
		if len(p.withs) > 0 && p.withs[len(p.withs)-1] != nil {
			object = *p.withs[len(p.withs)-1]
		}
		return &object
	}
	return nil
}

func (p *parser) plainName() *code.Expr {
	first := p.at
	name, span := p.name()
	return p.finish(first, &code.Expr{Kind: code.Name, Name: name, NameStart: span.Start, TypeArgs: p.typeArguments()})
}

func (p *parser) keywordOrName() *code.Expr {
	first, keyword := p.at, p.word()
	var e *code.Expr
	switch isCall := p.IsMark(p.at+1, '('); {
	case keyword == "then", keyword == "else", keyword == "end":
		return nil
	case keyword == "new":
		return p.creation()
	case (keyword == "function" || keyword == "sub") && isCall, (keyword == "async" || keyword == "iterator") && p.IsWord(p.at+1, "Function", "Sub"):
		return p.lambda()
	case (keyword == "from" || keyword == "aggregate") && p.IsName(p.at+1) && p.IsWord(p.at+2, "In", "As"):
		return p.query()
	case isCall && (convertedType(keyword) != "" || p.IsWord(p.at, "CType", "DirectCast", "TryCast", "GetType", "If", "IIf")):
		return p.finish(first, p.intrinsic())
	case keyword == "typeof":
		p.at++
		e = &code.Expr{Kind: code.Is, Target: p.unary()}
		p.accept("Is", "IsNot")
		start := p.at
		e.Right = p.finish(start, &code.Expr{Kind: code.TypeOf, Type: p.typeRef()})
		return p.finish(first, e)
	case keyword == "true", keyword == "false":
		e = &code.Expr{Kind: code.Bool, Value: keyword}
	case keyword == "nothing":
		e = &code.Expr{Kind: code.Null}
	case keyword == "me", keyword == "myclass":
		e = &code.Expr{Kind: code.This}
	case keyword == "mybase":
		e = &code.Expr{Kind: code.Base}
	default:
		return p.plainName()
	}
	p.at++
	return p.finish(first, e)
}

// intrinsic reads a conversion, GetType or If, which look like calls.
func (p *parser) intrinsic() *code.Expr {
	first, keyword := p.at, p.word()
	p.at++
	if keyword == "if" || keyword == "iif" {
		parts := &code.Expr{Args: p.arguments()}
		if len(parts.Args) == 2 {
			return &code.Expr{Kind: code.Binary, Name: "??", Target: parts.Args[0], Right: parts.Args[1]}
		}
		return &code.Expr{Kind: code.If, Name: "?", Target: parts.Arg(0), Body: parts.Arg(1), Else: parts.Arg(2)}
	}
	p.acceptOpening('(')
	defer p.acceptClosing(')')
	if keyword == "gettype" {
		return &code.Expr{Kind: code.TypeOf, Type: p.typeRef()}
	}
	cast := &code.Expr{Kind: code.Cast, Target: p.expression()}
	if cast.Type = code.NamedType(p.since(first), convertedType(keyword)); p.acceptOpening(',') {
		cast.Type = p.typeRef()
	}
	if keyword == "trycast" {
		cast.Name = "as"
	}
	return cast
}

func (p *parser) creation() *code.Expr {
	first := p.at
	p.at++
	created := &code.Expr{Kind: code.New}
	if !p.IsWord(p.at, "With") {
		created.Type, created.Args = p.typeName(), p.arguments()
	}
	if p.IsMark(p.at, '{') { // New T() {…} is an array
		return p.finish(first, &code.Expr{Kind: code.List, Type: created.Type, Args: p.list('{', '}')})
	}
	if initializer := p.word(); initializer == "with" || initializer == "from" {
		p.at++
		p.skipNewline()
		start := p.at
		created.Body = p.finish(start, &code.Expr{Kind: code.List, Args: p.list('{', '}')})
		if initializer == "with" {
			created.Body.Kind = code.Object
		}
		if created.Type == nil {
			created = created.Body
		}
	}
	return p.finish(first, created)
}

func (p *parser) lambda() *code.Expr {
	first := p.at
	p.accept("Async", "Iterator")
	keyword := p.Text(p.at)
	p.at++
	lambda := &code.Expr{Kind: code.Lambda, Params: p.parameters()}
	if p.accept("As") {
		lambda.Type = p.typeRef()
	}
	switch {
	case p.atLineEnd():
		lambda.Body = p.closedBlock(keyword, first)
	case strings.EqualFold(keyword, "Sub"):
		lambda.Body = &code.Expr{Kind: code.Block}
		if statements := p.statement(); len(statements) > 0 && statements[0] != nil {
			lambda.Body = statements[0]
		}
	default:
		lambda.Body = p.expression()
	}
	return p.finish(first, lambda)
}

func (p *parser) query() *code.Expr {
	first, query := p.at, &code.Expr{Kind: code.Query}
	for p.acceptClause() {
		p.skipNewline()
		if p.IsName(p.at) && p.IsWord(p.at+1, "In", "As") {
			p.variable()
		} else if p.atClause(p.at) || p.atLineEnd() {
			continue
		} else if operand := p.expression(); operand != nil {
			query.Args = append(query.Args, operand)
		}
	}
	return p.finish(first, query)
}

// acceptClause takes the keyword or comma that carries a query on, on this line or the next.
func (p *parser) acceptClause() bool {
	if p.Kind(p.at) == tokens.Newline && p.atClause(p.at+1) && !p.IsWord(p.at+2, "Case", "Error") {
		p.at++
	}
	if p.atClause(p.at) {
		p.at++
		return true
	}
	return p.acceptMark(',')
}

func (p *parser) atClause(i int) bool {
	return !p.IsMark(i+1, '=') && !p.IsMark(i+1, '.') && p.IsWord(i, "From", "Aggregate", "In", "Where", "Select", "Order", "By", "Group",
		"Join", "On", "Equals", "Into", "Let", "Distinct", "Skip", "Take", "Ascending", "Descending")
}
