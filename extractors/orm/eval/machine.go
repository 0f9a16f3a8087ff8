package eval

import (
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/model"
)

// The limits on evaluation. A step is one expression, or one item or byte of text that is copied.
const (
	// One top-level statement, or one function that a reader calls, may take this many steps.
	taskSteps, taskStepsPerByte = 500_000, 20
	// All of them together may take this many, by the size of the files that were opened.
	totalSteps, totalStepsPerByte = 5_000_000, 50
	maxCallDepth                  = 64
	maxNesting                    = 100_000
	maxAncestors                  = 256
)

// Machine evaluates the code of one program. It is not safe for concurrent use.
type Machine struct {
	// OnCall, if set, is told of each call that the repository's code does not answer. It may give the result.
	OnCall func(call *Value) *Value
	// OnSelect, if set, is told of each attribute that the repository's code does not set. It may give the value.
	OnSelect func(symbol *Value) *Value
	// OnClass, if set, is told of each class once its body has been evaluated.
	OnClass func(class *Value)
	// RunsCallbacks makes a function that is passed to an unanswered call run once, as a transaction's does.
	RunsCallbacks bool
	// Condition is the innermost condition whose branch was guessed, while that branch is evaluated.
	Condition code.Span

	repository *repo.Repo
	program    *code.Program
	modules    map[string]*module
	functions  []*Value
	entered    map[code.Span]bool
	limits     []model.Diagnostic

	taskLeft, totalLeft int
	calls, nesting      int
	jump                jump
	result              *Value
}

// jump is how a statement ended.
type jump uint8

const (
	noJump jump = iota
	returned
	broke
	continued
)

// New makes a machine that has evaluated nothing.
func New(repository *repo.Repo, program *code.Program) *Machine {
	return &Machine{
		repository: repository, program: program, modules: map[string]*module{}, entered: map[code.Span]bool{},
		totalLeft: totalSteps,
	}
}

// Run evaluates all the top-level statements of a file, and returns it as a Module.
func (m *Machine) Run(file string) *Value {
	loaded := m.load(file)
	loaded.isRun = true
	for i := range loaded.statements {
		m.runStatement(loaded, i)
	}
	return loaded.value
}

// Open returns a file as a Module. A statement of it is evaluated only when a name that it sets is asked for.
func (m *Machine) Open(file string) *Value { return m.load(file).value }

// Eval evaluates an expression as if it stood beside a class, or at the top of a module.
func (m *Machine) Eval(e *code.Expr, beside *Value) *Value {
	if e == nil {
		return nil
	}
	return m.task(e.Span, func() *Value { return m.eval(e, beside.scope()) })
}

// Select returns an attribute of a value. It is a Symbol or Null where there is none.
func (m *Machine) Select(v *Value, name string) *Value {
	return m.task(v.At, func() *Value { return m.selectMember(v, name, v.At) })
}

// Invoke calls a function. Parameters that get no argument and have no default become Symbols. Called from a
// hook, it shares the depth and the steps of the code that is running, so that recursion through hooks ends.
func (m *Machine) Invoke(f *Value, args ...*Value) *Value {
	call := &Value{Kind: Call, Items: args, IsOpen: true, At: f.At}
	if m.calls == 0 {
		return m.task(f.At, func() *Value { return m.apply(f, call) })
	}
	jump, result, condition := m.jump, m.result, m.Condition
	m.jump = noJump
	v := m.apply(f, call)
	m.jump, m.result, m.Condition = jump, result, condition
	return v
}

// Functions lists the functions that have been made so far, in order.
func (m *Machine) Functions() []*Value { return m.functions }

// HasRun reports whether a function's body has been entered.
func (m *Machine) HasRun(f *Value) bool { return m.entered[f.At] }

// task gives a piece of work its own allowance of steps, and keeps its jumps to itself.
func (m *Machine) task(at code.Span, work func() *Value) *Value {
	taskLeft, calls, jump, result, condition := m.taskLeft, m.calls, m.jump, m.result, m.Condition
	m.taskLeft, m.calls, m.jump = taskSteps, 0, noJump
	if at.File != nil {
		m.taskLeft += taskStepsPerByte * len(at.File.Content)
	}
	hadSteps := m.totalLeft > 0
	v := work()
	if m.taskLeft <= 0 || hadSteps && m.totalLeft <= 0 {
		m.limit(at, "working out this code takes too many steps, so what it defines may be missing")
	}
	m.taskLeft, m.calls, m.jump, m.result, m.Condition = taskLeft, calls, jump, result, condition
	return v
}

// spend reports whether there were that many steps left.
func (m *Machine) spend(steps int) bool {
	if m.isSpent() {
		return false
	}
	m.taskLeft -= steps
	m.totalLeft -= min(steps, taskSteps)
	return !m.isSpent()
}

func (m *Machine) isSpent() bool { return m.taskLeft <= 0 || m.totalLeft <= 0 }

func (m *Machine) limit(at code.Span, message string) {
	place := at.Location()
	place.EndLine = 0
	m.limits = append(m.limits, model.Warn(model.ReadLimit, place, "%s", message))
}

// scope holds the variables of a module, a class body or one call of a function.
type scope struct {
	variables *Entries
	parent    *scope
	module    *module
	self      *Value
	// owner is the class whose body or method this is.
	owner *Value
	// block is the one that was given to a Ruby method.
	block   *Value
	isClass bool
}

func (s *scope) child() *scope {
	return &scope{variables: &Entries{}, parent: s, module: s.module, self: s.self, owner: s.owner, block: s.block}
}

func (s *scope) is(language code.Language) bool { return s.module.file.Language == language }

func (v *Value) scope() *scope {
	if v.Kind == Class {
		return v.Class.scope
	}
	return v.module.scope
}

// Faults tells of the limits that were reached, of the files that could not be opened, and of the syntax
// errors in those that were given to Run or that a schema relies on.
func (m *Machine) Faults(reliedOn map[string]bool) []model.Diagnostic {
	faults := slices.Clone(m.limits)
	for name, loaded := range m.modules {
		for _, fault := range loaded.file.Diagnostics {
			if reliedOn[name] || fault.Rule != model.ReadSyntax || loaded.isRun {
				faults = append(faults, fault)
			}
		}
	}
	return model.SortDiagnostics(faults)
}
