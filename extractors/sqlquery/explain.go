package sqlquery

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"erkb/model"
	"erkb/model/statement"
)

var templateParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[@\w -]+,[\w ()]*,[^<>\n]*>`) })

// explain says why a piece did not parse. It is called malformed only for a flaw that it can name,
// since anything else may be a gap in the grammar. Messages quote no string, which could hold a secret.
func (p *parser) explain(failed piece, stoppedAt int) statement.Fault {
	tokens := p.tokensOf(failed)
	near := tokens[len(tokens)-1]
	for _, t := range tokens {
		if t.end > stoppedAt {
			near = t
			break
		}
	}
	for _, t := range tokens {
		if t.kind == hole || t.kind != text && t.kind != unclosed && isDynamic(p.text[t.start:t.end]) || t.kind == variable && p.text[t.start] == '%' {
			return fault(t, model.ReadUnresolved, "this statement was not checked, since some of it is known only at run time")
		}
	}
	if p.isTemplate() {
		return fault(near, model.ReadUnresolved, "this statement was not checked, since it is a template with <name, type, value> parameters")
	}
	// What the rewriter left blank has rules of its own.
	tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind != endOfText && t.start > failed.Start && p.out[t.start] == ' ' })
	if at, advice := p.findForeign(tokens); advice != "" {
		found := fault(at, statement.Malformed, advice)
		found.IsOfDialect = true
		return found
	}
	if at, flaw := p.findFlaw(tokens); flaw != "" {
		return fault(at, statement.Malformed, flaw)
	}
	return fault(near, model.ReadUnsupported, fmt.Sprintf(
		"this statement was not checked: at %s it is malformed, or uses syntax that erkb does not know", p.describe(near)))
}

func fault(at token, rule, message string) statement.Fault {
	return statement.Fault{Span: statement.Span{Start: at.start, End: at.end}, Rule: rule, Message: message}
}

func (r *rewriter) tokensOf(p piece) []token {
	l := lexer{text: r.text[:p.End], at: p.Start, dialect: r.dialect}
	var tokens []token
	for t := l.next(); t.kind != endOfText || tokens == nil; t = l.next() {
		tokens = append(tokens, t)
	}
	return tokens
}

func (r *rewriter) describe(t token) string {
	const longest = 40
	switch {
	case t.endsStatement():
		return "the end of the statement"
	case t.kind == text || t.kind == unclosed:
		return "a string"
	case t.kind == number:
		return "a number"
	case t.end-t.start > longest:
		return "a name"
	}
	return fmt.Sprintf("%q", r.source[t.start:t.end])
}
