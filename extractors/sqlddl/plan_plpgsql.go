package sqlddl

import (
	"strings"

	"erkb/extractors/sqlscript"
)

// planDo plans the body of PostgreSQL's DO, in place, so that positions hold.
func (p *planner) planDo(span sqlscript.Span) []*step {
	lexer := p.lexer(span)
	body := lexer.Next()
	for body.Kind != sqlscript.String && body.Kind != sqlscript.End {
		body = lexer.Next()
	}
	if !strings.HasPrefix(body.Text, "$") {
		return one(dynamic, span, "'DO $do$' || "+body.Text+" || '$do$'")
	}
	if !p.enter(span) {
		return nil
	}
	outer := p.pending
	defer func() { p.depth, p.pending = p.depth-1, outer }()
	inside := sqlscript.StringValue(body.Text, p.Dialect)
	start := body.Start + (len(body.Text)-len(inside))/2
	p.pending = p.splitPLpgSQL(sqlscript.Span{Start: start, End: start + len(inside)})
	done := &step{Span: span, kind: block}
	for len(p.pending) > 0 {
		done.then = append(done.then, p.planPLpgSQL()...)
	}
	return []*step{done}
}

// splitPLpgSQL makes statements of their own of the words of control flow, which no semicolon follows.
func (p *planner) splitPLpgSQL(body sqlscript.Span) []sqlscript.Statement {
	var statements []sqlscript.Statement
	lexer := sqlscript.NewLexer(p.script.Text[:body.End], p.Dialect)
	lexer.Offset = body.Start
	for first := lexer.Next(); first.Kind != sqlscript.End; first = lexer.Next() {
		end, cases := first.End(), 0
		switch {
		case first.Is(";", "declare", "<", ">"), lexer.Peek().Is(">"):
			continue
		case first.Is("begin", "else", "loop", "exception"):
		case first.Is("case"):
			end = endBefore(&lexer, func(token, _ sqlscript.Token) bool { return token.Is("then") })
		default:
			end = endBefore(&lexer, func(token, _ sqlscript.Token) bool {
				if token.Is("case") && !first.Is("end") {
					cases++
				} else if token.Is("end") {
					cases--
				}
				return token.Is(";") || token.Is("then") && cases == 0 && first.Is("if", "elsif", "elseif", "when") ||
					token.Is("loop") && first.Is("for", "foreach", "while")
			})
		}
		statements = append(statements, sqlscript.Statement{Span: sqlscript.Span{Start: first.Start, End: end}})
	}
	return statements
}

func (p *planner) nextVerb() string {
	if len(p.pending) == 0 {
		return ""
	}
	return sqlscript.HeadOf(p.textOf(p.pending[0].Span), p.Dialect).Verb
}

// planUntil plans statements up to one that starts with any of the words, which it leaves pending.
func (p *planner) planUntil(words ...string) []*step {
	var steps []*step
	for len(p.pending) > 0 && !(sqlscript.Token{Text: p.nextVerb()}).Is(words...) {
		steps = append(steps, p.planPLpgSQL()...)
	}
	return steps
}

func (p *planner) planPLpgSQL() []*step {
	verb, statement := p.nextVerb(), p.pending[0]
	p.pending = p.pending[1:]
	span, lexer := statement.Span, p.lexer(statement.Span)
	switch verb {
	case "execute":
		start := lexer.Offset
		return one(dynamic, span, lexer.Text[start:endBefore(&lexer, func(token, _ sqlscript.Token) bool { return token.Is("into", "using") })])
	case "return":
		return one(jump, span, "")
	case "begin", "if", "elsif", "elseif", "for", "foreach", "while", "loop", "case":
	default:
		return p.planDelimited(statement)
	}
	if !p.enter(span) {
		return nil
	}
	defer func() { p.depth-- }()
	switch verb {
	case "begin":
		steps := p.planUntil("end", "exception")
		hasHandler := p.nextVerb() == "exception"
		if p.planBlockEnd(); hasHandler {
			return p.branchOf(span, "", steps, nil) // the block is allowed to fail
		}
		return steps
	case "if", "elsif", "elseif":
		then := p.planUntil("end", "else", "elsif", "elseif")
		if next := p.nextVerb(); next == "elsif" || next == "elseif" {
			return p.branchOf(span, rest(&lexer), then, p.planPLpgSQL())
		}
		p.takes("else")
		otherwise := p.planUntil("end")
		p.takes("end")
		return p.branchOf(span, rest(&lexer), then, otherwise)
	}
	body := p.planUntil("end")
	p.takes("end")
	return p.branchOf(span, "", body, nil)
}

// planBlockEnd passes the handlers of EXCEPTION, which run only when the block fails, and the END.
func (p *planner) planBlockEnd() {
	before := len(p.definitions)
	p.planUntil("end")
	p.takes("end")
	p.definitions = p.definitions[:before]
}
