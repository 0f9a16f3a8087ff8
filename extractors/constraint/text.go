package constraint

import (
	"slices"
	"strings"

	"erkb/extractors/code"
)

// And joins the conditions that are not empty.
func And(conditions ...string) string {
	return strings.Join(slices.DeleteFunc(conditions, func(text string) bool { return text == "" }), " and ")
}

// Not negates the text of a condition.
func Not(condition string) string {
	if strings.Contains(condition, " ") {
		return "not (" + condition + ")"
	}
	return "not " + condition
}

// Text is an expression as one line of bounded length. A lambda of one expression is that expression.
func Text(e *code.Expr) string {
	const longest = 300
	if e == nil {
		return ""
	}
	if e.Is(code.Call, "lambda", "proc") && e.Body != nil {
		e = e.Body
	}
	if body := e.Body.Statements(); e.Is(code.Lambda) && len(body) == 1 {
		if e = body[0]; e.Is(code.Return) && e.Target != nil {
			e = e.Target
		}
	}
	if e.Is(code.String) {
		return e.Value
	}
	text := e.OneLine()
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

// Spell is the text of a condition that holds, or of its opposite.
func Spell(condition *code.Expr, holds bool) string {
	// A negation with no text of its own comes from "unless" or "assert".
	if condition.Is(code.Unary, "!") && condition.Target != nil && (!holds || condition.Span == condition.Target.Span) {
		return Spell(condition.Target, !holds)
	}
	if condition.Is(code.Is, "case") {
		verb := " is "
		if !holds {
			verb = " is not "
		}
		return Text(condition.Target) + verb + condition.Right.OneLine()
	}
	if holds {
		return Text(condition)
	}
	if condition.Is(code.Binary) && condition.Target != nil && condition.Right != nil && condition.Target.End < condition.Right.Start {
		operators := []string{"<", ">=", ">", "<=", "==", "!=", "===", "!==", "is", "is not", "in", "not in"}
		written := condition.File.Span(condition.Target.End, condition.Right.Start).OneLine()
		if at := slices.Index(operators, written); at >= 0 && (written != "in" || condition.File.Language == code.Python) {
			return Text(&code.Expr{Span: condition.Target.Span}) + " " + operators[at^1] + " " + Text(&code.Expr{Span: condition.Right.Span})
		}
	}
	if text := Text(condition); condition.Is(code.Is) && condition.Right.Is(code.Null) && strings.HasSuffix(text, " is null") {
		return strings.TrimSuffix(text, "null") + "not null"
	}
	return Not(Text(condition))
}
