package flow

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/template"
	"erkb/model"
	"erkb/model/inventory"
)

// command is a DbCommand, or one call that is given SQL, or a bag of parameters.
type command struct {
	// uses are the texts that it has been given and that are not yet reported.
	uses       []use
	parameters []*parameter
	// procedureAt is where it is told CommandType.StoredProcedure.
	procedureAt code.Span
	// hasRun and isPassed are set once it has been executed, or handed to other code, with its present text.
	hasRun, isPassed bool
	// hadText is set once any text of it has been reported.
	hadText bool
	// inner holds an adapter's commands by their property.
	inner map[string]*command
}

type use struct {
	text *template.Text
	at   code.Span
	sink sink
}

type parameter struct {
	name      *template.Text
	written   string
	direction string
	// at is where its name is written, where that is known.
	at code.Span
}

func (w *walker) newCommand() *command {
	w.commands = append(w.commands, &command{})
	return w.commands[len(w.commands)-1]
}

// commandOf is one of an adapter's commands. The text that the adapter was made with is its SelectCommand's.
func (w *walker) commandOf(adapter *command, property string) *command {
	if adapter.inner[property] == nil && property != "SelectCommand" {
		adapter.hold(property, w.newCommand())
	}
	if inner := adapter.inner[property]; inner != nil {
		return inner
	}
	return adapter
}

func (c *command) hold(property string, inner *command) {
	if c.inner == nil {
		c.inner = map[string]*command{}
	}
	c.inner[property] = inner
}

// adopt takes over the texts of a command that another branch put in the same variable.
func (c *command) adopt(other *command) {
	if c != other && !other.hasRun && !other.isPassed && len(other.parameters) == 0 && other.procedureAt.File == nil {
		c.uses, other.uses = append(other.uses, c.uses...), nil
	}
}

// find is the parameter of a name or at a position. One that the member did not add is made up.
func (c *command) find(name string, position int64, isPosition bool) *parameter {
	if isPosition && position >= 0 && position < int64(len(c.parameters)) {
		return c.parameters[position]
	}
	for _, p := range slices.Backward(c.parameters) {
		if name != "" && sameParameter(p.written, name) {
			return p
		}
	}
	return &parameter{}
}

func sameParameter(a, b string) bool {
	return strings.EqualFold(strings.TrimLeft(a, "@:?"), strings.TrimLeft(b, "@:?"))
}

// setProperty handles an assignment, or an entry of an initializer, that has a meaning for the database.
func (w *walker) setProperty(owner value, name string, assigned value, e *code.Expr) bool {
	if w.caller != nil || e.Right == nil {
		return false
	}
	text := textOf(assigned, e.Right)
	switch d := w.Detector(name, detect.SQLProperty); {
	case d != nil && d.On != "":
		if !owner.isKind(d.On) {
			return false
		}
		if assigned.command != nil {
			owner.command.hold(d.Name, assigned.command)
		} else if assigned.isText {
			w.giveText(w.commandOf(owner.command, d.Name), d, text, e)
		}
	case d != nil && (owner.command != nil || owner.typeName == ""):
		w.giveText(w.commandAt(owner, e), d, text, e)
	case w.is(name, "CommandType") && (owner.command != nil || w.isProcedureType(e.Right)):
		w.giveType(w.commandAt(owner, e), e)
	case owner.parameter != nil && w.is(name, "Direction"):
		owner.parameter.direction = w.direction(e.Right)
	case owner.parameter != nil && w.is(name, "ParameterName"):
		owner.parameter.name, owner.parameter.written, owner.parameter.at = text, e.Right.Str(), e.Right.Span
	case owner.kind == detect.Command && w.is(name, "Parameters"):
		w.addParameters(owner.command, []value{assigned})
	case w.Detector(name, detect.TableProperty) != nil:
		w.reportTable(e, name, text)
	case owner.builder != nil && w.is(name, "Length"):
		if w.set(owner.builder, owner.builder.text.Approximate()); e.Name == "=" && e.Right.Is(code.Number) && e.Right.Value == "0" {
			w.set(owner.builder, nil)
		}
	default:
		if assigned.kind == detect.Cell && w.isBasic() && owner.kind == "" {
			w.reportRead(e.Right, "")
		}
		return owner.kind != "" && !owner.isGuess
	}
	return true
}

// commandAt is the command whose property an assignment sets. An object of no known type becomes one.
func (w *walker) commandAt(owner value, e *code.Expr) *command {
	if owner.command != nil {
		return owner.command
	}
	owner.kind, owner.command = detect.Command, w.newCommand()
	if e.Target != nil {
		if place := w.place(e.Target.Target); place != "" {
			w.variables[place] = &variable{value: owner, isLocal: w.variables[place] != nil && w.variables[place].isLocal}
		}
	}
	return owner.command
}

func (w *walker) giveText(c *command, d *detect.Detector, text *template.Text, e *code.Expr) {
	isFromOwn := e.Target != nil && strings.Contains(e.Right.Text(), e.Target.Text())
	if last := len(c.uses) - 1; last >= 0 && (e.Name == "+=" || isFromOwn && !c.hasRun) {
		if e.Name == "+=" {
			text = c.uses[last].text.Append(text)
		}
		if w.branchDepth > 0 {
			text = text.Approximate()
		}
		c.uses[last].text = text
		return
	}
	if e.Name == "+=" {
		text = template.Hole(e.Target.Span, nil).Append(text)
	}
	if c.hasRun || c.isPassed {
		w.flush(c)
	}
	c.uses = append(c.uses, use{text, e.Right.Span, sink{name: d.Name, takesName: true}})
}

func (w *walker) giveType(c *command, e *code.Expr) {
	if c.hasRun || c.procedureAt.File != nil && len(c.uses) > 0 {
		w.flush(c)
	}
	if c.procedureAt = (code.Span{}); w.isProcedureType(e.Right) {
		c.procedureAt, c.hadText = e.Right.Span, false
	}
}

func (w *walker) direction(e *code.Expr) string {
	for _, direction := range []string{"Input", "Output", "InputOutput", "ReturnValue"} {
		if e.Is(code.Select) && w.is(e.Name, direction) {
			return direction
		}
	}
	return ""
}

// parameterCall handles Parameters.Add and its like, and home-made ones such as AddOutParameter(command, "@Id").
func (w *walker) parameterCall(c *call) (value, bool) {
	owner, first := c.target.command, 0
	isHomeMade := c.target.kind != detect.Parameters && strings.Contains(strings.ToLower(c.name), "param") && !strings.HasPrefix(c.name, "Get")
	if isHomeMade && owner == nil && len(c.Args) > 0 {
		owner, first = c.arguments[0].command, 1
	}
	switch {
	case !isHomeMade && c.target.kind != detect.Parameters:
		return value{}, false
	case owner != nil && w.is(c.name, "Clear"):
		if owner.hasRun || owner.isPassed {
			w.flush(owner)
		}
		owner.parameters = nil
		return value{}, true
	case len(c.Args) <= first || !isHomeMade && !strings.HasPrefix(strings.ToLower(c.name), "add"):
		return value{}, false
	case !c.arguments[first].mayBeText():
		if owner != nil {
			w.addParameters(owner, c.arguments[first:])
		}
		return c.arguments[first], owner != nil
	case isHomeMade && (!c.Args[first].Is(code.String) || owner == nil && !strings.HasPrefix(c.Args[first].Value, "@")):
		return value{}, false
	}
	added := &parameter{}
	if w.describeParameter(added, c, first); isHomeMade && added.direction == "" && strings.Contains(c.name, "Out") {
		added.direction = "Output"
	}
	if owner != nil && !strings.HasPrefix(c.name, "Create") {
		owner.parameters = append(owner.parameters, added)
	}
	if isHomeMade && c.target.command != nil && strings.HasPrefix(c.name, "Add") {
		return c.target, true // such helpers return their command
	}
	return value{kind: detect.Parameter, parameter: added}, true
}

func (w *walker) describeParameter(p *parameter, c *call, first int) {
	if position := c.position(first, "name", "parameterName"); position >= 0 {
		p.name, p.written, p.at = c.text(position), c.Args[position].Str(), c.Args[position].Span
	}
	for _, argument := range c.Args {
		if argument.Target != nil && strings.HasSuffix(strings.ToLower(argument.Target.Name), "direction") {
			p.direction = w.direction(argument)
		}
	}
}

// addParameters takes in parameters, lists of them, bags of them and anonymous objects.
func (w *walker) addParameters(c *command, values []value) {
	for _, v := range values {
		switch {
		case v.parameter != nil:
			c.parameters = append(c.parameters, v.parameter)
		case v.kind == detect.Parameters && v.command != c:
			c.parameters = append(c.parameters, v.command.parameters...)
		case v.list != nil && len(v.list.names) > 0:
			for _, name := range v.list.names {
				c.parameters = append(c.parameters, &parameter{name: template.Literal(name, code.Span{}), written: name})
			}
		case v.list != nil:
			w.addParameters(c, slices.DeleteFunc(slices.Clone(v.list.items), func(item value) bool { return item.parameter == nil }))
		}
	}
}

// runCommand notes an execution. One whose text is set elsewhere is a finding by itself.
func (w *walker) runCommand(c *call, d *detect.Detector) {
	ran := c.target.command
	if ran != nil {
		ran.hasRun = true
	}
	if ran == nil || len(ran.uses) == 0 && !ran.hadText {
		finding := w.report(inventory.ProviderType, c.FromName(), "DbCommand."+d.Name)
		if !c.target.isKind(detect.Command) {
			finding.Confidence = model.Medium
		}
	}
}

// parametersOf lists a command's parameters, each name once and with its "@".
func (w *walker) parametersOf(c *command) []inventory.Parameter {
	var listed []inventory.Parameter
	positions := map[string]int{}
	for _, p := range c.parameters {
		name := inventory.Hole
		if p.name != nil {
			name = evidence.Label(w.expander.Variants(p.name)[0].String())
		}
		if name != "" && !strings.ContainsAny(name[:1], "@:?{") {
			name = "@" + name
		}
		position, isRepeat := positions[strings.ToLower(name)]
		if !isRepeat {
			position, positions[strings.ToLower(name)] = len(listed), len(listed)
			listed = append(listed, inventory.Parameter{Name: name, Direction: "Input"})
		}
		if p.direction != "" {
			listed[position].Direction = p.direction
		}
	}
	return listed
}
