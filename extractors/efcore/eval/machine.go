// Package eval interprets the little C# that configures a model. It never runs a repository's code: it walks
// syntax trees, knows a part of .NET's library, and gives Unknown for all that only run time could tell.
package eval

import (
	"fmt"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/symbols"
	"erkb/model"
)

// The limits of one model's evaluation.
const (
	MaxSteps      = 20_000_000
	MaxDepth      = 200
	MaxTextLength = 1 << 20
)

// Environment supplies what the evaluator does not know: the API that the code is written against.
type Environment interface {
	// Inherited answers for the members that an object gets from an external base class.
	Inherited(self *Object, c *Call) (Value, bool)
	// Static answers for the static members of external types.
	Static(typeName string, c *Call) (Value, bool)
	// IsProvider says whether a word such as "Npgsql" names the provider in use. It is not known for other words.
	IsProvider(word string) (is, isKnown bool)
	// Skips reports whether a call on a Host has no bearing on the schema, so that its arguments need no evaluation.
	Skips(method string) bool
	// Tuned applies a call that a user's query has explained. The values are keyed by capture name.
	Tuned(receiver Host, values map[string]Value, c *Call)
	// Unresolved is told of what could not be evaluated. The subject is the Host concerned, or nil.
	Unresolved(subject Host, at model.Location, message string)
}

// Machine evaluates code for one model. It is not safe for concurrent use.
type Machine struct {
	Symbols     *symbols.Table
	Environment Environment
	// Home is the assembly of the context, and Origin the place that stands for code with no file.
	Home   *symbols.Assembly
	Origin model.Location

	steps, depth int
	// site is the innermost call that is in a file of the repository.
	site *code.Expr
	// doubt is the condition, if any, that was assumed in order to reach the current statement.
	doubt *code.Expr
	// isProbing is set while a lambda is evaluated only for the type of its result.
	isProbing bool
	// isMakingContext is set while a context is constructed.
	isMakingContext bool
	// running counts the calls of each method that have not returned.
	running map[*code.Member]int
	statics map[*clr.Type]*Object
}

// New makes a machine, and lets the table use it for the arguments of attributes.
func New(table *symbols.Table, environment Environment) *Machine {
	m := &Machine{Symbols: table, Environment: environment, running: map[*code.Member]int{}, statics: map[*clr.Type]*Object{}}
	table.Constant = m.constant
	return m
}

// limit unwinds an evaluation that has gone too far.
type limit string

// Run does work that evaluates code, and reports the limit that stopped it, if one did. Each run has the full limits.
func (m *Machine) Run(work func()) (diagnostics []model.Diagnostic) {
	m.steps = 0
	defer func() {
		switch reached := recover().(type) {
		case nil:
		case limit:
			diagnostics = append(diagnostics, model.Warn(model.ReadLimit, m.Location(), "evaluation stopped here: %s", string(reached)))
			m.depth, m.site, m.doubt, m.isProbing, m.isMakingContext = 0, nil, nil, false, false
			clear(m.running)
		default:
			panic(reached)
		}
	}()
	work()
	return nil
}

// Spend counts work towards MaxSteps.
func (m *Machine) Spend(steps int) {
	if m.steps += steps; m.steps > MaxSteps {
		panic(limit(fmt.Sprintf("it took more than %d steps", MaxSteps)))
	}
}

// Limit stops the evaluation if there are too many of something.
func (m *Machine) Limit(count, most int, what string) {
	if count > most {
		panic(limit(fmt.Sprintf("there are more than %d %s", most, what)))
	}
}

func (m *Machine) enter() {
	if m.depth++; m.depth > MaxDepth {
		panic(limit(fmt.Sprintf("calls are nested more than %d deep", MaxDepth)))
	}
}

func (m *Machine) leave() { m.depth-- }

func (m *Machine) text(s string) Value {
	if len(s) > MaxTextLength {
		panic(limit(fmt.Sprintf("a string is longer than %d bytes", MaxTextLength)))
	}
	m.Spend(len(s) / 64)
	return s
}

// Location is that of the call which is being evaluated.
func (m *Machine) Location() model.Location {
	if m.site == nil {
		return m.Origin
	}
	return startOf(m.site.FromName())
}

func startOf(span code.Span) model.Location {
	if span.File == nil {
		return model.Location{}
	}
	return model.Location{File: span.File.Path, Line: span.File.Line(span.Start)}
}

func (m *Machine) constant(s symbols.Scope, e *code.Expr) (any, bool) {
	value := m.eval(newEnv(s, nil), e)
	list, isList := value.(*List)
	if !isList {
		return value, !IsUnknown(value)
	}
	for _, item := range list.Items {
		if IsUnknown(item) {
			return list.Items, false
		}
	}
	return list.Items, true
}

// frame is one call of a method or a lambda.
type frame struct {
	symbols.Scope
	this *Object
	// returns is the declared type of the result, if there is one.
	returns *code.TypeRef
	result  Value
	yielded *List
	// onlyAssigns is set in the constructor of a context, which may also migrate and seed the database.
	onlyAssigns bool
}

// env holds the variables of a block.
type env struct {
	*frame
	outer     *env
	variables map[string]Value
}

func newEnv(s symbols.Scope, this *Object) *env { return &env{frame: &frame{Scope: s, this: this}} }

func (e *env) inner() *env { return &env{frame: e.frame, outer: e} }

func (e *env) declare(name string, value Value) {
	if e.variables == nil {
		e.variables = map[string]Value{}
	}
	e.variables[name] = value
}

// holder is the block that declares a variable, or nil.
func (e *env) holder(name string) *env {
	for ; e != nil; e = e.outer {
		if _, isDeclared := e.variables[name]; isDeclared {
			return e
		}
	}
	return nil
}
