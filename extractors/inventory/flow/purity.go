package flow

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/survey"
)

// A member is pure data access until the walk meets something else: arithmetic, a decision that is more than a
// test for a row or a null, a change to its object's state, or a call that neither a database library nor plain
// plumbing explains.

func (w *walker) judgeCall(c *call, result value) {
	isOnData := c.target.kind != "" && !c.target.isGuess || c.target.command != nil || c.target.kind == detect.Connection || c.target.kind == detect.Reader
	isPlumbing := w.is(c.name, survey.Plumbing...) || c.Target.Path() == "Convert"
	isKnown := slices.ContainsFunc(w.Detectors(c.name), func(d *detect.Detector) bool { return d.On == "" && strings.HasPrefix(string(d.Role), "call.") })
	if w.queryDepth == 0 && !isOnData && !isPlumbing && !isKnown && (result.kind == "" || result.isGuess && result.kind != detect.Connection) && !result.text.Opens() {
		w.isImpure = true
	}
}

func (w *walker) condition(e *code.Expr) {
	w.eval(e)
	w.isImpure = w.isImpure || w.queryDepth == 0 && !w.isPlainTest(e)
}

func (w *walker) isPlainTest(e *code.Expr) bool {
	isNothing := func(side *code.Expr) bool {
		return side.Is(code.Null) || side.Is(code.Unary, "!") && side.Target.Is(code.Null) || strings.Contains(side.Path(), "DBNull") ||
			strings.Contains(side.Path(), "ConnectionState.")
	}
	switch {
	case e.Is(code.Unary, "!"):
		return w.isPlainTest(e.Target)
	case e.Is(code.Binary, "&&", "||"):
		return w.isPlainTest(e.Target) && w.isPlainTest(e.Right)
	case e.Is(code.Binary, "==", "!="), e.Is(code.Is):
		return isNothing(e.Target) || isNothing(e.Right)
	default:
		return e != nil && w.is(e.Name, "Read", "ReadAsync", "NextResult", "HasRows", "HasValue", "IsDBNull", "IsNothing", "IsNullOrEmpty", "IsNullOrWhiteSpace")
	}
}
