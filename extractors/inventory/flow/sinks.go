package flow

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/inventory/template"
	"erkb/model/inventory"
)

// sink is a place where SQL leaves the code.
type sink struct {
	name, library string
	// text and dialect are as in a detect.Detector.
	text, dialect string
	bindsHoles    bool
	// takesName is set where a bare name can only be a procedure's.
	takesName bool
	// prefix is what a helper puts before the text.
	prefix string
}

// sendCall handles a call that a detector knows, a helper of the repository's own, or any that is told
// CommandType.StoredProcedure.
func (w *walker) sendCall(c *call, role detect.Role) (value, bool) {
	to, position := w.detectedSink(c, role)
	if position < 0 {
		to, position = w.helperSink(c)
	}
	marker := slices.IndexFunc(c.Args, w.isProcedureType)
	if position < 0 && marker >= 0 {
		to, position = sink{name: c.name}, w.likeliestText(c, marker)
	}
	if position < 0 {
		return value{}, false
	}
	if marker < 0 && slices.ContainsFunc(c.Args, isCommandType) && to.text == procedureText {
		to.text = ""
	}
	if to.library != "" {
		w.report(inventory.OrmSurface, c.FromName(), to.name).Library = to.library
	}
	if c.arguments[position].command != nil && !c.arguments[position].isText { // Dapper's CommandDefinition has the text
		return value{}, true
	}
	sent, text := w.newCommand(), c.text(position)
	if to.bindsHoles && c.arguments[position].isFormattable {
		text = template.Bound(text)
	}
	if to.prefix != "" {
		text = template.Literal(to.prefix, code.Span{}).Append(text)
	}
	sent.uses = []use{{text: text, at: c.Args[position].Span, sink: to}}
	if marker >= 0 {
		sent.procedureAt = c.Args[marker].Span
	}
	w.addParameters(sent, slices.Delete(slices.Clone(c.arguments), position, position+1))
	result := value{command: sent}
	if d := w.Detector(c.name, detect.RunCall); d != nil {
		result.kind = d.Is
	} else if strings.Contains(c.name, "Command") && !strings.HasPrefix(c.name, "Execute") || to.library == "" && marker >= 0 && strings.HasPrefix(c.name, "Create") {
		result.kind = detect.Command
	}
	return result, true
}

func (w *walker) isProcedureType(e *code.Expr) bool {
	return isCommandType(e) && w.is(e.Name, "StoredProcedure")
}

func isCommandType(e *code.Expr) bool {
	return e.Is(code.Select) && e.Target != nil && strings.HasSuffix(strings.ToLower(e.Target.Name), "commandtype")
}

func (w *walker) detectedSink(c *call, role detect.Role) (sink, int) {
	for _, d := range w.Detectors(c.name) {
		if d.Role != role || len(c.Args) == 0 {
			continue
		}
		target, place := c.target, d.Argument
		if d.On != "" && c.arguments[0].isKind(d.On) { // an extension method that is called as a static one
			target, place = c.arguments[0], place+1
		}
		position := c.position(place, "sql", "commandText", "cmdText", "query")
		if d.Argument == detect.AnyArgument {
			position = w.likeliestText(c, slices.IndexFunc(c.Args, isCommandType))
		}
		if position < 0 || c.target.kind == detect.Command && (!c.target.isGuess || !c.arguments[position].isText) {
			continue
		}
		argument := c.arguments[position]
		isOnTarget := d.On == "" || target.kind == d.On || target.query != nil ||
			target.typeName == "" && target.kind == "" && c.Target != nil && argument.isText && d.Needs != nil
		if c.text(position).Opens() && argument.isText && (isOnTarget || d.Needs != nil) || isOnTarget && (argument.mayBeText() || argument.command != nil) {
			takesName := d.Text == "" && (role == detect.SQLConstructor || d.Dialect == "")
			return sink{name: d.Name, library: d.Library, text: d.Text, dialect: d.Dialect, bindsHoles: d.BindsHoles, takesName: takesName}, position
		}
	}
	return sink{}, -1
}

// likeliestText finds the SQL among a call's arguments: one that starts like it, else the first string after the
// CommandType at marker, else the last before it.
func (w *walker) likeliestText(c *call, marker int) int {
	best, bestRank := -1, 0
	for i, argument := range c.arguments {
		rank := 1
		switch {
		case i == marker || !argument.mayBeText() || c.Args[i].Is(code.Null) || strings.Contains(strings.ToLower(c.Args[i].Path()), "conn"):
			continue
		case argument.text.Opens():
			rank = 5
		case argument.isText && i == marker+1 && marker >= 0:
			rank = 4
		case argument.isText:
			rank = 3
		case i == marker+1 && marker >= 0:
			rank = 2
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

func (w *walker) helperSink(c *call) (sink, int) {
	isOwn := c.Kind != code.New && (c.Target == nil || c.Target.Is(code.This) || c.Target.Is(code.Base))
	owner := c.target.typeName
	if c.Kind == code.New {
		owner = c.name
	} else if owner == "" && c.Target.Is(code.Name) && w.variables[w.place(c.Target)] == nil {
		owner = c.Target.Name
	}
	best, bestPosition, bestRank := sink{}, -1, 0
	for _, lead := range w.leadsOf(c.name, survey.Helper, owner, isOwn) {
		position := c.position(lead.Argument, lead.Label)
		if position < 0 || len(c.Args) > lead.Count || !c.arguments[position].mayBeText() {
			continue
		}
		// Of overloads, the one whose argument is most like SQL is taken.
		argument, rank := c.arguments[position], 1
		if argument.text.Opens() {
			rank = 3
		} else if argument.isText {
			rank = 2
		}
		// Where the type before the dot is not known to be the helper's, a common name proves nothing.
		isSure := isOwn || slices.ContainsFunc(w.Index.Family(lead.Owner), func(name string) bool { return w.Same(name, owner) }) ||
			lead.IsGlobal && c.target.kind != ""
		isLikely := argument.text.Opens() || c.target.typeName == "" && argument.isText && (lead.Text != "" || !c.Args[position].Is(code.String))
		if (isSure || isLikely) && rank > bestRank {
			best, bestPosition, bestRank = sink{name: lead.Name, text: lead.Text, dialect: lead.Dialect, bindsHoles: lead.BindsHoles, prefix: lead.Value}, position, rank
		}
	}
	return best, bestPosition
}
