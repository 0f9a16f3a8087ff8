package vb

import (
	"fmt"
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/tokens"
)

// block reads statements up to the End of an open block, the next member, or one of the words.
func (p *parser) block(until ...string) *code.Expr {
	defer func(depth int, inLine bool) { p.depth, p.inLine = depth, inLine }(p.depth, p.inLine)
	p.descend()
	p.inLine = false
	p.nextStatement()
	first, block := p.at, &code.Expr{Kind: code.Block}
	for p.nextStatement() && !p.atEnd() && !p.IsWord(p.at, until...) && !p.atMember() {
		block.Args = append(block.Args, p.statementAndRest()...)
	}
	return p.finish(first, block)
}

// atMember keeps a missing End from swallowing the members that follow.
func (p *parser) atMember() bool {
	return p.IsWord(p.at, "Public", "Private", "Protected", "Friend", "Shared", "Overrides") ||
		p.IsWord(p.at, "Sub", "Function") && p.IsName(p.at+1)
}

func (p *parser) closedBlock(keyword string, first int) *code.Expr {
	defer p.open(keyword, first)()
	return p.block()
}

// statementAndRest reads a statement, and then as expressions whatever is left of it, so that no call is lost.
func (p *parser) statementAndRest() []*code.Expr {
	first := p.at
	statements := p.statement()
	// A block with no End leaves off at the start of a line.
	for p.at == first || !p.atStatementEnd() && p.Kind(p.at-1) != tokens.Newline {
		before := p.at
		statements = append(statements, p.expression())
		p.at = max(p.at, before+1)
	}
	return slices.DeleteFunc(statements, func(statement *code.Expr) bool { return statement == nil })
}

func (p *parser) statement() []*code.Expr {
	first, keyword := p.at, p.word()
	p.at++
	var statement *code.Expr
	switch keyword {
	case "dim", "static", "const":
		declared := p.variables()
		for _, variable := range declared {
			if keyword == "const" {
				variable.Label = keyword
			}
		}
		return declared
	case "if":
		statement = p.ifStatement(first)
	case "select":
		statement = p.selectStatement(first)
	case "for":
		statement = p.forStatement()
	case "while":
		statement = &code.Expr{Kind: code.Loop, Name: keyword, Target: p.expression(), Body: p.closedBlock("While", first)}
	case "do":
		statement = p.doStatement()
	case "try":
		statement = p.tryStatement(first)
	case "using", "synclock":
		statement = &code.Expr{Kind: code.Using, Name: keyword, Args: p.resources(), Body: p.closedBlock(p.Text(first), first)}
	case "with":
		statement = p.withStatement(first)
	case "return", "throw":
		statement = &code.Expr{Kind: code.Return, Target: p.expression()}
		if keyword == "throw" {
			statement.Kind = code.Throw
		}
	case "exit", "continue", "goto":
		p.skipLine()
		statement = &code.Expr{Kind: code.Jump, Name: keyword}
	case "call":
		statement = p.expression()
	default:
		p.at--
		return []*code.Expr{p.assignment()}
	}
	if statement == nil {
		return nil
	}
	return []*code.Expr{p.finish(first, statement)}
}

// assignment reads an assignment or a call. A call needs no parentheses.
func (p *parser) assignment() *code.Expr {
	first := p.at
	target := p.unary()
	operator := "="
	if p.Kind(p.at) == tokens.Mark && p.IsMark(p.at+1, '=') && !p.IsMark(p.at, ':') {
		if operator = p.Text(p.at) + "="; operator == "&=" {
			operator = "+="
		}
		p.at++
	}
	if target != nil && p.acceptOpening('=') {
		return p.finish(first, &code.Expr{Kind: code.Assign, Name: operator, Target: target, Right: p.expression()})
	}
	if target.Is(code.Select) || target.Is(code.Name) {
		target.Kind = code.Call
	}
	return target
}

func (p *parser) ifStatement(first int) *code.Expr {
	statement := &code.Expr{Kind: code.If, Target: p.expression()}
	if p.accept("Then"); !p.atLineEnd() {
		if statement.Body = p.lineBlock(); p.accept("Else") {
			statement.Else = p.lineBlock()
		}
		return statement
	}
	defer p.open("If", first)()
	statement.Body = p.block("Else", "ElseIf")
	for last := statement; p.IsWord(p.at, "Else", "ElseIf"); last = last.Else {
		start := p.at
		if p.accept("Else") && !p.accept("If") {
			last.Else = p.block()
			break
		}
		p.accept("ElseIf")
		last.Else = &code.Expr{Kind: code.If, Target: p.expression()}
		p.accept("Then")
		last.Else.Body = p.block("Else", "ElseIf")
		p.finish(start, last.Else)
	}
	return statement
}

func (p *parser) lineBlock() *code.Expr {
	defer func(depth int, inLine bool) { p.depth, p.inLine = depth, inLine }(p.depth, p.inLine)
	p.descend()
	p.inLine = true
	first, block := p.at, &code.Expr{Kind: code.Block}
	for !p.atLineEnd() && !p.IsWord(p.at, "Else") {
		if !p.acceptMark(':') {
			block.Args = append(block.Args, p.statementAndRest()...)
		}
	}
	return p.finish(first, block)
}

func (p *parser) selectStatement(first int) *code.Expr {
	p.accept("Case")
	statement := &code.Expr{Kind: code.Switch, Target: p.expression()}
	defer p.open("Select", first)()
	for p.nextStatement() && p.accept("Case") {
		start, branch := p.at-1, &code.Expr{Kind: code.Case}
		for p.accept("Else"); !p.atStatementEnd(); {
			before := p.at
			if p.accept("Is", "To") || p.acceptOpening(',') {
				continue
			}
			if pattern := p.expression(); pattern != nil {
				branch.Args = append(branch.Args, pattern)
			}
			p.at = max(p.at, before+1)
		}
		branch.Body = p.block("Case")
		statement.Args = append(statement.Args, p.finish(start, branch))
	}
	return statement
}

func (p *parser) forStatement() *code.Expr {
	statement := &code.Expr{Kind: code.Loop, Name: "for"}
	isEach := p.accept("Each")
	switch variable := p.variable(); {
	case variable == nil:
	case isEach:
		p.accept("In")
		p.skipNewline()
		statement = &code.Expr{Kind: code.ForEach, Target: p.expression()}
		statement.Params = []*code.Parameter{{Span: variable.Span, Name: variable.Name, Type: variable.Type}}
	default:
		statement.Args = []*code.Expr{variable}
		if p.accept("To") {
			statement.Target = p.expression()
		}
	}
	p.skipLine()
	if statement.Body = p.block("Next"); p.accept("Next") {
		p.skipLine()
	}
	return statement
}

func (p *parser) doStatement() *code.Expr {
	statement := &code.Expr{Kind: code.Loop, Name: "do"}
	if p.accept("While", "Until") {
		statement.Target = p.expression()
	}
	if statement.Body = p.block("Loop"); p.accept("Loop") && p.accept("While", "Until") {
		statement.Target = p.expression()
	}
	return statement
}

func (p *parser) tryStatement(first int) *code.Expr {
	defer p.open("Try", first)()
	statement := &code.Expr{Kind: code.Try, Body: p.block("Catch", "Finally")}
	for p.accept("Catch") {
		start, handler := p.at-1, &code.Expr{Kind: code.Catch}
		if !p.IsWord(p.at, "When") {
			if caught := p.variable(); caught != nil {
				handler.Name, handler.Type = caught.Name, caught.Type
			}
		}
		if p.accept("When") {
			handler.Target = p.expression()
		}
		handler.Body = p.block("Catch", "Finally")
		statement.Args = append(statement.Args, p.finish(start, handler))
	}
	if p.accept("Finally") {
		statement.Else = p.block()
	}
	return statement
}

func (p *parser) resources() []*code.Expr {
	if p.IsName(p.at) && (p.IsWord(p.at+1, "As") || p.IsMark(p.at+1, '=')) {
		return p.variables()
	}
	if resource := p.expression(); resource != nil {
		return []*code.Expr{resource}
	}
	return nil
}

// withStatement gives a Block. An object that is not a plain name is first declared under a name of its own.
func (p *parser) withStatement(first int) *code.Expr {
	object := p.expression()
	var declared []*code.Expr
	if object != nil && !object.Is(code.Name) && !object.Is(code.This) {
		name := fmt.Sprintf("With#%d", first)
		declared = []*code.Expr{{Span: object.Span, Kind: code.Declare, Name: name, Right: object}}
		object = &code.Expr{Span: object.Span, Kind: code.Name, Name: name}
	}
	p.withs = append(p.withs, object)
	block := p.closedBlock("With", first)
	p.withs = p.withs[:len(p.withs)-1]
	block.Args = append(declared, block.Args...)
	return block
}
