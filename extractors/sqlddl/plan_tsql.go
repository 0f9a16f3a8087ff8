package sqlddl

import (
	"slices"
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// planBatch turns the pending T-SQL statements into one block. A batch that cannot matter leaves nothing.
func (p *planner) planBatch() {
	buffer := p.pending
	batch := &step{kind: block}
	for p.labels, p.schema = nil, ""; len(p.pending) > 0; {
		batch.then = append(batch.then, p.planTSQL()...)
	}
	if batch.outlasts() {
		p.steps = append(p.steps, batch)
	}
	p.pending = buffer[:0]
}

func (s *step) outlasts() bool {
	return s.kind <= dynamic || s.kind == use || s.kind >= noExec ||
		slices.ContainsFunc(s.then, (*step).outlasts) || slices.ContainsFunc(s.otherwise, (*step).outlasts)
}

// takes moves past the next statement if it is the keyword of control flow.
func (p *planner) takes(keyword string) bool {
	if len(p.pending) == 0 {
		return false
	}
	lexer := sqlscript.NewLexer(p.textOf(p.pending[0].Span), p.Dialect)
	if !lexer.Accept(keyword) || lexer.Accept("conversation") {
		return false
	}
	p.pending = p.pending[1:]
	return true
}

// planTSQL plans the next statement, with those that it controls.
func (p *planner) planTSQL() []*step {
	if len(p.pending) == 0 {
		return nil
	}
	statement := p.pending[0]
	p.pending = p.pending[1:]
	head, lexer := sqlscript.HeadOf(p.textOf(statement.Span), p.Dialect), p.lexer(statement.Span)
	isBlock := head.Verb == "begin" && !lexer.Peek().Is("tran", "transaction", "distributed", "dialog", "conversation")
	if !isBlock && head.Verb != "if" && head.Verb != "while" {
		steps := p.planPlainTSQL(statement.Span, head, lexer)
		if head.Verb == "create" && head.Object == "schema" && lexer.Accept("schema") {
			p.schema = sqlscript.Unquote(lexer.Next().Text, p.Dialect)
		}
		if statement.Terminated || head.Verb != "create" && head.Verb != "grant" {
			p.schema = ""
		}
		return steps
	}
	if !p.enter(statement.Span) {
		return nil
	}
	defer func() { p.depth-- }()
	if isBlock {
		return p.planBlock(lexer.Accept("catch"))
	}
	then := p.planTSQL()
	var otherwise []*step
	if head.Verb == "while" {
		return p.branchOf(statement.Span, "", then, nil) // how often a loop runs is not worked out
	} else if p.takes("else") {
		otherwise = p.planTSQL()
	}
	return p.branchOf(statement.Span, rest(&lexer), then, otherwise)
}

// planBlock leaves out a CATCH block, which runs only when the script fails.
func (p *planner) planBlock(isCatch bool) []*step {
	var steps []*step
	before := len(p.definitions)
	for len(p.pending) > 0 && !p.takes("end") {
		steps = append(steps, p.planTSQL()...)
	}
	if isCatch {
		p.definitions = p.definitions[:before]
		return nil
	}
	return steps
}

func (p *planner) planPlainTSQL(span sqlscript.Span, head sqlscript.Head, lexer sqlscript.Lexer) []*step {
	text := p.textOf(span)
	switch head.Verb {
	case "set", "declare", "select", "fetch":
		switch {
		case lexer.Accept("noexec"):
			return one(noExec, span, strings.ToUpper(lexer.Next().Text))
		case head.Verb == "select" && hasInto(lexer):
			return one(selectInto, span, text)
		case strings.Contains(text, "@"):
			return one(assign, span, text)
		}
		return nil
	case "return":
		return one(jump, span, "")
	case "goto":
		if target := strings.ToLower(lexer.Next().Text); !p.labels[target] {
			return one(jump, span, target)
		}
		return nil
	case "exec", "execute":
		if lexer.Accept("(") {
			start := lexer.Offset
			if lexer.SkipGroup(); lexer.Accept("at") {
				return nil // it runs on a linked server
			}
			return one(dynamic, span, strings.TrimSuffix(lexer.Text[start:lexer.Offset], ")"))
		}
	}
	if strings.HasSuffix(text, ":") {
		if p.labels == nil {
			p.labels = map[string]bool{}
		}
		p.labels[head.Verb] = true
		return one(label, span, head.Verb)
	}
	if procedure, arguments := callee(head, text, model.SQLServer); procedure != "" {
		return p.planCall(span, head, procedure, text[arguments:])
	}
	return p.planCommon(span, head)
}

func (p *planner) planCall(span sqlscript.Span, head sqlscript.Head, procedure, arguments string) []*step {
	var steps []*step
	switch {
	case procedure == "sp_executesql":
		_, value := splitArgument(arguments)
		lexer := sqlscript.NewLexer(value, p.Dialect)
		steps = one(dynamic, span, lexer.Next().Text)
	case (procedure == "sp_bindefault" || procedure == "sp_bindrule") && !p.hasBinding:
		p.hasBinding = true
		p.warn(model.ReadUnsupported, span, "the defaults and rules that this script binds are left out; DEFAULT and CHECK constraints are read")
	case p.readsCalls && head.Verb != "", procedure == "sp_rename", procedure == "sp_addtype",
		strings.HasSuffix(procedure, "extendedproperty") && mayDescribe(arguments):
		steps = p.define(span, head)
	}
	lexer := p.lexer(span)
	if lexer.Peek().Kind == sqlscript.Variable || !strings.HasSuffix(procedure, "extendedproperty") && sqlscript.ContainsFold(arguments, "out") {
		steps = append(steps, one(assign, span, p.textOf(span))...)
	}
	return steps
}

// mayDescribe passes over the properties that no built-in pattern takes, of which a script can hold thousands.
func mayDescribe(arguments string) bool {
	_, first := splitArgument(strings.TrimSpace(arguments))
	return strings.HasPrefix(first, "@") || sqlscript.ContainsFold(arguments, "MS_Description")
}
